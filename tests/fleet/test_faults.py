"""Whatever goes wrong on the way, the kiosk is left with a whole release, old or new."""

import json
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from collection.errors import CollectionError
from collection.fleet.enrolment import Fleet
from collection.releases import layout
from collection.releases.reader import NewerFormat
from collection.updates import connection, fetching, offer, sources, trust
from collection.updates.connection import Server, TokenRefused, Unreachable
from collection.updates.fetching import CannotStore, fetch_release
from collection.updates.offer import BadRelease
from collection.updates.reporting import send_report
from tests.catalogue.workshop import catalogue, folder, snapshot
from tests.fleet.gallery import (
    NEW,
    OLD,
    report,
    shelve,
    shelve_in_store,
    shown,
    static_server,
    studio_process,
)

__all__ = ["catalogue", "folder"]
HOOP = "2/records/hoop/source.json"


@pytest.fixture
def served(tmp_path):
    releases = shelve(tmp_path / "server", 2, NEW, day=9)
    with static_server(releases.parent) as (address, _):
        yield releases, Server(address, timeout=300)


def test_a_revoked_token_and_then_a_studio_killed_in_mid_download(catalogue, kiosk, monkeypatch):
    large = NEW | {"media/large.tif": bytes(40_000_000)}  # more than the sockets can hold
    releases, fleet = shelve(catalogue.folder, 2, large), Fleet(catalogue)
    trust.accept(kiosk, fleet.key())
    id, revoked = fleet.enrol("Door")
    fleet.revoke(id)
    with studio_process(catalogue.folder) as (studio, address):
        with pytest.raises(TokenRefused, match="Fleet page"):
            fetch_release(Server(address, revoked, timeout=300), kiosk)
        with pytest.raises(TokenRefused):
            send_report(Server(address, revoked, timeout=300), report(screenshot=bytes(150_000)))
        assert shown(kiosk) == OLD

        def body(response):
            for piece in connection.body(response):
                yield piece
                if response.url.path.endswith("large.tif"):
                    studio.kill()

        monkeypatch.setattr(sources, "body", body)
        server = Server(address, fleet.new_token(id), timeout=300)
        with pytest.raises(Unreachable, match="Cannot reach"):
            fetch_release(server, kiosk)
        assert studio.wait() == -signal.SIGKILL
    assert shown(kiosk) == OLD
    assert fetch_release(releases, kiosk).downloaded == 1  # the others were kept
    assert shown(kiosk) == large


@pytest.mark.parametrize(
    ("fault", "endings"),
    [
        pytest.param("killed", {(-9, "old"), (-9, "new"), (0, "new")}, marks=pytest.mark.slow),
        ("full", {(28, "old"), (0, "new")}),
    ],
)
@pytest.mark.parametrize("made", [shelve_in_store, pytest.param(shelve, marks=pytest.mark.slow)])
def test_a_process_that_is_killed_or_cannot_write_at_any_step(served, kiosk, tmp_path, fault, endings, made):
    for number, files in ((2, OLD | {"unused.json": b"{}"}), (3, OLD)):  # so that there is one to prune
        fetch_release(made(tmp_path / "earlier", number, files, day=number), kiosk)
    made(served[0].parent, 4, NEW, day=9)
    command = [sys.executable, "-m", "tests.fleet.interrupted", fault, served[1].address, kiosk]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    runs = [json.loads(line) for line in printed.splitlines()]
    assert {(ending, left) for ending, left, _ in runs} == endings
    assert {afterwards for *_, afterwards in runs} == {"new"}


def test_the_last_of_the_disk_is_left_free(served, kiosk, monkeypatch):
    before, usage = snapshot(kiosk), shutil.disk_usage(kiosk)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=fetching.SPARE_BYTES + 100))
    with pytest.raises(CannotStore, match="No space left"):
        fetch_release(served[1], kiosk)
    assert snapshot(kiosk) == before


@pytest.mark.parametrize(
    ("path", "spoil", "complaint"),
    [
        (HOOP, lambda was: was[:-1], "cut short or has changed"),
        (HOOP, lambda was: was.upper(), "cut short or has changed"),
        (HOOP, lambda was: was * 3, "larger than 5,000 bytes"),
        (HOOP, None, "hoop/source.json"),
        ("2/manifest.json", lambda was: was + b" ", "manifest has changed"),
        ("current.json", lambda was: was[:20], "not in the release format"),
        ("current.json", lambda _: b"<html>Sign in to the Wi-Fi</html>", "not in the release format"),
        ("current.json", lambda _: b"[" * 9000, "not in the release format"),
        ("current.json", lambda was: was + b" " * offer.MAX_POINTER_BYTES, "larger than"),
        ("current.json", lambda was: was.replace(b": 2,", b': "../2",'), "not in the release format"),
    ],
)
def test_a_damaged_source_changes_nothing(served, kiosk, monkeypatch, path, spoil, complaint):
    monkeypatch.setattr(fetching, "MAX_FILE_BYTES", 5000)
    file = served[0] / path
    whole = file.read_bytes()
    file.write_bytes(spoil(whole)) if spoil else file.unlink()
    for source in served:
        with pytest.raises(CollectionError, match=complaint):
            fetch_release(source, kiosk)
        assert shown(kiosk) == OLD
    file.write_bytes(whole)
    fetch_release(served[1], kiosk)
    assert shown(kiosk) == NEW


@pytest.mark.parametrize(
    "path",
    [
        *("../escaped", "media/../../../escaped", "{root}/escaped", "..\\escaped", "a//b", "", "a\n", "a?b"),
        *(".fetched", "manifest.json", "media", "a/" * 9 + "b", "a" * 300),
    ],
)
def test_a_manifest_whose_paths_leave_its_folder_or_clash_is_refused(served, kiosk, tmp_path, path):
    known = layout.digest(b"picture")  # which the kiosk holds, so it need not even be served
    shelve(served[0].parent, 2, NEW, files={"media/a.svg": known, path.format(root=tmp_path): known})
    before = snapshot(tmp_path)
    with pytest.raises(BadRelease, match=r"not a path inside|one name for two"):
        fetch_release(served[1], kiosk)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("where", ["pointer", "manifest"])
def test_a_newer_format_is_declined(served, kiosk, where):
    shelve(served[0].parent, 2, NEW, format=3, files="laid out some other way")
    if where == "pointer":
        (served[0] / "current.json").write_text('{"format": 3}')
    before = snapshot(kiosk)
    with pytest.raises(NewerFormat, match=r"format 3.*Upgrade the kiosk"):
        fetch_release(served[1], kiosk)
    assert snapshot(kiosk) == before


def test_a_server_that_is_silent_or_drips_is_given_up(served, kiosk, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(Unreachable, match="timed out"):
        fetch_release(Server(f"http://127.0.0.1:{silent.getsockname()[1]}", timeout=0.05), kiosk)
    monkeypatch.setattr(connection, "_LONGEST_ANSWER_SECONDS", -1)
    with pytest.raises(Unreachable, match="too slowly"):
        fetch_release(served[1], kiosk)
    assert shown(kiosk) == OLD


def test_a_refused_connection_is_told_without_an_error_number(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Unreachable, match=r"\d: Connection refused\. Check"):
            fetch_release(Server(f"http://127.0.0.1:{deaf.getsockname()[1]}", "token"), tmp_path)
