"""Half a second of a 440 Hz tone, in each format."""

import math
import wave
from io import BytesIO
from pathlib import Path


def wav(seconds=0.5, rate=8000):
    file = BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, rate, 0, "NONE", ""))
        second = bytes(128 + round(40 * math.sin(math.tau * 440 * n / rate)) for n in range(rate))
        sound.writeframes((second * math.ceil(seconds))[: round(seconds * rate)])
    return file.getvalue()


TONES = {file.suffix[1:]: file.read_bytes() for file in Path(__file__).with_name("recordings").iterdir()}
OPUS = TONES.pop("opus")
TONES = dict(sorted((TONES | {"wav": wav()}).items()))
