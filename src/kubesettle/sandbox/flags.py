"""How each server is configured. Files are named relative to the sandbox's folder."""

import platform

# Left out: whatever would taint the simulated node or evict from it (it sends no heartbeats),
# and whatever needs a cloud or a real kubelet. Older servers know only these short names.
_CONTROLLERS = (
    "clusterrole-aggregation",
    "cronjob",
    "daemonset",
    "deployment",
    "disruption",
    "endpoint",
    "endpointslice",
    "garbagecollector",
    "job",
    "namespace",
    "persistentvolume-binder",
    "pv-protection",
    "pvc-protection",
    "replicaset",
    "replicationcontroller",
    "resourcequota",
    "root-ca-cert-publisher",
    "serviceaccount",
    "serviceaccount-token",
    "statefulset",
    "ttl-after-finished",
)


def etcd(url: str, peer_url: str) -> list[str]:
    mutual_tls = (
        "cert-file=etcd.crt",
        "key-file=etcd.key",
        "trusted-ca-file=etcd-ca.crt",
        "client-cert-auth",
    )
    return [
        "--data-dir=etcd-data",
        f"--listen-client-urls={url}",
        f"--advertise-client-urls={url}",
        f"--listen-peer-urls={peer_url}",
        f"--initial-advertise-peer-urls={peer_url}",
        f"--initial-cluster=default={peer_url}",
        *(f"--{side}{flag}" for side in ("", "peer-") for flag in mutual_tls),
        # A lone member still sits out an election before it serves.
        "--heartbeat-interval=20",
        "--election-timeout=100",
    ]


def etcd_environment() -> dict[str, str]:
    """Settings that not every etcd knows: an unknown flag is fatal, an unknown variable is not."""
    environment = {
        "ETCD_UNSAFE_NO_FSYNC": "true",
        "ETCD_EXPERIMENTAL_WATCH_PROGRESS_NOTIFY_INTERVAL": "5s",
    }
    if platform.machine() in ("aarch64", "arm64"):
        environment["ETCD_UNSUPPORTED_ARCH"] = "arm64"
    return environment


def apiserver(port: int, etcd_url: str, *, controllers: bool) -> list[str]:
    # Each of these plugins waits for a controller to finish its work.
    unserved = ["TaintNodesByCondition", *([] if controllers else ["ServiceAccount"])]
    return [
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        f"--secure-port={port}",
        "--tls-cert-file=apiserver.crt",
        "--tls-private-key-file=apiserver.key",
        "--client-ca-file=ca.crt",
        "--authorization-mode=RBAC",
        f"--etcd-servers={etcd_url}",
        "--etcd-cafile=etcd-ca.crt",
        "--etcd-certfile=etcd-client.crt",
        "--etcd-keyfile=etcd-client.key",
        "--service-account-issuer=https://kubernetes.default.svc",
        "--service-account-key-file=service-account.key",
        "--service-account-signing-key-file=service-account.key",
        "--service-cluster-ip-range=10.96.0.0/16",
        "--endpoint-reconciler-type=none",  # a loopback address is not a valid endpoint
        "--allow-privileged",
        f"--disable-admission-plugins={','.join(unserved)}",
    ]


def controller_manager() -> list[str]:
    return [
        "--kubeconfig=kubeconfig",
        "--secure-port=0",
        "--leader-elect=false",
        f"--controllers={','.join(_CONTROLLERS)}",
        "--root-ca-file=ca.crt",
        "--service-account-private-key-file=service-account.key",
        "--flex-volume-plugin-dir=volume-plugins",  # or it creates one under /usr/libexec
        "--kube-api-qps=1000",
        "--kube-api-burst=2000",
    ]
