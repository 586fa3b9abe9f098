"""The report for a funder, as the figures and tables that its page, PDF and sheet all show.

It reads the fleet's daily totals, so it knows no hour and no kiosk. A language or an access mode that few
used could still point at a person, so small numbers of those, and of answers, are held back.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection, false, func, select
from sqlmodel import col

from collection.catalogue.drafts import Drafts
from collection.catalogue.tables import UsageDayRow
from collection.dates.days import day_in_words
from collection.fleet.charts import Chart, over_time
from collection.fleet.report_names import Names
from collection.fleet.usage import FEWEST, LESS_USED
from collection.interface.locales import language_name
from collection.model.exhibition import Exhibition
from collection.model.polls import question_key
from collection.updates.protocol import MEASURES, AccessMode, Measure

NOT_RECORDED = "Exhibition not recorded"
_FEW = f"Fewer than {FEWEST}"
_MODES: dict[AccessMode, str] = {
    "large-text": "Large text",
    "high-contrast": "High contrast",
    "less-motion": "Less movement",
    "low-reach": "Low reach",
    "more-time": "More time",
    "speech": "Read aloud",
    "keypad": "Keypad or switch",
}
_OF_A_RECORD: tuple[Measure, ...] = (
    "objects_opened",
    "object_seconds",
    "stories_read",
    "stories_heard",
    "films_played",
    "recordings_played",
    "answers",
)
METHOD = (
    "A visit runs from a first touch to the last one before the kiosk starts again. It may be one person "
    "or a group. An object, a story, a language, an access mode and an answer each count once in a visit.",
    "What happens in a teacher’s lesson is counted apart from visits. Staff and previews count nothing.",
    "Kiosks keep only totals, and nothing identifies a visitor. Languages, access modes and questions with "
    f"fewer than {FEWEST} visits are not given exactly.",
)


class Seconds(int):
    def __str__(self) -> str:
        hours, minutes, seconds = self // 3600, self // 60 % 60, self % 60
        if hours:
            return f"{hours:,} h" + f" {minutes} min" * (hours < 100)
        return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


class Share(float):
    def __str__(self) -> str:
        return "Under 1%" if 0 < self < 0.01 else "Over 99%" if 0.99 < self < 1 else f"{self:.0%}"


Cell = int | Share | str


def in_words(cell: Cell) -> str:
    return f"{cell:,}" if type(cell) is int else str(cell)


class Row(NamedTuple):
    name: str
    cells: tuple[Cell, ...]  # the first is charted
    about: str = ""  # the object that it belongs to

    @property
    def size(self) -> int:
        return self.cells[0] if isinstance(self.cells[0], int) else 0


@dataclass(frozen=True)
class Table:
    title: str
    headings: tuple[str, ...]  # of the names, then of each cell
    rows: list[Row]
    note: str = ""
    is_charted: bool = True


@dataclass(frozen=True)
class Report:
    title: str
    first: date
    last: date
    exhibition: Exhibition | None
    figures: dict[str, Cell]
    visits: Chart
    tables: list[Table]
    questions: list[Table]
    remarks: list[str]
    is_empty: bool

    @property
    def period(self) -> str:
        return " to ".join(map(day_in_words, sorted({self.first, self.last})))


@dataclass
class _Totals:
    """By measure, then subject."""

    visitors: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    lessons: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    exhibitions: Counter[str] = field(default_factory=Counter)  # visits


def counted_exhibitions(connection: Connection) -> list[str]:
    """With "" if any visit's was not recorded."""
    return list(
        connection.scalars(select(col(UsageDayRow.exhibition)).filter_by(measure="visits").distinct())
    )


def make_report(
    drafts: Drafts, first: date, last: date, exhibition: str | None, titles: Mapping[str, str]
) -> Report:
    """Of every exhibition if that is None. `titles` are the exhibitions', by id."""
    totals, by_day = _add_up(drafts.connection, first, last, exhibition)
    seen, taught = totals.visitors, totals.lessons
    records = {key.partition("/")[0] for each in _OF_A_RECORD for key in (*seen[each], *taught[each])}
    games = seen["games_started"] + seen["games_finished"]
    names, visits = Names(drafts, records, games), seen["visits"].total()
    shown = [Row(titles.get(id, id), (n,)) for id, n in totals.exhibitions.items()]
    tables = [
        Table("Exhibitions", ("Exhibition", "Visits"), _ranked(shown) if exhibition is None else []),
        _objects(seen, names),
        _summed(
            "Games",
            ("Game", "Started", "Finished"),
            _rows(seen, names.game, "games_started", "games_finished"),
        ),
        *_stories(seen, names),
        *_languages_and_modes(seen, visits),
        _lessons(taught),
    ]
    unrecorded = totals.exhibitions[""] if exhibition else 0
    remark = (
        f"Visits in this period whose exhibition was not recorded, which are not included: {unrecorded:,}."
    )
    draft = drafts.find(Exhibition, exhibition or "")
    return Report(
        title="All exhibitions" if exhibition is None else titles.get(exhibition, exhibition),
        first=first,
        last=last,
        exhibition=draft.document if draft else None,
        figures={
            "Visits": visits,
            "Average visit": _average(seen["seconds"].total(), visits),
            "Games finished": seen["games_finished"].total(),
            "Stories read": seen["stories_read"].total(),
            "Answers given": seen["answers"].total(),
            "Lessons": taught["lessons"].total(),
        },
        visits=over_time(first, last, by_day),
        tables=[each for each in tables if each.rows],
        questions=[
            *_questions(seen["answers"], names, ""),
            *_questions(taught["answers"], names, "In lessons."),
        ],
        remarks=[remark] * bool(unrecorded),
        is_empty=not any((*seen.values(), *taught.values())),
    )


def _add_up(
    connection: Connection, first: date, last: date, exhibition: str | None
) -> tuple[_Totals, dict[str, int]]:
    """With the visits of each day."""
    row, amount, totals = UsageDayRow, func.sum(UsageDayRow.amount), _Totals()
    period = col(row.day).between(first.isoformat(), last.isoformat())
    chosen = [] if exhibition is None else [col(row.exhibition) == exhibition]
    keys = col(row.measure), col(row.lesson), col(row.subject)
    query = select(*keys, amount).where(col(row.measure).in_(MEASURES), period, *chosen).group_by(*keys)
    for measure, is_lesson, subject, n in connection.execute(query):
        (totals.lessons if is_lesson else totals.visitors)[measure][subject] += n
    visits = col(row.measure) == "visits", col(row.lesson) == false(), period
    by_exhibition = select(col(row.exhibition), amount).where(*visits).group_by(col(row.exhibition))
    totals.exhibitions.update(dict(connection.execute(by_exhibition).all()))
    by_day = select(col(row.day), amount).where(*visits, *chosen).group_by(col(row.day))
    return totals, dict(connection.execute(by_day).all())


def _ranked(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (-row.size, row.name))


def _rows(
    counts: Mapping[str, Counter[str]],
    name: Callable[[str], str],
    *measures: Measure,
    about: Names | None = None,
) -> list[Row]:
    subjects = {subject for each in measures for subject in counts[each]}
    return _ranked(
        [
            Row(
                name(subject),
                tuple(counts[each][subject] for each in measures),
                about.record(subject.partition("/")[0]) if about else "",
            )
            for subject in sorted(subjects)
        ]
    )


def _average(seconds: int, visits: int) -> Cell:
    return Seconds(round(seconds / visits)) if visits > 0 and seconds else "Not timed"


def _objects(seen: Mapping[str, Counter[str]], names: Names) -> Table:
    opened, timed, spent = seen["objects_opened"], seen["objects_timed"], seen["object_seconds"]
    if not spent:
        return Table("Objects", ("Object", "Visits"), _rows(seen, names.record, "objects_opened"))
    rows = []
    for id in opened + spent:
        average = _average(spent[id], timed[id])
        rows.append(Row(names.record(id), (_average(spent[id], 1), average, opened[id])))
    note = "Time with an object includes its stories and its game."
    note += " Earlier kiosks did not time their visits." * (opened.total() > timed.total())
    return Table("Time with each object", ("Object", "In all", "Average", "Visits"), _ranked(rows), note)


def _summed(title: str, headings: tuple[str, ...], rows: list[Row], note: str = "") -> Table:
    """Its note gives the totals, since a page shows only the first rows."""
    columns = zip(headings[1:], zip(*(row.cells for row in rows), strict=True), strict=False)
    totals = ", ".join(f"{sum(column):,} {heading.lower()}" for heading, column in columns)
    return Table(title, headings, rows, f"In all: {totals}. {note}".strip())


def _stories(seen: Mapping[str, Counter[str]], names: Names) -> Iterator[Table]:
    rows = partial(_rows, seen, names.story, about=names)
    note = "Read means opened, and heard that it was also read aloud."
    yield _summed("Stories", ("Story", "Read", "Heard"), rows("stories_read", "stories_heard"), note)
    yield _summed("Films", ("Film", "Played"), rows("films_played"))
    yield _summed("Recordings", ("Recording", "Played"), rows("recordings_played"))


def _languages_and_modes(seen: Mapping[str, Counter[str]], visits: int) -> Iterator[Table]:
    def row(name: str, amount: int) -> Row:
        """None at all reads the same as a few."""
        return Row(name, (amount, Share(amount / max(visits, amount))) if amount >= FEWEST else (_FEW, ""))

    used = seen["languages"]
    named = _ranked([row(language_name(code), n) for code, n in used.items() if n >= FEWEST])
    rare = sum(n for n in used.values() if n < FEWEST)
    rows = named + [row(LESS_USED, rare)] * bool(rare)
    yield Table("Languages", ("Language", "Visits", "Share"), rows, "A visit may use more than one.")
    if seen["object_seconds"] or seen["access_modes"]:  # earlier kiosks counted neither
        rows = _ranked([row(name, seen["access_modes"][mode]) for mode, name in _MODES.items()])
        yield Table("Access modes", ("Mode", "Visits", "Share"), rows, "A visit may use more than one.")


def _lessons(taught: Mapping[str, Counter[str]]) -> Table:
    amounts = {
        "Lessons begun": taught["lessons"].total(),
        "Turns at a kiosk": taught["visits"].total(),
        "Time in use": Seconds(taught["seconds"].total()),
        "Objects opened": taught["objects_opened"].total(),
        "Games started": taught["games_started"].total(),
        "Games finished": taught["games_finished"].total(),
        "Stories read": taught["stories_read"].total(),
        "Stories heard": taught["stories_heard"].total(),
        "Films and recordings played": (taught["films_played"] + taught["recordings_played"]).total(),
    }
    rows = [Row(name, (amount,)) for name, amount in amounts.items() if amount]
    return Table(
        "Lessons", ("In lessons", "Total"), rows, "None of this is among the visits.", is_charted=False
    )


def _questions(answers: Counter[str], names: Names, where: str) -> Iterator[Table]:
    asked = Counter[str]()
    for key, amount in answers.items():
        asked[question_key(key)] += amount
    for record, keys in groupby(sorted(asked), lambda key: key.partition("/")[0]):
        wanted = set(keys)
        wordings = names.wordings(record, wanted)
        for key in (each for each in wordings if each in wanted):  # the latest first
            wording, total = wordings[key], asked[key]
            rows = [
                Row(text, (answers[id], Share(answers[id] / total))) for id, text in wording.answers.items()
            ]
            note = (
                f"{names.record(record)}.",
                where,
                f"{total:,} answers." if total >= FEWEST else f"{_FEW} answers, which is too few to show.",
                "" if wording.is_current else "Since reworded or removed.",
            )
            headings = "Answer", "Given", "Share"
            yield Table(wording.question, headings, rows * (total >= FEWEST), " ".join(filter(None, note)))
