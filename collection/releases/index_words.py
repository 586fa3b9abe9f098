"""Words as the search index holds them and as a visitor types them."""

import re
import unicodedata
from functools import lru_cache

from collection.model.folding import folded

_APOSTROPHE = re.compile("['’]")
_NUMBER_PARTS = 8


def words(text: str) -> list[str]:
    """Folded, with no punctuation. Chinese leaves no spaces, so each of its characters counts as a word."""
    return "".join(map(_spaced, folded(text))).split()


def spellings(text: str) -> list[str]:
    """With no key for an apostrophe, `l'enfant` must answer to both `enfant` and `lenfant`."""
    closed_up = (_APOSTROPHE.sub("", each) for each in text.split() if _APOSTROPHE.search(each))
    return words(" ".join([text, *closed_up]))


def number_spellings(number: str) -> list[str]:
    """`B.259-1996` can be typed from any of its parts on: `b2591996`, `2591996` or `1996`."""
    parts = re.findall(r"\d+|[^\d ]+", " ".join(words(number)))
    return ["".join(parts[start:]) for start in range(min(len(parts), _NUMBER_PARTS))]


def needle(word: str) -> str:
    """What to look for among words that each follow a space.

    Scripts without capitals join prefixes to a word, or leave no spaces, so they match anywhere in one.
    """
    first = word[0]
    return f" {word}" if first.isdigit() or first.upper() != first else word


def stands_alone(character: str) -> bool:
    return unicodedata.east_asian_width(character) == "W"


@lru_cache(maxsize=8192)
def _spaced(character: str) -> str:
    if unicodedata.category(character)[0] not in "LMN":
        return " "
    return f" {character} " if stands_alone(character) else character
