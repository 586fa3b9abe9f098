import json

import pytest
from typer.testing import CliRunner

from collection.cli import app
from collection.commands.export import Format
from collection.errors import CollectionError
from collection.exchange.exporting import FORMATS
from collection.model.record import Record
from tests.catalogue.workshop import revise
from tests.exchange.files import saved
from tests.test_collection_cli import refusal, run

SHEET = "Acc No,Title,Begun,Donor\nT.1,Hoop \x1b[2J紙,1900,Ann\nB.1-1990,Tin top,1930,Bo\nT.3,Kite,1,2,3\n"


@pytest.fixture
def command(catalogue):
    def invoke(*arguments):
        environment = {"KIOSK_DATA": str(catalogue.folder)}
        return CliRunner().invoke(app, list(map(str, arguments)), env=environment, catch_exceptions=False)

    return invoke


def test_a_curator_tries_corrects_imports_and_undoes(catalogue, command, tmp_path):
    sheet = saved(tmp_path, SHEET, "toys.csv")
    tried = command("import", sheet, "--dry-run")
    shown = " ".join(tried.stdout.split())
    assert "Acc No number T.1" in shown
    assert "Kept as extra: Begun, Donor" in shown
    assert "changed B.1-1990 Tin top Title: changed Café top → Tin top" in shown
    assert "taken to be in English" in shown
    assert "\x1b" not in shown
    assert "toys.csv: row 4: has 5 cells" in tried.stderr
    assert "Nothing has been imported" in command("import", "--list").stdout

    done = command("import", sheet, "--column", "Begun=date")
    assert (done.exit_code, "1 new, 1 changed, 0 unchanged, 1 refused" in done.stdout) == (3, True)
    assert json.loads(command("export").stdout)[-1]["date"] == {
        "text": "1900",
        "earliest": 1900,
        "latest": 1900,
    }
    assert "as remembered" in command("import", sheet).stdout

    number = command("import", "--list").stdout.split()[0]
    assert f"--undo {number}" in done.stdout
    command("import", "--undo", number)
    assert [catalogue.get(Record, id).title for id in catalogue.ids(Record)] == ["Café top"]


def test_the_command_keeps_a_curator_s_edit_and_says_so(catalogue, command, tmp_path):
    revise(catalogue, Record, "top", title="My top")
    sheet = saved(tmp_path, "number,title\nB.1-1990,Tin top")
    assert "Kept yours: " in (said := command("import", sheet).stderr)
    assert 'Title: yours is "My top", and the file\'s is "Tin top"' in said
    assert catalogue.get(Record, "top").title == "My top"
    command("import", sheet, "--prefer-file")
    assert catalogue.get(Record, "top").title == "Tin top"


def test_the_command_names_what_it_would_remove_or_match_and_does_so_when_told(catalogue, command, tmp_path):
    def bring(rows, *options):
        return command("import", saved(tmp_path, f"number,title,maker\n{rows}"), *options)

    bring("T.1,Hoop,Hill\n,Box kite,Dale")
    asked = bring(later := "T.1,Hoop,\n,Box kites,Dale")
    assert (asked.exit_code, 'Maker: the file no longer has "Hill"' in asked.stderr) == (3, True)
    assert "May be the same record" in asked.stdout
    assert bring(later, "--remove-emptied", "--same-records").exit_code == 0
    records = [catalogue.get(Record, id) for id in catalogue.ids(Record)[1:]]
    assert {(each.title, each.maker) for each in records} == {("Hoop", ""), ("Box kites", "Dale")}


@pytest.mark.parametrize("arguments", [[], ["--list", "x"], ["--undo", "2", "--dry-run"]])
def test_import_does_one_thing_at_a_time(command, arguments):
    with pytest.raises(CollectionError, match="Name the files"):
        command("import", *arguments)


def test_export_to_a_file(command, tmp_path):
    assert set(Format) == set(FORMATS)
    with pytest.raises(CollectionError, match="no folder"):
        command("export", "--out", tmp_path / "absent" / "out.json")
    command("export", "--format", "xlsx", "--out", tmp_path / "out.xlsx")
    assert "1 unchanged" in command("import", tmp_path / "out.xlsx").stdout


def test_an_export_that_leaves_out_what_is_covered_says_so(catalogue, command):
    revise(catalogue, Record, "top", notes=[{"id": "n", "title": "Why", "text": "T", "behaviour": "cover"}])
    assert "was left out of" in " ".join(command("export", "--format", "lido").stderr.split())


def test_as_a_real_process(catalogue, tmp_path):
    done = run(catalogue.folder, "import", saved(tmp_path, SHEET), PYTHONIOENCODING="latin-1")
    assert done.returncode == 3, done.stderr
    assert "Nothing was imported" in refusal(run(catalogue.folder, "import", saved(tmp_path, "<a>")))
