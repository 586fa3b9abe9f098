"""Convert any film once, to an H.264 and AAC MP4 that kiosks and browsers play, with no metadata."""

import hashlib
import re
import struct
from fractions import Fraction
from pathlib import Path
from shutil import copyfile
from typing import Any

from collection import playable
from collection.catalogue import transcoding
from collection.catalogue.transcoding import Progress, filtered, filters
from collection.errors import CollectionError

MAX_MINUTES = 60
MAX_PIXELS = 8192 * 4320
LONG_SIDE, SHORT_SIDE, MOST_FRAMES = 1920, 1080, 30  # of the stored film, which may stand upright
STORED_BYTES = 1_800_000_000  # of its pictures. With its sound, it is within what a kiosk will fetch

_MOST_BITS, _SOUND_BITS = 8_000_000, 128_000  # in a second
_HDR = (16, 18)  # FFmpeg's numbers for PQ and HLG
_BT709, _UNSTATED = 1, 2
_SEAL = struct.pack(">I4s", 40, b"free")  # and the SHA-256 of all before it
_DAMAGED = "is damaged or cut short; copy or export the film again"
_TOO_LONG = f"is over the limit of {MAX_MINUTES} minutes; shorten it, or cut it into parts"
_EXPORT = "export it as an MP4 with H.264 video and AAC sound"


def sniffed(file: Path) -> str | None:
    """The name of FFmpeg's reader for it."""
    with file.open("rb") as opened:
        start = opened.read(12)
    return next(
        (name for name, magic in transcoding.CONTAINERS.items() if re.match(magic, start, re.S)), None
    )


def check(file: Path) -> None:
    """Quickly, by its size, its headers and its first picture."""
    _Source(file)


def convert(file: Path, out: Path, progress: Progress) -> None:
    """A film that was converted before, as in an exported pack, is kept as it is."""
    source = _Source(file)
    if source.is_stored_form and _is_sealed(file):
        copyfile(file, out)
        return
    _encode(source, out, progress)
    seal(out, _poster(out))


def seal(film: Path, poster: bytes) -> None:
    """Add its poster, and then the mark by which a stored film is known."""
    with film.open("ab") as written:
        written.write(
            struct.pack(">I4s", 8 + len(playable.POSTER + poster), b"free") + playable.POSTER + poster
        )
        written.flush()
        written.write(_seal(film, written.tell()))


class _Source:
    def __init__(self, file: Path) -> None:
        if (reader := sniffed(file)) is None:
            raise CollectionError(f"is not an MP4, MOV or WebM film; {_EXPORT}")
        self.file, self.reader = file, reader
        with transcoding.opened(file, reader, _DAMAGED) as container:
            video, _ = _streams(container)
            if video.width * video.height > MAX_PIXELS:
                raise CollectionError("has a picture larger than 8K; export it at 1080p")
            self.start = (container.start_time or 0) / 1e6
            self.seconds = (container.duration or 0) / 1e6
            if self.seconds > MAX_MINUTES * 60 + 1:
                raise CollectionError(_TOO_LONG)
            if (first := next(container.decode(video), None)) is None:
                raise CollectionError(_DAMAGED)
            if not self.seconds:  # as a browser records it
                ends = (each.pts * each.time_base for each in container.demux(video) if each.pts)
                self.seconds = float(max(ends, default=0)) - self.start
                if self.seconds > MAX_MINUTES * 60 + 1:
                    raise CollectionError(_TOO_LONG)
            self.rate = _steady_rate(video.guessed_rate)
            turns = _upright(first)
            across = first.width * float(video.sample_aspect_ratio or 1)
            scale = min(1, LONG_SIDE / max(across, first.height), SHORT_SIDE / min(across, first.height))
            w, h = (max(2, round(side * scale) // 2 * 2) for side in (across, first.height))
            self.size = (h, w) if any("transpose" in each for each in turns) else (w, h)
            self.steps = [
                *(["bwdif=mode=send_frame"] if first.interlaced_frame else []),
                f"setpts=PTS-({self.start})/TB",
                f"fps=fps={self.rate}:start_time=0",
                *_sized_and_coloured(first, w, h),
                *turns,
                "setsar=1",
                "sidedata=mode=delete",
            ]
            shape = video.codec_context.name, first.format.name, first.width, first.height
            self.is_stored_form = not turns and shape == ("h264", "yuv420p", w, h)


def _streams(container: Any) -> tuple[Any, Any]:
    """Its pictures, and its sound or None. A phone may add a track of spatial sound that only it can read."""
    if not (videos := transcoding.moving_pictures(container)):
        raise CollectionError("has no picture; if it is only sound, add it as a recording")
    if videos[0].codec_context is None:
        raise CollectionError(f"has a kind of video that is not supported; {_EXPORT}")
    sounds = [each for each in container.streams.audio if each.codec_context]
    if container.streams.audio and not sounds:
        raise CollectionError(f"has a kind of sound that is not supported; {_EXPORT}")
    usual = (each for each in sounds if each.disposition.default in each.disposition)
    return videos[0], next(usual, sounds[0] if sounds else None)


def _steady_rate(rate: Fraction | None) -> Fraction:
    """Every second frame of 50 or 60, so that motion stays even."""
    rate = rate if rate and 10 <= rate <= 240 else Fraction(MOST_FRAMES)
    while rate > MOST_FRAMES + 1:
        rate /= 2
    return rate


def _upright(frame: Any) -> list[str]:
    """A phone stores its picture as the sensor saw it, with a matrix that turns or mirrors it."""
    if (matrix := frame.side_data.get("DISPLAYMATRIX")) is None:
        return []
    a, b, _, c, d = struct.unpack_from("5i", bytes(matrix))
    turned, across, down = (["transpose=cclock_flip"], c, b) if abs(b) > abs(a) else ([], a, d)
    return turned + ["hflip"] * (across < 0) + ["vflip"] * (down < 0)


def _sized_and_coloured(frame: Any, w: int, h: int) -> list[str]:
    usual = "out_color_matrix=bt709:out_range=tv"
    if frame.color_trc in _HDR:  # which a phone films by default, and which would look washed out
        mapped = f"scale={usual}:out_primaries=bt709:out_transfer=bt709:intent=perceptual"
        return [f"scale={w}:{h}", "format=yuv420p10le", mapped, "format=yuv420p"]
    assumed = ":in_color_matrix=bt709" if frame.colorspace == _UNSTATED and frame.height > 576 else ""
    return [f"scale={w}:{h}:{usual}{assumed}", "format=yuv420p"]


def _encode(source: _Source, out: Path, progress: Progress) -> None:
    import av

    with (
        transcoding.opened(source.file, source.reader, _DAMAGED) as container,
        av.open(
            str(out), "w", "mp4", container_options={"movflags": "+faststart", **transcoding.NO_TAGS}
        ) as film,
    ):
        video, sound = _streams(container)
        video.thread_type = "AUTO"
        routes = {video: (filters(video, *source.steps), _add_pictures(film, source))}
        if sound:
            # Gaps are filled with silence, so that the sound stays in step.
            in_step = "aresample=48000:async=1:first_pts=0:rematrix_maxval=1"
            steps = f"asetpts=PTS-({source.start})/TB", in_step, "aformat=fltp:channel_layouts=stereo"
            heard = film.add_stream(
                "aac", 48000, {"aac_coder": "fast"}, layout="stereo", bit_rate=_SOUND_BITS
            )
            routes[sound] = filters(sound, *steps), heard
        reached, total = 0.0, max(1, round(source.seconds))

        def write(stream: Any, frame: Any) -> None:
            graph, encoder = routes[stream]
            for ready in filtered(graph, frame):
                progress(min(total, int(reached)), total)
                if stream is video:
                    ready.pict_type = 0  # or the source's key frames would be copied
                film.mux(encoder.encode(ready))

        for packet in container.demux(*routes):
            for frame in packet.decode():
                reached = max(reached, (getattr(frame, "time", 0) or 0) - source.start)
                if reached > MAX_MINUTES * 60 + 1:
                    raise CollectionError(_TOO_LONG)
                write(packet.stream, frame)
        for stream, (_, encoder) in routes.items():
            write(stream, None)
            film.mux(encoder.encode(None))


def _add_pictures(film: Any, source: _Source) -> Any:
    most = str(min(_MOST_BITS, int(8 * STORED_BYTES / max(1, source.seconds))))
    key_frames = str(round(2 * source.rate))  # so that a seek decodes two seconds at most
    options = {"preset": "veryfast", "crf": "21", "maxrate": most, "bufsize": most, "g": key_frames}
    stream = film.add_stream("libx264", source.rate, options)
    stream.width, stream.height = source.size
    stream.pix_fmt, stream.thread_type = "yuv420p", "FRAME"
    encoder = stream.codec_context
    encoder.colorspace = encoder.color_primaries = encoder.color_trc = _BT709
    encoder.color_range = 1  # as on television
    return stream


def _poster(film: Path) -> bytes:
    """From a tenth of the way in, since many open on black."""
    import pyvips

    with transcoding.opened(film, "mov", _DAMAGED) as container:
        container.seek(wanted := (container.duration or 0) // 10)
        frame = None
        for frame in container.decode(video=0):
            if frame.time * 1e6 >= wanted:
                break
        if frame is None:
            raise CollectionError(_DAMAGED)
        [plane] = frame.reformat(format="rgba", src_colorspace="ITU709").planes
        rows = pyvips.Image.new_from_memory(bytes(plane), plane.line_size // 4, plane.height, 4, "uchar")
        picture = rows.crop(0, 0, plane.width, plane.height)[:3].copy(interpretation="srgb")
        return bytes(picture.thumbnail_image(1280, size="down").jpegsave_buffer(Q=82, keep="none"))


def _seal(file: Path, size: int) -> bytes:
    digest = hashlib.sha256()
    with file.open("rb") as opened:
        while piece := opened.read(min(1 << 20, size - opened.tell())):
            digest.update(piece)
    return _SEAL + digest.digest()


def _is_sealed(file: Path) -> bool:
    """Any change, such as adding a location, breaks the seal."""
    with file.open("rb") as opened:
        size = opened.seek(max(0, file.stat().st_size - 40))
        end = opened.read()
    return end.startswith(_SEAL) and end == _seal(file, size)
