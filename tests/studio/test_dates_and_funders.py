"""A curator gives dates and funders in a real browser."""

from datetime import date

import pytest

from collection.dates import days
from collection.model.exhibition import Exhibition
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from tests.catalogue.workshop import FILES, write
from tests.funders import logo
from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in
from tests.studio.curator import add_accounts


@pytest.fixture
def catalogue(tmp_path):
    with open_catalogue(tmp_path / "studio", starter=write(tmp_path / "files", FILES)) as opened:
        add_accounts(opened)
        yield opened


@pytest.mark.slow
def test_days_are_checked_warned_of_and_honoured_and_funders_are_added(catalogue, chromium, monkeypatch):
    def upload(chooser, drawing):
        chooser.set_input_files({"name": "a.svg", "mimeType": "image/svg+xml", "buffer": drawing.encode()})

    monkeypatch.setattr(days, "today", lambda: date(2999, 3, 10))
    with serving(catalogue) as (_, address):
        page = sign_in(new_page(chromium, address), "publisher")
        page.goto("/exhibitions/toys/settings")
        page.get_by_label("First day").fill("1 March 2999")
        press(page, "Add a funder")
        page.get_by_label("Name", exact=True).fill("Test Fund")
        upload(page.locator("#funders input[type=file]"), logo(0))
        press(page, "Add a version")
        page.locator("#funders select").select_option("fr")
        upload(page.locator("#funders input[type=file]").last, logo(1, "#fff"))
        for typed, refusal in (
            ("30 Feb 2999", "not a day of the calendar"),
            ("1 Feb 2999", "before the day"),
        ):
            page.get_by_label("Last day").fill(typed)
            press(page, "Save")
            assert refusal in page.locator("[id='closes:notes']").inner_text()
            assert page.get_by_label("Last day").input_value() == typed
        page.get_by_label("Last day").fill("31 March 2999")
        press(page, "Save")
        assert "hardly see a funder’s logo" in page.locator("main").inner_text()
        assert serious_faults(page) == []
        with catalogue.reading() as drafts:
            saved = drafts.draft(Exhibition, "toys").document
        assert (saved.opens, saved.closes) == (date(2999, 3, 1), date(2999, 3, 31))
        assert len({saved.funders[0].logo_in(code) for code in ("en", "fr")} - {""}) == 2

        page.goto("/records/top")
        page.get_by_label("Last day of the loan").fill("20 March 2999")
        press(page, "Save")
        for url in ("/", "/exhibitions"):
            page.goto(url)
            warning = page.locator("#ending").inner_text()
            assert "loan is 20 March 2999" in warning
            assert "last day is 31 March 2999" in warning
        monkeypatch.setattr(days, "today", lambda: date(2999, 3, 21))
        page.goto("/publish")
        assert "Its loan ended on 20 March 2999, so it is left out." in page.locator("#ended").inner_text()
        assert "a notice that Toys has closed" in page.locator(".ready").inner_text()
        publish(catalogue)
        page.goto("/releases")  # the first is from before it had a last day
        press(page, "Put back release 1")
        assert "whose last day has passed" in page.locator("main").inner_text()
        assert page.complaints == []
