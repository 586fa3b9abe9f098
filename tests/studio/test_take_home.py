"""The web site and the PDFs, made in the studio."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from collection.opening import open_catalogue
from tests.catalogue.workshop import FILES, write
from tests.studio.curator import add_accounts


@pytest.fixture
def catalogue(tmp_path):
    with open_catalogue(tmp_path / "data", starter=write(tmp_path / "files", FILES)) as opened:
        add_accounts(opened)
        yield opened


def test_a_curator_downloads_the_site_and_a_game_and_hears_what_was_left_out(editor):
    editor.open("/publish").follow("Web site and print").press("Make the web site").wait()
    assert "1 file was left out" in editor.text
    site = ZipFile(BytesIO(editor.follow("Download").response.content))
    assert "Toupie de café" in site.read("fr/top.html").decode()
    editor.open("/take-home").fill({"Language": "French", "Paper": "Letter"}).press("Make the game").wait()
    assert "top-fr-letter.pdf" in editor.text
    pdf = PdfReader(BytesIO(editor.follow("Download").response.content))
    assert "Renard roux" in " ".join(page.extract_text() for page in pdf.pages)


def test_an_address_that_cannot_be_a_folders_is_refused(editor):
    editor.open("/exhibitions/toys/settings").fill({"Address of the web site": "https://a.example/?p=1"})
    assert "with no ? or # part" in editor.press("Save").text
    editor.save({"Address of the web site": "https://a.example/toys"})
