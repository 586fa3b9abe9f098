"""Shows a game of Snap. `race` keeps its time."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from collection.games import snap
from collection.games.rules import Event, Move
from collection.games.snap import POOL
from kiosk.render.colour import GOLD, INK, WHITE
from kiosk.tables.console import Offer
from kiosk.tables.snap import layout, phrases
from kiosk.tables.snap.race import Race
from kiosk.tables.table import LOOKING, UNTIL_DRAWN, URGENT, Script, Table
from kiosk.tables.touches import Buzzer, Grip
from kiosk.tables.zones import Held, Stock, Zone
from kiosk.widgets.box import Box
from kiosk.widgets.cards import card_figure, heap
from kiosk.widgets.control import OUTLINED
from kiosk.widgets.facing import Facing, Place
from kiosk.widgets.sprite import TRAVEL, Pose
from kiosk.widgets.theme import Style

_SHOUT = Style(60, 1.1, bold=True)


class SnapTable(Table):
    race: Race | None = None
    _callers: tuple[int, ...] = ()
    _lit: tuple[int, ...] = ()
    describe = staticmethod(phrases.describe)

    @property
    def view(self) -> snap.SnapView:
        view: snap.SnapView = self.game.view(None)
        return view

    @property
    def is_being_watched(self) -> bool:
        """For those who go by names, who are asked whenever there is anything to do."""
        is_asked = self.race and (self.race.is_waiting or self.race.wants_a_card) and not self._callers
        return super().is_being_watched or bool(self.by_name and self.match.people and not is_asked)

    @property
    def asks_an_open_question(self) -> bool:
        return bool(self.race and self.race.is_waiting and not (self._callers or self._lit))

    def set_out(self) -> None:
        arrange = layout.table_top if self.table_top else layout.upright
        self.layout = arrange(self.room, self.game.players, self.flips_seats)

    def place_of(self, seat: int) -> Place:
        return Place(self.layout.pool) if seat == POOL else self.layout.seats[seat].place

    def console_area(self) -> Box:
        return self.layout.console

    def stock(self) -> Stock:
        view = self.view
        stock: dict[Zone, Held] = {Zone("up", POOL): view.pool[::-1]}
        for seat, (down, up) in enumerate(zip(view.down_sizes, view.up, strict=True)):
            stock[Zone("down", seat)], stock[Zone("up", seat)] = [None] * down, up[::-1]
        return stock

    def poses(self, zone: Zone, held: Held) -> list[Pose]:
        return self.place_of(zone.seat).poses(heap(len(held), Pose.filling(self._box_of(zone))))

    def deal(self) -> Script:
        piles = [Zone("down", seat) for seat in range(self.game.players)]
        yield from self.deal_out(self.stock(), Pose.filling(self.layout.pool_parts[0]), piles)

    def computers_move(self) -> tuple[int, Move] | None:
        return None  # they move in the race, while people may call

    def begin_waiting(self) -> None:
        self.race, self._callers, self._lit = Race(self.match, self.host.needs.no_races), self.view.calls, ()

    def advance(self, seconds: float) -> None:
        if self.race and self.game.turn is not None and not self.host.voice.is_speaking:
            due = self.race.advance(seconds)
            heard = self._hear_calls()
            if due:
                self.play(self.game.turn, due)
            elif heard:
                self.remark = ""
                self.refresh()
        super().advance(seconds)

    def perform(self, events: Sequence[Event]) -> Script:
        self.race = None
        return super().perform(events)

    def animate(self, event: Event) -> Script:
        zones = self.zones
        self.narrate(phrases.narration(self.words, self.match, event))
        match event:
            case snap.TurnedOver(seat):
                zones.move(zones[Zone("up", seat)][::-1], Zone("up", seat), Zone("down", seat))
                self.host.play("deal")
                yield LOOKING
            case snap.TurnedUp(seat, card):
                self._lit, self.narration = (), self._watch_prompt()
                self.tell(phrases.turned_up(self.words, self.exhibit, self.match, seat, card))
                zones.move(zones[Zone("down", seat)][-1:], Zone("down", seat), Zone("up", seat), [card])
                yield UNTIL_DRAWN  # so that the race starts when the face can be seen
                self.host.play("card")
                yield TRAVEL / 2
            case snap.Won(seat, piles):
                self._lit, self._callers = piles, (seat,)
                yield LOOKING
                self._lit = ()
                for pile in piles:
                    zones.move(zones[Zone("up", pile)], Zone("up", pile), Zone("down", seat), under=True)
                self.host.play("lay")
                yield LOOKING
            case snap.Pooled(piles, reason, callers):
                self._lit, self._callers = piles if reason == "tie" else (), callers
                self.host.play("refuse")
                yield 1.4 * LOOKING
                self._lit = ()
                for pile in piles:
                    sprites = zones[Zone("up", pile)]
                    zones.move(sprites, Zone("up", pile), Zone("up", POOL), [each.card for each in sprites])
                yield LOOKING
            case snap.WentOut():
                yield 1.4 * LOOKING

    def draw(self) -> None:
        for seat, spots in enumerate(self.layout.seats):
            under, over = self.layers(spots.place)
            self.mat(under, seat, spots.place.box)
            held = len(self.zones[Zone("down", seat)]) + len(self.zones[Zone("up", seat)])
            self.nameplate(under, seat, spots.plate, self.words.count("{n} card", "{n} cards", held))
            self.space(under, spots.down)
            self.space(under, spots.up)
            self._draw_button(over, seat, spots.button)
            if self.race and self.match.is_person(seat):
                self._offer_pile(under, over, seat)
        pile, caption = self.layout.pool_parts
        self.caption(self.words.say("The pool"), caption)
        self.space(self.marks, pile)
        for seat in self._lit:
            self.glow(self.layers(self.place_of(seat))[0], self._box_of(Zone("up", seat)))
        self._offer_slaps()

    def prompt(self) -> str:
        say, race = self.words.say, self.race
        if race and race.is_waiting and self.by_name and not self._callers:
            return phrases.top_cards(self.words, self.exhibit, self.view)
        if race and self.by_name:
            return say("Turn up your next card.") if race.wants_a_card and not self._callers else ""
        if race and race.is_waiting:
            return say("Take your time. Are two top cards the same?")
        if race and race.needs_a_touch and not self._callers:
            if self.match.is_you(self.active) and not race.could_match:
                return say("Touch your pile to turn up a card.")
            if self.match.is_you(self.active):
                return say("Same pictures? Touch Snap! If not, turn up your next card.")
            return say("{player}: touch your pile to turn up a card.", player=self.name_of(self.active))
        return self._watch_prompt()

    def rule(self, reason: StrEnum) -> str:
        return phrases.rule(self.words, reason)

    def hint(self) -> None:
        view = self.view
        self._lit = view.matching if view.can_call else ()
        if self._lit and self.by_name:
            self.point_out(self.words.say("Hint: two top cards are the same. Call Snap!"))
        elif self._lit:
            self.point_out(self.words.say("Hint: the glowing cards are the same. Touch Snap!"))
        else:
            self.point_out(self.words.say("Hint: there is nothing to call just now."))

    def offers(self) -> list[Offer]:
        offers, race = super().offers(), self.race
        if race and race.is_waiting and not self._callers:
            look = OUTLINED if self._lit or self.by_name else URGENT
            offers[-1] = Offer("go-on", self.words.say("No match"), "next", self._go_on, look, "plain")
        elif race and not race.needs_a_touch:
            offers[-1] = Offer("hurry", self.words.say("Faster"), "hurry", race.hurry)
        return offers

    def _watch_prompt(self) -> str:
        if self.by_name:
            return ""
        if not self.match.people:
            return self.words.say("The first to spot two pictures the same calls Snap!")
        return self.words.say("Touch Snap! as soon as two top cards are the same.")

    def _box_of(self, zone: Zone) -> Box:
        if zone.seat == POOL:
            return self.layout.pool_parts[0]
        return self.layout.seats[zone.seat].up if zone.kind == "up" else self.layout.seats[zone.seat].down

    def _draw_button(self, layer: Facing, seat: int, box: Box) -> None:
        shout, calling = self.words.say("Snap!"), seat in self._callers
        if self.match.is_person(seat):
            button = layer.add(Buzzer(self.theme, f"snap:{seat}", shout, box, partial(self._call, seat)))
            could_call = self.race and self.race.is_waiting and not (self.view.out[seat] or self._callers)
            button.mark("plain" if could_call else "extra", suggested=bool(self._lit and self.remark))
            if len(self.match.people) > 1:
                button.detail = self.name_of(seat)
            button.panel(box, WHITE if calling else GOLD, 40)
            button.text(shout, _SHOUT, box.inset(12, 4), INK, "centre", "centre")
        elif calling:
            layer.panel(box, WHITE, 40)
            layer.text(shout, _SHOUT, box.inset(12, 4), self.accent, "centre", "centre")

    def _offer_pile(self, under: Facing, over: Facing, seat: int) -> None:
        box, turn_up = self.layout.seats[seat].down, partial(self._turn_up, seat)
        name = self.words.say("Cards: {player}", player=self.name_of(seat))
        pile = over.add(
            Grip(self.cards, f"pile:{seat}", name, box, turn_up, self.zones[Zone("down", seat)][-1:])
        )
        pile.mark("extra")
        if self.race and self.race.wants_a_card and seat == self.active and not self._callers:
            pile.name = self.words.say("Turn up a card")
            pile.mark(suggested=True, figure=card_figure(self.exhibit.back))
            self.glow(under, box)
            if not self.race.could_match:  # or the hand might point away from a match
                self.beckon(over, box)

    def _offer_slaps(self) -> None:
        """To slap your own face-up card is to call. So is any card, if you are the only person."""
        people, shout = self.match.people, self.words.say("Snap!")
        for pile in (*range(self.game.players), POOL):
            if callers := people if len(people) == 1 else [seat for seat in people if seat == pile]:
                box, call = self._box_of(Zone("up", pile)), partial(self._call, callers[0])
                self.layers(self.place_of(pile))[1].add(
                    Buzzer(self.theme, f"slap:{pile}", shout, box, call)
                ).mark("extra")

    def _call(self, seat: int) -> None:
        if self.race is None:
            return
        seconds = self.race.seconds + self.host.touch_delay
        reason = self.game.refusal(seat, snap.Call(0))
        if reason in (snap.SnapReason.NOTHING_TO_CALL, snap.SnapReason.OUT_OF_GAME):
            self.refuse(self.rule(reason))
        elif reason is None and seconds >= 0:  # an earlier touch was meant for the card before
            self.race.call(seat, seconds)
            self.tell(self.words.say("Snap!"))
            self._hear_calls()
            self.point_out("")

    def _hear_calls(self) -> bool:
        heard, self._callers = self._callers, self.view.calls
        if heard != self._callers:
            self.host.play("counter")
        return heard != self._callers

    def _turn_up(self, seat: int) -> None:
        if reason := self.game.refusal(seat, snap.TurnUp()):
            self.refuse(self.rule(reason))
        else:
            self._go_on()

    def _go_on(self) -> None:
        if self.race:
            self.race.go_on()
            self.point_out("")
