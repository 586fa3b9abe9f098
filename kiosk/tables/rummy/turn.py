"""A person's move at rummy: what glows, what each touch means, and what to say."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from collection.games.rules import Move
from collection.games.rummy import Add, Discard, Draw, Lay, NextHand, RummyReason, RummyView
from collection.games.rummy.moves import Source
from kiosk.render.colour import GOLD, PAPER
from kiosk.tables.console import Offer
from kiosk.tables.rummy import phrases
from kiosk.tables.table import URGENT
from kiosk.tables.touches import Grip
from kiosk.tables.zones import Zone
from kiosk.widgets.box import Box, Point
from kiosk.widgets.control import Action, Control
from kiosk.widgets.facing import Place
from kiosk.widgets.theme import CAPTION, STRONG

if TYPE_CHECKING:
    from kiosk.tables.rummy.table import RummyTable

STACK, DISCARDS = Zone("stack"), Zone("discards")


class Turn:
    def __init__(self, table: "RummyTable", seat: int) -> None:
        self._table, self.seat, self._say = table, seat, table.words.say
        self._view: RummyView = table.game.view(seat)
        self._moves = table.game.legal_moves(seat)
        self._jokers = {card.id for card in table.pack.cards if card.joker}
        self._targets: list[tuple[Box, Action]] = []
        self._hinted: Move | None = None
        self.selected: list[int] = []  # places in the hand, in the order touched

    def chosen_cards(self) -> list[str]:
        return [self._view.hand[index] for index in self.selected]

    def prompt(self) -> str:
        say, table = self._say, self._table
        if self._view.phase == "between":
            return say("Ready for the next hand?")
        if not table.sees(self.seat):
            return table.hold_prompt()
        if self._hinted:
            return phrases.advice(table.words, self._hinted)
        if self._view.phase == "draw":
            if self._view.can_take_discard:
                return say("Your turn. Take a card from either pile.")
            return say("Collect matching cards. Touch the stack to take one.")
        if table.table_top:  # where everyone reads the prompt
            return say("Lay down any set that you can. Then choose a card, and touch the discards.")
        if self._best_set():
            return say("You have a set! Touch the glowing space to lay it down.")
        if self._additions():
            return say("You can add a card to your set. Touch the glowing set.")
        if len(self.selected) == 1:
            return say("Now touch the discards to throw it away.")
        return say("Choose one card to throw away.")

    def offer(self) -> Offer | None:
        if self._view.phase != "between":
            return None
        return Offer("deal", self._say("Deal"), "play", partial(self._play, NextHand()), URGENT, "plain")

    def hint(self) -> None:
        self._hinted = move = self._table.match.choice(self.seat, "sharp")
        cards = (
            move.cards if isinstance(move, Lay) else (move.card,) if isinstance(move, Add | Discard) else ()
        )
        self.selected = self._places_of(cards) if self._table.sees(self.seat) else []
        self._table.point_out("")

    def draw(self) -> None:
        self._targets = []
        if self._view.phase != "between":
            self._draw_piles()
            self._draw_sets()
            self._draw_hand()

    def _draw_piles(self) -> None:
        table, drawing = self._table, self._view.phase == "draw"
        under, over = table.layers(Place(table.layout.piles))
        sources: tuple[tuple[Source, Zone, str], ...] = (
            ("stack", STACK, self._say("Stack")),
            ("discard", DISCARDS, self._say("Discards")),
        )
        for index, (source, zone, name) in enumerate(sources):
            box, take = table.layout.pile(index)[0], partial(self._play, Draw(source))
            if drawing:
                glows = Draw(source) in self._moves and self._hinted in (None, Draw(source))
                over.add(Grip(table.cards, source, name, box, take, table.zones[zone][-1:]))
            else:
                glows = zone == DISCARDS and len(self.selected) == 1
                over.add(Control(table.theme, source, name, box, take if zone == STACK else self._discard))
                if zone == DISCARDS:
                    self._targets.append((box, self._discard))
            if glows and table.sees(self.seat):
                table.glow(under, box)
                table.beckon(over, box)

    def _draw_sets(self) -> None:
        table, laid = self._table, self._view.sets[self.seat]
        spots = table.layout.seats[self.seat]
        under, over = table.layers(spots.place)
        visible = table.sees(self.seat)  # a glow would tell the others what is in the hand
        for slot, box in enumerate(spots.sets[: len(laid) + 1]):
            action: Action
            if slot < len(laid):
                key, name, action = (
                    f"set:{slot}",
                    table.exhibit.name_in_play(laid[slot][0]),
                    partial(self._add, slot),
                )
                glows = any(move.set_index == slot for move in self._additions())
            elif len(self._view.hand) + (self._view.phase == "draw") >= table.settings.smallest_set:
                key, action, glows = "new-set", self._lay, self._best_set() is not None
                name = table.words.count(
                    "Lay {n} matching card here", "Lay {n} matching cards here", table.settings.smallest_set
                )
                table.space(under, box)
                style = STRONG if box.h > 120 else CAPTION
                under.text(name, style, box.inset(30 if box.h > 120 else 12, 4), PAPER, "centre", "centre")
            else:
                continue
            if glows and visible:
                table.glow(under, box)
                table.beckon(over, box)
            over.add(Control(table.theme, key, name, box, action))
            self._targets.append((spots.place.on_screen(box), action))

    def _draw_hand(self) -> None:
        table, hand = self._table, self._view.hand
        under, over = table.layers(table.place_of(self.seat))
        sprites, visible = table.zones[Zone("hand", self.seat)], table.sees(self.seat)
        best = self._best_set()
        useful = self._places_of(best.cards if best else tuple({move.card for move in self._additions()}))
        for index, pose in enumerate(table.hand_poses(self.seat, len(hand))):
            if visible and index in useful and not self.selected:
                under.panel(pose.box.inset(-8), GOLD, 16)
            name = table.exhibit.name_in_play(hand[index]) if visible else self._say("Hidden card")
            group = self.selected if index in self.selected else [index]
            carried = [sprites[each] for each in group]
            select, drop = partial(self._select, index), partial(self._drop, list(group))
            over.add(Grip(table.cards, f"hand:{index}", name, pose.box.inset(-3), select, carried, drop))

    def _select(self, index: int) -> None:
        together = {*self.chosen_cards(), self._view.hand[index]} - self._jokers
        if index in self.selected:
            self.selected.remove(index)
        elif len(together) <= 1 and self._best_set([*self.chosen_cards(), self._view.hand[index]]):
            self.selected.append(index)
        else:
            self.selected = [index]
        self._hinted = None
        if self._view.phase == "draw" and self.selected:
            self._table.refuse(self._table.rule(RummyReason.DRAW_FIRST))
        else:
            self._table.host.play("tap")
            self._table.point_out("")

    def _drop(self, group: list[int], point: Point) -> None:
        self.selected, self._hinted = group, None
        action = next((action for box, action in self._targets if box.inset(-20).holds(point)), None)
        if action:
            action()
        elif self._view.phase == "draw":
            self._table.refuse(self._table.rule(RummyReason.DRAW_FIRST))
        else:
            self._table.point_out("")

    def _discard(self) -> None:
        if len(self.selected) == 1:
            self._play(Discard(self.chosen_cards()[0]))
        else:
            self._table.refuse(self._say("First touch the one card that you want to throw away."))

    def _lay(self) -> None:
        chosen = Lay(tuple(self.chosen_cards()))
        self._play(chosen if chosen in self._moves else self._best_set() or chosen)

    def _add(self, slot: int) -> None:
        fitting = [move for move in self._additions() if move.set_index == slot]
        if fitting or self.selected:
            self._play(fitting[0] if fitting else Add(slot, self.chosen_cards()[-1]))
        else:
            self._table.open_story(self._view.sets[self.seat][slot][0])

    def _play(self, move: Move) -> None:
        self._table.play(self.seat, move)

    def _best_set(self, including: list[str] | None = None) -> Lay | None:
        """Of the sets with the chosen cards: one that goes out, else the longest that spares jokers."""
        wanted = Counter(self.chosen_cards() if including is None else including)
        sets = [move for move in self._moves if isinstance(move, Lay) and Counter(move.cards) >= wanted]

        def merit(move: Lay) -> tuple[bool, int, int]:
            jokers = sum(card in self._jokers for card in move.cards)
            return len(move.cards) >= len(self._view.hand) - 1, -jokers, len(move.cards)

        return max(sets, key=merit, default=None)

    def _additions(self) -> list[Add]:
        chosen = self.chosen_cards()[-1:]
        return [move for move in self._moves if isinstance(move, Add) and chosen in ([], [move.card])]

    def _places_of(self, cards: tuple[str, ...]) -> list[int]:
        wanted, places = Counter(cards), []
        for index, card in enumerate(self._view.hand):
            if wanted[card]:
                wanted[card] -= 1
                places.append(index)
        return places
