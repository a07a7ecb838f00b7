"""Fetches pinned programs from conda-forge. Imported only when the cache lacks one."""

from __future__ import annotations

import asyncio
import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import rattler
from filelock import FileLock

from kubesettle.errors import ClusterError, InputError

if TYPE_CHECKING:
    from kubesettle.sandbox.programs import Package

CHANNEL = "conda-forge"


def download(packages: Sequence[Package], cache: Path) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"):
        if packages := [package for package in packages if not package.cached]:
            staging = cache / "staging"
            shutil.rmtree(staging, ignore_errors=True)
            try:
                with ThreadPoolExecutor(1) as pool:
                    pool.submit(asyncio.run, _install(packages, staging)).result()
                for package in packages:
                    package.folder.mkdir(exist_ok=True)
                    for program in package.programs:
                        (staging / "prefix/bin" / program).replace(package.folder / program)
            finally:
                shutil.rmtree(staging, ignore_errors=True)


async def _install(packages: Sequence[Package], staging: Path) -> None:
    records = await rattler.solve(
        [CHANNEL],
        [f"{package.name} =={package.version}" for package in packages],
        gateway=rattler.Gateway(cache_dir=staging / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    names = {package.name for package in packages}
    records = [record for record in records if record.name.normalized in names]
    await rattler.install(records, staging / "prefix", cache_dir=staging / "packages")
