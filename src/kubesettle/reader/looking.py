"""One look at the cluster."""

from collections.abc import Iterable, Sequence

from kubesettle.client import Client
from kubesettle.model.identity import CRD, Json, Key, Kind
from kubesettle.model.text import printable
from kubesettle.reader.access import read_all
from kubesettle.reader.judging import STORAGE_CLASS, Judge, held_to, is_pinned_elsewhere, missing
from kubesettle.reader.report import Outcome, Report
from kubesettle.reader.targets import (
    Target,
    connected,
    is_selected,
    no_match,
    nothing_given,
    parse_targets,
    resolve,
)
from kubesettle.verdict import Judgement, Rules, judge, needs_storage_class
from kubesettle.verdict.subject import dig
from kubesettle.watch.entry import Entry


async def status(
    *targets: object,
    client: Client | None = None,
    namespace: str | None = None,
    selector: str = "",
    rules: Rules | None = None,
    accept_no_status: bool = False,
) -> Report:
    """The verdicts on the targets as the cluster has them now. No verdict raises."""
    notices: list[str] = []
    async with connected(client) as client:
        wanted = parse_targets(targets, client, namespace, selector)
        live_judge = Judge(client, rules, accept_no_status, notices.append)
        found, unmatched = await look(client, wanted, live_judge)
    judgements = [judgement for judgement, _ in found]
    return Report(tuple(judgements), exit_code(judgements, unmatched), (*notices, *unmatched))


def exit_code(judgements: Iterable[Judgement], unmatched: Sequence[str] = ()) -> int:
    return int(
        Outcome.overall([*map(Outcome.of, judgements), *(Outcome.PENDING for _ in unmatched)])
    )


async def look(
    client: Client, targets: Sequence[Target], live_judge: Judge
) -> tuple[list[tuple[Judgement, Json | None]], list[str]]:
    """Each object's verdict and content, and a notice if the nameless targets matched nothing."""
    scopes, unknown = await resolve(client, targets)
    for target, error in unknown.items():
        if not isinstance(target.type, Kind) or not target.name:
            raise error
    entries: dict[Kind, dict[Key, Json]] = {}
    selected: dict[Kind, list[Entry]] = {}
    found: dict[tuple[object, Key], tuple[Judgement, Json | None]] = {}
    for entry in await read_all(client, (scope for each in scopes.values() for scope in each)):
        obj = entry.decode()
        entries.setdefault(Kind.of(obj), {})[entry.key] = obj
        selected.setdefault(Kind.of(obj), []).append(entry)
    matched = False
    for target in targets:
        if target in unknown:
            key = Key(target.namespace, target.name)
            found[target.type, key] = target.absent(str(unknown[target])), None
        for scope in scopes.get(target, ()):
            if scope.name:
                keys = [Key(scope.namespace, scope.name)]
            else:
                keys = sorted(
                    each.key for each in selected.get(scope.kind, ()) if scope.covers(each)
                )
                matched = matched or bool(keys)
            for key in keys:
                live = entries.get(scope.kind, {}).get(key)
                if live is None or is_pinned_elsewhere(target, live):
                    found[scope.kind, key] = missing(scope.kind, key, target, live), None
                elif target.uid or (scope.kind, key) not in found:
                    found[scope.kind, key] = held_to(target, await live_judge(live)), live
    nameless = [target for target in targets if not target.name]
    return list(found.values()), [printable(no_match(nameless))] if nameless and not matched else []


def status_of_manifests(
    manifests: Sequence[Json], selector: str, rules: Rules | None, accept_no_status: bool
) -> Report:
    """The verdicts on the objects as they are given. CRDs and classes among them are consulted."""
    context = {(Kind.of(each), Key.of(each).name): each for each in manifests if _is_context(each)}
    crds = {_kind_defined_by(each): each for (kind, _), each in context.items() if kind == CRD}
    judgements = [
        judge(
            manifest,
            crd=crds.get(str(Kind.of(manifest))),
            storage_class=context.get((STORAGE_CLASS, needs_storage_class(manifest) or "")),
            rules=rules,
            accept_no_status=accept_no_status,
        )
        for manifest in manifests
        if is_selected(manifest, selector)
    ]
    unmatched = [] if judgements else [str(nothing_given(selector))]
    return Report(tuple(judgements), exit_code(judgements, unmatched), tuple(unmatched))


def _is_context(manifest: Json) -> bool:
    return Kind.of(manifest) in (CRD, STORAGE_CLASS) and isinstance(
        dig(manifest, "metadata", "name"), str
    )


def _kind_defined_by(crd: Json) -> str:
    return f"{dig(crd, 'spec', 'names', 'kind')}.{dig(crd, 'spec', 'group')}"
