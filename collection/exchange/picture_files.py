"""Find the pictures that a sheet names, and tell which it never named."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath, PureWindowsPath
from urllib.parse import unquote

from collection.errors import CollectionError
from collection.exchange.cleaning import visible

PICTURE_SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".png",
    ".tif",
    ".tiff",
    ".webp",
    ".svg",
    ".heic",
    ".heif",
    ".gif",
    ".bmp",
)
_USUAL_FOLDERS = ("images", "pictures", "photos", "media")
_CLUTTER = {"thumbs.db", "ehthumbs.db", "desktop.ini", ".ds_store"}


def is_clutter(path: PurePath) -> bool:
    """What Windows, macOS and office programs leave among people's files."""
    return (
        path.name.lower() in _CLUTTER
        or path.name.startswith(("._", "~$", ".~lock."))
        or "__MACOSX" in path.parts
    )


def named_as_picture(path: PurePath) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES and not is_clutter(path)


def _alike(name: str) -> str:
    """Windows ignores case, and macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", visible(name)).casefold()


class PictureFolder:
    def __init__(self, unpacked: Path | None = None) -> None:
        """A picture may be anywhere under `unpacked`, which holds a ZIP's files."""
        self._root = unpacked and unpacked.resolve()
        self.is_zip = unpacked is not None
        self._listings: dict[Path, dict[str, list[Path]]] = {}
        self._anywhere = _by_name(self._root.rglob("*.*")) if self._root else {}
        self._used: set[Path] = set()

    def find(self, folder: Path, written: str) -> Path | None:
        """By its path from the folder or else, as the path may be another computer's, by its last part."""
        folder = folder.resolve()
        for spelling in dict.fromkeys([written, unquote(written)]):
            named = PureWindowsPath(spelling)  # which understands both kinds of slash
            for file in self._candidates(folder, named):
                with suppress(OSError, RuntimeError):  # a link to itself
                    if (real := file.resolve()).is_relative_to(self._root or folder) and real.is_file():
                        self._used.add(file)
                        return real
        return None

    def unused(self, folder: Path) -> list[str]:
        folder = self._root or folder.resolve()
        usual = (inner for name in _USUAL_FOLDERS for inner in self._listing(folder).get(name, []))
        listings = [self._anywhere] if self._root else [self._listing(each) for each in (folder, *usual)]
        files = {file for listing in listings for namesakes in listing.values() for file in namesakes}
        return sorted(str(file.relative_to(folder)) for file in files - self._used if named_as_picture(file))

    def _candidates(self, folder: Path, named: PureWindowsPath) -> Iterator[Path]:
        steps = named.parts[bool(named.anchor) :]
        routes = [steps, [named.name], *([usual, named.name] for usual in _USUAL_FOLDERS)]
        for route in routes:
            found = [folder]
            for step in route:
                found = _meant(step, self._listing(found[0])) if found else []
            yield from found
        yield from _meant(named.name, self._anywhere)

    def _listing(self, folder: Path) -> dict[str, list[Path]]:
        if folder not in self._listings:
            self._listings[folder] = _by_name(folder.iterdir()) if folder.is_dir() else {}
        return self._listings[folder]


def _by_name(files: Iterable[Path]) -> dict[str, list[Path]]:
    """A picture also goes by its name without the ending, which Windows hides."""
    found: dict[str, list[Path]] = {}
    for file in files:
        for name in (file.name, file.stem) if named_as_picture(file) else (file.name,):
            found.setdefault(_alike(name), []).append(file)
    return found


def _meant(name: str, listing: dict[str, list[Path]]) -> list[Path]:
    alike = listing.get(_alike(name), [])
    found = [file for file in alike if file.name == name] or alike
    if len(found) > 1:
        first, second, *_ = sorted(f"{file.parent.name}/{file.name}" for file in found)
        raise CollectionError(f"could be {first} or {second}; give its exact name and folder")
    return found
