"""Parts of the screen that are turned to face someone at another edge of it."""

from typing import NamedTuple

from kivy.graphics import PopMatrix, PushMatrix, Rotate

from kiosk.widgets.box import Box, Point
from kiosk.widgets.layer import Layer
from kiosk.widgets.sprite import Pose
from kiosk.widgets.theme import Theme


class Place(NamedTuple):
    """An area of the screen, and the quarter turns clockwise that make it face its player."""

    area: Box
    turns: int = 0

    @property
    def box(self) -> Box:
        """The area as its player sees it. Lay things out in this."""
        return self.area.centred(self.area.h, self.area.w) if self.turns % 2 else self.area

    def on_screen(self, box: Box) -> Box:
        w, h = (box.h, box.w) if self.turns % 2 else (box.w, box.h)
        return Box(*self._turned(box.centre), 0, 0).centred(w, h)

    def as_seen(self, point: Point) -> Point:
        return Place(self.area, -self.turns % 4)._turned(point)

    def poses(self, poses: list[Pose]) -> list[Pose]:
        return [
            Pose(
                *self._turned(pose[:2]), pose.w, pose.angle + 90 * self.turns, pose.buried, pose.is_overlapped
            )
            for pose in poses
        ]

    def _turned(self, point: Point) -> Point:
        x, y = self.area.centre
        across, down = point[0] - x, point[1] - y
        for _ in range(self.turns):
            across, down = -down, across
        return x + across, y + down


class Facing(Layer):
    def __init__(self, theme: Theme, place: Place) -> None:
        super().__init__(theme)
        self.place = place
        if place.turns:
            self.turning = place.on_screen
            left, bottom, w, h = theme.pixels(place.area)
            angle = place.turns * (90 if theme.mirrored else -90)
            self.canvas.before.add(PushMatrix())
            self.canvas.before.add(Rotate(angle=angle, origin=(left + w // 2, bottom + h // 2)))
            self.canvas.after.add(PopMatrix())
