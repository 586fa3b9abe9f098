"""Archive a record and bring it back. It is never both archived and in an exhibition, and keeps its place."""

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.change import Change
from collection.catalogue.drafts import Drafts
from collection.catalogue.tables import DocumentRow, RevisionRow
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.kinds import KINDS
from collection.model.record import Record

_SAVES_BACK = 20  # of an exhibition, in which to look for a record's old neighbours


def archive_record(change: Change, id: str) -> list[Exhibition]:
    """Returns the exhibitions that it left."""
    change.archive(Record, id, base=change.draft(Record, id).revision)
    showing = [each for each in change.documents(Exhibition) if id in each.records]
    for each in showing:
        change.amend(Exhibition, each.id, records=tuple(other for other in each.records if other != id))
    return showing


def unarchive(change: Change, kind: type[Document], id: str) -> list[Exhibition]:
    """Returns the exhibitions that a record has gone back into."""
    latest = first = change.draft(kind, id)
    if not latest.archived:
        return []
    change.unarchive(kind, id, base=latest.revision)
    if isinstance(latest.document, Exhibition):
        change.amend(kind, id, records=in_use(change, latest.document.records))
    if not isinstance(latest.document, Record):
        return []
    while first.revision > 1 and (earlier := change.draft(kind, id, first.revision - 1)).archived:
        first = earlier
    left = select(col(RevisionRow.id), col(RevisionRow.revision)).filter_by(
        kind=KINDS[Exhibition], change_id=first.change
    )
    rejoined = []
    for exhibition, revision in change.connection.execute(left).all():
        numbers = range(revision - 1, max(0, revision - 1 - _SAVES_BACK), -1)
        lists = [change.draft(Exhibition, exhibition, number).document.records for number in numbers]
        now = change.draft(Exhibition, exhibition).document
        if lists and id in lists[0] and id not in now.records:
            change.amend(Exhibition, exhibition, records=_in_its_place(id, now.records, lists))
            rejoined.append(now)
    return rejoined


def in_use(drafts: Drafts, records: tuple[str, ...]) -> tuple[str, ...]:
    """Without those that are archived or gone."""
    live = select(col(DocumentRow.id)).filter_by(kind=KINDS[Record], archived=False)
    found = set(drafts.connection.scalars(live.where(col(DocumentRow.id).in_(records))))
    return tuple(id for id in records if id in found)


def _in_its_place(id: str, now: tuple[str, ...], earlier: list[tuple[str, ...]]) -> tuple[str, ...]:
    """After the neighbour that it followed, in the latest list that has the most of today's records."""
    present = set(now)
    was = max((each for each in earlier if id in each), key=lambda each: len(present.intersection(each)))
    ahead = [each for each in was[: was.index(id)] if each in present]
    at = now.index(ahead[-1]) + 1 if ahead else 0
    return (*now[:at], id, *now[at:])
