"""`collection kiosk`, and the releases that a studio keeps."""

import tomllib

import pytest
from typer.testing import CliRunner

from collection.cli import app
from collection.errors import CollectionError
from collection.fleet import metrics
from collection.fleet.enrolment import Fleet
from collection.fleet.kiosks import id_for_token
from collection.fleet.receiving import receive
from collection.model.record import Record
from collection.publishing import release_store
from collection.publishing.publish import publish
from collection.releases import holdings, layout
from collection.releases.holdings import STICK_FOLDER
from collection.releases.reader import current_release
from collection.updates.fetching import fetch_release
from tests.catalogue.workshop import catalogue, folder, revise, snapshot
from tests.fleet.gallery import report, shelve, shown

__all__ = ["catalogue", "folder"]


@pytest.fixture
def run(catalogue):
    def invoke(*arguments):
        options = {"env": {"KIOSK_DATA": str(catalogue.folder)}, "catch_exceptions": False}
        return CliRunner().invoke(app, ["kiosk", *map(str, arguments)], **options).stdout

    return invoke


def test_kiosks_are_managed_from_the_command_line(catalogue, run):
    def holder(printed):
        with catalogue.connection(write=False) as connection:
            return id_for_token(connection, tomllib.loads(printed)["studio"]["token"])

    first = run("add", "Door", "--address", "https://studio.example.org/")
    settings = tomllib.loads(first)["studio"]
    assert settings["address"] == "https://studio.example.org"
    assert settings["key"] == run("key").strip()
    assert settings["token"].encode() not in b"".join(snapshot(catalogue.folder).values())
    run("assign", "door", "toys")
    assert receive(catalogue, holder(first), report(error="No sound")).exhibition == "toys"
    assert run("list") == "Door\tidle\t1 (behind)\ttoys\tNo sound\n"
    second = run("token", "Door")
    assert (holder(first), holder(second)) == (None, Fleet(catalogue).named("Door").id)
    for arguments, complaint in {
        ("add", "DOOR"): "Another kiosk",
        ("revoke", "Window"): "no kiosk called",
        ("assign", "Door", "hoops"): "one of: toys",
    }.items():
        with pytest.raises(CollectionError, match=complaint):
            run(*arguments)
    run("revoke", "Door")
    assert holder(second) is None
    run("remove", "Door")
    assert run("list") == ""
    assert metrics.opens_metrics(catalogue, run("metrics-token").strip())


def test_a_stick_holds_the_current_release_and_keeps_its_other_files(catalogue, run, kiosk, tmp_path):
    with pytest.raises(CollectionError, match="Put the stick in"):
        run("stick", stick := tmp_path / "stick")
    (stick / "2019").mkdir(parents=True)
    run("stick", stick)
    revise(catalogue, Record, "top", title="Peg top")
    publish(catalogue)
    assert "release 2" in run("stick", stick)
    assert sorted(each.name for each in stick.glob("*/*")) == ["2", "current.json", "store"]
    assert {each.name for each in stick.glob("*/store/*/*")} == current_release(
        catalogue.folder
    ).stored_names()
    assert (stick / "2019").is_dir()
    fetch_release(stick / STICK_FOLDER, kiosk, key=run("key").strip())
    assert shown(kiosk) == shown(catalogue.folder)


def test_a_publish_prunes_only_what_is_old_by_number_and_date_and_not_shown(catalogue):
    data = catalogue.folder
    for number in range(1, 25):
        shelve(data, number, shown(data))
    showing = holdings.manifest_hash(layout.release_folder(data, 2))
    receive(catalogue, Fleet(catalogue).enrol("Door")[0], report(release=2, manifest=showing))
    publish(catalogue)
    assert release_store.numbers(data) == [2, *range(6, 26)]
    for number in range(release_store.KEPT_LATEST + 1):
        revise(catalogue, Record, "top", title=f"Top {number}")
        publish(catalogue)
    assert release_store.numbers(data) == [2, *range(25, 47)]
