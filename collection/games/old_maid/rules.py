"""The rules of Old Maid: draw unseen to make pairs, and do not be left with the odd card."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import ClassVar

from collection.games.checks import on_cards, repeated_ids, require_playable, without_jokers
from collection.games.family import LEVELS, Deal, Family, Pace
from collection.games.rules import Dealt, End, Event, Game, HandView, Move, Pile, Reason, Start
from collection.model.pack import Pack
from collection.model.problems import Code, Problem

MOST_PLAYERS = 6
SHORT_GAME = 14  # pairs, less one for each player

NOT_ONE_ODD = Code("not-one-odd", "Just one card must be the odd one, and {count} are marked so. Mark one.")
NO_PAIRS = Code("no-pairs", "No two cards are alike. List each picture once, and give it two copies.")
SPARE_CARD = Code("spare-card", "A spare card, which sits out: {cards}.")


@dataclass(frozen=True, slots=True)
class Take(Move):
    place: int  # in the hand that is held out, which is shuffled first


@dataclass(frozen=True, slots=True)
class Started(Start):
    odd: str


@dataclass(frozen=True, slots=True)
class Taken(Event):
    name, seconds = "draw", 3.5
    json_keys: ClassVar[dict[str, str | None]] = {"giver": "from"}
    seat: int
    giver: int
    place: int
    card: str


@dataclass(frozen=True, slots=True)
class Paired(Event):
    name, seconds = "pair", 2.5
    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class OldMaidEnd(End):
    loser: int

    @property
    def is_decisive(self) -> bool:
        return True  # it is played to find one loser


@dataclass(frozen=True, slots=True)
class OldMaidView(HandView):
    pairs: tuple[Pile, ...]  # by seat: one card of each, in the order laid
    giver: int | None  # whose hand is held out


class OldMaid(Game[OldMaidView]):
    def __init__(self, pack: Pack, players: int, seed: int, *, dealer: int = 0) -> None:
        require_playable(pack, problems(pack))
        super().__init__(players, seed, dealer, player_range(pack))
        self._order = _dealt_cards(pack)
        odd = next(card.id for card in pack.cards if card.odd)
        self.opening = (Started(players, odd), *self._deal())
        self._pass_turn(dealer)

    def view(self, seat: int | None) -> OldMaidView:
        self._check_viewer(seat)
        return OldMaidView(
            seat=seat,
            turn=self.turn,
            hand=() if seat is None else tuple(sorted(self._held[seat], key=self._order.index)),
            hand_sizes=tuple(map(len, self._held)),
            pairs=tuple(map(tuple, self._pairs)),
            giver=None if self.turn is None else self._giver(self.turn),
        )

    def _legal_moves(self, seat: int) -> list[Move]:
        return [Take(place) for place in range(len(self._held[self._giver(seat)]))]

    def _refusal(self, seat: int, move: Move) -> StrEnum | None:
        return None if move in self._legal_moves(seat) else Reason.UNKNOWN_MOVE

    def _apply(self, seat: int, move: Move) -> list[Event]:
        assert isinstance(move, Take)
        giver = self._giver(seat)
        self._rng.shuffle(self._held[giver])
        self._held[seat].append(card := self._held[giver].pop(move.place))
        return [Taken(seat, giver, move.place, card), *self._lay_pairs(seat), *self._pass_turn(seat)]

    def _deal(self) -> list[Event]:
        # A small pack can fall into pairs at once, which would be a game with no move in it.
        while True:
            cards = list(self._order)
            self._rng.shuffle(cards)
            self._held = self._deal_round(cards)
            self._pairs: list[list[str]] = [[] for _ in self._held]
            events: list[Event] = [Dealt(self.dealer, tuple(map(tuple, self._held)))]
            events += (pair for seat in self._round_from_left(self.dealer) for pair in self._lay_pairs(seat))
            if sum(map(bool, self._held)) > 1:
                return events

    def _lay_pairs(self, seat: int) -> list[Event]:
        held = Counter(self._held[seat])
        pairs = [card for card, count in held.items() for _ in range(count // 2)]
        self._held[seat] = [card for card, count in held.items() if count % 2]
        self._pairs[seat] += pairs
        return [Paired(seat, card) for card in pairs]

    def _giver(self, seat: int) -> int:
        """The next player on the right who has cards."""
        return next(other for other in self._round_from_left(seat)[-2::-1] if self._held[other])

    def _pass_turn(self, seat: int) -> list[Event]:
        holding = [other for other in self._round_from_left(seat) if self._held[other]]
        self.turn = holding[0]
        if len(holding) > 1:
            return []
        winners = tuple(other for other in range(self.players) if other not in holding)
        return [OldMaidEnd(self._finish(winners), holding[0])]


def _dealt_cards(pack: Pack) -> list[str]:
    dealt = ((card, 1 if card.odd else 0 if card.joker else card.copies // 2 * 2) for card in pack.cards)
    return [card.id for card, copies in dealt for _ in range(copies)]


def player_range(pack: Pack) -> range:
    return range(2, min(MOST_PLAYERS, len(_dealt_cards(pack))) + 1)


def problems(pack: Pack) -> list[Problem]:
    found = repeated_ids(pack)
    if (odd := sum(card.odd for card in pack.cards)) != 1:
        marked = [card for card in pack.cards if card.odd] or pack.cards
        found.append(NOT_ONE_ODD.at(f"cards.{marked[-1].id}.odd", count=odd))
    if len(_dealt_cards(pack)) == odd:
        found.append(NO_PAIRS.at("cards"))
    return found


def advice(pack: Pack) -> Iterator[Problem]:
    dealt = Counter(_dealt_cards(pack))
    return on_cards(SPARE_CARD, "copies", (card for card in pack.cards if dealt[card.id] < card.copies))


def short_game(pack: Pack, players: int, rng: Random) -> Deal:
    pairs = [card.id for card in without_jokers(pack) if card.copies > 1 and not card.odd]
    chosen = rng.sample(pairs, min(len(pairs), SHORT_GAME - players))
    cards = (card.model_copy(update={"copies": 2}) for card in pack.cards if card.odd or card.id in chosen)
    return Deal(pack.model_copy(update={"cards": tuple(cards)}))


FAMILY = Family[OldMaidView](
    game=OldMaid,
    lengths=(),
    player_range=player_range,
    fewest_at_a_kiosk=2,
    problems=problems,
    advice=advice,
    short_game=short_game,
    pace=Pace,
    levels=dict.fromkeys(LEVELS),  # the cards are drawn unseen, so there is nothing to be good at
)
