"""Pictures and recordings, stored under the hash of their content and never changed."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from collection import disk
from collection.catalogue import recordings
from collection.catalogue.pictures import formats, intake, thumbnails
from collection.catalogue.scratch import scratch_folder
from collection.catalogue.validation import Invalid
from collection.errors import CollectionError
from collection.model import walk
from collection.model.fields import MediaKind
from collection.model.kinds import D
from collection.releases.layout import file_digest

STORED_NAME = re.compile(r"[0-9a-f]{64}\.[a-z0-9]+")
MAX_BYTES, MAX_PIXELS = formats.MAX_BYTES, formats.MAX_PIXELS
_CHUNK = 1 << 20


class MediaStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def path(self, name: str) -> Path:
        return self._folder / name[:2] / name

    @staticmethod
    def is_name(name: str) -> bool:
        return bool(STORED_NAME.fullmatch(name))

    @staticmethod
    def hash_of(name: str) -> str:
        return name.partition(".")[0]

    def holds(self, name: str) -> bool:
        """Whether the picture is there, byte for byte as it was when it was checked."""
        try:
            return file_digest(self.path(name)) == self.hash_of(name)
        except OSError:
            return False

    def take(self, picture: Path | IO[bytes], called: str = "The picture") -> str:
        """Check and store a file or an upload, and give the name for a document's picture field."""
        with self.staging() as staging:
            name = staging.prepare(picture, called)
            staging.keep()
        return name

    def take_recording(self, file: Path, called: str = "The recording") -> str:
        try:
            name = recording_name(file)
        except CollectionError as error:
            raise Invalid([f"{called} {error}"]) from error
        with self.staging() as staging:
            staging.prepare_all({file: name})
            staging.keep()
        return name

    def recording(self, name: str) -> Path:
        if not (STORED_NAME.fullmatch(name) and recordings.is_recording(name) and self.path(name).is_file()):
            raise CollectionError(f"There is no stored recording {name[:80]!r}. Add the recording again.")
        return self.path(name)

    @contextmanager
    def staging(self) -> Iterator["Staging"]:
        """For pictures that are to be stored only if all else goes well."""
        with scratch_folder(self._folder.parent) as folder:
            yield Staging(self, folder)

    def adopt(self, file: Path, name: str) -> None:
        """Move in a file of the data folder that has this hash, mending a damaged copy."""
        if self.holds(name):
            return
        stored = self.path(name)
        stored.parent.mkdir(parents=True, exist_ok=True)
        disk.sync(file)
        file.replace(stored)
        for folder in (stored.parent, self._folder, self._folder.parent):
            disk.sync(folder)

    def thumbnail(self, name: str, size: int = 256) -> Path:
        """A WebP file, made once. `size` is its longer side, rounded up to a power of two."""
        if recordings.is_recording(name) or not (STORED_NAME.fullmatch(name) and self.path(name).is_file()):
            raise CollectionError(f"There is no stored picture {name[:80]!r}. Add the picture again.")
        return thumbnails.thumbnail(self.path(name), self._folder.parent / "cache" / "thumbnails", size)


class Staging:
    def __init__(self, store: MediaStore, folder: Path) -> None:
        self._store = store
        self._folder = folder
        self._names: set[str] = set()

    def prepare(self, picture: Path | IO[bytes], called: str) -> str:
        """The name that it will be stored under. Raises Invalid, with a sentence about `called`."""
        prepared = self._folder / "prepared"
        try:
            intake.prepare(picture if isinstance(picture, Path) else self._received(picture), prepared)
            name = f"{file_digest(prepared)}.{formats.picture_format(prepared)}"
        except CollectionError as error:
            raise Invalid([f"{called} {error}"]) from error
        prepared.replace(self._folder / name)
        self._names.add(name)
        return name

    def prepare_all(self, pictures: Mapping[Path, str]) -> dict[str, str]:
        """Stored names, by the names that `media_name` gave."""
        return {name: self._prepare_named(file, name, f"{file}:") for file, name in pictures.items()}

    def _prepare_named(self, file: Path, name: str, called: str) -> str:
        is_kept_whole = name.endswith(".svg") or recordings.is_recording(name)
        return self._copy(file, name) if is_kept_whole else self.prepare(file, called)

    def keep(self) -> None:
        while self._names:
            name = self._names.pop()
            self._store.adopt(self._folder / name, name)

    def _copy(self, file: Path, name: str) -> str:
        """Checking an SVG again would slow a first start by seconds."""
        copy = shutil.copyfile(file, self._folder / "prepared")
        if file_digest(copy) != MediaStore.hash_of(name):
            raise Invalid([f"{file}: changed while it was being read; try again"])
        copy.replace(self._folder / name)
        self._names.add(name)
        return name

    def _received(self, stream: IO[bytes]) -> Path:
        file = self._folder / "received"
        with file.open("wb") as copy:
            while chunk := stream.read(_CHUNK):
                if copy.tell() + len(chunk) > MAX_BYTES:
                    raise CollectionError(formats.too_heavy(MAX_BYTES))
                copy.write(chunk)
        return file


def picture_name(file: Path) -> str:
    """Check that the file is a whole picture within the limits, and name it by its content as given."""
    suffix = formats.picture_format(file)
    formats.check_whole(file, suffix)
    return f"{file_digest(file)}.{suffix}"


def recording_name(file: Path) -> str:
    suffix = recordings.checked_format(file)
    return f"{file_digest(file)}.{suffix}"


def media_name(file: Path, kind: MediaKind) -> str:
    return recording_name(file) if kind is MediaKind.RECORDING else picture_name(file)


def kind_of(name: str) -> MediaKind:
    """Of a stored file."""
    if recordings.is_recording(name):
        return MediaKind.RECORDING
    return {"mp4": MediaKind.FILM, "vtt": MediaKind.SUBTITLES}.get(name.rpartition(".")[2], MediaKind.PICTURE)


def with_stored_names(document: D, stored: Mapping[str, str]) -> D:
    return walk.with_media(document, {path: stored[name] for path, name in walk.media(document).items()})
