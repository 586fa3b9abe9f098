"""A race, made through the forms and in Chromium."""

from math import cos, dist, pi, sin

import pytest
import pyvips

from collection.games.families import pack_problems
from collection.model.pack import Pack
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.studio.web.posted import MAX_FIELDS
from tests.catalogue.workshop import FILES, write
from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in
from tests.studio.curator import AWKWARD, add_accounts, pack_of, photograph

GAME = "/games/goose"
BOARD = f"{GAME}/board"


@pytest.fixture
def catalogue(tmp_path):
    with open_catalogue(tmp_path / "data", starter=write(tmp_path / "files", FILES)) as opened:
        add_accounts(opened)
        with opened.changing("A test") as change:
            change.save(Record(id="goose", title="Goose"), base=0)
        yield opened


@pytest.fixture
def pack(catalogue):
    return lambda: pack_of(catalogue, catalogue.get(Record, "goose"))


@pytest.fixture
def curator(editor):
    return editor.open(GAME).save({"Race": True})


def add_square(curator, number, deed=None, amount="", **values):
    curator.press("Add a square").fill({"Number": str(number), **values})
    if deed:
        name = curator.boxes("Number")[-1].name.replace("number", "effects")
        for button in curator.page.xpath("//button[@value=$value]", value=f"add {name}"):
            button.set("aria-label", "Its effect")
        curator.press("Its effect").fill({"What happens": deed, "Square, or how many": amount})
    return curator


def test_a_race_needs_only_its_length_and_has_every_page(curator, pack):
    assert curator.response.url.path == BOARD
    curator.save({"Number of the last square": "12", "Draw the board as": "A grid"})
    curator.open(f"{GAME}/settings").fill({"Dice": "6 and 6"}).press("Add a throw")
    curator.save({"Dice": "3, 6", "Goes to square": "10"})
    settings = pack().settings
    assert (settings.length, settings.layout, settings.dice) == (12, "grid", (6, 6))
    assert [(each.dice, each.to) for each in settings.first_throws] == [((3, 6), 10)]
    assert "Dice: Type whole numbers" in curator.fill({"Dice": "2d6"}, 0).press("Save").text
    for page in ("cards", "add", "stories", "characters", "history/2"):
        assert curator.open(f"{GAME}/{page}").status == 200
    assert "Short game" in curator.open(f"{GAME}/playtest").wait().text
    assert "need at least one card" in curator.open(f"{GAME}/settings").press("Yes, change the rules").text


def test_squares_are_translated_and_let_go_of_a_removed_story(curator, pack):
    curator.open(f"{GAME}/stories/_new").save({"Title": "Tolls", "Text": "Bridges had them."})
    add_square(curator.open(BOARD), 6, "Go to a square", "12", Name=AWKWARD, Across="0,25")
    curator.save({"Story that": "Tolls", "Picture": {"bridge.jpg": photograph()}})
    (square,) = pack().squares
    assert (square.name, square.x, square.effects[0].to, bool(square.picture)) == (AWKWARD, 0.25, 12, True)
    curator.open(f"{GAME}/translations/fr").save({"Square": "Le pont"})
    assert curator.value("Square") == "Le pont"
    curator.open(f"{GAME}/stories/{square.story}").press("Yes, remove this story")
    assert (pack().squares[0].story, pack_problems(pack())) == (None, [])


def test_a_board_that_cannot_be_finished_is_kept_but_not_published(curator, publisher, pack):
    curator.fill({"Number of the last square": "9"})
    add_square(curator, 9, "Go to a square").press("Save")
    assert "Square 9, Effect 1, Square, or how many: Fill this in" in curator.text
    curator.save({"Square, or how many": "4"})
    assert "Nobody can finish on square 9" in curator.text
    assert curator.page.xpath("//a[.='Mend this']/@href") == [f"{BOARD}#squares.8"]
    assert pack().squares[0].effects[0].to == 4
    publisher.open("/records/goose").press("Add to Toys")
    assert "Nobody can finish on square 9" in publisher.open("/publish").wait().text
    assert "Publish now" not in publisher.text


def test_two_edits_of_a_board_are_merged_square_by_square(curator, publisher, pack):
    add_square(curator, 19, Name="Inn").save()
    publisher.open(BOARD)
    add_square(curator, 6, Name="Bridge").save()
    publisher.fill({"Name": "The inn"}).press("Save")
    assert (publisher.status, "Square 19, Name" in publisher.text) == (409, True)
    publisher.save()
    assert {each.number: each.name for each in pack().squares} == {6: "Bridge", 19: "The inn"}


@pytest.mark.slow
def test_the_fullest_board_is_saved_unchanged(curator, catalogue, pack):
    square = {"name": "Inn", "x": 1e-05, "y": 1, "effects": [{"do": "pay", "amount": 1}] * 8}
    data = pack().model_dump(mode="json") | {"squares": [square | {"number": n} for n in range(1, 501)]}
    data["settings"]["length"] = 500
    with catalogue.changing("A test") as change:
        change.save(full := Pack.model_validate(data), base=1)
    sent = curator.open(BOARD).page.xpath("//main//*[self::input or self::select or self::textarea][@name]")
    assert 12_000 < len(sent) < MAX_FIELDS
    curator.save()
    assert pack() == full


def on_a_spiral(number):
    turned, radius = 2 * pi * 2 * (1 - (1 - number / 44) ** 0.75), 0.44 - 0.007 * number
    return 0.5 + radius * cos(turned), 0.5 + radius * sin(turned)


@pytest.mark.slow
def test_a_board_is_laid_out_by_mouse_and_by_keyboard_and_published(chromium, catalogue, pack):
    with serving(catalogue) as (_, address):
        page = sign_in(new_page(chromium, address, viewport={"width": 1400, "height": 1300}), "publisher")
        page.goto(GAME)
        page.get_by_label("Race").check()
        assert not page.get_by_label("Names of the cards").is_visible()
        press(page, "Save")
        scan = (pyvips.Image.black(800, 600, bands=3) + 220).cast("uchar").write_to_buffer(".png")
        with page.expect_navigation():
            page.get_by_label("Picture of the board").set_input_files(
                {"name": "a.png", "mimeType": "", "buffer": scan}
            )
        page.locator(".board-stage img").evaluate("picture => picture.decode()")
        page.get_by_label("Number of the last square").fill("40")

        def point(x, y):
            box = page.locator(".board-stage").bounding_box()
            return box["x"] + x * box["width"], box["y"] + y * box["height"]

        def place(number):
            return [float(page.input_value(f"[name='squares.{number}.{axis}']")) for axis in "xy"]

        page.get_by_label("Place the squares").select_option("spiral")
        while (asked := page.inner_text("#prompt")).startswith("Click"):
            page.mouse.click(*point(*on_a_spiral(int(asked.split()[5].rstrip(".")))))
        assert max(dist(place(number), on_a_spiral(number)) for number in range(1, 41)) < 0.02

        page.get_by_label("Square", exact=True).fill("30")
        page.get_by_role("button", name="Place again from 30").click()
        page.mouse.click(*point(0.02, 0.02))
        assert page.inner_text("#prompt") == "Click the middle of square 31. Placed so far: 30 of 40."

        page.get_by_label("Number of the last square").fill("12")
        page.get_by_label("Place the squares").select_option("grid")
        page.get_by_label("In a row").fill("4")
        for corner in ((0.2, 0.8), (0.8, 0.8)):
            page.mouse.click(*point(*corner))
        for key in ["ArrowUp"] * 20 + ["Enter"]:
            page.get_by_role("application").press(key)
        assert place(6) == pytest.approx([0.6, 0.6], abs=0.005)
        page.mouse.move(*point(0.6, 0.6))
        page.mouse.down()
        page.mouse.move(*point(0.65, 0.5))
        page.mouse.up()
        for key in ("PageDown", "ArrowLeft", "ArrowLeft"):
            page.keyboard.press(key)
        page.get_by_role("button", name="Undo").press("Enter")
        page.get_by_label("Name", exact=True).locator("visible=true").fill("A mistake")
        page.get_by_role("button", name="Empty this square").click()
        page.get_by_role("application").press("Enter")
        page.keyboard.type(AWKWARD)
        page.get_by_role("button", name="Add an effect").press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.type("13")
        press(page, "Save")

        page.get_by_role("link", name="Mend this").press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.type("11")
        assert page.inner_text(".board-summary") == f"7 {AWKWARD} Go to square 11"
        assert page.locator(".board-stage g .on").count() == 1
        assert serious_faults(page, ("minor", "moderate", "serious", "critical")) == []
        press(page, "Save")
        page.set_viewport_size({"width": 320, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        press(page, "Add to Toys")
        press(page, "Publish", "link")
        page.locator(".ready, .bad").wait_for()
        assert "Ready to publish" in page.inner_text("main"), page.inner_text("main")
        press(page, "Publish now")
        assert ("Published as release 2" in page.inner_text("main"), page.complaints) == (True, [])

    squares = pack().squares
    assert [each.number for each in squares] == list(range(1, 13))
    assert [squares[5].x, squares[5].y, squares[6].x] == pytest.approx([0.65, 0.5, 0.38], abs=0.005)
    assert (squares[6].name, squares[6].effects[0].to) == (AWKWARD, 11)
