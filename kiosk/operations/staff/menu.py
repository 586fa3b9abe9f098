"""The PIN pad, then how the kiosk is and what staff can do about it. Staff text is English only."""

import math
from functools import partial
from threading import Thread

from collection.design.colour import INK, PAPER, QUIET, WHITE
from collection.interface.words import SOURCE
from kiosk.operations.doctor.result import Result
from kiosk.operations.staff.lessons import LESSON, LessonScreen
from kiosk.operations.staff.studio_key import KEY, KeyScreen
from kiosk.operations.staff.touch_test import TouchTest
from kiosk.operations.staff.unlocking import STAFF, Door, Lock
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.visit.screen import Screen
from kiosk.widgets.box import Box
from kiosk.widgets.control import PLAIN, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.reading import Paragraph
from kiosk.widgets.theme import BUTTON, LEAD, MARGIN, SMALL, STRONG, TITLE, Style

TOUCH_TEST = Route("staff", "touch-test")
FAULT = "#a8323a"
_CHECKING = Result("Checks", "ok", "Checking…")
_LEVELS = {"fault": (": fault", FAULT), "warning": (": warning", "#8a4a08"), "ok": ("", INK)}  # worst first
_GAP = 20
_SECONDS_BETWEEN_LOOKS = 1
_LONGEST = 12
_DIGIT = Style(48, 1.1)


def staff_screen(door: Door, host: Host, route: Route) -> Screen:
    host.visit.language = SOURCE
    if not door.office.lock.is_open:
        return PinPad(host, route, door.office.lock)
    if route == LESSON or not door.office.lock.opens_everything:
        return LessonScreen(host, route, door)
    if route == KEY:
        return KeyScreen(host, route, door.office)
    return TouchTest(host, route) if route == TOUCH_TEST else Menu(host, route, door)


class Menu(Screen):
    def __init__(self, host: Host, route: Route, door: Door) -> None:
        super().__init__(host, route)
        self._door, self._office = door, door.office
        if door.checked is None:
            door.checked = [_CHECKING]
            Thread(target=_check, args=[door], name="checks", daemon=True).start()
        self._findings, self._since_look = self._find(), 0.0
        self.panel(self.theme.room, PAPER)
        title, room = self.theme.room.inset(MARGIN, 36).cut_top(100, _GAP)
        self.text("Staff menu", TITLE, title, INK, down="centre")
        if self.theme.portrait:
            actions, status = room.cut_bottom(4 * (BUTTON + 16) + 3 * _GAP, 32)
            volume, actions = actions.cut_top(BUTTON + 16, _GAP)
            lesson, actions = actions.cut_top(BUTTON + 16, _GAP)
            cells = [volume, lesson, *actions.grid(2, 2, _GAP)]
        else:
            actions, status = room.cut_end(400, 40)
            cells = actions.cut_top(min(actions.h, 6 * (BUTTON + 16) + 5 * _GAP))[0].rows(6, _GAP)
        self._is_key_offered = bool(self._office.keys()[1])
        if self._is_key_offered:
            accept, status = status.cut_top(BUTTON + 16, _GAP)
            self.button("key", "Accept a key", accept, partial(self.host.go, STAFF, KEY), icon="tick")
        self.panel(status, WHITE, 22)
        self.read(status.inset(32, 28), [_paragraph(each) for each in self._findings])
        self._actions(*cells)

    def advance(self, seconds: float) -> None:
        self._since_look += seconds
        if self._since_look >= _SECONDS_BETWEEN_LOOKS:
            self._since_look = 0
            if self._find() != self._findings or bool(self._office.keys()[1]) != self._is_key_offered:
                self.host.redraw()

    def _find(self) -> list[Result]:
        findings = [*self._office.status(), *(self._door.checked or ())]
        return sorted(findings, key=lambda each: list(_LEVELS).index(each.level))

    def _actions(self, volume: Box, lesson: Box, touch: Box, reload: Box, restart: Box, leave: Box) -> None:
        quieter, volume = volume.cut_start(volume.h)
        louder, level = volume.cut_end(volume.h)
        self.button("quieter", "Quieter", quieter, partial(self._turn, -1), icon="minus", style=None)
        self.text(f"Volume {self.host.usual_volume:.0%}", STRONG, level, INK, "centre", "centre")
        self.button("louder", "Louder", louder, partial(self._turn, 1), icon="plus", style=None)
        name = "End the lesson" if self.host.lesson else "Start a lesson"
        self.button("lesson", name, lesson, partial(self.host.go, STAFF, LESSON), icon="book")
        self.button("touch-test", "Touch test", touch, partial(self.host.go, STAFF, TOUCH_TEST), icon="touch")
        self.button("reload", "Reload exhibition", reload, self._office.reload, icon="again")
        self.button("restart", "Restart kiosk", restart, self._office.restart, icon="power")
        self.button("leave", "Lock and leave", leave, self.host.home, filled(self.accent), "tick")

    def _turn(self, tenths: int) -> None:
        self.host.usual_volume = min(10, max(0, round(self.host.usual_volume * 10) + tenths)) / 10
        self._office.keep_volume(self.host.usual_volume)
        self.host.redraw()
        self.host.play("counter")


def _check(door: Door) -> None:
    found = door.office.checks()
    if door.checked is not None:
        door.checked = found


def _paragraph(result: Result) -> Paragraph:
    suffix, colour = _LEVELS[result.level]
    return Paragraph(result.message, result.name + suffix, SMALL, QUIET, heading_colour=colour)


class PinPad(Screen):
    """Asks for the PIN, and never shows it."""

    def __init__(self, host: Host, route: Route, lock: Lock) -> None:
        super().__init__(host, route)
        self._lock, self._typed, self._was_wrong = lock, "", False
        self.panel(self.theme.room, PAPER)
        room = self.theme.room.inset(MARGIN, 36)
        title, room = room.centred(min(room.w, 760), min(room.h, 820)).cut_top(100)
        self._line, keys = room.cut_top(120, 20)
        self.text("Staff only", TITLE, title, INK, "centre", "centre")
        self._prompt = self.add(Layer(self.theme))
        self._said = ""
        self._explain()
        for key, cell in zip("123456789<0>", keys.centred(w=540).grid(3, 4, 16), strict=True):
            if key == "<":
                self.button("clear", "Clear", cell, self._clear, PLAIN)
            elif key == ">":
                self.button("enter", "Enter", cell, self._enter, filled(self.accent))
            else:
                self.button(f"digit:{key}", key, cell, partial(self._type, key), style=_DIGIT)

    def advance(self, seconds: float) -> None:
        self._explain()

    def _type(self, digit: str) -> None:
        if not self._lock.wait:
            self._typed, self._was_wrong = (self._typed + digit)[:_LONGEST], False

    def _clear(self) -> None:
        self._typed = ""

    def _enter(self) -> None:
        if not self._typed:
            return
        self._lock.attempt(self._typed)
        self._typed, self._was_wrong = "", not self._lock.is_open
        if self._lock.is_open:
            self.host.redraw()

    def _explain(self) -> None:
        if wait := math.ceil(self._lock.wait):
            text, colour = f"Too many wrong PINs. Try again in {wait // 60}:{wait % 60:02}.", FAULT
            self._was_wrong = False
        elif self._was_wrong:
            text, colour = "That is not the PIN.", FAULT
        else:
            text, colour = (
                (" ".join("●" * len(self._typed)), INK) if self._typed else ("Enter the PIN.", QUIET)
            )
        if text != self._said:
            self._said = text
            self._prompt.wipe()
            self._prompt.text(text, LEAD, self._line, colour, "centre", "centre")
