"""Shows every finger, and which parts of the screen have answered."""

from collection.design.colour import GOLD, INK, PAPER, WHITE, mix
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.visit.screen import Screen
from kiosk.widgets.box import Box, Point
from kiosk.widgets.control import Control
from kiosk.widgets.layer import Layer
from kiosk.widgets.theme import BODY, HEADING, MARGIN, PROMPT, Theme

_CELL, _RING = 135, 170


class TouchTest(Screen):
    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        self.add(_Pad(self.theme, self.theme.room, self.accent))


class _Pad(Control):
    def __init__(self, theme: Theme, box: Box, accent: str) -> None:
        super().__init__(theme, "touch-pad", "Touch test", box, lambda: None)
        self._accent = accent
        self._fingers: dict[int, Point] = {}
        self._most = 0
        self._untouched = box.grid(round(box.w / _CELL), round(box.h / _CELL))
        self._cells = len(self._untouched)
        self.panel(box, PAPER)
        for cell in self._untouched:
            self.panel(cell.inset(3), WHITE, 10)
        self._touched, self._live = self.add(Layer(theme)), self.add(Layer(theme))
        self._show()

    def press(self, finger: int, point: Point) -> None:
        self.drag(finger, point)

    def drag(self, finger: int, point: Point) -> None:
        self._fingers[finger] = point
        self._most = max(self._most, len(self._fingers))
        if cell := next((each for each in self._untouched if each.holds(point)), None):
            self._untouched.remove(cell)
            self._touched.panel(cell.inset(3), mix(GOLD, WHITE, 0.45), 10)
        self._show()

    def release(self, finger: int, point: Point) -> bool:
        self.abandon(finger)
        return True

    def abandon(self, finger: int) -> None:
        self._fingers.pop(finger, None)
        self._show()

    def _show(self) -> None:
        live = self._live
        live.wipe()
        title, room = self.box.inset(MARGIN).centred(h=230).cut_top(80)
        advice, counts = room.rows(2)
        live.text("Touch test", HEADING, title, INK, "centre", "centre")
        live.text(
            "Sweep every square, then hold down several fingers.", BODY, advice, INK, "centre", "centre"
        )
        squares = f"{self._cells - len(self._untouched)} of {self._cells}"
        figures = f"Fingers: {len(self._fingers)}  ·  Most at once: {self._most}  ·  Squares: {squares}"
        live.text(figures, PROMPT, counts, self._accent, "centre", "centre")
        for point in self._fingers.values():
            live.panel(Box(*point, 0, 0).centred(_RING, _RING), self._accent, _RING, line=12)
