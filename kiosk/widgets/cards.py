"""Cards on a layer of their own, and ways to arrange them."""

import math
from bisect import insort
from collections.abc import Sequence
from dataclasses import replace

from collection.design.faces import CARD_HEIGHT, Face
from kiosk.widgets.box import Box
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.sprite import CARD_SHAPE, Pose, Sprite, width_within
from kiosk.widgets.theme import TARGET, Theme

_SHOWING = 0.55  # of the height of a card that has another row before it
_ASKEW = (-3, 4, -1, 3, -5, 1)  # degrees, for cards that were thrown down


class Cards(Layer):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.sprites: list[Sprite] = []
        self._moving: list[Sprite] = []
        self._queued: list[tuple[float, Sprite]] = []  # with when each sets off, the soonest last
        self._clock = 0.0

    @property
    def are_moving(self) -> bool:
        return bool(self._moving or self._queued)

    def put(self, face: Face, pose: Pose, card: str | None = None) -> Sprite:
        sprite = Sprite(self.theme, face, pose, card)
        self.sprites.append(sprite)
        self.canvas.add(sprite.drawing)
        return sprite

    def take(self, sprite: Sprite) -> None:
        self.sprites.remove(sprite)
        self.canvas.remove(sprite.drawing)

    def send(self, sprite: Sprite, goal: Pose, face: Face, delay: float = 0) -> None:
        if (goal, face) == (sprite.goal, sprite.face):
            return
        if self.theme.needs.less_motion:
            sprite.jump(goal, face)
            return
        sprite.aim(goal, face)
        if self._queued:
            self._queued = [entry for entry in self._queued if entry[1] is not sprite]
        if sprite in self._moving:
            self._moving.remove(sprite)
        insort(self._queued, (self._clock + delay, sprite), key=lambda entry: -entry[0])

    def lift(self, sprites: Sequence[Sprite]) -> None:
        """Bring these to the top, the last of them uppermost."""
        for sprite in sprites:
            self.canvas.remove(sprite.drawing)
            self.canvas.add(sprite.drawing)

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        while self._queued and self._queued[-1][0] <= self._clock:
            self._moving.append(self._queued.pop()[1])
        if self._moving:
            self._moving = [sprite for sprite in self._moving if sprite.advance(seconds)]

    def fan(self, shown: Sequence[Face], box: Box) -> None:
        """A still fan, as if held in a hand, with the middle card uppermost."""
        self.figure = Figure(lambda layer, frame: layer.add(Cards(layer.theme)).fan(shown, frame), 1.9)
        w = min(box.h / CARD_HEIGHT / 1.16, box.w / 3.45)
        offsets = [index - (len(shown) - 1) / 2 for index in range(len(shown))]
        x, y = box.centre
        for offset, face in sorted(zip(offsets, shown, strict=True), key=lambda each: -abs(each[0])):
            face = replace(face, name="", tag="") if offset else face  # half hidden
            self.put(face, Pose(x + offset * w * 0.5, y + w * (0.035 * offset**2 - 0.1), w, offset * 8))


def card_figure(face: Face) -> Figure:
    def paint(layer: Layer, box: Box) -> None:
        pose = Pose(*box.centre, min(box.w, box.h)) if face.kind == "counter" else Pose.filling(box)
        layer.add(Cards(layer.theme)).put(face, pose)

    return Figure(paint, 1 / face.height)


def hand_figure(shown: Sequence[Face]) -> Figure:
    def paint(layer: Layer, box: Box) -> None:
        cards = layer.add(Cards(layer.theme))
        for face, (pose, _) in zip(shown, fan(len(shown), box, 260, most_rows=1), strict=True):
            cards.put(face, pose)

    return Figure(paint, 1.4)


def row(count: int, box: Box, w: float, gap: float) -> list[Pose]:
    """Cards side by side in the middle of the box, closing up to overlap when they must."""
    step = min(w + gap, (box.w - w) / max(1, count - 1))
    x, y = box.centre
    is_close = count > 1 and step < 0.85 * w
    return [Pose(x + (n - (count - 1) / 2) * step, y, w, is_overlapped=is_close) for n in range(count)]


def spread(count: int, box: Box, widest: float, room_for: int = 0, gap: float = 12) -> list[Pose]:
    """Cards that never overlap, and keep their size up to `room_for` of them."""
    gap = min(gap, box.h / 14)
    w = min(widest, box.widest_cell(max(count, room_for), CARD_SHAPE, gap))
    return [Pose.filling(cell) for cell in box.cells(count, CARD_SHAPE, gap, w)]


def fan(count: int, box: Box, widest: float, most_rows: int = 3) -> list[tuple[Pose, Box]]:
    """A curved hand, in the rows that show most of it. Each card comes with the part of it that shows."""

    def width(rows: int) -> float:
        return width_within(box._replace(w=min(widest, box.w), h=box.h / (1 + _SHOWING * (rows - 1))))

    def seen(rows: int) -> float:
        step = (box.w - width(rows)) / max(1, math.ceil(count / rows) - 1)
        return (
            min(step, width(rows)) * width(rows) * (1 if rows == 1 else _SHOWING) * min(1, step / TARGET) ** 4
        )

    rows = max(range(1, most_rows + 1), key=seen)
    w, across, placed = width(rows), math.ceil(count / rows), list[tuple[Pose, Box]]()
    h = w * CARD_HEIGHT
    for line in range(rows):
        top = box.centre[1] - h * (1 + _SHOWING * (rows - 1)) / 2 + line * h * _SHOWING
        poses = row(min(across, count - len(placed)), Box(box.x, top, box.w, h), w, -w * 0.06)
        for n, pose in enumerate(poses):
            lean = (pose.x - box.centre[0]) / max(box.w / 2, 2 * w)
            shows = Box(
                pose.x - w / 2,
                top,
                poses[n + 1].x - pose.x if poses[n + 1 :] else w,
                h if line == rows - 1 else h * _SHOWING,
            )
            placed.append((pose._replace(y=pose.y + w * (0.16 * lean**2 - 0.03), angle=7 * lean), shows))
    return placed


def held_fan(count: int, box: Box) -> list[Pose]:
    """Someone else's hand, closed up."""
    w = min(width_within(box.inset(0, box.h * 0.06)), width_within(box._replace(w=box.w * 0.5)), 128)
    poses = row(count, box.inset(w * 0.25, 0), w, -w * 0.72)
    leans = [(pose.x - box.centre[0]) / max(w, box.centre[0] - poses[0].x) for pose in poses]
    return [
        pose._replace(y=pose.y + w * 0.14 * lean**2, angle=16 * lean)
        for pose, lean in zip(poses, leans, strict=True)
    ]


def heap(count: int, pose: Pose, *, is_tidy: bool = True) -> list[Pose]:
    """A pile from the bottom up, of which three cards show: more would only darken its shadow."""
    step = pose.w * 0.014
    if not is_tidy:
        return [pose._replace(angle=_ASKEW[n % len(_ASKEW)], buried=n < count - 3) for n in range(count)]
    layers = [0, *[1] * (count - 2), 2][:count] if count > 2 else [0, 1][:count]
    middle = (layers[-1] if layers else 0) / 2
    return [
        pose._replace(
            x=pose.x - (layer - middle) * step / 2,
            y=pose.y - (layer - middle) * step,
            buried=0 < index < count - 2,
        )
        for index, layer in enumerate(layers)
    ]
