"""The counters table: a pile, face-up cards and a purse for each seat and the owl, and a card to read."""

import math

from collection.design.colour import INK, QUIET, WHITE
from collection.design.faces import Face
from collection.games.counters import rules
from collection.games.counters.rules import OWL, CountersView
from collection.games.counters.text import CountersText
from collection.games.rules import Event
from kiosk.tables.spots import Spot
from kiosk.tables.table import LOOKING, READ_IN_A_SECOND, THINKING, Script, Table
from kiosk.tables.zones import Held, Stock, Zone
from kiosk.widgets.box import Box
from kiosk.widgets.cards import heap, spread
from kiosk.widgets.facing import Place
from kiosk.widgets.sprite import CARD_SHAPE, TRAVEL, Pose
from kiosk.widgets.text import Align, set_lines
from kiosk.widgets.theme import BODY, LEAD, SMALL

SPOTLIGHT, GONE = Zone("spotlight"), Zone("gone")


class CountersTable(Table[CountersView]):
    wording: CountersText
    near_depths = 1, 0.46

    def set_out(self) -> None:
        super().set_out()
        middle = self.layout.middle
        if self.table_top:
            owl, self._spotlight = middle.cells(2, 1, 12, 440)
        elif middle.h > 420:
            owl, self._spotlight = middle.centred(h=min(middle.h, 620)).cut_top(min(middle.h * 0.42, 250), 16)
        else:
            owl, self._spotlight = middle.centred(w=min(middle.w, 1700)).cut_start(
                min(620, middle.w * 0.36), 32
            )
        self._owl_tag, owl = owl.centred(w=min(owl.w, 640)).cut_bottom(self.layout.seats[0].tag.h, 4)
        self._boxes: dict[Zone, Box] = {}
        for seat, box in {
            **{seat: each.things for seat, each in self.layout.seats.items()},
            OWL: owl,
        }.items():
            if box.w > 1.7 * box.h:
                purse, rest = box.cut_end(min(330, box.w * 0.32), 14)
                pile, face_up = rest.cut_start(
                    min(box.h * CARD_SHAPE, rest.w * (0.4 if seat == OWL else 0.3)), 14
                )
            else:
                face_up, rest = box.rows(2, 10)
                pile, purse = rest.cut_start(min(rest.h * CARD_SHAPE, rest.w * 0.4), 14)
            self._boxes |= {
                Zone("pile", seat): pile.fitted(CARD_SHAPE),
                Zone("face-up", seat): face_up,
                Zone("purse", seat): purse,
            }

    def stock(self) -> Stock:
        view, owl = self.view, next(card.id for card in self.pack.cards if card.kind == "owl")
        task = view.task if self.turn else None
        stock: dict[Zone, Held] = {SPOTLIGHT: [task.card] if task else [], Zone("face-up", OWL): [owl]}
        piles, purses = (*view.pile_sizes, view.owl_pile_size), (*view.counters, view.owl_counters)
        for seat in (*self.layout.seats, OWL):
            stock[Zone("pile", seat)], stock[Zone("purse", seat)] = (
                [None] * piles[seat],
                [None] * purses[seat],
            )
        for seat, card in enumerate(view.showing):
            stock[Zone("face-up", seat)] = [
                *view.waiting[seat],
                *[card] * bool(card and not (task and task.seat == seat)),
            ]
        return stock

    def face(self, zone: Zone, card: str | None) -> Face:
        return self.exhibit.counter if zone.kind == "purse" else super().face(zone, card)

    def poses(self, zone: Zone, held: Held) -> list[Pose]:
        if zone in (SPOTLIGHT, GONE):
            place, card, _ = self._reading()
            pose = Pose.filling(card)
            return place.poses([pose if zone == SPOTLIGHT else pose._replace(w=8, angle=40)] * len(held))
        box = self._boxes[zone]
        if zone.kind == "purse":
            poses = _counters(len(held), box.inset(4))
        else:
            poses = (
                spread(len(held), box, 190) if zone.kind == "face-up" else heap(len(held), Pose.filling(box))
            )
        return self.place_of(zone.seat).poses(poses)

    def announce(self, seat: int) -> Script:
        if card := self._bring_forward():
            self.narrate(self.words.say("{player} reads a card.", player=self.name_of(seat)))
            self.tell(instruction := self.wording.instruction(self.pack.card(card)))
            yield len(instruction) / READ_IN_A_SECOND
        yield THINKING

    def begin_turn(self, seat: int) -> None:
        self._bring_forward()
        super().begin_turn(seat)

    def briefing(self) -> list[str]:
        if not (card := self._spotlit):
            return []
        name = self.words.say("Your card is {card}.", card=self.exhibit.name_in_play(card))
        return [name, self.wording.instruction(self.pack.card(card))]

    def animate(self, event: Event) -> Script:
        zones = self.zones
        match event:
            case rules.TurnedUp(cards):
                for seat, card in enumerate(cards):
                    zones.shift(Zone("pile", seat), Zone("face-up", seat), [card] * bool(card))
                self.host.play("card")
                yield LOOKING
            case rules.Paid(payer, payee, amount):
                zones.shift(Zone("purse", payer), Zone("purse", payee), [None] * amount)
                self.host.play("counter")
                is_one_of_many = self.pack.card(self._spotlit).kind in ("give_all", "receive_all")
                if amount and payee != OWL and not (is_one_of_many and self.game.players > 2):
                    yield from self.pay_off(payee, [self._spotlit])
                else:
                    yield 1.6 * LOOKING / (self.game.players - 1) + 0.2 if is_one_of_many else 1.4 * LOOKING
            case rules.Waited(seat, card):
                zones.shift(SPOTLIGHT, Zone("face-up", seat), [card])
                self.host.play("card")
                yield TRAVEL if self.match.is_person(seat) else LOOKING
            case rules.ThrownAway(seat, card):
                zones.shift(SPOTLIGHT if card == self._spotlit else Zone("face-up", seat), GONE, [card])
                yield TRAVEL
                zones.empty(GONE)
            case rules.GaveCard(seat, card):
                zones.move(
                    zones[Zone("pile", seat)][-1:] * bool(card),
                    Zone("pile", seat),
                    Zone("pile", OWL),
                    under=True,
                )
                yield LOOKING
            case rules.TookCard(seat, card):
                zones.shift(Zone("pile", OWL), Zone("face-up", seat), [card] * bool(card))
                yield LOOKING

    def spots(self) -> dict[str, Spot]:
        say, spots, task = self.words.say, {}, self.view.task
        for zone, box in self._boxes.items():
            place, player, sprites = (
                self.place_of(zone.seat),
                self.wording.holder(zone.seat),
                self.zones[zone],
            )
            if zone.kind == "pile":
                spots[f"pile:{zone.seat}"] = Spot(
                    place, box, say("Cards: {player}", player=player), sprites[-1:]
                )
            elif zone.kind == "purse":
                owed = sum(each.amount for each in task.payments if each.payer == zone.seat) if task else 0
                spots[f"purse:{zone.seat}"] = Spot(
                    place, box, say("Counters: {player}", player=player), sprites[len(sprites) - owed :]
                )
            else:
                for sprite, pose in zip(sprites, spread(len(sprites), box, 190), strict=True):
                    spots[f"card:{sprite.card}"] = Spot(
                        place, pose.box.inset(-3), sprite.face.name, story=sprite.card
                    )
        if not self.is_overlaid:
            count = len(self.zones[Zone("purse", OWL)])
            held = self.words.count("{n} counter", "{n} counters", count)
            self.tag(self.front, self._owl_tag, self.wording.holder(OWL), self.words.number(count), held)
        if self._spotlit and not self.is_overlaid:
            spots["spotlight"] = self._draw_reading()
        return spots

    @property
    def _spotlit(self) -> str:
        return next((sprite.card or "" for sprite in self.zones[SPOTLIGHT]), "")

    def _bring_forward(self) -> str:
        if (task := self.view.task) and not self._spotlit:
            self.zones.shift(Zone("face-up", task.seat), SPOTLIGHT, [task.card])
        return self._spotlit

    def _reading(self) -> tuple[Place, Box, Box]:
        """The spotlight's place, then the card's box and the instruction's."""
        place = Place(self._spotlight, self.turns_to_listener)
        box = place.box.inset(16, 12)
        card, words = (
            box.cut_start(box.h * CARD_SHAPE, 32) if box.w > 1.5 * box.h else box.cut_top(box.h * 0.5, 6)
        )
        return place, card.fitted(CARD_SHAPE), words

    def _draw_reading(self) -> Spot:
        (place, frame, words), card, say = self._reading(), self.pack.card(self._spotlit), self.words.say
        under, is_plain = self.layers(place)[0], self.theme.needs.text_size == 1
        self.paper(under, place.box, WHITE, 22)
        align: Align = "start" if words.x > frame.end else "centre"
        style, wording = (
            self.sized(LEAD if align == "start" and is_plain else BODY),
            self.wording.instruction(card),
        )
        standing, words = words.cut_bottom(36 * is_plain)  # large text has the console's line about the pack
        if not set_lines(self.theme, wording, style, words.w, words.h, align == "centre").fits:
            wording = self.wording.plain_instruction(card)
        under.text(wording, style, words, INK, align, "centre")
        if is_plain:
            is_original = card.attested and wording == card.instruction
            origin = say("From the original pack") if is_original else say("Our reconstruction")
            under.text(origin, SMALL, standing, QUIET, align, "centre")
        return Spot(place, frame, wording, story=card.id)


def _counters(count: int, purse: Box) -> list[Pose]:
    """Counters in rows of five where there is room, closing up as they mount."""
    w = min(64, round(purse.w / 3.2), round(purse.h / 2))
    across = max(3, min(5, int(purse.w / w)))
    rows = math.ceil(count / across)
    step = min(w * 1.02, (purse.h - w) / max(1, rows - 1))
    x, y = purse.centre[0] - (across - 1) * w / 2, purse.centre[1] - (rows - 1) * step / 2
    return [Pose(x + index % across * w, y + index // across * step, w) for index in range(count)]
