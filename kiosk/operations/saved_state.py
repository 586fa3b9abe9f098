"""The little that a kiosk remembers across restarts."""

import logging
from contextlib import suppress
from datetime import date
from pathlib import Path
from threading import Lock
from typing import Annotated, Any

from pydantic import Field

from collection import disk
from collection.model.fields import IfUsed, Model
from kiosk.visit.lesson import Lesson

log = logging.getLogger(__name__)


def station_folder(data: Path) -> Path:
    return data / "station"


class Remembered(Model):
    exhibition: str = ""  # that the studio assigned
    latest_day: date | None = None  # that its clock has shown
    latest_release: float = 0  # when the newest that it has had was published, as a timestamp
    volume: float | None = Field(default=None, ge=0, le=1)
    wrong_pins: int = Field(default=0, ge=0)
    lesson: Annotated[Lesson | None, IfUsed] = None


class Memory:
    """What cannot be written still holds until the kiosk stops. What cannot be read is forgotten."""

    def __init__(self, data: Path) -> None:
        self._file = station_folder(data) / "memory.json"
        self._lock = Lock()
        self.now = Remembered()
        with suppress(OSError, ValueError):
            self.now = Remembered.model_validate_json(self._file.read_bytes())

    def keep(self, **changes: Any) -> None:
        with self._lock:
            before, self.now = self.now, self.now.model_copy(update=changes)
            if self.now == before:
                return
            try:
                disk.write(self._file, self.now.model_dump_json().encode())
            except OSError as error:
                log.warning("Cannot write %s: %s. Check the disk.", self._file, error.strerror)
