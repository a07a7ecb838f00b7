"""The two ways in which rendering fails: for good, or for now."""

import contextlib
from collections.abc import Iterator

from kubesettle.errors import Error, InputError


class Unusable(InputError):
    """Someone has to change something. It stalls the parent, with this reason."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class Unavailable(Error):
    """A source or a program gave no answer. Trying again may help."""


@contextlib.contextmanager
def blaming(reason: str, subject: str = "") -> Iterator[None]:
    """Give bad input that has no reason yet this one."""
    try:
        yield
    except Unusable:
        raise
    except InputError as error:
        raise Unusable(reason, f"{subject}: {error}" if subject else str(error)) from None
