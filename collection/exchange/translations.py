"""An exhibition's texts, or some records', as a file for an outside translator."""

from collections.abc import Iterable
from typing import Literal

from collection.catalogue.coverage import Member, interface_member, lines, members
from collection.catalogue.drafts import Drafts
from collection.catalogue.validation import Invalid, language_problem
from collection.errors import CollectionError
from collection.exchange.translator_files import MAX_ENTRIES, Reference, Sent, mark, write_po, write_xlsx
from collection.model import places
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record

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
                reference = Reference(type(document), document.id, line.path, language, *marks, line.status)
                entries.append(Sent(reference, places.joined(member.title, line.place), line))
    if len(entries) >= MAX_ENTRIES:
        raise CollectionError(
            f"That is {len(entries):,} texts, and a file that comes back may hold up to {MAX_ENTRIES:,}. "
            "Leave out what is reviewed, or send some records at a time from the list of records."
        )
    return write_po(entries, language) if format == "po" else write_xlsx(entries, language)
