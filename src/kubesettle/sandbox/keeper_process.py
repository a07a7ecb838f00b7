"""The parent of every sandbox process: it outlives its owner just long enough to clean up.

A process that gets SIGKILL cannot tidy up, and only Linux can tie a child's life to its parent's.
So this one runs in a session of its own, makes the private folder, starts what it is asked to,
and removes all of it once its standard input closes. It is run as a script, on the standard
library alone, to start in milliseconds. Requests and answers are lines of JSON.
"""

import contextlib
import ctypes
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_GUEST_GRACE = 2.0
_PR_SET_PDEATHSIG = 1


class Household:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.children: dict[str, subprocess.Popen[bytes]] = {}
        self.guest: int | None = None

    def start(self, name: str, argv: list[str], env: dict[str, str]) -> None:
        self.kill(name)
        with (self.directory / f"{name}.log").open("ab") as log:
            self.children[name] = subprocess.Popen(
                argv,
                env=env,
                cwd=self.directory,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=_die_with_parent,
            )

    def kill(self, name: str) -> None:
        if child := self.children.pop(name, None):
            child.kill()
            child.wait()

    def exited(self) -> dict[str, int]:
        codes = {name: child.poll() for name, child in self.children.items()}
        return {name: code for name, code in codes.items() if code is not None}

    def adopt(self, pid: int) -> None:
        self.guest = pid

    def release(self) -> None:
        if self.guest:
            _dismiss(self.guest)
        self.guest = None

    def clear(self) -> None:
        self.release()
        # The data is thrown away, so a graceful shutdown would only cost time.
        for name in reversed(list(self.children)):
            self.kill(name)
        shutil.rmtree(self.directory, ignore_errors=True)


def _die_with_parent() -> None:
    """A second line of defence, for when the keeper is killed along with its owner."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _dismiss(pid: int) -> None:
    deadline = time.monotonic() + _GUEST_GRACE
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.kill(pid, signal.SIGTERM)
        while time.monotonic() < deadline:
            time.sleep(0.02)
            os.kill(pid, 0)
        os.kill(pid, signal.SIGKILL)


def _answer(**answer: object) -> None:
    os.write(sys.stdout.fileno(), json.dumps(answer).encode() + b"\n")


def _serve(household: Household, owner: int) -> None:
    # A fork of the owner holds the pipe open, so its closing is not the only sign.
    while os.getppid() == owner:
        if not select.select([sys.stdin], [], [], 0.5)[0]:
            continue
        line = sys.stdin.readline()
        if not line.endswith("\n") or line == "\n":
            return
        method, *arguments = json.loads(line)
        try:
            result = getattr(household, method)(*arguments)
        except OSError as error:
            _answer(error=str(error))
        else:
            _answer(result=result)


def main() -> None:
    owner, parent_folder = int(sys.argv[1]), sys.argv[2]
    endings = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
    for number in endings:
        signal.signal(number, lambda *_: sys.exit())
    os.umask(0o077)
    household = Household(Path(tempfile.mkdtemp(prefix="kubesettle-sandbox-", dir=parent_folder)))
    try:
        with contextlib.suppress(BrokenPipeError):
            _answer(result=str(household.directory))
            _serve(household, owner)
    finally:
        for number in endings:
            signal.signal(number, signal.SIG_IGN)
        household.clear()


if __name__ == "__main__":
    main()
