"""A small stand-in for Substrate's actor service, and its client. It runs nothing.

Every call can be repeated. An image with `broken` in its name does not boot, and a snapshot
location that is no URL gives a snapshot that is not external.
"""

import asyncio
import os
import sys
from typing import Any

import aiohttp
from aiohttp import web

URL_VARIABLE = "ACTOR_SERVICE_URL"


class ActorService:
    def __init__(self) -> None:
        self.spaces: dict[str, dict[str, dict[str, Any]]] = {}

    async def start(self, port: int = 0) -> str:
        app = web.Application()
        app.router.add_put("/{space}", self._ensure_space)
        app.router.add_put("/{space}/{actor}", self._create)
        app.router.add_delete("/{space}/{actor}", self._delete)
        app.router.add_post("/{space}/{actor}/resume", self._resume)
        app.router.add_post("/{space}/{actor}/suspend", self._suspend)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port).start()
        return f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self) -> None:
        await self._runner.cleanup()

    async def _ensure_space(self, request: web.Request) -> web.Response:
        self.spaces.setdefault(request.match_info["space"], {})
        return web.json_response({})

    async def _create(self, request: web.Request) -> web.Response:
        self._space(request).setdefault(request.match_info["actor"], await request.json())
        return web.json_response({})

    async def _delete(self, request: web.Request) -> web.Response:
        self._actor(request)
        return web.json_response(self._space(request).pop(request.match_info["actor"]))

    async def _resume(self, request: web.Request) -> web.Response:
        if broken := [image for image in self._actor(request)["images"] if "broken" in image]:
            raise web.HTTPUnprocessableEntity(text=f"{broken[0].partition('@')[0]} does not boot")
        return web.json_response({})

    async def _suspend(self, request: web.Request) -> web.Response:
        location = self._actor(request)["location"].rstrip("/")
        uri = f"{location}/{request.match_info['actor']}"
        return web.json_response({"uri": uri, "external": "://" in location})

    def _space(self, request: web.Request) -> dict[str, dict[str, Any]]:
        if request.match_info["space"] not in self.spaces:
            raise web.HTTPNotFound
        return self.spaces[request.match_info["space"]]

    def _actor(self, request: web.Request) -> dict[str, Any]:
        if request.match_info["actor"] not in self._space(request):
            raise web.HTTPNotFound
        return self._space(request)[request.match_info["actor"]]


class NoSuchActor(Exception):
    pass


class Refused(Exception):
    """The service will never do this for that actor."""


_own_service: list[asyncio.Task[str]] = []


async def call(method: str, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
    """Ask the service at ACTOR_SERVICE_URL, or else one that is started in this process."""
    if not (url := os.environ.get(URL_VARIABLE)):
        if not _own_service:
            _own_service.append(asyncio.create_task(ActorService().start()))
        url = await _own_service[0]
    async with aiohttp.request(method, f"{url}/{path}", json=body) as answer:
        if answer.status == 404:
            raise NoSuchActor(path)
        if answer.status == 422:
            raise Refused(await answer.text())
        answer.raise_for_status()
        return dict(await answer.json())


async def _serve(port: int) -> None:
    print(f"export {URL_VARIABLE}={await ActorService().start(port)}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve(int(sys.argv[1]) if sys.argv[1:] else 0))
