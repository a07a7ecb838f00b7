import pytest

from kubesettle import CONFIG_MAP
from kubesettle.errors import Forbidden
from kubesettle.watch.store import Scope
from kubesettle.watch.waiting import alongside, watching
from kubesettle.watch.watcher import Watcher
from tests.kinds import Tally, config_map

OURS = {"test": "watch"}


def lists(proxy):
    return sum(each.path.endswith("configmaps") and not each.is_watch for each in proxy.requests)


async def drop(proxy):
    proxy.drop_watches()


async def freeze(proxy):
    proxy.freeze_watches()


@pytest.mark.parametrize(
    ("fault", "lists_again"),
    [
        (drop, False),
        (freeze, False),
        (lambda proxy: proxy.fail_watches(410), True),
        (lambda proxy: proxy.fail_watches(500), True),
        (lambda proxy: proxy.fail_watches(504), True),
    ],
)
async def test_no_change_is_lost_to_a_broken_watch(kube, proxy, fault, lists_again):
    doomed = await kube.apply(config_map("doomed", labels=OURS))
    scope = Scope(CONFIG_MAP, kube.namespace, "test=watch")
    watcher = Watcher(proxy.client, scope, renew_after=1 if fault is freeze else 60)
    heard = Tally()
    watcher.store.subscribe(
        lambda old, new, origin: heard.append(((new or old).key.name, bool(new)))
    )
    async with alongside(watcher.run()):
        await proxy.until(lambda: proxy.open_watches)
        await fault(proxy)
        await kube.delete(doomed)
        await kube.apply(config_map("new", labels=OURS))
        await heard.at_least(3)
    assert heard == [("doomed", True), ("doomed", False), ("new", True)]
    assert (lists(proxy) > 1) is lists_again


async def test_line_separators_inside_an_object_do_not_split_it(kube):
    heard = Tally()
    scope = Scope(CONFIG_MAP, kube.namespace, name="odd")
    async with watching(kube.client, scope, lambda old, new, origin: heard.append(new.decode())):
        text = "a\x85b\u2028c\n" * 50_000
        await kube.client.create(config_map("odd", text=text))
        await heard.at_least(1)
    assert heard[0]["data"] == {"text": text}


async def test_a_refused_first_list_is_an_error(kube, proxy):
    proxy.fault = lambda request: 403 if request.path.endswith("configmaps") else None
    with pytest.raises(Forbidden):
        async with watching(proxy.client, Scope(CONFIG_MAP, kube.namespace)):
            pass
