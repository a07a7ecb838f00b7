"""MachineHealthCheck: one controller judges each Machine, and another sums up for each check."""

import math
from collections.abc import Sequence
from typing import Any

from kubesettle import Cache, Condition, Run, Snapshot, Waiting
from kubesettle.conditions import aggregate, condition, has_lasted

from .api import GROUP, CheckStatus, Machine, MachineHealthCheck, MachineStatus
from .common import holds, in_cluster, its_cluster
from .group import Machines, staying
from .rollout import resolve

REMEDIATE = f"{GROUP}/remediate"
SUCCEEDED, REMEDIATED = "HealthCheckSucceeded", "OwnerRemediated"

checks = in_cluster(
    MachineHealthCheck, conditions=["RemediationAllowed", "MachinesHealthy", "Paused", "Deleting"]
)
verdicts = in_cluster(Machine, name="health-check-verdicts", primary=False)


@checks.watches(Machine)
def checks_beside(machine: Snapshot[Machine], cache: Cache) -> Sequence[Snapshot[Any]]:
    found = cache.list(MachineHealthCheck, machine.key.namespace)
    return [check for check in found if selects(check.object, machine.object)]


@verdicts.watches(MachineHealthCheck)
def machines_beside(check: Snapshot[MachineHealthCheck], cache: Cache) -> Machines:
    return targets(cache, check.object)


@verdicts.reconcile
async def judge(machine: Machine, run: Run[MachineStatus]) -> None:
    itself = run.cache.get(Machine, machine.name, machine.namespace)
    assert itself  # nothing has been awaited since the pass was handed it
    found = [(diagnose(run, each.object, itself), each) for each in checks_of(run.cache, itself)]
    if not found:
        run.remove(SUCCEEDED, REMEDIATED)
        return
    verdict, check = min(found, key=lambda each: ["False", "Unknown", "True"].index(each[0].status))
    run.set(verdict)
    if verdict.status == "False" and not check.paused and remediations_left(run, check.object) >= 0:
        run.mark(REMEDIATED, False, "WaitingForRemediation", verdict.message)
    else:
        run.remove(REMEDIATED)


@checks.reconcile
async def reconcile(check: MachineHealthCheck, run: Run[CheckStatus]) -> None:
    machines, left = targets(run.cache, check), remediations_left(run, check)
    run.status.targets = tuple(machine.name for machine in machines)
    run.status.expected_machines = len(machines)
    run.status.current_healthy = sum(holds(machine, SUCCEEDED) for machine in machines)
    run.status.remediations_allowed = max(left, 0)
    if left >= 0:
        run.mark("RemediationAllowed", True, "RemediationAllowed")
    else:
        message = f"more than {check.spec.max_unhealthy} of the Machines are unhealthy"
        run.mark("RemediationAllowed", False, "TooManyUnhealthy", message)
    run.set(aggregate("MachinesHealthy", machines, lambda machine: agreed(run, check, machine)))


@checks.finalize
async def finalize(check: MachineHealthCheck, run: Run[CheckStatus]) -> None:
    for machine in staying(targets(run.cache, check)):
        if machine.condition(SUCCEEDED) and not checks_of(run.cache, machine):
            raise Waiting("RemovingConditions", f"Machine {machine.name} has them", after=None)


def diagnose(run: Run[Any], check: MachineHealthCheck, machine: Snapshot[Machine]) -> Condition:
    """Only what is known to be False counts: a lost connection must not condemn every Machine."""
    spec, metadata = check.spec, machine.metadata
    if REMEDIATE in metadata.annotations:
        return condition(SUCCEEDED, False, "HasRemediateAnnotation", f"it has {REMEDIATE}")
    if machine.object.status.node_ref is None:
        if has_lasted(run, metadata.creation_timestamp, spec.node_startup_seconds):
            return condition(SUCCEEDED, False, "NodeStartupTimeout", "no node joined in time")
        return condition(SUCCEEDED, None, "WaitingForNode", "the node has not joined yet")
    found = [each for name in spec.conditions if (each := machine.condition(name))]
    for each in found:
        since = each.last_transition_time
        if each.status == "False" and has_lasted(run, since, spec.unhealthy_seconds):
            reason = "UnhealthyNode" if each.type.startswith("Node") else "UnhealthyMachine"
            reason = "NodeDeleted" if each.reason == "NodeDeleted" else reason
            return condition(SUCCEEDED, False, reason, f"{each.type} is False")
    if unknown := [each.type for each in found if each.status == "Unknown"]:
        return condition(SUCCEEDED, None, "HealthUnknown", f"{unknown[0]} is Unknown")
    return condition(SUCCEEDED, True, SUCCEEDED)


def agreed(
    run: Run[Any], check: MachineHealthCheck, machine: Snapshot[Machine]
) -> Condition | None:
    """What the Machine says, unless this check, which may just have changed, finds otherwise."""
    verdict = diagnose(run, check, machine)
    return machine.condition(SUCCEEDED) if verdict.status == "True" else verdict


def remediations_left(run: Run[Any], check: MachineHealthCheck) -> int:
    """Below zero, so many are unhealthy that replacing them would likely do harm."""
    machines = targets(run.cache, check)
    unhealthy = sum(
        bool(each.condition(REMEDIATED) and each.deleting)
        or diagnose(run, check, each).status == "False"
        for each in machines
    )
    return math.floor(resolve(check.spec.max_unhealthy, len(machines))) - unhealthy


def selects(check: MachineHealthCheck, machine: Machine) -> bool:
    matching = check.spec.match_labels.items() <= machine.metadata.labels.items()
    return matching and its_cluster(check) == its_cluster(machine)


def targets(cache: Cache, check: MachineHealthCheck) -> Machines:
    found = cache.list(Machine, check.namespace)
    return [machine for machine in found if selects(check, machine.object)]


def checks_of(cache: Cache, machine: Snapshot[Machine]) -> list[Snapshot[MachineHealthCheck]]:
    return [check for check in checks_beside(machine, cache) if not check.deleting]
