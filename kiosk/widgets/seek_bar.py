"""How far a film or a recording has got, and a knob to drag."""

from collections.abc import Callable

from collection.design.colour import GOLD, QUIET
from kiosk.widgets.box import Box, Point
from kiosk.widgets.control import Control
from kiosk.widgets.layer import Layer
from kiosk.widgets.theme import Theme

_TRACK, _KNOB = 10, 36


class SeekBar(Control):
    """For fingers alone: the keypad has the buttons that skip."""

    role = "extra"

    def __init__(self, theme: Theme, name: str, box: Box, seek: Callable[[float], None]) -> None:
        """`seek` is given a share of the whole."""
        super().__init__(theme, "seek", name, box, lambda: None)
        self._seek, self._track = seek, box.inset(_KNOB / 2, 0).centred(h=_TRACK)
        self.held: float | None = None  # the share under a finger
        self.panel(self._track, QUIET, _TRACK / 2)
        self._done, self._drawn = self.add(Layer(theme)), -1

    def show(self, share: float) -> None:
        w = round(self._track.w * (share if self.held is None else self.held))
        if w != self._drawn:
            self._drawn = w
            self._done.wipe()
            self._done.panel(self._track.cut_start(max(w, _TRACK))[0], GOLD, _TRACK / 2)
            self._done.panel(self._track.cut_start(0)[0].moved(w, 0).centred(_KNOB, _KNOB), GOLD, _KNOB / 2)

    def press(self, finger: int, point: Point) -> None:
        self.drag(finger, point)

    def drag(self, finger: int, point: Point) -> None:
        start, end = (
            self.on_screen(self._track._replace(x=x, w=0)).centre for x in (self._track.x, self._track.end)
        )
        along = sum((at - first) * (last - first) for at, first, last in zip(point, start, end, strict=True))
        self.held = max(0, min(1, along / self._track.w**2))  # whichever way the sheet is turned

    def release(self, finger: int, point: Point) -> bool:
        if self.held is not None:
            self._seek(self.held)
        self.held = None
        return True

    def abandon(self, finger: int) -> None:
        self.held = None
