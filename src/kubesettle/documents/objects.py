"""From documents to Kubernetes objects, each of which knows where it came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from kubesettle.documents.parsing import parse_with_lines
from kubesettle.errors import InputError
from kubesettle.model.identity import Json
from kubesettle.model.text import printable


@dataclass(frozen=True)
class Document:
    """An object, and its place as `file:line`."""

    object: Json = field(repr=False)
    origin: str


def objects_in(data: bytes | str, source: str) -> list[Document]:
    """The objects in YAML or JSON text, with Lists flattened. An object need not have a name."""
    return [
        document
        for value, line, item_lines in parse_with_lines(data, source)
        for document in _flatten(value, printable(source), line, item_lines)
    ]


def _flatten(
    value: Any, source: str, line: int, item_lines: Sequence[int] = (), place: str = ""
) -> Iterator[Document]:
    origin = f"{source}:{line}"
    items = _items(value)
    if items is None:
        if problem := _problem(value):
            raise InputError(f"{origin}: {place}{problem}")
        yield Document(value, origin)
        return
    lines = item_lines if len(item_lines) == len(items) else [line] * len(items)
    for index, (item, item_line) in enumerate(zip(items, lines, strict=True)):
        if item is not None:
            yield from _flatten(item, source, item_line, place=f"{place}items[{index}]: ")


def _items(value: Any) -> list[Any] | None:
    """The members of a List or a bare array; None for anything else."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return None
    kind, items = value.get("kind"), value.get("items") or []
    if not isinstance(items, list):
        return None
    if kind == "List":
        return items
    if "items" not in value:  # a custom kind such as AllowList is an object like any other
        return None
    if not isinstance(kind, str) or not kind.endswith("List"):
        # kubectl goes by `items` alone, and so forgives a misspelt List.
        return items if value.get("apiVersion") == "v1" else None
    # The API server leaves the kind out of the items of a PodList.
    implied = {"apiVersion": value.get("apiVersion"), "kind": kind.removesuffix("List")}
    return [implied | item if isinstance(item, dict) else item for item in items]


def _problem(value: Any) -> str | None:
    if not isinstance(value, dict):
        return "not a Kubernetes object: expected a mapping with apiVersion and kind"
    if missing := [key for key in ("apiVersion", "kind") if value.get(key) in (None, "")]:
        return f"not a Kubernetes object: it has no {' and no '.join(missing)}"
    for key in ("apiVersion", "kind"):
        if not isinstance(value[key], str):
            return f"{key} must be a string"
    if value["kind"] == "List":
        return "the items of a List must be a list"
    metadata = value.get("metadata")
    if metadata is None:
        return None
    if not isinstance(metadata, dict):
        return "metadata must be a mapping"
    for key in ("name", "namespace"):
        if not isinstance(metadata.get(key), str | None):
            return f"metadata.{key} must be a string: put it in quotes"
    return None
