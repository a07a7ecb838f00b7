"""What conditions, phases and flags each say, taken one at a time."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple

from kubesettle.model.times import parse_timestamp
from kubesettle.verdict import vocabulary
from kubesettle.verdict.result import Finding, Verdict
from kubesettle.verdict.subject import Condition, Fields, mapping, mappings, text, truth
from kubesettle.verdict.vocabulary import COMPANIONS, HEADLINES, Role, Tone, camel_case, words

_PHASE_WORDS = frozenset({"health", "phase", "state", "status", "result"})
_WHOLE_OBJECT = frozenset({"aggregate", "cluster", "current", "overall", "printable", "resource"})
_NOT_THE_PRESENT = frozenset({"desired", "expected", "previous", "prev", "target"})
_ERROR_FIELDS = frozenset(
    {"error", "errorMessage", "errorReason", "errors", "lastError", "lastErrors"}
    | {"failureMessage", "failureReason", "validationErrors", "reconcileError"}
)
_GOAL_FLAGS = frozenset(
    {"available", "complete", "completed", "healthy", "isReady", "ready", "readyToUse"}
    | {"provisioned", "reconciled", "succeeded", "success", "synced", "valid"}
)
_VERDICTS = {
    Tone.GOOD: Verdict.CURRENT,
    Tone.BUSY: Verdict.IN_PROGRESS,
    Tone.TROUBLE: Verdict.IN_PROGRESS,
    Tone.FAILED: Verdict.FAILED,
    Tone.PAUSED: Verdict.SUSPENDED,
}


class Scope(IntEnum):
    """How much of the object a signal speaks for."""

    WHOLE = 0
    PART = 1  # counts even against good news about the whole
    DETAIL = 2  # counts only where nothing speaks for the whole


class Signal(NamedTuple):
    tone: Tone
    scope: Scope
    reason: str
    message: str
    evidence: str

    def finding(self, *more_evidence: str) -> Finding:
        evidence = (self.evidence, *more_evidence)
        return Finding(_VERDICTS[self.tone], self.reason, self.message, evidence)


def headline(conditions: Mapping[str, Condition]) -> Condition | None:
    """The condition that speaks for the whole object."""
    for name in HEADLINES:
        if name in conditions:
            return conditions[name]
    return None


def signal_of(condition: Condition, tone: Tone, scope: Scope) -> Signal:
    _, reason, message, (evidence,) = condition.means(_VERDICTS[tone])
    return Signal(tone, scope, reason, message, evidence)


def from_conditions(conditions: Mapping[str, Condition], *, finite: bool) -> Iterator[Signal]:
    """`finite` is for a kind that runs to completion."""
    head = headline(conditions)
    for condition in conditions.values():
        if condition is head:
            yield signal_of(condition, _headline_tone(condition, finite), Scope.WHOLE)
        elif not _is_history(condition, head, conditions) and (said := weigh(condition, finite)):
            yield signal_of(condition, *said)


def _headline_tone(condition: Condition, finite: bool) -> Tone:
    if condition.status:
        # Some controllers write Ready=True to say only that they ran, and the news as the reason.
        said = vocabulary.tone_of(condition.reason)
        return said if said in (Tone.FAILED, Tone.BUSY, Tone.PAUSED) else Tone.GOOD
    said = _unmet_tone(condition)
    if condition.type == "Succeeded" and condition.status is False and said is Tone.TROUBLE:
        # Tekton and its kin keep Succeeded at Unknown until the outcome is final.
        return Tone.FAILED if finite else said
    return said


def _unmet_tone(condition: Condition) -> Tone:
    said = vocabulary.tone_of(condition.reason)
    if said in (Tone.BUSY, Tone.PAUSED):
        return said
    if condition.status is False and vocabulary.is_failure(condition.reason):
        return Tone.FAILED
    return Tone.TROUBLE


def weigh(condition: Condition, finite: bool = False) -> tuple[Tone, Scope] | None:
    """What a condition other than the headline says, if anything."""
    role = vocabulary.role_of(condition.type)
    said = vocabulary.tone_of(condition.reason)
    if role is Role.FAULT:
        if not condition.status:
            return None
        final = vocabulary.is_failure(condition.type) or vocabulary.is_failure(condition.reason)
        return (Tone.FAILED if final else Tone.TROUBLE), Scope.PART
    if role is Role.ACTIVITY:
        if condition.status:
            # As on a Deployment, Progressing may stay True with a reason that says it is over.
            over = said is Tone.GOOD and not vocabulary.is_under_way(condition.reason)
            over = over and words(condition.reason)[-1] != "updated"
            return (Tone.GOOD, Scope.DETAIL) if over else (Tone.BUSY, Scope.PART)
        return (Tone.FAILED, Scope.PART) if vocabulary.is_failure(condition.reason) else None
    if role in (Role.ADVICE, Role.PAUSE):
        return None
    if condition.status:
        if said is Tone.FAILED:
            return Tone.TROUBLE, Scope.PART
        if said is Tone.BUSY:
            return Tone.BUSY, Scope.DETAIL
        if finite and vocabulary.is_under_way(condition.type) and said is not Tone.GOOD:
            return None
        good = role is Role.GOAL or said is Tone.GOOD or condition.type.endswith("ed")
        return (Tone.GOOD, Scope.DETAIL) if good else None
    if vocabulary.is_not_applicable(condition.reason):
        return None
    if role is Role.OTHER and said in (None, Tone.GOOD) and condition.status is False:
        return None
    telling = condition.type in COMPANIONS or (role is Role.GOAL and said is Tone.FAILED)
    return _unmet_tone(condition), Scope.PART if telling else Scope.DETAIL


def _is_history(
    condition: Condition, head: Condition | None, conditions: Mapping[str, Condition]
) -> bool:
    """Some controllers only ever append True conditions, as a log. Then the latest counts."""
    if head is None or condition.type in vocabulary.CORE_WARNINGS:
        return False
    if not all(other.status for other in conditions.values()):
        return False
    then, latest = (parse_timestamp(c.raw.get("lastTransitionTime")) for c in (condition, head))
    return bool(then and latest and then < latest)


def is_phase_field(name: str) -> bool:
    parts = words(name)
    return bool(parts) and parts[-1] in _PHASE_WORDS and _NOT_THE_PRESENT.isdisjoint(parts)


def is_health_field(name: str) -> bool:
    """Whether a field of this name, once written, would say how the object is doing."""
    return name == "conditions" or name in _GOAL_FLAGS or is_phase_field(name)


def from_fields(status: Fields, path: str, *, finite: bool) -> Iterator[Signal]:
    """Phases, flags and error fields."""
    for name, value in status.items():
        if not isinstance(name, str):
            continue
        if name in _ERROR_FIELDS:
            if problem := _first_text(value):
                yield Signal(
                    Tone.TROUBLE, Scope.PART, "ErrorReported", problem, f"{path}.{name} is set"
                )
        elif (flag := truth(value)) is not None:
            if signal := _from_flag(name, flag, path):
                yield signal
        elif isinstance(value, str) and is_phase_field(name):
            tone = _phase_tone(value, finite)
            if tone is not None:
                whole = _WHOLE_OBJECT.issuperset(words(name)[:-1])
                said = f"{name} is {value}"
                detail = text(status.get("message")) or text(status.get("reason"))
                message = f"{said}: {detail}" if detail and tone is not Tone.GOOD else said
                scope = Scope.WHOLE if whole else Scope.PART
                yield Signal(tone, scope, camel_case(value), message, f"{path}.{said}")


def _phase_tone(phase: str, finite: bool) -> Tone | None:
    tone = vocabulary.tone_of(phase)
    if tone is Tone.GOOD and finite and vocabulary.is_under_way(phase):
        return Tone.BUSY
    if tone is None and any(word.endswith("ing") for word in words(phase)[:1]):
        return Tone.BUSY
    return tone


def _from_flag(name: str, flag: bool, path: str) -> Signal | None:
    said = f"{name} is {str(flag).lower()}"
    reason = camel_case(name)
    if name in _GOAL_FLAGS:
        tone, reason = (Tone.GOOD, reason) if flag else (Tone.TROUBLE, f"Not{reason}")
        return Signal(tone, Scope.WHOLE, reason, said, f"{path}.{said}")
    warning = vocabulary.tone_of(name) if flag and len(words(name)) == 1 else None
    if warning is None or warning is Tone.GOOD:
        return None
    return Signal(warning, Scope.PART, reason, said, f"{path}.{said}")


def _first_text(value: object) -> str:
    """The gist of an error field, be it a string, an object or a list of either."""
    if isinstance(value, list | tuple):
        value = value[0] if value else None
    for entry in mappings([value]):
        known = (text(entry.get(key)) for key in ("message", "description", "reason"))
        return next(filter(None, (*known, *map(text, mapping(entry).values()))), "")
    return text(value)
