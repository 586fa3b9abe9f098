"""The staff menu, by real touches."""

from datetime import datetime

import pytest

from collection.updates.protocol import MEASURES
from kiosk.operations.saved_state import Memory
from kiosk.operations.staff.desk import IDLE_SECONDS
from kiosk.operations.staff.unlocking import FREE_TRIES, GAP, HOLD, Lock
from kiosk.tour import inspection
from tests.kiosk.stations import eventually, open_gallery, publish_titles

PIN = "2446"


@pytest.fixture
def staffed(window, data, textures):
    return lambda pin=PIN: open_gallery(window, data, textures, staff={"pin": pin})


@pytest.mark.slow
def test_staff_get_in_from_any_language_and_it_locks_behind_them(staffed):
    with staffed() as gallery:
        guest = gallery.guest
        gallery.host.switch_language("ar")
        gallery.host.needs.read_aloud = True
        gallery.step(0)
        gallery.make_the_gesture()
        assert (guest.at, guest.visit.language, gallery.host.needs.read_aloud) == ("staff", "en", False)
        guest.tap("digit:2", "digit:4")
        assert "● ●" in gallery.reads()
        assert guest.faults() == []
        guest.tap("enter")
        assert "That is not the PIN." in gallery.reads()
        gallery.type_pin(PIN)
        assert "Release 1, exhibition" in gallery.reads()
        eventually(lambda: gallery.wait(1) or "Display: fault" in gallery.reads())
        assert guest.faults() == []
        guest.tap("leave")
        assert guest.at == "attract"

        gallery.make_the_gesture()
        assert "restart" not in guest.offered()
        gallery.type_pin(PIN)
        guest.tap("touch-test")
        for finger in range(1, 6):
            guest.finger("down", (300 * finger, 200), finger)
        guest.lift((300, 200))
        assert "Fingers: 4  ·  Most at once: 5  ·  Squares: 5 of" in gallery.reads()
        for finger in range(2, 6):
            guest.lift((300 * finger, 200), finger)
        guest.tap("back")
        assert "Staff menu" in gallery.reads()
        while guest.at == "staff":
            gallery.wait(1)
        assert guest.at == "attract"
        gallery.make_the_gesture()
        assert "enter" in guest.offered()
    assert gallery.services.outbox.due(MEASURES) == ()


def test_nothing_but_the_gesture_opens_it(staffed, data):
    publish_titles(data, "Plain")
    with staffed() as gallery:
        guest, (left, right) = gallery.guest, gallery.corners()

        def wait_between():
            gallery.hold(left)
            gallery.wait(GAP + 1)
            gallery.hold(right)

        def touch_between():
            gallery.hold(left)
            gallery.hold((900, 30), 0)
            gallery.hold(right)

        def lean_on_both():
            guest.finger("down", left, 2)
            gallery.hold(right, 3 * HOLD)
            guest.lift(left, 2)

        for attempt in (
            wait_between,
            touch_between,
            lean_on_both,
            lambda: (gallery.hold(left, 0), gallery.hold(right)),
            lambda: (gallery.hold(left), gallery.hold(right, 0)),
            lambda: (gallery.hold(right), gallery.hold(left)),
        ):
            attempt()
            gallery.wait(GAP + 1)
            assert guest.visit.route.name != "staff"
        gallery.make_the_gesture()
        assert guest.at == "staff"


def test_with_no_pin_there_is_no_menu(staffed):
    with staffed("") as gallery:
        gallery.make_the_gesture()
        assert gallery.guest.visit.route.name == "home"


def test_wrong_pins_bring_a_wait_that_a_restart_does_not_end(staffed):
    with staffed() as gallery:
        gallery.make_the_gesture()
        for _ in range(FREE_TRIES):
            gallery.type_pin("1")
        assert "Try again in 0:30" in gallery.reads()
    with staffed() as gallery:
        gallery.make_the_gesture()
        gallery.type_pin(PIN)
        assert "Too many wrong PINs" in gallery.reads()
        gallery.wait(30)
        gallery.type_pin(PIN)
        assert "Staff menu" in gallery.reads()


def test_a_day_of_guessing_tries_about_a_hundred_pins(tmp_path):
    memory = Memory(tmp_path)
    lock = Lock(PIN, memory)
    for _ in range(24 * 360):
        lock.attempt("0000")
        lock.advance(10)
    assert 90 < memory.now.wrong_pins < 110


def test_volume_is_kept_and_reload_and_restart_act(staffed, data):
    with staffed() as gallery:
        gallery.make_the_gesture()
        gallery.type_pin(PIN)
        gallery.guest.tap(*["louder"] * 5, "quieter")
        assert "Volume 90%" in gallery.reads()
        publish_titles(data, "Reloaded")
        gallery.do_tasks()
        assert "Release 1" in gallery.reads()
        gallery.guest.tap("reload")
        gallery.step(0)
        assert (gallery.guest.at, gallery.station.kiosk.release.shown) == ("attract", "reloaded")
    with staffed() as gallery:
        assert gallery.host.usual_volume == 0.9
        gallery.make_the_gesture()
        gallery.type_pin(PIN)
        assert not gallery.services.must_restart
        gallery.guest.tap("restart")
        assert gallery.services.must_restart


@pytest.fixture
def out_of_service(window, tmp_path, textures):
    (tmp_path / "data").mkdir()
    with open_gallery(window, tmp_path / "data", textures, staff={"pin": PIN}) as gallery:
        gallery.station.keeper.has_looked = True
        gallery.step(0)
        yield gallery


def test_the_menu_opens_out_of_service_and_says_why(out_of_service):
    gallery, guest = out_of_service, out_of_service.guest
    next(task for task in gallery.services.tasks if task.name == "Release").run()
    gallery.make_the_gesture()
    gallery.type_pin("1")
    assert "That is not the PIN." in gallery.reads()
    gallery.type_pin(PIN)
    assert "Release: fault\nOut of service. Nothing is published" in gallery.reads()
    gallery.wait(5)
    assert [*inspection.faults(gallery.stage)] == []
    assert not gallery.services.reporter.camera.advance(400)
    guest.tap("louder", "touch-test", "back", "lesson")
    assert "No exhibition is open" in gallery.reads()
    guest.tap("back", "restart", "leave")
    assert (gallery.services.must_restart, gallery.station.memory.now.volume) == (True, 0.7)
    assert "This screen is resting" in gallery.reads()


@pytest.mark.parametrize("leave", ["idle", "reload"])
def test_out_of_service_it_locks_behind_staff(out_of_service, leave):
    gallery = out_of_service
    gallery.make_the_gesture()
    gallery.type_pin(PIN)
    gallery.step(IDLE_SECONDS) if leave == "idle" else gallery.guest.tap("reload")
    assert "This screen is resting" in gallery.reads()
    gallery.make_the_gesture()
    assert "Enter the PIN." in gallery.reads()


def test_the_menu_opens_on_a_notice_and_a_release_waits_until_staff_leave(window, data, textures):
    publish_titles(data, "Plain", more='closes = 2998-01-01\naudience = "schools"')
    with open_gallery(window, data, textures, staff={"pin": PIN}) as gallery:
        gallery.now = datetime(2999, 1, 1)
        gallery.wait(3)
        assert "This exhibition has closed." in gallery.reads()
        gallery.make_the_gesture()
        gallery.type_pin(PIN)
        assert "“Plain” has closed, so a notice is shown." in gallery.reads()
        publish_titles(data, "Plain")
        gallery.do_tasks()
        gallery.guest.tap("leave")
        gallery.step(0)
        assert gallery.station.kiosk.release.shown == "plain"
