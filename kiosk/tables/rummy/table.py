"""Shows a game of rummy. `turn` holds what a person can do at it."""

from enum import StrEnum
from functools import partial

from collection.games import rummy
from collection.games.rules import Event, Move
from collection.games.rummy.sets import rummy_settings
from kiosk.tables.console import Offer
from kiosk.tables.hands import HandsTable
from kiosk.tables.rummy import layout, phrases
from kiosk.tables.rummy.named_turn import NamedTurn
from kiosk.tables.rummy.turn import DISCARDS, STACK, Turn
from kiosk.tables.table import LOOKING, THINKING, Script
from kiosk.tables.zones import Held, Stock, Zone
from kiosk.widgets.box import Box
from kiosk.widgets.cards import heap, row, spread
from kiosk.widgets.control import Control
from kiosk.widgets.facing import Place
from kiosk.widgets.sprite import CARD_SHAPE, TRAVEL, Pose
from kiosk.widgets.theme import TARGET

_RAISED = 24


class RummyTable(HandsTable):
    turn: Turn | None = None
    describe = staticmethod(phrases.describe)

    @property
    def view(self) -> rummy.RummyView:
        view: rummy.RummyView = self.game.view(None)
        return view

    def set_out(self) -> None:
        self.settings = rummy_settings(self.pack)
        self._most_held = self.settings.deal[self.game.players] + 1
        sets = max(1, self._most_held // self.settings.smallest_set)
        if self.table_top:
            self.layout = layout.table_top(self.room, self.match.plan.people, sets, self.flips_seats)
        else:
            self.layout = layout.upright(self.room, self.game.players, self.match.near, sets)

    def place_of(self, seat: int) -> Place:
        return self.layout.seats[seat].place

    def console_area(self) -> Box:
        return self.layout.console

    def hold_box(self, seat: int) -> Box:
        return self.layout.seats[seat].hold or self.layout.seats[seat].plate

    def needs_to_look(self) -> bool:
        return self.view.phase != "between"

    def stock(self) -> Stock:
        view = self.view
        stock: dict[Zone, Held] = {STACK: [None] * view.stack_size, DISCARDS: view.discards[::-1]}
        for seat, sets in enumerate(view.sets):
            stock[Zone("hand", seat)] = self.held(seat)
            stock.update({Zone("set", seat, slot): cards for slot, cards in enumerate(sets)})
        return stock

    def poses(self, zone: Zone, held: Held) -> list[Pose]:
        if zone in (STACK, DISCARDS):
            return heap(len(held), Pose.filling(self.layout.pile(zone == DISCARDS)[0]))
        seat = self.layout.seats[zone.seat]
        if zone.kind == "set":
            box = seat.sets[zone.slot]
            w = min(box.fitted(CARD_SHAPE).w * 0.94, box.w / 2.4)
            return seat.place.poses(row(len(held), box.inset(6, 0), round(w), 4))
        raised = self.turn.selected if self.turn and self.turn.seat == zone.seat else []
        poses = self.hand_poses(zone.seat, len(held))
        return seat.place.poses(
            [p._replace(y=p.y - _RAISED) if n in raised else p for n, p in enumerate(poses)]
        )

    def hand_poses(self, seat: int, count: int) -> list[Pose]:
        spots = self.layout.seats[seat]
        if spots.hold or (seat == self.match.near and not self.table_top):
            return spread(count, spots.hand, 190, self._most_held)
        w = round(min(spots.hand.fitted(CARD_SHAPE).w, 96))
        return row(count, spots.hand, w, -w * 0.45)

    def deal(self) -> Script:
        self.zones.empty()
        yield from self.deal_out(
            self.stock(), Pose.filling(self.layout.pile(0)[0]), self.hands_in_dealing_order()
        )

    def announce(self, seat: int, move: Move) -> Script:
        if isinstance(move, rummy.Draw):
            self.narration = self.words.say("{player} is thinking…", player=self.name_of(seat))
        yield 3 * THINKING if isinstance(move, rummy.NextHand) else THINKING / 2

    def animate(self, event: Event) -> Script:
        chosen = self.turn.selected if self.turn else []
        self.turn = None
        zones = self.zones
        match event:
            case rummy.Dealt():
                self.end_look()
                yield from self.deal()
                return
            case rummy.Restacked():
                yield TRAVEL
                zones.move(zones[DISCARDS], DISCARDS, STACK)
                self.narrate(self.words.say("The discards are shuffled into a new stack."))
                self.host.play("deal")
                yield LOOKING
                return
            case rummy.HandEnded():
                self.narrate(phrases.hand_result(self.words, self.match, event))
                self.end_look()
                yield 0 if self.match.is_over else 2 * LOOKING
                return
            case rummy.Drawn(seat, source):
                pile, hand = STACK if source == "stack" else DISCARDS, Zone("hand", seat)
                zones.move([zones[pile][-1]], pile, hand, [event.card] if self.sees(seat) else [])
                zones.name(hand, self.held(seat))
                self.host.play("card")
            case rummy.Laid(seat, cards):
                slot = len(self.view.sets[seat]) - 1
                self._play_from_hand(seat, cards, Zone("set", seat, slot), chosen)
                self.host.play("lay")
            case rummy.Added(seat, slot, card):
                self._play_from_hand(seat, (card,), Zone("set", seat, slot), chosen)
                self.host.play("lay")
            case rummy.Discarded(seat, card):
                self._play_from_hand(seat, (card,), DISCARDS, chosen)
                self.host.play("card")
                self.end_look()
            case _:
                return
        if not self.match.is_person(seat):
            self.narrate(phrases.narration(self.words, self.exhibit, self.name_of(seat), event))
            yield LOOKING
            return
        if self.by_name:
            self.tell(phrases.own_move(self.words, self.exhibit, event))
        if isinstance(event, rummy.Discarded):
            yield TRAVEL

    def _play_from_hand(self, seat: int, cards: tuple[str, ...], goal: Zone, chosen: list[int]) -> None:
        hand = Zone("hand", seat)
        touched = [self.zones[hand][index] for index in chosen]
        for card in cards:
            like = [
                sprite for sprite in touched if sprite in self.zones[hand] and sprite.card in (card, None)
            ]
            self.zones.move([like[0] if like else self.zones.find(hand, card)], hand, goal, [card])

    def begin_waiting(self) -> None:
        super().begin_waiting()
        self.turn = (NamedTurn if self.by_name else Turn)(self, self.active)

    def draw(self) -> None:
        view = self.view
        for seat, spots in enumerate(self.layout.seats):
            under, over = self.layers(spots.place)
            self.mat(under, seat, spots.place.box)
            scored = view.hand_number > 1 or view.phase == "between"
            score = self.words.number(view.scores[seat]) if scored else ""
            self.nameplate(under, seat, spots.plate, score)
            if not self.is_showcase and not (self.turn and seat == self.active):
                for slot, box in enumerate(spots.sets):
                    laid = self.zones[Zone("set", seat, slot)]
                    if laid and (card := laid[0].card) and min(box.w, box.h) >= TARGET:
                        name = self.exhibit.name_in_play(card)
                        over.add(
                            Control(
                                self.theme, f"story:{seat}:{slot}", name, box, partial(self.open_story, card)
                            )
                        ).mark("extra")
        for index, name in enumerate((self.words.say("Stack"), self.words.say("Discards"))):
            pile, caption = self.layout.pile(index)
            self.space(self.marks, pile)
            self.caption(name, caption)
        if self.is_covered:
            self.draw_cover()
        elif self.turn:
            self.turn.draw()

    def rule(self, reason: StrEnum) -> str:
        return phrases.rule(self.words, self.settings, reason)

    def offers(self) -> list[Offer]:
        offers = super().offers()
        if self.turn and (first := self.turn.offer()):
            offers[0] = first
        return offers

    def story_offer(self) -> Offer:
        if isinstance(self.turn, NamedTurn) and (way_back := self.turn.way_back()):
            return way_back
        # On a table-top, everyone would see the card.
        if self.turn and not self.table_top and (cards := self.turn.chosen_cards()):
            return Offer("story", self.words.say("Who is it?"), "eye", partial(self.open_story, cards[-1]))
        return super().story_offer()
