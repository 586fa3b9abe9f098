"""What every scene does with Kivy's window."""

from typing import Any

import pyvips
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels

from kiosk.devices.software_gl import finish_frame


def redraw(window: Any) -> bool:
    """Says whether anything had changed."""
    if not window.canvas.needs_redraw:
        return False
    window.dispatch("on_draw")
    finish_frame()
    window.dispatch("on_flip")
    return True


def snapshot(window: Any) -> pyvips.Image:
    """Only the reading is done at once; the rest waits for whoever saves the picture."""
    width, height = window.size
    window.dispatch("on_draw")
    pixels = glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE)
    window.canvas.ask_update()  # it was drawn, but not shown
    raw = pyvips.Image.new_from_memory(pixels, width, height, 4, "uchar")
    return raw[:3].flipver().copy(interpretation="srgb")
