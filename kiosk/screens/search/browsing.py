"""Filters above a grid of what they find: a large exhibition's home, and with a keyboard its search."""

from collections.abc import Sequence
from functools import partial

from collection.design.colour import PAPER, QUIET
from collection.releases import index
from kiosk.screens.search import filters
from kiosk.screens.search.keyboard import Keyboard, faded
from kiosk.screens.search.paging import Paging
from kiosk.screens.tiles import small_tile
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.visit.screen import Screen
from kiosk.widgets.box import Box
from kiosk.widgets.control import OUTLINED, Button, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.theme import CAPTION, LEAD, MARGIN, STRONG

ROW, GAP = 76, 12
_NARROW = 300


class Browsing(Screen):
    """It is drawn again in place, so a finger that is already on the next key still counts."""

    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        self.search, self.finder = host.visit.search, filters.finder_for(host)
        self.is_waiting = False
        self._paging: Paging | None = None
        self.panel(self.theme.room, PAPER)

    def begin(self, box: Box) -> None:
        self._box, self.body = box, self.add(Layer(self.theme))
        self.refresh()

    def draw(self, box: Box) -> None:
        raise NotImplementedError

    @property
    def page(self) -> object:
        search = self.search
        found = search.typed, tuple(search.filters.values()), search.first_shown.get(self.route.name, 0)
        return super().page, self.is_waiting, found

    @property
    def needs_index(self) -> bool:
        return True

    def refresh(self) -> None:
        self.body.wipe()
        self.is_waiting = self.needs_index and not self.finder.read_on()
        if self.is_waiting:
            self.body.text(self.words.say("One moment…"), LEAD, self._box, QUIET, "centre", "centre")
        else:
            self.draw(self._box)

    @property
    def seconds_to_spare(self) -> float:
        return 0 if self.is_waiting else super().seconds_to_spare

    def advance(self, seconds: float) -> None:
        if self.is_waiting and self.finder.read_on():
            self.refresh()

    def swiped(self, forwards: bool) -> None:
        if self._paging is None:
            super().swiped(forwards)
        elif not self.is_waiting:
            self._paging.turn(1 if forwards else -1)

    def draw_filters(self, row: Box, found: Sequence[int]) -> bool:
        """Whether there are any."""
        chosen = self.search.filters
        offered = set(map(index.facet_of, self.finder.head.choices))
        if not (facets := [facet for facet in index.FACETS if facet in offered]):
            return False
        if chosen:
            clear, row = row.cut_end(ROW, GAP)
        for facet, cell in zip(facets, row.columns(len(facets), GAP), strict=True):
            self._filter(facet, cell, found)
        if chosen:
            name = self.words.say("Show all")
            self.body.add(
                Button(self.theme, "show-all", name, clear, self._show_all, icon="close", style=None)
            )
        return True

    def draw_grid(self, box: Box, found: Sequence[int]) -> None:
        self._paging = Paging(box, len(found), self.search.first_shown.get(self.route.name, 0), self._move_to)
        for item, cell in self._paging.in_view():
            small_tile(self.host, self.finder.records[found[item]], self.body, cell)
        self._paging.draw_foot(self.body, self.words, self.accent)

    def _filter(self, facet: str, box: Box, found: Sequence[int]) -> None:
        finder, mark = self.finder, self.search.filters.get(facet)
        name, look = filters.question(self.words, facet), OUTLINED
        style = STRONG if box.w > _NARROW else CAPTION
        answers = (each for each in finder.head.choices if index.facet_of(each) == facet)
        if mark:
            name = filters.answer(self.words, finder.head, mark)
            look = filled(self.accent)
        elif finder.is_ready and not any(finder.narrow(found, each) for each in answers):
            faded(self.body, name, style, box)
            return
        ask, icon = partial(self._ask, facet), filters.ICONS[facet]
        button = self.body.add(Button(self.theme, f"filter:{facet}", name, box, ask, look, icon, style))
        button.mark(chosen=bool(mark))

    def _move_to(self, first: int) -> None:
        self.search.first_shown[self.route.name] = first
        self.refresh()

    def _ask(self, facet: str) -> None:
        if facet == index.PLAY:
            self.search.choose(facet, None if facet in self.search.filters else index.PLAYABLE)
            self.refresh()
        else:
            self.host.open(Route("search", detail=facet))

    def _show_all(self) -> None:
        for facet in index.FACETS:
            self.search.choose(facet, None)
        self.refresh()


def search_screen(host: Host, route: Route) -> Screen:
    """A route that names a facet is the sheet of its choices."""
    return filters.Choices(host, route) if route.detail else Searching(host, route)


class Searching(Browsing):
    """A keyboard beside the objects that it has found."""

    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        self.begin(self.theme.room.inset(MARGIN, 36))

    def draw(self, box: Box) -> None:
        search, finder = self.search, self.finder
        found = finder.find(search.typed, search.filters.values())
        if not found:  # it was typed in another language, or before a filter was chosen at home
            search.retype("")
            found = finder.find("", search.filters.values())
        keys, results = (
            box.cut_bottom(760, 28) if box.h > box.w else box.cut_start(max(680, box.w * 0.39), 40)
        )
        self.body.add(
            Keyboard(self.host, self.theme, keys, finder.characters, finder.wording(found), self.refresh)
        )
        row, below = results.cut_top(ROW, 18)
        self.draw_grid(below if self.draw_filters(row, found) else results, found)
