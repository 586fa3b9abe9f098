"""Plan what publishing the drafts would change, check them, and make a release of them."""

from dataclasses import dataclass

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.validation import Invalid
from collection.errors import CollectionError
from collection.fleet.kiosks import shown_manifests
from collection.model.exhibition import Exhibition
from collection.model.problems import Problem
from collection.publishing import checks, files
from collection.publishing.changes import Changed, Live, changes
from collection.publishing.contents import Contents
from collection.publishing.preview.screen_check import Progress, check_screens
from collection.publishing.release_store import prune_published, write_release, writing


@dataclass(frozen=True)
class Plan:
    current: int | None  # the release that it is measured against
    exhibition: Exhibition | None  # the one that kiosks would show
    changes: list[Changed]
    problems: list[Problem]  # any of these stops the publish
    warnings: list[Problem]
    token: str  # give it to `publish`, to publish these drafts and no later ones


def plan(catalogue: Catalogue, *, screens: bool = False, progress: Progress | None = None) -> Plan:
    """With `screens`, the kiosk draws what has changed, which takes seconds a record the first time."""
    with catalogue.reading() as drafts:
        return plan_for(catalogue, Contents(drafts), screens=screens, progress=progress)


def plan_for(catalogue: Catalogue, contents: Contents, *, screens: bool, progress: Progress | None) -> Plan:
    live = Live(catalogue.folder)
    changed = list(changes(contents, live))
    problems = list(checks.blocking_problems(contents, catalogue.media))
    warnings = [*checks.warnings(contents), *checks.pale_logos(contents, catalogue.media)]
    if screens and not problems:
        problems, seen = check_screens(catalogue, contents, changed, live.exhibition, progress)
        warnings += seen
    shown = contents.shown if contents.exhibitions else None
    token = files.fingerprint(contents, contents.documents)
    return Plan(live.number, shown, changed, problems, warnings, token)


class DraftsMoved(CollectionError):
    """Someone saved between the plan and the publish."""


@dataclass(frozen=True)
class Published:
    number: int
    exhibition: str  # the one that kiosks show
    warnings: list[Problem]


def publish(
    catalogue: Catalogue,
    *,
    author: str = "",
    screens: bool = False,
    token: str | None = None,
    progress: Progress | None = None,
) -> Published:
    """Raises Invalid with every problem, leaving the current release as it was. See `plan`."""
    if screens:  # before the lock, so that putting a release back need not wait for the drawing
        plan(catalogue, screens=True, progress=progress)
    # The lock comes first, so that a later release never holds earlier drafts.
    with writing(catalogue.folder), catalogue.reading() as drafts:
        contents = Contents(drafts)
        planned = plan_for(catalogue, contents, screens=screens, progress=None)
        if token is not None and token != planned.token:
            raise DraftsMoved(
                "The drafts have changed since they were checked, so nothing was published. "
                "Look at the changes again, then publish."
            )
        if planned.problems:
            raise Invalid(planned.problems)
        number = write_release(catalogue.folder, contents, catalogue.media, author)
        prune_published(catalogue.folder, shown_manifests(drafts.connection))
    return Published(number, contents.shown.id, planned.warnings)
