"""A clean CRD and a clean object, for tests to spoil."""

from kubesettle import Model, Resource, Status
from kubesettle.model.crd import crd_for
from kubesettle.model.merge import merged

TIME = "2024-01-01T00:00:00Z"


class LampSpec(Model):
    watts: int = 0


class Lamp(Resource[LampSpec, Status], group="lint.example.com", version="v1"): ...


def crd(status=(), **version):
    """Both are merge patches: for the schema of the status, and for the version."""
    definition = crd_for(Lamp)
    if status != ():
        version["schema"] = {"openAPIV3Schema": {"properties": {"status": status}}}
    definition["spec"]["versions"] = [merged(definition["spec"]["versions"][0], version)]
    return definition


def condition(type_, status="True", generation=2, **more):
    whole = {"type": type_, "status": status, "reason": "Why", "lastTransitionTime": TIME}
    return merged(whole, {"observedGeneration": generation, **more})


def lamp(*conditions, observed=2, generation=2, **metadata):
    return {
        "apiVersion": "lint.example.com/v1",
        "kind": "Lamp",
        "metadata": {"name": "desk", "uid": "1", "generation": generation, **metadata},
        "status": merged({}, {"observedGeneration": observed, "conditions": list(conditions)}),
    }


def on_conditions(patch):
    return {"properties": {"conditions": patch}}


def on_each_condition(**fields):
    return on_conditions({"items": {"properties": fields}})


NO_STAMP = {"default": None, "properties": {"observedGeneration": None}}
NO_STAMPS = {
    "default": None,
    "properties": {"observedGeneration": None}
    | on_each_condition(observedGeneration=None)["properties"],
}
STRING_STAMP = {"type": "string", "format": None, "default": None}
FAULTY_CRDS = [
    ("error no-observed-generation", crd(NO_STAMPS)),
    ("error no-status-subresource", crd(subresources=None)),
    (
        "error mistyped-observed-generation",
        crd(on_each_condition(observedGeneration=STRING_STAMP | {"minimum": None})),
    ),
    ("warning partial-observed-generation", crd(NO_STAMP)),
    ("warning partial-observed-generation", crd(on_each_condition(observedGeneration=None))),
    ("warning no-default-generation", crd({"default": None})),
    ("warning no-default-generation", crd({"default": None, "required": ["conditions"]})),
    (
        "warning conditions-not-a-map",
        crd(on_conditions({"x-kubernetes-list-type": None, "x-kubernetes-list-map-keys": None})),
    ),
    ("warning nonstandard-conditions", crd(on_each_condition(message=None))),
    ("warning no-printer-column", crd(additionalPrinterColumns=None)),
]
