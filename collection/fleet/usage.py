"""Add up the stored counts, and write them out for a spreadsheet."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, func, select
from sqlmodel import col

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import Drafts
from collection.catalogue.listing import records_with_games
from collection.catalogue.tables import UsageRow
from collection.fleet.kiosks import all_kiosks
from collection.formula_guard import guarded
from collection.interface.locales import language_name
from collection.model.record import Record
from collection.updates.protocol import HOURLY, Measure

_HEADERS = ("Day", "Hour", "Kiosk", "Measure", "Subject", "Title", "Amount", "What was counted")
_IN_WORDS: dict[Measure, str] = {
    "visits": "Visits",
    "seconds": "Seconds spent",
    "languages": "Visits in this language",
    "objects_opened": "Visits that opened this object",
    "games_started": "Games started",
    "games_finished": "Games finished",
    "notes_opened": "Content notes opened",
}
_ABOUT_RECORDS: tuple[Measure, ...] = ("objects_opened", "notes_opened")
_ABOUT_LANGUAGES: tuple[Measure, ...] = ("languages",)
_ABOUT_GAMES: tuple[Measure, ...] = ("games_started", "games_finished")


@dataclass(frozen=True)
class Selection:
    first: date
    last: date
    kiosk: str = ""  # an id, or empty for all

    def conditions(self, *measures: Measure) -> list[ColumnElement[bool]]:
        days = col(UsageRow.day).between(self.first.isoformat(), self.last.isoformat())
        here = [col(UsageRow.kiosk_id) == self.kiosk] if self.kiosk else []
        return [col(UsageRow.measure).in_(measures), days, *here]


def totals(
    connection: Connection,
    selection: Selection,
    measure: Measure,
    by: Literal["day", "hour", "subject", "kiosk_id"],
) -> dict[Any, int]:
    """Largest first."""
    key, total = getattr(UsageRow, by), func.sum(UsageRow.amount)
    query = select(key, total).where(*selection.conditions(measure)).group_by(key).order_by(total.desc(), key)
    return {each: int(amount) for each, amount in connection.execute(query)}


def record_titles(drafts: Drafts, ids: Iterable[str]) -> dict[str, str]:
    return {id: draft.document.title for id, draft in drafts.several(Record, list(ids)).items()}


def game_titles(drafts: Drafts, ids: Iterable[str]) -> dict[str, str]:
    """A pack has no title, so it takes that of the first record which has it as its game."""
    wanted = set(ids)
    titles = record_titles(drafts, wanted)  # most packs have their record's id
    if not wanted <= titles.keys():
        for record in records_with_games(drafts):
            if record.pack in wanted:
                titles.setdefault(record.pack, record.title)
    return titles


def as_csv(catalogue: Catalogue, selection: Selection) -> Iterator[bytes]:
    """One row for each stored count. No cell can run as a formula."""
    yield codecs.BOM_UTF8 + _lines([_HEADERS])  # Excel needs the mark
    with catalogue.reading() as drafts:
        connection = drafts.connection
        names = {kiosk.id: kiosk.name for kiosk in all_kiosks(connection, removed_too=True)}
        titles: dict[str, dict[str, str]] = {}
        finders = (
            (_ABOUT_RECORDS, record_titles),
            (_ABOUT_GAMES, game_titles),
            (_ABOUT_LANGUAGES, _language_names),
        )
        for measures, find in finders:
            subjects = select(col(UsageRow.subject)).where(*selection.conditions(*measures)).distinct()
            titles |= dict.fromkeys(measures, find(drafts, connection.scalars(subjects).all()))
        query = select(UsageRow).where(*selection.conditions(*HOURLY))
        query = query.order_by("measure", "day", "kiosk_id", "hour", "subject")  # the key's order: no sorting
        for rows in connection.execute(query.execution_options(yield_per=2000)).partitions():
            yield _lines(
                (
                    day,
                    hour,
                    names[kiosk],
                    measure,
                    subject,
                    titles.get(measure, {}).get(subject, ""),
                    amount,
                    _IN_WORDS[measure],
                )
                for measure, day, kiosk, hour, subject, amount in map(tuple[Any, ...], rows)
            )


def _language_names(drafts: Drafts, codes: Iterable[str]) -> dict[str, str]:
    return {code: language_name(code) for code in codes}


def _lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode()
