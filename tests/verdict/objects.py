"""Terse builders for the objects that the verdict tests judge."""

import re

_CONDITION = re.compile(r"([\w./-]+)=(\w+)(?::(\w+))?(?:@(\d+))?")


def conditions(written):
    """`Ready=False:Reason@2 Synced=True`: the reason and the observed generation are optional."""
    built = []
    for clause in written.split():
        name, status, reason, generation = _CONDITION.fullmatch(clause).groups()
        entry = {"type": name, "status": status}
        if reason:
            entry["reason"] = reason
        if generation:
            entry["observedGeneration"] = int(generation)
        built.append(entry)
    return built


def make(kind, written="", /, *, spec=None, metadata=None, generation=2, seen=None, **status):
    """`kind` is `apps/v1/Deployment`; `seen` is status.observedGeneration."""
    api_version, _, name = kind.rpartition("/")
    obj = {"apiVersion": api_version, "kind": name, "spec": spec or {}}
    obj["metadata"] = {"name": "one", "namespace": "demo", **(metadata or {})}
    if generation is not None:
        obj["metadata"]["generation"] = generation
    if written:
        status["conditions"] = conditions(written)
    if seen is not None:
        status["observedGeneration"] = seen
    return {**obj, "status": status} if status else obj


def widget(written="", /, **fields):
    return make("example.com/v1/Widget", written, **fields)
