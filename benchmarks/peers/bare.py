"""What the hand-written peers share: a Widget's status and child, and a session to send them."""

import os
import ssl
import time
from pathlib import Path

import aiohttp

MERGE = {"Content-Type": "application/merge-patch+json"}
APPLY = {"Content-Type": "application/apply-patch+yaml"}

CHILD = os.environ["BENCH_WORKLOAD"] == "child"
CONCURRENCY = int(os.environ["BENCH_CONCURRENCY"])


def connect():
    folder = Path(os.environ["BENCH_CREDENTIALS"])
    tls = ssl.create_default_context(cafile=folder / "ca.crt")
    tls.load_cert_chain(folder / "admin.crt", folder / "admin.key")
    return aiohttp.ClientSession(
        os.environ["BENCH_SERVER"],
        connector=aiohttp.TCPConnector(ssl=tls),
        timeout=aiohttp.ClientTimeout(),
        raise_for_status=True,
        read_bufsize=2**20,
    )


def status_for(size, generation, conditions):
    since = conditions[0]["lastTransitionTime"] if conditions else None
    ready = {
        "type": "Ready",
        "status": "True",
        "reason": "Reconciled",
        "message": "",
        "observedGeneration": generation,
        "lastTransitionTime": since or time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
    }
    return {"size": size, "observedGeneration": generation, "conditions": [ready]}


def child_for(name, uid, size):
    owner = {"apiVersion": "bench.example.com/v1", "kind": "Widget", "name": name, "uid": uid}
    return {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {
            "name": name,
            "ownerReferences": [owner | {"controller": True, "blockOwnerDeletion": True}],
        },
        "data": {"size": str(size)},
    }


async def apply_child(session, namespace, name, encoded):
    path = f"/api/v1/namespaces/{namespace}/configmaps/{name}?fieldManager=bench&force=true"
    async with session.patch(path, data=encoded, headers=APPLY) as response:
        await response.read()
