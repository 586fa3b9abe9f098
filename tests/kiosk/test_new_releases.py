"""What the kiosk does with what curators publish while it runs."""

import json
import subprocess
from datetime import date

import pytest
import pyvips

from collection.releases.reader import current_release
from kiosk.devices.window import snapshot
from tests.catalogue.workshop import SVG
from tests.kiosk.guest import BIN, PUNCH, clean_environment, publish
from tests.kiosk.stations import open_gallery, publish_titles, spoil


def exhibition(title, *records, more=""):
    return {"exhibitions/own.toml": f'id = "own"\ntitle = "{title}"\nrecords = {json.dumps(records)}\n{more}'}


def test_a_release_is_taken_up_between_visitors_and_never_during_a_visit(window, data, textures):
    with open_gallery(window, data, textures) as gallery:
        guest = gallery.guest
        guest.open(PUNCH)
        publish_titles(data, "Second", more="idle_seconds = 10")
        gallery.do_tasks()
        guest.tap("home")
        gallery.wait(30)
        assert (guest.at, len(guest.offered("object:"))) == ("home", 10)
        while guest.at != "attract":
            gallery.wait(1)
        gallery.step(0)
        assert "Second" in guest.reads()
        guest.tap("start")
        gallery.wait(12)
        assert guest.at == "idle"


def test_a_damaged_release_is_reported_once_and_not_shown(window, data, textures, caplog):
    publish_titles(data, "First")
    with open_gallery(window, data, textures) as gallery:
        first = gallery.station.kiosk.release
        publish_titles(data, "Second")
        spoil(current_release(data).file("exhibitions/second/source.json"))
        gallery.do_tasks()
        assert gallery.station.kiosk.release is first
    assert caplog.text.count("Showing release 2") == 1


@pytest.mark.slow
def test_a_large_photograph_zooms_down_to_its_own_pixels(arrive, data, tmp_path):
    (tmp_path / "files").mkdir()
    stripes = (pyvips.Image.xyz(7000, 5000)[0] // 3 % 2 * 255).cast("uchar")
    stripes.write_to_file(tmp_path / "files" / "fine.tif", tile=True, pyramid=True, compression="deflate")
    record = 'id = "fine"\ntitle = "Fine"\nimages = [{ id = "photo", file = "fine.tif", alt = "Stripes" }]'
    publish(data, tmp_path / "files", {"records/fine.toml": record, **exhibition("Own", "fine")})
    guest = arrive(data)

    def contrast():
        guest.let_pictures_arrive()
        return snapshot(guest.kiosk.window).crop(900, 450, 100, 100).deviate()

    guest.open("fine")
    guest.tap("zoom:photo")
    assert contrast() < 30
    guest.tap(*["zoom-in"] * 6)
    assert guest.control("picture").zoom > 7
    assert contrast() > 90


def test_a_picture_comes_down_at_once_when_its_licence_ends(arrive, data, tmp_path, monkeypatch):
    image = '{ id = "photo", file = "lent.svg", alt = "A square", rights = { until = 2999-03-31 } }'
    files = {"records/lent.toml": f'title = "Lent"\nimages = [{image}]', "lent.svg": SVG}
    publish(data, tmp_path / "files", files | exhibition("Own", "lent"))
    guest = arrive(data)
    guest.open("lent")
    guest.tap("zoom:photo")
    monkeypatch.setattr("collection.dates.days.today", lambda: date(2999, 4, 1))
    guest.kiosk.step(0)
    assert (guest.visit.route.record, guest.visit.sheets, guest.offered("zoom")) == ("lent", [], [])


def test_a_preview_reports_each_fault_against_its_record(data, tmp_path):
    files = {
        "records/long.toml": f'id = "long"\ntitle = "Fine \U0010fffd"\nmaker = "{"Long. " * 90}"',
        "records/other.toml": 'id = "other"\ntitle = "Other"',
    }
    publish(data, tmp_path / "files", files | exhibition("Own", "long", "other"))
    command = [BIN / "kiosk", "preview", "--out", tmp_path / "out", "--record", "long", "--size", "1280x800"]
    subprocess.run(command, env=clean_environment(data), check=True)
    report = json.loads((tmp_path / "out" / "report.json").read_text())
    assert {(fault["record"], fault["kind"]) for fault in report["faults"]} == {
        ("", "glyph"),
        ("long", "glyph"),
    }
    assert {proof["record"] for proof in report["proofs"]} == {"", "long"}
    assert all((tmp_path / "out" / proof["file"]).is_file() for proof in report["proofs"])
