"""When a touch really happened.

SDL stamps an event as the frame loop collects it, so touches that wait through one slow frame would
look simultaneous. The X server's own stamps are better, and only an event watcher can see them.
"""

import ctypes
import struct
import time

from kiosk.devices import function_keys
from kiosk.devices.display import sdl

MOUSE = -1
_SYSTEM_EVENT, _X11 = 0x201, 2
_BUTTON_PRESS, _GENERIC_EVENT, _TOUCH_BEGIN = 4, 35, 18
_PEEK = 1
_OLDEST_MS = 2000  # anything older is on another machine's clock
_WATCHER = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)

# The leading fields of C structures, in this machine's layout.
_SDL_EVENT = struct.Struct("IIP")  # type, timestamp, message
_SDL_MESSAGE = struct.Struct("3Bi0P")  # version, subsystem; the X event follows
_X_BUTTON = struct.Struct("iLiPLLLL")  # type … time
_X_COOKIE = struct.Struct("iLiPiiIP")  # type … evtype, cookie, data
_X_TOUCH = struct.Struct("iLiPiiLiii")  # type … time, device, source, finger


class TouchTimes:
    def __init__(self) -> None:
        self._sdl = sdl()
        self._next = ctypes.create_string_buffer(64)
        self._stamps: dict[int, int] = {}
        self._queued_at: int | None = None
        self._watcher = _WATCHER(self._watch)
        self._sdl.SDL_EventState(_SYSTEM_EVENT, 1)
        self._sdl.SDL_AddEventWatch(self._watcher, None)

    def peek(self) -> None:
        """Call before taking each event, since Kivy throws SDL's stamp away."""
        found = self._sdl.SDL_PeepEvents(self._next, 1, _PEEK, 0, 0xFFFF)
        self._queued_at = _SDL_EVENT.unpack_from(self._next)[1] if found > 0 else None

    def of(self, finger: int) -> float:
        """When the finger that has just been taken came down, on the clock of `time.monotonic`."""
        now = time.monotonic()
        clocks = (
            (self._stamps.pop(finger, None), int(now * 1000)),
            (self._queued_at, self._sdl.SDL_GetTicks()),
        )
        for stamp, present in clocks:
            if stamp is not None and (age := (present - stamp) % 2**32) < _OLDEST_MS:
                return now - int(age) / 1000
        return now

    def _watch(self, _: int, event: int) -> int:
        kind, _, message = _read(_SDL_EVENT, event)
        if kind == _SYSTEM_EVENT and _read(_SDL_MESSAGE, message)[-1] == _X11:
            native = message + _SDL_MESSAGE.size
            kind, *_unused, detail, _, data = _read(_X_COOKIE, native)
            if kind == _BUTTON_PRESS:
                self._stamps[MOUSE] = _read(_X_BUTTON, native)[-1]
            elif kind in (function_keys.X_PRESS, function_keys.X_RELEASE):
                function_keys.pass_on(native)
            elif kind == _GENERIC_EVENT and detail == _TOUCH_BEGIN and data:
                *_unused, stamp, _, _, finger = _read(_X_TOUCH, data)
                self._stamps[finger] = stamp
        return 0


def _read(layout: struct.Struct, address: int) -> tuple[int, ...]:
    return layout.unpack(ctypes.string_at(address, layout.size))
