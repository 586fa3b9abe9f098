from io import BytesIO

import pytest
from openpyxl import load_workbook

from collection.catalogue.coverage import lines
from tests.studio.curator import new_record

pytestmark = pytest.mark.slow("postgresql")


@pytest.fixture
def record(catalogue):
    """Its address, and its Arabic by path."""
    url, latest = new_record(catalogue, maker="A turner")

    def arabic():
        with catalogue.reading() as drafts:
            return {line.path: (line.text, line.status) for line in lines(drafts, latest(), "ar")}

    return url, arabic


def test_a_translation_passes_through_all_four_states(record, editor):
    url, arabic = record
    editor.open(f"{url}/translations").follow("Arabic")
    assert (editor.boxes("Title")[0].get("dir"), "2 missing" in editor.text) == ("rtl", True)
    editor.save({"Title": "بلبل", "Maker": "خراط", "Model-translated": True})
    assert arabic() == {"title": ("بلبل", "reviewed"), "maker": ("خراط", "model-translated")}
    editor.open(url).save({"Title": "Humming top"})
    assert "When translated, it read: Spinning top" in editor.open(f"{url}/translations/ar").text
    editor.save({"Maker": ""})
    assert arabic() == {"title": ("بلبل", "stale"), "maker": ("", "missing")}
    editor.fill({"Reviewed": True}, 0).save()
    assert arabic()["title"] == ("بلبل", "reviewed")
    editor.follow("Hide what is reviewed").save({"Maker": "نجار"})
    assert arabic() == {"title": ("بلبل", "reviewed"), "maker": ("نجار", "reviewed")}
    editor.open(f"{url}/history/1?language=ar").press("Restore this version")
    assert arabic()["maker"] == ("خراط", "model-translated")


def test_a_source_changed_during_translation_leaves_it_out_of_date(record, editor, publisher):
    url, arabic = record
    editor.open(f"{url}/translations/ar")
    publisher.open(url).save({"Title": "Humming top"})
    editor.save({"Title": "بلبل"})
    assert arabic()["title"] == ("بلبل", "stale")


def test_two_translators_lose_nothing(record, editor, publisher):
    url, arabic = record
    editor.open(f"{url}/translations/ar")
    publisher.open(f"{url}/translations/ar").save({"Maker": "خراط"})
    assert editor.fill({"Title": "بلبل"}).press("Save").status == 409
    editor.save()
    assert arabic() == {"title": ("بلبل", "reviewed"), "maker": ("خراط", "reviewed")}


def test_a_spreadsheet_goes_to_a_translator_and_comes_back(editor):
    editor.open("/exhibitions/_new").save({"Title": "Hoops"}, "Create")
    url = editor.response.url.path
    editor.open(f"{url}/settings").press("Add a language").save({"Language": "Welsh"})
    assert "1 missing" in editor.open(f"{url}/coverage").text
    assert b'msgid "Hoops"' in editor.fill({"Kind of file": "PO file"}).press("Download").response.content
    book = load_workbook(BytesIO(editor.open(f"{url}/coverage").press("Download").response.content))
    book.active["C2"] = "Cylchoedd"
    book.save(file := BytesIO())
    editor.open(f"{url}/coverage").fill({"The finished file": {"notes.xlsx": b"notes"}}).press("Upload")
    assert "Nothing was taken in. “notes.xlsx”" in editor.text
    editor.fill({"The finished file": {"cy.xlsx": file.getvalue()}}).press("Upload")
    assert "1 translation saved as reviewed" in editor.text
    assert editor.follow("1 reviewed").value("Title") == "Cylchoedd"


def test_a_model_translation_that_a_person_retypes_is_reviewed(record, editor):
    url, arabic = record
    editor.open(f"{url}/translations/ar").save({"Maker": "خراط", "Model-translated": True})
    editor.save({"Title": "بلبل"})
    assert arabic()["maker"] == ("خراط", "model-translated")
    editor.save({"Maker": "نجار"})
    assert arabic()["maker"] == ("نجار", "reviewed")


def test_chosen_records_go_to_a_translator_with_their_games(editor):
    posted = {"csrf": editor.open("/records").token, "ids": ["old-maid", "woodland-snap", "gone"]}
    editor._arrive(editor.client.post("/translations/send", data=posted))
    content = editor.fill({"Language": "French"}).press("Download").response.content
    references = [cell.value.split("/") for cell in load_workbook(BytesIO(content)).active["F"][1:]]
    assert {(kind, id, language) for kind, id, _, language, _ in references} == {
        (kind, id, "fr") for kind in ("record", "pack") for id in ("old-maid", "woodland-snap")
    }
