"""`kubesettle wait --all` against `kubectl get -o yaml`, on objects that are ready already.

Both run as whole processes, in turns, so start-up and output count and load hits both alike.
"""

import argparse
import asyncio
import json
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from typing import Any

from kubesettle import Client, Kind, apply, load_config
from kubesettle.sandbox import Sandbox

WIDGET = Kind("bench.example.com/v1", "Widget")
TARGETS = {500: 3.0, 5000: 1.0}  # the most that the ratio may be, by number of objects
_WRITERS = 16


def measure(
    counts: Sequence[int] = tuple(TARGETS), runs: int = 7, *, kubectl_wait: bool = False
) -> dict[str, Any]:
    """Seconds by number of objects. `kubectl_wait` adds one run of that at the first count."""
    results: dict[str, Any] = {}
    with Sandbox(controllers=False) as sandbox:
        # An installed package has its bytecode; the first, unmeasured run makes sure of it here.
        env = {**sandbox.env, "PYTHONPYCACHEPREFIX": str(sandbox.directory / "bytecode")}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        for count in counts:
            where = ["-n", f"widgets-{count}"]
            asyncio.run(_populate(sandbox, where[1], count))
            ours = [sys.executable, "-m", "kubesettle", "wait", "widgets", "--all", *where]
            theirs = ["kubectl", "get", "widgets", "-o", "yaml", *where]
            pairs = [
                (
                    _timed(ours, env, b" Current ", count),
                    _timed(theirs, env, b"kind: Widget", count),
                )
                for _ in range(runs + 1)
            ]
            wait, get = (_summary(samples) for samples in zip(*pairs[1:], strict=True))
            results[str(count)] = {
                "kubesettle_wait": wait,
                "kubectl_get": get,
                "ratio": round(wait["median"] / get["median"], 2),
                "target": TARGETS.get(count),
            }
            if kubectl_wait and count == counts[0]:
                command = ["kubectl", "wait", "widgets", "--all", "--for=condition=Ready", *where]
                once = _timed([*command, "--timeout=30m"], env, b"condition met", count)
                results[str(count)]["kubectl_wait"] = _summary([once])
    return {"runs": runs, "cores": os.cpu_count(), "objects": results}


def _timed(
    command: Sequence[str], env: Mapping[str, str], mark: bytes, count: int
) -> tuple[float, float]:
    """Elapsed and CPU seconds, of a run whose output has `mark` once for each object."""
    started, cpu = time.perf_counter(), _cpu_of_children()
    output = subprocess.run(command, env=env, capture_output=True, check=True).stdout
    sample = time.perf_counter() - started, _cpu_of_children() - cpu
    if output.count(mark) != count:
        raise RuntimeError(f"{command} reported {output.count(mark)} objects, not {count}")
    return sample


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _summary(samples: Sequence[tuple[float, float]]) -> dict[str, float]:
    elapsed, cpu = zip(*samples, strict=True)
    figures = {
        "median": statistics.median(elapsed),
        "min": min(elapsed),
        "max": max(elapsed),
        "cpu_median": statistics.median(cpu),
    }
    return {name: round(seconds, 3) for name, seconds in figures.items()}


async def _populate(sandbox: Sandbox, namespace: str, count: int) -> None:
    ready = {"type": "Ready", "status": "True", "reason": "Reconciled", "message": ""}
    ready |= {"observedGeneration": 1, "lastTransitionTime": "2026-01-01T00:00:00Z"}
    numbers = iter(range(count))

    def widget(number: int) -> dict[str, Any]:
        return {
            "apiVersion": WIDGET.api_version,
            "kind": WIDGET.name,
            "metadata": {"name": f"widget-{number}", "namespace": namespace},
            "spec": {"size": number},
        }

    async def write(client: Client) -> None:
        for number in numbers:
            status = {"size": number, "observedGeneration": 1, "conditions": [ready]}
            created = await client.create(widget(number))
            await client.replace(created | {"status": status}, subresource="status")

    async with Client(load_config(sandbox.kubeconfig)) as client:
        home = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}}
        await apply(_crd(), home, client=client)
        await asyncio.gather(*(write(client) for _ in range(_WRITERS)))


def _crd() -> dict[str, Any]:
    anything = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    schema = {"type": "object", "properties": {"spec": anything, "status": anything}}
    version = {"name": WIDGET.version, "served": True, "storage": True}
    version |= {"schema": {"openAPIV3Schema": schema}, "subresources": {"status": {}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"widgets.{WIDGET.group}"},
        "spec": {
            "group": WIDGET.group,
            "scope": "Namespaced",
            "names": {"kind": WIDGET.name, "plural": "widgets"},
            "versions": [version],
        },
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, nargs="+", default=list(TARGETS))
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--kubectl-wait", action="store_true", help="also time it once (slow)")
    args = parser.parse_args()
    print(json.dumps(measure(args.objects, args.runs, kubectl_wait=args.kubectl_wait), indent=2))
