"""kopf as its walkthrough teaches: plain create and update handlers, and the official client."""

import kopf
from bare import CHILD, CONCURRENCY, status_for

if CHILD:
    import kubernetes


@kopf.on.startup()
def configure(settings, **_):
    # Left alone, kopf starts on every object at once, each on a connection of its own.
    settings.execution.max_workers = settings.queueing.worker_limit = CONCURRENCY
    # An idle worker keeps its place, so the default of 5 s would starve the other objects.
    settings.queueing.idle_timeout = 0.001


@kopf.on.login()
def login(memo, **arguments):
    if not CHILD:
        return kopf.login_with_kubeconfig(**arguments)
    connection = kopf.login_via_client(**arguments)
    memo.core = kubernetes.client.CoreV1Api()  # one pool of connections, not one for each call
    return connection


@kopf.on.create("bench.example.com", "v1", "widgets")
def create(name, namespace, spec, meta, status, patch, memo, **_):
    if CHILD:
        child = {"metadata": {"name": name}, "data": {"size": str(spec["size"])}}
        kopf.adopt(child)
        memo.core.create_namespaced_config_map(namespace, child)
    patch.status.update(status_for(spec["size"], meta["generation"], status.get("conditions")))


@kopf.on.update("bench.example.com", "v1", "widgets")
def update(name, namespace, spec, meta, status, patch, memo, **_):
    if CHILD:
        change = {"data": {"size": str(spec["size"])}}
        memo.core.patch_namespaced_config_map(name, namespace, change)
    patch.status.update(status_for(spec["size"], meta["generation"], status.get("conditions")))
