"""Publishing the drafts, and putting an earlier release back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import eq
from typing import Generic, TypeVar

from fastapi import APIRouter, Response

from collection.catalogue.drafts import Drafts
from collection.catalogue.validation import REFUSED, Invalid
from collection.dates import days
from collection.errors import CollectionError
from collection.fleet.kiosks import all_kiosks
from collection.model.comparison import Difference
from collection.model.exhibition import Exhibition
from collection.model.problems import Problem, shortened
from collection.model.record import Record
from collection.publishing import ledger, release_store
from collection.publishing.changes import Changed
from collection.publishing.checks import abridged
from collection.publishing.last_days import LastDays
from collection.publishing.publish import DraftsMoved, Plan, plan, publish, records_to_read
from collection.publishing.release_list import list_releases
from collection.publishing.switches import switches
from collection.releases.holdings import current_or_none
from collection.studio.jobs import Job, jobs
from collection.studio.web.context import Context, Editor, Publisher
from collection.studio.wording import Remark, goes_out_of_date, heading, objects_moved, readable, remarks

router = APIRouter()
T = TypeVar("T")

_BETWEEN_VISITORS = "Kiosks take it up between visitors."
_ON_A_PAGE = 20  # changes, or releases
_OF_A_KIND = 8  # documents whose problems of one kind are given in full
_DATED = 50  # the same, for what has ended or soon will
_MOST_REMARKS = 150
_ROOM = 150_000  # characters of differences on one page, with an allowance for each one's markup
_MARKUP, _LONGEST_SHOWN = 150, 2000
_READ_AT_ONCE = 60  # records; with more, the plan is made in the background, and kept


@dataclass(frozen=True)
class _Page(Generic[T]):
    items: Sequence[T]
    number: int
    pages: int


def _paged(items: Sequence[T], number: int) -> _Page[T]:
    pages = max(1, -(-len(items) // _ON_A_PAGE))
    number = min(max(number, 1), pages)
    return _Page(items[(number - 1) * _ON_A_PAGE : number * _ON_A_PAGE], number, pages)


@router.get("/publish")
def review(context: Editor, page: int = 1) -> Response:
    return _review(context, page=page)


@router.post("/publish")
def publish_drafts(context: Publisher) -> Response:
    catalogue, token = context.catalogue, context.posted["token"]
    try:
        if token != plan(catalogue).token:  # found now, to spare the wait while new screens are drawn
            raise DraftsMoved
        published = publish(catalogue, author=context.author, screens=True, token=token)
    except DraftsMoved:
        refusal = "Nothing was published: someone saved while you were reading. Look again."
        return _review(context, 409, refusal)
    except Invalid as error:
        return _review(context, 422, "Nothing was published.", error.problems)
    context.request.app.state.large_plan = None
    if not published.is_new:
        return context.redirect("/releases", f"Release {published.number} is whole, and has all the drafts.")
    return context.redirect("/releases", f"Published as release {published.number}. {_BETWEEN_VISITORS}")


@router.get("/releases")
def releases(context: Editor, page: int = 1) -> Response:
    data = context.catalogue.folder
    found = _paged(release_store.numbers(data)[::-1], page)
    showing = defaultdict(list)
    with context.catalogue.reading() as drafts:
        for kiosk in all_kiosks(drafts.connection):
            if kiosk.status != "revoked":
                showing[kiosk.manifest].append(kiosk.name)
    kiosks = {manifest: shortened(names) for manifest, names in showing.items() if manifest}
    return context.page("releases", releases=list_releases(data, found.items), found=found, kiosks=kiosks)


@router.post("/releases/{number}")
def put_release_back(context: Publisher, number: int) -> Response:
    data = context.catalogue.folder
    earlier, current = release_store.whole_release(data, number), current_or_none(data)
    with context.catalogue.reading() as drafts:
        if LastDays(drafts, days.today()).is_any_in(earlier):
            raise release_store.HasEnded(number)
    if not context.posted["agreed"]:
        with context.catalogue.reading() as drafts:
            moved = switches(
                drafts.connection, current, {id: earlier.title(id) for id in earlier.exhibitions}
            )
            if any("kiosks" in each.values for each in moved):
                return context.page("put_back", number=number, switches=remarks(drafts, moved))
    new = release_store.put_back(data, number, author=context.author)
    if current and new == current.number:
        return context.redirect("/releases", f"Release {new} is already the same as release {number}.")
    return context.redirect("/releases", f"Release {number} is back, as release {new}. {_BETWEEN_VISITORS}")


def _review(
    context: Context, status: int = 200, refusal: str = "", refused: Sequence[Problem] = (), page: int = 1
) -> Response:
    planned, job = _planned(context)
    if not planned:
        return context.page("publish", status, plan=None, job=job, refusal=refusal)
    found = _paged(planned.changes, page)
    records = [*planned.games, *(each.id for each in planned.changes if each.kind is Record)]
    with context.catalogue.reading() as drafts:
        assigned = {
            each.assigned or each.exhibition
            for each in all_kiosks(drafts.connection)
            if each.status != "revoked"
        }
        return context.page(
            "publish",
            status,
            plan=planned,
            job=job,
            refusal=refusal,
            found=found,
            elsewhere=[title for id, title in list(planned.titles.items())[1:] if id in assigned],
            changes=[_described(drafts, each, records, _ROOM // len(found.items)) for each in found.items],
            switches=remarks(drafts, planned.switches),
            ended=_told(drafts, planned.ended, records, _DATED),
            ending=_told(drafts, planned.ending, records, _DATED),
            problems=_told(drafts, planned.problems or refused, records),
            warnings=_told(drafts, planned.warnings, records),
        )


def _planned(context: Context) -> tuple[Plan | None, Job | None]:
    """As much as is known by now, and any work on the rest."""
    catalogue, state = context.catalogue, context.request.app.state
    if records_to_read(catalogue) <= _READ_AT_ONCE:
        return _with_screens(context, plan(catalogue))
    current = current_or_none(catalogue.folder)
    with catalogue.reading() as drafts:
        saved = ledger.made_at(drafts.connection, drafts.latest_change())
    moment = current and current.manifest_hash, saved, days.today()
    if not (state.large_plan and state.large_plan[0] == moment):
        job = jobs(context).ask(("plan", moment), lambda _: plan(catalogue))
        if not job.claimed:
            return None, job
        state.large_plan = moment, job.outcome.result(), False
    _, planned, is_checked = state.large_plan
    if planned.problems:  # a lost picture is mended with no change to the drafts, so this cannot be kept
        state.large_plan = None
    elif not is_checked:
        planned, screening = _with_screens(context, planned)
        if not (screening or planned.problems):
            state.large_plan = moment, planned, True
        return planned, screening
    with catalogue.reading() as drafts:  # kiosks may have been assigned since
        return replace(planned, switches=switches(drafts.connection, current, planned.titles)), None


def _with_screens(context: Context, planned: Plan) -> tuple[Plan, Job | None]:
    if not planned.changes or planned.problems:
        return planned, None
    catalogue = context.catalogue
    job = jobs(context).ask(
        ("publish", planned.token, planned.current),
        lambda job: plan(catalogue, screens=True, progress=job.report),
    )
    try:
        return (
            (replace(job.outcome.result(), switches=planned.switches), None)
            if job.claimed
            else (planned, job)
        )
    except CollectionError as error:
        return replace(planned, problems=[REFUSED.at(reason=str(error))]), None


def _told(
    drafts: Drafts, problems: Sequence[Problem], records: list[str], most: int = _OF_A_KIND
) -> list[Remark]:
    shown, more = abridged(problems, most)
    told = remarks(drafts, shown, records)
    if left := len(told) - _MOST_REMARKS if len(told) > _MOST_REMARKS else 0:
        told[_MOST_REMARKS:] = [Remark(f"And {left:,} more about these.")]
    for example, count in more:
        [like] = remarks(drafts, [example], records)
        told.append(Remark(f"And {count:,} more with the like of this. {like.about[0]}: {like.text}"))
    return told


def _described(drafts: Drafts, changed: Changed, records: list[str], room: int) -> tuple[str, Changed, int]:
    """With its address, and how many of its differences there is no room for."""
    draft = drafts.find(changed.kind, changed.id)
    if draft is None:
        return "", changed, 0
    title, url = heading(drafts, draft.document, records)
    shown, left_out = {}, 0
    for code, found in {"": changed.differences, **changed.translations}.items():
        if changed.kind is Exhibition:
            found = [
                new
                for each in found
                for new in (objects_moved(drafts, each) if each.name == "records" else [each])
            ]
        fitting = []
        for each in (each for each in found if not goes_out_of_date(each)):  # the warnings name those
            each = _shortened(each)
            room -= len(each.before) + len(each.after) + _MARKUP
            fitting += [each] * (room >= 0)
            left_out += room < 0
        shown[code] = readable(drafts, draft.document, fitting)
    return url, replace(changed, title=title, differences=shown.pop(""), translations=shown), left_out


def _shortened(difference: Difference) -> Difference:
    """A long text is shown from shortly before its first change."""
    before, after = difference.before, difference.after
    if max(len(before), len(after)) <= _LONGEST_SHOWN:
        return difference
    alike = sum(1 for _ in takewhile(bool, map(eq, before, after)))
    start = max(0, alike - _LONGEST_SHOWN // 10)
    end = start + _LONGEST_SHOWN
    before, after = (
        f"{'…' * bool(start and text)}{text[start:end]}{'…' * bool(text[end:])}" for text in (before, after)
    )
    return replace(difference, before=before, after=after)
