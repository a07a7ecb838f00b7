"""A forgiving view of an object.

A status may hold anything, so rules read it only through these accessors: a value of the wrong
type reads as absent.
"""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from kubesettle.verdict.result import Finding, Verdict

Fields = Mapping[str, Any]

EMPTY: Fields = MappingProxyType({})
_MAPPINGS = (dict, Mapping)  # dict first: the check against the abstract class is slow
_LISTS = (list, tuple)
_TRUTH = {"true": True, "false": False}
_INT64_DIGITS = 19


def mapping(value: object) -> Fields:
    return value if isinstance(value, _MAPPINGS) else EMPTY


def mappings(value: object) -> list[Fields]:
    """The entries of a list that are mappings."""
    if not isinstance(value, _LISTS):
        return []
    return [entry for entry in value if isinstance(entry, _MAPPINGS)]


def text(value: object) -> str:
    return value if isinstance(value, str) else ""


def integer(value: object) -> int | None:
    """A whole number, even if it was written as a string or a float."""
    if isinstance(value, int):
        return None if isinstance(value, bool) else value
    if isinstance(value, str):
        digits = value.removeprefix("-")
        return int(value) if digits.isdecimal() and len(digits) <= _INT64_DIGITS else None
    return int(value) if isinstance(value, float) and value.is_integer() else None


def truth(value: object) -> bool | None:
    """True or False in any spelling, else None."""
    if isinstance(value, str):
        return _TRUTH.get(value.lower())
    return value if isinstance(value, bool) else None


def dig(value: object, *path: str) -> Any:
    for key in path:
        value = mapping(value).get(key)
    return value


class Condition(NamedTuple):
    type: str
    status: bool | None
    reason: str
    message: str
    generation: int | None
    raw: Fields

    def __str__(self) -> str:
        return f"{self.type}={self.status_text}" + (f" ({self.reason})" if self.reason else "")

    @property
    def status_text(self) -> str:
        return "Unknown" if self.status is None else str(self.status)

    def means(self, verdict: Verdict, where: str = "") -> Finding:
        """A finding in this condition's own words."""
        reason = self.reason or (self.type if self.status else f"Not{self.type}")
        message = self.message or f"{self.type} is {self.status_text}"
        prefix = f"{where}: " if where else ""
        return Finding(verdict, reason, prefix + message, (f"{prefix}condition {self}",))


def _entries(value: object) -> Iterator[tuple[str, Fields]]:
    if isinstance(value, _LISTS):
        for entry in mappings(value):
            yield text(entry.get("type")), entry
    else:
        for name, entry in mapping(value).items():
            if "status" in mapping(entry):
                yield text(entry.get("type")) or text(name), entry


def read_conditions(value: object) -> dict[str, Condition]:
    """Conditions by type, from a list or a map. Of two with one type, the later counts."""
    return {
        name: Condition(
            name,
            truth(entry.get("status")),
            text(entry.get("reason")),
            text(entry.get("message")),
            integer(entry.get("observedGeneration")),
            entry,
        )
        for name, entry in _entries(value)
        if name
    }


class Subject:
    """The object being judged."""

    __slots__ = (
        "accept_no_status",
        "api_version",
        "conditions",
        "generation",
        "group",
        "kind",
        "metadata",
        "raw",
        "spec",
        "status",
        "storage_class",
    )

    def __init__(
        self, raw: Fields, storage_class: Fields | None = None, accept_no_status: bool = False
    ) -> None:
        self.raw = raw
        self.storage_class = storage_class
        self.accept_no_status = accept_no_status
        self.api_version = text(raw.get("apiVersion"))
        self.group = self.api_version.rpartition("/")[0]
        self.kind = text(raw.get("kind"))
        self.metadata = mapping(raw.get("metadata"))
        self.spec = mapping(raw.get("spec"))
        self.status = mapping(raw.get("status"))
        self.generation = integer(self.metadata.get("generation"))
        # While an API moves to metav1 conditions, Cluster API's way is to keep them here.
        newer = mapping(self.status.get("v1beta2"))
        self.conditions = read_conditions(newer.get("conditions") or self.status.get("conditions"))
        if counters := {name: n for name, n in newer.items() if str(name).endswith("Replicas")}:
            self.status = {**self.status, **counters}

    def count(self, field: str) -> int:
        """A counter of the status. Go leaves zeros out."""
        return integer(self.status.get(field)) or 0

    def having(self, name: str, status: bool | None) -> Condition | None:
        """The named condition, if it has this status."""
        condition = self.conditions.get(name)
        return condition if condition and condition.status is status else None

    def is_behind(self, condition: Condition) -> bool:
        """Whether the condition says that it is about an earlier generation."""
        seen = condition.generation
        return bool(seen and self.generation and seen < self.generation)
