"""An object's page: the object itself, its label and two ways to play, with tabs for everything else."""

from dataclasses import replace
from functools import partial

from collection.content_notes import Cover
from collection.design.colour import GOLD, INK, PAPER, QUIET, WHITE
from collection.games.families import family_of, seat_range
from kiosk.screens.content import Content
from kiosk.screens.object_label import code_side, draw_label, draw_take_home
from kiosk.screens.object_tabs import Tabs
from kiosk.tables.starting import plan_for, start
from kiosk.visit.exhibit import note_key, note_route
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.box import Box
from kiosk.widgets.control import PLAIN, RADIUS, Action, Control, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.reading import Paragraph
from kiosk.widgets.scenery import Backdrop
from kiosk.widgets.theme import BUTTON, CAPTION, HEADING, MARGIN, STRONG, Style

_WAY_IN = Style(40, 1.1, bold=True)
_EDGE, _GAP = 24, 14


class ObjectScreen(RecordScreen):
    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        self.figure_share = 0 if route.detail else 0.4
        self.tabs = Tabs(self)
        self._line = max(64, self.theme.target)  # the height of a slim control
        if self.exhibit.cover:
            self._covered(self.exhibit.cover)
            return
        self._setting()
        room = self.theme.room.inset(_EDGE)
        if self.theme.portrait:
            label, page = room.cut_bottom(600 if self.exhibit.playable else 480, _GAP)
        else:
            label, page = room.cut_start(min(610, room.w / 3), _EDGE)
        page = self._notes(page)
        self._label(label)
        self._tabs(page)

    def advance(self, seconds: float) -> None:
        if self.tabs.showcase:
            self.tabs.showcase.advance(seconds)

    def paper(self, layer: Layer, box: Box, colour: str = PAPER, radius: float = 22) -> None:
        layer.panel(box.inset(-2).moved(0, 2), INK, radius + 2, alpha=0.55 if self.tabs.is_staged else 0.15)
        layer.panel(box, colour, radius)

    def _setting(self) -> None:
        """A game lies on its own table. Photographs have a plain ground, so that nothing competes."""
        room, is_tall = self.theme.room, self.theme.portrait
        self.panel(room, self.accent if self.tabs.is_staged else self.exhibit.ground)
        if self.tabs.is_staged:
            self.add(Backdrop(self.theme, self.exhibit.backdrop(is_tall), room, 300 if is_tall else 170))

    def _first_tab_only(self) -> Layer:
        """For what speech and reflowed pages need not give again with every tab."""
        layer = Layer(self.theme)
        layer.is_skipped = bool(self.route.detail)
        return layer

    def _notes(self, page: Box) -> Box:
        """At most two lines, however many notes there are. Gives back the room that is left."""
        notes, opener = self.exhibit.notes, Content(self).opener
        lines = [
            (f"note:{note_key(cover, self.record.id)}", note.title, opener(note_route(cover)), "")
            for cover, note in notes.items()
        ]
        if not lines:
            return page
        if len(lines) > 2:
            name = self.words.count("{n} more content note", "{n} more content notes", len(lines) - 1)
            titles = "\n".join(title for _, title, _, _ in lines[1:])
            lines[1:] = [("notes", name, opener(Route("notes")), titles)]
        rows = len(lines) if self.theme.portrait else 1
        strip, page = page.cut_top(rows * (self._line + 8) - 8, _GAP)
        cells = strip.rows(rows, 8) if self.theme.portrait else strip.columns(len(lines), _GAP)
        layer = self.add(self._first_tab_only())
        for (key, title, show, others), cell in zip(lines, cells, strict=True):
            line = layer.add(Control(self.theme, key, title, cell, show)).mark("note")
            line.icon_name, line.description = "note", others
            line.opens_its_words = True
            self.paper(line, cell, WHITE, RADIUS)
            icon, words = cell.inset(14, 2).cut_start(32, 10)
            arrow, words = words.cut_end(26, 4)
            line.icon("note", icon, self.accent)
            line.icon("next", arrow, self.accent)
            if not self.theme.needs.reflow:
                line.text(title, replace(CAPTION, shrinks=False), words, down="centre")
        return page

    def _label(self, box: Box) -> None:
        self.paper(self, box)
        box, is_tall = box.inset(32, 26), self.theme.portrait
        ways, code = None, None
        if self.exhibit.playable:
            ways, box = box.cut_bottom(140 if is_tall else 152 + self._line, _GAP)
        if self.exhibit.link:
            code, box = (
                box.cut_end(190, 20)
                if is_tall
                else box.cut_bottom(code_side(self.theme, self.exhibit.link), 8)
            )
        rest = self._first_tab_only()
        draw_label(self, box, rest)
        if code:
            draw_take_home(self, rest, code)
        if ways and [*family_of(pack := self.exhibit.pack).problems(pack)]:
            line = self.words.say("Too many cards are covered to play this game.")
            self.text(line, CAPTION, ways, INK, "centre", "centre")
        elif ways:
            self._ways_in(*(ways.cut_end(230, _GAP) if is_tall else ways.cut_bottom(self._line, 12)))

    def _ways_in(self, other: Box, main: Box) -> None:
        say, host, pack = self.words.say, self.host, self.exhibit.pack
        alone, together = (partial(start, host, self.exhibit, plan_for(pack, people)) for people in (1, 2))
        ways: list[tuple[str, str, str, Action]] = [("play", say("Just me"), "person", alone)]
        if seat_range(pack)[-1] > 1:
            ways.append(("play-two", say("Two of us"), "two", together))
        more, match = say("More ways to play"), host.visit.matches.get(self.record.id)
        if match and not match.is_over:
            ways[0] = "play", say("Carry on"), "play", partial(host.go, Route("table", self.record.id))
            more = say("Start a new game")
        for (key, name, icon, action), cell in zip(ways, main.columns(len(ways), _GAP), strict=True):
            way = self.add(Control(self.theme, key, name, cell, action)).mark("main")
            way.icon_name = icon
            way.panel(cell, GOLD, RADIUS)
            way.panel(cell, INK, RADIUS, line=3)
            above, words = cell.inset(10, 10).cut_top(56)
            signs = ["play"] if icon == "play" else ["play", icon]
            for sign, place in zip(signs, above.columns(len(signs), 0, 56), strict=True):
                way.icon(sign, place.inset(8) if sign != icon else place)
            way.text(name, _WAY_IN, words, INK, "centre", "centre")
        setup = partial(host.go, Route("setup", self.record.id))
        self.button("setup", more, other, setup, style=CAPTION).mark("aside")

    def _tabs(self, page: Box) -> None:
        tabs = self.tabs.available()
        chosen = next((tab for tab in tabs if tab.key == self.route.detail), tabs[0])
        if len(tabs) == 1:
            chosen.draw(page)
            return
        strip, page = page.cut_bottom(max(BUTTON - 8, self._line), _GAP)
        self.paper(self, strip, radius=RADIUS)
        for tab, cell in zip(tabs, strip.columns(len(tabs)), strict=True):
            look = filled(self.accent) if tab is chosen else PLAIN
            choose = partial(self.host.replace, self.route._replace(detail=tab.key))
            self.button(
                f"tab:{tab.key}", tab.name, cell, choose, look, style=CAPTION if cell.w < 180 else STRONG
            ).mark("tab", chosen=tab is chosen)
        if chosen.key:
            self.paper(self, page)
        chosen.draw(page.inset(32, 24) if chosen.key else page)

    def _covered(self, cover: Cover) -> None:
        self.panel(self.theme.room, PAPER)
        note = self.exhibit.note(cover)
        box = self.theme.room.inset(MARGIN).centred(860, 720)
        button, box = box.cut_bottom(BUTTON, 24)
        told = Paragraph(note.text, note.title, heading_style=HEADING)
        self.read(box, [told, *Content(self).sources(note.sources)])
        if not note.can_be_lifted:
            self.text(self.words.say("We do not show it in this exhibition."), STRONG, button, QUIET)
            return
        lift = partial(self.host.lift, cover, True)
        self.button(
            "reveal", self.words.say("Show what is covered"), button, lift, filled(self.accent), "eye"
        )
