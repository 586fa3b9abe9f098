"""All that goes on beside the screens. It is imported and started once the first frame is up."""

import ctypes
import gc
from functools import partial
from threading import Thread

from babel import localedata

from collection.interface.locales import is_right_to_left, known_locale, own_name
from collection.model.exhibition import Exhibition
from collection.releases.signatures import fingerprint
from collection.updates.protocol import REPORT_SECONDS
from collection.updates.trust import Trust
from kiosk.app import Kiosk
from kiosk.operations.answer_totals import AnswerTotals
from kiosk.operations.device_faults import DeviceFaults
from kiosk.operations.doctor.result import Result
from kiosk.operations.erasing import Eraser
from kiosk.operations.periodic_task import PeriodicTask
from kiosk.operations.reporter import LastError, Reporter
from kiosk.operations.settings import load_settings
from kiosk.operations.staff.desk import Desk
from kiosk.operations.staff.menu import staff_screen
from kiosk.operations.staff.unlocking import STAFF, Door, Lock, Office
from kiosk.operations.station import Station
from kiosk.operations.still_screens import Still
from kiosk.operations.updates import Supply
from kiosk.operations.usage import Usage
from kiosk.operations.usage_outbox import Outboxes, Tally, answers_in
from kiosk.visit.host import Host
from kiosk.visit.routes import ATTRACT
from kiosk.visit.watcher import Watcher

_SECONDS_BETWEEN_GLANCES = 1


class Tidying(Watcher):
    """Gives memory back as one screen or backdrop follows another, before anything moves on it."""

    def __init__(self, host: Host) -> None:
        self._host, self._language = host, host.visit.language
        self._scene: object = None
        for language in host.languages:  # their answers are kept, so the languages are never all read at once
            own_name(language)
            is_right_to_left(language)
            _forget_locales()

    def advance(self, seconds: float) -> None:
        """Not in `shown`, when the touch that left the old screen still holds it."""
        host, visit = self._host, self._host.visit
        scene = visit.route, visit.language, host.textures.clearings
        if host.screen_is_stale or scene == self._scene:
            return
        if visit.route == ATTRACT or visit.language != self._language:
            _forget_locales()
        self._scene, self._language = scene, visit.language
        gc.collect()  # widgets are cycles, so the old screen would otherwise linger with its pictures
        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)


def _forget_locales() -> None:
    """Babel reads a megabyte about each language, and keeps it."""
    known_locale.cache_clear()
    localedata.clear_caches()


class Services:
    def __init__(self, station: Station) -> None:
        self._station, studio = station, station.settings.studio
        self.must_restart = False
        self.outbox, supply = Outboxes(station.keeper.data), Supply(station)
        self._supply = supply
        self._answers = AnswerTotals(station.keeper.data)
        self._eraser = Eraser(station.keeper.data, self.outbox, self._answers)
        self._errors = LastError(station.keeper.doubt)
        self._writing = PeriodicTask("Usage counts", self._write_counts, 60)
        self._fetching = PeriodicTask("Updates", supply.from_server, 30, backs_off=True)
        # Apart from fetching, and never backing off, so that neither a long film nor an outage delays it.
        hearing = PeriodicTask("Withdrawals", partial(self._hear, supply), 30)
        self.tasks = [
            *([PeriodicTask("Settings", self._await_settings, 2)] if station.is_held else []),
            *(
                []
                if station.keeper.latest
                else [PeriodicTask("Starter", supply.from_bundle, 60, backs_off=True)]
            ),
            PeriodicTask("Release", station.keeper.look, 2),
            *([self._fetching, hearing] if studio.address else []),
            PeriodicTask("USB stick", supply.from_sticks, 3, backs_off=True),
            PeriodicTask("Old releases", supply.prune, 10),
            PeriodicTask("Erasing", self._eraser.run, 20, backs_off=True),
            self._writing,
        ]
        self._devices = DeviceFaults(station)
        self.reporter = Reporter(
            station, self.outbox, self._answers, list(self.tasks), self._errors, self._devices
        )
        self._reporting = PeriodicTask("Reports", self.reporter.send, REPORT_SECONDS, backs_off=True)
        self._reports = bool(
            studio.address and studio.token
        )  # a static server needs no token, and takes none
        if self._reports:
            self.tasks.append(self._reporting)
        self._office = Office(
            Lock(station.settings.staff.pin, station.memory, station.settings.staff.teacher_pin),
            self._status,
            self._checks,
            lambda volume: station.memory.keep(volume=volume),
            self._reload,
            self._restart,
            self._exhibitions,
            station.begin_lesson,
            station.end_lesson,
            self._keys,
            self._accept_key,
        )
        self._news: object = None
        self._since_glance = 0.0
        self._was_damaged = self._is_hurried = False
        station.fit_each_scene(self._fit)

    def start(self) -> None:
        for task in self.tasks:
            task.start()

    def hurry(self) -> None:
        """Do every task now. Safe in a signal handler."""
        self._is_hurried = True

    def advance(self, seconds: float) -> None:
        self._office.lock.advance(seconds)
        if self._reports and self.reporter.camera.advance(seconds):
            self._news = None
        self._since_glance += seconds
        if self._since_glance >= _SECONDS_BETWEEN_GLANCES:
            self._since_glance = 0
            self._glance()

    def close(self) -> None:
        for task in self.tasks:
            task.stop()
        self._writing.run()
        self._errors.close()

    def _glance(self) -> None:
        """Wake the tasks that have something new to do."""
        keeper = self._station.keeper
        self._devices.look()
        if self._is_hurried:
            self._is_hurried = False
            keeper.doubt(at_once=True)
            for task in self.tasks:
                task.wake()
        if keeper.is_damaged and not self._was_damaged:
            self._fetching.wake()
        self._was_damaged = keeper.is_damaged
        if self._reports and not self._reporting.fault and (news := self.reporter.news()) != self._news:
            self._news = news
            self._reporting.wake()

    def _hear(self, supply: Supply) -> None:
        if supply.hear():
            self._fetching.wake()

    def _fit(self, scene: Kiosk | Still) -> None:
        if isinstance(scene, Still):
            scene.lay_over(Desk(self._station, self._office))
        else:
            self._fit_kiosk(scene)

    def _fit_kiosk(self, kiosk: Kiosk) -> None:
        kiosk.watchers.append(Tidying(kiosk.host))
        kiosk.host.answer_totals = self._answers.now
        door = Door(kiosk.host, self._office)
        kiosk.watchers += [door, Usage(kiosk.host, self._count, self._station.now)]
        kiosk.added_screens[STAFF.name] = partial(staff_screen, door)

    def _count(self, tally: Tally) -> None:
        tally = self._eraser.unnamed(tally)
        self.outbox.add(tally)
        self._answers.add(answers_in(tally))
        self._writing.wake()

    def _write_counts(self) -> None:
        self._answers.write()
        self.outbox.write()

    def _await_settings(self) -> None:
        load_settings()
        self._restart()

    def _reload(self) -> None:
        self.hurry()
        self._station.reopen()

    def _keys(self) -> tuple[str, str]:
        station = self._station
        return Trust(station.keeper.data, station.settings.studio.key).key, self._supply.offered_key()

    def _accept_key(self, key: str) -> None:
        def accept() -> None:
            self._supply.accept(key)
            self.hurry()

        Thread(target=PeriodicTask("Studio key", accept, 0).run, name="key", daemon=True).start()

    def _restart(self) -> None:
        self.must_restart = True

    def _exhibitions(self) -> dict[str, str]:
        """A lesson is likeliest to want one that has an audience, and least the one that is on show."""
        if not (release := self._station.release):
            return {}
        ids = (id for id in release.exhibitions if self._station.diary.is_open(release.showing(id)))
        found = (release.source(Exhibition, id) for id in ids)
        in_order = sorted(found, key=lambda each: (not each.audience, each.id == release.shown))
        return {each.id: release.title(each.id) for each in in_order}

    def _status(self) -> list[Result]:
        release, address = self._station.release, self._station.settings.studio.address
        findings = [Result(task.name, "fault", task.fault) for task in self.tasks if task.fault]
        findings += self._devices.findings
        if fault := self._station.diary.fault:
            findings.append(Result("Dates", "fault", fault))
        if release:
            findings.append(
                Result("On show", "ok", f"Release {release.number}, exhibition “{release.shown}”.")
            )
        link = self.reporter.last_answer or "No report has reached it since the kiosk started."
        if not self._reports:
            link = "It is sent no reports, since the settings have no token."
        findings.append(Result("Studio link", "ok", f"{address}\n{link}" if address else "None is set."))
        key = self._keys()[0]
        trusted = f"Fingerprint {fingerprint(key)}." if key else "None yet, so no USB stick is taken."
        findings.append(Result("Studio key", "ok", trusted))
        return [*findings, Result("Last error", "ok", self._errors.dated or "None since the kiosk started.")]

    def _checks(self) -> list[Result]:
        from kiosk.operations.doctor.checks import run_checks

        return run_checks(self._station.settings, self._station.keeper.data)
