"""A picture to zoom into, with numbered places that each open a few words."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from collection.design.colour import GOLD, INK, PAPER, QUIET, WHITE
from collection.interface.words import joined
from collection.model.blocks import HotspotsBlock, Spot
from kiosk.render import images
from kiosk.screens.blocks.block_sheet import BlockSheet
from kiosk.widgets.box import Box, Point
from kiosk.widgets.control import Control
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.reading import Paragraph
from kiosk.widgets.theme import BUTTON, CAPTION, HEADING, LEAD, SMALL, STRONG, Theme
from kiosk.widgets.zoom import Zoom

_DISC, _GAP = 56, 12
_LEAST_FOR_WORDS = 280
_CLOSE = 2.2  # the zoom at a chosen place
_GLIDE_SECONDS = 0.5
_WHOLE = 0.5, 0.5


def _disc(layer: Layer, box: Box, number: int, is_chosen: bool) -> None:
    layer.panel(box, INK if is_chosen else GOLD, box.h / 2)
    layer.panel(box, WHITE if is_chosen else INK, box.h / 2, line=3)
    label = layer.add(Layer(layer.theme))
    label.is_skipped = True
    colour, figures = PAPER if is_chosen else INK, layer.theme.words.number(number)
    label.text(figures, layer.theme.enlarged(STRONG), box, colour, "centre", "centre")


class SpottedPicture(Zoom):
    """Its discs are not controls, since they may lie close together: a touch takes the nearest."""

    def __init__(
        self,
        theme: Theme,
        path: Path,
        name: str,
        room: Box,
        spots: Sequence[Spot],
        chosen: Spot | None,
        choose: Callable[[str], None],
    ) -> None:
        self._spots, self._chosen, self._choose = spots, chosen, choose
        self._discs = Layer(theme)
        self._landed: Point | None = None
        super().__init__(theme, path, name, room)
        self.add(self._discs)
        self.moved()

    def in_view(self) -> dict[int, Box]:
        """Each disc by its number. One that another would hide waits until the visitor has zoomed in."""
        side, shown = _DISC * self.theme.needs.text_size, dict[int, Box]()
        for number, spot in sorted(enumerate(self._spots, 1), key=lambda each: each[1] is not self._chosen):
            if self.box.inset(-1).holds(point := self.point_of((spot.x, spot.y))):
                inside = self.box.inset(side / 2)
                x, y = min(inside.end, max(inside.x, point[0])), min(inside.bottom, max(inside.y, point[1]))
                disc = Box(x, y, 0, 0).centred(side, side)
                if not any(disc.inset(side / 10).overlaps(each) for each in shown.values()):
                    shown[number] = disc
        return shown

    def moved(self) -> None:
        # Not `wipe`, which would have a reflowed page drawn again in the middle of a pinch.
        self._discs.clear_widgets()
        self._discs.canvas.clear()
        self._discs.painted.clear()
        for number, disc in self.in_view().items():
            _disc(self._discs, disc, number, self._spots[number - 1] is self._chosen)

    def press(self, finger: int, point: Point) -> None:
        self._landed = None if self.is_held else point
        super().press(finger, point)

    def release(self, finger: int, point: Point) -> bool:
        super().release(finger, point)
        landed, self._landed = self._landed, None
        if landed and math.dist(landed, point) < _DISC / 2 and (discs := self.in_view()):
            distance, number = min((math.dist(point, disc.centre), n) for n, disc in discs.items())
            if distance < max(_DISC * 1.5, self.theme.target):
                self._choose(self._spots[number - 1].id)
        return True


class HotspotsSheet(BlockSheet[HotspotsBlock]):
    figure_share = 0.51
    _glided = 1.0  # how far the view has come, from 0 to 1

    def draw(self) -> None:
        block = self.block
        self._chosen = next((spot for spot in block.spots if spot.id == self.at), None)
        self._set_off()
        self._picture: SpottedPicture | None = None
        if not (path := self.exhibit.picture(block.picture)):
            self.lay_text(self.title, [Paragraph(spot.text, spot.title) for spot in block.spots])
            return
        frame, beside = self.lay_beside(images.aspect(path), 560)
        self.illustrate(Figure(partial(self._paint, path), images.aspect(path)), frame)
        if block.credit:
            h = min(64, self.height_of(block.credit, SMALL, beside.w)) + 2
            credit, beside = beside.cut_bottom(h, 12)
            self.text(block.credit, SMALL, credit, QUIET).is_caption = True
        # Each has its name beside its number, where that leaves room to read.
        side, count = max(BUTTON - 12, self.theme.target + 1), len(block.spots) + 1
        is_named = math.ceil(count / 2) * (side + _GAP) < beside.h - _LEAST_FOR_WORDS
        across = 2 if is_named else int((beside.w + _GAP) // (side + _GAP))
        rows = math.ceil(count / across)
        buttons, words = beside.cut_bottom(rows * (side + _GAP) - _GAP, 20)
        self.read(words, [self._told()])
        *cells, last = buttons.grid(across, rows, _GAP)[:count]
        for number, (spot, cell) in enumerate(zip(block.spots, cells, strict=True), 1):
            self._button(number, spot, cell, is_named)
        if self._chosen:
            whole, style = self.words.say("The whole picture"), CAPTION if is_named else None
            self.button("spots", whole, last, partial(self.move_to, ""), icon="minus", style=style)

    def _button(self, number: int, spot: Spot, box: Box, is_named: bool) -> None:
        button = self.add(
            Control(self.theme, f"spot:{spot.id}", spot.title, box, partial(self.move_to, spot.id))
        )
        button.mark(chosen=spot is self._chosen).opens_its_words = True
        if self.theme.needs.reflow:  # its pages show names alone
            button.name = joined([self.words.number(number), spot.title], " · ")
        if is_named:
            button.panel(box, self.exhibit.ground, box.h / 2)
            disc, name = box.cut_start(box.h, 12)
            button.text(spot.title, CAPTION, name.cut_end(16)[1], down="centre")
        _disc(button, disc if is_named else box.fitted(1), number, button.is_chosen)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self._glided < 1 and self._picture:
            self._glided = 1 if self._picture.is_held else min(1, self._glided + seconds / _GLIDE_SECONDS)
            self._aim(self._picture)

    def _told(self) -> Paragraph:
        if spot := self._chosen:
            return Paragraph(spot.text, spot.title, LEAD, heading_style=HEADING, heading_colour=self.accent)
        return Paragraph(self.block.text or self.words.say("Choose a number to look closer."), style=LEAD)

    def _set_off(self) -> None:
        """The view glides from the place before, so that nobody loses their bearings."""
        last = self.host.visit.bookmarks[self.route._replace(detail=self.route.detail.rpartition("/")[0])]
        self._from = self.block.spots[last.index - 1] if last.index and self.at else None
        last.index = self.block.spots.index(self._chosen) + 1 if self._chosen else 0
        self._glided = 1.0 if self.host.needs.less_motion or self._from is self._chosen else 0.0

    def _paint(self, path: Path, layer: Layer, box: Box) -> None:
        name, spots = self.block.alt or self.title, self.block.spots
        self._picture = layer.add(
            SpottedPicture(layer.theme, path, name, box, spots, self._chosen, self.move_to)
        )
        self._aim(self._picture)

    def _aim(self, picture: SpottedPicture) -> None:
        start, end = (
            (spot.x, spot.y, _CLOSE) if spot else (*_WHOLE, 1) for spot in (self._from, self._chosen)
        )
        eased = self._glided**2 * (3 - 2 * self._glided)
        x, y, zoom = (old + (new - old) * eased for old, new in zip(start, end, strict=True))
        picture.centre_on((x, y), zoom, is_resting=self._glided == 1)
