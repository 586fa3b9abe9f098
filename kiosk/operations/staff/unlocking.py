"""The way into the staff menu: a gesture, then the PIN. It locks again behind whoever used it."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass

from kiosk.devices.fingers import Phase
from kiosk.operations.doctor.result import Result
from kiosk.operations.saved_state import Memory
from kiosk.visit.host import Host
from kiosk.visit.routes import IDLE, Route
from kiosk.visit.watcher import Watcher
from kiosk.widgets.needs import Needs

HOLD, GAP = 2, 3  # seconds
_CORNER = 0.12  # of the screen's shorter side
FREE_TRIES = 3
_FIRST_WAIT, _LONGEST_WAIT = 30, 900  # seconds
STAFF = Route("staff")


class Gesture:
    """One finger held in the top left corner, then in the top right. Multi-touch may be what is at fault."""

    def __init__(self) -> None:
        self._corner = 0  # the one to hold next
        self._finger: int | None = None
        self._seconds = 0.0

    def touched(self, phase: Phase, finger: int, x: float, y: float, size: tuple[int, int]) -> None:
        is_inside = max(size[0] - x if self._corner else x, y) < _CORNER * min(size)
        if phase == "down" and self._finger is None:
            if is_inside:
                self._expect(self._corner, finger)
            elif self._corner:
                self._expect(0)
                self.touched(phase, finger, x, y, size)
        elif phase == "down" or (finger == self._finger and (phase == "cancel" or not is_inside)):
            self._expect(0)
        elif phase == "up" and finger == self._finger:
            self._expect(int(self._seconds >= HOLD))

    def advance(self, seconds: float) -> bool:
        """Whether it has just been completed."""
        self._seconds += seconds
        is_held = self._finger is not None
        if self._corner and self._seconds >= (HOLD if is_held else GAP):
            self._expect(0)
            return is_held
        return False

    def _expect(self, corner: int, finger: int | None = None) -> None:
        self._corner, self._finger, self._seconds = corner, finger, 0


class Lock:
    """Only the count of wrong tries is stored: a restart begins the wait afresh, whatever the clock says."""

    def __init__(self, pin: str, memory: Memory, teacher_pin: str = "") -> None:
        self._pins, self._memory = (pin, teacher_pin), memory
        self.is_open = self.opens_everything = False
        self.wait = self._penalty()

    @property
    def exists(self) -> bool:
        return any(self._pins)

    def advance(self, seconds: float) -> None:
        self.wait = max(0, self.wait - seconds)

    def attempt(self, typed: str) -> None:
        if self.wait or not self.exists:
            return
        fits = [bool(pin) and hmac.compare_digest(typed.encode(), pin.encode()) for pin in self._pins]
        self.is_open, self.opens_everything = any(fits), fits[0]
        self._memory.keep(wrong_pins=0 if self.is_open else self._memory.now.wrong_pins + 1)
        self.wait = self._penalty()

    def _penalty(self) -> float:
        extra = self._memory.now.wrong_pins - FREE_TRIES
        return 0 if extra < 0 else min(_FIRST_WAIT << min(extra, 16), _LONGEST_WAIT)


@dataclass(frozen=True)
class Office:
    """What staff can ask of the station."""

    lock: Lock
    status: Callable[[], list[Result]]
    checks: Callable[[], list[Result]]  # slow
    keep_volume: Callable[[float], None]
    reload: Callable[[], None]
    restart: Callable[[], None]
    exhibitions: Callable[[], dict[str, str]]  # their titles by id, with the likeliest for a lesson first
    begin_lesson: Callable[[str, int], None]  # with an exhibition, for some minutes
    end_lesson: Callable[[], None]
    keys: Callable[[], tuple[str, str]]  # the studio's key that is trusted, and another that is on offer
    accept_key: Callable[[str], None]


class Door(Watcher):
    def __init__(self, host: Host, office: Office) -> None:
        self._host, self.office = host, office
        self._gesture = Gesture()
        self._is_in_use = False
        self.checked: list[Result] | None = None  # once for each time that the menu is unlocked
        self.exhibition, self.minutes = "", 45  # as chosen for a lesson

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

    def _shut(self) -> None:
        self._is_in_use = self.office.lock.is_open = False
        self.checked = None
