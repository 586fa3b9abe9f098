"""An exhibition as a visitor may meet it. Screens, speech and search get this, and never the release."""

import json
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast
from urllib.parse import unquote

from collection.content_notes import ORPHANED, Cover, Covers, Material, cover_over, covered, materials
from collection.dates import days
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Dating, Document
from collection.model.interface import SOURCE
from collection.model.pack import Card, Pack
from collection.model.record import Note, Record, Related
from collection.model.rights import Rights, Use
from collection.model.translation import Standing
from collection.releases import index, layout, rights
from collection.releases.reader import Release

_CACHED_DOCUMENTS = 256


class _Shown(NamedTuple):
    document: Document
    covers: tuple[Cover, ...]
    refused: Mapping[str, str]


class ExhibitionView:
    """Whatever is covered has gone from the documents: ask `cover_over` which note took a text or a file.

    So has every file that is not permitted for this use on this day, which is today unless it is given,
    every record whose loan has ended, and all that has been withdrawn.
    """

    def __init__(self, release: Release, use: Use = "gallery", day: date | None = None) -> None:
        self._release = release
        logos, day = frozenset(release.exhibition(SOURCE).logos.values()), day or days.today()
        self._permissions = rights.Permissions(release.rights(), use, day, logos)
        self._last_days = {each.until for each in self._permissions.stated.values() if each.until}
        self._last_days.update(release.loans.values())
        listed = release.materials()
        self._has_safe_index = listed is not None
        self._materials = materials_from_records(release) if listed is None else listed
        self._covers_elsewhere: dict[str, Covers] = {}  # by exhibition
        self._take_down(day, frozenset())

    def lifting(self, lifted: Iterable[Cover]) -> "ExhibitionView":
        """Another view, with these covers lifted and all others down. What is withheld is never lifted."""
        other = copy(self)
        other._lift(frozenset(lifted) - {each.cover for each in self._materials if each.withheld})
        return other

    def on(self, day: date) -> "ExhibitionView":
        """The view on another day: this very one, unless something has ended or been withdrawn meanwhile."""
        first, last = sorted((day, self._permissions.day))
        is_same = self._release.withdrawn is self._withdrawn
        if is_same and not any(first <= each < last for each in self._last_days):
            return self
        other = copy(self)
        other._take_down(day, self.lifted)
        return other

    def exhibition(self, language: str) -> Exhibition:
        return cast(Exhibition, self._shown(Exhibition, self._release.shown, language, "").document)

    def record(self, id: str, language: str) -> Record:
        """One whose title has gone is called by the title of the note that took it."""
        record = cast(Record, self._shown(Record, id, language, id).document)
        if any(each.record and not each.title for each in record.related):
            related = tuple(self._named(each, language) for each in record.related)
            record = record.model_copy(update={"related": related})
        if (cover := cover_over(record.title)) and not any(map(str.isalnum, record.title)):
            return record.model_copy(update={"title": covered(cover, self.note(cover, language).title)})
        return record

    def pack(self, record: str, language: str) -> Pack | None:
        """The record's cards as they are listed."""
        id = self.record(record, language).pack
        return cast(Pack, self._shown(Pack, id, language, record).document) if id else None

    def pack_in_play(self, record: str, language: str) -> Pack | None:
        """Its cards as they are dealt. A replaced one has its stand-in's face, even once it is uncovered."""
        id = self.record(record, language).pack
        replacing = [each for each in self._materials if each.replaced and each.pack == id]
        if still_down := self.lifted & {each.cover for each in replacing}:
            return self._relifted(self.lifted - still_down).pack_in_play(record, language)
        if not (pack := self.pack(record, language)):
            return None
        cards = {card.id: card for card in pack.cards}
        for each in sorted(replacing, key=lambda each: each.cover.record == record):  # its own note wins
            stand_in = self.note(each.cover, language).stand_in
            for card in cards.keys() & each.replaced if stand_in else ():
                cards[card] = standing_in(cast(Card, stand_in), cards[card], each.cover)
        return rights.with_live_stories(pack.model_copy(update={"cards": tuple(cards.values())}))

    def note(self, cover: Cover, language: str) -> Note:
        if cover.record == ORPHANED or self._withdrawn.has_record(cover.record):
            from collection.interface.words import Words  # which imports Babel

            say = Words(language, self.interface).say
            title, text = say("Not shown"), say("The museum has chosen not to show this.")
            return Note.model_construct(id=cover.note, title=title, text=text, behaviour="withhold")
        record = cast(Record, self._shown(Record, cover.record, language, cover.record).document)
        return next(note for note in record.notes if note.id == cover.note)

    def notes(self, record: str, language: str) -> dict[Cover, Note]:
        """Its own, then those of other records that cover any of it, or did until they were lifted."""
        own, down = self.record(record, language), self._relifted(frozenset()) if self.lifted else self
        covers = [Cover(record, note.id) for note in own.notes]
        for view in (down, self):
            covers += view._shown(Record, record, language, record).covers
            covers += view._shown(Pack, own.pack, language, record).covers if own.pack else ()
        return {cover: self.note(cover, language) for cover in covers}

    def uncovered_cards(self, record: str, language: str) -> set[str]:
        """Those that are covered for a visitor who has lifted nothing."""
        pack = self._relifted(frozenset()).pack(record, language) if self.lifted else None
        return {card.id for card in pack.cards if cover_over(card.name)} if pack else set()

    def over_record(self, id: str) -> Cover | None:
        """The note that has taken the whole record."""
        return min(self._covers.over_record(id), default=None)

    def is_name_covered(self, id: str) -> bool:
        """Whether a note, lifted or not, covers the record or any of its title or its id."""
        covers = self._all_covers
        if not covers.down:
            return False
        return bool(covers.over_record(id) or covers.over_text(id, self._release.source(Record, id).title))

    def media(self, name: str) -> Path | None:
        is_shown = name and not self._covers.over_file(name) and self._permissions.allow(name)
        return self._release.media(name) if is_shown else None

    def masking(self, text: str) -> str:
        """With a gap for each covered name: for words that are not translated, and so not covered."""
        return self._covers.masking(text)

    def safe_link(self, link: str) -> str:
        """Empty if the address itself spells out what is covered."""
        return link if self.masking(unquote(link)) == unquote(link) else ""

    def rights_in(self, name: str) -> Rights:
        """Of a file that is permitted: who holds it, and until when, if a curator has said."""
        stated = self._permissions.stated.get(name)
        return stated if stated and not self._permissions.is_free(name) else Rights()

    def first_loan_end(self) -> date | None:
        loans = self._release.loans
        return min((loans[id] for id in self.exhibition(SOURCE).records if id in loans), default=None)

    def left_out(self, record: str) -> list[tuple[str, str]]:
        """The path and stored name of each file of the record and its pack that is not permitted."""
        own = self._shown(Record, record, SOURCE, record)
        id = cast(Record, own.document).pack
        return [*own.refused.items(), *(self._shown(Pack, id, SOURCE, record).refused.items() if id else ())]

    def years(self) -> dict[str, Dating]:
        """Of each object that is not covered, in the exhibition's order, with no words."""
        if not self._years:
            for id in self.exhibition(SOURCE).records:
                date = json.loads(self._release.read(self._release.path_of(Record, id))).get("date", {})
                self._years[id] = Dating(earliest=date.get("earliest"), latest=date.get("latest"))
        return {id: date for id, date in self._years.items() if not self._covers.over_record(id)}

    def interface(self, language: str) -> Mapping[str, Standing]:
        return self._release.interface(language)

    def unreviewed(self) -> list[str]:
        return self._release.unreviewed()

    def index_head(self, language: str) -> index.Head | None:
        """None if there is no index. Searching never finds what a note covers, lifted or not."""
        path = index.head_path(self._release.shown, language)
        if path not in self._release.hashes:
            return None
        head = index.Head.model_validate_json(self._release.read(path))
        head = head.model_copy(update={"games": tuple(id for id in head.games if id not in self._ended)})
        if self._has_safe_index or not self._materials:
            return head
        # Its parts were written when a note reached no further than its own record.
        choices = {
            mark: name
            for mark, name in head.choices.items()
            if not (name and self._all_covers.over_text(name, mark.partition(":")[2]))
        }
        return index.Head(choices=choices, games=head.games)

    def perhaps_playable(self) -> list[str]:
        """The records that have a game, by the index. With no index there are few, and it gives them all."""
        exhibition = self.exhibition(SOURCE)
        head = self.index_head(exhibition.languages[0])
        if head and len(head.games) < index.MOST_GAMES:
            return list(head.games)
        if not (head and head.parts):
            return list(exhibition.records)
        rows = (row for name in head.parts for row in self.index_part(name))
        listed = zip(self._release.exhibition(SOURCE).records, rows, strict=True)
        return [id for id, row in listed if index.PLAYABLE in row[1:] and id not in self._ended]

    def index_gaps(self) -> set[int]:
        """The places in the index of records that have gone since it was written."""
        listed = self._release.exhibition(SOURCE).records if self._ended else ()
        return {at for at, id in enumerate(listed) if id in self._ended}

    def index_part(self, name: str) -> list[list[str]]:
        return list(json.loads(self._release.read(index.part_path(name))))

    def index_entries(self, language: str) -> Iterator[index.Entry]:
        """Worked out from the records, which is slow, so they are kept for the next visitor."""
        entries = self._entries.setdefault(language, [])
        for position, id in enumerate(self.exhibition(language).records):
            if position == len(entries):
                shown = self._release.record(id, language)
                source = self._release.record(id, shown.language)
                entries.append(index.entry(source, walk.texts(shown), self._all_covers))
            yield entries[position]

    def entries_kept(self, language: str) -> int:
        return len(self._entries.get(language, ()))

    def _named(self, related: Related, language: str) -> Related:
        """One in another exhibition has no page here to take its title from. A covered title stays out."""
        id, release = related.record, self._release
        if not id or related.title or cover_over(related.title) or id in self.exhibition(language).records:
            return related
        others = (release.source(Exhibition, each) for each in release.exhibitions)
        homes = [e.id for e in others if id in e.records and not e.has_closed(self._permissions.day)]
        if not homes:
            return related
        for home in homes:
            if home not in self._covers_elsewhere:
                self._covers_elsewhere[home] = ExhibitionView(release.showing(home))._all_covers
        title, source = release.record(id, language).title, release.source(Record, id).title
        for covers in (self._all_covers, *(self._covers_elsewhere[home] for home in homes)):
            if covers.over_record(id) or covers.over_text(title, source):
                return related
        return related.model_copy(update={"title": title})

    def _take_down(self, day: date, lifted: frozenset[Cover]) -> None:
        release = self._release
        self._withdrawn = withdrawn = release.withdrawn
        self._permissions = replace(self._permissions, day=day, withdrawn=withdrawn.files)
        self._ended = release.loans_ended(day) | release.records_in(withdrawn)
        self._materials = [  # with no note left to explain it, a cover cannot be lifted
            each.model_copy(update={"withheld": True}) if withdrawn.has_record(each.cover.record) else each
            for each in self._materials
        ]
        self._all_covers = Covers(self._materials)
        self._years: dict[str, Dating] = {}
        self._entries: dict[str, list[index.Entry]] = {}
        self._lift(lifted - {each.cover for each in self._materials if each.withheld})

    def _lift(self, lifted: frozenset[Cover]) -> None:
        self.lifted = lifted
        down = (each for each in self._materials if each.cover not in lifted)
        self._covers = Covers(down) if lifted else self._all_covers
        self._shown = lru_cache(_CACHED_DOCUMENTS)(self._read)
        self._relifted = lru_cache(4)(self.lifting)

    def _read(self, kind: type[Document], id: str, language: str, near: str) -> _Shown:
        shown = self._release.document(kind, id, language)
        source = self._release.document(kind, id, shown.language) if self._covers.down else shown
        gone = self._covers.gone(shown, source, near)
        # A link to a covered record leads to its note, which need not be given here too.
        covers = (cover for path, cover in gone.items() if path.rpartition(".")[0] != "related")
        refused = self._permissions.refused(shown)
        left = rights.without(self._covers.without(shown, source, gone), refused)
        return _Shown(rights.without_records(left, self._ended), tuple(dict.fromkeys(covers)), refused)


def standing_in(stand_in: Card, card: Card, cover: Cover) -> Card:
    """The card as the rules know it, with the stand-in's words and pictures and none of its own."""
    face = {path: getattr(stand_in, path) for path in walk.texts(stand_in) | walk.media(stand_in)}
    blank = dict.fromkeys(walk.texts(card) | walk.media(card), "")
    named = {
        "name": covered(cover, stand_in.name),
        "story": stand_in.story,
        "picture_is": stand_in.picture_is,
    }
    return card.model_copy(update=blank | face | named)


def materials_from_records(release: Release) -> list[Material]:
    """For a release from before they were listed."""
    exhibition = release.exhibition(SOURCE)

    def translations(document: Document) -> dict[str, dict[str, str]]:
        kind, id = type(document), document.id
        return {code: walk.texts(release.document(kind, id, code)) for code in exhibition.languages}

    found = []
    for id in exhibition.records:
        if b'"behaviour"' in release.read(layout.document_path(Record, id)):  # far quicker than parsing it
            record = release.source(Record, id)
            pack = release.source(Pack, record.pack) if record.pack else None
            found += materials(record, pack, translations)
    return found
