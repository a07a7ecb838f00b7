"""What can be known of kinds without a cluster, so that rendering needs none. Pure."""

import contextlib
from collections.abc import Iterable

from kubesettle.model.identity import CRD, Json, Kind

_CLUSTER_SCOPED = {
    "": "ComponentStatus Namespace Node PersistentVolume",
    "admissionregistration.k8s.io": "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding "
    "MutatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding "
    "ValidatingWebhookConfiguration",
    "apiextensions.k8s.io": "CustomResourceDefinition",
    "apiregistration.k8s.io": "APIService",
    "apps": "",
    "autoscaling": "",
    "batch": "",
    "certificates.k8s.io": "CertificateSigningRequest ClusterTrustBundle",
    "coordination.k8s.io": "",
    "discovery.k8s.io": "",
    "events.k8s.io": "",
    "flowcontrol.apiserver.k8s.io": "FlowSchema PriorityLevelConfiguration",
    "networking.k8s.io": "IPAddress IngressClass ServiceCIDR",
    "node.k8s.io": "RuntimeClass",
    "policy": "",
    "rbac.authorization.k8s.io": "ClusterRole ClusterRoleBinding",
    "resource.k8s.io": "DeviceClass ResourceSlice",
    "scheduling.k8s.io": "PriorityClass",
    "storage.k8s.io": "CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass",
}


def is_built_in(kind: Kind) -> bool:
    return kind.group in _CLUSTER_SCOPED


def definitions_in(objects: Iterable[Json]) -> dict[Kind, Json]:
    """The CRDs among the objects, by the kinds that they serve. A malformed one serves none."""
    found = {}
    for crd in (each for each in objects if Kind.of(each) == CRD):
        with contextlib.suppress(KeyError, TypeError):
            spec = crd["spec"]
            for version in spec["versions"]:
                if version["served"]:
                    found[Kind(f"{spec['group']}/{version['name']}", spec["names"]["kind"])] = crd
    return found


def is_namespaced(kind: Kind, definitions: dict[Kind, Json]) -> bool:
    """A kind that is not known here is taken to be. On applying, the cluster has the last word."""
    if kind in definitions:
        return bool(definitions[kind]["spec"].get("scope") != "Cluster")
    return kind.name not in _CLUSTER_SCOPED.get(kind.group, "").split()
