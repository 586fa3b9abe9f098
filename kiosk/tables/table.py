"""What every table does: animate the match's events, and turn the steps of a move into things to touch."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from collection.design.colour import INK, PAPER
from collection.design.faces import Face
from collection.games.rules import Event, Game, Refused
from collection.games.text import Choice, Text
from collection.games.turn import Turn
from collection.model.story import Story
from kiosk.devices.mixer import Sound
from kiosk.tables.console import Console, Offer
from kiosk.tables.scene import Scene
from kiosk.tables.spots import Spot, draw_spots
from kiosk.tables.zones import Held, Stock, Zone, Zones
from kiosk.visit.host import Host
from kiosk.visit.routes import Route, SheetName
from kiosk.widgets.box import Point
from kiosk.widgets.cards import hand_figure
from kiosk.widgets.control import Button, Look
from kiosk.widgets.layer import Figure
from kiosk.widgets.sprite import TRAVEL, Pose

V = TypeVar("V")
Script = Iterator[float]  # does a step, then gives the seconds to wait before the next
UNTIL_DRAWN = -1.0  # a wait that ends when every picture is ready
THINKING, LOOKING = 0.6, 1.0
READ_IN_A_SECOND = 24  # characters
_TEACHING, _APPLAUSE, _DEALING = 7.0, 1.8, 1.8
_HURRIED, _UNHURRIED = 6, 0.6
_PUZZLED = 12  # seconds without a touch, after which the hint shows itself
_RECALLED = 6


class Table(Scene, Generic[V]):
    """Scripts move the cards. After each step, `refresh` draws everything else from the state of play."""

    is_watched = True  # a game that nobody watches is played without being drawn

    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        discreet = self.table_top and self.match.keeps_secrets
        self.wording: Text[V] = self.match.text(
            self.exhibit, self.words, by_name=self.by_name, discreet=discreet
        )
        self.about = self.wording.about(self.words, self.pack)
        self.match.players.need_time = host.needs.no_races or self.match.way.untimed
        self.zones = Zones(self.cards, self.poses, self.face)
        self.turn: Turn[V] | None = None
        self.narration = self.remark = ""
        self.pause = self._unanswered = 0.0
        self.is_finished = self._is_hurried = self._is_teaching = False
        self._shown = self.view  # the rules run ahead of the cards, and figures must not give a move away
        self._overlay: Callable[[Console], None] | None = None
        self._lately: deque[str] = deque(maxlen=_RECALLED)  # what has happened since a person moved
        self._script: Script | None = None
        self.run(self._open())

    # What each family supplies.

    @abstractmethod
    def stock(self) -> Stock:
        """What should lie in each zone now, from views alone."""

    @abstractmethod
    def poses(self, zone: Zone, held: Held) -> list[Pose]: ...

    @abstractmethod
    def animate(self, event: Event) -> Script:
        """The event has been narrated already."""

    @abstractmethod
    def spots(self) -> dict[str, Spot]:
        """Where each thing that a choice may name lies. It also draws the family's own marks."""

    def near_seats(self) -> list[int]:
        """People before computers, and no more than the far edge has."""
        players = self.match.game.players
        seats = sorted(range(players), key=lambda seat: not self.match.is_person(seat))
        return sorted(seats[: min(4, max(len(self.match.people), players - 4, 1))])

    def face(self, zone: Zone, card: str | None) -> Face:
        return self.exhibit.face(card)

    def announce(self, seat: int) -> Script:
        """What is shown before a computer's move."""
        yield THINKING

    def begin_turn(self, seat: int) -> None:
        self.turn = Turn(self.wording, self.game.view(seat))

    def briefing(self) -> list[str]:
        """What a person who cannot see the table must hear before each prompt."""
        return []

    @property
    def is_concealed(self) -> bool:
        """Whether the step would give away a hand that is not on show."""
        return False

    # In words.

    @property
    def game(self) -> Game[V]:
        return self.match.game

    @property
    def view(self) -> V:
        return self.game.view(None)

    @property
    def goal(self) -> str:
        return self.about.goal

    def name_of(self, seat: int) -> str:
        return self.wording.seat_name(seat)

    def prompt(self) -> str:
        if not self.turn:
            return ""
        if self.turn.hinted and not self.wording.discreet:
            last = self.turn.hinted[-1]
            return self.words.say("Hint: {move}", move=last.deed or last.label)
        return self.turn.step.prompt

    @property
    def line(self) -> str:
        return self.narration if self.is_busy else self.remark or self.prompt()

    def narrate(self, line: str) -> None:
        if line:
            self.narration = line
            self.tell(line)

    def tell(self, line: str) -> None:
        """For speech alone: what anyone else sees the cards do."""
        self._lately.append(line)
        self.host.tell(line)

    def spoken(self) -> list[str]:
        if self.is_busy:
            return [self.line]
        view = self.game.view(None if self.wording.discreet else self.match.reader)
        progress = self.wording.progress(view, self.listener).text
        return [*self._lately, *self.wording.describe(view), self.goal, progress, self.line]

    # A person's move.

    def touch(self, key: str) -> None:
        if not self.turn:
            return
        self._unanswered, answer = 0, self.turn.touch(key)
        if isinstance(answer, Choice):
            self._play(answer)
        else:
            self.calm()
            self.host.play("refuse" if answer else "tap")
            self.point_out(answer)

    def hint(self) -> None:
        if self.turn and not self.is_concealed and (move := self.match.pace.hint(self.active)):
            self.turn.hint(move)
        self.point_out(self.prompt())

    def point_out(self, remark: str) -> None:
        self.remark = remark
        self.cue += 1
        self.host.tell(self.line)
        self._stepped()

    def _play(self, choice: Choice) -> None:
        assert choice.move is not None
        try:
            events = self.match.play(
                self.active if choice.seat is None else choice.seat, choice.move, self.host.touch_delay
            )
        except Refused as refused:
            self.host.play("refuse")
            self.point_out(self.wording.rule(refused.reason))
            return
        self._lately.clear()
        self.calm()
        self.run(self._perform(events))

    def _take_back(self) -> None:
        self.host.play("tap")
        if self.turn and self.turn.chosen:
            self.turn.back_to(len(self.turn.chosen) - 1)
            self.point_out("")
        else:
            self.match.undo()
            self.calm()
            self.zones.restock(self.stock())
            self.run(self._perform([]))

    # The run of play.

    @property
    def is_busy(self) -> bool:
        return self.turn is None

    @property
    def is_being_watched(self) -> bool:
        is_unasked = self.is_busy or (self.by_name and not self.match.pace.is_waiting)
        return is_unasked and bool(self.match.people)

    @property
    def asks_an_open_question(self) -> bool:
        return bool(self.turn and self.turn.step.is_open and not self.turn.hinted)

    def run(self, script: Script) -> None:
        self._script, self.pause, self.remark, self.turn = script, 0, "", None
        self._resume()

    def hurry(self) -> None:
        self._is_hurried = self._script is not None
        if self._overlay:
            self.pause = 0

    def touched(self, point: Point) -> None:
        self.hurry()

    @property
    def seconds_to_spare(self) -> float:
        return 0 if self._script or self.match.pace.is_timed else super().seconds_to_spare

    def advance(self, seconds: float) -> None:
        if self.pause == UNTIL_DRAWN:
            if not self.theme.textures.busy:
                self._resume()
            return
        speed = _HURRIED if self._is_hurried else _UNHURRIED if self.host.needs.more_time else 1
        self.advance_scene(seconds * speed)
        if self.host.voice.is_speaking and not self._is_hurried:
            return
        if self._script:
            self.pause -= seconds * speed
            if self.pause <= 0:
                self._resume()
        elif due := self.match.due(seconds):
            self.run(self._perform(self.match.apply(*due)))
        elif self.turn and not (
            self.by_name or self.turn.pointed_at or self.turn.step.is_open or self.remark
        ):
            self._unanswered += seconds * speed
            if (
                self._unanswered > _PUZZLED
                and self.match.pace.is_waiting
                and self.match.pace.asked == [self.game.turn]
            ):
                self.hint()

    def deal(self) -> Script:
        """Everything is worked out and drawn first, so that nothing holds up a frame while the cards fly."""
        stock = self.stock()
        dealt = [zone for zone in stock if zone.kind in ("hand", "pile") and stock[zone]]
        self.narrate(self.words.say("Dealing the cards…"))
        self.zones.empty()
        self.zones.fill({zone: held for zone, held in stock.items() if zone not in dealt})
        w = min(
            self.poses(zone, stock[zone])[0].w for zone in dealt
        )  # cards that keep their size move faster
        self.zones.fill({zone: stock[zone] for zone in dealt}, Pose(*self.layout.middle.centre, w))
        yield UNTIL_DRAWN
        beats = len(dealt) * max(len(stock[zone]) for zone in dealt)
        step = min(0.1, _DEALING / beats)
        for order, zone in enumerate(dealt):
            self.zones.arrange(zone, order * step, len(dealt) * step)
        yield UNTIL_DRAWN
        self.host.play("deal")
        self._lately.clear()
        yield step * beats + TRAVEL + 0.1

    def pay_off(self, seat: int, cards: Sequence[str], sound: Sound = "success") -> Script:
        """A seat has won these cards. A person is told one thing about them."""
        self.react(seat)
        self._shown = self.view
        if not self.match.is_person(seat):
            self.host.play("oops" if self.match.people else "lay")
            yield 1.5 * LOOKING
            return
        self.host.play(sound)
        self.confetti.throw(self.layout.middle.centred(w=self.layout.middle.w / 2))
        yield 1.1 * LOOKING
        yield from self.meet(cards[0], hand_figure([self.exhibit.face(card) for card in cards[:4]]))

    def untold(self, part: str) -> Story | None:
        """The line of history of a card or a square, unless it has been told in this game."""
        story, told = (
            self.exhibit.fact_about(part),
            {self.exhibit.part(each).story for each in self.match.met},
        )
        return story if story and story.id not in told else None

    def meet(self, part: str, figure: Figure) -> Script:
        """A person has come by a card or a square."""
        story = self.untold(part)
        if part not in self.match.met:
            self.match.met.append(part)
        if story:
            self.tell(story.fact)
            held_up = partial(
                Console.history, story=story, figure=figure, action=partial(self.open_story, part)
            )
            yield from self._hold_up(held_up, 1.5 + len(story.fact) / READ_IN_A_SECOND)

    def _hold_up(self, overlay: Callable[[Console], None], seconds: float) -> Script:
        self._overlay, self._is_hurried = overlay, False
        yield seconds
        self._overlay, self._is_hurried = None, False

    def _open(self) -> Script:
        if self.match.is_dealt:
            self.zones.fill(self.stock())
        else:
            self.match.is_dealt = True
            self.react(None, "greeting")
            if self.match.people and self.record.id not in self.host.visit.taught:
                self.host.visit.taught.add(self.record.id)
                self.narration = " ".join(lesson.line for lesson in self.about.lessons)
                begin = Offer("hurry", self.words.say("Let’s play!"), "touch", self.hurry, is_suggested=True)
                self._is_teaching = True
                yield from self._hold_up(
                    partial(Console.lessons, lessons=self.about.lessons, begin=begin), _TEACHING
                )
                self._is_teaching = False
            yield from self.deal()
        yield from self._perform([])

    def _perform(self, events: Sequence[Event]) -> Script:
        while True:
            for event in events:
                self.narrate(self.wording.narration(event))
                yield from self.animate(event)
            self._shown = self.view
            if not (due := self.match.due(0)):
                break
            self.zones.settle(self.stock())
            if not due[1].is_out_of_turn:
                self.active = due[0]
                yield from self.announce(due[0])
            events = self.match.apply(*due)
        if self.match.is_over:
            self._is_hurried = False
            yield _APPLAUSE
            self.is_finished = True
            self.host.play("fanfare")
            self.host.replace(Route("end", self.record.id))

    def _resume(self) -> None:
        assert self._script is not None
        wait = next(self._script, None)
        self.pause = wait or 0
        if wait is None:
            self._script, self._is_hurried = None, False
            if (turn := self.game.turn) is not None:
                asked = self.match.pace.asked
                self.active, self._unanswered = turn if turn in asked or not asked else asked[0], 0
                if asked:
                    self.begin_turn(self.active)
                self.zones.settle(self.stock())
                self.cue += 1
                self.host.tell(*self.briefing(), self.line * bool(asked))
        self._stepped()

    def _stepped(self) -> None:
        self.is_overlaid = self._overlay is not None
        if self.is_watched:
            self.refresh()

    # Drawing.

    def refresh(self) -> None:
        self.marks.wipe()
        self.front.wipe()
        self.is_overlaid = self._overlay is not None
        if self.match.is_person(self.active):
            self.listener = self.active
        self.host.visit.facing = self.turns_to_listener
        if self.pause != UNTIL_DRAWN:  # or cards that are waiting to be dealt would all set off at once
            self.zones.arrange_all()
        for seat, spots in self.layout.seats.items():
            if self._is_teaching and not (spots.is_far or self.table_top):
                continue
            if self._overlay and not self.table_top and spots.tag.overlaps(self.layout.overlay):
                continue
            count, is_lit = self.wording.standing(self._shown, seat), seat == self.active
            layer = self.layers(spots.place)[1]
            self.tag(
                layer,
                spots.tag,
                self.name_of(seat),
                self.words.number(count.number),
                count.text,
                is_lit=is_lit,
            )
        placed = {} if self._is_teaching else self.spots()
        out_of_reach = (
            []
            if self._overlay
            else draw_spots(self, placed, self.turn, self.touch, self.open_story, self.is_concealed)
        )
        if not (self._is_teaching and self.is_under_bubble(self.layout.surface)):
            self.draw_bubble()
        console = Console(self)
        if self._overlay:
            self._overlay(console)
        else:
            console.prompt(self.line, bool(self.remark))
            console.tray(out_of_reach)
        if not (self._is_teaching or (self._overlay and self.table_top)):
            console.buttons(self._offers(placed))
            console.progress(self.goal, self.wording.progress(self._shown, self.listener).text)
            console.provenance(self.exhibit.standing, self.opener("provenance"))
        self._draw_menus()

    def _draw_menus(self) -> None:
        """On a table-top, the bar faces only one edge."""
        seats, edges = self.layout.seats, self.host.visit.edges
        edges.clear()
        for seat in self.match.people:
            if self.table_top and (box := seats[seat].buttons):
                place, show = seats[seat].place, Route("menu", self.record.id, str(seat))
                edges[seat] = -place.turns % 4 if self.theme.mirrored else place.turns
                name, box = self.words.say("Menu"), box.cut_top(self.theme.target)[0]
                action = partial(self.host.open, show)
                button = Button(self.theme, f"menu:{seat}", name, box, action, Look(INK, PAPER))
                self.layers(place)[1].add(button).mark("aside")

    def _offers(self, placed: dict[str, Spot]) -> list[Offer | None]:
        say, turn = self.words.say, self.turn
        first = (
            Offer("hint", say("Hint"), "hint", self.hint)
            if turn
            else Offer("hurry", say("Faster"), "hurry", self.hurry)
        )
        second = None
        if self._overlay:
            first = Offer("hurry", say("Carry on"), "next", self.hurry, is_suggested=True)
        elif turn and (choice := next((each for each in turn.step.choices if each.key not in placed), None)):
            second = Offer(
                choice.key,
                choice.label,
                "next",
                partial(self.touch, choice.key),
                "plain",
                choice.key == turn.pointed_at,
            )
        elif turn and not self.is_concealed and (turn.chosen or self.match.can_undo):
            second = Offer(
                "undo",
                say("Undo"),
                "undo",
                self._take_back,
                "plain" if turn.chosen and self.by_name else "aside",
            )
        elif turn and not self.match.pace.is_waiting:
            second = Offer("hurry", say("Faster"), "hurry", self.match.pace.hurry)
        rules = Offer("rules", say("Rules"), "book", self.opener("rules"))
        leading = [first] if self.has_centrepiece and not second else [second, first]
        if self.table_top:
            return [*leading, rules]
        if self.theme.needs.text_size > 1 or self.theme.needs.low_reach:
            return [*leading, Offer("state", say("The table"), "table", self.opener("state"))]
        cards = Offer("cards", self.exhibit.parts_name, "eye", self.opener("cards"))
        if turn and turn.chosen and (card := turn.chosen[-1].card):
            cards = Offer("story", say("Who is it?"), "eye", partial(self.open_story, card))
        return [*leading, rules, cards]

    def opener(self, sheet: SheetName) -> Callable[[], None]:
        return partial(self.host.open, Route(sheet, self.record.id))

    def open_story(self, card: str) -> None:
        self.host.open(self.exhibit.route_to(card))
