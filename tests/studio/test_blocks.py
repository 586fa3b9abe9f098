from datetime import date

import pytest

from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.rights import Rights
from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in
from tests.studio.curator import AWKWARD, new_record, photograph

pytestmark = pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)


def test_hotspots_are_placed_by_clicking_and_moved_by_dragging(catalogue, chromium):
    url, latest = new_record(catalogue)
    with serving(catalogue) as (_, address):
        page = sign_in(new_page(chromium, address), "editor")
        page.goto(f"{url}/stories/_new")
        page.get_by_label("Title", exact=True).fill("The lid")
        press(page, "Add hotspots")
        lid = {"name": "lid.jpg", "mimeType": "image/jpeg", "buffer": photograph()}
        with page.expect_navigation():
            page.get_by_role("group", name="Hotspots 2").get_by_label("Picture", exact=True).set_input_files(
                lid
            )
        for name, share in (("Hinge", 0.25), (AWKWARD, 0.75)):
            picture = page.locator(".placer img")
            picture.scroll_into_view_if_needed()
            page.wait_for_function("document.querySelector('.placer img').naturalWidth")
            box = picture.bounding_box()
            with page.expect_navigation():
                picture.click(position={"x": box["width"] * share, "y": box["height"] / 2})
            page.locator(":focus").fill(name)
        page.locator(".placer span").first.drag_to(picture, target_position={"x": 2, "y": 2})
        assert serious_faults(page) == []
        press(page, "Save")
        assert page.complaints == []
    [block] = latest().stories[0].passages  # the passage that was left blank has gone
    assert [(each.title, round(each.x, 1), round(each.y, 1)) for each in block.spots] == [
        ("Hinge", 0, 0),
        (AWKWARD, pytest.approx(0.75, abs=0.06), 0.5),
    ]


def test_each_kind_of_block_is_written_refused_compared_and_found(catalogue, editor):
    url, latest = new_record(catalogue)
    editor.open(f"{url}/stories/_new").fill({"Title": "The turner", "Text": "He had a lathe."})
    editor.press("Add a quotation").fill({"The words": "Keep it spinning.", "Who said": "A label"})
    editor.press("Add a timeline").press("Add an event")
    editor.fill({"What happened": "Lathe bought", "Date": "long ago"}).press("Add a document")
    editor.fill({"Transcription": "Dear Sir, zyzzyva."}).press("Save")
    assert "Timeline 3, Event 1, Date: Give a date with a year" in editor.text
    assert "Document 4, Picture: Choose a picture" in editor.text
    editor.save({"Date": "about 1900", "Picture": {"letter.jpg": photograph()}, "Web": True})
    passage, quotation, timeline, document = latest().stories[0].passages
    assert "kind" not in passage.model_dump()
    assert (quotation.speaker, document.rights) == ("A label", Rights(uses=("gallery", "web")))
    assert timeline.events[0].date.earliest < 1900 < timeline.events[0].date.latest
    assert {"Lathe bought", "Dear Sir, zyzzyva."} <= set(walk.texts(latest()).values())
    before = latest()
    editor.follow("The turner").save()
    assert latest() == before
    editor.follow("The turner").save({"What happened": "Lathe sold"})
    assert "Timeline 3 › Event “Lathe sold”" in editor.open(f"{url}/history").follow("Edited a story").text
    assert "Spinning top" in editor.open("/records?q=zyzzyva").text


def test_rights_are_set_for_one_picture_for_the_ticked_and_for_all(catalogue, editor, tmp_path):
    (tmp_path / "scan.jpg").write_bytes(photograph(20))
    scan = catalogue.media.take(tmp_path / "scan.jpg")
    url, latest = new_record(catalogue)
    with catalogue.changing("A test") as change:
        change.amend(Exhibition, "starter", records=(latest().id, "woodland-snap"))
        change.amend(Pack, "woodland-snap", back=scan)
    editor.open(f"{url}/pictures").fill({"Add pictures": {"a.jpg": photograph(), "b.jpg": photograph(9)}})
    editor.press("Upload").fill({"Rights holder": AWKWARD, "Last day": "31 February 2027"}).press("Save")
    assert "Picture 2, Last day: That is not a day of the calendar" in editor.text
    assert editor.value("Rights holder") == AWKWARD
    editor.save({"Last day": "31/3/2027"})
    assert [each.rights for each in latest().images] == [
        None,
        Rights(holder=AWKWARD, until=date(2027, 3, 31)),
    ]

    editor.open("/exhibitions/starter/rights")
    assert len(editor.page.xpath("//input[@name='files']")) == 3
    editor.fill({"Permitted uses": "Gallery and web"}).press("Set for the ticked files")
    assert "Tick at least one file" in editor.text
    editor.fill({"Spinning top": True}).press("Set for the ticked files")
    assert [each.rights and each.rights.uses for each in latest().images] == [None, ("gallery", "web")]
    editor.fill({"Rights holder": "The museum"}).press("Set for every file in the exhibition")
    assert "Rights set for 3 files" in editor.text
    assert latest().images[1].rights == Rights(
        holder="The museum", uses=("gallery", "web"), until=date(2027, 3, 31)
    )
    assert catalogue.get(Pack, "woodland-snap").rights == Rights(holder="The museum")
