"""Something to draw on. What is added later lies on top."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from kivy.graphics import BorderImage, Color, Rectangle

from collection.design.colour import INK, RULE, WHITE, channels, is_light
from kiosk.devices.software_gl import count_shape
from kiosk.render import images
from kiosk.render.textures import Job
from kiosk.widgets.bare import Bare
from kiosk.widgets.box import Box
from kiosk.widgets.picture import Picture
from kiosk.widgets.text import Align, Text, set_lines
from kiosk.widgets.theme import Style, Theme

Child = TypeVar("Child", bound=Bare)
_DIRECTIONAL_ICONS = {"back", "next", "hurry", "rewind"}


class Mark(NamedTuple):
    """A patch of colour, an outline or an icon, kept so that its contrast can be checked."""

    kind: str
    box: Box
    colour: str
    alpha: float = 1


class Figure(NamedTuple):
    """An illustration that can be drawn again in another box."""

    paint: Callable[["Layer", Box], object]
    aspect: float


class Layer(Bare):
    figure: Figure | None = None
    is_skipped = False  # by speech and by reflowed pages
    sentence = ""  # what its texts say together
    opens_its_words = False  # touching it leads to the whole of any text that it shortens

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.painted: list[Bare | Mark] = []

    def add(self, child: Child) -> Child:
        self.add_widget(child)
        self.painted.append(child)
        return child

    def remove(self, child: Bare) -> None:
        self.remove_widget(child)
        self.painted.remove(child)

    def wipe(self) -> None:
        self.clear_widgets()
        self.canvas.clear()
        self.painted.clear()
        self.changed()

    def panel(self, box: Box, colour: str, radius: float = 0, line: float = 0, alpha: float = 1) -> None:
        """A filled rectangle or, with `line`, its outline."""
        if not self.theme.needs.high_contrast:
            self._panel(box, colour, radius, line, alpha)
        elif line:
            self._panel(box, INK if colour == RULE else colour, radius, line + 2, 1)
        else:
            self._panel(box, colour, radius, 0, alpha)
            if radius:  # tints are gone, so an edge must show the shape
                self._panel(box, INK if is_light(colour) else WHITE, radius, 2, 1)

    def _panel(self, box: Box, colour: str, radius: float, line: float, alpha: float) -> None:
        colour = self.theme.paint(colour)
        self.painted.append(Mark("line" if line else "fill", box, colour, alpha))
        left, bottom, w, h = self.theme.pixels(box)
        count_shape(self.canvas)
        self.canvas.add(Color(*channels(colour), alpha))
        if radius:
            corner = max(1, min(round(radius * self.theme.unit), w // 2, h // 2))
            stroke = math.ceil(line * self.theme.unit)
            texture = self.theme.textures.now(Job(images.corners, (corner, stroke)))
            self.canvas.add(
                BorderImage(texture=texture, pos=(left, bottom), size=(w, h), border=[corner] * 4)
            )
        else:
            self.canvas.add(Rectangle(pos=(left, bottom), size=(w, max(1, h))))

    def text(
        self,
        text: str,
        style: Style,
        box: Box,
        colour: str = INK,
        align: Align = "start",
        down: Align = "start",
    ) -> Text:
        return self.add(
            Text(self.theme, text, style, box, colour, align, down, needs_handle=not self.opens_its_words)
        )

    def write(
        self, text: str, style: Style, box: Box, colour: str = INK, gap: float = 16, align: Align = "start"
    ) -> Box:
        """Set text at the top of the box, and give back the room below it."""
        return box.cut_top(self.text(text, style, box, colour, align).box.h, gap)[1] if text else box

    def height_of(self, text: str, style: Style, w: float) -> float:
        return set_lines(self.theme, text, style, w).h if text else 0

    def icon(self, name: str, box: Box, colour: str = INK) -> None:
        mirrored = self.theme.mirrored and name in _DIRECTIONAL_ICONS
        self.mask(Job(images.icon, (name, round(min(box.w, box.h) * self.theme.unit), mirrored)), box, colour)

    def mask(self, job: Job, box: Box, colour: str) -> None:
        texture, colour = self.theme.textures.now(job), self.theme.paint(colour)
        self.painted.append(Mark("icon", box, colour))
        left, bottom, w, h = self.theme.pixels(box)
        corner = left + (w - texture.width) // 2, bottom + (h - texture.height) // 2
        self.canvas.add(Color(*channels(colour)))
        self.canvas.add(Rectangle(texture=texture, pos=corner, size=texture.size))

    def picture(self, path: Path, box: Box) -> None:
        self.add(Picture(self.theme, path, box))

    def illustrate(self, figure: Figure, box: Box) -> None:
        frame = self.add(Layer(self.theme))
        frame.figure = figure
        figure.paint(frame, box)
