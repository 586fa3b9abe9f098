"""The search index of a large exhibition, and its words: what its writer and the kiosk agree on."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pydantic import Field

from collection.content_notes import Covers
from collection.model.fields import Dating, Model
from collection.model.folding import folded
from collection.model.record import DETAILS, Record

MOST_UNINDEXED = 12  # an exhibition of no more objects than this needs no searching
PLAY, KIND, CENTURY, PLACE = FACETS = "play", "kind", "century", "place"
PLAYABLE = f"{PLAY}:yes"
MOST_GAMES = 48
_MOST_CHOICES = 60
_MOST_CENTURIES = 4  # a vaguer date belongs to none
_LONGEST_TEXT, _LONGEST_CHOICE = 300, 60

_APOSTROPHE = re.compile("['’]")
_NUMBER_PARTS = 8


class Entry(NamedTuple):
    """One object in one language. It is empty if a content note covers the object."""

    words: str  # each after a space
    marks: dict[str, str]  # FACET:VALUE, the same in every language, with its name in this one


class Head(Model):
    """All that the home and attract screens need."""

    choices: dict[str, str] = Field(default_factory=dict)  # the marks offered as filters, with their names
    games: tuple[str, ...] = ()  # the first records that can be played
    parts: tuple[str, ...] = ()


def head_path(exhibition: str, language: str) -> str:
    return f"index/{exhibition}/{language}.json"


def part_path(name: str) -> str:
    return f"index/{name}.json"


def facet_of(mark: str) -> str:
    return mark.partition(":")[0]


def entry(record: Record, translated: Mapping[str, str], covers: Covers) -> Entry:
    """Only the label is indexed, less any line of it that a note covers."""
    if covers.over_record(record.id):
        return Entry("", {})
    label = {
        "title": record.title,
        **{f"other_titles.{n}": title for n, title in enumerate(record.other_titles)},
        "object_type": record.object_type,
        "maker": record.maker,
        "place": record.place,
        **{name: getattr(record, name) for name in DETAILS},
        "date.text": record.date.text,
    }
    label |= {at: "" for at, text in label.items() if covers.over_text(text, translated.get(at, text))}
    date = label.pop("date.text")
    shown = {path: text and translated.get(path, text)[:_LONGEST_TEXT] for path, text in label.items()}
    found = spellings(" ".join(shown.values())) + number_spellings(record.number)
    found += filter(str.isdigit, words(date[:_LONGEST_TEXT]))
    marks = dict.fromkeys((f"{CENTURY}:{century}" for century in _centuries(record.date)), "")
    if record.pack:
        marks[PLAYABLE] = ""
    for facet, path in ((KIND, "object_type"), (PLACE, "place")):
        if len(label[path]) <= _LONGEST_CHOICE and (value := words(label[path])):
            marks[f"{facet}:{' '.join(value)}"] = shown[path]
    return Entry("".join(f" {word}" for word in found), marks)


def head(records: Sequence[str], entries: Sequence[Entry]) -> Head:
    games = [record for record, each in zip(records, entries, strict=True) if PLAYABLE in each.marks]
    return Head(choices=choices(tally(entries)), games=tuple(games[:MOST_GAMES]))


def tally(entries: Iterable[Entry]) -> Counter[str]:
    """All that `choices` needs, in a form that can be added to and taken from.

    It counts each mark with its name on a second line, and under "" the objects that are not covered.
    """
    counts = Counter[str]()
    for each in entries:
        counts.update([f"{mark}\n{name}" for mark, name in each.marks.items()] + [""] * bool(each.words))
    return counts


def choices(tallied: Mapping[str, int]) -> dict[str, str]:
    """The marks that are offered as filters, with their commonest names."""
    uncovered = tallied.get("", 0)
    counts, names = Counter[str](), dict[str, str]()
    for key in sorted(filter(None, tallied), key=lambda key: (-tallied[key], key)):
        mark, _, name = key.partition("\n")
        counts[mark] += tallied[key]
        names.setdefault(mark, name)
    offered = {PLAYABLE: ""} if 0 < counts[PLAYABLE] < uncovered else {}
    for facet in (KIND, CENTURY, PLACE):
        marks = (mark for mark in counts if facet_of(mark) == facet)
        commonest = sorted(marks, key=lambda mark: (-counts[mark], mark))[:_MOST_CHOICES]
        # A filter must put some objects together, and keep others apart.
        if len(commonest) > 1 and counts[commonest[0]] > 1 and counts[commonest[-1]] < uncovered:
            offered |= {mark: names[mark] for mark in commonest}
    return offered


def _centuries(date: Dating) -> range:
    """18 is 1800 to 1899, and -1 is 100 to 1 BC."""
    known = [year // 100 for year in (date.earliest, date.latest) if year is not None]
    spanned = range(known[0], known[-1] + 1) if known else range(0)
    return spanned if len(spanned) <= _MOST_CENTURIES else range(0)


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
