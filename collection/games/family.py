"""What a family of rules is made of. It has no defaults, so the type checker finds anything left out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple

from collection.errors import CollectionError
from collection.games.rules import Game, Move, ViewT
from collection.model.pack import Pack
from collection.model.problems import Problem

LEVELS = ("random", "gentle", "sharp")

Strategy = Callable[[Pack, ViewT, Random], Move]  # given a view and never the game, so it cannot cheat
Turn = tuple[int, Move]  # a seat, and its move


class Deal(NamedTuple):
    """The part of a pack that is played with, and the options that its game is given."""

    pack: Pack
    options: Mapping[str, int] = {}


@dataclass
class Players:
    levels: Sequence[str | None]  # by seat; None is a person
    rng: Random
    choose: Callable[[int, str], Move]  # a seat's move at a level
    need_time: bool = False  # so nobody may be raced


class Pace(Generic[ViewT]):
    """The time from one turn to the next. In this, the usual kind, it ends when that seat moves."""

    def __init__(self, game: Game[ViewT], players: Players) -> None:
        self.game, self.players = game, players
        self.people = [seat for seat, level in enumerate(players.levels) if level is None]

    @property
    def asked(self) -> list[int]:
        """The people who may move now."""
        return [seat for seat in self.people if seat == self.game.turn]

    @property
    def is_waiting(self) -> bool:
        """Whether nothing more happens until a person moves."""
        return bool(self.asked)

    @property
    def is_timed(self) -> bool:
        """Whether a move may fall due while nobody touches anything."""
        return not self.is_waiting

    def advance(self, seconds: float) -> Turn | None:
        """The move that is due once this much more time has passed."""
        seat = self.game.turn
        level = None if seat is None or self.is_waiting else self.players.levels[seat]
        return None if seat is None or level is None else (seat, self.players.choose(seat, level))

    def take(self, seat: int, move: Move, late: float) -> Turn | None:
        """What to do about a person's move, made `late` seconds after the last `advance`."""
        return seat, move

    def hint(self, seat: int) -> Move | None:
        return self.players.choose(seat, "sharp")

    def hurry(self) -> None:
        """The people do not want to wait."""


@dataclass(frozen=True)
class Family(Generic[ViewT]):
    game: Callable[..., Game[ViewT]]
    lengths: tuple[str, ...]  # the options by which players may agree a game's length
    player_range: Callable[[Pack], range]
    fewest_at_a_kiosk: int  # seats, since some games are no contest for two
    problems: Callable[[Pack], Iterable[Problem]]  # why a pack cannot be played
    advice: Callable[[Pack], Iterable[Problem]]  # likely slips in a pack that can
    short_game: Callable[[Pack, int, Random], Deal]  # for this many players
    pace: type[Pace[Any]]
    levels: Mapping[str, Strategy[ViewT] | None]  # None makes any legal move

    def check_level(self, level: str) -> None:
        if level not in self.levels:
            raise CollectionError(
                f"There is no level called '{level}'. Choose from {', '.join(self.levels)}."
            )
