"""The rules of questions and answers: a right answer takes a counter from the kitty, and a wrong one pays.

An answer goes by an id, so that a game can change its language: `kent` is that card's right answer, and
`kent:2` is its second wrong one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from random import Random

from collection.games.checks import on_cards, once_a_pack, repeated_ids, require_playable
from collection.games.family import Deal, Family, Pace
from collection.games.rules import End, Event, Game, Move, Pile, Reason, Start, leaders
from collection.model.families.questions import QuestionsSettings
from collection.model.folding import folded
from collection.model.pack import Card, Pack
from collection.model.problems import Code, Problem

MOST_PLAYERS = 8
MOST_ANSWERS = 4
SHORT_GAME = 12  # questions at the most, before any tie-break
TIE_BREAKS = 4  # rounds at the most, in the short game
KNOWS = {"gentle": 0.35, "sharp": 0.8}  # the chance of knowing an answer; otherwise a computer guesses

FEW_QUESTIONS = Code(
    "few-questions", "At least two cards need both a question and an answer. Give them those."
)
NO_WRONG_ANSWER = Code(
    "no-wrong-answer",
    "Every card has the same answer, so these have no wrong one to offer: {cards}. Give them one.",
)
UNASKED = Code("unasked", "Left out of the game, for want of a question or an answer: {cards}.")
WRONG_IS_RIGHT = Code("wrong-is-right", "A wrong answer repeats another answer, and is left out: {cards}.")


@dataclass(frozen=True, slots=True)
class Answer(Move):
    place: int  # among those offered


@dataclass(frozen=True, slots=True)
class Started(Start):
    rounds: int  # at the most


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    name, seconds = "deal", 4
    dealer: int
    stack: Pile
    counters: tuple[int, ...]
    kitty: int


@dataclass(frozen=True, slots=True)
class Asked(Event):
    name, seconds = "question", 6
    seat: int
    card: str
    answers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Answered(Event):
    name, seconds = "answer", 4
    seat: int
    card: str
    place: int
    right_place: int
    gain: int  # 1, -1, or 0 from a player who has nothing to pay or is in a tie-break

    @property
    def is_right(self) -> bool:
        return self.place == self.right_place


@dataclass(frozen=True, slots=True)
class TieBreak(Event):
    """One more question for each of the leaders."""

    name, seconds = "tie_break", 4
    seats: tuple[int, ...]  # in playing order
    stack: Pile


@dataclass(frozen=True, slots=True)
class QuestionsEnd(End):
    counters: tuple[int, ...]
    kitty: int


@dataclass(frozen=True, slots=True)
class QuestionsView:
    """It is the same for every seat. Whether a computer knows the answer is settled only as it moves."""

    turn: int | None
    card: str | None  # being asked. Its name and story may give the answer away
    answers: tuple[str, ...]  # shuffled
    counters: tuple[int, ...]
    kitty: int
    stack: int  # questions that may still come
    tied: tuple[int, ...]  # the seats in the latest tie-break


def likeness(answer: str) -> str:
    """The same for answers that a player would take to be the same."""
    return " ".join(folded(answer).split()).strip(".!。") or answer


def wording(pack: Pack, answer: str) -> str:
    card, _, place = answer.partition(":")
    return pack.card(card).answers[int(place or 0)]


class _Answers:
    def __init__(self, pack: Pack) -> None:
        # A card whose words are under a cover sits out, like one that was never finished.
        cards = [card for card in pack.cards if card.question and card.answer]
        self.own = {card.id: _distinct(card) for card in cards}
        self.right = {likeness(card.answer): card.id for card in cards}
        self._by_kind = {
            kind: [each for each in self.right if _has_figures(each) == kind] for kind in (False, True)
        }

    def offered(self, card: str, rng: Random) -> tuple[str, ...]:
        """A date among towns would fool nobody, so answers of the right one's kind are borrowed first."""
        found = dict(self.own[card])
        kind = _has_figures(next(iter(found)))
        for others in (self._by_kind[kind], self._by_kind[not kind]):
            if len(found) < MOST_ANSWERS:
                for each in rng.sample(others, min(len(others), MOST_ANSWERS)):
                    if len(found) < MOST_ANSWERS:
                        found.setdefault(each, self.right[each])
        answers = list(found.values())
        rng.shuffle(answers)
        return tuple(answers)


def _distinct(card: Card) -> dict[str, str]:
    """The ids of a card's own answers, by likeness, with the right one first."""
    found: dict[str, str] = {}
    for place, answer in enumerate(card.answers):
        if answer:
            found.setdefault(likeness(answer), f"{card.id}:{place}" if place else card.id)
    return found


def _has_figures(answer: str) -> bool:
    return any(map(str.isdigit, answer))


_answers = once_a_pack(_Answers)


def offered_answers(pack: Pack, rng: Random) -> dict[str, list[str]]:
    """For each card that can be asked, the wordings to choose among."""
    answers = _answers(pack)
    return {card: [wording(pack, each) for each in answers.offered(card, rng)] for card in answers.own}


class Questions(Game[QuestionsView]):
    def __init__(
        self,
        pack: Pack,
        players: int,
        seed: int,
        *,
        dealer: int = 0,
        rounds: int | None = None,
        tie_breaks: int = 0,
    ) -> None:
        require_playable(pack, problems(pack))
        super().__init__(players, seed, dealer, player_range(pack))
        settings, self._answers = pack.settings_as(QuestionsSettings), _answers(pack)
        cards = list(self._answers.own)
        rounds = min(rounds or len(cards), len(cards) // players)
        self._stack = self._rng.sample(cards, rounds * players)
        self._spare = sorted(set(cards) - set(self._stack))
        self._tie_breaks = tie_breaks
        self._tied: tuple[int, ...] = ()
        self._counters, self._kitty = [settings.counters] * players, settings.kitty
        dealt = Dealt(dealer, tuple(self._stack), tuple(self._counters), self._kitty)
        self._asked: Asked | None = None
        self.opening = (Started(players, rounds), dealt, self._ask(self._left_of(dealer)))

    def view(self, seat: int | None) -> QuestionsView:
        self._check_viewer(seat)
        card, answers = (self._asked.card, self._asked.answers) if self._asked else (None, ())
        return QuestionsView(
            self.turn, card, answers, tuple(self._counters), self._kitty, len(self._stack), self._tied
        )

    def _legal_moves(self, seat: int) -> list[Move]:
        return [Answer(place) for place in range(len(self._asked.answers if self._asked else ()))]

    def _refusal(self, seat: int, move: Move) -> StrEnum | None:
        return None if move in self._legal_moves(seat) else Reason.UNKNOWN_MOVE

    def _apply(self, seat: int, move: Move) -> list[Event]:
        assert isinstance(move, Answer)
        assert self._asked is not None
        right = self._asked.answers.index(self._asked.card)
        gain = 1 if move.place == right else 0 if self._tied else -min(1, self._counters[seat])
        self._counters[seat] += gain
        self._kitty -= gain
        answered = Answered(seat, self._asked.card, move.place, right, gain)
        if self._tied:
            if self._stack:
                return [answered, self._ask(self._tied[-len(self._stack)])]
        elif seat != self.dealer or (self._stack and self._kitty >= self.players):
            return [answered, self._ask(self._left_of(seat))]
        if tie_break := self._break_tie():
            return [answered, tie_break, self._ask(self._tied[0])]
        self._asked = None
        winners = self._finish(leaders(self._counters))
        return [answered, QuestionsEnd(winners, tuple(self._counters), self._kitty)]

    def _break_tie(self) -> TieBreak | None:
        """Each leader is asked as often as the others, so the order of play favours nobody."""
        top = leaders(self._counters)
        if not (self._tie_breaks and 1 < len(top) <= min(self._kitty, len(self._spare))):
            return None
        self._tie_breaks -= 1
        self._tied = tuple(seat for seat in self._round_from_left(self.dealer) if seat in top)
        self._stack = self._rng.sample(self._spare, len(top))
        self._spare = [card for card in self._spare if card not in self._stack]
        return TieBreak(self._tied, tuple(self._stack))

    def _ask(self, seat: int) -> Asked:
        self.turn, card = seat, self._stack.pop(0)
        self._asked = Asked(seat, card, self._answers.offered(card, self._rng))
        return self._asked


def _right_answer(view: QuestionsView) -> Move:
    return Answer(view.answers.index(view.card))


def _answer(knows: float, pack: Pack, view: QuestionsView, rng: Random) -> Move:
    return _right_answer(view) if rng.random() < knows else Answer(rng.randrange(len(view.answers)))


class TrueHints(Pace[QuestionsView]):
    def hint(self, seat: int) -> Move:
        """The usual hint is a sharp computer's move, which here is sometimes wrong."""
        return _right_answer(self.game.view(seat))


def player_range(pack: Pack) -> range:
    return range(2, min(MOST_PLAYERS, len(_answers(pack).own)) + 1)


@once_a_pack
def problems(pack: Pack) -> list[Problem]:
    answers, found = _answers(pack), repeated_ids(pack)
    if len(answers.own) < 2:
        found.append(FEW_QUESTIONS.at("cards"))
    elif len(answers.right) == 1:
        alone = (card for card in pack.cards if len(answers.own.get(card.id, ())) == 1)
        found += on_cards(NO_WRONG_ANSWER, "wrong_1", alone)
    return found


def advice(pack: Pack) -> Iterator[Problem]:
    own = _answers(pack).own
    yield from on_cards(UNASKED, "question", (card for card in pack.cards if card.id not in own))
    repeating = (card for card in pack.cards if len(_distinct(card)) < sum(map(bool, card.answers)))
    yield from on_cards(WRONG_IS_RIGHT, "wrong_1", repeating)


def short_game(pack: Pack, players: int, rng: Random) -> Deal:
    return Deal(pack, {"rounds": SHORT_GAME // players, "tie_breaks": TIE_BREAKS})


FAMILY = Family[QuestionsView](
    game=Questions,
    lengths=(),
    player_range=player_range,
    fewest_at_a_kiosk=2,
    problems=problems,
    advice=advice,
    short_game=short_game,
    pace=TrueHints,
    levels={"random": None} | {level: partial(_answer, knows) for level, knows in KNOWS.items()},
)
