"""A catalogue record with its commentary and content notes."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from collection.model.audiences import Reworded, Wordings, worded_for
from collection.model.declared import Declared, Detail, declarations
from collection.model.fields import (
    HEADING,
    LINE,
    PARAGRAPH,
    Dating,
    Day,
    Id,
    IfUsed,
    Item,
    Link,
    Media,
    Model,
    Number,
    Passages,
    Printable,
    Refusal,
    RequiredText,
    Source,
    Text,
    UniqueIds,
)
from collection.model.pack import Card
from collection.model.polls import Poll, Polls, a_real_choice
from collection.model.problems import Code
from collection.model.rights import Licensed
from collection.model.story import Stories

UNTITLED = "Untitled"

Verbatim = Annotated[str, Printable]


class Image(Item):
    file: Annotated[Media, Declared("Picture")]
    alt: Annotated[
        Text, Declared("Alt text", "For visitors who cannot see the picture.", lines=3, longest=PARAGRAPH)
    ] = ""
    credit: Annotated[Text, Declared("Credit", "Who made the picture, and who owns it.", longest=LINE)] = ""
    rights: Licensed = None


class Related(Item):
    """Another object: one of ours when `record` is set, otherwise only a reference."""

    record: Annotated[
        Id | None, Declared("Links to", "Visitors can go on to any record that is in an exhibition.")
    ] = None
    number: Annotated[Number, Declared("Museum number")] = ""
    title: Annotated[Text, Declared("Title", longest=LINE)] = ""
    text: Annotated[Text, Declared("How it is related", lines=2, words=40, longest=PARAGRAPH)] = ""


class Target(Model):
    kind: Literal["record", "image", "card", "story", "passage"]
    id: Id | None = None

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if self.kind == "record" and self.id is not None:
            raise ValueError("a note on the whole record takes no id; remove the id or change the kind")
        if self.kind != "record" and self.id is None:
            raise ValueError(f"give the id of the {self.kind} that the note is about")
        return self


NO_STAND_IN = Code(
    "no-stand-in",
    'a "replace" note needs a stand_in: the card to play with instead',
    "To replace a card in play, give its stand-in a name, below.",
)
NO_CARD_TO_REPLACE = Code(
    "no-card-to-replace",
    'a "replace" note needs a target of kind "card": the card to replace',
    "To replace a card in play, tick that card in the list.",
)


Behaviour = Literal["advise", "cover", "replace", "withhold"]
BEHAVIOURS: dict[str, str] = {  # each is stricter than the one before
    "advise": "Advise",
    "cover": "Cover",
    "replace": "Replace in play",
    "withhold": "Withhold",
}


class Note(Item):
    title: Annotated[
        RequiredText,
        Declared(
            "Title", "Visitors read this on the cover, so keep a covered name out of it.", longest=HEADING
        ),
    ]
    text: Annotated[RequiredText, Declared("Text", lines=5, words=60, longest=PARAGRAPH)]
    behaviour: Annotated[Behaviour, Declared("What it does", choices=BEHAVIOURS)] = "advise"
    targets: Annotated[tuple[Target, ...], Declared("Applies to")] = Field(
        default=(Target(kind="record"),), min_length=1
    )
    # Takes the targeted card's place in play. Its story is in the pack.
    stand_in: Annotated[Card | None, Declared("Stand-in card")] = None
    sources: Annotated[tuple[Source, ...], IfUsed, Declared("Sources", item="Source")] = ()

    @model_validator(mode="after")
    def _can_replace(self) -> Self:
        if self.behaviour == "replace":
            if self.stand_in is None:
                raise Refusal(NO_STAND_IN.at())
            if not any(target.kind == "card" for target in self.targets):
                raise Refusal(NO_CARD_TO_REPLACE.at())
        return self

    @property
    def can_be_lifted(self) -> bool:
        return self.behaviour in ("cover", "replace")

    @property
    def has_a_stand_in(self) -> bool:
        return self.stand_in is not None and any(target.kind == "card" for target in self.targets)

    @property
    def plays_a_stand_in(self) -> bool:
        return self.behaviour in ("replace", "withhold") and self.has_a_stand_in

    def at_least(self, behaviour: str) -> Self:
        """As strict as that, or stricter. With nothing to play instead, a card can only be covered."""
        behaviour = "cover" if behaviour == "replace" and not self.has_a_stand_in else behaviour
        strictest = max(self.behaviour, behaviour, key=list(BEHAVIOURS).index)
        return self.model_copy(update={"behaviour": strictest})


class Record(Reworded):
    number: Annotated[Number, Declared("Museum number", columns="Museum number")] = ""
    title: Annotated[RequiredText, Declared("Title", columns="Title", longest=LINE)]
    other_titles: Annotated[
        tuple[Text, ...], Declared("Other titles", item="Other title", columns="Other titles", longest=LINE)
    ] = ()
    object_type: Annotated[
        Text, Declared("Object type", "Such as “Card game and box”.", columns="Object type", longest=LINE)
    ] = ""
    maker: Annotated[Text, Declared("Maker", columns="Maker", longest=PARAGRAPH)] = ""
    place: Annotated[Text, Declared("Place made", columns="Place", longest=LINE)] = ""
    date: Annotated[Dating, Declared("Date", columns="Date")] = Dating()
    holder: Annotated[Text, Declared("Held by", "The museum or lender.", columns="Holder", longest=LINE)] = ""
    lent_until: Annotated[
        Day | None,
        IfUsed,
        Declared(
            "Last day of the loan",
            "After it, the object leaves every exhibition.",
            columns="Last day of the loan, lent until, on loan until",
        ),
    ] = None
    location: Annotated[
        Text,
        Declared(
            "Where to find it", "Such as “Case 4, by the stairs”.", columns="Gallery location", longest=LINE
        ),
    ] = ""
    link: Annotated[Link, Declared("Web page", "Visitors take it home as a QR code.", columns="Link")] = ""
    summary: Annotated[
        Text,
        Declared(
            "Summary",
            "The first thing that a visitor reads about it.",
            lines=3,
            words=40,
            columns="Summary",
            longest=PARAGRAPH,
        ),
    ] = ""
    keepsake: Annotated[
        Text,
        Declared(
            "One thing to remember",
            "Shown when a game ends.",
            lines=2,
            words=30,
            columns="Keepsake",
            longest=LINE,
        ),
    ] = ""
    description: Annotated[
        Passages,
        Declared(
            "Description",
            "What the object is, as a catalogue would say.",
            item="Paragraph",
            columns="Description",
        ),
    ] = ()
    parts: Annotated[
        Passages,
        Declared("Parts", "Such as the cards, the box and the booklet.", item="Part", columns="Parts"),
    ] = ()
    rules: Annotated[Passages, Declared("Rules", item="Rule", columns="Rules")] = ()
    rules_as_printed: Annotated[
        bool,
        IfUsed,
        Declared(
            "The rules are word for word as printed", "Otherwise visitors are told that they are retold."
        ),
    ] = False
    materials: Annotated[
        Text,
        IfUsed,
        Detail(
            "Materials",
            "What it is made of, and how.",
            columns="Materials, material, materials and techniques, medium, matériaux, materiaal, materiales",
            lido="descriptiveMetadata/eventWrap/eventSet/event/eventMaterialsTech/displayMaterialsTech",
            aat=("300435429", "300010358"),
            longest=PARAGRAPH,
        ),
    ] = ""
    dimensions: Annotated[
        Text,
        IfUsed,
        Detail(
            "Dimensions",
            "Such as “Height 9 cm”.",
            columns="Dimensions, measurements, Maße, Abmessungen, afmetingen, dimensiones, wymiary",
            lido="descriptiveMetadata/objectIdentificationWrap/objectMeasurementsWrap"
            "/objectMeasurementsSet/displayObjectMeasurements",
            aat=("300435430", "300266036"),
            longest=PARAGRAPH,
        ),
    ] = ""
    credit_line: Annotated[
        Text,
        IfUsed,
        Detail(
            "Credit line",
            "Such as “Given by A. Smith”.",
            columns="Credit line, acknowledgement, mention de crédit",
            lido="administrativeMetadata/rightsWorkWrap/rightsWorkSet/creditLine",
            aat=("300435418", "300026687"),
            longest=PARAGRAPH,
        ),
    ] = ""
    images: Annotated[tuple[Image, ...], UniqueIds, Declared("Pictures", item="Picture")] = ()
    stories: Stories = ()
    related: Annotated[
        tuple[Related, ...], UniqueIds, Declared("Related objects", item="Related object")
    ] = ()
    notes: Annotated[tuple[Note, ...], UniqueIds, Declared("Content notes", item="Content note")] = ()
    pack: Annotated[Id | None, Declared("Game")] = None
    question: Annotated[
        Text,
        IfUsed,
        Declared("A question to talk about", "Shown when a game ends.", lines=2, words=20, longest=LINE),
    ] = ""
    polls: Annotated[Polls, IfUsed, Declared("Questions for visitors", item="Question")] = ()
    wordings: Wordings = ()
    extra: Annotated[
        dict[Verbatim, Verbatim],
        Declared("The museum’s own fields", "Such as a donor or a shelf. Never shown to visitors."),
    ] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _every_audience_has_a_choice(self) -> Self:
        for poll in self.polls_as_asked() if self.wordings else ():
            a_real_choice(poll.answers)
        return self

    def polls_as_asked(self) -> list[Poll]:
        """In the usual words, then in each audience's, whose answers are counted apart."""
        audiences = sorted({each.audience for each in self.wordings if each.of.startswith("polls.")})
        return [*self.polls, *(poll for each in audiences for poll in worded_for(each, self).polls)]


DETAILS = {name: each for name, each in declarations(Record).items() if isinstance(each, Detail)}
PASSAGE_FIELDS = ("description", "parts", "rules")
