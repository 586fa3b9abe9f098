"""From an editor's work, through a publisher's ticks in Chromium, to an enrolled kiosk."""

from threading import Event

import pytest

from collection.fleet.enrolment import Fleet
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing import publish
from tests.catalogue.workshop import FILES, revise, write
from tests.kiosk.stations import open_gallery
from tests.studio.browsing import chromium, new_page, press, serious_faults, serving, sign_in
from tests.studio.conftest import cheap_hashes
from tests.studio.curator import add_accounts

__all__ = ["cheap_hashes", "chromium"]
TOYS = ("hoop", "kite", "drum")


@pytest.mark.slow
def test_a_kiosk_shows_only_what_was_approved_and_ticked(window, textures, chromium, tmp_path, monkeypatch):
    may_finish, check_screens = Event(), publish.check_screens
    monkeypatch.setattr(
        publish, "check_screens", lambda *given: may_finish.wait(600) and check_screens(*given)
    )
    with (
        open_catalogue(tmp_path / "office", starter=write(tmp_path / "files", FILES)) as catalogue,
        serving(catalogue) as (_, address),
    ):
        add_accounts(catalogue)
        for id in TOYS:
            revise(catalogue, Record, id, title=f"Old {id}")
        revise(catalogue, Exhibition, "toys", records=TOYS, languages=["en"])
        good = publish.publish(catalogue).number
        editor, publisher = (sign_in(new_page(chromium, address), each) for each in ("editor", "publisher"))
        for id in TOYS:
            editor.goto(f"/records/{id}")
            editor.get_by_label("Title", exact=True).fill(f"New {id}")
            press(editor, "Save")
        press(editor, "Hold and sign-off", "link")
        editor.get_by_label("Reason").fill("Ask the lender")
        press(editor, "Hold it")
        editor.goto("/records/hoop/sign-off")
        press(editor, "Mark ready")
        faults = serious_faults(editor)

        publisher.goto("/publish")
        press(publisher, "Approve: New hoop")
        kite = publisher.get_by_label("Publish New kite")
        kite.uncheck()  # while the screens are being checked
        may_finish.set()
        publisher.get_by_text("with 1 of the 3 changes").wait_for()
        with publisher.expect_navigation():
            kite.press("Enter")
        assert ("/publish" in publisher.url, kite.is_checked()) == (True, False)
        faults += serious_faults(publisher)
        publisher.get_by_role("button", name="Publish now").dblclick()
        publisher.get_by_text("Current", exact=True).wait_for()
        assert publisher.locator(".numeral").first.inner_text() == str(good + 1)

        settings = {"address": address, "token": Fleet(catalogue).enrol("Door")[1]}
        with open_gallery(window, tmp_path / "kiosk", textures, studio=settings) as gallery:

            def shown():
                gallery.services._fetching.run()
                gallery.do_tasks()
                gallery.guest.tap("start")
                titles = [each for each in gallery.reads().splitlines() if each[:4] in ("Old ", "New ")]
                gallery.wait(120)
                return list(dict.fromkeys(titles))  # a tile with no picture says it twice

            assert shown() == ["New hoop", "Old kite", "Old drum"]
            publisher.get_by_role("button", name=f"Put back release {good}").dblclick()
            publisher.get_by_text(f"(release {good}, put back)").wait_for()
            assert publisher.locator(".numeral").first.inner_text() == str(good + 2)
            press(publisher, "Publish", "link")
            assert "Taken back by The publisher" in publisher.inner_text("main")
            press(publisher, "Publish now")
            assert shown() == ["Old hoop", "New kite", "Old drum"]
        assert faults + editor.complaints + publisher.complaints == []
