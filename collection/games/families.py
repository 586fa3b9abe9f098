"""From a pack to its family of rules. A new family is entered here."""

from random import Random
from typing import Any, assert_never

from collection.errors import CollectionError
from collection.games.checks import common_advice, story_problems
from collection.games.family import Family
from collection.games.look_alikes import likenesses
from collection.games.rules import Game
from collection.model.pack import Pack
from collection.model.problems import Problem

MOST_SEATS = 8  # at one screen


def family_of(pack: Pack) -> Family[Any]:
    """Each is imported when it is first needed: together they would add a tenth to a start."""
    match family := pack.settings.family:
        case "rummy":
            from collection.games.rummy import rules as rummy

            return rummy.FAMILY
        case "counters":
            from collection.games.counters import rules as counters

            return counters.FAMILY
        case "happy-families":
            from collection.games.happy_families import rules as happy_families

            return happy_families.FAMILY
        case "snap":
            from collection.games.snap import rules as snap

            return snap.FAMILY
        case "old-maid":
            from collection.games.old_maid import rules as old_maid

            return old_maid.FAMILY
        case "race":
            from collection.games.race import rules as race

            return race.FAMILY
        case "lotto":
            from collection.games.lotto import rules as lotto

            return lotto.FAMILY
        case "questions":
            from collection.games.questions import rules as questions

            return questions.FAMILY
        case _:
            assert_never(family)


def new_game(pack: Pack, players: int, seed: int, *, dealer: int = 0, **lengths: int) -> Game[Any]:
    for name in lengths:
        if name not in family_of(pack).lengths:
            raise CollectionError(f"'{pack.id}' is not played to a number of {name}. Leave the {name} out.")
    return family_of(pack).game(pack, players, seed, dealer=dealer, **lengths)


def dealt(
    pack: Pack, players: int, seed: int, dealer: int, *, short: bool = False, **lengths: int | None
) -> tuple[Pack, Game[Any]]:
    """The part of the pack that is played with, and its game."""
    agreed = {name: value for name, value in lengths.items() if value is not None}
    if short and agreed:
        raise CollectionError(f"The short game has its own length. Leave the {next(iter(agreed))} out.")
    if short and not pack_problems(pack) and players in player_range(pack):
        part, options = family_of(pack).short_game(pack, players, Random(f"short {seed}"))
        if not pack_problems(part) and players in player_range(part):  # a very small pack is played whole
            return part, family_of(pack).game(part, players, seed, dealer=dealer, **options)
    return pack, new_game(pack, players, seed, dealer=dealer, **agreed)


def player_range(pack: Pack) -> range:
    """How many the rules allow, which may be more than a screen can seat."""
    return family_of(pack).player_range(pack)


def seat_range(pack: Pack) -> range:
    """How many a kiosk seats."""
    allowed = player_range(pack)
    fewest = max(allowed.start, min(family_of(pack).fewest_at_a_kiosk, allowed.stop - 1))
    return range(fewest, min(allowed.stop, MOST_SEATS + 1))


def pack_problems(pack: Pack) -> list[Problem]:
    """Why the pack cannot be published. Empty if it can."""
    return [*family_of(pack).problems(pack), *story_problems(pack)]


def pack_advice(pack: Pack) -> list[Problem]:
    """Oddities of a playable pack that a curator should hear of, in case they are slips."""
    return [*common_advice(pack), *likenesses(pack), *family_of(pack).advice(pack)]
