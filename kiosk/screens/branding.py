"""A museum's logo, and titles of any length."""

from kiosk.visit.exhibit import media
from kiosk.visit.host import Host
from kiosk.widgets.box import Box
from kiosk.widgets.layer import Layer
from kiosk.widgets.theme import DISPLAY, HEADING, TITLE, Style

LOGO_GROUND = "#ffffff"  # on our warmer white, a logo with a ground of its own would show as a box
POSTER = Style(136, 1.08, serif=True)
_TITLES = (POSTER, DISPLAY, TITLE, Style(60, 1.1, serif=True), HEADING, Style(38, 1.08, serif=True))


def draw_logo(host: Host, layer: Layer, box: Box) -> None:
    """On white, since most logos are drawn for it."""
    if picture := media(host.view, host.exhibition.logo):
        plate = layer.add(Layer(layer.theme))
        plate.is_skipped = True
        plate.panel(box, LOGO_GROUND, 10)
        plate.picture(picture, box.inset(min(box.w, box.h) * 0.1))


def title_style(layer: Layer, title: str, box: Box, largest: Style = DISPLAY) -> Style:
    """The largest style in which it fits, or else the smallest."""
    styles = (each for each in _TITLES if each.size <= largest.size)
    return next((each for each in styles if layer.height_of(title, each, box.w) <= box.h), _TITLES[-1])
