"""A small sample. tests/bench/card_photos.py measures the whole."""

import os

import numpy as np
import pytest
import pyvips

from collection.card_photos.photographs import Photographs
from collection.errors import CollectionError
from tests.card_photos.tabletop import matches, photograph


@pytest.fixture
def take(tmp_path):
    def take(content):
        (file := tmp_path / "upload").write_bytes(content)
        return Photographs(tmp_path).take(file, "It")

    return take


@pytest.mark.parametrize("ground", ["pale-linen", "gingham", "walnut"])
@pytest.mark.sampled("gingham")
def test_cards_are_found_in_reading_order_and_cut_in_their_true_proportions(take, ground):
    jpeg, cards, shape = photograph(200, ground, (4, 2))
    taken = take(jpeg)
    outlines = taken.find_cards()
    assert matches(np.array(outlines), cards) == list(range(8))
    camera = taken.camera(outlines)
    crops = [pyvips.Image.new_from_buffer(taken.crop(each, camera), "") for each in outlines]
    assert [each.height / each.width for each in crops] == pytest.approx([shape] * 8, rel=0.03)


@pytest.mark.sampled("pine")
@pytest.mark.parametrize("ground", ["gingham", "pine"])
def test_a_bare_table_has_no_cards(take, ground):
    assert take(photograph(200, ground, (3, 0))[0]).find_cards() == []


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (90, 120)])
def test_a_sliver_of_grey_has_no_cards(take, size):
    assert take(pyvips.Image.black(*size).pngsave_buffer()).find_cards() == []


def test_a_phone_picture_is_turned_upright_and_cut_at_full_size_with_no_metadata(take):
    table = np.full((3000, 4000, 3), 40, np.uint8)
    table[600:2400, 1400:2600] = 240
    table[700:1000, 1500:1800] = (200, 0, 0)
    sideways = pyvips.Image.new_from_array(table, interpretation="srgb").rot270().copy()
    sideways.set_type(pyvips.GValue.gint_type, "orientation", 6)
    sideways.set_type(pyvips.GValue.gstr_type, "exif-ifd0-Artist", "A private person")
    jpeg = sideways.jpegsave_buffer()
    assert b"A private person" in jpeg
    taken = take(jpeg)
    [card] = taken.find_cards()
    content = taken.crop(card, taken.camera([card]))
    crop = pyvips.Image.new_from_buffer(content, "")
    assert (crop.width, crop.height) == pytest.approx((1200, 1800), abs=12)
    assert crop(250, 250) == pytest.approx([200, 0, 0], abs=10)
    assert b"A private person" not in content + taken.file.read_bytes()


def test_an_old_photograph_is_cleared_away_by_the_next(take, tmp_path):
    old, recent = (take(pyvips.Image.black(side, 9).pngsave_buffer()) for side in (7, 8))
    os.utime(old.file, (0, 0))
    take(pyvips.Image.black(9, 9).pngsave_buffer())
    assert Photographs(tmp_path).open(recent.file.name).size == (8, 9)
    with pytest.raises(CollectionError, match="kept for 7 days"):
        Photographs(tmp_path).open(old.file.name)
