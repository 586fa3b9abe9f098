"""The words on a card: set in the pack's type, as large as their room allows, and never cut off."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import pyvips

from collection.design.typefaces import LETTERING_TYPES
from collection.interface.words import SOURCE
from collection.model.printing import Lettering
from kiosk.render.typeset import Setting, typeset

_WHOLE_WORDS = 0.62  # letters shrink this far before a word is broken
_GREATEST_STEP = 0.8
_TRIES = 12
_SIZES_TO_AN_OCTAVE = 8  # Pango keeps about 120 kB for every size of every font that it meets


class Lettered(NamedTuple):
    mask: pyvips.Image
    size: float  # of the letters, in pixels
    is_broken: bool  # in the middle of a word


def lettered(
    text: str, lettering: Lettering, size: float, room: tuple[int, int], *, bold: bool, centred: bool
) -> Lettered:
    """A mask, cropped to the ink, that is no larger than the room."""
    language, (family, scale) = getattr(text, "language", SOURCE), LETTERING_TYPES[lettering]
    width, height = max(1, room[0]), max(1, room[1])
    size = _stock_size(size * scale, round)
    text = " ".join(text.split())
    # Lining figures, since a child reads an old-style 1 as the letter I.
    setting = Setting(text, language, family, size, 1.02, width, bold, centred, features="lnum")
    for _ in range(_TRIES):
        mask = typeset(setting).mask
        if mask.width <= width and mask.height <= height:
            break
        if mask.width > width and not setting.break_words:
            smaller = _stock_size(setting.size * min(0.96, width / mask.width), math.floor)
            is_too_small = smaller < size * _WHOLE_WORDS
            setting = replace(setting, break_words=True) if is_too_small else replace(setting, size=smaller)
        else:
            share = min(0.92, max(_GREATEST_STEP, math.sqrt(height / mask.height)))
            setting = replace(setting, size=_stock_size(setting.size * share, math.floor))
    # One letter may be wider than the card, or carry a tower of accents.
    squeeze = min(1, width / mask.width, height / mask.height)
    if squeeze < 1:
        mask = mask.thumbnail_image(width, height=height)
    return Lettered(mask, setting.size * squeeze, setting.break_words)


def _stock_size(size: float, rounded: Callable[[float], int]) -> float:
    return math.exp2(rounded(math.log2(max(1, size)) * _SIZES_TO_AN_OCTAVE) / _SIZES_TO_AN_OCTAVE)
