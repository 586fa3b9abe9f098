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


def cover_a_rule_and_a_picture(catalogue):
    """Another record repeats the rule, in its title, its summary and a note."""
    picture = catalogue.get(Record, "top").images[0]
    rules = [
        {"id": id, "text": text} for id, text in {"a": "Deal.", "b": "Kill the vixen", "c": "Win."}.items()
    ]
    targets = [{"kind": "passage", "id": "b"}, {"kind": "image", "id": picture.id}]
    note = AWKWARD["notes"][0] | {"behaviour": "cover", "targets": targets}
    revise(catalogue, Record, "awkward", rules=rules, images=[picture], notes=[note])
    echo = {"id": "n", "title": "Kill the vixen", "text": "It says “kill the vixen”.\n\nOften."}
    said = {"title": "Kill the Vixen: a game", "summary": "Players kill the vixen.", "notes": [echo]}
    revise(catalogue, Record, "bare", **said, other_titles=["Kill the vixen!", "Hunt"])
    return picture.file


@pytest.mark.parametrize("format", FORMATS)
def test_what_is_covered_keeps_its_cover_or_stays_at_home(catalogue, bring, elsewhere, format):
    picture = cover_a_rule_and_a_picture(catalogue)
    warnings = export_records(catalogue, format, out := io.BytesIO())
    outcome = bring(out.getvalue())
    assert (outcome.unchanged, outcome.conflicts, outcome.kept, outcome.warnings) == (3, [], [], [])
    bring(out.getvalue(), into=elsewhere)
    if format == "json":
        assert (elsewhere.get(Record, "awkward"), warnings) == (catalogue.get(Record, "awkward"), [])
        return
    assert ["was left out of" in each and "“[…]: a game”" in each for each in warnings] == [True]
    assert as_text(elsewhere.get(Record, "awkward").rules) == "Deal.\n\nWin."
    assert b"vixen" not in (out.getvalue() + exported(elsewhere, "json")).lower()
    assert picture.encode() not in out.getvalue()


@pytest.mark.parametrize("format", [each for each in FORMATS if each != "json"])
def test_a_record_that_is_all_covered_leaves_only_its_name_and_note(catalogue, bring, elsewhere, format):
    revise(catalogue, Record, "awkward", notes=[AWKWARD["notes"][0] | {"behaviour": "cover"}])
    export_records(catalogue, format, out := io.BytesIO())
    outcome = bring(out.getvalue())
    assert (outcome.unchanged, outcome.conflicts) == (3, [])
    bring(out.getvalue(), into=elsewhere)
    left = elsewhere.get(Record, "awkward").model_dump(exclude_defaults=True)
    assert left.keys() - {"extra"} == {"id", "language", "number", "title", "notes"}


def test_editing_an_export_keeps_what_it_left_out_in_its_place(catalogue, bring):
    cover_a_rule_and_a_picture(catalogue)
    before = catalogue.get(Record, "awkward")
    export_records(catalogue, "csv", out := io.BytesIO())
    assert bring(out.getvalue().replace(b"Win.", b"Win it.\n\nStop.")).changed == 1
    after = catalogue.get(Record, "awkward")
    assert [each.text for each in after.rules] == ["Deal.", "Kill the vixen", "Win it.", "Stop."]
    assert (after.notes, after.images) == (before.notes, before.images)


def test_a_note_on_two_things_with_one_id_imports_unchanged(catalogue, bring):
    targets = [{"kind": "passage", "id": "who"}, {"kind": "story", "id": "who"}]
    note = AWKWARD["notes"][0] | {"targets": targets}
    revise(catalogue, Record, "awkward", rules=[{"id": "who", "text": "Deal."}], notes=[note])
    assert bring(exported(catalogue, "json")).unchanged == 3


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
