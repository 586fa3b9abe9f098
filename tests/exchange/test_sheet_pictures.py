"""Pictures that a sheet names, beside it or in a ZIP with it, and their rights."""

import csv
import io
import unicodedata
from datetime import date

import pytest

from collection.exchange.exporting import export_records
from collection.exchange.importing import import_files
from collection.exchange.imports.outcome import Answers
from collection.exchange.incoming import Unreadable
from collection.model.record import Record
from collection.model.rights import Rights
from tests.catalogue.workshop import SVG, write
from tests.exchange.files import saved, workbook, zipped

NAMES = ["SNAP.SVG", unicodedata.normalize("NFD", "café.svg"), "two.svg", "spare.svg"]
PICTURES = {name: SVG.replace("4", str(size)) for size, name in enumerate(NAMES, 5)}
SHEET = 'number,title,Picture\n1,Snap,snap.svg\n2,Café,"café.svg\nTwo"\n3,Top,snap.svg\n'
LAST = date(2027, 3, 31)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_names_match_as_people_write_them_and_unused_pictures_are_listed(catalogue, tmp_path, is_zipped):
    folder = "Toys/Scans" if is_zipped else "Toys/Images"
    files = {f"{folder}/{name}": picture for name, picture in PICTURES.items()}
    files |= {"Toys/list.csv": SHEET, "Toys/Thumbs.db": "\0", "__MACOSX/Toys/._list.csv": "\0"}
    given = [saved(tmp_path, zipped(files))] if is_zipped else sorted(write(tmp_path, files).glob("Toys/*.*"))
    imported = import_files(catalogue, given, author="ada")
    assert [len(catalogue.get(Record, each.id).images) for each in imported.outcome.shown] == [1, 2, 1]
    [warning] = imported.files[0].warnings
    assert (warning.count(".svg"), "spare.svg" in warning, imported.outcome.warnings) == (1, True, [])


def test_a_zip_keeps_to_its_own_folder_and_never_guesses_between_namesakes(read, tmp_path):
    book = workbook(Toys=[["number", "title", "image"], ["1", "Top", "a.svg"], ["2", "Hoop", "b.svg"]])
    file = read(zipped({"t.xlsx": book, "../../a.svg": SVG, "x/b.svg": SVG, "y/B.svg": SVG, "z/b.svg": SVG}))
    assert [len(each.images) for each in file.records] == [1, 0]
    assert ("could be x/b.svg or z/b.svg" in file.warnings[3], file.source.format) == (True, "a ZIP of XLSX")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.svg": SVG}, "no sheet in it"),
        ({"a.csv": zipped({"b.csv": SHEET})}, "ZIP inside a ZIP"),
        ({"a.csv": SHEET, "b.csv": " "}, "b.csv is empty"),
        ({"[Content_Types].xml": "", "word/document.xml": ""}, "not a workbook"),
    ],
)
def test_a_zip_that_cannot_be_read_says_why(read, files, cause):
    with pytest.raises(Unreadable, match=cause):
        read(zipped(files))


@pytest.fixture
def licensed(read, tmp_path):
    write(tmp_path, PICTURES)
    header = ["number", "title", "image", "Rights holder", "Permitted uses", "Last day"]
    return lambda *cells: read(workbook(Toys=[header, ["1", "Top", "two.svg; spare.svg", *cells]]))


@pytest.mark.parametrize(
    ("uses", "day", "meant"),
    [
        ("gallery, web", "2027-03-31", ("gallery", "web")),
        ("Web and print", "31st March 2027", ("web", "print")),
        ("Gallery only", LAST, ("gallery",)),
        ("All uses", "31/03/2027", ("gallery", "web", "print")),
        ("print\nweb\ngallery", "31-Mar-27", ("gallery", "web", "print")),
        ("none", "3/31/2027", ()),
    ],
)
def test_rights_are_read_as_curators_type_them(licensed, uses, day, meant):
    images = licensed("A. Lender", uses, day).record.images
    assert [each.rights for each in images] == [Rights(holder="A. Lender", uses=meant, until=LAST)] * 2


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (("", "web", "03/04/2027"), "could be 4 March 2027 or 3 April 2027"),
        (("", "web", "2027"), "not a day"),
        (("", "all but web", ""), "Write any of gallery, web, print"),
        (("A\nB\nC", "", ""), "has 3 lines"),
    ],
)
def test_doubtful_rights_refuse_their_row(licensed, cells, cause):
    assert cause in licensed(*cells).refused[2]


def test_rights_go_out_and_are_changed_from_a_sheet(catalogue, bring, tmp_path):
    def rights():
        return [each.rights for each in catalogue.get(Record, top.id).images]

    write(tmp_path, PICTURES)
    [top] = bring(
        'number,title,image,Rights holder,Last day\n1,Top,two.svg;spare.svg,"-\nBo","-\n2027-03-31"'
    ).shown
    assert rights() == [None, Rights(holder="Bo", until=LAST)]
    export_records(catalogue, "csv", out := io.BytesIO())
    assert bring(out.getvalue()).changed == 0
    rows = list(csv.DictReader(io.StringIO(out.getvalue().decode("utf-8-sig"))))
    row = next(each for each in rows if each["Kiosk id"] == top.id)
    assert (row["Rights holder"], row["Permitted uses"]) == ("—\nBo", "—\ngallery")
    csv.writer(edited := io.StringIO()).writerows([row, (row | {"Permitted uses": "-\nnone"}).values()])
    bring(edited.getvalue())
    assert rights() == [None, Rights(holder="Bo", uses=(), until=LAST)]
    bring("number,Permitted uses,Last day\n1,web,none", answers=Answers(take_all=True))
    assert rights() == [Rights(uses=("web",)), Rights(holder="Bo", uses=("web",))]


def test_rights_with_no_picture_to_take_them_are_kept(read):
    assert read("number,title,Permitted uses\n1,Top,web").record.extra == {"Permitted uses": "web"}


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_last_day_of_a_loan_comes_in_goes_out_and_is_never_guessed(catalogue, bring, read, format):
    rows = [["1", "Hoop", LAST], ["2", "Kite", "03/04/2027"], ["3", "Drum", "none"]]
    outcome = bring(sheet := workbook(Toys=[["Number", "Title", "On loan until"], *rows]))
    hoop, drum = (each.id for each in outcome.shown)
    assert [catalogue.get(Record, id).lent_until for id in (hoop, drum)] == [LAST, None]
    assert "4 March 2027 or 3 April 2027" in str(read(sheet).refused)
    export_records(catalogue, format, out := io.BytesIO())
    assert {each.id: each.lent_until for each in read(out.getvalue()).records}[hoop] == LAST
    assert not bring(out.getvalue()).changed
    bring("Number,Lent until\n1,1 May 2028\n")
    assert catalogue.get(Record, hoop).lent_until == date(2028, 5, 1)
