"""Next year's sheet, in a real browser."""

import pytest

from collection.model.record import Record
from collection.model.translation import Translation
from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in

pytestmark = pytest.mark.slow("postgresql")

HEADER = "Object number,Title,Title (French),Maker,Place,Description,Shelf\n"
FIRST = "T.1,Hoop,Cercle,Hill,Leeds,Of iron.,4\nT.2,Top,Toupie,Dale,York,Of tin.,4\n,Box kite,,Lee,Hull,,5\n"
LATER = "T.1,Bowling hoop,Grand cercle,Hill,,Of iron.,4\nT.2,Top,Sabot,Dale,York,Of tin.,4\n"
LATER += ",Box kites,,Lee,Hull,,5\n"


def test_she_sees_what_changes_what_she_edited_and_where_they_conflict(catalogue, chromium):
    def settled(heading):
        page.get_by_role("heading", name=heading, exact=True).wait_for()

    def check(rows):
        page.goto("/imports")
        sheet = {"name": "toys.csv", "mimeType": "text/csv", "buffer": (HEADER + rows).encode()}
        page.get_by_label("Catalogue files").set_input_files(sheet)
        press(page, "Check the files")
        settled("Check the import")

    def records():
        with catalogue.reading() as drafts:
            return {each.number: each for each in drafts.documents(Record) if each.extra.get("Shelf")}

    with serving(catalogue) as (_, address):
        page = sign_in(new_page(chromium, address, viewport={"width": 1280, "height": 720}), "editor")
        check(FIRST)
        press(page, "Import 3 records")
        settled("Imported")
        hoop = records()["T.1"].id
        page.goto(f"/records/{hoop}")
        page.get_by_label("Title", exact=True).fill("Iron hoop")
        page.get_by_label("Maker", exact=True).fill("Hill and sons")
        press(page, "Save")
        with catalogue.changing("bo") as change:
            hers = Translation(text="Cerceau", source="Iron hoop", status="reviewed")
            change.translate(Record, hoop, "fr", {"title": hers}, base=1)

        check(LATER)
        for above_the_fold in (page.locator(".guesses"), page.get_by_label("Language of the text")):
            box = above_the_fold.bounding_box()
            assert box["y"] + box["height"] < page.locator(".save").bounding_box()["y"]
        text = " ".join(page.locator("main").inner_text().split())
        for said in (
            "It was read as English",
            "Hill and sons (the file has “Hill”)",
            "Title › French",
            "Box kites",
        ):
            assert said in text
        assert serious_faults(page) == []
        page.get_by_label("Take the file’s Bowling hoop").check()
        page.get_by_label("Keep yours Cerceau").check()
        page.get_by_label("Remove it").check()
        press(page, "Import 2 records")
        settled("Imported")
        after = records()
        assert (after["T.1"].title, after["T.1"].maker, after["T.1"].place) == (
            "Bowling hoop",
            "Hill and sons",
            "",
        )
        assert after[""].title == "Box kites"

        page.goto("/imports")
        page.get_by_role("link", name="toys.csv").last.click()
        press(page, "Undo this import")
        settled("Partly undone")
        assert page.get_by_role("link", name="Bowling hoop").get_attribute("href") == f"/records/{hoop}"
        assert page.complaints == []
