import codecs
import json
import random
import traceback

import pytest
import yaml

from kubesettle.documents import dump, limits, parse
from kubesettle.errors import InputError
from tests.documents.samples import MEANINGS, random_value

CLEAN = "name: café ✓\ntext: |\n  one\n  two\n"
VALUE = {"name": "café ✓", "text": "one\ntwo\n"}


@pytest.mark.parametrize(("text", "value"), MEANINGS)
def test_meaning(text, value):
    assert json.dumps(parse(f"v: {text}\n", "f")) == json.dumps([{"v": value}])


@pytest.mark.parametrize("text", [CLEAN, json.dumps(VALUE, indent="\t", ensure_ascii=False)])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
    ],
)
def test_encodings_and_line_ends(text, newline, mark, encoding):
    assert parse(mark + text.replace("\n", newline).encode(encoding), "f") == [VALUE]


@pytest.mark.parametrize(
    ("text", "documents"),
    [
        ("", []),
        ("# only a comment", []),
        ("---\n# Source: chart/a.yaml\n---\n\n--- # b\nb: 1\n...\n---\nnull\n---\n", [{"b": 1}]),
        ("\ufeffa: 1\n\ufeff---\nb: 1\n---\n\ufeffc: 1", [{"a": 1}, {"b": 1}, {"c": 1}]),
        ('{"a": 1}\n{"b": 1}{"c": 1}\nnull\n', [{"a": 1}, {"b": 1}, {"c": 1}]),
        ('{"a": 1}\n---\nb: 1', [{"a": 1}, {"b": 1}]),
        ('{"a": 3.0, "b": 1e2, "c": 0.5}', [{"a": 3, "b": 100, "c": 0.5}]),
        ("{a: 1, b: [yes]}", [{"a": 1, "b": [True]}]),
        (r'{"a": "\ud83d\ude00 \ud83d \/"}', [{"a": "😀 \ufffd /"}]),
        ("a: &x 1\n---\na: &x 2\nb: *x", [{"a": 1}, {"a": 2, "b": 2}]),
    ],
)
def test_documents(text, documents):
    assert json.dumps(parse(text, "f")) == json.dumps(documents)


def test_aliases_are_copies():
    (document,) = parse("a: &x {labels: {}}\nb: *x\nc: {<<: *x}", "f")
    document["a"]["labels"]["mine"] = "only"
    assert document["b"] == document["c"] == {"labels": {}}


@pytest.mark.parametrize(
    ("data", "line", "problem"),
    [
        ("a: 1\n---\nb: 1\n  token: hunter2", 4, "not valid YAML"),
        ('a: 1\ntoken: "hunter2\nb: 1\n', 4, "from line 2"),
        ("a:\n\ttoken: hunter2", 2, "not tabs"),
        ("a: 1\ntoken: {{ hunter2 }}", 2, "render it first"),
        ("a:\n{{- if hunter2 }}", 2, "render it first"),
        ("a:\xa01\ntoken: hunter2", 2, "no-break spaces"),
        ("```yaml\ntoken: hunter2\n```", 1, "Markdown fence"),
        ('// mine\n{\n"token": "hunter2"}', 3, "a comment starts with #"),
        ("a: 1\ntoken: *hunter2", 2, "no anchor"),
        ("a: &x 1\n---\nb: *x", 3, "no anchor"),
        ("a: &x [*x]", 1, "no anchor"),
        ("token: !!int hunter2", 1, "does not fit its tag"),
        ("token: !!binary hunter2!", 1, "not base64"),
        ("<<: hunter2", 1, "<< takes a mapping"),
        ("~: hunter2", 1, "a key must be a string"),
        ("a: 1\nb: .inf", 2, "no infinity"),
        ("é: é\ntoken: hunter2\x1b", 2, "control character"),
        (b"a: 1\ntoken: hunter2\xe9", 2, "save the file as UTF-8"),
        ('{\n"a": 1\n"token": "hunter2"}', 3, "not valid JSON"),
        ('{\n"a": 1,\n"token": "hunter2"', 3, "not valid JSON"),
        ('{"token": "hunter2"\n', 2, "not valid JSON"),
        ('{"a": 1}\n---\na: 1\n token: hunter2', 4, "not valid YAML"),
    ],
)
def test_error_names_the_line_and_quotes_nothing(data, line, problem):
    with pytest.raises(InputError, match=f"^f.yaml:{line}: .*{problem}") as raised:
        parse(data, "f.yaml")
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    "nested",
    [
        lambda depth: "[" * depth + "]" * depth,
        lambda depth: '{"a":' * depth + "1" + "}" * depth,
        lambda depth: "a: " + "[" * (depth - 1) + "]" * (depth - 1),
        lambda depth: "- " * depth + "a",
        lambda depth: "- &a " + "[" * 100 + "]" * 100 + "\n" + "- " * (depth - 100) + "*a",
    ],
)
def test_nesting_limit(nested):
    deepest = parse(nested(limits.MAX_DEPTH), "f")
    assert parse(dump(deepest), "f") == deepest
    for depth in (limits.MAX_DEPTH + 1, 200_000):
        with pytest.raises(InputError, match="nested more than 200"):
            parse(nested(depth), "f")


@pytest.mark.parametrize(
    "text",
    [
        "- &a0 [x]\n" + "".join(f"- &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30)),
        "- &a " + "x" * 2**20 + "\n" + "- *a\n" * 65,
        "- &a {? " + "x" * 2**20 + ": 1}\n" + "- <<: *a\n" * 65,
    ],
    ids=["values", "text", "keys"],
)
def test_alias_limit(text):
    with pytest.raises(InputError, match="aliases expand to more than"):
        parse(text, "f")


def test_damaged_input_gives_json_or_our_error():
    rng = random.Random(1)
    pieces = [*"[]{}&*!|>%@\"'#:,-?\t\n\0\\", "<<: ", "---\n", "!!float ", "&a ", "*a", "9" * 5000]
    for _ in range(1500):
        value = {"v": random_value(rng)}
        text = rng.choice([dump([value]), json.dumps(value)])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(pieces) + text[at + rng.randrange(3) :]
        try:
            documents = parse(text, "f")
        except InputError:
            continue
        assert json.loads(json.dumps(documents, allow_nan=False)) == documents


def test_dump_reads_back_the_same_here_and_in_pyyaml():
    rng = random.Random(2)
    objects = [{"v": random_value(rng)} for _ in range(1000)]
    text = dump(objects)
    assert json.dumps(parse(text, "f")) == json.dumps(objects)
    assert list(yaml.load_all(text, yaml.CSafeLoader)) == objects


def test_dump_is_fit_to_read():
    labels = {"z": "y", "a": "é"}
    assert dump([{"one": labels, "two": labels}, {"script": "a\nb\n"}]) == (
        'one:\n  z: "y"\n  a: é\ntwo:\n  z: "y"\n  a: é\n---\nscript: |\n  a\n  b\n'
    )
    assert dump([]) == ""
