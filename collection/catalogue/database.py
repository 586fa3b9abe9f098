"""Connections to SQLite or PostgreSQL, with the same rules for transactions on both."""

import fcntl
import json
import logging
import os
import re
import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import (
    JSON,
    URL,
    ColumnElement,
    Connection,
    Engine,
    NullPool,
    cast,
    create_engine,
    event,
    func,
    literal,
    make_url,
    select,
)
from sqlalchemy.exc import ArgumentError, DBAPIError

from collection.catalogue.tables import Row
from collection.errors import CollectionError

URL_VARIABLE = "KIOSK_DATABASE_URL"
_WAIT_SECONDS = 120  # for another writer, which may be a large import
_WRITERS_LOCK = int.from_bytes(b"kiosk")
_BUSY = "Another program is writing to it; try again when that has finished."
_FULL = "Check the disk and free some space."
_DISCREET = "discreet"  # an option of the engine
# A password runs to the @ before the host. SQLAlchemy would end it at its own @, and show the rest.
_PASSWORD = re.compile(r"([\w+]+://[^:/]*:)(.*?)(@[^@/?]*(?:/[^@?]*(?:\?\w+=.*)?|\?[^@]*)?)")

log = logging.getLogger(__name__)


class Unavailable(CollectionError):
    """The database cannot be used, through no fault in what was asked of it."""


class Damaged(Unavailable):
    """The catalogue's SQLite file cannot be read."""


class Unwritable(Unavailable):
    """The data folder's disk is full, or cannot be written."""


def database_file(data: Path) -> Path:
    return data / "catalogue.sqlite"


def connect(data: Path) -> Engine:
    url = os.environ.get(URL_VARIABLE, "").strip()
    return _postgresql(url) if url else connect_sqlite(database_file(data))


def connect_sqlite(file: Path, *, stays_open: bool = True) -> Engine:
    url = URL.create("sqlite", database=str(file))
    # The driver's own transactions leave out reads and schema changes.
    pooling: dict[str, Any] = {"max_overflow": -1} if stays_open else {"poolclass": NullPool}
    engine = create_engine(url, connect_args={"isolation_level": None, "timeout": _WAIT_SECONDS}, **pooling)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits in a power cut
        connection.execute("PRAGMA temp_store = MEMORY")  # or it sorts in files outside the data folder
        connection.execute("PRAGMA cache_size = -32000")
        connection.execute("PRAGMA journal_size_limit = 16000000")  # or an import's log never shrinks

    return engine


def _postgresql(written: str) -> Engine:
    if parts := _PASSWORD.fullmatch(written):
        written = parts[1] + parts[2].replace("@", "%40") + parts[3]
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise CollectionError(
            f"{URL_VARIABLE} is not a PostgreSQL URL. Write it as postgresql://USER:PASSWORD@HOST/DATABASE, "
            "or unset it to keep the catalogue in the data folder."
        )
    return create_engine(
        url.set(drivername="postgresql+psycopg", query={"connect_timeout": "10", **url.query}),
        # A plan made without the values suits neither a rare word nor a common one.
        connect_args={"prepare_threshold": None, "client_encoding": "utf8"},
        pool_pre_ping=True,
        max_overflow=40,
    )


def is_sqlite(database: Engine | Connection) -> bool:
    return database.dialect.name == "sqlite"


def with_zone(value: Any) -> Any:
    """SQLite keeps times in UTC, without saying so. Any other value is given back as it is."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and value.tzinfo is None else value


def name_of(engine: Engine) -> str:
    """Never with its password."""
    if is_sqlite(engine):
        return str(engine.url.database)
    return f'"{engine.url.database or ""}" on {engine.url.host or "this computer"}'


@contextmanager
def transaction(engine: Engine, *, write: bool, wait: bool | float = True) -> Iterator[Connection]:
    """Readers see one moment and block nobody. Writers take turns, or fail if they will not `wait`.

    `wait` may be a number of seconds.
    """
    seconds = _WAIT_SECONDS if wait is True else wait
    patience = round(1000 * seconds) or 1
    turn = sole_writer(engine, seconds) if write else nullcontext()
    with explained(engine), turn, engine.begin() as connection:
        if is_sqlite(engine):
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {patience}")
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * _WAIT_SECONDS}")
        elif write:
            connection.exec_driver_sql(
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; "
                f"SET LOCAL lock_timeout = {patience}; SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
            )
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield connection


@contextmanager
def sole_writer(engine: Engine, seconds: float = _WAIT_SECONDS) -> Iterator[None]:
    """Hold it across each write, its commit and any checkpoint.

    SQLite lets the next writer in while a commit's checkpoint runs. Before 3.51.3, that can corrupt the file.
    """
    if not is_sqlite(engine):
        yield
        return
    try:
        # Not the database itself: closing any descriptor of that drops SQLite's own locks.
        lock = os.open(Path(name_of(engine)).with_suffix(".lock"), os.O_RDONLY | os.O_CREAT, 0o644)
    except OSError as error:
        raise _as_sqlite_would(sqlite3.SQLITE_CANTOPEN, str(error.strerror)) from error
    try:
        deadline = time.monotonic() + seconds
        while not _takes(lock):
            if time.monotonic() >= deadline:
                raise _as_sqlite_would(sqlite3.SQLITE_BUSY, "database is locked")
            time.sleep(0.005)
        yield
    finally:
        fcntl.flock(lock, fcntl.LOCK_UN)  # a forked child may have the descriptor too
        os.close(lock)


def _takes(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _as_sqlite_would(code: int, message: str) -> sqlite3.Error:
    error = sqlite3.OperationalError(message)
    error.sqlite_errorcode = code
    return error


def compact(engine: Engine) -> None:
    """Write the rows afresh, so that no free page or log keeps what was deleted."""
    with explained(engine), sole_writer(engine), engine.connect() as connection:
        if not is_sqlite(engine):
            tables = ", ".join(f'"{name}"' for name in (*Row.metadata.tables, "search"))
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {tables}")
            return
        connection.exec_driver_sql("VACUUM")
        if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
            raise Unavailable(
                "Another program is still reading the catalogue, so its files may hold traces of what was "
                "erased. The next `collection` command finishes the work."
            )


def keep_details_for_the_log(engine: Engine) -> None:
    """From now on its errors name no host, user or file."""
    engine.update_execution_options(**{_DISCREET: True})


@contextmanager
def explained(engine: Engine) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, engine.dialect.loaded_dbapi.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        said = f"Cannot use the catalogue {name_of(engine)}: {str(cause).partition(chr(10))[0].rstrip('.')}."
        failure = _sqlite_error(said, cause) if is_sqlite(engine) else _postgresql_error(said, cause)
        if engine.get_execution_options().get(_DISCREET):
            log.error("%s", failure)
            failure = type(failure)(
                f"The catalogue is busy. {_BUSY}"
                if str(failure).endswith(_BUSY)
                else "The studio cannot use its catalogue just now. Try again in a minute. If this goes on, "
                "tell your technician, who will find the details in the studio's log."
            )
        raise failure from error


def _sqlite_error(said: str, cause: BaseException | None) -> Unavailable:
    match getattr(cause, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY:
            return Unavailable(f"{said} {_BUSY}")
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return Unwritable(f"{said} {_FULL}")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return Unwritable(f"{said} Set KIOSK_DATA to a folder that you can write to.")
        case code:
            kind = Damaged if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) else Unavailable
            return kind(f"{said} It may be damaged: run `collection restore` on a backup.")


def _postgresql_error(said: str, cause: BaseException | None) -> Unavailable:
    remedies = {
        "55P03": _BUSY,
        "53100": _FULL,
        "42501": "Make that user the owner of the database.",
        "54000": "That is more than PostgreSQL can hold in one place. Shorten it.",
    }
    usual = f"Check {URL_VARIABLE}, and that the server is running and has that database."
    return Unavailable(f"{said} {remedies.get(getattr(cause, 'sqlstate', ''), usual)}")


def among(
    connection: Connection, column: Any, values: Collection[str] | Collection[int]
) -> ColumnElement[bool]:
    """As `column.in_(values)`, but for any number of them, and quick for thousands: they go as one text."""
    written = literal(json.dumps(list(values)))
    if is_sqlite(connection):
        listed = select(func.json_each(written).table_valued("value"))
    else:
        listed = select(cast(func.json_array_elements_text(cast(written, JSON)), column.type))
    condition: ColumnElement[bool] = column.in_(listed)
    return condition


def insert_rows(connection: Connection, table: str, columns: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """Past SQLAlchemy's handling of each value, which costs more than the database."""
    if not rows:
        return
    if is_sqlite(connection):
        marks = ", ".join("?" * len(rows[0]))
        connection.exec_driver_sql(f"INSERT INTO {table} ({columns}) VALUES ({marks})", list(rows))
        return
    driver: Any = connection.connection.driver_connection
    with driver.cursor() as cursor, cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def update_rows(
    connection: Connection, table: str, columns: str, key: str, rows: Sequence[tuple[Any, ...]]
) -> None:
    """Each row has the values of the columns, then those of its key."""
    mark = "?" if is_sqlite(connection) else "%s"
    values, which = ([f"{name} = {mark}" for name in names.split(", ")] for names in (columns, key))
    if rows:
        connection.exec_driver_sql(
            f"UPDATE {table} SET {', '.join(values)} WHERE {' AND '.join(which)}", list(rows)
        )
