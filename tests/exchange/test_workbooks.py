"""A workbook reads as it is shown, whichever program saved it."""

import io
import shutil
import subprocess
import zipfile
from datetime import date

import openpyxl
import pytest

from collection.exchange.sheets.workbooks.appearance import WINDOWS_EPOCH, formatted
from tests.exchange.files import SAMPLES, Read, saved, workbook, zipped

KINDS = ("xlsx", "xls", "ods")
STRICT = {
    f"schemas.openxmlformats.org/{kind}/2006/{part}".encode(): f"purl.oclc.org/ooxml/{kind}/{part}".encode()
    for kind, part in (("spreadsheetml", "main"), ("officeDocument", "relationships"))
}


def toys():
    """`samples/libreoffice.*` are this, as LibreOffice saved it."""
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["Our toys are on the next sheet"])
    sheet = book.create_sheet("Toys")
    for row in [
        [None, "Toys and games"],
        [None, "Object number", "Title", "Date", "Maker", "Link"],
        [None, "Y.1", "Jacks", 1930, "Alder Press", "View"],
        [None, 12, "Hoop", date(1935, 1, 1)],
        [None, 1984.98, "Café\nset", date(1851, 5, 1), None, "More"],
        [None, "Y.4", '="Joined "&"title"', date(1960, 3, 1)],
        [None, "Y.5", "Kite", 1932, "Birch Works", '=HYPERLINK("https://a.example/5","See")'],
    ]:
        sheet.append(row)
    formats = {
        "D3": "dd/mm/yyyy",
        "B4": '"B."0000',
        "D4": "yyyy",
        "B5": "0.000",
        "D6": "mmm yy",
        "D7": "#,##0",
    }
    for cell, number_format in formats.items():
        sheet[cell].number_format = number_format
    sheet.row_dimensions[6].hidden = sheet.column_dimensions["E"].hidden = True
    sheet.merge_cells("B1:F1")
    sheet.merge_cells("E3:E4")
    sheet["F3"].hyperlink = "https://a.example/1"
    sheet["F5"].hyperlink = "https://a.example/3#top"
    book.save(out := io.BytesIO())
    return out.getvalue()


SHOWN = [
    ("Y.1", "Jacks", "1930", "Alder Press", "https://a.example/1"),
    ("B.0012", "Hoop", "1935", "Alder Press", ""),
    ("1984.980", "Café\nset", "1851-05-01", "", "https://a.example/3#top"),
    ("Y.4", "Joined title", "March 1960", "", ""),
    ("Y.5", "Kite", "1932", "Birch Works", "https://a.example/5"),
]


def shown(file):
    return [(each.number, each.title, each.date.text, each.maker, each.link) for each in file.records]


def changed(content, replacements):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for old, new in replacements.items():
        assert any(old in part for part in parts.values()), old
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


@pytest.mark.parametrize("kind", KINDS)
def test_as_libreoffice_saved_it(read, kind):
    file = read((SAMPLES / f"libreoffice.{kind}").read_bytes())
    assert (shown(file), file.refused, file.source.format) == (SHOWN, {}, kind.upper())
    assert list(file.warnings) == [3]
    assert 'has hidden columns and rows in "Toys"' in file.source.warnings[-1]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("kind", KINDS)
def test_as_libreoffice_saves_it_today(tmp_path, kind):
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    original = saved(tmp_path, toys(), "libreoffice.xlsx")
    subprocess.run([*command, "--convert-to", kind, "--outdir", tmp_path / "out", original], check=True)
    assert shown(Read(tmp_path / "out" / f"libreoffice.{kind}")) == SHOWN


@pytest.mark.parametrize(
    "replacements",
    [{}, STRICT, {b"<fill><patternFill/></fill>": b"<fill/>"}],
    ids=["plain", "strict", "empty fill"],
)
def test_as_a_program_wrote_it_with_no_formula_worked_out(read, replacements):
    file = read(changed(toys(), replacements))
    assert shown(file) == SHOWN[:3] + SHOWN[4:]
    assert 'formula with no saved value under "Title"' in file.refused[6]


def test_an_escaped_line_break_is_one(read):
    assert read(workbook(Toys=[["number", "title"], ["1", "Top_x000B_red"]])).record.title == "Top\nred"


def test_days_of_1905_among_their_like_stay_days(read):
    cards = [["number", "title", "date"], ["1", "Card", date(1905, 4, 13)], ["2", "Card", date(1908, 2, 1)]]
    file = read(workbook(Cards=cards))
    assert ([each.date.text for each in file.records], file.warnings) == (["1905-04-13", "1908-02-01"], {})


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        (19850012, "0000\\-0000", "1985-0012"),
        (1985.1, "0.00", "1985.10"),
        (1985.125, "0.0", "1985.125"),
        (1850, '"c. "General', "c. 1850"),
        (12, '[Red]0" cm";-0', "12 cm"),
        (12, "#.##", "12"),
        (10**10, "yyyy", "10000000000"),
        (-17775, "d/m/yyyy", "1851-05-01"),
    ],
)
def test_number_formats(number, number_format, text):
    assert formatted(number, number_format, WINDOWS_EPOCH) == text
