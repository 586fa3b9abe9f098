"""A picture that is drawn off the frame and appears when it is ready."""

from pathlib import Path
from typing import Any

from kivy.graphics import Color, Rectangle

from kiosk.render import images
from kiosk.render.textures import Job
from kiosk.widgets.bare import Bare
from kiosk.widgets.box import Box
from kiosk.widgets.theme import Theme


class Picture(Bare):
    def __init__(self, theme: Theme, path: Path, box: Box) -> None:
        super().__init__()
        self.path = path
        self._frame = theme.pixels(box)
        theme.picture_soon(Job(images.picture, (path, *self._frame[2:])), self._arrived)

    def _arrived(self, _: Job, texture: Any) -> None:
        left, bottom, w, h = self._frame
        corner = left + (w - texture.width) // 2, bottom + (h - texture.height) // 2
        self.canvas.add(Color(1, 1, 1))
        self.canvas.add(Rectangle(texture=texture, pos=corner, size=texture.size))
