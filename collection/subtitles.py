"""Read WebVTT and SRT as people save them, and write plain WebVTT. A cue's text is never markup."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from collection.errors import CollectionError
from collection.text_files import decoded

MAX_BYTES = 2_000_000
TOO_HEAVY = f"is over the limit of {MAX_BYTES // 1_000_000} MB for subtitles; shorten it"
MAX_CUE_CHARACTERS = 5_000

_TIME = r"(?:(\d{1,3}):)?([0-5]?\d):([0-5]?\d)(?:[.,](\d{1,3})\d{0,6})?"
_ARROW = r"(?:[-\u2013\u2014]{1,3} ?>|\u2192)"  # word processors make a dash or an arrow of -->
_TIMING = re.compile(rf"{_TIME}\s*{_ARROW}\s*{_TIME}(?:\s+\w+:\S+)*", re.ASCII)
_MEANT_AS_TIMING = re.compile(
    rf"\d\w*:.*{_ARROW}|.*{_ARROW}\s*\d+:\d|\d+:\d\d:\d\d[.,:]\d+(?!.*[^\W\d]{{2}})"
)
_ASIDE = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
# Only the tags that the two formats have. Anything else in angle brackets is somebody's words.
_STYLING = re.compile(
    r"</?(?:[biuc](?:\.[^\s<>]*)?|v|ruby|rt|(?:font|lang)(?:\s[^<>]*)?)>|<[\d:]+\.\d{3}>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,10};")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
_EXAMPLE = "00:01:02,500 --> 00:01:05,000"
_PAUSE, _USUAL_PARAGRAPH = 2, 400  # seconds, and characters


class Cue(NamedTuple):
    start: float  # seconds
    end: float
    text: str


def read_cues(file: Path) -> list[Cue]:
    if file.stat().st_size > MAX_BYTES:
        raise CollectionError(TOO_HEAVY)
    return cues(decoded(file.read_bytes())[0])


def cues(text: str) -> list[Cue]:
    """In the order in which they start. An error's message follows the file's name."""
    lines = [_CONTROL.sub("", each).strip() for each in re.split(r"\r\n?|\n", text)]
    found, voice = [], ""
    for number, timing, said in _entries(lines):
        start, end = _seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:])
        if end < start:
            raise CollectionError(f"has a subtitle at line {number} that ends before it starts; correct it")
        if len(words := "\n".join(said)) > MAX_CUE_CHARACTERS:
            raise CollectionError(
                f"has a subtitle of over {MAX_CUE_CHARACTERS:,} characters at line {number}; split it"
            )
        words, voice = _plain(words, voice)
        if words:
            found.append(Cue(start, end, words))
    if not found:
        raise CollectionError(f"has no subtitles; save it as WebVTT or SRT, with times such as {_EXAMPLE}")
    return sorted(found, key=lambda cue: cue.start)


def _entries(lines: list[str]) -> Iterator[tuple[int, re.Match[str], list[str]]]:
    """Each line of times, with its number and the lines that are said then."""
    is_webvtt = next(filter(None, lines), "").upper().startswith("WEBVTT")
    timings = {at: timing for at, line in enumerate(lines) if (timing := _timing(line, at + 1))}
    for count, (at, following) in enumerate(zip(timings, [*list(timings)[1:], None], strict=False), 1):
        said = lines[at + 1 : following]
        if following and said:
            # The next one's number or name, even where blank lines have been lost or doubled.
            last = max((n for n, line in enumerate(said) if line), default=0)
            is_adjacent, is_apart = last == len(said) - 1, last > 0 and not said[last - 1]
            is_name = is_adjacent and (said[last].isdecimal() or (is_webvtt and is_apart))
            if is_name or (not is_webvtt and is_apart and said[last] == str(count + 1)):
                del said[last]
        for n, line in enumerate(said[1:], 1):
            if is_webvtt and not said[n - 1] and _ASIDE.match(line):
                del said[n:]
                break
            if not said[n - 1] and line.isdecimal() and re.match(r"\d+:\d", "".join(said[n + 1 : n + 2])):
                raise _unreadable(said[n + 1], at + n + 3)
        yield at + 1, timings[at], list(filter(None, said))


def _timing(line: str, number: int) -> re.Match[str] | None:
    timing = _TIMING.fullmatch(" ".join(line[:300].split()))
    if not timing and _MEANT_AS_TIMING.match(line[:300]):
        raise _unreadable(line, number)
    return timing


def _unreadable(line: str, number: int) -> CollectionError:
    return CollectionError(
        f"has times that cannot be read at line {number}, “{shorten(line, 60)}”; write them as {_EXAMPLE}"
    )


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return float(f"{int(hours or 0) * 3600 + int(minutes) * 60 + int(seconds)}.{fraction or 0}")


def _plain(words: str, voice: str) -> tuple[str, str]:
    """The text, in which a speaker is named as they begin, and who spoke last."""

    def named(tag: re.Match[str]) -> str:
        nonlocal voice
        before, voice = voice, tag[1].strip()
        return f"{voice}: " if voice not in (before, "") else ""

    words = _STYLING.sub("", _VOICE.sub(named, re.sub(r"(?i)<br ?/?>", "\n", words)))
    words = _CONTROL.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), words))
    return "\n".join(
        filter(None, (re.sub(r"[ \t]+", " ", line).strip() for line in words.split("\n")))
    ), voice


def webvtt(all_cues: Iterable[Cue]) -> str:
    def stamp(seconds: float) -> str:
        whole, thousandths = divmod(round(seconds * 1000), 1000)
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{thousandths:03}"

    return "WEBVTT\n" + "".join(
        f"\n{stamp(cue.start)} --> {stamp(cue.end)}\n{html.escape(cue.text, quote=False)}\n"
        for cue in all_cues
    )


def paragraphs(all_cues: Iterable[Cue]) -> list[Cue]:
    """Joined for reading as a transcript. One ends at a pause, or at a sentence's end once it is long."""
    joined: list[Cue] = []
    for cue in all_cues:
        text, last = cue.text.replace("\n", " "), joined[-1] if joined else None
        most = _USUAL_PARAGRAPH * (1 if last and last.text[-1] in ".?!…。؟।" else 3)
        if last and cue.start - last.end < _PAUSE and len(last.text) < most:
            joined[-1] = Cue(last.start, cue.end, f"{last.text} {text}")
        else:
            joined.append(cue._replace(text=text))
    return joined


def clock(seconds: float) -> str:
    """As a player shows it: 0:07, 12:30 or 1:02:03."""
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"
