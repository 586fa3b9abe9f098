"""The Publish page: each change with its tick and its standing, and what to know before sending."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import eq
from typing import Generic, TypeVar
from urllib.parse import urlencode

from fastapi import Response

from collection.catalogue.drafts import Drafts
from collection.fleet.kiosks import all_kiosks
from collection.model.comparison import Difference
from collection.model.exhibition import Exhibition
from collection.model.kinds import KINDS
from collection.model.pack import Pack
from collection.model.problems import Problem
from collection.model.record import Record
from collection.publishing import ledger, sign_off
from collection.publishing.changes import Changed
from collection.publishing.checks import abridged
from collection.publishing.departures import NOTE_CAN_MOVE, UNDECIDED
from collection.publishing.pins import Key
from collection.publishing.publish import Plan
from collection.publishing.selection import GOES_TOO, HELD, AllBut
from collection.studio import planning, signed
from collection.studio.ticks import Sitting, Sittings
from collection.studio.web.context import Context
from collection.studio.wording import Remark, goes_out_of_date, heading, objects_moved, readable, remarks

T = TypeVar("T")

_ON_A_PAGE = 20  # changes, or releases
_OF_A_KIND = 8  # documents whose problems of one kind are given in full
_DATED = 50  # the same, for what has ended or soon will
_MOST_REMARKS = 150
_ROOM = 150_000  # characters of differences on one page, with an allowance for each one's markup
_MARKUP, _LONGEST_SHOWN = 150, 2000


@dataclass(frozen=True)
class _Page(Generic[T]):
    items: Sequence[T]
    number: int
    pages: int


def paged(items: Sequence[T], number: int) -> _Page[T]:
    pages = max(1, -(-len(items) // _ON_A_PAGE))
    number = min(max(number, 1), pages)
    return _Page(items[(number - 1) * _ON_A_PAGE : number * _ON_A_PAGE], number, pages)


@dataclass(frozen=True)
class _Row:
    name: str
    url: str
    change: Changed
    left_out: int  # differences that there is no room for
    can_tick: bool
    is_ticked: bool
    is_unseen: bool
    goes_along: bool
    follows: bool
    signed: str  # the name of the draft that it is held or approved with: a game goes by its record
    standing: sign_off.Standing | None


def sittings_of(context: Context) -> Sittings:
    held: Sittings = context.request.app.state.sittings
    return held


def with_games(drafts: Drafts, keys: Collection[Key]) -> frozenset[Key]:
    return frozenset([*keys, *sign_off.games_of(drafts, keys).values()])


def publish_page(
    context: Context,
    earlier: Sitting | None,
    status: int = 200,
    refusal: str = "",
    refused: Sequence[Problem] = (),
    *,
    page: int = 1,
    is_choosing: bool = False,
    sought: str = "",
) -> Response:
    sittings, publishes = sittings_of(context), context.curator.publishes
    earlier = earlier if earlier and publishes else sittings.fresh(context.curator.username)
    offer, job = planning.offered(context)
    if not offer:
        again = f"/publish?{urlencode({'sitting': sittings.keep(earlier), 'page': page, 'q': sought})}"
        return context.page("publish", status, offer=None, job=job, refusal=refusal, again=again)
    with context.catalogue.reading() as drafts:
        kept_back = sign_off.kept_back(drafts)
        sitting = earlier.following(drafts, offer, with_games(drafts, kept_back))
    planned, wanted = None, sitting.wanted
    if not (is_choosing and publishes and offer.moment):
        choice = (hash((wanted, frozenset(kept_back.items()))),) if kept_back or wanted != AllBut() else None
        planned, job = planning.checked(context, offer, wanted, choice)
    going = {(each.kind, each.id): each for each in planned.changes} if planned else {}
    # Some changes are seen only while another stays out.
    changes = going | {(each.kind, each.id): each for each in offer.plan.changes}
    in_order = [changes[key] for key in {(each.kind, each.id): None for each in offer.plan.changes} | going]
    if sought:
        titled = (at for at, each in enumerate(in_order) if sought.casefold() in each.title.casefold())
        at = next(titled, None)
        page, refusal = (
            (page, f"No change has “{sought}” in its title.") if at is None else (at // _ON_A_PAGE + 1, "")
        )
    found, id = paged(in_order, page), sittings.keep(sitting)
    records = [*offer.plan.games, *(each.id for each in in_order if each.kind is Record)]
    told = planned or Plan(None, None, [], [], [], "")
    stops = told.problems or refused
    undecided = [each for each in stops if each.code in UNDECIDED]
    with context.catalogue.reading() as drafts:
        kiosks = (each for each in all_kiosks(drafts.connection) if each.status != "revoked")
        assigned = {each.assigned or each.exhibition for each in kiosks}
        games = sign_off.games_of(drafts, kept_back)
        unlisted = {
            key: e for key, e in kept_back.items() if not (key in changes or games.get(key) in changes)
        }
        return context.page(
            "publish",
            status,
            offer=offer,
            plan=planned,
            job=job,
            refusal=refusal,
            sitting=id,
            again=f"/publish?sitting={id}&page={found.number}",
            found=found,
            total=len(in_order),
            counts=Counter(each.verb for each in kept_back.values()),
            has_colleagues=bool(in_order) and signed.has_colleagues(context),
            rows=list(_rows(drafts, found.items, records, sitting, told, publishes)),
            unseen=_unseen(in_order, sitting, id),
            elsewhere=[title for id, title in list(told.titles.items())[1:] if id in assigned],
            elsewhere_kept=signed.told(drafts, unlisted, _ON_A_PAGE),
            switches=remarks(drafts, told.switches),
            along=_told(drafts, told.along, records, _DATED),
            behind=_told(drafts, [each for each in told.behind if each.code is not HELD], records),
            ended=_told(drafts, told.ended, records, _DATED),
            ending=_told(drafts, told.ending, records, _DATED),
            problems=_told(drafts, [each for each in stops if each.code not in UNDECIDED], records),
            undecided=[_decision(drafts, each, records) for each in undecided[:_ON_A_PAGE]],
            more_undecided=len(undecided[_ON_A_PAGE:]),
            warnings=_told(drafts, told.warnings, records),
        )


def _decision(drafts: Drafts, problem: Problem, records: list[str]) -> dict[str, object]:
    [remark] = remarks(drafts, [problem], records)
    return {"remark": remark, "place": problem.values["place"], "can_move": problem.code is NOTE_CAN_MOVE}


def _unseen(changes: Sequence[Changed], sitting: Sitting, id: str) -> list[Remark]:
    found = [(at, each) for at, each in enumerate(changes) if (each.kind, each.id) in sitting.unseen]
    told = [
        Remark(
            each.verb.capitalize(),
            f"/publish?sitting={id}&page={at // _ON_A_PAGE + 1}#changes",
            (each.title, ""),
            "Read it",
        )
        for at, each in found[:_OF_A_KIND]
    ]
    return told + [Remark(f"And {len(found) - _OF_A_KIND:,} more.")] * bool(found[_OF_A_KIND:])


def _rows(
    drafts: Drafts,
    changes: Sequence[Changed],
    records: list[str],
    sitting: Sitting,
    planned: Plan,
    publishes: bool,
) -> Iterator[_Row]:
    described = [_described(drafts, each, records, _ROOM // len(changes)) for each in changes]
    owners: dict[Key, Key] = {}
    for url, each, _ in described:
        if (key := (each.kind, each.id)) in sitting.own and url:
            owners[key] = (Record, url.rpartition("/")[2]) if each.kind is Pack else key
    standings = sign_off.standings(drafts, set(owners.values()))
    along = {each.document for each in planned.along if each.code is GOES_TOO}
    for url, each, left_out in described:
        key = each.kind, each.id
        yield _Row(
            ledger.name(*key),
            url,
            each,
            left_out,
            can_tick=publishes and key in sitting.own and key not in sitting.kept_back,
            is_ticked=sitting.has(key),
            is_unseen=key in sitting.unseen,
            goes_along=(KINDS[each.kind], each.id) in along,
            follows=bool(sitting.own) and key not in sitting.own,
            signed=ledger.name(*owners.get(key, key)),
            standing=standings[owners[key]] if key in owners else None,
        )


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
