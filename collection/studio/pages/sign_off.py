"""Holding one draft back, marking it ready, and approving it or sending it back."""

from contextlib import suppress
from typing import cast

from fastapi import APIRouter, HTTPException, Response

from collection.catalogue.database import Unavailable
from collection.catalogue.drafts import Drafts
from collection.catalogue.history import differences
from collection.errors import CollectionError
from collection.model.comparison import Difference
from collection.model.interface import INTERFACE_ID, Interface
from collection.publishing import sign_off
from collection.publishing.pins import Key, pins_of
from collection.publishing.sign_off import Verb
from collection.publishing.unpublished import Released, UnknownRevisions
from collection.releases.holdings import current_or_none
from collection.studio.pages.owners import Owned, Owner
from collection.studio.signed import has_colleagues
from collection.studio.web.context import Context, Editor
from collection.studio.wording import readable

router = APIRouter()

NOTICES = {
    "held": "Held. No publish takes its changes until it is released.",
    "released": "Released from its hold.",
    "ready": "Marked ready. It waits for a publisher’s approval.",
    "approved": "Approved. Visitors see it once it is published.",
    "sent back": "Sent back with your comment.",
}
_MOST_SHOWN = 40  # differences


@router.api_route("/records/{id}/sign-off", methods=["GET", "POST"])
@router.api_route("/exhibitions/{id}/sign-off", methods=["GET", "POST"])
def sign_off_draft(owner: Owned) -> Response:
    return _page(owner, owner.key)


@router.api_route("/sign-off", methods=["GET", "POST"])
def sign_off_interface(context: Editor) -> Response:
    return _page(context, (Interface, INTERFACE_ID))


def sign(context: Context, key: Key, verb: str, comment: str = "", *, edit: int) -> str:
    """As far as her role allows. Gives the notice."""
    if verb not in NOTICES:
        raise HTTPException(404)
    if not context.curator.publishes:
        with context.catalogue.reading() as drafts:
            hold = sign_off.standings(drafts, [key])[key].hold
        is_anothers = hold and (hold.verb, hold.author) != ("held", context.author)
        if verb in ("approved", "sent back") or (verb in ("released", "held") and is_anothers):
            raise HTTPException(403, "Only a publisher can do this. Ask a colleague who has that role.")
    sign_off.sign(context.catalogue, key, cast(Verb, verb), comment, author=context.author, edit=edit)
    return NOTICES[verb]


def _page(context: Context, key: Key) -> Response:
    posted, errors = context.posted, {}
    if context.posting:
        box = "reason" if posted["do"] in ("held", "released") else "comment"
        try:
            notice = sign(context, key, posted["do"], posted[box], edit=posted.number("base"))
            return context.redirect(context.path, notice)
        except Unavailable:
            raise
        except CollectionError as error:
            errors[box] = str(error)
    with context.catalogue.reading() as drafts:
        standing = sign_off.standings(drafts, [key])[key]
        unpublished = _unpublished(context, drafts, key)
        steps = sign_off.entries(drafts.connection, key)[:20]
    return context.page(
        "sign_off" if isinstance(context, Owner) else "sign_off_interface",
        422 if errors else 200,
        standing=standing,
        unpublished=unpublished,
        most=_MOST_SHOWN,
        steps=steps,
        errors=errors,
        typed=posted,
        has_colleagues=has_colleagues(context),
        longest=sign_off.LONGEST_COMMENT,
    )


def _unpublished(
    context: Context, drafts: Drafts, key: Key
) -> dict[tuple[bool, str], list[Difference]] | None:
    """By whether they are its game's, and by language. None if there is nothing to compare it with."""
    data, found = context.catalogue.folder, {}
    with suppress(UnknownRevisions):
        released = Released(data, current_or_none(data), drafts)
        if key[0] is not Interface and not released.pin(key).revision:
            return None
        for each, now in pins_of(
            drafts.connection, [key, *sign_off.games_of(drafts, [key]).values()]
        ).items():
            was, document = released.pin(each), drafts.draft(*each).document
            spans = {code: (was.translations.get(code, 0), last) for code, last in now.translations.items()}
            for code, (first, last) in ({"": (was.revision, now.revision)} | spans).items():
                if first != last and (made := differences(drafts, *each, first, last, code)):
                    found[each != key, code] = readable(drafts, document, made)
        return found
    return None
