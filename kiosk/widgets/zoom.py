"""A picture to pinch, drag and zoom."""

import math
from pathlib import Path
from typing import Any

from kivy.graphics import Color, Rectangle

from kiosk.render import images
from kiosk.render.textures import Job
from kiosk.widgets.box import Box, Point
from kiosk.widgets.control import Control
from kiosk.widgets.theme import Theme

_CLOSEST = 5.0  # or, for a large photograph, until its own pixels are the screen's


class Zoom(Control):
    """While fingers move, the whole picture is stretched; when they rest, the part in view is drawn sharp."""

    def __init__(self, theme: Theme, path: Path, name: str, room: Box) -> None:
        super().__init__(theme, "picture", name, room.fitted(images.aspect(path)), lambda: None)
        self.path, self.role = path, "extra"
        self.zoom = 1.0
        self.corner: Point = (0, 0)  # of the view, in shares of the picture from its top left
        self._fingers: dict[int, Point] = {}
        self._whole: Any = None
        self._wanted: Job | None = None
        left, bottom, *self._pixels = theme.pixels(self.box)
        self._closest = max(_CLOSEST, images.native_width(path) / self._pixels[0])
        self._paint, self._view = Color(1, 1, 1, 0), Rectangle(pos=(left, bottom), size=self._pixels)
        self.canvas.add(self._paint)
        self.canvas.add(self._view)
        theme.picture_soon(Job(images.picture, (path, *self._pixels)), self._whole_arrived)

    def step(self, factor: float) -> None:
        self._move((0.5, 0.5), (0.5, 0.5), factor)
        self._sharpen()

    def centre_on(self, spot: Point, zoom: float, *, is_resting: bool = True) -> None:
        """`spot` is in shares of the picture."""
        self.zoom, self.corner = 1, (0, 0)
        self._move(spot, (0.5, 0.5), zoom)
        if is_resting:
            self._sharpen()

    def point_of(self, spot: Point) -> Point:
        """Where on the screen a spot of the picture now is."""
        across, down = ((at - corner) * self.zoom for at, corner in zip(spot, self.corner, strict=True))
        across = 1 - across if self.theme.mirrored else across
        return self.box.x + across * self.box.w, self.box.y + down * self.box.h

    def move_on(self) -> None:
        """To the next part of the picture, row by row, for those who cannot drag it."""
        if self.zoom == 1:
            self._move((0, 0), (0, 0), 2)
        else:
            (x, y), stride, last = self.corner, 0.8 / self.zoom, 1 - 1 / self.zoom
            if x < last:
                self.corner = min(last, x + stride), y
            else:
                self.corner = 0, min(last, y + stride) if y < last else 0
            self._stretch()
        self._sharpen()

    def press(self, finger: int, point: Point) -> None:
        self._fingers[finger] = self._share(point)

    def drag(self, finger: int, point: Point) -> None:
        middle, spread = self._grip()
        self._fingers[finger] = self._share(point)
        new_middle, new_spread = self._grip()
        self._move(middle, new_middle, new_spread / spread if spread > 0.01 else 1)

    def release(self, finger: int, point: Point) -> bool:
        self._fingers.pop(finger, None)
        if not self._fingers:
            self._sharpen()
        return True

    def _share(self, point: Point) -> Point:
        across = (point[0] - self.box.x) / self.box.w
        return 1 - across if self.theme.mirrored else across, (point[1] - self.box.y) / self.box.h

    def _grip(self) -> tuple[Point, float]:
        points = list(self._fingers.values())
        middle = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
        return middle, sum(math.dist(point, middle) for point in points) / len(points)

    def _move(self, old: Point, new: Point, factor: float) -> None:
        """Carry the spot of the picture that was at `old` to `new`."""
        zoom = min(self._closest, max(1, self.zoom * factor))
        x, y = (
            min(1 - 1 / zoom, max(0, corner + was / self.zoom - now / zoom))
            for corner, was, now in zip(self.corner, old, new, strict=True)
        )
        self.zoom, self.corner, self._wanted = zoom, (x, y), None
        self._stretch()

    def moved(self) -> None:
        """Called whenever the view has changed."""

    @property
    def is_held(self) -> bool:
        return bool(self._fingers)

    def _stretch(self) -> None:
        self.moved()
        if self._whole is not None:
            left, top = self.corner
            right, bottom = left + 1 / self.zoom, top + 1 / self.zoom
            self._view.texture = self._whole
            self._view.tex_coords = left, bottom, right, bottom, right, top, left, top

    def _sharpen(self) -> None:
        if self.zoom > 1:
            self._wanted = Job(images.detail, (self.path, *self._pixels, self.zoom, *self.corner))
            self.theme.picture_soon(self._wanted, self._detail_arrived)

    def _whole_arrived(self, _: Job, texture: Any) -> None:
        self._whole, self._paint.a = texture, 1
        self._stretch()

    def _detail_arrived(self, job: Job, texture: Any) -> None:
        if job == self._wanted:
            self._view.texture = texture
