"""Judging a kind that we have never seen, by what operators at large do.

A controller that stamps both its status and its headline with the current generation has summed
things up, and is believed. From any other, every signal is gathered: bad news beats good news,
and it takes some good news to be Current.
"""

from collections.abc import Iterator
from itertools import chain

from kubesettle.verdict import counters, signals, vocabulary
from kubesettle.verdict.nesting import parts_of
from kubesettle.verdict.result import Finding, Verdict, current
from kubesettle.verdict.signals import Scope, Signal
from kubesettle.verdict.subject import Condition, Subject, integer, read_conditions, text
from kubesettle.verdict.vocabulary import ROLLOUT, WELL_KNOWN, Role, Tone

_MOST_EVIDENCE = 8
_RANK = {Tone.PAUSED: 0, Tone.FAILED: 1, Tone.TROUBLE: 2, Tone.BUSY: 2, Tone.GOOD: 3}


def judge(subject: Subject) -> Finding | None:
    """None if nothing in the status says how the object is doing."""
    head = signals.headline(subject.conditions)
    if declared := _declared(subject, head):
        return declared
    if head and head.status and _is_proven(subject, head):
        objection = next(_objections(subject, head), None)
        return objection.finding(f"condition {head}") if objection else head.means(Verdict.CURRENT)
    return _weigh(list(_gather(subject, head))) or _all_clear(subject)


def _declared(subject: Subject, head: Condition | None) -> Finding | None:
    """Stalled and Reconciling, with which a controller says outright whether it is still trying."""
    stalled = subject.having("Stalled", True)
    if stalled and not subject.is_behind(stalled):
        return stalled.means(Verdict.FAILED)
    reconciling = subject.having("Reconciling", True)
    if not reconciling or (subject.is_behind(reconciling) and head and _is_proven(subject, head)):
        return None
    if head and not head.status and (head.reason or head.message):
        blocker = head.means(Verdict.IN_PROGRESS)
        return blocker._replace(evidence=(*blocker.evidence, f"condition {reconciling}"))
    return reconciling.means(Verdict.IN_PROGRESS)


def _is_proven(subject: Subject, head: Condition) -> bool:
    observed = integer(subject.status.get("observedGeneration"))
    return observed is not None and observed == head.generation == subject.generation


def _objections(subject: Subject, head: Condition) -> Iterator[Signal]:
    """What may still speak against a proven headline. Other parties' conditions may not."""
    # In Cluster API's style, the headline already sums up everything but the rollout.
    sums_up = subject.having("Paused", False) or subject.having("Deleting", False)
    heeded = ROLLOUT if sums_up else WELL_KNOWN
    for name, condition in subject.conditions.items():
        if name in heeded and condition is not head and condition.generation == head.generation:
            said = signals.weigh(condition)
            if said and said[0] is not Tone.GOOD and said[1] is Scope.PART:
                yield signals.signal_of(condition, Tone.BUSY, Scope.PART)
    if head.type == "Available":  # which old replicas are enough for
        yield from counters.rollout(subject.spec, subject.status, "status")


def _gather(subject: Subject, head: Condition | None) -> Iterator[Signal]:
    finite = vocabulary.runs_to_completion(subject.kind)
    phase = subject.status.get("phase")
    conditions = {
        name: condition
        for name, condition in subject.conditions.items()
        if condition is head or not subject.is_behind(condition)
    }
    if head and not head.status and all(map(vocabulary.is_ended, (head.reason, text(phase)))):
        conditions = {}  # like a finished Pod, it will never be Ready again
    yield from signals.from_conditions(conditions, finite=finite)
    yield from signals.from_fields(subject.status, "status", finite=finite)
    yield from counters.from_counters(subject.spec, subject.status, "status")
    for path, part in parts_of(subject.status):
        place = path.removeprefix("status.")
        nested = read_conditions(part.get("conditions"))
        for signal in signals.from_conditions(nested, finite=finite):
            yield signal._replace(
                scope=Scope.DETAIL,
                message=f"{place}: {signal.message}",
                evidence=f"{path}: {signal.evidence}",
            )
        for signal in chain(
            signals.from_fields(part, path, finite=finite), counters.from_counters({}, part, path)
        ):
            # A section that has failed is more than a detail; one of many members is not.
            section = "[" not in path and not place.startswith("last")
            scope = Scope.PART if section and signal.tone is Tone.FAILED else Scope.DETAIL
            yield signal._replace(scope=scope, message=f"{place}: {signal.message}")


def _weigh(heard: list[Signal]) -> Finding | None:
    if any(signal.scope is Scope.WHOLE for signal in heard):
        heard = [signal for signal in heard if signal.scope is not Scope.DETAIL]
    if not heard:
        return None
    heard.sort(key=lambda signal: (_RANK[signal.tone], signal.scope))
    decisive = heard[0]
    if decisive.tone is Tone.FAILED and _is_contradicted(decisive, heard):
        decisive = decisive._replace(tone=Tone.TROUBLE)
    return decisive.finding(*(signal.evidence for signal in heard[1:_MOST_EVIDENCE]))


def _is_contradicted(failure: Signal, heard: list[Signal]) -> bool:
    """A failure is not final while work goes on, or if it is a part's and the whole is well."""
    if any(s.tone is Tone.BUSY and s.scope is not Scope.DETAIL for s in heard):
        return True
    well = any(s.tone is Tone.GOOD and s.scope is Scope.WHOLE for s in heard)
    return well and failure.scope is not Scope.WHOLE


def _all_clear(subject: Subject) -> Finding | None:
    """Some controllers only report faults, and then the absence of any is their good news."""
    conditions = subject.conditions.values()
    faults = [c for c in conditions if vocabulary.role_of(c.type) is Role.FAULT]
    if not faults or any(condition.status is not False for condition in conditions):
        return None
    if vocabulary.runs_to_completion(subject.kind) or any(
        signals.is_phase_field(text(name)) for name in subject.status
    ):
        return None
    return current(
        "NoFault", "its controller reports no fault", *(f"condition {c}" for c in faults)
    )
