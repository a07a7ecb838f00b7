"""The least that Python can spend on the workload. It is a yardstick, not an operator.

It has no cache, lock or retry, never looks at a child again, and decodes only what it needs.
"""

import asyncio

import msgspec
import uvloop
from bare import CHILD, CONCURRENCY, MERGE, apply_child, child_for, connect, status_for

API = "/apis/bench.example.com/v1"


class Metadata(msgspec.Struct, rename="camel"):
    name: str
    namespace: str
    uid: str
    generation: int
    resource_version: str


class Spec(msgspec.Struct):
    size: int


class Status(msgspec.Struct, rename="camel"):
    observed_generation: int
    conditions: list[dict] | None = None


class Widget(msgspec.Struct):
    metadata: Metadata
    spec: Spec
    status: Status


class Event(msgspec.Struct):
    type: str
    object: Widget


class Page(msgspec.Struct):
    metadata: dict
    items: list[Widget]


async def work(session, queue):
    while True:
        widget = await queue.get()
        meta, size = widget.metadata, widget.spec.size
        if CHILD:
            child = msgspec.json.encode(child_for(meta.name, meta.uid, size))
            await apply_child(session, meta.namespace, meta.name, child)
        status = status_for(size, meta.generation, widget.status.conditions)
        path = f"{API}/namespaces/{meta.namespace}/widgets/{meta.name}/status"
        patch = msgspec.json.encode({"status": status})
        async with session.patch(path, data=patch, headers=MERGE) as response:
            await response.read()


async def follow(session, queue):
    def offer(widget):
        if widget.status.observed_generation != widget.metadata.generation:
            queue.put_nowait(widget)

    query = {"limit": 500}
    while query.get("continue") != "":
        async with session.get(f"{API}/widgets", params=query) as response:
            page = msgspec.json.decode(await response.read(), type=Page)
        for widget in page.items:
            offer(widget)
        query["continue"] = page.metadata.get("continue", "")

    version, decode = page.metadata["resourceVersion"], msgspec.json.Decoder(Event).decode
    while True:
        query = {"watch": "true", "resourceVersion": version}
        async with session.get(f"{API}/widgets", params=query) as response:
            rest = b""
            async for chunk in response.content.iter_any():
                *lines, rest = (rest + chunk).split(b"\n")
                for event in map(decode, lines):
                    version = event.object.metadata.resource_version
                    if event.type != "DELETED":
                        offer(event.object)


async def main():
    queue = asyncio.Queue()
    async with connect() as session:
        workers = (work(session, queue) for _ in range(CONCURRENCY))
        await asyncio.gather(follow(session, queue), *workers)


uvloop.run(main())
