"""Writing for an audience, and making an exhibition for it."""

from unittest.mock import Mock

import pytest

from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.publishing.preview.proofs import Preview
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from collection.studio.pages import preview
from tests.catalogue.workshop import revise
from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in

PUNCH = "punch-and-judy"
WORDING = f"/records/{PUNCH}/audiences/children-of-seven"
RACISM = "Punch and Judy: “The original pack has a racist character”"


@pytest.mark.slow
@pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)
def test_a_curator_makes_an_exhibition_for_children_in_a_browser(chromium, catalogue):
    revise(catalogue, Exhibition, "school", title="School", records=[PUNCH], priority=-1)
    with serving(catalogue) as (_, address):
        page = sign_in(new_page(chromium, address), "publisher")
        page.goto(f"/records/{PUNCH}/audiences")
        page.get_by_label("Write for another audience").fill("Children of seven")
        press(page, "Start writing")
        page.get_by_label("Summary").fill("Match the <b>puppets</b>!")
        press(page, "Save")
        page.goto("/exhibitions/school/audience")
        page.get_by_label("Audience", exact=True).select_option(label="Children of seven")
        assert page.get_by_label(RACISM).locator("option").all_inner_texts() == [
            "Replace in play, as on the record",
            "Withhold",
        ]
        page.get_by_label(RACISM).select_option(label="Withhold")
        press(page, "Save")
        assert (serious_faults(page), page.complaints) == ([], [])
        page.goto("/publish")
        assert "but “Pick a Card!” still has some of that material" in page.locator("main").text_content()
    publish(catalogue)
    release = current_release(catalogue.folder)
    record = release.showing("school").record(PUNCH, "en")
    assert (release.shown, record.summary) == ("starter", "Match the <b>puppets</b>!")
    assert [each.behaviour for each in record.notes] == ["withhold", "advise"]


@pytest.mark.slow("postgresql")
def test_wording_is_limited_translated_compared_and_brought_back_like_any_text(editor, catalogue):
    def wordings():
        return {each.of: each.text for each in catalogue.get(Record, PUNCH).wordings}

    editor.open(WORDING)
    editor.fill({"One thing to remember": "x" * 1001, "Summary": "Puppets!"})
    editor.press("Save")
    assert "There is room for 1,000 characters here." in editor.text
    assert (editor.value("Summary"), wordings()) == ("Puppets!", {})
    editor.save({"One thing to remember": "Punch is old."})
    assert wordings() == {"summary": "Puppets!", "keepsake": "Punch is old."}
    editor.open(f"/records/{PUNCH}/translations/fr")
    editor.save({"For “Children of seven” › Summary": "Des marionnettes !"})
    with catalogue.reading() as drafts:
        translated = drafts.translations(Record, PUNCH, "fr").entries
    assert translated["wordings.children-of-seven:summary.text"].text == "Des marionnettes !"
    editor.open(WORDING)
    editor.save({"Summary": ""})
    assert wordings() == {"keepsake": "Punch is old."}
    editor.open(f"/records/{PUNCH}/history/3")
    assert "For “Children of seven” › Summary" in editor.text
    editor.press("Undo this save")
    assert wordings() == {"summary": "Puppets!", "keepsake": "Punch is old."}


@pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)
def test_a_record_is_previewed_in_the_exhibition_that_she_chooses(editor, catalogue, monkeypatch):
    drawn = Mock(return_value=Preview([], []))
    monkeypatch.setattr(preview, "preview", drawn)
    revise(catalogue, Exhibition, "school", title="School", records=[PUNCH], priority=-1)
    editor.open(f"/records/{PUNCH}/preview?language=en&within=school")
    editor.wait()
    assert (drawn.call_args.kwargs["exhibition"], editor.value("Exhibition")) == ("school", "school")
