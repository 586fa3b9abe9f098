"""The releases in a data folder: writing one beside the others, listing them, putting one back, and pruning.

Whoever changes them holds the lock: see `writing`.
"""

import json
import shutil
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import uuid4

from collection import disk
from collection.catalogue.media import MediaStore
from collection.catalogue.withdrawals import read_log
from collection.dates import days
from collection.errors import CollectionError
from collection.fleet import signing
from collection.publishing import cutting, files, ledger
from collection.publishing.build import Build
from collection.publishing.release_list import what_changed
from collection.releases import holdings, layout, signatures
from collection.releases.listing import Listing, empty_listing
from collection.releases.opening_days import holds_what_has_ended
from collection.releases.reader import Release
from collection.releases.store import Store

KEPT_LATEST = 20
KEPT_DAYS = 90
_UNSHOWN = ".unshown-"  # and a release's number, in `releases/`, until it has been made current


@contextmanager
def writing(data: Path) -> Iterator[None]:
    releases = layout.releases_folder(data)
    try:
        releases.mkdir(exist_ok=True)
        with disk.locked(releases):
            _undo_killed_publish(data)
            yield
    except OSError as error:
        raise CollectionError(
            f"Cannot write a release in {releases}: {error.strerror}. "
            "Check that you can write there and that the disk has free space."
        ) from error


def has_unshown(data: Path) -> bool:
    """Whether a publish was killed at its very end, or is there now. The next `writing` sees to it."""
    return any(layout.releases_folder(data).glob(f"{_UNSHOWN}*"))


def _undo_killed_publish(data: Path) -> None:
    """A release that never became current must not be listed, put back, or stand in for a damaged one."""
    for mark in layout.releases_folder(data).glob(f"{_UNSHOWN}[1-9]*"):
        folder = mark.with_name(mark.name.removeprefix(_UNSHOWN))
        if folder.exists() and current_number(data) < int(folder.name):
            holdings.discard(folder)
        mark.unlink()
    holdings.clear_leftovers(data)


def store_files(data: Path, build: Build, media: MediaStore) -> set[str]:
    """Gives the names of any pictures that are lost.

    Those are copied, never shared with the catalogue, so that either can mend the other.
    """
    store = Store(layout.releases_folder(data))
    if lost := {name for name in sorted(build.media) if not store.copy(name, media.path(name))}:
        return lost
    for path, content in build.files.items():
        store.put(layout.stored_name(path, build.hashes[path]), content)
    store.flush()
    return set()


def add_release(
    data: Path,
    hashes: Listing[str],
    titles: Mapping[str, str],
    author: str,
    before: Release | None,
    **more: object,
) -> int:
    """Make a release of files that are in the store, and make it current. Gives its number.

    `titles` are those of its exhibitions, by id. It is said to change what it does not share with `before`.
    """
    signatures.studio_key(data)  # if it is lost, make no release that cannot be signed
    store, number = Store(layout.releases_folder(data)), latest_number(data) + 1
    for name, content in hashes.unwritten.items():
        store.put(name, content)
    store.flush()
    changes = {}
    with suppress(CollectionError):  # that one may be damaged
        if before:
            changes = what_changed(
                before, hashes, lambda at: store.path(layout.stored_name(at, hashes[at])).read_bytes(), titles
            )
    manifest = {
        "format": layout.FORMAT,
        "id": uuid4().hex,  # a restore may have to give it another number
        "published": datetime.now(UTC).isoformat(timespec="seconds"),
        "author": author,
        "exhibitions": list(titles),
        "titles": titles,
        "changes": changes,
        **more,
        **({"erased": erased} if (erased := _erasures(data)) else {}),
        "contents": files.contents_hash(hashes, titles),
        "count": len(hashes),
        "lists": hashes.parts,
    }
    (mark := layout.releases_folder(data) / f"{_UNSHOWN}{number}").touch()
    with partial_release(data) as partial:
        shelve(data, partial, number, manifest)
    point_at(data, number)
    mark.unlink()
    store.trust()
    return number


def _erasures(data: Path) -> list[str]:
    """Those that the folder's releases have been rid of. A kiosk keeps no release from before one."""
    own = (each for each in holdings.held(data) if not holdings.receipt(each.folder))
    return next((list(each.manifest.get("erased", ())) for each in own), [])


@contextmanager
def partial_release(data: Path) -> Iterator[Path]:
    partial = layout.releases_folder(data) / ".partial"
    shutil.rmtree(partial, ignore_errors=True)  # left by a publish that was killed
    partial.mkdir()
    try:
        yield partial
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def shelve(data: Path, partial: Path, number: int, manifest: Mapping[str, object]) -> None:
    write(partial / layout.MANIFEST, layout.encoded({**manifest, "number": number}))
    for written in [*partial.rglob("*"), partial]:
        disk.sync(written)
    partial.rename(layout.release_folder(data, number))
    disk.sync(layout.releases_folder(data))


def point_at(data: Path, number: int) -> None:
    """Sign it as the current release, which kiosks then take in place of any that was current before."""
    release = opened(layout.release_folder(data, number))
    seal = signing.next_seal(data, release.manifest_hash)
    disk.write(layout.pointer_file(data), holdings.pointer_to(release, seal))
    disk.sync(data)


def opened(folder: Path) -> Release:
    return Release(folder, holdings.manifest_hash(folder))


def numbers(data: Path) -> list[int]:
    """Of the releases that are there, oldest first."""
    return [int(folder.name) for folder in reversed(holdings.folders(data))]


def current_number(data: Path) -> int:
    """0 when there is no pointer, or a damaged one."""
    with suppress(OSError, ValueError, LookupError, TypeError, OverflowError):
        return int(json.loads(layout.pointer_file(data).read_bytes())["number"])
    return 0


def latest_number(data: Path) -> int:
    """A number always means the same files, so it counts even when its folder has been deleted."""
    return max([0, current_number(data), *numbers(data)])


def write(file: Path, content: bytes) -> str:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    return layout.digest(content)


def put_back(data: Path, number: int, *, author: str) -> int:
    """Publish an earlier release's files under a new number, which is returned. Drafts stay as they are.

    What has been withdrawn stays out. If the current release has the very same files, nothing is made, and
    its number is returned.
    """
    with writing(data):
        earlier, current = whole_release(data, number), holdings.current_or_none(data)
        hashes = _without_withdrawn(data, earlier)
        if current and current.manifest.get("contents") == files.contents_hash(hashes, earlier.exhibitions):
            return current.number
        titles = {id: earlier.title(id) for id in earlier.exhibitions}
        return add_release(data, hashes, titles, author, current, restores=number)


def make_current(data: Path, number: int, *, author: str = "") -> int:
    """Or else a new release like it, if it has what is withdrawn. Gives which. Hold the lock."""
    release = opened(layout.release_folder(data, number))
    if not cutting.holds(release, read_log(data).withdrawn):
        point_at(data, number)
        return number
    titles = {id: release.title(id) for id in release.exhibitions}
    return add_release(data, _without_withdrawn(data, release), titles, author, release, cut_from=number)


def _without_withdrawn(data: Path, release: Release) -> Listing[str]:
    withdrawn = read_log(data).withdrawn
    changes = cutting.Cut(release, withdrawn).changes
    hashes = stored_with(data, release, changes)
    if changes:
        ledger.carry_over(data, release, files.contents_hash(hashes, release.exhibitions), withdrawn.erased)
    return hashes


def stored_with(data: Path, release: Release, changes: Mapping[str, bytes | None]) -> Listing[str]:
    """Its files in the store, with those of a `Cut`."""
    hashes = release.hashes if isinstance(release.hashes, Listing) else _into_store(data, release)
    store = Store(layout.releases_folder(data))
    new = hashes.updated({path: None if e is None else layout.digest(e) for path, e in changes.items()})
    stored = {layout.stored_name(path, new[path]): each for path, each in changes.items() if each}
    for name, content in (hashes.unwritten | new.unwritten | stored).items():
        store.put(name, content)
    store.flush()
    return new


class HasEnded(CollectionError):
    def __init__(self, number: int) -> None:
        super().__init__(
            f"Release {number} cannot be put back, because it holds something whose last day has passed. "
            "Choose a later one, or restore what you need from its History and publish."
        )


def whole_release(data: Path, number: int) -> Release:
    """One that can be put back."""
    if number not in numbers(data):
        raise CollectionError(f"There is no release {number}. Choose one from the list of releases.")
    try:
        release = opened(layout.release_folder(data, number))
        release.verify(quickly=True)
    except CollectionError as error:
        raise CollectionError(f"Release {number} cannot be put back; choose another. {error}") from error
    if holds_what_has_ended(release, days.today()):
        raise HasEnded(number)
    return release


def _into_store(data: Path, release: Release) -> Listing[str]:
    """Copy in the files of one in format 1."""
    store = Store(layout.releases_folder(data))
    for path, hash in release.hashes.items():
        if not store.copy(layout.stored_name(path, hash), release.file(path)):
            raise CollectionError(f"Release {release.number} is damaged at {path}; choose another.")
    store.flush()
    none: Listing[str] = empty_listing()
    return none.updated(release.hashes)


def prune_published(data: Path, shown: Container[str]) -> None:
    """Remove what is old by both number and date, unless its manifest's hash is `shown`. Hold the lock."""
    oldest, current = datetime.now(UTC) - timedelta(days=KEPT_DAYS), current_number(data)
    has_removed = False
    with suppress(OSError):  # the publish has succeeded, and the next will try again
        for number in numbers(data)[:-KEPT_LATEST]:
            folder = layout.release_folder(data, number)
            with suppress(CollectionError, ValueError, LookupError, TypeError):
                if datetime.fromisoformat(_manifest(folder)["published"]).timestamp() > oldest.timestamp():
                    break  # the rest are later
            if number != current and holdings.manifest_hash(folder) not in shown:
                holdings.discard(folder)
                has_removed = True
        if has_removed:
            holdings.sweep(data)
            ledger.prune_ledgers(data)


def adopt(data: Path, other: Path) -> dict[str, int]:
    """Copy in another folder's key and verified releases. Gives each release's number here, by `identity`.

    A number always means the same files, so if any is taken they all follow the latest, in their order.
    """
    for name in ("releases", ledger.FOLDER):  # which also mends any that are damaged here
        store = Store(data / name)
        for file in Store(other / name).folder.glob("*/*"):
            store.copy(file.name, file)
        store.flush()
    for file in (other / ledger.FOLDER).glob("*.json"):
        disk.write(data / ledger.FOLDER / file.name, file.read_bytes())
    signing.adopt_key(data, other)
    here = {}
    for number in numbers(data):
        with suppress(CollectionError):
            opened(folder := layout.release_folder(data, number)).verify(quickly=True)
            here[identity(folder)] = number
    theirs = {number: identity(layout.release_folder(other, number)) for number in numbers(other)}
    new = [number for number, each in theirs.items() if each not in here]
    is_taken = {*numbers(data), current_number(data)} & set(new)
    for following, number in enumerate(new, latest_number(data) + 1):
        folder = layout.release_folder(other, number)
        manifest = _manifest(folder)
        for link in ("restores", "cut_from"):
            if isinstance(earlier := manifest.get(link), int):
                manifest[link] = here.get(theirs.get(earlier, ""))
        here[theirs[number]] = following if is_taken else number
        with partial_release(data) as partial:  # the original stays, to be taken again after a kill
            for file in folder.rglob("*"):
                if file.is_file() and file != folder / layout.MANIFEST:
                    (copy := partial / file.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
                    disk.link_or_copy(file, copy)
            shelve(data, partial, here[theirs[number]], manifest)
    return here


def identity(folder: Path) -> str:
    """The same for a release under any number."""
    manifest = _manifest(folder)
    return layout.digest(repr([manifest.get(each) for each in ("id", "published", "files")]).encode())


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / layout.MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise CollectionError(f"The manifest in {folder} is missing or damaged.") from error
