"""The card that shows the square on which a piece has landed."""

from dataclasses import dataclass
from typing import NamedTuple

from collection.design.colour import INK, WHITE
from collection.model.families.race import Square
from kiosk.tables.scene import Scene
from kiosk.widgets.box import Box
from kiosk.widgets.control import Action, Control
from kiosk.widgets.layer import Layer
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import BODY, CAPTION, SMALL, STRONG, Style

_NAME = Style(40, 1.1, serif=True)
_ACROSS, _DOWN, _SMALLEST_PICTURE = 18, 14, 80


class _Line(NamedTuple):
    text: str
    style: Style
    colour: str
    h: float


@dataclass
class SquareCard:
    scene: Scene
    layer: Layer
    box: Box
    square: Square
    has_orders: bool  # its words may give an order, which is not for every piece that stands there
    action: Action

    def draw(self) -> None:
        card, room = self._blank("square", self.box), self.box.inset(_ACROSS, _DOWN)
        frame = None
        if room.w > 1.3 * room.h:
            frame, room = room.cut_start(min(room.h, room.w * 0.42), 16)
        lines = self._lines(room)
        spare = room.h - sum(line.h for line in lines)
        if not frame and spare > _SMALLEST_PICTURE:
            frame, room = room.centred(h=room.h - max(0, spare - room.w)).cut_top(min(spare, room.w) - 8, 8)
        if frame:
            self.scene.exhibit.figure(self.square.id).paint(card, frame)
        _write(card, lines, room)

    def draw_picture(self) -> None:
        box = self.box.fitted(1)
        self.scene.exhibit.figure(self.square.id).paint(self._blank("square", box), box.inset(_DOWN))

    def draw_words(self) -> None:
        lines = self._lines(self.box.inset(_ACROSS, _DOWN))
        h = sum(line.h for line in lines) + 4 * _DOWN
        box = self.box.cut_bottom(min(self.box.h, max(h, self.box.h * 0.45)))[0]
        _write(self._blank("square:words", box), lines, box.inset(_ACROSS, _DOWN))

    @property
    def _name(self) -> str:
        return self.scene.exhibit.name_in_play(self.square.id)

    def _blank(self, key: str, box: Box) -> Control:
        card = self.layer.add(Control(self.layer.theme, key, self._name, box, self.action)).mark("extra")
        self.scene.paper(card, box, WHITE, 22)
        return card

    def _lines(self, room: Box) -> list[_Line]:
        """Words that have no room are left to speech, and to the sheet that a touch opens."""
        theme, lines, spare = self.layer.theme, [], room.h
        heading = _NAME if self.square.name and theme.needs.text_size == 1 else STRONG
        for text, styles, colour in (
            (self._name, (heading, CAPTION), self.scene.accent),
            (self.square.text if self.has_orders else "", (BODY, SMALL), INK),
        ):
            for style in map(theme.enlarged, styles if text else ()):
                if (h := set_lines(theme, text, style, room.w, centred=True).h + 8) <= spare:
                    lines.append(_Line(text, style, colour, h))
                    spare -= h
                    break
        return lines


def _write(card: Control, lines: list[_Line], room: Box) -> None:
    room = room.centred(h=sum(line.h for line in lines))
    for text, style, colour, h in lines:
        box, room = room.cut_top(h)
        card.text(text, style, box, colour, "centre", "centre")
