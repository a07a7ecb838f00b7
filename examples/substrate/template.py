"""ActorTemplate: boots one golden actor and snapshots it, so that others can start from there."""

import contextlib
from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

from msgspec import field

from kubesettle import (
    IMMUTABLE,
    Column,
    Controller,
    Meta,
    Model,
    Resource,
    Run,
    Stalled,
    Status,
    Waiting,
)
from kubesettle.demo.pool import GROUP, SandboxClass

from . import actors

GOLDEN_SPACE = "ate-golden"
WARM_UP = timedelta(seconds=20)  # for containers that cannot say when they are ready

PinnedImage = Annotated[str, Meta(pattern=r"@sha256:[0-9a-f]{64}$", max_length=512)]
SnapshotScope = Literal["Full", "Data"]


class Container(Model):
    name: str
    image: PinnedImage
    command: list[str] | None = None
    env: list[dict[str, Any]] | None = None
    readyz: dict[str, Any] | None = None
    volume_mounts: list[dict[str, Any]] | None = None


class SnapshotsConfig(Model):
    location: str
    on_pause: SnapshotScope = "Full"
    on_commit: SnapshotScope = "Full"


class TemplateSpec(Model):
    pause_image: PinnedImage
    containers: Annotated[tuple[Container, ...], Meta(max_length=10)] = ()
    snapshots_config: SnapshotsConfig
    sandbox_class: SandboxClass = "gvisor"
    worker_selector: dict[str, Any] | None = None
    volumes: list[dict[str, Any]] | None = None


class TemplateStatus(Status):
    phase: Literal["ResumeGoldenActor", "WaitGoldenActor", "Ready", "Failed"] | None = None
    golden_actor_id: str | None = field(default=None, name="goldenActorID")
    take_golden_snapshot_at: datetime | None = None
    golden_snapshot: str | None = None


class ActorTemplate(
    Resource[Annotated[TemplateSpec, IMMUTABLE], TemplateStatus],
    group=GROUP,
    version="v1alpha1",
    columns=[Column("Phase", ".status.phase")],
):
    """What actors are made from."""


templates = Controller(ActorTemplate)


@templates.reconcile
async def reconcile(template: ActorTemplate, run: Run[TemplateStatus]) -> None:
    status = run.status
    if status.phase == "Failed" and (failure := run.condition("Ready")):
        raise Stalled(failure.reason, failure.message)  # for good, as the spec cannot change
    try:
        await step(template, status, run.now)
    except actors.NoSuchActor:
        status.phase = status.take_golden_snapshot_at = None
        raise Waiting("GoldenActorLost", "starting over", after=1) from None
    except actors.Refused as refusal:
        status.phase = "Failed"
        raise Stalled("GoldenActorFailed", str(refusal)) from None


async def step(template: ActorTemplate, status: TemplateStatus, now: datetime) -> None:
    """One step a pass. If its status write is lost, the step is repeated, to the same effect."""
    spec, actor = template.spec, golden_actor(template)
    match status.phase:
        case None:
            images = [spec.pause_image, *(each.image for each in spec.containers)]
            await actors.call("PUT", GOLDEN_SPACE)
            await actors.call(
                "PUT", actor, {"images": images, "location": spec.snapshots_config.location}
            )
            status.golden_actor_id, status.phase = template.metadata.uid, "ResumeGoldenActor"
            raise Waiting("ResumingGoldenActor", after=0)
        case "ResumeGoldenActor":
            await actors.call("POST", f"{actor}/resume")
            probed = spec.containers and all(each.readyz for each in spec.containers)
            status.take_golden_snapshot_at = now if probed else now + WARM_UP
            status.phase = "WaitGoldenActor"
            raise Waiting("WarmingUp", after=0)
        case "WaitGoldenActor":
            if (due := status.take_golden_snapshot_at) and due > now:
                raise Waiting("WarmingUp", after=(due - now).total_seconds())
            snapshot = await actors.call("POST", f"{actor}/suspend")
            if not snapshot["external"]:
                raise actors.Refused("spec.snapshotsConfig.location must be external storage")
            status.golden_snapshot, status.phase = snapshot["uri"], "Ready"


@templates.finalize
async def delete_golden_actor(template: ActorTemplate, run: Run[TemplateStatus]) -> None:
    with contextlib.suppress(actors.NoSuchActor):
        await actors.call("DELETE", golden_actor(template))


def golden_actor(template: ActorTemplate) -> str:
    """Named after the uid, not at random, so that no lost write can leak one."""
    return f"{GOLDEN_SPACE}/{template.metadata.uid}"
