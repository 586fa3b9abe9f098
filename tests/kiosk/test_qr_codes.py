"""Codes are read back by ZXing, which shares nothing with the library that makes them."""

import pytest
import pyvips
import zxingcpp

from kiosk.devices.window import snapshot
from kiosk.render.images import qr_code, qr_least_side
from tests.kiosk.guest import publish

SITE = "https://example.org/"


def scanned(code):
    """As a camera sees it: askew, soft, and sampled on another grid."""
    ink = pyvips.Image.new_from_memory(code.data, code.width, code.height, 2, "uchar")[1]
    seen = ink.resize(1.7, kernel="linear").rotate(7).gaussblur(1).invert().cast("uchar")
    grey = memoryview(bytes(seen.write_to_memory())).cast("B", (seen.height, seen.width))
    return zxingcpp.read_barcode(grey).text


@pytest.mark.parametrize(
    ("link", "opened"),
    [
        (SITE + "item/O26551?a=1&b=%C3%A9#top", None),
        (SITE + "musée?q=麻#é", SITE + "mus%C3%A9e?q=%E9%BA%BB#%C3%A9"),
        (SITE + '100%/"a"', SITE + "100%25/%22a%22"),
        ("https://Musée.example:8443/é", "https://xn--muse-dpa.example:8443/%C3%A9"),
        ("http://straße.example", "http://xn--strae-oqa.example"),
        ("https://é_.example/", "https://%C3%A9_.example/"),
        ("http://[unclosed", None),
        (SITE + "a" * 480, None),
        (SITE + "é" * 480, SITE + "%C3%A9" * 480),
        (SITE + "麻" * 480, None),  # too long for any code once it is percent-encoded
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_any_link_is_read_back_from_its_smallest_code(link, opened):
    least = qr_least_side(link)
    code = qr_code(link, least)
    assert code.width == least <= 555
    assert scanned(code) == (opened or link)
    assert qr_code(link, 20) == code  # never smaller


def test_once_the_site_has_an_address_a_code_leads_to_the_object_in_the_visitors_language(
    arrive, data, tmp_path
):
    exhibition = f'title = "Own"\nrecords = ["top"]\nlanguages = ["en", "ar"]\nsite_address = "{SITE}toys"'
    publish(
        data, tmp_path / "files", {"exhibitions/own.toml": exhibition, "records/top.toml": 'title = "Top"'}
    )
    guest = arrive(data, "ar")
    guest.open("top")
    guest.let_pictures_arrive()
    seen = snapshot(guest.kiosk.window)[1]
    grey = memoryview(bytes(seen.write_to_memory())).cast("B", (seen.height, seen.width))
    assert zxingcpp.read_barcode(grey).text == f"{SITE}toys/ar/object_73600cd51d21.html"


def test_a_code_grows_by_whole_pixels_to_fill_its_room():
    least = qr_least_side(SITE)
    assert qr_code(SITE, 2 * least + 1).width == 2 * least
