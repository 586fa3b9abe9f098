"""An exhibition's texts as a file for an outside translator, and that file taken back in.

Whatever cannot be used is reported with its text, so no work is lost.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from collection.catalogue import texts
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.change import Change
from collection.catalogue.coverage import Line, Member, interface_member, lines, members
from collection.catalogue.drafts import Drafts
from collection.catalogue.validation import Invalid, language_problem, validated
from collection.exchange.translator_files import (
    Reference,
    Returned,
    Sent,
    mark,
    read_returned,
    write_po,
    write_xlsx,
)
from collection.model import places
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation

Format = Literal["po", "xlsx"]
Part = Literal["exhibition", "interface", "both"]

MEDIA_TYPES: dict[Format, str] = {
    "po": "text/x-gettext-translation; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def export_translations(
    drafts: Drafts,
    exhibition: Exhibition,
    language: str,
    format: Format,
    *,
    part: Part = "exhibition",
    unreviewed_only: bool = False,
) -> bytes:
    wanted = members(drafts, exhibition) if part != "interface" else []
    wanted += [interface_member()] if part != "exhibition" else []
    return export_members(drafts, wanted, language, format, unreviewed_only=unreviewed_only)


def record_members(drafts: Drafts, ids: Iterable[str]) -> list[Member]:
    """Each record that exists, followed by its pack."""
    found: dict[tuple[type, str], Member] = {}
    for record in (draft.document for id in ids if (draft := drafts.find(Record, id))):
        found[Record, record.id] = Member(record, record.title)
        if record.pack and (pack := drafts.find(Pack, record.pack)):
            found.setdefault((Pack, record.pack), Member(pack.document, f"{record.title} (cards)"))
    return list(found.values())


def export_members(
    drafts: Drafts, wanted: Iterable[Member], language: str, format: Format, *, unreviewed_only: bool = False
) -> bytes:
    if problem := language_problem(language):
        raise Invalid([problem])
    entries = []
    for member in wanted:
        document = member.document
        for line in lines(drafts, document, language) if language != document.language else ():
            if not (unreviewed_only and line.status == "reviewed"):
                marks = mark(line.source), mark(line.text)
                reference = Reference(type(document), document.id, line.path, language, *marks)
                entries.append(Sent(reference, places.joined(member.title, line.place), line))
    return write_po(entries, language) if format == "po" else write_xlsx(entries, language)


@dataclass(frozen=True)
class Skipped:
    at: str  # its line or row
    reason: str
    text: str  # what the translator wrote

    def __str__(self) -> str:
        return f"{self.at}: {self.reason}"


@dataclass
class Imported:
    languages: set[str] = field(default_factory=set)
    saved: int = 0  # texts, all as reviewed
    unchanged: int = 0  # counting those left empty
    skipped: list[Skipped] = field(default_factory=list)


class _Unusable(Exception):
    """One entry cannot be used. The rest of the file can."""


def import_translations(
    catalogue: Catalogue, content: bytes, *, author: str, name: str = "The file", dry_run: bool = False
) -> Imported:
    """The file itself says which documents and language it is for."""
    imported = Imported()
    groups: dict[tuple[type[Document], str, str], list[tuple[Reference, Returned]]] = defaultdict(list)
    for each in read_returned(content, name):
        if (reference := Reference.read(each.reference)) and not language_problem(reference.language):
            groups[reference.kind, reference.id, reference.language].append((reference, each))
        else:
            reason = "its reference is missing or altered; copy it from the exported file"
            imported.skipped.append(Skipped(each.at, reason, each.text))
    if not groups:
        raise Invalid([f"{name}: has no texts that were exported from here; export a file, and fill that in"])
    with catalogue.changing(author, "From a translator's file") as change:
        for (kind, id, language), group in groups.items():
            imported.languages.add(language)
            entries = _entries(change, kind, id, language, group, imported)
            imported.saved += len(entries)
            if entries and not dry_run:
                base = change.translations(kind, id, language).revision
                change.translate(kind, id, language, entries, base=base)
    return imported


def _entries(
    change: Change,
    kind: type[Document],
    id: str,
    language: str,
    group: list[tuple[Reference, Returned]],
    imported: Imported,
) -> dict[str, Translation]:
    draft = change.find(kind, id)
    found = lines(change, draft.document, language) if draft and draft.document.language != language else []
    present = {line.path: line for line in found}
    stored = {line.text for line in found}
    offers: dict[str, list[tuple[Returned, Translation]]] = defaultdict(list)
    for reference, each in group:
        try:
            if translation := _translation(reference, each, present.get(reference.path)):
                if draft and (
                    problem := texts.problem(draft.document, language, reference.path, each.text, stored)
                ):
                    raise _Unusable(f"the translation {problem}")
                offers[reference.path].append((each, translation))
            else:
                imported.unchanged += 1
        except _Unusable as error:
            imported.skipped.append(Skipped(each.at, str(error), each.text))
    entries = {}
    for path, offered in offers.items():
        if len({translation for _, translation in offered}) == 1:
            entries[path] = offered[0][1]
        else:
            reason = "the file has another translation of this text; keep one of them"
            imported.skipped += [Skipped(each.at, reason, each.text) for each, _ in offered]
    return entries


def _translation(reference: Reference, returned: Returned, line: Line | None) -> Translation | None:
    """None when there is nothing new."""
    if returned.fault:
        raise _Unusable(returned.fault)
    if not returned.text.strip():
        return None
    fields = {"text": returned.text, "source": line.source if line else "", "status": "reviewed"}
    try:
        translation = validated(Translation, fields, "the translation")
    except Invalid as error:
        raise _Unusable(str(error)) from error
    is_edited = mark(translation.text) != reference.text_mark
    if not (is_edited or returned.approved):
        return None
    if line is None:
        raise _Unusable("that text has been removed since the export")
    if mark(line.source) != reference.source_mark:
        raise _Unusable(f"{line.place} has changed since the export, and now reads “{line.source}”")
    if (line.text, line.status) == (translation.text, "reviewed"):
        return None
    if mark(line.text) != reference.text_mark and line.text != translation.text:
        if not is_edited:
            return None
        raise _Unusable(
            f"the translation of {line.place} was changed here since the export, to “{line.text}”"
        )
    if returned.doubtful:
        raise _Unusable('it is still marked fuzzy, or "needs work"; clear the mark if it is finished')
    return translation
