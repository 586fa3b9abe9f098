"""What is fetched, which source wins, and what a kiosk keeps."""

import codecs
import json
import shutil
import ssl
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.errors import CollectionError
from collection.releases import holdings
from collection.releases.holdings import last_good_release, prune_fetched
from collection.updates import offer
from collection.updates.connection import Server, Unreachable
from collection.updates.fetching import fetch_release
from collection.updates.reporting import TakesNoReports, send_report
from tests.catalogue.workshop import snapshot
from tests.fleet.gallery import NEW, OLD, Static, report, shelve, shown, static_server

TOP = "records/top/source.json"


def edition(word):
    return OLD | {TOP: word.encode()}


def held(data):
    return [release.read(TOP).decode() for release in holdings.held(data)]


@pytest.fixture
def server(tmp_path):
    with static_server(tmp_path / "server") as (address, asked):
        yield Server(address, timeout=300), asked


def test_only_changed_files_travel_though_both_releases_are_number_1(server, kiosk, tmp_path):
    (source, asked), starter = server, snapshot(kiosk / "releases/1")
    shelve(tmp_path / "server", 1, NEW)
    fetched = fetch_release(source, kiosk)
    assert (fetched.outcome, fetched.release.number, shown(kiosk)) == ("switched", 1, NEW)
    names = [path.removeprefix("/releases/") for path, _ in asked]
    assert names == ["current.json", "1/manifest.json", f"1/{TOP}", "1/records/hoop/source.json"]
    assert snapshot(kiosk / "releases/1") == starter
    assert (fetch_release(source, kiosk).outcome, len(asked)) == ("unchanged", 5)


def test_a_restored_studio_is_followed_though_its_release_is_earlier(server, kiosk, tmp_path):
    for era, (word, day) in enumerate((("first", 5), ("restored", 2), ("first", 5))):
        shelve(tmp_path / "server", 7, edition(word), day=day, turn=(era, 0))
        fetch_release(server[0], kiosk)
        assert shown(kiosk) == edition(word)
    assert held(kiosk) == ["restored", "first", "old top"]


@pytest.mark.parametrize("stick_first", [True, False])
@pytest.mark.parametrize(("stick_day", "winner"), [(4, "studio"), (6, "stick")])
def test_a_stick_and_a_studio_settle_on_the_later_release(
    server, kiosk, tmp_path, stick_first, stick_day, winner
):
    shelve(tmp_path / "server", 3, edition("studio"), day=5)
    both = [shelve(tmp_path / "stick", 3, edition("stick"), day=stick_day), server[0]][
        :: 1 if stick_first else -1
    ]
    outcomes = [fetch_release(source, kiosk).outcome for source in both * 3]
    assert (shown(kiosk), "switched" in outcomes[2:]) == (edition(winner), False)
    shelve(tmp_path / "server", 4, edition("next"), day=7)
    for source in both:
        fetch_release(source, kiosk)
    assert shown(kiosk) == edition("next")


def test_a_stick_and_a_studio_that_is_restored_to_before_it_settle_too(server, kiosk, tmp_path):
    stick = shutil.copytree(shelve(tmp_path / "server", 3, edition("both"), day=5), tmp_path / "stick")
    fetch_release(stick, kiosk)
    fetch_release(server[0], kiosk)
    shelve(tmp_path / "server", 2, edition("restored"), day=4, turn=(6, 0))
    outcomes = [fetch_release(source, kiosk).outcome for source in [server[0], stick] * 2]
    assert outcomes == ["switched", "older", "unchanged", "older"]


def test_a_release_from_a_studio_with_a_wrong_clock_does_not_shut_out_later_ones(kiosk, tmp_path):
    misdated = shelve(tmp_path / "first", 2, edition("misdated"), published="2999-01-01T00:00:00+00:00")
    mended = shelve(tmp_path / "second", 3, edition("mended"), day=5)
    outcomes = [fetch_release(stick, kiosk).outcome for stick in (misdated, mended, misdated)]
    assert (outcomes, shown(kiosk)) == (["switched", "switched", "older"], edition("mended"))


def test_releases_that_were_published_in_the_folder_are_never_lost(kiosk, tmp_path):
    shelve(kiosk, 2, edition("curators'"), day=2)
    theirs = [snapshot(kiosk / "releases" / number) for number in "12"]
    assert fetch_release(kiosk / "releases", kiosk, mend=True).outcome == "unchanged"
    assert fetch_release(shelve(tmp_path / "stick", 2, edition("stale"), day=1), kiosk).outcome == "older"
    for day in range(3, 8):
        fetch_release(shelve(tmp_path / "stick", 2, edition(f"day {day}"), day=day), kiosk)
        prune_fetched(kiosk)
    assert held(kiosk) == ["day 7", "day 6", "curators'", "old top"]
    assert [snapshot(kiosk / "releases" / number) for number in "12"] == theirs


def test_pruning_keeps_the_shown_the_current_and_the_last_good(kiosk, tmp_path):
    releases = [
        fetch_release(shelve(tmp_path / "stick", day, edition(f"day {day}"), day=day), kiosk).release
        for day in range(2, 7)
    ]
    (releases[-2].folder / TOP).write_text("damaged")
    assert len(prune_fetched(kiosk, showing=releases[0])) == 2
    assert held(kiosk) == ["day 6", "day 4", "day 2", "old top"]


@pytest.mark.parametrize(
    ("path", "fallback"),
    [("3/media/a.svg", "before"), ("3/manifest.json", "before"), ("3", "before"), ("current.json", "latest")],
)
@pytest.mark.parametrize("gone", [False, True])
def test_damage_falls_back_and_is_mended(kiosk, tmp_path, path, fallback, gone):
    for number, word in ((2, "before"), (3, "latest")):
        fetch_release(stick := shelve(tmp_path / "stick", number, edition(word), day=number), kiosk)
    target = kiosk / "releases" / path
    if target.is_dir():
        shutil.rmtree(target if gone else target / "records")
    elif gone:
        target.unlink()
    else:
        target.write_bytes(target.read_bytes().replace(b"t", b"T"))
    assert last_good_release(kiosk).read(TOP).decode() == fallback
    fetch_release(stick, kiosk, mend=True)
    assert (shown(kiosk), held(kiosk)) == (edition("latest"), ["latest", "before", "old top"])


def test_with_nothing_whole_there_is_no_fallback(kiosk, tmp_path):
    (kiosk / "releases/1" / TOP).unlink()
    assert (last_good_release(kiosk), last_good_release(tmp_path / "empty")) == (None, None)


def test_a_pointer_saved_by_an_editor_is_read(kiosk, tmp_path):
    pointer = shelve(tmp_path / "stick", 2, NEW) / "current.json"
    pointer.write_bytes(codecs.BOM_UTF8 + pointer.read_bytes().replace(b", ", b",\r\n"))
    fetch_release(pointer.parent, kiosk)
    assert shown(kiosk) == NEW


def test_the_token_does_not_follow_a_redirect_to_another_server(server, kiosk, tmp_path):
    class Redirecting(Static):
        def do_GET(self):
            self.send_response(307)
            self.send_header("Location", server[0].address + self.path)
            self.end_headers()

        do_POST = do_GET

    shelve(tmp_path / "server", 2, NEW)
    with static_server(tmp_path, Redirecting) as (address, asked):
        fetch_release(Server(address, "secret", timeout=300), kiosk)
        with pytest.raises(TakesNoReports, match="sends reports on to"):
            send_report(Server(address, "secret", timeout=300), report())
    assert shown(kiosk) == NEW
    assert ({token for _, token in asked}, {token for _, token in server[1]}) == ({"Bearer secret"}, {None})


def test_a_static_server_below_a_path_serves_releases_and_takes_no_reports(server, kiosk, tmp_path):
    shelve(tmp_path / "server/museum", 2, NEW)
    below = Server(f"{server[0].address}/museum", timeout=300)
    assert fetch_release(below, kiosk).outcome == "switched"
    with pytest.raises(TakesNoReports):
        send_report(below, report(screenshot=bytes(150_000)))


def test_a_private_certificate_is_trusted_only_when_named(kiosk, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "ca.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with static_server(shelve(tmp_path / "server", 2, NEW).parent, tls=tls) as (address, _):
        with pytest.raises(Unreachable, match="certificate authority"):
            fetch_release(Server(address, timeout=300), kiosk)
        with pytest.raises(CollectionError, match="PEM format"):
            fetch_release(Server(address, ca_file=key), kiosk)
        certificate.write_bytes(codecs.BOM_UTF8 + certificate.read_bytes().replace(b"\n", b"\r\n"))
        fetch_release(Server(address, ca_file=certificate, timeout=300), kiosk)
    assert shown(kiosk) == NEW


@pytest.mark.parametrize(
    ("address", "token", "complaint"),
    [
        ("studio", "", "must start with"),
        ("http://127.0.0.1:port", "", "not a web address"),
        (None, "a\nb", "Copy it"),
    ],
)
def test_a_bad_setting_is_named(server, kiosk, address, token, complaint):
    with pytest.raises(CollectionError, match=complaint):
        fetch_release(Server(address or server[0].address, token), kiosk)


_PATHS = st.text("a./\\\n-", max_size=6)
_VALUES = st.none() | st.integers() | st.floats() | st.text(max_size=3) | st.lists(st.integers(), max_size=1)
_FIELDS = st.sampled_from(["format", "number", "published", "exhibitions", "files"])


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(_PATHS, max_size=2), st.dictionaries(_FIELDS, _VALUES, max_size=1))
def test_any_manifest_is_refused_in_words_or_stays_inside(paths, changes):
    fields = {"format": 1, "number": 1, "published": "2020-01-01T00:00:00Z", "exhibitions": ["a"]}
    content = json.dumps(fields | {"files": dict.fromkeys(paths, "0" * 64)} | changes).encode()
    with suppress(CollectionError):
        for path in offer.parse_manifest(content, "a test").files:
            assert not {"", ".", ".."} & set(path.split("/"))
            assert not {"\\", "\n"} & set(path)
