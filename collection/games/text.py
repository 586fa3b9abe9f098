"""What is said about a game, and the steps by which a person makes a move.

Touch, the keypad, speech, hints and the tour all work from `Text.choices`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from collection.games.match import Match
from collection.games.rules import Event, HandView, Move
from collection.interface.words import SOURCE, Words
from collection.model.language import InLanguage
from collection.model.pack import Card, Pack

V = TypeVar("V")
Chosen = tuple[str, ...]  # the keys of the steps taken so far


@dataclass(frozen=True)
class Choice:
    key: str  # names a thing on the table, as KIND or KIND:WHICH; any other key becomes a button
    label: str
    move: Move | None = None  # None leads to another step
    card: str | None = ""  # the card that pictures it; None is a card's back
    detail: str = ""
    deed: str = ""  # the whole move in words, where the label is not
    seat: int | None = None  # whose it is, when several may move
    by_hand_only: bool = False  # it adds nothing for someone who goes by names


class Step(NamedTuple):
    prompt: str
    choices: Sequence[Choice] = ()
    suggested: str = ""  # the key of the one obvious thing to do, if there is one
    refusals: Mapping[str, str] = {}  # by key or kind: the rule that forbids touching something else
    is_open: bool = False  # to point at any answer would give it away


class Way(NamedTuple):
    """A way to play. The first is the short game."""

    key: str
    name: str
    short: bool = False
    lengths: Mapping[str, int] = {}
    untimed: bool = False


class Lesson(NamedTuple):
    """One of the three pictures that teach a game."""

    line: str
    cards: Sequence[str | None]  # with none, the icon stands alone
    icon: str


class ScreenRuling(InLanguage):
    """One about our short game or the computer, which a game on paper has no use for."""


def on_screen(ruling: str) -> ScreenRuling:
    return ScreenRuling(ruling, getattr(ruling, "language", SOURCE), getattr(ruling, "parts", ()))


class About(NamedTuple):
    """A family, away from the table."""

    goal: str
    outline: str  # how to play, for a record that has no rules of its own
    lessons: tuple[Lesson, Lesson, Lesson]
    rulings: Sequence[str]
    ways: Sequence[Way]
    levels: Mapping[str, str]


class Marks(NamedTuple):
    """What the rules add to a card's name and picture."""

    kin: str  # the same on cards that belong together, which share an ornament if they have no picture
    tag: str = ""  # a word or two, printed large
    gloss: str = ""  # under the name, unless the card has a second line of its own
    instruction: str = ""
    is_wild: bool = False
    is_typical: bool = True  # fit to stand for the pack, away from the table


class Count(NamedTuple):
    number: int
    text: str


class Verdict(NamedTuple):
    why: str
    scores: Sequence[Count]


@dataclass
class Text(ABC, Generic[V]):
    """The pack and the names that it is given are safe under covers."""

    words: Words
    pack: Pack
    match: Match
    card_name: Callable[[str], str]
    seat_name: Callable[[int], str]
    by_name: bool = False  # the person chooses things by what they are called, not by where they lie
    discreet: bool = False  # others can read it, so it must not hint at what a hand holds

    @staticmethod
    @abstractmethod
    def about(words: Words, pack: Pack) -> About: ...

    @staticmethod
    @abstractmethod
    def marks(words: Words, card: Card) -> Marks: ...

    @abstractmethod
    def choices(self, view: V, chosen: Chosen) -> Step: ...

    @abstractmethod
    def narration(self, event: Event) -> str:
        """It names no card that is hidden from anyone who may hear it."""

    @abstractmethod
    def rule(self, reason: StrEnum) -> str: ...

    @abstractmethod
    def standing(self, view: V, seat: int) -> Count:
        """The one figure that tells how a seat is doing."""

    @abstractmethod
    def progress(self, view: V, seat: int) -> Count:
        """What is left to play."""

    @abstractmethod
    def facts(self, view: V, seat: int) -> list[str]:
        """What else lies before a seat."""

    @abstractmethod
    def middle(self, view: V) -> list[str]:
        """What lies in the middle, in sentences."""

    @abstractmethod
    def verdict(self, view: V) -> Verdict: ...

    def describe(self, view: V) -> list[str]:
        lines = [
            self.scored(self.seat_name(seat), [self.standing(view, seat).text, *self.facts(view, seat)])
            for seat in range(self.match.game.players)
        ]
        return [*self.hand(view), *self.middle(view), *lines]

    def hand(self, view: V) -> list[str]:
        if not isinstance(view, HandView) or view.seat is None:
            return []
        if not view.hand:
            return [self.words.say("Your hand is empty.")]
        cards = self.words.listed([self.card_name(card) for card in view.hand])
        return [self.words.say("In your hand: {cards}.", cards=cards)]

    def steps_to(self, move: Move, view: V, chosen: Chosen = ()) -> list[Choice]:
        """The fewest choices that make this move. Empty if none do."""
        paths: list[list[Choice]] = [[]]
        seen: set[frozenset[str]] = set()
        for path in paths:
            keys = (*chosen, *(choice.key for choice in path))
            for choice in self.choices(view, keys).choices:
                if choice.move == move:
                    return [*path, choice]
                if choice.move is None and (taken := frozenset((*keys, choice.key))) not in seen:
                    seen.add(taken)
                    paths.append([*path, choice])
        return []

    def scored(self, player: str, facts: Sequence[str]) -> str:
        return self.words.say("{player}: {score}", player=player, score=self.words.listed(facts))

    def cards(self, n: int) -> Count:
        return Count(n, self.words.count("{n} card", "{n} cards", n))

    def cards_left(self, n: int) -> Count:
        return Count(n, self.words.count("{n} card left", "{n} cards left", n))

    def counters(self, n: int) -> Count:
        return Count(n, self.words.count("{n} counter", "{n} counters", n))

    def rounds_left(self, n: int) -> Count:
        return Count(n, self.words.count("{n} round left", "{n} rounds left", n))

    def face_up(self, card: str) -> str:
        return self.words.say("{card} face up", card=self.card_name(card))


def which(key: str) -> str:
    """`hand:3` gives `3`."""
    return key.partition(":")[2]


def usual_ways(words: Words) -> list[Way]:
    return [Way("short", words.say("Our short game"), short=True), Way("whole", words.say("The whole pack"))]


def usual_levels(words: Words) -> dict[str, str]:
    return {"random": words.say("Muddled"), "gentle": words.say("Gentle"), "sharp": words.say("Sharp")}
