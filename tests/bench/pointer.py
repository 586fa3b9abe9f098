"""Times a press on an X server, until the pixels round it change."""

import ctypes
import time
from ctypes import c_void_p

_AROUND, _ALL_PLANES, _Z_PIXMAP = 40, ctypes.c_ulong(-1), 2


class _Image(ctypes.Structure):
    _fields_ = (("sides_and_format", ctypes.c_int * 4), ("data", c_void_p))


class Pointer:
    def __init__(self, display):
        self._x = ctypes.CDLL("libXtst.so.6")  # which brings Xlib with it
        self._x.XOpenDisplay.restype = c_void_p
        self._x.XGetImage.restype = ctypes.POINTER(_Image)
        self._display = c_void_p(self._x.XOpenDisplay(display.encode()))
        assert self._display, f"there is no display at {display}"

    def close(self):
        self._x.XCloseDisplay(self._display)

    def move(self, x, y):
        self._at = x, y
        self._x.XTestFakeMotionEvent(self._display, -1, x, y, 0)
        self._x.XFlush(self._display)

    def tap(self):
        """Gives the seconds until the press showed, and returns once the release has too."""
        seconds = self._until_shown(is_down=True)
        self._until_shown(is_down=False)
        return seconds

    def _until_shown(self, is_down):
        before, start = self._pixels(), time.perf_counter()
        self._x.XTestFakeButtonEvent(self._display, 1, is_down, 0)
        while self._pixels() == before:
            assert time.perf_counter() < start + 10, "the screen did not answer"
            time.sleep(0.001)
        return time.perf_counter() - start

    def _pixels(self):
        corner, side = (each - _AROUND for each in self._at), 2 * _AROUND
        root = ctypes.c_ulong(self._x.XDefaultRootWindow(self._display))
        image = self._x.XGetImage(self._display, root, *corner, side, side, _ALL_PLANES, _Z_PIXMAP)
        pixels = ctypes.string_at(image.contents.data, 4 * side * side)
        self._x.XDestroyImage(image)
        return pixels
