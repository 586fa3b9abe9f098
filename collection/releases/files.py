"""The files that a release of some contents would have."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.language import fallbacks
from collection.releases import layout
from collection.releases.contents import Contents


def encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def document_files(contents: Contents, documents: Iterable[Document]) -> Iterator[tuple[str, bytes]]:
    for document in documents:
        yield from own_files(contents, [document])
        if isinstance(document, Exhibition):  # summed up here, so that a kiosk need not open every record
            yield layout.review_path(document.id), encoded({"unreviewed": contents.unreviewed(document)})


def own_files(contents: Contents, documents: Iterable[Document]) -> Iterator[tuple[str, bytes]]:
    """Each document and its translations."""
    for document in documents:
        kind = type(document)
        fields = contents.public(document).model_dump(mode="json", exclude={"sensitive_terms"})
        yield layout.document_path(kind, document.id), encoded(fields)
        for language, standings in contents.translations(document).items():
            if entries := {path: entry._asdict() for path, entry in standings.items() if entry.text}:
                yield layout.document_path(kind, document.id, language), encoded(entries)


def pictures(contents: Contents) -> set[str]:
    return {name for document in contents.documents for name in walk.media(document).values()}


def fingerprint(contents: Contents, documents: Iterable[Document], language: str | None = None) -> str:
    """Pictures count too, since documents name them by their hashes. With a language, no other counts."""
    wanted = [layout.SOURCE, *fallbacks(language or "", "")]
    found = own_files(contents, documents)
    return layout.digest(
        b"".join(path.encode() + each for path, each in found if not language or Path(path).stem in wanted)
    )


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
