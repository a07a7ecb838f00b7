"""The ways in which a pass can end, other than by returning."""

from kubesettle.conditions.making import check_reason

RECONCILE_ERROR = "ReconcileError"


class Ending(Exception):
    def __init__(self, reason: str, message: str = "", after: float | None = None) -> None:
        check_reason(reason)
        super().__init__(f"{reason}: {message}" if message else reason)
        self.reason = reason
        self.message = message
        self.after = after


class Waiting(Ending):
    """Raise it when nothing is wrong, but nothing more can be done yet.

    The next pass comes on an event, or in `after` seconds if that is not None.
    """

    def __init__(self, reason: str, message: str = "", *, after: float | None = 10.0) -> None:
        super().__init__(reason, message, after)


class Stalled(Ending):
    """Raise it when trying again is useless until someone changes something. Waiters fail at once.

    Give `after` only if the remedy may lie where no watch sees it.
    """

    def __init__(self, reason: str, message: str = "", *, after: float | None = None) -> None:
        super().__init__(reason, message, after)


class Failure(Ending):
    """Any other exception, once it has been put into words."""

    def __init__(self, message: str) -> None:
        super().__init__(RECONCILE_ERROR, message)


class Paused(Ending):
    """No pass ran, because the object is paused."""

    def __init__(self, message: str) -> None:
        super().__init__("Paused", message)
