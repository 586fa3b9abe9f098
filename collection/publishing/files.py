"""The files that a release of some contents would have."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from uuid import uuid4
from zlib import crc32

from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.language import fallbacks
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.contents import Contents
from collection.releases import index, layout, rights

_USUAL_PART, _LONGEST_PART = 128, 512  # objects
_NAME = 20  # hexadecimal digits


def encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def release_files(contents: Contents, language: str | None = None) -> Iterator[tuple[str, bytes]]:
    """All but the pictures and the manifest. With a language, records and packs are in no other."""
    for document in contents.documents:
        yield from own_files(contents, document, language if isinstance(document, Record | Pack) else None)
        if isinstance(document, Exhibition):  # summed up here, so that a kiosk need not open every record
            yield layout.review_path(document.id), encoded({"unreviewed": contents.unreviewed(document)})
            yield layout.covers_path(document.id), covers_file(contents, document)
            if len(document.records) > index.MOST_UNINDEXED:
                yield from dict(_index_of(contents, document)).items()  # each shared part once
    if stated := rights.stated(contents.documents):
        yield layout.RIGHTS, encoded({name: each.model_dump(mode="json") for name, each in stated.items()})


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


def manifest(exhibitions: Iterable[str], hashes: dict[str, str], author: str) -> dict[str, object]:
    """All of it but the number."""
    return {
        "format": layout.FORMAT,
        "id": uuid4().hex,  # a restore may have to give it another number
        "published": datetime.now(UTC).isoformat(timespec="seconds"),
        "author": author,
        "exhibitions": list(exhibitions),
        "files": dict(sorted(hashes.items())),
    }


def _index_of(contents: Contents, exhibition: Exhibition) -> Iterator[tuple[str, bytes]]:
    """The search index is cut into parts, so that an edit changes few of them.

    A part is named by its hash, so languages with no translation of it share one file.
    """
    records = [contents.records[id] for id in exhibition.records]
    covers = contents.covers(exhibition)
    untranslated = [index.entry(record, {}, covers) for record in records]
    for language in exhibition.languages:
        entries, names = [], []
        for record, plain in zip(records, untranslated, strict=True):
            texts = {at: each.text for at, each in contents.translated(record, language).items() if each.text}
            entries.append(index.entry(record, texts, covers) if texts else plain)
        for part in _parts(exhibition.records):
            content = encoded([[each.words, *each.marks] for each in entries[part]])
            names.append(layout.digest(content)[:_NAME])
            yield index.part_path(names[-1]), content
        head = index.head(exhibition.records, entries, names)
        yield index.head_path(exhibition.id, language), encoded(head.model_dump())


def _parts(records: Sequence[str]) -> Iterator[slice]:
    """The ids decide where a part ends, so adding an object does not shift the parts after it."""
    start = 0
    for end, id in enumerate(records, 1):
        if crc32(id.encode()) % _USUAL_PART == 0 or end in (start + _LONGEST_PART, len(records)):
            yield slice(start, end)
            start = end
