"""Every status that the controller framework writes, at generation 2."""

import pytest

from kubesettle.verdict import judge
from tests.verdict.objects import widget

QUIET = "Paused=False@2 Deleting=False@2 RollingOut=False@2"


@pytest.mark.parametrize("headline", ["Ready", "Available"])
@pytest.mark.parametrize(
    ("expected", "seen", "written"),
    [
        ("InProgress NoStatusYet", -1, ""),
        ("Current Fine", 2, "H=True:Fine@2"),
        ("Current Failed", 2, "H=True:Failed@2"),
        ("InProgress NotObserved", 1, "H=True@1"),
        ("InProgress Rolling", 2, "H=True@2 Reconciling=True:Rolling@2"),
        ("InProgress InvalidSpec", 2, "H=False:InvalidSpec@2 Reconciling=True@2"),
        ("InProgress Stopped", 2, "H=False:Stopped@2 Reconciling=True@2"),
        ("InProgress ReconcileError", 1, "H=False:ReconcileError@2 Reconciling=True@2"),
        ("InProgress ReconcileError", -1, "H=False:ReconcileError@2 Reconciling=True@2"),
        ("Failed Waiting", 2, "H=False:Waiting@2 Stalled=True:Waiting@2"),
        ("InProgress NotObserved", 1, "H=False@1 Stalled=True@1"),
        ("Suspended Paused", 1, "H=True@1 Paused=True@2"),
        ("Suspended Paused", -1, "Paused=True@2"),
        ("InProgress NotObserved", 1, "H=True@1 Paused=True@1"),
        ("Current Fine", 2, f"H=True:Fine@2 {QUIET}"),
        ("InProgress ScalingUp", 2, f"H=True@2 {QUIET} ScalingUp=True@2"),
        # Conditions of third parties
        ("Current Fine", 2, "H=True:Fine@2 ScanFailed=True@2 BackupReady=False:Invalid"),
        ("Current Fine", 2, "H=True:Fine@2 Degraded=True@1 Synced=False Reconciling=True@1"),
        ("Current Fine", 2, f"H=True:Fine@2 {QUIET} Healthy=False@2 Degraded=True@2"),
    ],
)
def test_conditions(headline, expected, seen, written):
    judgement = judge(widget(written.replace("H=", f"{headline}="), seen=seen))
    assert f"{judgement.verdict} {judgement.reason}" == expected


def test_a_stale_ready_of_a_third_party_is_not_the_headline():
    assert judge(widget("Available=True@2 Ready=False@1", seen=2)).verdict == "Current"


def test_an_authors_own_fields_do_not_overrule_a_proven_ready():
    obj = widget("Ready=True@2", seen=2, spec={"replicas": 3}, phase="Pending", readyReplicas=0)
    assert judge(obj).verdict == "Current"


@pytest.mark.parametrize(("value", "verdict"), [("true", "Suspended"), ("false", "Current")])
def test_the_pause_annotation(value, verdict):
    metadata = {"annotations": {"kubesettle.dev/paused": value}}
    assert judge(widget("Ready=True@2", seen=2, metadata=metadata)).verdict == verdict


def test_deletion_comes_first_and_names_its_step():
    metadata = {"deletionTimestamp": "2025-01-01T00:00:00Z"}
    judgement = judge(widget("Deleting=True:Draining@2 Paused=True@2", seen=1, metadata=metadata))
    assert (judgement.verdict, judgement.reason) == ("Terminating", "Draining")
