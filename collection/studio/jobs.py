"""Work that may outlast a request, such as drawing screens, and the desks that keep its files meanwhile."""

import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import dataclass, field
from hashlib import sha256
from threading import Lock, RLock, Thread, Timer
from typing import Any, ClassVar, TypeVar

from fastapi import HTTPException

from collection.catalogue.scratch import scratch_folder
from collection.errors import CollectionError
from collection.studio.web.context import Context

PATIENCE_SECONDS = 1.5  # long enough for work whose answer is already cached
_BRIEFLY = 0.1
_UNCLAIMED_KEPT = 20
IDLE_SECONDS = 3600.0
MAX_DESKS = 5  # for one account


class Cancelled(CollectionError):
    """Raised inside a job's work, so that it unwinds. Whatever it had not committed is dropped."""


@dataclass
class Job:
    id: str
    outcome: Future[Any] = field(default_factory=Future)
    done: int = 0
    total: int = 0
    claimed: bool = False  # the outcome is ready, and is now the asker's
    cancelled: bool = False
    so_far: Sequence[Any] = ()  # results that a page can show while it waits for the rest

    def report(self, done: int, total: int) -> None:
        """Work should call this often, because it is also where cancelled work stops."""
        if self.cancelled:
            raise Cancelled("It was cancelled before it had finished.")
        self.done, self.total = done, total

    def cancel(self) -> None:
        self.cancelled = True


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = Lock()

    def ask(self, key: object, work: Callable[[Job], object], *, patient: bool = True) -> Job:
        """Start the work unless the same is under way, and wait a little.

        A finished job is forgotten once it is claimed, so asking again after a failure tries again.
        So does asking again for one that was cancelled.
        """
        id = sha256(repr(key).encode()).hexdigest()
        with self._lock:
            if not (job := self._jobs.get(id)) or job.cancelled:
                for old in [each for each in self._jobs.values() if each.outcome.done()][:-_UNCLAIMED_KEPT]:
                    del self._jobs[old.id]
                job = self._jobs[id] = Job(id)
                Thread(target=_run, args=(job, work), daemon=True).start()
        if wait([job.outcome], PATIENCE_SECONDS if patient else _BRIEFLY).done:
            with self._lock:
                job.claimed = True
                if self._jobs.get(id) is job:
                    del self._jobs[id]
        return job

    def running(self, id: str) -> Job | None:
        job = self._jobs.get(id)
        return job if job and not job.outcome.done() else None


def _run(job: Job, work: Callable[[Job], object]) -> None:
    try:
        job.outcome.set_result(work(job))
    except Exception as error:
        job.outcome.set_exception(error)


class Desk:
    """Holds one account's files in scratch space, and the background work on them, for a while."""

    gone: ClassVar[str]  # what a curator is told when it has been cleared

    def __init__(self, context: Context) -> None:
        self.id = secrets.token_urlsafe(16)
        self.owner = context.curator.username
        self.lock = RLock()  # so that a double click starts the work once
        self.job: Job | None = None
        self.expiry: Timer | None = None
        self._catalogue, self._author, self._jobs = context.catalogue, context.author, jobs(context)
        self._stack = ExitStack()
        self.folder = self._stack.enter_context(scratch_folder(context.catalogue.folder))

    @property
    def busy(self) -> bool:
        return bool(self.job and not self.job.outcome.done())

    def start(self, work: Callable[[Job], object]) -> None:
        self.job = self._jobs.ask(secrets.token_hex(16), work)

    def waiting(self) -> Job | None:
        """The job, if it is still running after a little patience. A fault of our own in it is raised."""
        if job := self.job:
            if not wait([job.outcome], PATIENCE_SECONDS).done:
                return job
            job.outcome.result()
        return None

    def remove_files(self) -> None:
        self._stack.close()


D = TypeVar("D", bound=Desk)


class Desks:
    def __init__(self) -> None:
        self._desks: dict[str, Desk] = {}  # the least recently used first
        self._lock = RLock()

    def add(self, desk: D) -> D:
        """Makes room by clearing the account's stalest desk."""
        with self._lock:
            theirs = [each for each in self._desks.values() if each.owner == desk.owner]
            if len(theirs) >= MAX_DESKS:
                if not (stalest := next((each for each in theirs if not each.busy), None)):
                    desk.remove_files()
                    raise CollectionError(
                        f"You have {MAX_DESKS} imports or exports under way. Wait for one to finish."
                    )
                self.clear(stalest)
            return self._keep(desk)

    def mine(self, context: Context, kind: type[D]) -> list[D]:
        with self._lock:
            every, owner = reversed(self._desks.values()), context.curator.username
            return [desk for desk in every if isinstance(desk, kind) and desk.owner == owner]

    def find(self, context: Context, kind: type[D], id: str) -> D:
        """A colleague's desk looks just like one that has gone."""
        with self._lock:
            if desk := next((each for each in self.mine(context, kind) if each.id == id), None):
                return self._keep(desk)
        raise HTTPException(410, kind.gone)

    def clear(self, desk: Desk) -> None:
        with self._lock:
            self._forget(desk)
            desk.remove_files()

    def clear_all(self) -> None:
        with self._lock:
            for desk in list(self._desks.values()):
                if desk.job:
                    desk.job.cancel()
                self.clear(desk)

    def _keep(self, desk: D) -> D:
        self._forget(desk)
        self._desks[desk.id] = desk
        desk.expiry = Timer(IDLE_SECONDS, self._expire, [desk])
        desk.expiry.daemon = True
        desk.expiry.start()
        return desk

    def _expire(self, desk: Desk) -> None:
        with self._lock:
            if desk.busy:
                self._keep(desk)
            else:
                self.clear(desk)

    def _forget(self, desk: Desk) -> None:
        if self._desks.pop(desk.id, None) and desk.expiry:
            desk.expiry.cancel()


def desks(context: Context) -> Desks:
    held: Desks = context.request.app.state.desks
    return held


def jobs(context: Context) -> Jobs:
    held: Jobs = context.request.app.state.jobs
    return held
