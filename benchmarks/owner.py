"""The child workload's operator: the widget example, with a ConfigMap for each Widget."""

from typing import Annotated

from kubesettle import CONFIG_MAP, Controller, Meta, Model, Resource, Run, Status


class WidgetSpec(Model):
    size: Annotated[int, Meta(ge=0)]


class WidgetStatus(Status):
    size: int | None = None


class Widget(Resource[WidgetSpec, WidgetStatus], group="bench.example.com", version="v1"): ...


widgets = Controller(Widget, owns=[CONFIG_MAP])


@widgets.reconcile
async def reconcile(widget: Widget, run: Run[WidgetStatus]) -> None:
    await run.apply(
        {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": widget.metadata.name},
            "data": {"size": str(widget.spec.size)},
        }
    )
    run.status.size = widget.spec.size
