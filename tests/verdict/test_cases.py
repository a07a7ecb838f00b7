"""Snapshots modelled on public bug reports. Their verdicts are model-labelled."""

import json
from pathlib import Path

import pytest
import yaml

from kubesettle.verdict import judge

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_case(case):
    judgement = judge(yaml.safe_load((CASES / case["file"]).read_text()))
    assert judgement.verdict == case["expect"], case["why"]


def test_every_snapshot_has_a_verdict():
    assert {path.name for path in CASES.glob("*.yaml")} == {case["file"] for case in EXPECTED}
