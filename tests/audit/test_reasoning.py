"""The audit's pure parts: copies, edits, and what counts as evidence."""

from types import SimpleNamespace

import pytest

from kubesettle.audit.claims import early_ack
from kubesettle.audit.edits import given, proposed
from kubesettle.audit.journal import Journal, Moment, Step
from kubesettle.audit.pictures import left_behind
from kubesettle.audit.sample import COPY_LABEL, Sample
from kubesettle.audit.trust import kstatus_passes, kubectl_passes
from kubesettle.model.identity import Kind


def thing(kind="Thing", generation=1, **parts):
    version = {"Deployment": "apps/v1", "Job": "batch/v1", "Thing": "a.example/v1"}.get(kind, "v1")
    metadata = {"name": "web", "uid": kind, "generation": generation}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, **parts}


def ready(generation, **more):
    return {
        "observedGeneration": generation,
        "conditions": [{"type": "Ready", "status": "True"} | more],
    }


def test_references_follow_a_renamed_copy_and_images_do_not():
    spec = {
        "image": "web",
        "configRef": {"name": "web", "namespace": "shop"},
        "other": {"name": "elsewhere", "namespace": "kube-system"},
        "selector": {"matchLabels": {"app": "web"}},
    }
    subject = thing(spec=spec)
    resources = {Kind.of(subject): SimpleNamespace(namespaced=True)}
    sample = Sample(subject, (), resources, namespaces=frozenset({"shop"}))
    (shared,) = sample.copied("x1", "lab", shared=True)
    assert shared["spec"] == spec | {
        "configRef": {"name": "web-x1", "namespace": "lab"},
        "selector": {"matchLabels": {"app": "web-x1"}},
    }
    (apart,) = sample.copied("x1", "lab", shared=False)
    assert (apart["metadata"]["name"], apart["metadata"]["namespace"]) == ("web", "lab")
    assert apart["metadata"]["labels"] == {COPY_LABEL: "x1"}
    assert "labels" not in subject["metadata"]


@pytest.mark.parametrize(
    ("field", "value", "schema", "expected"),
    [
        ("replicas", 2, {}, [3, 4]),
        ("replicas", 5, {"maximum": 5}, [4, 3]),
        ("weight", 10, {"multipleOf": 5}, [15, 20]),
        ("mode", "a", {"enum": ["a", "b"]}, ["b"]),
        ("verbose", False, {}, [True]),
        ("interval", "5m", {}, ["6m", "7m"]),
        ("greeting", "hi", {}, ["hi-a", "hi-b"]),
        ("greeting", None, {"type": "string"}, ["a", "b"]),
        ("start", "2020-01-01T00:00:00Z", {"format": "date-time"}, []),
        ("image", "nginx", {}, []),
        ("secretNames", "tls", {}, []),
        ("paused", False, {}, []),
        ("deletionPolicy", "Retain", {"enum": ["Retain", "Delete"]}, []),
    ],
)
def test_edits_are_derived_within_the_schema(field, value, schema, expected):
    original = {"spec": {} if value is None else {field: value}}
    edits = proposed(original, original, {"properties": {"spec": {"properties": {field: schema}}}})
    assert [state["spec"][field] for edit in edits for state in edit.states] == expected


def test_counts_come_first_and_defaults_last():
    written = {"spec": {"greeting": "hi", "pool": {"replicas": 1}}}
    original = {"spec": {"retries": 3, **written["spec"]}}
    labels = [edit.label for edit in proposed(original, written, None)]
    assert labels == ["spec.pool.replicas", "spec.greeting", "spec.retries"]


def test_each_patch_applies_to_the_original():
    first, second = given({"spec": {"a": 1}}, [{"spec": {"a": 2}}, {"spec": {"b": 1}}])
    assert first.states == second.states[::-1] == ({"spec": {"a": 2}}, {"spec": {"a": 1, "b": 1}})


@pytest.mark.parametrize(
    ("start", "middle", "target", "now", "lost"),
    [
        (1, 2, 3, 3, False),
        (1, 2, 3, 2, True),
        (1, 2, 3, 1, True),
        (1, 2, 3, 4, False),  # a counter, a time or a random name
        (None, None, 3, None, True),
        (1, None, None, 1, False),  # left by history, whatever the spec
    ],
)
def test_only_the_value_of_another_spec_counts_as_lost(start, middle, target, now, lost):
    pictures = ({} if v is None else {(None, ("x",)): (v,)} for v in (now, start, middle, target))
    assert bool(left_behind(*pictures)) is lost


def deployment(observed, available):
    counts = dict.fromkeys(("replicas", "updatedReplicas", "availableReplicas"), available)
    return thing(
        "Deployment", 2, spec={"replicas": 7}, status={"observedGeneration": observed, **counts}
    )


CLAIM = thing(generation=2, status=ready(2))
OLD_MAP, NEW_MAP = (thing("ConfigMap", data={"size": size}) for size in "17")
OLD_DEPLOYMENT = thing("Deployment", spec={"replicas": 1})


def judged(old, *later, arrival=1):
    """Versions count from the edit; `arrival=-1` delivers the subject's watch last."""
    journal, step = Journal(), Step(0, 10, "edits", values={("spec", "size"): 7})
    numbered = [(5, old), *enumerate(later, 11)] if old else list(enumerate(later, 11))
    for version, obj in sorted(numbered, key=lambda each: arrival * (each[1] is not CLAIM)):
        journal.add(Moment(0, version, obj, obj is CLAIM, journal.latest.get(obj["kind"])))
    return early_ack(journal, step, "thing/web")


@pytest.mark.parametrize("arrival", [1, -1])
@pytest.mark.parametrize(
    ("versions", "severity"),
    [
        ((OLD_MAP, NEW_MAP, CLAIM), None),
        ((OLD_MAP, CLAIM, NEW_MAP), "error"),
        ((None, CLAIM, NEW_MAP), "error"),
        ((OLD_MAP, CLAIM, thing("ConfigMap", data={"size": "1", "ca": "x"})), "warning"),
        ((None, CLAIM, thing("Job")), None),
        ((OLD_DEPLOYMENT, deployment(1, 1), deployment(2, 7), CLAIM), None),
        ((OLD_DEPLOYMENT, deployment(1, 1), CLAIM, deployment(2, 7)), "error"),
        ((OLD_DEPLOYMENT, deployment(2, 1), CLAIM), "error"),
        # A pod was lost between the operator's look and its write.
        ((OLD_DEPLOYMENT, deployment(1, 1), deployment(2, 7), deployment(2, 6), CLAIM), None),
        ((None, thing("Service", spec={"type": "LoadBalancer"}), CLAIM), None),
    ],
)
def test_a_claim_is_held_against_the_children_in_the_servers_order(versions, severity, arrival):
    finding = judged(*versions, arrival=arrival)
    assert (finding and finding.severity) == severity


def test_a_secrets_values_stay_out_of_findings():
    finding = judged(
        thing("Secret", data={"k": "b2xk"}), CLAIM, thing("Secret", data={"k": "bmV3"})
    )
    assert "data.k=<secret " in finding.message
    assert "bmV3" not in str(finding.to_json())


@pytest.mark.parametrize(
    ("status", "kubectl", "kstatus"),
    [
        ({}, False, True),
        ({"observedGeneration": -1}, False, False),
        (ready(None), True, True),
        (ready(1), False, False),
        (ready(None, observedGeneration=1), False, True),
        (ready(2, observedGeneration=1), False, True),
        (ready(2, observedGeneration=2), True, True),
    ],
)
def test_the_tools_rules_on_generation_two(status, kubectl, kstatus):
    obj = thing(generation=2, status=status)
    assert (kubectl_passes(obj, "Ready"), kstatus_passes(obj)) == (kubectl, kstatus)
