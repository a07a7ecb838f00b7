import http.client
import socket
import ssl
import subprocess
from urllib.parse import urlsplit

import pytest

from kubesettle.errors import ClusterError, InputError
from kubesettle.sandbox import Sandbox, cluster, find_program


def kubectl(sandbox, *arguments):
    return subprocess.run(["kubectl", *arguments], env=sandbox.env, capture_output=True, text=True)


def test_credentials_are_the_users_alone(sandbox):
    secrets = [sandbox.directory, sandbox.kubeconfig, *sandbox.directory.glob("*.key")]
    assert len(secrets) > 2
    assert [path for path in secrets if path.stat().st_mode & 0o077] == []


def test_etcd_admits_only_its_own_client(sandbox):
    def health(client):
        tls = ssl.create_default_context(cafile=sandbox.directory / "etcd-ca.crt")
        tls.verify_flags |= ssl.VERIFY_X509_STRICT
        if client:
            tls.load_cert_chain(*(sandbox.directory / f"{client}.{end}" for end in ("crt", "key")))
        connection = http.client.HTTPSConnection(urlsplit(sandbox.etcd_url).netloc, context=tls)
        try:
            connection.request("GET", "/health")
            return connection.getresponse().status
        finally:
            connection.close()

    assert health("etcd-client") == 200
    for stranger in (None, "admin"):
        with pytest.raises(OSError):
            health(stranger)


def test_a_service_account_token_is_accepted_and_bound_by_rbac(sandbox):
    token = kubectl(sandbox, "create", "token", "default").stdout.strip()
    denied = kubectl(
        sandbox,
        "--kubeconfig=/dev/null",
        f"--server={sandbox.server}",
        f"--certificate-authority={sandbox.directory / 'ca.crt'}",
        f"--token={token}",
        "get",
        "secrets",
    )
    assert 'User "system:serviceaccount:default:default" cannot list' in denied.stderr


def test_envtest_assets_taken_ports_and_a_restart(tmp_path, monkeypatch):
    """One boot, since each costs seconds."""
    for name in ("etcd", "kube-apiserver", "kubectl"):
        (tmp_path / name).symlink_to(find_program(name))
    monkeypatch.setenv("KUBEBUILDER_ASSETS", str(tmp_path))
    monkeypatch.setenv("HELM_KUBECONTEXT", "production")
    free_ports = cluster._free_ports
    asked = []

    def taken_at_first(count):
        asked.append(count)
        return [port, *free_ports(count - 1)] if asked.count(count) == 1 else free_ports(count)

    monkeypatch.setattr(cluster, "_free_ports", taken_at_first)
    with socket.socket() as squatter:
        squatter.bind(("127.0.0.1", 0))
        port = squatter.getsockname()[1]
        with Sandbox() as sandbox:
            assert asked == [2, 2, 1, 1]
            assert not sandbox.has_controllers
            assert "HELM_KUBECONTEXT" not in sandbox.env
            assert kubectl(sandbox, "run", "kept", "--image=app").returncode == 0

            sandbox.kill_apiserver()
            assert "refused" in kubectl(sandbox, "get", "pod", "kept").stderr
            sandbox.start_apiserver()
            assert kubectl(sandbox, "get", "pod", "kept", "-o", "name").stdout == "pod/kept\n"
    assert not sandbox.directory.exists()


def test_a_failed_boot_shows_the_right_log_and_leaves_nothing():
    sandbox = Sandbox(apiserver_args=["--no-such-flag"])
    with (
        pytest.raises(ClusterError, match=r"(?s)kube-apiserver exited.*flag: --no-such-flag"),
        sandbox,
    ):
        pass
    assert not sandbox.directory.exists()


def test_misuse_is_explained():
    with pytest.raises(InputError, match="`with` block"):
        Sandbox().kill_apiserver()
    with pytest.raises(InputError, match="list of flags"):
        Sandbox(apiserver_args="--v=2")
