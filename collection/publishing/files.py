"""The files that a release of some contents would have."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from collection.content_notes import Covers
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.kinds import folder_name
from collection.model.language import fallbacks
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.rights import Rights
from collection.publishing.contents import Contents
from collection.publishing.editions import Edition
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
                yield from whole_index(exhibition.id, code, entries, namer(contents, exhibition))
    yield from loans_file(contents)
    in_order = sorted(documents, key=lambda each: (folder_name(type(each)), each.id))
    stated = rights.strictest(pair for each in in_order for pair in stated_rights(contents, each).items())
    published = {name for each in documents for name in contents.media(each)} if stated else set()
    if listed := {name: each.model_dump(mode="json") for name, each in stated.items() if name in published}:
        yield layout.RIGHTS, encoded(listed)


def stated_rights(contents: Contents, document: Document) -> dict[str, Rights]:
    """Of withheld files too: they still bind any other document that shows the file."""
    stated = rights.stated([document])
    for exhibition in contents.showing(type(document), document.id) if stated else ():
        for name, each in stated.items():
            if contents.editor(exhibition).withheld.over_text(each.holder):
                stated[name] = each.model_copy(update={"holder": ""})
    return stated


def namer(contents: Contents, exhibition: Exhibition) -> Callable[[str], str]:
    """Gives what the release calls each of its records."""
    return partial(contents.editor(exhibition).id_of, Record)


def title(contents: Contents, exhibition: Exhibition) -> str:
    """For the manifest."""
    return str(contents.editor(exhibition).withheld.signpost(exhibition.title, exhibition.title))


def loans_file(contents: Contents) -> Iterator[tuple[str, bytes]]:
    """So that a kiosk need not open every record to learn which have ended."""
    known = contents.last_days
    running = {
        namer(contents, each)(id): known.loans[id]
        for id in known.loans.keys() - known.gone_records
        for each in contents.showing(Record, id)
    }
    if running:
        yield layout.LOANS, encoded({id: running[id].isoformat() for id in sorted(running)})


def review_file(unreviewed: list[str]) -> bytes:
    return encoded({"unreviewed": unreviewed})


def covers_file(contents: Contents, exhibition: Exhibition) -> bytes:
    return encoded([each.model_dump(exclude_defaults=True) for each in contents.listed_covers(exhibition)])


def own_files(
    contents: Contents, document: Document, language: str | None = None
) -> Iterator[tuple[str, bytes]]:
    """Each edition of the document, with its translations: all of them, or those that a language needs."""
    kind, usual = type(document), dict[str, dict[str, bytes]]()  # by the id that the edition goes by
    for exhibition, edition in contents.editions(document).items():
        id, written = edition.document.id, dict(_written(edition, language))
        if id not in usual:
            usual[id] = written
            yield from ((layout.document_path(kind, id, code), each) for code, each in written.items())
        elif written != usual[id]:
            yield from ((layout.edition_path(kind, id, exhibition, code), e) for code, e in written.items())


def _written(edition: Edition, language: str | None) -> Iterator[tuple[str, bytes]]:
    document = edition.document
    yield layout.SOURCE, encoded(document.model_dump(mode="json", exclude={"sensitive_terms"}))
    for code, standings in edition.translations.items():
        if language and code not in fallbacks(language, document.language):
            continue
        if entries := {path: entry._asdict() for path, entry in standings.items() if entry.text}:
            yield code, encoded(entries)


def fingerprint(contents: Contents, documents: Iterable[Document], language: str | None = None) -> str:
    """Pictures count too, since documents name them by their hashes. With a language, no other counts."""
    found = (file for document in documents for file in own_files(contents, document, language))
    return layout.digest(b"".join(path.encode() + content for path, content in found))


def contents_hash(hashes: Listing[str], exhibitions: Iterable[str]) -> str:
    """The same for any two releases that show the same."""
    return layout.digest(encoded([hashes.parts, list(exhibitions)]))


def index_entries(contents: Contents, exhibition: Exhibition, records: list[Record]) -> Entries:
    covers = Covers(contents.listed_covers(exhibition))
    entries: dict[str, dict[str, index.Entry]] = {code: {} for code in exhibition.languages}
    for record in records:
        shown, translations = contents.editions(record)[exhibition.id]
        assert isinstance(shown, Record)
        plain = index.entry(shown, {}, covers)
        for code in exhibition.languages:
            texts = {
                at: each.text
                for fallback in reversed(fallbacks(code, record.language))
                for at, each in translations[fallback].items()
                if each.text
            }
            entries[code][record.id] = index.entry(shown, texts, covers) if texts else plain
    return entries
