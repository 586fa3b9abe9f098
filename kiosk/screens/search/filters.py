"""Filters in a child's words, and the sheet on which one is chosen."""

import math
from functools import partial

from collection.design.colour import INK, PAPER, QUIET
from collection.interface.words import Words
from collection.model.folding import folded
from collection.releases import index
from kiosk.screens.sheet import Sheet
from kiosk.visit.finder import Finder
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.widgets.box import Box
from kiosk.widgets.control import OUTLINED, RADIUS, Button, Control, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.pager import Pages, Paint, shelves
from kiosk.widgets.theme import LEAD, SMALL, STRONG

ICONS = {index.PLAY: "play", index.KIND: "shapes", index.CENTURY: "clock", index.PLACE: "place"}
_CHOICE, _GAP = 112, 14


def finder_for(host: Host) -> Finder:
    search = host.visit.search
    if search.finder is None or search.finder.language != host.visit.language:
        search.finder, search.script = Finder(host.view, host.visit.language), ""
    return search.finder


def question(words: Words, facet: str) -> str:
    return {
        index.PLAY: words.say("Games to play"),
        index.KIND: words.say("What is it?"),
        index.CENTURY: words.say("When is it from?"),
        index.PLACE: words.say("Where is it from?"),
    }[facet]


def answer(words: Words, head: index.Head, mark: str) -> str:
    facet, _, value = mark.partition(":")
    if facet != index.CENTURY:
        name = head.choices.get(mark) or question(words, facet)
        return name[0].upper() + name[1:]
    year = int(value) * 100  # years go in as text, or they would be grouped in thousands
    if year < 0:
        return words.say("{first} to {last} BC", first=str(-year), last=str(-year - 99))
    return words.say("{first} to {last}", first=str(year or 1), last=str(year + 99))


class Choices(Sheet):
    """The answers to one filter's question that would still find something."""

    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        self._facet, self._search, self._finder = route.detail, host.visit.search, finder_for(host)
        title = question(self.words, self._facet)
        self._is_waiting = not self._finder.read_on()
        if self._is_waiting:
            self.text(
                self.words.say("One moment…"), LEAD, self.lay(title, 940, 400), QUIET, "centre", "centre"
            )
            return
        counts = self._counts()
        columns = 4 if len(counts) > 11 and not self.theme.portrait else 2 if len(counts) < 6 else 3
        rows = math.ceil((len(counts) + 1) / columns)
        box = self.lay(title, 96 + columns * 380, 170 + rows * (_CHOICE + _GAP))
        choices: list[Paint] = [partial(self._choice, mark, count) for mark, count in counts.items()]
        self.pages(box, partial(self._paginate, [self._any, *choices], columns))

    @property
    def seconds_to_spare(self) -> float:
        return 0 if self._is_waiting else math.inf

    def advance(self, seconds: float) -> None:
        if self._is_waiting and self._finder.read_on():
            self.host.redraw()

    def _counts(self) -> dict[str, int]:
        finder, search = self._finder, self._search
        others = [mark for facet, mark in search.filters.items() if facet != self._facet]
        found = finder.find(search.typed if self.host.visit.route.name == "search" else "", others)
        marks = [mark for mark in finder.head.choices if index.facet_of(mark) == self._facet]
        if self._facet == index.CENTURY:
            marks.sort(key=lambda mark: int(mark.partition(":")[2]))
        else:
            marks.sort(key=lambda mark: folded(finder.head.choices[mark]))
        return {mark: count for mark in marks if (count := len(finder.narrow(found, mark)))}

    def _paginate(self, choices: list[Paint], columns: int, box: Box) -> Pages:
        return shelves(choices, columns, max(1, int((box.h + _GAP) / (_CHOICE + _GAP))), _GAP, box)

    def _any(self, layer: Layer, box: Box) -> None:
        look = OUTLINED if self._facet in self._search.filters else filled(self.accent)
        choose = partial(self._choose, None)
        layer.add(Button(self.theme, "choice:", self.words.say("Show all"), box, choose, look))

    def _choice(self, mark: str, count: int, layer: Layer, box: Box) -> None:
        name, is_chosen = answer(self.words, self._finder.head, mark), mark in self._search.filters.values()
        control = layer.add(Control(self.theme, f"choice:{mark}", name, box, partial(self._choose, mark)))
        control.mark(chosen=is_chosen)
        control.panel(box, self.accent if is_chosen else INK, RADIUS, line=0 if is_chosen else 2)
        below, above = box.inset(12, 6).cut_bottom(34)
        control.text(name, STRONG, above, PAPER if is_chosen else INK, "centre", "centre")
        many = self.words.count("{n} object", "{n} objects", count)
        control.text(many, SMALL, below, PAPER if is_chosen else QUIET, "centre")

    def _choose(self, mark: str | None) -> None:
        self._search.choose(self._facet, mark)
        self.host.close()
        self.host.redraw()
