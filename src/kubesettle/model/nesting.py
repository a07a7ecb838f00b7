"""The API server accepts JSON nested deeper than Python can decode. One such object must not
end a watch, so what lies too deep is cut off, and marked."""

import re
from collections.abc import Callable
from typing import TypeVar

import msgspec

T = TypeVar("T")

DEEPEST = 200
CUT_OFF = b'"kubesettle: nested too deeply"'

_TOKENS = re.compile(rb'"(?:[^"\\]|\\.)*+"|[\[\]{}]')


def decoder(shape: type[T]) -> Callable[[bytes | msgspec.Raw], T]:
    strict = msgspec.json.Decoder(shape).decode

    def decode(encoded: bytes | msgspec.Raw) -> T:
        try:
            return strict(encoded)
        except RecursionError:
            return strict(_shallow(bytes(encoded)))

    return decode


def _shallow(encoded: bytes) -> bytes:
    kept, depth, resume = [], 0, 0
    for token in _TOKENS.finditer(encoded):
        if token[0] in b"[{":
            depth += 1
            if depth == DEEPEST + 1:
                kept += [encoded[resume : token.start()], CUT_OFF]
        elif token[0] in b"]}":
            depth -= 1
            if depth == DEEPEST:
                resume = token.end()
    return b"".join([*kept, encoded[resume:]])
