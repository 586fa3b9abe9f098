"""Decides what is in the window: the exhibition, a notice, the out-of-service picture or darkness."""

import logging
import math
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from itertools import chain
from typing import Any

from collection.errors import CollectionError
from collection.releases import holdings, layout, withdrawn
from collection.releases.reader import Release
from kiosk.app import Kiosk
from kiosk.devices.fingers import Fingers, Phase
from kiosk.devices.stuck import Stuck
from kiosk.operations.diary import Diary, Notice
from kiosk.operations.release_keeper import Keeper
from kiosk.operations.saved_state import Memory
from kiosk.operations.settings import Settings
from kiosk.operations.still_screens import Asleep, Closed, OutOfService, Still
from kiosk.visit.lesson import Lesson
from kiosk.visit.watcher import Watcher

log = logging.getLogger(__name__)

AWAKE = 120  # seconds from a touch, outside opening hours
_SETTLED = 2  # seconds from a touch, before anything may change under the finger
_OVERRUN = 120  # seconds past the end of a lesson, in which a visit may finish

Wanted = Release | Notice | type[Still]


class _Touches(Watcher):
    since = math.inf  # seconds

    def touched(self, phase: Phase, finger: int, x: float, y: float) -> None:
        self.since = 0

    def keyed(self) -> None:
        self.since = 0


class Station:
    def __init__(
        self,
        window: Any,
        keeper: Keeper,
        memory: Memory,
        settings: Settings,
        language: str | None = None,
        *,
        table_top: bool = False,
        held: bool = False,
        now: Callable[[], datetime] = datetime.now,
    ) -> None:
        """One that is `held` stays out of service."""
        self.window, self.keeper, self.memory, self.settings = window, keeper, memory, settings
        self.is_held, self.now = held, now
        self._language, self._table_top = language, table_top or settings.screen.table_top
        self._fit: Callable[[Kiosk | Still], None] = lambda _: None
        self._fingers = Fingers.of(window)
        self.stuck = self._fingers.stuck = Stuck(tuple(window.size), settings.screen.diagonal)
        self._touches = _Touches()
        self.diary = Diary(memory)
        self.diary.turn_to(now().date(), keeper.latest)
        self._checked_on: date | None = None
        self._releases = layout.releases_folder(keeper.data)
        self.withdrawn = withdrawn.known(self._releases)  # all that has been taken off the screen
        self._must_reopen = self._must_follow = False
        self._for_lesson: tuple[object, Release | None] = None, None  # what was last asked, and the answer
        self.scene = self._opened(self._wanted())

    @property
    def kiosk(self) -> Kiosk | None:
        return self.scene if isinstance(self.scene, Kiosk) else None

    @property
    def release(self) -> Release | None:
        """The one on the screen or, while asleep, the one that will be."""
        if kiosk := self.kiosk:
            return kiosk.release
        return None if self.is_held else self.keeper.latest

    @property
    def is_in_use(self) -> bool:
        if isinstance(self.scene, Still):
            return bool(self.scene.overlay and self.scene.overlay.is_shown)
        return not (self.scene.is_between_visitors and self._touches.since >= _SETTLED)

    def fit_each_scene(self, fit: Callable[[Kiosk | Still], None]) -> None:
        self._fit = fit
        fit(self.scene)

    def reopen(self) -> None:
        """Begin afresh at the next step, whoever is using it."""
        self._must_reopen = True

    def begin_lesson(self, exhibition: str, minutes: int) -> None:
        self.memory.keep(lesson=Lesson(exhibition=exhibition, began=self.now().timestamp(), minutes=minutes))
        self._must_follow = True

    def end_lesson(self) -> None:
        self.memory.keep(lesson=None)
        self._must_follow = True

    def step(self, seconds: float) -> None:
        self._touches.since += seconds
        self.diary.turn_to(self.now().date(), self.keeper.latest)
        try:
            self._mind_closing()
            self._fingers.advance(seconds)
            self.scene.step(seconds)
            self._follow()
        except Exception:
            if not (kiosk := self.kiosk):
                raise
            self._give_up(kiosk.release)
            self._change(Still)

    def close(self) -> None:
        self.scene.close()
        self._fingers.stuck = None

    def _mind_closing(self) -> None:
        """An exhibition that has closed, or whose last object is withdrawn, waits for no visitor."""
        known = withdrawn.known(self._releases)
        is_news, self.withdrawn = known is not self.withdrawn, known
        if is_news or self._checked_on != self.diary.today:
            self._checked_on = self.diary.today
            has_closed = (kiosk := self.kiosk) and not self.diary.is_open(kiosk.release)
            if has_closed or (is_news and isinstance(self.scene, Closed)):  # a notice has a logo
                self._change(self._wanted())

    def _follow(self) -> None:
        lesson = self.memory.now.lesson
        if lesson and lesson.seconds_left(self.now()) <= (-_OVERRUN if self.is_in_use else 0):
            self.end_lesson()
        if self.is_in_use and not (self._must_reopen or self._must_follow):
            return
        wanted, kiosk = self._wanted(), self.kiosk
        if isinstance(wanted, Release) and kiosk and not self._must_reopen:
            if wanted is not kiosk.release or self._must_follow:
                kiosk.host.lesson = self.lesson
                kiosk.take_up(wanted)
        elif self.is_in_use or wanted != (
            self.scene.notice if isinstance(self.scene, Closed) else type(self.scene)
        ):
            self._change(wanted)
        self._must_reopen = self._must_follow = False

    @property
    def lesson(self) -> Lesson | None:
        lesson = self.memory.now.lesson
        return lesson if lesson and lesson.seconds_left(self.now()) > 0 else None

    def _wanted(self) -> Wanted:
        lesson = self.lesson
        if self._touches.since >= AWAKE and not (lesson or self.settings.hours.is_open(self.now())):
            return Asleep
        if self.is_held:
            return OutOfService
        has_looked = self.keeper.has_looked  # read first, since another thread sets it last
        if not (latest := self.keeper.latest):
            return OutOfService if has_looked else Still
        if lesson:  # a class must not be given another exhibition
            return self._release_for(lesson, latest) or OutOfService
        return self.diary.choose(latest, self.keeper.wanted())

    def _release_for(self, lesson: Lesson, latest: Release) -> Release | None:
        """An update that lacks the lesson's exhibition waits until the lesson is over."""
        if (asked := (latest, lesson, self.diary.today, self.withdrawn.ids)) != self._for_lesson[0]:
            self._for_lesson, id = (asked, None), lesson.exhibition
            with suppress(CollectionError):
                held = chain([latest], holdings.held(self.keeper.data))
                found = next((each.showing(id) for each in held if id in each.exhibitions), None)
                self._for_lesson = asked, found if found and self.diary.is_open(found) else None
        return self._for_lesson[1]

    def _change(self, wanted: Wanted) -> None:
        self.scene.close()
        self.scene = self._opened(wanted)
        self._fit(self.scene)

    def _opened(self, wanted: Wanted) -> Kiosk | Still:
        if isinstance(wanted, type):
            return wanted(self.window, self._touches.touched)
        try:
            if isinstance(wanted, Notice):
                return Closed(self.window, self._touches.touched, wanted)
            kiosk = Kiosk(
                self.window,
                wanted,
                self._language,
                table_top=self._table_top,
                inches=self.settings.screen.diagonal,
                keypad=self.settings.keypad,
                today=lambda: self.diary.today,
            )
        except Exception:
            self._give_up(wanted.release if isinstance(wanted, Notice) else wanted)
            for half_made in list(self.window.children):
                self.window.remove_widget(half_made)
            return self._opened(Still)
        if (volume := self.memory.now.volume) is not None:
            kiosk.host.usual_volume = volume
        kiosk.host.lesson = self.lesson
        kiosk.watchers.append(self._touches)
        return kiosk

    def _give_up(self, release: Release) -> None:
        log.exception("Release %d cannot be drawn", release.number)
        self.keeper.refuse(release)
