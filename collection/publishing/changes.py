"""How the drafts differ from the current release."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from collection.catalogue import texts
from collection.errors import CollectionError
from collection.interface import bundled
from collection.model import walk
from collection.model.comparison import Difference, compare, status_difference
from collection.model.fields import Document
from collection.model.interface import Interface
from collection.model.kinds import KINDS, folder_name
from collection.model.language import fallbacks
from collection.model.pack import Pack
from collection.publishing import files
from collection.publishing.contents import Contents
from collection.releases import layout
from collection.releases.reader import Release, current_release

_KINDS = {folder_name(kind): kind for kind in KINDS}


@dataclass(frozen=True)
class Changed:
    kind: type[Document]
    id: str
    title: str
    verb: Literal["added", "changed", "removed"]
    differences: list[Difference] = field(default_factory=list)  # of one that changed
    translations: dict[str, list[Difference]] = field(default_factory=dict)  # by language
    # By each language that it is shown in, the differences that a visitor meets.
    seen: dict[str, list[Difference]] = field(default_factory=dict)


class Live:
    """The current release's documents. One that is damaged counts as none: publishing replaces it all."""

    def __init__(self, data: Path) -> None:
        self.number: int | None = None
        self.exhibition = ""  # the one that kiosks show
        self.files: dict[tuple[type[Document], str], dict[str, bytes]] = {}  # then by language
        try:
            if release := current_release(data):
                self._read(release)
        except CollectionError:
            self.files = {}

    def _read(self, release: Release) -> None:
        for path in release.hashes:
            if kind := _KINDS.get(path.partition("/")[0]):
                by_language = self.files.setdefault((kind, Path(path).parent.name), {})
                by_language[Path(path).stem] = release.read(path)
        self.number, self.exhibition = release.number, release.shown


def changes(contents: Contents, live: Live) -> Iterator[Changed]:
    gone = dict(live.files)
    # A release holds the interface only once some of it is translated, but it is never added or removed.
    others = [each for each in contents.documents if each != contents.interface]
    for document in [*others, contents.interface]:
        kind, title = type(document), _title(contents, document)
        new = {Path(path).stem: content for path, content in files.own_files(contents, document)}
        untranslated = {layout.SOURCE: new[layout.SOURCE]} if kind is Interface else None
        old = gone.pop((kind, document.id), untranslated)
        if old is None:
            yield Changed(kind, document.id, title, "added")
            continue
        # A language that has gone is told once, as a change to its exhibition.
        read = {code for each in contents.languages(document) for code in fallbacks(each, document.language)}
        old = {code: content for code, content in old.items() if code in new or code in read}
        if old != new:
            before, after = (kind.model_validate_json(each[layout.SOURCE]) for each in (old, new))
            translations = {
                language: list(_translations(document, language, old.get(language), new.get(language)))
                for language in sorted({*old, *new} - {layout.SOURCE})
                if old.get(language) != new.get(language)
            }
            seen = {code: _seen(before, after, old, new, code) for code in contents.languages(document)}
            yield Changed(kind, document.id, title, "changed", compare(before, after), translations, seen)
    for (kind, id), old in gone.items():
        yield Changed(kind, id, json.loads(old[layout.SOURCE]).get("title", id), "removed")


def _title(contents: Contents, document: Document) -> str:
    if isinstance(document, Pack):
        return next(f"{each.title} (cards)" for each in contents.records.values() if each.pack == document.id)
    return str(getattr(document, "title", ""))


def _entries(document: Document, language: str, file: bytes | None) -> dict[str, dict[str, str]]:
    own: dict[str, dict[str, str]] = json.loads(file or b"{}")
    if not isinstance(document, Interface):
        return own
    given = {path: each._asdict() for path, each in bundled.translations(language).items()}
    return given | bundled.carried_over(own)


def _translations(
    document: Document, language: str, before: bytes | None, after: bytes | None
) -> Iterator[Difference]:
    old, new = (_entries(document, language, each) for each in (before, after))
    for path in new | old:
        was, now = (each.get(path, {"text": "", "status": "missing"}) for each in (old, new))
        if was["text"] != now["text"]:
            yield Difference(texts.place(document, language, path), was["text"], now["text"])
        elif was != now:
            yield status_difference(texts.place(document, language, path), was["status"], now["status"])


def _seen(
    before: Document, after: Document, old: dict[str, bytes], new: dict[str, bytes], language: str
) -> list[Difference]:
    was, now = (
        {
            path: entry["text"]
            for code in reversed(fallbacks(language, document.language))
            for path, entry in _entries(document, code, by_language.get(code)).items()
        }
        for document, by_language in ((before, old), (after, new))
    )
    if isinstance(after, Interface):
        paths = [path for path in now | was if was.get(path) != now.get(path)]
        return [Difference(path, was.get(path, ""), now.get(path, "")) for path in paths]
    return compare(walk.with_texts(before, was), walk.with_texts(after, now))
