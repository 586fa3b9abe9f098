"""Open the data folder, preparing it on first use."""

import logging
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Engine

from collection import disk
from collection.backups import finishing
from collection.backups.upgrading import check_not_newer, upgrade
from collection.catalogue import database, indexing, schema, tagged_recordings
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import Drafts
from collection.catalogue.scratch import clear_scratch, temporary_files_in
from collection.catalogue.starter import STARTER
from collection.errors import CollectionError
from collection.fleet import signing
from collection.paths import data_folder
from collection.publishing import ledger, release_store
from collection.releases import layout, withdrawn

_ROOMY_BYTES = 2_000_000_000  # for the largest export's temporary files


@contextmanager
def open_catalogue(folder: Path | None = None, *, starter: Path | None = None) -> Iterator[Catalogue]:
    """An empty folder is given the starter exhibition, already published."""
    folder = folder or data_folder()
    engine = database.connect(folder)
    catalogue = Catalogue(folder, engine)
    try:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with disk.locked(folder):
                _check_not_lost(catalogue, engine)
                check_not_newer(folder)
                upgrade(engine, folder)
                _finish_what_was_killed(engine, folder)
                _index(catalogue)
                tagged_recordings.strip_drafts(catalogue)
                _seed(catalogue, starter or STARTER)
                _sign(folder)
                _finish_withdrawing(catalogue)
        except OSError as error:
            raise database.Unwritable(
                f"Cannot use the data folder {folder}: {error.strerror}. "
                "Set KIOSK_DATA to a folder that you can write to, on a disk with free space."
            ) from error
        yield catalogue
    finally:
        engine.dispose()


@contextmanager
def open_to_read(output: Path | None) -> Iterator[Catalogue]:
    """For getting the work out, which is most wanted when the data folder's disk is full or read-only.

    What cannot be written there goes, for the while, in the `output` folder or the system's temporary one.
    """
    folder = data_folder()
    with ExitStack() as stack:

        def elsewhere() -> Path:
            parent = output if output and output.is_dir() else Path(tempfile.gettempdir())
            spare = stack.enter_context(disk.partial_for(parent / os.urandom(8).hex()))
            spare.mkdir(mode=0o700)
            return spare

        try:
            catalogue = stack.enter_context(open_catalogue(folder))
        except database.Unwritable:
            if not layout.pointer_file(folder).exists():
                raise
            catalogue = stack.enter_context(_open_copy(folder, elsewhere()))
        has_room = os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > _ROOMY_BYTES
        stack.enter_context(temporary_files_in(folder if has_room else elsewhere()))
        yield catalogue


@contextmanager
def _open_copy(folder: Path, spare: Path) -> Iterator[Catalogue]:
    """SQLite must write beside a database even to read it. PostgreSQL's is read where it is."""
    engine, original = database.connect(spare), database.connect(folder)
    try:
        if database.is_sqlite(engine):
            file = database.database_file(folder)
            with ExitStack() as stack:
                # If even the lock cannot be made, nobody else is writing.
                with suppress(database.Unwritable), database.explained(original):
                    stack.enter_context(database.sole_writer(original))
                with suppress(FileNotFoundError):  # the log first, since a checkpoint may then remove it
                    shutil.copyfile(f"{file}-wal", spare / f"{file.name}-wal")
                shutil.copyfile(file, spare / file.name)
        catalogue = Catalogue(folder, engine)
        upgrade(engine, spare if database.is_sqlite(engine) else folder)
        _index(catalogue)
        yield catalogue
    finally:
        engine.dispose()


def _check_not_lost(catalogue: Catalogue, engine: Engine) -> None:
    """Starting afresh here would let the next publish replace a museum's exhibition with the starter."""
    file = database.database_file(catalogue.folder)
    if not layout.pointer_file(catalogue.folder).exists():
        return
    is_there = not database.is_sqlite(engine) or (file.exists() and file.stat().st_size > 0)
    if is_there:
        with catalogue.connection(write=False) as connection:
            version = schema.version_of(connection)
            # A restore that was killed leaves tables with no rows.
            is_known = version in schema.known_versions()
            is_there = Drafts(connection).latest_change() > 0 if is_known else version is not None
    if not is_there:
        raise CollectionError(
            f"The data folder has releases, but its catalogue {database.name_of(engine)} is missing or "
            f"empty. Run `collection restore` on a backup, or check KIOSK_DATA and {database.URL_VARIABLE}."
        )


def _finish_what_was_killed(engine: Engine, folder: Path) -> None:
    if finishing.is_unfinished(folder) or release_store.has_unshown(folder):
        with release_store.writing(folder):
            finishing.finish(engine, folder)
    clear_scratch(folder)
    for each in (folder, folder / "backups", folder / ledger.FOLDER, layout.releases_folder(folder)):
        disk.clear_partials(each)


def _index(catalogue: Catalogue) -> None:
    with catalogue.connection(write=False) as connection:
        if indexing.is_current(connection):
            return
    with catalogue.connection(write=True) as connection:
        indexing.rebuild(Drafts(connection, catalogue.media))


def _sign(folder: Path) -> None:
    """After an upgrade. If it cannot be done, work goes on: the next publish says what is wrong."""
    with suppress(OSError, CollectionError):
        if signing.needs_signing(folder):
            signing.sign_current(folder)


def _finish_withdrawing(catalogue: Catalogue) -> None:
    """One may have been killed half-way."""
    if (catalogue.folder / withdrawn.FOLDER).exists():
        from collection.backups import erasing
        from collection.publishing.withdrawing import carry_out

        try:
            carry_out(catalogue.folder)
            erasing.finish(catalogue)
        except CollectionError as error:  # such as a lost key, which must not stop the command that mends it
            logging.getLogger(__name__).warning("A withdrawal is not finished. %s", error)


def _seed(catalogue: Catalogue, starter: Path) -> None:
    """Each step is atomic and can be seen to be done, so a killed start is finished by the next."""
    with catalogue.reading() as drafts:
        changes = drafts.latest_change()
    # The first change is the starter. Any later one is a curator's draft, which only they may publish.
    if changes > 1 or layout.pointer_file(catalogue.folder).exists():
        return
    from collection.catalogue.loading import load_folder
    from collection.publishing.publish import publish

    if changes == 0:
        load_folder(catalogue, starter, author="starter")
    publish(catalogue, author="starter")
