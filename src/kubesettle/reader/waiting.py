"""Waiting until the targets settle, one of them fails, or time runs out."""

import asyncio
import contextlib
import functools
from collections.abc import Coroutine, Iterable, Mapping, Sequence

from kubesettle.client import Client
from kubesettle.errors import ClusterError, Error, UnknownKind, Unreachable
from kubesettle.model.identity import Key, Kind
from kubesettle.model.text import printable
from kubesettle.reader.access import by_kind
from kubesettle.reader.board import Board, Row
from kubesettle.reader.feed import POLL_INTERVAL, Feed
from kubesettle.reader.goals import CURRENT, DELETE, Goal
from kubesettle.reader.report import NotSettled, Outcome, Report
from kubesettle.reader.session import DEFAULT_TIMEOUT, Progress, Session
from kubesettle.reader.targets import Target, connected, no_match, parse_targets, resolve
from kubesettle.verdict import Judgement, Rules
from kubesettle.watch.entry import Entry
from kubesettle.watch.store import Scope

_FIRST_LOOK = 10.0  # however short the timeout, the cluster gets this long to answer once
_LONGEST_WATCH = 10.0  # bounds how long a half-open connection goes unnoticed
_REVIEW_INTERVAL = 5.0
_TICK = 0.25


async def wait(
    *targets: object,
    client: Client | None = None,
    namespace: str | None = None,
    selector: str = "",
    until: str = CURRENT,
    timeout: float = DEFAULT_TIMEOUT,
    rules: Rules | None = None,
    accept_no_status: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Return once every target is Current, and raise NotSettled in every other case.

    `until` may also be "observed", "delete" or "condition=TYPE[=STATUS]". `progress` is called
    with each new verdict and with the text of each notice.
    """
    goal = Goal.parse(until)
    async with connected(client) as client:
        session = Session(client, timeout, rules, accept_no_status, progress)
        return await Waiter(session, goal).run(parse_targets(targets, client, namespace, selector))


class Waiter:
    """One wait. It lasts `at_least` that many seconds, even past the session's deadline."""

    def __init__(self, session: Session, goal: Goal, *, at_least: float = 0.0) -> None:
        self._now = asyncio.get_running_loop().time
        self._deadline = max(session.deadline, self._now() + at_least)
        self._session = session
        self._client = session.client
        self._goal = goal
        self._board = Board(goal, session.judge, session.notify, session.progress)
        self._targets: Sequence[Target] = ()
        self._settled: Mapping[Target, Judgement] = {}
        self._scopes: dict[Target, list[Scope]] = {}
        self._unknown: dict[Target, UnknownKind] = {}
        self._feeds: list[Feed] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._woken = asyncio.Event()
        self._resolved = False
        self._looked = False
        self._errors: dict[str, Error] = {}

    async def run(
        self, targets: Sequence[Target], settled: Mapping[Target, Judgement] | None = None
    ) -> Report:
        """`settled` has the targets that belong in the report but need no watching."""
        self._targets, self._settled = targets, settled or {}
        self._start(self._discover())
        try:
            await self._settle()
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
        return await self._conclude()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        task.add_done_callback(lambda _: self._woken.set())
        self._tasks.append(task)

    async def _discover(self) -> None:
        """Start a feed for each kind, as soon as the cluster serves it."""
        waiting = [target for target in self._targets if target not in self._settled]
        while waiting or not self._resolved:
            try:
                scopes, unknown = await resolve(self._client, waiting)
            except ClusterError as error:
                self._session.link.tolerate(error)
                self._errors["discovery"] = error
            else:
                self._errors.pop("discovery", None)
                self._follow(scopes)
                self._await_kinds(unknown)
                waiting, self._resolved = list(unknown), True
            self._woken.set()
            if waiting:
                await asyncio.sleep(POLL_INTERVAL)

    def _follow(self, scopes: dict[Target, list[Scope]]) -> None:
        self._scopes |= scopes
        for target, found in scopes.items():
            for scope in found:
                self._board.expect(target, scope)
        renew_after = min(_LONGEST_WATCH, max(1.0, self._session.timeout / 5))
        for group in by_kind(scope for found in scopes.values() for scope in found):
            take = functools.partial(self._take, group[0].kind)
            feed = Feed(self._client, group, self._session.link, renew_after, take, self._woken.set)
            self._feeds.append(feed)
            self._start(feed.run())

    def _take(self, kind: Kind, old: Entry | None, new: Entry | None) -> None:
        self._board.take(kind, old, new)
        self._woken.set()

    def _await_kinds(self, unknown: dict[Target, UnknownKind]) -> None:
        for target, error in unknown.items():
            self._session.link.reached = True
            if self._goal.name == DELETE and not isinstance(target.type, Kind):
                raise error  # a misspelt type must not pass for a deleted one
        if not self._resolved and self._goal.name != DELETE:
            for message in dict.fromkeys(map(str, unknown.values())):
                self._session.notify(f"waiting for a type to appear, as {printable(message)}")
        self._unknown = unknown

    async def _settle(self) -> None:
        first_look = max(self._deadline, self._now() + _FIRST_LOOK)
        review = self._now() + _REVIEW_INTERVAL
        while True:
            self._woken.clear()
            for task in self._tasks:
                if task.done():
                    task.result()
            if self._now() >= review:
                self._board.review_claims()
                review = self._now() + _REVIEW_INTERVAL
            if self._is_synced() and await self._update(first_look) and self._is_decided():
                return None
            left = (self._deadline if self._looked else first_look) - self._now()
            if left <= 0:
                return self._check_reachable()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min(left, _TICK if self._error() else _REVIEW_INTERVAL)):
                    await self._woken.wait()

    def _is_synced(self) -> bool:
        return self._resolved and all(feed.synced for feed in self._feeds)

    def _error(self) -> Error | None:
        errors = (*self._errors.values(), *(feed.error for feed in self._feeds))
        return next(filter(None, errors), None)

    async def _update(self, first_look: float) -> bool:
        """Judge what has changed, and say whether the board now shows the cluster as it is."""
        try:
            async with asyncio.timeout_at(max(first_look, self._now() + _FIRST_LOOK)):
                await self._board.update()
        except TimeoutError:
            raise self._silence() from None
        except ClusterError as error:
            self._session.link.tolerate(error)
            self._errors["judging"] = error
            return False
        self._errors.pop("judging", None)
        if not self._looked and (notice := self._unmatched()):
            self._session.notify(notice if self._goal.name == DELETE else f"{notice} so far")
        self._looked = True
        if self._error() or not self._is_synced():
            return False
        self._session.link.recovered()
        return True

    def _is_decided(self) -> bool:
        outcomes = set(self._outcomes())
        if Outcome.FAILED in outcomes or any(row.lost for row in self._board.rows()):
            return True
        return Outcome.PENDING not in outcomes

    def _outcomes(self) -> Iterable[Outcome]:
        yield from (row.outcome for row in self._board.rows())
        if self._goal.name != DELETE and (self._unknown or self._unmatched()):
            yield Outcome.PENDING

    def _unmatched(self) -> str:
        nameless = [target for target in self._targets if not target.name]
        return printable(no_match(nameless)) if nameless and not self._board.has_selected() else ""

    def _check_reachable(self) -> None:
        if error := self._error():
            raise error
        if not self._looked:
            raise self._silence()

    def _silence(self) -> Unreachable:
        return Unreachable(f"{self._client.config.server} did not answer in time")

    def _rows(self) -> list[Row]:
        """In the order of the targets, each object once."""
        rows: dict[tuple[Kind, Key], Row] = {}
        for target in self._targets:
            known = self._settled.get(target)
            if target in self._unknown and target.name:
                known = target.absent(str(self._unknown[target]))
            if known:
                met = target in self._settled or self._goal.name == DELETE
                row = Row(Kind(known.api_version, known.kind), Key(known.namespace, known.name))
                row.judgement, row.outcome = known, Outcome.MET if met else Outcome.PENDING
                rows[row.kind, row.key] = row
            for scope in self._scopes.get(target, ()):
                rows |= {(row.kind, row.key): row for row in self._board.within(scope)}
        for row in rows.values():
            row.judgement = row.judgement or Judgement.not_found(row.kind, row.key, "not read yet")
        return list(rows.values())

    async def _conclude(self) -> Report:
        rows = self._rows()
        objects = tuple(row.judgement for row in rows if row.judgement)
        outcome = Outcome.overall(self._outcomes())
        if outcome is Outcome.MET:
            return Report(objects, 0, tuple(self._session.notices))

        from kubesettle.reader.causes import explain

        blockers = sorted((row for row in rows if row.outcome), key=lambda row: row.outcome)
        causes = await explain(self._client, self._session.judge, blockers)
        if unmatched := self._unmatched():
            causes.append(unmatched)
        causes += {printable(str(e)) for target, e in self._unknown.items() if not target.name}
        report = Report(objects, int(outcome), tuple(self._session.notices), tuple(causes))
        raise NotSettled(self._headline(outcome, rows), report)

    def _headline(self, outcome: Outcome, rows: Sequence[Row]) -> str:
        def share(count: int) -> str:
            return f"{count} of {len(rows)} object{'' if len(rows) == 1 else 's'}"

        count = sum(row.outcome is outcome for row in rows)
        if outcome is not Outcome.PENDING:
            return f"{share(count)} {outcome.name.lower()}"
        if lost := sum(row.lost for row in rows):
            return f"{share(lost)} went away before settling"
        waited = f"timed out after {self._session.timeout:g}s"
        return f"{waited} with {share(count)} left" if count else waited
