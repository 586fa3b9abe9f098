"""A card or a counter that travels. As canvas instructions, not widgets, many can move cheaply."""

from typing import Any, NamedTuple

from kivy.graphics import Color, InstructionGroup, PopMatrix, PushMatrix, Rectangle, Rotate, Translate

from collection.design.faces import CARD_HEIGHT, Face
from kiosk.devices.software_gl import count_shape
from kiosk.render import faces
from kiosk.render.faces import SHADOW
from kiosk.render.textures import Job
from kiosk.widgets.box import Box
from kiosk.widgets.theme import Theme

CARD_SHAPE = 1 / CARD_HEIGHT
TRAVEL = 0.42  # seconds
_PATIENCE = 0.4  # how long a card waits for its face before it sets off
_SMALLEST_LETTERED = 96


def width_within(box: Box) -> float:
    """Of a card that fits the box. Widths go in steps, since each one has to be drawn afresh."""
    w = box.fitted(CARD_SHAPE).w + 0.01
    return max(1, w - w % (8 if w > 72 else 2))


class Pose(NamedTuple):
    """A centre, a width, and degrees clockwise. A card that rests `buried` under others is not drawn."""

    x: float
    y: float
    w: float
    angle: float = 0
    buried: bool = False
    is_overlapped: bool = False  # so its name keeps to the side that shows

    @staticmethod
    def filling(box: Box) -> "Pose":
        return Pose(*box.centre, width_within(box))

    @property
    def box(self) -> Box:
        w, h = self.w, self.w * CARD_HEIGHT
        sideways = round(self.angle / 90) % 2
        return Box(self.x, self.y, 0, 0).centred(*((h, w) if sideways else (w, h)))


class _Spot(NamedTuple):
    """A pose as Kivy counts it, with the shadow."""

    x: int
    y: int
    width: int
    height: int
    angle: float


class Sprite:
    """`card` is the id of the card where the table may know it."""

    def __init__(self, theme: Theme, face: Face, pose: Pose, card: str | None = None) -> None:
        self.card, self.face, self.goal = card, face, pose
        self._theme = theme
        self._from = self._to = self._spot(pose)
        self._done = 1.0  # how much of the way
        self._patience = 0.0
        self._is_turning = self._is_swelling = self._is_swinging = self._is_unseen = False
        self._job: Job | None = None
        self._texture: Any = None
        self._shown: Any = None
        self._shift, self._turn = Translate(), Rotate()
        self._paint, self._sheet = Color(1, 1, 1, 0), Rectangle()
        self.drawing = InstructionGroup()
        count_shape(self.drawing)
        for part in (PushMatrix(), self._shift, self._turn, self._paint, self._sheet, PopMatrix()):
            self.drawing.add(part)
        self._place(self._to, pose.buried)
        self._request()

    def aim(self, goal: Pose, face: Face) -> None:
        """All that can be is worked out here, to keep `advance` quick."""
        start, self._to = self._current(), self._spot(goal)
        swing = (self._to.angle - start.angle + 180) % 360 - 180  # the shorter way round
        self._from = start._replace(angle=self._to.angle - swing)
        self._is_turning = face != self.face or (self._is_turning and self._done < 0.5)
        self._is_swelling = self._is_turning or start.width != self._to.width
        self._is_swinging, self._is_unseen = bool(swing), True
        self.goal, self.face, self._done, self._patience = goal, face, 0, _PATIENCE
        self._request()

    def jump(self, goal: Pose, face: Face) -> None:
        self.goal, self.face, self._done, self._is_turning = goal, face, 1, False
        self._from = self._to = self._spot(goal)
        self._request()
        self._show_face()
        self._place(self._to, goal.buried)

    def advance(self, seconds: float) -> bool:
        """Whether it has further to go."""
        if self._texture is None and self._patience > 0:
            self._patience -= seconds
            return True
        done = self._done = self._done + seconds / TRAVEL
        if self._is_turning and done >= 0.5:
            self._show_face()
        if done >= 1:
            self._done, self._is_turning = 1, False
            self._place(self._to, self.goal.buried)
            return False
        eased = done * done * (3 - 2 * done)
        x, y, width, height, angle = self._from
        to_x, to_y, to_width, to_height, to_angle = self._to
        self._shift.xy = x + (to_x - x) * eased, y + (to_y - y) * eased
        if self._is_swinging:
            self._turn.angle = angle + (to_angle - angle) * eased
        if self._is_swelling or self._is_unseen:
            self._is_unseen = False
            w = (width + (to_width - width) * eased) * (abs(1 - 2 * done) if self._is_turning else 1)
            h = height + (to_height - height) * eased
            self._sheet.size, self._sheet.pos = (w, h), (-w / 2, -h / 2)
        return True

    def _current(self) -> _Spot:
        eased = self._done**2 * (3 - 2 * self._done)
        x, y, width, height, angle = (a + (b - a) * eased for a, b in zip(self._from, self._to, strict=True))
        return _Spot(round(x), round(y), round(width), round(height), angle)

    def _spot(self, pose: Pose) -> _Spot:
        theme = self._theme
        x, angle = (theme.screen.w - pose.x, pose.angle) if theme.mirrored else (pose.x, -pose.angle)
        width = round(pose.w * theme.unit)
        edge = 2 * round(width * SHADOW)
        y = theme.size[1] - pose.y * theme.unit
        return _Spot(
            round(x * theme.unit), round(y), width + edge, round(width * self.face.height) + edge, angle
        )

    def _place(self, spot: _Spot, buried: bool) -> None:
        x, y, width, height, self._turn.angle = spot
        self._shift.xy = x, y
        self._sheet.size, self._sheet.pos = (0 if buried else width, height), (-(width // 2), -(height // 2))

    def _request(self) -> None:
        width, is_overlapped = self.goal.w, self.goal.is_overlapped and bool(self.face.name)
        job = Job(
            faces.render,
            (self.face, round(width * self._theme.unit), width >= _SMALLEST_LETTERED, is_overlapped),
        )
        if job != self._job:
            if self._job is None or self._job.arguments[0] != self.face:
                self._texture = None
            self._job = job
            self._theme.picture_soon(job, self._arrived)

    def _arrived(self, job: Job, texture: Any) -> None:
        if job == self._job:
            self._texture = texture
            if not self._is_turning:
                self._show_face()

    def _show_face(self) -> None:
        # A face that is not ready shows nothing, never the face that it had before.
        if self._shown is not self._texture:
            self._sheet.texture = self._shown = self._texture
            self._paint.a = 0 if self._texture is None else 1
