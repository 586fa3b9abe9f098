"""The frame loop."""

import gc
import os
import signal
import sys
import time
from collections.abc import Callable

from kivy.base import EventLoop

from kiosk.devices.fingers import Fingers
from kiosk.operations.station import Station
from kiosk.operations.systemd import Watchdog, is_managed, notify

FRAME = 1 / 60
RESTART = os.EX_TEMPFAIL  # the exit status
_SETTLING = 0.5  # seconds with no new picture, after which nothing is taken to be moving
_LONGEST_REST = 0.25  # slow timers, signals and news from other threads wait no longer
_LONGEST_STEP = 0.5  # a stall must not skip what a visitor should see


class Pacer:
    """Sixty frames a second while anything moves. Otherwise it sleeps on SDL's queue, until a touch."""

    def __init__(self, station: Station, beside: Callable[[float], None]) -> None:
        self._station, self._beside = station, beside
        self._fingers = Fingers.of(station.window)
        self._stepped_at = self._drawn_at = time.monotonic()

    def frame(self) -> None:
        is_still = self._stepped_at - self._drawn_at >= _SETTLING
        rest = min(self._station.scene.seconds_to_spare - FRAME, _LONGEST_REST) if is_still else 0
        if rest <= FRAME:
            time.sleep(max(0, self._stepped_at + FRAME - time.monotonic()))
        elif self._fingers.wait(rest):
            with self._fingers.kept_waiting():  # or what a touch sets moving would leap by the time slept
                self._step()
            self._drawn_at = self._stepped_at  # so that a stream of events is taken a frame at a time
        self._step()
        if self._station.scene.draw():
            self._drawn_at = self._stepped_at

    def _step(self) -> None:
        before, self._stepped_at = self._stepped_at, time.monotonic()
        seconds = min(self._stepped_at - before, _LONGEST_STEP)
        self._station.step(seconds)
        self._beside(seconds)


def run(station: Station) -> None:
    """Run until a signal comes, staff ask for a restart or, when windowed, the window is closed."""

    def stop(*_: object) -> None:
        EventLoop.quit = True

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
    station.scene.draw()
    notify("READY=1")

    from kiosk.operations.services import Services

    watchdog, services = Watchdog(), Services(station)
    signal.signal(signal.SIGUSR1, lambda *_: services.hurry())
    watchdog.feed()
    freeze_what_stays()
    station.step(0)
    station.scene.draw()
    services.start()
    pacer = Pacer(station, services.advance)
    while not (EventLoop.quit or services.must_restart):
        watchdog.feed()
        scene = id(station.scene)
        pacer.frame()
        if id(station.scene) != scene:
            gc.unfreeze()  # the one before may have been frozen, with all its pictures
            gc.collect()
            gc.freeze()
    notify("STOPPING=1")
    station.close()
    services.close()
    if not EventLoop.quit:
        _restart()


def freeze_what_stays() -> None:
    """Or each collection would search all of Kivy. A screen that is built by now is never freed."""
    import kiosk.screens.router  # noqa: F401

    gc.freeze()
    gc.enable()


def _restart() -> None:
    if is_managed():
        sys.exit(RESTART)
    os.execv(sys.executable, sys.orig_argv)
