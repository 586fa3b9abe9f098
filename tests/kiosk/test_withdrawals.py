"""A publisher withdraws something in her browser, and an enrolled kiosk takes it down."""

from io import BytesIO

import pytest

from collection.backups import erasing
from collection.backups.writing import back_up
from collection.fleet.enrolment import Fleet
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.publishing.usb_stick import copy_to_stick
from collection.publishing.withdrawing import withdraw
from collection.releases.signatures import studio_key
from collection.studio.accounts import Register
from tests.bytes_in import found_in
from tests.catalogue.workshop import FILES, SVG, revise, write
from tests.commands import run_here
from tests.kiosk.stations import open_gallery
from tests.releases.test_choosing import COVERED, SECRET
from tests.releases.test_erasing import ID, fill
from tests.studio.browsing import chromium, new_page, press, serious_faults, serving, sign_in
from tests.studio.conftest import cheap_hashes
from tests.studio.curator import PASSWORD, add_accounts

__all__ = ["cheap_hashes", "chromium"]


@pytest.fixture
def museum(tmp_path):
    with open_catalogue(tmp_path / "studio", starter=write(tmp_path / "files", FILES)) as catalogue:
        revise(catalogue, Record, "talk", title="Wombat talks", number="W.1", **COVERED)
        revise(catalogue, Record, "hoop", title="Hoop", description=SECRET)
        revise(catalogue, Exhibition, "toys", records=["top", "talk", "hoop"])
        revise(catalogue, Exhibition, "school", title="School", records=["talk", "hoop"], priority=-1)
        publish(catalogue)
        yield catalogue


@pytest.fixture
def gallery(museum, window, textures, tmp_path, caplog):
    with serving(museum) as (_, address):
        studio = {"address": address, "token": Fleet(museum).enrol("Door")[1]}
        with open_gallery(window, tmp_path / "kiosk", textures, studio=studio) as opened:
            opened.services.tasks = [each for each in opened.services.tasks if each.name != "Starter"]
            opened.address = address
            opened.do_tasks()
            caplog.clear()
            yield opened
    assert [each.message for each in caplog.get_records("call") if each.name.startswith("kiosk")] == []


def hear(gallery):
    """No release is fetched."""
    [task] = (each for each in gallery.services.tasks if each.name == "Withdrawals")
    task.run()
    assert max(task.pause() for _ in range(100)) < 45
    gallery.step(0)


@pytest.mark.slow
def test_it_reaches_a_visitor_and_a_lesson_on_an_older_release(museum, gallery):
    scan = museum.media.take(BytesIO(f"{SVG}<!-- scan -->".encode()))
    cards = [{"id": f"c{n}", "name": f"Card {n}", "copies": 4, "picture": scan} for n in range(6)]
    revise(museum, Pack, "animals", cards=cards)
    publish(museum)
    gallery.do_tasks()
    guest = gallery.guest
    guest.sit_down("top")
    match = guest.visit.matches["top"]
    assert scan in repr(guest.faces())
    withdraw(museum, "top", scan, author="ada")
    hear(gallery)
    guest.wait_for_turn()
    assert (guest.table.game, scan in repr(guest.faces())) == (match.game, False)

    gallery.station.begin_lesson("school", 60)
    revise(museum, Exhibition, "school", records=[])
    publish(museum)
    gallery.do_tasks()
    assert gallery.release.shown == "school"
    assert "school" not in gallery.station.keeper.latest.exhibitions
    guest.open("hoop")
    [cover] = gallery.host.view.notes("hoop", "en")
    gallery.host.lift(cover, True)
    gallery.step(0)
    guest.tap("tab:details")
    assert "cruel rhyme" in guest.reads()
    withdraw(museum, "talk", author="ada")
    hear(gallery)
    assert [each in guest.reads() for each in ("Hoop", "Not shown", "cruel", "Wombat")] == [1, 1, 0, 0]
    withdraw(museum, "hoop", author="ada")
    hear(gallery)
    assert "This screen is resting" in gallery.reads()


@pytest.mark.slow
def test_from_the_publishers_browser_to_the_screen(museum, gallery, chromium):
    add_accounts(museum)
    gallery.guest.open("talk")
    page = sign_in(new_page(chromium, gallery.address), "publisher")
    page.goto("/records/talk")
    press(page, "Withdraw now", "link")
    assert serious_faults(page) == []
    page.get_by_text("Withdraw this record", exact=True).click()
    press(page, "Yes, withdraw this record")
    assert "1 kiosk has not yet heard" in page.inner_text("main")
    assert serious_faults(page) == []
    assert "Wombat" in gallery.reads()
    hear(gallery)
    assert (gallery.guest.at, "Wombat" in gallery.reads()) == ("home", False)
    gallery.do_tasks()
    press(page, "Look again", "link")
    assert "Every enrolled kiosk has heard" in page.inner_text("main")
    page.goto("/releases")
    press(page, "Put back release 2")
    gallery.host.reset()
    gallery.wait(3)
    gallery.do_tasks()
    gallery.guest.tap("start")
    assert ["Hoop" in gallery.reads(), "Wombat" in gallery.reads()] == [True, False]


@pytest.mark.slow
def test_from_the_administrators_browser_to_every_byte_of_the_kiosk(museum, gallery, chromium, tmp_path):
    data, guest = tmp_path / "kiosk", gallery.guest
    add_accounts(museum)
    Register(museum).add("keeper", "The keeper", "administrator", PASSWORD)
    markers = "quokka", *(name[:64] for name in fill(museum, tmp_path / "given"))
    for title in ("One", "Two"):  # so that the kiosk holds an earlier release too
        revise(museum, Record, "r5", title=title)
        publish(museum)
        gallery.do_tasks()
    guest.open(ID)
    gallery.wait(2)
    gallery.host.reset()
    gallery.step(0)
    gallery.services._writing.run()
    assert {each.partition("/")[0] for each in found_in(data, *markers)} == {"releases", "station"}
    backup = back_up(museum)[0]

    publisher = sign_in(new_page(chromium, gallery.address), "publisher")
    assert publisher.goto(f"/records/{ID}/erase").status == 403
    assert run_here(museum.folder, "withdraw", "I.9", "--erase", "--yes").returncode == 0
    withdraw(museum, ID, author="ada")
    page = sign_in(new_page(chromium, gallery.address), "keeper")
    page.goto("/withdrawals")
    press(page, "Erase", "link")
    for typed in ("yes", "I.7"):
        assert (ID in museum.ids(Record), serious_faults(page)) == (True, [])
        page.get_by_label("To confirm, type I.7").fill(typed)
        press(page, "Erase for good")
    assert [each in page.inner_text("main") for each in ("I.7 was erased by The keeper", backup.name)] == [
        1,
        1,
    ]
    assert serious_faults(page) == []
    assert found_in(museum.folder, *markers) == [f"backups/{backup.name}"]
    hear(gallery)
    gallery.services._eraser.run()
    assert {each.partition("/")[0] for each in found_in(data, *markers)} == {"releases"}
    for _ in range(2):
        gallery.do_tasks()
    assert (found_in(data, *markers), gallery.faults()) == ([], "")
    assert found_in(museum.folder, *markers) == [f"backups/{backup.name}"]
    for url in ("/withdrawals", "/releases", "/imports", "/visits", "/visits/report", "/records/r0/history"):
        assert (page.goto(url).status, "quokka" in page.content().lower()) == (200, False), url


@pytest.mark.slow
def test_it_reaches_a_kiosks_own_starter(window, textures, tmp_path):
    files = FILES | {"records/hoop.toml": 'title = "Quokka hoop"'}
    files["exhibitions/toys.toml"] = 'title = "Toys"\nrecords = ["top", "hoop"]'
    starter, data, stick = write(tmp_path / "files", files), tmp_path / "kiosk", tmp_path / "usb"
    with (
        open_catalogue(data, starter=starter),
        open_catalogue(tmp_path / "studio", starter=starter) as museum,
    ):
        erasing.erase(museum, "hoop", author="ada")
    stick.mkdir()
    copy_to_stick(museum.folder, stick)
    assert "catalogue.sqlite" in found_in(data, "quokka")
    with open_gallery(window, data, textures, studio={"key": studio_key(museum.folder)}) as gallery:
        for _ in range(2):
            gallery.do_tasks()
        assert (found_in(data, "quokka"), gallery.faults(), gallery.release.number) == ([], "", 2)
