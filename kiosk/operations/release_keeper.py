"""Chooses the release that should be shown, from those in the data folder."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from collection.errors import CollectionError
from collection.releases import holdings, layout
from collection.releases.reader import NewerFormat, Release, current_release
from kiosk.operations.saved_state import Memory

_SECONDS_BETWEEN_CHECKS = 6 * 3600
_SECONDS_REFUSED = 300
_REST = 100  # times as long as a check took, so that a damaged release costs a hundredth of a core


class Keeper:
    """`look` reads whole releases, so it runs off the frame loop. The rest is quick."""

    def __init__(self, data: Path, exhibition: str, memory: Memory) -> None:
        self.data, self._in_settings, self._memory = data, exhibition, memory
        self.latest: Release | None = None
        self.has_looked = False
        self._damage: CollectionError | None = None  # why the current release is not the one to show
        self._refused: dict[str, float] = {}  # until when, by manifest
        self._seen: tuple[bytes, list[str]] | None = None
        self._is_doubted = self._is_urgent = False
        self._checked_at, self._check_took = -math.inf, 0.0
        with suppress(CollectionError):  # unchecked, to start quickly: each file is checked as it is read
            self.latest = self._as_wanted(release) if (release := current_release(data)) else None

    @property
    def is_damaged(self) -> bool:
        return self._damage is not None and not isinstance(self._damage, NewerFormat)

    def doubt(self, *, at_once: bool = False) -> None:
        """Have every file checked again."""
        self._is_doubted = True
        self._is_urgent |= at_once

    def refuse(self, release: Release) -> None:
        """It could not be drawn, so pass it over for a while even if its files are whole."""
        self._refused[release.manifest_hash] = time.monotonic() + _SECONDS_REFUSED
        self.latest, self.has_looked = None, False
        self.doubt(at_once=True)

    def look(self) -> None:
        """Bring `latest` up to date, then raise CollectionError if it is not what was asked for."""
        seen, started = (self._pointer(), self.wanted()), time.monotonic()
        rest = _REST * self._check_took if self._damage or self._is_doubted else _SECONDS_BETWEEN_CHECKS
        is_due = self._is_urgent or started - self._checked_at >= rest
        if is_due or seen != self._seen:
            self._seen, self._is_urgent = seen, False
            self._is_doubted &= not is_due
            try:
                self._choose(quickly=not is_due)  # a new release's files were hashed as they were stored
            finally:
                self.has_looked = True
                if is_due:
                    self._checked_at = time.monotonic()
                    self._check_took = self._checked_at - started
        self._complain()

    def _choose(self, *, quickly: bool) -> None:
        chosen, damage = None, None
        try:
            current = current_release(self.data)
            if current is None:
                raise CollectionError(f"Nothing is published in {self.data}. Run `collection publish`.")
            chosen = self._checked(current, pictures=True, quickly=quickly)
        except CollectionError as error:
            damage = type(error)(str(error))  # without the traceback, which holds a release
            chosen = next(self._fallbacks(), None)
        was_mended = self.is_damaged and not damage
        if was_mended or _identity(chosen) != _identity(self.latest):
            self.latest = chosen
        self._damage = damage

    def _fallbacks(self) -> Iterator[Release]:
        """Whole releases, newest first. Failing those, one that lacks only pictures can still be played."""
        for pictures in (True, False):
            for release in holdings.fallbacks(self.data):
                with suppress(CollectionError):
                    yield self._checked(release, pictures=pictures)

    def _checked(self, release: Release, *, pictures: bool, quickly: bool = False) -> Release:
        if pictures:
            release.verify(quickly=quickly)
        else:
            for path in release.hashes:
                if not path.startswith(layout.media_path("")):
                    release.read(path)
        if time.monotonic() < self._refused.get(release.manifest_hash, -math.inf):
            raise CollectionError(f"Release {release.number} could not be drawn. Publish it again.")
        return self._as_wanted(release)

    def _as_wanted(self, release: Release) -> Release:
        shown = release.showing(next((e for e in self.wanted() if e in release.exhibitions), release.shown))
        shown.exhibition("en")
        return shown

    def wanted(self) -> list[str]:
        """The exhibitions that the kiosk has been set to, best first."""
        return [each for each in (self._memory.now.exhibition, self._in_settings) if each]

    def _pointer(self) -> bytes:
        try:
            return layout.pointer_file(self.data).read_bytes()
        except OSError:
            return b""

    def _complain(self) -> None:
        latest, wanted = self.latest, self.wanted()
        if self._damage:
            outcome = f"Showing release {latest.number}." if latest else "Out of service."
            raise type(self._damage)(f"{outcome} {self._damage}")
        if latest and wanted and latest.shown != wanted[0]:
            raise CollectionError(
                f"Release {latest.number} has no exhibition “{wanted[0]}”, so “{latest.shown}” is shown. "
                f"Publish it, or choose from: {', '.join(latest.exhibitions)}."
            )


def _identity(release: Release | None) -> tuple[Path, str, str] | None:
    return (release.folder, release.manifest_hash, release.shown) if release else None
