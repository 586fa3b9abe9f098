"""What is printed on a card, judged by its pixels where they can tell."""

import random
from dataclasses import replace
from typing import get_args

import pytest
import pyvips

from collection.design.colour import GOLD, channels, contrast
from collection.design.faces import Face, Printing
from collection.interface.words import Words
from collection.model.language import InLanguage
from collection.model.printing import LONGEST_ON_A_CARD, Frame, Lettering
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from kiosk.render import faces
from kiosk.tour.contrast import too_faint
from kiosk.visit.exhibit import Exhibit
from kiosk.widgets.box import Box
from kiosk.widgets.cards import row
from tests.kiosk.guest import JAQUES, PUNCH, RABBIT, SNAP, WOODLAND, publish

GREEN, WIDTH = "#00c800", 200
LETTERS = {
    "en": "Wm il\n",
    "cy": "ŵŷll",
    "pl": "ŁżźW ",
    "ar": "شسيلا ﷽",
    "bn": "ক্ষ্মীর্কৃ ",
    "zh": "龘鬱潘",
    "fr": "É\u0301\u0302 ",
}
PACK = """
id = "{id}"
back = "{back}"
{more}
cards = [
  {{ id = "a", name = "Crab", picture = "tall.png", copies = 4, credit = "Ann Other" }},
  {{ id = "b", name = "Gull", picture = "{second}", copies = 4 }},
  {{ id = "c", name = "Pier", picture = "tall.png", copies = 4 }},
  {{ id = "j", name = "Jester", picture = "tall.png", joker = true }},
]
settings = {{ family = "snap" }}
"""
PACKS = {
    "dropped-in": ("tall.png", "wide.png", ""),
    "vouched": ("square.png", "wide.png", 'picture_is = "scan"\ncredit = "The museum"'),
    "framed": ("tall.png", "tall.png", 'picture_is = "illustration"\nstock = "#777777"\nink = "#888888"'),
    "mixed": ("square.png", "square.png", ""),
}


def exhibit(data, record, language="en", stark=False):
    view = ExhibitionView(current_release(data))
    return Exhibit(view, record, Words(language, view.interface), stark)


def where(face, colour, is_overlapped=False):
    """How many pixels have this very colour, and the box round them."""
    drawn = faces.render(face, WIDTH, True, is_overlapped)
    image = pyvips.Image.new_from_memory(drawn.data, drawn.width, drawn.height, 4, "uchar")
    found = (image == [*(round(255 * each) for each in channels(colour)), 255]).bandand().copy_memory()
    box = found.find_trim(background=0, line_art=True)
    return round(found.avg() / 255 * found.width * found.height), box


@pytest.fixture(scope="module")
def scanned(copy_starter, tmp_path_factory):
    data, folder = copy_starter(tmp_path_factory.mktemp("scanned")), tmp_path_factory.mktemp("files")
    for name, shape in {"tall": (600, 900), "wide": (900, 600), "square": (700, 700)}.items():
        pyvips.Image.black(*shape).new_from_image([0, 200, 0]).write_to_file(folder / f"{name}.png")
    files = {"exhibitions/own.toml": f'id = "own"\ntitle = "Own"\nrecords = {list(PACKS)}'}
    for id, (second, back, more) in PACKS.items():
        files[f"packs/{id}.toml"] = PACK.format(id=id, second=second, back=back, more=more)
        files[f"records/{id}.toml"] = f'id = "{id}"\ntitle = "Game {id}"\npack = "{id}"'
    publish(data, folder, files)
    return data


def test_a_scan_is_the_whole_card_with_nothing_ticked(scanned):
    shown = exhibit(scanned, "dropped-in")
    for face in (shown.in_play("a"), shown.back):
        count, (_, _, width, height) = where(face, GREEN)
        assert (count, width, height) == (200 * 300, 200, 300)


@pytest.mark.parametrize("marks", [{"is_translated": True}, {"is_wild": True}, {"is_stand_in": True}])
def test_what_must_be_said_of_a_scan_lies_outside_it(scanned, marks):
    face = replace(exhibit(scanned, "dropped-in").in_play("a"), tag="Mark", **marks)
    count, (_, _, width, height) = where(face, GREEN)
    assert count == width * height
    assert width / height == pytest.approx(2 / 3, abs=0.01)
    assert 200 < height < 300
    assert where(face, face.tag_inks.ground)[0] > 1000


def test_a_curator_can_say_what_the_pictures_are(scanned):
    def scans(record):
        shown = exhibit(scanned, record)
        return [*map(shown.is_scan, shown.listed_pack.cards[:2]), shown.back.is_scan]

    assert scans("mixed") == [True, False, False]
    assert scans("vouched") == [True, True, True]
    assert scans("framed") == [False, False, False]


def test_a_cards_credit_comes_before_its_packs(scanned):
    shown = exhibit(scanned, "vouched")
    assert [shown.credit(card) for card in shown.listed_pack.cards[:2]] == ["Ann Other", "The museum"]


def test_the_standing_claims_only_what_is_known(starter, scanned):
    assert [exhibit(starter, id).standing for id in (PUNCH, RABBIT)] == ["Redrawn", "Reconstructed"]
    assert {id: exhibit(scanned, id).standing for id in PACKS} == {
        "dropped-in": "About this pack",
        "vouched": "The museum’s pack",
        "framed": "Reconstructed",
        "mixed": "Reconstructed",
    }


def test_only_wild_cards_have_the_jokers_gold(starter, scanned):
    shown = exhibit(starter, PUNCH)
    bare = [replace(shown.in_play(card.id), picture=None) for card in shown.pack.cards]
    assert [face.name for face in bare if where(face, GOLD)[0] > 1000] == ["Punch", "Judy"]
    assert [face.tag for face in bare if face.tag] == ["Joker", "Joker", "Stand-in"]
    unused = exhibit(scanned, "mixed").in_play("j")
    assert (unused.is_wild, unused.tag) == (False, "")


def test_trades_and_instructions_are_printed(starter):
    baker, rat = exhibit(starter, JAQUES).in_play("bun-mr"), exhibit(starter, RABBIT).in_play("rat-eggs")
    assert (baker.subtitle, rat.tag) == ("the Baker", "Give 2")
    assert "stole eggs" in rat.instruction
    for face, other in ((baker, replace(baker, subtitle="x")), (rat, replace(rat, instruction="x"))):
        assert faces.render(face, 176, True) != faces.render(other, 176, True)


def test_a_name_keeps_to_the_part_of_the_card_that_shows():
    face = Face("front", "#24505c", name="Jack Ketch", printing=Printing(ink=GREEN))

    def reach(is_overlapped):
        left, _, width, _ = where(face, GREEN, is_overlapped)[1]
        return (left + width) / WIDTH - faces.SHADOW

    assert reach(True) < 0.6 < reach(False)
    assert [row(5, Box(0, 0, across, 300), 200, 0)[0].is_overlapped for across in (600, 1000)] == [1, 0]


def test_a_card_knows_when_its_words_are_a_translation(starter):
    assert [exhibit(starter, SNAP, code).in_play("toad-1").is_translated for code in ("en", "ar")] == [0, 1]


def test_every_pack_has_its_own_printing_and_all_are_legible(starter, scanned):
    records = [(starter, id) for id in (PUNCH, RABBIT, SNAP, WOODLAND, JAQUES)] + [(scanned, "framed")]
    assert len({exhibit(*each).back.printing for each in records}) == len(records)
    for stark, least in ((False, 4.5), (True, 7)):
        for shown in (exhibit(*each, stark=stark) for each in records):
            for face in (shown.in_play(card.id) for card in shown.pack.cards):
                assert min(contrast(*face.name_inks), contrast(*face.tag_inks)) >= least


def test_the_tour_finds_faint_ink(guest):
    guest.open(JAQUES)
    guest.tap("tab:cards")
    sprite = next(s for w in guest.kiosk.stage.surfaces[-2].walk() for s in getattr(w, "sprites", ()))
    sprite.face = replace(sprite.face, name="Faint", printing=Printing(ink="#dddddd"))
    assert ["Faint" in fault for fault in too_faint(guest.kiosk.stage)] == [True]


@pytest.mark.parametrize("seed", range(28))
def test_no_wording_within_the_limits_is_cut_off(seed, scanned, monkeypatch, caplog):
    rng, language, sheets = random.Random(seed), list(LETTERS)[seed % len(LETTERS)], []
    wording = {
        field: InLanguage("".join(rng.choices(LETTERS[language], k=rng.choice([limit, 9]))), language)
        for field, limit in LONGEST_ON_A_CARD.items()
    }
    face = replace(
        exhibit(scanned, rng.choice(["framed", "dropped-in"])).in_play("a"),
        printing=Printing(rng.choice(get_args(Lettering)), rng.choice(get_args(Frame))),
        is_translated=True,
        **wording | rng.choice([{}, {"instruction": ""}]),
    )
    printed = faces._Sheet.printed
    monkeypatch.setattr(faces._Sheet, "printed", lambda sheet: sheets.append(sheet) or printed(sheet))
    faces.render(face, rng.choice([96, 176, 312]), True, rng.random() < 0.5)
    (sheet,) = (each for each in sheets if each.face is face)  # other threads may be drawing too
    picture, card = sheet.art[0][1], sheet.card
    assert len(sheet.words) >= 2
    for words, at in sheet.words:
        assert 0 <= at.x <= card.w - words.width
        assert 0 <= at.y <= card.h - words.height
        assert at.y + words.height <= picture.y + 1 or at.y >= picture.bottom
    assert not caplog.records


def test_older_wording_beyond_the_limits_is_drawn_and_reported(caplog):
    faces.render(Face("front", "#24505c", name="Very long " * 40), 176, True)
    assert "too long for its card" in caplog.text
