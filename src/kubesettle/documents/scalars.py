"""What an unquoted YAML scalar means to kubectl, which is neither YAML 1.1 nor 1.2.

`yes`, `y` and `0644` are read as in 1.1, `1e3` and `0o644` as in 1.2. Timestamps, `12:30` and `=`
stay strings. A float without a fraction becomes an integer on kubectl's way to JSON.
"""

import math
import re

Scalar = str | int | float | bool | None

_WORDS: dict[str, Scalar] = {
    spelling: value
    for value, words in [
        (True, ["y", "yes", "on", "true"]),
        (False, ["n", "no", "off", "false"]),
        (None, ["", "~", "null"]),
    ]
    for word in words
    for spelling in (word, word.title(), word.upper())
}
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+|(0[0-7]*)|[1-9][0-9]{0,19})")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")


def resolve(text: str) -> Scalar:
    """Infinity and NaN come back as floats, for the caller to refuse."""
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "0123456789+-.":
        return text
    if _NOT_FINITE.fullmatch(text):
        return float(text.replace(".", ""))
    digits = text.replace("_", "")
    if match := _INTEGER.fullmatch(digits):
        integer = int(digits, 8 if match[2] else 0)
        if -(2**63) <= integer < 2**64:
            return integer
    if _FLOAT.fullmatch(digits) and math.isfinite(number := float(digits)):
        return whole_if_possible(number)
    return text


def whole_if_possible(number: float) -> int | float:
    return int(number) if number.is_integer() and abs(number) < 2**63 else number
