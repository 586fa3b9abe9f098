"""Records a page at a time, filtered and searched."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Any, Generic, Literal, NamedTuple, TypedDict, TypeVar, Unpack

from sqlalchemy import ColumnElement, Select, String, and_, case, cast, func, or_, select, true
from sqlmodel import col

from collection.catalogue import search_queries, search_words
from collection.catalogue.database import among, is_sqlite
from collection.catalogue.drafts import Draft, Drafts
from collection.catalogue.indexing import SEARCH, UNDATED
from collection.catalogue.numbers import number_key
from collection.catalogue.tables import DocumentRow, ListingRow, RevisionRow
from collection.model.exhibition import Exhibition
from collection.model.kinds import KINDS
from collection.model.record import Record

T = TypeVar("T")

MAX_PAGE_SIZE = 500
_SORTED_AFRESH = 5000  # matches; with more, it is quicker to walk the list in order and pick them out
_COVERING = ("cover", "replace", "withhold")
_ENTRY, _ID = col(ListingRow.entry), col(ListingRow.id)
_YEAR = re.compile(r"[1-9][0-9]{2,3}")

Order = Literal["title", "number", "year", "changed"]
Years = tuple[int | None, int | None]  # from and to; None leaves that end open

_ORDERS: dict[str, tuple[Any, ...]] = {
    "title": (col(ListingRow.by_title), _ENTRY),
    "number": (col(ListingRow.by_number), _ENTRY),
    "year": (col(ListingRow.first_year), _ENTRY),
    "changed": (col(ListingRow.changed_in).desc(), _ENTRY.desc()),
}


class Filters(TypedDict, total=False):
    """One that is left out lets everything through, except that archived records must be asked for."""

    archived: bool
    has_game: bool
    has_notes: bool
    exhibited: bool  # in any exhibition
    exhibition: str
    not_in: str  # an exhibition
    years: Years  # which the record's date must touch


@dataclass(frozen=True)
class Page:
    records: list[Draft[Record]]
    total: int
    number: int  # from 1
    pages: int


@dataclass(frozen=True)
class Slice(Generic[T]):
    """One page of a list that is held in memory."""

    items: Sequence[T]
    start: int
    total: int
    number: int
    pages: int


class _Group(NamedTuple):
    size: int
    entries: Select[int]


def page_of(items: Sequence[T], asked: int, size: int) -> Slice[T]:
    """A page past the end gives the last."""
    pages = max(1, ceil(len(items) / size))
    number = min(max(1, asked), pages)
    start = (number - 1) * size
    return Slice(items[start : start + size], start, len(items), number, pages)


def list_records(
    drafts: Drafts,
    search: str = "",
    *,
    order: Order = "title",
    page: int = 1,
    size: int = 50,
    **filters: Unpack[Filters],
) -> Page:
    """A search gives the record with that very number, then those with the words in their titles, then the
    rest. A search for a year ends with those whose dates span it.
    """
    groups = _groups(drafts, search, filters)
    at = page_of(range(sum(each.size for each in groups)), page, min(max(size, 1), MAX_PAGE_SIZE))
    start, entries = at.start, list[int]()
    for count, query in groups:
        if start < count and len(entries) < len(at.items):
            limit = min(len(at.items) - len(entries), count - start)
            entries += drafts.connection.scalars(query.order_by(*_ORDERS[order]).offset(start).limit(limit))
        start = max(0, start - count)
    return Page(_records(drafts, entries), at.total, at.number, at.pages)


def matching_ids(
    drafts: Drafts, search: str = "", *, order: Order = "title", **filters: Unpack[Filters]
) -> list[str]:
    """Of every page of `list_records`, in its order."""
    return [
        id
        for count, query in _groups(drafts, search, filters)
        if count
        for id in drafts.connection.scalars(query.with_only_columns(_ID).order_by(*_ORDERS[order])).all()
    ]


def search_within(drafts: Drafts, exhibition: Exhibition, search: str) -> Sequence[str]:
    """In the exhibition's own order."""
    if not (search := _tidied(search)):
        return exhibition.records
    connection = drafts.connection
    ways = [
        _has_number(search),
        *([and_(*_touching(int(search), int(search)))] if _YEAR.fullmatch(search) else []),
    ]
    for condition in search_queries.conditions(connection, search, {}):
        ways.append((_ENTRY + 0).in_(select(SEARCH.c.rowid).where(condition)))
    query = select(_ID).where(
        among(connection, _ID, exhibition.records), or_(*ways), _unindexed({"archived": False})
    )
    found = set(connection.scalars(query).all())
    return [id for id in exhibition.records if id in found]


def lately_changed(drafts: Drafts, without: Collection[str], most: int) -> list[Draft[Record]]:
    """Counts nothing, so it costs the same in any catalogue."""
    query, left_out = (
        select(_ENTRY, _ID).filter_by(archived=False).order_by(*_ORDERS["changed"]),
        set(without),
    )
    with drafts.connection.execute(query.limit(len(left_out) + most)) as rows:
        entries = list(islice((entry for entry, id in rows if id not in left_out), most))
    return _records(drafts, entries)


def with_a_game(drafts: Drafts, ids: Sequence[str]) -> list[str]:
    query = select(_ID).where(among(drafts.connection, _ID, ids), _unindexed({"has_game": True}))
    found = set(drafts.connection.scalars(query))
    return [id for id in ids if id in found]


def records_with_games(drafts: Drafts) -> list[Record]:
    """Both answers about notes are named, so that the index of games is used."""
    query = select(_ID).where(col(ListingRow.has_notes).in_([False, True]), _unindexed({"archived": False}))
    ids = drafts.connection.scalars(query.filter_by(has_game=True).order_by(_ENTRY + 0)).all()
    found = drafts.several(Record, ids)
    return [found[id].document for id in ids]


def covering_records(drafts: Drafts) -> list[str]:
    """Those with a note that does more than advise, found without reading any."""
    noted = select(_ID).filter_by(has_notes=True)
    query = _holding(*(f'"behaviour":"{each}"' for each in _COVERING)).where(col(DocumentRow.id).in_(noted))
    return list(drafts.connection.scalars(query))


def linking_records(drafts: Drafts, id: str, *others: str) -> list[str]:
    """Those that name it as related, or with `others` any record. It looks through every draft."""
    return list(drafts.connection.scalars(_holding('"record":"' if others else f'"record":"{id}"')))


def _holding(*fragments: str) -> Select[Any]:
    """The ids of records whose latest JSON has any of these."""
    same = (getattr(RevisionRow, key) == getattr(DocumentRow, key) for key in ("kind", "id", "revision"))
    query = select(col(DocumentRow.id)).filter_by(kind=KINDS[Record]).join(RevisionRow, and_(*same))
    return query.where(or_(*(col(RevisionRow.content).contains(each) for each in fragments)))


def titles(drafts: Drafts, ids: Collection[str]) -> dict[str, str]:
    """Of the records that exist, without reading them."""
    id = col(DocumentRow.id)
    query = select(id, col(DocumentRow.title)).filter_by(kind=KINDS[Record])
    return {
        row.id: row.title for row in drafts.connection.execute(query.where(among(drafts.connection, id, ids)))
    }


class _Scope:
    """The entries that a list is confined to, and those that it leaves out."""

    def __init__(self, drafts: Drafts, filters: Filters) -> None:
        self._connection = drafts.connection
        self.within: list[Sequence[int]] = []
        self.without: list[int] = []
        if "exhibition" in filters:
            self.within.append(_entries_in(drafts, filters["exhibition"]))
        if "not_in" in filters:
            self.without += _entries_in(drafts, filters["not_in"])
        if "exhibited" in filters:
            shown = _entries(drafts, [id for each in drafts.documents(Exhibition) for id in each.records])
            if filters["exhibited"]:
                self.within.append(shown)
            else:
                self.without += shown

    def on(self, entry: Any) -> list[ColumnElement[bool]]:
        conditions = [among(self._connection, entry, each) for each in self.within]
        return conditions + ([~among(self._connection, entry, self.without)] if self.without else [])


def _groups(drafts: Drafts, search: str, filters: Filters) -> list[_Group]:
    scope, years = _Scope(drafts, filters), _touching(*filters.get("years", (None, None)))
    states = {"archived": False} | {
        name: bool(state) for name, state in filters.items() if name in search_queries.MARKS
    }
    every = select(_ENTRY).filter_by(**states).where(*years)
    listed = every.where(*scope.on(_ENTRY))
    if search := _tidied(search):
        return _found(drafts, search, listed, states, scope, years)
    if scope.without and not scope.within:  # quicker than trying each record against them all
        left_out = select(_ENTRY).where(
            among(drafts.connection, _ENTRY, scope.without), _unindexed(states), *years
        )
        return [_Group(_count(drafts, every) - _count(drafts, left_out), listed)]
    if scope.within:
        listed = select(_ENTRY).where(*scope.on(_ENTRY), _unindexed(states), *years)
    return [_Group(_count(drafts, listed), listed)]


def _tidied(search: str) -> str:
    return "".join(filter(str.isprintable, " ".join(search.split())))[: search_words.MAX_SEARCH]


def _unindexed(states: dict[str, bool]) -> ColumnElement[bool]:
    """Hidden from the planner, which would walk the whole list rather than look up a few thousand."""
    return and_(
        true(),
        *(case((getattr(ListingRow, name), 1), else_=0) == int(is_so) for name, is_so in states.items()),
    )


def _has_number(search: str) -> ColumnElement[bool]:
    return _ID.in_(select(col(DocumentRow.id)).filter_by(number_key=number_key(search)))


def _touching(first: int | None, last: int | None) -> list[ColumnElement[bool]]:
    if first is None and last is None:
        return []
    # Adding 0 keeps the planner to the index that is in the order asked for, which has the years too.
    begun = col(ListingRow.first_year) + 0 <= min(UNDATED - 1, UNDATED if last is None else last)
    return [begun] if first is None else [begun, col(ListingRow.last_year) >= first]


def _found(
    drafts: Drafts,
    search: str,
    listed: Select[int],
    states: dict[str, bool],
    scope: _Scope,
    years: list[ColumnElement[bool]],
) -> list[_Group]:
    """The search index does the counting alone where it can, since a join is slow."""
    exact = list(
        drafts.connection.scalars(select(_ENTRY).where(_has_number(search), _unindexed(states), *years))
    )
    exact = [each for each in exact if each not in scope.without and all(each in e for e in scope.within)]
    scope.without += exact
    groups, not_by_words = [_Group(len(exact), select(_ENTRY).where(_ENTRY.in_(exact)))], []
    for condition in search_queries.conditions(drafts.connection, search, states):
        # Adding 0 hides a key from the planner, which would otherwise search once for each value.
        found = select(SEARCH.c.rowid).where(condition, *scope.on(SEARCH.c.rowid + 0))
        not_by_words.append(_ENTRY.not_in(found))
        count = _count(
            drafts, found.join(ListingRow, SEARCH.c.rowid + 0 == _ENTRY).where(*years) if years else found
        )
        if count <= _SORTED_AFRESH:
            groups.append(_Group(count, select(_ENTRY).where(_ENTRY.in_(found), *years)))
        else:
            entry = _ENTRY + 0 if is_sqlite(drafts.connection) else _ENTRY
            groups.append(_Group(count, listed.where(entry.in_(found))))
    if _YEAR.fullmatch(search):
        year = int(search)
        spanning = listed.where(col(ListingRow.first_year) <= year, col(ListingRow.last_year) >= year)
        spanning = spanning.where(*not_by_words, _ENTRY.not_in(exact))
        groups.append(_Group(_count(drafts, spanning), spanning))
    return groups


def _count(drafts: Drafts, query: Select[Any]) -> int:
    return drafts.connection.scalar(select(func.count()).select_from(query.subquery())) or 0


def _entries_in(drafts: Drafts, exhibition: str) -> Sequence[int]:
    named = drafts.find(Exhibition, exhibition)
    return _entries(drafts, named.document.records if named else ())


def _entries(drafts: Drafts, ids: Collection[str]) -> Sequence[int]:
    """They come as one text, which is much quicker than thousands of rows."""
    query = select(func.aggregate_strings(cast(_ENTRY, String), ",")).where(
        among(drafts.connection, _ID, ids)
    )
    entries: list[int] = json.loads(f"[{drafts.connection.scalar(query) or ''}]")
    return entries


def _records(drafts: Drafts, entries: list[int]) -> list[Draft[Record]]:
    rows = drafts.connection.execute(select(_ENTRY, _ID).where(_ENTRY.in_(entries)))
    ids = {row.entry: row.id for row in rows}
    found = drafts.several(Record, list(ids.values()))
    return [found[ids[entry]] for entry in entries]
