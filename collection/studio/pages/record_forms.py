"""The pages that edit a record's own fields."""

from fastapi import APIRouter
from starlette.responses import Response

from collection.interface.locales import language_name
from collection.model.record import Record
from collection.studio.forms.editing import edit
from collection.studio.forms.fields import Address, Choice, Count, Field, Picture, Prose, section
from collection.studio.forms.rows import Pairs, Rows, Values
from collection.studio.forms.subjects import New
from collection.studio.languages import language_menu
from collection.studio.pages.owners import Owned
from collection.studio.web.guard import Editor

router = APIRouter(prefix="/records")

PASSAGE = (Field("heading", "Heading, if any"), Prose("text", "Text", lines=4, aim=100))


def written_in(current: str, span: int = 3) -> Choice:
    options = language_menu(regions=False) | {current: language_name(current)}
    hint = "Translations are made from this language."
    return Choice("language", "Written in", hint, options, required=True, span=span)


def _label(language: str) -> list[Field]:
    return [
        section(
            "The object",
            Field("title", "Title", required=True, span=4),
            Field("number", "Museum number", span=2),
            Field("object_type", "Object type", "Such as “Card game and box”.", span=3),
            Field("maker", "Maker", span=3),
            Field("place", "Place made", span=3),
            Field("holder", "Held by", "The museum or lender.", span=3),
            Field("date.text", "Date", "As visitors read it: “about 1930”.", span=2),
            Count("date.earliest", "Earliest year", "For searching and sorting.", span=2),
            Count("date.latest", "Latest year", "Write 50 BC as -50.", span=2),
        ),
        section(
            "For the visitor",
            Prose("summary", "Summary", "The first thing that a visitor reads about it.", aim=40),
            Prose("keepsake", "One thing to remember", "Shown when a game ends.", lines=2, aim=30),
            Field("location", "Where to find it", "Such as “Case 4, by the stairs”.", span=3),
            written_in(language),
            Address("link", "Web page", "Visitors take it home as a QR code."),
        ),
        Values(
            "other_titles", "Other title", "", [Field("value", "Title")], "Other titles", layout="compact"
        ),
        Pairs(
            "extra",
            "Field",
            "Such as a donor or a shelf. Never shown to visitors.",
            [Field("name", "Name", span=2), Field("value", "Value", span=4)],
            "The museum’s own fields",
            layout="compact",
        ),
    ]


@router.api_route("/_new", methods=["GET", "POST"])
def new_record(context: Editor) -> Response:
    return edit(
        context,
        New(Record, "/records/{id}", {"language": "en"}),
        _label("en")[:2],
        "new",
        reason="Created the record",
        saved="Record created. Add its pictures, stories and game from the list of sections.",
        heading="New record",
        lead="Only the title is needed to begin. Pictures, stories and a game come next.",
        back=("/records", "Records"),
    )


@router.api_route("/{id}", methods=["GET", "POST"])
def label(owner: Owned) -> Response:
    fields = _label(owner.record.language)
    return owner.edit(owner.whole(""), fields, "label", reason="Edited the label", heading="Label")


@router.api_route("/{id}/pictures", methods=["GET", "POST"])
def pictures(owner: Owned) -> Response:
    fields = [
        Picture("file", "Picture", required=True, span=2),
        Prose("alt", "What it shows", "For visitors who cannot see it (alt text).", span=4),
        Field("credit", "Credit", "Who made the picture, and who owns it."),
    ]
    return owner.edit(
        owner.whole("/pictures"),
        [Rows("images", "Picture", "", fields)],
        reason="Edited the pictures",
        heading="Pictures",
        lead="The first is the main picture. Visitors can zoom in, so use the largest copy that you have. "
        "Location data is removed.",
    )


@router.api_route("/{id}/description", methods=["GET", "POST"])
def description(owner: Owned) -> Response:
    fields = [
        Rows(
            "description", "Paragraph", "What the object is, as a catalogue would say.", PASSAGE, "The object"
        ),
        Rows("parts", "Part", "Such as the cards, the box and the booklet.", PASSAGE, "Its parts"),
    ]
    lead = "Visitors find these under Details."
    subject = owner.whole("/description")
    return owner.edit(subject, fields, reason="Edited the description", heading="Description", lead=lead)


@router.api_route("/{id}/rules", methods=["GET", "POST"])
def rules(owner: Owned) -> Response:
    return owner.edit(
        owner.whole("/rules"),
        [Rows("rules", "Rule", "", PASSAGE)],
        reason="Edited the printed rules",
        heading="Printed rules",
        lead="The rules that came with the object, for visitors to read. They do not alter the game.",
    )


@router.api_route("/{id}/related", methods=["GET", "POST"])
def related(owner: Owned) -> Response:
    linkable = [id for each in owner.exhibitions for id in each.records if id != owner.record.id]
    linked = [each.record for each in owner.record.related if each.record]
    with owner.context.catalogue.reading() as drafts:
        found = (drafts.find(Record, id) for id in dict.fromkeys([*linkable, *linked]))
        options = {"": "Nothing"} | {each.document.id: each.document.title for each in found if each}
    fields = [
        Field("title", "Title", span=4),
        Field("number", "Museum number", span=2),
        Prose("text", "How it is related", lines=2, aim=40),
        Choice("record", "Links to", "Visitors can go on to any record that is in an exhibition.", options),
    ]
    return owner.edit(
        owner.whole("/related"),
        [Rows("related", "Related object", "", fields)],
        reason="Edited the related objects",
        heading="Related objects",
        lead="Other objects that a visitor might like, in this museum or another.",
    )
