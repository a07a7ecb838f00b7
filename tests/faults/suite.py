"""Faults that an operator must ride out: `python -m tests.faults.suite --objects 1000`.

Each scenario edits every object while its fault strikes. Afterwards every object must be settled
with the right child, and no status on the way may have broken the write contract.
"""

import argparse
import asyncio
import contextlib
import random
import signal
import ssl
import tempfile
import time
from collections import Counter
from pathlib import Path

import aiohttp

from kubesettle import CONFIG_MAP, SECRET, Client, Config, Kind, wait
from kubesettle.controller.deploying import Installation
from kubesettle.controller.loading import load_operator
from kubesettle.errors import Unauthorized
from kubesettle.sandbox import Sandbox
from kubesettle.testing import Kube
from tests.faults.victim import Box
from tests.processes import kubeconfig_with, operator
from tests.proxy import FaultProxy

VICTIM = Path(__file__).with_name("victim.py")
# Without its cache, the API server's watches of boxes feel a compaction of etcd.
APISERVER_ARGS = ["--watch-cache-sizes=boxes.faults.kubesettle.dev#0"]
PATIENCE = 180
WORKERS = 16


class Scene:
    def __init__(self, kube, proxy, folder, objects, outage):
        self.kube, self.proxy, self.folder = kube, proxy, folder
        self.objects, self.outage = objects, outage
        self.stack = contextlib.AsyncExitStack()
        self.size = 0

    async def start(self, *flags, kubeconfig=None, hold_at=-1, until="running box"):
        kubeconfig = kubeconfig or self.kube.sandbox.kubeconfig
        flags = (f"--namespace={self.kube.namespace}", *flags)
        env = {"HOLD_AT_SIZE": str(hold_at)}
        started = await self.stack.enter_async_context(
            operator(VICTIM, kubeconfig, *flags, env=env)
        )
        await started.said(until)
        return started

    async def start_behind_proxy(self, *flags, **options):
        kubeconfig = self.proxy.write_kubeconfig(self.folder / "proxied")
        return await self.start(*flags, kubeconfig=kubeconfig, **options)

    async def edit_all(self):
        self.size += 1
        names = iter(range(self.objects))

        async def edit_some():
            for name in names:
                box = self.kube.ref(Box, f"box-{name}") | {"spec": {"size": self.size}}
                await self.kube.apply(box)

        await asyncio.gather(*(edit_some() for _ in range(WORKERS)))

    async def settled(self):
        await wait(Box, client=self.kube.client, timeout=PATIENCE)

    async def check(self):
        await self.settled()
        boxes = await self.kube.client.list(Box)
        children = await self.kube.client.list(CONFIG_MAP, selector="kubesettle.dev/controller")
        assert Counter(box["status"]["size"] for box in boxes) == {self.size: self.objects}
        assert Counter(each["data"]["size"] for each in children) == {str(self.size): self.objects}
        for version in await self.kube.history(Box):
            # Here generation N has size N, so this is "acknowledged only once processed".
            observed = version["status"]["observedGeneration"]
            assert observed == -1 or version["status"]["size"] >= observed, version


async def api_server_killed(scene):
    await scene.start()
    await scene.edit_all()
    await asyncio.to_thread(scene.kube.sandbox.kill_apiserver)
    await asyncio.sleep(scene.outage)  # the fault itself, not a wait for anything
    await asyncio.to_thread(scene.kube.sandbox.start_apiserver)
    await scene.settled()
    await scene.edit_all()


async def operator_killed_mid_pass(scene):
    first = await scene.start(hold_at=1)
    editing = asyncio.create_task(scene.edit_all())
    await first.said("holding")
    first.process.kill()
    await editing
    await scene.start()


async def leader_frozen_past_its_lease(scene):
    flags = (f"--lease={scene.kube.namespace}/boxes", "--lease-duration=6s")
    leader = await scene.start_behind_proxy(*flags, hold_at=1)
    standby = await scene.start(*flags, until="waiting for the lease")
    editing = asyncio.create_task(scene.edit_all())
    await leader.said("holding", times=min(scene.objects, WORKERS))
    leader.process.send_signal(signal.SIGSTOP)
    await editing
    await standby.said("running box")
    await scene.edit_all()
    await scene.settled()

    before = len(scene.proxy.writes)
    leader.process.send_signal(signal.SIGCONT)
    assert await leader.process.wait() == 5
    assert [each.path for each in scene.proxy.writes[before:] if "leases" not in each.path] == []


async def compacted(scene):
    await scene.start_behind_proxy()
    await scene.proxy.until(lambda: scene.proxy.open_watches == 3)
    scene.proxy.freeze_watches()
    await scene.edit_all()
    await scene.edit_all()
    await compact_etcd(scene.kube)
    before = len(scene.proxy.requests)
    scene.proxy.drop_watches()
    await scene.settled()
    since = [each for each in scene.proxy.requests[before:] if each.path.endswith("/boxes")]
    assert [each.is_watch for each in since[:2]] == [True, False], "no 410 made it list again"


async def half_open_connections(scene):
    await scene.start_behind_proxy("--watch-timeout=2s")
    for _ in range(2):
        await scene.proxy.until(lambda: scene.proxy.open_watches == 3)
        scene.proxy.freeze_watches()
        await scene.edit_all()
        await scene.settled()


async def injected_errors(scene):
    await scene.start_behind_proxy()
    rng, kinds, injected = random.Random(11), [409, 422, 429, 500, "lose-answer"], []

    def fault(request):
        if request.is_write and rng.random() < 0.2:
            injected.append(kinds[len(injected) % len(kinds)])
            return injected[-1]
        return None

    scene.proxy.fault = fault
    await scene.edit_all()
    await scene.edit_all()
    await scene.settled()
    assert set(injected) == set(kinds)


async def token_rotated(scene):
    kube, token_file = scene.kube, scene.folder / "token"
    for each in Installation(load_operator(VICTIM), "", "boxes", kube.namespace, "").rbac():
        await kube.apply(each)

    async def rotate_to(anchor):
        """A token that is bound to a Secret dies with it."""
        await kube.apply(kube.ref(SECRET, anchor))
        bound = {"spec": {"boundObjectRef": {"apiVersion": "v1", "kind": "Secret", "name": anchor}}}
        answer = await kube.client.post(Kind("v1", "ServiceAccount"), "boxes", "token", bound)
        token_file.write_text(answer["status"]["token"])
        return answer["status"]["token"]

    old = await rotate_to("first")
    user = {"tokenFile": str(token_file)}
    await scene.start(kubeconfig=kubeconfig_with(kube.sandbox, scene.folder / "account", user))
    await scene.edit_all()
    await rotate_to("second")
    await kube.delete(kube.ref(SECRET, "first"))
    await until_refused(kube.client.config, old)
    await scene.edit_all()


async def until_refused(config, token):
    """The API server remembers a good token for ten seconds, and no event tells when it stops."""
    outsider = Config(
        server=config.server, certificate_authority=config.certificate_authority, token=token
    )
    async with Client(outsider) as client:
        with contextlib.suppress(Unauthorized):
            while await client.transport.request("GET", "/api"):  # noqa: ASYNC110
                await asyncio.sleep(0.25)


async def compact_etcd(kube):
    folder = kube.sandbox.directory
    tls = ssl.create_default_context(cafile=folder / "etcd-ca.crt")
    tls.load_cert_chain(folder / "etcd-client.crt", folder / "etcd-client.key")
    latest = (await kube.apply(kube.ref(SECRET, "marker")))["metadata"]["resourceVersion"]
    async with aiohttp.ClientSession() as session:
        url = f"{kube.sandbox.etcd_url}/v3/kv/compaction"
        async with session.post(url, json={"revision": latest}, ssl=tls) as answer:
            assert answer.ok, await answer.text()


SCENARIOS = [
    operator_killed_mid_pass,
    leader_frozen_past_its_lease,
    compacted,
    half_open_connections,
    injected_errors,
    token_rotated,
    api_server_killed,
]


async def play(scenario, sandbox, objects, outage):
    async with Kube(sandbox) as kube, FaultProxy(kube.client.config) as proxy:
        await kube.install(Box)
        await kube.witness(Box)
        with tempfile.TemporaryDirectory() as folder:
            scene = Scene(kube, proxy, Path(folder), objects, outage)
            async with scene.stack:
                await scenario(scene)
                await scene.check()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=1000)
    parser.add_argument("--outage", type=float, default=60, help="seconds without an API server")
    parser.add_argument("--only", choices=[each.__name__ for each in SCENARIOS], action="append")
    options = parser.parse_args()
    with Sandbox(controllers=False, apiserver_args=APISERVER_ARGS) as sandbox:
        for scenario in SCENARIOS:
            if scenario.__name__ in (options.only or [scenario.__name__]):
                began = time.monotonic()
                asyncio.run(play(scenario, sandbox, options.objects, options.outage))
                took = time.monotonic() - began
                print(f"{scenario.__name__}: {options.objects} settled in {took:.0f} s", flush=True)


if __name__ == "__main__":
    main()
