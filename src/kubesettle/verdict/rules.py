"""Users' CEL rules, in the form of Flux's healthCheckExprs."""

from collections.abc import Iterable
from typing import Self

from kubesettle.errors import InputError


class Rules:
    @classmethod
    def parse(cls, documents: Iterable[object], source: str) -> Self:
        raise InputError(f"{source}: custom rules are not supported yet")
