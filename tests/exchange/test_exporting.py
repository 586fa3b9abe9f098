import csv
import io
import json
import shutil

import openpyxl
import pytest

from collection.exchange.exporting import FORMATS, export_records
from collection.exchange.outgoing import as_text
from collection.model.fields import MediaKind
from collection.model.record import DETAILS, Record
from collection.opening import open_catalogue
from tests.catalogue.sounds import TONES
from tests.catalogue.workshop import revise, write

AWKWARD = {
    "id": "awkward",
    "number": "-001.10",
    "language": "fr",
    "title": '=HYPERLINK("x")',
    "other_titles": ["@home", "'=1"],
    "object_type": "+toy",
    "maker": "'t Hooft; <b>R&amp;D</b>",
    "place": "NULL",
    "holder": "Toy Museum",
    "location": "Room 2",
    "link": "https://museum.example/?a=1&b=2",
    "summary": "-2+3",
    "keepsake": "Two\nlines",
    "date": {"text": "1932.0", "earliest": -500, "latest": 20},
    "rules": [{"id": "one", "heading": "Start", "text": "Deal.\n\nThen play."}],
    "notes": [{"id": "hunt", "title": "Hunting", "text": "A hunt.\n\nIt is shown."}],
    "stories": [{"id": "who", "title": "Who?", "passages": [{"id": "a", "text": "A printer."}]}],
    **{name: f"={name}; <i>1</i>" for name in DETAILS},
    "extra": {"=cmd": "=1+1", "Title": "not the title", "year": "1932.0"},
}


@pytest.fixture(autouse=True)
def awkward_records(catalogue):
    with catalogue.changing("ada") as change:
        change.save(Record(**AWKWARD), base=0)
        change.save(Record(id="bare", title="No number", date={"text": "1950s"}), base=0)


@pytest.fixture
def elsewhere(tmp_path):
    """Another museum's catalogue."""
    files = {"exhibitions/own.toml": 'title = "Own"\nrecords = ["own"]', "records/own.toml": 'title = "Own"'}
    with open_catalogue(tmp_path / "elsewhere", starter=write(tmp_path / "own", files)) as opened:
        yield opened


def exported(catalogue, format, **options):
    out = io.BytesIO()
    assert export_records(catalogue, format, out, **options) == []
    return out.getvalue()


def by_id(content):
    return {record["id"]: record for record in json.loads(content)}


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_imports_unchanged_and_carries_the_label_elsewhere(catalogue, bring, elsewhere, format):
    content = exported(catalogue, format)
    outcome = bring(content)
    assert (outcome.unchanged, outcome.total, outcome.warnings) == (3, 3, [])
    bring(content, into=elsewhere)
    lists = {"description", "parts", "rules", "notes", "stories", "images", "pack", "extra"}
    for id in catalogue.ids(Record):
        here, there = catalogue.get(Record, id), elsewhere.get(Record, id)
        assert there.model_dump(exclude=lists) == here.model_dump(exclude=lists)
        assert as_text(there.rules) == as_text(here.rules)
        assert [note.text.split() for note in there.notes] == [note.text.split() for note in here.notes]


@pytest.mark.parametrize("format", FORMATS)
def test_a_cover_survives_an_export_or_the_export_warns(catalogue, bring, elsewhere, format):
    note = AWKWARD["notes"][0] | {"behaviour": "cover", "targets": [{"kind": "passage", "id": "one"}]}
    revise(catalogue, Record, "awkward", notes=[note])
    out = io.BytesIO()
    warnings = export_records(catalogue, format, out)
    bring(out.getvalue(), into=elsewhere)
    has_survived = elsewhere.get(Record, "awkward").notes == catalogue.get(Record, "awkward").notes
    assert has_survived == (format == "json")
    assert ["“Hunting”" in each and "plain text" in each for each in warnings] == [True] * (not has_survived)


def test_json_loses_nothing(catalogue, bring, elsewhere):
    content = exported(catalogue, "json")
    assert set(by_id(content)["top"]["attached"]) == {"translations", "pack", "pack_translations", "pictures"}
    bring(content, into=elsewhere)
    assert by_id(exported(elsewhere, "json")).items() > by_id(content).items()


def test_json_carries_recordings(catalogue, bring, elsewhere, tmp_path):
    name = catalogue.media.take_played(write(tmp_path, {"tone": TONES["ogg"]}) / "tone", MediaKind.RECORDING)
    story = AWKWARD["stories"][0] | {"recordings": [{"language": "fr", "file": name}]}
    revise(catalogue, Record, "awkward", stories=[story])
    bring(exported(catalogue, "json"), into=elsewhere)
    [recording] = elsewhere.get(Record, "awkward").stories[0].recordings
    assert elsewhere.media.played(recording.file).read_bytes() == catalogue.media.played(name).read_bytes()


def test_json_without_pictures_finds_them_in_the_catalogue_or_beside_the_file(
    catalogue, bring, elsewhere, tmp_path
):
    content = exported(catalogue, "json", pictures=False)
    assert bring(content).unchanged == 3
    assert "is not in the folder" in bring(content, into=elsewhere).refusals[0].reason
    shutil.copytree(catalogue.folder / "media", tmp_path / "media")
    assert bring(content, into=elsewhere).refusals == []


def test_json_with_a_damaged_picture_refuses_that_record(catalogue, bring, elsewhere):
    top = by_id(exported(catalogue, "json"))["top"]
    top["attached"]["pictures"] = dict.fromkeys(top["attached"]["pictures"], "bm8=")
    assert "the picture" in bring([top], into=elsewhere).refusals[0].reason


def test_older_json_keeps_commentary_that_it_lacks(catalogue, bring):
    older = by_id(exported(catalogue, "json"))["awkward"] | {"title": "Older", "stories": [], "notes": []}
    bring([older])
    record = catalogue.get(Record, "awkward")
    assert (record.title, len(record.stories), len(record.notes)) == ("Older", 1, 1)


@pytest.mark.parametrize("format", ["lido", "linked-art"])
def test_translations_go_out_with_their_languages(catalogue, read, format):
    assert read(exported(catalogue, format)).translations("title") == {"fr": "Toupie de café"}


def test_no_cell_can_run_as_a_formula(catalogue):
    rows = csv.reader(io.StringIO(exported(catalogue, "csv").decode("utf-8-sig")))
    assert [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t\r"))] == []
    sheet = openpyxl.load_workbook(io.BytesIO(exported(catalogue, "xlsx"))).active
    cells = {cell.value: cell for row in sheet for cell in row if cell.value}
    assert {cell.data_type for cell in cells.values()} == {"s"}
    assert cells[AWKWARD["title"]].quotePrefix
