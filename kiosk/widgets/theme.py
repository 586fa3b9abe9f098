"""Sizes, type and direction. Mirroring for right-to-left happens here and nowhere else."""

import math
from dataclasses import dataclass, replace

from collection.design.typefaces import SANS, SERIF
from collection.interface.words import Words, is_right_to_left
from kiosk.render.colour import stark
from kiosk.render.textures import Job, Receiver, Textures
from kiosk.render.typeset import Setting
from kiosk.widgets.box import Box, Point
from kiosk.widgets.needs import Needs

SHORT_SIDE, LONG_SIDE = 1080, 1700  # the least room, in units, that any window gives
TARGET = 56  # the smallest control: 15 mm on a 24-inch screen
TARGET_MM = 15
BUTTON = 80
MARGIN = 56
BAR = 96
MEASURE = 30  # the longest line, in ems: under 70 characters


@dataclass(frozen=True)
class Style:
    size: float
    leading: float = 1.4
    serif: bool = False
    bold: bool = False
    shrinks: bool = True  # a little, before it is shortened


DISPLAY = Style(104, 1.08, serif=True)
TITLE = Style(76, 1.1, serif=True)
HEADING = Style(48, 1.12, serif=True)
LEAD = Style(33, 1.36)
BODY = Style(28)
STRONG = Style(28, 1.25, bold=True)
PROMPT = Style(34, 1.22, bold=True)
SMALL = Style(23, 1.32)
CAPTION = Style(23, 1.25, bold=True)


class Theme:
    def __init__(
        self,
        size: tuple[int, int],
        words: Words,
        typeface: str,
        textures: Textures,
        needs: Needs,
        inches: float,
    ) -> None:
        self.size, self.words, self.language = size, words, words.language
        self.textures, self.needs = textures, needs
        self.mirrored = is_right_to_left(self.language)
        self.portrait = size[1] > size[0]
        self.is_unseen = False  # a screen that is only a source for its reflowed pages needs no pictures
        self._pixels_a_mm = math.hypot(*size) / (25.4 * inches)
        self._serif = f"{typeface}, {SERIF}" if typeface else SERIF
        self.unit = min(min(self.size) / SHORT_SIDE, max(self.size) / LONG_SIDE)
        self.screen = Box(0, 0, self.size[0] / self.unit, self.size[1] / self.unit)
        self.target = TARGET_MM * self._pixels_a_mm / self.unit

    @property
    def room(self) -> Box:
        """The screen above the bar."""
        return self.screen.cut_bottom(BAR)[1]

    @property
    def button_height(self) -> float:
        """Of a button with one line of the visitor's chosen text."""
        return max(BUTTON - 8, self.target, self.enlarged(STRONG).size * 1.5 + 16)

    @property
    def bar(self) -> Box:
        """It grows with the text, to two rows on a narrow screen."""
        if not self.needs.reflow:
            return self.screen.cut_bottom(BAR)[0]
        rows = 2 if self.portrait and self.needs.text_size > 1 else 1
        return self.screen.cut_bottom(rows * (self.button_height + 12) + 12)[0]

    def enlarged(self, style: Style) -> Style:
        """Everything grows. A title gains as much as a heading does, so that its words still fit a line."""
        return replace(style, size=style.size + min(style.size, HEADING.size) * (self.needs.text_size - 1))

    def paint(self, colour: str) -> str:
        return stark(colour) if self.needs.high_contrast else colour

    def picture_soon(self, job: Job, receiver: Receiver) -> None:
        if not self.is_unseen:
            self.textures.soon(job, receiver)

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        """Left, bottom, width and height as Kivy counts them."""
        left = self.screen.w - box.end if self.mirrored else box.x
        w, h = round(box.w * self.unit), round(box.h * self.unit)
        return round(left * self.unit), self.size[1] - round(box.y * self.unit) - h, w, h

    def point(self, x: float, y: float) -> Point:
        """From pixels counted from the top left."""
        return (self.size[0] - x if self.mirrored else x) / self.unit, y / self.unit

    def unmirrored(self, box: Box) -> Box:
        """For what must stay put when the language changes."""
        return box.flipped(self.screen) if self.mirrored else box

    def setting(self, text: str, style: Style, width: float, centred: bool) -> Setting:
        language = getattr(text, "language", self.language)
        family = self._serif if style.serif else SANS
        # Naskh stands taller than Garamond of the same size.
        size = style.size * (0.84 if style.serif and is_right_to_left(language) else 1)
        measure = round(width * self.unit)
        return Setting(
            str(text),
            language,
            family,
            size * self.unit,
            style.leading,
            measure,
            style.bold,
            centred,
            shrinks=style.shrinks,
        )
