import asyncio

import pytest

from kubesettle import CONFIG_MAP, DEPLOYMENT, Kind
from kubesettle.errors import (
    AlreadyExists,
    ApiError,
    Conflict,
    InputError,
    Invalid,
    NotFound,
    UnknownKind,
)
from kubesettle.model.identity import NAMESPACE
from tests.kinds import config_map, foreign_crd, kind_defined_by


async def test_create_patch_replace_and_delete(kube):
    client = kube.client
    created = await client.create(config_map("a", x="1"))
    assert (await client.patch(CONFIG_MAP, "a", {"data": {"y": "2"}}))["data"] == {
        "x": "1",
        "y": "2",
    }
    patched = await client.patch(CONFIG_MAP, "a", [{"op": "remove", "path": "/data/x"}])
    assert patched["data"] == {"y": "2"}
    with pytest.raises(Conflict):
        await client.replace(created)
    with pytest.raises(AlreadyExists):
        await client.create(config_map("a"))
    with pytest.raises(Invalid, match=r"metadata\.name"):
        await client.create(config_map("NO"))
    with pytest.raises(ApiError, match='unknown field "dta"'):
        await client.create(config_map("b") | {"dta": {}})
    with pytest.raises(Conflict):
        await client.delete(CONFIG_MAP, "a", uid="another")
    assert await client.delete(CONFIG_MAP, "a", uid=created["metadata"]["uid"]) is None
    with pytest.raises(NotFound):
        await client.get(CONFIG_MAP, "a")


async def test_a_deletion_says_when_the_object_lingers(kube):
    held = config_map("a")
    held["metadata"]["finalizers"] = ["test.dev/hold"]
    await kube.apply(held)
    assert (await kube.client.delete(CONFIG_MAP, "a"))["metadata"]["deletionTimestamp"]
    assert (await kube.client.delete(NAMESPACE, kube.namespace))["status"]["phase"] == "Terminating"


async def test_apply_respects_other_managers_unless_forced(kube):
    await kube.client.apply(config_map("a", x="1"), field_manager="one")
    with pytest.raises(Conflict, match='conflict with "one"'):
        await kube.client.apply(config_map("a", x="2"))
    dry = await kube.client.apply(config_map("a", x="3"), force=True, dry_run=True)
    assert (dry["data"], (await kube.get(dry))["data"]) == ({"x": "3"}, {"x": "1"})


async def test_a_list_comes_in_pages(kube, proxy, monkeypatch):
    monkeypatch.setattr("kubesettle.client.api._PAGE_SIZE", 2)
    await asyncio.gather(*(kube.apply(config_map(f"c{n}", labels={"a": "b"})) for n in range(5)))
    listed = await proxy.client.list(CONFIG_MAP, selector="a=b")
    assert [(Kind.of(each), each["metadata"]["name"]) for each in listed] == [
        (CONFIG_MAP, f"c{n}") for n in range(5)
    ]
    assert sum("continue" in request.query for request in proxy.requests) == 2


async def test_subresources(kube):
    await kube.apply({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "a"}})
    answer = await kube.client.post(Kind("v1", "ServiceAccount"), "a", "token", {"spec": {}})
    assert answer["status"]["token"].startswith("eyJ")


@pytest.mark.parametrize("aggregated", [True, False])
async def test_types_are_found_as_kubectl_finds_them(kube, monkeypatch, aggregated):
    if not aggregated:
        monkeypatch.setattr("kubesettle.client.discovery._AGGREGATED", "application/json")
    find = kube.client.discovery.find
    for word in ("deploy", "Deployment", "deployments.apps", "deployment.v1.apps"):
        assert (await find(word)).kind == DEPLOYMENT
    assert "scale" in (await find("deploy")).subresources
    assert (await find("events")).kind == Kind("v1", "Event")
    with pytest.raises(UnknownKind, match="did you mean deployments"):
        await find("deploymnts")


async def test_a_kind_is_found_once_its_crd_exists(kube):
    crd = foreign_crd()
    with pytest.raises(UnknownKind, match="CRD is installed"):
        await kube.client.list(kind_defined_by(crd))
    await kube.install(crd)
    assert await kube.client.list(kind_defined_by(crd)) == []


@pytest.mark.parametrize("name", ["", "..", "a/b", "a%2fb"])
async def test_a_name_cannot_leave_its_path(kube, name):
    with pytest.raises(InputError, match="cannot be the name"):
        await kube.client.delete(CONFIG_MAP, name)
