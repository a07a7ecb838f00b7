"""Hold kubesettle against the real kstatus. Run it as `python -m checks.kstatus_conformance`.

It fails if the two differ on a built-in kind in a way that docs/kstatus.md does not explain, or if
kstatus says Current before we do of anything that an example operator writes.
"""

import argparse
import asyncio
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace

from checks.kstatus import builtin, examples
from checks.kstatus.judges import judge_both
from checks.score_corpus import UNSETTLED, Sample, read_corpus, share
from kubesettle import Client, Verdict, load_config
from kubesettle.errors import Error
from kubesettle.model.text import printable
from kubesettle.sandbox import Sandbox


def score(program: Path, samples: list[Sample]) -> None:
    pairs = judge_both(program, [sample.obj for sample in samples])
    for name, judgements in (
        ("kubesettle", [pair.ours for pair in pairs]),
        ("kstatus", [replace(pair.ours, verdict=Verdict(pair.theirs)) for pair in pairs]),
    ):
        print(f"The corpus, by {name}")
        judged = list(zip(samples, judgements, strict=True))
        share("unsettled objects that are Current", judged, UNSETTLED)
        share("healthy objects that are Current", judged, ("Healthy",))


async def compare(program: Path, sandbox: Sandbox) -> list[str]:
    folders = sorted(sample.parent for sample in builtin.ROOT.glob("examples/*/sample.yaml"))
    async with Client(load_config(sandbox.kubeconfig)) as client:
        live, *recordings = await asyncio.gather(
            builtin.live_objects(client),
            *(examples.record(sandbox, client, folder) for folder in folders),
            return_exceptions=True,
        )
    faults = []
    if isinstance(live, BaseException):
        faults.append(f"built-in kinds: {_expected(live)}")
    else:
        faults += builtin.faults(judge_both(program, builtin.recorded_objects() + live))
    for folder, recorded in zip(folders, recordings, strict=True):
        if isinstance(recorded, BaseException):
            faults.append(f"{folder.name}: {_expected(recorded)}")
        else:
            pairs = judge_both(program, recorded.versions, recorded.crds)
            faults += examples.faults(folder.name, recorded.edits, pairs)
    return faults


def _expected(error: BaseException) -> BaseException:
    if not isinstance(error, Error | TimeoutError):
        raise error
    return error


def main() -> int:
    parser = argparse.ArgumentParser("python -m checks.kstatus_conformance", description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", help="labelled objects to score both on")
    args = parser.parse_args()
    if not shutil.which("go"):
        parser.error("kstatus is a Go library: install Go")
    try:
        samples = read_corpus(args.corpus) if args.corpus else []
    except (OSError, ValueError) as error:
        parser.error(f"{args.corpus}: {error}")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "kstatus")
        build = ["go", "-C", builtin.ROOT / "checks/kstatus", "build", "-o", program, "."]
        if subprocess.run(build, check=False).returncode:
            return 2
        if samples:
            score(program, samples)
        with Sandbox() as sandbox:
            faults = asyncio.run(compare(program, sandbox))
    for fault in faults:
        print("FAILED:", printable(fault, keep_newlines=True))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
