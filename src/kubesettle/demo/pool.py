"""WorkerPool, after Agent Substrate's: a pool of sandbox workers, run by an owned Deployment."""

from typing import Annotated, Any, Literal

from kubesettle import (
    DEPLOYMENT,
    Column,
    Controller,
    Meta,
    Model,
    Resource,
    Run,
    Scale,
    Stalled,
    Status,
)

__all__ = ["GROUP", "PoolSpec", "SandboxClass", "WorkerPool", "pools"]

GROUP = "substrate.kubesettle.dev"
POOL_LABEL = f"{GROUP}/worker-pool"
SANDBOX_CLASS_LABEL = f"{GROUP}/sandbox-class"

SandboxClass = Literal["gvisor", "microvm"]


class WorkerTemplate(Model):
    """Where workers run and what they may use, in the forms of a Pod."""

    node_selector: dict[str, str] | None = None
    tolerations: list[dict[str, Any]] | None = None
    priority_class_name: str | None = None
    node_affinity: dict[str, Any] | None = None
    resources: dict[str, Any] | None = None


class PoolSpec(Model):
    replicas: Annotated[int, Meta(ge=0)]
    ateom_image: Annotated[str, Meta(min_length=1)]
    sandbox_class: SandboxClass = "gvisor"
    sandbox_config_name: str | None = None
    template: WorkerTemplate | None = None


class PoolStatus(Status):
    replicas: int = 0
    ready_replicas: int = 0
    selector: str | None = None


class WorkerPool(
    Resource[PoolSpec, PoolStatus],
    group=GROUP,
    version="v1alpha1",
    scale=Scale(selector=".status.selector"),
    columns=[
        Column("Desired", ".spec.replicas", "integer"),
        Column("Workers", ".status.readyReplicas", "integer"),
    ],
):
    """Workers that are ready to run actors."""


pools = Controller(WorkerPool, owns=[DEPLOYMENT], conditions=["WorkersReady"])


@pools.reconcile
async def reconcile(pool: WorkerPool, run: Run[PoolStatus]) -> None:
    image = pool.spec.ateom_image
    if image.endswith(":latest") or ":" not in image.rpartition("/")[2]:
        raise Stalled("UnpinnedImage", f"spec.ateomImage {image} needs a version or a digest")
    workers = await run.apply(deployment_for(pool))
    run.mirror("WorkersReady", workers)
    run.status.replicas = workers.replicas
    run.status.ready_replicas = workers.ready_replicas
    run.status.selector = f"{POOL_LABEL}={pool.name}"
    if workers.failed:
        raise Stalled(workers.judgement.reason, workers.judgement.message)


def deployment_for(pool: WorkerPool) -> dict[str, Any]:
    labels = {POOL_LABEL: pool.name}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": f"{pool.name}-deployment"},
        "spec": {
            "replicas": pool.spec.replicas,
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": _worker(pool.spec)},
        },
    }


def _worker(spec: PoolSpec) -> dict[str, Any]:
    template = spec.template or WorkerTemplate()
    container: dict[str, Any] = {
        "name": "ateom",
        "image": spec.ateom_image,
        "securityContext": {"privileged": True},
        "resources": template.resources,
    }
    pod: dict[str, Any] = {
        "containers": [container],
        "nodeSelector": template.node_selector,
        "tolerations": template.tolerations,
        "priorityClassName": template.priority_class_name,
        "affinity": template.node_affinity and {"nodeAffinity": template.node_affinity},
    }
    if spec.sandbox_class == "microvm":
        container["volumeMounts"] = [{"name": "kvm", "mountPath": "/dev/kvm"}]
        pod["volumes"] = [{"name": "kvm", "hostPath": {"path": "/dev/kvm", "type": "CharDevice"}}]
        pod["nodeSelector"] = (template.node_selector or {}) | {SANDBOX_CLASS_LABEL: "microvm"}
        reserved = {"key": SANDBOX_CLASS_LABEL, "value": "microvm", "effect": "NoSchedule"}
        pod["tolerations"] = [*(template.tolerations or ()), reserved]
    return pod
