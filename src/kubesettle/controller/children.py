"""The children of one object during one pass: applied, kept, pruned."""

import asyncio
import contextlib
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from kubesettle.client.api import APPLY_PATCH
from kubesettle.client.discovery import ApiResource
from kubesettle.client.lookups import Lookups
from kubesettle.controller import names
from kubesettle.controller.drift import still_manages
from kubesettle.controller.endings import Stalled, Waiting
from kubesettle.controller.inventory import decode_inventory, encode_inventory
from kubesettle.controller.ownership import as_child, is_retained, owner_key
from kubesettle.controller.snapshot import Snapshot
from kubesettle.controller.subject import Subject
from kubesettle.errors import Conflict, InputError, NotFound, UnknownKind
from kubesettle.model.identity import SECRET, Json, Key, Kind
from kubesettle.model.ordering import apply_rank
from kubesettle.model.resource import Metadata
from kubesettle.verdict import needs_storage_class
from kubesettle.watch.entry import Entry
from kubesettle.watch.store import Store

BY_OWNER = "by owner"

# No object has this resourceVersion, and a creation ignores it: so such an apply can only create.
_ONLY_IF_ABSENT = {"resourceVersion": "1"}
_RECHECK_UNWATCHED = 30.0


class ChildWatches(Protocol):
    """What children need of the running controller."""

    namespace: str
    lookups: Lookups
    child_stores: dict[Kind, Store]

    async def watch_children(self, kind: Kind) -> Store: ...

    def snapshot(
        self, kind: Kind, entry: Entry, storage_class: Json | None = None
    ) -> Snapshot[Any]: ...


class Children:
    def __init__(self, parent: Subject, watches: ChildWatches) -> None:
        self._parent = parent
        self._watches = watches
        self._client = parent.client
        self._controller = parent.controller
        self._inventory = names.inventory_annotation(parent.controller.name)
        self._kept: set[str] = set()
        self._writing_parent = asyncio.Lock()  # a pass may apply several children at once

    def of(self, kind: Kind) -> list[Entry]:
        """The ones that exist, as long as nobody else has taken control of them."""
        store = self._watches.child_stores.get(kind)
        if store is None:
            raise InputError(f"add {kind.name} to the controller's `owns` to list such children")
        uid = self._parent.entry.metadata.uid
        return [
            child
            for child in store.lookup((self._controller.name, BY_OWNER), self._parent.key)
            if (owner := child.metadata.controller) is None or owner.uid == uid
        ]

    def keep(self, child: Metadata) -> None:
        self._kept.add(child.uid)

    async def apply(self, manifest: Json, *, adopt: bool) -> Snapshot[Any]:
        kind, key = Kind.of(manifest), Key.of(manifest)
        if not (kind.api_version and kind.name and key.name):
            raise InputError("a child needs an apiVersion, a kind and a metadata.name")
        resource = await self._client.discovery.resolve(kind)
        key = Key(self._namespace_for(resource, key), key.name)
        parent = self._parent
        child = as_child(
            manifest,
            key.namespace,
            self._controller.name,
            parent.resource.kind,
            parent.entry.metadata,
        )
        if kind == SECRET:
            parent.learn_secret(child)
        live = (await self._watches.watch_children(kind)).get(key)
        await self._account_for(kind, child["metadata"])
        if live is None or not self._is_intact(child, live):
            live = await self._write(resource, key, child, live, adopt)
        self.keep(live.metadata)
        storage_class = None
        if kind.name == "PersistentVolumeClaim":
            lookups = self._watches.lookups
            lookups.forget_absences()
            storage_class = await lookups.storage_class(needs_storage_class(live.decode()))
        return self._watches.snapshot(kind, live, storage_class)

    async def delete(self, kind: Kind, child: Metadata) -> None:
        if child.deletion_timestamp:
            return
        with contextlib.suppress(NotFound):
            await self._client.delete(kind, child.name, child.namespace, uid=child.uid)

    async def prune(self) -> None:
        """Delete what this pass neither applied nor kept."""
        if not self._watches.child_stores and not self._recorded():
            return
        for kind, child in await self._all():
            if child.uid not in self._kept and not is_retained(kind, child.annotations):
                await self.delete(kind, child)
        stores = self._watches.child_stores
        await self._record({kind for kind in self._recorded() if kind in stores and self.of(kind)})

    async def delete_unreferenced(self) -> None:
        """Delete those that the garbage collector cannot, and raise Waiting until they are gone."""
        if "orphan" in self._parent.entry.metadata.finalizers:
            return
        for kind, child in _unreferenced(await self._all()):
            await self.delete(kind, child)
        if left := _unreferenced(await self._all()):
            names_left = ", ".join(f"{kind.name} {child.name}" for kind, child in left[:3])
            raise Waiting("DeletingChildren", f"{len(left)} left: {names_left}", after=None)

    async def _all(self) -> list[tuple[Kind, Metadata]]:
        """Every child, in the reverse of the order of applying."""
        for kind in self._recorded():
            await self._watch_in_any_version(kind)
        kinds = sorted(self._watches.child_stores, key=apply_rank, reverse=True)
        return [(kind, child.metadata) for kind in kinds for child in self.of(kind)]

    async def _watch_in_any_version(self, kind: Kind) -> None:
        try:
            await self._watches.watch_children(kind)
        except UnknownKind:
            for resource in await self._client.discovery.served(refresh=True):
                if str(resource.kind) == str(kind):
                    await self._watches.watch_children(resource.kind)
                    await self._record(self._recorded() - {kind} | {resource.kind})
                    return

    def _namespace_for(self, resource: ApiResource, key: Key) -> str:
        if not resource.namespaced:
            return ""
        namespace = key.namespace or self._parent.key.namespace
        if not namespace:
            raise InputError(
                f"{resource.kind.name} {key.name} needs a metadata.namespace: its parent has none"
            )
        if self._watches.namespace not in ("", namespace):
            raise Stalled(
                "ChildOutOfScope",
                f"{resource.kind.name} {key} is outside the namespace that the operator serves: "
                "move it, or run the operator without --namespace",
            )
        return namespace

    async def _account_for(self, kind: Kind, metadata: Json) -> None:
        """Before a child exists, store on the parent whatever its clean-up will need."""
        uid = self._parent.entry.metadata.uid
        referenced = any(owner.get("uid") == uid for owner in metadata.get("ownerReferences", ()))
        async with self._writing_parent:
            if not referenced and not is_retained(kind, metadata["annotations"]):
                await self._parent.hold()
            if kind not in self._controller.owns:
                await self._record(self._recorded() | {kind})

    def _recorded(self) -> set[Kind]:
        stored = self._parent.entry.metadata.annotations.get(self._inventory)
        return decode_inventory(stored, self._inventory)

    async def _record(self, kinds: set[Kind]) -> None:
        if kinds != self._recorded():
            annotations = {self._inventory: encode_inventory(kinds)}
            await self._parent.patch({"metadata": {"annotations": annotations}})

    def _is_intact(self, child: Json, live: Entry) -> bool:
        applied = live.metadata.annotations.get(names.DIGEST_ANNOTATION)
        return applied == child["metadata"]["annotations"][names.DIGEST_ANNOTATION] and (
            still_manages(names.field_manager(self._controller.name), child, live.decode())
        )

    async def _write(
        self, resource: ApiResource, key: Key, child: Json, live: Entry | None, adopt: bool
    ) -> Entry:
        if live is None:
            try:
                return await self._send(resource, key, child, _ONLY_IF_ABSENT)
            except Conflict:
                live = Entry.of(await self._client.get(resource.kind, key.name, key.namespace))
        self._check_ours(resource.kind, live, adopt)
        if live.metadata.deletion_timestamp and _is_marked(live, self._controller.name):
            return live  # its watch will tell when it can be made anew
        return await self._send(resource, key, child, {"uid": live.metadata.uid})

    async def _send(
        self, resource: ApiResource, key: Key, child: Json, precondition: Json
    ) -> Entry:
        answer = await self._client.write(
            "PATCH",
            resource.path(*key),
            child | {"metadata": child["metadata"] | precondition},
            APPLY_PATCH,
            {"fieldManager": names.field_manager(self._controller.name), "force": "true"},
        )
        entry = Entry.parse(answer, resource.kind)
        self._parent.echoes.add((resource.kind, entry.version))
        return entry

    def _check_ours(self, kind: Kind, live: Entry, adopt: bool) -> None:
        parent, owner = self._parent, live.metadata.controller
        if owner and owner.uid == parent.entry.metadata.uid:
            return
        subject = f"{kind.name} {live.key}"
        applied_by = live.metadata.annotations.get(names.OWNER_ANNOTATION)
        if owner_key(live.metadata, parent.resource.kind) == parent.key:
            if owner is None:
                return
            if (owner.kind, owner.name) == (parent.resource.kind.name, parent.key.name):
                raise Waiting(
                    "PredecessorsChild",
                    f"{subject} belongs to an earlier {owner.kind} of this name, and must go",
                )
        if owner or (applied_by and not adopt):
            holder = f"{owner.kind} {owner.name}" if owner else applied_by
            problem = f"is controlled by {holder}: choose another name"
        elif adopt:
            return
        else:
            problem = "exists and is not ours: delete it, or choose another name"
        raise Stalled("ChildNotOurs", f"{subject} {problem}", after=_RECHECK_UNWATCHED)


def _is_marked(child: Entry, controller: str) -> bool:
    return child.metadata.labels.get(names.CONTROLLER_LABEL) == controller


def _unreferenced(children: Iterable[tuple[Kind, Metadata]]) -> Sequence[tuple[Kind, Metadata]]:
    return [
        (kind, child)
        for kind, child in children
        if child.controller is None and not is_retained(kind, child.annotations)
    ]
