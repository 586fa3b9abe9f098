"""The Happy Families table: hands sorted into families, and the middle, where a card is asked for."""

from collection.design.colour import GOLD, INK, PAPER, WHITE
from collection.games.happy_families.moves import Asked, FamilyLaid, HappyFamiliesView, family_cards
from collection.games.happy_families.text import HappyFamiliesText
from collection.games.rules import Event
from collection.games.text import which
from kiosk.tables.hands import HandsTable
from kiosk.tables.spots import Spot
from kiosk.tables.table import LOOKING, Script
from kiosk.tables.zones import Held, Stock, Zone
from kiosk.widgets.box import Box
from kiosk.widgets.cards import Cards, row, spread
from kiosk.widgets.facing import Place
from kiosk.widgets.sprite import CARD_SHAPE, TRAVEL, Pose, width_within
from kiosk.widgets.theme import HEADING

_SHAPES = (2, 1.75, 1.5, 1.25, 1.1, 0.9)  # of the room for one family in a hand


class HappyFamiliesTable(HandsTable[HappyFamiliesView]):
    wording: HappyFamiliesText
    near_depths = 1, 0.92
    _asked: Asked | None = None
    _is_answered = False

    def set_out(self) -> None:
        super().set_out()
        self._families, middle = family_cards(self.match.pack), self.layout.middle
        if self.table_top:
            self._stage = self._laid = middle.centred(min(middle.w, middle.h), min(middle.w, middle.h))
        else:
            self._laid, self._stage = middle.cut_end(middle.w * 0.22, 24)
            self._stage = self._stage.cut_start(0 if self.theme.portrait else self._laid.w + 24)[1]

    def needs_to_look(self) -> bool:
        return not (self.table_top and self.turn and self.turn.chosen)

    def stock(self) -> Stock:
        stock: dict[Zone, Held] = {}
        for seat, laid in enumerate(self.view.families):
            stock[Zone("hand", seat)] = self.held(seat)
            stock.update({Zone("family", seat, slot): self._families[each] for slot, each in enumerate(laid)})
        return stock

    def _cells(self, seat: int, held: Held) -> dict[str, Box]:
        """Where each family in an open hand lies: spread out, as far as it can be without getting small."""
        box = self.shares(seat)[0]
        present = [family for family, cards in self._families.items() if any(card in held for card in cards)]
        heights = {shape: box.widest_cell(len(present), shape, 20) / shape for shape in _SHAPES}
        shape = next(
            each for each, h in heights.items() if h >= min(self.theme.screen.h / 4, heights[_SHAPES[-1]]) - 1
        )
        return dict(zip(present, box.cells(len(present), shape, 20), strict=True))

    def poses(self, zone: Zone, held: Held) -> list[Pose]:
        place = self.place_of(zone.seat)
        if zone.kind == "family":
            cells = (self.shares(zone.seat)[1] or self._laid).cells(
                len(self.view.families[zone.seat]), CARD_SHAPE, 14, 150
            )
            pose = Pose.filling(cells[zone.slot].inset(3))
            return place.poses([pose._replace(angle=5 * (n + 1 - len(held))) for n in range(len(held))])
        if not all(held):
            return self.hand_poses(zone.seat, len(held))
        poses: dict[str | None, Pose] = {}
        for family, cell in self._cells(zone.seat, held).items():
            members, w = (
                [card for card in held if card in self._families[family]],
                width_within(cell.inset(2)),
            )
            poses.update(zip(members, row(len(members), cell.inset(4), w, -w * 0.1), strict=True))
        return place.poses([poses[card] for card in held])

    def animate(self, event: Event) -> Script:
        if isinstance(event, FamilyLaid):
            laid = Zone("family", event.seat, len(self.view.families[event.seat]) - 1)
            self.zones.shift(Zone("hand", event.seat), laid, event.cards)
            yield from self.pay_off(event.seat, event.cards)
        elif isinstance(event, Asked):
            self._asked, self._is_answered = event, False
            yield 0.7 * LOOKING if self.match.is_person(event.seat) else 1.7 * LOOKING
            self._is_answered = True
            self.narrate(self.wording.answer(event))
            if event.given:
                self.zones.shift(
                    Zone("hand", event.target), Zone("hand", event.seat), [event.card], self.sees(event.seat)
                )
            else:
                self.end_look()
            self.host.play("card" if event.given else "tap")
            yield LOOKING + TRAVEL
            self._asked = None

    def spots(self) -> dict[str, Spot]:
        stage, spots = Place(self._stage, self.turns_to_listener), {}
        if self._asked:
            self._draw_question(stage, self._asked)
        if not self.turn:
            return {}
        for seat, each in self.layout.seats.items():
            box = each.place.box.cut_top(14)[1] if each.is_far else each.things
            if seat != self.active:
                spots[f"player:{seat}"] = Spot(each.place, box, self.name_of(seat))
        held = self.held(self.active)
        for family, cell in self._cells(self.active, held).items() if self.sees(self.active) else ():
            spots[f"family:{family}"] = Spot(self.place_of(self.active), cell, self.pack.group(family).name)
        if self.turn.chosen:
            spots |= self._lay_out(stage, self._families[which(self.turn.keys[0])], self.turn.keys)
        return spots

    def _lay_out(self, stage: Place, family: tuple[str, ...], chosen: tuple[str, ...]) -> dict[str, Spot]:
        """The whole family, with a tick on each card that is held, unless others can see it."""
        over, spots = self.layers(stage)[1], {}
        cards, held = over.add(Cards(self.theme)), () if self.wording.discreet else self.held(self.active)
        for card, pose in zip(family, spread(len(family), stage.box.inset(10, 6), 230, gap=28), strict=True):
            cards.put(face := self.exhibit.face(card), pose)
            spots[f"ask:{card}"] = Spot(stage, pose.box, face.name, glows=not self.wording.discreet)
            if f"ask:{card}" in chosen:
                over.panel(pose.box.inset(-8), WHITE, 20, line=8)
            elif card in held or chosen[1:]:
                over.panel(pose.box, INK, 12, alpha=0.45)
            if card in held:
                self.paper(over, badge := pose.box.centred(64, 64), PAPER, 32)
                over.icon("tick", badge.inset(12))
        return spots

    def _draw_question(self, stage: Place, asked: Asked) -> None:
        over, box = self.layers(stage)[1], stage.box.inset(8)
        scale = self.theme.needs.text_size
        if box.w > 1.5 * box.h:
            frame = box.fitted(CARD_SHAPE).moved(-box.w * 0.12 * self.theme.portrait * scale, 0)
            reply = box.cut_start(frame.end + 16 - box.x)[1].cut_start(
                min(box.end - frame.end - 16, 380 * scale)
            )[0]
        else:
            reply, frame = box.cut_bottom(76 * scale, 8)
        reply = reply.centred(h=min(reply.h, 110 * scale))
        over.add(Cards(self.theme)).put(self.exhibit.face(asked.card), Pose.filling(frame))
        if self._is_answered:
            word = self.words.say("Yes!") if asked.given else self.words.say("Not at home!")
            self.paper(over, reply, GOLD if asked.given else PAPER, 48)
            over.text(word, self.sized(HEADING), reply.inset(16, 2), INK, "centre", "centre")
