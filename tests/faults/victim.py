"""The operator that the faults are aimed at: a finalizer, a child and a status."""

import asyncio
import os

from kubesettle import CONFIG_MAP, Controller, Model, Resource, Status

HOLD_AT_SIZE = int(os.environ.get("HOLD_AT_SIZE", "-1"))


class BoxSpec(Model):
    size: int


class BoxStatus(Status):
    size: int | None = None


class Box(Resource[BoxSpec, BoxStatus], group="faults.kubesettle.dev", version="v1"): ...


boxes = Controller(Box, owns=[CONFIG_MAP])


@boxes.reconcile
async def reconcile(box, run):
    child = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": box.name}}
    run.mirror("ChildReady", await run.apply(child | {"data": {"size": str(box.spec.size)}}))
    if box.spec.size == HOLD_AT_SIZE:
        run.log.info("holding")
        await asyncio.sleep(4)
        await run.apply(child | {"data": {"size": "written by a pass that should have ended"}})
    run.status.size = box.spec.size


@boxes.finalize
async def clean_up(box, run):
    pass
