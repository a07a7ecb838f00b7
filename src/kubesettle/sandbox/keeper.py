"""The owner's end of the line to `keeper_process`, which starts and ends sandbox processes."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any, cast

from kubesettle.errors import ClusterError

_SCRIPT = Path(__file__).with_name("keeper_process.py")


class Keeper:
    """Holds a private folder and named processes, none of which outlive this process."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", _SCRIPT, str(os.getpid()), tempfile.gettempdir()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # out of reach of Ctrl-C, and of a kill of our process group
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._lock = threading.Lock()
        self.directory = Path(self._answer())

    def start(self, name: str, argv: Sequence[str], env: Mapping[str, str]) -> None:
        """Start a process, in place of any other of that name. It writes to `log(name)`."""
        self._ask("start", name, list(argv), dict(env))

    def kill(self, name: str) -> None:
        """Send SIGKILL, and return once the process is gone."""
        self._ask("kill", name)

    def exited(self) -> dict[str, int]:
        """The exit codes of the processes that ended without being told to."""
        return dict(self._ask("exited"))

    def adopt(self, pid: int) -> None:
        """Name a child of ours (negative: its group) that is to end when we do."""
        self._ask("adopt", pid)

    def release(self) -> None:
        """End what is left of the adopted one now, before another process can take its id."""
        self._ask("release")

    def log(self, name: str) -> Path:
        return self.directory / f"{name}.log"

    def close(self) -> None:
        with contextlib.suppress(BrokenPipeError), self._requests:
            self._requests.write(b"\n")
        if self._process.wait() != 0:
            # Something killed the keeper itself. Its children are still in its process group.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            shutil.rmtree(self.directory, ignore_errors=True)
        self._answers.close()

    def _ask(self, *request: object) -> Any:
        with self._lock:
            with contextlib.suppress(BrokenPipeError):
                self._requests.write(json.dumps(request).encode() + b"\n")
                self._requests.flush()
            return self._answer()

    def _answer(self) -> Any:
        line = self._answers.readline()
        if not line:
            raise ClusterError("the process that keeps the sandbox has ended")
        answer = json.loads(line)
        if "error" in answer:
            raise ClusterError(f"cannot start the sandbox: {answer['error']}")
        return answer["result"]
