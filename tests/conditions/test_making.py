import random
import re

import pytest

from kubesettle.conditions import condition
from kubesettle.conditions.making import as_reason
from kubesettle.conditions.storing import in_order, with_changes
from kubesettle.errors import InputError
from kubesettle.model.condition import REASON_PATTERN, Condition
from tests.conditions.support import STATUSES, at


@pytest.mark.parametrize(("given", "status"), [(True, "True"), (False, "False"), (None, "Unknown")])
def test_a_status_is_spelt_as_kubernetes_does(given, status):
    assert condition("x.dev/Up", given, "Why", "so") == Condition("x.dev/Up", status, "Why", "so")


@pytest.mark.parametrize("reason", ["", "two words", "9Lives", "Trailing:", "Ok\n", "A" * 1025])
def test_a_reason_is_required_and_is_one_word(reason):
    with pytest.raises(InputError, match="cannot be a reason"):
        condition("Ready", True, reason)


@pytest.mark.parametrize("name", ["", "Is Ready", "a/b/c", "Ready-", "Ready\n", "A" * 317])
def test_a_type_that_the_server_would_refuse_is_refused(name):
    with pytest.raises(InputError, match="cannot be a condition's type"):
        condition(name, True, "Fine")


@pytest.mark.parametrize(
    ("foreign", "ours"),
    [
        ("Fine", "Fine"),
        ("disk is full!", "DiskIsFull"),
        ("404 not found", "NotFound"),
        ("", "NoReasonReported"),
        ("…", "NoReasonReported"),
        ("A" * 1023 + ":b", "A" * 1023),
    ],
)
def test_a_foreign_reason_is_put_into_form(foreign, ours):
    assert as_reason(foreign) == ours


def test_any_text_makes_a_valid_reason():
    rng = random.Random(1)
    for _ in range(2000):
        reason = as_reason("".join(rng.choices("aZ09 _,:-\né", k=rng.randrange(8))))
        assert re.fullmatch(REASON_PATTERN, reason)
        assert as_reason(reason) == reason


def test_the_order_is_headlines_progress_names_and_then_the_switches():
    expected = [
        *("Available", "Ready", "Stalled", "Reconciling", "UpToDate", "RollingOut", "ScalingUp"),
        *("MachinesReady", "Alpha", "Zeta", "x.dev/Gate", "Paused", "Deleting"),
    ]
    rng = random.Random(2)
    for _ in range(20):
        shuffled = [{"type": name} for name in rng.sample(expected, len(expected))]
        assert [each["type"] for each in in_order(shuffled)] == expected


def test_a_mirrored_transition_time_is_used_only_on_a_transition():
    mirrored = {"Up": Condition("Up", "True", "Up", last_transition_time=at(3))}
    [added] = with_changes([], mirrored, 1, at(9))
    [kept] = with_changes([added | {"lastTransitionTime": at(1)}], mirrored, 1, at(9))
    assert (added["lastTransitionTime"], kept["lastTransitionTime"]) == (at(3), at(1))


def test_storing_touches_only_what_is_named_and_moves_times_only_with_the_status():
    rng = random.Random(3)
    foreign = {"type": "Theirs", "status": "odd", "severity": "Info"}
    stored = [foreign]
    for step in range(500):
        changes = {
            name: rng.choice([None, *(Condition(name, s, f"R{step}") for s in STATUSES)])
            for name in rng.sample("ABCD", rng.randrange(5))
        }
        before = {each["type"]: each for each in stored}
        stored = with_changes(stored, changes, step, at(step))
        after = {each["type"]: each for each in stored}
        assert len(after) == len(stored)
        assert with_changes(stored, changes, step, at(step + 1)) == stored
        for name in ["Theirs", *"ABCD"]:
            if name not in changes:
                assert after.get(name) == before.get(name)
            elif changes[name] is None:
                assert name not in after
            else:
                same = name in before and before[name]["status"] == changes[name].status
                since = before[name]["lastTransitionTime"] if same else at(step)
                assert (after[name]["lastTransitionTime"], after[name]["observedGeneration"]) == (
                    since,
                    step,
                )
