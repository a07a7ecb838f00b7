from kubesettle import Kind
from tests.processes import ROOT

EXAMPLE = ROOT / "examples/widget"
WIDGET = Kind("bench.example.com/v1", "Widget")


def test_it_is_under_thirty_lines():
    assert len((EXAMPLE / "widget.py").read_text().splitlines()) < 30


async def test_one_write_per_change_and_none_on_restart(kube, proxy):
    await kube.start(EXAMPLE, client=proxy.client)
    widget = await kube.settle(await kube.apply(EXAMPLE / "sample.yaml"))
    for size in (4, 5):
        widget = await kube.settle(await kube.patch(widget, {"spec": {"size": size}}))
    assert (widget["status"]["size"], len(proxy.writes)) == (5, 3)

    await kube.stop()
    await kube.start(EXAMPLE, client=proxy.client)
    # The backlog is begun before this is queued, and stopping lets begun passes finish.
    await kube.settle(await kube.apply(kube.ref(WIDGET, "later") | {"spec": {"size": 1}}))
    await kube.stop()
    assert [each.path.split("/")[-2] for each in proxy.writes[3:]] == ["later"]
