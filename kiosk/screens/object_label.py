"""An object's label, and the code that takes its record home."""

from dataclasses import replace
from functools import partial

from collection.design.colour import INK, QUIET, WHITE
from collection.interface.words import joined
from kiosk.render import images
from kiosk.render.textures import Job
from kiosk.screens.content import Content
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.box import Box
from kiosk.widgets.control import Button, Control
from kiosk.widgets.layer import Layer
from kiosk.widgets.pager import Bookmark, Pager
from kiosk.widgets.reading import Paragraph, flow
from kiosk.widgets.theme import BODY, CAPTION, HEADING, SMALL, TITLE, Style, Theme

_CODE, _LARGEST_CODE = 124, 156
_GAP = 14
_SHARES = (0.6, 0.5, 1)  # of the room that is left, for each line of a label that does not fit
_LONG_FROM = 50  # characters
_LONG_TITLE = Style(36, 1.12, serif=True)
# The title's style and the summary's, each tried until the label fits.
_STYLES = ((TITLE, BODY), (Style(60, 1.1, serif=True), BODY), (HEADING, SMALL), (_LONG_TITLE, SMALL))


def label_lines(screen: RecordScreen, title: Style = HEADING, summary: Style = BODY) -> list[Paragraph]:
    record, say = screen.record, screen.words.say
    made = joined([record.object_type, record.maker, joined([record.place, record.date.text], " · ")])
    held = joined(
        [
            record.holder,
            record.number and say("Museum number {number}", number=record.number),
            record.location and say("Find it: {location}", location=record.location),
        ]
    )
    lines = (
        Paragraph(record.title, style=title, colour=screen.accent),
        Paragraph(made, style=SMALL),
        Paragraph(record.summary, style=summary),
        Paragraph(held, style=SMALL, colour=QUIET),
    )
    return [line for line in lines if line.text]


def draw_label(screen: RecordScreen, box: Box, rest: Layer) -> None:
    """The title goes on the screen, and what need not be said again with every tab on `rest`."""
    theme = screen.theme
    if theme.needs.reflow:  # whose pages have room for all of it
        is_long = len(screen.record.title) > _LONG_FROM
        title, *lines = label_lines(
            screen, _LONG_TITLE if is_long else HEADING if screen.route.detail else TITLE
        )
        screen.text(title.text, title.style, box, title.colour)
        paginate = partial(flow, theme, lines)
        screen.add(rest).add(Pager(theme, Box(0, 0, 900, 3000), paginate, Bookmark(), screen.accent))
        return
    for styles in _STYLES:
        lines = label_lines(screen, *styles)
        if sum(line.height(theme, box.w) + _GAP for line in lines) <= box.h + _GAP:
            more = None
            break
    else:
        more, box = box.cut_bottom(max(56, theme.target), 8)
        rest.opens_its_words = True
    for n, line in enumerate(lines):
        if more and box.h < line.style.size * 1.7:
            break
        if n == 1:
            screen.add(rest)
        room = box._replace(h=box.h * _SHARES[n]) if more and n < len(lines) - 1 else box
        room = room._replace(h=max(room.h, min(box.h, line.style.size * 1.7)))
        text = (rest if n else screen).text(line.text, replace(line.style, shrinks=False), room, line.colour)
        box = box.cut_top(text.box.h, _GAP)[1]
    if not rest.parent:
        screen.add(rest)
    if more:
        name, show = screen.words.say("Read the whole label"), Content(screen).opener(Route("label"))
        rest.add(Button(theme, "label", name, more, show, icon="book", style=CAPTION))


def draw_code(link: str, layer: Layer, box: Box) -> None:
    box = box.fitted(1)
    layer.panel(box, WHITE, 8)
    layer.mask(Job(images.qr_code, (link, round(box.w * layer.theme.unit))), box, INK)


def code_side(theme: Theme, link: str) -> float:
    """On the label, where it grows a little for a phone's sake."""
    least = images.qr_least_side(link) / theme.unit + 1
    return max(_CODE, least) if least <= _LARGEST_CODE else _CODE


def draw_take_home(screen: RecordScreen, layer: Layer, box: Box) -> None:
    """A touch opens the code large. One that no phone could read at this size waits for that touch."""
    theme, link = screen.theme, screen.exhibit.link
    name, show = screen.words.say("Scan to take this record home"), Content(screen).opener(Route("code"))
    control = layer.add(Control(theme, "code", name, box, show)).mark("aside")
    is_tall = box.h > box.w
    code, words = box.cut_top(_LARGEST_CODE, 6) if is_tall else box.cut_start(box.h, 16)
    if not theme.needs.reflow and images.qr_least_side(link) <= min(code.w, code.h) * theme.unit:
        draw_code(link, control, code)
    else:
        control.panel(code.fitted(1).inset(8), INK, 14, line=2)
        control.icon("zoom", code.centred(56, 56))
        control.name = name = screen.words.say("Show a code to take this record home")
    control.text(
        name, SMALL, words, QUIET, "centre" if is_tall else "start", "start" if is_tall else "centre"
    )
