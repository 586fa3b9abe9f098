"""Drawings of a game's box and rules, each as one picture with its lettering and shadow."""

from pathlib import Path

import pyvips

from collection.design.colour import INK, PAPER, WHITE, mix
from collection.design.scans import is_drawing
from collection.design.typefaces import SANS, SERIF
from kiosk.render.images import Pixels, drawn, icon_mask, scaled, tinted
from kiosk.render.typeset import Setting, fit

SHADOW = 0.07  # room on every side, in widths
RULES_SHAPE = 0.68
_LINING = "#ecd9b0"


def lid(path: Path, title: str, colour: str, width: int, height: int) -> Pixels:
    """A drawing has an empty panel for its title. A photograph is left as it is."""
    sheet = _Sheet(width, height, mix(colour, INK, 0.5), depth=0.03)
    sheet.put(scaled(path, width, height), 0, 1)
    if is_drawing(path):
        sheet.letter(title, SERIF, 0.125, colour, 0.065, 0.235)
    return Pixels.of(sheet.image)


def tray(colour: str, width: int, height: int) -> Pixels:
    sheet = _Sheet(width, height, mix(colour, INK, 0.5), depth=0.03)
    sheet.frame(0, f'fill="{mix(colour, WHITE, 0.2)}"')
    sheet.frame(0.025, f'fill="{mix(_LINING, INK, 0.25)}"')
    sheet.frame(0.06, f'fill="{_LINING}"')
    return Pixels.of(sheet.image)


def rules_front(heading: str, title: str, colour: str, width: int, height: int) -> Pixels:
    sheet = _leaf(colour, width, height)
    sheet.put(tinted(icon_mask("book", max(1, width // 4)), colour), 0.12, 0.32)
    sheet.letter(heading, SERIF, 0.25, colour, 0.32, 0.58)
    sheet.put(drawn(max(1, width // 4), width // 120 + 1, _flood(colour)), 0.6, 0.62)
    sheet.letter(title, SERIF, 0.11, INK, 0.64, 0.88)
    return Pixels.of(sheet.image)


def rules_back(lines: tuple[str, ...], colour: str, width: int, height: int) -> Pixels:
    sheet, step = _leaf(colour, width, height), 0.84 / len(lines)
    for n, line in enumerate(lines):
        top = 0.08 + n * step
        if n:
            sheet.put(drawn(max(1, width // 4), width // 160 + 1, _flood(colour)), top, top)
        sheet.letter(line, SANS, 0.068, INK, top + 0.01, top + step - 0.01)
    return Pixels.of(sheet.image)


def _flood(colour: str) -> str:
    return f'<rect width="100%" height="100%" fill="{colour}"/>'


def _leaf(colour: str, width: int, height: int) -> "_Sheet":
    sheet = _Sheet(width, height, mix(PAPER, INK, 0.25), depth=0.008)
    sheet.frame(0, f'fill="{PAPER}"')
    sheet.frame(0.05, f'fill="none" stroke="{colour}" stroke-width="{width * 0.014}"')
    sheet.frame(0.075, f'fill="none" stroke="{colour}" stroke-width="{width * 0.004}"')
    return sheet


class _Sheet:
    def __init__(self, width: int, height: int, side: str, depth: float) -> None:
        """`depth` is how much of its `side` shows below it, in widths."""
        self._width, self._height, self._edge = width, height, round(width * SHADOW)
        edge, drop = self._edge, width * depth
        shadow = "".join(
            f'<rect x="{edge - grow}" y="{edge - grow / 2 + drop}" width="{width + 2 * grow}" '
            f'height="{height + 1.5 * grow}" rx="{grow}" opacity=".09"/>'
            for grow in (width * share for share in (0.006, 0.014, 0.024, 0.036))
        )
        body = f'<rect x="{edge}" y="{edge}" width="{width}" height="{height + drop}" fill="{side}"/>'
        self.image = drawn(width + 2 * edge, height + 2 * edge, shadow + body)

    def frame(self, inset: float, paint: str) -> None:
        by = inset * self._width
        size = f'width="{self._width - 2 * by}" height="{self._height - 2 * by}"'
        self.put(drawn(self._width, self._height, f'<rect x="{by}" y="{by}" {size} {paint}/>'), 0, 1)

    def put(self, part: pyvips.Image, top: float, bottom: float) -> None:
        """Centre it between two shares of the height."""
        y = self._edge + round((self._height * (top + bottom) - part.height) / 2)
        self.image = self.image.composite2(part, "over", x=(self.image.width - part.width) // 2, y=y)

    def letter(self, text: str, family: str, size: float, colour: str, top: float, bottom: float) -> None:
        """Words that cannot fit are left off, since the page gives them in full."""
        language, measure = getattr(text, "language", "en"), round(self._width * 0.76)
        for scale in (1, 0.6):
            setting = Setting(text, language, family, scale * size * self._width, 1.1, measure, False, True)
            ink, fits = fit(setting, self._height * (bottom - top))
            if fits:
                self.put(tinted(ink.mask, colour), top, bottom)
                return
