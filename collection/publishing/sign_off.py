"""Holding a draft back, marking it ready, approving it and sending it back: who did each, when and why.

A record's entries speak for its game and for the translations of both.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import ColumnElement, Connection, func, insert, select, true, update
from sqlmodel import col

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.database import with_zone
from collection.catalogue.drafts import Drafts
from collection.catalogue.listing import with_a_game
from collection.catalogue.tables import RevisionRow, SignOffRow, TranslationRow
from collection.errors import CollectionError
from collection.model.kinds import KINDS, KINDS_BY_NAME
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.pins import Key, in_batches

Verb = Literal["held", "taken back", "released", "ready", "approved", "sent back", "published"]
HOLDS: tuple[Verb, ...] = ("held", "taken back")
_REVIEWS: tuple[Verb, ...] = ("ready", "approved", "sent back", "published")
_ENDINGS: tuple[Verb, ...] = ("released", "published")
_UNAPPROVED = {
    "ready": "waiting for a publisher’s approval",
    "sent back": "sent back: {}",
    "edited": "edited since it was approved",
}
LONGEST_COMMENT = 2000


@dataclass(frozen=True)
class Entry:
    verb: Verb
    author: str
    made_at: datetime
    comment: str
    edit: int  # the last change to the draft by then


@dataclass(frozen=True)
class Standing:
    """Of one draft, now."""

    edit: int
    hold: Entry | None
    review: Entry | None

    @property
    def stage(self) -> str:
        """A review's verb, "edited" if the draft has changed since it was approved, or else empty."""
        if not self.review:
            return ""
        is_outdated = self.review.verb == "approved" and self.review.edit != self.edit
        return "edited" if is_outdated else self.review.verb

    @property
    def is_kept_back(self) -> bool:
        return bool(self.hold) or self.stage in _UNAPPROVED


def hold(catalogue: Catalogue, key: Key, reason: str, *, author: str) -> None:
    """No publish takes this draft's changes until it is released."""
    sign(catalogue, key, "held", reason, author=author)


def release(catalogue: Catalogue, key: Key, *, author: str) -> None:
    sign(catalogue, key, "released", author=author)


def sign(
    catalogue: Catalogue, key: Key, verb: Verb, comment: str = "", *, author: str, edit: int | None = None
) -> None:
    """`edit` is that of the `Standing` that was shown, so that nobody approves what she has not seen."""
    comment = comment.strip()
    if verb in ("held", "sent back") and not comment:
        raise CollectionError(f"It was not {verb}. Say why, so that your colleagues know what to do.")
    if len(comment) > LONGEST_COMMENT:
        raise CollectionError(f"It was not {verb}. Say why in at most {LONGEST_COMMENT:,} characters.")
    if "\0" in comment:
        raise CollectionError(f"It was not {verb}. The comment has a character that cannot be stored.")
    with catalogue.connection(write=True) as connection:
        drafts = Drafts(connection)
        drafts.draft(*key)
        now = standings(drafts, [key])[key]
        if verb == "approved" and edit not in (None, now.edit):
            raise CollectionError("It was not approved: someone saved while you were reading. Look again.")
        is_so_already = not now.hold if verb == "released" else verb == now.stage and not comment
        if not is_so_already:
            enter(connection, {key: now.edit}, verb, author, comment)


def sign_all(catalogue: Catalogue, among: Verb, verb: Verb, *, author: str, edit: int, by: datetime) -> int:
    """Each draft that was `among` by then, and has no later edit. Gives their number."""
    with catalogue.connection(write=True) as connection:
        keys = [key for key, entry in standing(connection, among).items() if entry.made_at <= by]
        now = standings(Drafts(connection), keys)
        seen = {key: each.edit for key, each in now.items() if each.edit <= edit}
        enter(connection, seen, verb, author)
    return len(seen)


def end_approvals(catalogue: Catalogue, spent: Mapping[Key, Entry], release: int, author: str) -> None:
    """What was approved has gone out, so the next edit is new work."""
    with catalogue.connection(write=True, wait=2) as connection:
        now = standing(connection, "approved")
        edits = {key: entry.edit for key, entry in spent.items() if now.get(key) == entry}
        enter(connection, edits, "published", author, f"In release {release}.")


def kept_back(drafts: Drafts) -> dict[Key, Entry]:
    """What no publish takes. Each comment is the reason."""
    return unapproved(drafts) | standing(drafts.connection, *HOLDS)


def unapproved(drafts: Drafts) -> dict[Key, Entry]:
    """Work that is ready, sent back, or edited since it was approved. Each comment says which."""
    now = standings(drafts, standing(drafts.connection, *_REVIEWS))
    return {
        key: replace(each.review, comment=_UNAPPROVED[each.stage].format(each.review.comment))
        for key, each in now.items()
        if each.review and each.stage in _UNAPPROVED
    }


def enter(
    connection: Connection, edits: Mapping[Key, int], verb: Verb, author: str, comment: str = ""
) -> None:
    """For each of these drafts, in place of the hold or the review that stood."""
    replaced = col(SignOffRow.verb).in_(_REVIEWS if verb in _REVIEWS else HOLDS)
    for kind, ids in in_batches(edits):
        theirs = col(SignOffRow.kind) == KINDS[kind], col(SignOffRow.id).in_(ids)
        connection.execute(update(SignOffRow).where(*theirs, replaced).values(stands=False))
        counted = select(col(SignOffRow.id), func.max(SignOffRow.number)).where(*theirs)
        last = dict(connection.execute(counted.group_by(col(SignOffRow.id))).all())
        common = {"kind": KINDS[kind], "verb": verb, "author": author, "comment": comment}
        said = common | {"made_at": datetime.now(UTC), "stands": verb not in _ENDINGS}
        rows = [said | {"id": id, "number": last.get(id, 0) + 1, "edit": edits[kind, id]} for id in ids]
        connection.execute(insert(SignOffRow), rows)


def standing(connection: Connection, *verbs: Verb) -> dict[Key, Entry]:
    """The drafts of which one of these is still so."""
    return dict(_entries(connection, col(SignOffRow.stands) == true(), col(SignOffRow.verb).in_(verbs)))


def entries(connection: Connection, key: Key) -> list[Entry]:
    """Newest first."""
    found = _entries(connection, col(SignOffRow.kind) == KINDS[key[0]], col(SignOffRow.id) == key[1])
    return [entry for _, entry in found]


def standings(drafts: Drafts, keys: Collection[Key]) -> dict[Key, Standing]:
    games, holds, reviews = games_of(drafts, keys), dict[Key, Entry | None](), dict[Key, Entry | None]()
    for kind, ids in in_batches(keys):
        theirs = col(SignOffRow.kind) == KINDS[kind], col(SignOffRow.id).in_(ids)
        for key, entry in _entries(drafts.connection, *theirs):
            if entry.verb in _REVIEWS:
                reviews.setdefault(key, None if entry.verb in _ENDINGS else entry)
            else:
                holds.setdefault(key, entry if entry.verb in HOLDS else None)
    last = dict.fromkeys([*keys, *games.values()], 0)
    for kind, ids in in_batches(last):
        for table in (RevisionRow, TranslationRow):
            query = select(col(table.id), func.max(table.change_id)).filter_by(kind=KINDS[kind])
            query = query.where(col(table.id).in_(ids)).group_by(col(table.id))
            for id, change in drafts.connection.execute(query):
                last[kind, id] = max(last[kind, id], change)
    return {
        key: Standing(max(last[key], last[games.get(key, key)]), holds.get(key), reviews.get(key))
        for key in keys
    }


def standing_of(drafts: Drafts, key: Key) -> Standing:
    """For a page that shows it. With no hold or review, which is usual, `edit` is not looked up."""
    theirs = col(SignOffRow.kind) == KINDS[key[0]], col(SignOffRow.id) == key[1]
    is_signed = _entries(drafts.connection, *theirs, col(SignOffRow.stands) == true())
    return standings(drafts, [key])[key] if is_signed else Standing(0, None, None)


def games_of(drafts: Drafts, keys: Iterable[Key]) -> dict[Key, Key]:
    """By record, the pack of each that has one."""
    return {
        (Record, id): (Pack, draft.document.pack)
        for _, ids in in_batches(key for key in keys if key[0] is Record)
        for id, draft in drafts.several(Record, list(with_a_game(drafts, ids))).items()
        if draft.document.pack
    }


def _entries(connection: Connection, *conditions: ColumnElement[bool]) -> list[tuple[Key, Entry]]:
    rows = connection.execute(select(SignOffRow).where(*conditions).order_by(col(SignOffRow.number).desc()))
    return [
        (
            (KINDS_BY_NAME[row.kind], row.id),
            Entry(row.verb, row.author, with_zone(row.made_at), row.comment, row.edit),
        )
        for row in rows
    ]
