"""The Fleet and Visits pages, as a curator uses them."""

import csv
import io
import tomllib
from datetime import date
from zipfile import ZipFile

import pytest

from collection.fleet.enrolment import Fleet
from collection.releases.holdings import STICK_FOLDER
from collection.releases.reader import current_release
from collection.releases.signatures import fingerprint
from collection.updates.connection import Server, TokenRefused
from collection.updates.fetching import fetch_release
from collection.updates.reporting import send_report
from collection.updates.trust import Trust
from tests.fleet.gallery import a_visit, report, shown
from tests.studio.curator import AWKWARD, photograph, words

on_sqlite = pytest.mark.parametrize("studio", ["sqlite"], indirect=True)


def cards(curator, query=""):
    return [words(card) for card in curator.open(f"/fleet{query}").page.xpath("//ul[@class='kiosks']/li")]


def test_a_kiosk_s_life_from_enrolment_to_removal(studio, catalogue, publisher):
    def pasted():
        assert publisher.response.headers["cache-control"] == "no-store"
        settings = tomllib.loads(publisher.page.find(".//pre").text)["studio"]
        assert settings["address"] == "http://testserver"
        return Server(studio[2], settings["token"], timeout=300)

    publisher.open("/fleet").follow("Enrol a kiosk").fill({"Name": AWKWARD}).press("Make its token")
    first = pasted()
    assert first.token not in publisher.follow("I have copied them").response.text
    assert "Not yet heard from" in publisher.text
    assert send_report(first, report(screenshot=photograph(), batches=[a_visit()])).exhibition is None
    publisher.open("/fleet").follow(AWKWARD).save({"Name": "Door", "Exhibition": "Games"})
    assert "Will show Games" in publisher.text
    picture = publisher.client.get(publisher.page.xpath("//main//img/@src")[0])
    assert picture.content.startswith(b"\xff\xd8")
    answer = send_report(first, report())
    assert (answer.name, answer.exhibition) == ("Door", "games")

    publisher.press("Yes, revoke its token")
    with pytest.raises(TokenRefused):
        send_report(first, report())
    publisher.press("Yes, make a new token")
    second = pasted()
    assert send_report(second, report()).name == "Door"
    publisher.follow("I have copied them").press("Yes, remove this kiosk")
    with pytest.raises(TokenRefused):
        send_report(second, report())
    assert cards(publisher) == []
    assert "Door (removed) 1" in publisher.open("/visits").text


@on_sqlite
@pytest.mark.parametrize("name", [" ", "door ", "a\x00b", "x" * 81])
def test_a_name_must_tell_kiosks_apart(enrol, publisher, name):
    enrol("Door")
    publisher.open("/fleet/_new")
    refused = publisher.client.post("/fleet/_new", data={"csrf": publisher.token, "name": name})
    assert (refused.status_code, 'role="alert"' in refused.text, len(cards(publisher))) == (422, True, 1)


@on_sqlite
def test_the_fleet_page_shows_what_needs_attention_and_assigns_several(catalogue, enrol, publisher):
    current = current_release(catalogue.folder).manifest_hash
    reports = {
        "Room 1": report(state="in-use", manifest=current),
        "Room 2": report(state="asleep", manifest="0" * 64),  # its own starter, which is also number 1
        "Room 10": report(manifest=current, error=AWKWARD),
        "Room 11": report(manifest=current, declined_format=True),
        "Room 12": report(release=None),
    }
    for name, sent in reports.items():
        send_report(enrol(name), sent)
    said = ["In use", "Release 1 Behind", AWKWARD, "newer format", "Out of service"]
    everything = cards(publisher)
    assert [each in card for each, card in zip(said, everything, strict=True)] == [True] * 5
    assert ["Behind" in card for card in everything] == [False, True, False, False, False]
    assert [len(cards(publisher, query)) for query in ("?show=attention", "?show=idle", "?q=ROOM+1")] == [
        4,
        3,
        4,
    ]

    ticked = publisher.open("/fleet").page.xpath("//input[@name='kiosks']/@value")[:2]
    for exhibition, status in (("games", 200), ("unpublished", 422)):
        form = {"csrf": publisher.token, "kiosks": ticked, "exhibition": exhibition}
        assert publisher.client.post("/fleet", data=form).status_code == status
    assert [kiosk.assigned for kiosk in Fleet(catalogue).kiosks()] == ["games", "games", "", "", ""]


@on_sqlite
def test_the_download_for_a_stick_updates_a_kiosk(catalogue, publisher, kiosk, tmp_path):
    publisher.open("/fleet").follow("USB stick").follow("Download release")
    ZipFile(io.BytesIO(publisher.response.content)).extractall(tmp_path / "stick")
    fetch_release(tmp_path / "stick" / STICK_FOLDER, kiosk)
    assert shown(kiosk) == shown(catalogue.folder)
    assert all(
        fingerprint(Trust(kiosk).key) in publisher.open(each).text for each in ("/fleet", "/fleet/_stick")
    )


def test_visits_are_charted_filtered_and_exported(enrol, publisher):
    def day(number):
        return date(2030, 3, number)

    visits = [a_visit(day(1), 10), a_visit(day(3), 10), a_visit(day(3), 19), a_visit(day(4))]
    send_report(enrol("=Door"), report(batches=visits))
    send_report(enrol("Window"), report(batches=[a_visit(day(2), record="@gone")]))
    publisher.open("/visits").fill({"From": "2030-03-01", "To": "2030-03-03"}).press("Show")
    figures = [words(each) for each in publisher.page.xpath("//dl[@class='figures']//dd")]
    assert figures == ["4", "1 min 35 s", "8", "8", "4", "4"]
    bars = publisher.page.xpath("(//svg[@role='img'])[1]/rect")
    assert [(words(bar), float(bar.get("height"))) for bar in bars] == [
        ("Friday 1 March 2030: 1 visit", 85),
        ("Saturday 2 March 2030: 1 visit", 85),
        ("Sunday 3 March 2030: 2 visits", 170),
    ]
    for row in (
        "Less used languages 4",
        "Café top 6 @gone 2",
        "Café top 8 4",
        "=Door 3 Window 1",
        "19:00 to 20:00",
    ):
        assert row in publisher.text

    publisher.fill({"Kiosk": "=Door"}).press("Download as CSV")
    rows = list(csv.reader(io.StringIO(publisher.response.content.decode("utf-8-sig"))))
    assert rows[0] == ["Day", "Hour", "Kiosk", "Measure", "Subject", "Title", "Amount", "What was counted"]
    assert [
        "2030-03-03",
        "19",
        "'=Door",
        "games_started",
        "animals",
        "Café top",
        "2",
        "Games started",
    ] in rows
    assert len(rows) == 1 + 3 * 6
    assert "March 2030: 5 visits" in publisher.open("/visits?first=2030-01-01&last=2030-12-31").text
    assert "French 5" in publisher.text
    assert "French" not in publisher.fill({"Kiosk": "=Door"}).press("Show").text

    send_report(enrol("Stairs"), report(batches=[a_visit(day(4)) for _ in range(4)]))
    everything = publisher.open("/visits/counts.csv?first=2030-03-03&last=2030-03-04").response.text
    assert [row[:7] for row in csv.reader(io.StringIO(everything)) if row[3] == "languages"] == [
        ["2030-03-03", "", "", "languages", "", "Less used languages", "2"],
        ["2030-03-04", "", "", "languages", "fr", "French", "5"],
    ]
