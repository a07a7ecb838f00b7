"""The forms that a target may take, and the blocking twins."""

import inspect
import json
import signal
import threading

import kr8s.asyncio.objects
import kubernetes.client
import lightkube.models.meta_v1
import lightkube.resources.core_v1
import pytest

from kubesettle import blocking, reader
from kubesettle.errors import InputError
from kubesettle.model.identity import CONFIG_MAP
from kubesettle.model.resource import Metadata, Model, Resource, Status
from tests.reader.support import (
    GADGET,
    GROUP,
    NOTE,
    gadget,
    manifest,
    ready,
    report_on,
    verdicts,
)


class GadgetSpec(Model):
    size: int


class Gadget(Resource[GadgetSpec, Status], group=GROUP, version="v1"): ...


def official(**typed):
    return kubernetes.client.V1ConfigMap(metadata=kubernetes.client.V1ObjectMeta(name="a"), **typed)


FORMS = {
    "dict": lambda: manifest(CONFIG_MAP, "a"),
    "List": lambda: {"apiVersion": "v1", "kind": "List", "items": [manifest(CONFIG_MAP, "a")]},
    "generator": lambda: (manifest(CONFIG_MAP, name) for name in "a"),
    "dict with a model inside": lambda: (
        manifest(CONFIG_MAP, "a") | {"metadata": official().metadata}
    ),
    "official": lambda: official(api_version="v1", kind="ConfigMap"),
    "item of an official list": official,
    "official list": lambda: kubernetes.client.V1ConfigMapList(
        api_version="v1", kind="ConfigMapList", items=[official()]
    ),
    "lightkube": lambda: lightkube.resources.core_v1.ConfigMap(
        metadata=lightkube.models.meta_v1.ObjectMeta(name="a")
    ),
    "kr8s": lambda: kr8s.asyncio.objects.ConfigMap({"metadata": {"name": "a"}}),
}


async def test_takes_the_objects_of_every_client(client):
    for name, form in FORMS.items():
        for function in (reader.apply, reader.wait, reader.status):
            assert verdicts(await function(form(), client=client)) == [("a", "Current")], name
        await client.delete(CONFIG_MAP, "a")


async def test_takes_resources_their_classes_kinds_and_paths(client, tmp_path):
    typed = Gadget(metadata=Metadata(name="a"), spec=GadgetSpec(size=3), status=Status())
    await reader.apply(typed, client=client, accept_no_status=True)
    stored = await report_on(client, await client.get(GADGET, "a"))
    assert stored["spec"] == {"size": 3}
    (tmp_path / "a.json").write_text(json.dumps(gadget("a")))
    for target in (typed, Gadget, GADGET, tmp_path, "Gadget/a", f"gadgets.{GROUP}"):
        assert verdicts(await reader.wait(target, client=client)) == [("a", "Current")]


@pytest.mark.parametrize(
    ("targets", "options", "says"),
    [
        ([], {}, "no objects"),
        ([[]], {}, "no objects"),
        ([None], {}, "expected a Kubernetes object"),
        (["deploy/"], {}, "TYPE/NAME"),
        (["apps/deploy/web"], {}, "TYPE/NAME"),
        ([{"metadata": {"name": "a"}}], {}, "needs an apiVersion and a kind"),
        ([manifest(NOTE, 7)], {}, "metadata.name must be text"),
        (["deploy/web"], {"selector": "a=b"}, "cannot take a selector"),
        (["deploy"], {"selector": "a in b"}, "label selector"),
        (["deploy/web"], {"namespace": ""}, "across all namespaces"),
        (["deploy/web"], {"until": "ready"}, "condition=TYPE"),
        (["deploy/web"], {"timeout": "5m"}, "number of seconds"),
        (["tokenreviews"], {}, "cannot be read"),
    ],
)
async def test_wrong_arguments_say_what_is_wrong(client, targets, options, says):
    with pytest.raises(InputError, match=says):
        await reader.wait(*targets, client=client, **options)


async def test_status_keeps_the_order_of_its_targets_and_names_each_object_once(client):
    b = await ready(client, "b")
    await client.create(gadget("a"))
    report = await reader.status(b, "gadget/missing", "gadgets", client=client)
    assert verdicts(report) == [("b", "Current"), ("missing", "NotFound"), ("a", "InProgress")]
    assert not report


@pytest.mark.parametrize("name", blocking.__all__)
def test_blocking_twins_take_the_same_arguments(name):
    def arguments(function, without):
        parameters = inspect.signature(function).parameters.values()
        return [parameter for parameter in parameters if parameter.name != without]

    assert arguments(getattr(blocking, name), "config") == arguments(
        getattr(reader, name), "client"
    )


async def test_blocking_calls_work_even_inside_a_running_loop(client):
    note, config = manifest(NOTE, "a"), client.config
    for function in (blocking.apply, blocking.wait, blocking.status):
        assert verdicts(function(note, config=config)) == [("a", "Current")]
    assert blocking.tree(note, config=config).roots[0].judgement.name == "a"
    with pytest.raises(reader.NotSettled):
        blocking.wait("note/missing", config=config, timeout=0)


def test_a_blocking_wait_can_be_interrupted(client):
    def interrupt(_):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        blocking.wait("note/missing", config=client.config, timeout=3600, progress=interrupt)
    assert not [each for each in threading.enumerate() if each.name.startswith("kubesettle_")]
