"""The board table: throw, watch the piece walk, and look closely at where it lands."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from collection.design.colour import INK, PAPER
from collection.games.race import rules
from collection.games.race.board import Board
from collection.games.race.rules import RaceView
from collection.games.race.text import RaceText
from collection.games.rules import Event
from collection.model.families.race import RaceSettings, Square
from kiosk.tables.console import Console
from kiosk.tables.spots import Spot
from kiosk.tables.square_card import SquareCard
from kiosk.tables.table import LOOKING, READ_IN_A_SECOND, UNTIL_DRAWN, Script, Table
from kiosk.tables.zones import Held, Stock, Zone
from kiosk.widgets.board import GLIDE, BoardView, draw_piece
from kiosk.widgets.box import Box, Point
from kiosk.widgets.cards import card_figure
from kiosk.widgets.dice import TUMBLE, Dice
from kiosk.widgets.facing import Place
from kiosk.widgets.layer import Layer
from kiosk.widgets.sprite import TRAVEL, Pose
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import CAPTION

_STEP, _LONGEST_WALK, _LEAP = 0.26, 2.0, 1.1  # seconds
_MOST_FLYING = 6  # counters


class RaceTable(Table[RaceView]):
    wording: RaceText
    has_centrepiece = True

    def set_out(self) -> None:
        super().set_out()
        settings, view, board = self.pack.settings_as(RaceSettings), self.view, self.exhibit.board
        assert board
        assert self.layout.handy
        self._pool, self._tray = None, self.layout.handy
        if settings.counters:
            self._pool, self._tray = self._tray.cut_top(self.layout.seats[0].tag.h, 8)
        self._tray = self._tray.inset(12, 8)
        squares = [None if out else square for square, out in zip(view.squares, view.out, strict=True)]
        self._equipment = self.scenery.add(Layer(self.theme))
        self.board = self._equipment.add(BoardView(self.theme, board, self.layout.middle, squares))
        self.space(self._equipment.add(Layer(self.theme)), self._tray)
        self.dice = self._equipment.add(
            Dice(self.theme, settings.dice, settings.teetotum, self.accent, self._tray.inset(14))
        )
        self.dice.throw(view.dice or settings.dice, at_once=True)
        self._landing: tuple[Square, bool] | None = None  # and whether its words are meant for the piece
        if not self.game.move_number and isinstance(start := self.exhibit.parts.get("0"), Square):
            self._landing = start, True
        self._rules, self._read = Board(self.match.pack), set[int]()

    def stock(self) -> Stock:
        return {}

    def poses(self, zone: Zone, held: Held) -> list[Pose]:
        return []

    @property
    def goal(self) -> str:
        return self.wording.narration(self.game.opening[0]) or self.about.goal

    def advance_scene(self, seconds: float) -> None:
        super().advance_scene(seconds)
        self.board.advance(seconds)
        self.dice.advance(seconds)

    def touched(self, point: Point) -> None:
        """Between throws, a touch on the board looks closer, and another comes back."""
        if self.is_busy or not self.board.box.holds(point):
            super().touched(point)
        elif self.board.zoom > 1:
            self.board.show_all()
        else:
            self.board.close_in(self.board.under(point))

    # What happens.

    def deal(self) -> Script:
        yield UNTIL_DRAWN
        for line in filter(None, map(self.wording.narration, self.game.opening)):
            self.narrate(line)
            yield _reading(line)

    def announce(self, seat: int) -> Script:
        self.board.show_all()
        self.narration = ""
        yield GLIDE

    def begin_turn(self, seat: int) -> None:
        self.board.show_all()
        self.calm()  # a speech bubble would hide some of the race
        if self._landing and self._landing[0].number:  # its orders were for the last throw
            self._landing = self._landing[0], False
        super().begin_turn(seat)

    def briefing(self) -> list[str]:
        if not self.turn:
            return []
        view = self.view
        return [self.wording.standing(view, self.active).text, self.wording.progress(view, self.active).text]

    def animate(self, event: Event) -> Script:
        match event:
            case rules.Thrown(seat, dice):
                self.calm()
                told, self.narration, self._landing = self.narration, "", None  # until they have stopped
                self.dice.throw(dice)
                legs = self._rules.route(self._shown.squares[seat], dice).legs
                self._prepare(seat, next((leg for leg in legs if leg.lands), legs[-1]).to)
                self.host.play("deal")
                yield TUMBLE
                self.narration = told
                yield 0.6 * LOOKING
            case rules.Moved():
                yield from self._move(event)
            case rules.Landed(seat, number, obeyed):
                yield from self._land(seat, self.wording.square(number), obeyed)
            case rules.Paid(seat, amount):
                yield from self._pay(seat, amount)
            case rules.Took(seat, amount):
                yield from self._pay(seat, -amount)
            case rules.Again(seat) | rules.Freed(seat):
                self._cheer(seat)
                yield 1.4 * LOOKING
            case rules.Delayed(seat) | rules.Waits(seat) | rules.WentOut(seat):
                if isinstance(event, rules.WentOut):
                    self.board.take_off(seat)
                self._groan(seat)
                yield _reading(self.narration)
            case rules.Missed():
                self.board.show_all()
                yield 1.4 * LOOKING
            case rules.RaceEnd(winners):
                for seat in winners:
                    self.active = seat
                    self.board.close_in(self.board.board.centres[self.view.squares[seat]])
                    self._cheer(seat)
                yield LOOKING

    def _move(self, event: rules.Moved) -> Script:
        seat, board = event.seat, self.board
        if event.to == event.origin:
            self._groan(seat)
            yield _reading(self.narration)
            return
        path: Sequence[int] = event.path if isinstance(event, rules.Walked) else [event.to]
        step = min(_STEP, _LONGEST_WALK / len(path)) if isinstance(event, rules.Walked) else _LEAP
        board.follow([event.origin, *path])
        self._prepare(seat, event.to)
        if event.why != "throw":
            (self._cheer if event.to > event.origin else self._groan)(seat)
        yield GLIDE / 2 if event.why == "throw" else max(GLIDE, _reading(self.narration) - _LEAP)
        board.send(seat, path, step)
        yield step * len(path)
        self.host.play("counter")
        self._shown = replace(self._shown, squares=_with(self._shown.squares, seat, event.to))
        yield 0.4 * LOOKING

    def _prepare(self, seat: int, number: int) -> None:
        """A close view can take seconds to draw, so it is begun before the piece sets off."""
        if number in self._rules.notable:
            self.board.prepare(
                self.board.board.centres[number], self._hidden(seat, self.wording.square(number))
            )

    def _hidden(self, seat: int, square: Square) -> float:
        """The share of the board's view that words about this square will cover."""
        is_told = _has_more(square) and (
            self.theme.needs.text_size > 1 or (self.match.is_person(seat) and self.untold(square.id))
        )
        box = self.board.box
        return (box.bottom - self.layout.overlay.y) / box.h if is_told and not self.table_top else 0

    def _land(self, seat: int, square: Square, obeyed: bool) -> Script:
        is_person, told = self.match.is_person(seat), self.narration
        self.narration = self.wording.square_name(square.number)
        self.board.close_in(self.board.board.centres[square.number], self._hidden(seat, square))
        if not _has_more(square):
            yield GLIDE + 0.5 * LOOKING
            return
        seconds = GLIDE + (_reading(told) if is_person or square.number not in self._read else LOOKING)
        self._read.add(square.number)
        self._landing = square, obeyed
        self.calm()
        if self.table_top or self.theme.needs.text_size > 1:
            yield from self._hold_up(self._hold_up_square, seconds)
        else:
            yield seconds
        if is_person:
            yield from self.meet(square.id, self.exhibit.figure(square.id))

    def _pay(self, seat: int, amount: int) -> Script:
        """To the pool or, if it is negative, from it."""
        assert self._pool
        place, counter = self.place_of(seat), self.exhibit.counter
        ends = place.on_screen(self.layout.seats[seat].things).centre, self._pool.centre
        (x, y), goal = ends if amount > 0 else ends[::-1]
        flying = [
            self.cards.put(counter, Pose(x + 8 * n, y, 56)) for n in range(min(_MOST_FLYING, abs(amount)))
        ]
        for n, sprite in enumerate(flying):
            self.cards.send(sprite, Pose(*goal, 56), counter, 0.3 + 0.1 * n)
        if amount < 0:
            self._cheer(seat)
        yield 0.4 + 0.1 * len(flying) + TRAVEL
        for sprite in flying:
            self.cards.take(sprite)
        self.host.play("counter")
        counters = _with(self._shown.counters, seat, self._shown.counters[seat] - amount)
        self._shown = replace(self._shown, counters=counters, pool=self._shown.pool + amount)
        yield 0.7 * LOOKING

    def _cheer(self, seat: int) -> None:
        self.react(seat)
        if self.match.is_person(seat):
            self.host.play("success")
            self.confetti.throw(self.layout.middle.centred(w=self.layout.middle.w / 2))

    def _groan(self, seat: int) -> None:
        self.calm()
        self.host.play("oops")
        self.wince(seat)

    # Drawing.

    def refresh(self) -> None:
        self._equipment.canvas.opacity = 0 if self._is_teaching else 1
        super().refresh()
        for seat in self.layout.seats if self._is_teaching and not self.table_top else ():
            self._draw_belongings(seat)

    def spots(self) -> dict[str, Spot]:
        self.board.point_out(self.active)
        for seat in self.layout.seats:
            self._draw_belongings(seat)
        if self._pool:
            name = self.words.say("The pool")
            layer = self.readable_layer(self._pool)
            count = self.wording.counters(self._shown.pool)
            self.tag(layer, self._pool, name, self.words.number(count.number), count.text)
        if (box := self.layout.close_up) and self._landing:
            card = self._square_card(self.front, box)
            (card.draw if self.theme.needs.text_size == 1 else card.draw_picture)()
        return {"dice": Spot(Place(self._tray), self._tray, self.wording.throw_name)}

    def _draw_belongings(self, seat: int) -> None:
        place, things = self.place_of(seat), self.layout.seats[seat].things
        layer, style = self.layers(place)[0], self.sized(CAPTION)
        number, h = self.words.number(self._shown.counters[seat]), min(things.h, style.size * 1.7)
        w = set_lines(self.theme, number, style, 999).w + 0.8 * h + 18
        purse, has_room = None, bool(self._pool) and h >= 1.3 * style.size
        if has_room and things.h > 2 * h:
            purse, things = things.cut_bottom(h + 6, 2)
        elif has_room and things.w >= w + min(things.h, 56):
            purse, things = things.centred(w=min(things.w, w + things.h + 6)).cut_end(w, 6)
        draw_piece(seat, layer, things.centred(h=min(things.h, 112)))
        if purse and not self.is_under_bubble(place.on_screen(purse)):
            self.paper(layer, purse := purse.centred(w, h), PAPER, h / 2)
            counter, figure = purse.cut_start(0.8 * h)
            card_figure(self.exhibit.counter).paint(layer, counter.inset(3).moved(3, 0))
            layer.text(number, style, figure.cut_end(6)[1], INK, "centre", "centre")

    def _hold_up_square(self, console: Console) -> None:
        if self.table_top:
            self._square_card(console.layer, self.layout.console).draw()
        else:  # its picture is in its usual place
            self._square_card(console.layer, self.layout.overlay).draw_words()

    def _square_card(self, layer: Layer, box: Box) -> SquareCard:
        assert self._landing
        square, obeyed = self._landing
        return SquareCard(self, layer, box, square, obeyed, partial(self.open_story, square.id))


def _has_more(square: Square) -> bool:
    """Than its effects, which are narrated."""
    return bool(square.name or square.text or square.picture or square.story)


def _reading(line: str) -> float:
    return 0.6 + len(line) / READ_IN_A_SECOND


def _with(figures: tuple[int, ...], seat: int, figure: int) -> tuple[int, ...]:
    return (*figures[:seat], figure, *figures[seat + 1 :])
