import pytest
import pyvips

from collection.catalogue import bulk
from collection.catalogue.bulk import Overtaken
from collection.catalogue.listing import list_records
from collection.catalogue.media import picture_name
from collection.errors import CollectionError
from collection.exchange.imports import applying
from collection.exchange.imports.applying import apply_import
from collection.exchange.imports.log import imports, kept_by, undo_import
from collection.exchange.incoming import Incoming, Place, Refused, Unreadable
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation
from tests.catalogue.workshop import revise, snapshot

PLACE = Place("toys.csv", 2)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(applying, "BATCH", 2)


def row(id, number, title, *, also=None, **fields):
    record = Record(id=id, number=number, title=title, **fields)
    return Incoming(PLACE, record, frozenset(["number", "title", *fields]), **also or {})


ROWS = [row("b-1", "b. 1–1990", "Peg top"), row("hoop", "B.2", "Hoop"), row("kite", "", "Kite")]


def bring(catalogue, rows, **options):
    return apply_import(catalogue, rows, author="ada", source="toys.csv", **options)


def counts(outcome):
    return outcome.new, outcome.changed, outcome.unchanged, outcome.refused


def state(catalogue):
    with catalogue.reading() as drafts:
        listed = {each.document.id: each.document for each in list_records(drafts).records}
        assert listed == {each.id: each for each in drafts.documents(Record)}
        return listed, list(drafts.documents(Pack)), drafts.translations(Record, "top", "fr").entries


def test_a_dry_run_foretells_the_import_and_a_second_import_changes_nothing(catalogue):
    before, steps = state(catalogue), []
    rows = [*ROWS, Refused(PLACE, "has no title")]
    dry = bring(catalogue, rows, dry_run=True)
    assert state(catalogue) == before
    real = bring(catalogue, rows, progress=steps.append)
    assert (counts(dry), counts(real), dry.shown, {*steps}) == (
        (2, 1, 0, 1),
        (2, 1, 0, 1),
        real.shown,
        {2, 4},
    )
    assert [(each.before, each.after) for each in dry.shown[0].differences] == [("Café top", "Peg top")]
    assert counts(bring(catalogue, ROWS)) == (0, 0, 3, 0)
    with catalogue.reading() as drafts:
        assert [(each.id, each.author, each.new) for each in imports(drafts)] == [
            (drafts.latest_change(), "ada", 2)
        ]
        assert drafts.history(Record, "top")[0].reason == "Imported from toys.csv"


def test_a_curator_s_work_is_left_alone(catalogue):
    story = {"id": "s", "title": "Why?", "passages": [{"id": "p", "text": "Because."}]}
    revise(catalogue, Record, "top", stories=[story], notes=[{"id": "n", "title": "Care", "text": "Sharp."}])
    revise(catalogue, Pack, "animals", provenance="Redrawn")
    records, packs, french = state(catalogue)
    older = {"complete": True, "pack": packs[0].model_copy(update={"provenance": ""})}
    outcome = bring(catalogue, [row("top", "B.1-1990", "Peg top", also=older)])
    assert state(catalogue) == (
        {"top": records["top"].model_copy(update={"title": "Peg top"})},
        packs,
        french,
    )
    assert "Redrawn" in [each.question.yours for each in outcome.kept]


def test_an_import_that_fails_part_way_keeps_nothing(catalogue, tmp_path):
    pyvips.Image.black(8, 8).tiffsave(file := tmp_path / "scan.tif")
    pictures = {file: picture_name(file)}
    pictured = row(
        "doll", "B.3", "Doll", images=[{"id": "a", "file": pictures[file]}], also={"pictures": pictures}
    )

    def broken():
        yield from [pictured, *ROWS]
        raise Unreadable("The file is cut short.")

    before = state(catalogue), snapshot(catalogue.folder / "media")
    with pytest.raises(Unreadable):
        bring(catalogue, broken())
    assert (state(catalogue), snapshot(catalogue.folder / "media")) == before
    assert [counts(bring(catalogue, [pictured])) for _ in range(2)] == [(1, 0, 0, 0), (0, 0, 1, 0)]
    assert catalogue.media.holds(catalogue.get(Record, "doll").images[0].file)


def test_rows_that_clash_are_told_apart_or_refused(catalogue):
    invalid = row("bad", "B.7", "Bad", images=[{"id": "a", "file": "../x.png"}])
    rows = [row("top", "B.5", "Five"), row("top", "B.6", "Six"), row("b-5", "b 5", "Not five"), invalid]
    rows.append(rows[0])
    dry, real = bring(catalogue, rows, dry_run=True), bring(catalogue, rows)
    assert counts(dry) == counts(real) == (2, 0, 1, 2)
    assert "same museum number" in real.refusals[0].reason
    titles = {id: record.title for id, record in state(catalogue)[0].items()}
    assert titles == {"top": "Café top", "top-2": "Five", "top-3": "Six"}
    assert counts(bring(catalogue, rows[:2])) == (0, 0, 2, 0)


def test_imports_are_undone_in_turn_and_can_be_made_again(catalogue):
    before = state(catalogue)
    pack = before[1][0].model_copy(update={"id": "birds"})
    french = {"fr": {"title": Translation(source="Peg top", text="Sabot")}}
    first = bring(catalogue, ROWS)
    later = [
        row("top", "B.1-1990", "Peg top", also={"translations": french}),
        row("hoop", "B.2", "Iron hoop", pack="birds", also={"pack": pack, "complete": True}),
    ]
    second = bring(catalogue, later)
    assert counts(second) == (0, 2, 0, 0)
    undone = [undo_import(catalogue, each.id, author="bo") for each in (second, first)]
    assert [(each.archived, each.reverted, each.kept) for each in undone] == [(0, 2, []), (2, 1, [])]
    assert state(catalogue) == before
    for id, complaint in [(first.id, "already been undone"), (1, "no import 1")]:
        with pytest.raises(CollectionError, match=complaint):
            undo_import(catalogue, id, author="bo")
    assert counts(again := bring(catalogue, ROWS)) == (2, 1, 0, 0)
    assert set(state(catalogue)[0]) == {"top", "hoop", "kite"}
    assert undo_import(catalogue, again.id, author="bo").archived == 2


def test_an_undo_keeps_and_reports_what_was_worked_on_since(catalogue):
    outcome = bring(catalogue, [*ROWS, row("doll", "B.3", "Doll")])
    revise(catalogue, Record, "top", maker="Chad Valley")
    revise(catalogue, Exhibition, "toys", records=["top", "hoop"])
    with catalogue.changing("bo") as change:
        change.translate(
            Record, "kite", "fr", {"title": Translation(source="Kite", text="Cerf-volant")}, base=0
        )
    undone = undo_import(catalogue, outcome.id, author="bo")
    assert {each.id: each.reason for each in undone.kept} == {
        "top": "it has been edited since the import",
        "hoop": "an exhibition shows it",
        "kite": "it has been translated since the import",
    }
    assert {each.title for each in state(catalogue)[0].values()} == {"Peg top", "Hoop", "Kite"}


def test_a_record_that_a_curator_archived_stays_archived(catalogue):
    with catalogue.changing("bo") as change:
        change.archive(Record, "top", base=1)
    undo_import(catalogue, bring(catalogue, ROWS[:1]).id, author="bo")
    outcome = bring(catalogue, ROWS[:1])
    assert (counts(outcome), state(catalogue)[0]) == ((0, 1, 0, 0), {})
    assert "is archived" in outcome.warnings[0]


def test_imports_that_are_undone_oldest_first_end_up_undone(catalogue):
    before = state(catalogue)
    first = bring(catalogue, ROWS)
    french = {"translations": {"fr": {"title": Translation(source="Kite", text="Cerf-volant")}}}
    later = [
        row("top", "B.1-1990", "Top"),
        row("hoop", "B.2", "Iron hoop"),
        row("kite", "", "Kite", also=french),
    ]
    second = bring(catalogue, later)
    kept = undo_import(catalogue, first.id, author="bo").kept
    assert {each.id for each in kept} == {"top", "hoop", "kite"}
    assert {each.reason for each in kept} == {f"import {second.id}, of toys.csv, has changed it since"}
    with catalogue.reading() as drafts:
        assert (kept_by(drafts, first.id), [each.kept for each in imports(drafts)]) == (kept, [0, 3])
    undone = undo_import(catalogue, second.id, author="bo")
    assert (undone.archived, undone.reverted, state(catalogue)) == (2, 1, before)
    with catalogue.reading() as drafts:
        assert [each.kept for each in imports(drafts)] == [0, 0]


@pytest.mark.parametrize(
    ("id", "edit", "is_in_the_way"),
    [
        ("other", {"title": "Other"}, False),
        ("top", {"maker": "Bo"}, True),
        ("x", {"title": "X", "number": "B.2"}, True),
    ],
)
def test_a_colleague_saves_during_an_import_and_is_never_overwritten(catalogue, id, edit, is_in_the_way):
    def rows():
        yield from ROWS
        with catalogue.connection(write=True, wait=False):  # or it raises
            pass
        revise(catalogue, Record, id, **edit)

    if is_in_the_way:
        with pytest.raises(Overtaken):
            bring(catalogue, rows())
    else:
        bring(catalogue, rows())
    assert catalogue.get(Record, id).model_dump(include=set(edit)) == edit
    assert ("kite" in state(catalogue)[0]) != is_in_the_way


def test_an_import_that_is_cancelled_while_it_is_written_keeps_nothing(catalogue):
    before, steps = state(catalogue), []

    def progress(done):
        steps.append(done)
        if len(steps) == 4:  # two batches were planned, and one written
            raise CollectionError("Cancelled")

    with pytest.raises(CollectionError, match="Cancelled"):
        bring(catalogue, ROWS, progress=progress)
    assert state(catalogue) == before


def test_a_large_import_is_found_by_search_and_matches_what_was_there(catalogue, monkeypatch):
    monkeypatch.setattr(bulk, "_MANY", 5)
    monkeypatch.setattr(applying, "BATCH", 4)
    rows = [row(f"r-{n}", f"C.{n}", f"Marble {n} {'x' * 30}") for n in range(12)]
    assert counts(bring(catalogue, [*rows, ROWS[0], row("top", "B.9", "Namesake")])) == (13, 1, 0, 0)
    with catalogue.reading() as drafts:
        assert [list_records(drafts, each).total for each in ("marble", "x" * 30, "c.11", "peg")] == [
            12,
            12,
            1,
            1,
        ]
