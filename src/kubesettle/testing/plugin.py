"""The pytest fixtures: `sandbox`, one a run, and `kube`, one a test."""

from collections.abc import AsyncIterator, Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from kubesettle.sandbox import Sandbox
    from kubesettle.testing.kube import Kube


@pytest.fixture(scope="session")
def sandbox() -> Iterator["Sandbox"]:
    """A real control plane on loopback."""
    from kubesettle.sandbox import Sandbox

    with Sandbox() as running:
        yield running


async def _kube(sandbox: "Sandbox") -> AsyncIterator["Kube"]:
    """A namespace of the test's own in the sandbox, with the write contract checked throughout."""
    from kubesettle.testing.kube import Kube

    async with Kube(sandbox) as opened:
        yield opened


try:
    import pytest_asyncio
except ImportError:

    @pytest.fixture(name="kube")
    def _kube_unavailable() -> None:
        pytest.fail("the fixture `kube` needs pytest-asyncio: install kubesettle's extra `testing`")

else:
    kube = pytest_asyncio.fixture(name="kube")(_kube)
