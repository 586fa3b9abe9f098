"""What the Publish, Releases and Fleet pages say of releases and kiosks, and how much they say."""

import pytest

from collection.catalogue.edit import checked
from collection.fleet.enrolment import Fleet
from collection.fleet.receiving import receive
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from collection.studio import planning
from tests.catalogue.workshop import catalogue as small_catalogue
from tests.catalogue.workshop import folder, revise
from tests.commands import run_here
from tests.fleet.gallery import report
from tests.studio.curator import add_accounts

__all__ = ["folder", "small_catalogue"]


@pytest.fixture
def catalogue(small_catalogue, monkeypatch):
    monkeypatch.setattr("collection.publishing.publish.check_screens", lambda *_: ([], []))
    add_accounts(small_catalogue)
    return small_catalogue


@pytest.fixture
def annexe(catalogue):
    """A kiosk that shows a second exhibition, from release 2."""
    revise(catalogue, Exhibition, "annexe", title="Annexe", records=["top"], priority=-1)
    publish(catalogue)
    id, _ = Fleet(catalogue).enrol("Cellar")
    Fleet(catalogue).assign([id], "annexe")
    manifest = current_release(catalogue.folder).manifest_hash
    receive(catalogue, id, report(release=2, manifest=manifest, exhibition="annexe"))
    return id


def test_each_release_has_its_own_title_and_changes_and_each_kiosk_what_it_has(catalogue, annexe, publisher):
    revise(catalogue, Exhibition, "toys", title="Playthings")
    revise(catalogue, Exhibition, "annexe", title="Undercroft")
    assert (
        "set to Undercroft stay so, and any others will show Playthings"
        in publisher.open("/publish").wait().text
    )
    publisher.press("Publish now")
    revise(catalogue, Exhibition, "toys", title="A draft")
    rows = [" ".join(row.text_content().split()) for row in publisher.open("/releases").page.xpath("//ol/li")]
    assert rows[0].startswith("3 Playthings Changed: Undercroft; Playthings")
    assert rows[1].startswith("2 Toys Added: Annexe")
    assert [("Current" in row, "Cellar" in row) for row in rows] == [
        (True, False),
        (False, True),
        (False, False),
    ]
    assert "ShowingRelease 2 BehindAnnexe" in publisher.open(f"/fleet/{annexe}").text
    assert "A draft 1 object · English, French Live" in publisher.open("/exhibitions").text
    Fleet(catalogue).revoke(annexe)
    assert "Last showedRelease 2" in publisher.open(f"/fleet/{annexe}").text
    assert "Cellar" not in publisher.open("/releases").text


def test_a_kiosk_is_named_before_it_loses_its_exhibition(catalogue, annexe, publisher):
    named = "The kiosk “Cellar” will show “Toys” in place of “Annexe”"
    assert named in publisher.open("/releases").press("Put back release 1").text
    assert current_release(catalogue.folder).number == 2
    with catalogue.changing("ada") as change:
        change.archive(Exhibition, "annexe", base=1)
    assert named in publisher.open("/publish").wait().text
    publisher.open("/releases").press("Put back release 1").press("Put it back anyway")
    assert current_release(catalogue.folder).exhibitions == ("toys",)


def test_an_empty_exhibition_is_left_out_and_a_change_of_the_chosen_one_is_told(catalogue, annexe, publisher):
    revise(catalogue, Exhibition, "empty", title="Next year", priority=-2)
    with catalogue.changing("ada") as change:
        change.archive(Exhibition, "toys", base=1)
    said = publisher.open("/publish").wait().text
    assert "will show “Annexe” in place of “Toys”" in said
    assert "Next year It has no objects yet, so it is left out" in said
    publisher.press("Publish now")
    assert current_release(catalogue.folder).exhibitions == ("annexe",)


def test_a_large_change_is_planned_once_and_told_briefly(catalogue, publisher, monkeypatch):
    toys = [Record(id=f"toy-{n}", title=f"Toy {n}", summary="Long. " * 800) for n in range(70)]
    with catalogue.changing("ada") as change:
        change.save_all([checked(each, None, archived=False) for each in toys])
        change.amend(Exhibition, "toys", records=[each.id for each in toys], languages=["en", "fr", "de"])
    said = publisher.open("/publish").wait().text
    assert [
        each for each in ("Page 1 of 4", "and 50 more", "And 63 more with the like") if each not in said
    ] == []
    with monkeypatch.context() as patch:
        patch.delattr(planning, "plan")
        patch.delattr(planning, "plan_for")
        assert "Toy 69 Added" in publisher.open("/publish?page=4").text
    warnings = run_here(catalogue.folder, "publish").stderr.splitlines()
    assert 'Warning: record "toy-0": title, summary: no de, fr translation' in "".join(warnings)
    assert len(warnings) < 10
    with catalogue.changing("ada") as change:
        for each in toys:
            change.amend(
                Record, each.id, summary="“Short” " * 600, maker="Maker " * 800, materials="Tin " * 999
            )
    assert len(publisher.open("/publish").wait().response.content) < 500_000
