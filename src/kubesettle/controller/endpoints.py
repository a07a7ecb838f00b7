"""/healthz, /readyz and /metrics."""

import contextlib
from collections.abc import AsyncIterator, Callable

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest

from kubesettle.errors import InputError


@contextlib.asynccontextmanager
async def serving(
    address: str, registry: CollectorRegistry, is_ready: Callable[[], bool]
) -> AsyncIterator[None]:
    async def answer(request: web.BaseRequest) -> web.Response:
        if request.path == "/metrics":
            headers = {"Content-Type": CONTENT_TYPE_LATEST}
            return web.Response(body=generate_latest(registry), headers=headers)
        if request.path == "/readyz" and not is_ready():
            return web.Response(status=503, text="the caches are not filled yet\n")
        if request.path in ("/healthz", "/readyz"):
            return web.Response(text="ok\n")
        return web.Response(status=404, text="try /healthz, /readyz or /metrics\n")

    host, _, port = address.rpartition(":")
    if not port.isdecimal() or int(port) > 65535:
        raise InputError(f"{address!r} is not an address: write it like :8080 or 127.0.0.1:8080")
    runner = web.ServerRunner(web.Server(answer, access_log=None), shutdown_timeout=1.0)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host.strip("[]") or None, int(port)).start()
        except OSError as error:
            raise InputError(f"cannot listen on {address}: {error.strerror}") from None
        yield
    finally:
        await runner.cleanup()
