"""How each kind of block stands in a story's text. Most are a way in to a sheet of their own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import assert_never

from collection import playable
from collection.design.colour import GOLD, INK, QUIET
from collection.interface.words import joined
from collection.model.blocks import (
    DocumentBlock,
    FilmBlock,
    HotspotsBlock,
    QuotationBlock,
    RecordingBlock,
    RichBlock,
    TimelineBlock,
)
from collection.subtitles import clock
from kiosk.visit.exhibit import media
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.box import Box
from kiosk.widgets.control import RADIUS, Control
from kiosk.widgets.layer import Layer
from kiosk.widgets.reading import Block, Inset, Paragraph
from kiosk.widgets.theme import SMALL, STRONG, Style

_QUOTED = Style(40, 1.2, serif=True)
_PICTURED, _PLAIN = 250, 128  # heights of a way in


def in_story(screen: RecordScreen, story: str, block: RichBlock) -> list[Block]:
    say, picture = screen.words.say, screen.exhibit.picture
    way_in = partial(_way_in, screen, story, block)
    match block:
        case QuotationBlock():
            said = Paragraph(block.text, block.heading, _QUOTED, screen.accent)
            by = joined([block.speaker, block.source], " · ")
            return [said, Paragraph(by, style=SMALL, colour=QUIET)] if by else [said]
        case HotspotsBlock():
            return [way_in(say("Explore the picture"), "zoom", picture(block.picture))]
        case TimelineBlock():
            return [way_in(say("Explore the timeline"), "time")]
        case DocumentBlock():
            return [way_in(say("Read the document"), "book", picture(block.picture))]
        case FilmBlock() | RecordingBlock():
            path, is_film = media(screen.host.view, block.file), isinstance(block, FilmBlock)
            seconds = playable.length(path) if path else 0
            invitation = joined(
                [
                    say("Watch the film") if is_film else say("Listen"),
                    getattr(block, "speaker", ""),
                    clock(round(seconds)) if seconds else "",
                ],
                " · ",
            )
            blocks: list[Block] = [
                way_in(invitation, "play" if is_film else "sound", path if is_film else None)
            ]
            blocks += [Paragraph(block.text)] if block.text else []
            return blocks + ([Paragraph(block.credit, style=SMALL, colour=QUIET)] if block.credit else [])
        case _:
            assert_never(block)


def block_route(record: str, story: str, block: str, place: str = "") -> Route:
    """`place` is where in the block the visitor has got to."""
    return Route("block", record, f"{story}/{block}/{place}")


def _way_in(
    screen: RecordScreen,
    story: str,
    block: RichBlock,
    invitation: str,
    icon: str,
    picture: Path | None = None,
) -> Inset:
    route = block_route(screen.record.id, story, block.id)
    if isinstance(block, FilmBlock | RecordingBlock):
        route = route._replace(name="player")
    show: Callable[[], None] = partial(screen.host.open, route)
    ground = screen.exhibit.ground

    def paint(layer: Layer, box: Box) -> None:
        door = layer.add(Control(layer.theme, f"block:{block.id}", block.heading or invitation, box, show))
        door.icon_name, door.opens_its_words = icon, True
        door.panel(box, ground, RADIUS)
        words = box.inset(20, 14)
        if picture:
            frame, words = box.inset(14).cut_start(min(300, box.w * 0.4), 24)
            door.picture(picture, frame)
        badge, words = words.cut_start(80, 20)
        door.panel(badge.centred(80, 80), GOLD, 40)
        door.icon(icon, badge.centred(44, 44), INK)
        if block.heading:
            below, above = words.centred(h=min(words.h, 140)).cut_bottom(min(words.h / 2, 62))
            door.text(block.heading, STRONG, above, down="end")
            door.text(invitation, SMALL, below)
        else:
            door.text(invitation, STRONG, words, down="centre")

    return Inset(_PICTURED if picture else _PLAIN, paint)
