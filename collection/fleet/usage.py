"""Add up the stored counts, and write them out for a spreadsheet."""

import codecs
import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, func, select
from sqlmodel import col

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import Drafts
from collection.catalogue.listing import records_with_games
from collection.catalogue.tables import UsageDayRow, UsageRow
from collection.fleet.kiosks import all_kiosks
from collection.formula_guard import guarded
from collection.interface.locales import language_name
from collection.model.record import Record
from collection.updates.protocol import HOURLY, Measure

FEWEST = 5  # visits, below which a language or an access mode might point to one person
LESS_USED = "Less used languages"
# A rare language at one kiosk in one hour is one visitor, so languages are only totalled for the fleet.
BY_HOUR = tuple(each for each in HOURLY if each != "languages")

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


def languages(connection: Connection, selection: Selection) -> dict[str, int]:
    """Visits by code, largest first. The rare ones come last, together under ""."""
    return _without_rare(sum(_languages_by_day(connection, selection).values(), Counter()))


def language_title(code: str) -> str:
    return language_name(code) if code else LESS_USED


def _languages_by_day(connection: Connection, selection: Selection) -> dict[str, Counter[str]]:
    """Of the whole fleet, so one kiosk has none."""
    day, found = col(UsageDayRow.day), defaultdict[str, Counter[str]](Counter)
    query = select(day, col(UsageDayRow.subject), col(UsageDayRow.amount)).order_by(day)
    query = query.filter_by(measure="languages", lesson=False)
    query = query.where(day.between(selection.first.isoformat(), selection.last.isoformat()))
    for when, code, amount in () if selection.kiosk else connection.execute(query):
        found[when][code] += amount
    return found


def _without_rare(used: Counter[str]) -> dict[str, int]:
    named = {code: amount for code, amount in used.most_common() if code and amount >= FEWEST}
    rare = used.total() - sum(named.values())
    return named | ({"": rare} if rare else {})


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
    """One row for each stored count, and for each day's languages. No cell can run as a formula."""
    yield codecs.BOM_UTF8 + _lines([_HEADERS])  # Excel needs the mark
    with catalogue.reading() as drafts:
        connection = drafts.connection
        names = {kiosk.id: kiosk.name for kiosk in all_kiosks(connection, removed_too=True)}
        titles: dict[str, dict[str, str]] = {}
        for measures, find in ((_ABOUT_RECORDS, record_titles), (_ABOUT_GAMES, game_titles)):
            subjects = select(col(UsageRow.subject)).where(*selection.conditions(*measures)).distinct()
            titles |= dict.fromkeys(measures, find(drafts, connection.scalars(subjects).all()))
        query = select(UsageRow).where(*selection.conditions(*BY_HOUR))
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
        for day, used in _languages_by_day(connection, selection).items():
            yield _lines(
                (day, "", "", "languages", code, language_title(code), amount, _IN_WORDS["languages"])
                for code, amount in _without_rare(used).items()
            )


def _lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode()
