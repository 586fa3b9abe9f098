"""Wording on a card that is over the limits, which only what was stored before them can be."""

from collections.abc import Iterable, Iterator

from collection.model import walk
from collection.model.fields import Document
from collection.model.kinds import about
from collection.model.printing import LONGEST_ON_A_CARD
from collection.model.problems import Code, Problem
from collection.model.translation import ROOM_TO_GROW
from collection.publishing.contents import Contents

WORDY_CARD = Code(
    "wordy-card",
    "the {language} text has {length:,} characters, and a card has room for {limit}, so it may be too small "
    "to read; shorten it",
    "the {language} text has {length:,} characters, and a card has room for {limit}, so it may be too small "
    "to read. Shorten it",
)


def wordy_cards(contents: Contents, documents: Iterable[Document]) -> Iterator[Problem]:
    for document in documents:
        for language, texts in (
            {document.language: walk.texts(document)} | contents.wordings(document)
        ).items():
            room = 1 if language == document.language else ROOM_TO_GROW
            for path, text in texts.items():
                if 0 < (limit := _limit(path) * room) < len(text):
                    found = WORDY_CARD.at(path, length=len(text), limit=limit)
                    yield from about(document, [found.in_language(language)])


def _limit(path: str) -> int:
    """Or 0, of a text that is not on a card."""
    match path.split("."):
        case ["cards", _, field] | ["notes", _, "stand_in", field]:
            return LONGEST_ON_A_CARD.get(field, 0)
        case ["groups", _, "name"]:
            return LONGEST_ON_A_CARD["name"]
    return 0
