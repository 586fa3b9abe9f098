"""What visitors did: by kiosk and hour for the museum, and by exhibition in a report for a funder."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Annotated, Final
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Response

from collection.dates.days import day_in_words, read_day
from collection.fleet import charts, usage
from collection.fleet.enrolment import Fleet
from collection.fleet.report import NOT_RECORDED, Report, counted_exhibitions, make_report
from collection.fleet.usage import Selection
from collection.model.exhibition import Exhibition
from collection.studio import report_files
from collection.studio.web.context import Context, Editor, download
from collection.studio.wording import told_apart

router = APIRouter(prefix="/visits")

_PERIODS = {7: "7 days", 30: "30 days", 90: "90 days", 365: "12 months"}
_USUAL_DAYS = 30
_BY_SUBJECT: Final = ("objects_opened", "notes_opened", "games_started", "games_finished")
_LONGEST_YEARS = 20
_LISTED = 12  # of objects, kiosks and the like; the file has them all
_UNRECORDED = "_none"  # in an address, where no id begins so
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass
class Period:
    first: date
    last: date
    typed: dict[str, str]
    errors: dict[str, str] = field(default_factory=dict)  # by field. With any, the days mean nothing

    @property
    def name(self) -> str:
        return f"{self.first}-to-{self.last}"


def _period(first: str = "", last: str = "") -> Period:
    typed, days, errors = {"first": first, "last": last}, dict[str, date](), dict[str, str]()
    for name, text in typed.items():
        try:
            days |= {name: read_day(text)} if text.strip() else {}
        except ValueError as error:
            errors[name] = str(error)
    end = days.get("last", date.today())
    start = days.get("first", end - timedelta(_USUAL_DAYS - 1))
    if not errors and end < start:
        errors["last"] = f"This is before the first day, {day_in_words(start)}. Change one of them."
    elif not errors and end.year - start.year > _LONGEST_YEARS:
        errors["first"] = f"Choose a period of at most {_LONGEST_YEARS} years."
    shown = {"first": day_in_words(start), "last": day_in_words(end)}
    return Period(start, end, typed if errors else shown, errors)


Chosen = Annotated[Period, Depends(_period)]


def _page(
    context: Context, template: str, period: Period, asked: dict[str, str], **values: object
) -> Response:
    """`asked` is what else was chosen, which the links to other periods keep."""
    path, today = "/visits/report" if template == "report" else "/visits", date.today()
    latest = [
        (
            f"{path}?{urlencode({'first': first, 'last': today, **asked})}",
            name,
            not period.errors and (first, today) == (period.first, period.last),
        )
        for first, name in ((today - timedelta(days - 1), name) for days, name in _PERIODS.items())
    ]
    status, query = 422 if period.errors else 200, urlencode(period.typed)
    return context.page(template, status, period=period, periods=latest, asked=asked, days=query, **values)


def _kiosks(context: Context, chosen: str) -> dict[str, str]:
    kiosks = Fleet(context.catalogue).kiosks(removed_too=True)
    names = {each.id: f"{each.name} (removed)" if each.removed else each.name for each in kiosks}
    if chosen and chosen not in names:
        raise HTTPException(404)
    return names


@router.get("")
def show_visits(context: Editor, period: Chosen, kiosk: str = "") -> Response:
    page = partial(_page, context, "visits", period, {"kiosk": kiosk}, kiosks=_kiosks(context, kiosk))
    if period.errors:
        return page()
    with context.catalogue.reading() as drafts:
        selection = Selection(period.first, period.last, kiosk)
        totals = partial(usage.totals, drafts.connection, selection)
        counts: dict[str, dict[str, int]] = {each: totals(each, "subject") for each in _BY_SUBJECT}
        counts["languages"] = usage.languages(drafts.connection, selection)
        listed = {name: list(each)[:_LISTED] for name, each in counts.items()}
        by_day = totals("visits", "day")
        visits = sum(by_day.values())
        return page(
            listed=_LISTED,
            visits=visits,
            average=round(sum(totals("seconds", "day").values()) / visits) if visits else 0,
            over_time=charts.over_time(period.first, period.last, by_day),
            over_the_day=charts.over_the_day(totals("visits", "hour")),
            by_kiosk=totals("visits", "kiosk_id"),
            records=usage.record_titles(drafts, listed["objects_opened"] + listed["notes_opened"]),
            games=usage.game_titles(drafts, listed["games_started"]),
            language_names={code: usage.language_title(code) for code in listed["languages"]},
            **counts,
        )


@router.get("/counts.csv")
def export_counts(context: Editor, period: Chosen, kiosk: str = "") -> Response:
    if period.errors:
        return show_visits(context, period, kiosk)
    _kiosks(context, kiosk)
    lines = usage.as_csv(context.catalogue, Selection(period.first, period.last, kiosk))
    return _download(
        lambda file: file.writelines(lines), f"visits-{period.name}.csv", "text/csv; charset=utf-8"
    )


def _report(context: Context, period: Period, exhibition: str) -> tuple[Report | None, dict[str, str]]:
    """With the exhibitions that can be chosen. There is no report of a period that was refused."""
    with context.catalogue.reading() as drafts:
        counted = counted_exhibitions(drafts.connection)
        found = drafts.several(Exhibition, [*drafts.ids(Exhibition), *counted])
        titles = {id: found[id].document.title if id in found else id for id in (*found, *counted) if id}
        titles = told_apart(dict(sorted(titles.items(), key=lambda each: each[1].casefold())))
        options = titles | ({_UNRECORDED: NOT_RECORDED} if "" in counted else {})
        if exhibition and exhibition not in (*options, _UNRECORDED):
            raise HTTPException(404)
        if period.errors:
            return None, options
        chosen = "" if exhibition == _UNRECORDED else exhibition or None
        return make_report(drafts, period.first, period.last, chosen, titles | {"": NOT_RECORDED}), options


@router.get("/report")
def show_report(context: Editor, period: Chosen, exhibition: str = "") -> Response:
    report, options = _report(context, period, exhibition)
    values = report_files.page_values(report) if report else {}
    return _page(context, "report", period, {"exhibition": exhibition}, exhibitions=options, **values)


@router.get("/report.pdf")
def download_pdf(context: Editor, period: Chosen, exhibition: str = "") -> Response:
    if not (report := _report(context, period, exhibition)[0]):
        return show_report(context, period, exhibition)
    write = partial(report_files.write_pdf, context.catalogue, report)
    return _download(write, f"report-{period.name}.pdf", "application/pdf")


@router.get("/report.xlsx")
def download_sheet(context: Editor, period: Chosen, exhibition: str = "") -> Response:
    if not (report := _report(context, period, exhibition)[0]):
        return show_report(context, period, exhibition)
    return _download(partial(report_files.write_xlsx, report), f"report-{period.name}.xlsx", _WORKBOOK)


def _download(write: Callable[[IO[bytes]], None], name: str, media_type: str) -> Response:
    file = TemporaryFile()  # noqa: SIM115 (the download closes it)
    write(file)
    return download(file, name, media_type)
