"""The celebration: who won and why, who was met, and something to remember and talk about."""

from dataclasses import replace
from functools import partial

from collection.design.colour import GOLD, INK, PAPER, QUIET
from collection.paths import bundled
from kiosk.screens.branding import POSTER, title_style
from kiosk.screens.content import Content
from kiosk.screens.polls import Polls
from kiosk.screens.staging import bubble, caption, paper, set_scene, stand, standing_room
from kiosk.screens.tiles import emblem
from kiosk.tables.starting import start
from kiosk.visit.cast import cast_of
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.box import Box
from kiosk.widgets.cards import card_figure
from kiosk.widgets.confetti import Confetti
from kiosk.widgets.control import Button, Control, Look
from kiosk.widgets.facing import Facing, Place
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.reading import Paragraph
from kiosk.widgets.scenery import Portrait
from kiosk.widgets.sprite import CARD_SHAPE
from kiosk.widgets.theme import BODY, CAPTION, LEAD, PROMPT, SMALL, STRONG, Style

_GAP, _SCORE, _SMALLEST_CARD = 16, 52, 112
_TILE_SHAPE, _SMALLEST_TILE = 0.85, 160
_CHEERS, _BETWEEN_CHEERS = 3, 2.4
_SUBHEADING = Style(40, 1.15, serif=True)
_ON_PAPER = Look(INK, PAPER)


class End(RecordScreen):
    """On a table-top, a route's detail is the seat that it has been turned to."""

    def __init__(self, host: Host, route: Route) -> None:
        self._match = match = host.visit.matches[route.record]
        self._winners = match.game.winners or ()
        people = [seat for seat in self._winners if match.is_person(seat)] or [match.near]
        self._faced = int(route.detail) if route.detail else people[0]
        super().__init__(host, route)
        host.visit.facing = self.place.turns
        self._wording, self._cast = match.text(self.exhibit, self.words), cast_of(self.exhibit, self.words)
        self._verdict = self._wording.verdict(match.game.view(None))
        self._cheering: list[Portrait] = []
        self._cheers, self._until_cheer = 0, 0.3

        whole = self.place.box
        is_tall, (room, turners) = whole.h > whole.w, self._leave_room_for_turning(whole)
        edge = 520 if is_tall else 384 if match.game.players <= 4 else 350
        if is_tall and Polls(self).questions("end"):  # the scene makes room for one
            edge = 410 if match.game.players <= 4 else 330
        self._sky, below = room.inset(36, 0).cut_top(whole.y + edge - room.y)
        scenery = self.add(Layer(self.theme))
        scenery.figure = Figure(self._vignette, 1.1)
        set_scene(scenery, self.exhibit, whole, edge)
        if is_tall:
            sides = self._sky.cut_top(40)[1].columns(2, _GAP)
            plate, below = below.cut_top(72)[1].cut_top(250, _GAP)
        else:
            plate = self._sky.centred(w=self._sky.w * 0.38).cut_top(44)[1].cut_bottom(28)[1]
            sides = [
                cut(self._sky.w * 0.3)[0].cut_top(12)[1] for cut in (self._sky.cut_start, self._sky.cut_end)
            ]
            below = below.cut_top(60)[1]
        self.confetti = self.add(Confetti(self.theme))  # behind all the words
        self._announce(plate)
        self._gather(scenery, *sides)
        buttons, below = self._scores(below, 2 if is_tall else 4).cut_bottom(_GAP)[1].cut_bottom(88, 16)
        self._memories(below, is_tall)
        self._buttons(buttons.centred(w=min(buttons.w, 1100)))
        for seat, place in turners.items():
            turn = partial(host.replace, Route("end", route.record, str(seat)))
            name, box = self.words.say("Turn to me"), place.box.inset(0, 8).centred(w=320)
            self.add(Facing(self.theme, place)).add(
                Button(self.theme, f"turn:{seat}", name, box, turn, _ON_PAPER, "turn")
            )

    def turns(self, host: Host) -> int:
        return host.turns_to(self._faced)

    @property
    def seconds_to_spare(self) -> float:
        return self._until_cheer if self._cheers < _CHEERS and self._winners else super().seconds_to_spare

    def advance(self, seconds: float) -> None:
        self._until_cheer -= seconds
        if self._until_cheer <= 0 and self._cheers < _CHEERS and self._winners:
            self._cheers, self._until_cheer = self._cheers + 1, _BETWEEN_CHEERS
            self.confetti.throw(self._sky.moved(0, self._sky.h * 0.4))
            for portrait in self._cheering:
                portrait.show(portrait.path, hops=True)
        self.confetti.advance(seconds)
        for portrait in self._cheering:
            portrait.advance(seconds)

    def _leave_room_for_turning(self, room: Box) -> tuple[Box, dict[int, Place]]:
        """A strip along each other edge that has a person at it."""
        seats = {(self.host.turns_to(seat) - self.place.turns) % 4: seat for seat in self._match.people}
        places = {}
        for turns in sorted(seats.keys() - {0}):
            cut = (room.cut_start, room.cut_top, room.cut_end)[turns - 1]
            strip, room = cut(max(60, self.theme.target) + 16)
            places[seats[turns]] = Place(strip, turns)
        return room, places

    # Who won.

    def _headline(self) -> str:
        say, match = self.words.say, self._match
        if not self._winners:
            return say("Nobody wins")
        if len(self._winners) > 1:
            return say("A shared win!")
        if match.is_you(self._winners[0]):
            return say("You win!")
        return say("{player} wins!", player=self._wording.seat_name(self._winners[0]))

    def _announce(self, box: Box) -> None:
        paper(self, box, radius=26)
        self.panel(box.inset(10), self.accent, 18, line=3)
        why, above = box.inset(32, 20).cut_bottom(box.h * 0.34)
        headline = self._headline()
        style = title_style(self, headline, above, POSTER)
        if any(map(str.isdigit, headline)):  # the serif's 1 looks like the letter I
            style = Style(style.size * 0.72, 1.15, bold=True)
        self.text(headline, style, above, self.accent, "centre", "centre")
        self.text(self._verdict.why, BODY, why, INK, "centre", "centre")

    def _gather(self, scenery: Layer, first: Box, second: Box) -> None:
        """The winners are on one side, and a character who lost on the other."""
        plan, winners = self._match.plan, self._winners
        losers = [seat for seat in range(plan.players) if seat not in winners and not plan.people[seat]]
        self._winning_side(scenery, first, self._cheering)
        if speaker := next(filter(None, (plan.character(seat, self._cast) for seat in winners)), None):
            self._quote(speaker.name, speaker.lines["winning"], first)
        elif winners:
            names = self.words.listed([self._wording.seat_name(seat) for seat in winners])
            label = self.add(Layer(self.theme))
            label.is_skipped = True
            caption(label, names, PROMPT, _under(first), GOLD)
        if any(plan.people[seat] for seat in winners) and not losers:  # one of the cast has looked on
            self._cheering.append(stand(scenery, self._cast[0], second, "pleased"))
            self._quote(self._cast[0].name, self.words.say("Well played, everyone!"), second)
        elif losers and (loser := plan.character(losers[0], self._cast)):
            stand(scenery, loser, second.cut_top(second.h * 0.1)[1], "losing")
            self._quote(loser.name, loser.lines["losing"], second)
        else:
            _prize(scenery, "rosette", second.cut_top(second.h * 0.16)[1].moved(0, -16))
            caption(self, self.words.say("Well played!"), PROMPT, _under(second))

    def _winning_side(self, layer: Layer, box: Box, portraits: list[Portrait]) -> None:
        plan = self._match.plan
        characters = [each for seat in self._winners if (each := plan.character(seat, self._cast))][:3]
        has_person = any(plan.people[seat] for seat in self._winners)
        cells = box.columns(len(characters) + has_person, -40)
        if has_person:
            portraits.append(_prize(layer, "trophy", cells.pop(0)))
        elif not characters:
            emblem(layer, self.exhibit, box)
        portraits += (
            stand(layer, each, cell, "winning") for each, cell in zip(characters, cells, strict=True)
        )

    def _vignette(self, layer: Layer, box: Box) -> None:
        """For pages of large text."""
        box = box.fitted(1.1)
        set_scene(layer, self.exhibit, box, box.h * 0.6)
        self._cheering = []
        self._winning_side(layer, box.cut_top(box.h * 0.1)[1].inset(12, 0), self._cheering)

    def _quote(self, name: str, line: str, side: Box) -> None:
        speech = self.add(Layer(self.theme))
        speech.sentence = self.words.say("{name}: “{line}”", name=name, line=line)
        bubble(speech, line, STRONG, _under(side), is_above=False)

    def _scores(self, box: Box, across: int) -> Box:
        """Gives back the room below them."""
        scores = self._verdict.scores
        seats = sorted(range(len(scores)), key=lambda seat: (seat not in self._winners, -scores[seat].number))
        while seats:
            row, box = box.cut_top(_SCORE, 10)
            shown, seats = seats[:across], seats[across:]
            for seat, cell in zip(shown, row.columns(len(shown), 12, 510), strict=True):
                won, player = seat in self._winners, self._wording.seat_name(seat)
                line = self.add(Layer(self.theme))
                line.sentence = self.words.say("{player}: {score}", player=player, score=scores[seat].text)
                paper(line, cell, GOLD if won else PAPER, _SCORE / 2)
                icon, cell = cell.inset(18, 4).cut_start(32, 10)
                score, name = cell.cut_end(cell.w * 0.42)
                line.icon("crown" if won else "star", icon.fitted(1), INK if won else QUIET)
                line.text(player, STRONG, name, INK, down="centre")
                line.text(scores[seat].text, SMALL, score, INK, "end", "centre")
        return box.cut_top(8)[1]

    # What to take away.

    def _memories(self, box: Box, is_tall: bool) -> None:
        say, cards = self.words.say, self._met()
        texts = (
            (say("One thing to remember"), self.record.keepsake),
            (say("Talk about it"), self.record.question),
        )
        notes = [Paragraph(text, head, LEAD, INK, _SUBHEADING, self.accent) for head, text in texts if text]
        polls, corner = Polls(self), box.centred(w=min(box.w, 960))
        questions = sorted(polls.questions("end"), key=polls.is_answered)
        if questions and (notes or cards):
            corner, box = box.cut_bottom(224, 20) if is_tall else box.cut_end(box.w * 0.28, 20)
        shelf = box
        if notes and cards and is_tall and not questions:
            shelf, box = box.cut_top(box.h * 0.46, 20)
        elif notes and cards:
            shelf, box = box.cut_start(box.w * (0.32 if questions else 0.355), 20)
        if cards:
            self._shelve(cards, shelf)
        if notes:
            paper(self, box)
            self._write(notes, box.inset(32, 20), is_tall)
        if questions:
            paper(self, corner)
            polls.draw_briefly(questions[0], self, corner.inset(24, 18))

    def _write(self, notes: list[Paragraph], page: Box, is_tall: bool) -> None:
        """Each in a place of its own, unless they are so long that they need pages."""
        cells = page.rows(len(notes), _GAP) if is_tall else page.columns(len(notes), 40)
        for style in (LEAD, BODY):
            notes = [replace(note, style=style) for note in notes]
            if all(note.height(self.theme, cells[0].w) <= cells[0].h for note in notes):
                for note, cell in zip(notes, cells, strict=True):
                    note.paint(self, cell)
                return
        self.read(page, notes)

    def _met(self) -> list[str]:
        """Someone who met no cards or squares is still shown a few."""
        exhibit = self.exhibit
        others = [id for id, part in exhibit.parts.items() if part.story and not self._match.met]
        plain = (card for card in others if exhibit.route_to(card).name != "note")
        by_story = {exhibit.part(card).story: card for card in plain}
        by_name = {exhibit.name_in_play(card): card for card in self._match.met}
        return list(by_name.values()) or list(by_story.values())[:3]

    def _shelve(self, cards: list[str], box: Box) -> None:
        say, content = self.words.say, Content(self)
        words = say("You met these. Touch one for its story.") if self._match.met else content.invitation
        label, box = box.cut_top(min(104, max(46, self.height_of(words, CAPTION, box.w - 48) + 14)), 10)
        caption(self, words, CAPTION, label, is_label=True)
        if self.exhibit.board:
            while len(cards) > 1 and box.widest_cell(len(cards), _TILE_SHAPE, 10) < _SMALLEST_TILE:
                cards = cards[1:]
            for square, cell in zip(cards, box.cells(len(cards), _TILE_SHAPE, 10, 260), strict=True):
                content.square("met", square, self, cell)
            return
        while len(cards) > 1 and box.widest_cell(len(cards), CARD_SHAPE, 10) < _SMALLEST_CARD:
            cards = cards[1:]
        for card, cell in zip(cards, box.cells(len(cards), CARD_SHAPE, 10), strict=True):
            show, figure = (
                partial(self.host.open, self.exhibit.route_to(card)),
                card_figure(self.exhibit.face(card)),
            )
            control = Control(self.theme, f"met:{card}", self.exhibit.name_in_play(card), cell, show)
            figure.paint(self.add(control).mark(figure=figure), cell)

    def _buttons(self, box: Box) -> None:
        say, host, record = self.words.say, self.host, self.record.id
        if host.seats_round_the_edges:
            corner, box = box.cut_end(180, _GAP)
            show = partial(host.open, Route("menu", record, str(self._faced)))
            self.button(f"menu:{self._faced}", say("Menu"), corner, show, _ON_PAPER).mark("aside")
        again, see = box.columns(2, _GAP)
        for each in (again, see):
            paper(self, each, radius=14)
        replay, look = (
            partial(start, host, self.exhibit, self._match.plan),
            partial(host.go, Route("object", record)),
        )
        self.button("again", say("Play again"), again, replay, Look(INK, GOLD), "again", PROMPT).mark("main")
        self.button("object", say("See the object"), see, look, _ON_PAPER, "eye", PROMPT)


def _under(side: Box) -> Box:
    return Box(side.x, side.bottom - 30, side.w, 84)


def _prize(layer: Layer, name: str, box: Box) -> Portrait:
    """It stands for a person, who has no portrait."""
    picture = bundled("assets") / "table" / f"{name}.svg"
    return layer.add(Portrait(layer.theme, picture, picture, standing_room(box)))
