"""Plan what publishing the drafts would change, check them, and make a release of them.

The work follows the edit: see `scope` for what is looked at, and `build` for what is written again.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.database import Unavailable
from collection.catalogue.drafts import Drafts
from collection.catalogue.validation import Invalid
from collection.errors import CollectionError
from collection.fleet.kiosks import shown_manifests
from collection.model.exhibition import Exhibition
from collection.model.problems import Problem
from collection.publishing import checks, files, release_store, sign_off
from collection.publishing.build import Build
from collection.publishing.changes import Changed, changes
from collection.publishing.contents import Contents
from collection.publishing.ledger import DamagedLedger, Ledger, ledger_of
from collection.publishing.pins import Key, Pin, pins_of
from collection.publishing.preview.screen_check import Progress, check_screens
from collection.publishing.scope import Scope
from collection.publishing.selection import Selection, Wanted, select_drafts
from collection.publishing.switches import switches
from collection.releases import holdings, layout
from collection.releases.reader import Release


@dataclass(frozen=True)
class Plan:
    current: int | None  # the release that it is measured against
    exhibition: Exhibition | None  # the one that kiosks would show, unless they are told another
    changes: list[Changed]
    problems: list[Problem]  # any of these stops the publish
    warnings: list[Problem]  # about the exhibitions, and what has been edited
    token: str  # give it to `publish`, to publish these drafts and no later ones
    switches: list[Problem] = field(default_factory=list)  # of kiosks to another exhibition
    is_needed: bool = True  # with no changes too, if the current release is in an earlier format
    titles: Mapping[str, str] = field(default_factory=dict)  # of the exhibitions that would be published
    games: list[str] = field(default_factory=list)  # records that play the packs which are named above
    ended: list[Problem] = field(default_factory=list)  # and so left out
    ending: list[Problem] = field(default_factory=list)  # within a month
    along: list[Problem] = field(default_factory=list)  # what goes out because a chosen draft needs it
    behind: list[Problem] = field(default_factory=list)  # what is held, or waits for something that is


def plan(
    catalogue: Catalogue,
    *,
    screens: bool = False,
    progress: Progress | None = None,
    pins: Mapping[Key, Pin] | None = None,
    only: Wanted = None,
) -> Plan:
    """With `screens`, the kiosk draws what has changed. For `pins` and `only`, see `selection`."""
    with catalogue.reading() as drafts:
        chosen, contents = _chosen(catalogue, drafts, only, pins)
        planned = plan_for(catalogue, contents, screens=screens and not chosen.refusals, progress=progress)
    return replace(
        planned, problems=chosen.refusals or planned.problems, along=chosen.along, behind=chosen.behind
    )


def _chosen(
    catalogue: Catalogue, drafts: Drafts, only: Wanted, pins: Mapping[Key, Pin] | None
) -> tuple[Selection, Contents]:
    chosen = select_drafts(catalogue.folder, drafts, only)
    return chosen, Contents(drafts, pins={**chosen.pins, **(pins or {})})


def plan_for(catalogue: Catalogue, contents: Contents, *, screens: bool, progress: Progress | None) -> Plan:
    planned, _, live = _prepare(catalogue, contents)
    return _with_screens(catalogue, contents, planned, live, progress) if screens else planned


def records_to_read(catalogue: Catalogue) -> int:
    """About how many records a plan would read, found without reading any."""
    with catalogue.reading() as drafts:
        live, contents = holdings.current_or_none(catalogue.folder), Contents(drafts)
        ledger = ledger_of(catalogue.folder, live, drafts.connection)
        with suppress(CollectionError, DamagedLedger):
            if ledger.is_reusable:
                return len(Scope(contents, live, ledger).record_ids)
        return len(contents.listed)


class DraftsMoved(CollectionError):
    """Someone saved between the plan and the publish."""


@dataclass(frozen=True)
class Published:
    number: int
    exhibition: str  # the one that kiosks show
    warnings: list[Problem]
    is_new: bool = True  # if not, nothing had changed, and `number` is the release that stays
    is_partial: bool = False  # some drafts stayed out


def publish(
    catalogue: Catalogue,
    *,
    author: str = "",
    screens: bool = False,
    token: str | None = None,
    progress: Progress | None = None,
    pins: Mapping[Key, Pin] | None = None,
    only: Wanted = None,
) -> Published:
    """Raises Invalid with every problem, leaving the current release as it was. See `plan`."""
    if screens:  # before the lock, so that putting a release back need not wait for the drawing
        plan(catalogue, screens=True, progress=progress, pins=pins, only=only)
    data = catalogue.folder
    # The lock comes first, so that a later release never holds earlier drafts.
    with release_store.writing(data), catalogue.reading() as drafts:
        chosen, contents = _chosen(catalogue, drafts, only, pins)
        if chosen.refusals:
            raise Invalid(chosen.refusals)
        planned, build, live = _prepare(catalogue, contents)
        if live and not planned.is_needed and not holdings.is_whole(live, quickly=True):
            planned, build, live = _prepare(catalogue, contents)  # which now knows of the damage
        if token is not None and token != planned.token:
            raise DraftsMoved(
                "The drafts have changed since they were checked, so nothing was published. "
                "Look at the changes again, then publish."
            )
        planned = _with_screens(catalogue, contents, planned, live, None) if screens else planned
        if planned.problems or not build:
            raise Invalid(planned.problems)
        if planned.is_needed or not live:
            if lost := release_store.store_files(data, build, catalogue.media):
                raise Invalid(list(checks.lost_media(contents.documents, lambda name: name not in lost)))
            build.ledger.save(data, build.contents)
            number = release_store.add_release(data, build.hashes, planned.titles, author, live)
            release_store.prune_published(data, shown_manifests(drafts.connection))
        else:
            number = live.number
            if build.ledger.entries.unwritten:  # edits that visitors do not see need not be read again
                build.ledger.save(data, build.contents)
        spent = _approved_in(build.ledger, contents)
    if spent:
        with suppress(Unavailable):  # it is published, and at worst its next edit asks to be approved
            sign_off.end_approvals(catalogue, spent, number, author)
    warnings = [
        *chosen.along,
        *chosen.behind,
        *planned.switches,
        *planned.ended,
        *planned.ending,
        *planned.warnings,
    ]
    return Published(number, contents.shown.id, warnings, planned.is_needed, bool(chosen.pins))


def _approved_in(ledger: Ledger, contents: Contents) -> dict[Key, sign_off.Entry]:
    """The approvals of drafts that a release has just as they were approved."""
    drafts = contents.drafts
    approved = sign_off.standing(drafts.connection, "approved")
    now, games = sign_off.standings(drafts, approved), sign_off.games_of(drafts, approved)
    latest = pins_of(drafts.connection, [*approved, *games.values()])
    return {
        key: entry
        for key, entry in approved.items()
        if now[key].stage == "approved"
        and all(ledger.pin(*e) == latest[e] for e in (key, games.get(key, key)))
    }


def _prepare(catalogue: Catalogue, contents: Contents) -> tuple[Plan, Build | None, Release | None]:
    """A release that is damaged counts as none: publishing replaces it all."""
    live = holdings.current_or_none(catalogue.folder)
    may_be_damaged = live and (not live.store or live.store.is_doubted)
    if live and not (may_be_damaged and not holdings.is_whole(live, quickly=True)):
        ledger = ledger_of(catalogue.folder, live, contents.drafts.connection)
        for each in (ledger, Ledger()) if ledger.is_reusable else (Ledger(),):
            try:
                return *_plan(catalogue, Scope(contents, live, each).settle()), live
            except DamagedLedger:
                continue
            except CollectionError:
                if holdings.is_whole(live, quickly=True):
                    raise
                break
    return *_plan(catalogue, Scope(contents, None, Ledger(), live).settle()), None


def _plan(catalogue: Catalogue, scope: Scope) -> tuple[Plan, Build | None]:
    contents, live = scope.contents, scope.live
    documents = [*scope.documents, contents.interface]
    own = {(type(each), each.id): dict(files.own_files(contents, each)) for each in documents}
    changed = list(changes(scope, own))
    problems = list(checks.blocking_problems(scope, catalogue.media))
    warnings = [*checks.warnings(scope), *checks.pale_logos(contents, catalogue.media)]
    if not contents.reworded:
        del own[type(contents.interface), contents.interface.id]
    contents.built = build = None if problems else Build(scope, own, checks.worth_repeating(warnings))
    is_current = build and live and live.manifest["format"] == layout.FORMAT
    titles = {id: files.title(contents, each) for id, each in contents.exhibitions.items()}
    planned = Plan(
        live.number if live else None,
        contents.shown if contents.exhibitions else None,
        changed,
        problems,
        warnings,
        build.contents if build else "",
        switches(contents.drafts.connection, holdings.current_or_none(catalogue.folder), titles),
        not (is_current and build and live and live.manifest["contents"] == build.contents),
        titles,
        [id for pack in scope.packs for id in scope.players(pack.id)[:1]],
        list(contents.last_days.ended()),
        contents.last_days.ending(),
    )
    return planned, build


def _with_screens(
    catalogue: Catalogue, contents: Contents, planned: Plan, live: Release | None, progress: Progress | None
) -> Plan:
    if planned.problems or not planned.changes:
        return planned
    problems, seen = check_screens(catalogue, contents, planned.changes, live.shown if live else "", progress)
    return replace(planned, problems=problems, warnings=planned.warnings + seen)
