"""More ways to play: who sits where, how hard, and for how long."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from collection.design.colour import GOLD, INK, PAPER
from collection.games.families import dealt, seat_range
from collection.games.rules import HandView
from kiosk.screens.branding import title_style
from kiosk.screens.staging import paper, set_scene, stand, standing_room
from kiosk.tables.starting import about, plan_for, start
from kiosk.visit.cast import cast_of
from kiosk.visit.host import Host
from kiosk.visit.match import Plan
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.box import Box
from kiosk.widgets.control import OUTLINED, Control, Look, filled
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.theme import CAPTION, HEADING, MARGIN, PROMPT, STRONG

_GAP, _PLATE = 14, 52


class Setup(RecordScreen):
    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        pack, say, portrait = self.exhibit.pack, self.words.say, self.theme.portrait
        self._plan = plan = host.visit.plans.setdefault(
            route.record, replace(plan_for(pack, 1), open_hands=False)
        )
        self._cast, family = cast_of(self.exhibit, self.words), about(self.words, pack)
        edge = 600 if portrait else 310
        set_scene(self, self.exhibit, self.theme.room, edge)
        seats, sheet = self.theme.room.inset(MARGIN, 0).cut_top(edge + _PLATE / 2, _GAP)
        sheet = sheet.cut_bottom(20)[1].centred(w=min(sheet.w, 1600))
        paper(self, sheet)
        who, room = sheet.inset(36, 16).cut_top(44, 8)
        foot, room = room.cut_bottom(230 if portrait else 104, _GAP)
        begin, title = foot.cut_bottom(112, _GAP) if portrait else foot.cut_end(560, 32)
        style = title_style(self, self.record.title, title, HEADING)
        self.text(self.record.title, style, title, self.accent, "centre" if portrait else "start", "centre")
        self._rows = iter(room.rows(4, _GAP))

        counts = {str(n): self.words.number(n) for n in seat_range(pack)}
        self._ask(say("How many players?"), "players", counts, str(plan.players), self._seat)
        question = (
            say("Who is playing?") if host.needs.keypad else say("Who is playing? Touch a seat to change it.")
        )
        self.text(question, STRONG, who, self.accent, "centre", "centre").is_label = True
        self._seats(seats.cut_top(24)[1])
        if ways := {way.key: way.name for way in family.ways}:
            chosen = plan.way or next(iter(ways))
            self._ask(say("What kind of game?"), "way", ways, chosen, lambda way: replace(plan, way=way))
        if plan.computers and family.levels:
            question = say("How good is the computer?")
            self._ask(question, "level", family.levels, plan.level, lambda level: replace(plan, level=level))
        if plan.people.count(True) > 1 and isinstance(dealt(pack, plan.players, 0, 0)[1].view(0), HandView):
            self._ask(
                say("Who sees your cards?"),
                "hands",
                {"open": say("Everyone: open hands"), "secret": say("Only you: secret hands")},
                "open" if plan.open_hands else "secret",
                lambda hands: replace(plan, open_hands=hands == "open"),
            )
        play = partial(start, host, self.exhibit, plan)
        self.button("start", say("Start the game"), begin, play, Look(INK, GOLD, True), "play", PROMPT).mark(
            "main"
        )

    def _ask(
        self, question: str, key: str, names: Mapping[str, str], chosen: str, plan: Callable[[str], Plan]
    ) -> None:
        row = next(self._rows)
        label, row = row.cut_top(56, 4) if self.theme.portrait else row.cut_start(340, 24)
        row = row.cut_top(min(row.h, 120))[0]
        self.text(question, STRONG, label, down="centre").is_label = True
        for (value, name), cell in zip(names.items(), row.columns(len(names), _GAP), strict=True):
            look, choose = (
                filled(self.accent) if value == chosen else OUTLINED,
                partial(self._choose, plan(value)),
            )
            self.button(f"{key}:{value}", name, cell, choose, look).mark(chosen=value == chosen)

    def _seat(self, players: str) -> Plan:
        """New seats are like the last one."""
        people = self._plan.people
        return replace(self._plan, people=(people + people[-1:] * int(players))[: int(players)])

    def _seats(self, box: Box) -> None:
        players = self._plan.players
        across = math.ceil(players / 2) if self.theme.portrait and players > 4 else players
        for line, row in enumerate(box.rows(math.ceil(players / across), _GAP)):
            cells = row.columns(
                min(across, players - line * across), _GAP, row.columns(across, _GAP, 440)[0].w
            )
            for seat, cell in enumerate(cells, line * across):
                self._seat_tile(seat, cell)

    def _seat_tile(self, seat: int, box: Box) -> None:
        plan, say = self._plan, self.words.say
        people, name = plan.people, plan.name(seat, self.words, self._cast)
        switched = replace(plan, people=(*people[:seat], not people[seat], *people[seat + 1 :]))
        tile = self.add(Control(self.theme, f"seat:{seat}", name, box, partial(self._choose, switched)))
        tile.mark(
            detail=say("Person") if people[seat] else say("Computer"),
            figure=Figure(partial(self._sitter, seat), 0.9),
        )
        plate, above = box.cut_bottom(_PLATE, -_PLATE / 2)
        self._sitter(seat, tile, above)
        plate = plate.centred(w=min(plate.w, 300))
        paper(tile, plate, GOLD if people[seat] else PAPER, _PLATE / 2)
        tile.text(name, STRONG if plate.w > 240 else CAPTION, plate.inset(12, 2), INK, "centre", "centre")

    def _sitter(self, seat: int, layer: Layer, box: Box) -> None:
        if character := self._plan.character(seat, self._cast):
            stand(layer, character, box)
            return
        frame = standing_room(box.centred(w=min(box.w, 340)))
        disc = frame.fitted(1).inset(frame.w * 0.1)
        paper(layer, disc, GOLD, disc.w)
        layer.icon("person", disc.inset(disc.w * 0.2), INK)

    def _choose(self, plan: Plan) -> None:
        self.host.visit.plans[self.record.id] = plan
        self.host.play("tap")
        self.host.redraw()
