"""Publishing the drafts, and putting an earlier release back."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Response

from collection.catalogue.validation import Invalid
from collection.dates import days
from collection.errors import CollectionError
from collection.fleet.kiosks import all_kiosks
from collection.model.problems import shortened
from collection.publishing import departures, ledger, release_store, sign_off
from collection.publishing.last_days import LastDays
from collection.publishing.pins import Key
from collection.publishing.publish import DraftsMoved, plan, publish
from collection.publishing.release_list import list_releases
from collection.publishing.selection import WAITS
from collection.publishing.switches import switches
from collection.publishing.unpublished import hold_what_was_taken_back
from collection.releases.holdings import current_or_none
from collection.releases.reader import Release
from collection.studio import planning, signed
from collection.studio.pages.sign_off import sign
from collection.studio.publish_page import paged, publish_page, sittings_of, with_games
from collection.studio.ticks import Sitting, Ticks
from collection.studio.web.context import Context, Editor, Publisher
from collection.studio.web.templating import counted
from collection.studio.wording import remarks

router = APIRouter()

_BETWEEN_VISITORS = "Kiosks take it up between visitors."
_LOOK_FIRST = "Nothing is published yet. Read what your ticks would send, then press Publish now."
_FORGOTTEN = "The studio has forgotten this page, perhaps because it was restarted. Check the ticks again."
_WHOLESALE: dict[str, tuple[sign_off.Verb, sign_off.Verb]] = {
    "approve-all": ("ready", "approved"),
    "release-all": ("taken back", "released"),
}


@router.get("/publish")
def review(
    context: Editor, page: int = 1, sitting: str = "", choosing: bool = False, q: str = ""
) -> Response:
    found = sittings_of(context).find(sitting)
    refusal = _FORGOTTEN if sitting and not found and context.curator.publishes else ""
    return publish_page(context, found, refusal=refusal, page=page, is_choosing=choosing, sought=q)


@router.post("/publish/ticks")
def keep_ticks(context: Editor) -> Response:
    """Every other button of the page comes here, so that none loses a tick."""
    posted, (before, sitting) = context.posted, _posted_ticks(context)
    do, name, edit, *_ = [*posted["do"].split(), "", "", ""]
    page, notice = name if do == "page" else posted["page"], ""
    if do in ("all", "none"):
        sitting = replace(sitting, ticks=Ticks(do == "all"), unseen=sitting.unseen - set(_shown(context)))
        sittings_of(context).ticks[context.curator.username] = sitting.ticks
    elif do in ("move-note", "may-show"):
        return context.redirect("/publish", _decide(context, do, name.split(",")))
    elif do == "open":
        return context.redirect(signed.sign_off_url(_key(name)))
    elif do not in ("", "page"):
        try:
            notice = _sign(context, sitting, do, name, edit)
        except CollectionError as error:
            return publish_page(context, sitting, 409, str(error), page=posted.number("page"))
        with context.catalogue.reading() as drafts:  # what she has let go herself keeps its tick
            sitting = replace(
                sitting, kept_back=sitting.kept_back & with_games(drafts, sign_off.kept_back(drafts))
            )
    # Checking thousands takes a while, so it is not begun again for each page of ticks.
    is_choosing = (do in ("page", "none") or posted["q"]) and (
        sitting != before or "token" not in posted.fields
    )
    id = (
        sittings_of(context).keep(sitting)
        if sittings_of(context).find(posted["sitting"])
        else posted["sitting"]
    )
    asked = {
        "sitting": id,
        "page": page,
        "choosing": "yes" * bool(is_choosing),
        "q": posted["q"].strip()[:200],
    }
    return context.redirect(f"/publish?{urlencode({k: v for k, v in asked.items() if v})}", notice)


@router.post("/publish")
def publish_drafts(context: Publisher) -> Response:
    catalogue, token, (before, sitting) = context.catalogue, context.posted["token"], _posted_ticks(context)
    try:
        if sitting != before and not (token := _token_if_plain(context, sitting)):
            return publish_page(context, sitting, 409, _FORGOTTEN if before.change is None else _LOOK_FIRST)
        # Found now, to spare the wait while new screens are drawn.
        if token != plan(catalogue, only=sitting.wanted).token:
            raise DraftsMoved
        published = publish(catalogue, author=context.author, screens=True, token=token, only=sitting.wanted)
    except DraftsMoved:
        refusal = "Nothing was published: someone saved while you were reading. Look again."
        return publish_page(context, sitting, 409, refusal)
    except Invalid as error:
        return publish_page(context, sitting, 422, "Nothing was published.", error.problems)
    sittings_of(context).ticks.pop(context.curator.username, None)
    context.request.app.state.plans = planning.Plans()
    if not published.is_new:
        has = "stays as it is" if published.is_partial else "has all the drafts"
        return context.redirect("/releases", f"Release {published.number} is whole, and {has}.")
    rest = " What was held or not ticked is still a draft." * published.is_partial
    return context.redirect(
        "/releases", f"Published as release {published.number}. {_BETWEEN_VISITORS}{rest}"
    )


@router.get("/releases")
def releases(context: Editor, page: int = 1) -> Response:
    data = context.catalogue.folder
    found = paged(release_store.numbers(data)[::-1], page)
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
    held = _hold_the_mistake(context, current, earlier) if current else ""
    return context.redirect(
        "/releases", f"Release {number} is back, as release {new}. {_BETWEEN_VISITORS}{held}"
    )


def _hold_the_mistake(context: Context, gone: Release, back: Release) -> str:
    count = None
    with suppress(CollectionError):
        count = hold_what_was_taken_back(context.catalogue, gone, back, author=context.author)
    if count is None:
        return " What it undid could not be held, so hold or correct that before anyone publishes."
    return f" It undid {counted(count, 'draft')}, now held as taken back." * bool(count)


def _key(name: str) -> Key:
    try:
        return ledger.key(name)
    except KeyError:
        raise HTTPException(404) from None


def _shown(context: Context) -> list[Key]:
    return [_key(name) for name in context.posted["shown"].split()]


def _posted_ticks(context: Context) -> tuple[Sitting, Sitting]:
    """As the page showed them, and as she has sent them."""
    posted, sittings, username = context.posted, sittings_of(context), context.curator.username
    before, shown = sittings.find(posted["sitting"]) or sittings.fresh(username), _shown(context)
    sitting = before.ticking(shown, {key for key in shown if posted[f"tick:{ledger.name(*key)}"]})
    sittings.ticks[username] = sitting.ticks
    return before, sitting


def _sign(context: Context, sitting: Sitting, do: str, name: str, edit: str) -> str:
    if do not in _WHOLESALE:
        return sign(context, _key(name), do, edit=int(edit) if edit.isdecimal() and len(edit) < 10 else 0)
    if not context.curator.publishes:
        raise HTTPException(403, "Only a publisher can do this. Ask a colleague who has that role.")
    among, verb = _WHOLESALE[do]
    count = sign_off.sign_all(
        context.catalogue, among, verb, author=context.author, edit=sitting.change or 0, by=sitting.shown_at
    )
    return f"{verb.capitalize()} {counted(count, 'draft')}."


def _decide(context: Context, do: str, places: list[str]) -> str:
    """About what the notes of a leaving record covered."""
    if not context.curator.publishes:
        raise HTTPException(403, "Only a publisher can do this. Ask a colleague who has that role.")
    if do == "may-show":
        departures.let_show(context.catalogue, places, author=context.author)
        return "That will show once you publish."
    if moved := departures.move_notes(context.catalogue, places, author=context.author):
        return f"The note now covers {counted(moved, 'more place')}."
    return "No note was moved, because the drafts have changed since. Look again."


def _token_if_plain(context: Context, sitting: Sitting) -> str:
    """Of what her new ticks send, unless there is anything to tell her first."""
    catalogue = context.catalogue
    if not planning.is_small(catalogue):
        return ""
    planned = plan(catalogue, only=sitting.wanted)
    with catalogue.reading() as drafts:
        now = drafts.latest_change(), with_games(drafts, sign_off.kept_back(drafts))
    is_unasked = planned.along or planned.switches or any(each.code is WAITS for each in planned.behind)
    is_plain = (
        now == (sitting.change, sitting.kept_back)
        and planned.changes
        and not (is_unasked or planned.problems)
    )
    return planned.token if is_plain else ""
