"""Where each object of a wait stands, and what has happened to it since the wait began."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from kubesettle.model.identity import Json, Key, Kind
from kubesettle.reader.goals import DELETE, Goal, has_finished
from kubesettle.reader.judging import Judge, held_to, is_pinned_elsewhere, missing
from kubesettle.reader.report import Outcome, label
from kubesettle.reader.targets import Target
from kubesettle.verdict import Judgement
from kubesettle.watch.entry import Entry
from kubesettle.watch.store import Scope

UNSELECTED = "NoLongerSelected"

_CLAIM = Kind("v1", "PersistentVolumeClaim")


@dataclass(slots=True)
class Row:
    """One name. `pin` is its target, if it was asked for by name."""

    kind: Kind
    key: Key
    pin: Target | None = None
    entry: Entry | None = None
    before_deletion: Entry | None = None
    uid: str = ""  # as first seen, or as last announced
    generation: int = 0
    judgement: Judgement | None = None
    outcome: Outcome = Outcome.PENDING
    lost: bool = False  # the pinned object is gone, so waiting longer cannot help


class Board:
    def __init__(
        self,
        goal: Goal,
        judge: Judge,
        notify: Callable[[str], None],
        progress: Callable[[Judgement], None],
    ) -> None:
        self._goal = goal
        self._judge = judge
        self._notify = notify
        self._progress = progress
        self._rows: dict[Kind, dict[Key, Row]] = {}
        self._selections: dict[Kind, list[Scope]] = {}
        self._changed: dict[tuple[Kind, Key], Row] = {}

    def expect(self, target: Target, scope: Scope) -> None:
        rows = self._rows.setdefault(scope.kind, {})
        if not scope.name:
            self._selections.setdefault(scope.kind, []).append(scope)
            return
        key = Key(scope.namespace, scope.name)
        if key not in rows or target.uid:
            rows[key] = Row(scope.kind, key, target, uid=target.uid, generation=target.generation)
            self._changed[scope.kind, key] = rows[key]

    def take(self, kind: Kind, old: Entry | None, new: Entry | None) -> None:
        """Note a change. Judging waits for `update`, so a burst of changes costs one verdict."""
        entry = new or old
        assert entry is not None
        row = self._rows[kind].get(entry.key)
        if row is None:
            if not any(scope.covers(entry) for scope in self._selections.get(kind, ())):
                return
            row = self._rows[kind][entry.key] = Row(kind, entry.key)
        if _is_alive(new):
            row.before_deletion = None
        elif _is_alive(old):
            row.before_deletion = old
        row.entry = new
        self._changed[kind, entry.key] = row

    def review_claims(self) -> None:
        """A claim's verdict changes when its StorageClass appears, though the claim does not."""
        self._judge.lookups.forget_absences()
        for row in self._rows.get(_CLAIM, {}).values():
            if row.outcome is Outcome.PENDING:
                self._changed[row.kind, row.key] = row

    async def update(self) -> None:
        """Judge what has changed. Call it only once every feed has listed."""
        while self._changed:
            for name in list(self._changed):
                row = self._changed.pop(name)
                try:
                    await self._update(row)
                except BaseException:
                    self._changed[name] = row
                    raise

    def rows(self) -> Iterator[Row]:
        return (row for rows in self._rows.values() for row in rows.values())

    def within(self, scope: Scope) -> Sequence[Row]:
        rows = self._rows[scope.kind]
        if scope.name:
            return [rows[Key(scope.namespace, scope.name)]]
        return [
            row
            for _, row in sorted(rows.items())
            if row.pin is None or (row.entry and scope.covers(row.entry))
        ]

    def has_selected(self) -> bool:
        return any(
            row.pin is None or (row.entry and scope.covers(row.entry))
            for kind, scopes in self._selections.items()
            for scope in scopes
            for row in self._rows[kind].values()
        )

    async def _update(self, row: Row) -> None:
        before, entry = row.judgement, row.entry
        obj = self._finished(row) or (entry.decode() if entry else None)
        if obj is None or self._is_successor(row, obj):
            self._record_absence(row, obj)
        else:
            judgement, row.outcome = self._goal.assess(obj, await self._judge(obj))
            row.judgement, row.lost = held_to(row.pin, judgement), False
            if row.judgement is not judgement:
                row.outcome = Outcome.PENDING
            self._announce_edits(row, obj["metadata"])
        if row.judgement and (before is None or _gist(before) != _gist(row.judgement)):
            self._progress(row.judgement)

    def _finished(self, row: Row) -> Json | None:
        """The last state of a Job or the like that ended and was cleaned up during the wait."""
        if row.before_deletion is None or self._goal.name == DELETE:
            return None
        obj = row.before_deletion.decode()
        return obj if has_finished(obj) else None

    def _is_successor(self, row: Row, obj: Json) -> bool:
        if self._goal.name == DELETE:
            return row.uid not in ("", obj["metadata"].get("uid"))
        return is_pinned_elsewhere(row.pin, obj)

    def _record_absence(self, row: Row, successor: Json | None) -> None:
        seen = Target(row.kind, *row.key, uid=row.uid)
        row.judgement = missing(row.kind, row.key, seen, successor)
        if self._goal.name == DELETE:
            row.outcome = Outcome.MET
        elif row.pin is None:
            message = "it was deleted, or no longer matches"
            row.judgement = replace(row.judgement, reason=UNSELECTED, message=message)
            del self._rows[row.kind][row.key]
        else:
            row.outcome, row.lost = Outcome.PENDING, bool(row.pin.uid)

    def _announce_edits(self, row: Row, metadata: Json) -> None:
        uid, generation = metadata.get("uid", ""), metadata.get("generation", 0)
        if row.uid and uid != row.uid:
            self._notify(
                f"{label(row.kind, row.key.name)} was replaced by a new object of the same name "
                f"(uid {uid}): waiting for that one"
            )
            row.generation = 0
        elif 0 < row.generation < generation and not metadata.get("deletionTimestamp"):
            self._notify(
                f"{label(row.kind, row.key.name)} was edited again: waiting for generation "
                f"{generation}, which supersedes {row.generation}"
            )
        row.uid, row.generation = uid, max(generation, row.generation)


def _gist(judgement: Judgement) -> tuple[object, ...]:
    return judgement.verdict, judgement.reason, judgement.message, judgement.generation


def _is_alive(entry: Entry | None) -> bool:
    return entry is not None and not entry.metadata.deletion_timestamp
