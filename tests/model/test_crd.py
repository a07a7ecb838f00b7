import enum
import json
import secrets
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
import pytest

from kubesettle import IMMUTABLE, Column, Meta, Model, Resource, Scale, Status, crd_for, rule
from kubesettle.errors import InputError, Invalid
from kubesettle.model.decoding import Undecodable, decode_as


class Colour(enum.Enum):
    RED = "red"
    BLUE = "blue"


class Limits(Model):
    surge: int | str = "25%"


class Spec(Model):
    """What is wanted."""

    replicas: Annotated[int, Meta(ge=0, description="How many.", examples=[3])] = 1
    min_replicas: int = 0
    image: Annotated[str, Meta(min_length=1), IMMUTABLE]
    namespace: Annotated[str, IMMUTABLE] | None = None
    ratio: Annotated[float, Meta(gt=0, lt=1)] | None = None
    mode: Literal["a", "b"] = "a"
    colour: Colour = Colour.RED
    limits: Limits = Limits()
    tags: Annotated[tuple[str, ...], Meta(max_length=2)] = ()
    weights: dict[str, int] | None = None
    extra: dict[str, Any] | None = None
    since: datetime | None = None


class FullStatus(Status):
    replicas: int = 0


class Policy(
    Resource[Annotated[Spec, rule("self.minReplicas <= self.replicas", "too few")], FullStatus],
    group="crd.test.dev",
    version="v1",
    short_names=["pol"],
    scale=Scale(),
    columns=[Column("Image", ".spec.image")],
): ...


def policy(**spec):
    typed = {"apiVersion": "crd.test.dev/v1", "kind": "Policy", "metadata": {"name": "a"}}
    return typed | {"spec": {"image": "x"} | spec}


async def test_the_server_applies_the_defaults_and_says_that_nothing_is_observed(kube):
    await kube.install(Policy)
    created = await kube.apply(policy(extra={"any": {"thing": 1}}))
    assert created["spec"] == {
        "image": "x",
        "replicas": 1,
        "minReplicas": 0,
        "mode": "a",
        "colour": "red",
        "limits": {"surge": "25%"},
        "extra": {"any": {"thing": 1}},
    }
    assert (await kube.get(created))["status"] == {"observedGeneration": -1}
    assert (await kube.client.get(Policy, "a", subresource="scale"))["spec"] == {"replicas": 1}
    assert (await kube.client.discovery.find("pol")).plural == "policies"


async def test_the_server_enforces_the_types_and_rules(kube):
    await kube.install(Policy)
    created = await kube.apply(policy())
    for spec, complaint in [
        ({"replicas": -1}, "greater than or equal to 0"),
        ({"ratio": 1}, "less than 1"),
        ({"mode": "c"}, "Unsupported value"),
        ({"colour": "green"}, "Unsupported value"),
        ({"tags": ["a", "b", "c"]}, "at most 2"),
        ({"weights": {"a": "b"}}, "must be of type integer"),
        ({"since": "noon"}, "date-time"),
        ({"minReplicas": 2}, "too few"),
        ({"image": "y"}, "cannot be changed"),
        ({"namespace": "late"}, "namespace cannot be added or removed"),
    ]:
        with pytest.raises(Invalid, match=complaint):
            await kube.patch(created, {"spec": spec})


def test_the_crd_describes_itself():
    (version,) = crd_for(Policy)["spec"]["versions"]
    spec, status = (
        version["schema"]["openAPIV3Schema"]["properties"][k] for k in ("spec", "status")
    )
    assert spec["description"] == "What is wanted."
    assert spec["properties"]["replicas"]["description"] == "How many."
    assert status["properties"]["conditions"]["x-kubernetes-list-map-keys"] == ["type"]
    assert "default" not in status["properties"]["replicas"]
    names = [column["name"] for column in version["additionalPrinterColumns"]]
    assert names == ["Ready", "Reason", "Image", "Generation", "Observed", "Message", "Age"]


def test_a_template_has_no_status():
    class Template(
        Resource[Limits, None], group="crd.test.dev", version="v1", namespaced=False
    ): ...

    crd = crd_for(Template)
    (version,) = crd["spec"]["versions"]
    assert crd["spec"]["scope"] == "Cluster"
    assert "subresources" not in version
    assert "status" not in version["schema"]["openAPIV3Schema"]["properties"]
    assert decode_as(Template, b'{"metadata": {"name": "a"}}').spec == Limits()


class Nested(Model):
    children: "list[Nested]"


class Mixed(Model):
    value: bool | str


class WithSet(Model):
    value: set[str]


class EitherModel(Model):
    value: Mixed | WithSet


class Random(Model):
    token: str = msgspec.field(default_factory=secrets.token_hex)


class NoDefault(Model):
    value: str | None


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        (EitherModel, "the types of Odd cannot be used"),
        (Random, "the default of Odd.spec.token varies"),
        (NoDefault, "add `= None`"),
        (Nested, r"Odd.spec.children\[\] contains itself"),
        (Mixed, "Odd.spec.value is a union"),
        (WithSet, "Odd.spec.value has a type that a CRD cannot express"),
    ],
)
def test_a_type_that_no_crd_can_hold_is_named(spec, complaint):
    class Odd(Resource[spec, Status], group="crd.test.dev", version="v1"): ...

    with pytest.raises(InputError, match=complaint):
        crd_for(Odd)


def test_decoding_forgives_the_conditions_of_others_and_names_a_bad_field():
    status = {
        "replicas": "outdated",
        "observedGeneration": "7",
        "conditions": [{"type": "Odd", "status": True}, "junk"],
    }
    decoded = decode_as(Policy, json.dumps(policy() | {"status": status}).encode())
    assert [(each.type, each.status) for each in decoded.status.conditions] == [("Odd", "True")]
    with pytest.raises(Undecodable, match=r"spec.limits.surge: Expected `int \| str`"):
        decode_as(Policy, json.dumps(policy(limits={"surge": []})).encode())
