import json
import subprocess
import sys
from pathlib import Path

from tests.verdict.objects import make, widget

SCRIPT = Path(__file__).parents[2] / "checks" / "score_corpus.py"
CORPUS = [
    {"label": "Healthy", "object": make("monitoring.coreos.com/v1/ServiceMonitor")},
    {"label": "Healthy", "object": widget("Ready=True")},
    {"label": "Degraded", "object": widget("Ready=False")},
    {"label": "Missing", "object": widget("Ready=True")},
]


def score(tmp_path, lines, *flags):
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text("\n".join(lines))
    command = [sys.executable, SCRIPT, corpus, *flags]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_thresholds_hold_for_rules_on_and_off_apart(tmp_path):
    lines = [json.dumps(entry) for entry in CORPUS]
    passing = score(tmp_path, lines, "--max-early=0", "--min-healthy=100")
    assert passing.returncode == 0
    assert "healthy objects that are Current: 1 of 2 (50.0%)" in passing.stdout
    assert score(tmp_path, lines, "--min-healthy-rules-off=51").returncode == 1


def test_a_broken_line_is_named(tmp_path):
    result = score(tmp_path, [json.dumps(CORPUS[0]), "{"])
    assert result.returncode == 2
    assert "corpus.jsonl: line 2" in result.stderr
