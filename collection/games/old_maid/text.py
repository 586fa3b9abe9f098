"""Old Maid in words. Its one step is to pick a card unseen."""

from enum import StrEnum

from collection.games.old_maid.rules import OldMaidEnd, OldMaidView, Paired, Take, Taken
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

_NAMED = 3  # cards offered by name, since one unseen card is as good as another


class OldMaidText(Text[OldMaidView]):
    @staticmethod
    def about(words: Words, pack: Pack) -> About:
        say, odd = words.say, next(card.id for card in pack.cards if card.odd)
        pair = next(card.id for card in pack.cards if card.copies > 1 and not card.odd)
        return About(
            goal=say("Do not be left with the odd card"),
            outline=say(
                "Take turns to pick a card, unseen, from the player on your right, and lay down any pair. "
                "Whoever is left with the odd card loses, and everyone else wins."
            ),
            lessons=(
                Lesson(say("Pick a card without looking."), [None, None, None], "touch"),
                Lesson(say("Two the same make a pair."), [pair, pair], "tick"),
                Lesson(say("Do not be left with this one!"), [odd], "close"),
            ),
            rulings=[
                say("Pairs are laid down at once. A player with no cards left is safe, and is passed over."),
                say("If a set is a card short, its spare card sits out."),
                on_screen(say("Our short game uses only some of the pairs.")),
            ],
            ways=usual_ways(words),
            levels={},
        )

    @staticmethod
    def marks(words: Words, card: Card) -> Marks:
        return Marks(card.id, words.say("Odd card") if card.odd else "")

    def choices(self, view: OldMaidView, chosen: Chosen) -> Step:
        say, giver = self.words.say, view.giver or 0
        choices = [
            Choice(f"held-out:{n}", say("Pick card {n}", n=n + 1), Take(n), None, by_hand_only=n >= _NAMED)
            for n in range(view.hand_sizes[giver])
        ]
        prompt = say("{player} holds out some cards. Pick one!", player=self.seat_name(giver))
        return Step(prompt, choices, refusals={"hand": prompt})

    def narration(self, event: Event) -> str:
        say, name, is_you = self.words.say, self.seat_name, self.match.is_you
        match event:
            case Taken(seat, _, _, card) if is_you(seat) or (self.by_name and self.match.is_person(seat)):
                return say("Your new card: {card}.", card=self.card_name(card))
            case Taken(seat, giver, _, card) if is_you(giver):
                return say(
                    "{player} picks one of your cards: {card}.", player=name(seat), card=self.card_name(card)
                )
            case Taken(seat, giver):
                return say("{player} picks a card from {other}.", player=name(seat), other=name(giver))
            case Paired(seat, card) if is_you(seat):
                return say("You lay down a pair: {card}.", card=self.card_name(card))
            case Paired(seat, card):
                return say("{player} lays down a pair: {card}.", player=name(seat), card=self.card_name(card))
            case OldMaidEnd(_, loser) if is_you(loser):
                return say("You are left with the odd card!")
            case OldMaidEnd(_, loser):
                return say("{player} is left with the odd card!", player=name(loser))
        return ""

    def rule(self, reason: StrEnum) -> str:
        return self.words.say("That move is not allowed just now.")

    def standing(self, view: OldMaidView, seat: int) -> Count:
        return self.cards(view.hand_sizes[seat])

    def progress(self, view: OldMaidView, seat: int) -> Count:
        return self.cards_left(view.hand_sizes[seat])

    def facts(self, view: OldMaidView, seat: int) -> list[str]:
        return [self._pairs(view, seat).text]

    def middle(self, view: OldMaidView) -> list[str]:
        return []

    def verdict(self, view: OldMaidView) -> Verdict:
        why = self.words.say("Whoever is left with the odd card loses, and everyone else wins.")
        return Verdict(why, [self._pairs(view, seat) for seat in range(len(view.pairs))])

    def _pairs(self, view: OldMaidView, seat: int) -> Count:
        n = len(view.pairs[seat])
        return Count(n, self.words.count("{n} pair", "{n} pairs", n))
