"""What a record's notes covered elsewhere, when it leaves; and the names of a covered game's cards."""

import io

import pytest

from collection.catalogue.archiving import archive_records
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation
from collection.publishing import checks, ledger
from collection.publishing.publish import plan, publish
from collection.releases.layout import document_path
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from tests.catalogue.workshop import ANIMALS, SVG, catalogue, revise
from tests.commands import run_here

__all__ = ["catalogue"]

TARGETS = [{"kind": "image", "id": "a"}, {"kind": "passage", "id": "p"}]
NOTE = {"id": "n", "title": "Racism", "text": "Why.", "behaviour": "cover", "targets": TARGETS}
PLACES = [("note-can-move", "images.b"), ("note-leaves", "summary")]


@pytest.fixture(autouse=True)
def no_fonts(monkeypatch):
    monkeypatch.setattr(checks, "missing_glyphs", lambda *_: ())


def publish_both(catalogue, **note):
    """The mask's note covers the hoop's picture and summary."""
    file = catalogue.media.take(io.BytesIO(f"{SVG}<!-- grim -->".encode()))
    mask = {"images": [{"id": "a", "file": file}], "description": [{"id": "p", "text": "A slur"}]}
    revise(catalogue, Record, "mask", title="Mask", notes=[NOTE | note], **mask)
    revise(
        catalogue, Record, "hoop", title="Hoop", summary="It has a slur.", images=[{"id": "b", "file": file}]
    )
    with catalogue.changing("ada") as change:
        title = Translation(text="Racisme", source="Racism", status="reviewed")
        change.translate(Record, "mask", "fr", {"notes.n.title": title}, base=0)
    revise(catalogue, Exhibition, "toys", records=["mask", "hoop"], languages=["en", "fr"])
    publish(catalogue)


def take_out(catalogue):
    revise(catalogue, Exhibition, "toys", records=["hoop"])


def stops(catalogue):
    return sorted((each.code.name, each.path) for each in plan(catalogue).problems)


def met(catalogue):
    hoop = ExhibitionView(current_release(catalogue.folder)).record("hoop", "fr")
    return hoop.summary, any(each.file for each in hoop.images), [each.title for each in hoop.notes]


def test_archiving_waits_for_a_decision_on_the_command_line(catalogue):
    publish_both(catalogue)
    with catalogue.changing("ada") as change:
        archive_records(change, ["mask"])
    run = run_here(catalogue.folder, "publish")
    assert run.returncode == 1
    assert all(each in run.stderr for each in ("images.b", "summary", "--move-notes mask", "--may-show mask"))
    run = run_here(catalogue.folder, "publish", "--move-notes", "mask")
    assert (run.returncode, "summary" in run.stderr, "images.b" in run.stderr) == (1, True, False)
    assert met(catalogue) == ("", False, [])
    assert run_here(catalogue.folder, "publish", "--may-show", "mask").returncode == 0
    assert met(catalogue) == ("It has a slur.", False, ["Racisme"])


def test_a_record_that_was_withheld_whole_stops_it_after_an_upgrade_too(catalogue, monkeypatch):
    publish_both(catalogue, behaviour="withhold", targets=[{"kind": "record"}, *TARGETS])
    take_out(catalogue)
    monkeypatch.setattr(ledger, "_program", lambda: "a later one")
    assert stops(catalogue) == PLACES


def test_a_damaged_release_stops_it_too(catalogue):
    publish_both(catalogue)
    take_out(catalogue)
    current_release(catalogue.folder).file(document_path(Exhibition, "toys")).unlink()
    assert stops(catalogue) == PLACES


def test_a_name_in_a_translation_alone_stops_it(catalogue):
    publish_both(catalogue)
    with catalogue.changing("ada") as change:
        title = Translation(text="Cerceau, a slur", source="Hoop", status="reviewed")
        change.translate(Record, "hoop", "fr", {"title": title}, base=0)
    take_out(catalogue)
    assert stops(catalogue) == [*PLACES, ("note-leaves", "title")]


def test_a_note_that_is_removed_or_loosened_on_purpose_stops_nothing(catalogue):
    publish_both(catalogue)
    for notes in ([NOTE | {"behaviour": "advise"}], []):
        revise(catalogue, Record, "mask", notes=notes)
        assert stops(catalogue) == []
    take_out(catalogue)
    assert stops(catalogue) == []


def test_the_cards_of_a_covered_game_are_pointed_out_elsewhere_and_not_blanked(catalogue):
    def pointed_out():
        return [(e.document[1], e.path) for e in publish(catalogue).warnings if e.code.name == "card-named"]

    note, summary = NOTE | {"targets": [{"kind": "record"}]}, f"It shows a {ANIMALS[0]}."
    revise(catalogue, Record, "top", notes=[note])
    revise(catalogue, Record, "hoop", title="Hoop", summary=summary)
    revise(catalogue, Exhibition, "toys", records=["top", "hoop"], languages=["en"])
    assert (pointed_out(), met(catalogue)[0]) == ([("hoop", "summary")], summary)
    card = {"kind": "card", "id": catalogue.get(Pack, "animals").cards[0].id}
    revise(catalogue, Record, "top", notes=[note | {"targets": [*note["targets"], card]}])
    assert (pointed_out(), met(catalogue)[0]) == ([], "")
