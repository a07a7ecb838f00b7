"""What a Snapshot lets a parent believe."""

import pytest

from kubesettle.conditions import all_settled, mirror
from kubesettle.model.condition import Condition
from tests.conditions.support import at, member, said, snapshot, stale

DELETED = {"deletionTimestamp": at(0)}
NOT_OBSERVED = ("Unknown", "Stale", "the latest spec is not yet observed")


def thing(status, *, spec=(), **metadata):
    identity = {"name": "a", "uid": "a", "resourceVersion": "1", "generation": 2}
    return snapshot(
        {
            "apiVersion": "example.dev/v1",
            "kind": "Thing",
            "metadata": identity | metadata,
            "spec": dict(spec),
            "status": status,
        }
    )


def ready(status="True", stamp=None, **more):
    stamps = {} if stamp is None else {"observedGeneration": stamp}
    return [{"type": "Ready", "status": status, "reason": "Why", **stamps, **more}]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (thing({"observedGeneration": 2, "conditions": ready(stamp=2)}), ("True", "Why", "")),
        (thing({"observedGeneration": 2, "conditions": ready()}), ("True", "Why", "")),
        (thing({"conditions": ready()}), ("True", "Why", "")),
        (thing({"observedGeneration": 1, "conditions": ready()}), NOT_OBSERVED),
        (thing({"observedGeneration": 1, "conditions": ready(stamp=2)}), NOT_OBSERVED),
        (thing({"observedGeneration": 2, "conditions": ready(stamp=1)}), NOT_OBSERVED),
        (thing({"conditions": ready("False", 1, message="old news")}), NOT_OBSERVED),
        (
            thing({"observedGeneration": 1, "conditions": ready("False", 2, message="it threw")}),
            ("Unknown", "Stale", "it threw"),
        ),
        (
            thing({"observedGeneration": 1, "conditions": ready("False", 2)}, **DELETED),
            ("False", "Why", ""),
        ),
        (thing({"observedGeneration": 1, "conditions": ready()}, **DELETED), NOT_OBSERVED),
        (thing({"observedGeneration": 1, "conditions": ready(stamp=1)}, **DELETED), NOT_OBSERVED),
        (
            thing({"conditions": ready(), "v1beta2": {"conditions": ready("False", 2)}}),
            ("False", "Why", ""),
        ),
        (thing({"conditions": ready(True, reason="all is well")}), ("True", "AllIsWell", "")),
        (thing({"conditions": ready(reason=None)}), ("True", "NoReasonReported", "")),
        (thing({}), ("Unknown", "NotYetReported", "Thing a has not yet reported Ready")),
        (
            thing({"conditions": "nonsense"}),
            ("Unknown", "NotYetReported", "Thing a has not yet reported Ready"),
        ),
    ],
)
def test_mirror(source, expected):
    assert said(mirror("ThingReady", source, "Ready")) == expected


def test_a_mirror_keeps_the_transition_time():
    source = thing({"conditions": ready(lastTransitionTime=at(5))})
    assert mirror("Ready", source).last_transition_time == at(5)


def test_a_fallback_stands_in_for_a_missing_condition_but_not_for_a_stale_one():
    fallback = Condition("Ready", "True", "Assumed")
    assert mirror("Ready", member("a"), fallback=fallback).reason == "Assumed"
    assert mirror("Ready", stale("a", Ready="True"), fallback=fallback).status == "Unknown"


@pytest.mark.parametrize(("observed", "counted"), [(2, (3, 2, 1)), (1, (3, 0, 0))])
def test_stale_counters_claim_no_health(observed, counted):
    counters = {"replicas": 3, "readyReplicas": 2, "availableReplicas": 1}
    source = thing({"observedGeneration": observed, **counters})
    assert (source.replicas, source.ready_replicas, source.available_replicas) == counted


@pytest.mark.parametrize(
    ("child", "status", "reason"),
    [
        (member("b", Ready="True"), "True", "Settled"),
        (stale("b", Ready="True"), "Unknown", "Stale"),
        (member("b", Available="True", RollingOut="True"), "False", "IsTrue"),
        (member("b", Ready="True", Paused="True"), "False", "IsTrue"),
        (member("b", Ready="True", metadata=DELETED), "False", "Terminating"),
    ],
)
def test_a_parent_is_settled_only_when_all_its_children_are(child, status, reason):
    result = all_settled("Settled", [member("a", Ready="True"), child])
    assert (result.status, result.reason) == (status, reason)
    assert result.message.startswith("* Machine b") == (status != "True")
    assert said(child.verdict_as("ChildReady"))[:2] == (status, reason)


@pytest.mark.parametrize(
    ("source", "paused"),
    [
        (thing({}), False),
        (thing({}, spec={"paused": True}), True),
        (thing({}, spec={"paused": True}, **DELETED), True),
        (thing({}, annotations={"kubesettle.dev/paused": "true"}), True),
        (member("a", Paused="True"), True),
        (stale("a", Paused="True"), False),
    ],
)
def test_paused(source, paused):
    assert source.paused is paused
