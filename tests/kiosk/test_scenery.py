"""Backdrops and characters: a pack's own, the house's, and ones that cannot be drawn."""

import gc
import logging
import weakref

import pytest
import pyvips

from collection.paths import bundled
from kiosk.devices.window import snapshot
from kiosk.render import scenery
from kiosk.render.textures import Textures
from kiosk.widgets.scenery import Backdrop, Portrait
from tests.games.packs import EXAMPLES
from tests.kiosk.guest import PUNCH, SNAP, collection

BEAR = bundled("assets") / "table" / "cast" / "bear.svg"


def shown(guest, kind):
    return [each.path for each in guest.table.walk() if isinstance(each, kind)]


@pytest.mark.slow
def test_opponents_are_the_packs_characters_and_then_the_houses(guest):
    table = guest.sit_down(PUNCH, "PCC")
    assert [table.name_of(seat) for seat in (1, 2)] == ["Mr Punch", "Judy"]
    assert len(set(shown(guest, Portrait))) == 2
    assert any(character.greeting in guest.reads() for character in table.pack.characters[:2])
    assert guest.sit_down(SNAP, "CCCC") is None  # it played itself out
    assert "Duck" in guest.reads()
    assert "Computer" not in guest.reads()


def test_two_people_have_a_character_looking_on(guest):
    guest.sit_down(SNAP, "PP")
    assert len(shown(guest, Portrait)) == 1


def test_a_new_pack_has_the_houses_backdrop_and_characters(arrive, data, tmp_path):
    (tmp_path / "farm.toml").write_text(EXAMPLES["farm-rummy"])
    collection(data, "pack", "add", tmp_path / "farm.toml")
    collection(data, "publish")
    guest = arrive(data)
    assert guest.sit_down("farm").name_of(1) == "Bear"
    assert (shown(guest, Backdrop), shown(guest, Portrait)) == ([None], [BEAR])
    guest.let_cards_land()
    assert snapshot(guest.kiosk.window).crop(0, 0, 400, 300).deviate() > 10


@pytest.mark.parametrize("harm", [lambda file: file.unlink(), lambda file: file.write_text("spoilt")])
def test_a_missing_or_altered_backdrop_or_portrait_gives_the_default_and_a_report(arrive, data, caplog, harm):
    first = arrive(data)
    pack = first.kiosk.release.pack(PUNCH, "en")
    files = [
        first.kiosk.release.file(f"media/{name}")
        for name in (pack.backdrop, pack.tall_backdrop, pack.characters[0].picture)
    ]
    first.kiosk.close()
    for file in files:
        harm(file)
    guest = arrive(data)
    guest.sit_down(PUNCH)
    assert (shown(guest, Backdrop), shown(guest, Portrait)) == ([None], [BEAR])
    assert all(file.name in caplog.text for file in files)
    assert {record.levelno for record in caplog.records if record.name.startswith("kiosk")} == {
        logging.WARNING
    }
    caplog.clear()


def test_a_picture_that_cannot_be_decoded_gives_the_default_and_a_report(tmp_path, caplog):
    (broken := tmp_path / "broken.png").write_bytes(pyvips.Image.black(300, 200).pngsave_buffer()[:40])
    assert scenery.backdrop(broken, 320, 160, 50) == scenery.backdrop(None, 320, 160, 50)
    assert scenery.portrait(broken, BEAR, 100, 110) == scenery.portrait(BEAR, BEAR, 100, 110)
    assert caplog.text.count("broken.png:") >= 2


@pytest.mark.parametrize("size", [(3000, 100), (100, 3000), (7, 5)])
def test_a_picture_of_any_shape_fills_the_table_and_a_scan_gets_a_round_frame(tmp_path, size):
    (pyvips.Image.black(*size, bands=3) + 90).cast("uchar").write_to_file(file := tmp_path / "scan.png")
    for edge in (0, 50, 120):
        assert sum(map(len, scenery.backdrop(file, 320, 160, edge))) == 320 * 160 * 4
    framed = scenery.portrait(file, BEAR, 100, 110)
    assert (framed.data[3], framed.data[4 * (50 * framed.width + 50) + 3]) == (0, 255)


@pytest.mark.slow
def test_a_screen_that_has_gone_holds_no_backdrop_though_something_holds_the_screen(guest, monkeypatch):
    monkeypatch.setattr(guest.kiosk.host, "textures", Textures(1_000_000))  # the tests' own keeps everything
    table = guest.sit_down(PUNCH)
    guest.let_pictures_arrive()
    (backdrop,) = [each for each in table.walk() if isinstance(each, Backdrop)]
    texture = weakref.ref(backdrop.canvas.children[-1].texture)
    assert texture().width == table.theme.size[0]
    guest.tap("home")
    gc.collect()
    assert texture() is None


def test_confetti_rises_in_colour_and_leaves_nothing(guest):
    table = guest.sit_down(PUNCH)
    guest.let_cards_land()
    before = snapshot(guest.kiosk.window)
    table.confetti.throw(table.theme.room.centred(w=400))
    tops = []
    for _ in range(2):
        table.confetti.advance(0.15)
        now = snapshot(guest.kiosk.window)
        changed = (now != before).bandor()
        tops.append(changed.find_trim(background=0)[1])
        for colour in ([0xE8, 0x46, 0x3C], [0x3F, 0xB6, 0xC9], [0x7C, 0xC0, 0x4B]):
            assert ((now == colour).bandand() & changed).max()
    assert tops[1] < tops[0]
    table.confetti.advance(2)
    assert (snapshot(guest.kiosk.window) != before).max() == 0
