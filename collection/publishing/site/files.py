"""The files of a site, gathered before any is put in place, so that a failure leaves the old site whole."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from collection import playable, subtitles
from collection.catalogue import recordings
from collection.catalogue.pictures.thumbnails import thumbnail
from collection.design.scans import aspect
from collection.releases.layout import digest
from collection.releases.rights import is_our_drawing
from collection.releases.view import ExhibitionView

_NAME = 20  # hexadecimal digits


class Picture(NamedTuple):
    address: str
    source: Path

    @property
    def shape(self) -> float:
        return round(aspect(self.source), 4)


class Files:
    """Addresses are from the top of the site. A picture's or a film's is a hash, which tells nothing."""

    def __init__(self, view: ExhibitionView, scratch: Path, thumbnails: Path) -> None:
        self.sources: dict[str, Path] = {}
        self.last_day: date | None = None  # of the licence that ends first
        self._view, self._scratch, self._thumbnails = view, scratch, thumbnails

    def write(self, address: str, content: str | bytes) -> str:
        if address not in self.sources:
            file = self.sources[address] = self._scratch / str(len(self.sources))
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return address

    def picture(self, stored: Path, size: int) -> Picture:
        """A copy without metadata. Only our own SVG goes as it is, since any other might hold a script."""
        if is_our_drawing(stored.name):
            return Picture(self.whole(stored), stored)
        address = f"files/{stored.stem[:_NAME]}-{size}.webp"
        if address not in self.sources:
            self._use(address, stored, thumbnail(stored, self._thumbnails, size))
        return Picture(address, self.sources[address])

    def whole(self, stored: Path) -> str:
        """A release from an earlier version may hold a recording with its tags, which are left behind."""
        address, source = f"files/{stored.stem[:_NAME]}{stored.suffix}", stored
        if recordings.is_recording(stored.name) and recordings.has_tags(stored):
            address, source = f"files/{stored.stem[:_NAME]}.mp3", self._scratch / f"{stored.stem}.mp3"
            if address not in self.sources:
                recordings.convert(stored, source, lambda *_: None)
        return self._use(address, stored, source)

    def made(self, content: bytes, suffix: str) -> str:
        return self.write(f"files/{digest(content)[:_NAME]}.{suffix}", content)

    def poster(self, film: Path) -> str:
        frame = playable.poster(film)
        return self.made(frame, "jpg") if frame else ""

    def subtitles(self, cues: list[subtitles.Cue]) -> str:
        return self.made(subtitles.webvtt(cues).encode(), "vtt")

    def _use(self, address: str, stored: Path, source: Path) -> str:
        self.sources[address] = source
        self.last_day = min(
            filter(None, (self.last_day, self._view.rights_in(stored.name).until)), default=None
        )
        return address
