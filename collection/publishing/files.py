"""The files that a release of some contents would have."""

from collections.abc import Iterable, Iterator, Mapping

from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.kinds import folder_name
from collection.model.language import fallbacks
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.contents import Contents
from collection.publishing.search_index import whole_index
from collection.releases import index, layout, rights
from collection.releases.layout import encoded
from collection.releases.listing import Listing

Entries = Mapping[str, Mapping[str, index.Entry]]  # by language, then record


def release_files(contents: Contents, language: str | None = None) -> Iterator[tuple[str, bytes]]:
    """All but the pictures, from scratch. With a language, records and packs are in no other."""
    documents = contents.documents
    for document in documents:
        yield from own_files(contents, document, language if isinstance(document, Record | Pack) else None)
    for exhibition in contents.exhibitions.values():
        records = contents.records_in(exhibition)
        unreviewed = contents.unreviewed_in([exhibition, *contents.with_packs(records)], exhibition.languages)
        yield layout.review_path(exhibition.id), review_file(unreviewed)
        yield layout.covers_path(exhibition.id), covers_file(contents, exhibition)
        if len(records) > index.MOST_UNINDEXED:
            for code, entries in index_entries(contents, exhibition, records).items():
                yield from whole_index(exhibition.id, code, entries)
    yield from loans_file(contents)
    if stated := rights.stated(sorted(documents, key=lambda each: (folder_name(type(each)), each.id))):
        yield layout.RIGHTS, encoded({name: each.model_dump(mode="json") for name, each in stated.items()})


def loans_file(contents: Contents) -> Iterator[tuple[str, bytes]]:
    """So that a kiosk need not open every record to learn which have ended."""
    known = contents.last_days
    running = (known.loans.keys() - known.ended_loans) & contents.listed
    if running:
        yield layout.LOANS, encoded({id: known.loans[id].isoformat() for id in sorted(running)})


def review_file(unreviewed: list[str]) -> bytes:
    return encoded({"unreviewed": unreviewed})


def covers_file(contents: Contents, exhibition: Exhibition) -> bytes:
    return encoded([each.model_dump(exclude_defaults=True) for each in contents.covers(exhibition).down])


def own_files(
    contents: Contents, document: Document, language: str | None = None
) -> Iterator[tuple[str, bytes]]:
    """The document and its translations: all of them, or those that a language needs."""
    kind = type(document)
    fields = contents.public(document).model_dump(mode="json", exclude={"sensitive_terms"})
    yield layout.document_path(kind, document.id), encoded(fields)
    for code, standings in contents.translations(document).items():
        if language and code not in fallbacks(language, document.language):
            continue
        if entries := {path: entry._asdict() for path, entry in standings.items() if entry.text}:
            yield layout.document_path(kind, document.id, code), encoded(entries)


def fingerprint(contents: Contents, documents: Iterable[Document], language: str | None = None) -> str:
    """Pictures count too, since documents name them by their hashes. With a language, no other counts."""
    found = (file for document in documents for file in own_files(contents, document, language))
    return layout.digest(b"".join(path.encode() + content for path, content in found))


def contents_hash(hashes: Listing[str], exhibitions: Iterable[str]) -> str:
    """The same for any two releases that show the same."""
    return layout.digest(encoded([hashes.parts, list(exhibitions)]))


def index_entries(contents: Contents, exhibition: Exhibition, records: list[Record]) -> Entries:
    covers = contents.covers(exhibition)
    entries: dict[str, dict[str, index.Entry]] = {code: {} for code in exhibition.languages}
    for record in records:
        plain = index.entry(record, {}, covers)
        for code in exhibition.languages:
            texts = {at: each.text for at, each in contents.translated(record, code).items() if each.text}
            entries[code][record.id] = index.entry(record, texts, covers) if texts else plain
    return entries
