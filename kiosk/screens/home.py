"""The exhibition's title and its objects."""

from dataclasses import replace
from functools import partial

from collection.design.colour import PAPER
from collection.releases.index import MOST_UNINDEXED
from kiosk.screens.branding import draw_logo, title_style
from kiosk.screens.search.browsing import GAP, ROW, Browsing
from kiosk.screens.tiles import large_tile
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.widgets.box import Box
from kiosk.widgets.control import ON_DARK, Button, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.theme import BODY, LEAD, MARGIN, PROMPT

_GAP, _SIDE = 24, 130
_TALL_ROWS = (0, 1, 2, 3, 2, 3, 3, 4, 4, 3, 4, 4, 4)  # by the number of objects


class Home(Browsing):
    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        is_long = len(host.exhibition.title) > 40
        is_wordy = is_long or len(host.exhibition.introduction) > 120
        heights = (300, 400) if self.theme.portrait else (160, 212)
        head, room = self.theme.room.cut_top(heights[is_wordy])
        self.panel(head, self.accent)
        self._heading(head.inset(MARGIN, 20), is_long)
        if len(host.exhibition.records) > MOST_UNINDEXED:
            self.begin(room.inset(MARGIN, 20))
        else:
            self._tiles(room.inset(MARGIN, 24))

    @property
    def needs_index(self) -> bool:
        return bool(self.search.filters)

    def draw(self, box: Box) -> None:
        if self.theme.portrait or not self.finder.head.choices:
            search, box = box.cut_top(ROW, GAP if self.finder.head.choices else 18)
            row = box.cut_top(ROW)[0]
        else:
            search, row = box.cut_top(ROW)[0].cut_start(box.w / 5, 2 * GAP)
        name, go = self.words.say("Search"), partial(self.host.go, Route("search"))
        self.body.add(Button(self.theme, "search", name, search, go, filled(self.accent), "search", PROMPT))
        found = self.finder.find("", self.search.filters.values())
        self.draw_grid(box.cut_top(ROW, 18)[1] if self.draw_filters(row, found) else box, found)

    def _heading(self, box: Box, is_long: bool) -> None:
        host, say, portrait = self.host, self.words.say, self.theme.portrait
        title, introduction = host.exhibition.title, host.exhibition.introduction
        if portrait:
            box, words = box.cut_top(box.h * 0.54 if introduction else box.h, 10)
        about, box = box.cut_end(_SIDE, _GAP)
        if host.exhibition.logo:
            logo, box = box.cut_start(170, 28)
            draw_logo(host, self, logo.centred(h=128))
        if not portrait:
            box, words = box.cut_start(box.w * ((0.56 if is_long else 0.44) if introduction else 1), 40)
        is_paged = self.theme.needs.reflow  # where there is room for all of both
        self.text(title, title_style(self, title, box), box, PAPER, down="centre")
        if introduction and (is_paged or self.height_of(introduction, BODY, words.w) <= words.h * 1.2):
            style = LEAD if self.height_of(introduction, LEAD, words.w) <= words.h else BODY
            self.text(introduction, style, words, PAPER, down="centre")
        elif introduction:
            more, words = words.cut_end(_SIDE, _GAP)
            start = self.add(Layer(self.theme))
            start.opens_its_words = True
            start.text(introduction, replace(BODY, shrinks=False), words, PAPER, down="centre")
            show = partial(host.open, Route("introduction"))
            self.button("introduction", say("Read more"), more.centred(h=96), show, ON_DARK, "book").mark(
                "aside"
            )
        show = partial(host.open, Route("credits"))
        self.button("credits", say("About"), about.centred(h=96), show, ON_DARK, "note").mark("aside")

    def _tiles(self, box: Box) -> None:
        """Every row is full, so the first objects are the larger when they do not share out evenly."""
        left = list(self.host.exhibition.records)
        rows = _TALL_ROWS[len(left)] if self.theme.portrait else 1 if len(left) <= 3 else 2
        for done, strip in enumerate(box.rows(rows, _GAP)):
            for cell in strip.columns(len(left) // (rows - done), _GAP):
                large_tile(self.host, left.pop(0), self, cell)
