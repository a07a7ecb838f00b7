"""The smallest operator: it copies a Widget's size to its status."""

from typing import Annotated

from kubesettle import Controller, Meta, Model, Resource, Run, Status


class WidgetSpec(Model):
    size: Annotated[int, Meta(ge=0)]


class WidgetStatus(Status):
    size: int | None = None


class Widget(Resource[WidgetSpec, WidgetStatus], group="bench.example.com", version="v1"): ...


widgets = Controller(Widget)


@widgets.reconcile
async def reconcile(widget: Widget, run: Run[WidgetStatus]) -> None:
    run.status.size = widget.spec.size
