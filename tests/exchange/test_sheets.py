from datetime import datetime

import pytest

from collection.exchange import limits
from collection.exchange.importing import read as read_source
from collection.exchange.incoming import Source, Unreadable
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from tests.catalogue.workshop import SVG, revise, write
from tests.exchange.files import SAMPLES, Read, saved, workbook

CLEAN = 'Object Number,Title,Date,Donor\n001.1998,"Café, with\nchairs",1932,Zoë\n1984.980,Top,1860–70,\n'
LABELS = [("001.1998", "Café, with\nchairs", "1932"), ("1984.980", "Top", "1860–70")]


def separated(mark):
    return CLEAN.replace(", ", "\0").replace(",", mark).replace("\0", ", ")


SAVED = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")},
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "Excel's hint": "sep=;\n" + separated(";"),
    "Windows": CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "a title above": "Toys, games and dolls\nDate,2024-01-01\n,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("Zoë\n", "Zoë\n\n,,,\n") + "\n\n",
    "capitals": CLEAN.replace("Object Number,Title", "OBJECT_NUMBER , title"),
    "a year with a point": CLEAN.replace("1932", "1932.0"),
    "a year with an exponent": CLEAN.replace("1932", "1.932E+03"),
    "a number kept as text": CLEAN.replace("001.1998", '"=""001.1998"""'),
    "HTML": CLEAN.replace("Café, with\n", "<p><i>Caf&eacute;</i>, with<br/>"),
    "a stray NUL": CLEAN.replace("Top", "To\0p"),
    "no trailing blanks": CLEAN.replace("70,\n", "70\n"),
    "a repeated header": CLEAN.replace("Zoë\n", "Zoë\nObject Number,Title,Date,Donor\n"),
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(read, way):
    sheet = read(SAVED[way])
    assert (sheet.labels, sheet.refused) == (LABELS, {})
    assert sheet.records[0].extra == {"Donor": "Zoë"}


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1252", "Jeu de l’oie à Noël"),
        ("cp1252", "£5 – Ærø"),
        ("cp1252", "Müller"),
        ("cp1250", "Łódź: zażółć gęślą jaźń, książka"),
        ("cp1252", "Children’s game"),
        ("cp1250", "Dřevěná hračka, ručně malovaná"),
        ("cp1250", "Člověče, nezlob se"),
        ("gb18030", "木制玩具手工绘制"),
        ("cp1251", "Деревянная игрушка, расписанная вручную"),
    ],
)
@pytest.mark.parametrize("plain_rows", [0, 30])
def test_older_encodings(read, encoding, title, plain_rows):
    rows = "".join(f"B.{n};Wooden spinning top with painted bands\n" for n in range(plain_rows))
    assert read(f"number;title\n{rows}1;{title}\n".encode(encoding)).records[-1].title == title


def test_an_encoding_can_be_named_and_a_mixture_is_refused(read):
    assert read("number,title\n1,Kůň".encode("cp1250"), encoding="cp1250").record.title == "Kůň"
    with pytest.raises(Unreadable, match=r"mixes encodings, just after .*2,Caf"):
        read("number,title\n1,Éléphant à thé\n".encode() + b"2,Caf\xe9\n")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("A.9,Cup, and ball,1900,yes,x", "6 cells where the header has 5"),
        ("A.9,Cup", "cut short"),
        ('A.9,"Cup,1900,yes,', "never closes"),
        ("Lid: 4 in.,,,,", "holds only"),
        ("and the lid is made of tin,Given by a friend,,Leeds,", "out of place"),
        ("Total,4,,,", "is a total"),
        ("3.8E+13,Cup,1900,yes,", "rounded"),
        (f"A.9,{'x' * 20_001},1900,yes,", "title: should have at most 20000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_row_is_refused_by_number_and_its_neighbours_are_read(read, row, reason):
    good = [f'A.{n},"Top, red",1900,yes,' for n in range(4)]
    sheet = read("\n".join(["number,title,date,shown,notes", "", *good[:2], row, *good[2:]]))
    assert [record.number for record in sheet.records] == ["A.0", "A.1", "A.2", "A.3"]
    assert list(sheet.refused) == [5]
    assert reason in sheet.refused[5]


def test_quotes_and_brackets_that_are_part_of_the_text_stay(read):
    sheet = read('number,title,maker\n1,"Snap" cards,"Hill, J."\n2,12" doll <illegible>,R&D;\n')
    assert [(each.title, each.maker) for each in sheet.records] == [
        ('"Snap" cards', "Hill, J."),
        ('12" doll <illegible>', "R&D;"),
    ]


@pytest.mark.parametrize(
    ("cells", "years"),
    [
        ("ca. 1875,1870,1879", (1870, 1879)),
        ("ca. 1875,,", (1870, 1880)),
        ("ca. 1875,0,0", (1870, 1880)),
        ("1826-7,1826,", (1826, 1827)),
        (",1.850,", (1850, 1850)),
        ("Roman,-50,0100", (-50, 100)),
        ("1959,1959,71959", (1959, 1959)),
        ("1959,1960,1950", (1959, 1959)),
    ],
)
def test_a_files_own_years_win_unless_they_are_impossible(read, cells, years):
    date = read(f"number,title,date,earliest,latest\n1,Top,{cells}").record.date
    assert (date.earliest, date.latest) == years


def test_a_missing_title_has_a_stand_in_that_is_not_counted_as_given(read):
    sheet = read("number,title,object name,date\n1,,Doll,1900\n2,NULL,,1900\n")
    assert [record.title for record in sheet.records] == ["Doll", "Untitled"]
    assert not any("title" in each.given for each in sheet.incoming)


def test_the_v_and_a_search_sheet(read):
    sheet = read(
        "accessionNumber,accessionYear,systemNumber,objectType,_primaryTitle,_primaryMaker__name,"
        "_primaryMaker__association,_primaryDate,_primaryPlace,_currentLocation__displayName,"
        "_objectContentWarning,_imageContentWarning\n"
        "B.1-1932,1932.0,O1,Doll,,Hill,maker,1900,Leeds,Room 2,True,False\n"
        "B.2-1932,1932.0,O2,Doll,Ann,,,1901,,,False,False\n"
    )
    first, second = sheet.records
    assert (first.title, first.maker, first.place, first.location) == ("Doll", "Hill", "Leeds", "Room 2")
    assert (len(first.notes), second.notes, first.extra["accessionYear"]) == (1, (), "1932")


def test_pictures_are_read_only_from_the_sheets_folder(tmp_path):
    names = [
        "art/a.svg",
        r"C:\Scans\b.svg",
        "../secret.svg",
        "link.svg",
        "https://x.example/c.png",
        "bad.png",
    ]
    sheet = "number,title,scan\n" + "".join(f"{n},Top,{name}\n" for n, name in enumerate(names))
    files = {"in/sheet": sheet, "in/art/a.svg": SVG, "in/b.svg": SVG, "secret.svg": SVG, "in/bad.png": "no"}
    write(tmp_path, files)
    (tmp_path / "in/link.svg").symlink_to(tmp_path / "secret.svg")
    read = Read(tmp_path / "in/sheet")
    assert [len(record.images) for record in read.records] == [1, 1, 0, 0, 0, 0]
    assert [record.extra["scan"] for record in read.records[2:]] == names[2:]
    assert "is not in the folder" in read.incoming[2].warnings[0]


def test_a_workbook_reads_as_it_is_shown(read):
    rows = [
        ["Our toys"],
        [],
        ["Accession No", "Title", "Date"],
        [1984.98, "Top", 1932.0],
        [7, 1066, datetime(1912, 9, 8), "a note with no header"],
        [1990.1, "Hoop"],
    ]
    sheet = read(workbook({"A4": "0.000", "A5": "000"}, Toys=rows))
    assert sheet.labels == [
        ("1984.980", "Top", "1932"),
        ("007", "1066", "1912-09-08"),
        ("1990.1", "Hoop", ""),
    ]
    assert sheet.records[1].extra == {"Column 4": "a note with no header"}
    assert [bool(each.warnings) for each in sheet.incoming] == [False, False, True]


def test_every_sheet_of_objects_is_read_and_the_others_are_named(read):
    header = ["number", "title"]
    book = workbook(About=[["Read me"]], Toys=[header, ["1", "Top"]], Dolls=[header, ["2", "Ann"]])
    whole = read(book)
    assert [record.title for record in whole.records] == ["Top", "Ann"]
    assert '"About"' in whole.source.warnings[0]
    assert read(book, sheet="dolls").record.title == "Ann"
    with pytest.raises(Unreadable, match="choose from About, Toys, Dolls"):
        read(book, sheet="Bears")


@pytest.mark.parametrize("mark", ["\t", ","])
def test_two_stray_quotes_do_not_make_one_cell_of_the_rows_between(read, mark):
    rows = 'number|title|date\nU.1|"Pop goes|1890\nU.2|Ludo|1895\nU.3|Hoop 24"|1930\nU.4|Halma|1900\n'
    sheet = read(rows.replace("|", mark))
    assert [each.title for each in sheet.records] == ["Ludo", 'Hoop 24"', "Halma"]
    assert "never closes" in sheet.refused[2]


def test_lines_of_prose_with_as_many_commas_as_a_row_are_one_cell(read):
    prose = "Red, blue\nwood, tin, paint"
    assert read(f'number,title,description,date\n1,Top,"{prose}",1900').record.description[0].text == prose


def test_a_row_that_alone_is_longer_is_refused_though_its_last_cell_is_blank(read):
    sheet = read(
        "number,title,maker,credit line\nC.1,Ludo,Alder,\nC.2,Snakes, ladders,Birch,\nC.3,Halma,Cedar,\n"
    )
    assert (list(sheet.refused), len(sheet.records)) == ([3], 2)
    assert len(read("number,title\n1,Top,\n2,Hoop,\n").records) == 2


def test_a_header_far_down_is_found(read):
    assert read("A remark,\n" * 150 + "number,title\n1,Top\n").record.title == "Top"


def test_too_many_rows_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 2)
    rows = 'Toys\nnumber,title\n1,"Top\nred"\n\n2,Hoop\n'
    assert len(Read(saved(tmp_path, rows)).records) == 2
    book = workbook(Toys=[["number", "title"], *[[n, "Top"] for n in range(3)]])
    for content in (rows + "3,Kite\n", book, [{"title": "Top"}] * 3):
        with pytest.raises(Unreadable, match="more than 2 records"):
            next(read_source(Source(saved(tmp_path, content), tmp_path)))


@pytest.mark.parametrize("number", ["27-Aug", "Jan-96", "01/02/1996", "27. Aug", "1996-01-01 00:00:00"])
def test_a_number_that_became_a_date_is_pointed_out(read, number):
    sheet = read(f"number,title\n{number},Top\nMAR.12,Hoop\n1985-01-12,Kite")
    assert (list(sheet.warnings), "made a date" in sheet.warnings[2]) == ([2], True)


def test_unseen_characters_leave_numbers_and_links_but_not_words(read):
    record = read(
        "number,title,maker,link\n\u200eN.1\u200b-2000\xad,می\u200cرود,\u200b,https://a.example\u200b"
    ).record
    assert (record.number, record.title, record.maker) == ("N.1-2000", "می\u200cرود", "")
    assert record.link == "https://a.example"


@pytest.mark.parametrize(
    "makers",
    [
        "Maker\n1,Top,Alder|NULL|Birch",
        "Maker\n1,Top,Alder; NULL; Birch",
        "Creator,Creator\n1,Top,Alder,Birch",
    ],
)
def test_several_makers(read, makers):
    assert read(f"number,title,{makers}").record.maker == "Alder; Birch"


def test_a_value_that_cannot_be_its_fields_is_kept_from_visitors(read):
    columns = read("identifier,title,creator,artist\nhttps://a.example/1,Top,True,Ann")
    assert (columns.record.number, columns.record.maker, columns.record.extra["creator"]) == (
        "",
        "Ann",
        "True",
    )
    assert read("number,title,maker\n1,A,Yes\n2,B,No\n3,C,Yes").records[0].maker == ""
    cells = read(
        "number,title,maker\n1,True,Ann\n2,Hoop,#REF!\n3,Kite,Bo\n4,Ball,https://a.example\n5,Bat,Cy"
    )
    assert [each.maker for each in cells.records] == ["Ann", "", "Bo", "", "Cy"]
    assert (cells.records[0].title, list(cells.warnings)) == ("True", [3, 5])
    assert read("number,title,creator\n1,Top,True", columns={"creator": "maker"}).record.maker == "True"


def test_a_link_is_kept_or_its_limit_is_named(read):
    link = "https://a.example/".ljust(500, "x")
    sheet = read(f"number,title,link\n1,Top,{link}\n2,Hoop,{link}x")
    assert [each.link for each in sheet.records] == [link, ""]
    assert "limit of 500 characters" in sheet.warnings[3]


def test_atom_gives_only_the_events_of_making(read):
    text = (SAMPLES / "atom-export.csv").read_text()
    given = text.replace(
        "Alder Press,Creation,about 1880", "A. Donor|Alder Press,Accumulation|Creation,1950|about 1880"
    )
    for file in (text, given.replace("1875,1885", "NULL|1875,NULL|1885")):
        record = read(file).record
        assert (record.maker, record.date.text, record.date.latest) == ("Alder Press", "about 1880", 1885)
    assert read(text.replace(",en", ",fr")).record.language == "fr"


@pytest.mark.parametrize(
    ("english", "welsh", "pairs"),
    [("A.\n\nB.", "X.", {"A.\n\nB.": "X."}), ("A.\n\nB.", "X.\n\nY.\n\nZ.", {"A.": "X.", "B.": "Y.\n\nZ."})],
)
def test_a_translation_with_other_paragraphs_is_taken(read, english, welsh, pairs):
    [row] = read(f'number,title,description,Description (Welsh)\n1,Top,"{english}","{welsh}"').incoming
    assert {each.source: each.text for each in row.translations["cy"].values()} == pairs


def test_english_headers_hold_the_catalogues_language(catalogue, bring):
    revise(catalogue, Exhibition, "toys", language="fr")
    outcome = bring(
        "Number,Title\n1,Toupie", "Inventarnummer,Titel\n2,Kreisel", "Number,Title,Titre\n3,Hoop,Cerceau"
    )
    records = [catalogue.get(Record, each.id) for each in outcome.shown]
    assert [(each.language, each.title) for each in records] == [
        ("fr", "Toupie"),
        ("de", "Kreisel"),
        ("fr", "Cerceau"),
    ]


def test_a_column_that_was_left_out_takes_its_namesakes_with_it(read):
    sheet = "number,title,Description,Description\n1,Top,£40,£50"
    assert "£" not in read(sheet, columns={"Description": "skip"}).record.model_dump_json()
    makers = "number,title,Creator 1,Creator 2\n1,Top,Ann,Bo"
    assert read(makers, columns={"Creator 2": "skip"}).record.maker == "Ann"


@pytest.mark.parametrize(
    ("sheet", "taken"),
    [
        ('number,Description (Welsh)\nB.1-1990,"X.\n\nY.\n\nZ."', {"Aa.": "X.", "Bb.": "Y.\n\nZ."}),
        ("number,Description (Welsh)\nB.1-1990,X.", {"Aa.": "X."}),
        ('number,description,Description (Welsh)\nB.1-1990,"Aa.\n\nBb.",X.', {"Aa.": "X."}),
    ],
)
def test_a_translation_with_other_paragraphs_than_a_curators_is_taken(catalogue, bring, sheet, taken):
    revise(catalogue, Record, "top", description=[{"id": "a", "text": "Aa."}, {"id": "b", "text": "Bb."}])
    bring(sheet)
    with catalogue.reading() as drafts:
        assert {
            each.source: each.text for each in drafts.translations(Record, "top", "cy").entries.values()
        } == taken
