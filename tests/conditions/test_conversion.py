import copy
import random

import pytest

from kubesettle.conditions import to_v1beta1, to_v1beta2
from kubesettle.errors import InputError

OLD = [{"type": "Ready", "status": "False", "severity": "Warning"}]
NEW = [{"type": "Available", "status": "True", "reason": "Available", "observedGeneration": 4}]

PAIRS = {
    "Machine": (
        {
            "observedGeneration": 4,
            "phase": "Running",
            "conditions": OLD,
            "failureMessage": "once",
            "bootstrapReady": True,
            "infrastructureReady": False,
            "nodeRef": {"apiVersion": "v1", "kind": "Node", "name": "n"},
            "v1beta2": {"conditions": NEW},
        },
        {
            "observedGeneration": 4,
            "phase": "Running",
            "conditions": NEW,
            "initialization": {
                "bootstrapDataSecretCreated": True,
                "infrastructureProvisioned": False,
            },
            "nodeRef": {"name": "n"},
            "deprecated": {"v1beta1": {"conditions": OLD, "failureMessage": "once"}},
        },
    ),
    "MachineDeployment": (
        {
            "replicas": 5,
            "readyReplicas": 4,
            "updatedReplicas": 3,
            "v1beta2": {"readyReplicas": 0, "upToDateReplicas": 1},
        },
        {
            "replicas": 5,
            "readyReplicas": 0,
            "upToDateReplicas": 1,
            "deprecated": {"v1beta1": {"readyReplicas": 4, "updatedReplicas": 3}},
        },
    ),
    "Cluster": (
        {
            "controlPlaneReady": True,
            "failureDomains": {"b": {}, "a": {"controlPlane": True}},
            "v1beta2": {"workers": {"replicas": 2}},
        },
        {
            "initialization": {"controlPlaneInitialized": True},
            "failureDomains": [{"name": "a", "controlPlane": True}, {"name": "b"}],
            "workers": {"replicas": 2},
        },
    ),
    "KubeadmControlPlane": (
        {
            "initialized": True,
            "ready": True,
            "readyReplicas": 1,
            "lastRemediation": {"machine": "m", "timestamp": "t"},
        },
        {
            "initialization": {"controlPlaneInitialized": True},
            "lastRemediation": {"machine": "m", "time": "t"},
            "deprecated": {"v1beta1": {"readyReplicas": 1}},
        },
    ),
    "KubeadmConfig": ({"ready": True}, {"initialization": {"dataSecretCreated": True}}),
    "DockerMachine": ({"ready": True}, {"initialization": {"provisioned": True}}),
    "MachineSet": ({}, {}),
}


@pytest.mark.parametrize("kind", PAIRS)
def test_each_layout_becomes_the_other_and_is_left_as_it_was(kind):
    old, new = copy.deepcopy(PAIRS[kind])
    assert (to_v1beta2(kind, old), to_v1beta1(kind, new)) == (new, old)
    assert (old, new) == PAIRS[kind]


def part_of(rng, fields):
    """Some of the fields, with no empty object left behind."""
    chosen = {
        name: part_of(rng, value)
        if name in ("v1beta1", "v1beta2", "deprecated", "initialization")
        else value
        for name, value in fields.items()
        if rng.random() < 0.7
    }
    return {name: value for name, value in chosen.items() if value != {}}


@pytest.mark.parametrize("kind", PAIRS)
def test_any_part_of_a_status_survives_the_round_trip(kind):
    rng = random.Random(kind)
    for _ in range(100):
        old, new = (part_of(rng, each | {"vendor": {"x": 1}}) for each in PAIRS[kind])
        if kind == "KubeadmControlPlane":  # where `ready` follows from the counter
            old.pop("ready", None)
            old |= {"ready": True} if "readyReplicas" in old else {}
        assert to_v1beta1(kind, to_v1beta2(kind, old)) == old
        assert to_v1beta2(kind, to_v1beta1(kind, new)) == new


def test_a_status_of_the_other_version_is_refused():
    old, new = PAIRS["Machine"]
    with pytest.raises(InputError, match="not a v1beta1 status"):
        to_v1beta2("Machine", new)
    with pytest.raises(InputError, match="not a v1beta2 status"):
        to_v1beta1("Machine", old)
