"""The time between one card and the next, in which anyone may call.

The computers' paces are chosen to make a fair game, not measured from people.
"""

from random import Random
from typing import NamedTuple

from collection.games.family import Pace, Players, Turn
from collection.games.rules import Game, Move, Refused
from collection.games.snap.moves import Call, Pass, Settle, SnapReason, SnapView, TurnUp

_BETWEEN_CARDS, _SOONEST, _AFTER_A_CALL = 2.2, 0.9, 0.7
_LISTENING = 0.3  # after the first call, for touches that came as early but are still on their way


class _Reflexes(NamedTuple):
    fastest: int  # ms
    usual: int
    slowest: int
    on_a_match: float  # the chance of calling
    on_no_match: float


REFLEXES = {
    "random": _Reflexes(200, 1200, 2200, 0.5, 0.5),
    "gentle": _Reflexes(1100, 1600, 2200, 0.85, 0.01),  # a child
    "sharp": _Reflexes(450, 700, 1200, 1, 0),  # an adult
    "eager": _Reflexes(400, 400, 400, 1, 1),  # a child who calls on every card, to show that it does not pay
}


def reaction_ms(level: str, rng: Random) -> int:
    """How long after a card shows this level would touch its button."""
    reflexes = REFLEXES[level]
    return round(rng.triangular(reflexes.fastest, reflexes.slowest, reflexes.usual))


def intended_call(level: str, view: SnapView, seat: int, rng: Random) -> Call | None:
    """The seat's call on the card just turned up, timed from when it showed. Ask once for each card."""
    if not view.can_call or view.out[seat] or seat in view.calls:
        return None
    chance = REFLEXES[level].on_a_match if view.matching else REFLEXES[level].on_no_match
    return Call(reaction_ms(level, rng)) if rng.random() < chance else None


class Race(Pace[SnapView]):
    """Times are counted from the moment that the card showed its face."""

    def __init__(self, game: Game[SnapView], players: Players) -> None:
        super().__init__(game, players)
        self._view = view = game.view(None)
        self._seconds, self._next_card = 0.0, _BETWEEN_CARDS if view.can_call else _AFTER_A_CALL
        self._first_call: float | None = 0 if view.calls else None
        calls = [
            (level and intended_call(level, view, seat, players.rng), seat)
            for seat, level in enumerate(players.levels)
        ]
        self._intended = sorted((call.ms, seat) for call, seat in calls if call)
        self.could_match = view.can_call and sum(map(bool, (*view.up, view.pool))) > 1
        self._needs_a_touch = view.turn in self.people and not view.last_turn_played
        self._has_passed = False

    @property
    def asked(self) -> list[int]:
        return self.people

    @property
    def is_open(self) -> bool:
        """Whether people who need time have still to say if there is a match."""
        is_settled = self._has_passed or self._first_call is not None
        anyone_in = any(not self._view.out[seat] for seat in self.people)
        return self.players.need_time and self.could_match and anyone_in and not is_settled

    @property
    def wants_a_card(self) -> bool:
        return self._needs_a_touch and not self.is_open and self._first_call is None

    @property
    def is_waiting(self) -> bool:
        return self.is_open or self.wants_a_card

    @property
    def is_timed(self) -> bool:
        return super().is_timed or (bool(self._intended) and not self.is_open)

    def advance(self, seconds: float) -> Turn | None:
        self._seconds += seconds
        is_time_up = self._first_call is not None and self._seconds >= self._first_call + _LISTENING
        # A computer that was reaching for its button still gets there.
        if (
            self._intended
            and not self.is_open
            and (is_time_up or self._intended[0][0] <= self._seconds * 1000)
        ):
            ms, seat = self._intended.pop(0)
            return self._called(seat, ms)
        is_held_up = self.is_waiting or self._intended or self._first_call is not None
        if self.game.turn is None or not (
            is_time_up or (not is_held_up and self._seconds >= self._next_card)
        ):
            return None
        return self.game.turn, Settle() if is_time_up else TurnUp()

    def take(self, seat: int, move: Move, late: float) -> Turn | None:
        reason = None if move == Pass() else self.game.refusal(seat, move)
        if reason == SnapReason.ALREADY_CALLED or (isinstance(move, Call) and self._seconds + late < 0):
            return None  # the same call again, or one that was meant for the card before
        if reason:
            raise Refused(reason)
        if self.is_open:  # so the computers have not been racing
            self._seconds = max([self._seconds, _SOONEST, *(ms / 1000 for ms, _ in self._intended)])
            self._intended = [] if isinstance(move, Call) else self._intended
        if isinstance(move, Call):
            return self._called(seat, round((self._seconds + late) * 1000))
        self._has_passed, self._needs_a_touch = True, False
        self.hurry()
        return None

    def hint(self, seat: int) -> Move | None:
        if self._view.can_call and self._view.matching:
            return Call(0)
        return Pass() if self.is_open else TurnUp() if self.wants_a_card else None

    def hurry(self) -> None:
        """A card always stays long enough to be seen, and for a computer that has seen a match to call."""
        self._next_card = _SOONEST if self.could_match else 0

    def _called(self, seat: int, ms: int) -> Turn:
        if self._first_call is None:
            self._first_call = self._seconds
        return seat, Call(ms)
