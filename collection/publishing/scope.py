"""Which documents a publish has to look at: those edited since the release, and those that they reach."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property

from collection.content_notes import Covers, Material
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.contents import Contents
from collection.publishing.ledger import Ledger, key, made_at, name
from collection.publishing.pins import Key, edited_since
from collection.releases import index, layout
from collection.releases.reader import Release

SUBTITLES = "subtitles"  # in a ledger, its users are the records that have any, or whose packs do
_WARNED_AGAIN = 10  # documents
_edits: dict[object, set[Key]] = {}  # the last that were found, since a page asks more than once


class Scope:
    """The exhibitions and the interface are always in it. With an empty ledger, so is everything else."""

    def __init__(
        self, contents: Contents, live: Release | None, ledger: Ledger, damaged: Release | None = None
    ) -> None:
        self.contents, self.live, self.ledger = contents, live, ledger
        self.replaced = live or damaged  # kiosks may have a whole copy of one that is damaged here
        self.earlier = live if ledger.head else None  # the release whose files can be kept unread
        self._has_more_ended = ledger.head.get("ended", "") != contents.last_days.fingerprint  # or less
        self.listed_before = {id: self._listed_before(id) for id in ledger.head.get("settings", ())}
        self.afresh: set[str] = set()  # exhibitions whose every record is in scope
        self.record_ids: set[str] = set()  # with those that leave, or are listed but missing
        self.pack_ids: set[str] = set()
        self._players: dict[str, set[str]] = {}  # among `record_ids`, by pack
        self._follow_exhibitions()
        self._follow_edits()

    def settle(self) -> "Scope":
        """Read the records in scope, and take in whatever they reach."""
        contents, ledger = self.contents, self.ledger
        contents.players = self.players
        self._take(self.record_ids)
        for id in list(self.record_ids):
            if (id in contents.records) != bool(ledger.entry(Record, id)):  # a link comes or goes with it
                self._take(user for _, user in ledger.users(name(Record, id)))
        for id in list(self.pack_ids):  # a record's notes and warnings take in its pack's translations
            if contents.languages_of(Pack, id) != ledger.entry(Pack, id).get("languages", []):
                self._take(self.players(id))
        for exhibition in contents.exhibitions.values():
            if exhibition.id not in self.afresh:
                self._follow_covers(exhibition)
        return self

    def players(self, pack: str) -> list[str]:
        """The records that have this pack."""
        others = {id for _, id in self.ledger.users(name(Pack, pack))} - self.record_ids
        return sorted(others | self._players.get(pack, set()))

    def records_in(self, exhibition: Exhibition) -> list[Record]:
        listed = (id for id in exhibition.records if id in self.record_ids)
        return [self.contents.records[id] for id in listed if id in self.contents.records]

    def materials_in(self, exhibition: Exhibition) -> list[Material]:
        """What its notes cover by themselves, in the order of its records."""
        kept = () if exhibition.id in self.afresh else self.ledger.entries[f"materials/{exhibition.id}"]
        found = [
            each for each in map(Material.model_validate, kept) if each.cover.record not in self.record_ids
        ]
        found += (
            each
            for record in self.records_in(exhibition)
            for each in self.contents.materials(exhibition, record)
        )
        noted = {each.cover.record for each in found}
        places = {id: at for at, id in enumerate(exhibition.records) if id in noted} if noted else {}
        return sorted(found, key=lambda each: places[each.cover.record])

    @cached_property
    def records(self) -> list[Record]:
        shown = self.contents.exhibitions.values()
        return list({each.id: each for one in shown for each in self.records_in(one)}.values())

    @cached_property
    def packs(self) -> list[Pack]:
        ids = dict.fromkeys([*(each.pack for each in self.records if each.pack), *sorted(self.pack_ids)])
        return [self.contents.packs[id] for id in ids if self.players(id) and id in self.contents.packs]

    @cached_property
    def documents(self) -> list[Document]:
        contents = self.contents
        return [*contents.exhibitions.values(), *self.records, *self.packs, *contents.reworded]

    def _listed_before(self, id: str) -> Sequence[str]:
        assert self.earlier
        now = self.contents.exhibitions.get(id)
        pin, released = self.contents.drafts.pin(Exhibition, id), self.ledger.pin(Exhibition, id)
        if (
            now
            and not self._has_more_ended
            and self.ledger.head["settings"][id] == setting(now)
            and (pin.revision, pin.amended) == (released.revision, released.amended)
        ):
            return now.records
        aliases = self.ledger.entries.get(f"aliases/{id}", {})
        listed = json.loads(self.earlier.read(layout.document_path(Exhibition, id)))["records"]
        return tuple(aliases.get(each, each) for each in listed)

    def _follow_exhibitions(self) -> None:
        exhibitions = self.contents.exhibitions
        for id in self.listed_before.keys() - exhibitions.keys():
            self.record_ids.update(self.listed_before[id])
        for id, exhibition in exhibitions.items():
            before = self.listed_before.get(id, ())
            if self._has_more_ended or self.ledger.head.get("settings", {}).get(id) != setting(exhibition):
                self.afresh.add(id)
                self.record_ids.update(before, exhibition.records)
            elif before != exhibition.records:
                self.record_ids |= set(before) ^ set(exhibition.records)

    def _follow_edits(self) -> None:
        if not (head := self.ledger.head):
            return
        drafts, listed = self.contents.drafts, self.contents.listed
        moments = head["made_at"], made_at(drafts.connection, drafts.latest_change()), listed
        if (edited := _edits.get(moments)) is None:
            _edits.clear()
            edited = _edits[moments] = edited_since(drafts.connection, head["change"], listed)
        kept = {each for each, pin in drafts.pins.items() if pin == self.ledger.pin(*each)}
        moved = {*edited, *drafts.pins, *map(key, head["behind"])} - kept
        for kind, id in {*moved, *map(key, head["warned"][:_WARNED_AGAIN])}:
            if kind is Record and id in listed:
                self.record_ids.add(id)
            elif kind is Pack:
                self.record_ids.update(player for _, player in self.ledger.users(name(Pack, id)))

    def _follow_covers(self, exhibition: Exhibition) -> None:
        """A note can reach any record, so a change to what is covered brings in all of them."""
        contents = self.contents
        down = self.materials_in(exhibition) + contents.drafts.withdrawals.covers_in(exhibition.id)
        speaking = {id for _, id in self.ledger.users(SUBTITLES) if down and contents.lists(exhibition, id)}
        records = [contents.records[id] for id in speaking - self.record_ids] + self.records_in(exhibition)
        covers = contents.with_what_is_said(Covers(down), records)
        if covered(covers) == self.ledger.entries[f"covered/{exhibition.id}"]:
            contents.known_covers[exhibition.id] = covers
        else:
            self.afresh.add(exhibition.id)
            self._take(exhibition.records)

    def _take(self, ids: Iterable[str]) -> None:
        ids = set(ids)
        self.record_ids |= ids
        self.contents.drafts.load(Record, ids)
        for id in ids:
            if (record := self.contents.records.get(id)) and record.pack:
                self._players.setdefault(record.pack, set()).add(id)
                self.pack_ids.add(record.pack)
            if before := self.ledger.entry(Record, id).get("pack"):
                self.pack_ids.add(before)


def setting(exhibition: Exhibition) -> str:
    """Stands for all in an exhibition that bears on every one of its records."""
    is_indexed = len(exhibition.records) > index.MOST_UNINDEXED if exhibition.records else None
    chosen = exhibition.languages, exhibition.sensitive_terms, exhibition.audience, exhibition.stricter
    return layout.digest(repr((chosen, exhibition.complete_in, is_indexed)).encode())


def covered(covers: Covers) -> str:
    """Stands for all that they cover. The covers file does not, because it leaves out what is withheld."""
    return layout.digest(repr(sorted(each.model_dump_json() for each in covers.down)).encode())
