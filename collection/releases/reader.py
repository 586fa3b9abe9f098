"""Read a release. The kiosk imports this at start-up, so it must not import the database or Babel."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from datetime import date
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, cast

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
from collection.releases.listing import Listing
from collection.releases.store import Store, is_sealed
from collection.releases.withdrawn import Withdrawn, known

_CACHED_DOCUMENTS = 256
_CACHED_MEDIA = 4096
# Large files that have passed, so that the kiosk's background check spares its frame loop from hashing them.
_passed: dict[Path, str] = {}
_SLOW_TO_HASH, _MOST_PASSED = 1_000_000, 20_000
# No step is empty or starts with a dot, so no path can leave the folder.
_INSIDE = re.compile(r"[\w-][\w.-]*(?:/[\w-][\w.-]*)*", re.ASCII)
_HASH = re.compile(r"[0-9a-f]{64}")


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
        self._releases, file = folder.parent, folder / layout.MANIFEST
        with _reading(file):
            content = file.read_bytes()
            manifest = json.loads(content)
            _check_format(manifest["format"], file)
            self.number = int(manifest["number"])
            self.exhibitions = tuple(map(str, manifest["exhibitions"]))
            self.shown = self.exhibitions[0]
            self.manifest: Mapping[str, Any] = manifest
            self.store = Store(folder.parent) if manifest["format"] > 1 else None
            self.hashes: Mapping[str, str] = (
                listed_files(self.store, manifest["lists"], int(manifest["count"]))
                if self.store
                else _inside(dict(manifest["files"]), file)
            )
            if self.store and not (manifest["lists"] and all(map(_HASH.fullmatch, manifest["lists"]))):
                raise ValueError
            _check_hash(file, layout.digest(content), manifest_hash)
        self._document = lru_cache(_CACHED_DOCUMENTS)(self._read_document)
        self._media = lru_cache(_CACHED_MEDIA)(self._check_unless_passed)
        self._interfaces: dict[str, dict[str, Standing]] = {}

    def showing(self, exhibition: str) -> "Release":
        """The same files, with another of `exhibitions` as the one that is shown."""
        self._listed(layout.document_path(Exhibition, exhibition), f'exhibition "{exhibition}"')
        other = copy(self)
        other.shown = exhibition
        if exhibition != self.shown:  # which may have its own editions
            other._document = lru_cache(_CACHED_DOCUMENTS)(other._read_document)
        return other

    def path_of(self, kind: type[Document], id: str, language: str = layout.SOURCE) -> str:
        """In the edition of the exhibition that is shown."""
        if self.has_own_edition(kind, id):
            return layout.edition_path(kind, id, self.shown, language)
        return layout.document_path(kind, id, language)

    def has_own_edition(self, kind: type[Document], id: str) -> bool:
        return len(self.exhibitions) > 1 and layout.edition_path(kind, id, self.shown) in self.hashes

    def listed_id(self, record: str) -> str:
        """What the exhibition calls one of the catalogue's records."""
        alias = layout.opaque(record)
        return alias if alias in self.source(Exhibition, self.shown).records else record

    def file(self, path: str) -> Path:
        """Where one of `hashes` is kept. It is not checked."""
        if not self.store:
            return self.folder / path
        with _reading(self.folder / path):
            return self.store.path(layout.stored_name(path, self.hashes[path]))

    def stored_names(self) -> set[str]:
        """Of all that it has in the store."""
        if not isinstance(self.hashes, Listing):
            return set()
        files = {layout.stored_name(path, hash) for path, hash in self.hashes.items()}
        return files | set(map(layout.list_name, self.hashes.parts))

    def read(self, path: str) -> bytes:
        """One of the files in `hashes`, whole. For a picture, film or recording, use `media`."""
        file = self.file(path)
        with _reading(file, self.store, path):
            content = file.read_bytes()
            _check_hash(file, layout.digest(content), self.hashes[path], path)
        return content

    def document(self, kind: type[D], id: str, language: str) -> D:
        """With nothing covered. What visitors meet comes from an `ExhibitionView`."""
        return cast(D, self._document(kind, id, language))

    def source(self, kind: type[D], id: str) -> D:
        return self.document(kind, id, "")

    def exhibition(self, language: str, id: str | None = None) -> Exhibition:
        return self.document(Exhibition, id or self.shown, language)

    def title(self, exhibition: str) -> str:
        """As it was published. The id will do for one that cannot be read."""
        with suppress(CollectionError, LookupError, TypeError):
            titles = self.manifest.get("titles")
            return str(titles[exhibition] if titles else self.source(Exhibition, exhibition).title)
        return exhibition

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

    @cached_property
    def loans(self) -> dict[str, date]:
        """The last day of each record that has one."""
        with _reading(self.folder / layout.LOANS):
            listed = json.loads(self.read(layout.LOANS)) if layout.LOANS in self.hashes else {}
            return {id: date.fromisoformat(last) for id, last in listed.items()}

    def loans_ended(self, day: date) -> frozenset[str]:
        return frozenset(id for id, last in self.loans.items() if last < day)

    @property
    def withdrawn(self) -> Withdrawn:
        """All that its data folder knows of by now, whether or not this release has any of it."""
        return known(self._releases)

    def records_in(self, withdrawn: Withdrawn) -> frozenset[str]:
        listed = (id for each in self.exhibitions for id in self.source(Exhibition, each).records)
        return withdrawn.records_among(listed)

    def interface(self, language: str) -> Mapping[str, Standing]:
        """The museum's own translations of the kiosk's messages into exactly this language, by path."""
        if language not in self._interfaces:
            from collection.interface.bundled import carried_over  # which imports Babel

            self._interfaces[language] = carried_over(self.translations(Interface, INTERFACE_ID, language))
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
        return self._media(self._listed(layout.media_path(name), f'picture or recording "{name}"'))

    def verify(self, *, quickly: bool = False) -> None:
        """Check every file, raising CollectionError at the first that is missing or altered.

        Done `quickly`, it does not read those that nothing has written to since they were stored.
        """
        for path in self.hashes:
            if not (quickly and is_sealed(self.file(path))):
                self.checked(path)

    def _read_document(self, kind: type[Document], id: str, language: str) -> Document:
        path = self._listed(self.path_of(kind, id), f'{KINDS[kind]} "{id}"')
        with _reading(self.folder / path):
            document = kind.model_validate_json(self.read(path))
        texts = {at: InLanguage(text, document.language) for at, text in walk.texts(document).items()}
        for fallback in reversed(fallbacks(language, document.language)):
            for at, entry in self.translations(kind, id, fallback).items():
                texts[at] = InLanguage(entry.text, fallback)
        return walk.with_texts(document, texts)

    def translations(self, kind: type[Document], id: str, language: str) -> dict[str, Standing]:
        """Into exactly this language, by path."""
        path = self.path_of(kind, id, language)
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
        file = self.file(path)
        is_large_and_sealed = is_sealed(file) and file.stat().st_size >= _SLOW_TO_HASH
        is_known = is_large_and_sealed or _passed.get(file) == self.hashes[path]
        return file if is_known else self.checked(path)

    def checked(self, path: str) -> Path:
        """The file of one of `hashes`, which is hashed now."""
        file = self.file(path)
        _passed.pop(file, None)
        with _reading(file, self.store, path):
            _check_hash(file, layout.file_digest(file), self.hashes[path], path)
            if file.stat().st_size >= _SLOW_TO_HASH:
                if len(_passed) >= _MOST_PASSED:
                    _passed.clear()
                _passed[file] = self.hashes[path]
        return file


def listed_files(store: Store, lists: Sequence[str], count: int) -> Listing[str]:
    """Each path's hash, from the `lists` of a manifest."""
    return Listing(lists, count, partial(_read_list, store))


def _read_list(store: Store, hash: str) -> dict[str, str]:
    file = store.path(layout.list_name(hash))
    with _reading(file, store):
        content = file.read_bytes()
        _check_hash(file, layout.digest(content), hash)
    with _reading(file):
        hashes = dict(json.loads(content))
        if not all(map(_HASH.fullmatch, hashes.values())):
            raise ValueError
        return _inside(hashes, file)


def _inside(hashes: dict[str, str], file: Path) -> dict[str, str]:
    for path in hashes:
        if not _INSIDE.fullmatch(path):
            raise _damaged(file, f"it lists {path[:100]!r}, which is not a path inside the release")
    return hashes


def _check_format(version: int, file: Path) -> None:
    if version > layout.FORMAT:
        raise NewerFormat(
            f"{file} is in release format {version}, and this program reads up to format {layout.FORMAT}. "
            "Upgrade the program."
        )


def _check_hash(file: Path, found: str, expected: str, path: str = "") -> None:
    if found != expected:
        raise _damaged(file, "it has changed since it was published", path)


@contextmanager
def _reading(file: Path, store: Store | None = None, path: str = "") -> Iterator[None]:
    """The store that the file is in is told of any damage, so that the next publish or fetch mends it."""
    try:
        yield
    except (PermissionError, NotADirectoryError) as error:
        raise CollectionError(
            f"Cannot read {file}: {error.strerror}. Set KIOSK_DATA to a folder that you can read."
        ) from error
    except (OSError, CollectionError) as error:
        if store:
            store.doubt(file.name)
        if isinstance(error, CollectionError):
            raise
        raise _damaged(file, str(error.strerror), path) from error
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise _damaged(file, "it is not in the release format", path) from error


def _damaged(file: Path, reason: str, path: str = "") -> CollectionError:
    place = file if str(file).endswith(path) else f"{path} ({file})"
    return CollectionError(
        f"The release is damaged at {place}: {reason}. Run `collection publish` to make a new one."
    )
