"""What every exporter is given: the catalogue as it stood at one moment."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2s
from pathlib import Path

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.archiving import in_batches, unwatched
from collection.catalogue.drafts import Drafts
from collection.catalogue.media import MediaStore
from collection.catalogue.tables import ListingRow, TranslationRow
from collection.content_notes import Covers, materials
from collection.exchange import left_out
from collection.model.fields import Document, Passage
from collection.model.kinds import KINDS
from collection.model.pack import Pack
from collection.model.problems import shortened
from collection.model.record import PASSAGE_FIELDS, Record
from collection.model.translation import Translation, standings


@dataclass
class Outgoing:
    drafts: Drafts
    media: MediaStore | None  # None leaves the pictures themselves out
    folder: Path | None = None  # that the file is written in, where there is one
    only: Sequence[str] | None = None  # the ids of the records, if not all are wanted
    warnings: list[str] = field(default_factory=list)

    def records(self) -> Iterator[Record]:
        if self.only is None:
            yield from self.drafts.documents(Record)
        for batch in in_batches(self.only or (), unwatched):
            found = self.drafts.several(Record, batch)
            yield from (found[id].document for id in batch if id in found)

    def without_covered(self) -> Iterator[tuple[Record, str]]:
        """For a format that cannot carry a cover: what is left of each record, and its version."""
        cut = []
        for record in self.records():
            left = record
            if parts := left_out.covered_parts(record, self._covers):
                left = left_out.masked(left_out.without(record, parts), self._covers)
                cut.append(f"“{left.title}”")
            yield left, version(record) + left_out.mark(record, parts)
        if cut:
            self.warnings.append(
                f"What content notes cover was left out of {shortened(cut, most=20)}. Importing this file "
                "again will not remove it. To take it to another studio with its covers, export as JSON."
            )

    @cached_property
    def _covers(self) -> Covers:
        def wordings(document: Document) -> dict[str, dict[str, str]]:
            stored = self.translations(document).items()
            return {code: {path: each.text for path, each in entries.items()} for code, entries in stored}

        noted = select(col(ListingRow.id)).filter_by(archived=False, has_notes=True)
        down = []
        for batch in in_batches(self.drafts.connection.scalars(noted).all(), unwatched):
            for record in (each.document for each in self.drafts.several(Record, batch).values()):
                pack = self.drafts.find(Pack, record.pack) if record.pack else None
                down += materials(record, pack.document if pack else None, wordings)
        return Covers(down)

    def translations(self, document: Document) -> dict[str, dict[str, Translation]]:
        """As stored, by language and then path."""
        stored = {
            language: self.drafts.translations(type(document), document.id, language).entries
            for language in self._languages.get((KINDS[type(document)], document.id), [])
        }
        return {language: entries for language, entries in stored.items() if entries}

    def current_translations(self, record: Record) -> dict[str, dict[str, str]]:
        """By path and then language, without those that are stale or covered."""
        found: dict[str, dict[str, str]] = {}
        for language, entries in self.translations(record).items():
            for path, standing in standings(record, entries).items():
                if standing.status not in ("stale", "missing") and not self._covers.over_text(standing.text):
                    found.setdefault(path, {})[language] = standing.text
        return found

    @cached_property
    def _languages(self) -> dict[tuple[str, str], list[str]]:
        """Asked once, since most records have no translation."""
        key = col(TranslationRow.kind), col(TranslationRow.id), col(TranslationRow.language)
        languages: dict[tuple[str, str], list[str]] = {}
        for kind, id, language in self.drafts.connection.execute(select(*key).distinct().order_by(*key)):
            languages.setdefault((kind, id), []).append(language)
        return languages


def as_text(passages: Iterable[Passage]) -> str:
    """Passages as they appear in one cell."""
    return "\n\n".join(f"{each.heading}\n{each.text}".strip() for each in passages)


def version(record: Record) -> str:
    """An export carries this, so that an import can tell which revision it was edited from."""
    return "v" + blake2s(record.model_dump_json(exclude_defaults=True).encode(), digest_size=5).hexdigest()


def statements(record: Record, note_kind: str) -> list[tuple[str, str, str, str]]:
    """The record's prose, in the order that exports give it: each text's kind, path, heading and words."""
    found = [(note_kind, f"notes.{note.id}.text", note.title, note.text) for note in record.notes]
    found.append(("summary", "summary", "", record.summary))
    for name in PASSAGE_FIELDS:
        found += [(name, f"{name}.{each.id}.text", each.heading, each.text) for each in getattr(record, name)]
    found.append(("keepsake", "keepsake", "", record.keepsake))
    return [each for each in found if any(each[2:])]
