"""An import never overwrites a curator's work unless she says so."""

import csv
import io
import json

import pytest

from collection.exchange.exporting import FORMATS, export_records
from collection.exchange.imports.log import undo_import
from collection.exchange.imports.outcome import Answers
from collection.exchange.outgoing import as_text
from collection.model import walk
from collection.model.record import Record
from collection.model.translation import Translation, standings
from tests.catalogue.workshop import SVG, revise, write
from tests.exchange.files import LIDO, LINKED_ART, PASTED, VAM

SHEET = "number,title,maker,description,image,shelf,other titles\n"
SHEET += 'H.1,Hoop,Hill,"Of iron.\n\nPaid £4.",a.svg,4,Gird'


@pytest.fixture
def hoop(catalogue, bring, tmp_path):
    """Imported, then edited in every way."""
    write(tmp_path, {"a.svg": SVG.replace("4", "8")})
    [shown] = bring(SHEET).shown
    rewritten = catalogue.get(Record, shown.id).description[0].model_dump() | {"text": "Forged."}
    edits = {
        "title": "Iron hoop",
        "description": [rewritten],
        "images": [],
        "extra": {},
        "other_titles": ["Girr"],
    }
    revise(catalogue, Record, shown.id, **edits)
    return lambda: catalogue.get(Record, shown.id)


def asked(outcome):
    return [(each.question.place, each.question.yours, each.question.files) for each in outcome.conflicts]


def exported(catalogue, format):
    export_records(catalogue, format, out := io.BytesIO())
    return out.getvalue()


def test_only_cells_that_changed_since_the_last_import_apply(hoop, bring):
    before = hoop()
    again = bring(SHEET)
    assert (again.unchanged, again.conflicts, hoop()) == (1, [], before)
    assert {("Iron hoop", "Hoop"), ("Forged.", "Of iron."), ("", "Paid £4."), ("", "A picture")} <= {
        (each.question.yours, each.question.files) for each in again.kept
    }
    assert bring(SHEET.replace("Hill", "Dale")).conflicts == []
    assert hoop() == before.model_copy(update={"maker": "Dale"})


def test_where_both_changed_hers_stays_until_she_chooses(hoop, bring):
    before, later = hoop(), SHEET.replace("Hoop", "Big hoop").replace("Of iron.", "Of steel.")
    outcome = bring(later)
    assert asked(outcome) == [
        ("Title", "Iron hoop", "Big hoop"),
        ("Paragraph 1 › Text", "Forged.", "Of steel."),
    ]
    assert hoop() == before
    title, description = outcome.conflicts
    bring(later, answers=Answers({title.key: True, description.key: False}))
    assert hoop() == before.model_copy(update={"title": "Big hoop"})
    assert bring(later.replace("Big", "Huge")).conflicts == []
    assert hoop().title == "Huge hoop"


def test_what_an_undo_gives_back_is_hers_again(catalogue, hoop, bring):
    undo_import(catalogue, bring("number,title\nH.1,Big", answers=Answers(take_all=True)).id, author="bo")
    assert asked(bring("number,title\nH.1,Huge")) == [("Title", "Iron hoop", "Huge")]


@pytest.mark.parametrize("file", [LIDO, LINKED_ART, VAM, PASTED], ids=["lido", "linked-art", "vam", "pasted"])
def test_no_format_reverts_an_edit(catalogue, bring, file):
    [shown] = bring(file).shown
    revise(catalogue, Record, shown.id, title="Mine", maker="", date={}, description=[], rules=[], notes=[])
    again = bring(file)
    assert (again.unchanged, again.conflicts) == (1, [])


@pytest.mark.parametrize("format", FORMATS)
def test_an_earlier_export_reverts_nothing(catalogue, hoop, bring, format):
    own = {"id": "own", "text": "Bowl it."}
    revise(catalogue, Record, hoop().id, rules=[own], notes=[own | {"title": "Care"}], place="Leeds")
    earlier = exported(catalogue, format)
    revise(catalogue, Record, hoop().id, title="Mine", rules=[own | {"text": "Roll it."}], notes=[], place="")
    before = hoop()
    bring(earlier)
    assert hoop() == before


@pytest.mark.parametrize("format", ["csv", "json"])
def test_her_own_words_can_be_corrected_in_an_export(catalogue, hoop, bring, format):
    content = exported(catalogue, format)
    revise(catalogue, Record, hoop().id, maker="Dale")
    for title in ("Steel hoop", "Tin hoop"):
        assert bring(content.replace(b"Iron hoop", title.encode())).conflicts == []
        assert (hoop().title, hoop().maker, as_text(hoop().description)) == (title, "Dale", "Forged.")


def test_a_corrected_translation_stays_hers(catalogue, bring):
    [shown] = bring("number,title,title_fr\nH.1,Hoop,Cercle").shown
    with catalogue.changing("bo") as change:
        hers = {"title": Translation(text="Cerceau", source="Hoop", status="reviewed")}
        change.translate(Record, shown.id, "fr", hers, base=1)
    assert bring("number,title,title_fr\nH.1,Big hoop,Cercle").conflicts == []
    later = "number,title,title_fr\nH.1,Big hoop,Grand cercle"
    assert asked(bring(later)) == [("Title › French", "Cerceau", "Grand cercle")]
    with catalogue.reading() as drafts:
        assert drafts.translations(Record, shown.id, "fr").entries == hers
    [difference] = bring(later, answers=Answers(take_all=True), dry_run=True).shown[0].differences
    assert (difference.before, difference.after) == ("Cerceau", "Grand cercle")


def cell_edited(content, number, **cells):
    """An exported CSV file, with these cells of one row typed over."""
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    for row in rows:
        if row["Museum number"] == number:
            row.update({header.replace("_", " "): text for header, text in cells.items()})
    writer = csv.DictWriter(out := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def french(catalogue, id):
    with catalogue.reading() as drafts:
        record = drafts.draft(Record, id).document
        found = standings(record, drafts.translations(Record, id, "fr").entries)
    return {text: tuple(found[path]) for path, text in walk.texts(record).items()}


@pytest.mark.parametrize("format", ["csv", "json", "lido", "linked-art"])
def test_words_changed_in_an_export_are_corrected_in_place_and_stay_covered(catalogue, bring, format):
    rules = [
        {"id": "deal", "heading": "Start", "text": "Deal seven cards.\n\nThe youngest begins."},
        {"id": "chase", "text": "Chase the vixen round the table."},
    ]
    note = {"id": "hunt", "title": "Hunting", "text": "One rule is about a vixen.", "behaviour": "cover"}
    revise(
        catalogue,
        Record,
        "top",
        rules=rules,
        notes=[note | {"targets": [{"kind": "passage", "id": "chase"}]}],
    )
    content, before = exported(catalogue, format), catalogue.get(Record, "top").model_dump_json()
    for old, new in {"vixen": "hare", "youngest": "eldest", "It spins": "It hums"}.items():
        content, before = content.replace(old.encode(), new.encode()), before.replace(old, new)
    if format != "json":  # which alone has the covered rule
        before = before.replace("Chase the hare", "Chase the vixen")
    assert bring(content).conflicts == []
    assert catalogue.get(Record, "top").model_dump_json() == before


def test_an_emptied_cell_of_an_export_is_offered_as_a_removal(catalogue, hoop, bring):
    content = cell_edited(exported(catalogue, "csv"), "H.1", Maker="", Description="")
    assert asked(bring(content)) == [("Maker", "Hill", ""), ("Description", "Forged.", "")]
    assert hoop().maker == "Hill"
    bring(content, answers=Answers(remove_all=True))
    assert (hoop().maker, hoop().description, hoop().title) == ("", (), "Iron hoop")


def test_a_number_and_a_date_are_corrected_in_an_export(catalogue, bring):
    [shown] = bring("number,title,date\nH.1,Hoop,1905").shown
    content = exported(catalogue, "csv")
    bring("number,title\nH.2,Kite")
    [refusal] = bring(cell_edited(content, "H.1", Museum_number="H.2")).refusals
    assert "already has the museum number" in refusal.reason
    assert bring(cell_edited(content, "H.1", Museum_number="H.7", Date="1850")).new == 0
    assert bring("number,title,date\nH.1,Hoop,1905").unchanged == 1
    record = catalogue.get(Record, shown.id)
    assert (record.number, *dict(record.date).values()) == ("H.7", "1850", 1850, 1850)


@pytest.mark.parametrize("was_recorded", [True, False], ids=["now", "by-the-released-version"])
def test_what_a_column_brought_is_taken_back_when_it_is_left_out(catalogue, bring, was_recorded):
    sheet = "number,maker,Description,Summary\nH.1,Hill,Paid £40 to Mrs Lee.,Worth £90\nH.2,Dale,Paid £5.,"
    first, second = (each.id for each in bring(sheet).shown)
    if not was_recorded:
        with catalogue.connection(write=True) as connection:
            connection.exec_driver_sql("UPDATE import_log SET reading = NULL")
    revise(
        catalogue, Record, second, title="Kite", description=[{"id": "museum-description-1", "text": "Red."}]
    )
    outcome = bring(sheet, columns={"Description": "skip", "Summary": "skip"})
    assert "£" not in catalogue.get(Record, first).model_dump_json()
    assert asked(outcome) == [("Paragraph 1", "Red.", "")]


def test_a_column_that_is_gone_from_the_same_file_is_offered_as_a_removal(bring):
    bring("number,title,maker,summary\nH.1,Hoop,Hill,Paid £40")
    assert asked(bring("number,title,maker\nH.1,Hoop,Hill")) == [("Summary", "Paid £40", "")]


def test_translations_follow_their_paragraphs(catalogue, bring):
    [shown] = bring(
        'number,title,description,description_fr\nH.1,Hoop,"Of iron.\n\nIt rolls.","En fer.\n\nIl roule."'
    ).shown
    bring('number,title,description\nH.1,Hoop,"A street toy.\n\nOf iron.\n\nIt rolls well."')
    assert list(french(catalogue, shown.id).items())[1:] == [
        ("A street toy.", ("", "missing")),
        ("Of iron.", ("En fer.", "reviewed")),
        ("It rolls well.", ("Il roule.", "stale")),
    ]


def test_a_translation_that_the_file_left_alone_is_out_of_date_beside_a_changed_original(catalogue, bring):
    [shown] = bring("number,title,title_fr\nH.1,Hoop,Cercle").shown
    bring("number,title,title_fr\nH.1,Big hoop,Cercle")
    assert french(catalogue, shown.id) == {"Big hoop": ("Cercle", "stale")}


def test_a_corrected_translation_arrives_beside_her_own_wording_as_out_of_date(catalogue, bring):
    [shown] = bring("number,title,title_fr\nH.1,Hoop,Cercle").shown
    revise(catalogue, Record, shown.id, title="Iron hoop")
    bring("number,title,title_fr\nH.1,Hoop,Cerceau")
    assert french(catalogue, shown.id) == {"Iron hoop": ("Cerceau", "stale")}


def test_a_sheet_that_was_read_in_the_wrong_language_is_imported_again_in_the_right_one(catalogue, bring):
    sheet = "number,title,description\nH.1,Cerceau,Un jouet en fer."
    [shown] = bring(sheet).shown
    assert bring(sheet, language="fr").changed == 1
    bring(sheet.replace("Cerceau", "Cercle"))
    assert catalogue.get(Record, shown.id).model_dump(include={"language", "title"}) == {
        "language": "fr",
        "title": "Cercle",
    }


def test_a_picture_s_description_is_corrected_and_its_rights_stay(catalogue, bring, tmp_path):
    write(tmp_path, {"a.svg": SVG.replace("4", "8")})
    [shown] = bring("number,title,image,alt text\nH.1,Hoop,a.svg,A hop").shown
    hers = catalogue.get(Record, shown.id).images[0].model_dump() | {
        "credit": "Ann",
        "rights": {"holder": "Ann"},
    }
    revise(catalogue, Record, shown.id, images=[hers])
    assert bring("number,title,image,alt text\nH.1,Hoop,a.svg,A hoop").conflicts == []
    [image] = catalogue.get(Record, shown.id).images
    assert (image.alt, image.credit, image.rights.holder) == ("A hoop", "Ann", "Ann")
    bring("number,Permitted uses,Last day\nH.1,gallery; web,2031-03-31", answers=Answers(take_all=True))
    [image] = catalogue.get(Record, shown.id).images
    assert (image.rights.holder, image.rights.uses, image.rights.until.year) == (
        "Ann",
        ("gallery", "web"),
        2031,
    )


def test_a_picture_is_corrected_by_a_sheet_that_comes_without_it(catalogue, bring, tmp_path):
    write(tmp_path, {"a.svg": SVG.replace("4", "8")})
    [shown] = bring("number,title,image,alt text\nH.1,Hoop,a.svg,A hop").shown
    (tmp_path / "a.svg").unlink()
    outcome = bring("number,title,image,alt text,Permitted uses\nH.1,Hoop,A.svg,A hoop,web")
    record = catalogue.get(Record, shown.id)
    assert [(each.alt, each.rights.uses) for each in record.images] == [("A hoop", ("web",))]
    assert (record.extra, outcome.warnings) == ({}, [])


@pytest.mark.parametrize("version", ["kept", "lost"])
def test_json_sets_rights_and_drops_none_nor_any_block_that_it_does_not_speak_of(catalogue, bring, version):
    picture = catalogue.get(Record, "top").images[0].model_dump()
    blocks = [{"id": "a", "text": "A printer."}, {"id": "b", "kind": "quotation", "text": "Spin!"}]
    story = {"id": "who", "title": "Who?", "passages": blocks}
    revise(catalogue, Record, "top", stories=[story], images=[picture | {"rights": {"holder": "Ann"}}])
    [top] = json.loads(exported(catalogue, "json"))
    top["version"] *= version == "kept"
    before = catalogue.get(Record, "top")
    del top["images"][0]["rights"], top["stories"][0]["passages"][1]
    bring([top])
    assert catalogue.get(Record, "top") == before
    top["images"][0]["rights"] = {"uses": ["gallery", "web"]}
    bring([top], answers=Answers(take_all=True))
    rights = catalogue.get(Record, "top").images[0].rights
    assert (rights.holder, rights.uses) == ("Ann", ("gallery", "web"))


def test_an_edited_row_with_no_number_is_offered_as_the_same_record(catalogue, bring):
    sheet = "title,maker,place\nHoop,Hill,Leeds\nKite,Hill,Leeds\n"
    hoop, _ = bring(sheet).shown
    revise(catalogue, Record, hoop.id, place="York")
    later = sheet.replace("Hoop", "Iron hoop") + "Ball,Hill,Leeds\n"
    outcome = bring(later, dry_run=True)
    assert (outcome.new, outcome.refused, [each.id for each in outcome.conflicts]) == (1, 1, [hoop.id])
    assert bring(later, dry_run=True, answers=Answers(same=False)).new == 2
    assert bring(later, answers=Answers(same=True)).changed == 1
    assert catalogue.get(Record, hoop.id).model_dump(include={"title", "place"}) == {
        "title": "Iron hoop",
        "place": "York",
    }
    again = bring(later)
    assert (again.unchanged, again.conflicts) == (3, [])
