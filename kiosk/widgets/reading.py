"""Running text, flowed into columns and pages."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from collection.design.colour import INK
from collection.model.language import InLanguage
from kiosk.widgets.box import Box
from kiosk.widgets.layer import Layer
from kiosk.widgets.pager import Pages, Paint, Placed
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import BODY, MEASURE, STRONG, Style, Theme

_GAP, _GUTTER, _UNDER_HEADING = 24, 56, 6
_NARROWEST = 520
_MEASURED_AT_ONCE = 1500  # characters: more than any column holds


@dataclass(frozen=True)
class Paragraph:
    text: str
    heading: str = ""
    style: Style = BODY
    colour: str = INK
    heading_style: Style = STRONG
    heading_colour: str = INK

    def height(self, theme: Theme, w: float) -> float:
        if max(len(self.text), len(self.heading)) > _MEASURED_AT_ONCE:
            return math.inf
        w = self._measure(w)
        above = (
            set_lines(theme, self.heading, self.heading_style, w).h + _UNDER_HEADING if self.heading else 0
        )
        return above + (set_lines(theme, self.text, self.style, w).h if self.text else 0)

    def paint(self, layer: Layer, box: Box) -> None:
        box = box._replace(w=self._measure(box.w))
        box = layer.write(self.heading, self.heading_style, box, self.heading_colour, _UNDER_HEADING)
        layer.write(self.text, self.style, box, self.colour)

    def pieces(self, theme: Theme, column: Box) -> Iterator["Paragraph"]:
        """Itself, or parts of it that each fit a column."""
        if self.heading and replace(self, text="").height(theme, column.w) > column.h * 0.7:
            heading = Paragraph(self.heading, style=self.heading_style, colour=self.heading_colour)
            yield from heading.pieces(theme, column)
            if self.text:
                yield from replace(self, heading="").pieces(theme, column)
            return
        rest = self
        while rest.text and rest.height(theme, column.w) > column.h:
            cut = rest._longest_start(theme, column)
            yield rest._with(rest.text[:cut])
            rest = replace(rest._with(rest.text[cut:]), heading="")
        if rest.text or rest is self:
            yield rest

    def _longest_start(self, theme: Theme, column: Box) -> int:
        # Scripts with no spaces break every few characters.
        breaks = [match.end() for match in re.finditer(r"\S{1,24}\s*", self.text[:_MEASURED_AT_ONCE])]
        too_many = bisect_left(
            breaks, True, key=lambda end: self._with(self.text[:end]).height(theme, column.w) > column.h
        )
        return breaks[max(0, too_many - 1)]

    def _with(self, text: str) -> "Paragraph":
        language = getattr(self.text, "language", None)
        return replace(self, text=InLanguage(text.strip(), language) if language else text.strip())

    def _measure(self, w: float) -> float:
        return min(w, MEASURE * (self.style if self.text else self.heading_style).size)


@dataclass(frozen=True)
class Inset:
    """Something of a fixed height among the text."""

    h: float
    paint: Paint
    give: float = 0  # how much shorter a reflowed page may make it, to save a page

    def height(self, theme: Theme, w: float) -> float:
        return self.h

    def pieces(self, theme: Theme, column: Box) -> Iterator["Inset"]:
        yield self


Block = Paragraph | Inset


def flow(theme: Theme, blocks: Sequence[Block], box: Box) -> Pages:
    columns = box.columns(2, _GUTTER) if box.w >= 2 * _NARROWEST + _GUTTER else [box]
    pages: Pages = [[]]
    column, room = 0, columns[0]
    for index, block in enumerate(blocks):
        for piece in block.pieces(theme, columns[0]):
            h = piece.height(theme, room.w)
            if h > room.h and room != columns[column]:
                column = (column + 1) % len(columns)
                room = columns[column]
                if column == 0:
                    pages.append([])
            taken, room = room.cut_top(h, _GAP)
            pages[-1].append(Placed(index, taken, piece.paint))
    return pages
