"""An exhibition: which records a kiosk shows, and how."""

from datetime import date
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints, ValidationInfo, field_validator

from collection.model.blocks import in_language, one_a_language
from collection.model.declared import Declared
from collection.model.fields import (
    HEADING,
    PARAGRAPH,
    Colours,
    Day,
    Document,
    Id,
    IfUsed,
    Item,
    Language,
    Link,
    Media,
    MediaKind,
    Model,
    NotBlank,
    Printable,
    Refusal,
    RequiredText,
    Text,
    UniqueIds,
    no_repeats,
    not_blank,
)
from collection.model.problems import Code
from collection.model.record import BEHAVIOURS, Behaviour

Term = Annotated[str, StringConstraints(max_length=100), Printable, AfterValidator(not_blank)]

NOT_A_FOLDER = Code(
    "not-a-folder",
    "must be the address of the site's folder, with no ? or # part",
    "Give the address of the site’s first page, with no ? or # part.",
)
CLOSES_FIRST = Code(
    "closes-first",
    "is before `opens`; correct one of them",
    "This is before the day that it opens. Correct one of the two.",
)
MOST_FUNDERS = 24


def _of_a_folder(address: str) -> str:
    if "?" in address or "#" in address:
        raise Refusal(NOT_A_FOLDER.at())
    return address


class LogoVersion(Model):
    language: Annotated[Language, Declared("Language")]
    file: Annotated[Media, NotBlank, Declared("Logo")]


class Funder(Item):
    name: Annotated[RequiredText, Declared("Name", "It is read out, and stands in for a logo.", longest=120)]
    logo: Annotated[Media, Declared("Logo", "It is shown on white.")] = ""
    versions: Annotated[
        tuple[LogoVersion, ...],
        one_a_language(MediaKind.PICTURE),
        IfUsed,
        Declared("The logo in other languages", item="Version"),
    ] = ()

    def logo_in(self, language: str) -> str:
        """For fr_CA its own version, or else that for fr, the usual logo, or any that there is."""
        version = in_language(self.versions, language)
        return version.file if version else self.logo or next((each.file for each in self.versions), "")


class Stricter(Model):
    """What one record's note does in this exhibition, unless the note is stricter by itself."""

    record: Annotated[Id, Declared("Record")]
    note: Annotated[Id, Declared("Note")]
    behaviour: Annotated[Behaviour, Declared("What it does", choices=BEHAVIOURS)]

    @property
    def id(self) -> str:
        return f"{self.record}:{self.note}"


class Exhibition(Document):
    title: Annotated[RequiredText, Declared("Title", longest=HEADING)]
    introduction: Annotated[
        Text,
        Declared(
            "Introduction", "Under the title, on the home screen.", lines=3, words=30, longest=PARAGRAPH
        ),
    ] = ""
    credits: Annotated[Text, Declared("Credits", lines=5)] = ""
    funders: Annotated[
        tuple[Funder, ...],
        UniqueIds,
        IfUsed,
        Declared("Funders", "On the attract and About screens, the web site and print.", item="Funder"),
    ] = Field(default=(), max_length=MOST_FUNDERS)
    opens: Annotated[Day | None, IfUsed, Declared("First day", "Left empty, it is open already.")] = None
    closes: Annotated[Day | None, IfUsed, Declared("Last day", "Left empty, it stays open.")] = None
    records: Annotated[tuple[Id, ...], AfterValidator(no_repeats), Declared("Objects")] = ()
    languages: Annotated[
        tuple[Language, ...],
        AfterValidator(no_repeats),
        Declared("Languages", "Visitors choose among these. The kiosk starts in the first.", item="Language"),
    ] = Field(default=("en",), min_length=1)
    required_languages: Annotated[
        tuple[Language, ...],
        AfterValidator(no_repeats),
        IfUsed,
        Declared(
            "Must be complete in",
            "Nothing is published while a text has no translation into these, or an out-of-date one.",
        ),
    ] = ()
    colours: Colours = Colours()
    logo: Annotated[Media, Declared("Logo")] = ""
    typeface: Annotated[
        str,
        Field(max_length=100),
        Printable,
        Declared("Typeface for titles", "It must be on each kiosk too."),
    ] = ""
    idle_seconds: Annotated[
        int, Declared("Idle time, in seconds", "Before the kiosk asks whether anyone is there.")
    ] = Field(default=60, ge=10, le=3600)
    site_address: Annotated[
        Link,
        AfterValidator(_of_a_folder),
        IfUsed,
        Declared("Address of the web site", "Once the site is online. QR codes then lead to its pages."),
    ] = ""
    audience: Annotated[
        Id | None, IfUsed, Declared("Audience", "A text with no wording for them keeps its usual words.")
    ] = None
    stricter: Annotated[
        tuple[Stricter, ...], UniqueIds, IfUsed, Declared("Stricter notes", item="Stricter note")
    ] = ()
    priority: int = Field(default=0, ge=-1000, le=1000)  # kiosks show the highest; of equals, the newest
    sensitive_terms: tuple[Term, ...] = Field(default=(), max_length=1000)  # never published

    @field_validator("closes")
    @classmethod
    def _not_before_it_opens(cls, closes: date | None, known: ValidationInfo) -> date | None:
        if closes and closes < (known.data.get("opens") or date.min):
            raise Refusal(CLOSES_FIRST.at())
        return closes

    def has_closed(self, day: date) -> bool:
        return day > (self.closes or date.max)

    def may_follow(self, other: "Exhibition") -> bool:
        """Whether a kiosk may show it unasked in the other's place: for the same people, and as strict."""
        return self.audience == other.audience and set(self.stricter) >= set(other.stricter)

    def is_open(self, day: date) -> bool:
        return (self.opens or date.min) <= day and not self.has_closed(day)

    @property
    def complete_in(self) -> list[str]:
        """A language that it no longer offers is not required."""
        return [code for code in self.languages if code in self.required_languages]

    @property
    def logos(self) -> dict[str, str]:
        """Its own and its funders', by path."""
        found = {"logo": self.logo}
        for funder in self.funders:
            at = f"funders.{funder.id}"
            found[f"{at}.logo"] = funder.logo
            found |= {f"{at}.versions.{n}.file": each.file for n, each in enumerate(funder.versions)}
        return {path: name for path, name in found.items() if name}
