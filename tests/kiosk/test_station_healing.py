"""Damage, sticks, sleep and the choice of exhibition, in a real window."""

import shutil
from datetime import datetime, timedelta
from functools import partial

import pytest

from collection.catalogue.database import database_file
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.releases.holdings import folders
from collection.releases.reader import current_release
from collection.releases.signatures import studio_key
from kiosk.devices.window import snapshot
from kiosk.operations.periodic_task import PeriodicTask
from kiosk.operations.saved_state import Memory
from kiosk.operations.station import AWAKE
from kiosk.operations.still_screens import Asleep
from tests.catalogue.workshop import revise
from tests.fleet.gallery import static_server
from tests.kiosk.guest import PUNCH
from tests.kiosk.stations import insert_stick, open_gallery, publish_titles, spoil

RESTING = "This screen is resting."
SECOND = "exhibitions/second/source.json"


@pytest.fixture
def opened(window, data, textures):
    return partial(open_gallery, window, data, textures)


def publish_twice(data):
    """Releases 2 and 3, after the starter."""
    for title in ("First", "Second"):
        publish_titles(data, title)


def test_damage_falls_back_then_goes_out_of_service_and_a_stick_mends_it(opened, data, caplog):
    publish_twice(data)
    spare = shutil.copytree(data, data.with_name("spare"))
    with opened(studio={"key": studio_key(spare)}) as gallery:
        gallery.do_tasks()
        assert "Second" in gallery.reads()

        spoil(current_release(data).file(SECOND))
        gallery.station.keeper.doubt(at_once=True)
        gallery.do_tasks()
        assert gallery.station.kiosk.release.number == 2
        assert "Showing release 2. The release is damaged" in gallery.faults()

        spoil(current_release(data).file("records/jug/source.json"))  # which only the starter lacks
        gallery.services.hurry()
        gallery.wait(1)
        gallery.do_tasks()
        assert RESTING in gallery.reads()
        assert gallery.services.reporter.news().release is None
        gallery.touch_blindly()
        assert caplog.text.count("Out of service.") == 1

        insert_stick(data, spare)
        gallery.do_tasks()
        gallery.guest.open("jug")
        assert "A jug" in gallery.reads()
        assert gallery.faults() == ""


@pytest.mark.parametrize("file", ["current.json", "3/manifest.json", SECOND])
def test_damage_at_start_shows_the_last_good_release_with_no_apology(opened, data, file):
    publish_twice(data)
    spoil(current_release(data).file(file) if file == SECOND else data / "releases" / file)
    with opened() as gallery:
        assert gallery.reads() == ""
        gallery.do_tasks()
        assert gallery.station.kiosk.release.number == (3 if file == "current.json" else 2)
        assert "damaged" in gallery.faults()


def test_a_screen_that_meets_damage_has_the_release_checked(opened, data, monkeypatch):
    monkeypatch.setattr("kiosk.operations.release_keeper._REST", 0)
    publish_twice(data)
    with open_catalogue(data) as catalogue:
        revise(catalogue, Record, "jug", title="A ewer")
        publish(catalogue)
    with opened() as gallery:
        gallery.do_tasks()
        spoil(current_release(data).file("records/jug/source.json"))
        gallery.do_tasks()
        assert gallery.station.kiosk.release.number == 4
        gallery.station.kiosk.release._document.cache_clear()
        gallery.host.view._shown.cache_clear()
        gallery.guest.tap("home")
        gallery.do_tasks()
        assert gallery.station.kiosk.release.number == 3


def test_a_release_that_cannot_be_drawn_at_all_is_left_at_once(opened, data):
    publish_twice(data)
    with opened() as gallery:
        gallery.guest.open("jug")
        current_release(data).file(SECOND).unlink()
        gallery.station.kiosk.release._document.cache_clear()
        gallery.host.view._shown.cache_clear()
        gallery.host.redraw()
        gallery.step(0)
        gallery.do_tasks()
        assert (gallery.station.kiosk.release.number, len(gallery.window.children)) == (2, 1)


def test_the_only_release_plays_on_without_a_picture(opened, data):
    release = current_release(data)
    release.media(release.pack(PUNCH, "en").cards[0].picture).unlink()
    with opened() as gallery:
        gallery.do_tasks()
        assert "Showing release 1. The release is damaged" in gallery.faults()
        assert gallery.guest.sit_down(PUNCH)


@pytest.mark.slow
def test_sticks_update_it_old_releases_go_and_a_newer_format_is_declined(opened, data):
    studio = shutil.copytree(data, data.with_name("studio"))
    pointers = []
    with opened(studio={"key": studio_key(studio)}) as gallery:
        for title in ("Two", "Three", "Four"):
            publish_titles(studio, title)
            stick = insert_stick(data, studio)
            pointers.append((stick / "current.json").read_bytes())
            gallery.do_tasks()
            gallery.do_tasks()
            assert gallery.station.kiosk.release.manifest_hash == current_release(studio).manifest_hash
        assert [folder.name for folder in folders(data)] == ["4", "3", "1"]

        (stick / "current.json").write_bytes(pointers[1])
        gallery.do_tasks()
        assert "passed over, because release 4 is later" in gallery.services.reporter.news().error
        (stick / "current.json").write_text('{"format": 99}')
        gallery.do_tasks()
        news = gallery.services.reporter.news()
        assert (news.release, news.declined_format) == (4, True)
        assert "Upgrade the kiosk" in news.error
        shutil.rmtree(stick)
        gallery.do_tasks()
        assert not gallery.services.reporter.news().declined_format


@pytest.mark.slow
def test_old_releases_that_could_not_be_removed_go_the_next_day(opened, data):
    studio = shutil.copytree(data, data.with_name("studio"))
    (obstacle := data / "releases/.discarded").touch()
    with opened(studio={"key": studio_key(studio)}) as gallery:
        for title in ("Two", "Three", "Four"):
            publish_titles(studio, title)
            insert_stick(data, studio)
            gallery.do_tasks()
            gallery.do_tasks()
        obstacle.unlink()
        assert len(folders(data)) == 4
        gallery.now += timedelta(days=1)
        gallery.do_tasks()
        assert [folder.name for folder in folders(data)] == ["4", "3", "1"]


@pytest.mark.slow
def test_a_starter_that_could_not_be_written_is_tried_again(window, textures, tmp_path, monkeypatch):
    monkeypatch.setenv("KIOSK_DATA", str(data := tmp_path / "empty"))
    (obstacle := database_file(data)).mkdir(parents=True)
    with open_gallery(window, data, textures) as gallery:
        next(task for task in gallery.services.tasks if task.name == "Starter").run()
        assert obstacle.name in gallery.faults()
        obstacle.rmdir()
        gallery.do_tasks()
        assert (gallery.station.kiosk.release.number, gallery.faults()) == (1, "")


def test_the_studios_exhibition_beats_the_settings_which_beats_the_first(opened, data):
    publish_titles(data, "Alpha", "Beta")
    first, second = current_release(data).exhibitions[:2]
    for assigned, named, shown, fault in [
        ("", "", first, ""),
        ("", second, second, ""),
        (first, second, first, ""),
        ("gone", second, second, "Release 2 has no exhibition “gone”"),
    ]:
        Memory(data).keep(exhibition=assigned)
        with opened(exhibition=named) as gallery:
            assert gallery.station.kiosk.release.shown == shown
            gallery.do_tasks()
            assert gallery.faults().partition(",")[0] == fault


@pytest.mark.slow
def test_it_sleeps_out_of_hours_but_never_on_a_visitor_and_a_touch_wakes_it(opened, data):
    publish_titles(data, "Plain", more="idle_seconds = 200")
    with opened(hours={"monday": "10:00-17:00"}) as gallery:
        gallery.guest.open("jug")
        gallery.now = datetime(2026, 3, 2, 17, 0)
        gallery.wait(AWAKE + 20)
        assert gallery.guest.at == "object"
        gallery.wait(120)
        assert isinstance(gallery.station.scene, Asleep)
        assert snapshot(gallery.station.window).max() == 0
        assert gallery.services.reporter.news().state == "asleep"

        gallery.touch_blindly()
        gallery.wait(AWAKE - 2)
        assert gallery.guest.at == "attract"
        gallery.wait(4)
        assert isinstance(gallery.station.scene, Asleep)
        gallery.guest.key("next")
        assert gallery.guest.at == "attract"
        gallery.now = datetime(2026, 3, 9, 10, 0)
        gallery.wait(1)
        assert "Plain" in gallery.reads()


def test_a_picture_is_taken_only_between_visitors(opened, data):
    publish_titles(data, "Plain", more="idle_seconds = 600")
    with opened(studio={"address": "http://127.0.0.1", "token": "unused"}) as gallery:
        camera = gallery.services.reporter.camera
        gallery.guest.tap("home")
        gallery.wait(400)
        assert camera.unsent is None
        gallery.host.reset()
        gallery.wait(5)
        assert camera.unsent.width == 1920


def test_a_failing_chore_backs_off_unevenly_and_is_logged_once(tmp_path, caplog):
    task = PeriodicTask("Reading", (tmp_path / "file").read_text, 10, backs_off=True)
    for _ in range(100):
        task.run()
    pauses = {task.pause() for _ in range(20)}
    assert len(caplog.records) == 1
    assert 37 < min(pauses) < max(pauses) < 63
    (tmp_path / "file").touch()
    task.run()
    assert (task.fault, task.pause() < 13) == ("", True)


@pytest.mark.slow
def test_a_static_server_updates_it(opened, data, tmp_path):
    served = tmp_path / "served"
    publish_titles(served, "Elsewhere")
    with static_server(served) as (address, _), opened(studio={"address": address}) as gallery:
        gallery.do_tasks()
        assert gallery.faults() == ""
        assert "Elsewhere" in gallery.reads()
