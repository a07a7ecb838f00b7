"""Real Snapshots of made-up objects, and a pass with a clock that the test sets."""

from datetime import UTC, datetime, timedelta

from kubesettle import Kind, Snapshot
from kubesettle.model.condition import Condition
from kubesettle.model.times import timestamp
from kubesettle.watch.entry import Entry

START = datetime(2030, 1, 1, tzinfo=UTC)
STATUSES = ("True", "False", "Unknown")


def at(seconds):
    return timestamp(START + timedelta(seconds=seconds))


def said(condition):
    return condition.status, condition.reason, condition.message


def snapshot(obj):
    return Snapshot(Kind.of(obj), Entry.of(obj))


def member(name, *, kind="Machine", generation=1, observed=1, metadata=(), **conditions):
    """Each condition is a status, or a status and a message."""
    stored = []
    for condition_type, value in conditions.items():
        status, message = (value, "") if isinstance(value, str) else value
        stored.append(
            {
                "type": condition_type,
                "status": status,
                "reason": f"Is{status}",
                "message": message,
                "observedGeneration": observed,
            }
        )
    identity = {"name": name, "uid": name, "resourceVersion": "1", "generation": generation}
    return snapshot(
        {
            "apiVersion": "example.dev/v1",
            "kind": kind,
            "metadata": identity | dict(metadata),
            "status": {"observedGeneration": observed, "conditions": stored},
        }
    )


def stale(name, **conditions):
    return member(name, generation=2, **conditions)


class Pass:
    def __init__(self, seconds, *conditions: Condition):
        self.now = START + timedelta(seconds=seconds)
        self.condition = {each.type: each for each in conditions}.get
        self.requeues = []

    def requeue(self, after):
        self.requeues.append(after)
