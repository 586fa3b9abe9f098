"""The installer's parts. The installer itself is run only by `fresh-root`, in a container."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from collection.catalogue import schema
from collection.catalogue.database import URL_VARIABLE, connect, transaction
from collection.opening import open_catalogue
from tests.catalogue.workshop import write

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def files_of(*parts):
    listed = run("bash", "-c", f'source lib/files.sh; files_of "$PWD" {" ".join(parts)}', cwd=DEPLOY)
    return [line.split(" ", 2) for line in listed.splitlines()]


def test_systemd_finds_nothing_wrong_with_the_units(tmp_path):
    (tmp_path / "bin").symlink_to(Path(sys.executable).parent)
    (tmp_path / "deploy").symlink_to(DEPLOY)
    units = tmp_path / "etc/systemd/system"
    for path, kind, source in files_of("kiosk", "studio"):
        if kind == "copy":
            placed = tmp_path / path.lstrip("/")
            placed.parent.mkdir(parents=True, exist_ok=True)
            placed.write_text(Path(source).read_text().replace("/opt/gallery-kiosk/current", str(tmp_path)))
    names = sorted(unit.name.replace("@", "@sdb1") for unit in units.glob("*.service"))
    assert len(names) == len(list(DEPLOY.glob("system/*.service"))) == 5
    environment = {"SYSTEMD_UNIT_PATH": f"{units}:"}
    assert (
        run("systemd-analyze", "verify", "--man=no", "--recursive-errors=no", *names, env=environment) == ""
    )


def test_shellcheck_finds_nothing_wrong_with_the_scripts():
    files = [
        file
        for folder in (DEPLOY, ROOT / ".ci", Path(__file__).parent)
        for file in folder.rglob("*")
        if file.is_file()
    ]
    scripts = [file.relative_to(ROOT) for file in files if file.read_bytes().startswith(b"#!")]
    assert Path("deploy/install") in scripts
    assert run("shellcheck", *scripts, cwd=ROOT) == ""


def test_a_studio_alone_leaves_the_screen_and_the_keys_alone():
    assert {Path(path).name for path, _, _ in files_of("studio")} == {
        "gallery-logs.conf",
        "gallery-studio.service",
        "gallery-confined.conf",
        "collection",
    }


def test_placed_files_are_taken_back_to_what_was_there_at_first(tmp_path):
    def place(*lines):
        script = f"set -euo pipefail; ledger=$PWD/ledger; source {DEPLOY}/lib/files.sh; place_files"
        run("bash", "-c", script, cwd=tmp_path, input="".join(f"{etc}/{line}\n" for line in lines))

    def found():
        return {
            str(path.relative_to(etc)): str(path.readlink()) if path.is_symlink() else path.read_text()
            for path in etc.rglob("*")
            if not path.is_dir()
        }

    etc = tmp_path / "etc"
    etc.mkdir()
    (etc / "theirs").write_text("their own")
    (etc / "default").symlink_to("desktop")
    (tmp_path / "ours").write_text("our own")
    before = found()
    for _ in range(2):
        place("theirs copy ours", "default link kiosk", "logs.conf.d/new copy ours")
        assert found() == {"theirs": "our own", "default": "kiosk", "logs.conf.d/new": "our own"}
    place("default link later")
    assert found() == {"theirs": "their own", "default": "later"}
    place()
    assert found() == before
    assert not (etc / "logs.conf.d").exists()


@pytest.mark.slow
def test_a_failed_upgrade_puts_a_postgresql_catalogue_back(postgresql, tmp_path, monkeypatch):
    def step(function):
        script = f"""set -euo pipefail; parts=(studio) ledger=$PWD settings=$PWD studio_data=$KIOSK_DATA
            collection={Path(sys.executable).with_name("collection")}
            source {DEPLOY}/lib/services.sh; source {DEPLOY}/lib/catalogue.sh; {function}"""
        run("bash", "-c", script, cwd=tmp_path, env=os.environ | {"KIOSK_DATA": str(data)})

    def held():
        with transaction(engine, write=False) as connection:
            rows = [connection.exec_driver_sql(f"SELECT * FROM {each}").all() for each in ("change", "login")]
            return schema.version_of(connection), rows

    monkeypatch.setenv(URL_VARIABLE, url := postgresql.new_database())
    data = write(tmp_path / "data", {"backups/before-upgrade-30000101T000000Z.zip": "from another upgrade"})
    write(tmp_path, {"studio.env": f"{URL_VARIABLE}='{url}'"})
    schema.migrate(engine := connect(data), "0004")
    with transaction(engine, write=True) as connection:
        connection.exec_driver_sql("INSERT INTO change VALUES (7, 'ada', '', now())")
    before = held()
    step("keep_catalogue")
    with open_catalogue(data):
        pass
    step("restore_catalogue")
    assert held() == before
    engine.dispose()
