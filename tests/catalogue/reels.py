"""Short films as phones and editors make them: red at the top left, blue elsewhere, and a tone."""

import math
from fractions import Fraction
from functools import cache
from io import BytesIO

import av
import numpy as np

PLACE = "+51.5290-000.0550/"
SRT = """1
00:00:00,200 --> 00:00:01,000
We played every Sunday.

2
00:00:01,200 --> 00:00:02,000
I always won.
"""


@cache
def reel(
    format="mp4",
    codec="libx264",
    size=(64, 48),
    pixels="yuv420p",
    times=tuple(range(0, 1000, 40)),
    sound=("aac", "stereo"),
    sound_from=0,
    turn=0,
    hdr=False,
    **options,
):
    """`times` are in milliseconds. The green of the bottom right corner tells each frame's time."""
    with av.open(path := BytesIO(), "w", format=format, options=options) as film:
        film.metadata.update(location=PLACE, title="At home in Bow")
        quiet = {"x265-params": "log-level=none"} if codec == "libx265" else {}
        video = film.add_stream(codec, 25, quiet, width=size[0], height=size[1], pix_fmt=pixels)
        video.codec_context.time_base = Fraction(1, 1000)
        if hdr:
            video.codec_context.color_trc, video.codec_context.color_primaries = 18, 9
            video.codec_context.colorspace = 9
        if turn:
            video.set_display_rotation(turn)
        audio = sound and film.add_stream(sound[0], 48000, {"aac_coder": "fast"}, layout=sound[1])
        for ms in times:
            picture = np.full((size[1], size[0], 3), (20, 40, 200), np.uint8)
            picture[: size[1] // 2, : size[0] // 2] = 200, 30, 30
            picture[size[1] // 2 :, size[0] // 2 :, 1] = 40 + 200 * ms // (times[-1] + 1)
            frame = av.VideoFrame.from_ndarray(picture, "rgb24")
            frame.pts, frame.time_base = ms, Fraction(1, 1000)
            film.mux(video.encode(frame))
        film.mux(video.encode(None))
        if audio:
            wave = 0.3 * np.sin(np.arange(48 * (times[-1] + 40 - sound_from)) * math.tau * 440 / 48000)
            frame = av.AudioFrame.from_ndarray(wave.astype(np.float32)[None], "fltp", "mono")
            frame.sample_rate, frame.pts, frame.time_base = 48000, 48 * sound_from, Fraction(1, 48000)
            film.mux([*audio.encode(frame), *audio.encode(None)])
    return path.getvalue()
