"""The kiosk's own words, translated in the studio."""

import re
from io import BytesIO

import pytest
from openpyxl import load_workbook

from collection.catalogue.coverage import lines
from collection.interface import bundled
from collection.interface.messages import Message
from collection.model.interface import Interface, interface
from collection.model.translation import Translation

# Translations are stored alike on PostgreSQL, which test_translations.py runs on.
pytestmark = pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)

CARDS = Message("{n} card", "{n} cards")


@pytest.fixture
def said(catalogue):
    def say(language, path):
        with catalogue.reading() as drafts:
            return next((e.text, e.status) for e in lines(drafts, interface(), language) if e.path == path)

    return say


def search(curator, words):
    return curator.fill({"Words, in either": words}).press("Search")


def box(curator, path):
    return curator.page.xpath("//textarea[@name=$name]", name=f"{path.replace('.', '/')}.text")[0]


def test_a_new_language_has_its_own_plural_forms_and_its_placeholders_are_checked(editor, said):
    search(editor.open("/translations/kiosk/uk"), "{n} cards")
    assert "No exhibition is in Ukrainian yet" in editor.text
    few = box(editor, CARDS.path("few"))
    assert few.label.text_content().endswith("For 2, 3, 4, 22, 23, 24…")
    for typed, complaint in [
        ("карти", "This needs {n}, written exactly so"),
        ("{н} карти", "This has {н}, which the kiosk cannot fill in; use only {n}"),
        ("{n карти", "a curly bracket without its partner"),
    ]:
        box(editor, CARDS.path("few")).value = typed
        assert (editor.press("Save").status, complaint in editor.text) == (422, True)
        assert box(editor, CARDS.path("few")).value.strip() == typed
    box(editor, CARDS.path("few")).value = "{n} карти"
    editor.save()
    assert (said("uk", CARDS.path("few")), said("uk", CARDS.path("many"))[1]) == (
        ("{n} карти", "reviewed"),
        "missing",
    )


def test_a_bundled_language_is_corrected_reviewed_and_put_back(editor, publisher, said):
    home, play = Message("Home").path(), Message("Play").path()
    given = said("ar", home)
    assert given[1] == "model-translated"
    editor.open("/exhibitions/starter/coverage")
    editor.open(editor.page.xpath("//tbody/tr[last()]//a[contains(@href, '/ar')]/@href")[0])
    assert "Page 1 of" in editor.text
    box(search(editor, given[0]), home).value = "البداية"
    search(publisher.open("/translations/kiosk/ar"), said("ar", play)[0]).save({"I have checked every": True})
    editor.save()  # the colleague's save, of other messages, is no conflict
    assert (said("ar", home), said("ar", play)[1]) == (("البداية", "model-translated"), "reviewed")
    assert f"“Home” changed {given[0]}" in editor.follow("History").text
    editor.page.xpath("//input[@name='stamp']")[0].value = "2020-01-01"  # as after a backup is restored
    assert editor.press("Restore version 1").status == 409
    editor.open("/translations/kiosk/ar/history").press("Restore version 1")
    assert (said("ar", home), said("ar", play)[1]) == (given, "reviewed")
    box(search(editor.open("/translations/kiosk/ar"), said("ar", play)[0]), play).value = ""
    editor.save()
    assert said("ar", play) == ("العب", "model-translated")


@pytest.mark.parametrize(
    ("typed", "outcome"), [("Wróć", ("Wróć", "reviewed")), ("", ("Cofnij", "model-translated"))]
)
def test_the_translation_of_a_reworded_message_is_out_of_date_until_changed(
    catalogue, editor, said, monkeypatch, typed, outcome
):
    old, new = Message("Choose again"), Message("Undo").path()
    with monkeypatch.context() as earlier, catalogue.changing("ada") as change:
        earlier.setattr(bundled, "wordings", lambda code: {old.path(): old.wording(code)})
        entry = Translation(text="Od nowa", source=old.one, status="reviewed")
        change.translate(Interface, "kiosk", "pl", {old.path(): entry}, base=0)
    search(editor.open("/translations/kiosk/pl"), "Undo")
    assert "When translated, it read: Choose again" in editor.text
    editor.press("Save")
    assert said("pl", new) == ("Od nowa", "stale")
    box(search(editor.open("/translations/kiosk/pl"), "Undo"), new).value = typed
    editor.save()
    assert said("pl", new) == outcome


def test_a_spreadsheet_of_messages_goes_out_and_comes_back(editor, said):
    content = editor.open("/translations/kiosk/pl").press("Download").response.content
    book = load_workbook(BytesIO(content))
    rows = {row[5].value.split("/")[2]: row for row in book.active.iter_rows(min_row=2)}
    assert rows[CARDS.path("one")][0].value == "The kiosk’s own words › “{n} card” › For 1"
    rows[CARDS.path("one")][2].value, rows[CARDS.path("few")][2].value = "jedna karta", "kilka kart"
    book.save(file := BytesIO())
    editor.open("/translations/kiosk/pl").fill({"The finished file": {"pl.xlsx": file.getvalue()}})
    assert "the translation needs {n}" in editor.press("Upload").text
    editor.press("Save 1 Polish translation")
    assert said("pl", CARDS.path("one")) == ("jedna karta", "reviewed")
    assert said("pl", CARDS.path("few"))[1] == "model-translated"


def test_english_and_unknown_languages_have_no_page(editor):
    assert [editor.open(f"/translations/kiosk/{each}").status for each in ("en", "zz", "%00")] == [404] * 3
    assert "Page 1 of" in editor.open("/translations/kiosk/de?page=-4").text


def test_the_count_agrees_with_the_meter_and_each_box_is_described_by_its_english(editor):
    editor.open("/translations/kiosk/ga")
    missing = re.search(r"(\d+) missing", editor.text)[1]
    assert f"{missing} texts" in editor.text
    described_by = box(search(editor, "{n} cards"), CARDS.path("two")).get("aria-describedby").split()[0]
    assert editor.page.get_element_by_id(described_by).text == "{n} cards"
