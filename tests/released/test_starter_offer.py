"""A museum whose data folder is older than some of the starter's games."""

import tarfile
from pathlib import Path

import pytest

from collection.catalogue.starter import STARTER, offers
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from collection.studio.app import create_app
from tests.commands import run_here
from tests.studio.curator import Curator, add_accounts

FIRST_FIVE = {
    "punch-and-judy",
    "little-grey-rabbit",
    "woodland-snap",
    "woodland-happy-families",
    "jaques-happy-families",
}
NEW = {file.stem for file in STARTER.glob("records/*.toml")} - FIRST_FIVE


@pytest.fixture
def catalogue(tmp_path):
    with tarfile.open(Path(__file__).parent / "7114d12" / "data.tar.xz") as archive:
        archive.extractall(tmp_path)
    with open_catalogue(tmp_path / "data") as opened:
        yield opened


def everything(catalogue):
    with catalogue.reading() as drafts:
        return {
            (kind, id): drafts.draft(kind, id)
            for kind in (Exhibition, Record, Pack)
            for id in drafts.ids(kind)
        }


def test_new_games_are_offered_and_taking_them_changes_nothing_of_the_museums(catalogue):
    before, release = everything(catalogue), current_release(catalogue.folder).number
    listed = run_here(catalogue.folder, "starter").stdout
    assert len(NEW) == 5
    assert all(f"{id}: " in listed for id in NEW)
    assert run_here(catalogue.folder, "starter", *NEW).returncode == 0
    after = everything(catalogue)
    assert {id for _, id in after.keys() - before.keys()} == NEW
    assert {key: after[key] for key in before} == before
    assert current_release(catalogue.folder).number == release
    with catalogue.changing("curator") as change:
        draft = change.draft(Exhibition, "starter")
        change.save(
            draft.document.model_copy(update={"records": (*draft.document.records, *NEW)}),
            base=draft.revision,
        )
    publish(catalogue, author="curator")
    assert current_release(catalogue.folder).record("old-maid", "ar").title.language == "ar"
    assert "not on offer" in run_here(catalogue.folder, "starter", "old-maid").stderr


@pytest.mark.slow
def test_a_newer_edition_is_offered_only_where_nothing_was_edited(catalogue):
    with catalogue.changing("curator") as change:
        draft = change.draft(Record, "woodland-snap")
        change.save(draft.document.model_copy(update={"location": "Case 4"}), base=draft.revision)
    with catalogue.reading() as drafts:
        assert {offer.id for offer in offers(drafts) if not offer.is_new} == FIRST_FIVE - {"woodland-snap"}
    add_accounts(catalogue)
    editor = (
        Curator(create_app(catalogue))
        .sign_in("editor")
        .open("/records")
        .follow("9 ready-made games on offer")
    )
    editor.fill({"Punch and Judy": True}).press("Add to the drafts")
    assert "8 ready-made games" in editor.text
    assert catalogue.get(Pack, "punch-and-judy").characters
    assert catalogue.get(Record, "woodland-snap").location == "Case 4"
    publish(catalogue, author="curator")
