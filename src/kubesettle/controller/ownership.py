"""How a child is marked as ours, and whose it is. Pure."""

import base64
from collections.abc import Mapping

from kubesettle.controller import names
from kubesettle.controller.drift import digest
from kubesettle.errors import InputError
from kubesettle.model.identity import CRD, NAMESPACE, SECRET, Json, Key, Kind
from kubesettle.model.resource import Metadata

# Deleting one of these deletes data, so only the author's explicit word allows it.
_PRECIOUS = (str(CRD), str(NAMESPACE), "PersistentVolumeClaim", "PersistentVolume")
_AUTHORS_METADATA = ("name", "labels", "annotations", "finalizers", "ownerReferences")


def owner_id(kind: Kind, key: Key) -> str:
    """By name, not by uid, so that a parent restored from a backup finds its children."""
    return f"{kind}/{key.namespace}/{key.name}"


def owner_key(child: Metadata, kind: Kind) -> Key | None:
    """The object of that kind which applied this child, if one did."""
    parts = child.annotations.get(names.OWNER_ANNOTATION, "").split("/")
    return Key(parts[1], parts[2]) if len(parts) == 3 and parts[0] == str(kind) else None


def is_retained(kind: Kind, annotations: Mapping[str, str]) -> bool:
    """A retained child is neither pruned nor deleted with its parent."""
    said = annotations.get(names.RETAIN_ANNOTATION)
    return str(kind) in _PRECIOUS if said is None else said != "false"


def as_child(
    manifest: Json, namespace: str, controller: str, parent_kind: Kind, parent: Metadata
) -> Json:
    """The manifest to apply: in `namespace`, with our marks, and without what the server owns."""
    kind = Kind.of(manifest)
    metadata = {
        key: value for key, value in manifest["metadata"].items() if key in _AUTHORS_METADATA
    }
    if namespace:
        metadata["namespace"] = namespace
    metadata["labels"] = metadata.get("labels", {}) | {names.CONTROLLER_LABEL: controller}
    annotations = metadata["annotations"] = metadata.get("annotations", {}) | {
        names.OWNER_ANNOTATION: owner_id(parent_kind, Key(parent.namespace, parent.name))
    }
    if parent.namespace in ("", namespace) and not is_retained(kind, annotations):
        others = [
            ref for ref in metadata.get("ownerReferences", ()) if ref.get("uid") != parent.uid
        ]
        reference = {
            "apiVersion": parent_kind.api_version,
            "kind": parent_kind.name,
            "name": parent.name,
            "uid": parent.uid,
            "controller": True,
        }
        metadata["ownerReferences"] = [*others, reference]
    child = {key: part for key, part in manifest.items() if key != "status"} | {
        "metadata": metadata
    }
    if kind == SECRET and "stringData" in child:  # write-only, so its drift could not be seen
        child["data"] = child.get("data", {}) | _encoded(child.pop("stringData"), metadata["name"])
    annotations[names.DIGEST_ANNOTATION] = digest(child)
    return child


def _encoded(values: Json, secret: str) -> dict[str, str]:
    for name, value in values.items():
        if not isinstance(value, str):
            raise InputError(f"stringData.{name} of the Secret {secret} must be text: quote it")
    return {name: base64.b64encode(value.encode()).decode() for name, value in values.items()}
