"""`kubesettle tree`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import typer

from kubesettle.cli import cluster, tables, targets

if TYPE_CHECKING:
    from kubesettle.reader import Node

# The branch to a child, to the last child, and the trunk that passes a child's own lines.
_UNICODE = ("├─ ", "└─ ", "│  ")
_ASCII = ("|- ", "`- ", "|  ")


def command(
    words: targets.Words = None,
    files: targets.Files = None,
    recursive: targets.Recursive = False,
    kustomization: targets.Kustomization = None,
    selector: targets.Selector = "",
    every: targets.All = False,
    namespace: cluster.Namespace = None,
    all_namespaces: targets.AllNamespaces = False,
    rules_file: targets.RulesFile = None,
    accept_no_status: targets.AcceptNoStatus = False,
    output: tables.Output = tables.Format.TABLE,
    kubeconfig: cluster.Kubeconfig = None,
    context: cluster.Context = None,
    as_user: cluster.AsUser = None,
    as_groups: cluster.AsGroups = None,
    as_uid: cluster.AsUid = None,
) -> None:
    """Show objects with all that they own, and mark a parent that hides a child's trouble."""
    from kubesettle.reader import tree

    rules = targets.load_rules(rules_file)
    sources = targets.Sources(files, recursive, kustomization)
    wanted = targets.targets_from(words, sources, namespace, selector, every)
    result = targets.ask(
        cluster.config_for(kubeconfig, context, as_user, as_groups, as_uid),
        lambda client: tree(
            wanted,
            client=client,
            namespace="" if all_namespaces else namespace or None,
            selector=selector,
            rules=rules,
            accept_no_status=accept_no_status,
        ),
    )
    tables.print_notices(result.notices)
    if output is tables.Format.JSON:
        tables.print_json(result.to_json())
    else:
        judgements = (node.judgement for root in result.roots for node in root.walk())
        wide = all_namespaces or tables.spans_namespaces(judgements)
        lines = [line for root in result.roots for line in _lines(root, wide)]
        tables.print_table(tables.header(wide), lines)
    raise typer.Exit(result.exit_code)


def _lines(node: "Node", wide: bool, branch: str = "", indent: str = "") -> Iterator[tables.Line]:
    from kubesettle.reader.report import label

    middle, last, trunk = _UNICODE if "utf" in (sys.stdout.encoding or "").lower() else _ASCII
    yield tables.cells(node.judgement, wide, branch)
    margin = indent + (trunk if node.children else "   ")
    if culprit := node.contradicted_by:
        trouble = "has failed" if culprit.verdict == "Failed" else "is stale"
        yield f"{margin}! claims health, but {label(culprit.kind, culprit.name)} {trouble}"
    yield from (margin + detail for detail in node.details)
    for child in node.children:
        fork, below = (last, "   ") if child is node.children[-1] else (middle, trunk)
        yield from _lines(child, wide, indent + fork, indent + below)
