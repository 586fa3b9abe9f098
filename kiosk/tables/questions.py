"""The questions table: one large question with its answers, a purse for each seat, and the kitty."""

import math
from dataclasses import replace

from collection.design.colour import GOLD, INK, PAPER, QUIET, WHITE
from collection.design.faces import Face
from collection.games.questions.rules import Answered, Asked, QuestionsView, TieBreak
from collection.games.questions.text import QuestionsText
from collection.games.rules import Event
from kiosk.tables import seating
from kiosk.tables.console import Offer
from kiosk.tables.panel_seating import facing_a_panel, near_seat, side_by_side, tag_height, within_reach
from kiosk.tables.seating import GAP, Layout
from kiosk.tables.spots import Spot
from kiosk.tables.table import LOOKING, READ_IN_A_SECOND, THINKING, UNTIL_DRAWN, Script, Table
from kiosk.tables.zones import Held, Stock, Zone
from kiosk.widgets.box import Box
from kiosk.widgets.cards import card_figure
from kiosk.widgets.facing import Place
from kiosk.widgets.layer import Layer
from kiosk.widgets.sprite import TRAVEL, Pose
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import CAPTION, PROMPT, SMALL, STRONG, Style

KITTY = Zone("kitty")
_QUESTION_STYLES = (
    Style(58, 1.14, serif=True),
    Style(46, 1.14, serif=True),
    Style(33, 1.2),
    Style(28, 1.2),
    SMALL,
)
_ANSWER_STYLES = Style(40, 1.15, bold=True), PROMPT, STRONG, CAPTION
_MOST_NEAR = 4
_MOST_HEAPED = 40  # counters that show in one place; its label gives the whole number


class QuestionsTable(Table[QuestionsView]):
    wording: QuestionsText
    _asked: Asked | None = None  # what is on show, since the rules have gone on to the next question
    _answered: Answered | None = None

    def lay_out(self, flip: bool) -> Layout:
        theme, people = self.theme, self.match.people
        if self.table_top:
            layout = seating.table_top(theme, self.match.plan.people, flip, depth=140)
            cut = layout.middle.cut_start if layout.middle.w > layout.middle.h else layout.middle.cut_top
            self._kitty, middle = cut(200, GAP)
            seats = {
                number: replace(
                    seat,
                    tag=seat.tag._replace(w=min(300, seat.place.box.w)),
                    things=seat.things.cut_bottom(seat.tag.h, 8)[1].cut_start(min(seat.things.w, 400))[0],
                )
                for number, seat in layout.seats.items()
            }
            return replace(layout, seats=seats, middle=middle)
        near = people if len(people) <= _MOST_NEAR and not theme.needs.reflow else []
        far = [seat for seat in range(self.game.players) if seat not in near]
        layout = facing_a_panel(theme, far, 1, not self.match.plan.computers)
        middle, seats, tag = layout.middle, dict(layout.seats), tag_height(theme)
        if near:
            foot, middle = middle.cut_bottom(130 if theme.portrait else 64 if len(near) < 3 else 96, GAP + 4)
            for seat, cell in side_by_side(near, foot, flip).items():
                cell = cell.centred(w=min(cell.w, 800))
                plate, purse = cell.cut_start(300, GAP) if cell.w > 600 else cell.cut_top(tag, 4)
                seats[seat] = near_seat(plate.centred(h=tag), purse.centred(h=min(purse.h, 72)))
        if theme.portrait:
            self._kitty, middle = middle.cut_top(tag + 56 * (not theme.needs.reflow), GAP)
        elif theme.needs.text_size > 1:  # the words need the whole width
            self._kitty, progress = layout.progress.cut_bottom(tag, 8)
            layout = replace(layout, progress=progress)
        else:
            progress = layout.progress.cut_top(130)[0]
            top = progress.bottom + GAP
            self._kitty = progress._replace(y=top, h=layout.buttons.y + 60 - top)  # no Undo is ever offered
            layout = replace(layout, progress=progress)
        return replace(layout, seats=dict(sorted(seats.items())), middle=middle, overlay=middle)

    def stock(self) -> Stock:
        stock: dict[Zone, Held] = {KITTY: [None] * self.view.kitty}
        return stock | {Zone("purse", seat): [None] * n for seat, n in enumerate(self.view.counters)}

    def face(self, zone: Zone, card: str | None) -> Face:
        return self.exhibit.counter

    def poses(self, zone: Zone, held: Held) -> list[Pose]:
        if zone == KITTY:
            return _counters(len(held), self._kitty_parts()[1])
        seat = self.layout.seats[zone.seat]
        purse = seat.things
        if purse.x >= seat.tag.end:  # they keep close to the name
            purse = purse.cut_start(min(purse.w, 62 * len(held)))[0]
            purse = purse.cut_bottom(min(purse.h, 124 if 62 * len(held) > seat.things.w else 64))[0]
        return seat.place.poses(_counters(len(held), purse))

    def deal(self) -> Script:
        self.zones.fill(self.stock())
        self._lately.clear()
        yield UNTIL_DRAWN
        self.host.play("deal")

    def announce(self, seat: int) -> Script:
        """A computer waits until the people have had time to think of their own answer."""
        question = self._put_question()
        self.narrate(self.wording.addressed(seat))
        self.tell(question)
        yield THINKING + LOOKING + len(question) / READ_IN_A_SECOND

    def begin_turn(self, seat: int) -> None:
        self._put_question()
        super().begin_turn(seat)

    def briefing(self) -> list[str]:
        return self.wording.question(self.view)

    def hint(self) -> None:
        super().hint()
        if self.turn and self.turn.hinted:
            self.host.tell(self.turn.hinted[-1].label)

    def animate(self, event: Event) -> Script:
        match event:
            case Answered(seat, card):
                self._answered, answer, purse = event, self.wording.answer(card), Zone("purse", seat)
                self.tell(self.words.say("The answer is: {answer}", answer=answer))
                if event.is_right:
                    self.zones.shift(KITTY, purse, [None])
                    yield from self.pay_off(seat, [card])
                    yield LOOKING
                else:
                    self.calm()
                    self.zones.shift(purse, KITTY, [None] * -event.gain)
                    self.host.play("counter" if event.gain else "tap")
                    self._shown = self.view
                    yield TRAVEL + 2 * LOOKING + len(answer) / READ_IN_A_SECOND
            case TieBreak():
                self._asked = None
                self.calm()
                self.tell(self.wording.tie_break(self.words))
                self.host.play("deal")
                yield 4 * LOOKING

    def spots(self) -> dict[str, Spot]:
        self._label_kitty()
        if self.is_overlaid and not self.table_top:
            return {}
        place = Place(self.layout.middle, self.turns_to_listener)
        layer = self.layers(place)[0]
        if not self._asked:
            if self.view.tied:
                self._draw_tie_break(layer, place.box)
            return {}
        answers = self.wording.answers(self._asked.card, self._asked.answers)
        box, face, longest = place.box, self.exhibit.face(self._asked.card), max(map(len, answers.values()))
        is_apart = bool(face.picture) and box.w > 1400 and self.theme.needs.text_size == 1
        if is_apart:
            frame, box = box.cut_start(min(440, box.h * 0.8), GAP + 6)
            self._draw_board(layer, frame)
            self._draw_picture(layer, frame.inset(18), face)
        board, cells = self._divide(box, len(answers), longest)
        self._draw_question(layer, board, self.wording.asking(self._asked.card), None if is_apart else face)
        rooms = [self._answer_room(cell) for cell in cells]
        style = self._largest(_ANSWER_STYLES, list(answers.values()), rooms[0].inset(0, 8))
        spots = {}
        for (number, words), cell, room in zip(answers.items(), cells, rooms, strict=True):
            self._draw_answer(layer, number, words, style, cell, room)
            spots[f"answer:{number}"] = Spot(place, cell, words, glows=False)
        return spots

    def _offers(self, placed: dict[str, Spot]) -> list[Offer | None]:
        """The list of cards would give the answer away."""
        state = Offer("state", self.words.say("The table"), "table", self.opener("state"))
        return [state if offer and offer.key == "cards" else offer for offer in super()._offers(placed)]

    def _put_question(self) -> str:
        view = self.view
        assert view.card is not None
        self._asked, self._answered = Asked(self.active, view.card, view.answers), None
        self.calm()
        return self.wording.asking(view.card)

    # Drawing.

    def _kitty_parts(self) -> tuple[Box, Box]:
        """The label's box, and the counters'."""
        box, tag = self._kitty, tag_height(self.theme)
        if box.h > box.w * 0.7:
            heap, label = box.centred(h=min(box.h, 400)).cut_top(min(box.h, 400) - tag)
            return label, heap
        return box.cut_start(min(box.w, 7 * tag))[0].centred(h=tag), box.cut_start(min(box.w, 7 * tag))[1]

    def _label_kitty(self) -> None:
        box, count = self._kitty_parts()[0], self.words.number(len(self.zones[KITTY]))
        layer = self.readable_layer(box)
        self.tag(layer, box, self.words.say("The kitty"), count, count)

    def _divide(self, box: Box, count: int, longest: int) -> tuple[Box, list[Box]]:
        """The question's box, and each answer's."""
        is_wordy = longest * self.theme.needs.text_size > 50
        across = 2 if box.w > (1050 if box.h > box.w * 0.7 else 600) else 1
        rows = math.ceil(count / across)
        share = 0.6 if is_wordy else 0.45 if across == 2 else 0.52
        most = rows * (200 if is_wordy else 150)
        foot = within_reach(self.theme, box.cut_bottom(min(box.h * share, most))[0])
        return box.cut_bottom(foot.h, GAP + 6)[1], foot.grid(across, rows, GAP + 2)[:count]

    def _answer_room(self, cell: Box) -> Box:
        """Both ends are kept clear, for the tick and for the hint's hand."""
        return cell.inset(68 if cell.w > 500 else 52, 4)

    def _largest(self, styles: tuple[Style, ...], texts: list[str], room: Box) -> Style:
        def fits(style: Style) -> bool:
            set_out = (set_lines(self.theme, text, style, room.w, centred=True) for text in texts)
            return all(lines.h <= room.h and lines.w <= room.w + 1 for lines in set_out)

        return next(filter(fits, map(self.sized, styles)), self.sized(styles[-1]))

    def _draw_board(self, layer: Layer, box: Box) -> None:
        self.paper(layer, box, WHITE, 22)
        layer.panel(box.inset(8), self.accent, 16, line=3)

    def _draw_picture(self, layer: Layer, frame: Box, face: Face) -> None:
        """A card's name may be the answer, and a scan may have the answer printed on it."""
        if self._answered:
            card_figure(face).paint(layer, frame)
        elif face.is_scan:
            card_figure(self.exhibit.back).paint(layer, frame)
        elif face.picture:
            layer.picture(face.picture, frame.inset(0, 4))

    def _draw_question(self, layer: Layer, box: Box, question: str, face: Face | None) -> None:
        """The picture gives way to a question that needs all the room."""
        self._draw_board(layer, box)
        words = box.inset(28, 16)
        if face and face.picture:
            frame, beside = (
                words.cut_top(words.h * 0.56, 8)
                if words.h > 0.55 * words.w
                else words.cut_start(min(words.h * 0.9, words.w * 0.34), 20)
            )
            if layer.height_of(question, self.sized(SMALL), beside.w) * 0.85 <= beside.h:
                words = beside
                self._draw_picture(layer, frame, face)
        layer.text(
            question, self._largest(_QUESTION_STYLES, [question], words), words, INK, "centre", "centre"
        )

    def _draw_answer(self, layer: Layer, number: int, words: str, style: Style, cell: Box, room: Box) -> None:
        given, fill, ink, icon = self._answered, PAPER, INK, ""
        if given and number == given.right_place:
            fill, icon = GOLD, "tick"
        elif given:
            ink, icon = QUIET, "close" if number == given.place else ""
        elif not self.turn:
            ink = QUIET
        self.paper(layer, cell, fill, 32)
        if self.turn:
            layer.panel(cell, GOLD, 32, line=8)
        layer.text(words, style, room, ink, "centre", "centre")
        if icon:
            layer.icon(icon, cell.cut_start(room.x - cell.x)[0].inset(4, 0).moved(4, 0).fitted(1), ink)

    def _draw_tie_break(self, layer: Layer, box: Box) -> None:
        box = box.centred(h=min(box.h, 420 * self.theme.needs.text_size))
        self._draw_board(layer, box)
        ruling, words = self.wording.tie_break(self.words), box.inset(48, 20)
        layer.text(
            ruling, self._largest(_QUESTION_STYLES[1:], [ruling], words), words, INK, "centre", "centre"
        )


def _counters(count: int, box: Box) -> list[Pose]:
    """As large as lets them all show. With no room, they wait unseen at the edge of the box."""
    shown = min(count, _MOST_HEAPED)
    if min(box.w, box.h) < 24 or not count:
        return [Pose(*box.centre, 24, buried=True)] * count
    w = max(8, min(60, int(box.widest_cell(shown, 1, 2) / 4) * 4))  # in steps, as each is drawn afresh
    poses = [Pose(*cell.centre, w) for cell in box.cells(shown, 1, 2, w)]
    return [poses[0]._replace(buried=True)] * (count - shown) + poses
