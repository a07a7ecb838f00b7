"""From a stored object to its typed form, forgiving what other writers put in its status."""

import functools
from typing import Any, TypeVar

import msgspec

from kubesettle.errors import InputError
from kubesettle.model.condition import Condition, stored_conditions
from kubesettle.model.resource import AnyResource, parts_of

ResourceT = TypeVar("ResourceT", bound=AnyResource)


class Undecodable(InputError):
    """An object does not fit its type. The text names the field."""


def decode_as(resource: type[ResourceT], encoded: bytes) -> ResourceT:
    try:
        typed: ResourceT = _decoder(resource).decode(encoded)
    except msgspec.ValidationError:
        return _decode_leniently(resource, encoded)
    return typed


def check_decodable(resource: type[AnyResource]) -> None:
    try:
        _decoder(resource)
    except (TypeError, NameError) as error:
        raise InputError(f"the types of {resource.__name__} cannot be used: {error}") from None


@functools.cache
def _decoder(resource: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(resource)


def _decode_leniently(resource: type[ResourceT], encoded: bytes) -> ResourceT:
    obj = msgspec.json.decode(encoded)
    status = obj.get("status") or {}
    if parts_of(resource)["status"] in (None, type(None)):
        status = None
    elif isinstance(status, dict):
        status["conditions"] = [Condition.read(each) for each in stored_conditions(status)]
        if not isinstance(status.get("observedGeneration"), int):
            status.pop("observedGeneration", None)
        # A value from an older version of the operator is the next pass's to replace.
        shape = parts_of(resource)["status"]
        status = {name: value for name, value in status.items() if _fits({name: value}, shape)}
    try:
        return msgspec.convert(obj | {"spec": obj.get("spec") or {}, "status": status}, resource)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$.")
        raise Undecodable(f"{path.rstrip('`')}: {problem}" if path else problem) from None


def _fits(value: Any, shape: Any) -> bool:
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError:
        return False
    return True
