"""What has been withdrawn for good. A data folder's list only grows, and binds every release in it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

from collection import disk
from collection.releases import layout

OFFERED = "withdrawn.json"  # in `releases/`: what a studio tells its kiosks
PURPOSE = "withdrawals"  # of its signature
FOLDER = "withdrawals"  # in the data folder: a studio's log, and the lock on the list
_KNOWN = ".withdrawn"  # in `releases/`: all that this folder has withdrawn or heard of

WithdrawalId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{12}$")]
_unwritten: dict[Path, "Withdrawn"] = {}  # a full disk must not keep anything on show


class Withdrawal(BaseModel):
    """Ids are as `layout.opaque` has them, since one may spell the very thing."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    id: WithdrawalId
    record: str = ""
    packs: tuple[str, ...] = ()  # that were erased with it
    files: tuple[Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}\.[a-z0-9]+$")], ...] = ()
    erased: bool = False


class Withdrawn(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    withdrawals: tuple[Withdrawal, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.withdrawals)

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.withdrawals)

    @cached_property
    def files(self) -> frozenset[str]:
        return frozenset(name for each in self.withdrawals for name in each.files)

    @cached_property
    def records(self) -> frozenset[str]:
        return frozenset(each.record for each in self.withdrawals if each.record)

    @cached_property
    def packs(self) -> frozenset[str]:
        return frozenset(id for each in self.withdrawals for id in each.packs)

    @cached_property
    def erased(self) -> "Withdrawn":
        return Withdrawn(withdrawals=tuple(each for each in self.withdrawals if each.erased))

    def has_record(self, id: str) -> bool:
        """By its own id, or the one that a release gives it."""
        return bool(self.records) and (id in self.records or layout.opaque(id) in self.records)

    def has_pack(self, id: str) -> bool:
        return bool(self.packs) and (id in self.packs or layout.opaque(id) in self.packs)

    def records_among(self, ids: Iterable[str]) -> frozenset[str]:
        return frozenset(filter(self.has_record, ids) if self.records else ())


class Offer(BaseModel):
    """A studio's whole list, signed. An old one does no harm, since nothing is ever taken off."""

    model_config = ConfigDict(defer_build=True)

    listed: str  # a `Withdrawn`, as JSON
    key: str
    signature: str


NOTHING = Withdrawn.model_construct(withdrawals=())


def known(releases: Path) -> Withdrawn:
    """The same object until the list changes. A damaged list is mended when it is next heard."""
    if releases in _unwritten:
        return _unwritten[releases]
    try:
        status = os.stat(file := f"{releases}/{_KNOWN}")  # noqa: PTH116 (a kiosk asks in every frame)
        return _read(file, status.st_ino, status.st_mtime_ns, status.st_size)
    except OSError:
        return NOTHING


@lru_cache(maxsize=8)
def _read(file: str, *_: int) -> Withdrawn:
    with suppress(ValueError):
        return Withdrawn.model_validate_json(Path(file).read_bytes())
    return NOTHING


def remember(data: Path, heard: Iterable[Withdrawal]) -> bool:
    """Whether any was new. It never waits for a publish or a fetch."""
    releases, by_id = layout.releases_folder(data), {each.id: each for each in heard}

    def merged() -> Withdrawn:
        return Withdrawn(withdrawals=tuple(({e.id: e for e in known(releases).withdrawals} | by_id).values()))

    is_new = not by_id.keys() <= set(known(releases).ids)
    if is_new or releases in _unwritten:
        try:
            (data / FOLDER).mkdir(parents=True, exist_ok=True)
            with disk.locked(data / FOLDER):
                disk.write(releases / _KNOWN, merged().model_dump_json().encode())
        except OSError:
            if is_new:
                _unwritten[releases] = merged()
            raise
        _unwritten.pop(releases, None)
    return is_new


def erased_mark(data: Path) -> Path:
    return data / FOLDER / ".erased"


def carried_through(data: Path) -> list[str]:
    """The erasures that have reached the folder's own catalogue and releases."""
    try:
        return erased_mark(data).read_text().split()
    except (OSError, ValueError):
        return []


def is_erasing_due(data: Path) -> bool:
    wanted = known(layout.releases_folder(data)).erased.ids
    return bool(wanted) and not set(carried_through(data)).issuperset(wanted)
