"""From a block's route to its sheet."""

from typing import assert_never

from collection.model.blocks import (
    DocumentBlock,
    FilmBlock,
    HotspotsBlock,
    QuotationBlock,
    RecordingBlock,
    RichBlock,
    TimelineBlock,
)
from kiosk.screens.blocks.document import DocumentSheet
from kiosk.screens.blocks.hotspots import HotspotsSheet
from kiosk.screens.blocks.player import PlayerSheet
from kiosk.screens.blocks.timeline import TimelineSheet
from kiosk.screens.blocks.transcript import TranscriptSheet
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.visit.screen import Screen


def block_sheet(host: Host, route: Route) -> Screen:
    exhibit, (story_id, block_id, _) = host.exhibit(route.record), route.detail.split("/")
    stories = *exhibit.record.stories, *(exhibit.listed_pack.stories if exhibit.playable else ())
    title, block = next(
        (story.title, block)
        for story in stories
        for block in story.passages
        if (story.id, block.id) == (story_id, block_id) and isinstance(block, RichBlock)
    )
    match block:
        case HotspotsBlock():
            return HotspotsSheet(host, route, block, title)
        case TimelineBlock():
            return TimelineSheet(host, route, block, title)
        case DocumentBlock():
            return DocumentSheet(host, route, block, title)
        case FilmBlock() | RecordingBlock():
            return (PlayerSheet if route.name == "player" else TranscriptSheet)(host, route, block, title)
        case QuotationBlock():
            raise LookupError("A quotation stands in its story, and has no sheet.")
        case _:
            assert_never(block)
