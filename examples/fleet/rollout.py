"""The arithmetic of a rolling update. Pure."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from .api import WorkersSpec


class Batch(NamedTuple):
    """The machines of one revision. Those on their way out still exist, but are not wanted."""

    wanted: int = 0
    existing: int = 0
    available: int = 0

    @property
    def serving(self) -> int:
        return min(self.wanted, self.available)


def resolve(share: int | str, total: int) -> float:
    return share if isinstance(share, int) else int(share.removesuffix("%")) * total / 100


def limits(spec: WorkersSpec) -> tuple[int, int]:
    """The fewest machines that must be available, and the most that may exist."""
    surge = math.ceil(resolve(spec.strategy.max_surge, spec.replicas))
    unavailable = math.floor(resolve(spec.strategy.max_unavailable, spec.replicas))
    if surge == unavailable == 0:
        unavailable = 1
    return max(spec.replicas - unavailable, 0), spec.replicas + surge


def next_step(spec: WorkersSpec, batches: Mapping[str, Batch]) -> dict[str, int]:
    """How many machines each revision should have now."""
    fewest, most = limits(spec)
    old = dict(batches)
    new = old.pop(spec.template.revision, Batch())
    room = most - sum(max(batch.wanted, batch.existing) for batch in batches.values())
    wanted = {revision: batch.wanted for revision, batch in old.items()}

    # Old machines may go only as new ones become available, and the broken ones go first.
    spare = sum(wanted.values()) + min(new.serving, spec.replicas) - fewest
    for broken_only in (True, False):
        for revision, batch in old.items():
            floor = batch.serving if broken_only else 0
            removed = max(min(spare, wanted[revision] - floor), 0)
            wanted[revision] -= removed
            spare -= removed
    return wanted | {spec.template.revision: min(spec.replicas, new.wanted + max(room, 0))}
