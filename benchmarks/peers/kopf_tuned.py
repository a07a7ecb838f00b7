"""kopf at its cheapest: one async event handler, no stored progress, no Events, and uvloop.

It never looks at a child again.
"""

import json

import kopf
from bare import CHILD, CONCURRENCY, apply_child, child_for, connect, status_for


@kopf.on.startup()
async def configure(settings, memo, **_):
    settings.posting.enabled = False
    settings.queueing.worker_limit = CONCURRENCY
    # An idle worker keeps its place, so the default of 5 s would starve the other objects.
    settings.queueing.idle_timeout = 0.001
    # This wait protects the stored progress of change handlers, and there are none.
    settings.persistence.consistency_timeout = 0
    memo.session = connect()


@kopf.on.cleanup()
async def disconnect(memo, **_):
    await memo.session.close()


@kopf.on.event("bench.example.com", "v1", "widgets")
async def reconcile(event, name, namespace, uid, spec, meta, status, patch, memo, **_):
    if event["type"] == "DELETED" or status.get("observedGeneration") == meta["generation"]:
        return
    if CHILD:
        child = json.dumps(child_for(name, uid, spec["size"]))
        await apply_child(memo.session, namespace, name, child)
    patch.status.update(status_for(spec["size"], meta["generation"], status.get("conditions")))
