"""Field types, their checks, and the small parts that records and packs have in common."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from enum import Enum, StrEnum
from operator import not_
from typing import Annotated, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from collection.model.declared import Declared
from collection.model.problems import Code, Problem, line

# PostgreSQL refuses NUL, and neither XML nor Pango markup can carry the others.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")

_DELETE_IT = "has a control character (U+{character:04X}) at position {position}; delete it"
CONTROL_CHARACTER = Code("control-character", _DELETE_IT, f"This {_DELETE_IT}")
BLANK = Code("blank", "must not be blank", "Fill this in.")
NOT_WHOLE = Code("not-whole", "must be a whole number")
REPEAT = Code("repeat", "lists {values} more than once; remove the repeat")
REPEATED_ID = Code("repeated-item-id", "uses the id {ids} more than once; give each item its own")


NOT_A_DAY = Code(
    "not-a-day",
    "must be a day of the calendar, written like 2027-03-31",
    "That is not a day of the calendar. Write it like 31 March 2027.",
)


class Refusal(ValueError):
    """Carries a problem through Pydantic, which finds its path."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(line(problem))
        self.problem = problem


def printable(text: str) -> str:
    if text.isprintable():
        return text
    if found := _CONTROL.search(text):
        raise Refusal(CONTROL_CHARACTER.at(character=ord(found[0]), position=found.start() + 1))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def not_blank(text: str) -> str:
    if not text[:1].isalnum() and all(
        character.isspace() or unicodedata.category(character) == "Cf" for character in text
    ):
        raise Refusal(BLANK.at())
    return text


def not_boolean(value: object) -> object:
    if isinstance(value, bool):  # Pydantic would read true as 1
        raise Refusal(NOT_WHOLE.at())
    return value


def _a_day(value: object) -> object:
    """Pydantic would read a number as seconds since 1970."""
    try:
        day = date.fromisoformat(value) if isinstance(value, str) else value
    except ValueError:
        day = None
    if type(day) is not date:
        raise Refusal(NOT_A_DAY.at())
    return day


def no_repeats(values: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(values)) < len(values):
        raise Refusal(REPEAT.at(values=repeated_values(values)))
    return values


def repeated_values(values: Iterable[str]) -> str:
    return ", ".join(f'"{value}"' for value, count in Counter(values).items() if count > 1)


class Mark(Enum):
    """Tags a field so that `collection.model.walk` can find it, and the studio choose its input."""

    TRANSLATABLE = "translatable"
    MEDIA = "media"
    COLOUR = "colour"
    LINK = "link"

    __hash__ = object.__hash__  # Enum's own is slow, and every walk looks its fields up by a mark


class MediaKind(StrEnum):
    """What a stored file is. Each value is the noun that messages use."""

    PICTURE = "picture"
    RECORDING = "recording"
    FILM = "film"
    SUBTITLES = "subtitle file"


LONGEST_TEXT = 20_000
LONGEST_LINK = 500
HEADING, LINE, PARAGRAPH = 300, 1_000, 5_000  # the usual limits of a field, in characters

Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=80)]
Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}(_[A-Za-z0-9]{2,8}){0,2}$")]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$"), Mark.COLOUR]
Printable = AfterValidator(printable)
Link = Annotated[
    str, StringConstraints(pattern=r"^(https?://\S+)?$", max_length=LONGEST_LINK), Printable, Mark.LINK
]
Number = Annotated[str, StringConstraints(max_length=200), Printable]
Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT), Printable, Mark.TRANSLATABLE]
NotBlank = AfterValidator(not_blank)
RequiredText = Annotated[Text, NotBlank]
# For a field that kiosks of an earlier version would refuse: it is written only when it holds something.
IfUsed = Field(exclude_if=not_)
# A picture, unless a MediaKind is annotated too.
Media = Annotated[str, StringConstraints(max_length=300), Printable, Mark.MEDIA]
Day = Annotated[date, BeforeValidator(_a_day)]
Year = Annotated[int, Field(ge=-10_000_000, le=9999), BeforeValidator(not_boolean)]  # BC is negative


class Model(BaseModel):
    """Absent text, links and pictures are empty strings."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)


class Item(Model):
    """One of a list, which paths, notes and imports find by its id."""

    id: Id


def unique_ids(items: tuple[Item, ...]) -> tuple[Item, ...]:
    if len(items) > 1 and (repeated := repeated_values(item.id for item in items)):
        raise Refusal(REPEATED_ID.at(ids=repeated))
    return items


UniqueIds = AfterValidator(unique_ids)


class Document(Model):
    """Something with revisions and translations of its own."""

    id: Id
    language: Annotated[Language, Declared("Written in", "Translations are made from this language.")] = "en"

    @property
    def renamed(self) -> Mapping[str, Declared]:
        """By name, the fields that this document has its own words for, at any depth."""
        return {}


class Colours(Model):
    accent: Annotated[Colour, Declared("Strong colour", "For titles and the Play button.")] = "#24505c"
    ground: Annotated[Colour, Declared("Pale colour", "For backgrounds.")] = "#dfe8e4"


class Dating(Model):
    text: Annotated[Text, Declared("Date", "As visitors read it: “about 1930”.", longest=LINE)] = ""
    earliest: Annotated[Year | None, Declared("Earliest year", "Left empty, it is read from the date.")] = (
        None
    )
    latest: Annotated[Year | None, Declared("Latest year", "Write 50 BC as -50.")] = None

    @model_validator(mode="after")
    def _years_in_order(self) -> Self:
        if self.earliest is not None and self.latest is not None and self.earliest > self.latest:
            raise ValueError(
                f"the earliest year, {self.earliest}, is after the latest, {self.latest}; "
                "swap them, and write years BC as negative numbers"
            )
        return self


class Source(Model):
    label: Annotated[Text, Declared("Source", longest=LINE)]
    link: Annotated[Link, Declared("Web page")] = ""


class Passage(Item):
    about: ClassVar = Declared("Passage", "A few sentences.")

    heading: Annotated[Text, Declared("Heading", longest=LINE)] = ""
    text: Annotated[Text, Declared("Text", lines=4, words=100)]


Passages = Annotated[tuple[Passage, ...], UniqueIds]
