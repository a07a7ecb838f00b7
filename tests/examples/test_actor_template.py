from datetime import UTC, datetime, timedelta

import pytest

from examples.substrate import template as module
from examples.substrate.actors import URL_VARIABLE, ActorService
from examples.substrate.template import ActorTemplate, templates
from kubesettle import NotSettled
from kubesettle.documents import read_objects
from kubesettle.errors import Invalid
from tests.kinds import has, states
from tests.processes import ROOT


@pytest.fixture
async def actors(kube, monkeypatch):
    service = ActorService()
    monkeypatch.setenv(URL_VARIABLE, await service.start())
    yield service.spaces.setdefault(module.GOLDEN_SPACE, {})
    await kube.stop()
    await service.stop()


@pytest.fixture
def sample():
    return read_objects([ROOT / "examples/substrate/sample.yaml"])[1].object


async def test_it_walks_its_phases_to_a_golden_snapshot(kube, actors, sample):
    await kube.start(templates)
    done = await kube.settle(await kube.apply(sample))
    steps = [
        (
            each["status"]["observedGeneration"],
            each["status"].get("phase"),
            states(each).get("Ready"),
        )
        for each in await kube.history(done)
    ]
    assert list(dict.fromkeys(steps)) == [
        (-1, None, None),
        (1, "ResumeGoldenActor", ("False", "ResumingGoldenActor")),
        (1, "WaitGoldenActor", ("False", "WarmingUp")),
        (1, "Ready", ("True", "Ready")),
    ]
    (actor,) = actors
    assert done["status"]["goldenActorID"] == actor
    assert done["status"]["goldenSnapshot"] == f"gs://snapshots.example/golden/{actor}"
    with pytest.raises(Invalid, match="cannot be changed"):
        await kube.patch(done, {"spec": {"sandboxClass": "microvm"}})


async def test_without_readiness_probes_the_snapshot_waits(kube, actors, sample, monkeypatch):
    monkeypatch.setattr(module, "WARM_UP", timedelta(seconds=2))
    del sample["spec"]["containers"][0]["readyz"]
    await kube.start(templates)
    began = datetime.now(UTC)
    done = await kube.settle(await kube.apply(sample))
    due = datetime.fromisoformat(done["status"]["takeGoldenSnapshotAt"])
    assert began + timedelta(seconds=1) <= due <= datetime.now(UTC)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"pauseImage": f"broken@sha256:{'0' * 64}"}, "broken does not boot"),
        ({"snapshotsConfig": {"location": "/local"}}, "must be external storage"),
    ],
)
async def test_a_failure_is_reported_and_stays(kube, actors, sample, change, complaint):
    await kube.start(templates)
    sample["spec"] |= change
    with pytest.raises(NotSettled, match=complaint):
        await kube.settle(await kube.apply(sample))
    await kube.stop()
    failed = await kube.get(sample)
    await kube.start(templates)
    await kube.stop()
    assert (failed["status"]["phase"], await kube.get(sample)) == ("Failed", failed)


async def test_lost_writes_leak_no_actor(kube, proxy, actors, sample):
    await kube.start(templates, client=proxy.client)
    losses = [500, None, 500, 409, None, 500, 500]
    proxy.fault = lambda request: (
        losses.pop() if losses and request.path.endswith("/status") else None
    )
    done = await kube.settle(await kube.apply(sample))
    assert (list(actors), losses) == ([done["status"]["goldenActorID"]], [])
    await kube.delete(done)
    assert actors == {}


async def test_it_is_not_stamped_once_it_is_being_deleted(kube, actors, sample):
    await kube.start(templates)
    sample["metadata"]["finalizers"] = ["test.dev/hold"]
    await kube.settle(await kube.apply(sample))
    await kube.client.delete(ActorTemplate, "sample")
    deleting = await kube.until(sample, has("Deleting"))
    assert (deleting["metadata"]["generation"], deleting["status"]["observedGeneration"]) == (2, 1)
