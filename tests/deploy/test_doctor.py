"""`kiosk doctor`. Its check of the studio is in test_proxy.py."""

import os
import shutil
import subprocess
import sys

import pytest

from collection.model.exhibition import Exhibition
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from kiosk.devices import environment
from kiosk.devices.keypad import Keypad
from kiosk.operations.doctor import content, devices, setup
from kiosk.operations.doctor.checks import run_checks
from kiosk.operations.settings import Settings
from kiosk.render import fonts
from tests.catalogue.workshop import revise


@pytest.fixture(autouse=True)
def _kivy_may_be_imported(small_museum):
    environment.prepare(small_museum)


def doctor(data, **variables):
    variables = os.environ | {"KIOSK_DATA": str(data)} | variables
    done = subprocess.run(
        [sys.executable, "-m", "kiosk", "doctor"], capture_output=True, text=True, env=variables
    )
    return done, {line.split()[1]: line.split()[0] for line in done.stdout.splitlines() if line[0] != " "}


def test_a_sound_kiosk_passes_every_check(touch_display, settings_file, data, tmp_path):
    settings_file.write_text('staff.pin = "0042"')
    (tmp_path / "alsa.conf").write_text("pcm.default { type null }")
    done, levels = doctor(data, SDL_AUDIODRIVER="alsa", ALSA_CONFIG_PATH=str(tmp_path / "alsa.conf"))
    assert (done.returncode, done.stderr) == (0, "")
    assert levels.pop("Disk") != "fault"
    names = "Settings Display Touch Size Keypad Sound Content Fonts Speech Studio"
    assert levels == dict.fromkeys(names.split(), "ok")
    assert "the smallest control is 15.5 mm, and the smallest capitals can grow to 9.1 mm" in done.stdout


def test_faults_are_all_named_and_end_in_failure(settings_file, data):
    settings_file.write_text('screen.rotation = 45\nkeypad.next = ["Rihgt"]')
    release = current_release(data)
    release.file(max(release.hashes)).unlink()
    done, levels = doctor(data, DISPLAY="", SDL_AUDIODRIVER="dummy")
    assert (done.returncode, done.stderr) == (
        1,
        "Mend these, as said above: Settings, Display, Keypad, Content.\n",
    )
    assert levels["Touch"] == levels["Sound"] == "warning"
    for complaint in ("screen.rotation must be", "DISPLAY is not set", "'Rihgt'", max(release.hashes)):
        assert complaint in done.stdout


def test_with_no_release_and_no_tools_every_check_still_answers(settings_file, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    (tmp_path / "file").touch()
    results = {result.name: result for result in run_checks(Settings(), tmp_path / "file/data")}
    assert "Cannot run xrandr" in results["Display"].message
    assert "apt-get install espeak-ng" in results["Speech"].message
    assert "staff.pin" in results["Settings"].message
    assert [results[name].level for name in ("Content", "Disk", "Fonts")] == ["fault", "fault", "warning"]


@pytest.mark.parametrize(
    ("diagonal", "pixels", "claimed", "level", "words"),
    [
        (24, (2160, 3840), 23.8, "ok", "15.5 mm"),
        (21.5, (1920, 1080), 0, "warning", "which takes 23.3 inches"),
        (24, (1280, 1024), 0, "ok", "15.7 mm"),
        (24, (1920, 1080), 15.6, "warning", "claims 16 inches"),
    ],
)
def test_physical_size(diagonal, pixels, claimed, level, words):
    from kiosk.operations.doctor.screen import judge_size

    finding = judge_size(diagonal, pixels, claimed)
    assert finding.level == level
    assert words in finding.found + finding.remedy


def test_key_names_are_sdls():
    assert devices.keypad(Keypad(next=("F13", "keypad 5", "n"))).level == "ok"
    assert devices.keypad(Keypad(next=("",))).level == "fault"
    assert devices.keypad(Keypad(menu=())).found == "There is no key for keypad.menu."


def test_an_exhibition_that_the_release_lacks_is_named_with_those_that_it_has(data):
    finding = content.releases(Settings(exhibition="absent"), data)
    assert finding.level == "fault"
    assert current_release(data).exhibitions[0] in finding.remedy


@pytest.mark.parametrize(
    ("language", "level", "words"),
    [
        ("zh", "ok", "voices for en, zh"),
        ("ja", "warning", "cannot read kanji"),
        ("zgh", "warning", "no voice for zgh"),
    ],
)
def test_a_language_that_cannot_be_read_out_is_named(data, language, level, words):
    with open_catalogue(data) as catalogue:
        revise(catalogue, Exhibition, "toys", languages=["en", language])
        publish(catalogue)
    finding = content.speech(data)
    assert finding.level == level
    assert words in finding.found


def test_a_missing_font_is_named_with_its_package(data, tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "FOLDERS", (str(tmp_path / "no-fonts"),))
    finding = content.fonts(data)
    assert (finding.level, finding.found) == ("fault", "Withheld from visitors, for lack of a font: fr.")
    assert "fonts-noto-core" in finding.remedy


@pytest.mark.parametrize(("free", "level"), [(10**7, "fault"), (10**8, "warning"), (10**10, "ok")])
def test_disk_space(tmp_path, monkeypatch, free, level):
    usage = shutil.disk_usage(tmp_path)._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert setup.disk(tmp_path / "not/made/yet").level == level
