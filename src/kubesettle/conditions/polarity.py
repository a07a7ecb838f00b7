"""Whether a condition is good news. For most, True is; for those of negative polarity, False."""

import enum
from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta

from kubesettle.model.condition import TYPE_PATTERN, Condition
from kubesettle.model.resource import Model

NEGATIVE_TYPES = frozenset(
    {
        "Degraded",
        "Deleting",
        "Paused",
        "Reconciling",
        "Remediating",
        "RollingOut",
        "ScalingDown",
        "ScalingUp",
        "Stalled",
        "Updating",
    }
)


class Gate(Model):
    """A condition that must be True, or False if its polarity is Negative."""

    condition_type: Annotated[str, Meta(pattern=TYPE_PATTERN, max_length=316)]
    polarity: Literal["Positive", "Negative"] = "Positive"


class Priority(enum.IntEnum):
    """How much an input matters to a roll-up. The lowest one decides."""

    ISSUE = 0
    UNKNOWN = 1
    INFO = 2


# Given an input and the priority that it has by its polarity, says which it should have.
Classifier = Callable[[Condition, Priority], Priority]


def as_gate(condition: str | Gate) -> Gate:
    """A bare type has the polarity that its name usually has."""
    if isinstance(condition, Gate):
        return condition
    polarity: Literal["Positive", "Negative"] = (
        "Negative" if condition in NEGATIVE_TYPES else "Positive"
    )
    return Gate(condition_type=condition, polarity=polarity)


def priority_of(condition: Condition, gate: Gate) -> Priority:
    if condition.status == "Unknown":
        return Priority.UNKNOWN
    good = "True" if gate.polarity == "Positive" else "False"
    return Priority.INFO if condition.status == good else Priority.ISSUE
