"""How visitors have answered the curators' questions, for the next one to see."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Lock

from pydantic import NonNegativeInt, TypeAdapter

from collection import disk
from collection.releases.withdrawn import Withdrawn
from kiosk.operations.saved_state import station_folder

log = logging.getLogger(__name__)

_TOTALS = TypeAdapter(dict[str, NonNegativeInt])


class AnswerTotals:
    """This kiosk's own, until a studio tells it the fleet's."""

    def __init__(self, data: Path) -> None:
        self._file = station_folder(data) / "answers.json"
        self._lock = Lock()
        self.now: dict[str, int] = {}  # by each answer's key. Screens hold it, so it is changed in place
        with suppress(OSError, ValueError):
            self.now = _TOTALS.validate_json(self._file.read_bytes())
        self._written = dict(self.now)

    def add(self, answers: Mapping[str, int]) -> None:
        with self._lock:
            self.now.update({key: self.now.get(key, 0) + more for key, more in answers.items()})

    def adopt(self, fleet: Mapping[str, int], unsent: Mapping[str, int]) -> None:
        with self._lock:
            self.now.update({key: total + unsent.get(key, 0) for key, total in fleet.items()})

    def forget(self, erased: Withdrawn) -> None:
        with self._lock:
            for key in [each for each in self.now if erased.has_record(each.partition("/")[0])]:
                del self.now[key]
        self.write()

    def write(self) -> None:
        if (now := dict(self.now)) != self._written:
            try:
                disk.write(self._file, _TOTALS.dump_json(now))
                self._written = now
            except OSError as error:
                log.warning("Cannot write %s: %s. Check the disk.", self._file, error.strerror)
