"""A running controller: it takes keys from the queue, makes passes, and plans the next ones."""

import asyncio
import contextlib
import random
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from kubesettle.controller.definition import Controller
from kubesettle.controller.endings import Failure, Paused, Stalled
from kubesettle.controller.events import Recorder
from kubesettle.controller.metrics import Metrics, Reading
from kubesettle.controller.progress import Progress
from kubesettle.controller.queue import Urgency, WorkQueue
from kubesettle.controller.reconciling import Pass, Result
from kubesettle.controller.sources import Sources
from kubesettle.controller.stores import FeedingClient, Stores
from kubesettle.controller.subject import Subject
from kubesettle.errors import Conflict, Error, NotFound, is_transient
from kubesettle.model.backoff import backoff
from kubesettle.model.identity import Key
from kubesettle.watch.entry import Entry

_FIRST_BACKOFF = 0.1
_LONGEST_BACKOFF = 300.0
_LONGEST_BACKOFF_FOR_CLUSTER = 10.0  # an outage ends for all objects at once, and without an event
_IMMEDIATE_CONFLICTS = 5


class _Activity(NamedTuple):
    started: float
    causes: set[object]  # the changes that arrived during the pass


class Workers:
    def __init__(
        self,
        controller: Controller[Any],
        client: FeedingClient,
        stores: Stores,
        recorder: Recorder,
        namespace: str,
        selector: str,
    ) -> None:
        self._controller = controller
        self._client = client
        self._stores = stores
        self._metrics = Metrics(controller.name, controller.concurrency)
        self._queue = WorkQueue()
        self._sources = Sources(
            controller, client, stores, recorder, namespace, selector, self._trigger
        )
        self._progress = Progress()
        self._active: dict[Key, _Activity] = {}
        self._failures: dict[Key, int] = {}
        self._conflicts: dict[Key, int] = {}

    def readings(self) -> Iterator[Reading]:
        return self._metrics.read(
            adds=self._queue.adds,
            depth=len(self._queue),
            starts=[activity.started for activity in self._active.values()],
            lags=self._progress.lags.values(),
        )

    async def open(self) -> None:
        await self._sources.open()
        store = self._sources.store
        for entry in store.entries():
            self._progress.track(None, entry)
            behind = entry.key in self._progress.lags or entry.metadata.deletion_timestamp
            self._queue.add(entry.key, Urgency.UNOBSERVED if behind else Urgency.ROUTINE)
        store.subscribe(self._progress.track)

    async def work(self) -> None:
        """Returns after `close`, once the passes under way have ended."""
        async with asyncio.TaskGroup() as group:
            for _ in range(self._controller.concurrency):
                group.create_task(self._worker())

    def close(self) -> None:
        self._queue.close()

    def _trigger(self, key: Key, cause: object) -> None:
        if activity := self._active.get(key):
            activity.causes.add(cause)
        elif self._sources.store.get(key):
            self._queue.add(key)
        else:
            self._forget(key)

    def _forget(self, key: Key) -> None:
        self._failures.pop(key, None)
        self._conflicts.pop(key, None)
        self._queue.cancel_timer(key)

    async def _worker(self) -> None:
        while turn := await self._queue.take():
            key = turn.key
            if entry := self._sources.store.get(key):
                self._metrics.queue_time.observe(turn.waited)
                await self._attend(entry)
            else:
                self._forget(key)
            self._queue.done(key)
            if self._sources.store.get(key) is entry:  # so the pass may have done no I/O
                await asyncio.sleep(0)  # a backlog of those must not starve the watches

    async def _attend(self, entry: Entry) -> None:
        key = entry.key
        activity = self._active[key] = _Activity(time.monotonic(), set())
        subject = Subject(self._controller, self._client, self._sources.served.resource, entry)
        patient = self._conflicts.get(key, 0) < _IMMEDIATE_CONFLICTS
        current = Pass(subject, self._sources, patient=patient)
        try:
            result = await current.make()
        except (Conflict, NotFound):
            await self._start_over(key)
        except Exception as error:
            trace = None if isinstance(error, Error) else error
            current.run.log.error("cannot write its status: %s", error, exc_info=trace)
            self._retry(key, error)
        else:
            self._plan(key, result, current)
        self._metrics.pass_time.observe(time.monotonic() - activity.started)
        await current.thread_ended()
        del self._active[key]
        if activity.causes - subject.echoes:
            self._queue.add(key)

    def _plan(self, key: Key, result: Result, current: Pass) -> None:
        delay, every = result.requeue_after, self._controller.every
        if isinstance(result.ending, Failure):
            if current.timed_out:
                self._metrics.timeouts += 1
            self._retry(key, current.error)
            return
        self._conflicts.pop(key, None)
        self._failures.pop(key, None)
        if isinstance(result.ending, Stalled):
            self._metrics.stalls += 1
            self._metrics.passes["error"] += 1
        else:
            self._metrics.passes[
                "success" if delay is None else "requeue_after" if delay else "requeue"
            ] += 1
        if result.settled and (seconds := self._progress.settle(key)) is not None:
            self._metrics.settle_time.observe(seconds)
        if isinstance(result.ending, Stalled | Paused):
            every = None
        if delay is not None and (every is None or delay <= every):
            self._queue.add_after(key, delay)
        elif every is not None:
            self._queue.add_after(key, every * random.uniform(0.9, 1.0), Urgency.ROUTINE)

    def _retry(self, key: Key, error: Exception | None) -> None:
        self._metrics.passes["error"] += 1
        self._metrics.retries += 1
        failures = self._failures[key] = self._failures.get(key, 0) + 1
        outage = error is not None and is_transient(error)
        longest = _LONGEST_BACKOFF_FOR_CLUSTER if outage else _LONGEST_BACKOFF
        self._queue.add_after(key, backoff(failures, _FIRST_BACKOFF, longest))

    async def _start_over(self, key: Key) -> None:
        """A conflict is no news: read the object afresh, as the watch may lag, and go again."""
        self._metrics.passes["requeue"] += 1
        conflicts = self._conflicts[key] = self._conflicts.get(key, 0) + 1
        with contextlib.suppress(Error):
            fresh = await self._client.get(self._controller.kind, key.name, key.namespace)
            self._stores.remember(self._controller.kind, Entry.of(fresh))
        excess = conflicts - _IMMEDIATE_CONFLICTS
        longest = _LONGEST_BACKOFF_FOR_CLUSTER
        self._queue.add_after(key, backoff(excess, _FIRST_BACKOFF, longest) if excess > 0 else 0)
