"""A search in the language of SQLite's FTS5, or of PostgreSQL's text search."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, TextClause, bindparam, select, text

from collection.catalogue import search_words
from collection.catalogue.database import is_sqlite
from collection.catalogue.indexing import SEARCH
from collection.catalogue.search_words import Wanted

_COMMON = 5000  # records
MARKS = {
    "archived": search_words.ARCHIVED,
    "has_game": search_words.HAS_GAME,
    "has_notes": search_words.HAS_NOTES,
}


class _Language(NamedTuple):
    test: str
    either: str
    both: str
    but_not: str
    whole: str
    start: str

    def all_of(self, wanted: Iterable[Wanted]) -> str:
        """Words hold only letters, digits and marks, so they need no escaping."""
        return self.both.join(
            (self.start if is_start else self.whole).format(word) for word, is_start in wanted
        )


_SQLITE = _Language("search MATCH :words", " OR ", " AND ", " NOT ", '"{}"', '"{}"*')
_POSTGRESQL = _Language("words @@ CAST(:words AS tsquery)", " | ", " & ", " & !", "'{}'", "'{}':*")


def conditions(connection: Connection, search: str, states: Mapping[str, bool]) -> list[TextClause]:
    """On the `search` table: for a match in the number or title, then for one only elsewhere."""
    if not (wanted := search_words.wanted_words(search)):
        return []
    say = _SQLITE if is_sqlite(connection) else _POSTGRESQL
    wanted = [Wanted(word, is_start and not _is_common(connection, say, word)) for word, is_start in wanted]
    in_title = say.all_of(Wanted(search_words.IN_TITLE + word, is_start) for word, is_start in wanted)
    best = f"({in_title}){say.either}{say.all_of([search_words.wanted_number(search)])}"
    queries = [best, f"({say.all_of(wanted)}){say.but_not}({best})"]
    for name, state in states.items():
        queries = [
            f"({each}){say.both if state else say.but_not}{say.whole.format(MARKS[name])}" for each in queries
        ]
    return [text(say.test).bindparams(bindparam("words", each, unique=True)) for each in queries]


def _is_common(connection: Connection, say: _Language, word: str) -> bool:
    """Such a word is taken as it stands. Adding all that start with it is slow, and narrows nothing."""
    found = select(SEARCH.c.rowid).where(text(say.test).bindparams(words=say.whole.format(word)))
    return connection.scalar(found.offset(_COMMON).limit(1)) is not None
