"""A translator's file, the tick that keeps translations, and a pack's scans, in a real browser."""

import re

import pytest

from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in
from tests.studio.curator import new_record, pack_of, photograph
from tests.translations.test_files import filled


def upload(page, label, files):
    chosen = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    page.get_by_label(label).set_input_files(chosen)


@pytest.mark.slow
def test_a_new_game_is_scanned_translated_and_reworded(chromium, catalogue):
    url, latest = new_record(catalogue)
    game = url.replace("records", "games")
    with serving(catalogue) as (_, address):
        page, faults = sign_in(new_page(chromium, address), "editor"), []
        for batch, answer in enumerate(("", "A different card")):
            page.goto(f"{game}/add")
            upload(page, "Add scans", {"Owl.jpg": photograph(40 * batch)})
            press(page, "Upload")
            if answer:
                faults += serious_faults(page)
                page.get_by_label(answer).check()
            press(page, "Save")
        assert [card.name for card in pack_of(catalogue, latest()).cards] == ["Owl", "Owl (2)"]

        page.goto(f"{url}/translations/fr")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        sent = download.value.path().read_bytes()
        for title in ("Toupi", "Toupie"):  # the second is a corrected copy
            page.goto(f"{url}/translations/fr")
            upload(page, "The finished file", {"fr.xlsx": filled(sent, {"Spinning top": title})})
            press(page, "Upload")
            faults += serious_faults(page)
            press(page, "Save 1 French translation")
        press(page, "undo this import", "link")
        press(page, "Undo this import")
        page.locator("[data-progress]").wait_for(state="detached")

        page.goto(url)
        page.get_by_label("Title", exact=True).fill("Spinning Top")
        page.get_by_label("The meaning is the same").check()
        press(page, "Save")
        page.goto(f"{url}/translations/fr")
        assert re.search("Reviewed.*Spinning Top", page.locator(".pair").inner_text(), re.DOTALL)
        assert (page.locator(".pair textarea").input_value(), faults, page.complaints) == ("Toupi", [], [])
