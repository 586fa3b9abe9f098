"""The daily backup: where it goes, how the last one went, and making the next."""

import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel, Field

from collection import disk
from collection.backups import drives, writing
from collection.backups.shared_files import SharedFiles, shared_name
from collection.backups.unpacking import unpacked
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.scratch import scratch_folder
from collection.errors import CollectionError
from collection.releases import layout

KEPT = 7
EVERY = timedelta(days=1)
RETRY = timedelta(hours=1)
_SPARE_BYTES = 200_000_000  # a backup must not be what fills the disk
_MOST_WARNINGS = 10


class Record(BaseModel):
    """In a file, since it is about this computer, and no restore should change it."""

    id: str = Field(default_factory=lambda: uuid4().hex[:8])  # two studios may be given one disk
    folder: Path | None = None  # that a technician chose
    made: AwareDatetime | None = None  # the last that passed its test
    file: Path | None = None
    is_on_same_disk: bool = True
    warnings: list[str] = []
    tried: AwareDatetime | None = None
    failure: str = ""  # of the last try

    @property
    def is_due(self) -> bool:
        """Also if the clock has gone back, or none would be made until it caught up."""
        last, wait = (self.tried, RETRY) if self.failure else (self.made, EVERY)
        return last is None or abs(datetime.now(UTC) - last) >= wait

    @property
    def is_overdue(self) -> bool:
        return self.made is not None and abs(datetime.now(UTC) - self.made) >= 2 * EVERY


def record(data: Path) -> Record:
    with suppress(OSError, ValueError):
        return Record.model_validate_json(_record_file(data).read_bytes())
    return Record()


def note_failure(data: Path, failure: str) -> None:
    _note(data, tried=datetime.now(UTC), failure=failure)


def backups_in(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob("daily-*.zip"), key=lambda file: file.stem, reverse=True)


def send_to(data: Path, place: Path) -> None:
    """From now on. Each studio has a folder of its own there, which also shows that the disk is mounted."""
    if not place.is_dir():
        raise CollectionError(f"There is no folder {place}. Make it, or name another.")
    folder, id = None, record(data).id
    if not place.resolve().is_relative_to(data.resolve()):
        folder = place.resolve() / f"gallery-backups-{id}"
        folder.mkdir(mode=0o700, exist_ok=True)
    _note(data, id=id, folder=folder)


def back_up(catalogue: Catalogue) -> Record:
    """If the chosen disk fails, the backup goes in the data folder, and the record says why."""
    data, failure = catalogue.folder, ""
    (own := data / "backups").mkdir(exist_ok=True)
    with disk.locked(own):
        chosen = record(data).folder
        for folder in filter(None, (chosen, own)):
            try:
                file, warnings = _make(catalogue, folder)
            except (OSError, CollectionError) as error:
                cause = f"{error.strerror}." if isinstance(error, OSError) else error
                failure = f"{failure} Cannot back up to {folder}: {cause}".strip()
                continue
            now, is_same = datetime.now(UTC), drives.are_one(data, folder)
            shown = warnings[:_MOST_WARNINGS]
            _note(
                data, made=now, tried=now, file=file, is_on_same_disk=is_same, warnings=shown, failure=failure
            )
            _prune(own, file)
            if folder != own:
                _prune(folder, file)
            return record(data)
    note_failure(data, failure)
    raise CollectionError(failure)


def _make(catalogue: Catalogue, folder: Path) -> tuple[Path, list[str]]:
    if not folder.is_dir():
        raise CollectionError("it is not there. Plug its disk in, and mount it.")
    if shutil.disk_usage(folder).free < _SPARE_BYTES:
        raise CollectionError(f"under {_SPARE_BYTES // 1_000_000} MB is free there. Free some space.")

    def test(file: Path) -> None:
        with scratch_folder(catalogue.folder) as scratch, unpacked(file, scratch, trial=True):
            pass

    shared = SharedFiles(folder)
    shared.folder.mkdir(mode=0o700, exist_ok=True)
    shared.doubt_a_share(datetime.now(UTC).date())
    return writing.back_up_sharing(catalogue, shared, test)


def _prune(folder: Path, latest: Path) -> None:
    """Later backups on another disk take the place of those in the data folder, and never the reverse."""
    files = sorted(
        {*backups_in(folder), *backups_in(latest.parent)}, key=lambda file: file.stem, reverse=True
    )
    # Each day's first, so that no number of backups after a mistake displaces those from before it.
    days = {file.stem.partition("T")[0]: file for file in files}
    kept = {latest, *list(days.values())[:KEPT]}
    wanted: set[str] = set()
    for file in backups_in(folder):
        if file not in kept:
            file.unlink()
            continue
        with suppress(BadZipFile), ZipFile(file) as archive:
            wanted.update(map(layout.hash_in, filter(None, map(shared_name, archive.namelist()))))
    SharedFiles(folder).sweep(wanted)


def _note(data: Path, **fields: object) -> None:
    disk.write(_record_file(data), record(data).model_copy(update=fields).model_dump_json(indent=1).encode())


def _record_file(data: Path) -> Path:
    return data / "daily-backup.json"
