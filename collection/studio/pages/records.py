"""The pages that edit a record's own fields."""

from fastapi import APIRouter, Response

from collection.catalogue import archiving, starter
from collection.dates.reading import years
from collection.errors import CollectionError
from collection.exchange.column_names import detail_named
from collection.interface.locales import language_name
from collection.model.fields import Document, Passage
from collection.model.record import DETAILS, Image, Record
from collection.studio.forms.editing import NEW, SAVED, Whole, edit
from collection.studio.forms.fields import Count, Data, Field, Typed, inputs, section
from collection.studio.forms.rights import day_input, rights_input
from collection.studio.forms.rows import Pairs, Rows, Values
from collection.studio.pages.owners import Owned
from collection.studio.web.context import Editor
from collection.studio.web.templating import language_menu

router = APIRouter()

PASSAGE = (*inputs(Passage, "heading", label="Heading, if any"), *inputs(Passage, "text"))


@router.get("/starter")
def starter_games(context: Editor) -> Response:
    with context.catalogue.reading() as drafts:
        return context.page("starter", offered=starter.offers(drafts))


@router.post("/starter")
def add_starter_games(context: Editor) -> Response:
    if not (ids := context.posted["games"].split()):
        raise CollectionError("Tick at least one game.")
    starter.accept(context.catalogue, ids, context.author)
    return context.redirect(
        "/records?order=changed", "Added to the drafts. Put new ones in an exhibition, then publish."
    )


@router.post("/records/{id}/archive")
def archive_record(owner: Owned) -> Response:
    with owner.changing(f"Archived “{owner.record.title[:100]}”") as change:
        showing = archiving.archive_records(change, [owner.id])
    left = "".join(f" It has been taken out of {each.title}." for each in showing)
    return owner.redirect(owner.url, f"Archived.{left}")


def written_in(current: str) -> Field:
    options = language_menu(regions=False) | {current: language_name(current)}
    return inputs(Document, "language", options=options, span=3)[0]


class _Date(Field):
    """When its words change, the years follow as they would in an import, unless she typed those too."""

    def read(self, typed: Typed, prefix: str, data: Data, errors: dict[str, str]) -> None:
        stored = data.get("date") or {}
        was, text = stored.get("text", ""), typed.get(self.key, "").strip()
        held = stored.get("earliest"), stored.get("latest")
        dating: Data = {}
        self._put(dating, text)
        for end in _YEARS:
            Count(end.key, end.label).read(typed, prefix, dating, errors)
        data["date"] = dating["date"]
        if text != was and (data["date"].get("earliest"), data["date"].get("latest")) in (held, (None, None)):
            derived, is_read = years(text), years(text) != (None, None)
            if held in (years(was), (None, None)) or (is_read and derived != years(was)):
                data["date"] |= derived._asdict()


class _Year(Count):
    def read(self, typed: Typed, prefix: str, data: Data, errors: dict[str, str]) -> None:
        """The date reads it."""


_YEARS = [_Year(**vars(each)) for each in inputs(Record, "date.earliest", "date.latest", span=2)]


def _label(language: str) -> list[Field]:
    [date] = inputs(Record, "date.text", span=2)
    pair = [Field("name", "Name", span=2), Field("value", "Value", span=4)]
    return [
        section(
            "The object",
            *inputs(Record, "title", span=4),
            *inputs(Record, "number", span=2),
            *inputs(Record, "object_type", "maker", "place", "holder", span=3),
            _Date(**vars(date)),
            *_YEARS,
            *(each for name in DETAILS for each in inputs(Record, name, span=2)),
        ),
        section(
            "For the visitor",
            *inputs(Record, "summary", "keepsake", "question"),
            *inputs(Record, "location", span=3),
            written_in(language),
            *inputs(Record, "link"),
        ),
        section("On loan", day_input(Record, "lent_until")),
        Values.of(Record, "other_titles", [Field("value", "Title")], layout="compact"),
        Pairs.of(Record, "extra", pair, label="Field", layout="compact"),
    ]


@router.api_route("/records/_new", methods=["GET", "POST"])
def new_record(context: Editor) -> Response:
    return edit(
        context,
        Whole(Record, NEW, "/records/", {"language": "en"}),
        _label("en")[:2],
        template="new",
        reason="Created the record",
        saved="Record created. Add its pictures, stories and game from the list of sections.",
        heading="New record",
        lead="Only the title is needed to begin. Pictures, stories and a game come next.",
        back=("/records", "Records"),
    )


@router.api_route("/records/{id}", methods=["GET", "POST"])
def label(owner: Owned) -> Response:
    fields = _label(owner.record.language)
    return owner.edit("Label", fields, template="label", offers=_offers(owner.record), details=DETAILS)


def _offers(record: Record) -> dict[str, str]:
    """For each blank line of the label, the museum's own field that could fill it."""
    named = {detail_named(header): header for header, text in reversed(record.extra.items()) if text}
    return {name: named[name] for name in DETAILS if name in named and not getattr(record, name)}


@router.post("/records/{id}/accept")
def accept(owner: Owned) -> Response:
    posted = owner.posted

    def moved(record: Record) -> Data:
        extra = dict(record.extra)
        text = extra.pop(_offers(record).get(posted["field"], ""), "")
        if not text or text.split() != posted["text"].split():
            raise CollectionError("That field has changed since you opened the page. Go back and reload it.")
        return {posted["field"]: text, "extra": extra}

    owner.amend("Put one of the museum’s own fields on the label", moved)
    return owner.redirect(owner.url, SAVED)


@router.api_route("/records/{id}/pictures", methods=["GET", "POST"])
def pictures(owner: Owned) -> Response:
    fields = [
        *inputs(Image, "file", span=2),
        *inputs(Image, "alt", label="What it shows", span=4),
        *inputs(Image, "credit"),
        rights_input(Image),
    ]
    lead = (
        "The first is the main picture. Visitors can zoom in, so use the largest copy that you have. "
        "Location data is never published."
    )
    return owner.edit("Pictures", [Rows.of(Record, "images", fields, title="")], lead=lead)


@router.api_route("/records/{id}/description", methods=["GET", "POST"])
def description(owner: Owned) -> Response:
    fields = [
        Rows.of(Record, "description", PASSAGE, title="The object"),
        Rows.of(Record, "parts", PASSAGE, title="Its parts"),
    ]
    return owner.edit("Description", fields, lead="Visitors find these under Details.")


@router.api_route("/records/{id}/rules", methods=["GET", "POST"])
def rules(owner: Owned) -> Response:
    lead = "The rules that came with the object, for visitors to read. They do not alter the game."
    return owner.edit(
        "Printed rules",
        [section("", *inputs(Record, "rules_as_printed")), Rows.of(Record, "rules", PASSAGE, title="")],
        lead=lead,
    )
