"""The blocks that a story is made of. A new one is a class here, and an entry in `AnyBlock`.

Its form, translation, comparison, covers and search follow from its fields. The kiosk and the web site each
draw it: mypy names the one, and a test the other, until they do.
"""

from typing import Annotated, ClassVar, Literal, Protocol, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from collection.model.declared import Declared
from collection.model.fields import (
    HEADING,
    LINE,
    PARAGRAPH,
    Dating,
    IfUsed,
    Item,
    Language,
    Media,
    MediaKind,
    Model,
    NotBlank,
    Passage,
    Refusal,
    RequiredText,
    Text,
    UniqueIds,
    repeated_values,
)
from collection.model.language import fallbacks
from collection.model.problems import Code
from collection.model.rights import Licensed

MOST_SPOTS, MOST_EVENTS = 30, 100

REPEATED_LANGUAGE = Code(
    "repeated-language",
    "has more than one {noun} in {languages}; keep one for each language",
    "Two {noun}s are in the same language. Remove one of them.",
)
UNKNOWN_BLOCK = Code("unknown-block", 'has the kind "{kind}"; use one of {kinds}', "Choose a kind of block.")
NO_YEAR = Code(
    "no-year", "needs a year, as `earliest`", "Give a year, so that it has a place on the timeline."
)


class Spoken(Protocol):
    @property
    def language(self) -> str: ...


S = TypeVar("S", bound=Spoken)


def one_a_language(kind: MediaKind) -> AfterValidator:
    def checked(items: tuple[S, ...]) -> tuple[S, ...]:
        if repeated := repeated_values(item.language for item in items):
            raise Refusal(REPEATED_LANGUAGE.at(noun=kind.value, languages=repeated))
        return items

    return AfterValidator(checked)


def in_language(items: tuple[S, ...], language: str) -> S | None:
    """The one in this language, or for fr_CA the one in fr."""
    by_language = {each.language: each for each in items}
    return next((by_language[each] for each in fallbacks(language, "") if each in by_language), None)


Caption = Annotated[Text, Declared("Introduction", lines=2, words=40, longest=PARAGRAPH)]
Credit = Annotated[Text, Declared("Credit", "Who made it, and who owns it.", longest=LINE)]
Picture = Annotated[Media, NotBlank, Declared("Picture")]
Alt = Annotated[
    Text, Declared("Alt text", "For visitors who cannot see the picture.", lines=2, longest=PARAGRAPH)
]


class Subtitles(Model):
    language: Language
    file: Annotated[Media, MediaKind.SUBTITLES, NotBlank, Declared("WebVTT or SRT file")]


class FilmBlock(Passage):
    about: ClassVar = Declared("Film", "With subtitles and a transcript.")

    kind: Literal["film"] = "film"
    text: Caption = ""
    file: Annotated[Media, MediaKind.FILM, NotBlank, Declared("Film", "MP4, MOV or WebM.")]
    subtitles: Annotated[
        tuple[Subtitles, ...], one_a_language(MediaKind.SUBTITLES), Declared("Subtitles", item="Subtitles")
    ] = ()
    transcript: Annotated[
        Text, Declared("Transcript", "What is said and shown. Left empty, it is the subtitles.", lines=4)
    ] = ""
    credit: Credit = ""
    rights: Licensed = None


class RecordingBlock(Passage):
    about: ClassVar = Declared(
        "Recording", "Such as an oral history. Every visitor hears the speaker’s own voice."
    )

    kind: Literal["recording"] = "recording"
    text: Caption = ""
    file: Annotated[Media, MediaKind.RECORDING, NotBlank, Declared("Sound file")]
    speaker: Annotated[Text, Declared("Speaker", longest=HEADING)] = ""
    subtitles: Annotated[
        tuple[Subtitles, ...],
        one_a_language(MediaKind.SUBTITLES),
        Declared("Timed transcripts", item="Timed transcript"),
    ] = ()
    credit: Credit = ""
    rights: Licensed = None


class Spot(Item):
    title: Annotated[RequiredText, Declared("Name", longest=HEADING)]
    text: Annotated[Text, Declared("Text", lines=2, words=40, longest=LINE)] = ""
    x: Annotated[float, Declared("Across", "Left 0, right 1.")] = Field(ge=0, le=1)
    y: Annotated[float, Declared("Down", "Top 0, bottom 1.")] = Field(ge=0, le=1)


class HotspotsBlock(Passage):
    about: ClassVar = Declared("Hotspots", "A picture to zoom into, with places that open a few words.")

    kind: Literal["hotspots"] = "hotspots"
    text: Caption = ""
    picture: Picture
    alt: Alt = ""
    credit: Credit = ""
    rights: Licensed = None
    spots: Annotated[tuple[Spot, ...], UniqueIds, Declared("Hotspots", item="Hotspot")] = Field(
        min_length=1, max_length=MOST_SPOTS
    )


def _has_a_year(date: Dating) -> Dating:
    if date.earliest is None and date.latest is None:
        raise Refusal(NO_YEAR.at())
    return date


class Event(Item):
    title: Annotated[RequiredText, Declared("What happened", longest=HEADING)]
    date: Annotated[Dating, AfterValidator(_has_a_year), Declared("Date")]
    text: Annotated[Text, Declared("Text", lines=2, words=20, longest=LINE)] = ""
    picture: Annotated[Media, Declared("Picture")] = ""
    rights: Licensed = None


class TimelineBlock(Passage):
    about: ClassVar = Declared("Timeline", "The exhibition’s objects by their dates, with your own events.")

    kind: Literal["timeline"] = "timeline"
    text: Caption = ""
    events: Annotated[tuple[Event, ...], UniqueIds, Declared("Events", item="Event")] = Field(
        default=(), max_length=MOST_EVENTS
    )


class DocumentBlock(Passage):
    about: ClassVar = Declared("Document", "A letter or a page, shown beside its transcription.")

    kind: Literal["document"] = "document"
    text: Annotated[RequiredText, Declared("Transcription", lines=6)]
    picture: Picture
    alt: Alt = ""
    credit: Credit = ""
    rights: Licensed = None


class QuotationBlock(Passage):
    about: ClassVar = Declared("Quotation", "Someone’s own words, set large.")

    kind: Literal["quotation"] = "quotation"
    text: Annotated[
        RequiredText, Declared("The words", "Without quotation marks.", lines=3, words=50, longest=PARAGRAPH)
    ]
    speaker: Annotated[Text, Declared("Who said or wrote them", longest=HEADING)] = ""
    source: Annotated[Text, IfUsed, Declared("Where and when", longest=LINE)] = ""


RichBlock = FilmBlock | RecordingBlock | HotspotsBlock | TimelineBlock | DocumentBlock | QuotationBlock
AnyBlock = RichBlock | Passage
# A plain passage has no `kind` field, so that it is stored as it always was.
BLOCKS: dict[str, type[Passage]] = {
    "passage": Passage,
    **{each.model_fields["kind"].default: each for each in get_args(RichBlock)},
}


def kind_of(block: Passage) -> str:
    return getattr(block, "kind", "passage")


def _by_kind(block: object) -> object:
    """Chosen here, so that a refusal is about one kind's fields and its path has no tag in it."""
    if not isinstance(block, dict):
        return block if isinstance(block, Passage) else Passage.model_validate(block)
    kind = block.get("kind", "passage")
    if not (isinstance(kind, str) and kind in BLOCKS):
        raise Refusal(UNKNOWN_BLOCK.at(kind=str(kind)[:40], kinds=", ".join(BLOCKS)))
    return BLOCKS[kind].model_validate({name: each for name, each in block.items() if name != "kind"})


Block = Annotated[AnyBlock, BeforeValidator(_by_kind)]
