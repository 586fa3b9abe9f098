"""Brings releases into the data folder, from a server or a USB stick, and clears old ones out.

The web libraries are imported on first use, so a kiosk that has no source never pays for them.
"""

from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from collection.errors import CollectionError
from collection.releases.holdings import STICK_FOLDER, prune_fetched
from collection.updates.trust import Trust, Untrusted, accept
from kiosk.operations.seeding import seed
from kiosk.operations.station import Station

if TYPE_CHECKING:
    from collection.updates.connection import Server


class Supply:
    def __init__(self, station: Station) -> None:
        self._station, self._keeper = station, station.keeper
        self._taken: dict[Path, int] = {}  # the sticks that are in, and when each one's pointer was written
        self._passed_over: dict[Path, CollectionError] = {}
        self._offered: dict[Server | Path, str] = {}  # by source: a key that staff may accept
        self._pruned_for: object = None
        self._bringing = Lock()  # so that the starter cannot land on top of a fetched release

    def from_bundle(self) -> None:
        with self._bringing:
            seed(self._keeper.data)

    def from_server(self) -> None:
        studio = self._station.settings.studio
        if self._station.is_held and not Trust(self._keeper.data, studio.key).key:
            return  # the bad setting may be the key, and the server's must not take its place
        self._fetch(studio.server())

    def offered_key(self) -> str:
        """One that the kiosk does not trust, from its server or a stick that is in."""
        return next(iter(self._offered.copy().values()), "")

    def accept(self, key: str) -> None:
        accept(self._keeper.data, key)
        self._taken = {}
        self._offered.clear()

    def hear(self, source: "Server | Path | None" = None) -> bool:
        """Whether the source, which is usually the server, has withdrawn anything more."""
        from collection.updates.hearing import hear_withdrawals

        studio = self._station.settings.studio
        return hear_withdrawals(source or studio.server(), self._keeper.data, studio.key)

    def from_sticks(self) -> None:
        sticks = _sticks(self._station.settings.usb.folder)
        self._taken = {stick: at for stick, at in self._taken.items() if sticks.get(stick) == at}
        for gone in [each for each in self._offered.copy() if isinstance(each, Path) and each not in sticks]:
            self._offered.pop(gone, None)
        faults = []
        for stick, written in sticks.items():
            if stick not in self._taken or self._keeper.is_damaged:
                try:
                    self._passed_over.pop(stick, None)
                    self.hear(stick)
                    self._fetch(stick)
                    self._taken[stick] = written
                except CollectionError as error:
                    faults.append(error)
        if faults := faults + [each for stick, each in self._passed_over.items() if stick in sticks]:
            raise faults[0].with_traceback(None)

    def prune(self) -> None:
        """Only once the screen has caught up, so that what it is about to show cannot go.

        It is done again each day, since a disk that could not be written gives no sign of mending.
        """
        showing, today = self._station.release, self._station.now().date()
        has_caught_up = showing and (latest := self._keeper.latest) and showing.folder == latest.folder
        if showing and has_caught_up and (showing.folder, today) != self._pruned_for:
            self._pruned_for = (showing.folder, today)
            prune_fetched(self._keeper.data, showing)

    def _fetch(self, source: "Server | Path") -> None:
        from collection.updates.fetching import fetch_release

        key = self._station.settings.studio.key
        try:
            with self._bringing:
                fetched = fetch_release(source, self._keeper.data, mend=self._keeper.is_damaged, key=key)
        except CollectionError as error:
            if isinstance(error, Untrusted) and error.acceptable:
                self._offered[source] = error.acceptable
            else:
                self._offered.pop(source, None)
            raise
        self._offered.pop(source, None)
        if fetched.outcome == "mended":
            self._keeper.doubt(at_once=True)
        if fetched.outcome == "older" and isinstance(source, Path):
            self._passed_over[source] = CollectionError(
                f"The stick at {source.parent} was passed over, because release {fetched.release.number} is "
                "later. Take it out. To go back, put the earlier release back in the studio, and copy that."
            )
        elif fetched.outcome == "older" and not isinstance(source, Path):
            raise CollectionError(
                f"The release at {source.address} was passed over, because this kiosk has had a later one. "
                "Publish, or put a release back, in the studio. A static server then needs a fresh copy."
            )


def _sticks(folder: Path) -> dict[Path, int]:
    """The folder may be a stick itself, hold sticks, or hold a folder of them for each user."""
    found: dict[Path, int] = {}
    for depth in range(3):
        for stick in sorted(folder.glob("*/" * depth + STICK_FOLDER)):
            found[stick] = 0
            with suppress(OSError):  # fetching will say what is missing
                found[stick] = (stick / "current.json").stat().st_mtime_ns
    return found
