"""Convert any recording once, to an MP3 with no tags, which browsers and every version of the kiosk play."""

import re
from collections.abc import Iterator
from mmap import ACCESS_READ, mmap
from pathlib import Path
from shutil import copyfile
from typing import Any

from collection.catalogue import transcoding
from collection.catalogue.transcoding import Progress
from collection.errors import CollectionError

MAX_HOURS = 2
# Earlier versions stored the last three as they came.
MEDIA_TYPES = {"mp3": "audio/mpeg", "wav": "audio/wav", "ogg": "audio/ogg", "flac": "audio/flac"}

_MAGIC = {
    "wav": rb"(RIFF|RF64)....WAVE",
    "mp3": rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "ogg": rb"OggS",
    "flac": rb"fLaC",
    **transcoding.CONTAINERS,
}
_BITS = {"mono": 96_000, "stereo": 160_000}  # in a second, and steady, so that a seek is exact
_LONGEST = MAX_HOURS * 3600 + 1
_UNSTATED = 0xFFFFFFFF
_DAMAGED = "is damaged or cut short; save the recording again"
_TOO_LONG = f"is over the limit of {MAX_HOURS} hours; shorten it, or cut it into parts"


def is_recording(name: str) -> bool:
    """Whether a stored name is a recording's."""
    return name.rpartition(".")[2] in MEDIA_TYPES


def sniffed(file: Path) -> str | None:
    """The name of FFmpeg's reader for it."""
    with file.open("rb") as opened:
        start = opened.read(12)
    return next((reader for reader, magic in _MAGIC.items() if re.match(magic, start, re.DOTALL)), None)


def checked_format(file: Path) -> str:
    """Quickly, by its headers. Gives the suffix of its name until it is converted."""
    with transcoding.opened(file, reader := _reader(file), _DAMAGED) as container:
        _sound(container, reader)
    return reader if reader in MEDIA_TYPES else "mp3"


def has_tags(file: Path) -> bool:
    """Whether it says anything but which program encoded it."""
    if _is_bare_mp3(file):
        return False
    with transcoding.opened(file, _reader(file), _DAMAGED) as container:
        said = {key.lower() for each in (container, *container.streams) for key in each.metadata}
        return bool(said - {"encoder"}) or len(container.streams) > 1


def convert(file: Path, out: Path, progress: Progress) -> None:
    """All of the sound is decoded. A recording that is already in the stored form is kept as it is."""
    with transcoding.opened(file, reader := _reader(file), _DAMAGED) as container:
        sound = _sound(container, reader)
        frames = _frames(file, reader, container, sound, progress)
        if _is_bare_mp3(file):
            for _ in frames:
                pass
            copyfile(file, out)
        else:
            _encode(frames, "mono" if sound.channels == 1 else "stereo", out)


def _reader(file: Path) -> str:
    if (reader := sniffed(file)) is None:
        raise CollectionError("is not a WAV, MP3, M4A, Ogg or FLAC recording; save it as one of those")
    return reader


def _sound(container: Any, reader: str) -> Any:
    if transcoding.moving_pictures(container):
        raise CollectionError("is a film; add it as a film, or save its sound alone")
    if not container.streams.audio:
        raise CollectionError(_DAMAGED)
    if (sound := next((each for each in container.streams.audio if each.codec_context), None)) is None:
        raise CollectionError("has a kind of sound that is not supported; save it as WAV or MP3")
    if not sound.sample_rate:
        raise CollectionError(_DAMAGED)
    if not (1 <= sound.channels <= 8 and 8000 <= sound.sample_rate <= 384_000):
        raise CollectionError("has an unusual sample rate or number of channels; save it as 44.1 kHz stereo")
    seconds = (container.duration or 0) / 1e6
    if seconds > _LONGEST and reader == "mp3":  # FFmpeg may have guessed, from its first few frames
        seconds = sum(each.duration or 0 for each in container.demux(sound)) * sound.time_base
        container.seek(0)
    if seconds > _LONGEST:
        raise CollectionError(_TOO_LONG)
    return sound


def _frames(file: Path, reader: str, container: Any, sound: Any, progress: Progress) -> Iterator[Any]:
    if reader == "flac":
        sound.codec_context.options = {"err_detect": "crccheck+explode"}
    sizes, start, samples = list[int](), 0, 0
    total = max(1, round((container.duration or 0) / 1e6))
    for packet in container.demux(sound):
        start = start or packet.pos or 0
        sizes += [packet.size] if packet.size else []
        for frame in packet.decode():
            samples += frame.samples
            yield frame
        if samples > _LONGEST * sound.sample_rate:
            raise CollectionError(_TOO_LONG)
        progress(min(total, samples // sound.sample_rate), total)
    with file.open("rb") as opened, mmap(opened.fileno(), 0, access=ACCESS_READ) as data:
        if _is_cut_short(reader, data, start, sizes) or (
            reader == "flac" and samples < (sound.duration or 0)
        ):
            raise CollectionError(_DAMAGED)
    if not samples:
        raise CollectionError("holds no sound; record it again")


def _encode(frames: Iterator[Any], layout: str, out: Path) -> None:
    import av

    with av.open(
        str(out), "w", "mp3", container_options={"id3v2_version": "0", **transcoding.NO_TAGS}
    ) as mp3:
        stream: Any = mp3.add_stream(
            "libmp3lame", 44100, layout=layout, bit_rate=_BITS[layout], format="s16p"
        )
        for frame in frames:
            frame.pts = None  # they follow one another, whatever the file's own clock says
            mp3.mux(stream.encode(frame))
        mp3.mux(stream.encode(None))


def _is_bare_mp3(file: Path) -> bool:
    """Whether its first frame says that its rate is steady, and that the frames fill the file."""
    with file.open("rb") as opened:
        stated = re.match(rb"\xff.{12,35}Info\0\0\0\x0f....(....)", opened.read(64), re.DOTALL)
    return bool(stated and int.from_bytes(stated[1]) == file.stat().st_size)


def _is_cut_short(reader: str, data: mmap, start: int, sizes: list[int]) -> bool:
    """FFmpeg decodes these as far as they go and says nothing, so a story would stop in mid-sentence.

    The sound is at `start`, in packets of these `sizes`.
    """
    if reader == "wav":
        stated_bytes = int.from_bytes(data[start - 4 : start], "little")
        return bool(sizes) and stated_bytes != _UNSTATED and start + stated_bytes > len(data)
    if reader == "ogg":
        page = data[data.rfind(b"OggS\0") :]
        if len(page) < 27 or not page[5] & 4:  # which marks the last page
            return True
        return len(page) < 27 + page[26] + sum(page[27 : 27 + page[26]])
    if reader == "mp3":
        # Most say how many frames they have. Unless it says "Xing", they are usually all of one size.
        stated = re.search(
            rb"(Xing|Info)\0\0\0[\x01\x03\x07\x0b\x0f](....)", data[max(0, start - 1500) : start], re.DOTALL
        )
        if stated and len(sizes) + 1 < int.from_bytes(stated[2]):
            return True
        is_steady = len(sizes) > 9 and not (stated and stated[1] == b"Xing")
        return is_steady and max(sizes[:-1]) - min(sizes[:-1]) <= 1 and sizes[-1] < min(sizes[:-1]) - 1
    return False
