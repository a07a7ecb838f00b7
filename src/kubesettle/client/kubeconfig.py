"""Kubeconfig files: found, merged and read field by field. No error quotes a field's value."""

import base64
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from kubesettle.documents import parse
from kubesettle.errors import InputError
from kubesettle.model.text import bounded, printable

T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class Section:
    """A mapping in a kubeconfig. It remembers its file, to which its paths are relative."""

    fields: Mapping[str, Any]
    file: Path
    label: str = ""

    def error(self, problem: str) -> InputError:
        return InputError(printable(f"{self.file}: {self.label}{problem}"))

    def text(self, key: str) -> str | None:
        return self._typed(key, str, "a string: put it in quotes") or None

    def secret(self, key: str) -> str | None:
        value = self.text(key)
        if value in ("REDACTED", "DATA+OMITTED"):
            raise self.error(f"{key} is a placeholder: `kubectl config view` needs --raw")
        return value

    def required(self, key: str) -> str:
        if value := self.text(key):
            return value
        raise self.error(f"{key} is missing")

    def flag(self, key: str) -> bool:
        return bool(self._typed(key, bool, "true or false"))

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(self._list_of(key, str, "a list of strings: put each in quotes"))

    def section(self, key: str) -> "Section":
        return self._child(key, self._typed(key, dict, "a mapping") or {})

    def sections(self, key: str) -> list["Section"]:
        return [self._child(key, item) for item in self._list_of(key, dict, "a list of mappings")]

    def path(self, key: str) -> Path | None:
        name = self.text(key)
        if name and "\0" in name:
            raise self.error(f"{key} is not a path")
        return self.file.absolute().parent / name if name else None

    def pem(self, key: str) -> bytes | Path | None:
        """What `KEY-data` holds, or the file that `KEY` names."""
        path, data = self.path(key), self.secret(f"{key}-data")
        if path and data:
            raise self.error(f"both {key} and {key}-data are set: remove one of them")
        if path and not os.access(path, os.R_OK):
            raise self.error(f"{key} names no readable file; PEM itself belongs in {key}-data")
        if not data:
            return path
        try:
            return base64.b64decode("".join(data.split()), validate=True)
        except ValueError:
            raise self.error(f"{key}-data is not base64") from None

    def _child(self, key: str, fields: Mapping[str, Any]) -> "Section":
        return Section(fields, self.file, f"{self.label}{key}: ")

    def _typed(self, key: str, kind: type[T], expected: str) -> T | None:
        value = self.fields.get(key)
        if value is None or isinstance(value, kind):
            return value
        raise self.error(f"{key} must be {expected}")

    def _list_of(self, key: str, kind: type[T], expected: str) -> list[T]:
        items = self._typed(key, list, expected) or []
        if not all(isinstance(item, kind) for item in items):
            raise self.error(f"{key} must be {expected}")
        return items


class Kubeconfig:
    """Several files as one. The first to define an entry or the current context wins it whole."""

    def __init__(self, paths: Iterable[Path], *, must_exist: bool) -> None:
        self.current_context: str | None = None
        self._paths = list(paths)
        self._entries: dict[str, dict[str, Section]] = {"cluster": {}, "user": {}, "context": {}}
        for path in self._paths:
            try:
                self._merge(path, path.read_bytes())
            except OSError as error:
                if must_exist or not isinstance(error, FileNotFoundError):
                    problem = f"cannot read the kubeconfig {path}: {error.strerror}"
                    raise InputError(printable(problem)) from None

    @classmethod
    def load(cls, explicit: str | Path | None) -> Self:
        if _looks_like_contents(str(explicit or os.environ.get("KUBECONFIG", ""))):
            raise InputError("--kubeconfig or KUBECONFIG must be the path of a file, not its text")
        if explicit:
            return cls([Path(explicit)], must_exist=True)
        if listed := os.environ.get("KUBECONFIG"):
            return cls(map(Path, filter(None, listed.split(os.pathsep))), must_exist=False)
        # Unlike Path.home(), this does not raise for a container's user who has no home.
        return cls([Path(os.path.expanduser("~/.kube/config"))], must_exist=False)  # noqa: PTH111

    def entry(self, kind: str, name: str) -> Section:
        if entry := self._entries[kind].get(name):
            return entry
        problem = f"there is no {kind} {name!r} in {self._where()} ({kind}s: {self._names(kind)})"
        raise InputError(printable(problem))

    def user_of(self, context: Section) -> Section:
        """A context may name no user, or an absent one. kubectl then goes without credentials."""
        return self._entries["user"].get(context.text("user") or "") or Section({}, context.file)

    def why_no_context(self) -> str:
        if self._entries["context"]:
            return printable(
                f"no current context is set in {self._where()}: "
                f"pass --context with one of {self._names('context')}"
            )
        return printable(
            f"no cluster is configured: found no context in {self._where()}, and no Pod's "
            "service account. Pass --kubeconfig or set KUBECONFIG"
        )

    def _merge(self, path: Path, data: bytes) -> None:
        documents = parse(data, str(path))
        if not documents:
            return
        top = Section(documents[0], path)
        if not isinstance(top.fields, dict) or top.text("kind") not in (None, "Config"):
            raise top.error("this is not a kubeconfig")
        self.current_context = self.current_context or top.text("current-context")
        for kind, entries in self._entries.items():
            seen = set()
            for item in top.sections(f"{kind}s"):
                name = item.text("name") or ""
                if name in seen:
                    raise top.error(f"the {kind} {name!r} is defined twice: remove one")
                seen.add(name)
                fields = item.section(kind).fields
                entries.setdefault(name, Section(fields, path, f"{kind} {name!r}: "))

    def _where(self) -> str:
        named = (f"{path}{'' if path.exists() else ' (no such file)'}" for path in self._paths)
        return ", ".join(named) or "KUBECONFIG"

    def _names(self, kind: str) -> str:
        return bounded(", ".join(sorted(self._entries[kind])), 400) or "none"


def _looks_like_contents(setting: str) -> bool:
    """A common slip in CI, where naming the missing "file" would put its keys in the log."""
    # A line break, JSON, "apiVersion:" in base64, or more than the name of any file.
    return bool(re.search(r'\n|"users"|^YXBpVmVyc2lvbj|[^/\\]{256}', setting))
