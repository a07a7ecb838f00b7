"""Finding what an object owns. Only the children know, so every kind has to be asked."""

import asyncio
from collections.abc import Callable, Collection, Sequence

from kubesettle.client import Client
from kubesettle.client.discovery import ApiResource
from kubesettle.errors import ApiError, Unauthorized
from kubesettle.model.identity import Json, Key, Kind
from kubesettle.model.text import bounded, printable
from kubesettle.reader.access import BULKY, read_all, together
from kubesettle.watch.entry import Entry
from kubesettle.watch.store import Scope

_METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"
_LISTS_AT_ONCE = 10  # each needs a connection of its own
# Many, or deprecated so that listing them draws a warning, and never part of a rollout.
_SKIPPED = frozenset(
    {
        "events",
        "events.events.k8s.io",
        "endpoints",
        "componentstatuses",
        "controllerrevisions.apps",
    }
)

Children = dict[str, list[Json]]  # by the owner's uid


async def descendants(
    client: Client,
    roots: Sequence[Json],
    notify: Callable[[str], None],
    among: Collection[str] | None = None,
) -> Children:
    """All that the roots own, at any depth. `among` limits the search to these resources."""
    if not roots:
        return {}
    owned = await _owned_objects(client, {Key.of(root).namespace for root in roots}, notify, among)
    found: dict[str, tuple[Kind, Entry]] = {}
    owners = [root["metadata"].get("uid", "") for root in roots]
    while owners:
        for kind, entry in owned.get(owners.pop(), ()):
            if entry.metadata.uid not in found:
                found[entry.metadata.uid] = kind, entry
                owners.append(entry.metadata.uid)

    scopes = [
        Scope(kind, entry.key.namespace, name=entry.key.name)
        for kind, entry in found.values()
        if kind not in BULKY
    ]
    whole = await read_all(client, scopes)
    objects = [entry.decode() for _, entry in whole if entry.metadata.uid in found]
    objects += [
        {"apiVersion": kind.api_version, "kind": kind.name, "metadata": entry.decode()["metadata"]}
        for kind, entry in found.values()
        if kind in BULKY
    ]
    children: Children = {}
    for obj in sorted(objects, key=_oldest_first):
        for owner in obj["metadata"].get("ownerReferences") or ():
            children.setdefault(owner["uid"], []).append(obj)
    return children


def revision(obj: Json) -> int:
    """The place of a ReplicaSet in its Deployment's history; a rollback moves it to the end."""
    text = (obj["metadata"].get("annotations") or {}).get("deployment.kubernetes.io/revision", "")
    return int(text) if text.isdecimal() and len(text) < 20 else 0


def _oldest_first(obj: Json) -> tuple[str, int, str, Key]:
    return obj["kind"], revision(obj), obj["metadata"].get("creationTimestamp") or "", Key.of(obj)


async def _owned_objects(
    client: Client,
    namespaces: set[str],
    notify: Callable[[str], None],
    among: Collection[str] | None,
) -> dict[str, list[tuple[Kind, Entry]]]:
    """The metadata of every object that has an owner. Only a cluster-scoped one owns afar."""
    owned: dict[str, list[tuple[Kind, Entry]]] = {}
    unlisted: set[str] = set()
    turn = asyncio.Semaphore(_LISTS_AT_ONCE)

    async def count(resource: ApiResource, namespace: str) -> None:
        try:
            async with turn:
                async for page in client.pages(resource, namespace, {}, _METADATA_ONLY):
                    for entry in (Entry.parse(raw, resource.kind) for raw in page.items or ()):
                        for owner in entry.metadata.owner_references:
                            owned.setdefault(owner.uid, []).append((resource.kind, entry))
        except Unauthorized:
            raise
        except ApiError:
            unlisted.add(resource.full_name)

    everywhere = "" in namespaces
    await together(
        count(resource, namespace)
        for resource in await client.discovery.preferred()
        if "list" in resource.verbs
        and (everywhere or resource.namespaced)
        and (resource.full_name not in _SKIPPED if among is None else resource.full_name in among)
        for namespace in ({""} if everywhere else namespaces)
    )
    if unlisted:
        names = printable(bounded(", ".join(sorted(unlisted)), 200))
        notify(f"children may be missing, as {len(unlisted)} type(s) could not be listed: {names}")
    return owned
