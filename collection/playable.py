"""A stored film's poster, and a film's or recording's length, read without PyAV, which is slow to import.

They are in the file itself, so they follow it through covers, rights, packs and backups.
"""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

POSTER = b"poster"  # starts a `free` box, which players pass over. A JPEG follows
_MP3_RATES = {3: (44100, 48000, 32000), 2: (22050, 24000, 16000), 0: (11025, 12000, 8000)}  # by version


class Mp4Box(NamedTuple):
    kind: bytes
    start: int  # of its content
    end: int


def mp4_boxes(file: IO[bytes], at: int = 0) -> Iterator[Mp4Box]:
    """The file is at each one's content as it is given."""
    while file.seek(at) == at and len(head := file.read(8)) == 8:
        size, kind = struct.unpack(">I4s", head)
        size = int.from_bytes(file.read(8)) if size == 1 else size
        if not 8 <= size < 1 << 40:
            return
        yield Mp4Box(kind, file.tell(), at := at + size)


def poster(film: Path) -> bytes | None:
    """A JPEG of one of its frames."""
    with film.open("rb") as file:
        for box in mp4_boxes(file):
            if box.kind == b"free" and file.read(len(POSTER)) == POSTER:
                return file.read(box.end - file.tell())
    return None


def length(stored: Path) -> float:
    """In seconds. It is 0 for a recording from before they were all converted to MP3."""
    with stored.open("rb") as file:
        start = file.read(64)
        if start[:1] == b"\xff" and (at := start.find(b"Info")) > 0:
            version = start[1] >> 3 & 3
            samples = int.from_bytes(start[at + 8 : at + 12]) * (1152 if version == 3 else 576)
            return samples / _MP3_RATES[version][start[2] >> 2 & 3]
        for box in mp4_boxes(file) if start[4:8] == b"ftyp" else ():
            if box.kind == b"moov":
                kind, in_a_second, ticks = struct.unpack(">4x4s12xII", file.read(28))
                return float(ticks / in_a_second) if kind == b"mvhd" and in_a_second else 0
    return 0
