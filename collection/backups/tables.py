"""A database's rows as JSON Lines, which suit either database. The first line names the columns."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from sqlalchemy import Column, Connection, DateTime, MetaData, Table, delete, func, insert, select

from collection.catalogue.database import is_sqlite, with_zone
from collection.catalogue.tables import Row

_MADE_AGAIN = ("listing",)
_PASSING = ("login", "attempt")  # in catalogues before schema 0005
_BATCH = 1000


def kept_tables(connection: Connection) -> list[Table]:
    """Parents first. They are read from the database, whose version may be an earlier one."""
    return [table for table in _tables(connection) if table.name not in _PASSING]


def dump(connection: Connection, table: Table) -> Iterator[bytes]:
    yield json.dumps(table.columns.keys()).encode() + b"\n"
    query = select(table).order_by(*table.primary_key).execution_options(yield_per=_BATCH)
    for rows in connection.execute(query).partitions():
        yield "".join(
            json.dumps(tuple(row), ensure_ascii=False, default=_utc) + "\n" for row in rows
        ).encode()


def load(connection: Connection, table: Table, lines: Iterable[bytes]) -> None:
    """Raises ValueError for anything that `dump` would not have written."""
    rows = map(json.loads, lines)
    names = next(rows, None)
    if not isinstance(names, list) or sorted(map(str, names)) != sorted(table.columns.keys()):
        raise ValueError("its columns are not those of its version")
    columns = [table.columns[name] for name in names]
    while batch := list(islice(rows, _BATCH)):
        if not all(isinstance(row, list) for row in batch):
            raise ValueError("a line is not a row")
        values = [dict(zip(names, map(_value, columns, row), strict=True)) for row in batch]
        connection.execute(insert(table), values)


def replace_all(connection: Connection, source: Connection) -> None:
    """Both databases are of the same version."""
    for table in reversed(_tables(connection)):
        connection.execute(delete(table))
    originals = {table.name: table for table in kept_tables(source)}
    for table in kept_tables(connection):
        for rows in source.execute(select(originals[table.name])).mappings().partitions(_BATCH):
            connection.execute(
                insert(table), [{name: with_zone(value) for name, value in row.items()} for row in rows]
            )
        if is_sqlite(connection):
            continue
        connection.exec_driver_sql(f'ANALYZE "{table.name}"')  # or each child row would read all its parents
        if (key := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, key.name)
            connection.execute(select(func.setval(sequence, func.max(key))))


def _tables(connection: Connection) -> list[Table]:
    """Tables that somebody else keeps in the same database are left alone."""
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: name in Row.metadata.tables and name not in _MADE_AGAIN)
    return metadata.sorted_tables


def _utc(value: datetime) -> str:
    return str(with_zone(value).astimezone(UTC).isoformat())


def _value(column: Column[Any], value: object) -> object:
    if value is None:
        return None
    if isinstance(column.type, DateTime) and isinstance(value, str):
        return with_zone(datetime.fromisoformat(value)).astimezone(UTC)
    # SQLite would keep any value in any column.
    if type(value) is not column.type.python_type or (isinstance(value, int) and abs(value) >= 2**31):
        raise ValueError(f"its column {column.name} has the wrong kind of value")
    return value
