"""Counts that wait for the studio.

New counts are added to one open batch. It is sealed, by a rename, before it is first sent, and never changes
again, so the studio can tell a repeat by its id. Wherever the process is killed, nothing is counted twice.
"""

import logging
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from collection import disk
from collection.errors import CollectionError
from collection.releases.withdrawn import Withdrawn
from collection.updates.protocol import HOURLY, MAX_AMOUNT, MAX_COUNTS, Batch, Count, Measure, unnamed_subject
from kiosk.operations.saved_state import station_folder

log = logging.getLogger(__name__)

MOST_BATCHES = 100  # after which counts are added together, to save room
MOST_UNWRITTEN = 10 * MAX_COUNTS


class Key(NamedTuple):
    """All of a `Count` but its amount."""

    day: date
    hour: int
    measure: Measure
    subject: str = ""
    exhibition: str = ""
    lesson: bool = False


Tally = Counter[Key]


class Outboxes:
    """What an earlier studio would refuse, or take for a visit, waits apart until the studio is upgraded."""

    def __init__(self, data: Path) -> None:
        self._for_any, self._for_newer = Outbox(data), Outbox(data, "outbox-2")

    def add(self, tally: Tally) -> None:
        plain = Counter({key: n for key, n in tally.items() if key.measure in HOURLY and not key.lesson})
        self._for_any.add(plain)
        self._for_newer.add(tally - plain)

    def write(self) -> None:
        try:
            self._for_any.write()
        finally:
            self._for_newer.write()

    def due(self, measures: Collection[str]) -> tuple[Batch, ...]:
        """The batches to send to a studio that has said that it stores these."""
        newer = self._for_newer.oldest() if measures else None
        is_taken = newer and all(count.measure in measures for count in newer.counts)
        return tuple(filter(None, (self._for_any.oldest(), newer if is_taken else None)))

    def acknowledge(self, ids: Collection[str]) -> None:
        self._for_any.acknowledge(ids)
        self._for_newer.acknowledge(ids)

    def unname(self, erased: Withdrawn) -> None:
        self._for_any.unname(erased)
        self._for_newer.unname(erased)

    def unsent_answers(self) -> Counter[str]:
        return answers_in(self._for_newer.waiting())


def unnamed(tally: Tally, erased: Withdrawn) -> Tally:
    left = Tally()
    for key, amount in tally.items():
        left[key._replace(subject=unnamed_subject(key.measure, key.subject, erased))] += amount
    return left


def answers_in(tally: Tally) -> Counter[str]:
    answers = Counter[str]()
    for key, amount in tally.items():
        if key.measure == "answers":
            answers[key.subject] += amount
    return answers


class Outbox:
    def __init__(self, data: Path, name: str = "outbox") -> None:
        self._folder = station_folder(data) / name
        self._open = self._folder / "open.json"
        self._arrivals: deque[Tally] = deque()
        self._lock = RLock()
        self._unwritten: Tally = Counter()
        self._sealed_unwritten: Batch | None = None  # sent from memory, while the disk takes nothing
        self._undeletable: set[Path] = set()

    def add(self, tally: Tally) -> None:
        """The one method that never waits."""
        self._arrivals.append(tally)

    def write(self) -> None:
        with self._lock:
            while self._arrivals:
                self._unwritten += self._arrivals.popleft()
            if len(self._unwritten) > MOST_UNWRITTEN:
                self._unwritten = _folded(self._unwritten, _month)
            self._unwritten -= _first(self._unwritten, len(self._unwritten) - MOST_UNWRITTEN)
            try:
                while self._unwritten:
                    self._write(_first(self._unwritten, MAX_COUNTS))
            except OSError as error:
                raise CollectionError(
                    f"Cannot write in {self._folder}: {error.strerror}. Check that the disk has free space."
                ) from error

    def oldest(self) -> Batch | None:
        """The batch to send. It is the same until it has been acknowledged."""
        with self._lock:
            with suppress(CollectionError):
                self.write()
            if not self._first_sealed():
                with suppress(OSError):
                    self._seal()
            if batch := self._first_sealed():
                return batch
            if self._unwritten and not self._sealed_unwritten:
                some = _first(self._unwritten, MAX_COUNTS)
                self._sealed_unwritten = Batch(counts=_counts(some))
                self._unwritten -= some
            return self._sealed_unwritten

    def acknowledge(self, ids: Collection[str]) -> None:
        with self._lock:
            if self._sealed_unwritten and self._sealed_unwritten.id in ids:
                self._sealed_unwritten = None
            for file in self._sealed():
                if file.stem.rpartition("-")[2] in ids:
                    self._delete(file)

    def unname(self, erased: Withdrawn) -> None:
        """A batch keeps its id, because the studio would store its counts under these same subjects."""
        with self._lock:
            for file in (*self._sealed(), self._open):
                tally = _tally(batch.counts if (batch := self._read(file)) else ())
                if batch and (left := unnamed(tally, erased)) != tally:
                    disk.write(file, Batch(id=batch.id, counts=_counts(left)).model_dump_json().encode())

    def waiting(self) -> Tally:
        """All that has not been acknowledged."""
        with self._lock:
            batches = [self._sealed_unwritten]
            with suppress(OSError):
                batches += map(self._read, [*self._sealed(), self._open])
            counts = (count for batch in batches if batch for count in batch.counts)
            return sum(list(self._arrivals), self._unwritten + _tally(counts))

    def _write(self, tally: Tally) -> None:
        for left_by_a_kill in self._folder.glob(".partial-*"):
            left_by_a_kill.unlink()
        earlier = self._read(self._open)
        total = _tally(earlier.counts if earlier else ()) + tally
        for period in (_day, _month):
            if _size(total) > MAX_COUNTS and len(self._sealed()) >= MOST_BATCHES:
                total = _folded(total, period)
        if _size(total) > MAX_COUNTS:
            self._seal()
            total = tally
        batch = Batch(counts=_counts(total))
        try:
            disk.write(self._open, batch.model_dump_json().encode())
        except OSError:
            if self._read(self._open) != batch:  # it may have failed only in flushing
                raise
        self._unwritten -= tally

    def _seal(self) -> None:
        if batch := self._read(self._open):
            # Numbered, since the clock may go back.
            numbers = (file.stem.split("-")[1] for file in self._sealed())
            number = max((int(each) for each in numbers if each.isdecimal()), default=0) + 1
            self._open.rename(self._folder / f"batch-{number:020}-{batch.id}.json")
            disk.sync(self._folder)

    def _first_sealed(self) -> Batch | None:
        for file in self._sealed():
            with suppress(OSError):
                if batch := self._read(file):
                    return batch
        return None

    def _sealed(self) -> list[Path]:
        return sorted(set(self._folder.glob("batch-*.json")) - self._undeletable)

    def _read(self, file: Path) -> Batch | None:
        try:
            return Batch.model_validate_json(file.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except ValueError:  # an OSError may pass, and must not cost the counts
            if file not in self._undeletable:
                log.warning("%s is damaged, so its counts were dropped.", file)
                self._delete(file)
            return None

    def _delete(self, file: Path) -> None:
        try:
            file.unlink(missing_ok=True)
        except OSError:
            self._undeletable.add(file)


def _first(tally: Tally, most: int) -> Tally:
    """As much as goes into this many counts."""
    return Counter({key: min(n, MAX_AMOUNT) for key, n in islice(tally.items(), max(0, most))})


def _day(day: date) -> date:
    return day


def _month(day: date) -> date:
    return day.replace(day=1)


def _folded(tally: Tally, period: Callable[[date], date]) -> Tally:
    """Like counts of one period are added to the earliest. Visits keep their time of day."""
    earliest: dict[Key, Key] = {}
    folded = Tally()
    for key, amount in sorted(tally.items()):
        like = key._replace(day=period(key.day), hour=key.hour if key.measure == "visits" else 0)
        folded[earliest.setdefault(like, key)] += amount
    return folded


def _size(tally: Tally) -> int:
    return sum(len(range(0, amount, MAX_AMOUNT)) for amount in tally.values())


def _counts(tally: Tally) -> tuple[Count, ...]:
    return tuple(
        Count(**key._asdict(), amount=min(amount - taken, MAX_AMOUNT))
        for key, amount in sorted(tally.items())
        for taken in range(0, amount, MAX_AMOUNT)
    )


def _tally(counts: Iterable[Count]) -> Tally:
    tally = Tally()
    for each in counts:
        tally[Key(each.day, each.hour, each.measure, each.subject, each.exhibition, each.lesson)] += (
            each.amount
        )
    return tally
