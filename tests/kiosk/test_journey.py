import gc
import weakref
from random import Random

import pytest

from kiosk.devices.window import snapshot
from kiosk.screens.attract import Attract
from kiosk.screens.object import ObjectScreen
from kiosk.tables.rummy import RummyTable
from kiosk.tables.zones import Zone
from kiosk.tour import inspection
from kiosk.visit.state import Visit
from tests.kiosk.guest import JAQUES, PUNCH, RABBIT, SNAP, WOODLAND


@pytest.mark.parametrize(("record", "move"), [(PUNCH, "stack"), (RABBIT, "pile:0"), (SNAP, "pile:0")])
def test_the_fourth_touch_is_the_first_move(guest, record, move):
    guest.tap("start", f"object:{record}", "play")
    guest.wait_for_turn()
    guest.tap(move)
    assert guest.table.game.move_number == 1


def test_watching_the_computers_does_not_count_as_idle(guest):
    table = guest.sit_down(PUNCH)
    guest.tap("stack", "hand:0", "discard")
    guest.kiosk._idle._allowed = 1  # second, which is less than the computer's turn takes
    watched = 0
    while table.is_busy and guest.at == "table":
        guest.wait(0.25)
        watched += 0.25
    assert (guest.at, watched > 2) == ("table", True)
    guest.wait(2)
    assert guest.at == "idle"


def test_the_label_is_complete(guest):
    guest.open(PUNCH)
    for fact in ("Punch and Judy", "Pepys Games", "England", "1955–1965", "Museum number B.259:1-1996"):
        assert fact in guest.reads()


def test_a_related_object_opens_and_a_bare_reference_does_not(guest):
    guest.open(RABBIT)
    guest.tap("tab:related", "next")
    assert "Misc. 477-1980" in guest.reads()
    assert not [key for key in guest.offered("related:") if "477" in guest.control(key).name]
    guest.tap("previous", f"related:{PUNCH}")
    assert guest.visit.route.record == PUNCH
    guest.tap("back")
    assert guest.visit.route[1:] == (RABBIT, "related")


def test_a_picture_zooms_by_pinch_and_by_button_within_limits(guest):
    guest.open(RABBIT)
    guest.tap("tab:details", "zoom:scene")
    zoom = guest.control("picture")
    guest.let_pictures_arrive()
    whole = snapshot(guest.kiosk.window).crop(700, 300, 400, 300).copy_memory()
    guest.pinch("picture", 100, 200)
    assert zoom.zoom == pytest.approx(2, abs=0.01)
    assert (snapshot(guest.kiosk.window).crop(700, 300, 400, 300) - whole).abs().avg() > 10
    guest.tap(*["zoom-in"] * 5)
    assert zoom.zoom == 5
    guest.tap(*["zoom-out"] * 5)
    assert (snapshot(guest.kiosk.window).crop(700, 300, 400, 300) - whole).abs().max() == 0


def test_a_swipe_turns_the_page(guest):
    guest.open(PUNCH)
    guest.tap("tab:rules")
    guest.slide((1500, 500), (1000, 520))
    assert "2 of " in guest.reads()


def test_changing_language_keeps_the_page_and_mirrors_all_but_the_language_button(guest):
    guest.open(RABBIT)
    guest.tap("tab:cards", "next")
    cards, theme = guest.offered("card:"), guest.kiosk.host.theme
    before = {key: theme.pixels(guest.control(key).area)[0] for key in ("play", "languages")}
    guest.read_in("ar")
    theme = guest.kiosk.host.theme
    assert guest.offered("card:") == cards
    assert theme.pixels(guest.control("languages").area)[0] == before["languages"]
    assert theme.pixels(guest.control("play").area)[0] > 960 > before["play"]


@pytest.mark.parametrize("record", [PUNCH, RABBIT, WOODLAND, SNAP])
@pytest.mark.sampled("woodland-snap")
def test_changing_language_in_mid_game_keeps_the_game(guest, record):
    before = guest.sit_down(record)
    offered, view = guest.offered(), before.game.view(0)
    guest.read_in("ar")
    assert guest.table.game.view(0) == view
    assert guest.offered() == offered
    assert [text.text for text in inspection.texts(guest.table) if text.text.language != "ar"] == []


def test_an_idle_kiosk_counts_down_as_often_as_needed_and_then_drops_the_visit(guest):
    guest.sit_down(PUNCH)
    guest.read_in("ar")
    guest.tap("sound")
    for _ in range(3):
        guest.wait(59)
        assert guest.at == "table"
        guest.wait(20)
        assert guest.at == "idle"
        guest.tap("stay")
    guest.wait(81)
    assert guest.at == "attract"
    assert (guest.visit.language, guest.visit.sound, guest.visit.matches) == ("en", Visit.sound, {})


def test_long_text_gets_longer_before_the_countdown(guest):
    guest.open(PUNCH)
    guest.tap("tab:rules", "next")  # past the three pictures
    guest.wait(100)
    assert guest.at == "object"
    for _ in range(40):
        if guest.at != "attract":
            guest.wait(5)
    assert guest.at == "attract"


def test_sounds_play_until_they_are_switched_off(guest, monkeypatch):
    sounds, played = guest.kiosk.host.sounds, []
    play = sounds.play
    monkeypatch.setattr(sounds, "play", lambda name, volume: (played.append(name), play(name, volume)))
    guest.wait(10)
    assert played == []
    guest.sit_down(PUNCH)
    guest.tap("stack")
    assert played[-2:] == ["deal", "card"]
    assert sounds._loaded["card"] is not None
    played.clear()
    guest.tap("sound", "hand:0", "discard")
    assert played == []


def broken(*_):
    raise RuntimeError("a fault")


@pytest.mark.parametrize(
    ("owner", "method", "touches"),
    [
        (ObjectScreen, "_label", []),
        (RummyTable, "hint", ["play", "hint"]),
        (RummyTable, "animate", ["play", "stack"]),
    ],
)
def test_an_exception_is_logged_and_leads_to_the_attract_screen(
    guest, monkeypatch, caplog, owner, method, touches
):
    guest.read_in("ar")
    monkeypatch.setattr(owner, method, broken)
    guest.open(PUNCH)
    for key in touches:
        guest.wait_for_turn()
        guest.tap(key)
    assert (guest.at, guest.visit.language) == ("attract", "en")
    assert "RuntimeError: a fault" in caplog.text
    caplog.clear()
    guest.tap("start")
    assert guest.at == "home"


def test_a_fault_in_the_attract_game_is_logged_once(guest, monkeypatch, caplog):
    monkeypatch.setattr(Attract, "_flourish", broken)
    guest.wait(30)
    assert caplog.text.count("RuntimeError: a fault") == 1
    caplog.clear()
    guest.tap("start")
    assert guest.at == "home"


def test_discarded_screens_are_freed(guest):
    left = [weakref.ref(guest.kiosk.screen)]
    for record in (PUNCH, RABBIT, JAQUES, SNAP):
        guest.sit_down(record)
        guest.tap("rules")
        left += map(weakref.ref, guest.kiosk.stage.surfaces)
    guest.tap("home")
    guest.wait(1)
    gc.collect()
    assert [reference() for reference in left if reference()] == []


@pytest.mark.parametrize("table_top", [False, True])
@pytest.mark.parametrize(
    ("record", "seats"), [(PUNCH, "PPC"), (RABBIT, "PCP"), (JAQUES, "PPC"), (SNAP, "PCP")]
)
@pytest.mark.sampled("punch-and-judy-PPC-False")
def test_a_crowd_of_careless_fingers_breaks_nothing(arrive, record, seats, table_top):
    guest, rng, down = arrive(table_top=table_top), Random(record), {}
    game = guest.sit_down(record, seats).game
    for _ in range(400):
        keys = [
            key
            for key in guest.offered()
            if key not in ("home", "back", "rules", "cards", "languages", "access")
        ]
        keys += 4 * [key for key in keys if key.startswith(("ask:", "player:", "hold:", "close"))]
        finger, point = rng.randrange(3), guest.control(rng.choice(keys)).area.centre
        if finger not in down:
            down[finger] = point
            guest.finger("down", point, finger)
        elif rng.random() < 0.2:
            down[finger] = point
            guest.finger("move", point, finger)
        else:
            guest.finger("up", down.pop(finger), finger)
        guest.wait(0.25)
    assert game.move_number > 0


@pytest.mark.slow
@pytest.mark.parametrize("when", ["before", "in mid-visit"])
def test_play_goes_on_when_every_picture_has_gone(arrive, data, caplog, when):
    guest = arrive(data, afresh=True)
    if when != "before":
        guest.open(PUNCH)
        guest.tap("tab:cards")
    release = guest.kiosk.release
    for path in (each for each in release.hashes if each.startswith("media/")):
        release.file(path).unlink()
    guest.sit_down(PUNCH)
    guest.tap("stack")
    guest.let_cards_land()
    assert all(sprite._texture for sprite in guest.table.zones[Zone("hand", 0)])
    assert guest.open_cards(0) == guest.dealt(0)
    assert "Carrying on without a file" in caplog.text
    assert "starting again" not in caplog.text
    caplog.clear()
