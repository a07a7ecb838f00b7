"""The verdict function, with what it needs from a cluster: now and then a CRD or a StorageClass."""

import contextlib
from collections.abc import Callable
from datetime import UTC, datetime

from msgspec.structs import replace

from kubesettle.client import Client
from kubesettle.errors import Forbidden, InputError, NotFound, UnknownKind
from kubesettle.model.identity import CRD, Json, Key, Kind
from kubesettle.reader.report import label
from kubesettle.reader.targets import Target
from kubesettle.verdict import (
    Freshness,
    Judgement,
    Rules,
    Verdict,
    judge,
    needs_crd,
    needs_storage_class,
)

STORAGE_CLASS = Kind("storage.k8s.io/v1", "StorageClass")


class Judge:
    """Judges live objects. `notify` hears what the user should know beside the verdicts."""

    def __init__(
        self,
        client: Client,
        rules: Rules | None,
        accept_no_status: bool,
        notify: Callable[[str], None],
    ) -> None:
        self._client = client
        self._rules = rules
        self._accept_no_status = accept_no_status
        self._notify = notify
        self._context: dict[tuple[Kind, str], Json | None] = {}
        self._absent: set[tuple[Kind, str]] = set()

    async def __call__(self, obj: Json) -> Judgement:
        crd = storage_class = None
        if needs_crd(obj):
            with contextlib.suppress(UnknownKind):
                resource = await self._client.discovery.resolve(Kind.of(obj))
                crd = await self._fetch(CRD, resource.full_name, "whether a status is to come")
        elif name := needs_storage_class(obj):
            storage_class = await self._fetch(STORAGE_CLASS, name, "whether its claims await a Pod")
        return judge(
            obj,
            crd=crd,
            storage_class=storage_class,
            rules=self._rules,
            accept_no_status=self._accept_no_status,
            now=datetime.now(UTC),
        )

    def forget_absences(self) -> None:
        """Ask again for what did not exist: it may have been created since."""
        self._absent.clear()

    async def _fetch(self, kind: Kind, name: str, question: str) -> Json | None:
        key = (kind, name)
        if key not in self._context and key not in self._absent:
            try:
                self._context[key] = await self._client.get(kind, name)
            except (NotFound, InputError):
                self._absent.add(key)
            except Forbidden:
                self._context[key] = None
                self._notify(f"not allowed to read {label(kind, name)}, which tells {question}")
        return self._context.get(key)


def missing(kind: Kind, key: Key, pin: Target | None, successor: Json | None = None) -> Judgement:
    """The verdict on an object that is not there, though another may have its name."""
    if pin is None or not pin.uid:
        return Judgement.not_found(kind, key)
    if successor is None:
        return replace(Judgement.not_found(kind, key, "it was deleted"), reason="Deleted")
    uid = successor["metadata"].get("uid")
    message = f"it was replaced: the name belongs to uid {uid} now, not to uid {pin.uid}"
    return replace(Judgement.not_found(kind, key, message), reason="Replaced")


def is_pinned_elsewhere(pin: Target | None, obj: Json) -> bool:
    return pin is not None and pin.uid not in ("", obj["metadata"].get("uid"))


def held_to(pin: Target | None, judgement: Judgement) -> Judgement:
    """A read that lags behind the caller's write says nothing about that write."""
    if pin is None or judgement.generation is None or judgement.generation >= pin.generation:
        return judgement
    return replace(
        judgement,
        verdict=Verdict.IN_PROGRESS,
        freshness=Freshness.STALE,
        reason="GenerationNotSeen",
        message=f"the API server shows generation {judgement.generation}, not yet {pin.generation}",
    )
