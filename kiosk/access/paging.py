"""An outline, broken into pages. For low reach, text fills one region and buttons another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from collection.design.colour import INK, QUIET
from kiosk.access.button_rows import GAP, LONGEST_DETAIL, Choice, Sizes, rows
from kiosk.widgets.box import Box
from kiosk.widgets.control import Control
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.outline import Entry, Passage, details_of
from kiosk.widgets.pager import Pages, Placed
from kiosk.widgets.reading import Block, Inset, Paragraph
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import BODY, CAPTION, MEASURE, SMALL, TITLE, Style, Theme

_GUTTER = 56
_STANDS_AMONG = {"cover": "story", "stand-in": "card"}


class Plate(NamedTuple):
    """A picture and its caption, which are never parted."""

    figure: Figure
    caption: Passage | None

    def caption_height(self, theme: Theme, w: float) -> float:
        if not self.caption:
            return 0
        return set_lines(theme, self.caption.text, self._style(theme), w, centred=True).h + 8

    def paint(self, layer: Layer, box: Box) -> None:
        below, frame = box.cut_bottom(min(box.h * 0.7, self.caption_height(layer.theme, box.w)))
        layer.illustrate(self.figure, frame)
        if self.caption:
            colour = INK if self.caption.style.bold else QUIET
            layer.text(self.caption.text, self._style(layer.theme), below, colour, "centre", "end")

    def _style(self, theme: Theme) -> Style:
        return theme.enlarged(CAPTION if self.caption and self.caption.style.bold else SMALL)


Item = Passage | Plate | Control


def with_plates(entries: Iterable[Entry]) -> list[Item]:
    items: list[Item] = []
    for entry in entries:
        last = items[-1] if items else None
        if isinstance(entry, Passage) and entry.is_caption and isinstance(last, Plate) and not last.caption:
            items[-1] = last._replace(caption=entry)
        else:
            items.append(Plate(entry, None) if isinstance(entry, Figure) else entry)
    return items


class _Region:
    def __init__(self, columns: Sequence[Box]) -> None:
        self.columns = columns
        self.clear()

    def clear(self) -> None:
        self._column, self._room = 0, self.columns[0]

    def take(self, h: float, gap: float, give: float) -> Box | None:
        if h - give > self._room.h and self._room != self.columns[self._column]:
            if self._column + 1 == len(self.columns):
                return None
            self._column += 1
            self._room = self.columns[self._column]
        taken, self._room = self._room.cut_top(min(h, self._room.h), gap)
        return taken


def paginate(entries: Sequence[Item], sizes: Sizes, reading: Box, touching: Box | None) -> Pages:
    theme = sizes.theme
    is_wide = touching and reading.w > 1.4 * MEASURE * theme.enlarged(BODY).size
    text = _Region(reading.columns(2, _GUTTER) if is_wide else [reading])
    buttons = _Region([touching]) if touching else text
    pages: Pages = [[]]
    for index, block, is_touched in _blocks(entries, sizes, text.columns[0], buttons.columns[0].w):
        region = buttons if is_touched else text
        for piece in block.pieces(theme, region.columns[0]):
            h, gap = piece.height(theme, region.columns[0].w), GAP if is_touched else 22
            give = piece.give if isinstance(piece, Inset) else 0
            while not (box := region.take(h, gap, give)):
                pages.append([])
                text.clear()
                buttons.clear()
            pages[-1].append(Placed(index, box, piece.paint))
    return pages


def _blocks(
    entries: Sequence[Item], sizes: Sizes, column: Box, w: float
) -> Iterator[tuple[int, Block, bool]]:
    """A heading or a label is joined to what follows, so that no page ends on it."""
    theme = sizes.theme
    held: Paragraph | None = None
    is_label = False
    for _, group in groupby(enumerate(entries), key=_kinship):
        run = list(group)
        index, entry = run[0]
        if isinstance(entry, Passage):
            style = theme.enlarged(entry.style)
            if not (entry.style.bold or entry.style.serif or entry.is_label):
                joined = (
                    replace(held, text=entry.text, style=style)
                    if held
                    else Paragraph(entry.text, style=style)
                )
                yield index, joined, False
                held = None
                continue
        if held and not (is_label and not isinstance(entry, Passage)):
            yield index - 1, held, False
            held = None
        if isinstance(entry, Passage):
            colour = sizes.accent if entry.style.serif else INK
            style = theme.enlarged(replace(entry.style, size=min(entry.style.size, TITLE.size)))
            held, is_label = (
                Paragraph("", entry.text, heading_style=style, heading_colour=colour),
                entry.is_label,
            )
        elif isinstance(entry, Plate):
            plates = [each for _, each in run if isinstance(each, Plate)]
            across = min(len(plates), 3 if column.w > 1300 else 1)
            room = column.cut_top(held.height(theme, column.w) if held else 0)[1]
            for start in range(0, len(plates), across):
                row = _plates(plates[start : start + across], theme, room, len(plates) > 1)
                yield index + start, _labelled(held, row, theme, column.w), False
                held = None
        else:
            choices = [Choice(each, sizes) for _, each in run if isinstance(each, Control)]
            for start, row in rows(choices, w):
                yield index + start, _labelled(held, row, theme, w), True
                held = None
            for detail in _long_details(entry):
                yield index, Paragraph(detail, style=theme.enlarged(BODY)), False
    if held:
        yield len(entries) - 1, held, False


def _plates(plates: Sequence[Plate], theme: Theme, room: Box, is_one_of_many: bool) -> Inset:
    w = room.columns(len(plates), GAP)[0].w
    tallest = 300 if is_one_of_many else 600 if theme.portrait else 440
    h = max(min(tallest, w / each.figure.aspect) + each.caption_height(theme, w) for each in plates)

    def paint(layer: Layer, box: Box) -> None:
        for plate, cell in zip(plates, box.columns(len(plates), GAP), strict=True):
            plate.paint(layer, cell)

    give = min(tallest * 0.4, 0.6 * w / min(each.figure.aspect for each in plates))  # a slim one has little
    return Inset(min(h, room.h), paint, max(0, give - max(0, h - room.h)))


def _kinship(numbered: tuple[int, Item]) -> object:
    """Buttons of a kind share their rows, and so do pictures."""
    index, entry = numbered
    if isinstance(entry, Control) and not _long_details(entry):
        kind = entry.key.rpartition(":")[0]
        return _STANDS_AMONG.get(kind, kind), entry.role
    return Plate if isinstance(entry, Plate) else index


def _long_details(control: Control) -> list[str]:
    return [each for each in details_of(control) if len(each) > LONGEST_DETAIL]


def _labelled(label: Paragraph | None, inset: Inset, theme: Theme, w: float) -> Inset:
    if label is None:
        return inset
    h = label.height(theme, w)

    def paint(layer: Layer, box: Box) -> None:
        above, below = box.cut_top(h)
        layer.text(label.heading, label.heading_style, above).is_label = True
        inset.paint(layer, below)

    return Inset(h + inset.h, paint, inset.give)
