"""Which of a release's exhibitions is open on a day."""

from collections.abc import Sequence
from datetime import date

from collection.model.exhibition import Exhibition
from collection.releases.reader import Release
from collection.releases.rights import Permissions


def has_ended(release: Release, id: str, day: date) -> bool:
    """It has closed, or has no object left."""
    exhibition, ended = release.source(Exhibition, id), release.loans_ended(day)
    is_withdrawn = release.withdrawn.has_record
    return exhibition.has_closed(day) or all(
        each in ended or is_withdrawn(each) for each in exhibition.records
    )


def is_open(release: Release, id: str, day: date) -> bool:
    return release.source(Exhibition, id).is_open(day) and not has_ended(release, id, day)


def in_turn(release: Release, wanted: Sequence[str] = ()) -> list[str]:
    """Those that a kiosk may show, best first: its own, any that it was set to, then others by priority."""
    chosen = [release.shown, *(id for id in wanted if id in release.exhibitions)]
    own = release.source(Exhibition, release.shown)
    others = (id for id in release.exhibitions if release.source(Exhibition, id).may_follow(own))
    return list(dict.fromkeys([*chosen, *others]))


def holds_what_has_ended(release: Release, day: date) -> bool:
    exhibitions = [release.source(Exhibition, id) for id in release.exhibitions]
    logos = {name for each in exhibitions for name in each.logos.values()}
    stated = Permissions(release.rights(), "gallery", day, logos)
    licences = (each.until for name, each in stated.stated.items() if each.until and not stated.is_free(name))
    return (
        bool(release.loans_ended(day))
        or any(last < day for last in licences)
        or any(each.records and each.has_closed(day) for each in exhibitions)
    )
