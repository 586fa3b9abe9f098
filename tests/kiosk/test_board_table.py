"""Races, on a museum's picture of the board and on the one that the kiosk draws."""

import logging
import math
import re
import shutil
from itertools import combinations, pairwise

import pytest
import pyvips

from collection.design.track import Cell, track
from kiosk.devices.window import snapshot
from kiosk.render.board import Region, part, pictured_board
from kiosk.tour.players import play_to_the_end
from kiosk.tour.route import Tour
from tests.kiosk.guest import play_until, publish
from tests.kiosk.listener import Listener

# A die with one side, so that every game is the same: 1, 2, then 3 leads to 5, and 6.
EXTRAS = {
    1: 'name = "The inn", text = "Pay for your bed.", story = "inn", effects = [{ do = "pay", amount = 1 }]',
    2: 'name = "The stocks", picture = "stocks.svg"',
    3: 'effects = [{ do = "go", to = 5 }]',
}
SQUARES = ",".join(
    f"{{ number = {n}, x = {n / 10 + 0.15}, y = 0.5{', ' * (n in EXTRAS)}{EXTRAS.get(n, '')} }}"
    for n in range(1, 7)
)
PACK = f"""format = 2
id = "road"
board = "board.svg"
squares = [{SQUARES}]
[settings]
family = "race"
length = 6
dice = [1]
counters = 3
[[stories]]
id = "inn"
title = "Inns"
fact = "A fact about inns."
passages = [{{ id = "all", text = "More about inns." }}]
sources = [{{ label = "A book" }}]
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}">{}</svg>'
HALVES = '<path d="M0 0h60v80H0z" fill="#f00"/><path d="M60 0h60v80H60z" fill="#00f"/>'
RECORD = 'id = "road"\ntitle = "Road"\npack = "road"\n'
EXHIBITION = 'id = "starter"\ntitle = "Own"\nrecords = ["road"]\nlanguages = ["en", "ar"]'
COVERED = """
images = [{ id = "a", file = "board.svg", alt = "A" }, { id = "b", file = "stocks.svg", alt = "B" }]
[[notes]]
id = "cruel"
title = "Cruel pictures"
text = "They show a punishment."
behaviour = "cover"
targets = [{ kind = "image", id = "a" }, { kind = "image", id = "b" }]
"""


def road_files(record=RECORD):
    return {
        "packs/road.toml": PACK,
        "board.svg": SVG.format(120, 80, HALVES),
        "stocks.svg": SVG.format(9, 9, '<circle r="9"/>'),
        "records/road.toml": record,
        "exhibitions/starter.toml": EXHIBITION,
    }


@pytest.fixture(scope="module")
def road(starter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("road")
    publish(data := shutil.copytree(starter, folder / "data"), folder / "files", road_files())
    return data


def colours_across(guest):
    """Near the top of the board's view, at its left and its right."""
    guest.let_cards_land()
    theme, picture = guest.table.theme, snapshot(guest.kiosk.window)
    left, bottom, w, h = theme.pixels(guest.table.board.box)
    return [picture(left + round(w * share), theme.size[1] - bottom - h * 3 // 4)[:3] for share in (0.2, 0.8)]


def test_a_landing_closes_in_and_tells_of_the_square_and_the_view_comes_back(arrive, road):
    guest = arrive(road)
    table = guest.sit_down("road")
    assert "Our short game: whoever is furthest after" in guest.reads()
    play_until(guest, "held-up")
    assert table.board.squares == [1, 0]
    assert table.board.zoom > 1
    guest.let_pictures_arrive()
    assert table.board.nearest.region.w < 1
    for text in ("The inn", "Pay for your bed.", "A fact about inns.", "Source: A book"):
        assert text in guest.reads()
    guest.tap("square")
    assert "More about inns." in guest.reads()
    guest.tap("close")
    guest.wait_for_turn()
    assert (table.board.zoom, table.board.squares) == (1, [1, 1])
    assert "Pay for your bed." not in guest.reads()
    assert "2 counters" in guest.reads()
    play_to_the_end(guest, lambda _: None)
    assert table.board.squares == [6, 5]
    assert guest.offered("met:") == ["met:1", "met:2"]


def test_a_board_is_not_mirrored_and_a_touch_looks_closer_at_what_was_touched(arrive, road):
    guest = arrive(road)
    guest.sit_down("road")
    guest.tap("language:ar")
    assert colours_across(guest) == [[255, 0, 0], [0, 0, 255]]
    box = guest.table.board.box
    on_the_right = box.x + box.w / 8, box.centre[1]
    guest.wait(0.5)
    guest.finger("down", on_the_right)
    guest.lift(on_the_right)
    assert colours_across(guest) == [[0, 0, 255], [0, 0, 255]]


@pytest.mark.parametrize(
    ("needs", "table_top"),
    [
        ((), False),
        ((), True),
        (("text:2", "need:low-reach", "need:high-contrast", "need:less-motion"), False),
    ],
)
def test_eight_seats_have_no_layout_faults(arrive, road, needs, table_top):
    guest = arrive(road, table_top=table_top)
    guest.tap("start")
    guest.ask_for(*needs)
    guest.sit_down("road", "PPCCCCCC")
    for moment in ("held-up", "dice"):
        play_until(guest, moment)
        assert guest.faults() == []


def test_the_tour_walks_a_game_that_has_no_cards(arrive, road):
    stops = []
    tour = Tour(arrive(road).kiosk, lambda stop: stops.append(stop.name), brief=True)
    tour.run()
    assert tour.faults == []
    assert {"road-cards-square-1", "road-object-zoom-pack-board", "road-game-end"} <= set(stops)


def test_a_race_is_finished_with_the_keypad_from_what_was_spoken(arrive, road):
    me = Listener(arrive(road))
    me.press("choose")
    me.choose("^Just me$")
    result = me.play(lambda me, said: me.choose("^Throw the dice$") if "Your turn." in said else None)
    assert result[0] == "You win!"
    heard = "\n".join(me.everything)
    for line in ("You throw 1.", "Pay for your bed.", "A fact about inns.", "On to square 5.", "rounds left"):
        assert line in heard
    assert not re.search("[Tt]ouch|glow", heard)


def test_a_covered_board_and_square_stay_out(arrive, data, tmp_path):
    publish(data, tmp_path / "files", road_files(RECORD + COVERED))
    guest = arrive(data)
    guest.open("road")
    guest.tap("tab:cards")
    assert guest.pictures() == set()
    guest.tap("square:2")
    assert guest.at == "note"
    guest.tap("close", "play")
    guest.wait_for_turn()
    assert [255, 0, 0] not in colours_across(guest)
    assert guest.table.board.board.vignettes == ()


def test_a_damaged_board_gives_a_drawn_one_and_a_report(arrive, road, tmp_path, caplog):
    data = shutil.copytree(road, tmp_path / "data")
    for file in data.rglob("*.svg"):
        if "M60 0h60" in file.read_text():
            file.unlink()
            file.write_text("damaged")
    guest = arrive(data)
    assert guest.sit_down("road").exhibit.board_picture is None
    assert [255, 0, 0] not in colours_across(guest)
    assert [each.levelno for each in caplog.records if "without a file" in each.message] == [logging.WARNING]
    caplog.clear()


@pytest.mark.parametrize("name", ["board.svg", "board.tif"])
def test_a_close_view_is_sharp_and_in_the_right_place(tmp_path, name):
    (tmp_path / "board.svg").write_text(SVG.format(120, 80, HALVES))
    scan = pyvips.Image.svgload(str(tmp_path / "board.svg"), scale=20)
    scan.tiffsave(str(tmp_path / "board.tif"), tile=True, pyramid=True, compression="deflate")
    pixels = part(pictured_board(tmp_path / name, [(0.5, 0.5)] * 2), Region(0.475, 0.3, 0.1, 0.1), 240)
    assert next(iter(pixels))[: 4 * 240 : 4] == b"\xff" * 60 + b"\0" * 180


@pytest.mark.parametrize("is_grid", [False, True])
@pytest.mark.parametrize("length", [1, 2, 5, 9, 12, 30, 63, 100, 131, 500])
def test_a_drawn_track_is_unbroken_and_never_crosses_itself(length, is_grid):
    drawn = track([Cell(str(n)) for n in range(length + 1)], is_grid, "#224466")
    assert len(drawn.centres) == length + 1
    assert all(50 < x < drawn.width - 50 and 50 < y < drawn.height - 50 for x, y in drawn.centres)
    assert max(math.dist(*pair) for pair in pairwise(drawn.centres)) < 125
    assert min(math.dist(*pair) for pair in combinations(drawn.centres, 2)) > 95
