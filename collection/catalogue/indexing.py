"""Keep the `listing` and `search` tables in step with the records."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import compress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Integer, column, delete, func, select, table
from sqlmodel import col

from collection.catalogue import search_words, settings
from collection.catalogue.database import insert_rows, is_sqlite
from collection.catalogue.drafts import Drafts
from collection.catalogue.tables import ListingRow, TranslationRow
from collection.model import walk
from collection.model.record import Record

VERSION = 2  # raise it when `words` changes, and every catalogue is indexed again as it opens
SETTING = "search index"
SEARCH = table("search", column("rowid", Integer), column("words"))
UNDATED = 10_000  # after every year
_BATCH = 1000
_TSVECTOR_BYTES = 1_000_000  # PostgreSQL refuses one of over 1,048,575
_USUAL_SEARCH_SETTINGS = [("automerge", 4), ("hashsize", 1 << 20)]


class Entry(NamedTuple):
    record: Record
    archived: bool
    change: int


def index(drafts: Drafts, entries: Sequence[Entry]) -> None:
    ids = [entry.record.id for entry in entries]
    translated = translated_texts(drafts.connection, ids)
    rows = [
        (*listed(drafts, e.record, e.archived, translated.get(e.record.id, {})), e.change) for e in entries
    ]
    put(drafts.connection, rows, replacing=ids)


def listed(
    drafts: Drafts, record: Record, archived: bool, translated: Mapping[str, list[str]]
) -> tuple[Any, ...]:
    """Its words for `search`, then its row of `listing`, less the entry and the change."""
    texts = walk.all_texts(record)
    texts += record.extra.values()
    if record.stories:
        texts += (words for _, _, words in drafts.subtitles(record))
    for each in translated.values():
        texts += each
    has_game, has_notes = bool(record.pack), bool(record.notes)
    words = search_words.words_of(record.number, record.title, texts)
    if archived or has_game or has_notes:
        marks = search_words.ARCHIVED, search_words.HAS_GAME, search_words.HAS_NOTES
        words = " ".join([words, *compress(marks, (archived, has_game, has_notes))])
    order = search_words.title_order(record.title), search_words.number_order(record.number)
    years = [each for each in (record.date.earliest, record.date.latest) if each is not None] or [UNDATED]
    flags = int(archived), int(has_game), int(has_notes)  # SQLite's driver is slow to take a bool
    return words, record.id, *flags, *order, years[0], years[-1]


def put(connection: Connection, rows: Sequence[tuple[Any, ...]], *, replacing: Sequence[str]) -> None:
    """Each row is as `listed` gave it, with its change at the end."""
    if replacing:
        old = connection.scalars(
            delete(ListingRow).where(col(ListingRow.id).in_(replacing)).returning(col(ListingRow.entry))
        )
        connection.execute(delete(SEARCH).where(SEARCH.c.rowid.in_(old.all())))
    if rows:
        first = (connection.scalar(select(func.max(ListingRow.entry))) or 0) + 1
        columns = (
            "entry, id, archived, has_game, has_notes, by_title, by_number, first_year, last_year, changed_in"
        )
        insert_rows(connection, "listing", columns, [(at, *row[1:]) for at, row in enumerate(rows, first)])
        words = [row[0] for row in rows]
        if not is_sqlite(connection):
            words = [search_words.within(each, _TSVECTOR_BYTES) for each in words]
        insert_rows(connection, "search", "rowid, words", list(enumerate(words, first)))


@contextmanager
def in_bulk(connection: Connection) -> Iterator[None]:
    """SQLite then keeps more pages to hand, and writes and merges its search index less often."""
    if not is_sqlite(connection):
        yield
        return
    usual = connection.exec_driver_sql("PRAGMA cache_size").scalar()
    connection.exec_driver_sql("PRAGMA cache_size = -60000")
    setting = "INSERT INTO search (search, rank) VALUES (?, ?)"
    connection.exec_driver_sql(setting, [("automerge", 0), ("hashsize", 16 << 20)])
    try:
        yield
    finally:
        connection.exec_driver_sql(f"PRAGMA cache_size = {usual}")
    connection.exec_driver_sql(setting, _USUAL_SEARCH_SETTINGS)  # after a failure, the rollback does it


def is_current(connection: Connection) -> bool:
    return bool(settings.recall(connection, SETTING) == VERSION)


def rebuild(drafts: Drafts) -> None:
    connection = drafts.connection
    connection.execute(delete(ListingRow))
    connection.execute(delete(SEARCH))
    analyse_keys(connection)
    ids = [*drafts.ids(Record), *drafts.ids(Record, archived=True)]
    for start in range(0, len(ids), _BATCH):
        found = drafts.several(Record, ids[start : start + _BATCH]).values()
        index(drafts, [Entry(each.document, each.archived, each.change) for each in found])
    settings.remember(connection, SETTING, VERSION)
    analyse(connection)


def analyse_keys(connection: Connection) -> None:
    """PostgreSQL plans for tables as it last saw them, and would read all of one that was small then."""
    if not is_sqlite(connection):
        keys = "document (kind, id, number_key), revision (kind, id), translation (kind, id), listing (id)"
        connection.exec_driver_sql(f"ANALYZE {keys}")


def analyse(connection: Connection) -> None:
    """After many rows have changed."""
    if not is_sqlite(connection):
        connection.exec_driver_sql("SELECT gin_clean_pending_list('search_words')")
        connection.exec_driver_sql(
            "ANALYZE document, revision (kind, id, revision, change_id), listing, search"
        )


def translated_texts(connection: Connection, ids: Sequence[str]) -> dict[str, dict[str, list[str]]]:
    """By record, then language."""
    query = select(TranslationRow).filter_by(kind="record").where(col(TranslationRow.id).in_(ids))
    rows = connection.execute(query.order_by(col(TranslationRow.revision))).all() if ids else []
    texts: dict[str, dict[str, list[str]]] = {}
    for (id, language), content in {(row.id, row.language): row.content for row in rows}.items():
        texts.setdefault(id, {})[language] = [entry["text"] for entry in json.loads(content).values()]
    return texts
