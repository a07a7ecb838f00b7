"""Installing CRDs, and waiting until their kinds can be used."""

import asyncio
from collections.abc import Iterable

from kubesettle.client.api import Client
from kubesettle.errors import InputError, UnknownKind
from kubesettle.model.backoff import backoff
from kubesettle.model.identity import CRD, Json, Kind
from kubesettle.verdict import Verdict, judge
from kubesettle.watch.waiting import until

_PATIENCE = 60.0


async def install_crds(client: Client, crds: Iterable[Json]) -> None:
    for applied in [await client.apply(crd, force=True) for crd in crds]:
        await until_served(client, applied)


async def until_served(client: Client, crd: Json) -> None:
    name, spec = crd["metadata"]["name"], crd["spec"]
    try:
        async with asyncio.timeout(_PATIENCE):
            if _is_pending(crd):
                crd = await until(client, CRD, name, None, lambda now: not _is_pending(now))
            if (judgement := judge(crd)).verdict is not Verdict.CURRENT:
                raise InputError(f"the CRD {name} cannot be served: {judgement.message}")
            for version in spec["versions"]:
                if version.get("served"):
                    kind = Kind(f"{spec['group']}/{version['name']}", spec["names"]["kind"])
                    await _until_discovered(client, kind)
    except TimeoutError:
        raise UnknownKind(f"the CRD {name} is still not served after {_PATIENCE:g} s") from None


def _is_pending(crd: Json) -> bool:
    return judge(crd).verdict is Verdict.IN_PROGRESS


async def _until_discovered(client: Client, kind: Kind) -> None:
    """Discovery trails the Established condition by a moment, and cannot be watched."""
    tries = 0
    while True:
        try:
            await client.discovery.resolve(kind)
        except UnknownKind:
            tries += 1
            await asyncio.sleep(backoff(tries, 0.01, 1.0))
        else:
            return
