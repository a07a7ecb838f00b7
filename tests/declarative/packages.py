"""Small packages and resources for the tests of declarative operators."""

from pathlib import Path

from kubesettle import Controller, Kind, Resource
from kubesettle.declarative import AddonStatus, PatchableSpec
from kubesettle.declarative.preview import previews
from kubesettle.documents import Document, dump

EXAMPLE = Path(__file__).parents[2] / "examples" / "addon"
RBAC = "rbac.authorization.k8s.io/v1"
CLUSTER_ROLE = Kind(RBAC, "ClusterRole")
SERVICE_ACCOUNT = Kind("v1", "ServiceAccount")
LEGACY = Kind("legacy.example.com/v1", "Guestbook")


class App(Resource[PatchableSpec, AddonStatus], group="declarative.example.com", version="v1"): ...


def manifest(kind, name, namespace=None, annotations=None, **body):
    api_version, kind_name = kind if isinstance(kind, tuple) else ("v1", kind)
    given = {"name": name, "namespace": namespace, "annotations": annotations}
    metadata = {key: value for key, value in given.items() if value}
    return {"apiVersion": api_version, "kind": kind_name, "metadata": metadata, **body}


def app(name="sample", namespace=None, **spec):
    return manifest(App.definition.kind, name, namespace, spec=spec)


def config(name, namespace=None, **data):
    return manifest("ConfigMap", name, namespace, data=data or {"key": "value"})


def deployment(name="web", image="nginx:1", **spec):
    pod = {"containers": [{"name": "web", "image": image}]}
    template = {"metadata": {"labels": {"app": name}}, "spec": pod}
    spec = {"selector": {"matchLabels": {"app": name}}, "template": template, **spec}
    return manifest(("apps/v1", "Deployment"), name, spec=spec)


def crd(kind, scope="Namespaced", plural=None, **properties):
    plural = plural or f"{kind.name.lower()}s"
    version = {
        "name": kind.version,
        "served": True,
        "storage": True,
        "schema": {"openAPIV3Schema": {"type": "object", "properties": properties}},
    }
    if "status" in properties:
        version["subresources"] = {"status": {}}
    names = {"kind": kind.name, "plural": plural}
    return manifest(
        ("apiextensions.k8s.io/v1", "CustomResourceDefinition"),
        f"{plural}.{kind.group}",
        spec={"group": kind.group, "scope": scope, "names": names, "versions": [version]},
    )


def fields(**types):
    return {"type": "object", "properties": {name: {"type": t} for name, t in types.items()}}


def legacy_crd():
    """Someone else's, from before observedGeneration."""
    status = fields(healthy="boolean", phase="string", version="string")
    condition = fields(
        **dict.fromkeys(("type", "status", "reason", "message", "lastTransitionTime"), "string")
    )
    status["properties"] |= {
        "errors": {"type": "array", "items": {"type": "string"}},
        "conditions": {"type": "array", "items": condition},
    }
    return crd(LEGACY, spec=fields(version="string", channel="string"), status=status)


def write(root, files):
    """A list stands for a file of those objects."""
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content if isinstance(content, str) else dump(content))
    return root


def channels(root, versions, stable=None):
    listed = [{"name": "app", "version": version} for version in stable or list(versions)[:1]]
    packages = {f"packages/app/{version}/manifest.yaml": v for version, v in versions.items()}
    return write(root, packages | {"stable": [{"manifests": listed}]})


async def rendered(controller, resource=None):
    [preview] = await previews([controller], [Document(resource or app(), "test")], "home")
    return [document.object for document in preview.rendered.documents]


def names(objects):
    return [obj["metadata"]["name"] for obj in objects]


def condition(obj, condition_type):
    conditions = obj.get("status", {}).get("conditions", ())
    return next((each for each in conditions if each["type"] == condition_type), {})


def stalled(reason):
    return lambda obj: condition(obj, "Stalled").get("reason") == reason


async def listed(kube, kind, namespace=None):
    """The names of the children of any controller."""
    return names(await kube.client.list(kind, namespace, selector="kubesettle.dev/controller"))


def applying(*children, adopt=False, **options):
    controller = Controller(App, **options)

    @controller.reconcile
    async def reconcile(resource, run):
        for child in children:
            await run.apply(child, adopt=adopt)

    return controller
