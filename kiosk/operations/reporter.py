"""Tells the studio how the kiosk is, and hears which exhibition it has been assigned."""

import logging
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version

import pyvips

from collection.updates.protocol import MAX_HEARD, Answer, Batch, Report, State
from collection.updates.trust import Trust
from kiosk.devices.window import snapshot
from kiosk.operations.answer_totals import AnswerTotals
from kiosk.operations.device_faults import DeviceFaults
from kiosk.operations.periodic_task import PeriodicTask
from kiosk.operations.station import Station
from kiosk.operations.still_screens import Asleep, Closed, OutOfService
from kiosk.operations.usage_outbox import Outboxes

_SIDE = 640
_SETTLING, _SECONDS_BETWEEN = 3, 300


class LastError(logging.Handler):
    """Remembers the latest thing that went wrong anywhere in the kiosk."""

    def __init__(self, heard: Callable[[], None]) -> None:
        """`heard` is told of errors outside the station, which may be the first sign of a damaged release."""
        super().__init__(logging.WARNING)
        self._heard = heard
        self.dated = self.unreported = ""
        logging.getLogger("kiosk").addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        cause = record.exc_info[1] if record.exc_info else None
        self.unreported = record.getMessage() + (f": {type(cause).__name__}: {cause}" if cause else "")
        self.dated = f"{time.strftime('%Y-%m-%d %H:%M')}  {self.unreported}"
        if not record.name.startswith("kiosk.operations."):
            self._heard()

    def close(self) -> None:
        logging.getLogger("kiosk").removeHandler(self)
        super().close()


class Camera:
    """Takes a small screenshot, but never while someone is using the kiosk."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._subject: object = None
        self._due: float = _SETTLING
        self.unsent: pyvips.Image | None = None  # raw, until a reporter wants it
        self.withdrawn = station.withdrawn  # none of which is in that

    def advance(self, seconds: float) -> bool:
        """Whether it has just taken one."""
        station, release = self._station, self._station.release
        if station.withdrawn is not self.withdrawn:
            self.unsent, self.withdrawn, self._subject = None, station.withdrawn, None
        subject = type(station.scene), release and (release.manifest_hash, release.shown)
        if subject != self._subject:
            self._subject, self._due = subject, _SETTLING
        self._due -= seconds
        if station.is_in_use or (station.kiosk and station.kiosk.host.overlays_are_stale):
            self._due = max(self._due, _SETTLING)
        if self._due > 0 or not (station.kiosk or isinstance(station.scene, Closed | OutOfService)):
            return False
        self._due = _SECONDS_BETWEEN
        self.unsent = snapshot(station.window)
        return True


def _as_jpeg(raw: pyvips.Image) -> bytes:
    return bytes(raw.thumbnail_image(_SIDE, height=_SIDE).jpegsave_buffer(Q=70))


class Reporter:
    def __init__(
        self,
        station: Station,
        outbox: Outboxes,
        answers: AnswerTotals,
        tasks: Sequence[PeriodicTask],
        errors: LastError,
        devices: DeviceFaults,
    ) -> None:
        """The tasks whose faults matter most come first."""
        self._station, self._outbox, self._tasks, self._errors = station, outbox, tasks, errors
        self._answers, self._devices = answers, devices
        self._measures: tuple[str, ...] = ()  # that the studio last said it stores
        self.camera = Camera(station)
        self.last_answer = ""

    def news(self) -> Report:
        station, release = self._station, self._station.release
        state: State = "in-use" if station.is_in_use else "idle"
        faults = [*(task.fault for task in self._tasks), station.diary.fault, self._devices.fault]
        return Report(
            state="asleep" if isinstance(station.scene, Asleep) else state,
            release=release.number if release else None,
            manifest=release.manifest_hash if release else "",
            exhibition=release.shown if release else "",
            error=" ".join(dict.fromkeys(filter(None, faults))) or self._errors.unreported,
            heard=station.withdrawn.ids[-MAX_HEARD:],
            declined_format=any(task.was_declined for task in self._tasks),
        )

    def send(self) -> None:
        """One report, or as many as a backlog of counts needs."""
        batches = self._outbox.due(self._measures)
        while True:
            self._measures = ()  # if this fails, it may be that an earlier studio has been put back
            answer = self._send(batches)
            self._measures = answer.measures
            self._outbox.acknowledge(answer.acknowledged)
            sent, batches = batches, self._outbox.due(self._measures)
            if batches in ((), sent):
                break
        self._answers.adopt(answer.answer_totals, self._outbox.unsent_answers())

    def _send(self, batches: tuple[Batch, ...]) -> Answer:
        from collection.updates.reporting import send_report

        picture, error = self.camera.unsent, self._errors.unreported
        extras = {
            "version": version("gallery-kiosk"),
            "screenshot": None if picture is None else _as_jpeg(picture),
            "batches": batches,
            "wants_answer_totals": True,
            "seal": Trust(self._station.keeper.data).latest,
        }
        report = self.news().model_copy(update=extras)
        answer = send_report(self._station.settings.studio.server(), report)
        if self.camera.unsent is picture:
            self.camera.unsent = None
        if self._errors.unreported is error:
            self._errors.unreported = ""
        self.last_answer = f"Reported as “{answer.name}” at {time.strftime('%H:%M')}."
        self._station.memory.keep(exhibition=answer.exhibition or "")
        return answer
