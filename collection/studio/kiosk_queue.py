"""Kiosks wait here, holding no thread or connection, so that a whole fleet cannot crowd out the curators.

One that would wait too long is told so at once, and tries again later.
"""

from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from anyio import Semaphore, move_on_after, to_thread

from collection.studio.web.context import TurnedAway

T = TypeVar("T")

MOST_WAITING = 48  # each holds two of nginx's connections, of which Debian allows a worker 768
BRISK_SECONDS = 2.0  # if anyone has waited longer, no more kiosks are let in
LONGEST_SECONDS = 6.0  # a report waits twice, and a kiosk gives up after 20


def busy() -> TurnedAway:
    return TurnedAway(503, "The studio is busy. Try again later.", {"Retry-After": "30"})


class KioskQueue:
    def __init__(self, at_once: int) -> None:
        self._free = Semaphore(at_once)
        self._waiting: dict[object, float] = {}  # since when, earliest first

    @property
    def is_long(self) -> bool:
        earliest = next(iter(self._waiting.values()), monotonic())
        return len(self._waiting) >= MOST_WAITING or monotonic() - earliest > BRISK_SECONDS

    async def run(self, work: Callable[[], T]) -> T:
        """In a thread, when its turn comes."""
        self._waiting[ticket := object()] = monotonic()
        try:
            with move_on_after(LONGEST_SECONDS) as waiting:
                await self._free.acquire()
        finally:
            del self._waiting[ticket]
        if waiting.cancelled_caught:
            raise busy()
        try:
            return await to_thread.run_sync(work)
        finally:
            self._free.release()
