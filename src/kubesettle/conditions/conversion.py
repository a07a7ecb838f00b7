"""A Cluster API status, between the layouts of its API versions v1beta1 and v1beta2.

Each version keeps the other's conditions and counters in a corner, so converting moves fields
and computes almost nothing. Fields that it does not know stay where they are.
"""

import copy
from collections.abc import Iterable, Mapping
from typing import Any

from kubesettle.errors import InputError
from kubesettle.model.identity import Json

_SHARED = ("conditions", "readyReplicas", "availableReplicas")  # one name, two meanings
_OLD = (
    *_SHARED,
    *("unavailableReplicas", "updatedReplicas", "fullyLabeledReplicas"),
    *("failureReason", "failureMessage"),
)
_NEW = (*_SHARED, "upToDateReplicas", "controlPlane", "workers")
_CORE_FLAGS = {
    "infrastructureReady": "infrastructureProvisioned",
    "bootstrapReady": "bootstrapDataSecretCreated",
    "controlPlaneReady": "controlPlaneInitialized",
}
_NODE = {"apiVersion": "v1", "kind": "Node"}


def to_v1beta2(kind: str, status: Mapping[str, Any]) -> Json:
    """The v1beta1 status of a `kind` such as "Machine", as v1beta2 has it.

    Lost, as v1beta2 has no place for them: a control plane's `ready`, and all of `nodeRef` but
    its name.
    """
    result = _copy(status, "v1beta1", foreign=("deprecated", "initialization"))
    old = _take(result, _OLD)
    result |= result.pop("v1beta2", None) or {}
    flags = _flags(kind)
    done = {flags[name]: value for name, value in _take(result, flags).items()}
    _put(result, "deprecated", old and {"v1beta1": old})
    _put(result, "initialization", done)
    if _is_control_plane(kind):
        result.pop("ready", None)
        _rename(result.get("lastRemediation"), "timestamp", "time")
    if name := (result.pop("nodeRef", None) or {}).get("name"):
        result["nodeRef"] = {"name": name}
    domains = sorted((result.pop("failureDomains", None) or {}).items())
    _put(result, "failureDomains", [{"name": name, **domain} for name, domain in domains])
    return result


def to_v1beta1(kind: str, status: Mapping[str, Any]) -> Json:
    """The v1beta2 status of a `kind`, as v1beta1 has it. Legacy conditions are not made up."""
    result = _copy(status, "v1beta2", foreign=("v1beta2",))
    _put(result, "v1beta2", _take(result, _NEW))
    result |= (result.pop("deprecated", None) or {}).get("v1beta1") or {}
    done = result.pop("initialization", None) or {}
    result |= {old: done[new] for old, new in _flags(kind).items() if new in done}
    if _is_control_plane(kind):
        if "readyReplicas" in result:
            result["ready"] = result["readyReplicas"] > 0
        _rename(result.get("lastRemediation"), "time", "timestamp")
    if result.get("nodeRef"):
        result["nodeRef"] = _NODE | result["nodeRef"]
    domains = result.pop("failureDomains", None) or ()
    _put(result, "failureDomains", {domain.pop("name"): domain for domain in domains})
    return result


def _flags(kind: str) -> Mapping[str, str]:
    """The one-time flags: their old names, and those under `initialization`."""
    if _is_control_plane(kind):
        return {"initialized": "controlPlaneInitialized"}
    return _CORE_FLAGS | {
        "ready": "dataSecretCreated" if kind.endswith("Config") else "provisioned"
    }


def _is_control_plane(kind: str) -> bool:
    return kind.endswith("ControlPlane")


def _copy(status: Mapping[str, Any], version: str, foreign: Iterable[str]) -> Json:
    for field in foreign:
        if field in status:
            raise InputError(f"this is not a {version} status: it has status.{field}")
    return copy.deepcopy(dict(status))


def _take(fields: Json, names: Iterable[str]) -> Json:
    return {name: fields.pop(name) for name in names if name in fields}


def _put(fields: Json, name: str, value: object) -> None:
    """The schemas refuse empty objects and lists."""
    if value:
        fields[name] = value


def _rename(fields: Json | None, old: str, new: str) -> None:
    if fields and old in fields:
        fields[new] = fields.pop(old)
