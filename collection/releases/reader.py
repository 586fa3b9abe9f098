"""Read a release. The kiosk imports this at start-up, so it must not import the database or Babel."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import cast

from collection.content_notes import Material
from collection.errors import CollectionError
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.interface import INTERFACE_ID, SOURCE, Interface
from collection.model.kinds import KINDS, D
from collection.model.language import InLanguage, fallbacks
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.rights import Rights
from collection.model.translation import Standing
from collection.releases import layout

_CACHED_DOCUMENTS = 256
_CACHED_MEDIA = 4096
# Large files that have passed, so that the kiosk's background check spares its frame loop from hashing them.
_passed: dict[Path, str] = {}
_SLOW_TO_HASH, _MOST_PASSED = 1_000_000, 20_000
# No step is empty or starts with a dot, so no path can leave the folder.
_INSIDE = re.compile(r"[\w-][\w.-]*(?:/[\w-][\w.-]*)*", re.ASCII)


class NewerFormat(CollectionError):
    """A later version of the program wrote the release."""


def current_release(data: Path) -> "Release | None":
    """The release that kiosks should show, or None when nothing has been published."""
    pointer = layout.pointer_file(data)
    with _reading(pointer):
        try:
            current = json.loads(pointer.read_bytes())
        except FileNotFoundError:
            return None
        _check_format(current["format"], pointer)
        return Release(layout.release_folder(data, int(current["number"])), str(current["manifest"]))


class Release:
    """Files are read when first asked for, and checked against their hashes then."""

    def __init__(self, folder: Path, manifest_hash: str) -> None:
        self.folder, self.manifest_hash = folder, manifest_hash
        file = folder / layout.MANIFEST
        with _reading(file):
            content = file.read_bytes()
            manifest = json.loads(content)
            _check_format(manifest["format"], file)
            self.number = int(manifest["number"])
            self.exhibitions = tuple(map(str, manifest["exhibitions"]))
            self.shown = self.exhibitions[0]
            self.hashes: Mapping[str, str] = dict(manifest["files"])
            for path in self.hashes:
                if not _INSIDE.fullmatch(path):
                    raise _damaged(file, f"it lists {path!r}, which is not a path inside the release")
            _check_hash(file, layout.digest(content), manifest_hash)
        self._document = lru_cache(_CACHED_DOCUMENTS)(self._read_document)
        self._checked = lru_cache(_CACHED_MEDIA)(self._check_unless_passed)
        self._interfaces: dict[str, dict[str, Standing]] = {}

    def showing(self, exhibition: str) -> "Release":
        """The same files, with another of `exhibitions` as the one that is shown."""
        self._listed(layout.document_path(Exhibition, exhibition), f'exhibition "{exhibition}"')
        other = copy(self)
        other.shown = exhibition
        return other

    def read(self, path: str) -> bytes:
        """One of the files in `hashes`."""
        file = self.folder / path
        with _reading(file):
            content = file.read_bytes()
            _check_hash(file, layout.digest(content), self.hashes[path])
        return content

    def document(self, kind: type[D], id: str, language: str) -> D:
        """With nothing covered. What visitors meet comes from an `ExhibitionView`."""
        return cast(D, self._document(kind, id, language))

    def source(self, kind: type[D], id: str) -> D:
        return self.document(kind, id, "")

    def exhibition(self, language: str, id: str | None = None) -> Exhibition:
        return self.document(Exhibition, id or self.shown, language)

    def record(self, id: str, language: str) -> Record:
        return self.document(Record, id, language)

    def pack(self, id: str, language: str) -> Pack:
        return self.document(Pack, id, language)

    def materials(self) -> list[Material] | None:
        """What the exhibition's notes cover, or None in a release from before that was listed."""
        path = layout.covers_path(self.shown)
        if path not in self.hashes:
            return None
        with _reading(self.folder / path):
            return [Material.model_validate(each) for each in json.loads(self.read(path))]

    def rights(self) -> dict[str, Rights]:
        """Those that curators have stated, by stored name."""
        with _reading(self.folder / layout.RIGHTS):
            stated = json.loads(self.read(layout.RIGHTS)) if layout.RIGHTS in self.hashes else {}
            return {name: Rights.model_validate(each) for name, each in stated.items()}

    def interface(self, language: str) -> Mapping[str, Standing]:
        """The museum's own translations of the kiosk's messages into exactly this language, by path."""
        if language not in self._interfaces:
            from collection.interface.bundled import carried_over  # which imports Babel

            self._interfaces[language] = carried_over(self._translations(Interface, INTERFACE_ID, language))
        return self._interfaces[language]

    def unreviewed(self) -> list[str]:
        """The languages in which some text of the exhibition has not been reviewed by a person."""
        path = layout.review_path(self.shown)
        if path not in self.hashes:  # nothing says that any translation was reviewed
            exhibition = self.exhibition(SOURCE)
            return [code for code in exhibition.languages if code != exhibition.language]
        with _reading(self.folder / path):
            return list(json.loads(self.read(path))["unreviewed"])

    def media(self, name: str) -> Path:
        """The file behind a document's Media value."""
        return self._checked(self._listed(layout.media_path(name), f'picture or recording "{name}"'))

    def verify(self) -> None:
        """Check every file, raising CollectionError at the first that is missing or altered."""
        for path in self.hashes:
            self._check_file(path)

    def _read_document(self, kind: type[Document], id: str, language: str) -> Document:
        path = self._listed(layout.document_path(kind, id), f'{KINDS[kind]} "{id}"')
        with _reading(self.folder / path):
            document = kind.model_validate_json(self.read(path))
        texts = {at: InLanguage(text, document.language) for at, text in walk.texts(document).items()}
        for fallback in reversed(fallbacks(language, document.language)):
            for at, entry in self._translations(kind, id, fallback).items():
                texts[at] = InLanguage(entry.text, fallback)
        return walk.with_texts(document, texts)

    def _translations(self, kind: type[Document], id: str, language: str) -> dict[str, Standing]:
        path = layout.document_path(kind, id, language)
        with _reading(self.folder / path):
            entries = json.loads(self.read(path)) if path in self.hashes else {}
            return {at: Standing(str(each["text"]), each["status"]) for at, each in entries.items()}

    def _listed(self, path: str, what: str) -> str:
        if path not in self.hashes:
            raise CollectionError(
                f"Release {self.number} has no {what}. Check the name, or run `collection publish`."
            )
        return path

    def _check_unless_passed(self, path: str) -> Path:
        file = self.folder / path
        return file if _passed.get(file) == self.hashes[path] else self._check_file(path)

    def _check_file(self, path: str) -> Path:
        file = self.folder / path
        _passed.pop(file, None)
        with _reading(file):
            _check_hash(file, layout.file_digest(file), self.hashes[path])
            if file.stat().st_size >= _SLOW_TO_HASH:
                if len(_passed) >= _MOST_PASSED:
                    _passed.clear()
                _passed[file] = self.hashes[path]
        return file


def _check_format(version: int, file: Path) -> None:
    if version > layout.FORMAT:
        raise NewerFormat(
            f"{file} is in release format {version}, and this program reads up to format {layout.FORMAT}. "
            "Upgrade the program."
        )


def _check_hash(file: Path, found: str, expected: str) -> None:
    if found != expected:
        raise _damaged(file, "it has changed since it was published")


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except (PermissionError, NotADirectoryError) as error:
        raise CollectionError(
            f"Cannot read {file}: {error.strerror}. Set KIOSK_DATA to a folder that you can read."
        ) from error
    except OSError as error:
        raise _damaged(file, str(error.strerror)) from error
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise _damaged(file, "it is not in the release format") from error


def _damaged(file: Path, reason: str) -> CollectionError:
    return CollectionError(
        f"The release is damaged at {file}: {reason}. Run `collection publish` to make a new one."
    )
