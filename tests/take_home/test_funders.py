"""Funders on the site and in print."""

from io import BytesIO

from lxml import html
from pypdf import PdfReader

from collection.model.exhibition import Exhibition, Funder
from collection.publishing.printing.documents import Order, compose, write_pdf
from collection.publishing.publish import publish
from collection.publishing.site.writing import write_folder
from tests.catalogue.workshop import revise
from tests.funders import funders, logo


def test_a_logo_falls_back_on_the_wider_language_then_the_usual_one_then_any():
    funder = Funder(id="f", name="F", logo="usual", versions=[{"language": "fr", "file": "french"}])
    assert [funder.logo_in(code) for code in ("fr_CA", "cy")] == ["french", "usual"]
    assert funder.model_copy(update={"logo": ""}).logo_in("cy") == "french"


def test_each_language_has_its_logos_with_no_rights_stated_and_a_pale_one_is_warned_of(catalogue, tmp_path):
    made = funders(catalogue, 4)
    made[3]["logo"] = catalogue.media.take(BytesIO(logo(3, "#fff").encode()))
    revise(catalogue, Exhibition, "toys", funders=made)
    assert [e.path for e in publish(catalogue).warnings if e.code.name == "pale-logo"] == ["funders.f3.logo"]
    write_folder(catalogue.folder, tmp_path / "site")
    for code, first in (("en", made[0]["logo"]), ("fr", made[0]["versions"][0]["file"])):
        [band] = html.parse(tmp_path / "site" / code / "top.html").getroot().find_class("funders")
        assert band.xpath(".//img/@alt | .//li/text()") == [each["name"] for each in made]
        assert first[:20] in band.xpath(".//img/@src")[0]
    write_pdf(catalogue.folder, Order(None), tmp_path / "labels.pdf")
    [page] = PdfReader(tmp_path / "labels.pdf").pages
    assert (len(page.images), "Test Fund 2" in page.extract_text()) == (3, True)
    (tmp_path / "pack").mkdir()
    compose(catalogue.folder, Order("top"), tmp_path / "pack", lambda *_: None)
    assert 'alt="Test Fund 1"' in next((tmp_path / "pack").glob("*.html")).read_text()
