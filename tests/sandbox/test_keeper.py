"""What becomes of processes when their owner ends. Stand-ins for the servers keep this quick."""

import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kubesettle.errors import ClusterError
from kubesettle.sandbox.keeper import Keeper
from tests.sandbox.processes import descendants, survivors

OWNER = """
import os, sys
from kubesettle.sandbox.guest import run_guest
from kubesettle.sandbox.keeper import Keeper
keeper = Keeper()
keeper.start("server", ["/bin/sleep", "600"], {})
"""
GUEST = OWNER + "code = run_guest(sys.argv[1:], os.environ, keeper); keeper.close(); sys.exit(code)"


def spawn(script, *arguments, **options):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE} | options
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.Popen(command, text=True, start_new_session=True, **options)


def test_a_fork_of_the_owner_does_not_keep_the_sandbox_alive():
    script = OWNER + "fork = os.fork()\nif fork: print(fork, keeper.directory, flush=True)\ninput()"
    with spawn(script) as owner:
        fork, directory = owner.stdout.readline().split()
        started = descendants(owner.pid) - {int(fork)}
        owner.kill()
        assert len(started) == 2
        assert survivors(started) == set()
        assert not Path(directory).exists()
        os.kill(int(fork), signal.SIGKILL)


def test_the_owner_cleans_up_after_a_killed_keeper():
    keeper = Keeper()
    keeper.start("server", ["/bin/sleep", "600"], {})
    (server,) = descendants(keeper._process.pid)
    keeper._process.kill()
    with pytest.raises(ClusterError, match="has ended"):
        keeper.exited()
    if sys.platform == "linux":  # where it does not even take the owner
        assert survivors({server}) == set()
    keeper.close()
    assert survivors({server}) == set()
    assert not keeper.directory.exists()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_signals_reach_the_command(ending):
    guest = "import signal; signal.signal(2, signal.SIG_DFL); print(flush=True); input()"
    heed = f"import signal; signal.signal({int(ending)}, signal.SIG_DFL)\n"  # we may ignore it
    with spawn(heed + GUEST, sys.executable, "-c", guest) as owner:
        owner.stdout.readline()
        owner.send_signal(ending)
        assert owner.wait() == 128 + ending


def test_what_the_command_leaves_running_is_ended():
    with spawn(GUEST, "sh", "-c", "sleep 600 & echo $!; exit 3") as owner:
        straggler = int(owner.stdout.readline())
        assert owner.wait() == 3
    assert survivors({straggler}) == set()


def test_on_a_terminal_the_command_reads_it_and_handles_ctrl_c():
    ours, theirs = pty.openpty()
    take_terminal = "import os, signal; os.login_tty(0); signal.signal(2, signal.SIG_DFL)\n"
    guest = 'trap "exit 9" INT; read word; echo "got $word"; read word'
    command = [sys.executable, "-c", take_terminal + GUEST, "sh", "-c", guest]
    with subprocess.Popen(command, stdin=theirs) as owner, os.fdopen(ours, "r+b", 0) as terminal:
        os.close(theirs)
        terminal.write(b"it\n")
        while b"got it" not in terminal.readline():
            pass
        terminal.write(b"\x03")
        assert owner.wait() == 9
