"""The staff menu where there is no exhibition to draw it in: out of service, or on a notice."""

import logging
from typing import cast

from collection.design.colour import PAPER, deepened
from collection.interface.words import SOURCE, Words, words_in
from collection.model.fields import Colours
from collection.releases.view import ExhibitionView
from kiosk.devices.fingers import Phase
from kiosk.operations.staff.menu import staff_screen
from kiosk.operations.staff.unlocking import STAFF, Door, Office
from kiosk.operations.station import Station
from kiosk.operations.still_screens import Overlay
from kiosk.visit.host import Host
from kiosk.visit.routes import ATTRACT, Route
from kiosk.visit.screen import Screen
from kiosk.widgets.control import Look
from kiosk.widgets.stage import Stage
from kiosk.widgets.theme import Theme

log = logging.getLogger(__name__)

IDLE_SECONDS = 90


class _EmptyHost(Host):
    """Answers all that the staff's screens ask, with no exhibition."""

    def __init__(self, size: tuple[int, int], inches: float) -> None:
        super().__init__(cast(ExhibitionView, None), (SOURCE,), None, size, False, inches)

    @property
    def words(self) -> Words:
        return words_in(SOURCE)

    @property
    def theme(self) -> Theme:
        return Theme(self.size, self.words, "", self.textures, self.needs, self.inches)

    @property
    def front(self) -> Route:
        return ATTRACT

    @property
    def accent(self) -> str:
        return deepened(Colours().accent)

    def open(self, sheet: Route) -> None:
        """There are no sheets."""


class _Bar(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host, STAFF)
        self.panel(self.theme.bar, deepened(self.accent, 12))
        self.button(
            "back", "Back", self.theme.bar.inset(16, 12).cut_start(240)[0], host.back, Look(PAPER), "back"
        )


class Desk(Overlay):
    def __init__(self, station: Station, office: Office) -> None:
        self._station, self.stage = station, Stage()
        self.host = _EmptyHost(tuple(station.window.size), station.settings.screen.diagonal)
        self._door = Door(self.host, office)
        self._idle = 0.0

    def touched(self, phase: Phase, finger: int, x: float, y: float) -> None:
        self._idle = 0
        self._door.touched(phase, finger, x, y)
        if self.is_shown:
            try:
                self.stage.touch(phase, finger, x, y)
                self._show()
            except Exception:
                self._give_up()

    def advance(self, seconds: float) -> None:
        self._idle += seconds
        if self.is_shown and self._idle >= IDLE_SECONDS:
            self.host.reset()
        self._door.advance(seconds)
        try:
            self._show()
            if self.is_shown:
                self.host.textures.deliver()
                self.stage.advance(seconds)
        except Exception:
            self._give_up()

    def close(self) -> None:
        self._door.close()
        self.host.textures.close()
        self.host.voice.close()

    def _show(self) -> None:
        host, size, memory = self.host, tuple(self._station.window.size), self._station.memory.now
        if not host.screen_is_stale and host.size == size:
            return
        host.size, host.screen_is_stale, host.lesson = size, False, self._station.lesson
        if memory.volume is not None:
            host.usual_volume = memory.volume
        if host.visit.route.name == STAFF.name:
            self.stage.show([staff_screen(self._door, host, host.visit.route), _Bar(host)])
        else:
            self.stage.forget_touches()
            self.stage.show([])

    def _give_up(self) -> None:
        log.exception("The staff menu failed")
        self.host.reset()
        self._show()
