import asyncio
import io
import sys
from typing import NamedTuple

import pytest

from kubesettle import blocking
from kubesettle.cli import main
from kubesettle.client import Client, load_config
from kubesettle.model.identity import NAMESPACE
from tests.proxy import FaultProxy
from tests.reader.support import GADGET, NOTE, crd, manifest


@pytest.fixture(scope="session")
def gadget_kinds(sandbox):
    config = load_config(sandbox.kubeconfig)
    blocking.apply(crd(GADGET), crd(NOTE, status=False), config=config)
    blocking.wait(manifest(GADGET, "none"), manifest(NOTE, "none"), until="delete", config=config)


@pytest.fixture
def client(client, gadget_kinds):
    return client


@pytest.fixture
async def other_namespace(client, namespace):
    await client.create(manifest(NAMESPACE, f"{namespace}-b"))
    return f"{namespace}-b"


@pytest.fixture
async def proxy(client):
    async with FaultProxy(client.config) as started:
        yield started


@pytest.fixture
async def proxied(proxy):
    async with Client(proxy.config) as connected:
        yield connected


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def offline(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, with no kubeconfig unless the test names one."""
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "no-kubeconfig"))
    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)

    def run(*args, stdin=""):
        monkeypatch.setattr(sys, "argv", ["kubesettle", *map(str, args)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ended:
            main()
        return Run(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def cli(offline, sandbox, client, monkeypatch):
    """Runs the command against the sandbox, in the test's namespace."""
    monkeypatch.setenv("KUBECONFIG", str(sandbox.kubeconfig))
    monkeypatch.setenv("PATH", sandbox.env["PATH"])

    async def run(*args, stdin=""):
        return await asyncio.to_thread(offline, *args, "-n", client.config.namespace, stdin=stdin)

    return run
