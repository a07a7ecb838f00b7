"""cloudcoil as its README teaches, without its Events, as the other peers post none here."""

import os

from cloudcoil.application import Application
from cloudcoil.controller import Context, ReconcileStatus
from cloudcoil.crd import custom_resource
from cloudcoil.pydantic import BaseModel
from cloudcoil.resources import Resource

CHILD = os.environ["BENCH_WORKLOAD"] == "child"

if CHILD:
    from cloudcoil.models.kubernetes.core.v1 import ConfigMap


class WidgetSpec(BaseModel):
    size: int


class WidgetStatus(ReconcileStatus):
    size: int | None = None


@custom_resource(api_version="bench.example.com/v1", plural="widgets")
class Widget(Resource):
    spec: WidgetSpec
    status: WidgetStatus | None = None


app = Application("widgets")
widgets = app.controller(
    Widget,
    owns=(ConfigMap,) if CHILD else (),
    workers=int(os.environ["BENCH_CONCURRENCY"]),
    events=False,
    sync_timeout=600,  # the default of 30 s can be too short to list a large cluster
)


@widgets.reconcile()
async def reconcile(widget: Widget, ctx: Context[Widget]) -> None:
    if CHILD:
        await ctx.ensure(ConfigMap(data={"size": str(widget.spec.size)}))
    ctx.set_status(size=widget.spec.size)


app.main()
