"""A record's related objects, which may link to any other record."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Response

from collection.catalogue.listing import list_records, titles
from collection.model.record import Record, Related
from collection.studio.covered_text import Documents, Surroundings, covered
from collection.studio.forms.fields import Data, Typed, inputs
from collection.studio.forms.rows import Rows
from collection.studio.pages.owners import Owned, Owner
from collection.studio.wording import told_apart

router = APIRouter()

_NEARBY = 40  # records in each menu; any other is found by searching
_FOUND = 8


class _Links(Rows):
    def begin_row(self, typed: Typed, inside: str, wish: str = "") -> None:
        super().begin_row(typed, inside, wish)
        typed[f"{inside}record"] = wish


@router.api_route("/records/{id}/related", methods=["GET", "POST"])
def related(owner: Owned) -> Response:
    posted, search = owner.posted, owner.posted["find"].strip()
    linked = [each.record for each in owner.record.related if each.record]
    linked += (text for name, text in posted.fields.items() if name.endswith(".record"))
    linked += posted["do"].split()[2:] if posted["do"].startswith("add ") else ()
    with owner.catalogue.reading() as drafts:
        found = list_records(drafts, search, size=_FOUND) if search else None
        named = titles(drafts, ids := [*_nearby(owner), *linked])
    options = {"": "Nothing"} | told_apart({id: named[id][:100] for id in ids if id in named})
    fields = [
        *inputs(Related, "title", span=4),
        *inputs(Related, "number", span=2),
        *inputs(Related, "text"),
        *inputs(Related, "record", options=options),
    ]
    lead = "Other objects that a visitor might like, in this museum or another."
    rows = _Links.of(Record, "related", fields, title="")
    whole = replace(owner.whole(owner.path), tidy=partial(_name_links, owner))
    return owner.edit(
        "Related objects", [rows], whole, template="related", lead=lead, search=search, found=found
    )


def _name_links(owner: Owner, data: Data) -> None:
    """A record that no exhibition shows is not published, so a link to it needs a name of its own."""
    for link in data["related"]:
        id, is_named = link.get("record"), link.get("title") or link.get("number")
        if not id or is_named or any(id in each.records for each in owner.exhibitions):
            continue
        with owner.catalogue.reading() as drafts:
            other = Documents.read(drafts, id) if drafts.find(Record, id) else None
        if other:
            hidden = covered(other, other.record, Surroundings((), ()))
            link["title"] = "" if "title" in hidden else other.record.title
            link["number"] = "" if "" in hidden else other.record.number


def _nearby(owner: Owner) -> list[str]:
    """Its neighbours on show, then those of other exhibitions."""
    ids: list[str] = []
    for each in owner.shown_in:
        ids += each.records[max(0, each.records.index(owner.id) - _NEARBY // 2) :][: _NEARBY + 1]
    ids += (id for each in owner.exhibitions for id in each.records[: _NEARBY + 1])
    return [id for id in dict.fromkeys(ids) if id != owner.id][:_NEARBY]
