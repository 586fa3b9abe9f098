"""Put a site in a folder, or in a ZIP file."""

import filecmp
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from collection import disk
from collection.errors import CollectionError
from collection.publishing.site.pages import Site, gathered
from collection.publishing.take_home import Progress

LIST = ".site-files"  # what we wrote, which is all that we ever replace or remove
_OURS = re.compile(r"(?:\w+/)?\w[\w-]*\.[a-z0-9]+", re.ASCII)
_TEXT = (".html", ".css", ".svg", ".vtt", ".txt")


def write_folder(data: Path, folder: Path, exhibition: str | None = None) -> Site:
    if folder.exists() and not folder.is_dir():
        raise CollectionError(f"{folder} is a file. Name a folder for the site.")
    with gathered(data, exhibition, lambda *_: None) as site:
        folder.mkdir(parents=True, exist_ok=True)
        with disk.locked(folder):
            earlier = _listed(folder)
            _check_room(folder, site.sources.keys(), earlier)
            disk.write(folder / LIST, _listing(earlier | site.sources.keys()))  # in case this is cut short
            for address, source in sorted(site.sources.items(), key=lambda each: each[0].endswith(".html")):
                _put(source, folder / address)
            for gone in (folder / address for address in earlier - site.sources.keys()):
                _remove(gone, folder)
            disk.write(folder / LIST, _listing(site.sources))
    return site


def write_zip(data: Path, file: Path, exhibition: str | None, progress: Progress) -> Site:
    with gathered(data, exhibition, progress) as site, ZipFile(file, "w", strict_timestamps=False) as archive:
        for done, (address, source) in enumerate(site.sources.items()):
            archive.write(source, address, ZIP_DEFLATED if address.endswith(_TEXT) else ZIP_STORED)
            progress(done, len(site.sources))
        archive.writestr(LIST, _listing(site.sources))
    return site


def _listed(folder: Path) -> set[str]:
    with suppress(FileNotFoundError):
        return set(filter(_OURS.fullmatch, (folder / LIST).read_text("utf-8", "replace").splitlines()))
    return set()


def _listing(addresses: Iterable[str]) -> bytes:
    return "".join(f"{each}\n" for each in sorted(addresses)).encode()


def _check_room(folder: Path, addresses: Iterable[str], earlier: set[str]) -> None:
    for address in addresses:
        file = folder / address
        taken = file if address not in earlier and (file.exists() or file.is_symlink()) else None
        if file.parent != folder and (file.parent.is_symlink() or file.parent.is_file()):
            taken = file.parent
        if taken:
            raise CollectionError(
                f"{taken} is not from an earlier site, and the site would replace it. Nothing was written. "
                "Move it, or name an empty folder."
            )


def _put(source: Path, file: Path) -> None:
    """What has not changed keeps its date, so that an upload can pass it over."""
    if not (file.is_file() and filecmp.cmp(source, file, shallow=False)):
        file.parent.mkdir(exist_ok=True)
        file.unlink(missing_ok=True)
        shutil.copyfile(source, file)


def _remove(file: Path, folder: Path) -> None:
    is_nested = file.parent != folder
    if file.is_file() and not (is_nested and file.parent.is_symlink()):
        file.unlink()
        if is_nested and not any(file.parent.iterdir()):
            file.parent.rmdir()
