"""Bring a source's current release into a kiosk's data folder. Call it off the frame loop.

    fetched = fetch_release(Server(address, token), data)     # a studio or a static server
    fetched = fetch_release(stick / STICK_FOLDER, data)       # a folder that holds current.json

Whatever goes wrong, and whenever the process is killed, `current_release(data)` is a whole release, old or
new. No release is overwritten or removed here: see `holdings.prune_fetched` and `holdings.last_good_release`.
"""

import errno
import hashlib
import os
import shutil
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from collection import disk
from collection.errors import CollectionError
from collection.releases import holdings, layout
from collection.releases.reader import Release, listed_files
from collection.releases.store import Store
from collection.updates import offer, sources
from collection.updates.connection import Server
from collection.updates.offer import BadRelease, Manifest
from collection.updates.sources import Absent, Pieces, Read, Source
from collection.updates.trust import Trust, Untrusted

MAX_FILE_BYTES = 2_000_000_000  # an hour of film
SPARE_BYTES = 20_000_000  # left free for counts and logs
_ROOMY_BYTES = 1_000_000_000
_TRIES = 3


class CannotStore(CollectionError):
    """The kiosk's own disk is full or cannot be written."""


@dataclass(frozen=True)
class Fetched:
    # "older": the source's release was passed over, since the current one was published later.
    outcome: Literal["switched", "mended", "unchanged", "older"]
    release: Release  # the current one, afterwards
    downloaded: int = 0  # files, not counting the pointer and the manifest


def fetch_release(source: Source, data: Path, *, mend: bool = False, key: str = "") -> Fetched:
    """Make the source's release the current one. When nothing is new, this costs one small request.

    It must be signed by the studio that the kiosk trusts, whose `key` the settings may give, and have been
    made current after the last one taken. So all sources may be tried in turn, in any order, for ever.
    With `mend`, every file of the current release is checked too, and damaged ones are fetched again.

    Raises Unreachable, TokenRefused, Untrusted, NewerFormat, BadRelease, CannotStore or CollectionError.
    """
    releases = layout.releases_folder(data)
    try:
        releases.mkdir(parents=True, exist_ok=True)
        # Publishing takes this lock too, so a kiosk that shares a studio's folder cannot undo a publish.
        with disk.locked(releases), sources.opened(source) as read:
            holdings.clear_leftovers(data)
            try:
                return _follow(source, read, data, mend, Trust(data, key))
            except OSError:
                shutil.rmtree(_incoming_folder(data), ignore_errors=True)  # give the room back
                holdings.sweep(data)
                raise
    except OSError as error:
        raise CannotStore(
            f"Cannot store a release in {releases}: {error.strerror}. "
            "Check that the disk has free space and can be written."
        ) from error


def _follow(source: Source, read: Read, data: Path, mend: bool, trust: Trust) -> Fetched:
    """A release may be pruned while it is being fetched. Its successor is then taken, with what has come."""
    pointer = offer.read_pointer(read, sources.name_of(source))
    for _ in range(_TRIES - 1):
        try:
            return _fetch(source, read, pointer, data, mend, trust)
        except Absent:
            if pointer == (pointer := offer.read_pointer(read, sources.name_of(source))):
                raise
    return _fetch(source, read, pointer, data, mend, trust)


def _fetch(
    source: Source, read: Read, pointer: offer.Pointer, data: Path, mend: bool, trust: Trust
) -> Fetched:
    name, from_server = sources.name_of(source), isinstance(source, Server)
    trust.check(pointer.seal, pointer.format, name, from_server=from_server)
    current = holdings.current_or_none(data)
    if trust.has_passed(pointer.seal):
        if current:
            return Fetched("older", current)
        raise Untrusted(name, "this kiosk has had a later one. Copy the studio's current release")
    is_same = current is not None and current.manifest_hash == pointer.manifest
    if current and mend and not holdings.is_whole(current):
        current = None
    if current and is_same:
        if from_server and holdings.is_carried(data):
            _point_at(data, current, pointer)
        trust.note(pointer.seal)
        return Fetched("unchanged", current)
    content = offer.read_manifest(read, pointer, name, current.folder / layout.MANIFEST if current else None)
    manifest = offer.parse_manifest(content, name)
    if current and _goes_by_date(data, current, pointer, from_server) and _is_later(current, manifest):
        return Fetched("older", current)

    folder = next(
        (at for at in holdings.folders(data) if holdings.manifest_hash(at) == pointer.manifest), None
    )
    wanted = {  # format 1 has its files in its own folder
        path: expected
        for path, expected in manifest.files.items()
        if manifest.format == 1 and not (folder and _matches(folder / path, expected))
    }
    if manifest.format == 1:
        downloaded = _gather(data, wanted, read, pointer.number, name)
    else:
        downloaded = _fill_store(data, manifest, current, read, name)
    if folder:
        _mend(data, folder, wanted, content)
    else:
        folder = _shelve(data, manifest.number, wanted, content)
    release = Release(folder, pointer.manifest)
    _point_at(data, release, pointer)
    trust.note(pointer.seal)
    shutil.rmtree(_incoming_folder(data), ignore_errors=True)
    return Fetched("mended" if is_same else "switched", release, downloaded)


def _point_at(data: Path, release: Release, offered: offer.Pointer) -> None:
    disk.write(layout.pointer_file(data), holdings.pointer_to(release, offered.seal))


def _goes_by_date(data: Path, current: Release, offered: offer.Pointer, from_server: bool) -> bool:
    """Seals cannot order a stick against what was published here, nor what is not signed."""
    if from_server:
        return not offered.seal and holdings.is_carried(data)
    return not (holdings.receipt(current.folder) or holdings.is_starter(current))


def _is_later(current: Release, offered: Manifest) -> bool:
    with suppress(CollectionError):
        mine = offer.parse_manifest((current.folder / layout.MANIFEST).read_bytes(), "")
        return not offered.is_later_than(mine)
    return False


def _mend(data: Path, folder: Path, damaged: dict[str, str], manifest: bytes) -> None:
    for path, expected in damaged.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with disk.replacing(folder / path) as file:
            disk.link_or_copy(_incoming_folder(data) / expected, file)
    disk.write(folder / layout.MANIFEST, manifest)


def _shelve(data: Path, number: int, files: Mapping[str, str], content: bytes) -> Path:
    partial = layout.releases_folder(data) / ".partial"
    following = max((int(folder.name) for folder in holdings.folders(data)), default=0) + 1
    folder = layout.release_folder(data, max(following, number))
    shutil.rmtree(partial, ignore_errors=True)  # left by a fetch that was killed
    try:
        partial.mkdir()
        for path, expected in files.items():
            (partial / path).parent.mkdir(parents=True, exist_ok=True)
            disk.link_or_copy(_incoming_folder(data) / expected, partial / path)
        (partial / layout.MANIFEST).write_bytes(content)
        (partial / layout.RECEIPT).write_text(layout.digest(content))
        for written in [*partial.rglob("*"), partial]:
            disk.sync(written)
        Release(partial, layout.digest(content))  # never shelve what the kiosk could not open
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    disk.sync(folder.parent)
    return folder


def _fill_store(data: Path, manifest: Manifest, whole: Release | None, read: Read, source: str) -> int:
    """Gives how many files had to come from the source. What the `whole` release has is not looked at."""
    store, current = Store(layout.releases_folder(data)), holdings.current_or_none(data)
    earlier = current.manifest.get("lists", []) if current else []

    def fetch(name: str, path: str, like: Path | None, limit: int | None = None) -> None:
        with store.receiving(name) as file:
            _receive(read(layout.stored_path(name), like), file, layout.hash_in(name), path, source, limit)

    for at, name in enumerate(map(layout.list_name, manifest.lists)):
        if not store.holds(name):
            like = store.path(layout.list_name(earlier[at])) if at < len(earlier) else None
            fetch(name, "a list of its files", like, offer.MAX_LIST_BYTES)
    store.flush()
    known = whole.hashes if whole and whole.store and not store.is_doubted else {}
    try:
        new = listed_files(store, manifest.lists, manifest.count).beside(known)
    except CollectionError as error:
        if store.is_doubted:  # the kiosk's own list is damaged, and the next fetch will do without it
            raise
        raise BadRelease(source, "a list of its files is not in the release format") from error
    needed = {layout.stored_name(path, hash): path for path, hash in new.items()}
    missing = {name: path for name, path in needed.items() if not store.holds(name)}
    in_folders = (each for each in holdings.held(data) if not each.store)
    spare = dict(_held(in_folders, set(map(layout.hash_in, missing)))) if missing else {}
    downloaded = 0
    for name, path in missing.items():
        if not ((held := spare.get(layout.hash_in(name))) and store.copy(name, held)):
            fetch(name, path, whole.file(path) if whole and path in known else None)
            downloaded += 1
    store.flush()
    store.trust()
    return downloaded


def _held(releases: Iterable[Release], hashes: Container[str]) -> Iterator[tuple[str, Path]]:
    for release in releases:
        with suppress(CollectionError):
            yield from ((hash, release.file(path)) for path, hash in release.hashes.items() if hash in hashes)


def _incoming_folder(data: Path) -> Path:
    return layout.releases_folder(data) / ".incoming"


def _gather(data: Path, wanted: Mapping[str, str], read: Read, number: int, source: str) -> int:
    """Collect files (path: hash) in `.incoming/`, named by hash, so that a stopped fetch can carry on.

    Gives how many had to come from the source.
    """
    incoming = _incoming_folder(data)
    incoming.mkdir(exist_ok=True)
    by_hash = {expected: path for path, expected in wanted.items()}
    for left in incoming.iterdir():
        if left.name not in by_hash or not _matches(left, left.name):
            left.unlink()
    for expected, file in _held(holdings.held(data), by_hash):
        if not (incoming / expected).exists():
            _reuse(file, incoming / expected)
    missing = {expected: path for expected, path in by_hash.items() if not (incoming / expected).exists()}
    current = holdings.current_or_none(data)
    for expected, path in missing.items():
        earlier = current.folder / path if current else None
        _receive(read(f"{number}/{path}", earlier), incoming / expected, expected, path, source)
    return len(missing)


def _matches(file: Path, expected: str) -> bool:
    try:
        return layout.file_digest(file) == expected
    except OSError:
        return False


def _reuse(original: Path, file: Path) -> None:
    """A copy where there is room, so that one bad block cannot spoil a release and its fallback too."""
    if _matches(original, file.name):
        is_roomy = shutil.disk_usage(file.parent).free > _ROOMY_BYTES
        (shutil.copyfile if is_roomy else disk.link_or_copy)(original, file)


def _receive(
    pieces: Pieces, file: Path, expected: str, path: str, source: str, limit: int | None = None
) -> None:
    limit = limit or MAX_FILE_BYTES
    digest, size = hashlib.sha256(), 0
    room = shutil.disk_usage(file.parent).free - SPARE_BYTES
    try:
        with closing(pieces), file.open("wb") as written:
            for piece in pieces:
                size += len(piece)
                if size > limit:
                    raise BadRelease(source, f"{path} is larger than {limit:,} bytes")
                if size > room:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                digest.update(piece)
                written.write(piece)
        if digest.hexdigest() != expected:
            raise BadRelease(source, f"{path} is cut short or has changed since it was published")
    except BaseException:
        with suppress(OSError):
            file.unlink()
        raise
