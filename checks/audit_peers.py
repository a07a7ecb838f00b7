"""Audit code that is not ours: Deployment, StatefulSet, and operators in kopf and cloudcoil.

Each framework gets an environment of its own in the user's cache, made on first use.
"""

import argparse
import asyncio
import contextlib
import hashlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import platformdirs
import rattler
from audit_support import ROOT, audit, await_kinds, errors_of, operator, passed_of, show

from kubesettle.sandbox import Sandbox

HERE = ROOT / "checks/audit_operators"
UV = ROOT / ".tools/bin/uv"
CACHE = platformdirs.user_cache_path("kubesettle") / "peers"
PYTHON_FOR_CLOUDCOIL = "3.14"


class Expected(NamedTuple):
    errors: set[str]  # exactly these
    passed: set[str]  # at least these


_SOUND = {"never-observed", "early-ack", "lost-edit", "unrepaired-child", "inherited-status"}
EXPECTED = {
    "deployment": Expected(set(), _SOUND | {"clobbered-condition"}),
    "statefulset": Expected(set(), _SOUND),
    "cloudcoil": Expected(set(), _SOUND | {"clobbered-condition"}),
    "kopf": Expected({"lost-edit", "clobbered-condition", "unrepaired-child"}, {"early-ack"}),
}


def conda_python(version: str) -> Path:
    prefix = CACHE / f"python-{version}"

    async def install() -> None:
        virtual = rattler.VirtualPackage.detect()
        specs = [f"python {version}.*", f"python_abi {version}.* *_cp{version.replace('.', '')}"]
        records = await rattler.solve(["conda-forge"], specs, virtual_packages=virtual)
        await rattler.install(records, prefix, show_progress=False)

    if not (prefix / "complete").exists():
        asyncio.run(install())
        (prefix / "complete").touch()
    return prefix / "bin/python"


def environment(name: str, python: Path) -> Path:
    """The bin folder of an environment with the pinned packages."""
    pins = HERE / f"{name}.txt"
    digest = hashlib.sha256(pins.read_bytes() + bytes(python.resolve())).hexdigest()[:12]
    folder = CACHE / f"{name}-{digest}"
    if not (folder / "complete").exists():
        uv = [UV, "--quiet", "--no-config"]
        subprocess.run([*uv, "venv", "--clear", "--no-project", "-p", python, folder], check=True)
        subprocess.run([*uv, "pip", "install", "-p", folder, "-r", pins], check=True)
        (folder / "complete").touch()
    return folder / "bin"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="show each finding's timeline")
    options = parser.parse_args()
    kopf = environment("kopf", Path(sys.executable)) / "kopf"
    python = environment("cloudcoil", conda_python(PYTHON_FOR_CLOUDCOIL)) / "python"
    cloudcoil = [python, "-B", HERE / "cloudcoil_operator.py"]

    failures = 0
    with Sandbox() as sandbox, contextlib.ExitStack() as stack:
        for argv in (["kubectl", "create", "-f", HERE / "kopf_crd.yaml"], [*cloudcoil, "install"]):
            subprocess.run(argv, env=sandbox.env, check=True, stdout=subprocess.DEVNULL)
        for name in ("kopf", "cloudcoil"):
            await_kinds(sandbox, HERE / f"{name}.yaml")
        argv = [kopf, "run", "--standalone", "--all-namespaces", HERE / "kopf_operator.py"]
        stack.enter_context(operator(sandbox, "kopf", argv))
        stack.enter_context(operator(sandbox, "cloudcoil", [*cloudcoil, "run"]))
        pool = stack.enter_context(ThreadPoolExecutor(len(EXPECTED)))
        for _ in range(options.runs):
            reports = pool.map(
                lambda name: audit(sandbox, HERE / f"{name}.yaml", "--timeout", "20s"), EXPECTED
            )
            for (name, expected), report in zip(EXPECTED.items(), reports, strict=True):
                right = errors_of(report) == expected.errors and expected.passed <= passed_of(
                    report
                )
                show(name, report, verbose=options.verbose or not right)
                if not right:
                    failures += 1
                    print(f"FAILED {name}: {expected}")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
