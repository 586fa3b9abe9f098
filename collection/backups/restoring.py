"""Make a data folder hold what a backup holds, keeping what it held before."""

import shutil
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import Engine

from collection import disk
from collection.backups import erasing, finishing, tables
from collection.backups.carrying import carry_over
from collection.backups.shared_files import shared_name
from collection.backups.unpacking import unpacked
from collection.backups.upgrading import check_not_newer, upgrade
from collection.backups.writing import Listed, keep_database, new_name
from collection.catalogue import database, indexing, schema, tagged_recordings
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import Drafts
from collection.catalogue.media import MediaStore
from collection.catalogue.originals import Originals
from collection.catalogue.scratch import scratch_folder
from collection.publishing import release_store, withdrawing


@dataclass(frozen=True)
class Restored:
    made: datetime
    kept: Path | None  # what the catalogue held before, unless it was empty
    release: int | None  # the one that kiosks now show, if the backup named one that is there
    is_same_catalogue: bool  # so that later accounts, tokens and counts were kept
    lost: list[str]  # of the files that a daily backup shares


def restore(file: Path, data: Path) -> Restored:
    """Pictures and releases are only added. The rows change at once, so the studio may be running."""
    check_not_newer(data)
    engine = database.connect(data)
    try:
        with (
            scratch_folder(data) as folder,
            unpacked(file, folder) as (listed, source),
            disk.locked(data),
            release_store.writing(data),
        ):
            lost = [path for path in listed.files if not (folder / path).exists() and shared_name(path)]
            withdrawing.adopt(data, folder)
            try:
                kept, is_same = _replace(engine, source, data, folder, listed)
            except database.Damaged:
                kept, is_same = _set_aside(engine, data), False
                _replace(engine, source, data, folder, listed)
            release = finishing.finish(engine, data)
            withdrawing.announce(data)
            tagged_recordings.strip_drafts(Catalogue(data, engine))
        with disk.locked(data):
            erasing.finish(Catalogue(data, engine))
    finally:
        engine.dispose()
    return Restored(listed.made, kept, release, is_same, lost)


def _replace(
    engine: Engine, source: Engine, data: Path, folder: Path, listed: Listed
) -> tuple[Path | None, bool]:
    upgrade(engine, data)
    finishing.finish(engine, data)  # an earlier one that was killed
    kept = None
    with database.transaction(engine, write=True) as connection:
        is_same = carry_over(connection, source, listed.made)
        if Drafts(connection).latest_change():  # inside the transaction, so that no save falls between
            kept = keep_database(connection, data, schema.known_versions()[-1], "before-restore")
        store = MediaStore(data / "media")
        for picture in sorted(folder.glob("media/*")):
            if not store.holds(picture.name):  # a copy, because the unpacked releases are linked to it
                store.adopt(shutil.copyfile(picture, folder / "picture"), picture.name)
        store.originals.adopt_all(Originals(folder))
        with source.connect() as rows:
            tables.replace_all(connection, rows)
        indexing.rebuild(Drafts(connection, store))
        finishing.stage(connection, data, folder, listed.current)
    return kept, is_same


def _set_aside(engine: Engine, data: Path) -> Path:
    """A database that cannot be read cannot be backed up, so its files are kept as they are."""
    engine.dispose()
    aside = new_name(data / "backups", "damaged", "")
    aside.mkdir()
    # The log goes first: left behind, it would be played into the new database.
    for file in sorted(data.glob(f"{database.database_file(data).name}*"), reverse=True):
        file.rename(aside / file.name)
    for each in (aside, aside.parent, data):
        disk.sync(each)
    return aside
