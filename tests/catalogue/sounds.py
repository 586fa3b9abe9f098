"""Half a second of a 440 Hz tone, in each format, and longer noise."""

import math
import random
import wave
from io import BytesIO
from pathlib import Path

import av


def wav(seconds=0.5, rate=8000):
    file = BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, rate, 0, "NONE", ""))
        second = bytes(128 + round(40 * math.sin(math.tau * 440 * n / rate)) for n in range(rate))
        sound.writeframes((second * math.ceil(seconds))[: round(seconds * rate)])
    return file.getvalue()


def noise(format, codec, **options):
    """Three seconds, which is several pages or blocks in any format."""
    frame = av.AudioFrame(format="s16", layout="stereo", samples=3 * 44100)
    frame.planes[0].update(random.Random(1).randbytes(frame.planes[0].buffer_size))
    frame.sample_rate, frame.pts = 44100, 0
    with av.open(file := BytesIO(), "w", format=format, options=options) as container:
        container.metadata["comment"] = "Recorded at home in Bow"
        stream = container.add_stream(codec, rate=44100, options={"strict": "experimental"})
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


TONES = {file.suffix[1:]: file.read_bytes() for file in Path(__file__).with_name("recordings").iterdir()}
OPUS = TONES.pop("opus")
TONES = dict(sorted((TONES | {"wav": wav()}).items()))
