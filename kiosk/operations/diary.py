"""What day it is for a kiosk whose clock may be wrong, and which exhibition is open on it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from collection.dates.days import day_in_words
from collection.errors import CollectionError
from collection.model.exhibition import Exhibition
from collection.releases import opening_days
from collection.releases.reader import Release
from kiosk.operations.saved_state import Memory

_TIME_ZONES = timedelta(days=1)


class Notice(NamedTuple):
    """Shown while no exhibition is open."""

    release: Release  # showing the exhibition that it is about
    opens: date | None  # None if that has closed


class Diary:
    """Its day never goes back, so what has ended stays ended on a machine with no battery."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.today = self._clock = date.min
        self._asked: object = None
        self._answer: Release | Notice | None = None
        self._closure = ""

    @property
    def fault(self) -> str:
        """For the studio and the staff menu."""
        seen = self._memory.now.latest_day
        if not (seen and seen - self._clock > _TIME_ZONES):
            return self._closure
        return (
            f"The clock says {day_in_words(self._clock)}, but it has already been {day_in_words(seen)}, "
            f"so the kiosk keeps to that day. Set the clock or, if it is right, publish. {self._closure}"
        ).strip()

    def turn_to(self, clock: date, release: Release | None) -> None:
        """A new release that agrees with the clock undoes a day that was only the clock running ahead."""
        known, self._clock = self._memory.now, clock
        published = _published(release)
        is_new = published is not None and published.timestamp() > known.latest_release
        is_vouched_for = published and is_new and abs(published.date() - clock) <= _TIME_ZONES
        seen = known.latest_day or clock
        latest = clock if is_vouched_for and seen - clock > _TIME_ZONES else max(seen, clock)
        if is_new or latest != known.latest_day:
            newest = published.timestamp() if published and is_new else known.latest_release
            self._memory.keep(latest_day=latest, latest_release=newest)
        self.today = max(latest, published.date()) if published else latest

    def is_open(self, release: Release) -> bool:
        with suppress(CollectionError):  # damage is found when it is drawn
            return opening_days.is_open(release, release.shown, self.today)
        return True

    def choose(self, release: Release, wanted: Sequence[str]) -> Release | Notice:
        """The same object for as long as the answer is the same."""
        asked = release, self.today, wanted, release.withdrawn.ids
        if self._answer is None or self._asked != asked:
            self._asked, self._answer, self._closure = asked, release, ""
            with suppress(CollectionError):
                self._answer = self._choice(release, wanted)
        return self._answer

    def _choice(self, release: Release, wanted: Sequence[str]) -> Release | Notice:
        ids, day = opening_days.in_turn(release, wanted), self.today
        coming = {
            id: opens
            for id in ids
            if (opens := release.source(Exhibition, id).opens)
            and not opening_days.has_ended(release, id, opens)
            if opens > day
        }
        following = next((id for id in ids if opening_days.is_open(release, id, day)), None)
        if following == release.shown:
            return release
        why = f"opens on {day_in_words(opens)}" if (opens := coming.get(release.shown)) else "has closed"
        instead = f"“{release.title(following)}”" if following else "a notice"
        self._closure = f"“{release.title(release.shown)}” {why}, so {instead} is shown."
        if following:
            return release.showing(following)
        soonest = min(coming, key=coming.__getitem__, default=release.shown)
        return Notice(release.showing(soonest), coming.get(soonest))


def _published(release: Release | None) -> datetime | None:
    with suppress(LookupError, TypeError, ValueError):
        return datetime.fromisoformat(release.manifest["published"]).astimezone() if release else None
    return None
