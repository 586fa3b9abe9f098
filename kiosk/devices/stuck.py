"""Tells a visitor from a sticker, a drop, a cracked panel or a jammed key, none of which ever rests."""

import math
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float]  # pixels from the top left

HELD, HELD_AND_REPORTED, RELENTLESS = 60, 180, 600  # seconds
_SPOT_MM = 5  # a radius: a person's taps on one button scatter further
_FORGOTTEN, _LEAST_RECOVERY = 900, 30  # seconds of rest
_FEW, _MANY = 4, 10  # spots and keys; presses
_MOST_SPOTS = 100
_ROWS, _COLUMNS = ("top", "middle", "bottom"), ("left", "centre", "right")


class Limits(NamedTuple):
    rest: float  # seconds without a press that count as a rest
    alone: float  # seconds for which it may be nearly all that is pressed


# Someone with a single switch has nothing else to press, but must rest while the scan goes round.
SPOT, KEY = Limits(rest=5, alone=1200), Limits(rest=3, alone=3 * 3600)


@dataclass
class _Source:
    """A spot on the glass, or a key, that has been pressed lately."""

    limits: Limits
    first: float
    latest: float  # when it was last down
    rested: float  # when its latest rest ended
    longest_rest: float = 0
    presses: int = 0
    recovery: float = 0  # once it is set aside, the rest that brings it back


@dataclass
class _Contact:
    source: _Source
    landed: float
    moved: float  # when it last left the spot that it was on
    point: Point
    is_ignored: bool


class Stuck:
    """It is told of every touch and key, and says which of them count."""

    def __init__(self, size: tuple[int, int], inches: float) -> None:
        self._size, self._radius = size, _SPOT_MM * math.hypot(*size) / (25.4 * inches)
        self._now = self._looked = 0.0
        self._spots: dict[Point, _Source] = {}
        self._keys: dict[str, _Source] = {}
        self._contacts: dict[int, _Contact] = {}
        self._held_keys: dict[str, float] = {}  # since when
        self.fault = ""  # for the studio and the staff menu

    def landed(self, finger: int, point: Point) -> bool:
        near = (each for each in self._spots if math.dist(each, point) <= self._radius)
        source = self._spots.setdefault(next(near, point), self._fresh(SPOT))
        if len(self._spots) > _MOST_SPOTS:
            del self._spots[min(self._spots, key=lambda each: self._spots[each].latest)]
        counts = self._press(source)
        self._contacts[finger] = _Contact(source, self._now, self._now, point, not counts)
        return counts

    def moved(self, finger: int, point: Point) -> None:
        if (contact := self._contacts.get(finger)) and math.dist(contact.point, point) > self._radius:
            contact.point, contact.moved = point, self._now

    def lifted(self, finger: int) -> None:
        if contact := self._contacts.pop(finger, None):
            contact.source.latest = self._now

    def pressed(self, key: str) -> bool:
        self._held_keys[key] = self._now
        return self._press(self._keys.setdefault(key, self._fresh(KEY)))

    def released(self, key: str) -> None:
        self._held_keys.pop(key, None)

    def is_jammed(self, key: str) -> bool:
        return self._now - self._held_keys.get(key, math.inf) >= HELD

    def advance(self, seconds: float) -> list[int]:
        """Gives the fingers that have just stopped counting."""
        self._now += seconds
        if self._now - self._looked < 1:
            return []
        self._looked, stopped = self._now, []
        for finger, contact in self._contacts.items():
            contact.source.latest = self._now
            is_stuck = self._now - contact.moved >= HELD or self._now - contact.landed >= RELENTLESS
            if is_stuck and not contact.is_ignored:
                contact.is_ignored = True
                stopped.append(finger)
        self._spots = {spot: each for spot, each in self._spots.items() if self._is_recent(each)}
        self._keys = {key: each for key, each in self._keys.items() if self._is_recent(each)}
        self.fault = self._described()
        return stopped

    def _fresh(self, limits: Limits) -> _Source:
        return _Source(limits, self._now, self._now, self._now)

    def _is_recent(self, source: _Source) -> bool:
        return self._now - source.latest < (source.recovery or _FORGOTTEN)

    def _press(self, source: _Source) -> bool:
        now, rest = self._now, self._now - source.latest
        source.latest, source.presses = now, source.presses + 1
        source.longest_rest = max(source.longest_rest, rest)
        if rest >= source.limits.rest:
            source.rested = now
        if not source.recovery and source.presses >= _MANY:
            if now - source.rested >= RELENTLESS:
                source.recovery = _LEAST_RECOVERY
            elif now - source.first >= source.limits.alone and self._counting() <= _FEW:
                source.recovery = min(max(3 * source.longest_rest, _LEAST_RECOVERY), _FORGOTTEN)
        return not source.recovery

    def _counting(self) -> int:
        return sum(not each.recovery for each in (*self._spots.values(), *self._keys.values()))

    def _described(self) -> str:
        """Someone who only leans on the glass for a minute or two is no news."""
        long_ago = self._now - HELD_AND_REPORTED
        points = [
            each.point for each in self._contacts.values() if each.is_ignored and each.landed <= long_ago
        ]
        points += [spot for spot, each in self._spots.items() if each.recovery]
        keys = {key for key, since in self._held_keys.items() if since <= long_ago}
        keys |= {key for key, each in self._keys.items() if each.recovery}
        found = []
        if places := ", ".join(sorted({self._place(each) for each in points})):
            found.append(f"Something keeps touching the screen ({places}), and is ignored. Clean the glass.")
        if keys:
            found.append(f"A key is stuck ({', '.join(sorted(keys))}), and is ignored. Check the keypad.")
        return " ".join(found)

    def _place(self, point: Point) -> str:
        column, row = (min(2, max(0, int(3 * at / side))) for at, side in zip(point, self._size, strict=True))
        return f"{_ROWS[row]} {_COLUMNS[column]}".replace("middle centre", "centre")
