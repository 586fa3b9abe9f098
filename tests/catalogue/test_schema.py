import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from collection.backups.downgrading import downgrade
from collection.backups.restoring import restore
from collection.backups.upgrading import upgrade
from collection.catalogue import schema
from collection.catalogue.database import URL_VARIABLE, connect, database_file, transaction
from collection.catalogue.listing import list_records
from collection.catalogue.tables import Row
from collection.errors import CollectionError
from collection.model.record import Record
from collection.opening import open_catalogue
from tests.catalogue.workshop import snapshot


@pytest.fixture
def data(tmp_path, folder):
    """A seeded data folder that nothing has open."""
    with open_catalogue(tmp_path / "data", starter=folder) as catalogue:
        pass
    return catalogue.folder


@pytest.fixture
def engine(data):
    connected = connect(data)
    yield connected
    connected.dispose()


def sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def later_migrations(tmp_path, body):
    migrations = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    head = max(file.name for file in migrations.glob("versions/*.py")).partition("_")[0]
    (migrations / "versions/9000_later.py").write_text(
        f"import sqlalchemy as sa\nfrom alembic import op\nrevision = '9000'\ndown_revision = '{head}'\n"
        f"def upgrade():\n    {body}\n"
    )
    return migrations


def test_the_migrations_make_the_tables_that_the_models_describe(database, engine):
    def is_modelled(name, kind, _):
        return kind != "table" or not name.startswith("search")

    with engine.connect() as connection:
        context = MigrationContext.configure(
            connection, opts={"include_name": is_modelled, "compare_type": database == "sqlite"}
        )
        assert compare_metadata(context, Row.metadata) == []


def test_earlier_counts_are_kept_with_no_exhibition(database, tmp_path):
    engine = connect(tmp_path)
    schema.migrate(engine, "0004")
    with transaction(engine, write=True) as connection:
        connection.exec_driver_sql(
            "INSERT INTO kiosk (id, name, assigned, removed, state, manifest, exhibition, version, "
            "declined_format, error, visits) VALUES ('k', 'Door', '', false, '', '', '', '', false, '', 7)"
        )
        connection.exec_driver_sql(
            "INSERT INTO usage VALUES ('visits', '2026-03-01', 'k', 9, '', 3), "
            "('visits', '2026-03-01', 'k', 10, '', 4)"
        )
    schema.migrate(engine, "head")
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT * FROM usage_day").all() == [
            ("visits", "2026-03-01", "", False, "", 7)
        ]
    engine.dispose()


def test_an_upgrade_is_backed_up_and_keeps_child_rows(database, tmp_path, data, engine):
    recreate = "always" if database == "sqlite" else "never"
    rebuild = (
        f"with op.batch_alter_table('document', recreate='{recreate}') as table:"
        " table.add_column(sa.Column('later', sa.String))"
    )
    upgrade(engine, data, later_migrations(tmp_path, rebuild))
    with engine.connect() as connection:
        assert schema.version_of(connection) == "9000"
        assert connection.exec_driver_sql("SELECT count(*) FROM revision").scalar() == 3
    [backup] = (data / "backups").iterdir()
    with ZipFile(backup) as archive:
        assert len(archive.read("tables/revision.jsonl").splitlines()) == 1 + 3


def test_a_first_version_catalogue_becomes_searchable_and_its_backup_restores(database, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    engine = connect(data)
    schema.migrate(engine, "0001")
    with transaction(engine, write=True) as connection:
        for values in (
            "change VALUES (7, 'ada', '', '2024-05-01 10:00:00')",
            "document VALUES ('record', 'hoop', 1, 7, false, '', NULL, 'Hoop', NULL, NULL)",
            """revision VALUES ('record', 'hoop', 1, 7, false, '{"id": "hoop", "title": "Hoop"}')""",
        ):
            connection.exec_driver_sql(f"INSERT INTO {values}")
    engine.dispose()
    with open_catalogue(data) as catalogue:
        with catalogue.changing("bo") as change:
            assert list_records(change, "hoop").total == 1
            change.archive(Record, "hoop", base=1)
        restore(*data.glob("backups/before-upgrade-*.zip"), data)
        with catalogue.reading() as drafts:
            assert list_records(drafts, "hoop").total == 1
    [before] = data.glob("backups/before-upgrade-*.zip")
    assert [bool(downgrade(before, data)) for _ in range(2)] == [True, False]
    with transaction(engine, write=False) as connection:
        assert schema.version_of(connection) == "0001"
        assert connection.exec_driver_sql("SELECT id, revision FROM document").all() == [("hoop", 1)]
    engine.dispose()


def test_an_upgrade_that_fails_leaves_the_catalogue_and_no_copy(database, tmp_path, data, engine):
    with pytest.raises(ZeroDivisionError):
        upgrade(engine, data, later_migrations(tmp_path, "op.drop_table('translation'); 1 / 0"))
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM translation").scalar() == 3
    assert list(data.glob("backups/*")) == []


def test_no_writer_begins_until_the_last_one_s_commit_and_checkpoint_have_ended(data, engine, monkeypatch):
    other, commit, refusals = connect(data), engine.dialect.do_commit, []

    def committing(connection):
        commit(connection)  # SQLite's own lock has gone
        with (
            pytest.raises(CollectionError, match="Another program is writing") as refusal,
            transaction(other, write=True, wait=False),
        ):
            pass
        refusals.append(refusal)

    monkeypatch.setattr(engine.dialect, "do_commit", committing)
    with transaction(engine, write=True) as connection:
        connection.exec_driver_sql("DELETE FROM setting")
    schema.migrate(engine, "head")
    assert len(refusals) == 2
    with transaction(other, write=True, wait=False):
        pass
    other.dispose()


def test_an_upgrade_that_would_break_references_changes_nothing(tmp_path, data, engine):
    with pytest.raises(CollectionError, match="broken references"):
        upgrade(engine, data, later_migrations(tmp_path, "op.execute('DELETE FROM document')"))
    assert sql(database_file(data), "SELECT count(*) FROM document") == [(3,)]


SPOILED = {
    "newer version": lambda file: sql(file, "UPDATE alembic_version SET version_num = '9000'"),
    "release format 3": lambda file: (file.parent / "releases/current.json").write_text('{"format": 3}'),
    "not a catalogue of this program": lambda file: sql(file, "DROP TABLE alembic_version"),
    "may be damaged": lambda file: file.write_bytes(b"not a database" * 100),
    "missing or empty": lambda file: file.unlink(),
}


@pytest.mark.parametrize("complaint", SPOILED)
def test_a_folder_that_this_version_cannot_use_is_refused_untouched(data, complaint):
    SPOILED[complaint](database_file(data))
    before = snapshot(data)
    with pytest.raises(CollectionError, match=complaint), open_catalogue(data):
        pass
    assert snapshot(data) == before


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda url: url.replace("postgresql:", "mysql:"), "not a PostgreSQL URL"),
        (lambda url: url.replace("://", " "), "not a PostgreSQL URL"),
        (lambda url: f"{url}x", "does not exist.*Check KIOSK_DATABASE_URL"),
        (lambda url: url.replace("@", "x@"), "password authentication failed"),
        (lambda url: url.replace("postgresql:", "postgres:"), "has releases, but its catalogue.*is missing"),
    ],
)
def test_a_wrong_database_url_is_explained_without_its_password(
    data, postgresql, monkeypatch, spoil, complaint
):
    url = postgresql.new_database()
    monkeypatch.setenv(URL_VARIABLE, spoil(url))
    with pytest.raises(CollectionError, match=complaint) as refusal, open_catalogue(data):
        pass
    assert url.split(":")[2][:32] not in str(refusal.value)


def test_a_database_that_cannot_hold_every_language_is_refused(tmp_path, postgresql, monkeypatch):
    monkeypatch.setenv(URL_VARIABLE, postgresql.new_database("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0"))
    with pytest.raises(CollectionError, match="--encoding UTF8"), open_catalogue(tmp_path):
        pass
