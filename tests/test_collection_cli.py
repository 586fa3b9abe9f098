"""The `collection` command on the real starter exhibition, as a real process where that matters."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import typer

from collection.cli import app
from collection.releases.reader import current_release
from tests.catalogue.workshop import FILES, snapshot, write
from tests.commands import run_here

DOCS = Path(__file__).parent.parent / "docs"


def commands(group, prefix="collection"):
    for name, command in group.commands.items():
        yield f"{prefix} {name}", command
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")


COMMANDS = dict(commands(typer.main.get_command(app)))


def run(data, *arguments, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, "-m", "collection", *arguments],
        env=os.environ | {"KIOSK_DATA": str(data)} | environment,
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
    )


def refusal(result):
    assert (result.returncode != 0, result.stdout) == (True, "")
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.fixture
def data(copy_starter, tmp_path):
    return copy_starter(tmp_path / "data")


def test_init_again_changes_nothing(data):
    before = snapshot(data)
    assert "release 1" in run_here(data, "init").stdout
    assert snapshot(data) == before


@pytest.mark.slow
def test_racing_inits_make_one_release(tmp_path):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(run, [tmp_path] * 3, ["init"] * 3))
    assert [(each.returncode, each.stderr) for each in results] == [(0, "")] * 3
    assert sorted(path.name for path in (tmp_path / "releases").iterdir()) == ["1", "current.json", "store"]
    current_release(tmp_path).verify()


def test_the_starter_publishes_with_no_warning(data):
    assert "nothing new to publish" in run_here(data, "publish").stdout
    shutil.rmtree(data / "releases/1")  # so that everything is looked at again
    result = run_here(data, "publish")
    assert (result.returncode, result.stderr) == (0, "")
    assert current_release(data).number == 2


@pytest.mark.slow
def test_export_seeds_an_empty_folder_and_writes_nowhere_else(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    elsewhere = dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_DATA_HOME"], str(home))
    result = run(tmp_path / "new data", "export", "--format", "json", cwd=home, **elsewhere)
    records = {record["number"]: record for record in json.loads(result.stdout)}
    assert records["B.259:1-1996"]["title"] == "Punch and Judy"
    assert set(records["MISC.250-1985"]["date"]) == {"text", "earliest", "latest"}
    assert current_release(tmp_path / "new data").number == 1
    assert list(home.iterdir()) == []


def test_a_workbook_is_made_without_the_systems_temporary_folder(data, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    untouched = elsewhere.stat().st_mtime_ns
    done = run(data, "export", "--format", "xlsx", "--out", tmp_path / "out.xlsx", TMPDIR=str(elsewhere))
    assert (done.returncode, elsewhere.stat().st_mtime_ns) == (0, untouched)


def test_a_curator_loads_exports_and_publishes(data, tmp_path):
    files = write(tmp_path / "files", FILES | {"translations/fr.po": 'msgid "Toys"\nmsgstr "Jouets"'})
    assert "3 new" in run_here(data, "load", files).stdout
    exported = json.loads(run(data, "export", PYTHONIOENCODING="ascii").stdout)[-1]
    assert exported["title"] == "Café top"
    assert exported["date"] == {"text": "about 1930", "earliest": 1925, "latest": 1935}
    published = run_here(data, "publish")
    assert published.returncode == 0
    assert "no fr translation" in published.stderr
    assert current_release(data).exhibition("fr").title == "Jouets"


def test_faults_are_told_on_standard_error(data, tmp_path):
    assert "is not a folder" in refusal(run(data, "load", tmp_path / "absent"))
    assert "json" in refusal(run_here(data, "export", "--format", "scroll"))
    assert "Set KIOSK_DATA" in refusal(run_here(data / "catalogue.sqlite", "init"))
    files = write(tmp_path / "files", {"exhibitions/new.toml": 'records = ["gone"]'})
    assert "title: is required; add it\nNothing was loaded." in refusal(run_here(data, "load", files))
    run_here(data, "load", write(files, {"exhibitions/new.toml": 'title = "New"\nrecords = ["gone"]'}))
    assert re.search(r'no record "gone".*\nNothing was published', refusal(run_here(data, "publish")))


def test_the_manual_s_examples_load_and_publish(data, tmp_path):
    manual = (DOCS / "catalogue.md").read_text("utf-8")
    examples = dict(re.findall(r"```(?:toml|po)\n# (\S+)\n(.*?)```", manual, re.DOTALL))
    pictures = dict.fromkeys(re.findall(r'"(art/\S+)"', "".join(examples.values())), FILES["art/top.svg"])
    loaded = run_here(data, "load", write(tmp_path / "files", examples | pictures))
    assert (loaded.returncode, loaded.stderr) == (0, "")
    assert 'exhibition "farm"' in run_here(data, "publish").stdout


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_is_in_the_manual(name):
    command = COMMANDS[name]
    assert command.help
    assert [each.name for each in command.params if not each.help] == []
    assert any(name in page.read_text("utf-8") for page in DOCS.glob("*.md"))
