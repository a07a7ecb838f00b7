"""Making conditions that the API server will accept."""

import functools
import re

from kubesettle.errors import InputError
from kubesettle.model.condition import REASON_PATTERN, TYPE_PATTERN, Condition

NOT_YET_REPORTED = "NotYetReported"

_REASON = re.compile(REASON_PATTERN)
_TYPE = re.compile(TYPE_PATTERN)
_REASON_LIMIT = 1024
_TYPE_LIMIT = 316


def condition(type: str, status: bool | None, reason: str, message: str = "") -> Condition:  # noqa: A002
    """A condition; a status of None is Unknown. The reason is required, and is one word."""
    check_type(type)
    check_reason(reason)
    return Condition(
        type, "Unknown" if status is None else "True" if status else "False", reason, message
    )


def not_yet_reported(condition_type: str) -> Condition:
    return Condition(condition_type, "Unknown", NOT_YET_REPORTED, "not yet reported")


def as_reason(text: str) -> str:
    """Someone else's reason, which may be a sentence, in the form that ours must have."""
    if _REASON.fullmatch(text):
        return text[:_REASON_LIMIT].rstrip(",:")
    words = "".join(word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", text))
    return words.lstrip("0123456789")[:128] or "NoReasonReported"


@functools.lru_cache(maxsize=1024)
def check_reason(reason: str) -> None:
    if len(reason) > _REASON_LIMIT or not _REASON.fullmatch(reason):
        raise InputError(
            f"{reason[:60]!r} cannot be a reason: use one CamelCase word, such as "
            "WaitingForDatabase, and put the rest in the message"
        )


@functools.lru_cache(maxsize=1024)
def check_type(condition_type: str) -> None:
    if len(condition_type) > _TYPE_LIMIT or not _TYPE.fullmatch(condition_type):
        raise InputError(
            f"{condition_type[:60]!r} cannot be a condition's type: "
            "write it like DatabaseReady or example.dev/DatabaseReady"
        )
