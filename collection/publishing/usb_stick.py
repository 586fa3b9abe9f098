"""The current release as a folder for a USB stick, which is also all that a static server needs."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from collection import disk
from collection.errors import CollectionError
from collection.releases import holdings, layout, seals
from collection.releases.reader import Release, current_release
from collection.releases.store import Store
from collection.releases.withdrawn import OFFERED


def copy_to_stick(data: Path, stick: Path) -> Release:
    """Only what the stick lacks is copied. The pointer is written last, and then earlier releases go."""
    if not stick.is_dir():
        raise CollectionError(f"There is no folder {stick}. Put the stick in, and name where it is mounted.")
    (release, pointer), target = _current(data), stick / holdings.STICK_FOLDER
    store = Store(target)
    for path, file in _files(release):
        if not path.startswith(layout.STORE):
            store.flush()
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            with disk.replacing(target / path) as partial:
                shutil.copyfile(file, partial)
        elif not store.copy(file.name, file):
            release.verify()  # which names the damage
            raise CollectionError("The release was removed while it was being copied. Try again.")
    disk.write(target / "current.json", pointer)
    for other in target.iterdir():
        is_release = other.name.isdecimal() and (other / layout.MANIFEST).is_file()
        if is_release and other.name != release.folder.name:
            shutil.rmtree(other)
    store.sweep(set(map(layout.hash_in, release.stored_names())))
    return release


def write_zip(data: Path, out: IO[bytes]) -> Release:
    release, pointer = _current(data)
    with ZipFile(out, "w", compresslevel=1) as archive:
        for path, file in _files(release):
            packing = ZIP_DEFLATED if file.suffix in (".json", ".svg") else ZIP_STORED
            archive.write(file, f"{holdings.STICK_FOLDER}/{path}", packing)
        archive.writestr(f"{holdings.STICK_FOLDER}/current.json", pointer)
    return release


def _current(data: Path) -> tuple[Release, bytes]:
    """With its pointer, which is signed."""
    seal, release = seals.current_seal(data), current_release(data)
    if not release:
        raise CollectionError("Nothing has been published. Publish first.")
    if not seal or seal.manifest != release.manifest_hash:
        if seal != seals.current_seal(data):  # a publish came between
            return _current(data)
        raise CollectionError(
            "The current release is not signed. Make the stick in the studio that published it."
        )
    release.verify(quickly=True)  # so that damage is found here, and not at the kiosk
    return release, holdings.pointer_to(release, seal)


def _files(release: Release) -> Iterator[tuple[str, Path]]:
    """By their paths below `releases/`, with the manifest last."""
    if release.store:
        yield from (
            (layout.stored_path(each), release.store.path(each)) for each in sorted(release.stored_names())
        )
    else:
        yield from ((f"{release.folder.name}/{path}", release.file(path)) for path in release.hashes)
    if (withdrawn := release.folder.with_name(OFFERED)).exists():
        yield OFFERED, withdrawn
    yield f"{release.folder.name}/{layout.MANIFEST}", release.folder / layout.MANIFEST
