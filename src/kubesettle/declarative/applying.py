"""Putting rendered objects into the cluster, through the controller's own children."""

import asyncio
import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from kubesettle.client.api import Client
from kubesettle.controller.children import Child, Children
from kubesettle.controller.installing import until_served
from kubesettle.controller.ownership import Claim
from kubesettle.controller.snapshot import Snapshot
from kubesettle.declarative.problems import Unusable, blaming
from kubesettle.declarative.transforms import mappings_at
from kubesettle.documents import Document
from kubesettle.errors import ApiError, Conflict, UnknownKind
from kubesettle.model.identity import CRD, Json, Key, Kind
from kubesettle.model.kinds import definitions_in
from kubesettle.model.plain import to_manifest

_REFUSED_AS_WRITTEN = (400, 405, 413, 415, 422)
# The API server answers 500 to an apply that does not fit the schema.
_SCHEMA_ERRORS = ("failed to create typed patch object", "failed to convert new object")
_PAUSES_FOR_NEW_SCHEMA = (0.1, 0.4, 1.5, 3.0)


async def apply_all(
    documents: Sequence[Document], children: Children, client: Client, claim: Claim
) -> list[Snapshot[Any]]:
    """Whatever can be found wrong is found before the first write."""
    definitions = definitions_in(document.object for document in documents)
    plan: list[tuple[Document, Child | None]] = []
    for document in documents:
        with naming(document):
            waits = Kind.of(document.object) in definitions
            plan.append((document, None if waits else await children.prepare(document.object)))
    changes = [(each, child) for each, child in plan if child and not children.is_in_place(child)]
    if len(changes) > 1:
        await _rehearse(changes, documents, children, claim)
    await children.account_for([child for _, child in plan if child])

    applied: list[Snapshot[Any]] = []
    crds: dict[str, Snapshot[Json]] = {}
    served: set[str] = set()
    changed = {change.key.name for _, change in changes if change.kind == CRD}
    for document, child in plan:
        pauses: Sequence[float] = ()
        if child is None:
            name = definitions[Kind.of(document.object)]["metadata"]["name"]
            pauses = _PAUSES_FOR_NEW_SCHEMA if name in changed else ()
            with naming(document):
                if name not in served:
                    await until_served(client, to_manifest(crds[name].object))
                    served.add(name)
                child = await children.prepare(document.object)
        applied.append(await _put(document, child, children, claim, pauses))
        if child.kind == CRD:
            crds[child.key.name] = applied[-1]
    return applied


async def _rehearse(
    changes: Sequence[tuple[Document, Child]],
    documents: Sequence[Document],
    children: Children,
    claim: Claim,
) -> None:
    """Raise only for a refusal that the rest of the package could not mend."""
    webhooks = mappings_at([document.object for document in documents], "webhooks")
    about_to_change = [f'admission webhook "{webhook.get("name")}"' for webhook in webhooks]
    for document, child in changes:
        try:
            with naming(document):
                await children.rehearse(child, claim)
        except ApiError:  # perhaps for want of a Namespace or a Role that comes earlier
            continue
        except Unusable as refusal:
            if not any(webhook in str(refusal) for webhook in about_to_change):
                raise


async def _put(
    document: Document, child: Child, children: Children, claim: Claim, pauses: Sequence[float]
) -> Snapshot[Any]:
    """Nothing tells when a changed CRD takes effect, so a refusal right after it is tried again."""
    for pause in pauses:
        with contextlib.suppress(Unusable), naming(document):
            return await children.put(child, claim)
        await asyncio.sleep(pause)
    with naming(document):
        return await children.put(child, claim)


@contextlib.contextmanager
def naming(document: Document) -> Iterator[None]:
    """Say which object an error is about, and whether the object itself is at fault."""
    subject = f"{document.object['kind']} {Key.of(document.object)} ({document.origin})"
    with blaming("InvalidManifest", subject):
        try:
            yield
        except UnknownKind as error:
            raise Unusable("UnknownKind", f"{subject}: {error}") from None
        except Conflict:
            raise
        except ApiError as error:
            text = str(error)
            if error.code in _REFUSED_AS_WRITTEN or any(each in text for each in _SCHEMA_ERRORS):
                raise Unusable("ChildRejected", f"{subject}: {text}") from None
            raise type(error)(error.code, error.reason, f"{subject}: {text}") from None
