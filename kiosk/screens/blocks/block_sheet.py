"""What the sheets of a story's blocks have in common."""

from typing import Generic, TypeVar

from collection.model.blocks import RichBlock
from kiosk.screens.object_sheets import RecordSheet
from kiosk.screens.story_blocks import block_route
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.widgets.box import Box

B = TypeVar("B", bound=RichBlock)


class BlockSheet(RecordSheet, Generic[B]):
    def __init__(self, host: Host, route: Route, block: B, story_title: str) -> None:
        self.block, self.title = block, block.heading or story_title
        self._story, _, self.at = route.detail.split("/")  # `at` is where the visitor has got to
        super().__init__(host, route)

    def move_to(self, at: str) -> None:
        """A place is part of the route, so it outlasts a change of language and is read out."""
        self.host.close()
        self.host.open(block_route(self.record.id, self._story, self.block.id, at))

    def lay_beside(self, aspect: float, least: float = 520) -> tuple[Box, Box]:
        """Lay the sheet out, and give the room for a picture, and at least this much beside or below it."""
        box = self.lay(self.title, 1840, 1840)
        if box.h > box.w:
            return box.cut_top(min(box.w / aspect, box.h - least), 28)
        return box.cut_start(min(box.h * aspect, box.w - least - 40), 40)
