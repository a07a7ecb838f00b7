"""Looking at a Machine's node, which takes a connection to its cluster."""

from collections.abc import Collection

from kubesettle import Controller, Run
from kubesettle.conditions import last_known

from .api import Cluster, Machine, MachineStatus
from .common import its_cluster
from .provider import NODE_GONE, SimulatedCluster, SimulatedMachine


def follow_nodes(controller: Controller[Machine]) -> None:
    controller.follows(SimulatedCluster, its_cluster)
    controller.follows(SimulatedMachine, lambda machine: machine.name)


def probe_node(
    run: Run[MachineStatus], machine: Machine, target: str, faults: Collection[str]
) -> None:
    """Set `target`: False if the node is gone, or has one of `faults`."""
    cluster = run.cache.get(Cluster, its_cluster(machine), machine.namespace)
    network = run.cache.get(SimulatedCluster, its_cluster(machine), machine.namespace)
    host = run.cache.get(SimulatedMachine, machine.name, machine.namespace)
    if not (cluster and network and host and run.status.node_ref):
        run.mark(target, None, "WaitingForNode", "the node has not joined yet")
    elif lost_at := network.object.status.connection_lost_at:
        grace = cluster.object.spec.connection.grace_seconds
        run.set(last_known(run, target, lost_at, grace=grace))
    elif (fault := host.object.status.fault) and fault in (*NODE_GONE, *faults):
        run.mark(target, False, fault, f"the node has the fault {fault}")
    else:
        run.mark(target, True, target)
