"""While the studio runs, it makes the daily backup, and finishes any restore that is killed."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from collection.backups import daily, finishing
from collection.errors import CollectionError
from collection.opening import open_catalogue

SETTLING_SECONDS = 20.0  # by then, an installer has judged whether this version stays
LOOK_SECONDS = 1.0

log = logging.getLogger(__name__)


class BackupSchedule:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._stopping = Event()
        self.is_wanted = False  # a publisher has asked for one, or one is being made

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = Thread(target=self._watch, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join(2 * LOOK_SECONDS)

    def _watch(self) -> None:
        earliest = time.monotonic() + SETTLING_SECONDS
        while not self._stopping.wait(LOOK_SECONDS):
            try:
                if finishing.is_unfinished(self._data):
                    with open_catalogue(self._data):
                        pass
                if self.is_wanted or (time.monotonic() >= earliest and daily.record(self._data).is_due):
                    # By our own clock too, since a full disk may not take the record of a failure.
                    earliest = time.monotonic() + daily.RETRY.total_seconds()
                    self._back_up()
            except (OSError, CollectionError) as error:
                log.error("%s", error)
                self._stopping.wait(60)

    def _back_up(self) -> None:
        """In a process of its own, which gives way to the curators' pages."""
        command = ["nice", sys.executable, "-P", "-m", "collection", "backup", "--daily"]
        environment = os.environ | {"KIOSK_DATA": str(self._data)}
        self.is_wanted = True
        try:
            with subprocess.Popen(
                command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
            ) as process:
                said = self._wait_for(process)
            if process.returncode and not self._stopping.is_set():
                log.error("The daily backup failed. %s", said)
                daily.note_failure(self._data, said.strip().rpartition("\n")[2] or "It was killed.")
        finally:
            self.is_wanted = False

    def _wait_for(self, process: "subprocess.Popen[str]") -> str:
        while True:
            try:
                return process.communicate(timeout=LOOK_SECONDS)[1]
            except subprocess.TimeoutExpired:
                if self._stopping.is_set():
                    process.kill()
