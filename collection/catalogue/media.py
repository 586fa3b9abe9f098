"""Pictures, films, recordings and subtitles, stored under the hash of their content and never changed."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, cast

from collection import disk, subtitles
from collection.catalogue import films, recordings
from collection.catalogue.originals import Originals
from collection.catalogue.pictures import formats, intake, thumbnails
from collection.catalogue.scratch import scratch_folder
from collection.catalogue.transcoding import Progress, unwatched
from collection.catalogue.validation import Invalid
from collection.errors import CollectionError
from collection.model import walk
from collection.model.fields import MediaKind
from collection.model.kinds import D
from collection.model.record import Image, Record, Target
from collection.releases.layout import file_digest

STORED_NAME = re.compile(r"[0-9a-f]{64}\.[a-z0-9]+")
MAX_BYTES, MAX_PIXELS = formats.MAX_BYTES, formats.MAX_PIXELS
_PAGE = re.compile(r"(.*)#page=([0-9]{1,4})")
PLAYED_TYPES = {**recordings.MEDIA_TYPES, "mp4": "video/mp4", "vtt": "text/vtt"}
_CHUNK = 1 << 20


class MediaStore:
    def __init__(self, folder: Path) -> None:
        self._folder, self.data = folder, folder.parent
        self.originals = Originals(folder.parent)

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

    def take_pages(self, picture: Path | IO[bytes], called: str = "The picture") -> list[str]:
        """As `take`, where there is room for a picture of each page."""
        with self.staging() as staging:
            names = staging.prepare_pages(picture, called)
            staging.keep()
        return names

    def original(self, name: str) -> Path:
        """The file that a stored one was made from, or else that one itself."""
        if not (STORED_NAME.fullmatch(name) and self.path(name).is_file()):
            raise CollectionError(f"There is no stored file {name[:80]!r}. Add it again.")
        return next(iter(self.originals.of(name)), self.path(name))

    def take_played(
        self, file: Path, kind: MediaKind, called: str = "The file", progress: Progress = unwatched
    ) -> str:
        """Convert and store a film, a recording or subtitles."""
        with self.staging() as staging:
            name = staging.convert(file, kind, called, progress)
            staging.keep()
        return name

    def played(self, name: str) -> Path | None:
        """A stored film, recording or subtitle file."""
        is_played = STORED_NAME.fullmatch(name) and kind_of(name) is not MediaKind.PICTURE
        return self.path(name) if is_played and self.path(name).is_file() else None

    def words(self, name: str) -> str:
        """Of a subtitle file, with a line for each paragraph. Empty if it is missing or damaged."""
        try:
            return _words(self.path(name))
        except (OSError, CollectionError):
            return ""

    def conversion_note(self, given: str) -> Path:
        """Holds the stored name of what `media_name` called `given`, so that it is converted once."""
        return self._folder.parent / "cache" / "converted" / given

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
        if kind_of(name) is not MediaKind.PICTURE or not (
            STORED_NAME.fullmatch(name) and self.path(name).is_file()
        ):
            raise CollectionError(f"There is no stored picture {name[:80]!r}. Add the picture again.")
        return thumbnails.thumbnail(self.path(name), self._folder.parent / "cache" / "thumbnails", size)


class Staging:
    def __init__(self, store: MediaStore, folder: Path) -> None:
        self._store = store
        self._folder = folder
        self._names: set[str] = set()
        self._originals: dict[Path, list[str]] = {}  # each with the files that were made from it
        self._stored: dict[str, list[str]] = {}  # a name for each page, by the name that `media_name` gave

    def prepare(self, picture: Path | IO[bytes], called: str) -> str:
        """The name that it will be stored under. Raises Invalid, with a sentence about `called`."""
        first, *others = self.prepare_pages(picture, called)
        if others:
            count = len(others) + 1
            raise Invalid([f"{called} has {count} pages, and one picture goes here; save one page by itself"])
        return first

    def prepare_pages(self, picture: Path | IO[bytes], called: str) -> list[str]:
        with tempfile.TemporaryDirectory(dir=self._folder) as work:
            try:
                given = self._received(picture)
                pages = intake.prepare(given, Path(work))
                names = [f"{file_digest(page)}.{formats.picture_format(page)}" for page in pages]
            except CollectionError as error:
                raise Invalid([f"{called} {error}"]) from error
            for page, name in zip(pages, names, strict=True):
                page.replace(self._folder / name)
        self._names.update(names)
        if pages != [given] and (name := f"{file_digest(given)}.{formats.sniffed(given)}") not in names:
            self._originals[given.replace(self._folder / name)] = names
        return names

    def prepare_all(self, files: Mapping[Path, str]) -> None:
        """Each with the name that `media_name` gave it."""
        for file, name in files.items():
            if name in self._stored:
                continue
            if kind_of(name) is not MediaKind.PICTURE:
                self._stored[name] = [self._convert_once(file, name, f"{file}:")]
            elif name.endswith(".svg"):
                self._stored[name] = [self._copy(file, name)]
            else:
                self._stored[name] = self.prepare_pages(file, f"{file}:")

    def with_stored_names(self, document: D) -> D:
        """In place of those given to `prepare_all`. A record gets a picture for each page of a file."""
        if isinstance(document, Record):
            for image in document.images:
                if (count := len(self._stored.get(image.file, ()))) > 1:
                    document = cast(D, _with_pages(cast(Record, document), image, count))
        return walk.with_media(
            document, {at: self._page(at, name) for at, name in walk.media(document).items()}
        )

    def _page(self, path: str, written: str) -> str:
        name, page = split_page(written)
        pages = self._stored.get(name, [name])
        if (page is None and len(pages) > 1) or (page is not None and not 1 <= page <= len(pages)):
            choice = f"add one of #page=1 to #page={len(pages)} to its name"
            raise Invalid(
                [f"{path}: one picture goes here, and the file's pages number {len(pages)}; {choice}"]
            )
        return pages[(page or 1) - 1]

    def convert(self, file: Path, kind: MediaKind, called: str, progress: Progress) -> str:
        """As `prepare`, for a film, a recording or subtitles."""
        converted, (convert, suffix) = self._folder / "converted", _CONVERSIONS[kind]
        try:
            convert(file, converted, progress)
        except CollectionError as error:
            raise Invalid([f"{called} {error}"]) from error
        converted.replace(self._folder / (name := f"{file_digest(converted)}.{suffix}"))
        self._names.add(name)
        if kind is not MediaKind.SUBTITLES and file != self._store.path(file.name):
            self._hold_original(file, kind, name)
        return name

    def _hold_original(self, file: Path, kind: MediaKind, stored: str) -> None:
        copy = shutil.copyfile(file, self._folder / "received")
        if (digest := file_digest(copy)) != MediaStore.hash_of(stored):
            self._originals[copy.replace(self._folder / f"{digest}.{_usual_suffix(file, kind)}")] = [stored]

    def _convert_once(self, file: Path, given: str, called: str) -> str:
        if file == self._store.path(given):
            return given
        note = self._store.conversion_note(given)
        if note.is_file() and self._store.holds(name := note.read_text()):
            return name
        name = self.convert(file, kind_of(given), called, unwatched)
        disk.write(note, name.encode())
        return name

    def keep(self) -> None:
        while self._names:
            name = self._names.pop()
            self._store.adopt(self._folder / name, name)
        while self._originals:
            self._store.originals.adopt(*self._originals.popitem())

    def _copy(self, file: Path, name: str) -> str:
        """Checking an SVG again would slow a first start by seconds."""
        copy = shutil.copyfile(file, self._folder / "prepared")
        if file_digest(copy) != MediaStore.hash_of(name):
            raise Invalid([f"{file}: changed while it was being read; try again"])
        copy.replace(self._folder / name)
        self._names.add(name)
        return name

    def _received(self, stream: Path | IO[bytes]) -> Path:
        """A copy, which nobody can change between checking and storing."""
        file = self._folder / "received"
        if isinstance(stream, Path):
            formats.picture_format(stream)  # which refuses a heavy one uncopied
            return shutil.copyfile(stream, file)
        with file.open("wb") as copy:
            while chunk := stream.read(_CHUNK):
                if copy.tell() + len(chunk) > MAX_BYTES:
                    raise CollectionError(formats.too_heavy(MAX_BYTES))
                copy.write(chunk)
        return file


def picture_name(file: Path) -> str:
    """Check that the file is a whole picture within the limits, and name it by its content as given."""
    suffix = intake.check(file)
    return f"{file_digest(file)}.{suffix}"


def media_name(file: Path, kind: MediaKind) -> str:
    """A name by its content as given, after the checks that are quick."""
    match kind:
        case MediaKind.PICTURE:
            return picture_name(file)
        case MediaKind.RECORDING:
            suffix = recordings.checked_format(file)
        case MediaKind.FILM:
            films.check(file)
            suffix = "mp4"
        case MediaKind.SUBTITLES:
            subtitles.read_cues(file)
            suffix = "vtt"
    return f"{file_digest(file)}.{suffix}"


def _usual_suffix(file: Path, kind: MediaKind) -> str:
    """Of a film or a recording, by its content, so that a download opens in the right program."""
    with file.open("rb") as opened:
        start = opened.read(64)
    match reader := recordings.sniffed(file):
        case "mov" if kind is MediaKind.RECORDING:
            return "m4a"
        case "mov" if start[4:8] == b"ftyp" and start[8:10] != b"qt":
            return "mp4"
        case "matroska":
            return "webm" if b"webm" in start else "mkv"
    return reader or "bin"


@lru_cache(maxsize=256)
def _words(stored: Path) -> str:
    return "\n".join(each.text for each in subtitles.paragraphs(subtitles.read_cues(stored)))


def _convert_subtitles(file: Path, out: Path, _: Progress) -> None:
    out.write_text(subtitles.webvtt(subtitles.read_cues(file)), "utf-8")
    if out.stat().st_size > subtitles.MAX_BYTES:  # UTF-8 can be longer than what came
        raise CollectionError(subtitles.TOO_HEAVY)


_CONVERSIONS = {
    MediaKind.FILM: (films.convert, "mp4"),
    MediaKind.RECORDING: (recordings.convert, "mp3"),
    MediaKind.SUBTITLES: (_convert_subtitles, "vtt"),
}


def kind_of(name: str) -> MediaKind:
    """Of a stored file."""
    if recordings.is_recording(name):
        return MediaKind.RECORDING
    return {"mp4": MediaKind.FILM, "vtt": MediaKind.SUBTITLES}.get(name.rpartition(".")[2], MediaKind.PICTURE)


def split_page(written: str) -> tuple[str, int | None]:
    """A document names one page of a file so: cards.pdf#page=3."""
    found = _PAGE.fullmatch(written)
    return (found[1], int(found[2])) if found else (written, None)


def _with_pages(record: Record, image: Image, count: int) -> Record:
    """Each page has the picture's credit, rights and content notes."""
    pages = [image.model_copy(update={"file": f"{image.file}#page=1"})]
    for page in range(2, count + 1):
        changes = {"id": f"{image.id[:70]}-page-{page}", "file": f"{image.file}#page={page}", "alt": ""}
        pages.append(image.model_copy(update=changes))
    first, *others = (Target(kind="image", id=each.id) for each in pages)
    notes = tuple(
        note.model_copy(update={"targets": (*note.targets, *others)}) if first in note.targets else note
        for note in record.notes
    )
    images = tuple(page for each in record.images for page in (pages if each is image else [each]))
    return record.model_copy(update={"images": images, "notes": notes})
