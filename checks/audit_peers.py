"""Audit code that is not ours: Deployment, StatefulSet, and operators in kopf and cloudcoil.

Run it as `python -m checks.audit_peers`. The frameworks' environments are the benchmarks'.
"""

import argparse
import contextlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from benchmarks.contenders import python_with_cloudcoil, python_with_kopf
from checks.audit_support import (
    ROOT,
    audit,
    await_answer,
    await_kinds,
    errors_of,
    operator,
    passed_of,
    show,
)
from kubesettle.sandbox import Sandbox

HERE = ROOT / "checks/audit_operators"


class Expected(NamedTuple):
    errors: set[str]  # exactly these
    passed: set[str]  # at least these
    races: frozenset[str] = frozenset()  # true faults that show only now and then

    def is_met_by(self, report: dict) -> bool:
        raced = errors_of(report) & self.races
        return errors_of(report) - raced == self.errors and self.passed <= passed_of(report) | raced


_SOUND = {"never-observed", "early-ack", "lost-edit", "unrepaired-child", "inherited-status"}
# A controller that writes its status by name alone can put it on a recreated object.
_BY_NAME = frozenset({"inherited-status"})
EXPECTED = {
    "deployment": Expected(set(), _SOUND | {"clobbered-condition"}),
    "statefulset": Expected(set(), _SOUND, _BY_NAME),
    "cloudcoil": Expected(set(), _SOUND | {"clobbered-condition"}),
    "kopf": Expected(
        {"lost-edit", "clobbered-condition", "unrepaired-child"}, {"early-ack"}, _BY_NAME
    ),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="show each finding's timeline")
    options = parser.parse_args()
    kopf = [python_with_kopf(["kubernetes"]), "-m", "kopf"]
    cloudcoil = [python_with_cloudcoil(), "-B", HERE / "cloudcoil_operator.py"]

    failures = 0
    with Sandbox() as sandbox, contextlib.ExitStack() as stack:
        for argv in (["kubectl", "create", "-f", HERE / "kopf_crd.yaml"], [*cloudcoil, "install"]):
            subprocess.run(argv, env=sandbox.env, check=True, stdout=subprocess.DEVNULL)
        for name in ("kopf", "cloudcoil"):
            await_kinds(sandbox, HERE / f"{name}.yaml")
        argv = [*kopf, "run", "--standalone", "--all-namespaces", HERE / "kopf_operator.py"]
        stack.enter_context(operator(sandbox, "kopf", argv))
        stack.enter_context(operator(sandbox, "cloudcoil", [*cloudcoil, "run"]))
        for name in ("kopf", "cloudcoil"):
            await_answer(sandbox, HERE / f"{name}.yaml")
        pool = stack.enter_context(ThreadPoolExecutor(len(EXPECTED)))
        for _ in range(options.runs):
            reports = pool.map(
                lambda name: audit(sandbox, HERE / f"{name}.yaml", "--timeout", "20s"), EXPECTED
            )
            for (name, expected), report in zip(EXPECTED.items(), reports, strict=True):
                right = expected.is_met_by(report)
                show(name, report, verbose=options.verbose or not right)
                if not right:
                    failures += 1
                    print(f"FAILED {name}: {expected}")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
