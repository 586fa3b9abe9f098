"""The kiosks in the galleries: enrolling them, what they show, and how they are doing."""

import time
from collections import Counter
from contextlib import suppress
from functools import cache
from tempfile import TemporaryFile

from fastapi import APIRouter, HTTPException, Response

from collection.errors import CollectionError
from collection.fleet import screenshots
from collection.fleet.enrolment import Fleet, NameRefused, settings_lines
from collection.fleet.kiosks import STATUSES, Kiosk
from collection.model.exhibition import Exhibition
from collection.model.folding import folded
from collection.publishing.usb_stick import write_zip
from collection.publishing.withdrawing import not_yet_heard
from collection.releases.holdings import current_or_none
from collection.releases.layout import release_folder
from collection.releases.reader import Release
from collection.releases.signatures import fingerprint
from collection.studio.web.context import CHANGED_TOO, Context, Editor, Publisher, download, or_404
from collection.studio.web.templating import counted
from collection.studio.wording import told_apart

router = APIRouter()

_FILTERS = {"": "All", "attention": "Needs attention", **STATUSES}
_SOON = "after reporting next, between visitors"
_TOKEN_SECONDS = 3600


@router.get("/fleet")
def list_kiosks(context: Editor, show: str = "", q: str = "") -> Response:
    kiosks, current = Fleet(context.catalogue).kiosks(), current_or_none(context.catalogue.folder)
    groups = {each.id: {"", each.status, *(["attention"] * each.needs_attention(current))} for each in kiosks}
    numbers = Counter(group for each in groups.values() for group in each)
    found = [each for each in kiosks if show in groups[each.id] and folded(q) in folded(each.name)]
    filters = [(key, name, numbers[key]) for key, name in _FILTERS.items() if numbers[key] or key == show]
    asked = {"show": show, "q": q}
    with context.catalogue.reading() as drafts:
        unheard = len(not_yet_heard(drafts))
    return _page(
        context, "fleet", kiosks=found, filters=filters, total=len(kiosks), asked=asked, unheard=unheard
    )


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
        lines=settings_lines(str(url), token, Fleet(context.catalogue).key()),
        is_local=url.hostname in ("localhost", "127.0.0.1", "::1"),
        is_encrypted=url.scheme == "https",
    )


def _page(context: Context, template: str, status: int = 200, /, **values: object) -> Response:
    data = context.catalogue.folder
    current = current_or_none(data)

    try:
        key, key_fault = fingerprint(Fleet(context.catalogue).key()), ""
    except CollectionError as error:
        key, key_fault = "", str(error)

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
        fingerprint=key,
        key_fault=key_fault,
        titles=told_apart({id: current.title(id) for id in current.exhibitions}) if current else {},
        title_shown=lambda kiosk: title_shown(kiosk.release, kiosk.manifest, kiosk.exhibition),
        statuses=STATUSES,
        is_pictured=lambda kiosk: kiosk.screenshot_at and screenshots.file_of(data, kiosk.id).is_file(),
        **values,
    )
