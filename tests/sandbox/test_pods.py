from datetime import UTC, datetime, timedelta

import pytest

from kubesettle.sandbox import pods

START = datetime(2030, 1, 1, tzinfo=UTC)


def pod(image="app", restart="Always", **annotations):
    annotations = {f"sandbox.kubesettle.dev/{key}": text for key, text in annotations.items()}
    return {
        "metadata": {"name": "p", "generation": 1, "annotations": annotations},
        "spec": {"restartPolicy": restart, "containers": [{"name": "c", "image": image}]},
        "status": {"phase": "Pending"},
    }


def report(subject, age=0):
    return pods.running(subject, pods.Life(START, "10.128.0.1"), START + timedelta(seconds=age))


def condition(status, name):
    return next(each for each in status["conditions"] if each["type"] == name)


@pytest.mark.parametrize(
    ("subject", "behavior"),
    [
        (pod(), "ready"),
        (pod(restart="Never"), "complete"),
        (pod(restart="OnFailure"), "complete"),
        (pod("app:crash"), "crash"),
        (pod("registry.test:5000/team/app:slow@sha256:00"), "slow"),
        (pod("crash"), "ready"),
        (pod("app:crash-2"), "ready"),
        (pod("app:crash", behavior="ready"), "ready"),
    ],
)
def test_a_pod_chooses_its_behavior(subject, behavior):
    assert pods.behavior_of(subject) == behavior


@pytest.mark.parametrize(
    ("subject", "age", "phase", "reason", "ready"),
    [
        (pod(), 0, "Running", None, "True"),
        (pod("app:ready", "Never"), 0, "Running", None, "True"),
        (pod("app:slow"), 9, "Running", None, "False"),
        (pod("app:slow"), 10, "Running", None, "True"),
        (pod("app:slow", "Never", delay="1m"), 59, "Running", None, "False"),
        (pod("app:slow", "Never", delay="1m"), 60, "Succeeded", "Completed", "False"),
        (pod("app:crash"), 0, "Running", "CrashLoopBackOff", "False"),
        (pod("app:crash", "OnFailure"), 0, "Running", "CrashLoopBackOff", "False"),
        (pod("app:crash", "Never"), 0, "Failed", "Error", "False"),
        (pod("app:complete"), 0, "Running", "CrashLoopBackOff", "False"),
        (pod("app:unpullable"), 0, "Pending", "ImagePullBackOff", "False"),
        (pod(behavior="sloww"), 0, "Pending", "CreateContainerConfigError", "False"),
        (pod("app:slow", delay="soon"), 0, "Pending", "CreateContainerConfigError", "False"),
    ],
)
def test_reports_follow_behavior_and_restart_policy(subject, age, phase, reason, ready):
    status = report(subject, age).status
    (state,) = status["containerStatuses"][0]["state"].values()
    assert (status["phase"], state.get("reason")) == (phase, reason)
    assert condition(status, "Ready")["status"] == ready


def test_a_bad_annotation_is_named_with_its_remedy():
    assert "behavior is 'x': choose from ready" in report(pod(behavior="x")).complaint.message
    assert "delay: 'x' is not a duration" in report(pod("a:slow", delay="x")).complaint.message


@pytest.mark.parametrize(
    ("age", "restarts", "changes_in"), [(0, 1, 1), (1, 2, 2), (6, 3, 1), (7, 4, 8), (811, 11, 300)]
)
def test_restarts_back_off(age, restarts, changes_in):
    crashed = report(pod("app:crash"), age)
    assert crashed.status["containerStatuses"][0]["restartCount"] == restarts
    assert crashed.changes_in == changes_in


def test_a_mended_pod_keeps_its_restart_count():
    mended = pod() | {"status": report(pod("app:crash"), 7).status}
    assert report(mended, 8).status["containerStatuses"][0]["restartCount"] == 4


@pytest.mark.parametrize("image", ["app", "app:unpullable", "app:slow"])
def test_time_alone_does_not_change_a_report(image):
    first = report(pod(image)).status
    assert report(pod(image) | {"status": first}, 5).status == first
