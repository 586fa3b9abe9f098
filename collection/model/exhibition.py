"""An exhibition: which records a kiosk shows, and how."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from collection.model.declared import Declared
from collection.model.fields import (
    HEADING,
    PARAGRAPH,
    Colours,
    Document,
    Id,
    IfUsed,
    Language,
    Link,
    Media,
    Printable,
    Refusal,
    RequiredText,
    Text,
    no_repeats,
    not_blank,
)
from collection.model.problems import Code

Term = Annotated[str, StringConstraints(max_length=100), Printable, AfterValidator(not_blank)]

NOT_A_FOLDER = Code(
    "not-a-folder",
    "must be the address of the site's folder, with no ? or # part",
    "Give the address of the site’s first page, with no ? or # part.",
)


def _of_a_folder(address: str) -> str:
    if "?" in address or "#" in address:
        raise Refusal(NOT_A_FOLDER.at())
    return address


class Exhibition(Document):
    title: Annotated[RequiredText, Declared("Title", longest=HEADING)]
    introduction: Annotated[
        Text,
        Declared(
            "Introduction", "Under the title, on the home screen.", lines=3, words=30, longest=PARAGRAPH
        ),
    ] = ""
    credits: Annotated[Text, Declared("Credits", lines=5)] = ""
    records: Annotated[tuple[Id, ...], AfterValidator(no_repeats), Declared("Objects")] = ()
    languages: Annotated[
        tuple[Language, ...],
        AfterValidator(no_repeats),
        Declared("Languages", "Visitors choose among these. The kiosk starts in the first.", item="Language"),
    ] = Field(default=("en",), min_length=1)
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
    priority: int = Field(default=0, ge=-1000, le=1000)  # kiosks show the highest; of equals, the newest
    sensitive_terms: tuple[Term, ...] = Field(default=(), max_length=1000)  # never published
