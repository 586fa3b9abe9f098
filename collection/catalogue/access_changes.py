"""When each account, kiosk and token last changed, so that a restore can keep the later of two."""

import time
from typing import Literal

from sqlalchemy import Connection, select
from sqlmodel import col

from collection.catalogue import settings
from collection.catalogue.tables import SettingRow

Table = Literal["account", "kiosk", "setting"]


def note(connection: Connection, table: Table, key: str) -> None:
    """For a row that is added, changed or deleted. However slow the clock is, the time rises."""
    name = setting(table, key)
    settings.remember(connection, name, max(time.time(), (settings.recall(connection, name) or 0) + 0.001))


def times(connection: Connection, table: Table) -> dict[str, float]:
    """By key. Rows from before schema 0005 have none."""
    start = setting(table, "")
    rows = connection.execute(select(SettingRow).where(col(SettingRow.name).startswith(start)))
    return {row.name.removeprefix(start): float(row.value) for row in rows}


def setting(table: Table, key: str) -> str:
    return f"changed {table} {key}"
