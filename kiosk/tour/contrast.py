"""Contrast, from the colours that the widgets really painted, in the order that they painted them."""

from collections.abc import Iterator

from collection.design.colour import contrast, mix
from kiosk.widgets.bare import Bare
from kiosk.widgets.box import Box
from kiosk.widgets.cards import Cards
from kiosk.widgets.layer import Layer, Mark
from kiosk.widgets.stage import Stage
from kiosk.widgets.text import Text

TEXT, GRAPHICS, HIGH = 4.5, 3.0, 7.0


def too_faint(stage: Stage) -> Iterator[str]:
    """Every control is known by its words, its icon or its card, so checking those checks it."""
    is_high = stage.surfaces[-1].theme.needs.high_contrast
    fills: list[tuple[Box, Mark]] = []
    for surface in stage.surfaces:
        for box, part in _flattened(surface):
            if isinstance(part, Cards):
                named = {sprite.face for sprite in part.sprites if sprite.face.name}
                pairs = [(f"the card “{face.name}”", *face.name_inks, TEXT) for face in named]
                pairs += [(f"the mark “{face.tag}”", *face.tag_inks, TEXT) for face in named if face.tag]
            elif isinstance(part, Text):
                pairs = [(f"“{part.text}”", part.colour, _behind(box, fills), TEXT)]
            elif part.kind == "icon":
                pairs = [("an icon", part.colour, _behind(box, fills), GRAPHICS)]
            else:
                fills += [(box, part)] if part.kind == "fill" else []
                continue
            for what, ink, ground, least in pairs:
                if (ratio := contrast(ink, ground)) < (HIGH if is_high else least):
                    yield f"{what} has a contrast of only {ratio:.1f}:1"


def _flattened(layer: Layer) -> Iterator[tuple[Box, Mark | Text | Cards]]:
    """Boxes are in pixels, since a table may be drawn to another scale."""

    def in_pixels(box: Box) -> Box:
        return Box(*(length * layer.theme.unit for length in layer.on_screen(box)))

    part: Bare | Mark
    for part in layer.painted:
        if isinstance(part, Cards):
            yield Box(0, 0, 0, 0), part
        elif isinstance(part, Layer):
            yield from _flattened(part)
        elif isinstance(part, Mark | Text):
            yield in_pixels(part.box), part


def _behind(box: Box, fills: list[tuple[Box, Mark]]) -> str:
    over: list[Mark] = []
    colour = "#000000"
    for area, fill in reversed(fills):
        if area.holds(box.centre):
            if fill.alpha == 1:
                colour = fill.colour
                break
            over.append(fill)
    for fill in reversed(over):
        colour = mix(colour, fill.colour, fill.alpha)
    return colour
