import pytest
from kubernetes import client as official

from kubesettle import CONFIG_MAP, DEPLOYMENT, SECRET, SERVICE, Kind
from kubesettle.errors import NotFound
from tests.kinds import Gadget, conditions, config_map, copying, gadget, has

CLAIM = Kind("v1", "PersistentVolumeClaim")


def manifest(kind, name="a", **parts):
    return {"apiVersion": kind.api_version, "kind": kind.name, "metadata": {"name": name}, **parts}


def rewritten_by_the_server():
    container = {
        "name": "main",
        "image": "app:1",
        "args": [],
        "env": [{"name": "A", "value": "1"}, {"name": "EMPTY", "value": ""}],
        "ports": [{"containerPort": 53}, {"containerPort": 53, "protocol": "UDP"}],
        "resources": {"limits": {"cpu": 0.5, "memory": "1024Mi"}},
    }
    pod = {"containers": [container], "volumes": [], "hostNetwork": False, "securityContext": {}}
    labels = {"app": "a"}
    template = {"metadata": {"labels": labels}, "spec": pod}
    spec = {"replicas": 0, "selector": {"matchLabels": labels}, "template": template}
    return [
        manifest(DEPLOYMENT, spec=spec),
        manifest(SERVICE, spec={"selector": labels, "ports": [{"port": 80}]}),
        manifest(SECRET, stringData={"key": "value"}),
        official.V1ConfigMap(metadata=official.V1ObjectMeta(name="a"), data={"x": "1", "y": "2"}),
    ]


def applying(children, **options):
    async def apply_all(obj, run):
        for child in children(obj):
            await run.apply(child)

    return copying(apply_all, **options)


def all_four():
    kinds = [DEPLOYMENT, SERVICE, SECRET, CONFIG_MAP]
    return applying(lambda obj: rewritten_by_the_server(), owns=kinds)


def numbered(**options):
    return applying(lambda obj: [config_map(f"c{n}") for n in range(obj.spec.size)], **options)


async def child_names(kube):
    listed = await kube.client.list(CONFIG_MAP, selector="kubesettle.dev/controller")
    return [each["metadata"]["name"] for each in listed]


async def test_a_restart_writes_nothing(kube, proxy):
    await kube.start(all_four())
    obj = await kube.settle(await kube.apply(gadget()))
    (owner,) = (await kube.client.get(SERVICE, "a"))["metadata"]["ownerReferences"]
    assert (owner["uid"], owner["controller"]) == (obj["metadata"]["uid"], True)
    await kube.stop()

    await kube.start(again := all_four(), client=proxy.client)
    await again.passes.at_least(1)
    await kube.stop()
    assert proxy.writes == []


async def test_a_child_that_is_edited_or_deleted_is_repaired(kube):
    await kube.start(all_four())
    await kube.settle(await kube.apply(gadget()))
    container = "/spec/template/spec/containers/0"
    for kind, operation, path, value in [
        (CONFIG_MAP, "replace", "/data/x", "other"),
        (CONFIG_MAP, "remove", "/data/y", None),
        (CONFIG_MAP, "remove", "/data", None),
        (CONFIG_MAP, "remove", "/metadata/labels", None),
        (CONFIG_MAP, "remove", "/metadata/ownerReferences", None),
        (SECRET, "replace", "/data/key", "b3RoZXI="),
        (SERVICE, "replace", "/spec/selector", {"app": "other"}),
        (DEPLOYMENT, "replace", f"{container}/image", "other"),
        (DEPLOYMENT, "replace", f"{container}/resources/limits/cpu", "2"),
        (DEPLOYMENT, "remove", f"{container}/env/1", None),
    ]:

        def at(obj, path=path):
            for step in path.split("/")[1:]:
                obj = obj[int(step) :][:1] if isinstance(obj, list) else [obj.get(step)]
                if not (obj := obj and obj[0]):
                    return None
            return obj

        before = at(await kube.client.get(kind, "a"))
        drifted = await kube.client.patch(
            kind, "a", [{"op": operation, "path": path, "value": value}]
        )
        assert at(drifted) != before
        await kube.until(drifted, lambda now, at=at, before=before: at(now) == before)

    gone = await kube.client.get(CONFIG_MAP, "a")
    await kube.client.delete(CONFIG_MAP, "a")
    await kube.until(gone, lambda now: now["metadata"]["uid"] != gone["metadata"]["uid"])


async def test_fields_that_others_add_to_a_child_stay(kube, proxy):
    await kube.start(controller := numbered(owns=[CONFIG_MAP]), client=proxy.client)
    await kube.settle(await kube.apply(gadget(size=1)))
    await kube.client.patch(CONFIG_MAP, "c0", {"data": {"theirs": "1"}})
    await controller.passes.at_least(2)
    await kube.stop()
    assert len(proxy.writes) == 2


@pytest.mark.parametrize("owns", [[CONFIG_MAP], []])
async def test_only_a_complete_pass_prunes(kube, owns):
    await kube.start(numbered(owns=owns))
    obj = await kube.settle(await kube.apply(gadget(size=3)))
    await kube.stop()
    await kube.start(numbered(owns=owns))
    for mode in ("wait", "stall", "crash"):
        await kube.patch(obj, {"spec": {"size": 0, "mode": mode}})
        await kube.until(obj, has("Ready"))
        assert await child_names(kube) == ["c0", "c1", "c2"]
    await kube.settle(await kube.patch(obj, {"spec": {"mode": ""}}))
    assert await child_names(kube) == []


async def test_kept_children_and_claims_are_not_pruned(kube):
    async def keep_one(obj, run):
        if obj.spec.size:
            request = {
                "accessModes": ["ReadWriteOnce"],
                "resources": {"requests": {"storage": "1Gi"}},
            }
            for child in (config_map("c0"), config_map("c1"), manifest(CLAIM, spec=request)):
                await run.apply(child)
        run.keep(run.children(CONFIG_MAP)[0])

    await kube.start(copying(keep_one, owns=[CONFIG_MAP, CLAIM]))
    await kube.settle(await kube.apply(gadget(size=1)))
    await kube.settle(await kube.apply(gadget(size=0)))
    claim = (await kube.client.get(CLAIM, "a"))["metadata"]
    assert await child_names(kube) == ["c0"]
    assert not claim.keys() & {"deletionTimestamp", "ownerReferences"}


async def test_a_child_that_another_parent_controls_is_never_taken(kube):
    await kube.start(numbered(owns=[CONFIG_MAP]))
    await kube.settle(await kube.apply(gadget("first", size=1)))
    before = await kube.client.get(CONFIG_MAP, "c0")
    second = await kube.until(await kube.apply(gadget("second", size=1)), has("Stalled"))
    assert "is controlled by Gadget first" in conditions(second)["Stalled"]["message"]
    await kube.settle(await kube.patch(second, {"spec": {"size": 0}}))
    assert await kube.get(before) == before


async def test_an_object_that_exists_is_taken_only_when_asked(kube):
    async def apply(obj, run):
        await run.apply(config_map("c0", x="ours"), adopt=obj.spec.size == 1)

    theirs = await kube.apply(config_map("c0", x="theirs"))
    await kube.start(copying(apply, owns=[CONFIG_MAP]))
    obj = await kube.until(await kube.apply(gadget()), has("Stalled", "ChildNotOurs"))
    assert await kube.get(theirs) == theirs
    await kube.settle(await kube.patch(obj, {"spec": {"size": 1}}))
    assert (await kube.get(theirs))["data"] == {"x": "ours"}


async def test_a_child_that_cannot_refer_to_its_parent_goes_with_it_all_the_same(kube):
    role = manifest(Kind("rbac.authorization.k8s.io/v1", "ClusterRole"), kube.namespace)
    await kube.start(applying(lambda obj: [role]))
    obj = await kube.settle(await kube.apply(gadget()))
    assert obj["metadata"]["finalizers"] == ["kubesettle.dev/gadget"]
    await kube.get(role)
    await kube.delete(obj)
    with pytest.raises(NotFound):
        await kube.get(role)


async def test_a_stale_child_is_unknown_although_it_says_ready(kube):
    async def parent_of(obj, run):
        child = await run.apply(Gadget.new("child", obj.spec, labels={"role": "child"}))
        run.mirror("ChildSettled", child)
        run.mirror("ChildReady", child, "Ready")

    children = copying(name="child", selector="role=child")
    await kube.start(children)
    await kube.start(parents := copying(parent_of, selector="!role", owns=[Gadget]))
    obj = await kube.settle(await kube.apply(gadget(size=1)))
    await kube.stop(children)
    await kube.patch(obj, {"spec": {"size": 2}})
    await kube.until(obj, has("Ready"))
    await kube.stop(parents)
    (*_, last) = await kube.history(obj)
    assert conditions(await kube.client.get(Gadget, "child"))["Ready"]["status"] == "True"
    assert {name: each["status"] for name, each in conditions(last).items()} == {
        "Ready": "Unknown",
        "Reconciling": "True",
        "ChildReady": "Unknown",
        "ChildSettled": "Unknown",
    }
