"""The access panel, by touch."""

import pytest

from collection.design.colour import channels
from kiosk.devices.window import snapshot
from kiosk.render.colour import FOCUS
from kiosk.tables.zones import Zone
from kiosk.tour import inspection
from kiosk.tour.players import play_to_the_end
from kiosk.widgets.needs import Needs
from tests.kiosk.guest import JAQUES, PUNCH, RABBIT, SNAP, plain

EVERYTHING = (
    *("need:high-contrast", "need:less-motion", "need:more-time", "need:read-aloud", "volume:up"),
    *("need:low-reach", "text:2"),
)


def height_of(guest, words):
    shown = inspection.texts(guest.kiosk.stage.surfaces[-2])
    return next(text.ink.h for text in shown if text.text == words)


@pytest.mark.parametrize("record", [PUNCH, RABBIT, JAQUES, SNAP])
@pytest.mark.sampled("little-grey-rabbit")
def test_every_need_can_be_met_in_mid_game_and_the_game_finished(guest, record):
    game = guest.sit_down(record).game
    view = game.view(0)
    guest.ask_for(*EVERYTHING)
    assert guest.table.game.view(0) == view
    seen = set()

    def look(moment):
        if moment not in seen:
            seen.add(moment)
            assert guest.faults() == []

    play_to_the_end(guest, look)
    assert guest.at == "end"
    assert game.winners is not None


def test_all_of_it_resets_with_the_visit(guest):
    guest.key("next")
    guest.ask_for(*EVERYTHING)
    assert guest.kiosk.host.volume == 0.8
    for _ in range(40):
        guest.kiosk.step(10)
    assert guest.at == "attract"
    assert (guest.visit.needs, guest.kiosk.host.volume) == (Needs(), 0.6)


def test_text_really_doubles(guest):
    guest.tap("access")
    usual = height_of(guest, "Text size")
    guest.tap("text:2")
    assert height_of(guest, "Text size") == pytest.approx(2 * usual, abs=2)


def test_large_text_loses_no_words_and_lifts_no_cover(guest):
    def rules():
        guest.open(PUNCH)
        guest.tap("tab:rules")
        guest.rewind()
        pages = [guest.reads()]
        while "next" in guest.offered():
            guest.tap("next")
            pages.append(guest.reads())
        return set("\n".join(pages).split())

    guest.open(PUNCH)
    guest.tap("tab:rules")
    label = {
        w
        for text in inspection.texts(guest.kiosk.screen)
        if text.box.end < 620
        for w in plain(text.text).split()
    }
    label |= {word for key in guest.offered("note:") for word in guest.control(key).name.split()}
    usual = rules()
    guest.ask_for("text:2")
    large = rules()
    assert usual - large <= label  # which the first tab gives
    assert "Crow" not in large


def test_high_contrast_is_black_and_white_on_the_screen(guest):
    guest.ask_for("need:high-contrast")
    picture = snapshot(guest.kiosk.window)
    heading, page, bar = (picture(5, y) for y in (5, 540, 1075))
    assert (heading, page, bar) == ([0] * 3, [255] * 3, [0] * 3)


def test_with_less_motion_no_card_travels(guest):
    for needs, travels in (((), True), (("need:less-motion",), False)):
        guest.ask_for(*needs)
        table = guest.sit_down(PUNCH)
        guest.let_cards_land()
        guest.tap("stack")
        assert table.cards.are_moving == travels


def test_more_time_puts_off_the_countdown_and_makes_snap_wait(guest):
    table = guest.sit_down(SNAP)
    guest.ask_for("need:more-time")
    guest.tap("pile:0")
    guest.wait_until(lambda: "go-on" in guest.offered())
    moves = table.game.move_number
    for _ in range(29):
        guest.kiosk.step(10)
    assert (guest.at, table.game.move_number) == ("table", moves)


@pytest.mark.parametrize("needs", [["need:low-reach"], ["text:2"], ["need:low-reach", "text:2"]])
def test_large_text_and_low_reach_keep_the_table_and_its_large_cards(guest, needs):
    def card_width():
        return guest.table.zones[Zone("hand", 0)][0].goal.w

    guest.sit_down(PUNCH)
    usual = card_width()
    guest.ask_for(*needs)
    assert card_width() == usual
    assert "Punch" in guest.reads()
    assert guest.faults() == []
    guest.tap("above:stack" if "need:low-reach" in needs else "stack")
    assert len(guest.dealt(0)) == 8


def test_the_focus_ring_is_drawn_until_a_finger_takes_over(guest):
    guest.key("choose", "next")
    x, y = guest.kiosk.focus.control.area.centre[0], guest.kiosk.focus.control.area.y - 7
    ring = [round(255 * each) for each in channels(FOCUS)]
    assert snapshot(guest.kiosk.window)(round(x), round(y)) == ring
    guest.slide((900, 20), (900, 20))
    assert snapshot(guest.kiosk.window)(round(x), round(y)) != ring


def test_a_zoomed_picture_can_be_crossed_without_dragging(guest):
    guest.open(PUNCH)
    guest.tap("tab:details", "zoom:scene")
    corners = set()
    for _ in range(9):
        guest.tap("zoom-move")
        corners.add(guest.control("picture").corner)
    assert corners >= {(0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5)}


def test_on_a_small_screen_the_tour_objects_and_touches_are_forgiven(arrive):
    guest = arrive(inches=14)
    guest.tap("start")
    assert "the control “Access” is too small to touch: 11.6 mm" in guest.faults()
    button = guest.control("access").area
    point = button.centre[0], button.y - 5
    guest.slide(point, point)
    assert guest.at == "access"


def test_credits_say_which_languages_are_model_translated(guest):
    guest.tap("start", "credits")
    assert "model-translated" in guest.reads()
    assert "Welsh, French, Spanish, Polish, Arabic, Bangla" in guest.reads()


def test_the_way_into_low_reach_is_itself_low(guest):
    for key in ("access", "need:low-reach"):
        assert guest.control(key).area.y > 540
        guest.tap(key)


def test_in_large_text_a_stand_in_is_not_pictured_under_the_notes_title(guest):
    guest.ask_for("text:2")
    guest.open(PUNCH)
    guest.tap("tab:cards", "stand-in:racist-character")
    sheet = guest.kiosk.stage.surfaces[-2]
    while "Our stand-in: The Doctor" not in guest.reads():
        assert not inspection.faces(sheet)
        guest.tap("next")
    assert [face.name for face in inspection.faces(sheet)] == ["The Doctor"]


def test_a_stand_in_is_still_marked_when_cards_go_by_name(guest):
    guest.ask_for("need:read-aloud")
    guest.sit_down(PUNCH)
    guest.tap("stack")
    doctor = guest.control(f"hand:{guest.table.game.view(0).hand.index('jim-crow')}")
    assert doctor.name == "The Doctor"
    assert "Stand-in" in doctor.detail
