"""What a release holds: every exhibition, the records that they show, and those records' packs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from collection.catalogue.drafts import Draft, Drafts, by_priority
from collection.content_notes import Cover, Covers, Material, materials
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

_Key = tuple[type[Document], str]


class Contents:
    """Whatever is missing or archived is left out here, for the checks to report."""

    def __init__(self, drafts: Drafts, exhibitions: Iterable[Exhibition] | None = None) -> None:
        self.drafts = drafts
        self._languages: dict[_Key, set[str]] = defaultdict(set)
        self._translations: dict[_Key, dict[str, dict[str, Standing]]] = {}
        self._covers: dict[str, Covers] = {}
        self.exhibitions = {each.id: each for each in exhibitions or by_priority(drafts)}
        self.records: dict[str, Record] = {}
        self.packs: dict[str, Pack] = {}
        self.interface = interface()
        for exhibition in self.exhibitions.values():
            self._languages[Exhibition, exhibition.id].update(exhibition.languages)
            self._languages[Interface, self.interface.id].update(exhibition.languages)
            for id in exhibition.records:
                record = self._include(Record, id, self.records, exhibition.languages)
                if record and record.pack:
                    self._include(Pack, record.pack, self.packs, exhibition.languages)

    @property
    def documents(self) -> list[Document]:
        """With the interface only if curators have translated some of it."""
        reworded = [self.interface] if any(self.translations(self.interface).values()) else []
        return [*self.exhibitions.values(), *self.records.values(), *self.packs.values(), *reworded]

    @property
    def shown(self) -> Exhibition:
        """The one that kiosks show."""
        return next(iter(self.exhibitions.values()))

    def records_in(self, exhibition: Exhibition) -> list[Record]:
        return [self.records[id] for id in exhibition.records if id in self.records]

    def with_packs(self, records: list[Record]) -> list[Document]:
        packs = {each.pack: self.packs[each.pack] for each in records if each.pack in self.packs}
        return [*records, *packs.values()]

    def in_catalogue(self, kind: type[Document], id: str) -> bool:
        return self.drafts.find(kind, id) is not None

    def languages(self, document: Document) -> list[str]:
        """Those in which a visitor can meet the document."""
        return sorted(self._languages[type(document), document.id])

    def translations(self, document: Document) -> dict[str, dict[str, Standing]]:
        """By language, then path, for those languages and the ones that they fall back on."""
        key = type(document), document.id
        if key not in self._translations:
            needed = {each for shown in self._languages[key] for each in fallbacks(shown, document.language)}
            self._translations[key] = {code: self._standings(document, code) for code in sorted(needed)}
            if isinstance(document, Record):
                _translate_date(document, self._translations[key])
        return self._translations[key]

    def translated(self, document: Document, language: str) -> dict[str, Standing]:
        """By path, what the reader will choose for this language. Empty for the source language."""
        best: dict[str, Standing] = {}
        for fallback in reversed(fallbacks(language, document.language)):
            for path, standing in self.translations(document)[fallback].items():
                if standing.text or path not in best:
                    best[path] = standing
        return best

    def unreviewed(self, exhibition: Exhibition) -> list[str]:
        """Its languages in which a visitor can meet a translation that no person has checked."""
        documents = [exhibition, *self.with_packs(self.records_in(exhibition))]
        return [
            language
            for language in exhibition.languages
            if any(
                standing.status in ("model-translated", "stale")
                for document in documents
                for standing in self.translated(document, language).values()
            )
        ]

    def covers(self, exhibition: Exhibition) -> Covers:
        if exhibition.id not in self._covers:
            covers = Covers(
                self._with_earlier_pictures(material, record)
                for record in self.records_in(exhibition)
                for material in materials(record, self.packs.get(record.pack or ""), self.wordings)
            )
            self._covers[exhibition.id] = self._with_what_is_said(covers, exhibition)
        return self._covers[exhibition.id]

    def wordings(self, document: Document) -> dict[str, dict[str, str]]:
        """The texts of its translations, by language and then path."""
        return {
            language: {path: each.text for path, each in by_path.items() if each.text}
            for language, by_path in self.translations(document).items()
        }

    def public(self, document: Document) -> Document:
        """As visitors get it: no private fields, and no link to a record that the release lacks."""
        if not isinstance(document, Record):
            return document
        related = tuple(
            each if each.record in self.records else each.model_copy(update={"record": None})
            for each in document.related
        )
        return document.model_copy(update={"related": related, "extra": {}})

    def _with_what_is_said(self, covers: Covers, exhibition: Exhibition) -> Covers:
        """Subtitles that hold a covered name are covered, and so is the film or recording that says it."""
        files: dict[Cover, set[str]] = defaultdict(set)
        for document in self.with_packs(self.records_in(exhibition)) if covers.down else ():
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

    def _with_earlier_pictures(self, material: Material, record: Record) -> Material:
        """Replacing a covered picture or scan does not uncover the old one where it is still used."""
        files = set(material.files)
        for target in _ticked(record, material.cover.note):
            since = 0
            for draft in self._revisions(Record, record.id) if target.kind in ("image", "card") else ():
                if target not in _ticked(draft.document, material.cover.note):
                    break
                since = draft.change
                files |= {
                    each.file for each in draft.document.images if Target(kind="image", id=each.id) == target
                }
            for pack in self._revisions(Pack, record.pack or "") if target.kind == "card" else ():
                files |= {each.picture for each in pack.document.cards if each.id == target.id}
                if pack.change <= since:
                    break
        return material.model_copy(update={"files": tuple(sorted(files - {""}))})

    def _revisions(self, kind: type[D], id: str) -> Iterator[Draft[D]]:
        """Newest first."""
        return (self.drafts.draft(kind, id, each.number) for each in self.drafts.history(kind, id))

    def _standings(self, document: Document, language: str) -> dict[str, Standing]:
        stored = self.drafts.translations(type(document), document.id, language).entries
        if isinstance(document, Interface):  # only the museum's own: the rest comes with each kiosk
            return {path: Standing(each.text, each.status) for path, each in stored.items()}
        return standings(document, stored)

    def _include(self, kind: type[D], id: str, into: dict[str, D], languages: Iterable[str]) -> D | None:
        if id not in into and (draft := self.drafts.find(kind, id)) and not draft.archived:
            into[id] = draft.document
        self._languages[kind, id].update(languages)
        return into.get(id)


def _ticked(record: Record, note: str) -> list[Target]:
    return [
        target
        for each in record.notes
        if each.id == note and each.behaviour != "advise"
        for target in each.targets
    ]


def _translate_date(record: Record, translations: dict[str, dict[str, Standing]]) -> None:
    """Say a date that we understand. A stale translation gives way too, since it names another date."""
    for language, by_path in translations.items():
        standing = by_path.get("date.text")
        # Not for fr_CA, which would then never fall back on a curator's fr.
        wanted = standing and standing.status in ("missing", "stale") and "_" not in language
        if wanted and (said := in_language(record.date.text, language)):
            by_path["date.text"] = Standing(said, "model-translated")
