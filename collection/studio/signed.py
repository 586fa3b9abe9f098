"""Holds and approvals, as other pages tell of them."""

from collections.abc import Mapping, Sequence

from collection.catalogue.drafts import Drafts, Revision
from collection.model.interface import Interface
from collection.model.kinds import KINDS
from collection.publishing import sign_off
from collection.publishing.pins import Key
from collection.publishing.sign_off import Entry
from collection.studio.accounts import Register
from collection.studio.web.context import Context
from collection.studio.wording import Remark, heading

_IN_HISTORY = 200


def has_colleagues(context: Context) -> bool:
    return len(Register(context.catalogue).everyone()) > 1


def sign_off_url(key: Key) -> str:
    return "/sign-off" if key[0] is Interface else f"/{KINDS[key[0]]}s/{key[1]}/sign-off"


def told(drafts: Drafts, entries: Mapping[Key, Entry], most: int) -> list[Remark]:
    """The latest first, each with a way to its page. Give the entries of `sign_off.kept_back`."""
    latest, said = sorted(entries, key=lambda key: entries[key].made_at, reverse=True), []
    for key in latest[:most]:
        if draft := drafts.find(*key):
            entry = entries[key]
            text = f"{entry.verb}: {entry.comment}" if entry.verb in sign_off.HOLDS else entry.comment
            about = heading(drafts, draft.document)
            said.append(Remark(text[:1].upper() + text[1:300], sign_off_url(key), about, "Open"))
    return said + [Remark(f"And {len(latest) - most:,} more.", "/publish", link="See them")] * bool(
        latest[most:]
    )


def waiting_for(drafts: Drafts, *, publisher: bool) -> list[Remark]:
    """What was sent back, and for a publisher what she is asked to approve."""
    kept = sign_off.unapproved(drafts)
    return told(drafts, {key: e for key, e in kept.items() if publisher or e.verb == "sent back"}, 5)


def by_revision(drafts: Drafts, key: Key, revisions: Sequence[Revision]) -> dict[int, list[Entry]]:
    """Each step, under the version that was the draft at the time. `revisions` are newest first."""
    found: dict[int, list[Entry]] = {}
    for entry in sign_off.entries(drafts.connection, key)[:_IN_HISTORY]:
        if then := next((each for each in revisions if each.made_at <= entry.made_at), None):
            found.setdefault(then.number, []).append(entry)
    return found
