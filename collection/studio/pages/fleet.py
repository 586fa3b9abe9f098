"""The kiosks in the galleries: enrolling them, what they show, how they are doing, and their visits."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, partial
from itertools import count
from tempfile import TemporaryFile
from typing import Annotated, Final
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Response

from collection.errors import CollectionError
from collection.fleet import screenshots, usage
from collection.fleet.enrolment import Fleet, NameRefused, settings_lines
from collection.fleet.kiosks import STATUSES, Kiosk
from collection.fleet.usage import Selection
from collection.interface.locales import language_name
from collection.model.exhibition import Exhibition
from collection.model.folding import folded
from collection.publishing.usb_stick import write_zip
from collection.releases.holdings import current_or_none
from collection.releases.layout import release_folder
from collection.releases.reader import Release
from collection.studio.web.context import CHANGED_TOO, Context, Editor, Publisher, download, or_404
from collection.studio.web.templating import counted
from collection.studio.wording import told_apart

router = APIRouter()

_FILTERS = {"": "All", "attention": "Needs attention", **STATUSES}
_SOON = "after reporting next, between visitors"
_TOKEN_SECONDS = 3600
_MOST_DAYS = 92  # beyond which a column is a month
_MOST_LABELS = 5  # fit a telephone's screen

_PERIODS = {7: "7 days", 30: "30 days", 90: "90 days", 365: "12 months"}
_BY_SUBJECT: Final = ("objects_opened", "notes_opened", "games_started", "games_finished", "languages")
_LONGEST_YEARS = 20
_LISTED = 12  # of objects, kiosks and the like; the file has them all


@router.get("/fleet")
def list_kiosks(context: Editor, show: str = "", q: str = "") -> Response:
    kiosks, current = Fleet(context.catalogue).kiosks(), current_or_none(context.catalogue.folder)
    groups = {each.id: {"", each.status, *(["attention"] * each.needs_attention(current))} for each in kiosks}
    numbers = Counter(group for each in groups.values() for group in each)
    found = [each for each in kiosks if show in groups[each.id] and folded(q) in folded(each.name)]
    filters = [(key, name, numbers[key]) for key, name in _FILTERS.items() if numbers[key] or key == show]
    asked = {"show": show, "q": q}
    return _page(context, "fleet", kiosks=found, filters=filters, total=len(kiosks), asked=asked)


@router.post("/fleet")
def assign_several(context: Publisher) -> Response:
    fleet, ticked = Fleet(context.catalogue), set(context.posted["kiosks"].split())
    ids = [each.id for each in fleet.kiosks() if each.id in ticked]
    if not ids:
        raise CollectionError("Go back and tick the kiosks that should show it.")
    fleet.assign(ids, context.posted["exhibition"])
    return context.redirect("/fleet", f"{counted(len(ids), 'kiosk')} will change {_SOON}.")


@router.api_route("/fleet/_new", methods=["GET", "POST"])
def enrol(context: Publisher) -> Response:
    errors = {}
    if context.posting:
        try:
            return _hand_over(context, *Fleet(context.catalogue).enrol(context.posted["name"]))
        except NameRefused as refusal:
            errors = {"name": str(refusal)}
    return context.page("kiosk_new", 422 if errors else 200, typed=context.posted, errors=errors)


@router.get("/fleet/_stick")
def explain_stick(context: Editor) -> Response:
    return _page(context, "stick")


@router.get("/fleet/_stick/release.zip")
def download_release(context: Editor) -> Response:
    file = TemporaryFile()  # noqa: SIM115 (the download closes it)
    release = write_zip(context.catalogue.folder, file)
    return download(file, f"release-{release.number}.zip", "application/zip")


@router.get("/fleet/{kiosk}")
def show_kiosk(context: Editor, kiosk: str, new_token: bool = False) -> Response:
    found, waiting = _kiosk(context, kiosk), _new_tokens(context)
    login, token, until = waiting.get(kiosk, ("", "", 0.0))
    if login == context.cookie("login"):
        if new_token and time.monotonic() < until:
            return _show_token(context, found, token)
        waiting.pop(kiosk, None)
    if new_token:
        return context.redirect(context.path, "Its token is not shown again. If it is lost, make a new one.")
    return _kiosk_page(context, found, {}, {})


@router.post("/fleet/{kiosk}")
def change_kiosk(context: Publisher, kiosk: str) -> Response:
    fleet, posted, found = Fleet(context.catalogue), context.posted, _kiosk(context, kiosk)
    match posted["do"]:
        case "token":
            return _hand_over(context, kiosk, fleet.new_token(kiosk))
        case "revoke":
            fleet.revoke(kiosk)
            _new_tokens(context).pop(kiosk, None)
            return context.redirect(context.path, "Its token no longer works.")
        case "remove":
            fleet.remove(kiosk)
            return context.redirect("/fleet", f"Removed {found.name}. Its counts stay under Visits.")
    edits, clashes = posted.edits(name=found.name, exhibition=found.assigned)
    if clashes:
        with context.catalogue.reading() as drafts:
            assigned = drafts.find(Exhibition, found.assigned)
        now = {
            "name": found.name,
            "exhibition": assigned.document.title if assigned else "The kiosk’s own choice",
        }
        return _kiosk_page(
            context, found, edits, {each: CHANGED_TOO.format(now[each]) for each in clashes}, 409
        )
    try:
        if "name" in edits:
            fleet.rename(kiosk, edits["name"])
        if "exhibition" in edits:
            fleet.assign([kiosk], edits["exhibition"])
    except CollectionError as refusal:
        errors = {"name" if isinstance(refusal, NameRefused) else "exhibition": str(refusal)}
        return _kiosk_page(context, _kiosk(context, kiosk), edits, errors, 422)
    return context.redirect(
        context.path, "Saved." + f" The kiosk will change {_SOON}." * ("exhibition" in edits)
    )


def _kiosk_page(
    context: Context, kiosk: Kiosk, edits: dict[str, str], errors: dict[str, str], status: int = 200
) -> Response:
    was = {"name": kiosk.name, "exhibition": kiosk.assigned}
    return _page(context, "kiosk", status, kiosk=kiosk, was=was, typed=was | edits, errors=errors)


@router.get("/fleet/{kiosk}/screen.jpg")
def screenshot(context: Editor, kiosk: str) -> Response:
    is_an_id = kiosk.isascii() and kiosk.isalnum() and len(kiosk) < 50
    if not (is_an_id and (file := screenshots.file_of(context.catalogue.folder, kiosk)).is_file()):
        raise HTTPException(404)
    return Response(file.read_bytes(), media_type="image/jpeg")  # at once, as a report may replace it


def _kiosk(context: Context, id: str) -> Kiosk:
    return or_404(next((each for each in Fleet(context.catalogue).kiosks() if each.id == id), None))


def _new_tokens(context: Context) -> dict[str, tuple[str, str, float]]:
    """By kiosk: the login that made its token, the token, and until when that login may see it."""
    waiting: dict[str, tuple[str, str, float]] = context.request.app.state.new_tokens
    return waiting


def _hand_over(context: Context, id: str, token: str) -> Response:
    """On a page of its own, so that reloading it makes no other token."""
    _new_tokens(context)[id] = context.cookie("login"), token, time.monotonic() + _TOKEN_SECONDS
    return context.redirect(f"/fleet/{id}?new_token=1")


def _show_token(context: Context, kiosk: Kiosk, token: str) -> Response:
    url = context.request.base_url
    return context.page(
        "kiosk_token",
        kiosk=kiosk,
        lines=settings_lines(str(url), token),
        is_local=url.hostname in ("localhost", "127.0.0.1", "::1"),
        is_encrypted=url.scheme == "https",
    )


def _page(context: Context, template: str, status: int = 200, /, **values: object) -> Response:
    data = context.catalogue.folder
    current = current_or_none(data)

    @cache
    def title_shown(number: int | None, manifest: str, exhibition: str) -> str:
        """As it is in the release that a kiosk has, if that is one of ours."""
        with suppress(CollectionError):
            return Release(release_folder(data, number or 0), manifest).title(exhibition)
        return exhibition

    return context.page(
        template,
        status,
        current=current,
        titles=told_apart({id: current.title(id) for id in current.exhibitions}) if current else {},
        title_shown=lambda kiosk: title_shown(kiosk.release, kiosk.manifest, kiosk.exhibition),
        statuses=STATUSES,
        is_pictured=lambda kiosk: kiosk.screenshot_at and screenshots.file_of(data, kiosk.id).is_file(),
        **values,
    )


@dataclass(frozen=True)
class Column:
    name: str
    label: str  # shorter, for the axis
    amount: int


@dataclass(frozen=True)
class Chart:
    unit: str  # what one column stands for
    columns: list[Column]

    @property
    def highest(self) -> Column:
        return max(self.columns, key=lambda column: column.amount)

    @property
    def ceiling(self) -> int:
        """A round number, whose half is round too."""
        rounds: Iterator[int] = (step * 10**power for power in count() for step in (2, 4, 6, 8, 10, 12, 16))
        return next(each for each in rounds if each >= self.highest.amount)

    @property
    def labelled(self) -> range:
        every = -(-len(self.columns) // _MOST_LABELS)
        return range(every // 2, len(self.columns), every)


def _over_time(first: date, last: date, by_day: Mapping[str, int]) -> Chart:
    days = [first + timedelta(each) for each in range((last - first).days + 1)]
    if len(days) <= _MOST_DAYS:
        columns = [
            Column(f"{d:%A} {d.day} {d:%B %Y}", f"{d.day} {d:%b}", by_day.get(str(d), 0)) for d in days
        ]
        return Chart("day", columns)
    months = Counter[date]()
    for day in days:
        months[day.replace(day=1)] += by_day.get(str(day), 0)
    return Chart("month", [Column(f"{m:%B %Y}", f"{m:%b %Y}", amount) for m, amount in months.items()])


def _over_the_day(by_hour: Mapping[int, int]) -> Chart:
    hours = range(min([9, *by_hour]), max([17, *by_hour]) + 1)
    columns = [Column(f"{h:02}:00 to {h + 1:02}:00", f"{h:02}:00", by_hour.get(h, 0)) for h in hours]
    return Chart("hour", columns)


def _selection(context: Editor, first: str = "", last: str = "", kiosk: str = "") -> Selection:
    if kiosk and all(each.id != kiosk for each in Fleet(context.catalogue).kiosks(removed_too=True)):
        raise HTTPException(404)
    try:
        end = date.fromisoformat(last) if last else date.today()
        start, end = sorted([date.fromisoformat(first) if first else end - timedelta(29), end])
    except (ValueError, OverflowError) as error:
        raise CollectionError("Go back and write each day as year, month and day: 2030-01-31.") from error
    if end.year - start.year > _LONGEST_YEARS:
        raise CollectionError(f"Go back and choose a period of at most {_LONGEST_YEARS} years.")
    return Selection(start, end, kiosk)


Chosen = Annotated[Selection, Depends(_selection)]


@router.get("/visits")
def show_visits(context: Editor, chosen: Chosen) -> Response:
    kiosks, today = Fleet(context.catalogue).kiosks(removed_too=True), date.today()
    periods = {name: Selection(today - timedelta(n - 1), today, chosen.kiosk) for n, name in _PERIODS.items()}
    with context.catalogue.reading() as drafts:
        totals = partial(usage.totals, drafts.connection, chosen)
        counts = {measure: totals(measure, "subject") for measure in _BY_SUBJECT}
        listed = {name: list(each)[:_LISTED] for name, each in counts.items()}
        by_day = totals("visits", "day")
        visits = sum(by_day.values())
        return context.page(
            "visits",
            chosen=chosen,
            query=urlencode(vars(chosen)),
            periods=[(f"/visits?{urlencode(vars(p))}", name, p == chosen) for name, p in periods.items()],
            kiosks={each.id: f"{each.name} (removed)" if each.removed else each.name for each in kiosks},
            listed=_LISTED,
            visits=visits,
            average=round(sum(totals("seconds", "day").values()) / visits) if visits else 0,
            over_time=_over_time(chosen.first, chosen.last, by_day),
            over_the_day=_over_the_day(totals("visits", "hour")),
            by_kiosk=totals("visits", "kiosk_id"),
            records=usage.record_titles(drafts, listed["objects_opened"] + listed["notes_opened"]),
            games=usage.game_titles(drafts, listed["games_started"]),
            language_names={code: language_name(code) for code in listed["languages"]},
            **counts,
        )


@router.get("/visits/counts.csv")
def export_counts(context: Editor, chosen: Chosen) -> Response:
    file = TemporaryFile()  # noqa: SIM115 (the download closes it)
    file.writelines(usage.as_csv(context.catalogue, chosen))
    return download(file, f"visits-{chosen.first}-to-{chosen.last}.csv", "text/csv; charset=utf-8")
