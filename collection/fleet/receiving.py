"""Store a kiosk's report. Its counts and their receipts are one transaction, so each is added once."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, case, delete, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import col

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.database import is_sqlite
from collection.catalogue.tables import AnswerTotalRow, BatchRow, KioskRow, UsageDayRow, UsageRow
from collection.catalogue.withdrawals import read_log
from collection.fleet import screenshots, signing
from collection.fleet.usage import BY_HOUR
from collection.releases.withdrawn import Withdrawn
from collection.updates.protocol import (
    MAX_ANSWER_TOTALS,
    MEASURES,
    Answer,
    Batch,
    Report,
    unnamed_subject,
)

RECEIPTS_KEPT = timedelta(days=90)
_MOST = 2**31 - 1  # that a column holds
_PATIENCE_SECONDS = 2.0  # for another writer: a kiosk keeps its counts, and sends them again


def receive(catalogue: Catalogue, id: str, report: Report) -> Answer:
    now = datetime.now(UTC)
    values = report.model_dump(
        include={"state", "release", "manifest", "exhibition", "version", "declined_format", "needs_upgrade"}
    )
    values["heard"] = " ".join(report.heard)
    if report.error:
        values |= {"error": report.error, "error_at": now}
    gone = read_log(catalogue.folder).withdrawn
    may_show_erased = gone.erased and gone.ids[-1] not in report.heard
    if (
        report.screenshot
        and not may_show_erased
        and screenshots.keep(catalogue.folder, id, report.screenshot)
    ):
        values["screenshot_at"] = now
    if report.seal:
        signing.heard_of(catalogue.folder, report.seal)
    with catalogue.connection(write=True, wait=_PATIENCE_SECONDS) as connection:
        kiosk = connection.execute(select(KioskRow).filter_by(id=id)).one()
        visits = _add(connection, id, _first_seen(connection, id, report.batches, now), gone.erased)
        values |= {"seen_at": now, "visits": min(kiosk.visits + visits, _MOST)}
        connection.execute(update(KioskRow).filter_by(id=id), values)
        totals = _answer_totals(connection) if report.wants_answer_totals else {}
    return Answer(
        exhibition=kiosk.assigned or None,
        acknowledged=tuple(batch.id for batch in report.batches),
        name=kiosk.name,
        measures=MEASURES,
        answer_totals=totals,
    )


def _answer_totals(connection: Connection) -> dict[str, int]:
    subject, amount = col(AnswerTotalRow.subject), col(AnswerTotalRow.amount)
    query = select(subject, amount).order_by(amount.desc()).limit(MAX_ANSWER_TOTALS)
    return dict(connection.execute(query).all())


def _first_seen(connection: Connection, kiosk: str, batches: Sequence[Batch], now: datetime) -> list[Batch]:
    """Whichever kiosk sent them before: one that is enrolled afresh may still hold old batches."""
    if not batches:
        return []
    sent = {batch.id: batch for batch in batches}
    known = set(connection.scalars(select(col(BatchRow.id)).where(col(BatchRow.id).in_(sent))))
    if new := [{"id": id, "kiosk_id": kiosk, "received_at": now} for id in sent if id not in known]:
        connection.execute(insert(BatchRow), new)
    if not known:  # the oldest come first, so the kiosk has heard that all earlier ones arrived
        old = col(BatchRow.received_at) < now - RECEIPTS_KEPT
        connection.execute(delete(BatchRow).filter_by(kiosk_id=kiosk).where(old))
    return [batch for id, batch in sent.items() if id not in known]


def _add(connection: Connection, kiosk: str, batches: Sequence[Batch], erased: Withdrawn) -> int:
    """Gives the number of visits."""
    hours, days, answers = (Counter[tuple[object, ...]]() for _ in range(3))
    for count in (count for batch in batches for count in batch.counts):
        day, subject = count.day.isoformat(), unnamed_subject(count.measure, count.subject, erased)
        days[count.measure, day, count.exhibition, count.lesson, subject] += count.amount
        if count.measure in BY_HOUR and not count.lesson:
            hours[count.measure, day, kiosk, count.hour, subject] += count.amount
        elif count.measure == "answers":
            answers[subject,] += count.amount
    for table, amounts in ((UsageRow, hours), (UsageDayRow, days), (AnswerTotalRow, answers)):
        _add_to(connection, table, amounts)
    return sum(amount for key, amount in hours.items() if key[0] == "visits")


def _add_to(connection: Connection, table: Any, amounts: Counter[tuple[object, ...]]) -> None:
    """`amounts` are by the table's primary key."""
    names = table.__table__.primary_key.columns.keys()
    rows = [dict(zip(names, key, strict=True), amount=min(n, _MOST)) for key, n in amounts.items() if n]
    if rows:
        adding = sqlite.insert(table) if is_sqlite(connection) else postgresql.insert(table)
        held, more = table.amount, adding.excluded.amount
        total = case((held > _MOST - more, _MOST), else_=held + more)
        connection.execute(adding.on_conflict_do_update(index_elements=names, set_={"amount": total}), rows)
