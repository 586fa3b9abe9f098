"""The commands that `kills` kills, each with the folder that it starts from, and what is then looked at."""

import json
import multiprocessing
import shutil
import tarfile
from contextlib import contextmanager, nullcontext
from datetime import datetime
from functools import partial
from http.server import HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zipfile import ZipFile

from sqlalchemy import insert, select

from collection import opening
from collection.backups import daily, tables
from collection.backups.unpacking import read_list, unpacked
from collection.backups.writing import back_up
from collection.catalogue import database, schema
from collection.catalogue.listing import list_records
from collection.catalogue.tables import AccountRow, Row
from collection.fleet.enrolment import Fleet
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.releases import holdings, layout, seals, signatures
from collection.releases.reader import current_release
from collection.updates.connection import Server
from collection.updates.fetching import fetch_release
from tests.catalogue.workshop import FILES, SVG, revise, write
from tests.commands import run_here
from tests.fleet.gallery import Static

RELEASED = Path(__file__).parents[1] / "released/7114d12"


@contextmanager
def small_starter(folder):
    with patch.object(opening, "STARTER", write(folder, FILES)):
        yield


def collection(root, *arguments):
    done = run_here(root / "data", *arguments)
    assert done.returncode == 0, done.stderr


def contents(release):
    release.verify()
    return dict(release.hashes)


def shown(root):
    release = current_release(root / "data")
    return release and contents(release)


def releases(root):
    data = root / "data"
    held = [(each.number, contents(each)) for each in holdings.held(data)]
    assert len(held) == len(holdings.folders(data))
    return {"releases": held, "current": current_release(data).number}


def rows(connection, kept=None):
    """Without the times at which they were written, which differ from run to run."""
    found = {}
    for table in kept or Row.metadata.sorted_tables:
        every = connection.execute(select(table)).all()
        found[table.name] = {tuple(each for each in row if not isinstance(each, datetime)) for row in every}
    found["setting"] = {
        name if name.startswith("latest backup") else (name, value) for name, value in found["setting"]
    }
    return found


def add_objects(catalogue, folder, ids):
    """Each with a picture of its own, and on show."""
    for id in ids:
        name = catalogue.media.take(
            write(folder, {"new.svg": SVG.replace("<rect", f'<rect id="{id}"')}) / "new.svg"
        )
        revise(
            catalogue, Record, id, title=f"Toy {id}", images=[{"id": "front", "file": name, "alt": "A toy"}]
        )
    revise(catalogue, Exhibition, "toys", records=[*catalogue.get(Exhibition, "toys").records, *ids])


class Case:
    command = ()

    def __init__(self, folder, stack):
        self.name, self.folder, self.stack = type(self).__name__, folder, stack

    def build(self, root):
        with open_catalogue(root / "data") as catalogue:
            with catalogue.connection(write=True) as connection:
                account = {"username": "ada", "name": "Ada", "role": "publisher", "password_hash": "first"}
                connection.execute(insert(AccountRow), account)
            Fleet(catalogue).enrol("Door")
            add_objects(catalogue, self.folder, ["ball", "doll"])
            self.go_on(catalogue, root)

    def go_on(self, catalogue, root):
        pass

    @contextmanager
    def prepared(self, root):
        """As in a running studio: a curator has just saved, and SQLite has that only in its log."""
        with open_catalogue(root / "data") as catalogue:
            revise(catalogue, Record, "top", maker="Saved just before")
            yield

    def run(self, root):
        collection(root, *self.command)

    def found_next(self, root):
        collection(root, "init")
        with open_catalogue(root / "data") as catalogue, catalogue.reading() as drafts:
            records = list_records(drafts, "toy", size=100).records
            pictures = [each.file for record in records for each in record.document.images]
            assert all(map(catalogue.media.holds, pictures))
            seal = seals.current_seal(catalogue.folder)
            assert (seal.is_intact(), seal.key) == (True, signatures.studio_key(catalogue.folder))
            return (
                rows(drafts.connection)
                | releases(root)
                | {"found": [each.document for each in records], "key": seal.key}
            )

    def use_again(self, root):
        """Only a command that writes to another disk can clear what was left there."""


class Import(Case):
    def go_on(self, catalogue, root):
        lines = [f"T.{n},Toy {n},{1900 + n},{f'{n}.svg' if n < 3 else ''}" for n in range(30)]
        sheet = "\n".join(["Museum number,Title,Date,Image", *lines, "B.1-1990,Toy top,1931,"])
        pictures = {f"{n}.svg": SVG.replace("<rect", f'<rect id="n{n}"') for n in range(3)}
        self.command = "import", write(self.folder / "files", {"toys.csv": sheet} | pictures) / "toys.csv"


class Publish(Case):
    command = ("publish",)


class Backup(Case):
    def go_on(self, catalogue, root):
        publish(catalogue)
        (root / "usb").mkdir()

    def run(self, root):
        collection(root, "backup", root / "usb")

    def found_next(self, root):
        backups = []
        for file in root.glob("usb/**/*.zip"):
            with (
                TemporaryDirectory() as scratch,
                unpacked(file, Path(scratch)) as (listed, engine),
                engine.connect() as connection,
            ):
                held = sorted(path for path in listed.files if Path(scratch, path).exists())
                backups.append((rows(connection, tables.kept_tables(connection)), held))
        return super().found_next(root) | {"backups": backups}

    def use_again(self, root):
        if any(root.glob("usb/**/.partial*")):
            self.run(root)


class DailyBackup(Backup):
    def go_on(self, catalogue, root):
        super().go_on(catalogue, root)
        daily.send_to(catalogue.folder, root / "usb")

    def run(self, root):
        collection(root, "backup", "--daily", root / "usb")


class Restore(Case):
    """Over a catalogue that has moved on, and has lost the backup's release."""

    def go_on(self, catalogue, root):
        lost = publish(catalogue).number
        self.command = "restore", back_up(catalogue, self.folder / "backup.zip")[0]
        add_objects(catalogue, self.folder, ["kite"])
        publish(catalogue)
        shutil.rmtree(layout.release_folder(catalogue.folder, lost))


class RestoreElsewhere(Case):
    """On a new computer, whose studio has given itself the starter."""

    def build(self, root):
        with patch.dict("os.environ", {database.URL_VARIABLE: ""}):
            super().build(self.folder / "lost")
        collection(root, "init")

    def go_on(self, catalogue, root):
        publish(catalogue)
        self.command = "restore", daily.back_up(catalogue).file


class Migration(Case):
    """The next command is itself the upgrade, so the tables are also read before it."""

    command = ("init",)

    def build(self, root):
        with tarfile.open(RELEASED / "data.tar.xz") as archive:
            archive.extractall(root)
        engine = database.connect(root / "data")
        if not database.is_sqlite(engine):
            database.database_file(root / "data").unlink()
            (scratch := self.folder / "unpacked").mkdir()
            with unpacked(RELEASED / "backup.zip", scratch, upgraded=False) as (listed, source):
                schema.migrate(engine, listed.schema_version)
                with database.transaction(engine, write=True) as connection, source.connect() as old:
                    tables.replace_all(connection, old)
                    connection.exec_driver_sql("DELETE FROM setting WHERE name = 'search index'")
        engine.dispose()

    def prepared(self, root):
        return nullcontext()

    def found_next(self, root):
        engine = database.connect(root / "data")
        with database.transaction(engine, write=False) as connection:
            version, left = schema.version_of(connection), rows(connection, tables.kept_tables(connection))
        engine.dispose()
        del left["setting"]  # which the steps after the migration mark off, one by one
        found = super().found_next(root) | {"version": version, "as left": left}
        del found["key"]  # which the upgrade makes
        kept = set()
        for file in root.glob("data/backups/*.zip"):
            with ZipFile(file) as archive:
                listed = read_list(archive).files
                assert all(layout.digest(archive.read(path)) == hash for path, hash in listed.items())
                kept.add(json.dumps({path: hash for path, hash in listed.items() if "tables/" in path}))
        assert len(kept) == 1
        return found | {"kept": kept}


class Fetch(Case):
    """A kiosk that holds two releases takes a third over HTTP, and prunes the first."""

    def build(self, root):
        studio = self.folder / "studio"
        with HTTPServer(("127.0.0.1", 0), partial(Static, directory=studio)) as server:
            server.asked, server.handle_error = [], lambda *_: None  # a killed kiosk hangs up
            process = multiprocessing.get_context("fork").Process(target=server.serve_forever)
            process.start()
            self.stack.callback(process.join)
            self.stack.callback(process.kill)
            self.source = Server(f"http://127.0.0.1:{server.server_port}", timeout=300)
        with open_catalogue(studio) as catalogue:
            for ids in (["ball"], ["doll", "kite", "hoop", "drum"]):
                self.run(root)
                add_objects(catalogue, self.folder, ids)
                publish(catalogue)

    def prepared(self, root):
        return nullcontext()

    def run(self, root):
        fetch_release(self.source, root / "data")
        holdings.prune_fetched(root / "data")

    def found_next(self, root):
        """A kiosk shows what it has, before it asks again. Which others it still holds is its own affair."""
        assert holdings.last_good_release(root / "data").number == releases(root)["current"]
        return {"shown": shown(root)}

    def use_again(self, root):
        self.run(root)


OPERATIONS = {
    "import": [Import],
    "publish": [Publish],
    "backup": [Backup, DailyBackup],
    "restore": [Restore, RestoreElsewhere],
    "migration": [Migration],
    "fetch": [Fetch],
}
