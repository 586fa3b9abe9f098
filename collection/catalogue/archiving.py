"""Archive records and bring them back to their places. None is both archived and in an exhibition."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from sqlalchemy import func, select
from sqlmodel import col

from collection.catalogue.change import Change
from collection.catalogue.database import among
from collection.catalogue.drafts import Drafts
from collection.catalogue.edit import Edit
from collection.catalogue.history import woven
from collection.catalogue.tables import DocumentRow, RevisionRow
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.kinds import KINDS
from collection.model.record import Record

Progress = Callable[[int, int], None]  # records done, and in all

_SAVES_BACK = 20  # of an exhibition, in which to look for a record's old neighbours
_BATCH = 500


def unwatched(done: int, total: int) -> None:
    """For work whose progress nobody follows."""


def in_batches(ids: Sequence[str], progress: Progress) -> Iterator[Sequence[str]]:
    for start in range(0, len(ids), _BATCH):
        progress(start, len(ids))
        yield ids[start : start + _BATCH]
    progress(len(ids), len(ids))


def archive_records(change: Change, ids: Sequence[str], progress: Progress = unwatched) -> list[Exhibition]:
    """Returns the exhibitions that they left."""
    _mark(change, ids, progress, archived=True)
    leaving = set(ids)
    showing = [each for each in change.documents(Exhibition) if not leaving.isdisjoint(each.records)]
    for each in showing:
        change.amend(Exhibition, each.id, records=tuple(id for id in each.records if id not in leaving))
    return showing


def unarchive_records(change: Change, ids: Sequence[str], progress: Progress = unwatched) -> list[Exhibition]:
    """Returns the exhibitions that they have gone back into."""
    archived_in = _archived_in(change, ids)
    _mark(change, ids, progress, archived=False)
    left = select(col(RevisionRow.change_id), col(RevisionRow.id), col(RevisionRow.revision)).where(
        col(RevisionRow.kind) == KINDS[Exhibition],
        among(change.connection, col(RevisionRow.change_id), archived_in),
    )
    rejoined: dict[str, tuple[str, ...]] = {}
    for made_in, id, revision in change.connection.execute(
        left.order_by(col(RevisionRow.change_id).desc())
    ).all():
        progress(len(ids), len(ids))
        numbers = range(revision - 1, max(0, revision - 1 - _SAVES_BACK), -1)
        lists = [change.draft(Exhibition, id, number).document.records for number in numbers]
        now = rejoined.get(id) or change.draft(Exhibition, id).document.records
        if lists and (returning := archived_in[made_in].intersection(lists[0]).difference(now)):
            rejoined[id] = _in_their_places(returning, now, lists)
    for id, records in rejoined.items():
        change.amend(Exhibition, id, records=records)
    return [change.draft(Exhibition, id).document for id in rejoined]


def unarchive(change: Change, kind: type[Document], id: str) -> list[Exhibition]:
    """Returns the exhibitions that a record has gone back into."""
    latest = change.draft(kind, id)
    if kind is Record:
        return unarchive_records(change, [id])
    change.unarchive(kind, id, base=latest.revision)
    if latest.archived and isinstance(latest.document, Exhibition):
        change.amend(kind, id, records=in_use(change, latest.document.records))
    return []


def in_use(drafts: Drafts, records: Sequence[str], known: Collection[str] = ()) -> tuple[str, ...]:
    """Without those that are archived or gone. Those that are `known` to be in use are not looked up."""
    id, unknown = col(DocumentRow.id), set(records).difference(known)
    query = select(id, col(DocumentRow.archived)).filter_by(kind=KINDS[Record])
    rows = drafts.connection.execute(query.where(among(drafts.connection, id, unknown))).all()
    unknown -= {row.id for row in rows if not row.archived}
    return tuple(each for each in records if each not in unknown) if unknown else tuple(records)


def _mark(change: Change, ids: Sequence[str], progress: Progress, *, archived: bool) -> None:
    """The records themselves do not change, so they need no checking again."""
    for batch in in_batches(ids, progress):
        drafts = [each for each in change.several(Record, batch).values() if each.archived != archived]
        change.save_all([Edit(e.document, e.document.model_dump_json(), e, archived) for e in drafts])


def _archived_in(drafts: Drafts, ids: Sequence[str]) -> dict[int, set[str]]:
    """Those that are archived, by the change that did it. They may have been edited since."""
    id, revision = col(RevisionRow.id), col(RevisionRow.revision)
    last_in_use = (
        select(id, func.max(revision).label("revision"))
        .filter_by(kind=KINDS[Record], archived=False)
        .where(among(drafts.connection, id, ids))
        .group_by(id)
        .subquery()
    )
    following = select(col(RevisionRow.change_id), id).where(
        col(RevisionRow.kind) == KINDS[Record], id == last_in_use.c.id, revision == last_in_use.c.revision + 1
    )
    found = defaultdict(set)
    for change, record in drafts.connection.execute(following):
        found[change].add(record)
    return found


def _in_their_places(ids: set[str], now: tuple[str, ...], earlier: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Each after the neighbour that it followed, in the latest list that has the most of today's records."""
    present = set(now)
    was = max(filter(ids.issubset, earlier), key=lambda each: len(present.intersection(each)))
    return tuple(woven(list(now), list(was), present | ids))
