"""Films, recordings and subtitles that are being converted while their form is still being written.

Meanwhile the field holds "converting:ID:NAME", where NAME is the file that it goes back to if this fails.
"""

import secrets
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from threading import BoundedSemaphore, Lock

from collection.catalogue.media import MediaStore
from collection.catalogue.scratch import scratch_folder
from collection.errors import CollectionError
from collection.model.fields import MediaKind
from collection.studio.forms.fields import CONVERTING, Played
from collection.studio.forms.form import Form
from collection.studio.jobs import Job, jobs
from collection.studio.web.context import Context
from collection.studio.web.posted import PLAYED, Upload
from collection.studio.wording import sentence

MAX_WAITING = 20
_FINISHED_KEPT = 1000
_LOST = "The studio was restarted while the file was being converted. Choose it again."


@dataclass(frozen=True)
class State:
    text: str  # for the field to hold
    error: str = ""
    job: Job | None = None  # while it runs


class Conversions:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = Lock()
        self._film_turn = BoundedSemaphore()  # one takes every core

    def start(self, context: Context, upload: Upload, kind: MediaKind, held: str) -> State:
        """`held` is the field's text. A conversion that it was waiting for gives way."""
        earlier, id = self.cancel(held).text, secrets.token_hex(16)
        called, media = f"The file “{upload.filename}”", context.catalogue.media
        with self._lock:
            finished = [key for key, job in self._jobs.items() if job.outcome.done()]
            if len(self._jobs) - len(finished) >= MAX_WAITING:
                return State(
                    earlier, f"{MAX_WAITING} files are being converted. Choose this one again later."
                )
            for key in finished[:-_FINISHED_KEPT]:
                del self._jobs[key]
        try:
            with ExitStack() as stack:  # the request's own folder goes when it is answered
                folder = stack.enter_context(scratch_folder(context.catalogue.folder))
                file = upload.received().replace(folder / "upload")
                kept = stack.pop_all()
        except CollectionError as error:
            return State(earlier, str(error))

        def work(job: Job) -> str:
            with kept:
                return self._convert(job, media, file, kind, called)

        job = jobs(context).ask(id, work)
        with self._lock:
            self._jobs[id] = job
        return self.state(f"{CONVERTING}{id}:{earlier}")

    def state(self, text: str) -> State:
        if not text.startswith(CONVERTING):
            return State(text)
        id, _, earlier = text.removeprefix(CONVERTING).partition(":")
        if not (job := self._jobs.get(id)):
            return State(earlier, _LOST)
        if job.cancelled:
            return State(earlier)
        if not job.outcome.done():
            return State(text, job=job)
        try:
            return State(job.outcome.result())
        except CollectionError as error:
            return State(earlier, sentence(str(error)))

    def cancel(self, text: str) -> State:
        if job := self.state(text).job:
            job.cancel()
        return self.state(text)

    def _convert(self, job: Job, media: MediaStore, file: Path, kind: MediaKind, called: str) -> str:
        with ExitStack() as stack:
            if kind is MediaKind.FILM:
                while not self._film_turn.acquire(timeout=0.5):
                    job.report(0, 0)
                stack.callback(self._film_turn.release)
            try:
                return media.take_played(file, kind, called, job.report)
            except OSError as error:
                raise CollectionError(
                    f"{called} could not be stored ({error.strerror}). Tell your technician."
                ) from error


def conversions(context: Context) -> Conversions:
    held: Conversions = context.request.app.state.conversions
    return held


def take_played(context: Context, form: Form) -> None:
    """Start on what the form has brought, and bring each field up to date with what it was waiting for."""
    for field, name, _, _ in form.places():
        if isinstance(field, Played):
            if context.posted["do"] == f"cancel {name}":
                state, form.focus = conversions(context).cancel(form.text(name)), name
            elif uploads := context.posted.files(name + PLAYED):
                state = conversions(context).start(context, uploads[0], field.kind, form.text(name))
            else:
                state = conversions(context).state(form.text(name))
            form.typed[name] = state.text
            if state.error:
                form.errors[name] = state.error
            if state.job:
                form.progress[name] = state.job.done, state.job.total
