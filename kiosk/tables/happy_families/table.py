"""Shows a game of Happy Families. `turn` holds how a person asks."""

from enum import StrEnum
from functools import partial

from collection.games import happy_families
from collection.games.happy_families import Asked, FamilyLaid, family_cards
from collection.games.rules import Event, Move
from kiosk.render.colour import GOLD, PAPER
from kiosk.tables.console import Offer
from kiosk.tables.hands import HandsTable
from kiosk.tables.happy_families import layout, phrases
from kiosk.tables.happy_families.turn import Turn
from kiosk.tables.table import LOOKING, THINKING, Script
from kiosk.tables.zones import Held, Stock, Zone
from kiosk.widgets.box import Box
from kiosk.widgets.cards import Cards, row
from kiosk.widgets.facing import Place
from kiosk.widgets.sprite import CARD_SHAPE, TRAVEL, Pose, width_within
from kiosk.widgets.theme import HEADING, TITLE


class HappyFamiliesTable(HandsTable):
    turn: Turn | None = None
    _asked: Asked | None = None
    _is_answered = False
    describe = staticmethod(phrases.describe)

    @property
    def view(self) -> happy_families.HappyFamiliesView:
        view: happy_families.HappyFamiliesView = self.game.view(None)
        return view

    def set_out(self) -> None:
        self.families = family_cards(self.match.pack)
        self.family_of = {card: family for family, cards in self.families.items() for card in cards}
        if self.table_top:
            self.layout = layout.table_top(self.room, self.match.plan.people, self.flips_seats)
        else:
            self.layout = layout.upright(self.room, self.game.players, self.match.near)

    def place_of(self, seat: int) -> Place:
        return self.layout.seats[seat].place

    def console_area(self) -> Box:
        return self.layout.console

    def hold_box(self, seat: int) -> Box:
        return self.layout.seats[seat].hold or self.layout.seats[seat].plate

    def needs_to_look(self) -> bool:
        return not (self.table_top and self.turn and self.turn.family)

    def stock(self) -> Stock:
        stock: dict[Zone, Held] = {}
        for seat, laid in enumerate(self.view.families):
            stock[Zone("hand", seat)] = self.held(seat)
            stock.update({Zone("family", seat, slot): self.families[each] for slot, each in enumerate(laid)})
        return stock

    def families_in(self, seat: int, held: Held) -> dict[str, Box]:
        """Each family in an open hand, and where it lies."""
        present = [family for family, cards in self.families.items() if any(card in held for card in cards)]
        return dict(zip(present, self.layout.seats[seat].in_hand(len(present)), strict=True))

    def poses(self, zone: Zone, held: Held) -> list[Pose]:
        seat = self.layout.seats[zone.seat]
        if zone.kind == "family":
            pose = Pose.filling(seat.on_table(len(self.view.families[zone.seat]))[zone.slot].inset(3))
            return seat.place.poses([pose._replace(angle=4 * (n + 1 - len(held))) for n in range(len(held))])
        known = [card for card in held if card]
        if len(known) < len(held):
            w = min(width_within(seat.hand), round(seat.hand.w / 2), 128)
            return seat.place.poses(row(len(held), seat.hand, w, -w * 0.7))
        poses: dict[str, Pose] = {}
        for family, cell in self.families_in(zone.seat, held).items():
            members = [card for card in known if self.family_of[card] == family]
            w = width_within(cell.inset(5))
            poses.update(zip(members, row(len(members), cell.inset(8), w, 2), strict=True))
        return seat.place.poses([poses[card] for card in known])

    def deal(self) -> Script:
        yield from self.deal_out(
            self.stock(), Pose(*self.layout.stage.centre, 130), self.hands_in_dealing_order()
        )

    def announce(self, seat: int, move: Move) -> Script:
        self.narration = self.words.say("{player} is thinking…", player=self.name_of(seat))
        yield THINKING

    def animate(self, event: Event) -> Script:
        self.turn = None
        if isinstance(event, Asked):
            yield from self._ask(event)
        elif isinstance(event, FamilyLaid):
            hand = Zone("hand", event.seat)
            laid = Zone("family", event.seat, len(self.view.families[event.seat]) - 1)
            for card in event.cards:
                self.zones.move([self.zones.find(hand, card)], hand, laid, [card])
            self.narrate(phrases.completed(self.words, self.match, event.seat, self.family_name(event.group)))
            self.host.play("lay")
            yield 1.6 * LOOKING

    def _ask(self, event: Asked) -> Script:
        self._asked, self._is_answered = event, False
        self.narrate(phrases.question(self.words, self.match, event, self.exhibit.name_in_play(event.card)))
        yield 0.7 * LOOKING if self.match.is_person(event.seat) else 1.7 * LOOKING
        self._is_answered = True
        self.narrate(phrases.answer(self.words, self.match, event))
        if event.given:
            giver, taker = Zone("hand", event.target), Zone("hand", event.seat)
            card = [event.card] if self.sees(event.seat) else []
            self.zones.move([self.zones.find(giver, event.card)], giver, taker, card)
            self.host.play("card")
        else:
            self.end_look()
            self.host.play("tap")
        yield LOOKING + TRAVEL
        self._asked = None

    def family_name(self, family: str) -> str:
        return phrases.family_name(self.words, self.exhibit, self.match, family)

    def begin_waiting(self) -> None:
        super().begin_waiting()
        self.turn = Turn(self, self.active)

    def draw(self) -> None:
        for seat, spots in enumerate(self.layout.seats):
            under, _ = self.layers(spots.place)
            self.mat(under, seat, spots.place.box)
            laid = sum(
                bool(self.zones[Zone("family", seat, n)]) for n in range(len(self.view.families[seat]))
            )
            self.nameplate(under, seat, spots.plate, self.words.count("{n} family", "{n} families", laid))
        stage = Place(self.layout.stage, self.turns_to_listener)
        if self._asked:
            self._draw_question(stage, self._asked)
        elif not (self.turn and self.turn.family):
            self.draw_provenance(stage)
        if self.is_covered:
            self.draw_cover()
        elif self.turn:
            self.turn.draw(stage)

    def _draw_question(self, stage: Place, asked: Asked) -> None:
        self.layers(self.place_of(asked.target))[0].panel(self.place_of(asked.target).box, GOLD, 18, line=5)
        _, over = self.layers(stage)
        box = stage.box.inset(12)
        wide = box.w > 1.5 * box.h
        if wide:
            frame = box.fitted(CARD_SHAPE)
            reply = box.cut_end(box.end - frame.end - 24)[0]
        else:
            reply, frame = box.cut_bottom(72, 4)
        over.add(Cards(self.theme)).put(self.exhibit.in_play(asked.card), Pose.filling(frame))
        if self._is_answered:
            word = self.words.say("Yes!") if asked.given else self.words.say("Not at home!")
            over.text(
                word, TITLE if wide else HEADING, reply, GOLD if asked.given else PAPER, "centre", "centre"
            )

    def rule(self, reason: StrEnum) -> str:
        return phrases.rule(self.words, reason)

    def story_offer(self) -> Offer:
        if self.turn and (way_back := self.turn.way_back()):
            return way_back
        if self.turn and self.turn.family:
            card = self.turn.wanted or self.families[self.turn.family][0]
            return Offer("story", self.words.say("Who is it?"), "eye", partial(self.open_story, card))
        return super().story_offer()
