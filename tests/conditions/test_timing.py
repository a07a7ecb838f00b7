import random

import pytest

from kubesettle.conditions import available_after, has_lasted, last_known, probe
from kubesettle.model.condition import Condition
from tests.conditions.support import START, Pass, at, said

LOST = f"no connection since {at(0)}"


def was(name, status, message=""):
    return Condition(name, status, "Why", message, last_transition_time=at(0))


@pytest.mark.parametrize(
    ("now", "since", "seconds", "lasted", "requeues"),
    [
        (2.25, at(0), 10, False, [7.75]),
        (10, START, 10, True, []),
        (-5, at(0), 10, False, [15]),
        (-5, at(0), 0, True, []),
        (99, None, 10, False, []),
        (99, "yesterday", 10, False, []),
    ],
)
def test_has_lasted(now, since, seconds, lasted, requeues):
    run = Pass(now)
    assert (has_lasted(run, since, seconds), run.requeues) == (lasted, requeues)


@pytest.mark.parametrize(
    ("run", "expected", "requeues"),
    [
        (Pass(30, was("Ready", "True")), ("True", "Available", ""), []),
        (
            Pass(12.5, was("Ready", "True")),
            ("False", "WaitingForMinReadySeconds", "ready for less than 30 s"),
            [17.5],
        ),
        (Pass(99, was("Ready", "False", "down")), ("False", "NotReady", "down"), []),
        (Pass(99, was("Ready", "Unknown")), ("False", "NotReady", "Why"), []),
        (Pass(99), ("False", "NotReady", "not yet reported"), []),
    ],
)
def test_available_after(run, expected, requeues):
    assert (said(available_after(run, 30)), run.requeues) == (expected, requeues)


def test_one_requeue_is_enough_and_none_is_late():
    rng = random.Random(4)
    for _ in range(200):
        seconds = rng.randrange(1, 600)
        now = rng.randrange(seconds * 8) / 8
        early = Pass(now, was("Ready", "True"))
        assert available_after(early, seconds).status == "False"
        [delay] = early.requeues
        assert available_after(Pass(now + delay, was("Ready", "True")), seconds).status == "True"
        sooner = Pass(now + delay - 0.01, was("Ready", "True"))
        assert available_after(sooner, seconds).status == "False"


@pytest.mark.parametrize(
    ("run", "lost_at", "expected", "requeues"),
    [
        (Pass(0), None, ("True", "ProbeSucceeded", ""), []),
        (Pass(0, was("Probe", "False")), None, ("True", "ProbeSucceeded", ""), []),
        (Pass(20, was("Probe", "True")), at(0), ("True", "ProbeSucceeded", ""), [30]),
        (Pass(50, was("Probe", "True")), at(0), ("False", "ProbeFailed", LOST), []),
        (Pass(1), at(0), ("False", "ProbeFailed", LOST), []),
        (Pass(1, was("Probe", "Unknown")), at(0), ("False", "ProbeFailed", LOST), []),
    ],
)
def test_probe(run, lost_at, expected, requeues):
    assert (said(probe(run, "Probe", lost_at)), run.requeues) == (expected, requeues)


@pytest.mark.parametrize(
    ("run", "expected", "requeues"),
    [
        (Pass(100, was("Node", "True")), ("True", "Why", ""), [200]),
        (Pass(100, was("Node", "False", "full")), ("False", "Why", "full"), [200]),
        (Pass(300, was("Node", "True")), ("Unknown", "ConnectionDown", LOST), []),
        (Pass(1, was("Node", "Unknown")), ("Unknown", "ConnectionDown", LOST), []),
        (Pass(1), ("Unknown", "ConnectionDown", LOST), []),
    ],
)
def test_last_known(run, expected, requeues):
    assert (said(last_known(run, "Node", at(0))), run.requeues) == (expected, requeues)
