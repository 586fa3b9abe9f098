"""Holds, and publishing only some drafts."""

import shutil

import pytest

from collection.catalogue import archiving
from collection.catalogue.validation import Invalid
from collection.errors import CollectionError
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.problems import line
from collection.model.record import Record
from collection.publishing import checks, sign_off
from collection.publishing.publish import plan, publish
from collection.publishing.release_store import opened, put_back
from collection.publishing.selection import AllBut, named, select_drafts
from collection.publishing.unpublished import hold_what_was_taken_back
from collection.releases import layout
from collection.releases.reader import current_release
from tests.catalogue.workshop import revise
from tests.releases.test_incremental import (
    EXHIBITIONS,
    RECORDS,
    Curator,
    from_scratch,
    let_all_show,
    released_pins,
)

TOYS = Exhibition, "toys"
A, B, C, NEW = ((Record, id) for id in ("a", "b", "c", "new"))
SECRET = [{"id": "p", "text": "A cruel rhyme"}]
NOTE = {"id": "n", "title": "Note", "text": "Note", "behaviour": "cover"}
COVERED = {"description": SECRET, "notes": [NOTE | {"targets": [{"kind": "passage", "id": "p"}]}]}


@pytest.fixture(autouse=True)
def no_fonts(monkeypatch):
    monkeypatch.setattr(checks, "missing_glyphs", lambda *_: ())


@pytest.fixture
def museum(catalogue):
    for id in "abc":
        revise(catalogue, Record, id, title=id, number=f"M.{id}-1")
    revise(catalogue, *TOYS, records=list("abc"), languages=["en"])
    publish(catalogue)
    return catalogue


def titles(catalogue):
    release = current_release(catalogue.folder).showing("toys")
    return [release.record(id, "en").title for id in release.exhibition("en").records]


def hold(catalogue, key):
    sign_off.hold(catalogue, key, "Ask the lender", author="ada")


def told(published):
    return [(e.code.name, e.document[1]) for e in published.warnings if {"other", "reason"} & e.values.keys()]


def cards(*names):
    listed = [{"id": name.lower(), "name": name, "copies": 4} for name in names]
    return {"settings": {"family": "snap"}, "cards": listed}


def test_only_the_chosen_go_and_the_held_never(database, museum):
    for id in "abc":
        revise(museum, Record, id, title=id.upper())
    hold(museum, C)
    with museum.reading() as drafts:
        assert [named(drafts, each) for each in ("a", "m. A–1", "toys")] == [A, A, TOYS]
        with pytest.raises(CollectionError, match="No record has the id or museum number 'z'"):
            named(drafts, "z")
    publish(museum, only=[A])
    assert titles(museum) == ["A", "b", "c"]
    with pytest.raises(Invalid, match=r'record "c": It is held \(Ask the lender\)'):
        publish(museum, only=[B, C])
    assert (told(publish(museum)), titles(museum)) == ([("held", "c")], ["A", "B", "c"])
    sign_off.release(museum, C, author="ada")
    publish(museum)
    assert titles(museum) == ["A", "B", "C"]


def test_a_record_takes_its_listing_and_nothing_else_of_the_exhibition(museum):
    for id in ("new", "other"):
        revise(museum, Record, id, title=id)
    revise(museum, *TOYS, records=["a", "other", "new", "b", "c"], introduction="Do not publish")
    with museum.changing("ada") as change:
        archiving.archive_records(change, ["b"])
    assert told(publish(museum, only=[NEW])) == [("listed", "toys")]
    assert titles(museum) == ["a", "new", "b", "c"]
    assert told(publish(museum, only=[B])) == [("unlisted", "toys")]
    assert (titles(museum), current_release(museum.folder).exhibition("en").introduction) == (
        ["a", "new", "c"],
        "",
    )
    hold(museum, (Record, "other"))
    assert told(publish(museum)) == [("held", "other"), ("without", "toys")]
    assert (titles(museum), current_release(museum.folder).exhibition("en").introduction[:2]) == (
        ["a", "new", "c"],
        "Do",
    )
    sign_off.release(museum, (Record, "other"), author="ada")
    publish(museum)
    assert titles(museum) == ["a", "other", "new", "c"]


def test_a_record_takes_its_game_unless_that_is_held(museum):
    revise(museum, Pack, "p", **cards("Hen", "Cow", "Pig"))
    for id in "ab":
        revise(museum, Record, id, pack="p")
    hold(museum, B)
    with pytest.raises(Invalid, match=r"cannot go out without “.: the game”, as its game, which is held"):
        publish(museum, only=[A])
    assert ("waits", "a") in told(publish(museum))
    sign_off.release(museum, B, author="ada")
    assert told(publish(museum, only=[A])) == [("goes-too", "p")]
    revise(museum, Pack, "p", **cards("Hen", "Cow", "Dog"))
    publish(museum, only=[A])
    assert [each.id for each in plan(museum).changes] == ["b"]


def test_a_note_goes_with_what_it_covers(museum):
    revise(museum, *A, description=SECRET)
    revise(museum, *B, **COVERED)
    revise(museum, *C, title="C")
    hold(museum, B)
    with pytest.raises(Invalid, match="without “b”, for a note that covers what it shows, which is held"):
        publish(museum, only=[A])
    assert told(publish(museum, only=[C])) == []
    sign_off.release(museum, B, author="ada")
    assert told(publish(museum, only=[A])) == [("goes-too", "b")]


def test_what_was_left_out_does_not_go_along_with_one_that_waits(museum):
    revise(museum, Pack, "p", **cards("Hen", "Cow", "Pig"))
    revise(museum, *A, description=SECRET, pack="p")
    revise(museum, *B, **COVERED)
    sign_off.sign(museum, B, "sent back", "Not yet", author="ada")
    planned = plan(museum, only=AllBut(frozenset({(Pack, "p")})))
    assert (planned.along, planned.changes) == ([], [])
    assert line(planned.behind[0]).endswith("sent back: Not yet")


def test_a_required_language_is_not_asked_of_what_is_withheld(museum):
    def lacking():
        return {
            path for e in plan(museum).problems if e.document[1] == "a" for path in (e.path, *e.other_paths)
        }

    revise(museum, *A, **COVERED)
    revise(museum, *TOYS, languages=["en", "cy"], required_languages=["cy", "fr"])
    assert lacking() == {"title", "description.p.text", "notes.n.title", "notes.n.text"}
    revise(museum, *TOYS, stricter=[{"record": "a", "note": "n", "behaviour": "withhold"}])
    assert lacking() == {"title", "notes.n.title", "notes.n.text"}


@pytest.mark.parametrize(
    ("edit", "along"),
    [((A, {"description": []}), ["a"]), ((C, COVERED), ["c"]), ((A, {"title": "A"}), [])],
    ids=["reworded", "moved", "on purpose"],
)
def test_a_note_that_is_removed_uncovers_only_what_the_drafts_do(museum, edit, along):
    revise(museum, *A, description=SECRET)
    revise(museum, *B, **COVERED)
    publish(museum)
    revise(museum, *B, notes=[], description=[])
    revise(museum, *edit[0], **edit[1])
    assert [id for _, id in told(publish(museum, only=[B]))] == along


def test_what_is_taken_back_is_held_until_its_release_is_back(museum):
    def go_back(to):
        gone = current_release(museum.folder)
        put_back(museum.folder, to, author="ada")
        hold_what_was_taken_back(museum, gone, opened(layout.release_folder(museum.folder, to)), author="ada")
        with museum.reading() as drafts:
            return set(sign_off.standing(drafts.connection, "taken back"))

    good = current_release(museum.folder).number
    revise(museum, *A, title="Mistake")
    bad = publish(museum).number
    revise(museum, *B, title="B")
    assert go_back(good) == {A}
    publish(museum)
    assert titles(museum) == ["a", "B", "c"]
    assert go_back(bad) == {B}


def test_with_its_ledger_lost_a_release_takes_no_held_draft(museum):
    revise(museum, *A, title="A")
    hold(museum, A)
    shutil.rmtree(museum.folder / "ledgers")
    with pytest.raises(CollectionError, match="release any holds"):
        publish(museum)
    assert titles(museum) == ["a", "b", "c"]


@pytest.mark.sampled("[0]")
@pytest.mark.parametrize("seed", range(5))
def test_random_choices_are_consistent_and_leave_the_held_as_they_were(catalogue, tmp_path, seed):
    curator, made = Curator(catalogue, seed, tmp_path / "art"), 0
    keys = [*((Record, id) for id in RECORDS), *((Exhibition, id) for id in EXHIBITIONS[:2])]
    publish(catalogue)
    for step in range(20):
        for _ in range(3):
            curator.edit()
        while not isinstance(problems := from_scratch(catalogue), dict):
            curator.mend(problems)
        held, only = (
            curator.pick(keys),
            curator.pick([None, some := curator.chance.sample(keys, 8), AllBut(frozenset(some))]),
        )
        hold(catalogue, held)
        with catalogue.reading() as drafts:
            chosen = select_drafts(catalogue.folder, drafts, only)
        if not chosen.refusals:
            expected, [before] = (
                from_scratch(catalogue, chosen.pins),
                released_pins(catalogue, [held]).values(),
            )
            assert isinstance(expected, dict), (step, list(map(line, expected)))
            let_all_show(catalogue, only=only)
            made += publish(catalogue, only=only).is_new
            assert dict(current_release(catalogue.folder).hashes) == expected, step
            assert released_pins(catalogue, [held])[held][:2] in (before[:2], (0, {})), step
        sign_off.release(catalogue, held, author="ada")
    let_all_show(catalogue)
    publish(catalogue)
    assert (dict(current_release(catalogue.folder).hashes), made > 5) == (from_scratch(catalogue), True)
