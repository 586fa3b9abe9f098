"""All that a released version stored still opens whole, and all that it offered is still there."""

import json
import lzma
import shutil
import tarfile
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
import typer

from collection import cli
from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.exchange.importing import import_files
from collection.exchange.packs.folder import PackFolder
from collection.fleet.kiosks import all_kiosks
from collection.model import walk
from collection.model.kinds import KINDS, folder_name
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.releases import layout
from collection.releases.reader import Release, current_release
from collection.releases.view import ExhibitionView
from collection.studio.accounts import Logins
from kiosk import commands as kiosk_commands
from kiosk.operations.settings import load_settings
from tests.commands import run_here

AS_TYPED = ("Priced 2*3 pence, marked *new* and _rare_.", "# 4 in a series", "Pier *and* <b>pavilion</b>")


@pytest.fixture(
    scope="module",
    params=sorted(Path(__file__).parent.glob("*/commands.json")),
    ids=lambda file: file.parent.name,
)
def released(request):
    return request.param.parent


@pytest.fixture(scope="module")
def original(released, tmp_path_factory):
    """Only ever read."""
    with tarfile.open(released / "data.tar.xz") as archive:
        archive.extractall(root := tmp_path_factory.mktemp("released"))
    return root / "data"


@pytest.fixture
def data(original, tmp_path):
    return shutil.copytree(original, tmp_path / "data")


def test_its_release_keeps_its_covers(original):
    release = current_release(original).showing("starter")
    view, card = ExhibitionView(release), "jim-crow"
    assert release.pack("punch-and-judy", "ar").card(card).name == "جيم كرو"
    for document in (view.record("punch-and-judy", "ar"), view.pack("punch-and-judy", "ar")):
        assert "جيم كرو" not in document.model_dump_json()
    assert view.pack_in_play("punch-and-judy", "en").card(card).name == "The Doctor"


def test_its_drawings_are_permitted_everywhere(original):
    release = current_release(original).showing("starter")
    for use in ("web", "print"):
        view = ExhibitionView(release, use)
        assert view.pack("woodland-snap", "en") == ExhibitionView(release).pack("woodland-snap", "en")
        assert all(view.media(card.picture) for card in view.pack("woodland-snap", "en").cards)


def within(now, then):
    """`now`, without the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: within(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(within, now, then))
    return now


def collection(data, *arguments):
    done = run_here(data, *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def check_whole(data, released):
    exported = collection(data, "export", "--no-pictures")
    then = json.loads(lzma.decompress((released / "export.json.xz").read_bytes()))
    assert within(json.loads(exported), then) == then
    assert [text for text in AS_TYPED if text not in exported] == []
    with open_catalogue(data) as catalogue:
        assert Logins(catalogue).sign_in("curator", "released-format-check", "")
        with catalogue.reading() as drafts:
            assert len(all_kiosks(drafts.connection)) == 1
            documents = [drafts.draft(kind, id).document for kind in KINDS for id in drafts.ids(kind)]
        assert all(catalogue.media.holds(name) for each in documents for name in walk.media(each).values())
    assert current_release(data).number == 2
    for number in (1, 2):
        folder = layout.release_folder(data, number)
        Release(folder, layout.file_digest(folder / layout.MANIFEST)).verify()


def test_its_data_folder_opens_whole(released, data):
    check_whole(data, released)


def test_its_backup_restores_whole_and_every_row_is_backed_up_again(released, database, tmp_path):
    restore(released / "backup.zip", tmp_path)
    with open_catalogue(tmp_path) as catalogue:
        again, warnings = back_up(catalogue)
    with ZipFile(released / "backup.zip") as then, ZipFile(again) as now:
        assert (set(then.namelist()) - set(now.namelist()), warnings) == (set(), [])
        for table in (name for name in then.namelist() if name.startswith("tables/")):
            assert now.read(table).count(b"\n") >= then.read(table).count(b"\n"), table
    check_whole(tmp_path, released)


@pytest.mark.parametrize("number", [1, 2])
def test_its_releases_are_read_in_every_language_as_they_were_written(original, number):
    folder = layout.release_folder(original, number)
    release = Release(folder, layout.file_digest(folder / layout.MANIFEST))
    readers = {
        "records": release.record,
        "packs": release.pack,
        "exhibitions": lambda id, language: release.exhibition(language, id),
    }
    files = [file for kind in readers for file in folder.glob(f"{kind}/*/*.json")]
    assert len(files) > 80
    for file in files:
        then, read = json.loads(file.read_bytes()), readers[file.parent.parent.name]
        if file.stem == layout.SOURCE:
            assert within(read(file.parent.name, "en").model_dump(mode="json"), then) == then
        else:
            texts = walk.texts(read(file.parent.name, file.stem))
            assert {path: texts.get(path) for path in then} == {path: then[path]["text"] for path in then}


def test_its_data_is_published_as_it_was(original, data):
    with open_catalogue(data) as catalogue:
        publish(catalogue)
    then, now = current_release(original), current_release(data)
    assert now.number == 3
    assert now.hashes.keys() >= then.hashes.keys()
    documents = [path for path in then.hashes if path.partition("/")[0] in map(folder_name, KINDS)]
    assert len(documents) > 80
    for path in documents:
        assert json.loads(now.read(path)) == json.loads(then.read(path)), path


def test_its_pack_folder_is_read_and_added(released, copy_starter, tmp_path):
    pack = PackFolder(released / "seaside-snap").pack
    assert [(card.name, card.copies, bool(card.picture)) for card in pack.cards] == [
        ("Crab", 4, True),
        (AS_TYPED[2], 4, True),
        ("Gull", 4, False),
        ("Boat", 4, False),
    ]
    collection(copy_starter(tmp_path), "pack", "add", released / "seaside-snap")
    with open_catalogue(tmp_path) as catalogue:
        added = catalogue.get(type(pack), "seaside-snap")
    assert (added.settings.family, added.settings.turns, added.cards[1].name) == ("snap", 40, AS_TYPED[2])


def test_its_settings_are_all_taken(released):
    settings, then = (
        load_settings(released / "kiosk.toml"),
        tomllib.loads((released / "kiosk.toml").read_text()),
    )
    now = settings.model_dump(mode="json")
    assert (settings.studio.ca_file, then["studio"].pop("ca_file")) == (None, "")
    assert now["hours"].keys() == then.pop("hours").keys()
    assert within(now, then) == then


def test_its_commands_and_options_exist(released):
    programs = {"collection": cli.app, "kiosk": kiosk_commands.app}
    for name, options in json.loads((released / "commands.json").read_bytes()).items():
        program, *steps = name.split()
        command = typer.main.get_command(programs[program])
        for step in steps:
            command = command.commands[step]
        parameters = command.get_params(typer.Context(command))
        offered = {option for each in parameters for option in (*each.opts, *each.secondary_opts)}
        assert set(options) <= offered, name


def test_what_it_imported_is_merged_with_later_edits(data, tmp_path):
    (sheet := tmp_path / "toys.csv").write_text(
        "number,title,maker,Donor\nT.1-2001,Tin top,Hill,Kept private"
    )
    with open_catalogue(data) as catalogue:
        [top] = import_files(catalogue, [sheet], author="bo", dry_run=True).outcome.shown
        with catalogue.changing("bo") as change:
            change.amend(Record, top.id, title="Humming top")
        outcome = import_files(catalogue, [sheet], author="bo").outcome
        record = catalogue.get(Record, top.id)
    assert (record.title, record.maker, len(record.description), outcome.conflicts) == (
        "Humming top",
        "Hill",
        1,
        [],
    )
