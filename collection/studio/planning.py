"""What the Publish page lists, and what its ticks would send. A large plan is made in the background."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any, TypeVar

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.validation import REFUSED
from collection.dates import days
from collection.errors import CollectionError
from collection.publishing import ledger
from collection.publishing.checks import LOST_MEDIA
from collection.publishing.contents import Contents
from collection.publishing.pins import Key
from collection.publishing.publish import Plan, plan, plan_for, records_to_read
from collection.publishing.selection import Wanted
from collection.publishing.switches import switches
from collection.publishing.unpublished import Released, UnknownRevisions, Unpublished
from collection.releases.holdings import current_or_none
from collection.studio.jobs import Job, jobs
from collection.studio.web.context import Context

T = TypeVar("T")

_READ_AT_ONCE = 60  # records
_KEPT = 4


@dataclass(frozen=True)
class Offer:
    """Every change that the drafts would make, whether or not it is held."""

    plan: Plan
    change: int  # the last save that it knows of
    own: frozenset[Key]  # the drafts that can be chosen. Any other change follows from these, or from a date
    moment: Hashable = None  # of a large one: what it was made from


class Plans:
    """The large ones, for as long as nothing is saved or published."""

    def __init__(self) -> None:
        self._moment: Hashable = None
        self._kept: dict[Hashable, Any] = {}
        self._lock = Lock()

    def get(self, moment: Hashable, key: Hashable) -> Any:
        with self._lock:
            return self._kept.get(key) if moment == self._moment else None

    def keep(self, moment: Hashable, key: Hashable, found: object) -> None:
        with self._lock:
            kept = list(self._kept.items()) if moment == self._moment else []
            self._moment, self._kept = moment, dict([*kept[:1], *kept[1:][-_KEPT:], (key, found)])


def is_small(catalogue: Catalogue) -> bool:
    return records_to_read(catalogue) <= _READ_AT_ONCE


def offered(context: Context) -> tuple[Offer | None, Job | None]:
    catalogue = context.catalogue
    if is_small(catalogue):
        return _offer(catalogue), None
    current = current_or_none(catalogue.folder)
    with catalogue.reading() as drafts:
        saved = ledger.made_at(drafts.connection, drafts.latest_change())
        withdrawn = tuple((each.id, bool(each.covers)) for each in drafts.withdrawals.entries)
    moment = current and current.manifest_hash, saved, days.today(), withdrawn
    offer, job = _in_background(context, moment, "offer", lambda: replace(_offer(catalogue), moment=moment))
    if offer:
        _plans(context).keep(moment, "offer", offer)
    return offer, job


def _offer(catalogue: Catalogue) -> Offer:
    with catalogue.reading() as drafts:
        whole, own = plan_for(catalogue, Contents(drafts), screens=False, progress=None), frozenset[Key]()
        if whole.changes:
            with suppress(UnknownRevisions):
                released = Released(catalogue.folder, current_or_none(catalogue.folder), drafts)
                own = frozenset(Unpublished(drafts, released).pins)
        return Offer(whole, drafts.latest_change(), own)


def checked(
    context: Context, offer: Offer, wanted: Wanted, choice: Hashable
) -> tuple[Plan | None, Job | None]:
    """As much as is known by now, and any work on the rest.

    `choice` stands for all that stays out, and is None if nothing does.
    """
    catalogue, moment, job = context.catalogue, offer.moment, None
    try:
        if not moment:
            return _with_screens(context, plan(catalogue, only=wanted) if choice else offer.plan, wanted)
        if not (planned := _plans(context).get(moment, ("checked", choice))):
            planned = offer.plan
            if choice or not _lasts(planned):
                planned, job = _in_background(context, moment, choice, lambda: plan(catalogue, only=wanted))
                if not planned:
                    return None, job
                if _lasts(planned):
                    _plans(context).keep(moment, choice, planned)
            planned, job = _with_screens(context, planned, wanted)
            if not job and _lasts(planned):
                _plans(context).keep(moment, ("checked", choice), planned)
    except CollectionError as error:
        return replace(offer.plan, problems=[REFUSED.at(reason=str(error))]), None
    with catalogue.reading() as drafts:  # kiosks may have been assigned since
        moved = switches(drafts.connection, current_or_none(catalogue.folder), planned.titles)
    return replace(planned, switches=moved), job


def _lasts(planned: Plan) -> bool:
    """A lost picture or font is mended with no change to the drafts."""
    return not any(each.code is LOST_MEDIA or each.screen for each in planned.problems)


def _plans(context: Context) -> Plans:
    held: Plans = context.request.app.state.plans
    return held


def _in_background(
    context: Context, moment: Hashable, key: Hashable, work: Callable[[], T]
) -> tuple[T | None, Job | None]:
    if found := _plans(context).get(moment, key):
        return found, None
    job = jobs(context).ask(("plan", moment, key), lambda _: work())
    return (job.outcome.result(), None) if job.claimed else (None, job)


def _with_screens(context: Context, planned: Plan, wanted: Wanted) -> tuple[Plan, Job | None]:
    if not planned.changes or planned.problems:
        return planned, None
    catalogue = context.catalogue
    job = jobs(context).ask(
        ("publish", planned.token, planned.current),
        lambda job: plan(catalogue, screens=True, progress=job.report, only=wanted),
    )
    if not job.claimed:
        return planned, job
    drawn: Plan = job.outcome.result()
    if drawn.token != planned.token:  # of later drafts than the page lists. Publishing checks again
        return planned, None
    return replace(planned, problems=drawn.problems, warnings=drawn.warnings), None
