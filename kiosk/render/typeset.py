"""All text is shaped and wrapped here, by Pango. Safe on any thread."""

import math
import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cache
from html import escape
from itertools import product

import pyvips

from collection.design.typefaces import EAST_ASIAN, SANS, SERIF, noto_name
from collection.interface.locales import is_right_to_left, script_of
from collection.model.language import InLanguage

_PANGO_UNITS = 1024
_SHRINKING = (1, 0.92, 0.84, 0.76, 0.68)
_LONGEST_WORD = 20
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+")  # Thai, Lao, Burmese, Khmer
_SKIN_TONES = re.compile("[\U0001f3fb-\U0001f3ff]")  # after an emoji in one colour, each is a shaded square
_LONGER_THAN_A_WORD = re.compile(r"[^\s\u200b]{60}")
_BINDING = ("pl", "cs", "sk")  # whose printers leave no word of one letter at the end of a line
_AFTER_ONE_LETTER = re.compile(r"(?<=(?<![^\s(„])[aikosuvwz]) ", re.IGNORECASE)


@dataclass(frozen=True)
class Setting:
    """How to set some text. Lengths are in pixels."""

    text: str
    language: str
    family: str
    size: float
    leading: float
    width: int
    bold: bool = False
    centred: bool = False
    break_words: bool = False
    features: str = ""  # OpenType's, such as lnum
    shrinks: bool = True  # to fit


@dataclass(frozen=True)
class Ink:
    """A mask cropped to the ink, `top` below the top of lines that stand `height` high."""

    mask: pyvips.Image
    top: int
    height: int


@dataclass(frozen=True)
class _Script:
    """What a script needs that Latin does not."""

    noto: str = ""  # its name in the Noto families, which then come before ours
    serif_scale: float = 1  # Garamond is small for its size, and titles are measured for it
    least_leading: float = 0
    extra_leading: float = 0

    def family(self, family: str) -> str:
        if not self.noto:
            return family
        ours, style = (SERIF, "Serif") if family.endswith(SERIF) else (SANS, "Sans")
        return family.replace(ours, f"Noto {style} {self.noto}, {ours}")


@cache
def _script(language: str) -> _Script:
    script, name = script_of(language), noto_name(language)
    if script in EAST_ASIAN:  # every character fills its square, so lines need air between them
        return _Script(name, 0.84, 1.25, 0.1)
    if is_right_to_left(language):
        return _Script("", 1, 1.3, 0.12)
    if not name:
        return _Script()
    # Bengali and its kin stack marks above and below the letters.
    return _Script(name, 0.84, 1.6 if script == "Mymr" else 1.3, 0.12)


def typeset(setting: Setting) -> Ink:
    script = _script(setting.language)
    size = setting.size * (script.serif_scale if setting.family.endswith(SERIF) else 1)
    pitch = size * (max(setting.leading, script.least_leading) + script.extra_leading)
    mark = "\u200f" if is_right_to_left(setting.language) else "\u200e"
    text = _UNSPACED.sub(_with_word_breaks, _SKIN_TONES.sub("", setting.text))
    if setting.language.partition("_")[0] in _BINDING:
        text = _AFTER_ONE_LETTER.sub("\u00a0", text)
    body = "\n".join(mark + escape(line) for line in text.splitlines())
    features = f'font_features="{setting.features}" ' if setting.features else ""
    markup = (
        f'<span lang="{setting.language.replace("_", "-")}" weight="{700 if setting.bold else 400}" '
        f'{features}line_height="{max(round(pitch * _PANGO_UNITS), 2 * _PANGO_UNITS)}">{body}</span>'
    )
    size = max(1, int(size * 2) / 2)  # in steps, since Pango keeps every size that it meets
    try:
        mask = pyvips.Image.text(
            markup,
            font=f"{script.family(setting.family)}, {size}px",
            width=max(1, setting.width),
            dpi=72,
            align="centre" if setting.centred else "low",
            wrap="word-char" if setting.break_words or _LONGER_THAN_A_WORD.search(text) else "word",
        )
    except pyvips.Error as error:
        if "no text to render" not in str(error):
            raise
        return Ink(pyvips.Image.black(1, 1), 0, 0)
    top = mask.yoffset
    # The last line's ink ends between half a line and a little over a line below its top.
    lines = max(1, math.ceil((top + mask.height) / pitch - 0.3))
    return Ink(mask, top, math.ceil(lines * pitch))


def _with_word_breaks(run: re.Match[str]) -> str:
    """These scripts put no space between words, and the Pango in libvips has no dictionary to find them."""
    from icu4py.breakers import LineBreaker

    return "\u200b".join(LineBreaker(run[0], "und"))


def fit(setting: Setting, height: float) -> tuple[Ink, bool]:
    """Set the text, a little smaller if it must be, and say whether it then fits."""
    for break_words, scale in product((False, True), _SHRINKING if setting.shrinks else (1,)):
        ink = typeset(replace(setting, size=setting.size * scale, break_words=break_words))
        if _is_within(ink, setting.width, height):
            return ink, True
        if ink.height * _SHRINKING[-1] ** 4 > height:  # no shrinking would do
            break
    return ink, False


def _is_within(ink: Ink, width: int, height: float) -> bool:
    return ink.height <= height + 1 and ink.mask.width <= width + 2


def start_that_could_fit(setting: Setting, height: float) -> Setting:
    """Stored text may be any length, and Pango fails on more than it can draw."""
    most = max(80, int(5 * setting.width * height / setting.size**2))
    most_lines = max(2, int(2 * height / setting.size))
    return replace(setting, text="".join(setting.text[:most].splitlines(keepends=True)[:most_lines]))


def shorten(setting: Setting, height: float) -> tuple[str, Ink, bool]:
    """As much of its start as fits, with an ellipsis; and whether any does."""
    text = " ".join(setting.text.split()) + " "

    def attempt(scale: float, length: int) -> Ink:
        start = shortened(text, length)
        return typeset(replace(setting, text=start, size=setting.size * scale, break_words=True))

    for scale in _SHRINKING[2 if setting.shrinks else 0 :]:
        if _is_within(attempt(scale, 2), setting.width, height):
            break
    lengths = range(2, max(3, len(text)))
    first_too_long = bisect_left(
        lengths, True, key=lambda length: not _is_within(attempt(scale, length), setting.width, height)
    )
    length = lengths[max(0, first_too_long - 1)]
    ink = attempt(scale, length)
    return shortened(text, length), ink, _is_within(ink, setting.width, height)


def shortened(text: str, length: int) -> str:
    """At a space if there is one near the end, and still in its own language."""
    if len(text) <= length:
        return text
    start = text[:length].rpartition(" ")[0]
    if len(start) <= max(length / 2, length - _LONGEST_WORD):
        start = text[: length - 1]
    short = start.rstrip(" ,;:.") + "…"
    return InLanguage(short, text.language) if isinstance(text, InLanguage) else short


def load_fonts() -> None:
    """Pango is slow the first time that it meets each font."""
    for family in (SANS, SERIF):
        typeset(Setting("aب", "en", family, 20, 1, 100, bold=family == SANS))
