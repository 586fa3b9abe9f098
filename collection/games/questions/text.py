"""Questions and answers in words. Its one step is to pick an answer."""

from enum import StrEnum

from collection.games.questions.rules import Answer, Answered, QuestionsView, TieBreak, likeness, wording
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
)
from collection.interface.words import Words, joined
from collection.model.pack import Card, Pack


class QuestionsText(Text[QuestionsView]):
    @staticmethod
    def about(words: Words, pack: Pack) -> About:
        say = words.say
        return About(
            goal=say("End with the most counters"),
            outline=say(
                "Take turns to answer a question. A right answer wins a counter from the kitty, and a wrong "
                "one pays a counter into it. Whoever has the most counters wins."
            ),
            lessons=(
                Lesson(say("Read the question, and pick an answer."), [None], "touch"),
                Lesson(say("A right answer wins a counter."), (), "tick"),
                Lesson(say("A wrong one costs a counter. The most wins!"), (), "crown"),
            ),
            rulings=[
                say("We offer up to four answers to choose from. If you have no counters, you pay nothing."),
                say(
                    "Everyone is asked the same number of questions. The game ends when there are too few "
                    "cards, or too few counters in the kitty, for another round."
                ),
                say("Players with equal top counts share the win."),
                on_screen(say("Our short game asks only some of the questions.")),
                QuestionsText.tie_break(words),
            ],
            ways=usual_ways(words),
            levels=usual_levels(words),
        )

    def asking(self, card: str) -> str:
        """A cover can be put back in the middle of a game."""
        return self.pack.card(card).question or self.words.say("Covered card")

    def answer(self, answer: str) -> str:
        return wording(self.pack, answer) or self.words.say("Covered card")

    def answers(self, card: str, offered: tuple[str, ...]) -> dict[int, str]:
        """By place. Answers that differed when they were dealt may be alike in this language: one is kept."""
        kept: dict[str, str] = {}
        for answer in (card, *offered):
            kept.setdefault(likeness(wording(self.pack, answer)), answer)
        shown = {answer for words, answer in kept.items() if words or answer == card}
        return {place: self.answer(each) for place, each in enumerate(offered) if each in shown}

    @staticmethod
    def marks(words: Words, card: Card) -> Marks:
        return Marks(card.id)

    def choices(self, view: QuestionsView, chosen: Chosen) -> Step:
        if view.card is None or view.turn is None:
            return Step("")
        answers = self.answers(view.card, view.answers).items()
        deed = self.words.say("Try this answer.")
        choices = [Choice(f"answer:{place}", words, Answer(place), deed=deed) for place, words in answers]
        return Step(self.addressed(view.turn), choices, is_open=True)

    def narration(self, event: Event) -> str:
        """The question and the right answer are left to the table, which shows them large."""
        say = self.words.say
        match event:
            case Answered():
                said = say("Right!") if event.is_right else say("Not this time.")
                return joined([said, self._payment(event)], " ")
            case TieBreak():
                return say("Tie-break!")
        return ""

    def rule(self, reason: StrEnum) -> str:
        return self.words.say("That move is not allowed just now.")

    def standing(self, view: QuestionsView, seat: int) -> Count:
        return self.counters(view.counters[seat])

    def progress(self, view: QuestionsView, seat: int) -> Count:
        n = view.stack + bool(view.card)
        if view.tied:
            return Count(n, self.words.say("Tie-break!"))
        return Count(n, self.words.count("{n} question left", "{n} questions left", n))

    def facts(self, view: QuestionsView, seat: int) -> list[str]:
        return []

    def middle(self, view: QuestionsView) -> list[str]:
        kitty = self.words.count("The kitty has {n} counter.", "The kitty has {n} counters.", view.kitty)
        return [kitty, *self.question(view)[:1]]

    def verdict(self, view: QuestionsView) -> Verdict:
        why = self.words.say("Whoever has the most counters wins.")
        if view.tied and len(self.match.game.winners or ()) == 1:
            why = self.words.say("Our tie-break decided it.")
        return Verdict(why, [self.counters(n) for n in view.counters])

    def question(self, view: QuestionsView) -> list[str]:
        """With its answers, for someone who cannot see them."""
        if view.card is None:
            return []
        return [self.asking(view.card), *self.answers(view.card, view.answers).values()]

    def addressed(self, seat: int) -> str:
        if self.match.is_you(seat):
            return self.words.say("Choose your answer.")
        return self.words.say("A question for {player}.", player=self.seat_name(seat))

    @staticmethod
    def tie_break(words: Words) -> str:
        return words.say(
            "Our tie-break: the leaders get one more question each, up to four times. "
            "A wrong answer costs nothing."
        )

    def _payment(self, event: Answered) -> str:
        say, player, is_you = self.words.say, self.seat_name(event.seat), self.match.is_you(event.seat)
        if event.gain > 0:
            return say("You win a counter.") if is_you else say("{player} wins a counter.", player=player)
        if event.gain < 0:
            return say("You pay a counter.") if is_you else say("{player} pays a counter.", player=player)
        if self.match.game.view(None).counters[event.seat]:  # in a tie-break
            return ""
        return say("There are no counters left to pay with.")
