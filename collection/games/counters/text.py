"""The counters game in words. It holds no choices, so its steps are the things that a person does by hand."""

from enum import StrEnum

from collection.games.counters import rules
from collection.games.counters.rules import OWL, CountersReason, CountersView, Obey, Task, TurnUp
from collection.games.rules import Event
from collection.games.text import (
    About,
    Choice,
    Chosen,
    Count,
    Lesson,
    Marks,
    Step,
    Text,
    Verdict,
    on_screen,
    usual_ways,
)
from collection.interface.words import Words
from collection.model.pack import Card, Pack


class CountersText(Text[CountersView]):
    @staticmethod
    def about(words: Words, pack: Pack) -> About:
        say = words.say
        cards = [card for card in pack.cards if card.kind != "owl"]
        pair = next(([card.id, card.opposite] for card in cards if card.opposite), [cards[0].id])
        return About(
            goal=say("End with the most counters"),
            outline=say(
                "Everyone turns up a card, then takes turns to do what it says, giving or receiving "
                "counters. When the cards run out, the player with the most counters wins."
            ),
            lessons=(
                Lesson(say("Turn up a card, and read it."), [None, cards[-1].id], "touch"),
                Lesson(say("Look for the same picture."), pair, "eye"),
                Lesson(say("Give and take counters. The most wins!"), [cards[0].id], "crown"),
            ),
            rulings=[
                say("Any cards that would make the piles unequal are put aside."),
                say(
                    "If you are short of counters, pay what you have and play on. "
                    "Payments to or from everyone start on your left."
                ),
                say(
                    "A pair is settled when you obey one of its cards and the other lies face up anywhere. "
                    "If you have both, nothing is paid."
                ),
                say(
                    "Play goes on while anyone has a card to turn up. "
                    "Cards still waiting at the end count for nothing."
                ),
                say("Players with equal top counts share the win. Only a player can win."),
                on_screen(say("Our short game deals only a few cards each, and keeps the pairs together.")),
            ],
            ways=usual_ways(words),
            levels={},  # there are no choices to be good at
        )

    def holder(self, seat: int) -> str:
        if seat != OWL:
            return self.seat_name(seat)
        return next(self.card_name(card.id) for card in self.pack.cards if card.kind == "owl")

    def instruction(self, card: Card) -> str:
        return card.instruction or self.plain_instruction(card)

    def plain_instruction(self, card: Card) -> str:
        say, n, owl = self.words.say, card.amount, self.holder(OWL)
        return {
            "give": say("Give {n} to whoever shows the same picture.", n=n),
            "receive": say("Receive {n} from whoever shows the same picture.", n=n),
            "give_all": say("Give {n} to every other player.", n=n),
            "receive_all": say("Receive {n} from every other player.", n=n),
            "give_owl": say("Give {n} to {owl}.", n=n, owl=owl),
            "receive_owl": say("Receive {n} from {owl}.", n=n, owl=owl),
            "give_owl_card": say("Give your top card to {owl}.", owl=owl),
            "take_owl_card": say("Take a card from {owl}, and do what it says.", owl=owl),
        }[card.kind or "give"]

    @staticmethod
    def marks(words: Words, card: Card) -> Marks:
        match card.kind:
            case "give" | "give_all" | "give_owl":
                tag = words.say("Give {n}", n=card.amount)
            case "receive" | "receive_all" | "receive_owl":
                tag = words.say("Receive {n}", n=card.amount)
            case "give_owl_card":
                tag = words.say("Give a card")
            case "take_owl_card":
                tag = words.say("Take a card")
            case _:
                tag = ""
        pair, is_single = min(card.id, card.opposite or card.id), card.kind != "owl" and not card.opposite
        return Marks(pair, tag, instruction=card.instruction, is_typical=is_single)

    def choices(self, view: CountersView, chosen: Chosen) -> Step:
        if (task := view.task) is None:
            return self._turning_up()
        step = (
            self._looking(view, task) if task.opposite and not chosen else self._obeying(view, task, chosen)
        )
        if self.match.is_you(task.seat):
            return step
        player = self.seat_name(task.seat)
        return step._replace(
            prompt=self.words.say("{player}: {instruction}", player=player, instruction=step.prompt)
        )

    def _turning_up(self) -> Step:
        say, asked, is_alone = self.words.say, self.match.pace.asked, len(self.match.people) == 1
        prompt = say("Everyone, touch your own pile. The cards turn up together.")
        if self.by_name:
            prompt = say("Turn up your next card.")
        elif is_alone:
            prompt = say("Touch your pile to turn up a card.")
        label = say("Turn up a card")
        choices = [
            Choice(f"pile:{seat}", label, TurnUp(), None, "" if is_alone else self.seat_name(seat), seat=seat)
            for seat in asked
        ]
        refusals = dict.fromkeys(("pile", "purse"), self.rule(CountersReason.TURN_UP_FIRST))
        return Step(prompt, choices, choices[0].key, refusals)

    def _looking(self, view: CountersView, task: Task) -> Step:
        """Those who go by names get a few wrong cards to choose from, as there may be dozens."""
        say, twin = self.words.say, task.opposite or ""
        others = [card for cards in view.waiting for card in cards if card != twin][-2:]
        same = say("The same picture") if self.by_name else ""  # a pair shares its picture, but not its name
        choices = [Choice(f"card:{card}", self.card_name(card), Obey(card), card) for card in others]
        choices.insert(
            view.round % (len(others) + 1), Choice(f"card:{twin}", self.card_name(twin), None, twin, same)
        )
        touch = say("Find the card with the same picture, and touch it.")
        prompt = say("Which card has the same picture as yours?") if self.by_name else touch
        refusals = {"card": self.rule(CountersReason.NOT_THE_OPPOSITE), "purse": prompt, "pile": prompt}
        return Step(prompt, choices, refusals=refusals, is_open=True)

    def _obeying(self, view: CountersView, task: Task, chosen: Chosen) -> Step:
        say, count, obey = self.words.say, self.words.count, Obey(task.opposite)
        card, paid = self.pack.card(task.card), [each for each in task.payments if each.amount]
        sources = list(dict.fromkeys(f"purse:{each.payer}" for each in paid))
        goals = list(dict.fromkeys(f"purse:{each.payee}" for each in paid))
        n, is_taking = sum(each.amount for each in paid), f"purse:{task.seat}" in goals
        if paid and is_taking:
            label = count("Collect {n} counter", "Collect {n} counters", n)
            lift = say("Counters for you! Touch the glowing ones.")
            drop = say("Now touch your own counters to keep them.")
        elif paid:
            label = count("Pay {n} counter", "Pay {n} counters", n)
            lift = say("You must pay. Touch your counters.")
            drop = say("Now touch the glowing space to hand them over.")
        elif card.kind == "give_owl_card" and view.pile_sizes[task.seat]:
            sources, goals, label = [f"pile:{task.seat}"], [f"pile:{OWL}"], say("Give a card")
            lift = say("You must give a card. Touch your pile.")
            drop = say("Now touch the glowing pile to hand the card over.")
        elif card.kind == "take_owl_card" and view.owl_pile_size:
            sources, goals, label = [f"pile:{OWL}"], [f"pile:{task.seat}"], say("Take a card")
            lift = say("A card for you! Touch the glowing pile.")
            drop = say("Now touch your own pile to keep it.")
        else:
            choice = Choice("spotlight", say("Put the card down"), obey, task.card)
            return Step(self._nothing_to_pay(card, task), [choice], choice.key)
        is_lifted = bool(chosen) and chosen[-1] in sources
        prompt = say("Do what the card says.") if self.by_name else drop if is_lifted else lift
        choices = [
            # By name there is only one place for them to go, so one step is enough.
            Choice(key, label, obey if is_lifted or self.by_name else None, "", by_hand_only=bool(index))
            for index, key in enumerate(goals if is_lifted else sources)
        ]
        refusals = {"purse": prompt, "pile": prompt if is_lifted else self.rule(CountersReason.OBEY_FIRST)}
        return Step(prompt, choices, choices[0].key, refusals)

    def _nothing_to_pay(self, card: Card, task: Task) -> str:
        say = self.words.say
        if card.opposite and not task.opposite:
            touch = say("No match yet. Touch the glowing card.")
            return say("The card waits for its matching picture.") if self.by_name else touch
        touch = say("There is nothing to hand over. Touch your card to put it down.")
        return say("There is nothing to hand over.") if self.by_name else touch

    def narration(self, event: Event) -> str:
        say, count, name, is_you = self.words.say, self.words.count, self.holder, self.match.is_you
        match event:
            case rules.TurnedUp():
                return say("Up come the cards!")
            case rules.Paid(_, _, n, owed) if n < owed:
                return count(
                    "There are too few counters to pay in full, so {n} is paid.",
                    "There are too few counters to pay in full, so {n} are paid.",
                    n,
                )
            case rules.Paid(payer, payee, n) if is_you(payer):
                return count(
                    "You give {n} counter to {player}.",
                    "You give {n} counters to {player}.",
                    n,
                    player=name(payee),
                )
            case rules.Paid(payer, payee, n) if is_you(payee):
                return count(
                    "{player} gives you {n} counter.",
                    "{player} gives you {n} counters.",
                    n,
                    player=name(payer),
                )
            case rules.Paid(payer, payee, n):
                return count(
                    "{player} gives {n} counter to {other}.",
                    "{player} gives {n} counters to {other}.",
                    n,
                    player=name(payer),
                    other=name(payee),
                )
            case rules.Waited(seat) if not self.match.is_person(seat):  # a person has just been told
                return say("The card waits for its matching picture.")
            case rules.GaveCard(_, None) | rules.TookCard(_, None):
                return say("The pile is empty, so no card changes hands.")
            case rules.GaveCard():
                return say("A card goes to {owl}.", owl=name(OWL))
            case rules.TookCard():
                return say("{owl} hands over a card.", owl=name(OWL))
            case rules.CountersEnd():
                return say("That was the last card. Time to count the counters!")
        return ""

    def rule(self, reason: StrEnum) -> str:
        match reason:
            case CountersReason.TURN_UP_FIRST:
                return self.words.say("A round starts with everyone turning up a card from their own pile.")
            case CountersReason.NOT_THE_OPPOSITE:
                return self.words.say("The two cards of a pair have the very same picture. Look again!")
        return self.words.say("Do what your card says before you turn up another.")

    def standing(self, view: CountersView, seat: int) -> Count:
        n = (*view.counters, view.owl_counters)[seat]
        return Count(n, self.words.count("{n} counter", "{n} counters", n))

    def progress(self, view: CountersView, seat: int) -> Count:
        n = max(view.pile_sizes) + (view.phase == "obey")
        return Count(n, self.words.count("{n} round left", "{n} rounds left", n))

    def facts(self, view: CountersView, seat: int) -> list[str]:
        showing = filter(None, (*view.waiting[seat], view.showing[seat]))
        return [self.cards(view.pile_sizes[seat]).text, *map(self.face_up, showing)]

    def middle(self, view: CountersView) -> list[str]:
        facts = [self.standing(view, OWL).text, self.cards(view.owl_pile_size).text]
        return [self.scored(self.holder(OWL), facts)]

    def verdict(self, view: CountersView) -> Verdict:
        why = self.words.say("When the cards run out, whoever has the most counters wins.")
        return Verdict(why, [self.standing(view, seat) for seat in range(len(view.counters))])
