"""Sound and key names, asked of the SDL that Kivy brings, without starting Kivy."""

import ctypes
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from collection.errors import CollectionError
from kiosk.devices.keypad import KEYS, Keypad
from kiosk.operations.doctor.result import Finding

_PATIENCE = 20  # seconds
# In a process of its own, since a running kiosk's mixer is not ours to open and close.
_OPEN_SOUND = """
import ctypes, sys
sdl = ctypes.CDLL(sys.argv[1])
sdl.SDL_GetCurrentAudioDriver.restype = sdl.SDL_GetError.restype = ctypes.c_char_p
failed = sdl.Mix_OpenAudio(44100, 0x8010, 2, 1024)
sys.stdout.buffer.write(sdl.SDL_GetError() if failed else sdl.SDL_GetCurrentAudioDriver())
sys.exit(failed)
"""


def keypad(keys: Keypad) -> Finding:
    code_of = ctypes.CDLL(_sdl_file()).SDL_GetKeyFromName
    unknown = [
        f"keypad.{key} names {name!r}, which is not a key."
        for key in KEYS
        for name in getattr(keys, key)
        if not (name.isprintable() and code_of(name.encode()))
    ]
    if unknown:
        return Finding("fault", " ".join(unknown), "Use SDL's names, such as Right, Return, F13 or Keypad 5.")
    if idle := [f"keypad.{key}" for key in KEYS if key != "switch" and not getattr(keys, key)]:
        return Finding("warning", f"There is no key for {', '.join(idle)}.", "A keypad needs all five.")
    return Finding("ok", "Every key in the settings is known.")


def sound() -> Finding:
    remedy = (
        "Visitors get no sound or speech. `aplay -l` lists the sound cards: connect one, "
        "or choose another with ALSA_CARD in kiosk.env."
    )
    try:
        done = subprocess.run(
            [sys.executable, "-I", "-c", _OPEN_SOUND, _sdl_file()], capture_output=True, timeout=_PATIENCE
        )
    except subprocess.TimeoutExpired:
        return Finding("warning", "The sound device does not answer.", remedy)
    answer = done.stdout.decode(errors="replace")
    if done.returncode or answer == "dummy":
        return Finding("warning", f"No sound device opens ({answer}).", remedy)
    return Finding("ok", f"Sound goes to SDL's {answer} driver.")


def _sdl_file() -> str:
    """Kivy's audio module, which is linked to SDL and its mixer."""
    kivy = find_spec("kivy")
    found = kivy and kivy.origin and next(Path(kivy.origin).parent.glob("core/audio/audio_sdl2*.so"), None)
    if not found:
        raise CollectionError("Kivy has no SDL. Install the program again.")
    return str(found)
