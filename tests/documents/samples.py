"""Spellings on which YAML readers disagree, with the value that kubectl gives each."""

MEANINGS = [
    *[(word, True) for word in ["True", "TRUE", "yes", "y", "Y", "On"]],
    *[(word, False) for word in ["false", "NO", "n", "off"]],
    *[(word, None) for word in ["", "~", "Null"]],
    *[
        (text, text)
        for text in [
            *["tRUE", "2024-01-02", "2024-01-02T03:04:05Z", "2024-01-02 03:04:05", "12:30", "="],
            *["1.2.3", "500m", "1e", "0x", "-x", ".", "_1", "1e999", "inf", "nan", "0o8", "<<"],
        ]
    ],
    *[("0644", 420), ("0o644", 420), ("0x1F", 31), ("-0b11", -3), ("089", 89), ("+1_000", 1000)],
    *[("1e3", 1000), ("1.0", 1), ("1.", 1), ("1.10", 1.1), (".5", 0.5), ("-1E-2", -0.01)],
    ("9007199254740993", 9007199254740993),
    ("1" + "0" * 30, 1e30),
    ("'yes'", "yes"),
    ("!!str 1", "1"),
    ("!!int '1'", 1),
    ("!!float 1", 1),
    ("!!binary aGk=", "hi"),
    ("!custom 1", "1"),
    ("!!python/name:os.getcwd x", "x"),
    ("{1: a, 1.5: b, on: c}", {"1": "a", "1.5": "b", "true": "c"}),
    ("{a: 1, a: 2}", {"a": 2}),
    ("{<<: {a: 1, b: 1}, a: 2}", {"a": 2, "b": 1}),
    ("{a: 2, <<: {a: 1}}", {"a": 1}),
    ("{<<: [{a: 1}, {a: 2, b: 2}]}", {"a": 1, "b": 2}),
    ("{'<<': {a: 1}}", {"<<": {"a": 1}}),
    ("[&a 1, *a, &a 2, *a]", [1, 1, 2, 2]),
]

_PIECES = [text for text, _ in MEANINGS] + [
    *" \t\n\n\n\r\0\x1b\x85\xa0\u2028\ufeff#&*!|>%@`'\"\\:é😀",
    *["---", "...", "- ", ": ", ".inf", ".NaN"],
]


def random_text(rng):
    return "".join(rng.choices(_PIECES, k=rng.choice([1, 1, 2, 6])))


def random_value(rng, depth=3):
    shape = rng.randrange(5 if depth else 3)
    if shape == 0:
        return rng.choice([None, True, False, 0, -7, 2**62, 0.25, 1e-9, 1e30])
    if shape == 3:
        return [random_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    if shape == 4:
        return {random_text(rng): random_value(rng, depth - 1) for _ in range(rng.randrange(4))}
    return random_text(rng)
