"""Runs a user's command against a sandbox, as a shell would, and ties its life to ours."""

import contextlib
import os
import signal
import subprocess
from collections.abc import Mapping, Sequence

from kubesettle.errors import InputError
from kubesettle.sandbox.keeper import Keeper

_FORWARDED = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_FROM_KEYBOARD = (signal.SIGINT, signal.SIGQUIT)


def run_guest(argv: Sequence[str], env: Mapping[str, str], keeper: Keeper) -> int:
    """Returns the command's exit code, or 128 plus the number of the signal that ended it."""
    # A group of its own lets us end all that it starts, but would cost it the terminal.
    shares_group = _has_terminal()
    target = 0
    pending: list[int] = []

    def forward(number: int, _: object = None) -> None:
        if not target:
            pending.append(number)
        elif not (shares_group and number in _FROM_KEYBOARD):  # those reach it directly
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(target, number)

    heeded = [number for number in _FORWARDED if signal.getsignal(number) != signal.SIG_IGN]
    previous = {number: signal.signal(number, forward) for number in heeded}
    try:
        try:
            guest = subprocess.Popen(argv, env=env, process_group=None if shares_group else 0)
        except OSError as error:
            raise InputError(f"cannot run {argv[0]}: {error.strerror}") from None
        target = guest.pid if shares_group else -guest.pid
        keeper.adopt(target)
        for number in pending:
            guest.send_signal(number)
        code = guest.wait()
        keeper.release()
    finally:
        for ending, handler in previous.items():
            signal.signal(ending, handler)
    return code if code >= 0 else 128 - code


def _has_terminal() -> bool:
    try:
        os.close(os.open("/dev/tty", os.O_RDONLY | os.O_NONBLOCK))
    except OSError:
        return False
    return True
