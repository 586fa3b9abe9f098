"""The frame loop."""

import gc
import os
import signal
import sys
import time

from kivy.base import EventLoop

from kiosk.operations.station import Station
from kiosk.operations.systemd import Watchdog, is_managed, notify

FRAME = 1 / 60
RESTART = os.EX_TEMPFAIL  # the exit status
_STILL_FRAME = 0.2
_LONGEST_STEP = 0.5  # a stall must not skip what a visitor should see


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
    last = time.monotonic()
    while not (EventLoop.quit or services.must_restart):
        watchdog.feed()
        time.sleep(
            max(0, last + (FRAME if station.kiosk or station.is_in_use else _STILL_FRAME) - time.monotonic())
        )
        now = time.monotonic()
        seconds, scene = min(now - last, _LONGEST_STEP), id(station.scene)
        station.step(seconds)
        services.advance(seconds)
        station.scene.draw()
        if id(station.scene) != scene:
            gc.unfreeze()  # the one before may have been frozen, with all its pictures
            gc.collect()
            gc.freeze()
        last = now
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
