"""A pretend visitor, whose fingers and keys go into SDL's own event queue."""

import ctypes
import struct
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from collection.errors import CollectionError
from kiosk.access.reflow import Reflowed
from kiosk.app import Kiosk
from kiosk.devices.display import sdl
from kiosk.devices.fingers import Phase
from kiosk.devices.keypad import Key, Keypad
from kiosk.tables.spots import Grip
from kiosk.tables.table import Table
from kiosk.tour.ears import Ears
from kiosk.visit.routes import IDLE
from kiosk.widgets.box import Point
from kiosk.widgets.control import Control
from kiosk.widgets.stage import DOUBLE_TAP

_EVENT_TYPES: dict[Phase, int] = {"down": 0x700, "up": 0x701, "move": 0x702}
_FINGER_EVENT = struct.Struct("IIqq5fI8x")  # SDL_TouchFingerEvent, padded to an SDL_Event
_KEY_EVENT = struct.Struct("IIIBB2xiiH30x")  # SDL_KeyboardEvent
_KEY_DOWN, _KEY_UP = 0x300, 0x301
_ADD = 0
_STEP = 0.25
_MOST_STEPS = 20_000


class Lost(CollectionError):
    """The screen does not offer what the visitor was looking for."""


class Visitor:
    def __init__(self, kiosk: Kiosk) -> None:
        self.kiosk = kiosk
        self._sdl = sdl()
        self.ears = kiosk.host.voice = Ears()
        kiosk.step(0)

    @property
    def table(self) -> Table[Any] | None:
        return self.kiosk.screen if isinstance(self.kiosk.screen, Table) else None

    @property
    def is_paged(self) -> bool:
        return isinstance(self.kiosk.stage.surfaces[-2], Reflowed)

    def offered(self, prefix: str = "") -> list[str]:
        return [control.key for control in self.kiosk.stage.controls() if control.key.startswith(prefix)]

    def rewind(self) -> None:
        while "previous" in self.offered():
            self.tap("previous")

    def anywhere(self, prefix: str) -> list[str]:
        """What is offered here or, where a screen is reflowed, on any of its pages."""
        if not self.is_paged:
            return self.offered(prefix)
        self.rewind()
        found = self.offered(prefix)
        while "next" in self.offered():
            self.tap("next")
            found += self.offered(prefix)
        return list(dict.fromkeys(found))

    def control(self, key: str) -> Control:
        if self.is_paged and key not in (*self.offered(), "next", "previous"):
            self.rewind()
            while key not in self.offered() and "next" in self.offered():
                self.tap("next")
        for control in self.kiosk.stage.controls():
            if control.key == key:
                return control
        raise Lost(f"There is no “{key}” to touch on {self.kiosk.host.visit.route}, only {self.offered()}.")

    def finger(self, phase: Phase, point: Point, finger: int = 1, ms: int | None = None) -> None:
        """Queue one event. The kiosk takes it at its next step."""
        theme = self.kiosk.host.theme
        x, y = theme.screen.w - point[0] if theme.mirrored else point[0], point[1]
        x, y = (at * theme.unit / side for at, side in zip((x, y), self.kiosk.window.size, strict=True))
        stamp = self._sdl.SDL_GetTicks() if ms is None else ms
        event = _FINGER_EVENT.pack(_EVENT_TYPES[phase], stamp, 1, finger, x, y, 0, 0, 1, 0)
        self._sdl.SDL_PeepEvents(ctypes.create_string_buffer(event), 1, _ADD, 0, 0)

    def key(self, *keys: Key) -> None:
        """Press and let go, on the usual keypad."""
        for key in keys:
            self.key_event(getattr(Keypad(), key)[0], down=True)
            self.key_event(getattr(Keypad(), key)[0], down=False)
            self.kiosk.step(0)

    def key_event(self, name: str, *, down: bool) -> None:
        code = self._sdl.SDL_GetKeyFromName(name.encode())
        event = _KEY_EVENT.pack(_KEY_DOWN if down else _KEY_UP, 0, 0, down, 0, 0, code, 0)
        self._sdl.SDL_PeepEvents(ctypes.create_string_buffer(event), 1, _ADD, 0, 0)

    def press(self, key: str, finger: int = 1) -> Point:
        point = self.control(key).area.centre
        if self.kiosk.stage.is_echo(point):
            self.kiosk.step(DOUBLE_TAP)
        self.finger("down", point, finger)
        self.kiosk.step(0)
        return point

    def lift(self, point: Point, finger: int = 1) -> None:
        self.finger("up", point, finger)
        self.kiosk.step(0)

    def tap(self, *keys: str) -> None:
        for key in keys:
            self.lift(self.press(key))

    def tap_together(self, keys: list[str]) -> None:
        points = [self.control(key).area.centre for key in keys]
        phases: tuple[Phase, ...] = ("down", "up")
        for phase in phases:
            for finger, point in enumerate(points, 1):
                self.finger(phase, point, finger)
            self.kiosk.step(0)

    def slide(self, start: Point, end: Point) -> None:
        self.finger("down", start)
        self.finger("move", ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
        self.finger("move", end)
        self.lift(end)

    def can_drag(self, key: str, onto: str) -> bool:
        return (
            isinstance(self.control(key), Grip)
            and onto in self.offered()
            and not self.kiosk.host.needs.low_reach
        )

    def drag(self, key: str, onto: str) -> None:
        self.slide(self.control(key).area.centre, self.control(onto).area.centre)

    def pinch(self, key: str, start: float, end: float) -> None:
        """Two fingers, first `start` units from the middle of the control and then `end`."""
        x, y = self.control(key).area.centre
        steps: tuple[tuple[Phase, float], ...] = (("down", start), ("move", end), ("up", end))
        for phase, reach in steps:
            self.finger(phase, (x - reach, y), 1)
            self.finger(phase, (x + reach, y), 2)
            self.kiosk.step(0)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / _STEP)):
            self.let_pictures_arrive()
            self.kiosk.step(_STEP)

    def wait_until(self, happened: Callable[[], object]) -> None:
        for _ in range(_MOST_STEPS):
            if happened():
                return
            if IDLE in self.kiosk.host.visit.sheets:
                self.tap("stay")
            self.wait(_STEP)
        raise Lost(f"Nothing more happens on {self.kiosk.host.visit.route}.")

    def wait_for_turn(self) -> None:
        self.wait_until(lambda: not (self.table and self.table.is_busy))

    @contextmanager
    def watching(self, is_watching: bool) -> Iterator[None]:
        """Pictures that come and go while nobody watches, such as close views of a board, are never drawn."""
        textures = self.kiosk.host.textures
        before, textures.is_postponed = textures.is_postponed, not is_watching
        try:
            yield
        finally:
            textures.is_postponed = before

    def let_pictures_arrive(self) -> None:
        host = self.kiosk.host
        while host.textures.busy or (host.playback and host.playback.is_loading):
            host.textures.gather()
            time.sleep(0.003)
            self.kiosk.step(0)

    def let_cards_land(self) -> None:
        """Without letting the game move on."""
        for _ in range(3):
            self.let_pictures_arrive()
            if self.table:
                self.table.advance_scene(60)
