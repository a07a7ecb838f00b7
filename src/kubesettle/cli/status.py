"""`kubesettle status`."""

from typing import Annotated

import typer

from kubesettle.cli import cluster, tables, targets
from kubesettle.errors import InputError


def command(
    words: targets.Words = None,
    files: targets.Files = None,
    recursive: targets.Recursive = False,
    kustomization: targets.Kustomization = None,
    selector: targets.Selector = "",
    every: targets.All = False,
    namespace: cluster.Namespace = None,
    all_namespaces: targets.AllNamespaces = False,
    local: Annotated[
        bool, typer.Option("--local", help="Judge the objects in the files, with no cluster.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the rule and the evidence.")
    ] = False,
    rules_file: targets.RulesFile = None,
    accept_no_status: targets.AcceptNoStatus = False,
    output: tables.Output = tables.Format.TABLE,
    kubeconfig: cluster.Kubeconfig = None,
    context: cluster.Context = None,
    as_user: cluster.AsUser = None,
    as_groups: cluster.AsGroups = None,
    as_uid: cluster.AsUid = None,
) -> None:
    """Show whether each object's controller has seen its latest change, and whether it worked."""
    from kubesettle.reader import status
    from kubesettle.reader.local import status_of_manifests

    sources = targets.Sources(files, recursive, kustomization)
    rules = targets.load_rules(rules_file)
    if not local:
        wanted = targets.targets_from(words, sources, namespace, selector, every)
        report = targets.ask(
            cluster.config_for(kubeconfig, context, as_user, as_groups, as_uid),
            lambda client: status(
                wanted,
                client=client,
                namespace="" if all_namespaces else namespace or None,
                selector=selector,
                rules=rules,
                accept_no_status=accept_no_status,
            ),
        )
    elif words or every or not sources:
        raise InputError("--local judges the objects in files: give only -f PATH or -k DIR")
    else:
        manifests = [document.object for document in sources.documents()]
        report = status_of_manifests(manifests, selector, rules, accept_no_status)

    tables.print_notices(report.notices)
    if output is tables.Format.TABLE:
        tables.print_verdicts(report.objects, all_namespaces, explain=explain)
    else:
        result = report.to_json()
        if explain:
            for entry, judgement in zip(result["objects"], report.objects, strict=True):
                entry |= {"rule": judgement.rule, "evidence": judgement.evidence}
        tables.print_json(result)
    raise typer.Exit(report.exit_code)
