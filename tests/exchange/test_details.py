"""Each declared line of the label comes in and goes out, and none that was private becomes public unasked."""

import io

import pytest

from collection.catalogue.listing import list_records
from collection.content_notes import Covers
from collection.exchange.exporting import FORMATS, export_records
from collection.exchange.imports.outcome import Answers
from collection.model.record import DETAILS, Record
from collection.model.translation import Translation
from collection.publishing.publish import publish
from collection.releases import index
from tests.catalogue.workshop import revise
from tests.exchange.files import VAM
from tests.fleet.gallery import shown

LABEL = {"materials": "Tin", "dimensions": "Height 9 cm", "credit_line": "A gift"}
HEIGHT = {"dimension": "Height", "value": "9", "unit": "cm"}
FILES = {
    "sheet": "number,title,Medium,Dimensions,Credit_Line\nH.1,Hoop,Tin,Height 9 cm,A gift",
    "json": [
        {
            "number": "H.1",
            "title": "Hoop",
            "medium": "Tin",
            "measurements": "Height 9 cm",
            "creditLine": "A gift",
        }
    ],
    "vam": VAM | {"accessionNumber": "H.1", "materialsAndTechniques": "Tin", "dimensions": [HEIGHT]},
    "pasted": "Hoop\nMuseum number: H.1\nMaterials: Tin\nDimensions: Height 9 cm\nCredit line: A gift",
}


def label(record):
    return {name: getattr(record, name) for name in LABEL}


def exported(catalogue, format):
    export_records(catalogue, format, out := io.BytesIO())
    return out.getvalue()


def published(catalogue):
    publish(catalogue)
    return "".join(file.decode() for path, file in shown(catalogue.folder).items() if "records/top/" in path)


@pytest.mark.parametrize("name", FILES)
def test_they_are_read(read, name):
    record = read(FILES[name]).record
    assert label(record) == LABEL
    assert not set(LABEL.values()) & set(record.extra.values())


@pytest.mark.parametrize("format", ["lido", "linked-art"])
def test_they_go_out_with_their_translations(catalogue, read, format):
    revise(catalogue, Record, "top", **{name: f"Its {name}" for name in DETAILS})
    with catalogue.changing("ada") as change:
        german = {name: Translation(source=f"Its {name}", text=f"Sein {name}") for name in DETAILS}
        change.translate(Record, "top", "de", german, base=0)
    back = read(exported(catalogue, format))
    for name in DETAILS:
        assert (getattr(back.record, name), back.translations(name)) == (
            f"Its {name}",
            {"de": f"Sein {name}"},
        )


@pytest.mark.parametrize("name", [*FILES, *FORMATS])
def test_what_a_record_holds_as_extra_is_not_made_public_by_an_import(catalogue, bring, name):
    extra = {"Medium": "Tinplate", "Dimensions": "Height 9 cm", "Donor’s wording": "A gift"}
    revise(catalogue, Record, "top", number="H.1", extra=extra)
    file = FILES[name] if name in FILES else exported(catalogue, name)
    outcome = bring(file, answers=Answers(take_all=True))
    assert label(catalogue.get(Record, "top")) == dict.fromkeys(LABEL, "")
    if name in FILES:
        assert {each.question.files for each in outcome.conflicts if not each.taken} == set(LABEL.values())
        bring(file, answers=Answers(accept_all=True))
        assert label(catalogue.get(Record, "top")) == LABEL


def test_an_extra_field_that_she_deleted_does_not_return_on_the_label(catalogue, bring):
    revise(catalogue, Record, "top", extra={"Credit line": "A secret gift"})
    revise(catalogue, Record, "top", extra={})
    assert bring("number,Credit line\nB.1-1990,A secret gift").unchanged == 1


def test_a_row_with_no_number_is_still_the_record_that_had_these_as_extra(read):
    sheet = "title,Credit line,shelf\nHoop,A gift,4"
    assert read(sheet).record.id == read(sheet, columns={"Credit line": "extra"}).record.id


def test_only_those_in_use_are_written_to_a_release(catalogue):
    revise(catalogue, Record, "top", materials="Tin", extra={"Credit line": "A gift"})
    written = published(catalogue)
    assert [name for name in (*DETAILS, "A gift") if name in written] == ["materials"]


@pytest.mark.parametrize("name", DETAILS)
def test_curators_and_visitors_find_a_record_by_them(catalogue, name):
    revise(catalogue, Record, "top", **{name: "Boxwood"})
    with catalogue.reading() as drafts:
        [found] = list_records(drafts, "boxwood").records
    assert "boxwood" in index.entry(found.document, {}, Covers([])).words
