"""A race in words. Its one step is to throw. What follows a throw is told of the piece, with no name."""

from collections.abc import Iterator
from enum import StrEnum
from typing import assert_never

from collection.games.race import rules
from collection.games.race.rules import RaceView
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
    Way,
    on_screen,
)
from collection.interface.words import Words, joined
from collection.model.families.race import RaceSettings, Square
from collection.model.pack import Card, Pack


class RaceText(Text[RaceView]):
    @staticmethod
    def about(words: Words, pack: Pack) -> About:
        say, settings = words.say, pack.settings_as(RaceSettings)
        return About(
            goal=say("Be first to square {n}", n=settings.length),
            outline=say(
                "Take turns to throw, and move your piece that many squares. Do what the square says. "
                "The first to reach the last square wins."
            ),
            lessons=(
                Lesson(
                    say("Spin the teetotum.") if settings.teetotum else say("Throw the dice."), (), "touch"
                ),
                Lesson(say("Your piece moves. Some squares help, and some do not!"), (), "move"),
                Lesson(say("Get furthest along the track to win!"), (), "flag"),
            ),
            rulings=list(_rulings(words, pack, settings)),
            ways=[Way("short", say("Our short game"), short=True), Way("whole", say("The whole game"))],
            levels={},
        )

    @property
    def settings(self) -> RaceSettings:
        return self.pack.settings_as(RaceSettings)

    @property
    def throw_name(self) -> str:
        say = self.words.say
        return say("Spin the teetotum") if self.settings.teetotum else say("Throw the dice")

    @staticmethod
    def marks(words: Words, card: Card) -> Marks:
        return Marks(card.id)

    def choices(self, view: RaceView, chosen: Chosen) -> Step:
        say = self.words.say
        prompt = say("Your turn.") if self.by_name else _invitation(self.words, self.settings)
        if view.turn is not None and not self.match.is_you(view.turn):
            prompt = self.scored(self.seat_name(view.turn), [prompt])
        return Step(prompt, [Choice("dice", self.throw_name, rules.Throw())], suggested="dice")

    def narration(self, event: Event) -> str:
        say, count, name, is_you = self.words.say, self.words.count, self.seat_name, self.match.is_you
        match event:
            case rules.Started(_, int(rounds)):
                return count(
                    "Our short game: whoever is furthest after {n} round wins.",
                    "Our short game: whoever is furthest after {n} rounds wins.",
                    rounds,
                )
            case rules.Dealt(pool=pool) if pool:
                return self._pool(pool)
            case rules.Thrown(seat, dice):
                thrown = self.words.listed([self.words.number(die) for die in dice])
                if is_you(seat):
                    return say("You throw {dice}.", dice=thrown)
                return say("{player} throws {dice}.", player=name(seat), dice=thrown)
            case rules.Moved():
                return self._moved(event)
            case rules.Landed(_, number, obeyed):
                # A square's words may give an order, which a piece that was sent there does not obey.
                return joined([self.square_name(number), self.square(number).text if obeyed else ""])
            case rules.Paid(_, 0):
                return say("There are no counters left to pay with.")
            case rules.Paid(_, n):
                return count("{n} counter goes into the pool.", "{n} counters go into the pool.", n)
            case rules.Took(_, 0):
                return say("The pool is empty.")
            case rules.Took(_, n):
                return count("{n} counter from the pool!", "{n} counters from the pool!", n)
            case rules.Delayed(_, n):
                return count("Miss {n} turn.", "Miss {n} turns.", n)
            case rules.Missed(seat) if is_you(seat):
                return say("You miss this turn.")
            case rules.Missed(seat):
                return say("{player} misses this turn.", player=name(seat))
            case rules.Again():
                return say("Have another turn!")
            case rules.Waits(_, int(n)):
                return count("Wait here for {n} turn at most.", "Wait here for {n} turns at most.", n)
            case rules.Waits():
                return say("Wait here until another player comes.")
            case rules.Freed(seat) if is_you(seat):
                return say("You are free to go on!")
            case rules.Freed(seat):
                return say("{player} is free to go on!", player=name(seat))
            case rules.WentOut():
                return say("This piece is out of the game.")
            case rules.RaceEnd(winners, squares):
                return self._ending(winners, squares)
        return ""

    def rule(self, reason: StrEnum) -> str:
        return self.words.say("That move is not allowed just now.")

    def standing(self, view: RaceView, seat: int) -> Count:
        return Count(view.squares[seat], self._place(view.squares[seat]))

    def progress(self, view: RaceView, seat: int) -> Count:
        if view.rounds_left is not None:
            return self.rounds_left(view.rounds_left)
        n = self.settings.length - view.squares[seat]
        return Count(n, self.words.count("{n} square to go", "{n} squares to go", n))

    def facts(self, view: RaceView, seat: int) -> list[str]:
        say, facts = self.words.say, [self.square(view.squares[seat]).name]
        if self.settings.counters:
            facts.append(self.counters(view.counters[seat]).text)
        if view.out[seat]:
            facts.append(say("out of the game"))
        elif view.waiting[seat]:
            facts.append(say("waiting to be freed"))
        elif view.misses[seat]:
            facts.append(self.words.count("{n} turn to miss", "{n} turns to miss", view.misses[seat]))
        return list(filter(None, facts))

    def middle(self, view: RaceView) -> list[str]:
        return [self._pool(view.pool)] if self.settings.counters else []

    def verdict(self, view: RaceView) -> Verdict:
        why = self._ending(self.match.game.winners or (), view.squares)
        return Verdict(why, [self.standing(view, seat) for seat in range(len(view.squares))])

    def square(self, number: int) -> Square:
        """A plain one, if the pack does not list it."""
        return next((each for each in self.pack.squares if each.number == number), Square(number=number))

    def square_name(self, number: int) -> str:
        name = self.square(number).name
        return self.scored(self._place(number), [name]) if name else self._place(number)

    def _place(self, number: int) -> str:
        return self.words.say("Square {n}", n=number) if number else self.words.say("The start")

    def _pool(self, n: int) -> str:
        return self.words.count("The pool has {n} counter.", "The pool has {n} counters.", n)

    def _moved(self, event: rules.Moved) -> str:
        say, n = self.words.say, event.to
        where = say("On to square {n}.", n=n) if n > event.origin else say("Back to square {n}.", n=n)
        where = where if n else say("Back to the start.")
        match event.why:
            case "throw" | "go" | "move" | "back":
                return where if n != event.origin else ""
            case "exact" if n == event.origin:
                return say("Too many! It takes an exact throw to finish.")
            case "exact" | "restart":
                why = say("Too many! It takes an exact throw to finish.")
            case "count-back":
                why = say("Too many! The rest are counted backwards.")
            case "repeat":
                why = say("The same throw again!")
            case "first-throw":
                why = say("A special first throw!")
            case "return":
                why = say("That square is taken.")
            case "swap" if self.match.is_you(event.seat):
                why = say("Your square is taken, so you change places.")
            case "swap":
                why = say("{player} was there, and must change places.", player=self.seat_name(event.seat))
            case "out":
                why = say("In our short game, nobody is out.")
            case _:
                assert_never(event.why)
        return joined([why, where], " ")

    def _ending(self, winners: tuple[int, ...], squares: tuple[int, ...]) -> str:
        say = self.words.say
        if not winners:
            return say("Nobody can go on, so the game is a draw.")
        if squares[winners[0]] == self.settings.length:
            return say("The first to reach the last square wins.")
        if squares.count(max(squares)) > 1:
            return say("That was the last round. Of those in the lead, the first to get there wins.")
        return say("That was the last round. Whoever is furthest along wins.")


def _invitation(words: Words, settings: RaceSettings) -> str:
    if settings.teetotum:
        return words.say("Touch the teetotum to spin it.")
    return words.say("Touch the dice to throw.")


def _rulings(words: Words, pack: Pack, settings: RaceSettings) -> Iterator[str]:
    """Only those that this board can call for."""
    say, deeds = words.say, {effect.do for square in pack.squares for effect in square.effects}
    yield {
        "reach": say("A throw that would pass the last square stops on it."),
        "exact": say("A throw that would pass the last square is lost."),
        "count-back": say("A throw that would pass the last square is counted back from it."),
        "restart": say("A throw that would pass the last square sends you back to the start."),
    }[settings.finish]
    yield {
        "share": say("Pieces may share a square."),
        "swap": say("If you land on another piece, it goes to where your turn began."),
        "return": say("If you land on another piece, you go back to where your turn began."),
    }[settings.occupied]
    if deeds & {"go", "move", "back"}:
        yield say("When one square sends you to another, you do not obey the second.")
    if settings.counters:
        yield say("If you are short of counters, pay what you have and play on. The winner takes the pool.")
    if deeds & {"wait", "out"}:
        yield say("If everyone is waiting or out, the whole game is a draw.")
    yield on_screen(
        say(
            "Our short game lasts only some rounds. If nobody has finished, whoever is furthest along wins, "
            "or else the first of them to get there."
        )
    )
    if deeds & {"wait", "miss"}:
        yield on_screen(say("In our short game, nobody waits for more than two turns."))
    if "out" in deeds:
        yield on_screen(say("In our short game, a piece that would be out starts again."))
