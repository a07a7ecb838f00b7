"""Habits that many operators share, each with the cases that it must leave alone."""

import pytest

from kubesettle.verdict import judge
from tests.verdict.objects import make, widget


def cases(names, *rows):
    return pytest.mark.parametrize(f"verdict, {names}", rows)


@cases(
    "written",
    ("InProgress", "RollingUpdate=True@2"),
    ("InProgress", "UpgradeInProgress=True@2"),
    ("InProgress", "RequiresRestart=True@2"),
    ("InProgress", "HasErrors=True@2"),
    ("InProgress", "Balanced=False@2"),
    ("Current", "RollingUpdate=False@2 HasErrors=False@2"),
    ("Current", "RollingUpdate=True@1 HasErrors=True"),
    ("Current", "BackupInProgress=True@2 ScanFailed=True@2 UpdateAvailable=True@2"),
)
def test_only_news_of_the_whole_counts_against_a_proven_headline(verdict, written):
    assert judge(widget(f"Ready=True@2 {written}", seen=2)).verdict == verdict


@cases(
    "written",
    ("InProgress", "Available=True Balanced=False:Skewed"),
    ("InProgress", "Ready=True Configured=False"),
    ("Current", "Ready=True Configured=False:NotRequired"),
    ("Current", "Ready=True TracingConfigured=False"),
)
def test_serving_is_not_yet_settled(verdict, written):
    assert judge(widget(written)).verdict == verdict


@cases(
    "written",
    ("Current", "initializing=True ready=True"),
    ("Current", "Ready=True Error=True Upgrading=True Ready=True"),
    ("InProgress", "Ready=True Upgrading=True Ready=True Upgrading=True"),
    ("InProgress", "Ready=True Synced=False Ready=True"),
)
def test_of_a_log_of_conditions_the_last_counts(verdict, written):
    assert judge(widget(written)).verdict == verdict


@cases(
    "written",
    ("InProgress", "Deployed=True Wedged=True:ReconcileError"),
    ("Current", "Deployed=True Mirrored=True:NoErrors"),
)
def test_a_reason_can_show_that_a_condition_is_a_fault(verdict, written):
    assert judge(widget(written)).verdict == verdict


@cases(
    "obj",
    ("InProgress", widget("Ready=False:ReconcileError", phase="Error")),
    ("InProgress", widget(state="ErrImagePull")),
    ("InProgress", widget(state="ErrorUnschedulable")),
    ("Failed", widget("Ready=False:ReconcileError", phase="Failed")),
    ("Failed", widget("Ready=False:InvalidSpec", phase="Error")),
    ("Failed", make("example.com/v1/Backup", "Ready=False:ReconcileError", phase="Error")),
)
def test_an_error_that_is_retried_is_no_failure(verdict, obj):
    assert judge(obj).verdict == verdict


@cases(
    "kind, written",
    ("Failed", "Backup", "Completed=True:Failed"),
    ("Failed", "Backup", "Ready=True Completed=True:Failed"),
    ("Current", "Backup", "Ready=True Completed=True:Succeeded"),
    ("InProgress", "Backup", "Ready=True UploadCompleted=True:Failed"),
    ("InProgress", "Widget", "Completed=True:Failed"),
)
def test_a_run_can_complete_with_a_failure(verdict, kind, written):
    assert judge(make(f"example.com/v1/{kind}", written)).verdict == verdict


@cases(
    "status",
    ("InProgress", {"progress": "12.5%"}),
    ("InProgress", {"percentComplete": 0}),
    ("InProgress", {"progress": {"percentCompleted": "50"}}),
    ("Current", {"progress": "100%"}),
    ("Current", {"progress": "0%", "phase": "Completed"}),
    ("InProgress", {"phase": "Bootstrap"}),
    ("InProgress", {"phase": "ScaleUp"}),
    ("Current", {"phase": "UpgradeDone", "backupState": "New"}),
    ("InProgress", {"isRollingUpdate": True}),
    ("InProgress", {"restartRequired": True}),
    ("Current", {"isRollingUpdate": False, "backupInProgress": True, "autoUpdate": True}),
)
def test_fields_that_say_that_work_goes_on(verdict, status):
    assert judge(widget(**{"phase": "Running", **status})).verdict == verdict


@cases(
    "running, wanted",
    ("InProgress", "6.0.5", "7.0.2"),
    ("InProgress", "v1.9.0", "1.10"),
    ("Current", "7.1.4", "7.1"),
    ("Current", "7.1", "7.1.4-debian"),
    ("Current", "8.0.0", "7.1.4"),
    ("Current", "7.1.4", "latest"),
)
def test_an_older_version_still_runs(verdict, running, wanted):
    obj = widget(spec={"version": wanted}, phase="Running", version=running)
    assert judge(obj).verdict == verdict


@cases(
    "obj",
    ("Suspended", widget("Ready=True", metadata={"annotations": {"example.com/paused": ""}})),
    ("Current", widget("Ready=True", metadata={"annotations": {"kubesettle.dev/paused": ""}})),
    ("Suspended", widget("StorageReady=True", spec={"shutdown": True})),
    ("Current", widget("StorageReady=True", spec={"shutdown": False})),
    ("Current", widget("Ready=True@2", seen=2, spec={"stopped": True})),
)
def test_other_ways_to_switch_off(verdict, obj):
    assert judge(obj).verdict == verdict


@cases(
    "status",
    ("InProgress", {"state": "attached", "robustness": "degraded"}),
    ("Current", {"state": "attached", "lastRun": "failed", "jobName": "failed"}),
    ("InProgress", {"ready": True, "storage": {"phase": "Scale"}}),
    ("Current", {"ready": True, "storage": {"phase": "Syncing"}}),
    ("InProgress", {"status": "runningWorkflow"}),
    ("Current", {"stage": "finished"}),
    ("Current", {"replicas": 2, "readyReplicas": 2, "v1beta2": {"availableReplicas": 2}}),
    ("InProgress", {"replicas": 2, "readyReplicas": 2, "v1beta2": {"availableReplicas": 0}}),
)
def test_news_is_read_wherever_the_status_keeps_it(verdict, status):
    obj = {"apiVersion": "example.dev/v1", "kind": "Widget", "status": status}
    assert judge(obj).verdict == verdict
