"""Audiences: an object's other wording, and an exhibition's choice of audience and stricter notes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from fastapi import APIRouter, HTTPException, Response
from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.drafts import Drafts
from collection.catalogue.listing import page_of
from collection.catalogue.tables import ListingRow
from collection.catalogue.text_limits import TOO_LONG
from collection.model import places, walk
from collection.model.audiences import audience_name, rewordable, wordings_of
from collection.model.exhibition import Exhibition
from collection.model.fields import Refusal, printable
from collection.model.record import BEHAVIOURS, Note, Record
from collection.studio.forms.fields import Choice, Data, Field, Prose, Typed, Unreadable, inputs, section
from collection.studio.forms.rows import slug
from collection.studio.pages.owners import Owned, Owner
from collection.studio.wording import translation_key

router = APIRouter()

_NOTED_RECORDS = 20  # on a page
_LOOKED_THROUGH = 200  # of an exhibition's records, for the audiences that they are worded for
_NO_NAME = "Name the audience in Latin letters or figures, such as “Children of seven”."


@dataclass(frozen=True, kw_only=True)
class _Wording(Prose):
    """One of the document's `wordings`, which is taken out if it is left empty."""

    audience: str
    of: str
    usual: str
    limit: int

    def parsed(self, text: str) -> str:
        try:
            text = printable(text)
        except Refusal as refusal:
            raise Unreadable(refusal.problem.code.in_studio.format_map(refusal.problem.values)) from None
        if len(text) > self.limit:
            raise Unreadable(TOO_LONG.in_studio.format(limit=self.limit))
        return text

    def _value(self, data: Data) -> Any:
        return _among(data.get("wordings", ()), audience=self.audience, of=self.of).get("text")

    def _put(self, data: Data, value: Any) -> None:
        _set(data, "wordings", {"audience": self.audience, "of": self.of}, text=value)


@dataclass(frozen=True, kw_only=True)
class _Strictness(Choice):
    """One of the exhibition's `stricter`."""

    record: str
    note: str

    def _value(self, data: Data) -> Any:
        chosen = _among(data.get("stricter", ()), record=self.record, note=self.note).get("behaviour")
        return chosen if chosen in self.options else None  # the note may have become as strict by itself

    def _put(self, data: Data, value: Any) -> None:
        _set(data, "stricter", {"record": self.record, "note": self.note}, behaviour=value)


class _NewAudience(Field):
    """Takes the place of the one that is chosen above it."""

    def fill(self, data: Data, prefix: str, typed: Typed) -> None:
        typed[self.key] = ""

    def parsed(self, text: str) -> str:
        if text and not slug(text):
            raise Unreadable(_NO_NAME)
        return slug(text)

    def _put(self, data: Data, value: Any) -> None:
        data["audience"] = value or data.get("audience")


def _among(items: Iterable[Data], **key: str) -> Data:
    return next((each for each in items if key.items() <= each.items()), {})


def _set(data: Data, name: str, key: dict[str, str], **values: str | None) -> None:
    """An item keeps its place in the list, so that saving an untouched form changes nothing."""
    items = data.setdefault(name, [])
    if held := _among(items, **key):
        held.update(values) if all(values.values()) else items.remove(held)
    elif all(values.values()):
        items.append(key | values)


def _counts(owner: Owner) -> Counter[str]:
    """Of the wordings of a record and its game, by audience."""
    documents = filter(None, (owner.record, owner.pack))
    return Counter(each.audience for document in documents for each in wordings_of(document))


@router.get("/records/{id}/audiences")
def audiences(owner: Owned, name: str = "") -> Response:
    if slug(name):
        return owner.redirect(f"{owner.path}/{slug(name)}")
    counts = _counts(owner)
    known = sorted({*counts, *(each.audience for each in owner.exhibitions if each.audience)})
    rows = [
        (id, audience_name(id), counts[id], [each for each in owner.shown_in if each.audience == id])
        for id in known
    ]
    return owner.page("audiences", 422 if name else 200, rows=rows, name=name, error=name and _NO_NAME)


@router.api_route("/records/{id}/audiences/{audience}", methods=["GET", "POST"])
@router.api_route("/games/{id}/audiences/{audience}", methods=["GET", "POST"])
def wording(owner: Owned, audience: str) -> Response:
    if not audience.isascii() or not audience.replace("-", "").isalnum() or audience != audience.lower():
        raise HTTPException(404)
    document = owner.draft.document
    usual, limits = walk.texts(document), rewordable(document)

    def drop_strays(data: Data) -> None:
        data["wordings"] = [
            e for e in data.get("wordings", ()) if e["audience"] != audience or e["of"] in limits
        ]

    fields = [
        _Wording(
            translation_key(path),
            places.place(document, path),
            audience=audience,
            of=path,
            usual=usual[path],
            limit=limit,
        )
        for path, limit in limits.items()
    ]
    return owner.edit(
        f"Wording for {audience_name(audience).lower()}",
        fields,
        replace(owner.whole(owner.path), tidy=drop_strays),
        template="wording",
        audience=audience,
    )


@router.api_route("/exhibitions/{id}/audience", methods=["GET", "POST"])
def exhibition_audience(owner: Owned, page: int = 1) -> Response:
    exhibition: Exhibition = owner.draft.document
    with owner.catalogue.reading() as drafts:
        noted = set(drafts.connection.scalars(select(col(ListingRow.id)).filter_by(has_notes=True)))
        at = page_of([id for id in exhibition.records if id in noted], page, _NOTED_RECORDS)
        records = drafts.several(Record, [*exhibition.records[:_LOOKED_THROUGH], *at.items])
        stranded = _stranded(drafts, exhibition)
    known = {each.audience for draft in records.values() for each in draft.document.wordings}
    known |= {each.audience for each in owner.exhibitions if each.audience}
    options = {"": "Everyone: the usual wording"} | {id: audience_name(id) for id in sorted(known)}

    def drop_stranded(data: Data) -> None:
        data["stricter"] = [e for e in data.get("stricter", ()) if (e["record"], e["note"]) not in stranded]

    fields = [
        section(
            "",
            *inputs(Exhibition, "audience", options=options, span=3),
            _NewAudience("new", "Or name a new audience", "Such as “Children of seven”.", span=3),
        ),
        section(
            "Content notes",
            *(
                _strictness(record, note)
                for record in (records[id].document for id in at.items)
                for note in record.notes
            ),
            hint="A note can be stricter here than on its record. What is withheld is described by the note "
            "and never shown: a visitor cannot uncover it, and it is left out of what is published. "
            "If the note’s own words say otherwise, reword it for this audience."
            if at.items
            else "None of this exhibition’s objects has a content note.",
        ),
    ]
    return owner.edit(
        "Audience",
        fields,
        replace(owner.whole(f"{owner.path}?page={at.number}"), tidy=drop_stranded),
        template="audience",
        lead="Who this exhibition is for. Each object’s wording for them is written under its Audiences.",
        at=at,
        stranded=stranded,
    )


def _stranded(drafts: Drafts, exhibition: Exhibition) -> set[tuple[str, str]]:
    """The record and note of each stricter note that has since been removed."""
    records = drafts.several(Record, [each.record for each in exhibition.stricter])
    there = {(id, note.id) for id, draft in records.items() for note in draft.document.notes}
    return {(each.record, each.note) for each in exhibition.stricter} - there


def _strictness(record: Record, note: Note) -> Field:
    stricter = {key: name for key, name in BEHAVIOURS.items() if note.at_least(key).behaviour == key}
    del stricter[note.behaviour]
    is_whole = any(each.kind == "record" for each in note.targets)
    return _Strictness(
        f"{record.id}/{note.id}",
        f"{record.title}: “{note.title}”",
        "It is about the whole record, so all of the object would be hidden." * (is_whole and bool(stricter)),
        {"": f"{BEHAVIOURS[note.behaviour]}, as on the record"} | stricter,
        record=record.id,
        note=note.id,
    )
