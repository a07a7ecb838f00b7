"""YAML that means the same to us, to kubectl and to other YAML readers."""

import functools
import re
from collections.abc import Iterable
from typing import Any

from kubesettle.documents.scalars import resolve

# YAML takes these for line breaks, and changes them unless they are escaped.
_OTHER_BREAKS = re.compile("[\r\x85\u2028\u2029]")


def dump(objects: Iterable[Any]) -> str:
    """One document for each object, with keys in their order and no anchors."""
    import yaml

    text: str = yaml.dump_all(
        objects, Dumper=_dumper(), sort_keys=False, allow_unicode=True, width=2**30
    )
    return text


@functools.cache
def _dumper() -> Any:
    import yaml

    class Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
        def ignore_aliases(self, data: object) -> bool:
            return True

    Dumper.add_representer(str, _represent_text)
    return Dumper


def _represent_text(dumper: Any, text: str) -> Any:
    style = None
    if _OTHER_BREAKS.search(text) or resolve(text) is not text:
        style = '"'
    elif "\n" in text:
        # kubectl cannot tell the indentation of a block that starts with a tab.
        style = '"' if text[0] in "\t\n" or text.endswith("\n\n") else "|"
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)
