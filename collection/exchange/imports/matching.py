"""Find the catalogue's record for each of a file's: by its number, by its id, or by what it says."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import func, select
from sqlmodel import col

from collection.catalogue.drafts import Drafts
from collection.catalogue.numbers import number_key
from collection.catalogue.tables import DocumentRow, ImportRow
from collection.exchange.imports.cells import Key, cells
from collection.exchange.imports.history import History, Log, histories
from collection.exchange.imports.merging import origin_of
from collection.exchange.imports.paragraphs import likeness
from collection.exchange.incoming import Incoming
from collection.model.record import Record

_LONGEST_STEM = 72  # leaves room in an id for a suffix
_KEYED = "object-"  # starts the id of a row that has the museum's own id, which already tells it apart
_ALIKE_TITLES = 0.6
_COMMON = 50  # records: a value that more of them share points to none
_MOST_CANDIDATES = 20_000


class Match(NamedTuple):
    id: str
    history: History[Record] | None
    holder: str | None  # the record that has its museum number


class Matcher:
    def __init__(self, drafts: Drafts, log: Log) -> None:
        self._drafts, self._log = drafts, log
        self._was_erased = drafts.withdrawals.has_erased_id
        self.claimed: set[str] = set()  # nothing is saved yet, so the database cannot tell
        self._names: set[str] | None = None  # every id and number in the catalogue

    def match(self, batch: Sequence[Incoming]) -> list[Match]:
        keys = [number_key(each.record.number) for each in batch]
        key_column = col(DocumentRow.number_key)
        query = select(key_column, col(DocumentRow.id)).where(key_column.in_(self._could_exist(keys)))
        holders = {row.number_key: row.id for row in self._drafts.connection.execute(query)}
        ids = {*holders.values(), *(each.record.id for each in batch)}
        found = histories(self._drafts, self._log, Record, self._could_exist(ids))
        matches = []
        for incoming, key in zip(batch, keys, strict=True):
            id, holder = incoming.record.id, holders.get(key)
            namesake = found.get(id)
            if not (namesake and (id == holder or _is_same(incoming, key, namesake, holder))):
                is_taken = namesake or id in self.claimed or self._was_erased(Record, id)
                id = holder or (self._unused(id) if is_taken else id)
            if id not in found:
                self.claimed.add(id)
            matches.append(Match(id, found.get(id), holder))
        return matches

    def _could_exist(self, names: Collection[str]) -> Collection[str]:
        """Where a file brings more new records than the catalogue has, it is quicker to know them all."""
        if self._names is None and len(self.claimed) > self._size:
            rows = self._drafts.connection.execute(select(col(DocumentRow.id), col(DocumentRow.number_key)))
            self._names = {name for row in rows for name in row}
        return names if self._names is None else self._names.intersection(names)

    @cached_property
    def _size(self) -> int:
        return self._drafts.connection.scalar(select(func.count()).select_from(DocumentRow)) or 0

    def _unused(self, id: str) -> str:
        ids = (f"{id[:_LONGEST_STEM]}-{number}" for number in count(2))
        free = (each for each in ids if each not in self.claimed and not self._was_erased(Record, each))
        return next(each for each in free if not self._drafts.find(Record, each))

    def may_be_edited_row(self, incoming: Incoming) -> bool:
        """Whether a row that matched nothing could be a record that came in with no number."""
        record = incoming.record
        if incoming.version is not None or not self._unnumbered or record.id.startswith(_KEYED):
            return False
        return not record.number or record.title in self._titles

    @cached_property
    def _unnumbered(self) -> dict[str, str]:
        """Their titles, by id."""
        query = (
            select(col(DocumentRow.id), col(DocumentRow.title))
            .join(ImportRow, col(ImportRow.change_id) == DocumentRow.created_in)
            .where(col(DocumentRow.number_key).is_(None), col(DocumentRow.kind) == "record")
            .where(~col(DocumentRow.archived), ~col(DocumentRow.id).startswith(_KEYED))
        )
        return {row.id: row.title for row in self._drafts.connection.execute(query)}

    @cached_property
    def _titles(self) -> set[str]:
        return set(self._unnumbered.values())

    def likeliest(self, rows: Sequence[Incoming]) -> list[tuple[History[Record], bool] | None]:
        """For each row, a record that no other row has claimed, and whether the row says just what it did."""
        ids = sorted(self._unnumbered.keys() - self.claimed)[:_MOST_CANDIDATES] if rows else []
        found = histories(self._drafts, self._log, Record, ids)
        said = {id: _as_imported(history) for id, history in found.items()}
        having: dict[tuple[Key, str], list[str]] = {}
        for id, values in said.items():
            for key, value in values.items():
                having.setdefault((key, str(value)), []).append(id)
        scored = []
        for position, row in enumerate(rows):
            values = _telling(cells(row.record))
            sharing = (having.get((key, str(value)), []) for key, value in values.items())
            near = Counter(id for each in sharing if len(each) <= _COMMON for id in each)
            for id in ids if len(ids) <= _COMMON else [id for id, _ in near.most_common(5)]:
                is_same_file = row.place.file in self._log.sources.get(found[id].revisions[0].change, "")
                if score := _score(values, said[id], is_same_file):
                    scored.append((-score, position, id, values.items() <= said[id].items()))
        result: list[tuple[History[Record], bool] | None] = [None] * len(rows)
        for _, position, id, is_exact in sorted(scored):
            if result[position] is None and id in found:
                result[position] = found.pop(id), is_exact
        return result


def _is_same(incoming: Incoming, key: str, namesake: History[Record], holder: str | None) -> bool:
    """Whether the record with the row's id is its record, although it has not the row's number."""
    if not key or origin_of(incoming, namesake)[1]:
        return True
    revisions = [each.document for each in namesake.revisions]
    has_its_title = any(each.title == incoming.record.title for each in revisions)
    if incoming.complete or incoming.version is not None:
        return not holder and (has_its_title or not namesake.latest.document.number)
    # A curator has corrected the number that the museum's file still has.
    return not holder and has_its_title and any(number_key(each.number) == key for each in revisions)


def _telling(found: dict[Key, Any]) -> dict[Key, Any]:
    """Without ids, and with passages known by their words alone."""
    return {
        (key[0], value) if key[-1] == "text" else key: value
        for key, value in found.items()
        if value and key[-1] not in ("id", "language") and (key[0] != "notes" or key[-1] == "text")
    }


def _as_imported(history: History[Record]) -> dict[Key, Any]:
    writes = {key: history.trail.imported(key) for key in history.trail.keys()}  # noqa: SIM118
    return _telling({key: write.value for key, write in writes.items() if write})


def _score(row: dict[Key, Any], record: dict[Key, Any], is_same_file: bool) -> float:
    """0 unless they are alike enough to ask."""
    title = likeness(row[("title",)], record.get(("title",), ""))
    others = row.keys() - {("title",), ("number",)}
    shared = sum(row[key] == record.get(key) for key in others)
    share = shared / len(others) if others else 1.0
    if is_same_file:
        is_alike = title >= _ALIKE_TITLES or (shared and share >= 0.5)
    else:
        is_alike = (
            title == 1 or (title >= _ALIKE_TITLES and shared and share >= 0.5) or (shared > 2 and share == 1)
        )
    return title + share if is_alike else 0
