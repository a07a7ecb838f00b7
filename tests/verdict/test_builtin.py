import json

import pytest

from kubesettle.verdict import judge, needs_crd, needs_storage_class
from tests.verdict.objects import conditions, make

THREE = {"replicas": 3}
ADDRESS = {"ingress": [{"ip": "192.0.2.1"}]}
DEADLINE = "Progressing=False:ProgressDeadlineExceeded"
CRD = "apiextensions.k8s.io/v1/CustomResourceDefinition"
CSR = "certificates.k8s.io/v1/CertificateSigningRequest"


def workload(kind, written="", spec=THREE, seen=2, **status):
    counters = ("replicas", "updatedReplicas", "readyReplicas", "availableReplicas")
    status = dict.fromkeys(counters, 3) | status
    return make(f"apps/v1/{kind}", written, spec=spec, seen=seen, **status)


def daemons(spec=None, **status):
    counters = ("desiredNumberScheduled", "currentNumberScheduled", "updatedNumberScheduled")
    status = dict.fromkeys((*counters, "numberAvailable"), 3) | status
    return make("apps/v1/DaemonSet", spec=spec, seen=2, **status)


def core(kind, written="", **fields):
    return make(f"v1/{kind}", written, generation=None, **fields)


def waiting(reason, field="containerStatuses", **container):
    statuses = [{"name": "main", "state": {"waiting": {"reason": reason}}, **container}]
    return core("Pod", "Ready=False:ContainersNotReady", phase="Pending", **{field: statuses})


def autoscaler(written):
    return make("autoscaling/v2/HorizontalPodAutoscaler", written, generation=None)


def budget(written="", **status):
    return make("policy/v1/PodDisruptionBudget", written, seen=2, **status)


def partition(held):
    return {**THREE, "updateStrategy": {"rollingUpdate": {"partition": held}}}


ON_DELETE = {**THREE, "updateStrategy": {"type": "OnDelete"}}

TABLE = [
    ("Current RolledOut", workload("Deployment")),
    ("Current RolledOut", workload("Deployment", DEADLINE)),
    ("Current RolledOut", make("apps/v1/Deployment", spec={"replicas": 0}, seen=2)),
    ("InProgress NotObserved", make("apps/v1/Deployment", spec={"replicas": 0})),
    ("InProgress NotObserved", make("apps/v1/DaemonSet", generation=None)),
    ("InProgress NotObserved", workload("Deployment", DEADLINE, seen=1, updatedReplicas=1)),
    ("InProgress RollingOut", workload("Deployment", updatedReplicas=1)),
    ("InProgress RollingOut", workload("Deployment", replicas=4)),
    ("InProgress ScalingDown", workload("Deployment", replicas=4, updatedReplicas=4)),
    ("InProgress ReplicasUnavailable", workload("Deployment", availableReplicas=2)),
    ("InProgress Quota", workload("Deployment", "ReplicaFailure=True:Quota", updatedReplicas=0)),
    ("Failed ProgressDeadlineExceeded", workload("Deployment", DEADLINE, updatedReplicas=1)),
    ("Suspended Paused", workload("Deployment", spec={"paused": True}, seen=1)),
    ("Current RolledOut", workload("ReplicaSet")),
    ("InProgress ScalingDown", workload("ReplicaSet", replicas=4)),
    ("InProgress ReplicasUnavailable", workload("ReplicaSet", availableReplicas=0)),
    ("Current RolledOut", workload("StatefulSet")),
    ("Current RolledOut", workload("StatefulSet", spec=partition(2), updatedReplicas=1)),
    ("Current RolledOut", workload("StatefulSet", spec=partition(9), updatedReplicas=0)),
    ("InProgress RollingOut", workload("StatefulSet", spec=partition(1), updatedReplicas=1)),
    ("InProgress AwaitingPodDeletion", workload("StatefulSet", spec=ON_DELETE, updatedReplicas=1)),
    ("InProgress ScalingUp", workload("StatefulSet", replicas=1)),
    ("InProgress ReplicasNotReady", workload("StatefulSet", readyReplicas=2)),
    ("InProgress ReplicasUnavailable", workload("StatefulSet", availableReplicas=2)),
    ("Current RolledOut", daemons()),
    ("Current RolledOut", make("apps/v1/DaemonSet", seen=2, desiredNumberScheduled=0)),
    ("InProgress RollingOut", daemons(updatedNumberScheduled=2)),
    ("InProgress AwaitingPodDeletion", daemons(ON_DELETE, updatedNumberScheduled=2)),
    ("InProgress ReplicasUnavailable", daemons(numberAvailable=2)),
    ("InProgress JobNotStarted", make("batch/v1/Job")),
    ("InProgress JobRunning", make("batch/v1/Job", active=1, failed=3)),
    ("InProgress JobRunning", make("batch/v1/Job", "Suspended=True", active=1)),
    ("Failed Backoff", make("batch/v1/Job", "FailureTarget=True:Backoff")),
    ("Current Complete", make("batch/v1/Job", "Complete=True", spec={"suspend": True})),
    ("Current Scheduled", make("batch/v1/CronJob")),
    ("Suspended Suspended", make("batch/v1/CronJob", spec={"suspend": True})),
    ("Current Ready", core("Pod", "Ready=True", phase="Running")),
    ("Current Succeeded", make("v1/Pod", "Ready=False", seen=1, phase="Succeeded")),
    ("InProgress NotObserved", make("v1/Pod", "Ready=True", seen=1, phase="Running")),
    ("InProgress PodNotReady", core("Pod", phase="Pending")),
    ("InProgress Unschedulable", core("Pod", "PodScheduled=False:Unschedulable")),
    ("InProgress ContainersNotReady", waiting("ContainerCreating")),
    ("InProgress CrashLoopBackOff", waiting("CrashLoopBackOff")),
    ("InProgress ImagePullBackOff", waiting("ImagePullBackOff", "initContainerStatuses")),
    ("Failed InvalidImageName", waiting("InvalidImageName")),
    ("Failed Evicted", core("Pod", phase="Failed", reason="Evicted")),
    ("Failed Infeasible", core("Pod", "Ready=True PodResizePending=True:Infeasible")),
    ("Current Bound", core("PersistentVolumeClaim", phase="Bound")),
    ("InProgress Resizing", core("PersistentVolumeClaim", "Resizing=True", phase="Bound")),
    ("InProgress ClaimPending", core("PersistentVolumeClaim", phase="Pending")),
    ("Failed ClaimLost", core("PersistentVolumeClaim", phase="Lost")),
    ("Current Available", core("PersistentVolume", phase="Available")),
    ("Failed Failed", core("PersistentVolume", phase="Failed")),
    ("Current ServiceReady", core("Service", loadBalancer={})),
    ("InProgress LoadBalancerPending", core("Service", spec={"type": "LoadBalancer"})),
    (
        "Current AddressAssigned",
        core("Service", spec={"type": "LoadBalancer"}, loadBalancer=ADDRESS),
    ),
    ("InProgress NoStatusYet", make("networking.k8s.io/v1/Ingress", loadBalancer={})),
    ("Current AddressAssigned", make("networking.k8s.io/v1/Ingress", loadBalancer=ADDRESS)),
    ("InProgress NotEvaluated", autoscaler("")),
    ("InProgress FailedGetScale", autoscaler("AbleToScale=False:FailedGetScale")),
    ("InProgress NoMetric", autoscaler("AbleToScale=True ScalingActive=False:NoMetric")),
    ("Current Valid", autoscaler("AbleToScale=True ScalingActive=True:Valid ScalingLimited=True")),
    ("Current ScalingDisabled", autoscaler("ScalingActive=False:ScalingDisabled")),
    ("Failed InvalidSelector", autoscaler("ScalingActive=False:InvalidSelector")),
    ("Current BudgetMet", budget("DisruptionAllowed=False", currentHealthy=1, desiredHealthy=1)),
    ("Current BudgetMet", budget(desiredHealthy=1, expectedPods=0)),
    ("InProgress InsufficientPods", budget(currentHealthy=1, desiredHealthy=2, expectedPods=3)),
    ("InProgress SyncFailed", budget("DisruptionAllowed=False:SyncFailed")),
    ("InProgress NotEstablished", make(CRD)),
    ("Current Established", make(CRD, "NamesAccepted=True Established=True")),
    ("Failed KindConflict", make(CRD, "NamesAccepted=False:KindConflict Established=True")),
    ("Current Local", make("apiregistration.k8s.io/v1/APIService", "Available=True:Local")),
    ("InProgress Down", make("apiregistration.k8s.io/v1/APIService", "Available=False:Down")),
    ("Current Active", core("Namespace", phase="Active")),
    ("Terminating Terminating", core("Namespace", phase="Terminating")),
    ("Current Ready", core("Node", "MemoryPressure=False Ready=True")),
    ("InProgress Silent", core("Node", "Ready=Unknown:Silent")),
    ("InProgress AwaitingSigner", make(CSR, "Approved=True")),
    ("Current Issued", make(CSR, "Approved=True", certificate="abcd")),
    ("Failed Denied", make(CSR, "Denied=True")),
    ("InProgress QuotaPending", core("ResourceQuota", spec={"hard": {"pods": "1"}})),
    ("Current Enforced", core("ResourceQuota", spec={"hard": {"pods": "1"}}, hard={"pods": "1"})),
]


@pytest.mark.parametrize(("expected", "obj"), TABLE)
def test_verdict_and_reason(expected, obj):
    judgement = judge(obj)
    assert f"{judgement.verdict} {judgement.reason}" == expected
    assert not needs_crd(obj)


@pytest.mark.parametrize(
    "kind",
    [
        "v1/ConfigMap",
        "v1/Secret",
        "v1/ServiceAccount",
        "apps/v1/ControllerRevision",
        "rbac.authorization.k8s.io/v1/ClusterRole",
        "networking.k8s.io/v1/NetworkPolicy",
        "networking.k8s.io/v1/IngressClass",
        "storage.k8s.io/v1/StorageClass",
        "storage.k8s.io/v1/CSINode",
        "storage.k8s.io/v1/VolumeAttributesClass",
        "admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration",
    ],
)
def test_a_kind_without_status_is_current_and_untracked(kind):
    judgement = judge(make(kind))
    assert (judgement.verdict, judgement.freshness) == ("Current", "untracked")


@pytest.mark.parametrize(
    ("kind", "ending"),
    [
        ("apps/v1/DEPLOYMENT", "did you mean Deployment?"),
        ("apps/v1/Deployment.", "did you mean Deployment?"),
        ("v1/Configmap", "did you mean ConfigMap?"),
        ("networking.k8s.io/v1/Ingres", "did you mean Ingress?"),
        ("batch/v1/Chore", "batch/v1 has no kind 'Chore'"),
    ],
)
@pytest.mark.parametrize("written", ["", "Available=True"])
def test_a_misspelt_kind_is_unknown(kind, ending, written):
    judgement = judge(make(kind, written), accept_no_status=True)
    assert (judgement.verdict, judgement.reason) == ("Unknown", "UnknownKind")
    assert judgement.message.endswith(ending)


@pytest.mark.parametrize(
    ("written", "verdict"),
    [
        ("", "Current"),
        ("Succeeded=True", "Current"),
        ("Failed=True", "Failed"),
        ("Odd=True", "Unknown"),
    ],
)
def test_a_newer_built_in_kind_is_judged_by_its_conditions(written, verdict):
    assert judge(make("storage.k8s.io/v1/VolumeMigration", written)).verdict == verdict


@pytest.mark.parametrize(
    ("have", "want", "written", "verdict"),
    [
        ("1Gi", "2Gi", "", "InProgress"),
        ("1G", "1Gi", "", "InProgress"),
        ("1Gi", "2Gi", "FileSystemResizePending=True", "Current"),
        ("1536Mi", "1.5Gi", "", "Current"),
        ("1Ti", "500Gi", "", "Current"),
        ("1e9", "1G", "", "Current"),
    ],
)
def test_a_claim_that_asks_for_more_is_not_done(have, want, written, verdict):
    spec = {"resources": {"requests": {"storage": want}}}
    status = {"phase": "Bound", "capacity": {"storage": have}}
    assert judge(core("PersistentVolumeClaim", written, spec=spec, **status)).verdict == verdict


def test_a_custom_kind_that_shares_a_name_is_not_built_in():
    assert judge(make("example.com/v1/Service")).verdict == "InProgress"


def test_a_workload_that_its_controller_has_not_seen_is_stale():
    assert judge(make("apps/v1/Deployment")).freshness == "stale"


def test_a_crash_loop_names_the_container_and_its_exit():
    last = {"terminated": {"exitCode": 137, "reason": "OOMKilled"}}
    message = judge(waiting("CrashLoopBackOff", lastState=last)).message
    assert message == "container main: exited with code 137 (OOMKilled)"


def test_a_v1_autoscaler_keeps_its_conditions_in_an_annotation():
    encoded = json.dumps(conditions("AbleToScale=True ScalingActive=True"))
    metadata = {"annotations": {"autoscaling.alpha.kubernetes.io/conditions": encoded}}
    obj = make("autoscaling/v1/HorizontalPodAutoscaler", metadata=metadata)
    assert judge(obj).verdict == "Current"


@pytest.mark.parametrize(
    ("mode", "annotations", "verdict"),
    [
        ("WaitForFirstConsumer", {}, "Current"),
        ("WaitForFirstConsumer", {"volume.kubernetes.io/selected-node": "a"}, "InProgress"),
        ("Immediate", {}, "InProgress"),
    ],
)
def test_a_claim_may_wait_for_its_first_consumer(mode, annotations, verdict):
    spec, metadata = {"storageClassName": "fast"}, {"annotations": annotations}
    claim = core("PersistentVolumeClaim", spec=spec, metadata=metadata, phase="Pending")
    assert needs_storage_class(claim) == (None if annotations else "fast")
    assert judge(claim, storage_class={"volumeBindingMode": mode}).verdict == verdict
