"""The rows that edits become, and writing many at once without keeping other writers waiting."""

import marshal
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, union
from sqlmodel import col

from collection.catalogue import indexing
from collection.catalogue.database import insert_rows, update_rows
from collection.catalogue.drafts import Drafts, translations_adapter
from collection.catalogue.edit import Edit, former_titles
from collection.catalogue.numbers import number_key
from collection.catalogue.tables import DocumentRow, RevisionRow, TranslationRow
from collection.errors import CollectionError
from collection.model.fields import Document
from collection.model.kinds import KINDS
from collection.model.record import Record
from collection.model.translation import Translation

_TITLE_KEPT = 300  # characters
_QUICK_FORMAT = 2  # later ones look for repeated values
_MANY = 10_000  # revisions
_BYTES_AT_ONCE = 4_000_000
_COLUMNS = "number_key, number, title, earliest, latest, revision, archived"


class Overtaken(CollectionError):
    """Someone has saved one of the documents since the work on them was planned."""


class Retranslation(NamedTuple):
    """All of a document's translations into a language, as they are to be."""

    document: Document
    archived: bool
    language: str
    entries: dict[str, Translation]
    revision: int  # the new one


class Rows(NamedTuple):
    """Plain values, which lack only the number of their change."""

    added: list[tuple[Any, ...]]
    updated: list[tuple[Any, ...]]
    revisions: list[tuple[Any, ...]]
    translations: list[tuple[Any, ...]]
    listed: list[tuple[Any, ...]]
    relisted: list[str]  # the ids of those that are listed already


def rows_for(drafts: Drafts, edits: Sequence[Edit[Any]], texts: Sequence[Retranslation] = ()) -> Rows:
    rows = Rows([], [], [], [], [], [])
    records = {e.document.id: (e.document, e.archived) for e in texts if isinstance(e.document, Record)}
    new = set()
    for edit in edits:
        document = edit.document
        key = KINDS[type(document)], document.id
        state = edit.latest.revision + 1 if edit.latest else 1, edit.archived
        (rows.updated if edit.latest else rows.added).append((*_repeated(document), *state, *key))
        rows.revisions.append((*key, *state, edit.content))
        if isinstance(document, Record):
            records[document.id] = document, edit.archived
            if not edit.latest:
                new.add(document.id)
    rows.relisted.extend(records.keys() - new)
    translated = indexing.translated_texts(drafts.connection, rows.relisted)
    for document, _, language, entries, revision in texts:
        content = translations_adapter().dump_json(entries).decode()
        rows.translations.append((KINDS[type(document)], document.id, language, revision, content))
        if isinstance(document, Record):
            translated.setdefault(document.id, {})[language] = [each.text for each in entries.values()]
    rows.listed.extend(indexing.listed(drafts, *each, translated.get(id, {})) for id, each in records.items())
    return rows


def write(connection: Connection, change: int, rows: Rows) -> None:
    update_rows(connection, "document", _COLUMNS, "kind, id", rows.updated)
    for table, columns, values in (
        ("document", f"{_COLUMNS}, kind, id, created_in", rows.added),
        ("revision", "kind, id, revision, archived, content, change_id", rows.revisions),
        ("translation", "kind, id, language, revision, content, change_id", rows.translations),
    ):
        insert_rows(connection, table, columns, [(*row, change) for row in values])
    indexing.put(connection, [(*row, change) for row in rows.listed], replacing=rows.relisted)


def changed_since(connection: Connection, change: int) -> set[str]:
    """The ids of the documents that were revised or translated after it."""
    tables = RevisionRow, TranslationRow
    return set(
        connection.scalars(union(*(select(col(e.id)).where(col(e.change_id) > change) for e in tables)))
    )


class Pending:
    """Edits that are worked out while only reading, and wait in a file.

    Working them out takes most of the time, so other writers wait only while the finished rows are copied in.
    """

    def __init__(self, drafts: Drafts, folder: Path) -> None:
        self.as_of = drafts.latest_change()
        self._reading = drafts
        self._folder = folder
        self._batches: list[Path] = []
        self._ids: list[str] = []
        self._numbers: list[str] = []
        self.former_titles: set[tuple[str, str]] = set()

    def __bool__(self) -> bool:
        return bool(self._batches)

    def add(self, edits: Sequence[Edit[Any]], texts: Sequence[Retranslation]) -> None:
        if not (edits or texts):
            return
        rows = rows_for(self._reading, edits, texts)
        self.former_titles.update(former_titles(edits))
        self._ids.extend(row[1] for row in (*rows.revisions, *rows.translations))
        self._numbers.extend(row[0] for row in (*rows.added, *rows.updated) if row[0])
        self._batches.append(file := self._folder / f"rows-{len(self._batches)}")
        file.write_bytes(marshal.dumps(tuple(rows), _QUICK_FORMAT))

    def write(self, drafts: Drafts, change: int, between_batches: Callable[[], None]) -> None:
        """Inside that change. Raises Overtaken if what the edits were made from no longer stands."""
        connection = drafts.connection
        numbers = (
            select(col(DocumentRow.number_key))
            .join_from(DocumentRow, RevisionRow)
            .where(col(RevisionRow.change_id) > self.as_of)
        )
        if (
            change <= self.as_of  # a backup was restored
            or not changed_since(connection, self.as_of).isdisjoint(self._ids)
            or not set(connection.scalars(numbers)).isdisjoint(self._numbers)
        ):
            raise Overtaken("Someone kept changing the same records meanwhile. Try again.")
        is_many = len(self._ids) > _MANY
        with indexing.in_bulk(connection) if is_many else nullcontext():
            for number, rows in enumerate(self._gathered(_BYTES_AT_ONCE if is_many else 0), 1):
                between_batches()
                write(connection, change, rows)
                if number.bit_count() == 1:  # each time that the rows have doubled
                    indexing.analyse_keys(connection)
        indexing.analyse(connection)

    def _gathered(self, enough: int) -> Iterator[Rows]:
        """Several batches as one, since SQLite writes out its search index whenever another table changes."""
        rows, size = Rows([], [], [], [], [], []), 0
        for file in self._batches:
            size += len(content := file.read_bytes())
            for position, more in enumerate(marshal.loads(content)):
                rows[position].extend(more)
            if size >= enough or file == self._batches[-1]:
                yield rows
                rows, size = Rows([], [], [], [], [], []), 0


def _repeated(document: Document) -> tuple[str | None, str, str, int | None, int | None]:
    title = getattr(document, "title", "")[:_TITLE_KEPT]
    if not isinstance(document, Record):
        return None, "", title, None, None
    number, date = document.number, document.date
    return number_key(number) or None, number, title, date.earliest, date.latest
