"""The releases in a kiosk's data folder. Nothing here touches the network.

A fetched release takes the next free folder number, which need not be its `Release.number`: the kiosk's own
starter and a studio's first release are both number 1. Tell releases apart by `Release.manifest_hash`.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from collection import disk
from collection.errors import CollectionError
from collection.releases import layout, signatures
from collection.releases.listing import Listing
from collection.releases.reader import NewerFormat, Release, current_release
from collection.releases.store import Store

if TYPE_CHECKING:
    from collection.releases.seals import Seal

STICK_FOLDER = "kiosk-release"  # on a USB stick, laid out like `releases/`


def last_good_release(data: Path) -> Release | None:
    """The current release if every file of it verifies, or else the newest that does. Reads every file."""
    current = current_or_none(data)
    return current if current and is_whole(current) else _newest_whole(data, besides=current)


def prune_fetched(data: Path, showing: Release | None = None) -> list[Path]:
    """Remove fetched releases but for the one being shown, the current one and the newest other whole one.

    A release that was published in this folder is never removed. Gives the folders that went. Waits for any
    fetch to end, and never raises for a disk that cannot be written.
    """
    removed = []
    with suppress(OSError), disk.locked(layout.releases_folder(data)):
        current = current_or_none(data)
        kept = {release.folder for release in (showing, current) if release}
        spare = [folder for folder in folders(data) if folder not in kept and receipt(folder)]
        fallback = _newest_whole(data, besides=current) if spare else None
        if fallback and current and not _erasures(fallback) >= _erasures(current):
            fallback = None  # it may hold what has been erased since
        for folder in spare:
            if not fallback or folder != fallback.folder:
                discard(folder)
                removed.append(folder)
        if removed:
            sweep(data)
    return removed


def _erasures(release: Release) -> set[str]:
    listed = release.manifest.get("erased")
    return set(map(str, listed)) if isinstance(listed, list) else set()


def sweep(data: Path) -> None:
    """Remove from the store what no release has. Callers hold the lock."""
    store, current = Store(layout.releases_folder(data)), current_or_none(data)
    kept, lists = set[str](), set[str]()
    for folder in folders(data):
        try:
            if isinstance(hashes := Release(folder, manifest_hash(folder)).hashes, Listing):
                for at, name in enumerate(hashes.parts):
                    if name not in lists:
                        kept.update(hashes.part(at).values())
                        lists.add(name)
        except CollectionError as error:
            # What the current release has is unknown until it is mended. Another is of no more use.
            if isinstance(error, NewerFormat) or not current or folder == current.folder:
                return
    store.sweep(kept | lists)


def clear_leftovers(data: Path) -> None:
    """What a killed publish or fetch left. Callers hold the lock."""
    releases = layout.releases_folder(data)
    for name in (".partial", ".discarded"):
        shutil.rmtree(releases / name, ignore_errors=True)
    for folder in (releases, data / signatures.FOLDER, (data / signatures.TRUSTED).parent):
        disk.clear_partials(folder)


def discard(folder: Path) -> None:
    """Renamed first, so that a kill leaves no half of a release under a number. Callers hold the lock."""
    going = folder.with_name(".discarded")
    shutil.rmtree(going, ignore_errors=True)
    folder.rename(going)
    shutil.rmtree(going, ignore_errors=True)


def folders(data: Path) -> list[Path]:
    """Newest first."""
    found = layout.releases_folder(data).glob("[1-9]*")
    numbered = [path for path in found if path.name.isascii() and path.name.isdecimal()]
    return sorted(numbered, key=lambda path: int(path.name), reverse=True)


def held(data: Path) -> Iterator[Release]:
    """Those whose manifests can be read, newest first."""
    for folder in folders(data):
        try:
            release = Release(folder, manifest_hash(folder))
        except CollectionError:
            continue
        yield release


def manifest_hash(folder: Path) -> str:
    """As it was when the release was fetched, or else as it is now. Empty if there is no manifest."""
    if fetched := receipt(folder):
        return fetched
    with suppress(OSError):
        return layout.file_digest(folder / layout.MANIFEST)
    return ""


def receipt(folder: Path) -> str | None:
    """The hash that a fetched release's manifest had. None for one that was published here."""
    try:
        return (folder / layout.RECEIPT).read_text()
    except (OSError, ValueError):
        return None


def pointer_to(release: Release, seal: "Seal | None" = None) -> bytes:
    number, format = int(release.folder.name), release.manifest["format"]
    pointer = {"format": format, "number": number, "manifest": release.manifest_hash}
    return json.dumps(pointer | (seal.model_dump() if seal else {})).encode() + b"\n"


def is_carried(data: Path) -> bool:
    """Whether the current release, which can be read, came on a stick before releases were signed."""
    return bool(json.loads(layout.pointer_file(data).read_bytes()).get("carried"))


def current_or_none(data: Path) -> Release | None:
    try:
        return current_release(data)
    except CollectionError:
        return None


def is_starter(release: Release) -> bool:
    """Whether it is the one that an empty data folder is given, which nobody chose."""
    return release.number == 1 and not receipt(release.folder)


def fallbacks(data: Path) -> Iterator[Release]:
    """What may stand in for a damaged release, newest first: never the starter, once there is another."""
    has_others = len(folders(data)) > 1
    return (each for each in held(data) if not (has_others and is_starter(each)))


def is_whole(release: Release, *, quickly: bool = False) -> bool:
    try:
        release.verify(quickly=quickly)
    except CollectionError:
        return False
    return True


def _newest_whole(data: Path, besides: Release | None) -> Release | None:
    others = (each for each in fallbacks(data) if not besides or each.folder != besides.folder)
    return next((each for each in others if is_whole(each, quickly=True)), None)
