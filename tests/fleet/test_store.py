"""Releases that share a store: what travels, which is later, and what is pruned."""

import shutil
from datetime import UTC, datetime
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.errors import CollectionError
from collection.fleet import signing
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing import ledger, release_store
from collection.publishing.publish import plan, publish
from collection.publishing.usb_stick import copy_to_stick, write_zip
from collection.releases import holdings, layout
from collection.releases.reader import current_release
from collection.releases.signatures import studio_key
from collection.updates import sources, trust
from collection.updates.connection import Server
from collection.updates.fetching import fetch_release
from collection.updates.offer import BadRelease
from tests.catalogue.workshop import SVG, catalogue, folder, load, revise
from tests.fleet.gallery import NEW, OLD, shelve_in_store, shown, static_server

__all__ = ["catalogue", "folder", "load"]
TOP = "records/top/source.json"


def retitle(catalogue, title):
    revise(catalogue, Record, "top", title=title)
    return publish(catalogue).number


def stored(data):
    return {each.name for each in data.glob("releases/store/*/*")}


def stick_of(catalogue, folder):
    folder.mkdir()
    trust.accept(folder.parent / "kiosk", studio_key(catalogue.folder))
    copy_to_stick(catalogue.folder, folder)
    return folder / holdings.STICK_FOLDER


def test_from_a_static_server_only_new_files_travel_and_none_is_hashed_again(kiosk, tmp_path, monkeypatch):
    many = {f"records/r{n}/source.json": b"%d" % n for n in range(300)}
    shelve_in_store(tmp_path / "server", 2, many | OLD)
    assert (
        fetch_release(tmp_path / "server/releases", kiosk).downloaded == 300
    )  # it had the others in format 1
    shelve_in_store(tmp_path / "server", 3, many | OLD | {TOP: b"new top"})
    hashed, digest = [], layout.file_digest
    monkeypatch.setattr(layout, "file_digest", lambda file: (digest(file), hashed.append(file))[0])
    with static_server(tmp_path / "server") as (address, asked):
        fetch_release(Server(address, timeout=300), kiosk).release.verify(quickly=True)
    assert len(asked) == 4  # the pointer, the manifest, one list of the sixteen, and the file
    assert [each.name for each in hashed if each.name != layout.MANIFEST] == []
    assert shown(kiosk) == many | OLD | {TOP: b"new top"}


def test_the_download_for_a_stick_is_a_whole_release(catalogue, kiosk, tmp_path):
    write_zip(catalogue.folder, packed := BytesIO())
    ZipFile(packed).extractall(tmp_path / "stick")
    fetch_release(tmp_path / "stick" / holdings.STICK_FOLDER, kiosk, key=studio_key(catalogue.folder))
    assert shown(kiosk) == shown(catalogue.folder)


@pytest.mark.parametrize("path", ["../escaped", "/escaped", ".fetched", "a//b"])
def test_a_list_whose_paths_lead_outside_is_refused(kiosk, tmp_path, path):
    with pytest.raises(BadRelease, match="not in the release format"):
        fetch_release(shelve_in_store(tmp_path / "stick", 2, {f"{path}.json": b"{}"}), kiosk)
    assert shown(kiosk) == OLD


@pytest.mark.parametrize("spoiled", ["file", "list"])
def test_damage_is_refused_at_the_source_and_mended_on_the_kiosk(kiosk, tmp_path, spoiled):
    def spoil(data):
        release = current_release(data)
        file = (
            release.file(TOP) if spoiled == "file" else release.store.path(f"{release.hashes.parts[0]}.json")
        )
        file.write_bytes(file.read_bytes().upper())

    stick = shelve_in_store(tmp_path / "stick", 2, NEW)
    spoil(bad := shutil.copytree(stick.parent, tmp_path / "bad"))
    with pytest.raises(BadRelease, match="has changed"):
        fetch_release(bad / "releases", kiosk)
    fetch_release(stick, kiosk)
    spoil(kiosk)
    assert holdings.last_good_release(kiosk) is None  # and not the starter
    assert (fetch_release(stick, kiosk, mend=True).outcome, shown(kiosk)) == ("mended", NEW)


def test_order_does_not_rest_on_the_studio_s_clock(catalogue, kiosk, tmp_path, monkeypatch):
    sticks = []
    for year in (2099, 2020, 1999):
        moment = datetime(year, 1, 1, tzinfo=UTC)
        monkeypatch.setattr(
            release_store, "datetime", type("", (datetime,), {"now": lambda _, at=moment: at})
        )
        monkeypatch.setattr(signing, "time", SimpleNamespace(time=moment.timestamp))
        retitle(catalogue, f"Top of {year}")
        sticks.append(stick_of(catalogue, tmp_path / str(year)))
    assert [fetch_release(each, kiosk).outcome for each in sticks * 2] == [
        *["switched"] * 3,
        *("older", "older", "unchanged"),
    ]


def test_a_studio_restored_elsewhere_outranks_the_higher_numbers_that_were_lost(catalogue, kiosk, tmp_path):
    backup, _ = back_up(catalogue)
    for title in ("Lost", "Lost too"):
        retitle(catalogue, title)
    fetch_release(before := stick_of(catalogue, tmp_path / "before"), kiosk)
    restore(backup, tmp_path / "new")
    with open_catalogue(tmp_path / "new") as restored:
        assert retitle(restored, "Restored") == 2
        after = stick_of(restored, tmp_path / "after")
    assert [fetch_release(each, kiosk).outcome for each in (after, before)] == ["switched", "older"]


def test_pruning_frees_files_on_both_sides_and_a_fetch_outlives_it(catalogue, load, kiosk, monkeypatch):
    monkeypatch.setattr(release_store, "KEPT_LATEST", 1)
    monkeypatch.setattr(release_store, "KEPT_DAYS", -1)
    data, read, pictures = catalogue.folder, sources.from_folder, iter("3456")

    def repaint():
        load({"art/top.svg": SVG.replace('"2"', f'"{next(pictures)}"')})
        publish(catalogue)

    def overtaken(folder, path, earlier=None):
        if path.endswith(".svg") and release_store.current_number(data) == 1:
            repaint()
        return read(folder, path)

    monkeypatch.setattr(sources, "from_folder", overtaken)
    trust.accept(kiosk, studio_key(data))
    assert (fetch_release(data / "releases", kiosk).release.number, shown(kiosk)) == (2, shown(data))
    for _ in range(2):
        repaint()
        fetch_release(data / "releases", kiosk)
        holdings.prune_fetched(kiosk)
    assert (release_store.numbers(data), stored(data)) == ([4], current_release(data).stored_names())
    assert len(ledger.all_files(data)) == 2  # one ledger, in one part
    kept = [each for each in holdings.held(kiosk) if each.store]
    assert [each.number for each in kept] == [4, 3]
    assert stored(kiosk) == kept[0].stored_names() | kept[1].stored_names()


@pytest.mark.parametrize("is_edited", [False, True])
def test_publishing_mends_a_file_that_the_edit_does_not_touch(catalogue, is_edited):
    release = current_release(catalogue.folder)
    release.media(catalogue.get(Record, "top").images[0].file).write_text("spoiled")
    if is_edited:
        revise(catalogue, Record, "top", title="Peg top")
        with pytest.raises(CollectionError, match="damaged"):
            release.verify()
    publish(catalogue)
    release.verify()
    assert not plan(catalogue).is_needed
