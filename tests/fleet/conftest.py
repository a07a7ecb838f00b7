import pytest

from tests.fleet.support import OPERATOR, Fleet


@pytest.fixture
async def idle_fleet(kube):
    async with Fleet(kube).recording() as fleet:
        yield fleet


@pytest.fixture
async def fleet(idle_fleet, kube):
    await kube.start(*OPERATOR.controllers)
    return idle_fleet
