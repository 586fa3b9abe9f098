"""A link that holds a copy of another record's title follows that title."""

from collections.abc import Collection

from collection.catalogue.change import Change
from collection.catalogue.listing import linking_records
from collection.content_notes import Covers, materials
from collection.dates import days
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record

REASON = "Followed the new title of a related object"


def follow_titles(change: Change, former: Collection[tuple[str, str]]) -> None:
    """Each is a record's id, and a title that it had. A curator's own words for a link stay."""
    for draft in change.several(Record, linking_records(change, *{id for id, _ in former})).values():
        related = tuple(
            each.model_copy(update={"title": _title_for_links(change, each.record)})
            if each.record and (each.record, each.title) in former
            else each
            for each in draft.document.related
        )
        if related != draft.document.related:
            linking = draft.document.model_copy(update={"related": related})
            change.save(linking, base=draft.revision, is_restored=True)


def _title_for_links(change: Change, id: str) -> str:
    """None for a record on show, whose published title a kiosk finds: a copy might go out before it."""
    if any(id in each.records and not each.has_closed(days.today()) for each in change.documents(Exhibition)):
        return ""
    record = change.draft(Record, id).document
    pack = change.find(Pack, record.pack) if record.pack else None
    covers = Covers(materials(record, pack.document if pack else None, lambda _: {}))
    return "" if covers.over_record(id) or covers.over_text(record.title) else record.title
