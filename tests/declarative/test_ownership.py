"""Whose a child is, for any controller. Declarative operators rest on this."""

import pytest

from kubesettle import Controller
from kubesettle.errors import Invalid
from tests.declarative.packages import (
    CLUSTER_ROLE,
    App,
    app,
    applying,
    config,
    manifest,
    stalled,
)
from tests.kinds import has

pytestmark = pytest.mark.usefixtures("crds")


async def test_a_child_whose_apply_failed_is_not_pruned(kube):
    controller = Controller(App)

    @controller.reconcile
    async def reconcile(resource, run):
        try:
            await run.apply(config("data", v=resource.spec.version) | {"immutable": True})
        except Invalid:
            run.mark("Updated", False, "Refused")

    await kube.start(controller)
    parent = await kube.settle(await kube.apply(app(version="1")))
    await kube.until(await kube.patch(parent, {"spec": {"version": "2"}}), has("Updated"))
    assert (await kube.get(config("data")))["data"] == {"v": "1"}


async def test_only_what_a_parent_left_behind_is_adopted(kube):
    role = manifest(CLUSTER_ROLE, kube.namespace, None, {"kubesettle.dev/retain": "true"})
    await kube.start(applying(role, adopt=True))
    first = await kube.settle(await kube.apply(app("first")))
    second = await kube.until(await kube.apply(app("second")), stalled("ChildNotOurs"))

    await kube.delete(first)
    await kube.settle(await kube.patch(second, {"spec": {"version": "any-change"}}))
    assert (await kube.get(role))["metadata"]["annotations"]["kubesettle.dev/owner"].endswith(
        "/second"
    )


async def test_two_controllers_of_one_parent_do_not_share_a_child(kube):
    await kube.start(applying(config("c", x="1")))
    parent = await kube.settle(await kube.apply(app()))
    await kube.start(
        applying(config("c", y="1"), name="second", primary=False, conditions=["More"])
    )
    await kube.until(parent, has("More", "ChildNotOurs"))
    assert (await kube.get(config("c")))["data"] == {"x": "1"}
