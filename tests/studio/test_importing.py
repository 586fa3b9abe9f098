"""Importing and exporting as a curator does it, with no JavaScript."""

import io
import time
from threading import Event

import openpyxl
import pytest

from collection.catalogue import database
from collection.exchange import importing
from collection.exchange.exporting import FORMATS
from collection.model.record import Record
from collection.studio import import_batch, jobs
from collection.studio.accounts import Logins
from collection.studio.pages import progress
from tests.catalogue.workshop import revise
from tests.studio.curator import PASSWORD, photograph

pytestmark = pytest.mark.slow("postgresql")

MARKUP = "<b>{name}</b>"
FILES = "Catalogue files"
MORE = "Add pictures, or a mended file"


@pytest.fixture
def found(catalogue):
    def records():
        with catalogue.reading() as drafts:
            every = drafts.several(Record, drafts.ids(Record)).values()
        return {
            d.document.title: d.document
            for d in every
            if d.document.number.startswith("T.") and not d.archived
        }

    return records


def upload(curator, chosen):
    chosen = {name: each.encode() if isinstance(each, str) else each for name, each in chosen.items()}
    return curator.open("/imports").fill({FILES: chosen}).press("Check the files").wait()


def stored(catalogue, name):
    return list(catalogue.folder.rglob(name))


def test_a_sheet_is_checked_imported_with_its_picture_and_undone(editor, catalogue, found):
    sheet = "Object number,Title,Image\nT.1,Hoop,C:\\scans\\hoop.jpg\nT.2,Kite,\nT.2,Ball,\n"
    upload(editor, {"hoops.csv": sheet})
    assert "2 new 0 changed 0 unchanged 1 refused" in editor.text
    assert "Row 4 of hoops.csv: has the same museum number" in editor.text
    assert "Read as CSV" in editor.text
    assert "was not uploaded" in editor.text
    assert (editor.value("Object number"), found()) == ("number", {})

    editor.fill({MORE: {"hoop.jpg": photograph()}}).press("Check again").wait()
    assert "was not uploaded" not in editor.text
    editor.press("Import 2 records").wait()
    assert {title: len(each.images) for title, each in found().items()} == {"Hoop": 1, "Kite": 0}
    assert stored(catalogue, "hoops.csv") == []

    upload(editor, {"again.csv": "Object number,Title\nT.1,Hoop\nT.2,Box kite\n"})
    assert "0 new 1 changed 1 unchanged" in editor.text
    editor.press("Discard").follow("hoops.csv").press("Undo this import").wait()
    assert "2 new records archived" in editor.text
    assert found() == {}


def test_unknown_columns_are_named_in_drop_downs_and_remembered(editor, found):
    sheet = f"Zq,Wx,Vy\nT.1,Cerceau,{MARKUP}\n"
    upload(editor, {"toys.csv": sheet})
    assert "Say what the columns hold" in editor.text
    assert MARKUP in editor.text
    editor.fill({"Zq": "Title", "Wx": "Title"}).press("Check again")
    assert (editor.status, editor.value("Wx")) == (422, "title")
    editor.fill({"Zq": "Museum number", "Language of the text": "French"}).press("Check again").wait()
    editor.press("Import 1 record").wait()
    assert found()["Cerceau"].language == "fr"
    assert "As they were corrected last time" in upload(editor, {"toys.csv": sheet}).text


def test_a_change_that_was_not_checked_is_checked_instead_of_imported(editor, found):
    upload(editor, {"toys.csv": "Object number,Title,Zq\nT.1,Wrong,Right\n"})
    earlier = editor.response
    editor.fill({"Zq": "Title"}).press("Import 1 record").wait()
    assert (editor.value("Title"), found()) == ("extra", {})
    assert editor._arrive(earlier).press("Import 1 record").status == 409
    editor.press("Import 1 record").wait()
    assert list(found()) == ["Right"]


def test_a_column_that_was_left_out_stays_out_when_the_file_is_mended_or_read_another_way(editor, found):
    sheet = "Object number,Title,Abstract,Zq\nT.1,Hoop,Paid 40,x\nT.1,Kite,Paid 90,y\n"
    upload(editor, {"toys.csv": sheet}).fill({"Abstract": "Leave out", "Zq": "Maker"})
    editor.fill({"Encoding": "Baltic"}).press("Check again").wait()
    mended = "Object number,Title,Abstract\nT.1,Hoop,Paid 40\nT.2,Kite,Paid 90\n"
    editor.fill({MORE: {"toys.csv": mended.encode()}}).press("Check again").wait()
    editor.press("Import 2 records").wait()
    assert {title: each.summary for title, each in found().items()} == {"Hoop": "", "Kite": ""}


def test_she_sees_both_sides_of_each_conflict_and_is_asked_once(editor, catalogue, found):
    upload(editor, {"toys.csv": "number,title,maker\nT.1,Hoop,Hill"}).press("Import 1 record").wait()
    revise(catalogue, Record, found()["Hoop"].id, title="Iron hoop", maker="Hill and sons")
    later = {"toys.csv": "number,title,maker\nT.1,Bowling hoop,J. Hill"}
    assert "Title Keep yours Iron hoop Take the file’s Bowling hoop" in upload(editor, later).text
    editor.fill({"Take the file’s J. Hill": True}).press("Check again").wait().press(
        "Import as chosen"
    ).wait()
    assert found()["Iron hoop"].maker == "J. Hill"
    assert "There is nothing new" in upload(editor, later).text


@pytest.mark.parametrize("edit", [{"title": "Their hoop"}, {"number": "T.9"}])
def test_a_colleague_s_edit_after_the_dry_run_brings_a_fresh_check(editor, catalogue, found, edit):
    upload(editor, {"toys.csv": "number,title\nT.1,Hoop"}).press("Import 1 record").wait()
    upload(editor, {"toys.csv": "number,title\nT.1,Big hoop\nT.2,Kite"})
    revise(catalogue, Record, found()["Hoop"].id, "A colleague", **edit)
    before = found()
    assert "here is a fresh one" in editor.press("Import 2 records").wait().text
    assert found() == before
    revise(catalogue, Record, "unrelated", title="No part of this import")
    editor.press("Import 1 record" if "title" in edit else "Import 2 records").wait()
    assert found().items() > before.items()


def test_an_extra_field_goes_on_the_label_only_when_she_says(editor, catalogue, found):
    extra = {"Credit line": "Given by\nA. Smith", "Medium": "Tin"}
    revise(catalogue, Record, "hoop", number="T.1", title="Hoop", extra=extra)
    assert editor.open("/records/hoop").value("Credit line") == ""
    editor.press("Put on the label: Credit line").save({"Dimensions": "Height 9 cm"})
    hoop = found()["Hoop"]
    assert (hoop.credit_line, hoop.dimensions, hoop.extra) == (
        extra["Credit line"],
        "Height 9 cm",
        {"Medium": "Tin"},
    )
    assert "Show these to visitors?" in upload(editor, {"toys.csv": "number,Medium\nT.1,Tin"}).text
    editor.fill({"Put on the label": True}).press("Import as chosen").wait()
    assert found()["Hoop"].materials == "Tin"


def test_a_sheet_and_an_encoding_can_be_chosen(editor):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name in ("Toys", "Games"):
        sheet = book.create_sheet(name)
        sheet.append(["Object number", "Title"])
        sheet.append([f"T.{name}", f"One of the {name}"])
    book.save(saved)
    upload(editor, {"all.xlsx": saved.getvalue()}).fill({"Sheet to read": "Games"}).press(
        "Check again"
    ).wait()
    assert ("One of the Games" in editor.text, "One of the Toys" in editor.text) == (True, False)

    upload(editor, {"toys.csv": "Object number,Title\nT.1,Míč\n".encode("cp1250")})
    assert "Míč" in editor.fill({"Encoding": "Central European (Windows)"}).press("Check again").wait().text


def test_a_pasted_record_is_imported_in_the_background(editor, found, monkeypatch):
    editor.open("/imports").fill({"The record’s text": "Humming top\nMuseum number: T.1\nOf tin."})
    editor.press("Check the text").wait()
    go, real = Event(), import_batch.import_files

    def held(*args, **options):
        go.wait(60)
        return real(*args, **options)

    monkeypatch.setattr(import_batch, "import_files", held)
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0.05)
    editor.press("Import 1 record")
    most = editor.page.xpath("//progress/@max")
    go.set()
    assert most == ["1"]
    assert "saved as drafts. To show one" in editor.wait().text
    assert len(found()) == 1


def test_what_cannot_be_imported_says_why(editor, monkeypatch):
    assert "toys.csv is a PDF" in upload(editor, {"toys.csv": "%PDF-1.4"}).text
    assert "all pictures" in upload(editor, {"scan": photograph()}).text
    assert "Choose a file, or paste" in upload(editor, {}).text
    assert "Two files are called “a.csv”" in upload(editor, {"x/a.csv": "1", "y/a.csv": "2"}).text
    monkeypatch.setattr(import_batch, "MAX_FILES", 1)
    assert "holds up to 1 files" in upload(editor, {"a.csv": "1", "b.csv": "2"}).text


@pytest.mark.parametrize("name", ["../../a.csv", "..\\a.csv", "/a.csv", "..", "a/", "a\0b", "é" * 200])
def test_a_name_is_never_a_path(tmp_path, name):
    file = tmp_path / import_batch.safe_name(name)
    file.write_text("kept")
    assert list(tmp_path.iterdir()) == [file]


def test_an_upload_is_its_owners_and_is_cleaned_up(editor, publisher, catalogue, monkeypatch):
    sheet = "Object number,Title\nT.1,Hoop\n"
    url = upload(editor, {"../../hoops.csv": sheet}).response.url
    [file] = stored(catalogue, "hoops.csv")
    assert file.parent.parent == catalogue.folder / "cache/scratch"
    assert "hoops.csv" not in publisher.open("/imports").text
    assert publisher.client.post(url, data={"csrf": publisher.token, "do": "discard"}).status_code == 410
    assert publisher.open(url).status == 410

    monkeypatch.setattr(jobs, "IDLE_SECONDS", 0.01)
    editor.open(url)
    deadline = time.monotonic() + 30
    while file.parent.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert (file.exists(), editor.open(url).status) == (False, 410)


def test_an_account_keeps_only_a_few_uploads(editor, catalogue):
    for _ in range(jobs.MAX_DESKS + 1):
        upload(editor, {"hoops.csv": "%PDF"})
    assert len(stored(catalogue, "hoops.csv")) == jobs.MAX_DESKS


def test_every_format_is_exported(editor, publisher):
    labels = {
        "xlsx": "Spread",
        "csv": "Plain",
        "json": "Whole records (JSON)",
        "lido": "LIDO",
        "linked-art": "Linked",
    }
    for format, written in FORMATS.items():
        editor.open("/exports").fill({labels[format]: True})
        editor.press("Make the file").wait()
        assert ("What content notes cover was left out" in editor.text) == (format != "json")
        download = editor.follow("Download").response
        assert download.headers["content-disposition"].endswith(f'{written.suffix}"')
        assert (b"PK" if format == "xlsx" else b"Punch and Judy") in download.content
    assert publisher.open(download.url).status == 410


def test_hundreds_of_pictures_are_taken_litter_is_passed_over_and_a_file_can_be_removed(editor, found):
    pictures = dict.fromkeys((f"{n}.jpg" for n in range(210)), photograph())
    others = {"Thumbs.db": b"\xd0\xcf\x11\xe0", "notes.rtf": "{\\rtf1}"}
    upload(editor, {**pictures, **others, "toys.csv": "number,title,image\nT.1,Hoop,209.jpg"})
    assert "It cannot be imported" in editor.text
    editor.press("Remove notes.rtf").wait().press("Remove 0.jpg").wait()
    assert ("209 pictures" in editor.text, "Passed over" in editor.text) == (True, True)
    editor.press("Import 1 record").wait()
    assert len(found()["Hoop"].images) == 1


def test_colleagues_work_during_an_import_and_it_can_be_cancelled(
    editor, publisher, catalogue, found, monkeypatch
):
    upload(editor, {"toys.csv": "number,title\nT.1,Hoop"})
    begun, go, real = Event(), Event(), importing.read

    def slowly(source):
        yield from real(source)
        begun.set()
        go.wait(60)

    monkeypatch.setattr(importing, "read", slowly)
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(database, "_WAIT_SECONDS", 1)
    editor.press("Import 1 record")
    assert begun.wait(60)
    assert Logins(catalogue).sign_in("publisher", PASSWORD, "here")
    publisher.open("/records/punch-and-judy").save({"Maker": "A printer"})
    editor.press("Cancel")
    go.set()
    assert ("This is a dry run" in editor.wait().text, found()) == (True, {})
    editor.press("Import 1 record").wait()
    assert list(found()) == ["Hoop"]
