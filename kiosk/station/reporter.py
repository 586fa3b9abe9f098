"""Tells the studio how the kiosk is, and hears which exhibition it has been assigned."""

import time
from collections.abc import Sequence
from importlib.metadata import version

from collection.fleet.protocol import Batch, Report, State
from kiosk.station.camera import Camera, as_jpeg
from kiosk.station.chore import Chore
from kiosk.station.last_error import LastError
from kiosk.station.outbox import Outbox
from kiosk.station.station import Station
from kiosk.station.stills import Asleep
from kiosk.station.supply import server_of


class Reporter:
    def __init__(self, station: Station, outbox: Outbox, chores: Sequence[Chore], errors: LastError) -> None:
        """The chores whose faults matter most come first."""
        self._station, self._outbox, self._chores, self._errors = station, outbox, chores, errors
        self.camera = Camera(station)
        self.last_answer = ""

    def news(self) -> Report:
        station, release = self._station, self._station.release
        state: State = "in-use" if station.is_in_use else "idle"
        return Report(
            state="asleep" if isinstance(station.scene, Asleep) else state,
            release=release.number if release else None,
            manifest=release.manifest_hash if release else "",
            exhibition=release.shown if release else "",
            error=" ".join(chore.fault for chore in self._chores if chore.fault) or self._errors.unreported,
            declined_format=any(chore.was_declined for chore in self._chores),
        )

    def send(self) -> None:
        """One report, or as many as a backlog of counts needs."""
        batch = self._outbox.oldest()
        while self._send(batch) and batch:
            self._outbox.acknowledge([batch.id])
            if not (batch := self._outbox.oldest()):
                return

    def _send(self, batch: Batch | None) -> bool:
        """Whether the batch was acknowledged."""
        from collection.fleet.client import send_report

        picture, error = self.camera.unsent, self._errors.unreported
        extras = {
            "version": version("gallery-kiosk"),
            "screenshot": None if picture is None else as_jpeg(picture),
            "batches": (batch,) if batch else (),
        }
        report = self.news().model_copy(update=extras)
        answer = send_report(server_of(self._station.settings.studio), report)
        if self.camera.unsent is picture:
            self.camera.unsent = None
        if self._errors.unreported is error:
            self._errors.unreported = ""
        self.last_answer = f"Reported as “{answer.name}” at {time.strftime('%H:%M')}."
        self._station.memory.keep(exhibition=answer.exhibition or "")
        return batch is not None and batch.id in answer.acknowledged
