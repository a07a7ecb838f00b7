"""The one verdict function, and the order in which it asks."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from kubesettle.model.plain import to_manifest
from kubesettle.verdict.result import Finding, Freshness, Judgement, Verdict, current, in_progress
from kubesettle.verdict.rules import Rules
from kubesettle.verdict.subject import Subject, integer, text


def judge(
    obj: object,
    *,
    crd: Mapping[str, Any] | None = None,
    rules: Rules | None = None,
    accept_no_status: bool = False,
    now: datetime | None = None,
) -> Judgement:
    """Judge one object."""
    subject = _subject(obj)
    return _judgement(subject, _decide(subject))


def judge_condition(obj: object, condition: str, status: str = "True") -> Judgement:
    """Current if the named condition (in any letter case) has this status and is not stale."""
    subject = _subject(obj)
    for found in subject.conditions.values():
        if found.type.lower() == condition.lower():
            met = found.status_text.lower() == status.lower() and not subject.is_behind(found)
            return _judgement(subject, found.means(Verdict.CURRENT if met else Verdict.IN_PROGRESS))
    return _judgement(subject, in_progress("ConditionMissing", f"no condition {condition} yet"))


def needs_crd(obj: object) -> bool:
    """Whether passing `crd` could change this object's verdict."""
    subject = _subject(obj)
    return "." in subject.group and not subject.status


def _subject(obj: object) -> Subject:
    return Subject(obj if isinstance(obj, Mapping) else to_manifest(obj))


def _decide(subject: Subject) -> Finding:
    if subject.metadata.get("deletionTimestamp"):
        return Finding(Verdict.TERMINATING, "Terminating", "it is being deleted")
    if (paused := subject.having("Paused", True)) and not subject.is_behind(paused):
        return paused.means(Verdict.SUSPENDED)
    if subject.kind == "Deployment":
        want = integer(subject.spec.get("replicas")) or 0
        for field in ("updatedReplicas", "replicas", "availableReplicas"):
            if subject.count(field) != want:
                return in_progress("RollingOut", f"{field} is {subject.count(field)} of {want}")
        return current("RolledOut", f"{want} of {want} replicas are available")
    if stalled := subject.having("Stalled", True):
        return stalled.means(Verdict.FAILED)
    if busy := subject.having("Reconciling", True):
        return busy.means(Verdict.IN_PROGRESS)
    if head := subject.conditions.get("Ready") or subject.conditions.get("Available"):
        return head.means(Verdict.CURRENT if head.status else Verdict.IN_PROGRESS)
    return current("NoStatus", "it has no status to give")


def _judgement(subject: Subject, finding: Finding) -> Judgement:
    seen, generation = integer(subject.status.get("observedGeneration")), subject.generation
    freshness = Freshness.UNTRACKED if generation is None else Freshness.UNPROVEN
    if seen is not None and generation is not None and seen <= generation:
        freshness = Freshness.OBSERVED if seen == generation else Freshness.STALE
    if freshness is Freshness.STALE and finding.verdict in (Verdict.CURRENT, Verdict.FAILED):
        finding = in_progress("Stale", f"generation {generation} is not observed yet")
    return Judgement(
        subject.api_version,
        subject.kind,
        text(subject.metadata.get("namespace")),
        text(subject.metadata.get("name")),
        finding.verdict,
        freshness,
        finding.reason,
        finding.message,
        generation,
        seen,
        "conventions",
        finding.evidence,
    )
