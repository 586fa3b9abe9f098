"""Bring a database up to this version's tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from collection.catalogue.database import (
    URL_VARIABLE,
    explained,
    is_sqlite,
    name_of,
    sole_writer,
    transaction,
)
from collection.catalogue.tables import Row
from collection.errors import CollectionError

MIGRATIONS = Path(__file__).parent / "migrations"


def known_versions(migrations: Path = MIGRATIONS) -> list[str]:
    # Each file's name starts with its revision, which spares most runs the import of Alembic.
    return sorted(file.name.partition("_")[0] for file in migrations.glob("versions/[0-9]*.py"))


def version_of(connection: Connection) -> str | None:
    """None for an empty database."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    if "alembic_version" in tables and (
        version := connection.scalar(text("SELECT version_num FROM alembic_version"))
    ):
        return str(version)
    remedy = "KIOSK_DATA to another folder" if is_sqlite(connection) else f"{URL_VARIABLE} to an empty one"
    raise CollectionError(
        f"The database {name_of(connection.engine)} is not a catalogue of this program. Set {remedy}."
    )


def migrate(engine: Engine, version: str, migrations: Path = MIGRATIONS) -> None:
    with altering(engine) as connection:
        _run(connection, version, migrations)


def start_again(connection: Connection, version: str) -> None:
    """Empty tables of that version take the place of ours. Do it while `altering`."""
    for name in (*Row.metadata.tables, "search", "alembic_version"):
        connection.exec_driver_sql(
            f'DROP TABLE IF EXISTS "{name}"{"" if is_sqlite(connection) else " CASCADE"}'
        )
    _run(connection, version, MIGRATIONS)


@contextmanager
def altering(engine: Engine) -> Iterator[Connection]:
    """A transaction in which tables can be made and dropped."""
    if not is_sqlite(engine):
        with transaction(engine, write=True) as connection:
            if connection.scalar(text("SHOW server_encoding")) != "UTF8":
                raise CollectionError(
                    f"The database {name_of(engine)} cannot hold every language. "
                    "Make it again with `createdb --encoding UTF8 --template template0`."
                )
            yield connection
        return
    with explained(engine), sole_writer(engine), engine.connect() as connection:
        connection.detach()  # it must not return to the pool with foreign keys off
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # With them on, rebuilding a parent table takes its children's rows with it.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection
        if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise CollectionError(
                f'Upgrading the catalogue would leave broken references in its "{broken[0]}" table, so '
                "nothing was changed. Go back to the earlier version of this program and report this."
            )
        connection.commit()


def _run(connection: Connection, version: str, migrations: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(config, version)
