"""Looks at the process table."""

import contextlib
import subprocess
import sys
import time
from pathlib import Path


def _rows():
    if sys.platform != "linux":
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=,stat=,ppid="], text=True)
        yield from (line.split() for line in listing.splitlines())
        return
    # Slim Linux images have no ps.
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):  # it ended meanwhile
            yield process.name, *(process / "stat").read_text().rpartition(")")[2].split()[:2]


def _table():
    return {int(pid): int(parent) for pid, state, parent in _rows() if not state.startswith("Z")}


def descendants(pid):
    table = _table()
    family = {pid}
    while more := {child for child, parent in table.items() if parent in family} - family:
        family |= more
    return family - {pid}


def survivors(pids, patience=30):
    """They are not our children, so there is no event to wait for."""
    deadline = time.monotonic() + patience
    while (alive := pids & _table().keys()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return alive
