"""An object's page, by touch: its parts, its label, its notes and its rules."""

import shutil
import wave

import pytest
import pyvips
import zxingcpp

from kiosk.devices.window import snapshot
from kiosk.tour import inspection
from kiosk.tour.route import Tour
from kiosk.widgets.cards import Cards
from kiosk.widgets.picture import Picture
from kiosk.widgets.prop import Prop
from tests.kiosk.guest import PUNCH, RABBIT, SNAP, publish

TITLE = ("A very long title of a travelling puppet theatre " * 5)[:199] + "!"
MAKER = "Messrs Somebody and Daughters, makers of toys and games to the trade, " * 4 + "of Bath"
LINK = "https://example.org/" + "a" * 400
CAPTION = "New drawings, not the original object."


@pytest.fixture(scope="module")
def museum(starter, tmp_path_factory):
    top = tmp_path_factory.mktemp("museum")
    data, folder = shutil.copytree(starter, top / "data"), top / "files"
    folder.mkdir()
    for shade, (name, w, h) in enumerate((("scan", 450, 700), ("photo", 1200, 500))):
        (pyvips.Image.black(w, h, bands=3) + 90 + 50 * shade).cast("uchar").write_to_file(
            folder / f"{name}.png"
        )
    with wave.open(str(folder / "told.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x10\x10" * 8000)
    cards = "".join(
        f'[[cards]]\nid = "c{n}"\nname = "Card {n}"\ncopies = 2\nattested = true\npicture = "scan.png"\n'
        for n in range(6)
    )
    notes = "".join(
        f'[[notes]]\nid = "n{n}"\ntitle = "Note {n}. {TITLE}"\ntext = "Why {n}."\n' for n in range(7)
    )
    files = {
        "packs/six.toml": f'id = "six"\n[settings]\nfamily = "snap"\nturns = 14\n{cards}',
        "records/six.toml": """
            title = "Six"
            pack = "six"
            rules_as_printed = true
            rules = [{ id = "one", text = "Shuffle well." }]
            images = [
                { id = "photo", file = "photo.png", alt = "A box", credit = "Photograph by the museum" },
                { id = "scan", file = "scan.png", alt = "A card", credit = "Scanned by the museum" },
            ]
            [[stories]]
            id = "tale"
            title = "A tale"
            passages = [{ id = "a", heading = "Only a heading", text = "" }, { id = "b", text = "Told." }]
            recordings = [{ language = "en", file = "told.wav" }]
        """,
        "records/long.toml": f'title = "{TITLE}"\nmaker = "{MAKER}"\nplace = "{MAKER}"\nlink = "{LINK}"\n'
        f'summary = "{MAKER}"\npack = "{SNAP}"\ndate = {{ text = "{TITLE}" }}\n{notes}',
        "records/bare.toml": 'title = "Spinning top"\nobject_type = "Toy"\ndate = { text = "about 1900" }',
        "exhibitions/own.toml": 'title = "Own"\nrecords = ["six", "long", "bare"]\nlanguages = ["en", "ar"]',
    }
    publish(data, folder, files)
    return data


def on_top(guest, kind):
    return [each for each in guest.kiosk.stage.surfaces[-2].walk() if isinstance(each, kind)]


def drawn(guest):
    return {text.text: text for text in inspection.texts(guest.kiosk.stage.surfaces[-2])}


def every_page(guest):
    pages = list(drawn(guest))
    while "next" in guest.offered():
        assert guest.faults() == []
        guest.tap("next")
        pages += drawn(guest)
    return " ".join(pages)


def card_widths(guest):
    return [sprite.goal.w for cards in on_top(guest, Cards) for sprite in cards.sprites]


def scanned(guest):
    seen = snapshot(guest.kiosk.window)[1]
    code = zxingcpp.read_barcode(
        memoryview(bytes(seen.write_to_memory())).cast("B", (seen.height, seen.width))
    )
    return code and code.text


def test_the_box_opens_once_a_visit_and_never_with_less_motion(guest):
    def is_opening():
        return any(prop.is_moving for prop in on_top(guest, Prop))

    guest.open(PUNCH)
    assert is_opening()
    guest.wait(3)
    assert not is_opening()
    guest.open(PUNCH)
    assert not is_opening()
    guest.tap("home")
    guest.ask_for("need:less-motion")
    guest.open(RABBIT)
    assert len(on_top(guest, Prop)) == 3
    assert not is_opening()


@pytest.mark.parametrize("part", ["box", "cards", "rules"])
def test_a_part_is_picked_up_with_the_records_own_words(guest, part):
    guest.open(RABBIT)
    guest.tap(f"part:{part}")
    parts = guest.kiosk.host.exhibit(RABBIT).record.parts
    assert [each.id for each in parts if each.text in drawn(guest)] == [f"part-{part}"]


def test_no_box_is_invented(guest):
    guest.open(SNAP)
    assert guest.offered("part:") == ["part:cards", "part:rules"]
    assert CAPTION in drawn(guest)


@pytest.mark.parametrize("needs", [(), ("text:2",), ("need:low-reach",)])
def test_the_rules_and_every_card_turn_over_and_none_is_the_covered_one(guest, needs):
    guest.open(PUNCH)
    guest.ask_for("need:read-aloud", *needs)
    guest.tap("part:rules", "held")
    assert [prop.side for prop in on_top(guest, Prop)] == [1]
    guest.tap("close", "part:cards")
    guest.hears()
    guest.tap(*["turn-over"] * 10)
    heard = guest.hears()
    assert {"Punch", "Jack Ketch", "The Doctor"} <= set(heard)
    assert "Jim Crow" not in " ".join(heard) + guest.reads()


@pytest.mark.parametrize(("key", "people"), [("play", 1), ("play-two", 2)])
def test_each_way_in_seats_its_people(guest, key, people):
    guest.open(PUNCH)
    guest.tap(key)
    match = guest.table.match
    assert sum(match.plan.people) == people
    guest.tap("back")
    assert guest.control("play").name == "Carry on"
    guest.tap("play")
    assert guest.table.match is match


@pytest.mark.parametrize("needs", [(), ("text:2",), ("need:low-reach",)])
@pytest.mark.parametrize("by_keypad", [False, True])
def test_speech_reads_the_notes_first_and_no_sheet_is_in_the_way(guest, needs, by_keypad):
    guest.tap("start")
    guest.ask_for("need:read-aloud", *needs)
    if by_keypad:
        guest.key("next")
    guest.control(f"object:{PUNCH}")
    guest.hears()
    guest.tap(f"object:{PUNCH}")
    titles = [note.title for note in guest.kiosk.host.exhibit(PUNCH).record.notes]
    heard = [line for line in guest.hears() if " key" not in line]  # the keypad explains itself once
    assert heard[:4] == ["Content notes", *titles, "Punch and Judy"]
    assert guest.at == "object"


@pytest.mark.slow
def test_many_notes_take_two_lines_and_a_long_label_is_read_whole(arrive, museum):
    guest = arrive(museum)
    guest.open("long")
    assert guest.offered("note") == ["note:n0", "notes"]
    assert guest.control("part:cards").area.h > 500
    assert TITLE in drawn(guest)
    assert guest.faults() == []
    guest.tap("notes")
    told = every_page(guest)
    assert all(f"Why {n}." in told for n in range(7))
    guest.tap("close", "label")
    assert every_page(guest).count(MAKER) == 3
    guest.tap("close")
    guest.ask_for("text:2")
    assert "note:n0" in guest.offered()


@pytest.mark.parametrize("access", [(), ("text:2",), ("need:low-reach", "need:high-contrast")])
@pytest.mark.slow
def test_awkward_records_pass_the_tour(arrive, museum, access):
    tour = Tour(arrive(museum).kiosk, lambda *_: None, brief=True, access=access)
    tour.run(["long", "bare"] if access else ())
    assert tour.faults == []


@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_code_on_the_label_is_the_records_link(arrive, language):
    guest = arrive(language=language)
    guest.open(PUNCH)
    assert scanned(guest) == "https://collections.vam.ac.uk/item/O26551"


def test_a_code_too_fine_for_the_label_opens_large(arrive, museum):
    guest = arrive(museum)
    guest.open("long")
    assert not scanned(guest)
    guest.tap("code")
    assert scanned(guest) == LINK


def test_photographs_lead_and_the_game_follows(arrive, museum):
    guest = arrive(museum)
    guest.open("six")
    area = guest.control("zoom:photo").area
    assert area.w / area.h == pytest.approx(1200 / 500, 0.01)
    assert not guest.offered("part:")
    guest.tap("next", "next")
    assert guest.offered("part:")
    assert CAPTION not in drawn(guest)  # its cards are scans


@pytest.mark.parametrize(("record", "heading"), [(PUNCH, "The rules, retold"), ("six", "The printed rules")])
def test_rules_open_with_three_pictures_and_are_headed_as_printed_only_when_they_are(
    arrive, museum, record, heading
):
    guest = arrive(museum) if record == "six" else arrive()
    guest.open(record)
    guest.tap("tab:rules")
    assert len(on_top(guest, Cards)) == 3
    told = every_page(guest)
    assert told.index("How to play") < told.index(heading) < told.index("Our rulings")
    assert ("The printed rules" in told) == (record == "six")


def test_a_drawn_card_claims_only_its_name(guest):
    guest.open(PUNCH)
    guest.tap("tab:cards", "card:jack-ketch")
    assert "The original pack has a card with this name." in drawn(guest)
    assert not guest.offered("zoom:")


def test_a_scan_claims_nothing_and_has_its_credit_and_a_zoom(arrive, museum):
    guest = arrive(museum)
    guest.open("six")
    guest.tap("tab:cards", "card:c0")
    assert "original pack" not in " ".join(drawn(guest))
    assert "Scanned by the museum" in drawn(guest)
    guest.tap("zoom:card:c0", "zoom-in")
    assert guest.control("picture").zoom > 1
    assert "Scanned by the museum" in drawn(guest)


def test_six_cards_fill_the_room(arrive, museum):
    guest = arrive(museum)
    guest.open("six")
    guest.tap("tab:cards")
    assert len(card_widths(guest)) == 6
    assert min(card_widths(guest)) >= 200


def test_a_story_that_opens_on_a_bare_heading_keeps_its_listen_button(arrive, museum):
    guest = arrive(museum)
    guest.open("six")
    guest.tap("tab:stories", "story:tale")
    assert "listen" in guest.offered()


def test_in_large_text_titles_grow_cards_do_not_shrink_and_the_caption_stays(guest):
    guest.open(PUNCH)
    title = drawn(guest)["Punch and Judy"].box.w
    guest.tap("tab:cards")
    card = max(card_widths(guest))
    guest.ask_for("text:2")
    assert min(card_widths(guest)) >= card
    guest.tap("tab:")
    assert drawn(guest)["Punch and Judy"].box.w > 1.5 * title
    for _ in range(2):
        assert on_top(guest, Prop)
        assert CAPTION in drawn(guest)
        guest.tap("next")


def test_in_large_text_a_photograph_keeps_its_credit(arrive, museum):
    guest = arrive(museum)
    guest.open("six")
    guest.ask_for("text:2")
    assert on_top(guest, Picture)
    assert "Photograph by the museum" in drawn(guest)
