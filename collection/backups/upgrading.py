"""Bring a data folder up to this version, with a backup first."""

from contextlib import suppress
from pathlib import Path

from sqlalchemy import Engine

from collection.backups.writing import keep_database
from collection.catalogue.database import name_of, transaction
from collection.catalogue.schema import MIGRATIONS, known_versions, migrate, version_of
from collection.errors import CollectionError
from collection.releases.reader import NewerFormat, current_release


def upgrade(engine: Engine, data: Path, migrations: Path = MIGRATIONS) -> None:
    """The caller holds the lock on the data folder."""
    known, kept = known_versions(migrations), None
    with transaction(engine, write=False) as connection:
        version = version_of(connection)
        if version == known[-1]:
            return
        if version is not None:
            if version not in known:
                raise CollectionError(
                    f"The catalogue {name_of(engine)} is from a newer version of this program (schema "
                    f"{version}; this one knows up to {known[-1]}). Upgrade the program. Nothing was changed."
                )
            kept = keep_database(connection, data, version, "before-upgrade")
    try:
        migrate(engine, "head", migrations)
    except Exception:
        # Or a service that is started again and again would fill the disk with copies.
        with suppress(CollectionError), transaction(engine, write=False) as connection:
            if kept and version_of(connection) == version:
                kept.unlink()
        raise


def check_not_newer(folder: Path) -> None:
    try:
        current_release(folder)
    except NewerFormat:
        raise
    except CollectionError:
        pass  # a damaged release is mended by publishing, which needs the catalogue open
