"""What the screens round a game share with its table: the backdrop, and words on paper before it."""

from collection.design.colour import INK, PAPER, WHITE, deepened
from kiosk.visit.cast import Character, Mood
from kiosk.visit.exhibit import Exhibit
from kiosk.widgets.box import Box
from kiosk.widgets.layer import Layer
from kiosk.widgets.scenery import Backdrop, Portrait
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import Style

_PORTRAIT_SHAPE = 400 / 440


def set_scene(layer: Layer, exhibit: Exhibit, box: Box, edge: float) -> None:
    layer.panel(box, deepened(exhibit.accent, 9))
    layer.add(Backdrop(layer.theme, exhibit.backdrop(box.h > box.w), box, edge))


def standing_room(box: Box) -> Box:
    """The largest portrait that stands on the foot of this box."""
    frame = box.fitted(_PORTRAIT_SHAPE)
    return frame.moved(0, box.bottom - frame.bottom)


def stand(layer: Layer, character: Character, box: Box, mood: Mood | None = None) -> Portrait:
    return layer.add(Portrait(layer.theme, character.looking(mood), character.understudy, standing_room(box)))


def paper(layer: Layer, box: Box, colour: str = PAPER, radius: float = 18) -> None:
    layer.panel(box.inset(-2).moved(0, 2), INK, radius + 2, alpha=0.55)
    layer.panel(box, colour, radius)


def caption(
    layer: Layer,
    text: str,
    style: Style,
    box: Box,
    colour: str = PAPER,
    ink: str = INK,
    *,
    is_label: bool = False,
) -> Box:
    """Words in the middle of the box, on no more paper than they need. Gives the paper."""
    room = box.inset(24, 6)
    lines = set_lines(layer.theme, text, style, room.w, room.h, centred=True)
    plate = box.centred(lines.w + 48 if lines.fits else box.w, min(box.h, lines.h + 22))
    paper(layer, plate, colour, min(30, plate.h / 2))
    layer.text(text, style, room, ink, "centre", "centre").is_label = is_label
    return plate


def bubble(layer: Layer, line: str, style: Style, box: Box, *, is_above: bool) -> None:
    """What a character says, above or below them."""
    plate = caption(layer, line, style, box, WHITE)
    for size, away in ((22, 12), (13, 32)):
        y = plate.bottom + away if is_above else plate.y - away
        paper(
            layer, Box(plate.centre[0] + plate.w * 0.3 - away / 2, y, 0, 0).centred(size, size), WHITE, size
        )
