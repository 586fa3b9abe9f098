"""Happy Families in words, and the steps of asking: a family, one of its cards, a player."""

from enum import StrEnum

from collection.games.happy_families.moves import (
    Ask,
    Asked,
    FamilyLaid,
    HappyFamiliesReason,
    HappyFamiliesView,
    family_cards,
)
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
    usual_levels,
    usual_ways,
    which,
)
from collection.interface.words import Words
from collection.model.pack import Card, Pack


class HappyFamiliesText(Text[HappyFamiliesView]):
    @staticmethod
    def about(words: Words, pack: Pack) -> About:
        say, family = words.say, max(family_cards(pack).values(), key=len)[:4]
        return About(
            goal=say("Collect the most families"),
            outline=say(
                "Ask another player for a card from a family that you hold. If you get it, ask again. "
                "If not, it is their turn. Whoever collects the most whole families wins."
            ),
            lessons=(
                Lesson(say("Choose a family in your hand."), family[:-1], "touch"),
                Lesson(say("Ask someone for a card that you are missing."), family[-1:], "talk"),
                Lesson(say("Collect the most whole families to win!"), family, "crown"),
            ),
            rulings=[
                say("A player with no cards left is passed over, and the turn goes to the left."),
                say("A whole family is laid down at once. Players with equally many share the win."),
                say("With only two players, whoever starts would always win. So there are at least three."),
                on_screen(
                    say(
                        "A full game takes a long time, so we deal only some of the families "
                        "unless you choose the whole pack."
                    )
                ),
            ],
            ways=usual_ways(words),
            levels=usual_levels(words),
        )

    @staticmethod
    def marks(words: Words, card: Card) -> Marks:
        return Marks(card.group or card.id)

    def choices(self, view: HappyFamiliesView, chosen: Chosen) -> Step:
        say, families = self.words.say, family_cards(self.match.pack)
        others = [seat for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
        refusals = {"player": self.rule(HappyFamiliesReason.FAMILY_NOT_HELD)}
        if not chosen:
            choices = [
                Choice(f"family:{id}", self.pack.group(id).name, None, held[0], self.cards(len(held)).text)
                for id, cards in families.items()
                if (held := [card for card in cards if card in view.hand])
            ]
            touch = say("Touch a family in your hand that you want to collect.")
            prompt = say("Which family do you want to collect?") if self.by_name else touch
            return Step(prompt, choices, refusals=refusals)
        refusals["ask"] = self.rule(HappyFamiliesReason.ALREADY_HELD)
        if len(chosen) == 1:
            choices = [
                self._asking(f"ask:{card}", self.card_name(card), others[0], card)
                if len(others) == 1
                else Choice(f"ask:{card}", self.card_name(card), None, card)
                for card in families[which(chosen[0])]
                if card not in view.hand
            ]
            touch = say("Touch the card that you want to ask for.")
            return Step(
                say("Which card will you ask for?") if self.by_name else touch, choices, refusals=refusals
            )
        card, refusals["player"] = which(chosen[1]), self.rule(HappyFamiliesReason.NOTHING_TO_GIVE)
        touch = say("Who do you think has {card}? Touch a player.", card=self.card_name(card))
        prompt = say("Who do you think has {card}?", card=self.card_name(card)) if self.by_name else touch
        choices = [
            self._asking(f"player:{seat}", self.seat_name(seat), seat, card, self.standing(view, seat).text)
            for seat in others
        ]
        return Step(prompt, choices, refusals=refusals)

    def _asking(self, key: str, label: str, seat: int, card: str, detail: str = "") -> Choice:
        deed = self.words.say(
            "Ask {player} for {card}", player=self.seat_name(seat), card=self.card_name(card)
        )
        return Choice(key, label, Ask(seat, card), "" if detail else card, detail, deed)

    def narration(self, event: Event) -> str:
        say, is_you = self.words.say, self.match.is_you
        match event:
            case Asked(seat, target, card):
                asker, asked, card = self.seat_name(seat), self.seat_name(target), self.card_name(card)
                if is_you(seat):
                    return say("You ask {player} for {card}.", player=asked, card=card)
                if is_you(target):
                    return say("{player} asks you for {card}.", player=asker, card=card)
                return say("{player} asks {other} for {card}.", player=asker, other=asked, card=card)
            case FamilyLaid(seat, group) if is_you(seat):
                return say("You have collected a whole family: {family}!", family=self.pack.group(group).name)
            case FamilyLaid(seat, group):
                player, family = self.seat_name(seat), self.pack.group(group).name
                return say("{player} has collected a whole family: {family}!", player=player, family=family)
        return ""

    def answer(self, event: Asked) -> str:
        say, player = self.words.say, self.seat_name(event.target)
        if self.match.is_you(event.target) and event.given:
            return say("You have it, so you hand it over.")
        if self.match.is_you(event.target):
            return say("You do not have it, so now it is your turn.")
        if event.given:
            return say("{player} has it, and hands it over.", player=player)
        return say("{player} does not have it, and takes the next turn.", player=player)

    def rule(self, reason: StrEnum) -> str:
        match reason:
            case HappyFamiliesReason.ALREADY_HELD:
                return self.words.say("You have that card already. Ask for one that you are missing.")
            case HappyFamiliesReason.NOTHING_TO_GIVE:
                return self.words.say("That player has no cards left. Ask someone else.")
        return self.words.say("First choose a card, from a family that you already hold.")

    def standing(self, view: HappyFamiliesView, seat: int) -> Count:
        n = len(view.families[seat])
        return Count(n, self.words.count("{n} family", "{n} families", n))

    def progress(self, view: HappyFamiliesView, seat: int) -> Count:
        n = len(self.match.pack.groups) - sum(map(len, view.families))
        return Count(n, self.words.count("{n} family to find", "{n} families to find", n))

    def facts(self, view: HappyFamiliesView, seat: int) -> list[str]:
        return [self.cards(view.hand_sizes[seat]).text]

    def middle(self, view: HappyFamiliesView) -> list[str]:
        return []

    def verdict(self, view: HappyFamiliesView) -> Verdict:
        why = self.words.say("Whoever collects the most whole families wins.")
        return Verdict(why, [self.standing(view, seat) for seat in range(len(view.families))])
