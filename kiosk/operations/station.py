"""Decides what is in the window: the exhibition, a notice, the out-of-service picture or darkness."""

import logging
import math
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from collection.releases.reader import Release
from kiosk.app import Kiosk
from kiosk.devices.fingers import Phase
from kiosk.operations.diary import Diary, Notice
from kiosk.operations.release_keeper import Keeper
from kiosk.operations.saved_state import Memory
from kiosk.operations.settings import Settings
from kiosk.operations.still_screens import Asleep, Closed, OutOfService, Still
from kiosk.visit.watcher import Watcher

log = logging.getLogger(__name__)

AWAKE = 120  # seconds from a touch, outside opening hours
_SETTLED = 2  # seconds from a touch, before anything may change under the finger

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
        self._fit: Callable[[Kiosk], None] = lambda _: None
        self._touches = _Touches()
        self.diary = Diary(memory)
        self.diary.turn_to(now().date(), keeper.latest)
        self._checked_on: date | None = None
        self._must_reopen = False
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
        kiosk = self.kiosk
        return kiosk is not None and not (kiosk.is_between_visitors and self._touches.since >= _SETTLED)

    def fit_each_kiosk(self, fit: Callable[[Kiosk], None]) -> None:
        self._fit = fit
        if self.kiosk:
            fit(self.kiosk)

    def reopen(self) -> None:
        """Begin afresh at the next step, whoever is using it."""
        self._must_reopen = True

    def step(self, seconds: float) -> None:
        self._touches.since += seconds
        self.diary.turn_to(self.now().date(), self.keeper.latest)
        try:
            self._mind_closing()
            self.scene.step(seconds)
            self._follow()
        except Exception:
            if not (kiosk := self.kiosk):
                raise
            self._give_up(kiosk.release)
            self._change(Still)

    def close(self) -> None:
        self.scene.close()

    def _mind_closing(self) -> None:
        """An exhibition that has closed waits for no visitor."""
        if self._checked_on != self.diary.today:
            self._checked_on = self.diary.today
            if (kiosk := self.kiosk) and not self.diary.is_open(kiosk.release):
                self._change(self._wanted())

    def _follow(self) -> None:
        if self.is_in_use and not self._must_reopen:
            return
        wanted, kiosk = self._wanted(), self.kiosk
        if isinstance(wanted, Release) and kiosk and not self._must_reopen:
            if wanted is not kiosk.release:
                kiosk.take_up(wanted)
        elif wanted != (self.scene.notice if isinstance(self.scene, Closed) else type(self.scene)):
            self._change(wanted)
        self._must_reopen = False

    def _wanted(self) -> Wanted:
        if self._touches.since >= AWAKE and not self.settings.hours.is_open(self.now()):
            return Asleep
        if self.is_held:
            return OutOfService
        has_looked = self.keeper.has_looked  # read first, since another thread sets it last
        if latest := self.keeper.latest:
            return self.diary.choose(latest, self.keeper.wanted())
        return OutOfService if has_looked else Still

    def _change(self, wanted: Wanted) -> None:
        self.scene.close()
        self.scene = self._opened(wanted)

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
        kiosk.watchers.append(self._touches)
        self._fit(kiosk)
        return kiosk

    def _give_up(self, release: Release) -> None:
        log.exception("Release %d cannot be drawn", release.number)
        self.keeper.refuse(release)
