"""The live state of one kind: one watch, or the best that narrow RBAC leaves of it."""

import asyncio
from collections.abc import Callable, Sequence

from kubesettle.client import Client
from kubesettle.errors import (
    ApiError,
    Error,
    Forbidden,
    NotFound,
    Unauthorized,
    is_transient,
)
from kubesettle.reader.access import covering, narrower, read, together
from kubesettle.reader.session import Link
from kubesettle.watch.entry import Entry
from kubesettle.watch.store import Scope
from kubesettle.watch.watcher import Watcher

POLL_INTERVAL = 1.0
_POLLS_PER_SECOND = 20  # for the many objects of a kind that may only be read one by one
_METHOD_NOT_ALLOWED = 405


class Feed:
    """Calls `on_change` with the old and new state of whatever changes in `wanted`, or near it."""

    def __init__(
        self,
        client: Client,
        wanted: Sequence[Scope],
        link: Link,
        renew_after: float,
        on_change: Callable[[Entry | None, Entry | None], None],
        wake: Callable[[], None],
    ) -> None:
        self._client = client
        self._wanted = wanted
        self._link = link
        self._renew_after = renew_after
        self._on_change = on_change
        self._wake = wake
        self._parts: list[Feed] = []
        self._poll_interval = POLL_INTERVAL
        self._polling = False
        self._poll_error: Error | None = None
        self._watcher = Watcher(
            client, covering(wanted), renew_after=renew_after, on_error=self._on_error
        )
        self._store = self._watcher.store
        self._store.subscribe(lambda old, new, _: on_change(old, new))

    @property
    def synced(self) -> bool:
        if self._parts:
            return all(part.synced for part in self._parts)
        return self._store.synced.is_set()

    @property
    def error(self) -> Error | None:
        """Why what it last said may be out of date."""
        if self._parts:
            return next((part.error for part in self._parts if part.error), None)
        error = self._poll_error if self._polling else self._watcher.store.error
        return None if isinstance(error, NotFound) else error

    async def run(self) -> None:
        await together([self._follow(), self._announce_first_list()])

    async def _announce_first_list(self) -> None:
        await self._store.synced.wait()
        self._link.reached = True
        self._wake()

    async def _follow(self) -> None:
        try:
            await self._watcher.run()
        except ApiError as error:
            if not _rules_out_watching(error):
                raise
        if not self.synced and (parts := narrower(self._wanted)):
            self._parts = [
                Feed(self._client, part, self._link, self._renew_after, self._on_change, self._wake)
                for part in parts
            ]
            for part in self._parts:
                part._poll_interval = max(self._poll_interval, len(parts) / _POLLS_PER_SECOND)
            await together(part.run() for part in self._parts)
        await self._poll()

    def _on_error(self, error: Error) -> None:
        if isinstance(error, NotFound):  # the kind's CRD is gone, and its objects with it
            self._store.end_list([], "")
        elif self._is_lasting(error):
            raise error
        else:
            self._link.tolerate(error)
        self._wake()

    def _is_lasting(self, error: Error) -> bool:
        """A refusal that follows other trouble may come from a server that is still starting."""
        if not self.synced:
            return _rules_out_watching(error) or isinstance(error, Unauthorized)
        return _rules_out_watching(error) and self._watcher.store.error is None

    async def _poll(self) -> None:
        self._polling = True
        while True:
            try:
                self._store.end_list(await read(self._client, self._store.scope), "")
                self._poll_error = None
            except Error as error:
                if not self.synced and not is_transient(error):
                    raise
                self._link.tolerate(error)
                self._poll_error = error
            self._wake()
            await asyncio.sleep(self._poll_interval)


def _rules_out_watching(error: Error) -> bool:
    return isinstance(error, Forbidden) or (
        isinstance(error, ApiError) and error.code == _METHOD_NOT_ALLOWED
    )
