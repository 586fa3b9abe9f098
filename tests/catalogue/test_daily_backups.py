import os
import shutil
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest

from collection import disk
from collection.backups import daily, drives, tables, writing
from collection.backups.restoring import restore
from collection.errors import CollectionError
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.releases import layout
from collection.releases.reader import current_release
from tests.catalogue.workshop import SVG, catalogue, write
from tests.commands import run_here

__all__ = ["catalogue"]


@pytest.fixture
def clock(monkeypatch):
    """`clock.now.return_value` is the time."""
    clock = Mock(now=Mock(return_value=datetime(2030, 1, 1, 12, tzinfo=UTC)))
    for module in (daily, writing):
        monkeypatch.setattr(module, "datetime", clock)
    return clock.now


@pytest.fixture
def usb(catalogue, tmp_path, monkeypatch):
    """Its folder on another disk, to which nothing can be linked."""
    monkeypatch.setattr(disk, "link_or_copy", shutil.copyfile)
    (tmp_path / "usb").mkdir()
    daily.send_to(catalogue.folder, tmp_path / "usb")
    return daily.record(catalogue.folder).folder


def picture(catalogue):
    return catalogue.get(Record, "top").images[0].file


def test_one_restores_on_a_new_computer_and_its_pictures_take_no_room_on_the_same_disk(catalogue, tmp_path):
    assert "data folder's own disk" in run_here(catalogue.folder, "backup", "--daily").stderr
    made, name = daily.record(catalogue.folder), picture(catalogue)
    assert (made.is_on_same_disk, made.is_due) == (True, False)
    assert (made.file.parent / layout.stored_path(name)).samefile(catalogue.media.path(name))
    with pytest.raises(CollectionError, match='folder "store" that was beside it'):
        restore(shutil.copyfile(made.file, tmp_path / "alone.zip"), tmp_path / "new")
    assert restore(made.file, tmp_path / "new").release == 1
    current_release(tmp_path / "new").verify()
    with open_catalogue(tmp_path / "new") as restored:
        assert restored.media.holds(name)


def test_a_few_days_are_kept_with_only_the_files_that_they_need(catalogue, usb, load, clock, monkeypatch):
    monkeypatch.setattr(daily, "KEPT", 2)
    unused = catalogue.media.take(write(usb.parent, {"a.svg": SVG + "\n"}) / "a.svg")
    daily.back_up(catalogue)
    catalogue.media.path(unused).unlink()
    kept = []
    for hours in (24, 1, 24):
        clock.return_value += timedelta(hours=hours)
        assert daily.record(catalogue.folder).is_due == (hours == 24)
        daily.back_up(catalogue)
        kept.append(([file.name[12:17] for file in daily.backups_in(usb)], len(list(usb.glob("store/*/*")))))
    assert kept == [(["02T12", "01T12"], 2), (["02T13", "02T12", "01T12"], 2), (["03T13", "02T12"], 1)]
    clock.return_value -= timedelta(days=400)
    assert daily.record(catalogue.folder).is_due
    assert daily.back_up(catalogue).file.exists()


def test_a_stored_picture_is_read_only_on_its_day_and_then_mended(catalogue, usb, clock, monkeypatch):
    name = picture(catalogue)
    clock.return_value += timedelta((int(name[:2], 16) - clock.return_value.toordinal() - 2) % 30)
    daily.back_up(catalogue)
    stored = usb / layout.stored_path(name)
    sealed = stored.stat()
    stored.write_text(SVG.replace('"2"', '"3"'))
    os.utime(stored, (sealed.st_atime, sealed.st_mtime))
    digest = Mock(side_effect=layout.file_digest)
    monkeypatch.setattr(layout, "file_digest", digest)
    for is_its_day in (False, True):
        clock.return_value += timedelta(days=1)
        daily.back_up(catalogue)
        assert any(call.args[0].name == name for call in digest.mock_calls) == is_its_day
        assert (stored.read_bytes() == catalogue.media.path(name).read_bytes()) == is_its_day


def test_one_damaged_picture_does_not_cost_the_rest(catalogue, usb, load, tmp_path):
    load({"art/top.svg": SVG + "\n"})
    publish(catalogue)
    file = daily.back_up(catalogue).file
    (usb / layout.stored_path(picture(catalogue))).write_bytes(b"decayed")
    done = run_here(tmp_path / "new", "restore", file)
    assert (done.returncode, f"{picture(catalogue)} is lost or damaged" in done.stderr) == (0, True)
    with open_catalogue(tmp_path / "new") as restored:
        assert restored.get(Record, "top") == catalogue.get(Record, "top")


def test_while_the_other_disk_is_away_they_go_in_the_data_folder(catalogue, usb, clock):
    away = usb.rename(usb.with_name("away"))
    made = daily.back_up(catalogue)
    assert (made.file.parent, "Plug its disk in" in made.failure) == (catalogue.folder / "backups", True)
    away.rename(usb)
    clock.return_value += daily.RETRY
    assert daily.record(catalogue.folder).is_due
    assert (daily.back_up(catalogue).failure, made.file.exists(), len(daily.backups_in(usb))) == (
        "",
        True,
        1,
    )


def test_one_that_would_not_restore_is_not_kept_and_displaces_none(catalogue, monkeypatch):
    good = daily.back_up(catalogue)
    monkeypatch.setattr(tables, "dump", lambda *_: [b"[]\n"])
    with pytest.raises(CollectionError, match="missing or damaged"):
        daily.back_up(catalogue)
    now = daily.record(catalogue.folder)
    assert (now.made, bool(now.failure), daily.backups_in(good.file.parent)) == (good.made, True, [good.file])


def test_partitions_and_volumes_of_one_drive_are_one_disk(tmp_path):
    write(tmp_path, {"sda/sda1/partition": "1", "sda/sda2/partition": "2", "sdb/sdb1/partition": "1"})
    (tmp_path / "dm-0/slaves").mkdir(parents=True)
    (tmp_path / "dm-0/slaves/sda2").symlink_to("../../sda/sda2")
    found = [drives.drives_under(tmp_path / each) for each in ("sda/sda1", "dm-0", "sdb/sdb1", "0:52")]
    assert found == [{tmp_path / each} for each in ("sda", "sda", "sdb", "0:52")]
