"""When the API server raises a custom resource's metadata.generation."""

from collections.abc import Mapping
from typing import Any

from kubesettle.model.identity import Kind
from kubesettle.model.schema import as_stored, has_status_subresource, schema_of, version_of


def next_generation(
    old: Mapping[str, Any] | None, new: Mapping[str, Any], crd: Mapping[str, Any]
) -> int:
    """The generation that results from writing `new` over `old`, which is None for a creation.

    After pruning and defaulting, any change outside metadata raises it. Status is excepted if
    and only if the CRD enables `/status`. The first deletion raises it too.
    """
    if old is None:
        return 1
    version = version_of(crd, Kind.of(new).version)
    exempt = {"apiVersion", "metadata"} | ({"status"} if has_status_subresource(version) else set())
    before, after = (
        {key: part for key, part in as_stored(obj, schema_of(version)).items() if key not in exempt}
        for obj in (old, new)
    )
    first_deletion = _is_deleting(new) and not _is_deleting(old)
    return int(old["metadata"]["generation"]) + (first_deletion or not _same(before, after))


def _is_deleting(obj: Mapping[str, Any]) -> bool:
    return bool((obj.get("metadata") or {}).get("deletionTimestamp"))


def _same(one: Any, other: Any) -> bool:
    """Python's == takes True for 1 and 1.0; the API server does not."""
    if type(one) is not type(other):
        return False
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if isinstance(one, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other)
