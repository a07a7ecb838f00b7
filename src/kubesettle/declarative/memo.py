"""Blocking work, done once in a thread however many passes ask for it, and then remembered."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

T = TypeVar("T")

_FAILURES_LAST = 10.0
_FORGOTTEN_AFTER = 6 * 3600.0


class _Slot(Generic[T]):
    def __init__(self, work: Callable[[], T], inputs: object, fresh_for: float) -> None:
        self.inputs = inputs
        self.used = time.monotonic()
        self.expires = math.inf
        self.result: Future[T] = Future()
        self.result.set_running_or_notify_cancel()  # so one waiter cannot cancel it for the others
        # Not the loop's executor: name lookups queue there, and its threads hold up the exit.
        threading.Thread(target=self._run, args=[work, fresh_for], daemon=True).start()

    def _run(self, work: Callable[[], T], fresh_for: float) -> None:
        try:
            value = work()
        except BaseException as error:
            self.expires = time.monotonic() + min(fresh_for, _FAILURES_LAST)
            failure = error if isinstance(error, Exception) else RuntimeError(repr(error))
            self.result.set_exception(failure)
        else:
            self.expires = time.monotonic() + fresh_for
            self.result.set_result(value)


class Memo(Generic[T]):
    """One result for each key. It belongs to no event loop."""

    def __init__(self, fresh_for: float = math.inf) -> None:
        self._fresh_for = fresh_for
        self._slots: dict[Hashable, _Slot[T]] = {}
        self._swept = time.monotonic()

    async def get(self, key: Hashable, work: Callable[[], T], inputs: object = None) -> T:
        """The result of `work`, which runs again once that is old or `inputs` have changed."""
        now = time.monotonic()
        slot = self._slots.get(key)
        if slot is None or slot.inputs != inputs or slot.expires <= now:
            slot = self._slots[key] = _Slot(work, inputs, self._fresh_for)
        slot.used = now
        if now - self._swept > _FAILURES_LAST:
            self._sweep(now)
        if slot.result.done():
            return slot.result.result()
        return await asyncio.wrap_future(slot.result)

    def _sweep(self, now: float) -> None:
        self._swept = now
        self._slots = {
            key: slot
            for key, slot in self._slots.items()
            if slot.expires > now and now - slot.used < _FORGOTTEN_AFTER
        }
