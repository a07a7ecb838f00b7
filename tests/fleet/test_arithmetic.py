import random

import pytest

from examples.fleet.api import MachineTemplate, Strategy, WorkersSpec
from examples.fleet.rollout import Batch, limits, next_step


def workers(replicas, surge, unavailable):
    return WorkersSpec(
        cluster_name="demo",
        replicas=replicas,
        template=MachineTemplate(version="v2", infrastructure_ref="small"),
        strategy=Strategy(max_surge=surge, max_unavailable=unavailable),
    )


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (workers(3, 1, 0), (3, 4)),
        (workers(10, "25%", "25%"), (8, 13)),
        (workers(3, 0, "10%"), (2, 3)),
        (workers(1, 0, 5), (0, 1)),
        (workers(0, "50%", 0), (0, 0)),
    ],
)
def test_surge_rounds_up_and_unavailability_down_but_never_both_to_nothing(spec, expected):
    assert limits(spec) == expected


@pytest.mark.parametrize("seed", range(100))
def test_a_rollout_ends_and_keeps_its_limits_however_machines_lag(seed):
    rng = random.Random(seed)
    spec = workers(rng.randrange(8), rng.choice([0, 1, "50%"]), rng.choice([0, 1, "50%"]))
    fewest, most = limits(spec)
    new, sizes = spec.template.revision, {"a": rng.randrange(6), "b": rng.randrange(4)}
    batches = {old: Batch(size, size, rng.randint(0, size)) for old, size in sizes.items()}

    def totals():
        return [
            sum(getattr(b, field) for b in batches.values()) for field in ("serving", "existing")
        ]

    for _ in range(400):
        serving, existing = totals()
        for revision, wanted in next_step(spec, batches).items():
            _, exist, available = batches.get(revision, Batch())
            available = min(available, wanted)
            if revision == new and rng.random() < 0.5:  # old ones that are broken stay so
                available = min(available + 1, wanted, exist)
            batches[revision] = Batch(wanted, wanted if rng.random() < 0.5 else exist, available)
        assert totals()[0] >= min(fewest, serving)
        assert totals()[1] <= max(most, existing)
    assert batches == {"a": Batch(), "b": Batch(), new: Batch(*[spec.replicas] * 3)}
