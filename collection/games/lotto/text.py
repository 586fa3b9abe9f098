"""Lotto in words. One step draws a card, and another finds its space."""

from collections.abc import Container
from enum import StrEnum

from collection.games.lotto.rules import Claim, Claimed, Draw, Drawn, LottoReason, LottoView
from collection.games.rules import End, Event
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
from collection.interface.words import Words, joined
from collection.model.pack import Card, Pack

_LONGEST_TAG = 12  # characters


class LottoText(Text[LottoView]):
    on_show: Container[str] | None = None  # the spaces to offer, where there is no room for a whole sheet

    @staticmethod
    def about(words: Words, pack: Pack) -> About:
        say, sheet = words.say, [card.id for card in pack.cards if card.group == pack.cards[0].group]
        return About(
            goal=say("Be first to fill your sheet"),
            outline=say(
                "Take turns to draw a card from the bag. Whoever has the matching space on their sheet "
                "claims the card. The first full sheet wins."
            ),
            lessons=(
                Lesson(say("Draw a card from the bag."), [None], "touch"),
                Lesson(say("Find its space on your sheet."), sheet[:1], "search"),
                Lesson(say("The first full sheet wins!"), sheet[:3], "crown"),
            ),
            rulings=[
                on_screen(say("There is no hurry, and a wrong try costs nothing.")),
                say("Everyone has the same number of spaces, and the bag holds only the cards for them."),
                say("If a card fits several sheets, it goes to whoever drew it, or the next on their left."),
                on_screen(say("Our short game uses only some of the spaces on each sheet.")),
            ],
            ways=usual_ways(words),
            levels={},
        )

    @staticmethod
    def marks(words: Words, card: Card) -> Marks:
        kin = card.group or card.id
        return Marks(kin, card.clue) if len(card.clue) <= _LONGEST_TAG else Marks(kin, instruction=card.clue)

    def choices(self, view: LottoView, chosen: Chosen) -> Step:
        say, seat = self.words.say, view.turn or 0
        if view.drawn is None:
            draw = Choice("bag", say("Draw a card"), Draw(), None)
            prompt = self._to(seat, say("Draw a card from the bag."))
            return Step(prompt, [draw], "bag", {"space": self.rule(LottoReason.DRAW_FIRST)})
        refusals = {"bag": self.rule(LottoReason.CLAIM_FIRST), "space": self.rule(LottoReason.NOT_YOUR_SPACE)}
        choices = []
        for space, card in zip(view.spaces[seat], view.laid[seat], strict=True):
            if card:
                refusals[f"space:{space}"] = self.rule(LottoReason.SPACE_FILLED)
            elif self.on_show is None or space in self.on_show:
                picture = "" if self.pack.card(space).clue else space
                choices.append(Choice(f"space:{space}", self.space_name(space), Claim(space), picture))
        prompt = self._to(seat, say("Find the space for this card: {card}.", card=self.called(view.drawn)))
        return Step(prompt, choices, refusals=refusals, is_open=True)

    def narration(self, event: Event) -> str:
        say, name, is_you = self.words.say, self.seat_name, self.match.is_you
        match event:
            case Drawn(_, card):
                return say("Out of the bag: {card}.", card=self.called(card))
            case Claimed(seat) if is_you(seat):
                return say("It matches! You fill a space.")
            case Claimed(seat):
                return say("{player} has the space for it.", player=name(seat))
            case End():
                return say("The first full sheet wins!")
        return ""

    def rule(self, reason: StrEnum) -> str:
        say = self.words.say
        match reason:
            case LottoReason.DRAW_FIRST:
                return say("First, a card must be drawn from the bag.")
            case LottoReason.CLAIM_FIRST:
                return say("This card needs its space before another is drawn.")
            case LottoReason.NOT_YOUR_SPACE:
                return say("That is another player’s sheet. Look on your own.")
            case LottoReason.SPACE_FILLED:
                return say("That space is already filled.")
            case LottoReason.NO_MATCH:
                return say("A card goes only on the space that matches it. Look again!")
        return say("That move is not allowed just now.")

    def standing(self, view: LottoView, seat: int) -> Count:
        n = sum(map(bool, view.laid[seat]))
        return Count(n, self.words.count("{n} space filled", "{n} spaces filled", n))

    def progress(self, view: LottoView, seat: int) -> Count:
        n = view.laid[seat].count(None)
        return Count(n, self.words.count("{n} space to fill", "{n} spaces to fill", n))

    def facts(self, view: LottoView, seat: int) -> list[str]:
        return [self.words.say("the sheet “{name}”", name=self.pack.group(view.sheets[seat]).name)]

    def middle(self, view: LottoView) -> list[str]:
        bag = self.words.count("The bag has {n} card.", "The bag has {n} cards.", view.bag)
        if view.drawn is None:
            return [bag]
        return [bag, self.words.say("Out of the bag: {card}.", card=self.called(view.drawn))]

    def verdict(self, view: LottoView) -> Verdict:
        scores = [self.standing(view, seat) for seat in range(len(view.sheets))]
        return Verdict(self.words.say("The first full sheet wins!"), scores)

    def first_fit(self, seat: int) -> str:
        claim = self.match.pace.hint(seat)
        assert isinstance(claim, Claim)
        return claim.space

    def space_name(self, space: str) -> str:
        return self.pack.card(space).clue or self.card_name(space)

    def called(self, card: str) -> str:
        """A drawn card shows its clue too, so that nobody needs to know it."""
        return joined([self.card_name(card), self.pack.card(card).clue], " · ")

    def _to(self, seat: int, prompt: str) -> str:
        return prompt if self.match.is_you(seat) else self.scored(self.seat_name(seat), [prompt])
