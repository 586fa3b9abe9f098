"""The one text widget."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from kivy.graphics import Color, Rectangle

from collection.design.colour import channels
from kiosk.devices.software_gl import count_shape
from kiosk.render import images
from kiosk.render.images import Pixels
from kiosk.render.textures import Job, upload
from kiosk.render.typeset import fit, shorten, start_that_could_fit
from kiosk.widgets.bare import Bare
from kiosk.widgets.box import Box
from kiosk.widgets.theme import Style, Theme

Align = Literal["start", "centre", "end"]
_SHARE = {"start": 0, "centre": 0.5, "end": 1}
_LARGEST = 4096  # pixels: more than any screen shows
_BOOK = 36


@dataclass(frozen=True)
class Lines:
    """Text that has been set. Lengths are in units."""

    texture: Any
    top: float
    w: float
    h: float
    shortened: str  # what shows of a text that did not fit, ending in an ellipsis
    overflows: bool  # even so

    @property
    def fits(self) -> bool:
        return not (self.shortened or self.overflows)


def set_lines(
    theme: Theme, text: str, style: Style, w: float, h: float = math.inf, centred: bool = False
) -> Lines:
    setting, unit = theme.setting(text, style, w, centred), theme.unit
    key = setting, unit, h
    lines: Lines | None = theme.textures.find(key)
    if lines is None:
        # Most text fits as it was set when it was measured.
        natural: Lines | None = theme.textures.find((setting, unit, math.inf))
        if natural and natural.fits and natural.h <= h + 1 / unit:
            return natural
        start, shortened = start_that_could_fit(setting, min(h * unit, _LARGEST)), ""
        if start == setting or h == math.inf:
            ink, fits = fit(start, h * unit)
        if h < math.inf and not (start == setting and fits):
            shortened, ink, fits = shorten(start, h * unit)
        mask = ink.mask
        if max(mask.width, mask.height) > _LARGEST:
            mask, fits = mask.crop(0, 0, min(mask.width, _LARGEST), min(mask.height, _LARGEST)), False
        pixels = Pixels.of_mask(mask)
        overflows = not fits or (start != setting and not shortened)
        lines = Lines(
            upload(pixels), ink.top / unit, ink.mask.width / unit, ink.height / unit, shortened, overflows
        )
        theme.textures.keep(key, lines, len(pixels.data))
    return lines


class Text(Bare):
    """Text in a box. It shrinks a little to fit, and then ends in an ellipsis, where a touch opens it all.

    `text` is always the whole of it, for speech and for reflowed pages.
    """

    is_label = False  # for the controls that follow it
    is_caption = False  # for the picture before it

    def __init__(
        self,
        theme: Theme,
        text: str,
        style: Style,
        box: Box,
        colour: str,
        align: Align,
        down: Align,
        *,
        needs_handle: bool,
    ) -> None:
        super().__init__()
        self.text, self.style, self.colour, self._theme = text, style, theme.paint(colour), theme
        lines, beside = set_lines(theme, text, style, box.w, box.h, align == "centre"), 0.0
        if lines.shortened and needs_handle:
            beside = min(theme.target, box.w / 3)
            lines = set_lines(theme, text, style, box.w - beside, box.h, align == "centre")
        self.is_shortened, self.cut_off = bool(lines.shortened), lines.overflows
        self.shown = lines.shortened or text
        x = box.x + (box.w - beside - lines.w) * _SHARE[align]
        self.box = Box(x, box.y + max(0, box.h - lines.h) * _SHARE[down], lines.w, lines.h)
        self.ink = Box(x, self.box.y + lines.top, lines.w, lines.texture.height / theme.unit)
        count_shape(self.canvas)
        self.canvas.add(Color(*channels(self.colour)))
        self._draw(lines.texture, self.ink)
        # A little book, which opens the whole text even on a button that does something else.
        self.handle = Box(self.box.end, self.box.y, beside, lines.h) if beside else None
        if self.handle:
            side = max(8, min(_BOOK, beside - 6, box.h))
            book = theme.textures.now(Job(images.icon, ("book", round(side * theme.unit), False)))
            self._draw(book, self.handle.cut_bottom(min(lines.h, side))[0].centred(side, side))

    def _draw(self, texture: Any, box: Box) -> None:
        self.canvas.add(Rectangle(texture=texture, pos=self._theme.pixels(box)[:2], size=texture.size))
