import ctypes
import hashlib
import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from threading import Barrier, Event
from unittest.mock import Mock, patch
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from sqlalchemy import insert, select

from collection import disk
from collection.backups import finishing, writing
from collection.backups.restoring import restore
from collection.backups.unpacking import read_list
from collection.backups.writing import back_up
from collection.catalogue.database import URL_VARIABLE, database_file
from collection.catalogue.listing import list_records
from collection.catalogue.pictures import formats
from collection.catalogue.tables import AccountRow, BatchRow, SettingRow, UsageDayRow, UsageRow
from collection.errors import CollectionError
from collection.fleet import metrics
from collection.fleet.enrolment import Fleet
from collection.fleet.kiosks import all_kiosks, id_for_token
from collection.fleet.receiving import receive
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing import release_store
from collection.publishing.publish import publish
from collection.publishing.release_list import list_releases
from collection.publishing.release_store import put_back
from collection.releases.reader import current_release
from collection.studio import accounts
from tests.catalogue.sounds import TONES
from tests.catalogue.workshop import FILES, SVG, revise, snapshot, write
from tests.commands import run_here
from tests.fleet.gallery import a_visit, report, shelve, shown
from tests.studio.curator import photograph


def everything(catalogue):
    release = current_release(catalogue.folder)
    release.verify()
    with catalogue.reading() as drafts:
        top = drafts.draft(Record, "top")
        return {
            "record": top,
            "history": drafts.history(Record, "top"),
            "french": drafts.translations(Record, "top", "fr"),
            "found": list_records(drafts, top.document.title).total,
            "picture": catalogue.media.holds(top.document.images[0].file),
            "accounts": drafts.connection.execute(select(AccountRow)).all(),
            "fleet": [set(drafts.connection.execute(select(each))) for each in (UsageRow, BatchRow.id)],
            "kiosks": all_kiosks(drafts.connection),
            "shown": release.record("top", "fr"),
        }


@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_backup_restores_into_an_empty_folder_on_either_database(
    catalogue, tmp_path, monkeypatch, postgresql, target
):
    revise(catalogue, Record, "top", title="Łódź \u2028 陀螺\n\\N")
    publish(catalogue, author="ada")
    put_back(catalogue.folder, 1, author="bo")
    with catalogue.connection(write=True) as connection:
        connection.execute(
            insert(AccountRow).values(username="a", name="A", role="editor", password_hash="h")
        )
    kiosk, token = Fleet(catalogue).enrol("By the door")
    receive(catalogue, kiosk, report(error="No sound", batches=[a_visit()]))
    file, warnings = back_up(catalogue)
    assert (warnings, file.stat().st_mode & 0o77) == ([], 0)
    monkeypatch.setenv(URL_VARIABLE, postgresql.new_database() if target == "postgresql" else "")
    assert restore(file, tmp_path / "new").kept is None
    with open_catalogue(tmp_path / "new") as restored:
        assert everything(restored) == everything(catalogue)
        with restored.connection(write=False) as connection:
            assert id_for_token(connection, token) == kiosk
        assert list_releases(restored.folder) == list_releases(catalogue.folder)
        assert revise(restored, Record, "top", title="Still editable") == 3


def test_a_restore_under_an_open_catalogue_can_itself_be_undone(catalogue, load):
    before, (file, _) = everything(catalogue), back_up(catalogue)
    load({"art/top.svg": SVG + "\n"})
    publish(catalogue)
    after = everything(catalogue)
    kept = restore(file, catalogue.folder).kept
    assert everything(catalogue) == before != after
    restore(kept, catalogue.folder)
    assert everything(catalogue) == after
    revise(catalogue, Record, "top", title="Peg top")
    assert publish(catalogue).number == 3


def who_may_come_in(catalogue):
    with catalogue.connection(write=False) as connection:
        rows = [
            set(connection.execute(select(each))) for each in (AccountRow, UsageRow, UsageDayRow, BatchRow)
        ]
        return rows, all_kiosks(connection, removed_too=True)


@pytest.fixture
def register(catalogue, monkeypatch):
    monkeypatch.setattr(accounts, "_password_hash", str.upper)
    register = accounts.Register(catalogue)
    for name in ("ada", "bo", "cy"):
        register.add(name, name, "publisher", "the first password")
    return register


def test_a_restore_brings_back_no_way_in_and_loses_no_count(catalogue, register, tmp_path, monkeypatch):
    fleet = Fleet(catalogue)
    (stolen, revoked), (door, _) = fleet.enrol("Stolen"), fleet.enrol("Door")
    receive(catalogue, door, report(batches=[a_visit()]))
    old_metrics, (monday, _) = metrics.new_token(catalogue), back_up(catalogue)
    register.remove("bo")
    register.change("cy", role="editor", password="the second password")
    register.add("di", "Di", "editor", "the third password")
    fleet.revoke(stolen)
    tokens = {revoked: None, fleet.new_token(door): door} | dict([fleet.enrol("Stairs")[::-1]])
    later = report(batches=[a_visit(), a_visit(hour=12)])
    receive(catalogue, door, later)
    new_metrics, (friday, _) = metrics.new_token(catalogue), back_up(catalogue)
    expected = who_may_come_in(catalogue)

    def check(catalogue):
        assert who_may_come_in(catalogue) == expected
        assert [metrics.opens_metrics(catalogue, each) for each in (old_metrics, new_metrics)] == [
            False,
            True,
        ]
        with catalogue.connection(write=False) as connection:
            assert {token: id_for_token(connection, token) for token in tokens} == tokens

    assert restore(monday, catalogue.folder).is_same_catalogue
    check(catalogue)
    receive(catalogue, door, later)
    assert who_may_come_in(catalogue)[0] == expected[0]
    if catalogue.folder.joinpath("catalogue.sqlite").exists():  # on a new computer, the later backup is right
        assert [restore(each, tmp_path / "new").is_same_catalogue for each in (monday, friday)] == [
            False,
            True,
        ]
        with open_catalogue(tmp_path / "new") as new:
            check(new)


def test_a_backup_taken_during_edits_is_of_one_moment(catalogue):
    stop = Event()

    def work():
        while not stop.is_set():
            revise(catalogue, Record, "top", title=catalogue.get(Record, "top").title + "!")
            publish(catalogue)

    with ThreadPoolExecutor() as pool:
        working = pool.submit(work)
        try:
            files = [back_up(catalogue)[0] for _ in range(2)]
        finally:
            stop.set()
        working.result()
    for file in files:
        restore(file, catalogue.folder)
        state = everything(catalogue)
        assert state["record"].document.title.count("!") + 1 == len(state["history"])


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    root = tmp_path_factory.mktemp("original")
    with open_catalogue(root / "data", starter=write(root / "files", FILES)) as catalogue:
        back_up(catalogue, root / "backup.zip")
    return root


@pytest.fixture
def data(original, tmp_path):
    return shutil.copytree(original / "data", tmp_path / "data")


def test_another_folder_s_releases_never_take_a_number_that_is_in_use(original, tmp_path, folder):
    with open_catalogue(tmp_path / "other", starter=folder) as other:
        first = snapshot(other.folder / "releases/1")
        assert [restore(original / "backup.zip", other.folder).release for _ in range(2)] == [2, 2]
        assert snapshot(other.folder / "releases/1") == first
        assert everything(other)["found"] == 1


def test_another_catalogue_s_accounts_and_kiosks_are_replaced(original, tmp_path, folder):
    with open_catalogue(tmp_path / "other", starter=folder) as other:
        Fleet(other).enrol("Door")
        assert not restore(original / "backup.zip", other.folder).is_same_catalogue
        assert Fleet(other).kiosks() == []


def test_a_restore_that_stops_before_its_commit_never_leaves_an_empty_catalogue(original, data, monkeypatch):
    database_file(data).unlink()
    monkeypatch.setattr(finishing, "stage", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        restore(original / "backup.zip", data)
    assert "missing or empty" in run_here(data, "init").stderr


@pytest.mark.parametrize(("is_published_since", "shown"), [(False, "Café top"), (True, "Since")])
def test_the_next_command_finishes_a_restore(original, data, is_published_since, shown):
    with open_catalogue(data) as studio:
        revise(studio, Record, "top", title="Peg top")
        publish(studio)
        stopping = patch.object(finishing, "sign_everybody_out", side_effect=KeyboardInterrupt)
        with stopping, pytest.raises(KeyboardInterrupt):
            restore(original / "backup.zip", data)
        if is_published_since:
            revise(studio, Record, "top", title="Since")
            publish(studio)
    with open_catalogue(data) as catalogue:
        assert catalogue.get(Record, "top").title == current_release(data).record("top", "en").title == shown
    assert not finishing.is_unfinished(data)


def test_backups_in_one_second_each_get_a_file_and_clear_what_a_killed_one_left(data, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "datetime", Mock(now=Mock(return_value=datetime.now(UTC))))
    (usb := tmp_path / "usb").mkdir()
    write(usb, {f".partial-{'0' * 16}": "half", f".partial-{'1' * 16}-abcd0123": "half", ".partial-mine": ""})
    together = Barrier(3)

    def work(catalogue):
        together.wait()
        return back_up(catalogue, usb)[0]

    with (
        open_catalogue(data) as catalogue,
        ThreadPoolExecutor(3) as pool,
        disk.replacing(usb / "slow.zip") as under_way,
    ):
        under_way.touch()
        files = set(pool.map(work, [catalogue] * 3))
    assert (len(files), set(usb.iterdir()) - files) == (3, {usb / "slow.zip", usb / ".partial-mine"})


def test_a_damaged_folder_is_mended_and_its_database_set_aside(original, data):
    database_file(data).write_bytes(rubbish := b"not a database" * 100)
    for file in (*data.glob("media/*/*"), current_release(data).file("records/top/fr.json")):
        file.write_bytes(b"")
    assert (restore(original / "backup.zip", data).kept / "catalogue.sqlite").read_bytes() == rubbish
    with open_catalogue(data) as catalogue:
        assert everything(catalogue)["picture"]
        assert back_up(catalogue)[1] == []
        current_release(data).file("records/top/fr.json").write_bytes(b"")
        assert ["Release 1 was left out" in each for each in back_up(catalogue)[1]] == [True]


@pytest.mark.slow
def test_the_longest_and_most_repetitive_row_restores(data, tmp_path):
    with open_catalogue(data) as catalogue:
        with catalogue.connection(write=True) as connection:
            connection.execute(insert(SettingRow).values(name="long", value="a" * 60_000_000))
        file, _ = back_up(catalogue)
    assert 200 * file.stat().st_size < 60_000_000
    restore(file, tmp_path / "new")
    with open_catalogue(tmp_path / "new") as restored, restored.connection(write=False) as connection:
        assert len(connection.scalar(select(SettingRow.value).filter_by(name="long"))) == 60_000_000


def test_the_list_may_be_as_long_as_its_files_need(original, tmp_path):
    """Long paths stand in for the million short ones of a large museum's releases."""
    with ZipFile(original / "backup.zip") as archive:
        listed = json.loads(archive.read("backup.json"))
    listed["files"] = {f"releases/{n}/{'a' * 60_000}": "0" * 64 for n in range(1, 1700)}
    with ZipFile(tmp_path / "long.zip", "w") as archive:
        for path in listed["files"]:
            archive.writestr(path, b"")
        archive.writestr("backup.json", json.dumps(listed, indent=1))
        assert archive.getinfo("backup.json").file_size > 100_000_000
        assert read_list(archive).files == listed["files"]
    (tmp_path / "long.zip").unlink()


def test_whatever_is_stored_restores_though_it_would_not_be_taken_in_today(catalogue, tmp_path, monkeypatch):
    deep, cut_short = f"a/b/c/d/{'e' * 200}.json", TONES["ogg"][:-9]
    shelve(catalogue.folder, 10**10, shown(catalogue.folder) | {deep: b"{}"})
    release_store.point_at(catalogue.folder, 1)
    names = [catalogue.media.take(write(tmp_path, {"a.jpg": photograph()}) / "a.jpg")]
    names.append(f"{release_store.write(tmp_path / 'sound', cut_short)}.ogg")
    catalogue.media.adopt(tmp_path / "sound", names[1])
    with catalogue.connection(write=True) as connection:
        connection.exec_driver_sql('CREATE TABLE "Visitors 2" AS SELECT 7 AS n')
    monkeypatch.setattr(formats, "MAX_BYTES", 10)
    file, warnings = back_up(catalogue)
    for folder in ("media", f"releases/{10**10}"):
        shutil.rmtree(catalogue.folder / folder)
    restore(file, catalogue.folder)
    assert (warnings, [catalogue.media.holds(name) for name in names]) == ([], [True, True])
    assert (catalogue.folder / f"releases/{10**10}" / deep).read_bytes() == b"{}"
    with catalogue.connection(write=False) as connection:
        assert connection.exec_driver_sql('SELECT n FROM "Visitors 2"').scalar() == 7


def test_a_kind_of_compression_that_cannot_be_bounded_is_refused(original, data, tmp_path):
    with ZipFile(original / "backup.zip") as real, ZipFile(tmp_path / "b.zip", "w", ZIP_BZIP2) as archive:
        for name in real.namelist():
            archive.writestr(name, real.read(name))
    with pytest.raises(CollectionError, match="not made by `collection backup`"):
        restore(tmp_path / "b.zip", data)


def altered(path, change):
    """With a list of files to match, as a careful forger would have."""

    def alter(files, listed):
        files[path] = change(files.get(path))
        listed["files"][path] = hashlib.sha256(files[path]).hexdigest()

    return alter


OUTWARD = SVG.replace("<rect", '<image href="other.png"').encode()
STORED = re.compile("releases/store/").match
SPOILED = [
    (lambda _, listed: listed.update(format=3), "backup format 3, from a newer version"),
    (lambda _, listed: listed.update(schema_version="9000"), "newer version"),
    (lambda files, _: files.update({"tables/change.jsonl": b""}), "has been altered"),
    (lambda files, _: files.pop("tables/change.jsonl"), "added to it or taken out"),
    (lambda _, listed: listed.update(padding=" " * 100_000), "not made by `collection backup`"),
    (altered("media/folder/inside", lambda _: b""), "not the one that its name says"),
    (altered("../outside", lambda _: b""), "list of files"),
    (altered("releases/1/../../../outside", lambda _: b""), "list of files"),
    (altered("tables/account.jsonl", lambda _: bytes(20_000_000)), "times its size"),
    (altered("tables/change.jsonl", lambda old: old.replace(b"[1,", b'["1",')), 'table "change"'),
    (altered("tables/change.jsonl", lambda old: old.splitlines(True)[0]), 'table "document"'),
    (altered("tables/revision.jsonl", lambda old: old.replace(b"title", b"tight")), "cannot be read"),
    (altered("tables/revision.jsonl", lambda old: old.splitlines(True)[0]), "cannot be read"),
    (
        lambda files, listed: altered(min(filter(STORED, files)), lambda _: b"{}")(files, listed),
        "release 1 is damaged",
    ),
    (
        altered("releases/1/manifest.json", lambda old: old.replace(b'"format":2', b'"format":3')),
        "newer version",
    ),
    (altered(f"media/{'0' * 64}.svg", lambda _: SVG.encode()), "not the one that its name says"),
    (
        altered(f"media/{hashlib.sha256(OUTWARD).hexdigest()}.svg", lambda _: OUTWARD),
        "refers to another file",
    ),
]


@pytest.mark.parametrize(("spoil", "complaint"), SPOILED, ids=range(len(SPOILED)))
def test_a_newer_damaged_or_hostile_backup_is_refused_untouched(original, data, tmp_path, spoil, complaint):
    with ZipFile(original / "backup.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    spoil(files, listed := json.loads(files.pop("backup.json")))
    with ZipFile(tmp_path / "spoiled.zip", "w", ZIP_DEFLATED) as archive:
        for name, content in (files | {"backup.json": json.dumps(listed)}).items():
            archive.writestr(name, content)
    before = snapshot(tmp_path)
    with pytest.raises(CollectionError, match=f"{complaint}.*Nothing was changed"):
        restore(tmp_path / "spoiled.zip", data)
    assert snapshot(tmp_path) == before


def on_a_disk_that_is(state, original, mounted, work):
    """In a child with mounts of its own, since permissions do not stop root."""
    user, libc = os.geteuid(), ctypes.CDLL(None)
    new_user, new_mounts, remount_read_only = 0x10000000, 0x20000, 0x21
    group = os.getegid()
    if libc.unshare(new_user | new_mounts):
        os._exit(NO_MOUNTS)
    for name, line in {"setgroups": "deny", "uid_map": f"0 {user} 1", "gid_map": f"0 {group} 1"}.items():
        Path("/proc/self", name).write_text(line)
    if libc.mount(b"tmpfs", bytes(mounted), b"tmpfs", 0, b"size=4m"):
        os._exit(NO_MOUNTS)
    shutil.copytree(original, mounted, dirs_exist_ok=True)
    if state == "read-only":
        assert libc.mount(None, bytes(mounted), None, remount_read_only, None) == 0
    with pytest.raises(OSError, match=r"No space|Read-only"):
        (mounted / "filler").write_bytes(bytes(5_000_000))
    work()


NO_MOUNTS = 77


@pytest.mark.parametrize("state", ["full", "read-only"])
def test_the_work_can_be_got_out_of_a_disk_that_takes_no_more(data, tmp_path, state):
    usb, mounted = tmp_path / "usb", tmp_path / "mounted"
    for each in (usb, mounted):
        each.mkdir()
    with open_catalogue(data) as catalogue:  # as after a crash, with the latest save only in the log
        revise(catalogue, Record, "top", title="Peg top")
        crashed = shutil.copytree(data, tmp_path / "crashed", ignore=shutil.ignore_patterns("*-shm"))

    def work():
        for command in (
            ["backup", usb / "b.zip"],
            ["export", "--format=xlsx", "-o", usb / "e.xlsx"],
            ["export"],
        ):
            done = run_here(mounted, *command)
            assert (done.returncode, done.stderr) == (0, "")
        assert "Peg top" in done.stdout

    child = get_context("fork").Process(target=on_a_disk_that_is, args=(state, crashed, mounted, work))
    child.start()
    child.join()
    if child.exitcode == NO_MOUNTS:
        pytest.skip("This machine lets no user mount a disk of their own.")
    assert (child.exitcode, sorted(file.name for file in usb.iterdir())) == (0, ["b.zip", "e.xlsx"])
    restore(usb / "b.zip", tmp_path / "new")
    with open_catalogue(tmp_path / "new") as restored:
        assert everything(restored)["record"].document.title == "Peg top"


@pytest.mark.sampled("postgresql")
def test_a_record_with_more_words_than_postgresql_can_index_is_saved_and_found(catalogue):
    words = ["".join(each).ljust(24, "x") for each in product("abcdefghijklmno", repeat=4)]
    passages = [{"id": f"p{at}", "text": " ".join(words[at : at + 700])} for at in range(0, len(words), 700)]
    revise(catalogue, Record, "top", description=passages)
    with catalogue.reading() as drafts:
        searches = ("café", "B.1-1990", words[0], words[39_000])
        assert [list_records(drafts, each, has_game=True).total for each in searches] == [1] * 4


def test_the_commands(data, tmp_path):
    file = tmp_path / "copy.zip"
    assert str(file) in run_here(data, "backup", file).stdout
    with open_catalogue(data) as catalogue, pytest.raises(CollectionError, match="already exists"):
        back_up(catalogue, file)
    assert "The kiosk shows release 1" in run_here(tmp_path / "new", "restore", file).stdout
    file.write_bytes(file.read_bytes()[:-100])
    with pytest.raises(CollectionError, match="cut short"):
        restore(file, data)
