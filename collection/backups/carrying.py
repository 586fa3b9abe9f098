"""What a restore does not turn back: who may come in, and what the kiosks have counted."""

from datetime import datetime

from sqlalchemy import Connection, Engine, delete, func, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col

from collection.catalogue import access_changes, database, settings
from collection.catalogue.tables import ChangeRow, KioskRow, Row
from collection.fleet import metrics

_COUNTS = ("usage", "usage_day", "answer_total")
_LATEST_RESTORED = "latest backup restored"
_BATCH = 1000


def carry_over(live: Connection, backup: Engine, made: datetime) -> bool:
    """Bring the unpacked backup up to date from the catalogue that it is about to replace.

    False if that is another catalogue, such as the starter on a new computer, from which nothing is taken.
    """
    with database.transaction(backup, write=True) as rows:
        is_same = is_same_catalogue(live, rows)
        restored = settings.recall(live, _LATEST_RESTORED) if is_same else None
        settings.remember(rows, _LATEST_RESTORED, max(restored or 0, made.timestamp()))
        if is_same:
            # It may itself have come from an earlier backup than this one.
            is_later = restored is None or restored >= made.timestamp()
            _take_later(live, rows, "account", is_later)
            _take_later(live, rows, "kiosk", is_later)
            _take_later(live, rows, "setting", is_later, only=metrics.TOKEN_SETTING)
            _take_counts(live, rows)
    return is_same


def is_same_catalogue(one: Connection, other: Connection) -> bool:
    """No two catalogues were begun in the same microsecond."""
    first = select(col(ChangeRow.made_at)).order_by(col(ChangeRow.id)).limit(1)
    return bool(database.with_zone(one.scalar(first)) == database.with_zone(other.scalar(first)))


def _take_later(
    live: Connection, backup: Connection, name: access_changes.Table, wins_ties: bool, only: str = ""
) -> None:
    table = Row.metadata.tables[name]
    [key] = table.primary_key
    query = select(table).where(key == only) if only else select(table)
    mine, theirs = (access_changes.times(each, name) for each in (live, backup))
    rows = {row[key.name]: dict(row) for row in live.execute(query).mappings()}
    for id in {*rows, *mine, *backup.scalars(query.with_only_columns(key))}:
        is_lacking = name == "kiosk" and not backup.scalar(select(key).where(key == id))
        if (mine.get(id, 0), wins_ties) <= (theirs.get(id, 0), False) and not is_lacking:
            continue
        if row := rows.get(id):
            backup.execute(insert(table).values(row).on_conflict_do_update(index_elements=[key], set_=row))
        elif name != "kiosk":  # whose row is never deleted
            backup.execute(delete(table).where(key == id))
        if id in mine:
            settings.remember(backup, access_changes.setting(name, id), mine[id])


def _take_counts(live: Connection, backup: Connection) -> None:
    """A count only ever rises, so the higher is the later. Receipts stop a batch from being added twice."""
    for name in (*_COUNTS, "batch"):
        table = Row.metadata.tables[name]
        adding = insert(table)
        if name in _COUNTS:
            higher = {"amount": func.max(table.c.amount, adding.excluded.amount)}
            adding = adding.on_conflict_do_update(index_elements=table.primary_key, set_=higher)
        else:
            adding = adding.on_conflict_do_nothing()
        for rows in live.execute(select(table).execution_options(yield_per=_BATCH)).mappings().partitions():
            backup.execute(adding, list(map(dict, rows)))
    for id, visits in live.execute(select(col(KioskRow.id), col(KioskRow.visits))).all():
        backup.execute(update(KioskRow).filter_by(id=id).values(visits=func.max(KioskRow.visits, visits)))
