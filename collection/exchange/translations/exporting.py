"""Write an exhibition's texts for a translator."""

from typing import Literal

from collection.catalogue.coverage import interface_member, lines, members
from collection.catalogue.drafts import Drafts
from collection.catalogue.validation import Invalid, language_problem
from collection.exchange.translations import po, xlsx
from collection.exchange.translations.entries import Outgoing, Reference, mark
from collection.model import places
from collection.model.exhibition import Exhibition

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
    if problem := language_problem(language):
        raise Invalid([problem])
    entries = []
    wanted = members(drafts, exhibition) if part != "interface" else []
    for member in wanted if part == "exhibition" else [*wanted, interface_member()]:
        document = member.document
        for line in lines(drafts, document, language) if language != document.language else ():
            if not (unreviewed_only and line.status == "reviewed"):
                reference = Reference(
                    type(document), document.id, line.path, language, mark(line.source), mark(line.text)
                )
                entries.append(Outgoing(reference, places.joined(member.title, line.place), line))
    return po.write(entries, language) if format == "po" else xlsx.write(entries, language)
