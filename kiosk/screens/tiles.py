"""An object's tile on the home screen and among search results."""

from functools import partial
from pathlib import Path

from collection.design.colour import GOLD, INK, QUIET, RULE, WHITE
from kiosk.screens.branding import title_style
from kiosk.screens.staging import paper, set_scene, stand
from kiosk.visit.cast import cast_of
from kiosk.visit.exhibit import Exhibit
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.widgets.board import board_figure
from kiosk.widgets.box import Box
from kiosk.widgets.cards import Cards
from kiosk.widgets.control import Control
from kiosk.widgets.layer import Layer
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import CAPTION, HEADING, SMALL, TITLE, Style

_NAME, _MIDDLING = Style(31, 1.08, serif=True), Style(40, 1.08, serif=True)
_MARK = 48


def large_tile(host: Host, record: str, layer: Layer, box: Box) -> None:
    """A mounted print: a game is a glimpse of its table, and anything else its picture."""
    exhibit = host.exhibit(record)
    tile = _blank(host, exhibit, layer, box, WHITE)
    tile.panel(box, RULE, 22, line=2)
    style = HEADING if box.w > 700 else _MIDDLING if box.w > 400 else _NAME
    date, above = box.inset(12).cut_bottom(28)
    tall = min(above.h * 0.42, tile.height_of(tile.name, style, above.w))
    name, frame = above.cut_bottom(max(style.size * (1.1 if box.w > 400 else 2.2), tall), 6)
    if exhibit.playable:
        _glimpse(host, exhibit, tile, frame)
    elif exhibit.cover or picture_of(exhibit):
        tile.panel(frame, exhibit.ground)
        emblem(tile, exhibit, frame)
    else:
        name, frame = above.cut_top(_MARK)[1].cut_bottom(_MARK)[1].inset(16, 0), above
        style = title_style(tile, tile.name, name, TITLE) if box.w > 400 else style
        tile.panel(frame, exhibit.ground)
    tile.text(tile.name, style, name, exhibit.accent, "centre", "centre")
    if exhibit.cover:
        tile.icon("covered", frame.centred(110, 110), QUIET)
    if exhibit.record.date.text:
        tile.text(exhibit.record.date.text, SMALL, date, QUIET, "centre", "centre")
    _mark(exhibit, tile, frame.inset(10), in_words=box.w > 400)


def small_tile(host: Host, record: str, layer: Layer, box: Box) -> None:
    exhibit = host.exhibit(record)
    tile = _blank(host, exhibit, layer, box, exhibit.ground)
    date, above = box.inset(12, 10).cut_bottom(32)
    name, above = above.cut_bottom(70, 4)
    if exhibit.cover:
        tile.icon("covered", above.centred(88, 88), QUIET)
    elif exhibit.playable or picture_of(exhibit):
        emblem(tile, exhibit, above)
    else:
        name = above._replace(h=name.bottom - above.y)
    tile.text(tile.name, _NAME, name, exhibit.accent, "centre", "centre")
    if exhibit.record.date.text:
        tile.text(exhibit.record.date.text, SMALL, date, QUIET, "centre", "centre")
    _mark(exhibit, tile, box.inset(10), in_words=False)


def emblem(layer: Layer, exhibit: Exhibit, box: Box) -> None:
    """A fan of the object's cards, its board or, if it has neither, its picture."""
    if exhibit.board:
        layer.illustrate(board_figure(exhibit.board), box.inset(4))
    elif exhibit.playable:
        layer.add(Cards(layer.theme)).fan(exhibit.fan(), box)
    elif picture := picture_of(exhibit):
        layer.picture(picture, box)


def picture_of(exhibit: Exhibit) -> Path | None:
    return next(filter(None, (exhibit.picture(image.file) for image in exhibit.record.images)), None)


def _blank(host: Host, exhibit: Exhibit, layer: Layer, box: Box, colour: str) -> Control:
    record = exhibit.record
    go = partial(host.go, Route("object", record.id))
    tile = layer.add(Control(layer.theme, f"object:{record.id}", record.title, box, go))
    tile.opens_its_words = True
    tile.panel(box, colour, 22)
    return tile


def _glimpse(host: Host, exhibit: Exhibit, tile: Control, frame: Box) -> None:
    set_scene(tile, exhibit, frame, frame.h * 0.42)
    if exhibit.pack.characters and frame.w > 1.9 * frame.h:
        side, frame = frame.cut_end(frame.w * 0.06)[1].cut_start(frame.w * 0.3)
        stand(tile, cast_of(exhibit, host.words)[0], side.cut_top(12)[1])
    elif exhibit.pack.characters and frame.h > 0.85 * frame.w > 320:
        sky, frame = frame.cut_top(frame.h * 0.42)
        stand(tile, cast_of(exhibit, host.words)[0], sky.cut_top(12)[1])
    emblem(tile, exhibit, frame.inset(6))


def _mark(exhibit: Exhibit, tile: Control, box: Box, *, in_words: bool) -> None:
    """Whether it can be played, and whether it has a recording."""
    words, marks = tile.theme.words, []
    if exhibit.playable:
        marks.append(("play", words.say("Play"), GOLD))
    if any(story.recording(words.language) for story in exhibit.record.stories):
        marks.append(("sound", words.say("Listen"), WHITE))
    tile.description = words.listed([name for _, name, _ in marks]) if marks else ""
    badges, row = tile.add(Layer(tile.theme)), box.cut_top(_MARK)[0]
    badges.is_skipped = True
    for icon, name, colour in marks:
        wide = set_lines(tile.theme, name, CAPTION, 999).w + 20 if in_words else 0
        badge, row = row.cut_end(_MARK + wide, 8)
        paper(badges, badge, colour, _MARK / 2)
        symbol, label = badge.cut_start(_MARK)
        badges.icon(icon, symbol.inset(10), INK)
        if in_words:
            badges.text(name, CAPTION, label, INK, down="centre")
