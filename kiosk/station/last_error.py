"""Remembers the latest thing that went wrong anywhere in the kiosk."""

import logging
import math
import time
from collections.abc import Callable

_RECENT = 300  # seconds: long enough for a report to carry it


class LastError(logging.Handler):
    def __init__(self, heard: Callable[[], None]) -> None:
        """`heard` is told of errors outside the station, which may be the first sign of a damaged release."""
        super().__init__(logging.WARNING)
        self._heard = heard
        self.dated = ""
        self._passing, self._passed_at = "", -math.inf
        logging.getLogger("kiosk").addHandler(self)

    @property
    def recent(self) -> str:
        """A passing error. Chores keep their own for as long as they last."""
        return self._passing if time.monotonic() - self._passed_at < _RECENT else ""

    def emit(self, record: logging.LogRecord) -> None:
        cause = record.exc_info[1] if record.exc_info else None
        text = record.getMessage() + (f": {type(cause).__name__}: {cause}" if cause else "")
        self.dated = f"{time.strftime('%Y-%m-%d %H:%M')}  {text}"
        if record.name != "kiosk.station.chore":
            self._passing, self._passed_at = text, time.monotonic()
        if not record.name.startswith("kiosk.station."):
            self._heard()

    def close(self) -> None:
        logging.getLogger("kiosk").removeHandler(self)
        super().close()
