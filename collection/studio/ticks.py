"""What a publisher has ticked across the pages of Publish, and what she had been shown by then."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from threading import Lock

from collection.catalogue.drafts import Drafts
from collection.model.record import Record
from collection.publishing.pins import Key, edited_since
from collection.publishing.selection import AllBut, Wanted
from collection.studio.planning import Offer

_KEPT = 100


@dataclass(frozen=True)
class Ticks:
    usually: bool = True
    others: frozenset[Key] = frozenset()

    def has(self, key: Key) -> bool:
        return self.usually != (key in self.others)

    def setting(self, keys: Iterable[Key], ticked: bool) -> "Ticks":
        others = self.others.difference(keys) if ticked == self.usually else self.others.union(keys)
        return replace(self, others=others)


@dataclass(frozen=True)
class Sitting:
    """One showing of the page. Its form and its address lead to the next."""

    ticks: Ticks = Ticks()
    change: int | None = None  # the last save that it listed
    own: frozenset[Key] = frozenset()  # see `Offer`
    kept_back: frozenset[Key] = frozenset()
    unseen: frozenset[Key] = frozenset()  # changed since she opened the page, and not yet ticked again
    shown_at: datetime = field(default_factory=lambda: datetime.now(UTC))

    def has(self, key: Key) -> bool:
        return self.ticks.has(key) and key not in self.unseen and key not in self.kept_back

    @property
    def wanted(self) -> Wanted:
        if not self.ticks.usually:
            return frozenset(filter(self.has, self.ticks.others & self.own))
        return AllBut((self.ticks.others | self.unseen) & self.own)

    def ticking(self, shown: Iterable[Key], ticked: set[Key]) -> "Sitting":
        unticked = {key for key in shown if self.has(key)} - ticked
        ticks = self.ticks.setting(ticked, True).setting(unticked, False)
        return replace(self, ticks=ticks, unseen=self.unseen - ticked)

    def following(self, drafts: Drafts, offer: Offer, kept_back: frozenset[Key]) -> "Sitting":
        """Whatever has been saved or let go meanwhile loses its tick."""
        moved = set(self.kept_back - kept_back)
        if self.change not in (None, offer.change):
            records = [id for kind, id in offer.own if kind is Record]
            moved |= (offer.own - self.own) | edited_since(drafts.connection, self.change or 0, records)
        unseen = ((self.unseen | moved) & offer.own) - kept_back
        return Sitting(self.ticks, offer.change, offer.own, kept_back, unseen)


class Sittings:
    def __init__(self) -> None:
        self._kept: dict[str, Sitting] = {}
        self.ticks: dict[str, Ticks] = {}  # by username, until she publishes: she may go to mend something
        self._lock = Lock()

    def find(self, id: str) -> Sitting | None:
        return self._kept.get(id)

    def fresh(self, username: str) -> Sitting:
        return Sitting(self.ticks.get(username, Ticks()))

    def keep(self, sitting: Sitting) -> str:
        id = secrets.token_urlsafe(9)
        with self._lock:
            self._kept = dict([*self._kept.items(), (id, sitting)][-_KEPT:])
        return id
