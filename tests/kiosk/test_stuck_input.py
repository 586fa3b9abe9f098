"""Stickers, drops and jammed keys stop counting as a visitor. People who only look like them do not."""

from random import Random

import pytest

from kiosk.devices.stuck import HELD, HELD_AND_REPORTED, RELENTLESS, Stuck
from kiosk.tour import visitor
from kiosk.visit.routes import IDLE
from tests.kiosk.stations import open_gallery, publish_titles

MM = 3.6  # pixels, at 24 inches
MINUTE, HOUR = 60, 3600


@pytest.fixture
def gallery(window, data, textures):
    publish_titles(data, "Plain", more="idle_seconds = 20")
    with open_gallery(window, data, textures, staff={"pin": "2446"}) as opened:
        yield opened


def reported(gallery):
    return gallery.services.reporter.news().error


def test_a_trembling_sticker_lets_the_visit_end_presses_nothing_and_is_reported(gallery, caplog):
    guest = gallery.guest
    guest.tap("start")
    x, y = guest.press("object:cup", finger=9)

    def tremble(seconds):
        for n in range(seconds // 2):
            guest.finger("move", (x + n % 2, y), 9)
            gallery.step(2)

    tremble(HELD + 50)
    assert (guest.at, gallery.station.is_in_use, reported(gallery)) == ("attract", False, "")
    tremble(HELD_AND_REPORTED - HELD)
    assert "Something keeps touching the screen (middle right)" in reported(gallery)
    gallery.make_the_gesture()
    gallery.type_pin("2446")
    assert "Touch and keys: fault\nSomething keeps touching" in gallery.reads()
    guest.tap("leave", "start")
    guest.lift((x, y), 9)
    gallery.wait(2)
    assert (guest.at, gallery.services._devices.fault, len(caplog.messages)) == ("home", "", 1)


def test_endless_taps_are_ignored_and_visitors_play_round_them(gallery):
    guest = gallery.guest
    guest.tap("start")
    spot = 900, 20

    def drip(seconds):
        for _ in range(seconds // 4):
            guest.finger("down", spot, 9)
            guest.finger("up", spot, 9)
            gallery.step(4)

    drip(RELENTLESS - 20)
    assert guest.at == "home"
    drip(80)
    assert (guest.at, gallery.station.is_in_use) == ("attract", False)
    assert "(top centre)" in reported(gallery)
    guest.tap("start", "object:jug")
    drip(28)
    assert guest.visit.sheets == [IDLE]
    guest.tap("stay")
    assert guest.at == "object"


def test_a_jammed_control_key_is_reported_and_leaves_the_keypad_working(gallery, monkeypatch):
    guest, plain = gallery.guest, visitor._KEY_EVENT

    class WithControl:
        def pack(self, *fields):
            return plain.pack(*fields[:-1], 0x40)

    monkeypatch.setattr(visitor, "_KEY_EVENT", WithControl())
    guest.key_event("Left Ctrl", down=True)
    guest.key("choose")
    assert guest.at == "attract"
    gallery.step(HELD_AND_REPORTED)
    guest.key("choose")
    assert guest.at == "home"
    assert "A key is stuck (Left Ctrl)" in reported(gallery)
    guest.key_event("Left Ctrl", down=False)
    gallery.wait(2)
    assert gallery.station.stuck.fault == ""


def test_a_chattering_switch_starts_no_visit(gallery):
    gallery.station.stuck.pressed("Space")
    for _ in range(RELENTLESS):
        gallery.station.stuck.advance(1)
        gallery.station.stuck.pressed("Space")
    gallery.guest.key("switch")
    gallery.wait(3)
    assert (gallery.guest.at, gallery.station.is_in_use) == ("attract", False)
    assert "A key is stuck (Space)" in reported(gallery)


def presses(press, pause, seconds):
    """When each press that was ignored came, and what is left judging them."""
    stuck, rng, now, ignored = Stuck((1920, 1080), 24), Random(1), 0, []
    while now < seconds:
        if not press(stuck, rng):
            ignored.append(now)
        stuck.advance(wait := rng.uniform(*pause))
        now += wait
    return ignored, stuck


def tapping(*spots, scatter):
    def tap(stuck, rng):
        counts = stuck.landed(1, tuple(rng.gauss(at, scatter * MM) for at in rng.choice(spots)))
        stuck.lifted(1)
        return counts

    return tap


def switching(stuck, _):
    counts = stuck.pressed("Space")
    stuck.released("Space")
    return counts


@pytest.mark.parametrize(
    ("press", "pause", "seconds"),
    [
        pytest.param(tapping((900, 500), scatter=0), (0.2, 1), 9 * MINUTE, id="a child who never misses"),
        pytest.param(tapping((900, 500), scatter=4), (1, 12), HOUR, id="throwing the dice"),
        pytest.param(switching, (0.5, 3.5), 2 * HOUR, id="a quick switch user"),
        pytest.param(switching, (2, 90), 2 * HOUR, id="a slow switch user"),
    ],
)
def test_every_press_by_a_person_counts(press, pause, seconds):
    assert presses(press, pause, seconds)[0] == []


@pytest.mark.parametrize(
    ("press", "pause", "within"),
    [
        pytest.param(tapping((900, 500), scatter=0.5), (0.5, 2), 11 * MINUTE, id="a drop"),
        pytest.param(tapping((900, 500), scatter=0.5), (5, 55), 22 * MINUTE, id="a slow drip"),
        pytest.param(tapping((9, 9), (500, 40), (70, 900), scatter=0.5), (1, 20), 23 * MINUTE, id="a crack"),
        pytest.param(switching, (0.5, 2), 11 * MINUTE, id="a chattering switch"),
        pytest.param(switching, (5, 55), 3 * HOUR + MINUTE, id="a loose wire"),
    ],
)
def test_what_never_stops_is_set_aside_until_it_does(press, pause, within):
    counted = []

    def noting(stuck, rng):
        if counts := press(stuck, rng):
            counted.append(stuck._now)
        return counts

    _, stuck = presses(noting, pause, 2 * within)
    assert counted[-1] < within
    assert stuck.fault
    stuck.advance(15 * MINUTE)
    assert (stuck.fault, press(stuck, Random(1))) == ("", True)


def test_a_finger_that_keeps_moving_counts_for_ten_minutes():
    stuck = Stuck((1920, 1080), 24)
    stuck.landed(1, (0, 0))
    stopped = [stuck.moved(1, (n % 2 * 100, 0)) or stuck.advance(30) for n in range(1, 22)]
    assert stopped == [[]] * 19 + [[1], []]
