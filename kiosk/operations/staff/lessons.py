"""Where a teacher starts a timed lesson, or ends one early."""

from functools import partial

from collection.design.colour import INK, PAPER, QUIET, WHITE
from kiosk.operations.staff.unlocking import Door
from kiosk.visit.host import Host
from kiosk.visit.lesson import LONGEST, Lesson
from kiosk.visit.routes import Route
from kiosk.visit.screen import Screen
from kiosk.widgets.box import Box
from kiosk.widgets.control import OUTLINED, Button, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.pager import Paint, shelves
from kiosk.widgets.theme import BODY, BUTTON, HEADING, MARGIN, STRONG, TITLE

LESSON = Route("staff", "lesson")
_STEP, _GAP = 15, 20  # minutes; units


class LessonScreen(Screen):
    def __init__(self, host: Host, route: Route, door: Door) -> None:
        super().__init__(host, route)
        self._door, self._office = door, door.office
        self.panel(self.theme.room, PAPER)
        room = self.theme.room.inset(MARGIN, 36)
        title, room = room.centred(min(room.w, 1000), min(room.h, 900)).cut_top(100, _GAP)
        self.text("A lesson is on" if host.lesson else "Start a lesson", TITLE, title, INK, down="centre")
        if host.lesson:
            self._running(host.lesson, room)
        elif self._office.exhibitions():
            self._choose(room)
        else:
            room = self.write(
                "No exhibition is open, so there is nothing to show a class.", BODY, room, QUIET, 40
            )
            self.button("leave", "Lock and leave", room.cut_top(BUTTON + 16)[0], host.home, icon="tick")

    def _running(self, lesson: Lesson, room: Box) -> None:
        panel, room = room.cut_top(280, 2 * _GAP)
        self.panel(panel, WHITE, 22)
        name, line = panel.inset(40, 28).rows(2)
        title = self._office.exhibitions().get(lesson.exhibition, lesson.exhibition)
        self.text(title, HEADING, name, INK, down="centre")
        self.text(f"It ends by itself at {lesson.until}.", BODY, line, QUIET, down="centre")
        leave, end = room.cut_top(BUTTON + 16)[0].columns(2, _GAP)
        self.button("leave", "Carry on", leave, self.host.home, icon="tick")
        self.button(
            "end-lesson", "End the lesson now", end, self._office.end_lesson, filled(self.accent), "stop"
        )

    def _choose(self, room: Box) -> None:
        door, titles = self._door, self._office.exhibitions()
        if door.exhibition not in titles:
            door.exhibition = next(iter(titles))
        foot, room = room.cut_bottom(BUTTON + 16, 2 * _GAP)
        length, room = room.cut_bottom(BUTTON + 16, _GAP)
        room = self.write("Which exhibition?", STRONG, room, QUIET)
        choices: list[Paint] = [partial(self._exhibition, id, title) for id, title in titles.items()]
        self.pages(room, partial(shelves, choices, 1, max(1, int(room.h // 110)), 12))
        self.panel(length, WHITE, 22)
        shorter, length = length.cut_start(length.h)
        longer, length = length.cut_end(length.h)
        self.button("shorter", "Shorter", shorter, partial(self._lengthen, -_STEP), icon="minus", style=None)
        self.text(f"{door.minutes} minutes", HEADING, length, INK, "centre", "centre")
        self.button("longer", "Longer", longer, partial(self._lengthen, _STEP), icon="plus", style=None)
        leave, start = foot.columns(2, _GAP)
        self.button("leave", "Lock and leave", leave, self.host.home, icon="tick")
        begin = partial(self._office.begin_lesson, door.exhibition, door.minutes)
        self.button("start-lesson", "Start the lesson", start, begin, filled(self.accent), "play")

    def _exhibition(self, id: str, title: str, layer: Layer, box: Box) -> None:
        is_chosen = id == self._door.exhibition
        look, icon = (filled(INK), "tick") if is_chosen else (OUTLINED, "")
        button = Button(layer.theme, f"exhibition:{id}", title, box, partial(self._pick, id), look, icon)
        layer.add(button).mark(chosen=is_chosen)

    def _pick(self, id: str) -> None:
        self._door.exhibition = id
        self.host.redraw()

    def _lengthen(self, minutes: int) -> None:
        self._door.minutes = min(LONGEST, max(_STEP, self._door.minutes + minutes))
        self.host.redraw()
