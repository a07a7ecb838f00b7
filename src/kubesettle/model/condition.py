"""The standard condition, and how to read one whoever wrote it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from kubesettle.model.identity import Json

ConditionStatus = Literal["True", "False", "Unknown"]

MESSAGE_LIMIT = 32768
TYPE_PATTERN = (
    r"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?"
    r"(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
)
REASON_PATTERN = r"^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"


class Condition(msgspec.Struct, frozen=True, rename="camel", gc=False):
    """One aspect of an object's state, as in metav1.Condition."""

    type: str
    status: ConditionStatus
    reason: str
    message: str = ""
    observed_generation: Annotated[int, Meta(ge=0)] | None = None
    last_transition_time: str | None = None

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Condition":
        """Internal: takes what real controllers write: booleans, no reason, a quoted marker."""
        word = str(stored.get("status")).lower()
        marker = stored.get("observedGeneration")
        since = stored.get("lastTransitionTime")
        return cls(
            str(stored.get("type") or ""),
            "True" if word == "true" else "False" if word == "false" else "Unknown",
            str(stored.get("reason") or "NoReasonReported"),
            str(stored.get("message") or ""),
            int(str(marker)) if str(marker).isdecimal() else None,
            since if isinstance(since, str) else None,
        )


def stored_conditions(status: object) -> list[Json]:
    """The well-formed entries of `status.conditions`, as they are stored."""
    conditions = status.get("conditions") if isinstance(status, Mapping) else None
    if not isinstance(conditions, list):
        return []
    return [each for each in conditions if isinstance(each, dict) and "type" in each]
