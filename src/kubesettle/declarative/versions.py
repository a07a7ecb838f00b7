"""Channels, and the order of versions. Pure."""

import re
from collections.abc import Iterable

from kubesettle.declarative.problems import Unusable, blaming
from kubesettle.documents import Document, parse
from kubesettle.errors import InputError
from kubesettle.model.text import bounded

MINIMUM_ANNOTATION = "addons.k8s.io/min-operator-version"

# One segment of a path or a URL, which is neither hidden, nor a parent, nor an option.
_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._+-]{0,126}[A-Za-z0-9])?")
_SEMVER = re.compile(
    r"v?(\d{1,18})(?:\.(\d{1,18}))?(?:\.(\d{1,18}))?(?:-([\w.-]{1,128}))?(?:\+[\w.-]+)?", re.ASCII
)

Rank = tuple[int, int, int, bool, list[tuple[bool, int, str]]]


def safe_name(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{field} must be text: put it in quotes")
    if not _NAME.fullmatch(value) or ".." in value:
        raise InputError(
            f"{field} cannot be {bounded(value, 60)!r}: use letters and digits, "
            "with . _ + or - between them"
        )
    return value


def rank(version: str) -> Rank | None:
    """Its place by semantic versioning, forgiving a leading v and missing parts."""
    found = _SEMVER.fullmatch(version.strip())
    if not found:
        return None
    major, minor, patch = (int(part or 0) for part in found.groups()[:3])
    parts = found[4].split(".") if found[4] else []
    pre = [(False, int(part), "") if part.isdecimal() else (True, 0, part) for part in parts]
    return major, minor, patch, not pre, pre


def latest_in(channel: bytes, place: str, package: str) -> str:
    """The package's highest version. Entries without a name count if none has the package's."""
    with blaming("InvalidChannel"):
        entries = _entries(channel, place)
    versions = [version for name, version in entries if name == package]
    versions = versions or [version for name, version in entries if not name]
    if not versions:
        listed = ", ".join(sorted({name for name, _ in entries})) or "nothing"
        raise Unusable(
            "VersionNotFound",
            f"{place} has no version of {package}: it lists {bounded(listed, 200)}",
        )
    return max(versions, key=lambda version: rank(version) or (-1, 0, 0, False, []))


def _entries(channel: bytes, place: str) -> list[tuple[str, str]]:
    entries = []
    for document in parse(channel, place) or [None]:
        listed = document.get("manifests") if isinstance(document, dict) else None
        if not isinstance(listed, list):
            raise InputError(f"{place}: a channel is written `manifests: [{{name, version}}]`")
        for index, entry in enumerate(listed):
            where = f"{place}: manifests[{index}]"
            if not isinstance(entry, dict) or entry.get("version") is None:
                raise InputError(f"{where} has no version")
            name = entry.get("name") and safe_name(entry["name"], f"{where}.name")
            entries.append((name or "", safe_name(entry["version"], f"{where}.version")))
    return entries


def check_minimum(documents: Iterable[Document], operator_version: str | None) -> None:
    demands = []
    for document in documents:
        wanted = document.object["metadata"].get("annotations", {}).get(MINIMUM_ANNOTATION)
        if wanted is None:
            continue
        if (needed := rank(wanted)) is None:
            raise Unusable(
                "InvalidManifest",
                f"{document.origin}: {MINIMUM_ANNOTATION} must be a version, such as 1.4.0",
            )
        demands.append((needed, wanted, document.origin))
    if not demands:
        return
    needed, wanted, origin = max(demands)
    running = rank(operator_version or "")
    if running is None or running < needed:
        remedy = (
            f"is {operator_version}: upgrade the operator, or choose an earlier version"
            if running
            else "has no version: give it an operator_version"
        )
        raise Unusable("OperatorTooOld", f"{origin} needs operator {wanted}, and this one {remedy}")
