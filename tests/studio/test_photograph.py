"""Cards from one photograph: with no script, and then once in Chromium."""

from functools import cache

import numpy as np
import pytest
import pyvips

from collection.model.pack import Pack
from tests.card_photos import tabletop
from tests.studio.browsing import AXE, new_page, press, serving, sign_in
from tests.studio.curator import AWKWARD, new_record, pack_of, photograph

pytestmark = pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)
SAVE = "Save the cards"


@cache
def four_cards():
    table = np.full((400, 1400, 3), 30, np.uint8)
    for at in range(4):
        table[80:320, 200 + at * 280 : 360 + at * 280] = (240, 240, 60 * at)
    return pyvips.Image.new_from_array(table, interpretation="srgb").pngsave_buffer()


def upload(curator, url, rules=None, content=None):
    curator.open(f"{url.replace('records', 'games')}/add").follow("one photograph")
    curator.fill({rules: True} if rules else {})
    return curator.fill({"The photograph": {"table.png": content or four_cards()}}).press("Find the cards")


def name(curator, label, *texts):
    for at, text in enumerate(texts):
        curator.fill({label: text}, at)


def test_cards_of_one_name_become_copies_and_the_odd_card_is_marked(editor, catalogue):
    url, record = new_record(catalogue)
    name(upload(editor, url, "Old Maid"), "Name", "Fox", AWKWARD, " fox")
    editor.fill({"The odd card": True}, 1).save({"The back of the cards": True}, SAVE)
    pack = pack_of(catalogue, record())
    assert [(c.name, c.copies, c.odd) for c in pack.cards] == [("Fox", 2, False), (AWKWARD, 1, True)]
    pictures = [*(card.picture for card in pack.cards), pack.back]
    blues = [pyvips.Image.new_from_file(catalogue.media.path(each))(80, 120)[2] for each in pictures]
    assert blues == pytest.approx([0, 60, 180], abs=5)


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "word"), [("Happy Families", "Family"), ("Lotto", "Sheet")])
def test_cards_are_grouped_and_a_refusal_keeps_the_work(editor, catalogue, rules, word):
    url, record = new_record(catalogue)
    name(upload(editor, url, rules), "Name", "Father", "Father", "Father")
    name(editor, word, "Bun", "Chip", "bun", "Chip")
    editor.press("Turn card 2").press(SAVE)
    assert (editor.status, record().pack) == (422, None)
    assert "Card 3, Name: Card 1 has this name too" in editor.text
    assert "Card 4, Name: Name this card" in editor.text
    editor.fill({"Name": "Mother"}, 2).press("Remove card 4").save({}, SAVE)
    pack = pack_of(catalogue, record())
    grouped = [(card.name, pack.group(card.group).name) for card in pack.cards]
    assert grouped == [("Father", "Bun"), ("Father", "Chip"), ("Mother", "Bun")]
    turned = pyvips.Image.new_from_file(catalogue.media.path(pack.cards[1].picture))
    assert (turned.width, turned.height) == pytest.approx((240, 160), abs=3)


def test_no_picture_is_replaced_unless_she_says_so(editor, catalogue):
    before = catalogue.get(Pack, "punch-and-judy")
    name(upload(editor, "/records/punch-and-judy"), "Name", "The Beadle", "the policeman", "Ghost")
    editor.fill({"The back of the cards": True}).press(SAVE)
    assert (editor.status, catalogue.get(Pack, before.id)) == (422, before)
    name(editor, "The game’s picture", "Replace", "Keep", "Keep")
    editor.save({}, SAVE)
    after = catalogue.get(Pack, before.id)
    assert after.card("beadle").picture != before.card("beadle").picture
    assert after.card("beadle").copies == before.card("beadle").copies
    assert after.card("policeman").picture == before.card("policeman").picture
    assert after.card("policeman").copies == before.card("policeman").copies + 1
    assert (after.back, after.cards[-1].name) == (before.back, "Ghost")


def test_what_is_no_photograph_is_explained(editor, catalogue):
    url, _ = new_record(catalogue)
    assert "“table.png” is not a JPEG, PNG" in upload(editor, url, content=b"Name,Copies").text
    assert "is damaged or cut short" in upload(editor, url, content=four_cards()[:300]).text
    assert "Choose the photograph first" in editor.press("Find the cards").text


def test_with_no_cards_found_she_can_outline_her_own(editor, catalogue):
    url, record = new_record(catalogue)
    assert "No cards were found in “table.png”" in upload(editor, url, content=photograph()).text
    assert "Outline at least one card" in editor.press(SAVE).text
    editor.press("Add a card").fill({"Name": "Grey", "Top left, across": "500"}).press(SAVE)
    assert "must go clockwise round the card, within 120 across" in editor.text
    editor.save({"Top left, across": "45"}, SAVE)
    assert [card.name for card in pack_of(catalogue, record()).cards] == ["Grey"]


def faults(page):
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({preload: false}).then(results => results.violations)")
    return [(each["id"], each["nodes"][0]["html"]) for each in found]


@pytest.mark.slow
def test_the_whole_journey_in_a_browser(chromium, catalogue):
    url, record = new_record(catalogue)
    with serving(catalogue) as (_, address):
        page = sign_in(new_page(chromium, address, viewport={"width": 1366, "height": 900}), "editor")
        page.goto(url.replace("records", "games"))
        press(page, "one photograph", "link")
        assert faults(page) == []
        page.get_by_label("Old Maid").check()
        jpeg = tabletop.photograph(200, "walnut", (3, 2))[0]
        page.get_by_label("The photograph").set_input_files({"name": "a.jpg", "mimeType": "", "buffer": jpeg})
        press(page, "Find the cards")

        def corners(card):
            boxes = page.get_by_role("group", name=f"Card {card}", exact=True).locator("details input")
            return boxes.evaluate_all("boxes => boxes.map(box => Number(box.value))")

        was = corners(2)
        page.get_by_label("Outline of card 2").click()
        handle = page.get_by_label("Top left corner of card 2").bounding_box()
        page.mouse.move(x := handle["x"] + handle["width"] / 2, y := handle["y"] + handle["height"] / 2)
        page.mouse.down()
        page.mouse.move(x - 10, y)
        page.mouse.up()
        page.keyboard.press("Tab")
        page.keyboard.press("Shift+ArrowUp")
        scale = 2000 / page.locator(".light-table image").bounding_box()["width"]
        assert np.subtract(now := corners(2), was) == pytest.approx(
            [-10 * scale, 0, 0, -10, 0, 0, 0, 0], abs=1
        )
        page.get_by_role("button", name="Turn", exact=True).press("Enter")
        assert corners(2) == [*now[6:], *now[:6]]
        page.wait_for_function(
            "crop => crop.naturalWidth > crop.naturalHeight", arg=page.query_selector(".close-up img")
        )

        removed = corners(5)
        page.get_by_label("Outline of card 5").focus()
        press(page, "Remove")
        assert corners(2) == [*now[6:], *now[:6]]
        press(page, "Add a card")
        assert page.evaluate("document.activeElement.ariaLabel") == "Outline of card 6"
        assert corners(6)[:2] == pytest.approx(removed[:2], abs=100)  # in the gap
        page.keyboard.press("Enter")
        page.keyboard.type("Maid")
        page.get_by_label("The odd card").last.check()
        for at, text in enumerate(["Fox", "Owl", "Fox", "Owl"]):
            page.get_by_label("Name", exact=True).nth(at).fill(text)
        press(page, SAVE)
        assert "Card 5, Name: Name this card" in page.get_by_role("alert").inner_text()
        assert faults(page) == []
        page.set_viewport_size({"width": 320, "height": 640})
        assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
        page.get_by_label("The back of the cards").nth(4).check()
        press(page, SAVE)
        assert page.complaints == []
    pack = pack_of(catalogue, record())
    assert [(c.name, c.copies, c.odd) for c in pack.cards] == [("Fox", 2, 0), ("Owl", 2, 0), ("Maid", 1, 1)]
    assert catalogue.media.holds(pack.back)
