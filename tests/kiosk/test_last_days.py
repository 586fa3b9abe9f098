"""A running kiosk meets midnight, and credits its funders."""

import time
from datetime import date, datetime
from io import BytesIO

import pytest

from collection.fleet.enrolment import Fleet
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from kiosk.screens.search.filters import finder_for
from tests.catalogue.workshop import FILES, SVG, revise, write
from tests.funders import funders
from tests.kiosk.guest import plain
from tests.kiosk.stations import open_gallery
from tests.studio.browsing import serving

LAST = date(2999, 3, 31)
EVENING, MIDNIGHT = datetime(2999, 3, 31, 23, 59), datetime(2999, 4, 1)


@pytest.fixture
def museum(tmp_path):
    with open_catalogue(tmp_path / "studio", starter=write(tmp_path / "files", FILES)) as catalogue:
        yield catalogue


def test_an_enrolled_kiosk_keeps_to_its_dates_with_no_network_and_no_battery(
    museum, window, textures, tmp_path
):
    revise(museum, Exhibition, "toys", closes=LAST, priority=2)
    spring = {"opens": date(2999, 4, 3), "closes": date(2999, 4, 4)}
    revise(museum, Exhibition, "spring", title="Spring", records=["top"], **spring)
    publish(museum)
    data, fleet = tmp_path / "kiosk", Fleet(museum)
    with serving(museum) as (_, address):
        studio = {"address": address, "token": fleet.enrol("Door")[1]}
        with open_gallery(window, data, textures, studio=studio) as gallery:
            gallery.services.tasks = [each for each in gallery.services.tasks if each.name != "Starter"]
            gallery.now = EVENING
            gallery.do_tasks()
            gallery.guest.tap("start")
            assert "Café top" in gallery.reads()
            gallery.now = MIDNIGHT  # in mid-visit, and no task runs
            gallery.step(0)
            assert plain(gallery.reads()).split("\n") == ["Spring", "This exhibition opens on 3 April 2999."]
            gallery.do_tasks()
    assert fleet.kiosks()[0].error == "“Toys” has closed, so a notice is shown."
    with open_gallery(window, data, textures) as gallery:  # whose clock has gone back by centuries
        assert "This exhibition opens" in gallery.reads()
        assert "it has already been 1 April 2999" in gallery.services.reporter.news().error
        gallery.now = datetime(2999, 4, 3)
        gallery.wait(1)
        assert gallery.station.kiosk.release.shown == "spring"
        gallery.now = datetime(2999, 4, 5)
        gallery.wait(1)
        assert gallery.reads().split("\n") == [
            "Toys",
            "This exhibition has closed.",
            "Cette exposition est terminée.",
        ]


@pytest.mark.slow
def test_a_publish_undoes_a_clock_that_ran_ahead(museum, window, textures):
    revise(museum, Exhibition, "toys", closes=LAST)
    publish(museum)
    with open_gallery(window, museum.folder, textures) as gallery:
        for gallery.now in (MIDNIGHT, datetime.now()):
            gallery.do_tasks()
            assert "has closed" in gallery.reads()
        time.sleep(1)  # a release's time is in whole seconds
        revise(museum, Record, "top", title="Peg top")
        publish(museum)
        gallery.do_tasks()
        assert (gallery.station.kiosk.release.shown, gallery.station.diary.fault) == ("toys", "")


def test_midnight_takes_a_loan_and_a_scan_from_under_a_visitor(museum, window, textures, caplog):
    scan = museum.media.take(BytesIO(f"{SVG}<!-- scan -->".encode()))
    cards = [{"id": f"c{n}", "name": f"Card {n}", "copies": 4, "picture": scan} for n in range(6)]
    revise(museum, Pack, "animals", cards=cards, rights={"until": LAST})
    others = [f"r{n}" for n in range(12)]
    for id in others:
        revise(museum, Record, id, title=f"Hoop {id}")
    revise(museum, Record, "zebra", title="Zebra", pack="animals", lent_until=date(2999, 4, 1))
    revise(museum, Exhibition, "toys", records=["zebra", "top", *others])
    publish(museum)
    with open_gallery(window, museum.folder, textures) as gallery:
        guest, gallery.now = gallery.guest, EVENING
        guest.sit_down("top")
        guest.wait_for_turn()
        match = guest.visit.matches["top"]
        assert scan in repr(guest.faces())
        gallery.now = MIDNIGHT
        gallery.step(0)
        guest.wait_for_turn()
        assert (guest.visit.route.name, guest.visit.matches["top"]) == ("table", match)
        assert "Card" in repr(guest.faces())
        assert scan not in repr(guest.faces())
        guest.open("zebra")
        gallery.now = datetime(2999, 4, 2)
        gallery.step(0)
        assert guest.visit.route.name == "home"
        assert "Zebra" not in guest.reads()
        finder = finder_for(gallery.host)
        while not finder.read_on():
            pass
        assert finder.head.games == ("top",)  # which the attract screen plays
        assert [[finder.records[at] for at in finder.find(e, [])] for e in ("zebra", "r11")] == [[], ["r11"]]
    assert [each.message for each in caplog.records if each.name.startswith("kiosk")] == []


def test_funders_take_turns_and_are_named_in_speech_and_large_text(museum, arrive):
    made = funders(museum, 14)
    revise(museum, Exhibition, "toys", funders=made)
    publish(museum)
    guest, seen = arrive(museum.folder, "fr"), set()
    for _ in range(3):
        guest.kiosk.step(8)
        seen |= {path.name for path in guest.pictures()}
        assert guest.faults() == []
    assert seen >= {made[0]["versions"][0]["file"], *(each["logo"] for each in made[3:])}
    assert made[0]["logo"] not in seen
    guest.tap("start")
    for needs in ((), ("text:2",)):
        guest.ask_for(*needs)
        guest.tap("credits")
        spoken = set()
        while spoken.update(guest.kiosk.stage.surfaces[-2].spoken()) or guest.offered("next"):
            assert guest.faults() == []
            guest.tap("next")
        assert spoken >= {each["name"] for each in made}
        guest.tap("close")
