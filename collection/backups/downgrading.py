"""Undo an upgrade of the catalogue, so that the earlier version of the program can open it again."""

from pathlib import Path

from collection import disk
from collection.backups import tables
from collection.backups.carrying import is_same_catalogue
from collection.backups.unpacking import unpacked
from collection.backups.writing import keep_database
from collection.catalogue import database, indexing, schema, settings
from collection.catalogue.scratch import scratch_folder
from collection.errors import CollectionError
from collection.releases import withdrawn


def downgrade(file: Path, data: Path) -> Path | None:
    """Gives the backup of what the catalogue held, or None if it is of that version already."""
    engine = database.connect(data)
    try:
        with (
            scratch_folder(data) as folder,
            unpacked(file, folder, upgraded=False) as (listed, source),
            disk.locked(data),
            schema.altering(engine) as connection,
            source.connect() as rows,
        ):
            version = schema.version_of(connection)
            if version == listed.schema_version:
                return None
            if not (version in schema.known_versions() and is_same_catalogue(connection, rows)):
                raise CollectionError(
                    f"{file} is not of this catalogue, or a newer program has upgraded the catalogue. Name "
                    "its own before-upgrade file, to the program that wrote it. Nothing was changed."
                )
            kept = keep_database(connection, data, version, "before-downgrade")
            withdrawn.erased_mark(data).unlink(missing_ok=True)  # so that the next upgrade erases again
            schema.start_again(connection, listed.schema_version)
            tables.replace_all(connection, rows)
            if listed.schema_version >= "0003":  # no backup holds the index, so it must be made again
                settings.forget(connection, indexing.SETTING)
            return kept
    finally:
        engine.dispose()
