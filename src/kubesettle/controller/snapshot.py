"""Another object as a pass sees it. What it says of itself counts only while it is fresh."""

from datetime import UTC, datetime
from functools import cached_property
from typing import Generic, TypeVar, cast

from kubesettle.conditions.making import as_reason
from kubesettle.conditions.sources import STALE, vouched
from kubesettle.model.condition import Condition, stored_conditions
from kubesettle.model.decoding import decode_as
from kubesettle.model.identity import Json, Key, Kind
from kubesettle.model.resource import KindLike, Metadata, kind_of
from kubesettle.verdict import Freshness, Judgement, Verdict, judge
from kubesettle.watch.entry import Entry

T = TypeVar("T", covariant=True)


class Snapshot(Generic[T]):
    """A child or a watched object, with its verdict."""

    def __init__(
        self,
        kind: KindLike,
        entry: Entry,
        crd: Json | None = None,
        storage_class: Json | None = None,
    ) -> None:
        self._type = kind
        self._entry = entry
        self._crd = crd
        self._storage_class = storage_class

    def __repr__(self) -> str:
        return f"<Snapshot of {self.kind.name} {self.key}>"

    @property
    def kind(self) -> Kind:
        return kind_of(self._type)

    @property
    def key(self) -> Key:
        return self._entry.key

    @property
    def name(self) -> str:
        return self._entry.key.name

    @property
    def metadata(self) -> Metadata:
        return self._entry.metadata

    @cached_property
    def object(self) -> T:
        """An instance if the kind was given as a Resource class, and otherwise a dict."""
        if isinstance(self._type, Kind):
            return cast(T, self._entry.decode())
        return cast(T, decode_as(self._type, self._entry.encoded))

    @cached_property
    def judgement(self) -> Judgement:
        return judge(
            self._plain, crd=self._crd, storage_class=self._storage_class, now=datetime.now(UTC)
        )

    @property
    def stale(self) -> bool:
        """Its controller has not yet reported on its latest spec."""
        return self.judgement.freshness is Freshness.STALE

    @property
    def settled(self) -> bool:
        return self.judgement.verdict is Verdict.CURRENT

    @property
    def failed(self) -> bool:
        return self.judgement.verdict is Verdict.FAILED

    @property
    def replicas(self) -> int:
        """`status.replicas`, which says what exists and claims no health."""
        return self._counter("replicas")

    @property
    def ready_replicas(self) -> int:
        """`status.readyReplicas`, or 0 while it is stale."""
        return 0 if self.stale else self._counter("readyReplicas")

    @property
    def available_replicas(self) -> int:
        """`status.availableReplicas`, or 0 while it is stale."""
        return 0 if self.stale else self._counter("availableReplicas")

    def condition(self, condition_type: str) -> Condition | None:
        """One of its conditions: Unknown if it is stale, None if it is absent."""
        status = self._status
        nested = stored_conditions(status.get("v1beta2"))  # where Cluster API's v1beta1 has them
        for stored in nested or stored_conditions(status):
            if stored["type"] == condition_type:
                generation = self.metadata.generation
                return vouched(Condition.read(stored), generation, status_is_stale=self.stale)
        return None

    def verdict_as(self, condition_type: str) -> Condition:
        """Its verdict as a condition: True if it has settled, Unknown if there is no telling."""
        judgement = self.judgement
        if self.settled:
            return Condition(condition_type, "True", "Settled")
        subject = f"{self.kind.name} {self.name}"
        if self.stale:
            return Condition(condition_type, "Unknown", STALE, f"{subject}: {judgement.message}")
        return Condition(
            condition_type,
            "Unknown" if judgement.verdict is Verdict.UNKNOWN else "False",
            as_reason(judgement.reason),
            f"{subject}: {judgement.message}",
        )

    @cached_property
    def _plain(self) -> Json:
        return self._entry.decode()

    @property
    def _status(self) -> Json:
        status = self._plain.get("status")
        return status if isinstance(status, dict) else {}

    def _counter(self, name: str) -> int:
        count = self._status.get(name)
        return count if isinstance(count, int) else 0
