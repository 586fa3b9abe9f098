"""The frame loop sleeps on a still screen, and nothing happens later or differently for it."""

import threading

import pytest
from kivy.graphics import opengl

from kiosk.devices.fingers import Fingers
from kiosk.operations import loop
from kiosk.screens.house_sheets import COUNTDOWN
from tests.kiosk.guest import PUNCH, SNAP
from tests.kiosk.stations import open_gallery


class Paced:
    """The real loop on a pretend clock. Frames are counted, and not drawn."""

    def __init__(self, gallery, monkeypatch):
        self.gallery, self.guest, self.now, self.steps = gallery, gallery.guest, 0.0, []
        self.during_a_rest = None
        monkeypatch.setattr(loop, "time", self)
        monkeypatch.setattr(Fingers.of(gallery.window), "wait", self._wait)
        monkeypatch.setattr(gallery.window, "on_flip", lambda: None)
        self._pacer = loop.Pacer(gallery.station, self.steps.append)

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def run(self, seconds):
        """Gives the length of each step."""
        end = self.now + seconds
        self.steps.clear()
        while self.now < end:
            self._pacer.frame()
        return list(self.steps)

    def _wait(self, seconds):
        self.sleep(seconds)
        event, self.during_a_rest = self.during_a_rest, None
        if event:
            event()
        return bool(event)


@pytest.fixture
def paced(window, data, textures, monkeypatch):
    opengl.glViewport(0, 0, 16, 9)  # so that a frame is quickly drawn
    with open_gallery(window, data, textures) as gallery:
        yield Paced(gallery, monkeypatch)
    textures.is_postponed = False
    window.update_viewport()


def settle_on_an_object(paced):
    paced.gallery.host.textures.is_postponed = True
    paced.guest.tap("start", f"object:{PUNCH}")
    paced.guest.wait(3)
    paced.run(1)


def test_a_still_screen_is_stepped_four_times_a_second_and_loses_no_time(paced):
    settle_on_an_object(paced)
    assert paced.run(5) == pytest.approx([0.25] * 20)


def test_a_touch_comes_after_the_time_that_was_slept(paced):
    settle_on_an_object(paced)
    guest, routes = paced.guest, []
    point = guest.control("setup").area.centre
    paced.during_a_rest = lambda: (guest.finger("down", point), guest.finger("up", point))
    paced._pacer._beside = lambda seconds: routes.append((guest.at, seconds))
    paced.run(0.1)
    assert routes == [("object", pytest.approx(0.25)), ("setup", 0)]


def test_the_countdown_keeps_time(paced):
    settle_on_an_object(paced)
    while paced.guest.at != "idle":
        paced.gallery.step(1)
    began = paced.now
    while paced.guest.at == "idle":
        paced.run(0.001)
    assert paced.now - began == pytest.approx(COUNTDOWN, abs=2 * loop.FRAME)


def test_a_table_rests_only_while_it_waits_for_a_person(guest):
    guest.tap("start")
    with guest.watching(False):
        table, rests, races = guest.sit_down(SNAP), 0, 0
        table.is_watched = False
        for _ in range(600):
            move, may_rest = table.game.move_number, guest.kiosk.seconds_to_spare > 0
            if table.is_finished:
                break
            assert not (may_rest and table.is_busy)
            rests += may_rest
            races += not (may_rest or table.is_busy) and table.match.pace.is_waiting
            table.advance(10 if may_rest else 0.5)
            if may_rest:
                assert table.game.move_number == move  # so no computer has called from its sleep
                table.touch(table.turn.step.choices[-1].key)
    assert min(rests, races) > 0


def test_an_event_from_another_thread_ends_a_wait_and_is_still_delivered(guest):
    guest.kiosk.step(0)
    fingers, point = Fingers.of(guest.kiosk.window), guest.control("start").area.centre
    assert not fingers.wait(0.01)
    threading.Timer(0.02, guest.finger, ("down", point)).start()
    assert fingers.wait(60)
    guest.kiosk.step(0)
    guest.lift(point)
    assert guest.at == "home"
