"""A few moments at a time, each tied to its true place on a line of all the years."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

from kivy.graphics import Color, SmoothLine

from collection.design.colour import GOLD, INK, QUIET, RULE, WHITE, channels
from collection.interface.words import Words, joined
from collection.model.blocks import TimelineBlock
from collection.releases.timeline import Moment, moments
from kiosk.screens.blocks.block_sheet import BlockSheet
from kiosk.screens.tiles import emblem, picture_of
from kiosk.visit.routes import Route
from kiosk.widgets.box import Box, Point
from kiosk.widgets.control import RADIUS, Control, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.theme import BODY, BUTTON, CAPTION, SMALL, STRONG, Style

_AT_ONCE, _GAP = 5, 20
_DATE = Style(40, 1.05, serif=True)
_MOST_LABELS = 8


def _year(words: Words, year: int) -> str:
    return words.say("{year} BC", year=str(-year)) if year < 0 else str(year)


class Scale(Control):
    """The line of years. A touch goes to the nearest moment."""

    def __init__(self, sheet: "TimelineSheet", box: Box, years: Sequence[int]) -> None:
        super().__init__(sheet.theme, "years", sheet.title, box, lambda: None)
        self.role, self.is_skipped, self._sheet, self._years = "extra", True, sheet, years
        self._is_upright = box.h > box.w
        span = max(1, years[-1] - years[0])
        steps = (factor * 10**power for power in range(9) for factor in (1, 2, 5))
        step = next(each for each in steps if span / each < _MOST_LABELS - 1)
        self._first, self._last = years[0] - span / 20, years[-1] + span / 20
        start, end = self.place_of(self._first), self.place_of(self._last)
        self.panel(Box(*start, end[0] - start[0], end[1] - start[1]).inset(-3), INK, 3)
        labels = self.add(Layer(self.theme))
        labels.is_skipped = True
        for year in range(math.ceil(self._first / step) * step, math.floor(self._last) + 1, step):
            at = Box(*self.place_of(year), 0, 0)
            self.panel(at.centred(*((26, 3) if self._is_upright else (3, 26))), INK)
            room = at.moved(-76, 0).centred(116, 64) if self._is_upright else at.moved(0, 40).centred(150, 36)
            if year:
                labels.text(_year(sheet.words, year), CAPTION, room, QUIET, "centre", "centre")
        for x, y in {(round(x / 4) * 4, round(y / 4) * 4) for x, y in map(self.place_of, set(years))}:
            self.panel(Box(x, y, 0, 0).centred(16, 16), sheet.accent, 8)

    def place_of(self, year: float) -> Point:
        share, box = (year - self._first) / (self._last - self._first), self.box
        if self._is_upright:
            return box.end - 16, box.y + 32 + share * (box.h - 64)
        return box.x + 75 + share * (box.w - 150), box.y + 20

    def press(self, finger: int, point: Point) -> None:
        pass

    def release(self, finger: int, point: Point) -> bool:
        nearest = min(set(self._years), key=lambda year: math.dist(self.place_of(year), point))
        self._sheet.show(bisect_left(self._years, nearest) - _AT_ONCE // 2)
        return True


class TimelineSheet(BlockSheet[TimelineBlock]):
    figure_share = 0

    def draw(self) -> None:
        self._moments = moments(self.host.view, self.block, self.words.language)
        self._start = int(self.at or 0)
        box = self.lay(self.title, 1840, 1840)
        if self.block.text:
            h = min(self.height_of(self.block.text, BODY, box.w), 84)
            words, box = box.cut_top(h + 2, _GAP)
            self.text(self.block.text, BODY, words)
        if not self._moments:
            return
        foot, box = box.cut_bottom(BUTTON if len(self._moments) > _AT_ONCE else 0, 12)
        shown, is_upright = self._moments[self._start : self._start + _AT_ONCE], box.h > box.w
        line, room = box.cut_start(150, 90) if is_upright else box.cut_bottom(84, 70)
        scale = Scale(self, line, [each.year for each in self._moments])
        if is_upright:
            cells = room.centred(h=min(room.h, 330 * len(shown))).rows(len(shown), _GAP)
        else:
            cells = room.columns(len(shown), _GAP, 420)
        ties = self.add(Layer(self.theme))
        for moment, cell in zip(shown, cells, strict=True):
            edge = (cell.x, cell.centre[1]) if is_upright else (cell.centre[0], cell.bottom)
            self._tie(ties, edge, scale.place_of(moment.year))
            self._card(moment, cell)
        self.add(scale)
        for moment in shown:
            dot = Box(*scale.place_of(moment.year), 0, 0).centred(28, 28)
            scale.panel(dot, GOLD, 14)
            scale.panel(dot, INK, 14, line=3)
        self._steps(foot)

    def show(self, start: int) -> None:
        self.move_to(str(max(0, min(start, len(self._moments) - _AT_ONCE))))

    def swiped(self, forwards: bool) -> None:
        self.show(self._start + (_AT_ONCE if forwards else -_AT_ONCE))

    def _steps(self, foot: Box) -> None:
        say = self.words.say
        if self._start:
            self.button(
                "earlier", say("Earlier"), foot.cut_start(260)[0], partial(self.swiped, False), icon="back"
            )
        if self._start + _AT_ONCE < len(self._moments):
            later = partial(self.swiped, True)
            self.button("later", say("Later"), foot.cut_end(260)[0], later, filled(self.accent), "next")

    def _tie(self, layer: Layer, *ends: Point) -> None:
        points = [each for end in ends for each in self.theme.pixels(Box(*end, 0, 0))[:2]]
        layer.canvas.add(Color(*channels(self.theme.paint(self.accent))))
        layer.canvas.add(SmoothLine(points=points, width=max(1.0, 1.5 * self.theme.unit)))

    def _card(self, moment: Moment, box: Box) -> None:
        """An object is a way to its page. An event is only words, and perhaps a picture."""
        when, words = moment.date.text or _year(self.words, moment.year), box.inset(18, 14)
        frame, beside = (
            words.cut_end(words.w * 0.42, 12) if box.w > box.h else words.cut_bottom(words.h * 0.44, 8)
        )
        if moment.event:
            card, accent = self.add(Layer(self.theme)), self.accent
            card.panel(box, WHITE, RADIUS)
            card.panel(box, RULE, RADIUS, line=2)
            if picture := self.exhibit.picture(moment.event.picture):
                pictured, words = card.add(Layer(self.theme)), beside
                pictured.is_skipped = True
                pictured.picture(picture, frame)
        else:
            exhibit, route = self.host.exhibit(moment.record), Route("object", moment.record)
            tile = Control(
                self.theme, f"moment:{moment.record}", moment.title, box, partial(self.host.go, route)
            )
            card, accent = self.add(tile.mark(detail=when)), exhibit.accent
            card.opens_its_words = True
            card.panel(box, exhibit.ground, RADIUS)
            if exhibit.playable or picture_of(exhibit):
                emblem(card, exhibit, frame)
                words = beside
        title = moment.title
        if moment.event and self.theme.needs.reflow:  # or a page might end on the date
            when, title = "", joined([when, title], " · ")
        for text, style, colour, share in (
            (when, _DATE, accent, 0.36),
            (title, STRONG, INK, 0.55 if moment.text else 1),
            (moment.text, SMALL, INK, 1),
        ):
            if text:
                h = card.text(text, style, words._replace(h=max(44, words.h * share)), colour).box.h
                words = words.cut_top(h, 6)[1]
