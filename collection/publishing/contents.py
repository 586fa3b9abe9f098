"""What a release holds: every exhibition, the records that they show, and those records' packs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Generic, Protocol

from collection.catalogue.drafts import Draft, Drafts, by_priority
from collection.content_notes import Cover, Covers, Material, materials, under_rules_of
from collection.dates import days
from collection.dates.phrasing import in_language
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.interface import Interface, interface
from collection.model.kinds import D
from collection.model.language import fallbacks
from collection.model.pack import Pack
from collection.model.record import Record, Target
from collection.model.translation import Standing, standings
from collection.publishing.editions import Edition, Editor
from collection.publishing.last_days import LastDays
from collection.publishing.pins import Key, Pin, Pinned
from collection.releases.listing import Listing
from collection.releases.reader import Release

_MISSING = Standing("", "missing")


class Built(Protocol):
    """See `Build`."""

    earlier: Release | None
    files: dict[str, bytes]
    media: set[str]
    hashes: Listing[str]
    contents: str


class _OnDemand(Mapping[str, D], Generic[D]):
    """Documents that are read when they are first asked for. Archived ones count as missing."""

    def __init__(
        self,
        drafts: Pinned,
        kind: type[D],
        ids: Callable[[], Iterable[str]],
        has: Callable[[str], object],
        last_days: LastDays,
    ) -> None:
        self._drafts, self._kind, self._ids, self._has = drafts, kind, ids, has
        self._last_days, self._left = last_days, dict[str, D]()

    def __getitem__(self, id: str) -> D:
        if id and self._has(id) and (draft := self._drafts.find(self._kind, id)) and not draft.archived:
            if id not in self._left:
                self._left[id] = self._last_days.what_is_left(draft.document)
            return self._left[id]
        raise KeyError(id)

    def __iter__(self) -> Iterator[str]:
        self._drafts.load(self._kind, ids := dict.fromkeys(self._ids()))
        return (id for id in ids if id in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Contents:
    """Whatever is missing or archived is left out here, for the checks to report. So is all that has ended.

    A document is read only when it is needed. One that has a pin is read at those revisions, and others at
    their latest: `ledger_of` gives the pins that a release was made with.
    """

    def __init__(
        self,
        drafts: Drafts,
        exhibitions: Iterable[Exhibition] | None = None,
        *,
        pins: Mapping[Key, Pin] | None = None,
    ) -> None:
        self.drafts = Pinned(drafts, getattr(drafts, "pins", {}) if pins is None else pins)
        wanted = list(exhibitions or by_priority(self.drafts))
        self.last_days = LastDays(self.drafts, days.today(), wanted)
        if not exhibitions:  # a preview still shows what has been asked for
            wanted = self.last_days.running()
        # If the chosen one is empty it stays, to be refused: kiosks must not be given another unasked.
        self.left_out = [e for e in wanted[1:] if not (e.records or e.id in self.last_days.over)]
        self.exhibitions = {each.id: each for each in wanted if each not in self.left_out}
        self._members = {id: frozenset(each.records) for id, each in self.exhibitions.items()}
        self.listed = frozenset[str]().union(*self._members.values())  # the ids of all their records
        self.records: Mapping[str, Record] = _OnDemand(
            self.drafts,
            Record,
            lambda: (id for each in self.exhibitions.values() for id in each.records),
            self.listed.__contains__,
            self.last_days,
        )
        self.packs: Mapping[str, Pack] = _OnDemand(
            self.drafts, Pack, lambda: self._players, bool, self.last_days
        )
        self.interface = interface()
        # Finding these two means reading every record, unless a `Scope` supplies them from the last release.
        self.players: Callable[[str], list[str]] = lambda pack: self._players.get(pack, [])
        self.known_covers: dict[str, Covers] = {}
        self.built: Built | None = None  # their release, once it has been planned
        self._translations: dict[Key, dict[str, dict[str, Standing]]] = {}
        self._materials: dict[tuple[str, str], list[Material]] = {}
        self._editors: dict[str, Editor] = {}
        self._editions: dict[Key, dict[str, Edition]] = {}

    @cached_property
    def _players(self) -> dict[str, list[str]]:
        players: dict[str, list[str]] = {}
        for record in self.records.values():
            if record.pack:
                players.setdefault(record.pack, []).append(record.id)
        return players

    @property
    def documents(self) -> list[Document]:
        return [*self.exhibitions.values(), *self.records.values(), *self.packs.values(), *self.reworded]

    @property
    def reworded(self) -> list[Document]:
        """The interface, if curators have translated some of it."""
        return [self.interface] if any(self.translations(self.interface).values()) else []

    @property
    def shown(self) -> Exhibition:
        """The one that kiosks show."""
        return next(iter(self.exhibitions.values()))

    def lists(self, exhibition: Exhibition, record: str) -> bool:
        return record in self._members[exhibition.id]

    def records_in(self, exhibition: Exhibition) -> list[Record]:
        self.drafts.load(Record, exhibition.records)
        return [self.records[id] for id in exhibition.records if id in self.records]

    def with_packs(self, records: list[Record]) -> list[Document]:
        packs = {
            each.pack: self.packs[each.pack] for each in records if each.pack and each.pack in self.packs
        }
        return [*records, *packs.values()]

    def as_drafted(self, document: D) -> D:
        """With whatever has ended."""
        return self.drafts.draft(type(document), document.id).document

    def in_catalogue(self, kind: type[Document], id: str) -> bool:
        return self.drafts.find(kind, id) is not None

    def languages(self, document: Document) -> list[str]:
        """Those in which a visitor can meet the document."""
        return self.languages_of(type(document), document.id)

    def languages_of(self, kind: type[Document], id: str) -> list[str]:
        return sorted({code for each in self.showing(kind, id) for code in each.languages})

    def showing(self, kind: type[Document], id: str) -> list[Exhibition]:
        records = self.players(id) if kind is Pack else [id] * (kind is Record)
        return [
            each
            for each in self.exhibitions.values()
            if kind is Interface
            or (kind, id) == (Exhibition, each.id)
            or any(self.lists(each, r) for r in records)
        ]

    def editor(self, exhibition: Exhibition) -> Editor:
        if exhibition.id not in self._editors:
            self._editors[exhibition.id] = Editor(exhibition, self.covers(exhibition))
        return self._editors[exhibition.id]

    def editions(self, document: Document) -> dict[str, Edition]:
        """By exhibition, all that the release has of it. The first is kept at the document's usual path."""
        key = type(document), document.id
        if key not in self._editions or isinstance(document, Exhibition):  # a preview may vary that one
            public, translations = self.public(document), self.translations(document)
            found = {"": Edition(public, translations)} if isinstance(document, Interface) else {}
            showing = () if found else self.showing(*key)
            for each in sorted(showing, key=lambda each: (not self.editor(each).is_plain, each.id)):
                if edition := self.editor(each).edition(public, translations):
                    found[each.id] = edition
            self._editions[key] = found
        return self._editions[key]

    def media(self, document: Document) -> set[str]:
        """The stored names of its files that are published."""
        return {
            name for each in self.editions(document).values() for name in walk.media(each.document).values()
        }

    def listed_covers(self, exhibition: Exhibition) -> list[Material]:
        """As the release has them."""

        def wordings() -> Iterator[tuple[str, str]]:
            noted = {each.cover.record for each in self.covers(exhibition).down if not each.withheld}
            for document in self.with_packs([self.records[id] for id in noted]):
                sources = walk.texts(document)
                for texts in self.wordings(document).values():
                    yield from ((text, sources[path]) for path, text in texts.items())

        return self.editor(exhibition).listed(wordings())

    def translations(self, document: Document) -> dict[str, dict[str, Standing]]:
        """By language, then path, for those languages and the ones that they fall back on.

        A stale one is there with no text, since visitors read the current original until it is mended.
        """
        key = type(document), document.id
        if key not in self._translations:
            needed = {
                each for shown in self.languages(document) for each in fallbacks(shown, document.language)
            }
            self._translations[key] = {code: self._standings(document, code) for code in sorted(needed)}
            if isinstance(document, Record):
                _translate_date(document, self._translations[key])
        return self._translations[key]

    def translated(self, document: Document, language: str) -> dict[str, Standing]:
        """By path, what the reader will choose for this language. Empty for the source language."""
        best: dict[str, Standing] = {}
        for fallback in reversed(fallbacks(language, document.language)):
            for path, standing in self.translations(document)[fallback].items():
                if standing.text or best.get(path, _MISSING) == _MISSING:
                    best[path] = standing
        return best

    def unreviewed_in(self, documents: list[Document], languages: Iterable[str]) -> list[str]:
        """Those of the languages in which a visitor can meet a translation that no person has checked."""
        return [
            language
            for language in languages
            if any(
                standing.status == "model-translated"
                for document in documents
                for standing in self.translated(document, language).values()
            )
        ]

    def covers(self, exhibition: Exhibition) -> Covers:
        if exhibition.id not in self.known_covers:
            records = self.records_in(exhibition)
            own = (each for record in records for each in self.materials(exhibition, record))
            down = Covers([*own, *self.drafts.withdrawals.covers_in(exhibition.id)])
            self.known_covers[exhibition.id] = self.with_what_is_said(down, records)
        return self.known_covers[exhibition.id]

    def materials(self, exhibition: Exhibition, record: Record) -> list[Material]:
        """What its notes cover there."""
        record = under_rules_of(exhibition, record)
        key = record.id, exhibition.id if exhibition.stricter else ""
        if record.notes and key not in self._materials:
            found = materials(record, self.packs.get(record.pack or ""), self.wordings)
            self._materials[key] = [self.with_earlier_versions(each, record, exhibition) for each in found]
        return self._materials.get(key, [])

    def wordings(self, document: Document) -> dict[str, dict[str, str]]:
        """The texts of its translations, by language and then path."""
        return {
            language: {path: each.text for path, each in by_path.items() if each.text}
            for language, by_path in self.translations(document).items()
        }

    def public(self, document: Document) -> Document:
        """As visitors get it: no private fields, and no link to a record that the release lacks."""
        if isinstance(document, Exhibition) and document.stricter:
            stricter = tuple(each for each in document.stricter if each.record in document.records)
            return document.model_copy(update={"stricter": stricter})
        if not isinstance(document, Record):
            return document
        related = tuple(
            each if each.record in self.records else each.model_copy(update={"record": None})
            for each in document.related
            if not each.record or each.record in self.records or each.title or each.number
        )
        return document.model_copy(update={"related": related, "extra": {}})

    def with_what_is_said(self, covers: Covers, records: list[Record]) -> Covers:
        """Subtitles that hold a covered name are covered, and so is the film or recording that says it."""
        files: dict[Cover, set[str]] = defaultdict(set)
        for document in self.with_packs(records) if covers.down else ():
            for _, path, words in self.drafts.subtitles(document):
                for cover in set(covers.over_text(words)):
                    named = walk.media(document)
                    files[cover] |= {named[path], named[f"{path.rsplit('.', 3)[0]}.file"]}
        if not files:
            return covers
        return Covers(
            each.model_copy(update={"files": tuple(sorted({*each.files, *files[each.cover]}))})
            for each in covers.down
        )

    def with_earlier_versions(self, material: Material, record: Record, exhibition: Exhibition) -> Material:
        """A new picture, or a card's new name, does not uncover the old one where it is still used."""
        files, phrases = set(material.files), set(material.phrases)
        for target in _ticked(record, material.cover.note):
            since = 0
            for draft in self._revisions(Record, record.id) if target.kind in ("image", "card") else ():
                if target not in _ticked(under_rules_of(exhibition, draft.document), material.cover.note):
                    break
                since = draft.change
                files |= {
                    each.file for each in draft.document.images if Target(kind="image", id=each.id) == target
                }
            for pack in self._revisions(Pack, record.pack or "") if target.kind == "card" else ():
                files |= {each.picture for each in pack.document.cards if each.id == target.id}
                phrases |= {each.name for each in pack.document.cards if each.id == target.id}
                if pack.change <= since:
                    break
        update = {"files": tuple(sorted(files - {""})), "phrases": tuple(sorted(phrases))}
        return material.model_copy(update=update)

    def _revisions(self, kind: type[D], id: str) -> Iterator[Draft[D]]:
        """Newest first."""
        return (self.drafts.draft(kind, id, each.number) for each in self.drafts.history(kind, id))

    def _standings(self, document: Document, language: str) -> dict[str, Standing]:
        stored = self.drafts.translations(type(document), document.id, language).entries
        if isinstance(document, Interface):  # only the museum's own: the rest comes with each kiosk
            return {path: Standing(each.text, each.status) for path, each in stored.items()}
        found = standings(document, stored)
        return found | {path: Standing("", "stale") for path, each in found.items() if each.status == "stale"}


def _ticked(record: Record, note: str) -> list[Target]:
    return [
        target
        for each in record.notes
        if each.id == note and each.behaviour != "advise"
        for target in each.targets
    ]


def _translate_date(record: Record, translations: dict[str, dict[str, Standing]]) -> None:
    """Say a date that we understand."""
    for language, by_path in translations.items():
        standing = by_path.get("date.text")
        # Not for fr_CA, which would then never fall back on a curator's fr.
        wanted = standing and standing.status in ("missing", "stale") and "_" not in language
        if wanted and (said := in_language(record.date.text, language)):
            by_path["date.text"] = Standing(said, "model-translated")
