"""Real multi-touch, and keys. On Linux, Kivy drops SDL's finger events; this takes them before it can."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from kiosk.devices.display import sdl
from kiosk.devices.stuck import Stuck
from kiosk.devices.touch_times import MOUSE, TouchTimes

# A touch that is cancelled has stopped counting, and does nothing.
Phase = Literal["down", "move", "up", "cancel"]
Listener = Callable[[Phase, int, float, float], None]  # finger, then pixels from the top left

_FINGER: dict[str, Phase] = {"fingerdown": "down", "fingermotion": "move", "fingerup": "up"}
_MOUSE: dict[str, Phase] = {"mousebuttondown": "down", "mousemotion": "move", "mousebuttonup": "up"}
_LEFT_BUTTON = 1
_SHORTCUTS = {
    "Left Ctrl": 0x40,
    "Right Ctrl": 0x80,
    "Left Alt": 0x100,
    "Right Alt": 0x200,
    "Left GUI": 0x400,
    "Right GUI": 0x800,
}
_DROPPED = ("mousewheel", "key", "text", "drop", "joy")


class Fingers:
    """Stands between Kivy's window and SDL. The left mouse button counts as one more finger."""

    def __init__(self, window: Any) -> None:
        self.listener: Listener | None = None
        self.key_listener: Callable[[int], None] | None = None  # given SDL's key code
        self.stuck: Stuck | None = None  # with none, every touch and key counts
        self._held_keys: set[int] = set()
        self._window = window
        self._sdl = window._win
        self._down: set[int] = set()
        self._times = TouchTimes()
        self.landed_at = 0.0  # when the latest finger came down, on the clock of `time.monotonic`
        self._are_kept_waiting = False
        self._wait = sdl().SDL_WaitEventTimeout
        window._win = self

    @staticmethod
    def of(window: Any) -> "Fingers":
        return window._win if isinstance(window._win, Fingers) else Fingers(window)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sdl, name)

    def wait(self, seconds: float) -> bool:
        """Sleep until there is an event, and say whether one came. It is left in the queue."""
        return bool(self._wait(None, round(1000 * seconds)))

    @contextmanager
    def kept_waiting(self) -> Iterator[None]:
        self._are_kept_waiting = True
        try:
            yield
        finally:
            self._are_kept_waiting = False

    def poll(self) -> Any:
        """Kivy reads None as an event to skip, and False as the end of the queue."""
        if self._are_kept_waiting:
            return False
        self._times.peek()
        event = self._sdl.poll()
        if not event:
            return event
        action = event[0]
        if action in _FINGER:
            width, height = self._window.size
            self._send(_FINGER[action], event[1], event[2] * width, event[3] * height)
        elif action in _MOUSE:
            if action == "mousemotion" or event[3] == _LEFT_BUTTON:
                self._send(_MOUSE[action], MOUSE, event[1], event[2])
        elif action in ("keydown", "keyup"):
            self._key(action == "keydown", *event[1:3])
        elif not action.startswith(_DROPPED):
            return event
        return None

    def advance(self, seconds: float) -> None:
        for finger in self.stuck.advance(seconds) if self.stuck else ():
            self._down.discard(finger)
            if self.listener:
                self.listener("cancel", finger, 0, 0)

    def _key(self, is_down: bool, modifiers: int, code: int) -> None:
        """A key that is held does not repeat."""
        if not is_down:
            self._held_keys.discard(code)
            if self.stuck:
                self.stuck.released(_name(code))
        elif code not in self._held_keys:
            self._held_keys.add(code)
            counts = not self.stuck or self.stuck.pressed(_name(code))
            if counts and self.key_listener and not self._is_shortcut(modifiers):
                self.key_listener(code)

    def _is_shortcut(self, modifiers: int) -> bool:
        held = (name for name, bit in _SHORTCUTS.items() if modifiers & bit)
        return any(not (self.stuck and self.stuck.is_jammed(name)) for name in held)

    def _send(self, phase: Phase, finger: int, x: float, y: float) -> None:
        if self.stuck and phase == "move":
            self.stuck.moved(finger, (x, y))
        elif self.stuck and phase == "up":
            self.stuck.lifted(finger)
        if phase == "down":
            self.landed_at = self._times.of(finger)
            if finger == MOUSE and self._down - {MOUSE}:
                return  # a driver's pointer echo of a finger that is already down
            if self.stuck and not self.stuck.landed(finger, (x, y)):
                return
            self._down.add(finger)
            self._window.show_cursor = finger == MOUSE
        elif finger not in self._down:
            return
        elif phase == "up":
            self._down.discard(finger)
        if self.listener:
            self.listener(phase, finger, x, y)


def _name(code: int) -> str:
    name_of = sdl().SDL_GetKeyName
    name_of.restype = ctypes.c_char_p
    return str(name_of(code).decode()) or "unnamed"
