"""What the studio remembers about whole exhibitions, so that a page need not read every record again."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from collection.catalogue.drafts import Drafts
from collection.catalogue.survey import Survey
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.studio.jobs import Job, jobs
from collection.studio.web.context import Context

T = TypeVar("T")

_WHILE_SHE_WAITS = 60  # records; more are examined in the background
_KEPT = 20


class Surveys:
    def __init__(self) -> None:
        self._kept: dict[Hashable, Survey[Any]] = {}  # the least recently used first
        self._lock = Lock()

    def of(self, key: Hashable, examine: Callable[[Drafts, Record], T]) -> Survey[T]:
        with self._lock:
            survey = self._kept.pop(key, None) or Survey(examine)
            self._kept = dict([*self._kept.items(), (key, survey)][-_KEPT:])
        return survey


def surveyed(
    context: Context, exhibition: Exhibition, question: Hashable, examine: Callable[[Drafts, Record], T]
) -> tuple[dict[str, T], Job | None]:
    """The findings, or none and the job that is making them. `question` is all that `examine` depends on."""
    surveys: Surveys = context.request.app.state.surveys
    key, catalogue = (exhibition.id, question), context.catalogue
    survey = surveys.of(key, examine)
    with catalogue.reading() as drafts:
        if (found := survey.findings(drafts, exhibition, _WHILE_SHE_WAITS)) is not None:
            return found, None

    def work(job: Job) -> None:
        with catalogue.reading() as drafts:
            survey.findings(drafts, exhibition, progress=job.report)

    job = jobs(context).ask(("survey", key), work, patient=False)
    if not job.claimed:
        return {}, job
    job.outcome.result()
    return surveyed(context, exhibition, question, examine)
