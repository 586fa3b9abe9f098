"""A sheet of paper laid over a screen."""

from collections.abc import Sequence

from collection.design.colour import INK, PAPER
from kiosk.visit.host import Host
from kiosk.visit.screen import Screen
from kiosk.widgets.box import Box, Point
from kiosk.widgets.control import filled
from kiosk.widgets.reading import Block
from kiosk.widgets.theme import BUTTON, HEADING

_SIDE, _EDGE, _GAP = 48, 32, 24
TEXT_WIDTH = 940 - 2 * _SIDE
_FROM_THE_BAR = ("languages", "access")


class Sheet(Screen):
    def turns(self, host: Host) -> int:
        """Over a table-top game, it faces the edge that it was opened from, or else whoever is playing."""
        visit = host.visit
        if visit.route.name not in ("table", "end") or visit.sheets[0].name in _FROM_THE_BAR:
            return 0
        return host.turns_to(int(visit.sheets[0].detail)) if visit.sheets[0].name == "menu" else visit.facing

    def lay(self, title: str, w: float = 1500, h: float = 1400, *, low: bool = False) -> Box:
        """Draw the sheet, no larger than this, and give the room below its title."""
        self.panel(self.place.box, INK, alpha=0.72)
        most = self.place.box.inset(28)
        self._paper = most.centred(min(w, most.w), min(h, most.h))
        if low:
            self._paper = self._paper.moved(0, most.bottom - self._paper.bottom)
        self.panel(self._paper, PAPER, 22)
        head, body = self._paper.inset(_SIDE, _EDGE).cut_top(BUTTON, _GAP)
        close, head = head.cut_end(BUTTON, 24)
        self.text(title, HEADING, head, self.accent, down="centre")
        self.button(
            "close", self.words.say("Close"), close, self.host.close, filled(self.accent), "close", None
        ).mark("main")
        return body

    def height_for(self, blocks: Sequence[Block], w: float) -> float:
        """Of a sheet that holds this text in one column of this width."""
        return 2 * _EDGE + BUTTON + _GAP + 16 + sum(block.height(self.theme, w) + _GAP for block in blocks)

    def lay_text(self, title: str, blocks: Sequence[Block]) -> None:
        self.read(self.lay(title, 940, self.height_for(blocks, TEXT_WIDTH)), blocks)

    def touched(self, point: Point) -> None:
        if not self._paper.holds(point):
            self.host.close()
