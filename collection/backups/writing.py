"""Write a backup. Work can go on: the rows are of one moment, and pictures and releases never change."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic import BaseModel, StringConstraints
from sqlalchemy import Connection

from collection import disk
from collection.backups import tables
from collection.backups.shared_files import SharedFiles, shared_name
from collection.catalogue import schema, withdrawals
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.media import STORED_NAME
from collection.errors import CollectionError
from collection.fleet import signing
from collection.publishing import ledger, release_store
from collection.releases import layout, signatures
from collection.releases.listing import Listing
from collection.releases.reader import Release

FORMAT = 2  # 1 had no store of files that releases share
LIST = "backup.json"
_ELSEWHERE = "backups-elsewhere.jsonl"
COMPRESSION_LEVEL = 1
MAX_GROWTH = 250  # times the file's own size. At that level, nothing packs smaller than 1 in 230

# Any path that a release may have. No step is empty or starts with a dot, so none can leave the folder.
_FOLDERS = "tables|keys|media|originals|ledgers|withdrawals|releases/store|releases/[1-9][0-9]*"
_PATH = rf"^({_FOLDERS})(/[A-Za-z0-9_-][A-Za-z0-9_.-]*)+$"


class Listed(BaseModel):
    """The list that a backup carries of itself."""

    format: int
    made: datetime
    schema_version: str
    current: str | None  # the `identity` of the release that kiosks showed
    files: dict[Annotated[str, StringConstraints(pattern=_PATH)], str]  # each one's SHA-256
    shares_files: bool = False  # its pictures and films are empty here, and whole in `store/` beside it


class _Taken(Exception):
    """A file has that name."""


class _Archive:
    def __init__(self, file: ZipFile, shared: SharedFiles | None) -> None:
        self._file, self._shared = file, shared
        self.hashes: dict[str, str] = {}

    def add(self, path: str, chunks: Iterable[bytes]) -> None:
        is_packed = path.startswith(("media/", "originals/")) and not path.endswith(".svg")
        self._file.compression = ZIP_STORED if is_packed else ZIP_DEFLATED
        digest = hashlib.sha256()
        with self._file.open(path, "w", force_zip64=True) as member:
            for chunk in chunks:
                member.write(chunk)
                digest.update(chunk)
        self.hashes[path] = digest.hexdigest()

    def copy(self, path: str, file: Path) -> None:
        if self._shared and shared_name(path):
            self.copy_if_whole(path, file)
        elif path not in self.hashes:
            with file.open("rb") as opened:
                self.add(path, iter(lambda: opened.read(1 << 20), b""))

    def copy_if_whole(self, path: str, file: Path) -> None:
        """For a file that is named by its hash."""
        if path in self.hashes:
            return
        if self._shared and (name := shared_name(path)):
            if self._shared.keep(name, file):
                self.add(path, [])
                self.hashes[path] = layout.hash_in(name)
            return
        try:
            is_whole = layout.file_digest(file) == layout.hash_in(file.name)
        except OSError:
            return
        if is_whole:
            self.copy(path, file)


def back_up(catalogue: Catalogue, file: Path | None = None) -> tuple[Path, list[str]]:
    """The file written, and a warning for each damaged thing that was left out."""
    data = catalogue.folder
    if file is None or file.is_dir():
        names = _names(file or data / "backups", "backup", ".zip")
    elif file.parent.is_dir():
        names = iter([file])
    else:
        raise CollectionError(f"There is no folder {file.parent}. Make it, or name another.")
    with _new_file(names) as (file, partial):
        warnings = _write(catalogue, partial)
    if not file.absolute().is_relative_to(data.absolute() / "backups"):
        with suppress(OSError), (data / _ELSEWHERE).open("a") as listed:
            listed.write(json.dumps([str(file.absolute()), datetime.now(UTC).isoformat()]) + "\n")
    return file, warnings


def back_up_sharing(
    catalogue: Catalogue, shared: SharedFiles, test: Callable[[Path], None]
) -> tuple[Path, list[str]]:
    """Beside the files that it shares. It gets its name only once it has passed the test."""
    with _new_file(_names(shared.folder.parent, "daily", ".zip")) as (file, partial):
        warnings = _write(catalogue, partial, shared)
        shared.flush()
        test(partial)
        return file, warnings


def _write(catalogue: Catalogue, file: Path, shared: SharedFiles | None = None) -> list[str]:
    data = catalogue.folder
    with _archive(file, data, schema.known_versions()[-1], shared) as archive:
        with catalogue.connection(write=False) as connection:
            _add_tables(archive, connection)
        pictures = _add_pictures(archive, data)  # first, so that no publish waits while films are copied
        warnings = list(_add_releases(archive, data))  # which may have whole copies of damaged ones
        warnings += (
            f"The picture {file} is damaged, and was left out. Add its original again."
            for path, file in pictures.items()
            if path not in archive.hashes
        )
        warnings += _add_originals(archive, catalogue)
        if signatures.PRIVATE_KEY not in archive.hashes:
            warnings.append("The studio's signing key is lost, and was left out. Run `collection kiosk key`.")
    return warnings


def made_elsewhere(data: Path) -> dict[Path, datetime]:
    """The backups that were written outside the data folder, and when, for an erasure to list."""
    found = {}
    for line in (data / _ELSEWHERE).read_text().splitlines() if (data / _ELSEWHERE).exists() else ():
        with suppress(ValueError, TypeError):
            file, made = json.loads(line)
            found[Path(file)] = datetime.fromisoformat(made)
    return found


def keep_database(connection: Connection, data: Path, version: str, occasion: str) -> Path:
    """A backup of the rows alone, before something that leaves pictures and releases where they are."""
    names = _names(data / "backups", occasion, ".zip")
    with _new_file(names) as (file, partial), _archive(partial, data, version) as archive:
        _add_tables(archive, connection)
    disk.sync(data)
    return file


def new_name(folder: Path, occasion: str, suffix: str) -> Path:
    return next(name for name in _names(folder, occasion, suffix) if not name.exists())


def _names(folder: Path, occasion: str, suffix: str) -> Iterator[Path]:
    folder.mkdir(exist_ok=True)
    stem = f"{occasion}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
    return (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))


@contextmanager
def _new_file(names: Iterable[Path]) -> Iterator[tuple[Path, Path]]:
    """The first name that is free, and a file to write for it. Another program may want the same name."""
    for file in names:
        with suppress(_Taken), disk.replacing(file) as partial:
            if file.exists():
                raise _Taken
            yield file, partial
            return
    raise CollectionError(f"{file} already exists. Name a new file, or a folder to put one in.")


@contextmanager
def _archive(file: Path, data: Path, version: str, shared: SharedFiles | None = None) -> Iterator[_Archive]:
    current = None
    with suppress(CollectionError):  # first, so that it is among the releases listed afterwards
        current = release_store.identity(layout.release_folder(data, release_store.current_number(data)))
    file.touch(mode=0o600)  # it holds the signing key, and the hashes of passwords
    with ZipFile(file, "w", compresslevel=COMPRESSION_LEVEL) as opened:
        archive = _Archive(opened, shared)
        _add_key(archive, data)
        yield archive
        listed = Listed(
            format=FORMAT,
            made=datetime.now(UTC),
            schema_version=version,
            current=current,
            files=archive.hashes,
            shares_files=bool(shared),
        )
        opened.writestr(LIST, listed.model_dump_json(indent=1))


def _add_key(archive: _Archive, data: Path) -> None:
    if pem := signing.usable_key(data):
        archive.add(signatures.PRIVATE_KEY, [pem])
    if (data / signatures.SIGNED).exists():
        archive.copy(signatures.SIGNED, data / signatures.SIGNED)


def _add_tables(archive: _Archive, connection: Connection) -> None:
    for table in tables.kept_tables(connection):
        archive.add(f"tables/{table.name}.jsonl", tables.dump(connection, table))


def _add_releases(archive: _Archive, data: Path) -> Iterator[str]:
    """Each file is held once, however many releases have it, and each picture in media/."""
    earlier: Mapping[str, str] = {}
    for number in release_store.numbers(data):
        folder = layout.release_folder(data, number)
        with disk.locked(folder.parent):  # or a publish might prune it half-way through
            if not folder.exists():
                continue
            try:
                release = release_store.opened(folder)
                files = _files_of(release, earlier, archive)
            except CollectionError as error:
                yield f"Release {number} was left out. {error}"
                continue
            for path, file in files.items():
                archive.copy(path, file)
            earlier = release.hashes if release.store else {}
    if layout.releases_folder(data).is_dir():
        with disk.locked(layout.releases_folder(data)):
            for file in (*ledger.all_files(data), *withdrawals.files(data)):
                archive.copy(str(file.relative_to(data)), file)


def _files_of(release: Release, earlier: Mapping[str, str], archive: _Archive) -> dict[str, Path]:
    """By their paths in the backup, those that it lacks, each of them checked. `earlier` ones are in it."""
    files = {f"releases/{release.folder.name}/{layout.MANIFEST}": release.folder / layout.MANIFEST}
    paths = release.hashes
    if release.store and isinstance(paths, Listing):
        lists = map(layout.list_name, paths.parts)
        files |= {f"releases/{layout.stored_path(name)}": release.store.path(name) for name in lists}
        paths = paths.beside(earlier)
    for path in paths:
        file = release.file(path)
        kept_as = path if path.startswith("media/") else f"releases/{file.relative_to(release.folder.parent)}"
        if kept_as not in archive.hashes and kept_as not in files:
            files[kept_as] = release.checked(path)
    return files


def _add_pictures(archive: _Archive, data: Path) -> dict[str, Path]:
    """Gives them all by their paths in the backup, with any that were too damaged to add."""
    files = sorted(file for file in data.glob("media/*/*") if STORED_NAME.fullmatch(file.name))
    pictures = {layout.media_path(file.name): file for file in files}
    for path, file in pictures.items():
        archive.copy_if_whole(path, file)
    return pictures


def _add_originals(archive: _Archive, catalogue: Catalogue) -> Iterator[str]:
    originals = catalogue.media.originals
    for files, copy in ((originals.files(), archive.copy_if_whole), (originals.links(), archive.copy)):
        for file in (each for each in files if STORED_NAME.fullmatch(each.name)):
            copy(path := file.relative_to(catalogue.folder).as_posix(), file)
            if path not in archive.hashes:
                yield f"The original {file} is damaged, and was left out. Add it again."
