"""The way into the staff menu, which shuts behind whoever used it."""

from collections.abc import Callable
from dataclasses import dataclass

from kiosk.access.needs import Needs
from kiosk.doctor.result import Result
from kiosk.host import Host
from kiosk.staff.gesture import Gesture
from kiosk.staff.lock import Lock
from kiosk.station.fingers import Phase
from kiosk.visit import IDLE, Route
from kiosk.watcher import Watcher

STAFF = Route("staff")


@dataclass(frozen=True)
class Office:
    """What staff can ask of the station."""

    lock: Lock
    status: Callable[[], list[Result]]
    checks: Callable[[], list[Result]]  # slow
    keep_volume: Callable[[float], None]
    reload: Callable[[], None]
    restart: Callable[[], None]


doors: dict[Host, "Door"] = {}  # a screen is given nothing but its host


class Door(Watcher):
    def __init__(self, host: Host, office: Office) -> None:
        self._host, self.office = host, office
        self._gesture = Gesture()
        self._is_in_use = False
        self.checked: list[Result] | None = None  # once for each time that the menu is unlocked
        doors[host] = self

    def touched(self, phase: Phase, finger: int, x: float, y: float) -> None:
        if self.office.lock.exists and not self._is_in_use:
            self._gesture.touched(phase, finger, x, y, self._host.size)

    def advance(self, seconds: float) -> None:
        host = self._host
        if self._gesture.advance(seconds):
            self._is_in_use = True
            host.visit.needs = Needs()  # or speech might read out the PIN
            host.go(STAFF)
        elif self._is_in_use and (host.visit.route.name != STAFF.name or IDLE in host.visit.sheets):
            self._shut()
            host.reset()

    def close(self) -> None:
        self._shut()
        del doors[self._host]

    def _shut(self) -> None:
        self._is_in_use = self.office.lock.is_open = False
        self.checked = None
