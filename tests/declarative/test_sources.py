"""Folders, web servers and repositories. None of this needs a cluster."""

import asyncio
import http.server
import itertools
import subprocess
import threading

import pytest

from kubesettle.declarative import Declarative, Git, Http
from kubesettle.declarative.problems import Unavailable, Unusable
from kubesettle.declarative.versions import latest_in, rank
from kubesettle.documents import dump
from kubesettle.errors import InputError
from tests.declarative.packages import App, app, channels, config, names, rendered, write

VERSIONS = {"1.9.0": [config("nine")], "1.10.0": [config("ten")], "2.0.0": [config("two")]}


@pytest.fixture
def folder(tmp_path):
    return channels(tmp_path / "channels", VERSIONS, stable=["1.10.0", "1.9.0"])


@pytest.fixture
def web(folder):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def do_GET(self):
            server.seen.append((self.path, self.headers["Authorization"]))
            if answer := server.answers.get(self.path):
                answer(self)
            else:
                super().do_GET()

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.seen, server.answers = f"http://127.0.0.1:{server.server_port}", [], {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def git(repository, *arguments):
    settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgSign=false"]
    command = ["git", "-C", repository, *(f for each in settings for f in ("-c", each)), *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit(repository):
    git(repository, "add", ".")
    git(repository, "commit", "--message=Change")
    return git(repository, "rev-parse", "HEAD")


@pytest.fixture
def repository(folder):
    git(folder.parent, "init")
    commit(folder.parent)
    return folder.parent


@pytest.fixture(params=["folder", "http", "git"])
def source(request, folder):
    if request.param == "http":
        return Http(request.getfixturevalue("web").url)
    if request.param == "git":
        return Git(request.getfixturevalue("repository").as_uri(), path="channels")
    return folder


async def test_the_version_wins_and_else_the_channels_highest(source):
    controller = Declarative(App, source)
    assert names(await rendered(controller)) == ["ten"]
    assert names(await rendered(controller, app(channel="absent", version="2.0.0"))) == ["two"]
    for spec, reason in [
        ({"channel": "beta"}, "ChannelNotFound"),
        ({"version": "3"}, "VersionNotFound"),
    ]:
        with pytest.raises(Unusable, match="there is no") as raised:
            await rendered(controller, app(**spec))
        assert raised.value.reason == reason


@pytest.mark.parametrize("field", ["version", "channel"])
@pytest.mark.parametrize(
    "value", ["..", "../app/2.0.0", "/x", "-x", "1?x", "%2e", "a\n", "a" * 300]
)
async def test_a_spec_cannot_lead_out_of_the_package(web, field, value):
    with pytest.raises(Unusable, match=f"spec.{field} cannot be"):
        await rendered(Declarative(App, Http(web.url)), app(**{field: value}))
    assert web.seen == []


def test_versions_are_ordered_as_semver_says():
    ascending = [
        "0.9",
        "1.0.0-2",
        "1.0.0-10",
        "1.0.0-a",
        "1.0.0-a.1",
        "1.0.0-b",
        "v1",
        "1.2.0+x",
        "1.10.0",
    ]
    assert all(rank(low) < rank(high) for low, high in itertools.pairwise(ascending))


@pytest.mark.parametrize(
    ("entries", "latest"),
    [
        ("{name: app, version: 1.0.0}, {name: other, version: 2.0.0}", "1.0.0"),
        ("{name: app, version: 1.0.0}, {version: 2.0.0}", "1.0.0"),
        ("{version: nightly}, {version: 0.0.1}", "0.0.1"),
        ("{version: nightly}", "nightly"),
    ],
)
def test_a_channel_gives(entries, latest):
    assert latest_in(f"manifests: [{entries}]".encode(), "stable", "app") == latest


@pytest.mark.parametrize(
    ("channel", "problem"),
    [
        ("", "a channel is written"),
        ("- 1.0.0", "a channel is written"),
        ("manifests: [", "stable:"),
        ("manifests: [1.0.0]", r"manifests\[0\] has no version"),
        ("manifests: [{version: 1.10}]", "put it in quotes"),  # as a number it is 1.1
        ("manifests: [{version: ../x}]", "cannot be '../x'"),
        ("manifests: [{name: other, version: 1.0.0}]", "no version of app: it lists other"),
    ],
)
def test_a_bad_channel_is_explained(channel, problem):
    with pytest.raises(Unusable, match=problem):
        latest_in(channel.encode(), "stable", "app")


async def test_a_plain_folder_or_file_is_the_package(tmp_path):
    files = {"a.yaml": [config("a")], "more/b.YML": [config("b")], "README.md": "# About"}
    write(tmp_path, files | {"._a.yaml": "\0", ".git/c.yaml": [config("c")]})
    assert names(await rendered(Declarative(App, tmp_path))) == ["a", "b"]
    assert names(await rendered(Declarative(App, tmp_path / "a.yaml"))) == ["a"]


@pytest.mark.parametrize(
    ("target", "problem"), [("gone.yaml", "leads to no file"), (".", "circle")]
)
async def test_a_broken_link_is_not_taken_for_a_removed_file(tmp_path, target, problem):
    write(tmp_path, {"a.yaml": [config("a")]})
    (tmp_path / "b.yaml").symlink_to(target)
    with pytest.raises(Unusable, match=problem):
        await rendered(Declarative(App, tmp_path))


async def test_a_folder_that_vanishes_is_unavailable(folder):
    controller = Declarative(App, folder)
    folder.rename(folder.with_name("moved"))
    with pytest.raises(Unavailable, match="cannot read"):
        await rendered(controller)


async def test_many_resources_share_one_download(web):
    controller = Declarative(App, Http(web.url, headers={"Authorization": "Bearer t"}))
    await asyncio.gather(*(rendered(controller, app(f"a{n}")) for n in range(5)))
    await rendered(controller)
    assert web.seen == [("/stable", "Bearer t"), ("/packages/app/1.10.0/manifest.yaml", "Bearer t")]


async def test_credentials_do_not_follow_a_redirect(web):
    moved = "/packages/app/2.0.0/manifest.yaml"
    web.answers["/a.yaml"] = lambda h: h.wfile.write(
        b"HTTP/1.0 302 x\r\nLocation: %b\r\n\r\n" % moved.encode()
    )
    source = Http(f"{web.url}/a.yaml", headers={"Authorization": "Bearer t"})
    assert names(await rendered(Declarative(App, source))) == ["two"]
    assert web.seen == [("/a.yaml", "Bearer t"), (moved, None)]


@pytest.mark.parametrize(
    "framing", ["Content-Length: 999\r\n\r\n", "Transfer-Encoding: chunked\r\n\r\nfff\r\n"]
)
async def test_half_a_download_is_not_a_package(web, framing):
    half = f"HTTP/1.1 200 OK\r\n{framing}{dump([config('a')])}".encode()
    web.answers["/a.yaml"] = lambda handler: handler.wfile.write(half)
    with pytest.raises(Unavailable, match="cut short"):
        await rendered(Declarative(App, Http(f"{web.url}/a.yaml")))


async def test_a_silent_server_times_out(web):
    web.answers["/stable"] = lambda handler: handler.rfile.read()
    with pytest.raises(Unavailable, match="timed out"):
        await rendered(Declarative(App, Http(web.url, timeout=0.1)))


async def test_only_a_pinned_version_outlasts_an_outage(web):
    controller = Declarative(App, Http(web.url, refresh=0))
    await rendered(controller)
    await rendered(controller, app(version="2.0.0"))
    web.answers = {path: lambda handler: handler.send_error(503) for path, _ in web.seen}
    assert names(await rendered(controller, app(version="2.0.0"))) == ["two"]
    with pytest.raises(Unavailable, match="answered 503"):
        await rendered(controller)


async def test_git_follows_a_branch_and_keeps_to_a_commit(repository, folder):
    first = git(repository, "rev-parse", "HEAD")
    following, pinned = (
        Declarative(App, Git(str(repository), ref=ref, path="channels", refresh=0))
        for ref in ("HEAD", first)
    )
    assert names(await rendered(following)) == ["ten"]
    (folder / "packages/app/1.10.0/manifest.yaml").unlink()
    write(folder, {"packages/app/1.10.0/other.yaml": [config("changed")]})
    commit(repository)
    assert names(await rendered(following)) == ["changed"]
    assert names(await rendered(pinned)) == ["ten"]


async def test_git_recovers_from_a_failed_fetch(repository):
    controller = Declarative(App, Git(str(repository), ref="later", path="channels", refresh=0))
    with pytest.raises(Unavailable, match=r"cannot fetch .*@later"):
        await rendered(controller)
    git(repository, "branch", "later")
    assert names(await rendered(controller)) == ["ten"]


async def test_a_git_server_that_hangs_is_given_up(web):
    web.answers["/r/info/refs?service=git-upload-pack"] = lambda handler: handler.rfile.read()
    url = f"{web.url}/r".replace("://", "://user:hunter22@")
    with pytest.raises(Unavailable, match="took longer than") as raised:
        await rendered(Declarative(App, Git(url, timeout=0.5)))
    assert "hunter22" not in str(raised.value)


async def test_a_link_in_a_repository_stays_within_it(repository, folder, tmp_path_factory):
    outside = write(tmp_path_factory.mktemp("outside"), {"private.yaml": [config("private")]})
    (folder / "packages/app/1.10.0/link.yaml").symlink_to(outside / "private.yaml")
    commit(repository)
    with pytest.raises(Unusable, match=r"link\.yaml leads out of the repository"):
        await rendered(Declarative(App, Git(str(repository), path="channels")))


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda: Declarative(App, "no/such/folder"), "there is no folder"),
        (lambda: Declarative(App, "https://example.com/x"), r"write Http\(url\)"),
        (lambda: Declarative(App, list, operator_version="new"), "like 1.4.0"),
        (lambda: Declarative(App, list, status_fields="healthy"), "status_fields is a list"),
        (lambda: Declarative(App, list, name="more", primary=False), "must be primary"),
        (lambda: Http("example.com"), "begins with https://"),
        (lambda: Http("https://user:pass@example.com"), "pass headers="),
        (lambda: Git("repository", ref="--depth=2"), "a branch, tag or commit"),
        (lambda: Git("repository", path="../x"), "within the repository"),
    ],
)
def test_a_wrong_declaration_is_refused_at_once(make, problem):
    with pytest.raises(InputError, match=problem):
        make()
