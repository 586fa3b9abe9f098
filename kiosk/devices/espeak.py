"""Speech from espeak-ng. Every call waits for a process, so keep them off the frame loop."""

import io
import re
import subprocess
import wave
from functools import cache

from collection.model.language import fallbacks
from kiosk.devices.pronunciation import runs

# espeak-ng's own choice for Chinese turns each character into pinyin, then reads that as English.
_PREFERRED = {"en": "en-gb", "zh": "cmn-latn-pinyin"}
_PATIENCE = 20


def voice_for(language: str) -> str | None:
    """None where espeak-ng is missing, or cannot speak the language."""
    codes = *fallbacks(language, ""), language.partition("_")[0]  # a voice reads either script
    wanted = (_PREFERRED.get(each, each.replace("_", "-").lower()) for each in codes)
    return next((_voices()[each] for each in wanted if each in _voices()), None)


def synthesise(text: str, language: str, words_a_minute: int) -> bytes | None:
    """A WAV file."""
    if not (streams := _read(text, language, "--stdout", "-s", str(words_a_minute))):
        return None
    # Written to a pipe, a stream's header gives no true length.
    joined = io.BytesIO()
    with wave.open(joined, "wb") as whole:
        for stream in streams:
            with wave.open(io.BytesIO(stream)) as source:
                if not whole.tell():
                    whole.setparams(source.getparams()._replace(nframes=0))
                whole.writeframes(source.readframes(len(stream)))
    return joined.getvalue()


def phonemes(text: str, language: str) -> str:
    """What `synthesise` says, in the International Phonetic Alphabet."""
    return b" ".join(_read(text, language, "-q", "--ipa")).decode(errors="replace")


def _read(text: str, language: str, *options: str) -> list[bytes]:
    """A process for each voice, since after a change of voice in SSML espeak-ng reads Chinese as English."""
    found = runs(text, language, voice_for)
    voiced = [(run.text, voice) for run in found if (voice := voice_for(run.language))]
    outputs = []
    for count, (words, voice) in enumerate(voiced, 1):
        no_pause = ["-z"] if count < len(voiced) else []
        # Without --stdin it splits a word every 1,000 bytes.
        outputs.append(_espeak(*options, *no_pause, "--stdin", "-b", "1", "-v", voice, text=words))
    return [output for output in outputs if output]


@cache
def _voices() -> dict[str, str]:
    """By language tag. A voice lists other tags that it serves, each with a rank, in brackets."""
    rows = _espeak("--voices").decode(errors="replace").splitlines()[1:]
    others = [
        (int(rank), tag, row.split()[1])
        for row in rows
        for tag, rank in re.findall(r"\(([a-z-]+) (\d+)\)", row)
    ]
    voices = {tag: voice for _, tag, voice in sorted(others, reverse=True)}
    return voices | {row.split()[1].lower(): row.split()[1] for row in rows}


def _espeak(*arguments: str, text: str = "") -> bytes:
    try:
        command = ["espeak-ng", *arguments]
        return subprocess.run(command, input=text.encode(), capture_output=True, timeout=_PATIENCE).stdout
    except (OSError, subprocess.TimeoutExpired):
        return b""
