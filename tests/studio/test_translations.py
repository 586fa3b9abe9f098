import csv
from io import BytesIO

import pytest
from openpyxl import load_workbook
from typer.testing import CliRunner

from collection.catalogue.coverage import lines
from collection.cli import app as cli
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from tests.catalogue.workshop import revise
from tests.studio.curator import new_record, words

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
    assert "Welsh translations From “cy.xlsx”. Nothing is saved yet" in editor.text
    editor.open("/imports").fill({"Catalogue files": {"cy.xlsx": file.getvalue()}}).press("Check the files")
    assert "1 translation saved as reviewed" in editor.press("Save 1 Welsh translation").text
    assert editor.open(f"{url}/coverage").follow("1 reviewed").value("Title") == "Cylchoedd"
    editor.open("/imports").follow("cy.xlsx (Welsh translations)").press("Undo this import").wait()
    assert editor.open(f"{url}/translations/cy").value("Title") == ""


def test_a_translation_is_saved_as_it_is_ticked(record, editor):
    url, arabic = record
    editor.open(f"{url}/translations/ar").save({"Maker": "خراط", "Model-translated": True})
    editor.save({"Title": "بلبل"})
    assert arabic()["maker"] == ("خراط", "model-translated")
    editor.save({"Maker": "نجار"})
    assert arabic()["maker"] == ("نجار", "model-translated")


def test_one_tick_keeps_the_translations_of_a_text_whose_meaning_is_the_same(record, editor):
    url, arabic = record
    assert "The meaning is the same" not in editor.open(url).text
    editor.open(f"{url}/translations/ar").save({"Title": "بلبل", "Maker": "خراط", "Model-translated": True})
    assert "out of date in Arabic" in editor.open(url).save({"Title": "Humming top"}).text
    editor.save({"Title": "Humming Top", "Maker": "A Turner", "The meaning is the same": True})
    assert arabic() == {"title": ("بلبل", "stale"), "maker": ("خراط", "model-translated")}
    assert "The meaning is the same" not in editor.open(f"{url}/pictures").text


def test_a_regional_language_shows_what_it_inherits(catalogue, editor):
    revise(catalogue, Exhibition, "starter", languages=["en", "fr", "fr_CA"])
    french = editor.open("/records/old-maid/translations/fr").value("Title", 0)
    for page, inherited in (("/records/old-maid/translations", french), ("/translations/kiosk", "")):
        assert f"French: {inherited}" in editor.open(f"{page}/fr_CA").text
        assert ("As in French" in editor.text, " missing" in editor.text) == (True, False)
    sheet = load_workbook(
        BytesIO(editor.open("/records/old-maid/translations/fr_CA").press("Download").response.content)
    ).active
    assert [sheet["C2"].value, sheet["G1"].value, sheet["G2"].value] == [None, "If left empty", french]


def test_a_storys_blocks_are_translated_beside_their_pictures(catalogue, editor):
    picture = catalogue.get(Pack, "old-maid").back
    spots = [{"id": "tip", "title": "The tip", "text": "It is iron.", "x": 0.5, "y": 0.5}]
    events = [{"id": "made", "title": "It is made", "date": {"text": "about 1900", "earliest": 1900}}]
    blocks = [
        {"id": "a", "kind": "hotspots", "picture": picture, "alt": "A top", "spots": spots},
        {"id": "b", "kind": "timeline", "events": events},
        {"id": "c", "kind": "document", "picture": picture, "text": "Dear Sir,\nOne top."},
    ]
    url, latest = new_record(catalogue, stories=[{"id": "s", "title": "Tops", "passages": blocks}])
    labels = editor.open(f"{url}/translations/cy").page.xpath("//section[@class='pair']/p/label")
    assert len(editor.page.xpath("//section[@class='pair']//img")) == 2
    editor.save({words(each): f"Testun\n{n}" for n, each in enumerate(labels)})
    with catalogue.reading() as drafts:
        found = {line.place: line.text for line in lines(drafts, latest(), "cy")}
    assert list(found.values()) == [f"Testun\n{n}" for n in range(8)]
    assert "Story “Tops” › Hotspots 1 › Hotspot “The tip” › Text" in found


def test_the_command_names_the_language_and_takes_no_such_file_for_a_catalogue(catalogue, editor, tmp_path):
    page = editor.open("/records/old-maid/translations/cy")
    book = load_workbook(BytesIO(page.press("Download").response.content))
    book.active["C2"] = "Yr Hen Ferch Fach"
    book.save(file := tmp_path / "back.xlsx")
    with (sheet := tmp_path / "back.csv").open("w") as out:
        csv.writer(out).writerows(book.active.values)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KIOSK_DATA", str(catalogue.folder))
        dry, real, other = (
            CliRunner().invoke(cli, ["import", *map(str, each)])
            for each in ([file, "--dry-run"], [file], [sheet])
        )
    assert ["Welsh texts: 0 new, 1 changed" in each.output for each in (dry, real)] == [True, True]
    assert ("--undo" in real.output, "not a PO file or an XLSX" in str(other.exception)) == (True, True)


def test_chosen_records_go_to_a_translator_with_their_games(editor):
    posted = {"csrf": editor.open("/records").token, "ids": ["old-maid", "woodland-snap", "gone"]}
    editor._arrive(editor.client.post("/translations/send", data=posted))
    content = editor.fill({"Language": "French"}).press("Download").response.content
    references = [cell.value.split("/") for cell in load_workbook(BytesIO(content)).active["F"][1:]]
    assert {(kind, id, language) for kind, id, _, language, _ in references} == {
        (kind, id, "fr") for kind in ("record", "pack") for id in ("old-maid", "woodland-snap")
    }
