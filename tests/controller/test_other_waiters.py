"""Helm 4 and kubectl, waiting on a generated CRD, see no success before we do."""

import pytest

from kubesettle.documents import dump
from kubesettle.sandbox import find_program
from tests.kinds import Gadget, copying, gadget, has
from tests.processes import finished


@pytest.fixture
def helm(kube, tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "Chart.yaml").write_text("{apiVersion: v2, name: test, version: 1.0.0}")
    homes = {f"HELM_{each}_HOME": str(tmp_path / ".helm") for each in ("CACHE", "CONFIG", "DATA")}

    async def install(timeout, **spec):
        (tmp_path / "templates/gadget.yaml").write_text(dump([gadget(labels={}, **spec)]))
        flags = ("--install", "--wait", f"--timeout={timeout}", "-n", kube.namespace)
        code, _, err = await finished(
            find_program("helm"), "upgrade", "test", tmp_path, *flags, env=kube.sandbox.env | homes
        )
        return "passed" if code == 0 else "timed out" if "deadline exceeded" in err else err

    return install


async def kubectl_passes(kube, timeout):
    flags = ("--for=condition=Ready", f"--timeout={timeout}", "-n", kube.namespace)
    code, _, err = await finished(
        "kubectl", "wait", "gadgets.test.kubesettle.dev/a", *flags, env=kube.sandbox.env
    )
    assert code == 0 or "timed out" in err, err
    return code == 0


async def test_neither_passes_early_and_helm_fails_fast(kube, helm):
    await kube.install(Gadget)
    assert await helm("2s", size=1) == "timed out"  # no operator has ever run
    assert not await kubectl_passes(kube, "0.5s")

    await kube.start(copying())
    assert await helm("60s", size=2) == "passed"
    assert await kubectl_passes(kube, "60s")

    await kube.stop()
    assert await helm("2s", size=3) == "timed out"  # Ready is True, but stale
    assert not await kubectl_passes(kube, "0.5s")

    await kube.start(copying())
    assert await helm("2s", mode="wait") == "timed out"
    await kube.until(gadget(), has("Reconciling"))
    assert not await kubectl_passes(kube, "0.5s")

    assert "Failed" in await helm("200s", mode="stall")
