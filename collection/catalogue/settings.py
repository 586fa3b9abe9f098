"""Small things that the catalogue remembers by name, with no history."""

import json
from typing import Any

from sqlalchemy import Connection, delete, insert, select
from sqlmodel import col

from collection.catalogue.tables import SettingRow


def recall(connection: Connection, name: str) -> Any:
    """None if nothing has that name."""
    value = connection.scalar(select(col(SettingRow.value)).filter_by(name=name))
    return None if value is None else json.loads(value)


def remember(connection: Connection, name: str, value: object) -> None:
    forget(connection, name)
    connection.execute(insert(SettingRow).values(name=name, value=json.dumps(value)))


def forget(connection: Connection, name: str) -> None:
    connection.execute(delete(SettingRow).filter_by(name=name))
