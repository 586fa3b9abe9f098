"""Routes each finger to the control that it landed on, and rings it so that every touch gets an answer."""

import math
from dataclasses import dataclass
from weakref import ref

from kivy.graphics import ClearBuffers, ClearColor

from collection.design.colour import INK, WHITE, channels
from kiosk.devices.fingers import Phase
from kiosk.widgets.bare import Bare
from kiosk.widgets.box import Box, Point
from kiosk.widgets.control import Control
from kiosk.widgets.facing import Facing
from kiosk.widgets.layer import Layer, Mark
from kiosk.widgets.scenery import Backdrop
from kiosk.widgets.text import Text

SWIPE = 140
DOUBLE_TAP = 0.3  # seconds
_RING = 76


class Surface(Facing):
    """A whole layer of the stage, which hears of touches that no control used."""

    revision = 0  # goes up whenever any of it is drawn again
    is_opaque = False  # so that what is under it need not be drawn
    cue = 0  # goes up whenever it asks the visitor something new

    def flood(self, colour: str) -> None:
        """Cover all that is beneath. With no graphics card, this is many times cheaper than a panel."""
        self.is_opaque, colour = True, self.theme.paint(colour)
        self.painted.append(Mark("fill", self.place.box, colour))
        self.canvas.add(ClearColor(*channels(colour), 1))
        self.canvas.add(ClearBuffers())

    def changed(self) -> None:
        self.revision += 1

    def catch_up(self) -> None:
        """Called after every touch, key and step."""

    def controls(self) -> list[Control]:
        return [widget for widget in self.walk() if isinstance(widget, Control)]

    @property
    def is_being_watched(self) -> bool:
        """Whether a visitor would be waiting for it, with nothing to touch."""
        return False

    @property
    def asks_an_open_question(self) -> bool:
        """Whether to start the focus on any answer would be to suggest it."""
        return False

    @property
    def seconds_to_spare(self) -> float:
        """How long it may be left once nothing moves on it, if something must then happen on time."""
        return math.inf

    def advance(self, seconds: float) -> None:
        pass

    def touched(self, point: Point) -> None:
        pass

    def swiped(self, forwards: bool) -> None:
        pass

    def read_whole(self, text: str) -> None:
        """It was touched where it had been shortened."""

    def shortened_at(self, point: Point, *, is_on_a_control: bool) -> Text | None:
        """On a control, only its handle counts."""
        for text in reversed(list(self.walk())):
            if isinstance(text, Text) and text.is_shortened:
                boxes = [text.handle] if text.handle else []
                if not is_on_a_control:
                    least = self.theme.target
                    boxes = [each.centred(h=max(each.h, least)) for each in (text.box, *boxes)]
                if any(text.on_screen(each).holds(point) for each in boxes):
                    return text
        return None


@dataclass
class _Touch:
    start: Point
    surface: Surface
    control: Control | None
    ring: Layer
    is_echo: bool
    shortened: Text | None


class Stage(Bare):
    def __init__(self) -> None:
        super().__init__()
        self.surfaces: list[Surface] = []
        self._tap: tuple[Point, ref[Surface], str] | None = None
        self._since_tap = 0.0
        self.taps, self.tapped = 0, ""  # how many controls have been touched, and the last one's key
        self._touches: dict[int, _Touch] = {}
        self._shown, self._rings = Bare(), Bare()
        self.focus_ring = Bare()
        self.add_widget(self._shown)
        self.add_widget(self.focus_ring)
        self.add_widget(self._rings)

    def show(self, surfaces: list[Surface]) -> None:
        """Bottom first. The last is the bar; it and the one beneath it take touches."""
        for gone in set(self.surfaces) - set(surfaces):
            for each in gone.walk():
                if isinstance(each, Backdrop):
                    each.take_down()
        self.surfaces = surfaces
        self._shown.clear_widgets()
        for surface in surfaces[max((n for n, each in enumerate(surfaces) if each.is_opaque), default=0) :]:
            self._shown.add_widget(surface)

    def controls(self) -> list[Control]:
        """What can be touched now, in focus order."""
        return [control for surface in self.surfaces[-2:] for control in surface.controls()]

    def forget_touches(self) -> None:
        self._touches.clear()
        self._rings.clear_widgets()

    def touch(self, phase: Phase, finger: int, x: float, y: float) -> None:
        point = self.surfaces[-1].theme.point(x, y)
        if phase in ("down", "cancel"):
            if (lost := self._lift(finger)) and lost.control:
                lost.control.abandon(finger)
            if phase == "down":
                self._press(finger, point)
        elif phase == "up":
            if touch := self._lift(finger):
                self._release(touch, finger, point)
        elif touch := self._touches.get(finger):
            if abs(point[0] - touch.start[0]) + abs(point[1] - touch.start[1]) > _RING / 2:
                touch.ring.wipe()
            if control := self._follow(touch, finger):
                control.drag(finger, point)

    def advance(self, seconds: float) -> None:
        self._since_tap += seconds
        self.surfaces[-2].advance(seconds)  # so a game waits while a sheet lies over it

    def is_echo(self, point: Point) -> bool:
        """Whether a touch here would be the second half of a double tap, on what the first half opened."""
        if self._tap is None or self._since_tap >= DOUBLE_TAP:
            return False
        was, surface, key = self._tap
        under = self._under(point)
        has_changed = surface() is not self.surfaces[-2]
        is_new = has_changed and (under is None or under.key != key)
        return is_new and math.dist(was, point) < _RING / 2

    def _press(self, finger: int, point: Point) -> None:
        surface = self.surfaces[-2]
        ring = Layer(surface.theme)
        circle = Box(*point, 0, 0).centred(_RING, _RING)
        ring.panel(circle, WHITE, _RING, line=8, alpha=0.7)
        ring.panel(circle, INK, _RING, line=2, alpha=0.5)
        self._rings.add_widget(ring)
        is_echo = self.is_echo(point)
        control = None if is_echo else self._under(point)
        shortened = surface.shortened_at(point, is_on_a_control=control is not None)
        control = None if shortened else control
        self._touches[finger] = _Touch(point, surface, control, ring, is_echo, shortened)
        if control:
            control.press(finger, point)

    def _release(self, touch: _Touch, finger: int, point: Point) -> None:
        if touch.is_echo:
            return
        if control := self._follow(touch, finger):
            self._tap, self._since_tap = (
                (point, ref(self.surfaces[-2]), control.key),
                0,
            )
            self.taps, self.tapped = self.taps + 1, control.key
            control.drag(finger, point)
        if (control and control.release(finger, point)) or touch.surface is not self.surfaces[-2]:
            return
        start, point = map(touch.surface.place.as_seen, (touch.start, point))
        across = point[0] - start[0]
        if abs(across) > max(SWIPE, abs(point[1] - start[1])):
            touch.surface.swiped(forwards=across < 0)
        elif touch.shortened:
            self._tap, self._since_tap = (touch.start, ref(touch.surface), ""), 0
            touch.surface.read_whole(touch.shortened.text)
        elif touch.control is None:
            touch.surface.touched(point)

    def _lift(self, finger: int) -> _Touch | None:
        touch = self._touches.pop(finger, None)
        if touch:
            self._rings.remove_widget(touch.ring)
        return touch

    def _follow(self, touch: _Touch, finger: int) -> Control | None:
        """A table and the bar draw their controls again. A finger on the old one then holds the new."""
        controls, held = self.controls(), touch.control
        if held is None or held in controls:
            return held
        held.abandon(finger)
        for control in controls if touch.surface is self.surfaces[-2] else self.surfaces[-1].controls():
            if (control.key, control.area) == (held.key, held.area):
                control.adopt(finger, touch.start)
                touch.control = control
                return control
        return None

    def _under(self, point: Point) -> Control | None:
        near = [control for control in reversed(self.controls()) if control.holds(point)]
        return max(near, key=lambda control: control.area.holds(point), default=None)
