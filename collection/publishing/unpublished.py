"""The drafts that differ from a release, and the revisions that the release has of them."""

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path

from sqlalchemy import func, select
from sqlmodel import col

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import Drafts
from collection.catalogue.tables import ChangeRow
from collection.errors import CollectionError
from collection.model.exhibition import Exhibition
from collection.model.interface import INTERFACE_ID, Interface
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing import ledger, release_store, sign_off
from collection.publishing.changes import document_at
from collection.publishing.contents import Contents
from collection.publishing.pins import ABSENT, Key, Pin, Pinned, edited_since, pins_of
from collection.releases import layout
from collection.releases.reader import Release


class UnknownRevisions(CollectionError):
    def __init__(self) -> None:
        super().__init__(
            "The list of the revisions in the current release is lost, so drafts cannot be kept out of the "
            "next one. Put back another release, "
            "or release any holds, approve what waits, and publish once."
        )


class Released:
    """What a release was made from. With no release, every document is absent."""

    def __init__(self, data: Path, release: Release | None, drafts: Drafts) -> None:
        self.release, self.ledger = release, ledger.ledger_of(data, release, drafts.connection)
        self.change: int = self.ledger.head.get("change", 0)
        self.exhibitions: list[str] = list(self.ledger.head.get("settings", ()))
        self._by_date: dict[Key, Pin] = {}
        if release and not self.ledger.head:
            # Format 1 has no ledger, but always took every draft.
            published = datetime.fromisoformat(_in_format_1(data, release).manifest["published"])
            saved = select(func.max(ChangeRow.id)).where(col(ChangeRow.made_at) < published + timedelta(0, 1))
            self.change, self.exhibitions = drafts.connection.scalar(saved) or 0, list(release.exhibitions)
            self._by_date = pins_of(
                drafts.connection, {*filter(None, map(document_at, release.hashes))}, self.change
            )

    def pin(self, key: Key) -> Pin:
        try:
            return self._by_date.get(key) or self.ledger.pin(*key)
        except ledger.DamagedLedger:
            raise UnknownRevisions from None

    def shown_in(self, exhibition: str) -> list[str]:
        """Its records, but for any that go by another id."""
        with suppress(CollectionError):
            if self.release and exhibition in self.exhibitions:
                return list(
                    json.loads(self.release.read(layout.document_path(Exhibition, exhibition)))["records"]
                )
        return []


def _in_format_1(data: Path, release: Release) -> Release:
    while (
        earlier := release.manifest.get("restores") or release.manifest.get("cut_from")
    ) in release_store.numbers(data):
        release = release_store.opened(layout.release_folder(data, earlier))
    if release.manifest["format"] != 1:
        raise UnknownRevisions
    return release


class Unpublished:
    """`pins` has each such draft, with what the release has of it. No record is read."""

    def __init__(self, drafts: Drafts, released: Released) -> None:
        self.drafts, self.released = drafts, released
        self.drafted = Contents(drafts)
        self.holds = sign_off.standing(drafts.connection, *sign_off.HOLDS)
        self.kept_back = sign_off.kept_back(drafts)
        earlier = Pinned(
            drafts, {(Exhibition, id): released.pin((Exhibition, id)) for id in released.exhibitions}
        )
        self.before = {id: earlier.draft(Exhibition, id).document for id in released.exhibitions}
        self.now = {each.id: each for each in drafts.documents(Exhibition)}
        listed, was_listed = (
            frozenset[str]().union(*(each.records for each in by_id.values()))
            for by_id in (self.now, self.before)
        )
        self.leaving = {id for id in was_listed - listed if released.pin((Record, id)) != ABSENT}
        self.pins: dict[Key, Pin] = {(Record, id): released.pin((Record, id)) for id in self.leaving}
        self._compare([(Interface, INTERFACE_ID), *((Exhibition, id) for id in {*self.now, *self.before})])
        keys = {*self.kept_back, *map(ledger.key, released.ledger.head.get("behind", ()))}
        keys |= edited_since(drafts.connection, released.change, listed | was_listed)
        for id, exhibition in self.drafted.exhibitions.items():
            if (Exhibition, id) in self.pins:
                keys |= {(Record, each) for each in set(exhibition.records) - set(released.shown_in(id))}
        wanted = listed | was_listed
        self._compare([key for key in keys if key[0] is Pack or (key[0] is Record and key[1] in wanted)])
        self.new = {id for (kind, id), pin in self.pins.items() if kind is Record and pin == ABSENT}

    def _compare(self, keys: Iterable[Key]) -> None:
        for key, latest in pins_of(self.drafts.connection, keys).items():
            if (pin := self.released.pin(key)) != latest:
                self.pins[key] = pin

    @cached_property
    def held(self) -> dict[Key, sign_off.Entry]:
        """Those that are held or not yet approved, with the games of such records."""
        kept = self.kept_back
        games = {game: kept[key] for key, game in sign_off.games_of(self.drafts, kept).items()}
        return {key: entry for key, entry in (games | kept).items() if key in self.pins}

    def players(self, pack: str) -> set[str]:
        """The records that the release has with this pack."""
        if self.released.ledger.head or not (release := self.released.release):
            return {id for _, id in self.released.ledger.users(ledger.name(Pack, pack))}
        return {id for id in self.shown if release.source(Record, id).pack == pack}

    @cached_property
    def shown(self) -> set[str]:
        return {id for each in self.before for id in self.released.shown_in(each)}


def hold_what_was_taken_back(
    catalogue: Catalogue, gone: Release, back: Release, *, author: str
) -> int | None:
    """After `back` is put in the place of `gone`, or the next publish would repeat the mistake.

    Gives the number of drafts that it held, or None if what the two were made from is not known.
    """
    with catalogue.connection(write=True) as connection, suppress(UnknownRevisions):
        drafts = Drafts(connection, catalogue.media)
        found = Unpublished(drafts, Released(catalogue.folder, back, drafts))
        had, taken = Released(catalogue.folder, gone, drafts), set[Key]()
        differing, games = set[Key](), sign_off.games_of(drafts, found.holds)
        for key, pin in found.pins.items():
            owners = {(Record, id) for id in found.players(key[1])} if key[0] is Pack else {key}
            differing |= owners
            if had.pin(key) != pin:
                taken |= owners
        # Putting the later release back again leaves nothing to hold.
        spent = [
            key
            for key, entry in found.holds.items()
            if entry.verb == "taken back" and key not in differing and games.get(key) not in found.pins
        ]
        now = sign_off.standings(drafts, [*spent, *(taken := taken - found.holds.keys())])
        sign_off.enter(connection, {key: now[key].edit for key in spent}, "released", author)
        why = f"Release {gone.number} had it, and release {back.number} was put back."
        sign_off.enter(connection, {key: now[key].edit for key in taken}, "taken back", author, why)
        return len(taken)
    return None
