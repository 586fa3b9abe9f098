"""Tell a recording's format by its content, and refuse what the kiosk's SDL2_mixer would not play."""

import re
import struct
from pathlib import Path

from collection.errors import CollectionError

MAX_BYTES = 50_000_000
MAX_MINUTES = 10
MEDIA_TYPES = {"wav": "audio/wav", "mp3": "audio/mpeg", "ogg": "audio/ogg", "flac": "audio/flac"}

_MP3_SYNC = rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]"  # layer III of MPEG 2.5, 2 or 1
_MAGIC = {"wav": rb"RIFF....WAVE", "mp3": rb"ID3|" + _MP3_SYNC, "ogg": rb"OggS", "flac": rb"fLaC"}
_PCM_BITS = {1: (8, 16, 24, 32), 3: (32,)}  # by format tag: whole numbers, or floating point
_EXTENSIBLE = 0xFFFE
_MPEG_1_KILOBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
_MPEG_2_KILOBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)
_MOST_BLOCKS = 1000  # of other things, before the sound or in the midst of it


def is_recording(name: str) -> bool:
    """Whether a stored name is a recording's."""
    return name.rpartition(".")[2] in MEDIA_TYPES


def sniffed(file: Path) -> str | None:
    with file.open("rb") as opened:
        start = opened.read(12)
    return next((suffix for suffix, magic in _MAGIC.items() if re.match(magic, start, re.DOTALL)), None)


def checked_format(file: Path) -> str:
    """The suffix that it is stored with. The sound itself is not decoded."""
    if (suffix := sniffed(file)) is None:
        raise CollectionError("is not a WAV, MP3, Ogg Vorbis or FLAC recording; save it as one of those")
    if file.stat().st_size > MAX_BYTES:
        raise CollectionError(f"is over the limit of {MAX_BYTES // 1_000_000} MB; save it as MP3")
    try:
        seconds = {"wav": _wav, "mp3": _mp3, "ogg": _ogg, "flac": _flac}[suffix](file.read_bytes())
    except (struct.error, ValueError, LookupError, ZeroDivisionError) as error:
        raise CollectionError("is damaged or cut short; save the recording again") from error
    if seconds <= 0:
        raise CollectionError("holds no sound; record it again")
    if seconds > MAX_MINUTES * 60:
        raise CollectionError(f"is over the limit of {MAX_MINUTES} minutes; shorten it")
    return suffix


def _wav(data: bytes) -> float:
    at, chunks = 12, {}
    for _ in range(_MOST_BLOCKS):
        name, size = struct.unpack_from("<4sI", data, at)
        chunks[name] = at + 8
        if name == b"data":
            break
        at += 8 + size + size % 2
    tag, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", data, chunks[b"fmt "])
    if tag == _EXTENSIBLE:
        (tag,) = struct.unpack_from("<H", data, chunks[b"fmt "] + 24)
    if bits not in _PCM_BITS.get(tag, ()):
        raise CollectionError("is a kind of WAV that is not supported; save it as 16-bit PCM, or as MP3")
    if chunks[b"data"] + size > len(data):
        raise ValueError
    return _seconds(size * 8 // (channels * bits), rate, channels)


def _mp3(data: bytes) -> float:
    at, seconds, heard, gaps = 0, 0.0, 0, 0
    if data.startswith(b"ID3"):  # its length has seven bits to a byte
        at = 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(data[6:10])))
    start, sync = at, re.compile(_MP3_SYNC + rb"..", re.DOTALL)
    while gaps < _MOST_BLOCKS and seconds <= MAX_MINUTES * 60 and (found := sync.search(data, at)):
        version, settings = found[0][1] >> 3 & 3, found[0][2]
        kilobits = (_MPEG_1_KILOBITS if version == 3 else _MPEG_2_KILOBITS)[settings >> 4]
        rate = (44100, 48000, 32000, 0)[settings >> 2 & 3] // {3: 1, 2: 2, 0: 4}[version]
        samples = 1152 if version == 3 else 576
        length = samples * 125 * kilobits // rate + (settings >> 1 & 1) if rate and kilobits else 0
        # Any bytes can look like one frame, but seldom like two in a row.
        if length and (sync.match(data, found.start() + length) or (heard and found.start() == at)):
            at, seconds, heard = found.start() + length, seconds + samples / rate, heard + length
        else:
            at, gaps = found.start() + 1, gaps + 1
    if seconds <= MAX_MINUTES * 60 and (not heard or heard < (len(data) - start) / 2):
        raise ValueError
    return seconds


def _ogg(data: bytes) -> float:
    first = 27 + data[26]
    if data[first : first + 7] != b"\x01vorbis":
        raise CollectionError(
            "is an Ogg file, such as Opus, that is not Vorbis; save it as MP3 or Ogg Vorbis"
        )
    channels, rate = struct.unpack_from("<BI", data, first + 11)
    at, is_last = 0, False
    while not is_last:
        magic, _, flags, samples, segments = struct.unpack_from("<4sBBq12xB", data, at)
        at, is_last = at + 27 + segments + sum(data[at + 27 : at + 27 + segments]), bool(flags & 4)
        if magic != b"OggS" or at > len(data):
            raise ValueError
    return _seconds(samples, rate, channels)


def _flac(data: bytes) -> float:
    at = 4
    for _ in range(_MOST_BLOCKS):
        (block,) = struct.unpack_from(">I", data, at)
        at += 4 + (block & 0xFFFFFF)
        if block >> 31:
            break
    if data[4] & 0x7F or data[at : at + 2] not in (b"\xff\xf8", b"\xff\xf9"):
        raise ValueError
    (stream,) = struct.unpack_from(">Q", data, 18)
    return _seconds(stream & (1 << 36) - 1, stream >> 44, (stream >> 41 & 7) + 1)


def _seconds(samples: int, rate: int, channels: int) -> float:
    if not (1 <= channels <= 8 and 8000 <= rate <= 192_000):
        raise CollectionError("has an unusual sample rate or number of channels; save it as 44.1 kHz stereo")
    return samples / rate
