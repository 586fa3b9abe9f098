"""Checks on a pack that hold whatever its family."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

from collection.errors import CollectionError
from collection.model.pack import FAMILIES, Card, Pack
from collection.model.problems import Code, Items, Problem, line

T = TypeVar("T")
_ENGLISH = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

REPEATED_ID = Code("repeated-id", 'The id "{id}" is used by {count} {items}. Give each its own.')
NO_SUCH_STORY = Code(
    "no-such-story",
    'The card {card} leads to the story "{story}", which is not in the pack. '
    "Add the story, or take it off the card.",
    "The card {card} leads to a story that has been removed. Choose another, or none.",
)
IGNORED_FIELD = Code("ignored-field", "Only {family} uses '{field}', so it is ignored on: {cards}.")
NO_PICTURE = Code("no-picture", "No picture, so shown by name alone: {cards}.")
NO_PROVENANCE = Code(
    "no-provenance",
    "There is no provenance to tell visitors that some cards are not attested: {cards}.",
    "Under Settings, nothing yet tells visitors that some cards are not attested: {cards}.",
)
UNUSED_JOKERS = Code("unused-jokers", "Jokers are left out of this game: {cards}.")


class _Same:
    """A key that is equal only for the very same pack: to compare two takes as long as a game."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    def __hash__(self) -> int:
        return id(self.pack)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.pack is self.pack


def once_a_pack(work: Callable[[Pack], T]) -> Callable[[Pack], T]:
    """For what every game of a playtest would otherwise work out again. The result must not be changed."""
    remembered = lru_cache(2)(lambda key: work(key.pack))
    return lambda pack: remembered(_Same(pack))


def without_jokers(pack: Pack) -> list[Card]:
    """The cards dealt in a game that has no use for jokers: those stay in the box."""
    return [card for card in pack.cards if not card.joker]


def card_problem(code: Code, card: Card, field: str, **values: str | int | Items) -> Problem:
    """At one of a card's fields. The wording may name the `{card}`."""
    return code.at(f"cards.{card.id}.{field}", card=Items("cards", (card.id,)), **values)


def gives_another_amount(card: Card, words: str, language: str) -> bool:
    numbers = {int(each) for each in re.findall(r"(?<!\d)\d{1,2}(?!\d)", words)}
    if language.partition("_")[0] == "en":
        said = re.findall(r"\w+", words.casefold())
        numbers |= {at for at, each in enumerate(_ENGLISH, 1) if each in said}
    return bool(numbers) and card.amount not in numbers


def repeated_ids(pack: Pack) -> list[Problem]:
    return _repeated("cards", (card.id for card in pack.cards))


def story_problems(pack: Pack) -> list[Problem]:
    stories = [story.id for story in pack.stories]
    return _repeated("stories", stories) + [
        card_problem(NO_SUCH_STORY, card, "story", story=card.story)
        for card in pack.cards
        if card.story is not None and card.story not in stories
    ]


def _repeated(field: str, ids: Iterable[str]) -> list[Problem]:
    return [REPEATED_ID.at(field, id=id, count=n, items=field) for id, n in Counter(ids).items() if n > 1]


def require_playable(pack: Pack, problems: list[Problem]) -> None:
    if problems:
        raise CollectionError(f"The pack '{pack.id}' cannot be played. {' '.join(map(line, problems))}")


def on_cards(code: Code, field: str, cards: Iterable[Card], /, **values: str | int) -> Iterator[Problem]:
    """One problem for all of the `{cards}`, if there are any, at the first one's field."""
    if ids := tuple(card.id for card in cards):
        yield code.at(f"cards.{ids[0]}.{field}", cards=Items("cards", ids), **values)


def unused_jokers(pack: Pack) -> Iterator[Problem]:
    return on_cards(UNUSED_JOKERS, "joker", (card for card in pack.cards if card.joker))


def common_advice(pack: Pack) -> Iterator[Problem]:
    for field in Card.model_fields:
        using = [name for name, family in FAMILIES.items() if field in family.editing.card_fields]
        # Each family says for itself what becomes of copies and jokers.
        if using and pack.settings.family not in using and field not in ("copies", "joker"):
            cards = (card for card in pack.cards if getattr(card, field))
            yield from on_cards(IGNORED_FIELD, field, cards, family=" or ".join(using), field=field)
    if any(card.picture for card in pack.cards):
        yield from on_cards(NO_PICTURE, "picture", (card for card in pack.cards if not card.picture))
    if not pack.provenance and (unattested := tuple(card.id for card in pack.cards if not card.attested)):
        yield NO_PROVENANCE.at("provenance", cards=Items("cards", unattested))
