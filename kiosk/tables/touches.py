"""Controls that only tables have."""

import math
from collections.abc import Callable, Sequence

from kiosk.widgets.box import Box, Point
from kiosk.widgets.cards import Cards
from kiosk.widgets.control import Action, Control
from kiosk.widgets.sprite import Sprite

_SLOP = 24  # a finger that strays no further than this has tapped


class Grip(Control):
    """Cards or counters to tap, or to carry somewhere."""

    def __init__(
        self,
        cards: Cards,
        key: str,
        name: str,
        box: Box,
        action: Action,
        carried: Sequence[Sprite],
        dropped: Callable[[Point], object] | None = None,
    ) -> None:
        """Without `dropped`, to carry it anywhere is to tap it."""
        super().__init__(cards.theme, key, name, box, action)
        self._cards, self._carried, self._dropped = cards, list(carried), dropped
        self._homes = [sprite.goal for sprite in carried]
        self._starts: dict[int, Point] = {}
        self._carrier: int | None = None

    def press(self, finger: int, point: Point) -> None:
        self._starts[finger] = point

    def adopt(self, finger: int, start: Point) -> None:
        self.press(finger, start)

    def drag(self, finger: int, point: Point) -> None:
        start = self._starts[finger]
        if self._carrier is None and math.dist(start, point) > _SLOP:
            self._carrier = finger
            self._cards.lift(self._carried)
        if self._carrier == finger:
            for sprite, home in zip(self._carried, self._homes, strict=True):
                x, y = home.x + point[0] - start[0], home.y + point[1] - start[1]
                sprite.jump(home._replace(x=x, y=y, buried=False), sprite.face)

    def release(self, finger: int, point: Point) -> bool:
        was_carrying = self._carrier == finger
        if was_carrying:
            for sprite, home in zip(self._carried, self._homes, strict=True):
                self._cards.send(sprite, home, sprite.face)
            self._carrier = None
        if self.holds(point) or (was_carrying and not self._dropped):
            self.action()
        elif was_carrying and self._dropped:
            self._dropped(point)
        return True


class Hold(Control):
    """Does something for only as long as a finger is on it."""

    def __init__(self, cards: Cards, key: str, name: str, box: Box, switch: Callable[[bool], None]) -> None:
        super().__init__(cards.theme, key, name, box, lambda: None)
        self._switch = switch
        self._fingers: set[int] = set()

    def press(self, finger: int, point: Point) -> None:
        super().press(finger, point)
        self._fingers.add(finger)
        self._switch(True)

    def abandon(self, finger: int) -> None:
        if finger in self._fingers:
            self._fingers.remove(finger)
            if not self._fingers:
                super().abandon(finger)
                self._switch(False)


class Buzzer(Control):
    """Acts as the finger lands, for a race."""

    def press(self, finger: int, point: Point) -> None:
        self.action()

    def release(self, finger: int, point: Point) -> bool:
        return True
