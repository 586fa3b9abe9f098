"""Whole jobs, in Chromium, from the first link to the real kiosk."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from collection.model.record import Record
from collection.opening import open_catalogue
from tests.catalogue.workshop import FILES, write
from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in
from tests.studio.curator import AWKWARD, PASSWORD, add_accounts, photograph

DROP = """(zone, scans) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of Object.entries(scans)) {
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  }
  zone.dispatchEvent(new DragEvent("drop", {dataTransfer}));
}"""


@pytest.fixture
def catalogue(tmp_path):
    """A small exhibition, because the kiosk has to draw it."""
    files = FILES | {"exhibitions/toys.toml": FILES["exhibitions/toys.toml"].replace('"fr"', '"ar"')}
    with open_catalogue(tmp_path / "data", starter=write(tmp_path / "files", files)) as opened:
        yield opened


def fill(page, values):
    for label, text in values.items():
        page.get_by_label(label, exact=True).fill(text)


def on_the_kiosk(data, record):
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "KIOSK_DATA": str(data)}
    environment |= {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-m", "tests.studio.visiting", record]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[2], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_new_object_goes_from_the_studio_to_the_kiosk(chromium, catalogue):
    with serving(catalogue) as (app, address):
        page, faults = new_page(chromium, address), []
        page.goto(f"/set-up?key={app.state.key}")
        faults += serious_faults(page)
        fill(
            page,
            {"Your name": "Keeper", "Username": "keeper", "Password": PASSWORD, "The same again": PASSWORD},
        )
        press(page, "Make the account")
        press(page, "Sign out")
        sign_in(page, "keeper")

        press(page, "New record", "link")
        fill(page, {"Title": "Seaside Snap", "Maker": f"Maker {AWKWARD}", "Summary": f"Summary {AWKWARD}"})
        assert page.locator("[data-words=summary]").inner_text() == "5 words"
        press(page, "Create")
        press(page, "Add to Toys")
        press(page, "Pictures", "link")
        box = {"name": "box.jpg", "mimeType": "image/jpeg", "buffer": photograph()}
        page.get_by_label("Add pictures").set_input_files(box)
        press(page, "Upload")
        fill(page, {"What it shows": "The box", "Credit": f"Credit {AWKWARD}"})
        press(page, "Save")

        press(page, "Content notes", "link")
        press(page, "New note", "link")
        fill(page, {"Title": "Donkey rides", "The note": f"Note {AWKWARD}"})
        page.get_by_label("The whole record").check()
        press(page, "Save")

        press(page, "Game", "link")
        fill(page, {"Names of the cards": "Crab\n<b>[b]&{name}\nPier"})
        with page.expect_navigation():
            page.locator(".drop").evaluate(
                DROP, {"crab.jpg": [*photograph(20)], "gull.jpg": [*photograph(200)]}
            )
        faults += serious_faults(page)
        press(page, "Save")
        press(page, "Settings", "link")
        fill(page, {"Cards turned up in a game": "6"})
        press(page, "Save")

        with page.expect_navigation():
            page.get_by_label("Sections").get_by_text("Translations").click()
        fill(page, {"Title": "سناب الشاطئ"})
        press(page, "Save")

        press(page, "Preview", "link")
        page.get_by_label("Language").select_option("ar")
        press(page, "Show the screens")
        assert (
            page.locator(".proofs img").first.evaluate("i => i.decode().then(() => i.naturalWidth)") == 1920
        )
        faults += serious_faults(page)

        press(page, "Publish", "link")
        page.locator(".ready, .bad").wait_for()
        assert "Ready to publish" in page.inner_text("main")
        faults += serious_faults(page)
        press(page, "Publish now")
        assert "Published as release 2" in page.inner_text("main")
        assert faults + page.complaints == []

    seen = on_the_kiosk(catalogue.folder, "seaside-snap")
    for field in ("Maker", "Summary", "Credit", "Note"):
        assert f"{field} {AWKWARD}" in seen["object"]
    assert catalogue.get(Record, "seaside-snap").images[0].file in " ".join(seen["pictures"])
    assert {"Crab", "<b>[b]&{name}", "Pier", "Gull"} <= set(seen["cards"].splitlines())
    assert "سناب الشاطئ" in seen["arabic"]
    assert (seen["moves"] >= 6, seen["ended"]) == (True, "end")


@pytest.mark.slow
def test_two_curators_edit_one_record_and_neither_loses_a_word(chromium, catalogue):
    add_accounts(catalogue)
    with serving(catalogue) as (_, address):
        first = sign_in(new_page(chromium, address, java_script_enabled=False), "publisher")
        second = sign_in(new_page(chromium, address), "editor")
        for page in (first, second):
            press(page, "Café top", "link")
        fill(first, {"Summary": "It hums.", "Maker": "A turner"})
        fill(second, {"Summary": "It spins for a minute.", "Place made": "Paris"})
        with first.expect_navigation():
            first.get_by_label("Maker").press("Enter")
        press(second, "Save")

        shown = second.get_by_role("alert").inner_text()
        for expected in (
            "The publisher changed this",
            "It hums.",
            "It spins for a minute.",
            "A turner",
            "Paris",
        ):
            assert expected in shown
        assert catalogue.get(Record, "top").summary == "It hums."
        assert serious_faults(second) == []
        fill(second, {"Summary": "It hums. " + second.get_by_label("Summary").input_value()})
        press(second, "Save")
        press(first, "History", "link")
        authors = [each.split(" · ")[0] for each in first.locator("main li .quiet").all_inner_texts()]

    saved = catalogue.get(Record, "top")
    assert (saved.summary, saved.maker, saved.place) == (
        "It hums. It spins for a minute.",
        "A turner",
        "Paris",
    )
    assert authors == ["The editor", "The publisher", "The starter exhibition"]
