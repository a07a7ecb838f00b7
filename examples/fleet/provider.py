"""A simulated provider. It makes no machine and opens no connection: it only writes statuses.

Faults are annotations, since they stand for what befalls a machine, not for what is wanted of it.
"""

from typing import Annotated, Literal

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
from kubesettle.conditions import has_lasted

from .api import API, GROUP

FAULT = f"{GROUP}/fault"
DISCONNECTED = f"{GROUP}/disconnected"

NODE_GONE = ["NodeDown", "NodeDeleted"]
PRESSURES = ["MemoryPressure", "DiskPressure", "PIDPressure"]
OUTAGES = ["APIServerDown", "ControllerManagerDown", "SchedulerDown", "EtcdDown"]
FAULTS = [*NODE_GONE, *PRESSURES, *OUTAGES]


class Hardware(Model):
    """`delaySeconds` is how long it takes to boot, to drain and to shut down."""

    delay_seconds: Annotated[int, Meta(ge=0), IMMUTABLE] = 0


class SimulatedMachineTemplate(Resource[Hardware, None], **API):
    """A type of host."""


class HostSpec(Model):
    hardware: Hardware
    node_labels: dict[str, str] = field(default_factory=dict)


class HostStatus(Status):
    fault: str | None = None
    node_labels: dict[str, str] | None = None


class SimulatedMachine(
    Resource[HostSpec, HostStatus], **API, columns=[Column("Fault", ".status.fault")]
):
    """A host. The annotation fleet.kubesettle.dev/fault breaks what runs on it."""


class NetworkSpec(Model):
    pass


class NetworkStatus(Status):
    connection_lost_at: str | None = None


class SimulatedCluster(Resource[NetworkSpec, NetworkStatus], **API):
    """A cluster's network. The annotation fleet.kubesettle.dev/disconnected=true cuts it off."""


class ResourceSpec(Model):
    purpose: Literal["BootstrapData", "Certificates", "ScaleSet"]


class SimulatedResource(Resource[ResourceSpec, Status], **API):
    """Whatever else a provider makes. It is ready as soon as it is seen."""


hosts = Controller(SimulatedMachine)
networks = Controller(SimulatedCluster)
resources = Controller(SimulatedResource)


@hosts.reconcile
async def boot(host: SimulatedMachine, run: Run[HostStatus]) -> None:
    if not has_lasted(run, host.metadata.creation_timestamp, host.spec.hardware.delay_seconds):
        raise Waiting("Booting", "the host is booting")
    fault = host.metadata.annotations.get(FAULT) or None
    if fault and fault not in FAULTS:
        raise Stalled("UnknownFault", f"{FAULT} must be one of {', '.join(FAULTS)}")
    run.status.fault = fault
    run.status.node_labels = host.spec.node_labels or None


@hosts.finalize
async def shut_down(host: SimulatedMachine, run: Run[HostStatus]) -> None:
    if not has_lasted(run, host.metadata.deletion_timestamp, host.spec.hardware.delay_seconds):
        raise Waiting("ShuttingDown", "the host is shutting down")


@networks.reconcile
async def connect(network: SimulatedCluster, run: Run[NetworkStatus]) -> None:
    if network.metadata.annotations.get(DISCONNECTED) != "true":
        run.status.connection_lost_at = None
    elif run.status.connection_lost_at is None:
        run.status.connection_lost_at = run.now.isoformat()


@resources.reconcile
async def provide(resource: SimulatedResource, run: Run[Status]) -> None:
    """There is nothing to make, and a pass that returns reports Ready."""
