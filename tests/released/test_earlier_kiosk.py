"""A kiosk of a released version, enrolled with today's studio. Its code comes from git's history."""

import json
import os
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

import pytest

from collection.fleet.enrolment import Fleet
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.publishing.release_list import list_releases
from collection.publishing.release_store import put_back
from collection.publishing.withdrawing import not_yet_heard, withdraw
from collection.releases.reader import current_release
from collection.updates.connection import Server
from collection.updates.fetching import fetch_release
from collection.updates.reporting import send_report
from collection.updates.trust import Trust
from tests.catalogue.workshop import revise
from tests.fleet.gallery import report, shown, static_server
from tests.releases.random_exhibitions import publish_cases, tags
from tests.studio.browsing import serving
from tests.studio.conftest import cheap_hashes
from tests.studio.curator import Curator, add_accounts

__all__ = ["cheap_hashes"]
HERE, COMMIT = Path(__file__).parent, "7114d12"


@pytest.fixture(scope="module")
def earlier_kiosk(tmp_path_factory):
    packed = subprocess.run(
        ["git", "archive", COMMIT, "collection"], cwd=HERE.parents[1], capture_output=True
    )
    if packed.returncode:
        pytest.skip(f"this checkout's history lacks {COMMIT}")
    with tarfile.open(fileobj=BytesIO(packed.stdout)) as archive:
        archive.extractall(code := tmp_path_factory.mktemp(COMMIT))

    def run(*arguments):
        command = [sys.executable, HERE / "earlier_kiosk.py", *arguments]
        done = subprocess.run(
            command, env=os.environ | {"PYTHONPATH": str(code)}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def upgraded(tmp_path):
    with tarfile.open(HERE / COMMIT / "data.tar.xz") as archive:
        archive.extractall(tmp_path)
    with open_catalogue(tmp_path / "data") as catalogue:
        yield catalogue


def test_it_carries_on_and_is_shown_as_needing_an_upgrade(upgraded, earlier_kiosk, tmp_path):
    data, kiosk, fleet = upgraded.folder, tmp_path / "kiosk", Fleet(upgraded)
    with tarfile.open(HERE / COMMIT / "data.tar.xz") as archive:
        archive.extractall(tmp_path / "before")
    with static_server(tmp_path / "before/data") as (address, _):  # nothing is signed yet
        fetch_release(Server(address, timeout=300), kiosk)
    [shown_id], (id, token) = current_release(data).exhibitions[:1], fleet.enrol("Old")
    add_accounts(upgraded)
    picture = upgraded.get(Record, "woodland-snap").images[0].file
    quotation = {"id": "q", "kind": "quotation", "text": "A block that it lacks"}
    revise(
        upgraded,
        Record,
        "hoop",
        title="Hoop for Jim Crow",
        materials="A field that it lacks",
        pack="punch-and-judy",
        images=[{"id": "lent", "file": picture, "rights": {"until": "2090-01-01"}}],
        stories=[{"id": "s", "title": "Bowling", "passages": [quotation, {"id": "p", "text": "It rolls."}]}],
    )
    revise(upgraded, Exhibition, shown_id, records=[*upgraded.get(Exhibition, shown_id).records, "hoop"])
    publish(upgraded)
    with serving(upgraded) as (app, address):
        told = earlier_kiosk(address, token, kiosk)
        games, words = told["exhibitions"][shown_id].values()
        assert (games["punch-and-judy"], games["hoop"], told["downloaded"] < 25) == (
            "punch-and-judy",
            None,
            True,
        )
        assert [each for each in ("Jim Crow", "that it lacks", picture) if each in words] == []
        assert [each for each in ("Hoop for […]", "It rolls.") if each not in words] == []
        assert not fleet.named("Old").is_behind(current_release(data))
        assert "It needs an upgrade" in Curator(app).sign_in("editor").open(f"/fleet/{id}").text

        server = Server(address, token, timeout=300)  # once it is upgraded, it gets the rest
        release = fetch_release(server, kiosk).release
        send_report(server, report(release=release.number, manifest=release.manifest_hash))
    assert (shown(kiosk), Trust(kiosk).key) == (shown(data), fleet.key())
    assert not fleet.named("Old").needs_attention(current_release(data))


@pytest.mark.slow
def test_the_release_that_was_current_at_the_upgrade_is_signed_as_it_is(upgraded, earlier_kiosk, tmp_path):
    fleet = Fleet(upgraded)
    with serving(upgraded) as (_, address):
        token = fleet.enrol("Door")[1]
        earlier_kiosk(address, token, tmp_path / "old")
        assert fetch_release(Server(address, token, timeout=300), tmp_path / "old").outcome == "unchanged"
    assert Trust(tmp_path / "old").key == fleet.key()


@pytest.mark.slow
def test_a_withdrawal_reaches_it_and_publishes_no_draft(upgraded, earlier_kiosk, tmp_path):
    def waiting():
        with upgraded.reading() as drafts:
            return [each.name for each in not_yet_heard(drafts)]

    def games():
        told = earlier_kiosk(address, token, tmp_path / "kiosk")["exhibitions"].values()
        return {id for each in told for id in each["games"]}

    token = Fleet(upgraded).enrol("Old")[1]
    with serving(upgraded) as (_, address):
        before = games()
        revise(upgraded, Record, "punch-and-judy", title="Do not publish")
        withdraw(upgraded, "woodland-snap", author="ada")
        assert "Old" in waiting()
        assert (before - games(), "Old" in waiting()) == ({"woodland-snap"}, False)
    revise(upgraded, Record, "little-grey-rabbit", title="Chosen")
    publish(upgraded, only=[(Record, "little-grey-rabbit")])
    words = b"".join(shown(upgraded.folder).values())
    assert (b"Chosen" in words, b"Do not publish" in words) == (True, False)


def test_a_release_in_format_1_is_signed_listed_and_put_back(upgraded, tmp_path):
    data, second = upgraded.folder, shown(upgraded.folder)
    release = fetch_release(data / "releases", tmp_path / "new", key=Fleet(upgraded).key()).release
    assert (release.manifest["format"], release.number, shown(tmp_path / "new")) == (1, 2, second)
    assert [put_back(data, number, author="ada") for number in (1, 2, 2)] == [3, 4, 4]
    assert (current_release(data).manifest["format"], shown(data)) == (2, second)
    fourth, _, as_published, _ = list_releases(data)
    assert (fourth.title, fourth.changes) == (as_published.title, as_published.changes)
    assert as_published.changes["added"]["count"] > 0


@pytest.mark.slow
def test_it_meets_nothing_that_is_covered(earlier_kiosk, copy_starter, tmp_path):
    data, cases = publish_cases(tmp_path, range(15))
    met = 0
    for folder in (data, copy_starter(tmp_path / "starter")):
        with open_catalogue(folder) as catalogue, serving(catalogue) as (_, address):
            told = earlier_kiosk(address, Fleet(catalogue).enrol("Old")[1], tmp_path / f"{folder.name}-kiosk")
        for case in cases if folder == data else ():
            found = tags(told["exhibitions"][case.id]["words"])
            assert not found & case.hidden(()), case.id
            met += len(found)
    assert met > 10
    starter = told["exhibitions"]["starter"]
    assert (sum(map(bool, starter["games"].values())), "Jim Crow" in starter["words"]) == (5, False)
