"""The things on a table that can be touched, and the controls that a step of a move makes of them."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from collection.games.turn import Turn
from collection.interface.words import joined
from kiosk.tables.console import Offer
from kiosk.tables.scene import Scene
from kiosk.widgets.box import Box, Point
from kiosk.widgets.cards import Cards
from kiosk.widgets.control import Action, Control
from kiosk.widgets.facing import Place
from kiosk.widgets.sprite import Sprite

_FEW = 3  # choices, which can each have a pointing hand
_SLOP = 24  # a finger that strays no further than this has tapped


class Spot(NamedTuple):
    place: Place
    box: Box  # as the place's player sees it
    name: str  # when it is not a choice. It gives nothing away
    carried: Sequence[Sprite] = ()  # what a finger can drag from it
    story: str | None = None  # the card whose story it opens, when it has nothing else to do
    glows: bool = True  # whenever it can be chosen, and not only when it is pointed at
    is_raced: bool = False  # so it acts as the finger lands
    means: str = ""  # the key of another spot, to which this is a short cut


def draw_spots(
    scene: Scene,
    spots: Mapping[str, Spot],
    turn: Turn[Any] | None,
    touch: Callable[[str], None],
    open_story: Callable[[str], None],
    is_concealed: bool,
) -> list[Offer]:
    """Gives back the choices that are out of low reach."""
    theme, out_of_reach = scene.theme, []
    order = {choice.key: n for n, choice in enumerate(turn.step.choices if turn else ())}
    for key, spot in sorted(spots.items(), key=lambda item: order.get(item[0], len(order))):
        choice, area = turn.choice(key) if turn else None, spot.place.on_screen(spot.box)
        action: Action = partial(touch, spot.means or key)
        if not (turn and turn.answers(spot.means or key)):
            if not spot.story:
                continue
            action = partial(open_story, spot.story)
        if not choice and min(area.w, area.h) < theme.target:
            continue
        under, over = scene.layers(spot.place)
        spot = spot._replace(
            box=spot.box.centred(max(spot.box.w, theme.target), max(spot.box.h, theme.target))
        )
        if spot.is_raced:
            control: Control = Buzzer(theme, key, spot.name, spot.box, action)
        elif turn and spot.carried:
            control = Grip(
                scene.cards,
                key,
                spot.name,
                spot.box,
                action,
                spot.carried,
                partial(_drop, spots, turn, touch, key),
            )
        else:
            control = Control(theme, key, spot.name, spot.box, action)
        over.add(control).mark("extra")
        if not (turn and choice) or is_concealed:
            continue
        is_pointed_at, face = (
            key == turn.pointed_at,
            None if choice.card == "" else scene.exhibit.face(choice.card),
        )
        is_named = is_pointed_at or not choice.by_hand_only
        control.name = choice.label
        detail = joined([choice.detail, face.tag if face and face.is_labelled else ""], " · ")
        control.mark("plain" if is_named else "extra", detail=detail, suggested=is_pointed_at)
        if is_pointed_at:
            scene.glow(under, spot.box)
            scene.beckon(over, spot.box)
        elif spot.glows and not (turn.pointed_at or turn.step.is_open):
            scene.glow(under, spot.box, softly=True)
            # In a race, a hand on anything else would point away from it.
            if len(turn.step.choices) <= _FEW and not any(each.is_raced for each in spots.values()):
                scene.beckon(over, spot.box)
        if theme.needs.low_reach and area.y < theme.screen.h / 2 and is_named:
            out_of_reach.append(Offer(key, choice.label, "", action, "plain", is_pointed_at, face, detail))
            control.mark("extra").key = f"above:{key}"
    return out_of_reach


def _drop(
    spots: Mapping[str, Spot], turn: Turn[Any], touch: Callable[[str], None], key: str, point: Point
) -> None:
    """To carry one thing to another is to touch the first and then the second."""
    was = turn.keys
    if key not in was:
        touch(key)
    under = [
        each
        for each, spot in spots.items()
        if each != key and spot.place.on_screen(spot.box).inset(-20).holds(point)
    ]
    if under and key in turn.keys:
        touch(next((each for each in under if turn.choice(each)), under[0]))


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
        dropped: Callable[[Point], object],
    ) -> None:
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
        if self.holds(point):
            self.action()
        elif was_carrying:
            self._dropped(point)
        return True


class Buzzer(Control):
    """Acts as the finger lands, for a race."""

    def press(self, finger: int, point: Point) -> None:
        self.action()

    def release(self, finger: int, point: Point) -> bool:
        return True
