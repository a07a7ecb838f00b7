import re
import sys
import types
from pathlib import Path

from kubesettle import judge

PAGE = Path(__file__).parents[2] / "docs" / "conditions.md"
PARENT, *OTHERS = re.findall(r"(?sm)^```python\n(.*?)^```", PAGE.read_text())


def test_the_pure_examples_hold():
    assert OTHERS
    for example in OTHERS:
        exec(example, {})


async def test_the_parent_settles_scales_and_passes_its_pause_on(kube, monkeypatch):
    page = types.ModuleType("conditions_page")
    monkeypatch.setitem(sys.modules, page.__name__, page)
    exec(PARENT, vars(page))
    await kube.start(page.teams, page.workers)
    team = await kube.apply(kube.ref(page.Team, "red") | {"spec": {"size": 3}})
    assert (await kube.settle(team))["status"]["availableReplicas"] == 3
    await kube.patch(team, {"spec": {"size": 1}})
    assert (await kube.settle(team))["status"]["availableReplicas"] == 1
    await kube.patch(team, {"metadata": {"annotations": {"kubesettle.dev/paused": "true"}}})
    await kube.until(kube.ref(page.Worker, "red-0"), lambda obj: judge(obj).verdict == "Suspended")
