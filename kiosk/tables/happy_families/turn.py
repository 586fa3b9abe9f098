"""Asking by touching pictures: a family, then one of its cards, then a player."""

from functools import partial
from typing import TYPE_CHECKING

from collection.games.happy_families import Ask, HappyFamiliesReason
from kiosk.render.colour import GOLD, INK, PAPER
from kiosk.tables.console import Offer
from kiosk.tables.zones import Zone
from kiosk.widgets.cards import Cards, card_figure, spread
from kiosk.widgets.control import Control
from kiosk.widgets.facing import Place

if TYPE_CHECKING:
    from kiosk.tables.happy_families.table import HappyFamiliesTable


class Turn:
    def __init__(self, table: "HappyFamiliesTable", seat: int) -> None:
        self._table, self._seat, self._say = table, seat, table.words.say
        self._hand = table.game.view(seat).hand
        self._askable = [other for other, size in enumerate(table.view.hand_sizes) if size and other != seat]
        self.family: str | None = None
        self.wanted: str | None = None
        self._hinted: Ask | None = None

    def prompt(self) -> str:
        table, say = self._table, self._say
        if table.by_name:
            return self._question()
        if self.wanted:
            return say(
                "Who do you think has {card}? Touch a player.", card=table.exhibit.name_in_play(self.wanted)
            )
        if self.family:
            return say("Touch the card that you want to ask for.")
        if not table.sees(self._seat):
            return table.hold_prompt()
        return say("Touch a family in your hand that you want to collect.")

    def _question(self) -> str:
        if self.wanted:
            return self._say(
                "Who do you think has {card}?", card=self._table.exhibit.name_in_play(self.wanted)
            )
        if self.family:
            return self._say("Which card will you ask for?")
        return self._say("Which family do you want to collect?")

    def hint(self) -> None:
        table = self._table
        if not table.sees(self._seat):
            table.point_out(table.hold_prompt())
            return
        move = self._hinted or table.match.choice(self._seat, "sharp")
        assert isinstance(move, Ask)
        self._hinted, self.family, self.wanted = move, table.family_of[move.card], None
        card = table.exhibit.name_in_play(move.card)
        table.point_out(
            self._say("Hint: ask {player} for {card}.", player=table.name_of(move.target), card=card)
        )

    def draw(self, stage: Place) -> None:
        if self._table.sees(self._seat):
            self._draw_hand()
        if self.family:
            self._draw_choices(stage, self.family)
        self._draw_players()

    def _draw_hand(self) -> None:
        table = self._table
        under, over = table.layers(table.place_of(self._seat))
        held = [sprite.card for sprite in table.zones[Zone("hand", self._seat)]]
        for family, cell in table.families_in(self._seat, held).items():
            if self.family in (None, family):
                under.panel(cell.inset(-1, -3), GOLD, 14, line=8 if self.family else 4)
            choose = partial(self._choose_family, family)
            name, members = (
                table.family_name(family),
                [card for card in held if card in table.families[family]],
            )
            over.add(Control(table.theme, f"family:{family}", name, cell.inset(-3), choose)).mark(
                "extra" if self.family else "plain",
                detail=table.words.count("{n} card", "{n} cards", len(members)),
                figure=card_figure(table.face_of(members[0])),
            )

    def way_back(self) -> Offer | None:
        """Those who go by names meet one question at a time, and so need a way back."""
        if not (self._table.by_name and self.family):
            return None
        return Offer(
            "change", self._say("Choose again"), "back", partial(self._choose_family, None), role="plain"
        )

    def _draw_choices(self, stage: Place, family: str) -> None:
        table, members = self._table, self._table.families[family]
        under, over = table.layers(stage)
        cards = over.add(Cards(table.theme))
        for card, pose in zip(members, spread(len(members), stage.box.inset(10), 230, gap=26), strict=True):
            face = table.exhibit.in_play(card)
            cards.put(face, pose)
            control = over.add(
                Control(table.theme, f"ask:{card}", face.name, pose.box, partial(self._choose_card, card))
            )
            control.mark(
                "extra" if self.wanted or card in self._hand else "plain",
                suggested=self._hinted is not None and self._hinted.card == card,
                figure=card_figure(face),
            )
            # Everyone sees the middle of a table-top, so there it does not show what is held.
            if card in self._hand and not table.table_top:
                control.panel(pose.box, PAPER, 12, alpha=0.6)
                badge = pose.box.centred(72, 72).moved(pose.w / 2 - 36, 36 - pose.box.h / 2)
                control.panel(badge, INK, 36)
                control.icon("tick", badge.inset(12), PAPER)
            elif card == (self.wanted or (self._hinted.card if self._hinted else card)):
                table.glow(under, pose.box)

    def _draw_players(self) -> None:
        table = self._table
        for seat in range(table.game.players):
            if seat == self._seat:
                continue
            spots = table.layout.seats[seat]
            under, over = table.layers(spots.place)
            box = spots.place.box
            if spots.hold:
                box = box.cut_end(box.end - spots.hold.end - 4)[0]
            control = over.add(
                Control(
                    table.theme,
                    f"player:{seat}",
                    table.name_of(seat),
                    box,
                    partial(self._choose_player, seat),
                )
            )
            suggested = self._hinted.target if self._hinted and self._hinted.card == self.wanted else seat
            control.icon_name = table.icon_of(seat)
            control.mark(
                "plain" if self.wanted and seat in self._askable else "extra",
                detail=table.words.count("{n} card", "{n} cards", table.view.hand_sizes[seat]),
                suggested=self._hinted is not None and seat == suggested and bool(self.wanted),
            )
            if self.wanted and seat in self._askable and seat == suggested:
                under.panel(spots.place.box, GOLD, 18, line=6)
                table.beckon(over, box.inset(14))

    def _choose_family(self, family: str | None) -> None:
        self.family, self.wanted, self._hinted = family, None, None
        self._table.host.play("tap")
        self._table.point_out("")

    def _choose_card(self, card: str) -> None:
        table = self._table
        if card in self._hand:
            table.refuse(table.rule(HappyFamiliesReason.ALREADY_HELD))
        elif len(self._askable) == 1:
            table.play(self._seat, Ask(self._askable[0], card))
        else:
            self.wanted = card
            table.host.play("tap")
            table.point_out("")

    def _choose_player(self, seat: int) -> None:
        if self.wanted:
            self._table.play(self._seat, Ask(seat, self.wanted))
        else:
            self._table.refuse(self._say("First choose a card, from a family that you already hold."))
