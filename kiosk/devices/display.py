"""Finding the display, opening a window on it that a visitor cannot leave, and switching it off."""

import ctypes
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from collection.errors import CollectionError

Size = tuple[int, int]
SMALLEST, LARGEST = 320, 7680
_ON, _OFF = 0, 3
_JOYSTICKS, _DEPTH_SIZE, _STENCIL_SIZE = 0x200, 6, 7  # SDL's numbers


def parse_size(text: str) -> Size:
    match = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text.strip())
    if not match or not all(SMALLEST <= int(side) <= LARGEST for side in match.groups()):
        raise CollectionError(
            f"“{text}” is not a size. Give one such as 1920x1080, each side from {SMALLEST} to {LARGEST}."
        )
    return int(match[1]), int(match[2])


def find_display() -> Size | None:
    """The X screen's size, or None where SDL_VIDEODRIVER asks for another driver.

    Left alone, SDL would run offscreen and look healthy behind a black screen.
    """
    if os.environ.get("SDL_VIDEODRIVER", "") not in ("", "x11"):
        return None
    os.environ["SDL_VIDEODRIVER"] = "x11"
    remedy = "Start the kiosk from an X11 desktop, or run `kiosk tour --out DIR` to see it as pictures."
    name = os.environ.get("DISPLAY")
    if not name:
        raise CollectionError(f"There is no display: DISPLAY is not set. {remedy}")
    try:
        xlib = ctypes.CDLL("libX11.so.6")
    except OSError as error:
        raise CollectionError("Cannot reach a display: libX11 is missing. Run deploy/setup.") from error
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    # Kept open: a bare X server resets when its last client leaves.
    display = ctypes.c_void_p(xlib.XOpenDisplay(None))
    if not display:
        raise CollectionError(f"There is no display at DISPLAY={name}. {remedy}")
    screen = xlib.XDefaultScreen(display)
    return xlib.XDisplayWidth(display, screen), xlib.XDisplayHeight(display, screen)


def open_window(size: Size, *, fullscreen: bool) -> Any:
    from kivy.config import Config

    settings: dict[str, dict[str, object]] = {
        "kivy": {"exit_on_escape": 0, "pause_on_minimize": 0},
        "graphics": {
            "width": size[0],
            "height": size[1],
            "fullscreen": "auto" if fullscreen else 0,
            "resizable": int(not fullscreen),
            "minimum_width": 320,
            "minimum_height": 320,
            "show_cursor": int(not fullscreen),
            "allow_screensaver": 0,
            "multisamples": 0,
        },
    }
    for section, values in settings.items():
        for key, value in values.items():
            Config.set(section, key, value)

    _skip_stock_styles()
    with _no_depth_buffer():
        from kivy.core.window import Window

    if Window is None:
        raise CollectionError("Cannot open an OpenGL window. Run deploy/setup to install Mesa.")
    # SDL cannot sleep while it has any, and some touchscreens pose as one.
    sdl().SDL_QuitSubSystem(_JOYSTICKS)
    Window.set_title("Gallery kiosk")
    if fullscreen:
        Window.bind(on_request_close=lambda *_, **__: True)
        _grab_keyboard()
    return Window


@contextmanager
def _no_depth_buffer() -> Iterator[None]:
    """It is as large as the screen, is cleared for every frame, and nothing here uses it or its stencil.

    Kivy always asks SDL for one. Its last act before it makes the window is to look up `multisamples`.
    """
    from kivy.config import Config

    look_up = Config.getint

    def getint(section: str, option: str, **more: object) -> object:
        if option == "multisamples":
            for attribute in (_DEPTH_SIZE, _STENCIL_SIZE):
                sdl().SDL_GL_SetAttribute(attribute, 0)
        return look_up(section, option, **more)

    Config.getint = getint
    try:
        yield
    finally:
        del Config.getint


def _skip_stock_styles() -> None:
    """Kivy would spend a tenth of start-up reading the look of widgets that we never use."""
    import kivy.resources  # first, since it must know the real folder

    real, kivy.kivy_data_dir = kivy.kivy_data_dir, str(Path(__file__).parent)
    import kivy.lang

    kivy.kivy_data_dir = real


def sdl() -> ctypes.CDLL:
    """The very SDL that Kivy has loaded."""
    from kivy.core.window import _window_sdl2

    return ctypes.CDLL(_window_sdl2.__file__)


def release_shader_compiler() -> None:
    """Mesa's holds 7 MB, and is loaded again for the next shader. Kivy does not offer this call."""
    find = sdl().SDL_GL_GetProcAddress
    find.restype = ctypes.CFUNCTYPE(None)
    find(b"glReleaseShaderCompiler")()


def _grab_keyboard() -> None:
    """Keep Alt+Tab and its like from a window manager. Kivy only offers a grab that takes the pointer too."""
    library = sdl()
    library.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    library.SDL_SetWindowKeyboardGrab(ctypes.c_void_p(library.SDL_GL_GetCurrentWindow()), 1)


def switch_display(*, on: bool) -> None:
    """Through X's DPMS extension. Does nothing where there is none."""
    if not (connection := _dpms()):
        return
    xext, display = connection
    if on:
        xext.DPMSEnable(display)
        xext.DPMSForceLevel(display, _ON)
        xext.DPMSDisable(display)
        sdl().SDL_DisableScreenSaver()
    else:
        sdl().SDL_EnableScreenSaver()  # or SDL would wake the display twice a minute
        xext.DPMSSetTimeouts(display, 0, 0, 0)
        xext.DPMSEnable(display)
        xext.DPMSForceLevel(display, _OFF)
    xext.XSync(display, 0)


@cache
def _dpms() -> tuple[ctypes.CDLL, ctypes.c_void_p] | None:
    if os.environ.get("SDL_VIDEODRIVER") != "x11":
        return None
    try:
        xext = ctypes.CDLL("libXext.so.6")  # which brings Xlib with it
    except OSError:
        return None
    xext.XOpenDisplay.restype = ctypes.c_void_p
    display, unused = ctypes.c_void_p(xext.XOpenDisplay(None)), ctypes.byref(ctypes.c_int())
    if display and xext.DPMSQueryExtension(display, unused, unused) and xext.DPMSCapable(display):
        return xext, display
    return None
