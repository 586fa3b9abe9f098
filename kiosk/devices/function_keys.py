"""F19 to F24, which access keypads send. X's keymaps give them other jobs, and SDL then drops them.

Taking them by their number needs no change to the keymap, which X would undo when a keypad is plugged in.
"""

import ctypes
import struct

from kiosk.devices.display import sdl

X_PRESS, X_RELEASE = 2, 3
_X_F19, _X_F24, _SCANCODE_F19, _AS_KEY_CODE = 197, 202, 110, 1 << 30
_KEY_DOWN, _KEY_UP, _ADD = 0x300, 0x301, 0
_X_KEY = struct.Struct("iLiPLLLL4iII")  # type … state, keycode
_SDL_KEY = struct.Struct("IIIBB2xiiH30x")


def pass_on(x_event: int) -> None:
    """Given the address of an XKeyEvent, queue what SDL would not."""
    kind, *_, number = _X_KEY.unpack(ctypes.string_at(x_event, _X_KEY.size))
    if _X_F19 <= number <= _X_F24:
        library, is_down, scancode = sdl(), kind == X_PRESS, _SCANCODE_F19 + number - _X_F19
        key = scancode, scancode | _AS_KEY_CODE, library.SDL_GetModState()
        event = _SDL_KEY.pack(_KEY_DOWN if is_down else _KEY_UP, 0, 0, is_down, 0, *key)
        library.SDL_PeepEvents(ctypes.create_string_buffer(event), 1, _ADD, 0, 0)
