"""Unpack a backup into a scratch folder and check all of it, before anything is replaced.

Every backup that was written must restore, so each limit here is one that writing cannot pass.
"""

import errno
import json
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import ValidationError
from sqlalchemy import Connection, Engine, func, select
from sqlalchemy.exc import IntegrityError
from sqlmodel import col

from collection import disk
from collection.backups import tables
from collection.backups.shared_files import SharedFiles, shared_name
from collection.backups.writing import FORMAT, LIST, MAX_GROWTH, Listed
from collection.catalogue import database, films, recordings, schema
from collection.catalogue.drafts import translations_adapter
from collection.catalogue.media import MediaStore, kind_of
from collection.catalogue.originals import Originals
from collection.catalogue.pictures import formats
from collection.catalogue.tables import DocumentRow, RevisionRow, TranslationRow
from collection.errors import CollectionError
from collection.model.fields import MediaKind
from collection.model.kinds import KINDS_BY_NAME
from collection.publishing import release_store
from collection.releases import layout
from collection.releases.listing import Listing
from collection.releases.reader import NewerFormat
from collection.subtitles import read_cues

_LIST_BYTES, _LIST_BYTES_A_FILE = 1000, 100  # for its other fields, and for the hash beside each path
_MAX_LINE_BYTES = 2**31  # neither database holds a row of over 1 GB, and JSON at most doubles it
_ROOM = 3  # times the size of the rows, for a scratch database, the catalogue and its log
_FOREIGN = "it was not made by `collection backup`; name a file that was"
_UNREADABLE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


class _Fault(Exception):
    """What is wrong with the backup."""


@contextmanager
def unpacked(
    file: Path, folder: Path, *, upgraded: bool = True, trial: bool = False
) -> Iterator[tuple[Listed, Engine]]:
    """`folder` gets its media/ and releases/. The engine holds its rows, `upgraded` to this version.

    A `trial` makes every check, but neither copies nor hashes again the files that daily backups share.
    """
    if not file.is_file():
        raise CollectionError(f"There is no file {file}. Name one that `collection backup` made.")
    engine = database.connect_sqlite(database.database_file(folder))
    try:
        try:
            listed = _extract(file, folder)
            lost = _bring_shared(file, folder, listed, trial) if listed.shares_files else set()
            _check_media(folder)
            _check_originals(folder)
            _check_releases(folder, lost)
            _load(engine, folder, listed.schema_version)
            if upgraded:
                _upgrade(engine)
        except _Fault as fault:
            raise CollectionError(f"{file} cannot be restored: {fault}. Nothing was changed.") from fault
        yield listed, engine
    finally:
        engine.dispose()


def _extract(file: Path, folder: Path) -> Listed:
    with file.open("rb") as opened:
        try:
            with ZipFile(opened) as archive:
                _check_size(archive, file, folder)
                listed = read_list(archive)
                for path, expected in listed.files.items():
                    (folder / path).parent.mkdir(parents=True, exist_ok=True)
                    if listed.shares_files and shared_name(path):
                        continue
                    with archive.open(path) as member, (folder / path).open("xb") as copy:
                        shutil.copyfileobj(member, copy)
                    if layout.file_digest(folder / path) != expected:
                        raise _Fault(f"its {path} has been altered; use another backup")
        except (*_UNREADABLE, OSError) as error:
            if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                raise
            raise _Fault("it is damaged, cut short, or not a backup; use another") from error
    return listed


def _bring_shared(file: Path, folder: Path, listed: Listed, trial: bool) -> set[str]:
    """Gives the paths of any that are lost. One bad film must not cost a museum all its backups."""
    store = SharedFiles(file.resolve().parent)
    files = {path: store.path(name) for path in listed.files if (name := shared_name(path))}
    if files and not store.folder.is_dir():
        raise _Fault(
            f'its pictures are in the folder "{store.folder.name}" that was beside it; copy that too'
        )
    if trial:
        for path, kept in files.items():
            if not store.holds(kept.name):
                raise _Fault(f"its {path} is missing or damaged")
            (folder / path).symlink_to(kept)
        return set()
    _check_room(3 * sum(kept.stat().st_size for kept in files.values() if kept.exists()), folder)
    lost = set()
    for path, kept in files.items():
        try:
            is_whole = layout.file_digest(shutil.copyfile(kept, folder / path)) == layout.hash_in(kept.name)
        except OSError as error:
            if error.errno not in (errno.ENOENT, errno.EIO):
                raise
            is_whole = False
        if not is_whole:
            (folder / path).unlink(missing_ok=True)
            lost.add(path)
    return lost


def read_list(archive: ZipFile) -> Listed:
    names = archive.namelist()
    longest = _LIST_BYTES + sum(len(name) + _LIST_BYTES_A_FILE for name in names)
    if LIST not in names or archive.getinfo(LIST).file_size > longest:
        raise _Fault(_FOREIGN)
    with archive.open(LIST) as member:
        fields = json.loads(member.read(longest))
    if isinstance(fields, dict) and isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
        raise _Fault(f"it is in backup format {fields['format']}, from a newer version; upgrade the program")
    try:
        listed = Listed.model_validate(fields)
    except ValidationError as error:
        raise _Fault("its list of files is not one that a backup has; use another") from error
    if listed.schema_version not in schema.known_versions():
        raise _Fault("its catalogue is from a newer version; upgrade the program")
    if sorted(names) != sorted([LIST, *listed.files]):
        raise _Fault("files have been added to it or taken out; use another backup")
    return listed


def _check_size(archive: ZipFile, file: Path, folder: Path) -> None:
    members = archive.infolist()
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise _Fault(_FOREIGN)  # zipfile unpacks the other kinds with no bound on memory
    size, media, rows = (
        sum(member.file_size for member in members if member.filename.startswith(part))
        for part in ("", "media/", "tables/")
    )
    if size > MAX_GROWTH * file.stat().st_size:
        raise _Fault(f"it unpacks to over {MAX_GROWTH} times its size, which no backup does; use another")
    _check_room(size + 2 * media + _ROOM * rows, folder)


def _check_room(needed: int, folder: Path) -> None:
    if needed > shutil.disk_usage(folder).free:
        raise _Fault(f"it needs {needed // 1_000_000:,} MB in the data folder; free some space")


def _check_media(folder: Path) -> None:
    """Not by the rules for a new file: converting can make a picture heavier, and rules grow stricter."""
    for file in folder.glob("media/*"):
        try:
            suffix = file.is_file() and _stored_format(file)
            if not suffix or file.name != f"{_digest(file)}.{suffix}":
                raise CollectionError("is not the one that its name says; use another backup")
            if kind_of(file.name) is MediaKind.PICTURE:
                formats.opened_picture(file, suffix)
        except CollectionError as error:
            raise _Fault(f"its picture or recording {file.name} {error}") from error


def _check_originals(folder: Path) -> None:
    for file in Originals(folder).files():
        if not file.is_file() or _digest(file) != MediaStore.hash_of(file.name):
            raise _Fault(f"its original {file.name} is not the one that its name says; use another backup")


def _digest(file: Path) -> str:
    """Only a trial makes links, to files that were hashed as they were stored."""
    return MediaStore.hash_of(file.name) if file.is_symlink() else layout.file_digest(file)


def _stored_format(file: Path) -> str | None:
    match kind_of(file.name):
        case MediaKind.PICTURE:
            return formats.sniffed(file)
        case MediaKind.RECORDING:
            return recordings.sniffed(file)
        case MediaKind.FILM:
            return films.sniffed(file) and "mp4"
        case MediaKind.SUBTITLES:
            return "vtt" if read_cues(file) else None


def _check_releases(folder: Path, lost: set[str]) -> None:
    """Each is given its pictures, which the backup holds once. What releases share is checked once."""
    earlier: Mapping[str, str] = {}
    for number in release_store.numbers(folder):
        try:
            release = release_store.opened(layout.release_folder(folder, number))
            hashes = release.hashes
            if any(path in hashes for path in lost):
                shutil.rmtree(release.folder)
                continue
            for path in hashes.beside(earlier) if isinstance(hashes, Listing) else hashes:
                name, file = path.removeprefix("media/"), release.file(path)
                if name == path or not MediaStore.is_name(name):
                    release.checked(path)
                elif hashes[path] != MediaStore.hash_of(name):
                    raise ValueError(path)
                elif not (file.exists() or (folder / path).is_symlink()):
                    file.parent.mkdir(parents=True, exist_ok=True)
                    disk.link_or_copy(folder / path, file)
            earlier = hashes if release.store else {}
        except NewerFormat as error:
            raise _Fault(f"its release {number} is from a newer version; upgrade the program") from error
        except (
            CollectionError,
            OSError,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            RecursionError,
        ) as error:
            raise _Fault(f"its release {number} is damaged; use another backup") from error


def _load(engine: Engine, folder: Path, version: str) -> None:
    """The tables are made by our own migrations, so a backup can bring rows and nothing else."""
    schema.migrate(engine, version)
    with database.transaction(engine, write=True) as connection:
        for table in tables.kept_tables(connection):
            try:
                with (folder / "tables" / f"{table.name}.jsonl").open("rb") as file:
                    tables.load(connection, table, iter(lambda: file.readline(_MAX_LINE_BYTES), b""))
            except (FileNotFoundError, ValueError, OverflowError, RecursionError, IntegrityError) as error:
                raise _Fault(f'its table "{table.name}" is missing or damaged; use another backup') from error


def _upgrade(engine: Engine) -> None:
    schema.migrate(engine, "head")
    with database.transaction(engine, write=False) as connection:
        try:
            _check_documents(connection)
        except (ValueError, KeyError) as error:
            raise _Fault("it holds a document that cannot be read; use another backup") from error


def _check_documents(connection: Connection) -> None:
    for row in connection.execute(select(RevisionRow)):
        if KINDS_BY_NAME[row.kind].model_validate_json(row.content).id != row.id:
            raise ValueError(row.id)
    for content in connection.scalars(select(col(TranslationRow.content))):
        translations_adapter().validate_json(content)
    latest = select(func.max(RevisionRow.revision)).filter_by(kind=DocumentRow.kind, id=DocumentRow.id)
    if connection.execute(
        select(DocumentRow).where(latest.scalar_subquery().is_distinct_from(DocumentRow.revision))
    ).first():
        raise ValueError("a document's latest revision is missing")
