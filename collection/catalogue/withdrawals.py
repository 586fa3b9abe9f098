"""The log of withdrawals and erasures. Each is a file outside the database, so no restore undoes it."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from pathlib import Path
from uuid import uuid4

from pydantic import BaseModel, Field

from collection import disk
from collection.catalogue.numbers import number_key
from collection.content_notes import Material
from collection.errors import CollectionError
from collection.model.fields import Document
from collection.model.pack import Pack
from collection.model.record import Record
from collection.releases import layout, withdrawn
from collection.releases.withdrawn import Withdrawal, WithdrawalId, Withdrawn


class Entry(BaseModel):
    id: WithdrawalId = Field(default_factory=lambda: uuid4().hex[:12])
    author: str
    made_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    record: str  # its id, or once it is erased what `layout.opaque` makes of that
    number: str = ""
    file: str = ""  # if it is only one of the record's files that goes
    erased: bool = False
    packs: tuple[str, ...] = ()  # see `Withdrawal`
    # By exhibition, what the record's notes covered in other records. That stays out of sight.
    covers: dict[str, tuple[Material, ...]] = Field(default_factory=dict)
    is_unnamed: bool = False  # `record` is opaque

    @property
    def for_kiosks(self) -> Withdrawal:
        if self.file:
            return Withdrawal(id=self.id, files=(self.file,), erased=self.erased)
        record = self.record if self.is_unnamed else layout.opaque(self.record)
        return Withdrawal(id=self.id, record=record, packs=self.packs, erased=self.erased)


class Log:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = sorted(entries, key=lambda each: each.made_at)  # oldest first

    @cached_property
    def withdrawn(self) -> Withdrawn:
        return Withdrawn(withdrawals=tuple(each.for_kiosks for each in self.entries))

    def covers_in(self, exhibition: str) -> list[Material]:
        return [material for each in self.entries for material in each.covers.get(exhibition, ())]

    def still_covers(self, record: str, exhibition: str) -> bool:
        return any(each.record == record and exhibition in each.covers for each in self.entries)

    def erasure_of(self, record: str, file: str = "") -> Entry | None:
        """By a record's id or museum number, or a file's stored name."""
        for each in (each for each in self.entries if each.erased and each.file == file):
            is_its_number = each.number and number_key(each.number) == number_key(record)
            if (
                file
                or is_its_number
                or (record.isascii() and each.for_kiosks.record == layout.opaque(record))
            ):
                return each
        return None

    def has_erased_id(self, kind: type[Document], id: str) -> bool:
        """Such an id is never used again: kiosks would take the newcomer down."""
        erased = self.withdrawn.erased
        return erased.has_pack(id) if kind is Pack else kind is Record and erased.has_record(id)

    def has_erased_number(self, number: str) -> bool:
        return bool(number and self._erased_numbers) and number_key(number) in self._erased_numbers

    @cached_property
    def _erased_numbers(self) -> set[str]:
        return {number_key(e.number) for e in self.entries if e.erased and e.number and not e.file}


def files(data: Path) -> list[Path]:
    return sorted((data / withdrawn.FOLDER).glob("[0-9a-f]*.json"))


def read_log(data: Path) -> Log:
    found = ((file, file.stat()) for file in files(data))
    return Log(_read(file, status.st_ino, status.st_mtime_ns) for file, status in found)


@lru_cache(maxsize=4096)
def _read(file: Path, *_: int) -> Entry:
    try:
        return Entry.model_validate_json(file.read_bytes())
    except ValueError as error:
        raise CollectionError(
            f"{file} is damaged, so it is not known what it withdrew. Remove the file, and then restore a "
            "backup that has it, or withdraw that again."
        ) from error


def write(data: Path, entry: Entry) -> None:
    disk.write(data / withdrawn.FOLDER / f"{entry.id}.json", entry.model_dump_json().encode())
