"""Whether a child still is as we applied it, judged without a request. Pure.

Comparing values cannot tell, as the server rewrites them: 0.5 CPUs become 500m, and defaults and
webhooks add more. But whoever changes or removes a field takes it out of our managedFields. So a
child is intact if the same manifest was applied last, and we still manage every field of it.
"""

import hashlib
import json
from typing import Any

import msgspec

from kubesettle.model.identity import Json

_NEVER_MANAGED = ("name", "namespace", "creationTimestamp")
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


def digest(manifest: Json) -> str:
    return hashlib.sha256(_encode_sorted(manifest)).hexdigest()[:32]


def managed_by(manager: str, live: Json) -> Json | None:
    """The fields that this manager applied, or None if it never applied the object."""
    for entry in live["metadata"].get("managedFields") or ():
        ours = entry.get("manager") == manager and entry.get("operation") == "Apply"
        if ours and not entry.get("subresource"):
            return entry.get("fieldsV1") or {}
    return None


def still_manages(manager: str, manifest: Json, live: Json) -> bool:
    fields = managed_by(manager, live)
    metadata = {k: v for k, v in manifest["metadata"].items() if k not in _NEVER_MANAGED}
    return fields is not None and _covers(fields, _body(manifest) | {"metadata": metadata}, live)


def satisfies(live: Json, manifest: Json) -> bool:
    """Whether someone else's object has all that the manifest asks for, metadata aside."""
    return _contains(live, _body(manifest))


def _body(manifest: Json) -> Json:
    return {key: manifest[key] for key in manifest.keys() - {"apiVersion", "kind", "metadata"}}


def _covers(fields: Json, wanted: Any, live: Any) -> bool:
    if isinstance(wanted, dict):
        if not fields.keys() - {"."}:  # managed as a whole, or all that it held was taken from us
            return _contains(live, wanted)
        live = live if isinstance(live, dict) else {}
        return all(
            _covers(fields[f"f:{key}"], value, live.get(key))
            if f"f:{key}" in fields
            else _is_hollow(value)
            for key, value in wanted.items()
        )
    if isinstance(wanted, list) and fields:
        members = [name for name in fields if name != "."]
        return len(members) == len(wanted) and all(
            _covers_member(name, fields[name], wanted, live or []) for name in members
        )
    return True


def _covers_member(name: str, fields: Json, wanted: list[Any], live: list[Any]) -> bool:
    if not name.startswith("k:"):
        return True
    key = json.loads(name[2:]).items()
    found = next((item for item in live if all(item.get(k) == v for k, v in key)), None)
    # A part of the key that the manifest leaves out, such as a port's protocol, was defaulted.
    return any(
        _covers(fields, item, found) for item in wanted if all(item.get(k, v) == v for k, v in key)
    )


def _contains(live: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict) and isinstance(live, dict):
        return all(_contains(live.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list) and isinstance(live, list):
        return len(wanted) == len(live) and all(map(_contains, live, wanted))
    return bool(live == wanted) or (live is None and (not wanted or _is_hollow(wanted)))


def _is_hollow(value: Any) -> bool:
    return value == [] or (isinstance(value, dict) and all(map(_is_hollow, value.values())))
