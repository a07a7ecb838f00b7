"""Which cluster to talk to, and as whom. Resolved as kubectl does, so that both mean the same."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from kubesettle.client.kubeconfig import Kubeconfig, Section
from kubesettle.errors import InputError

__all__ = ["Config", "load_config"]

SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
_EXEC_VERSIONS = ("client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1")
_EXEC_EXTENSION = "client.authentication.k8s.io/exec"


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """A program that prints credentials: the `exec` entry of a kubeconfig's user."""

    api_version: str
    command: str
    args: tuple[str, ...] = field(default=(), repr=False)
    env: Mapping[str, str] = field(default_factory=dict, repr=False)
    interactive_mode: str = "IfAvailable"
    install_hint: str = ""
    provide_cluster_info: bool = False
    cluster_config: Any = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class Config:
    """How to reach one cluster. Certificates and keys are PEM, or the path of a PEM file."""

    server: str
    namespace: str = "default"
    context: str = ""

    certificate_authority: bytes | Path | None = field(default=None, repr=False)
    tls_server_name: str | None = None
    insecure: bool = False
    proxy_url: str | None = field(default=None, repr=False)

    token: str | None = field(default=None, repr=False)
    token_file: str | Path | None = None
    basic_auth: tuple[str, str] | None = field(default=None, repr=False)
    client_certificate: bytes | Path | None = field(default=None, repr=False)
    client_key: bytes | Path | None = field(default=None, repr=False)
    plugin: Plugin | None = None

    impersonate: str | None = None
    impersonate_groups: tuple[str, ...] = ()
    impersonate_uid: str | None = None
    impersonate_extra: Mapping[str, Sequence[str]] = field(default_factory=dict)


def load_config(
    kubeconfig: str | Path | None = None,
    context: str | None = None,
    *,
    impersonate: str | None = None,
    impersonate_groups: Sequence[str] = (),
    impersonate_uid: str | None = None,
) -> Config:
    """Read the given kubeconfig, else KUBECONFIG, else ~/.kube/config, else the Pod's account."""
    files = Kubeconfig.load(kubeconfig)
    if name := context or files.current_context:
        config = _from_context(files, name)
    elif _in_pod():
        config = _from_pod()
    else:
        raise InputError(files.why_no_context())
    config = replace(
        config,
        impersonate=impersonate or config.impersonate,
        impersonate_groups=tuple(impersonate_groups) or config.impersonate_groups,
        impersonate_uid=impersonate_uid or config.impersonate_uid,
    )
    if not config.impersonate and (
        config.impersonate_groups or config.impersonate_uid or config.impersonate_extra
    ):
        raise InputError("to impersonate a group, a uid or extras, name a user too, with --as")
    return config


def _in_pod() -> bool:
    return bool(
        os.environ.get("KUBERNETES_SERVICE_HOST")
        and os.environ.get("KUBERNETES_SERVICE_PORT")
        and (SERVICE_ACCOUNT / "token").is_file()
    )


def _from_pod() -> Config:
    host, port = os.environ["KUBERNETES_SERVICE_HOST"], os.environ["KUBERNETES_SERVICE_PORT"]
    authority = SERVICE_ACCOUNT / "ca.crt"
    return Config(
        server=f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}",
        namespace=_default_namespace(),
        context="in-cluster",
        certificate_authority=authority if authority.is_file() else None,
        token_file=SERVICE_ACCOUNT / "token",
    )


def _default_namespace() -> str:
    if not _in_pod():
        return "default"
    try:
        name = os.environ.get("POD_NAMESPACE") or (SERVICE_ACCOUNT / "namespace").read_text()
    except OSError:
        return "default"
    return name.strip() or "default"


def _from_context(files: Kubeconfig, name: str) -> Config:
    context = files.entry("context", name)
    cluster = files.entry("cluster", context.required("cluster"))
    user = files.user_of(context)
    extra = user.section("as-user-extra")
    config = Config(
        server=_server(cluster),
        namespace=context.text("namespace") or _default_namespace(),
        context=name,
        proxy_url=cluster.text("proxy-url"),
        impersonate=user.text("as"),
        impersonate_groups=user.texts("as-groups"),
        impersonate_uid=user.text("as-uid"),
        impersonate_extra={key: extra.texts(key) for key in extra.fields},
    )
    if config.server.startswith("http://"):
        return config  # like kubectl, send no credentials in the clear
    return _with_credentials(_with_trust(config, cluster), user, cluster)


def _server(cluster: Section) -> str:
    try:
        url = urlsplit(cluster.required("server").strip())
        valid = url.scheme in ("https", "http") and url.hostname and url.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise cluster.error("server must be a URL such as https://api.example.com:6443")
    if "@" in url.netloc:
        raise cluster.error("server must not hold credentials: move them to the user's entry")
    return f"{url.scheme}://{url.netloc}{url.path.rstrip('/')}"


def _with_trust(config: Config, cluster: Section) -> Config:
    authority = cluster.pem("certificate-authority")
    insecure = cluster.flag("insecure-skip-tls-verify")
    if authority and insecure:
        raise cluster.error(
            "a certificate authority contradicts insecure-skip-tls-verify: remove one of them"
        )
    return replace(
        config,
        certificate_authority=authority,
        insecure=insecure,
        tls_server_name=cluster.text("tls-server-name"),
    )


def _with_credentials(config: Config, user: Section, cluster: Section) -> Config:
    if user.section("auth-provider").fields:
        raise user.error(
            "auth-provider is not supported: use an exec plugin instead (kubelogin for OIDC "
            "and Azure, gke-gcloud-auth-plugin for Google)"
        )
    certificate = user.pem("client-certificate")
    key = user.pem("client-key") if certificate else None
    if certificate and not key:
        raise user.error("a client certificate needs client-key or client-key-data too")
    token, token_file = user.secret("token"), user.path("tokenFile")
    username = user.text("username")
    if username and (token or token_file):
        raise user.error("a token contradicts a username and password: remove one of them")
    return replace(
        config,
        token=token,
        token_file=token_file,
        basic_auth=(username, user.text("password") or "") if username else None,
        client_certificate=certificate,
        client_key=key,
        plugin=_plugin(user.section("exec"), cluster),
    )


def _plugin(entry: Section, cluster: Section) -> Plugin | None:
    if not entry.fields:
        return None
    version = entry.text("apiVersion")
    if version not in _EXEC_VERSIONS:
        raise entry.error(
            f"apiVersion must be {' or '.join(_EXEC_VERSIONS)}: "
            "update the plugin and let it write the kubeconfig again"
        )
    mode = entry.text("interactiveMode") or ("IfAvailable" if version.endswith("beta1") else "")
    if mode not in ("Never", "IfAvailable", "Always"):
        raise entry.error("interactiveMode must be Never, IfAvailable or Always")
    command = entry.required("command")
    if os.sep in command:  # a bare name is looked up on PATH instead
        command = str(entry.path("command"))
    extensions = {
        item.text("name"): item.fields.get("extension") for item in cluster.sections("extensions")
    }
    return Plugin(
        api_version=version,
        command=command,
        args=entry.texts("args"),
        env={item.required("name"): item.text("value") or "" for item in entry.sections("env")},
        interactive_mode=mode,
        install_hint=entry.text("installHint") or "",
        provide_cluster_info=entry.flag("provideClusterInfo"),
        cluster_config=extensions.get(_EXEC_EXTENSION),
    )
