"""The CRD of a typed resource, written so that other tools cannot mistake silence for success."""

import inspect as python_inspect
import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Meta, inspect

from kubesettle.errors import InputError
from kubesettle.model.condition import MESSAGE_LIMIT, REASON_PATTERN, TYPE_PATTERN
from kubesettle.model.decoding import check_decodable
from kubesettle.model.identity import CRD, Json
from kubesettle.model.plain import to_plain
from kubesettle.model.resource import AnyResource, Column, Definition, Status, kind_of, parts_of

_RULES = "x-kubernetes-validations"
_UNCHANGED = "self == oldSelf"
_CEL_KEYWORDS = re.compile(
    "true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package"
    "|namespace|return|var|void|while"
)
_INT64: Json = {"type": "integer", "format": "int64"}
_CONDITIONS: Json = {
    "description": "The latest observations of the object's state.",
    "type": "array",
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": ["type"],
    "items": {
        "type": "object",
        "required": ["type", "status", "reason", "message", "lastTransitionTime"],
        "properties": {
            "type": {"type": "string", "maxLength": 316, "pattern": TYPE_PATTERN},
            "status": {"type": "string", "enum": ["True", "False", "Unknown"]},
            "reason": {"type": "string", "maxLength": 1024, "pattern": REASON_PATTERN},
            "message": {"type": "string", "maxLength": MESSAGE_LIMIT},
            "observedGeneration": _INT64 | {"minimum": 0},
            "lastTransitionTime": {"type": "string", "format": "date-time"},
        },
    },
}
_OBSERVED_GENERATION = _INT64 | {
    "description": "The generation that this status describes; -1 until a controller has written.",
    "default": -1,
}
_FORMATS: dict[type, Json] = {
    inspect.BoolType: {"type": "boolean"},
    inspect.BytesType: {"type": "string", "format": "byte"},
    inspect.DateTimeType: {"type": "string", "format": "date-time"},
    inspect.DateType: {"type": "string", "format": "date"},
    inspect.UUIDType: {"type": "string", "format": "uuid"},
    inspect.AnyType: {"x-kubernetes-preserve-unknown-fields": True},
}


def rule(expression: str, message: str) -> Meta:
    """A CEL rule for the API server to enforce: `Annotated[Spec, rule("self.a < self.b", "…")]`."""
    return Meta(extra_json_schema={_RULES: [{"rule": expression, "message": message}]})


IMMUTABLE = rule(_UNCHANGED, "cannot be changed")


def crd_for(resource: type[AnyResource]) -> Json:
    """The CustomResourceDefinition of a Resource class."""
    kind, definition = kind_of(resource), resource.definition
    if "." not in kind.group:
        raise InputError(f"the group of {kind.name} needs a dot in it, like example.dev")
    check_decodable(resource)
    parts = parts_of(resource)
    has_status = parts["status"] not in (None, type(None))
    spec = _schema(inspect.type_info(parts["spec"]), f"{kind.name}.spec", ())
    root: Json = {
        "type": "object",
        "description": _docstring(resource),
        "required": ["spec"] if spec.get("required") else None,
        "properties": {
            "apiVersion": {"type": "string"},
            "kind": {"type": "string"},
            "metadata": {"type": "object"},
            "spec": spec if spec.get("required") else spec | {"default": {}},
            "status": _status_schema(parts["status"], kind.name) if has_status else None,
        },
    }
    version = {
        "name": kind.version,
        "served": True,
        "storage": True,
        "subresources": _subresources(definition) if has_status else None,
        "additionalPrinterColumns": _columns(definition, has_status),
        "schema": {"openAPIV3Schema": root},
    }
    names = {
        "kind": kind.name,
        "plural": definition.plural,
        "singular": kind.name.lower(),
        "shortNames": list(definition.short_names) or None,
        "categories": list(definition.categories) or None,
    }
    crd: Json = to_plain(
        {
            "apiVersion": CRD.api_version,
            "kind": CRD.name,
            "metadata": {"name": f"{definition.plural}.{kind.group}"},
            "spec": {
                "group": kind.group,
                "names": names,
                "scope": "Namespaced" if definition.namespaced else "Cluster",
                "versions": [version],
            },
        }
    )
    return crd


def _status_schema(status: Any, kind: str) -> Json:
    if not (isinstance(status, type) and issubclass(status, Status)):
        raise InputError(f"the status of {kind} must be a subclass of Status, or None")
    schema = _schema(inspect.type_info(status), f"{kind}.status", ())
    # Only the controller fills in a status: an absent counter must not read as zero.
    for member in schema["properties"].values():
        member.pop("default", None)
    schema["properties"] |= {"observedGeneration": _OBSERVED_GENERATION, "conditions": _CONDITIONS}
    return schema | {"default": {"observedGeneration": -1}}


def _subresources(definition: Definition) -> Json:
    scale = definition.scale
    return {
        "status": {},
        "scale": scale
        and {
            "specReplicasPath": scale.spec,
            "statusReplicasPath": scale.status,
            "labelSelectorPath": scale.selector,
        },
    }


def _columns(definition: Definition, has_status: bool) -> list[Json]:
    headline = f'.status.conditions[?(@.type=="{definition.headline}")]'
    columns: Sequence[Column] = definition.columns
    if has_status:
        columns = [
            Column(definition.headline, f"{headline}.status"),
            Column("Reason", f"{headline}.reason"),
            *columns,
            Column("Generation", ".metadata.generation", "integer"),
            Column("Observed", ".status.observedGeneration", "integer"),
            Column("Message", f"{headline}.message", wide=True),
        ]
    return [
        {"name": each.name, "jsonPath": each.path, "type": each.type, "priority": int(each.wide)}
        for each in [*columns, Column("Age", ".metadata.creationTimestamp", "date")]
    ]


def _schema(node: inspect.Type, where: str, enclosing: tuple[type, ...]) -> Json:
    match node:
        case inspect.Metadata():
            inner, extra = _schema(node.type, where, enclosing), dict(node.extra_json_schema or {})
            if examples := extra.pop("examples", None):
                extra["example"] = examples[0]
            rules = [*inner.get(_RULES, ()), *extra.get(_RULES, ())]
            return inner | extra | ({_RULES: rules} if rules else {})
        case inspect.StructType() | inspect.DataclassType() | inspect.TypedDictType():
            return _object(node.cls, node.fields, where, enclosing)
        case inspect.UnionType():
            return _union(node.types, where, enclosing)
        case inspect.LiteralType():
            return _choice(node.values)
        case inspect.EnumType():
            return _choice([member.value for member in node.cls])
        case inspect.StrType():
            return _given(type="string", pattern=node.pattern) | _lengths(node, "Length")
        case inspect.IntType() | inspect.FloatType():
            return _number(node)
        case inspect.ListType() | inspect.VarTupleType():
            items = _schema(node.item_type, f"{where}[]", enclosing)
            return {"type": "array", "items": items} | _lengths(node, "Items")
        case inspect.DictType() if isinstance(node.value_type, inspect.AnyType):
            return {"type": "object"} | _FORMATS[inspect.AnyType]
        case inspect.DictType():
            values = _schema(node.value_type, f"{where}[]", enclosing)
            return {"type": "object", "additionalProperties": values} | _lengths(node, "Properties")
    if type(node) not in _FORMATS:
        raise InputError(
            f"{where} has a type that a CRD cannot express: use a Model, str, int, float, bool, "
            "datetime, Literal, Enum, list, tuple[X, ...], dict or Any"
        )
    return dict(_FORMATS[type(node)])


def _object(
    cls: type, fields: Sequence[inspect.Field], where: str, enclosing: tuple[type, ...]
) -> Json:
    if cls in enclosing:
        raise InputError(f"{where} contains itself, which a CRD cannot: use dict[str, Any] there")
    properties, rules = {}, []
    for field in fields:
        name = field.encode_name
        member = properties[name] = _schema(field.type, f"{where}.{name}", (*enclosing, cls))
        if field.default is not msgspec.NODEFAULT and field.default not in (None, ()):
            member["default"] = to_plain(field.default)
        elif field.default_factory not in (msgspec.NODEFAULT, list, dict):
            member["default"] = to_plain(field.default_factory())
            if member["default"] != to_plain(field.default_factory()):
                raise InputError(
                    f"the default of {where}.{name} varies, but a CRD holds one for all objects: "
                    "default to None, and make the value in the pass"
                )
        elif field.required and _allows_none(field.type):
            raise InputError(f"{where}.{name} may be None, so it needs a default: add `= None`")
        elif not field.required and any(r["rule"] == _UNCHANGED for r in member.get(_RULES, ())):
            # The field's own rule runs only when both the old and the new object have it.
            escaped = f"__{name}__" if _CEL_KEYWORDS.fullmatch(name) else name
            presence = f"has(self.{escaped}) == has(oldSelf.{escaped})"
            rules.append({"rule": presence, "message": f"{name} cannot be added or removed"})
    required = [field.encode_name for field in fields if field.required]
    extras = {"description": _docstring(cls), "required": required or None, _RULES: rules or None}
    return {"type": "object", "properties": properties} | _given(**extras)


def _allows_none(node: inspect.Type) -> bool:
    if isinstance(node, inspect.Metadata):
        return _allows_none(node.type)
    return isinstance(node, inspect.UnionType) and node.includes_none


def _union(choices: Sequence[inspect.Type], where: str, enclosing: tuple[type, ...]) -> Json:
    present = [each for each in choices if not isinstance(each, inspect.NoneType)]
    if len(present) == 1:
        return _schema(present[0], where, enclosing)
    if {type(each) for each in present} == {inspect.IntType, inspect.StrType}:
        return {"x-kubernetes-int-or-string": True}
    raise InputError(f"{where} is a union; a CRD has only `X | None` and `int | str`")


def _choice(values: Sequence[Any]) -> Json:
    return {
        "type": {str: "string", bool: "boolean"}.get(type(values[0]), "integer"),
        "enum": list(values),
    }


def _number(node: inspect.IntType | inspect.FloatType) -> Json:
    return (_INT64 if isinstance(node, inspect.IntType) else {"type": "number"}) | _given(
        minimum=node.ge if node.gt is None else node.gt,
        maximum=node.le if node.lt is None else node.lt,
        exclusiveMinimum=None if node.gt is None else True,
        exclusiveMaximum=None if node.lt is None else True,
        multipleOf=node.multiple_of,
    )


def _lengths(node: Any, unit: str) -> Json:
    return _given(**{f"min{unit}": node.min_length, f"max{unit}": node.max_length})


def _given(**keywords: Any) -> Json:
    return {key: value for key, value in keywords.items() if value is not None}


def _docstring(cls: type) -> str | None:
    own = None if cls is Status else cls.__dict__.get("__doc__")
    return python_inspect.cleandoc(own) if own else None
