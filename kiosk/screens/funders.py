"""Funders' logos: a band on the attract screen, and tiles on the About sheet. They are on white."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import pyvips

from collection.design import logos
from collection.design.colour import INK, QUIET, RULE
from collection.design.logos import Credit
from kiosk.screens.branding import LOGO_GROUND
from kiosk.visit.exhibit import media
from kiosk.visit.host import Host
from kiosk.widgets.box import Box
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.reading import Block, Inset, Paragraph
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import MARGIN, SMALL, Style, Theme

_ROW, _SECONDS_A_ROW = 76, 8.0
_LABEL, _NAME = Style(24, 1.15), Style(24, 1.1, bold=True)
_TILE, _GAP = 1.9, 20  # a tile's shape, and the room between two


def _credits(host: Host) -> Iterator[Credit]:
    for each in host.exhibition.funders:
        try:
            found = logos.credit(each.name, media(host.view, each.logo_in(host.visit.language)))
        except pyvips.Error:  # a damaged logo
            found = logos.credit(each.name, None)
        if each.name:
            yield found


class FunderBand(Layer):
    """More logos than one row holds take turns, so that none is too small to read."""

    def __init__(self, theme: Theme, host: Host, box: Box) -> None:
        super().__init__(theme)
        credits, heading = list(_credits(host)), host.words.say("Supported by")
        self.sentence = f"{heading} {host.words.listed([each.name for each in credits])}" if credits else ""
        room = box.inset(MARGIN, 0)
        if theme.portrait:
            label, room = room.inset(0, 10).cut_top(40)
        else:
            label, rest = room.cut_start(set_lines(theme, heading, _LABEL, 320).w + 4, _ROW * logos.GAP)
        self._rows = logos.in_rows(credits, (room if theme.portrait else rest).w / _ROW)
        if not theme.portrait:  # the heading and the longest row are centred as one
            longest = max(map(logos.width_of, self._rows), default=0) * _ROW
            label, room = label.moved((rest.w - longest) / 2, 0), rest.centred(w=longest)
        self.text(heading, _LABEL, label, QUIET, "centre", "centre")
        self._room, self._row, self._seconds = room.centred(h=_ROW), self.add(Layer(theme)), 0.0
        self._show(0)

    def advance(self, seconds: float) -> None:
        before, self._seconds = self._seconds, self._seconds + seconds
        if self._rows[1:] and (turn := int(self._seconds / _SECONDS_A_ROW)) != int(before / _SECONDS_A_ROW):
            self._show(turn % len(self._rows))

    def _show(self, turn: int) -> None:
        self._row.wipe()
        row = self._rows[turn] if self._rows else ()
        room = self._room.centred(w=logos.width_of(row) * _ROW)
        for each in row:
            cell, room = room.cut_start(each.width * _ROW, logos.GAP * _ROW)
            if each.logo:
                self._row.picture(each.logo, cell.centred(h=each.height * _ROW))
            else:
                name = self._row.add(Layer(self.theme))
                name.opens_its_words = True  # a touch begins the visit, and About has the whole name
                name.text(each.name, _NAME, cell.inset(0, -6), INK, "centre", "centre")


def funder_blocks(host: Host, theme: Theme, width: float) -> list[Block]:
    """Each logo over its name, which is what speech and reflowed pages take up."""
    if not (credits := list(_credits(host))):
        return []
    pictured = [each for each in credits if each.logo]
    blocks: list[Block] = [Paragraph("", host.words.say("Supported by"))]
    across = 2 if len(pictured) in (2, 4) else 3
    w = (width - 2 * _GAP) / 3
    for row in range(math.ceil(len(pictured) / across)):
        some = pictured[row * across : (row + 1) * across]
        names = max(set_lines(theme, each.name, SMALL, w, centred=True).h for each in some)
        blocks.append(Inset(w / _TILE + 8 + names, partial(_tiles, some, w)))
    return blocks + [Paragraph(each.name) for each in credits if not each.logo]


def _tiles(credits: Sequence[Credit], w: float, layer: Layer, box: Box) -> None:
    for each in credits:
        cell, box = box.cut_start(w, _GAP)
        tile, below = cell.cut_top(w / _TILE, 8)
        layer.illustrate(Figure(partial(_tile, each), _TILE), tile)
        layer.text(each.name, SMALL, below, QUIET, "centre").is_caption = True


def _tile(credit: Credit, layer: Layer, tile: Box) -> None:
    assert credit.logo
    layer.panel(tile, LOGO_GROUND, 10)
    layer.panel(tile, RULE, 10, line=1)
    unit = min(150, tile.h * 0.7, tile.w * 0.84 / credit.width)
    layer.picture(credit.logo, tile.centred(credit.width * unit, credit.height * unit))
