"""The parts of a status that report on their own: components, parents, listeners, members."""

from collections.abc import Iterator, Mapping
from itertools import islice

from kubesettle.verdict.subject import Fields, mappings
from kubesettle.verdict.vocabulary import words

_DEEPEST = 3
_MOST_PARTS = 2000
# Records of the past, and copies of what was asked for or of what a cloud provider holds.
_NOT_A_REPORT = frozenset(
    {"at", "conditions", "deprecated", "desired", "events", "history", "previous", "spec"}
)


def parts_of(status: Fields) -> Iterator[tuple[str, Fields]]:
    """Each mapping below the status, with its path."""
    return islice(_descend(status, "status", _DEEPEST), _MOST_PARTS)


def _descend(parent: Fields, path: str, depth: int) -> Iterator[tuple[str, Fields]]:
    for name, value in parent.items():
        if isinstance(value, str) or not isinstance(name, str):
            continue
        if isinstance(value, Mapping):
            children = [(f"{path}.{name}", value)]
        else:
            children = [(f"{path}.{name}[{i}]", entry) for i, entry in enumerate(mappings(value))]
        if children and _NOT_A_REPORT.isdisjoint(words(name)):
            for child_path, child in children:
                yield child_path, child
                if depth > 1:
                    yield from _descend(child, child_path, depth - 1)
