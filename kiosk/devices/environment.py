"""What must be settled before Kivy or libvips is imported, since both read it at import."""

import ctypes
import os
import shutil
from pathlib import Path

_M_MXFAST, _M_MMAP_THRESHOLD, _M_ARENA_MAX = 1, -3, -8
_ROOM_FOR_SHADERS = 50_000_000  # bytes


def prepare(data: Path, *, frugal: bool = True) -> None:
    """Undo Kivy's desktop habits, and keep every cache inside the data folder. None is needed to start.

    A `frugal` process, as one that runs for months should be, spends time to save memory.
    """
    cache = data / "cache"
    if not _has_room(cache):
        # Mesa maps its cache into memory, where a write to a full disk kills the process.
        os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"
    if frugal:
        _return_memory_promptly()
    os.environ.update(
        FONTCONFIG_FILE=str(Path(__file__).with_name("fonts.conf")),
        XDG_CACHE_HOME=str(cache),
        KIVY_HOME=str(cache / "kivy"),
        KIVY_NO_ARGS="1",
        KIVY_NO_CONFIG="1",
        KIVY_NO_FILELOG="1",
        KIVY_NO_CONSOLELOG="1",
        KIVY_LOG_MODE="PYTHON",
        KCFG_GRAPHICS_MAXFPS="0",  # the kiosk's own loop keeps time
        KIVY_WINDOW="sdl2",
        KIVY_AUDIO="sdl2",
        KIVY_IMAGE="sdl2",
        SDL_TOUCH_MOUSE_EVENTS="0",
        SDL_MOUSE_TOUCH_EVENTS="0",
        SDL_MOUSE_FOCUS_CLICKTHROUGH="1",  # or a click that comes with the focus is dropped
        SDL_NO_SIGNAL_HANDLERS="1",
        SDL_ALLOW_ALT_TAB_WHILE_GRABBED="0",
        SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS="0",
        VIPS_CONCURRENCY="1",
    )


def go_offscreen() -> None:
    os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
    os.environ.setdefault("LP_NUM_THREADS", "0")  # Mesa's threads save no time on one frame, and add work


def _has_room(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > _ROOM_FOR_SHADERS
    except OSError:
        return False


def _return_memory_promptly() -> None:
    """Left alone, glibc keeps freed pictures in a heap for each thread, and holes open between them."""
    if tune := getattr(ctypes.CDLL(None), "mallopt", None):
        tune(_M_MXFAST, 0)
        tune(_M_MMAP_THRESHOLD, 16 * 1024)
        tune(_M_ARENA_MAX, 1)
