"""kubectl reads the same text, and must find the same values."""

import json
import random
import subprocess

from kubesettle.documents import dump, parse
from tests.documents.samples import MEANINGS, random_value

HEAD = "apiVersion: example.dev/v1\nkind: Sample\nmetadata: {name: sample}\n"


def kubectl_reads(sandbox, text):
    command = ["kubectl", "label", "--local", "-f", "-", "read=yes", "-o", "json"]
    output = subprocess.check_output(command, input=(HEAD + text).encode(), env=sandbox.env)
    return json.loads(output)["spec"]


def test_meanings(sandbox):
    text = "spec:\n" + "".join(f"- v: {text}\n" for text, _ in MEANINGS)
    for (spelling, value), theirs in zip(MEANINGS, kubectl_reads(sandbox, text), strict=True):
        assert json.dumps(theirs["v"]) == json.dumps(value), spelling


def test_dump(sandbox):
    rng = random.Random(3)
    values = [random_value(rng) for _ in range(2000)]
    for ours, theirs in zip(values, kubectl_reads(sandbox, dump([{"spec": values}])), strict=True):
        assert theirs == ours


def test_block_at_the_end_of_a_file_without_a_final_newline(sandbox):
    text = "spec: |\n  last"
    assert parse(text, "f")[0]["spec"] == kubectl_reads(sandbox, text) == "last\n"
