"""Another screen's controls as rows of buttons, each as large as its words need."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from collection.design.colour import GOLD, INK, PAPER, WHITE, mix
from kiosk.widgets.box import Box
from kiosk.widgets.control import RADIUS, Control, Look, filled
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.outline import details_of, figure_of
from kiosk.widgets.reading import Inset
from kiosk.widgets.text import Align, set_lines
from kiosk.widgets.theme import CAPTION, SMALL, STRONG, Theme

GAP = 14
LONGEST_DETAIL = 44  # characters: a longer one is set as a paragraph, after its button
_PAD = 18
_WRAPS_AT, _TILE_WRAPS_AT = 11, 7  # ems
_TILE_FIGURE, _LEAST_TILE_FIGURE = 380, 300


def tint(accent: str) -> str:
    return mix(PAPER, accent, 0.1)


@dataclass(frozen=True)
class Sizes:
    theme: Theme
    accent: str
    figure_height: float
    tile_height: float = 0  # the most for a button with its picture above its words; with 0, they lie beside


class Choice:
    def __init__(self, source: Control, sizes: Sizes) -> None:
        self.source, self._sizes, self._theme = source, sizes, sizes.theme
        self._style, self._small = self._theme.enlarged(STRONG), self._theme.enlarged(SMALL)
        if source.role == "note":
            self._style = self._theme.enlarged(CAPTION)
        self._details = [each for each in details_of(source) if len(each) <= LONGEST_DETAIL]
        self._figure = figure_of(source)
        self._is_tile = bool(self._figure and sizes.tile_height and source.role == "plain")
        self._icon = source.icon_name
        if source.is_chosen and source.role != "tab" and not self._icon:
            self._icon = "tick"

    @property
    def _lead(self) -> float:
        """The width of what stands before the words."""
        if self._is_tile:
            return 0
        if self._figure:
            return (self._sizes.figure_height - 16) * min(self._figure.aspect, 1.5) + GAP
        return self._style.size * 1.1 + GAP if self._icon else 0

    def width(self, *, unbroken: bool = False) -> float:
        measure = 10_000 if unbroken else (_TILE_WRAPS_AT if self._is_tile else _WRAPS_AT) * self._style.size
        lines = [(self.source.name, self._style), *((each, self._small) for each in self._details)]
        words = max(set_lines(self._theme, text, style, measure).w for text, style in lines)
        if self._is_tile and self._figure:
            return max(words + 12, min(_TILE_FIGURE * self._figure.aspect, 460)) + 2 * _PAD
        return max(self._theme.button_height, self._lead + words + 2 * _PAD + 12)

    def height(self, w: float) -> float:
        if self._is_tile and self._figure:
            picture = min(_TILE_FIGURE, (w - 2 * _PAD) / self._figure.aspect)
            return min(self._sizes.tile_height, picture + self._words_height(w - 2 * _PAD) + 36)
        least = self._sizes.figure_height if self._figure else 0
        return max(self._theme.button_height, least, self._words_height(w - self._lead - 2 * _PAD) + 16)

    def give(self, w: float) -> float:
        """How much of its height it can spare, with its picture still as large as on the plain page."""
        if not (self._is_tile and self._figure):
            return 0
        least = min(_LEAST_TILE_FIGURE, _LEAST_TILE_FIGURE * 0.85 / self._figure.aspect)
        return max(0, self.height(w) - self._words_height(w - 2 * _PAD) - 36 - least)

    def paint(self, layer: Layer, box: Box) -> None:
        source, look = self.source, self._look()
        if source.role != "plain" and self.height(box.w) > box.h:
            self._icon = ""  # its words need the room
        button = layer.add(Control(self._theme, source.key, source.name, box, source.action))
        button.mark(source.role, detail=source.detail, chosen=source.is_chosen, suggested=source.is_suggested)
        button.description, button.figure = source.description, self._figure
        button.opens_its_words = source.opens_its_words
        if self._is_tile and self._figure:
            self._paint_tile(button, self._figure, look)
            return
        button.panel(box, look.fill or WHITE, RADIUS)
        if look.outlined:
            button.panel(box, self._sizes.accent, RADIUS, line=2)
        inside = box.inset(_PAD, 8)
        if not (self._figure or self._details):
            inside = inside.centred(w=min(inside.w, self.width(unbroken=True) - 2 * _PAD))
        lead, words = inside.cut_start(self._lead)
        if self._figure:
            self._figure.paint(
                button, lead.cut_start(lead.w - GAP)[0].centred(h=self._sizes.figure_height - 16)
            )
        elif self._icon:
            button.icon(self._icon, lead.cut_start(lead.w - GAP)[0].fitted(1), look.ink)
        words = words.centred(h=min(words.h, self._words_height(words.w)))
        self._write(button, words, look, "start" if self._lead or self._details else "centre")

    def _paint_tile(self, button: Control, figure: Figure, look: Look) -> None:
        button.panel(button.box, look.fill or tint(self._sizes.accent), RADIUS)
        inside = button.box.inset(_PAD, 12)
        h = self._words_height(inside.w)
        frame, words = inside.cut_top(
            max(0, min(_TILE_FIGURE, inside.w / figure.aspect, inside.h - h - 8)), 8
        )
        if frame.h > 40:
            figure.paint(button, frame)
        self._write(button, words, look, "centre")

    def _write(self, button: Control, box: Box, look: Look, align: Align) -> None:
        """A long name leaves room for the details."""
        below = sum(button.height_of(each, self._small, box.w) for each in self._details)
        room = box._replace(h=max(box.h - below, box.h / 2))
        box = box.cut_top(button.text(self.source.name, self._style, room, look.ink, align).box.h)[1]
        for detail in self._details:
            box = button.write(detail, self._small, box, look.ink, 0, align)

    def _look(self) -> Look:
        if self.source.is_chosen:
            return filled(self._sizes.accent if self.source.role == "tab" else INK)
        if self.source.is_suggested:
            return Look(INK, GOLD, outlined=True)
        if self.source.key == "close":
            return filled(INK)
        if self.source.key in ("play", "play-two"):
            return Look(INK, GOLD, outlined=True)
        return filled(self._sizes.accent) if self.source.role == "main" else Look(INK, outlined=True)

    def _words_height(self, w: float) -> float:
        centred = self._is_tile or not (self._lead or self._details)
        below = sum(
            set_lines(self._theme, each, self._small, w, centred=self._is_tile).h for each in self._details
        )
        return set_lines(self._theme, self.source.name, self._style, w, centred=centred).h + below


def rows(choices: Sequence[Choice], w: float) -> Iterator[tuple[int, Inset]]:
    """Each row, with the position of its first choice. One row where they fit, or else equal columns."""
    if len(choices) <= 12:
        natural = [choice.width(unbroken=True) for choice in choices]
        room = w - GAP * (len(choices) - 1)
        if len(choices) == 1 and not choices[0].source.is_suggested:
            room = min(room, max(natural[0], w / 2 if w > 1300 else w))
        if sum(natural) <= room:
            even = max(natural) * len(natural) <= room
            extra = (room - sum(natural)) / len(choices)
            widths = [room / len(choices) if even else each + extra for each in natural]
            yield 0, _row(choices, widths)
            return
    most = max(1, int((w + GAP) // (max(choice.width() for choice in choices) + GAP)))
    across = math.ceil(len(choices) / math.ceil(len(choices) / most))
    for start in range(0, len(choices), across):
        line = choices[start : start + across]
        yield start, _row(line, [(w + GAP) / across - GAP] * len(line))


def _row(choices: Sequence[Choice], widths: Sequence[float]) -> Inset:
    h = max(choice.height(w) for choice, w in zip(choices, widths, strict=True))
    least = max(choice.height(w) - choice.give(w) for choice, w in zip(choices, widths, strict=True))
    return Inset(
        h,
        partial(_paint_row, choices, widths),
        h - least,
    )


def _paint_row(choices: Sequence[Choice], widths: Sequence[float], layer: Layer, box: Box) -> None:
    for choice, w in zip(choices, widths, strict=True):
        cell, box = box.cut_start(w, GAP)
        choice.paint(layer, cell)
