"""The Snap table. The face-up cards lie in the middle, where they are easy to compare."""

from collection.design.colour import GOLD, INK, PAPER, WHITE
from collection.games.rules import Event
from collection.games.snap import moves
from collection.games.snap.moves import POOL, SnapView
from kiosk.tables.spots import Spot
from kiosk.tables.table import LOOKING, UNTIL_DRAWN, Script, Table
from kiosk.tables.zones import Held, Stock, Zone
from kiosk.widgets.box import Box
from kiosk.widgets.cards import heap
from kiosk.widgets.facing import Place
from kiosk.widgets.sprite import CARD_SHAPE, TRAVEL, Pose
from kiosk.widgets.theme import Style

_SHOUT = Style(64, 1.1, bold=True)


class SnapTable(Table[SnapView]):
    near_depths = 0.62, 0.36
    _lit: tuple[int, ...] = ()

    def set_out(self) -> None:
        super().set_out()
        middle, seats = Place(self.layout.middle), self.layout.seats
        self._boxes: dict[Zone, tuple[Place, Box]] = {}
        self._buttons: dict[int, Box] = {}
        box = middle.box
        pool, row = (
            box.cut_end(max(130, box.w * 0.14), 16) if box.w > box.h else box.cut_top(box.h * 0.25, 16)
        )
        row = row.cut_start(pool.w + 16 if row.w > 1200 else 0)[1]
        order = sorted(seats, key=lambda seat: (seats[seat].place.area.centre[0], seats[seat].is_far))
        for seat, up in zip(order, row.inset(14).cells(len(seats), CARD_SHAPE, 44), strict=True):
            place, things = seats[seat].place, seats[seat].things
            things = things.centred(w=min(things.w, 800))
            pile, button = things.cut_start(min(things.h * CARD_SHAPE, things.w * 0.36, 200), 20)
            self._buttons[seat] = button.centred(h=min(button.h, 200))
            self._boxes[Zone("pile", seat)] = place, pile.fitted(CARD_SHAPE)
            self._boxes[Zone("up", seat)] = Place(up, 2 * (place.turns == 2)), up.fitted(CARD_SHAPE)
        self._boxes[Zone("up", POOL)] = middle, pool.centred(w=min(pool.w, 220)).fitted(CARD_SHAPE)

    def stock(self) -> Stock:
        view = self.view
        stock: dict[Zone, Held] = {Zone("up", POOL): view.pool[::-1]}
        for seat, (down, up) in enumerate(zip(view.down_sizes, view.up, strict=True)):
            stock[Zone("pile", seat)], stock[Zone("up", seat)] = [None] * down, up[::-1]
        return stock

    def poses(self, zone: Zone, held: Held) -> list[Pose]:
        place, box = self._boxes[zone]
        return place.poses(heap(len(held), Pose.filling(box), is_tidy=zone.kind == "pile"))

    def announce(self, seat: int) -> Script:
        yield from ()  # the race keeps its own time

    def animate(self, event: Event) -> Script:
        zones = self.zones
        match event:
            case moves.TurnedOver(seat):
                zones.move(zones[Zone("up", seat)][::-1], Zone("up", seat), Zone("pile", seat))
                self.host.play("deal")
                yield LOOKING
            case moves.TurnedUp(seat, card):
                self.calm()
                zones.shift(Zone("pile", seat), Zone("up", seat), [card])
                yield UNTIL_DRAWN  # so that the race starts when the face can be seen
                self.host.play("card")
                yield TRAVEL / 2
            case moves.Called():
                self.host.play("snap")
            case moves.Won(seat, piles):
                self._lit = piles
                yield from self.pay_off(seat, [zones[Zone("up", pile)][-1].card or "" for pile in piles])
                self._lit = ()
                for pile in piles:
                    zones.move(zones[Zone("up", pile)], Zone("up", pile), Zone("pile", seat), under=True)
                self.host.play("lay")
                yield TRAVEL
            case moves.Pooled(piles, reason):
                self._lit = piles if reason == "tie" else ()
                self.host.play("oops")
                yield 1.4 * LOOKING
                self._lit = ()
                for pile in piles:
                    sprites = zones[Zone("up", pile)]
                    zones.move(sprites, Zone("up", pile), Zone("up", POOL), [each.card for each in sprites])
                yield LOOKING
            case moves.Forfeited(seat, to, count):
                zones.move(
                    zones[Zone("pile", seat)][-count:], Zone("pile", seat), Zone("pile", to), under=True
                )
                self.react(to)
                self.host.play("card")
                yield 1.4 * LOOKING
            case moves.WentOut():
                yield 1.4 * LOOKING

    def spots(self) -> dict[str, Spot]:
        shout, people, spots = self.words.say("Snap!"), self.match.people, {}
        for zone, (place, box) in self._boxes.items():
            seat, under = zone.seat, self.layers(place)[0]
            if zone.kind == "pile":
                name = self.words.say("Cards: {player}", player=self.name_of(seat))
                if seat in people:
                    spots[f"pile:{seat}"] = Spot(place, box, name, self.zones[zone][-1:])
                continue
            if seat != POOL and not self.zones[zone] and not self.is_overlaid:
                self.space(under, box)
                self.tag(under, box.centred(h=self.layout.seats[seat].tag.h), self.name_of(seat))
            if seat == POOL and self.zones[zone]:
                self.caption(
                    self.words.say("The pool"), box.cut_top(self.layout.seats[0].tag.h)[0].inset(-16, 0)
                )
            if seat in self._lit:
                self.glow(under, box)
            # To slap your own face-up card is to call. So is any card, if you are the only person.
            if self.zones[zone] and (callers := people if len(people) == 1 else [seat] * (seat in people)):
                spots[f"slap:{seat}"] = Spot(place, box, shout, is_raced=True, means=f"snap:{callers[0]}")
        # Gold means "watch": it must not say whether the cards match.
        can_match = sum(bool(self.zones[zone]) for zone in self._boxes if zone.kind == "up") > 1
        for seat, box in self._buttons.items():
            is_calling, layer = seat in self.view.calls, self.layers(self.place_of(seat))[1]
            if seat in people or is_calling:
                colour = WHITE if is_calling else GOLD if can_match and not self.is_overlaid else PAPER
                self.paper(layer, box, colour, min(box.h, box.w) / 2.4)
                layer.text(
                    shout,
                    _SHOUT if box.w > 260 else self.sized(Style(34, bold=True)),
                    box.inset(10, 2),
                    INK,
                    "centre",
                    "centre",
                )
            if seat in people:
                spots[f"snap:{seat}"] = Spot(self.place_of(seat), box, shout, glows=False, is_raced=True)
        return spots
