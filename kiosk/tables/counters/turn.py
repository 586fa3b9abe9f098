"""The counters game holds no choices, so a person does each thing by hand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from collection.games.counters import OWL, CountersReason, Obey, Task, TurnUp
from kiosk.tables.touches import Grip
from kiosk.tables.zones import Zone
from kiosk.widgets.box import Box, Point
from kiosk.widgets.cards import card_figure, spread
from kiosk.widgets.control import Action, Control
from kiosk.widgets.theme import TARGET

if TYPE_CHECKING:
    from kiosk.tables.counters.table import CountersTable


class _Step:
    def __init__(self, table: "CountersTable") -> None:
        self.table, self.say = table, table.words.say
        self.seats = [*range(table.game.players), OWL]

    def box_of(self, zone: Zone) -> Box:
        spots = self.table.layout.seats[zone.seat]
        return {"pile": spots.pile, "purse": spots.purse, "face-up": spots.face_up}[zone.kind]

    def name_of(self, zone: Zone) -> str:
        player = self.table.name_of(zone.seat)
        if zone.kind == "purse":
            return self.say("Counters: {player}", player=player)
        return self.say("Cards: {player}", player=player)

    def glow(self, zone: Zone) -> None:
        under, over = self.table.layers(self.table.place_of(zone.seat))
        self.table.glow(under, self.box_of(zone))
        self.table.beckon(over, self.box_of(zone))

    def offer(self, zone: Zone, action: Action) -> Control:
        over = self.table.layers(self.table.place_of(zone.seat))[1]
        key, name = f"{zone.kind}:{zone.seat}", self.name_of(zone)
        return over.add(Control(self.table.theme, key, name, self.box_of(zone), action)).mark("extra")

    def suggest(self, control: Control, name: str, zone: Zone) -> None:
        control.name = name
        control.mark(suggested=True, figure=card_figure(self.table.face(zone, None)))

    def offer_face_up(
        self,
        seat: int,
        touch: Callable[[str], None] | None = None,
        lit: str | None = None,
        choices: Sequence[str] = (),
    ) -> None:
        table = self.table
        under, over = table.layers(table.place_of(seat))
        cards = [sprite.card for sprite in table.zones[Zone("face-up", seat)] if sprite.card]
        for card, pose in zip(cards, spread(len(cards), table.layout.seats[seat].face_up, 170), strict=True):
            box = pose.box.inset(-3)
            if card == lit:
                table.glow(under, pose.box)
            if touch or box.w >= TARGET:
                action = partial(touch or table.open_story, card)
                face = table.face_of(card)
                control = over.add(Control(table.theme, f"card:{card}", face.name, box, action))
                control.mark(
                    "plain" if card in choices else "extra", suggested=card == lit, figure=card_figure(face)
                )
                if (
                    choices and card == choices[0] and table.by_name
                ):  # a pair shares its picture, but not its name
                    same = self.say("The same picture")
                    is_hard_to_see = table.theme.needs.text_size > 1
                    control.detail, control.description = (same, "") if is_hard_to_see else ("", same)


class TurningUp(_Step):
    """Everyone takes hold of their top card, and they all turn together."""

    def __init__(self, table: "CountersTable") -> None:
        super().__init__(table)
        self.waited_for = [seat for seat in table.match.people if table.view.pile_sizes[seat]]
        self.ready: list[int] = []

    def prompt(self) -> str:
        if self.table.by_name:
            return self.say("Turn up your next card.")
        if len(self.table.match.people) == 1:
            return self.say("Touch your pile to turn up a card.")
        return self.say("Everyone, touch your own pile. The cards turn up together.")

    def hint(self) -> None:
        glowing = self.say("Hint: touch a glowing pile of face-down cards.")
        self.table.point_out(self.prompt() if self.table.by_name else glowing)

    def draw(self) -> None:
        table = self.table
        for seat in self.seats:
            pile, refuse = Zone("pile", seat), partial(table.refuse, table.rule(CountersReason.TURN_UP_FIRST))
            if seat in self.waited_for:
                self.glow(pile)
                take = partial(self._take_hold, seat)
                name, box, top = self.name_of(pile), self.box_of(pile), table.zones[pile][-1:]
                grip = Grip(table.cards, f"pile:{seat}", name, box, take, top)
                table.layers(table.place_of(seat))[1].add(grip)
                self.suggest(grip, self.say("Turn up a card"), pile)
                if len(table.match.people) > 1:
                    grip.detail = table.name_of(seat)
            elif seat not in self.ready:
                self.offer(pile, refuse)
            self.offer(Zone("purse", seat), refuse)
            self.offer_face_up(seat)

    def _take_hold(self, seat: int) -> None:
        table = self.table
        self.waited_for.remove(seat)
        self.ready.append(seat)
        if self.waited_for or table.game.turn is None:
            table.host.play("tap")
            table.point_out("")
        else:
            table.play(table.game.turn, TurnUp())


class Obeying(_Step):
    """Find the matching picture if there is one, then push what is owed across."""

    def __init__(self, table: "CountersTable", task: Task) -> None:
        super().__init__(table)
        self._task, self._card = task, table.pack.card(task.card)
        self._is_looking = task.opposite is not None
        self._is_hinted = self._is_holding = False
        paid = [payment for payment in task.payments if payment.amount]
        self._sources = [Zone("purse", payment.payer) for payment in paid]
        self._goals = [Zone("purse", payment.payee) for payment in paid]
        self._amount = sum(payment.amount for payment in paid) if len(set(self._sources)) == 1 else 1
        own, owls = Zone("pile", task.seat), Zone("pile", OWL)
        if self._card.kind == "give_owl_card" and table.zones[own]:
            self._sources, self._goals, self._amount = [own], [owls], 1
        elif self._card.kind == "take_owl_card" and table.zones[owls]:
            self._sources, self._goals, self._amount = [owls], [own], 1

    @property
    def wants_card(self) -> bool:
        return not self._is_looking and not self._sources

    def prompt(self) -> str:
        say = self.say
        if self.table.by_name:
            line = self._by_name()
        elif self._is_looking:
            line = say("Find the card with the same picture, and touch it.")
        elif self.wants_card and self._card.opposite:
            line = say("No other card shows this picture yet. Touch yours to leave it waiting.")
            if self._task.opposite:
                line = say("There is nothing to pay. Touch your card to throw it away.")
        elif self.wants_card:
            line = say("There is nothing to hand over. Touch your card to throw it away.")
        elif self._is_holding:
            line = say("Now touch the glowing space to hand them over.")
            if self._sources[0].kind == "pile":
                line = say("Now touch the glowing pile to hand the card over.")
        elif self._sources[0].kind == "pile":
            line = say("Touch the glowing pile, or slide its top card across.")
        else:
            line = say("Touch the glowing counters, or push them across.")
        if self.table.match.is_you(self._task.seat):
            return line
        return say("{player}: {instruction}", player=self.table.name_of(self._task.seat), instruction=line)

    def _by_name(self) -> str:
        say = self.say
        if self._is_looking:
            return say("Which card has the same picture as yours?")
        if not self.wants_card:
            return say("Do what the card says.")
        if self._card.opposite and not self._task.opposite:
            return say("The card waits for its matching picture.")
        return say("There is nothing to hand over.")

    def _deed(self) -> str:
        count, is_taking = self.table.words.count, self._goals[0].seat == self._task.seat
        if self._sources[0].kind == "pile":
            return self.say("Take a card") if is_taking else self.say("Give a card")
        n = sum(payment.amount for payment in self._task.payments)
        if is_taking:
            return count("Collect {n} counter", "Collect {n} counters", n)
        return count("Pay {n} counter", "Pay {n} counters", n)

    def hint(self) -> None:
        self._is_hinted = True
        if self._is_looking and not self.table.by_name:
            self.table.point_out(self.say("Hint: the glowing card has the same picture."))
        else:
            self.table.point_out(self.prompt())

    def touch_card(self) -> None:
        if self.wants_card:
            self._obey()
        else:
            self.table.open_story(self._task.card)

    def draw(self) -> None:
        table = self.table
        lit = self._task.opposite if self._is_hinted and self._is_looking else None
        for seat in self.seats:
            self.offer_face_up(seat, self._match if self._is_looking else None, lit, self._choices())
            for zone in (Zone("pile", seat), Zone("purse", seat)):
                if zone in self._sources and not self._is_looking:
                    carried = table.zones[zone][-self._amount :]
                    name, box = self.name_of(zone), self.box_of(zone)
                    grip = Grip(
                        table.cards, f"{zone.kind}:{seat}", name, box, self._pick_up, carried, self._drop
                    )
                    table.layers(table.place_of(seat))[1].add(grip).mark("extra")
                    if table.by_name and zone == self._sources[0]:
                        self.suggest(grip, self._deed(), zone)
                else:
                    self.offer(zone, partial(self._touch, zone))
        if not self._is_looking:
            for zone in dict.fromkeys(self._goals if self._is_holding else self._sources):
                self.glow(zone)

    def _choices(self) -> list[str]:
        """For those who go by names: the matching card and a few others, as there may be dozens."""
        if not (self._is_looking and (twin := self._task.opposite)):
            return []
        view = self.table.view
        waiting = [card for cards in view.waiting for card in cards if card != twin]
        return [twin, *waiting[-2:]]

    def _match(self, card: str) -> None:
        if card != self._task.opposite:
            self.table.play(self._task.seat, Obey(card))
            return
        self._is_looking = False
        self.table.host.play("lay")
        self.table.point_out("")

    def _pick_up(self) -> None:
        if self.table.by_name:  # there is only one place for them to go
            self._obey()
            return
        self._is_holding = True
        self.table.host.play("counter" if self._sources[0].kind == "purse" else "card")
        self.table.point_out("")

    def _touch(self, zone: Zone) -> None:
        if self._is_holding and zone in self._goals:
            self._obey()
        elif zone.kind == "pile" and not self._is_holding:
            self.table.refuse(self.table.rule(CountersReason.OBEY_FIRST))
        else:
            self.table.refuse(self.prompt())

    def _drop(self, point: Point) -> None:
        self._is_holding = True
        if any(self.table.place_of(goal.seat).area.holds(point) for goal in self._goals):
            self._obey()
        else:
            self.table.refuse(self.prompt())

    def _obey(self) -> None:
        self.table.play(self._task.seat, Obey(self._task.opposite))
