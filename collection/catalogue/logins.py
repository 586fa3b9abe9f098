"""Logins and recent wrong passwords, in a small SQLite file beside the catalogue.

They are kept apart so that signing in never waits for a long write, such as an import's.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from sqlalchemy import Column, Connection, DateTime, Engine, MetaData, String, Table

from collection.catalogue.database import connect_sqlite, keep_details_for_the_log, transaction

_TABLES = MetaData()
LOGIN = Table(
    "login",
    _TABLES,
    Column("token_hash", String, primary_key=True),  # so that a copy of the file cannot be used to sign in
    Column("username", String),
    Column("password_mark", String),  # a login ends with the password that began it
    Column("started_at", DateTime),
    Column("seen_at", DateTime),
)
ATTEMPT = Table(
    "attempt", _TABLES, Column("username", String), Column("address", String), Column("made_at", DateTime)
)


@contextmanager
def login_tables(data: Path, *, write: bool) -> Iterator[Connection]:
    file = _file(data)
    is_new = not (file.exists() and file.stat().st_size)
    with transaction(_engine(file), write=write or is_new) as connection:
        if is_new:
            _TABLES.create_all(connection)
        yield connection


def sign_everybody_out(data: Path) -> None:
    _file(data).unlink(missing_ok=True)


def _file(data: Path) -> Path:
    return data / "logins.sqlite"


@lru_cache(1)
def _engine(file: Path) -> Engine:
    engine = connect_sqlite(file, stays_open=False)  # another program may delete the file
    keep_details_for_the_log(engine)
    return engine
