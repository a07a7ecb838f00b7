"""An operator as kopf's documentation teaches: a handler for each concern, `patch.status`."""

from datetime import UTC, datetime

import kopf
import kubernetes


@kopf.on.startup()
def connect(**_):
    kubernetes.config.load_kube_config()


@kopf.on.create("kopfnotes")
def create_child(spec, name, namespace, **_):
    child = {"metadata": {"name": name}, "data": {"size": str(spec["size"])}}
    kopf.adopt(child)
    kubernetes.client.CoreV1Api().create_namespaced_config_map(namespace, child)


@kopf.on.update("kopfnotes")
def update_child(spec, name, namespace, **_):
    change = {"data": {"size": str(spec["size"])}}
    kubernetes.client.CoreV1Api().patch_namespaced_config_map(name, namespace, change)


@kopf.on.create("kopfnotes")
@kopf.on.update("kopfnotes")
def report(meta, status, patch, **_):
    conditions = {each["type"]: each for each in status.get("conditions", [])}
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    conditions["Ready"] = {
        "type": "Ready",
        "status": "True",
        "reason": "Reconciled",
        "message": "",
        "observedGeneration": meta["generation"],
        "lastTransitionTime": conditions.get("Ready", {}).get("lastTransitionTime", now),
    }
    patch.status["observedGeneration"] = meta["generation"]
    patch.status["conditions"] = list(conditions.values())
