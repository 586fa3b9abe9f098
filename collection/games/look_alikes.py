"""Cards that a visitor would take for a match, where the rules do not.

They stop a publish but are no fault in play, so that a release which has them still opens.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from collection.games.checks import on_cards, without_jokers
from collection.model.pack import Card, Pack
from collection.model.problems import Code, Items, Problem
from collection.model.record import Note

LOOK_ALIKE = Code(
    "look-alike",
    "These look alike but would not match in play: {cards}. "
    "List the card once with its number of copies, or give each a name of its own.",
    "These look alike but would not match in play: {cards}. "
    "Make them copies of one card, or give each a name of its own.",
)
LIKE_STAND_IN = Code(
    "like-stand-in",
    "With the note “{note}”, {count} cards would be called “{name}” and yet not match in play. "
    "Give each card that is replaced a note and a stand-in of its own, with a name that no other card has.",
)
SAME_PICTURE = Code("same-picture", "These have the same picture but would not match in play: {cards}.")
NUMBERED = Code(
    "numbered",
    "These differ only by a number, and would not match in play: {cards}. "
    "If they are copies of one card, give them one name.",
)


def _alike(pack: Pack, look: Callable[[Card], Hashable]) -> list[list[Card]]:
    """Only under rules in which like cards match."""
    found = defaultdict(list)
    for card in without_jokers(pack) if "copies" in pack.settings.editing.card_fields else ():
        found[look(card)].append(card)
    return [cards for key, cards in found.items() if key and cards[1:]]


def _name(card: Card) -> tuple[str, ...]:
    return tuple(f"{card.name} {card.subtitle}".casefold().split())


def namesakes(pack: Pack) -> list[list[Card]]:
    return _alike(pack, _name)


def look_alikes(pack: Pack) -> Iterator[Problem]:
    for cards in namesakes(pack):
        yield LOOK_ALIKE.at(f"cards.{cards[-1].id}.name", cards=Items("cards", tuple(e.id for e in cards)))


def likenesses(pack: Pack) -> Iterator[Problem]:
    """Those that may be meant."""

    def unnumbered(card: Card) -> str:
        return re.sub(r"\s*\(?\d+\)?$", "", card.name).casefold() if card.picture else ""

    for code, field, look in (
        (SAME_PICTURE, "picture", lambda card: card.picture),
        (NUMBERED, "name", unnumbered),
    ):
        for cards in _alike(pack, look):
            yield from on_cards(code, field, cards) if len({*map(_name, cards)}) > 1 else ()


def _replacing(notes: tuple[Note, ...]) -> dict[str | None, Note]:
    """By the card's id."""
    replacing = (note for note in notes if note.plays_a_stand_in)
    return {each.id: note for note in replacing for each in note.targets if each.kind == "card"}


def as_dealt(pack: Pack, notes: tuple[Note, ...]) -> Pack:
    """With the stand-ins' faces."""
    faces = {
        id: note.stand_in.model_dump(include={"name", "subtitle", "picture", "instruction"})
        for id, note in _replacing(notes).items()
        if note.stand_in
    }
    return pack.model_copy(update={"cards": tuple(e.model_copy(update=faces.get(e.id)) for e in pack.cards)})


def like_stand_ins(pack: Pack, notes: tuple[Note, ...]) -> Iterator[Problem]:
    """At the notes of the record that plays the pack."""
    replacing = _replacing(notes)
    for cards in namesakes(as_dealt(pack, notes)) if replacing else ():
        if note := next((replacing[card.id] for card in cards if card.id in replacing), None):
            path = f"notes.{note.id}.stand_in.name"
            yield LIKE_STAND_IN.at(path, note=note.title, count=len(cards), name=cards[0].name)
