"""JSON documents, one after another as `jq` prints them. YAML would misread tabs and escapes."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from kubesettle.documents import limits
from kubesettle.documents.scalars import whole_if_possible
from kubesettle.documents.syntax import Malformed, Parsed

_SPACE = re.compile(r"[ \t\r\n]*")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def _finite(text: str) -> int | float:
    if not math.isfinite(number := float(text)):
        raise ValueError
    return whole_if_possible(number)


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def read_json(text: str) -> Iterator[Parsed]:
    start = end = 0
    line = 1
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line += text.count("\n", start, space.end())
        start = space.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            problem = error.msg.removesuffix(" at").removesuffix(" starting")
            raise Malformed(error.lineno, f"not valid JSON: {problem}") from None
        except RecursionError:
            raise Malformed(line, limits.TOO_DEEP) from None
        except ValueError:
            raise Malformed(line, "not valid JSON: a number is out of range") from None
        _check_depth(value, line)
        if _SURROGATE_ESCAPE.search(text, start, end):
            # Half of a pair cannot be encoded again. Go replaces it too.
            value = json.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
        yield Parsed(value, line)


def _check_depth(value: Any, line: int) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return
    raise Malformed(line, limits.TOO_DEEP)
