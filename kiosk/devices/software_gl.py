"""With no graphics card, Mesa lists a whole frame before it draws any of it, at 32 kB for each shape.

That is 10 MB for a busy screen, so frames are drawn in instalments. With a card, none of this does anything.
"""

from functools import cache
from itertools import cycle
from typing import Any

from kivy.graphics import Callback
from kivy.graphics.opengl import GL_RENDERER, glFinish, glGetString

_SOFTWARE = (b"llvmpipe", b"softpipe", b"swrast", b"software rasterizer")  # Mesa's names
_SHAPES_IN_AN_INSTALMENT = 40
_shapes = cycle(range(_SHAPES_IN_AN_INSTALMENT))


@cache
def is_drawn_in_software() -> bool:
    renderer = glGetString(GL_RENDERER).lower()
    return any(name in renderer for name in _SOFTWARE)


def count_shape(canvas: Any) -> None:
    """Call on adding any kind of shape of which a screen may have dozens."""
    if is_drawn_in_software():
        canvas.add(Callback(_listed))


def finish_frame() -> None:
    """Or the flip would begin a second list, and the first would be kept with all its textures."""
    if is_drawn_in_software():
        glFinish()


def _listed(_: object) -> None:
    if not next(_shapes):
        glFinish()
