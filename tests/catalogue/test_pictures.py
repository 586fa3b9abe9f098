import struct
import zlib
from io import BytesIO

import pytest
import pyvips

from collection.catalogue import media
from collection.catalogue.media import MediaStore
from collection.catalogue.validation import Invalid
from collection.errors import CollectionError
from tests.catalogue.workshop import SVG

SECRET = b"Where the donor lives"
RED, BLUE = [200, 30, 30], [30, 30, 200]


@pytest.fixture
def store(tmp_path):
    return MediaStore(tmp_path / "data" / "media")


def flag(width=60, height=40):
    """Red on the left, and blue on the right."""
    half = pyvips.Image.black(width // 2, height)
    return (half + RED).join(half + BLUE, "horizontal").cast("uchar").copy(interpretation="srgb")


def taken(store, content):
    """The stored file, which must come through a second intake unchanged."""
    name = store.take(BytesIO(content))
    assert store.take(store.path(name)) == name
    assert store.holds(name)
    return store.path(name)


def chunk(name, content):
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))


@pytest.mark.parametrize(
    ("suffix", "width"), [("jpg", 60), ("png", 60), ("webp", 60), ("tif", 60), ("jpg", 2100)]
)
def test_a_photograph_is_stored_upright_in_srgb_with_no_metadata(store, suffix, width):
    photograph = flag(width).icc_transform("p3", input_profile="srgb").copy()
    assert photograph(5, 5) != pytest.approx(RED, abs=8)
    photograph.set_type(pyvips.GValue.gint_type, "orientation", 6)
    photograph.set_type(pyvips.GValue.gstr_type, "exif-ifd3-GPSLatitude", "51/1 29/1 48/1")
    photograph.set_type(pyvips.GValue.blob_type, "xmp-data", SECRET)
    content = photograph.write_to_buffer(f".{suffix}")
    assert SECRET in content or suffix == "png"
    file = taken(store, content)
    stored = pyvips.Image.new_from_file(file)
    assert (stored.width, stored.height) == (40, width)
    assert stored(5, 5) == pytest.approx(RED, abs=6)
    assert stored(5, width - 5) == pytest.approx(BLUE, abs=6)
    assert [name for name in stored.get_fields() if name.startswith(("exif", "xmp", "icc"))] == []
    assert SECRET not in file.read_bytes()


HIDING_PLACES = {
    "JPEG comment": (
        "jpg",
        lambda c: c[:2] + b"\xff\xfe" + struct.pack(">H", len(SECRET) + 2) + SECRET + c[2:],
    ),
    "after a JPEG": ("jpg", lambda c: c + SECRET + b"\xff\xd9"),
    "after a PNG's pixels": ("png", lambda c: c[:-12] + chunk(b"tEXt", b"Place\0" + SECRET) + c[-12:]),
    "after a PNG": ("png", lambda c: c + SECRET),
}


@pytest.mark.parametrize("where", HIDING_PLACES)
def test_a_bare_file_is_kept_as_it_is_but_not_one_with_anything_added(store, where):
    suffix, hide = HIDING_PLACES[where]
    bare = flag().write_to_buffer(f".{suffix}", keep="none")
    assert taken(store, bare).read_bytes() == bare
    assert SECRET not in taken(store, hide(bare)).read_bytes()


@pytest.mark.parametrize(
    ("space", "suffix"), [("cmyk", "jpg"), ("rgb16", "png"), ("lab", "tif"), ("scrgb", "tif")]
)
def test_any_kind_of_colour_becomes_srgb(store, space, suffix):
    stored = pyvips.Image.new_from_file(taken(store, flag().colourspace(space).write_to_buffer(f".{suffix}")))
    assert (stored.interpretation, stored.format) == ("srgb", "uchar")
    assert stored(5, 5) == pytest.approx(RED, abs=25)


@pytest.mark.parametrize("alpha", [False, True])
def test_a_large_picture_becomes_one_pyramid_of_tiles(store, tmp_path, alpha):
    picture = flag(2050, 601)
    file = taken(store, (picture.bandjoin(128) if alpha else picture).write_to_buffer(".png"))
    pages = [
        pyvips.Image.tiffload(file, page=page) for page in range(pyvips.Image.tiffload(file).get_n_pages())
    ]
    assert [page.width for page in pages] == [2050, 1025, 512, 256]
    assert {(page.get("tile-width"), page.get("tile-height"), page.hasalpha()) for page in pages} == {
        (256, 256, alpha)
    }
    assert list(tmp_path.glob("data/[cm]*/*/*")) == [file]
    assert pyvips.Image.new_from_file(store.thumbnail(file.name, 200)).width == 256


def test_2048_pixels_is_not_yet_large(store):
    assert taken(store, flag(2048).write_to_buffer(".png")).suffix == ".png"


def claiming(width, height):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0" * 99)) + chunk(b"IEND", b"")


def drawing(inside, before=""):
    namespaces = 'xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:xi="http://www.w3.org/2001/XInclude"'
    return (before + SVG.replace("<svg", f"<svg {namespaces}").replace("</svg>", f"{inside}</svg>")).encode()


REFUSED = [
    (b"", "not an SVG, PNG"),
    (b"GIF89a", "not an SVG, PNG"),
    (b"%PDF-1.4", "damaged"),
    (b"\0\0\0\x18ftypheic" + bytes(40), "damaged"),
    (drawing("<flowRoot><flowPara>Old Maid</flowPara></flowRoot>"), "Old Maid.*turn the text into paths"),
    (b"<html><body/></html>", "damaged"),
    (claiming(30_000, 30_000), "30,000 by 30,000 pixels, over the limit of 200 megapixels"),
    (claiming(100, 100), "damaged or cut short"),
    (claiming(3000, 100), "damaged or cut short"),
    (drawing("", f"<!--{'licence ' * 200}-->"), "before its <svg> tag"),
    (drawing(" " * 5_000_000), "limit of 5 MB"),
    (drawing('<image href="other.png"/>'), "refers to another file"),
    (drawing('<use xlink:href="other.svg#a"/>'), "refers to another file"),
    (drawing('<text><xi:include href="other.txt" parse="text"/></text>'), "refers to another file"),
    (drawing("<rect fill=\"url( 'other.svg#a')\"/>"), "refers to another file"),
    (drawing('<style>@im<![CDATA[port "other.css";]]></style>'), "refers to another file"),
    (drawing(r"<style>a{fill:\75rl(other.svg#a)}</style>"), "refers to another file"),
    (drawing("", '<?xml-stylesheet href="other.css"?>'), "refers to another file"),
    (
        drawing("<text>&a;</text>", '<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>'),
        "refers to another file",
    ),
]


@pytest.mark.parametrize(("content", "complaint"), REFUSED, ids=range(len(REFUSED)))
def test_an_unfit_file_is_refused_by_name_and_leaves_nothing(store, tmp_path, content, complaint):
    with pytest.raises(Invalid, match=f"^scan.png .*{complaint}"):
        store.take(BytesIO(content), "scan.png")
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == []


def test_an_upload_is_not_read_past_the_limit(store, monkeypatch):
    monkeypatch.setattr(media, "MAX_BYTES", 1_000_000)
    upload = BytesIO(bytes(5_000_000))
    with pytest.raises(Invalid, match="over the limit"):
        store.take(upload)
    assert upload.tell() < 2_000_000


def test_an_svg_is_shown_to_browsers_as_pixels_made_once(store):
    inside = '<use href="#a" fill="url(#b)"/><a href="https://example.org"/><script>alert(1)</script>'
    inside += "<flowRoot><flowPara> </flowPara></flowRoot>"
    name = taken(store, drawing(inside)).name
    file = store.thumbnail(name, 128)
    thumbnail = pyvips.Image.webpload(file)
    assert (thumbnail.width, thumbnail(5, 5)[3], thumbnail(100, 100)[3]) == (128, 255, 0)
    made = file.stat().st_ino
    assert store.thumbnail(name, 100).stat().st_ino == made
    for other in ("../../catalogue.sqlite", "0" * 64 + ".png"):
        with pytest.raises(CollectionError, match="no stored picture"):
            store.thumbnail(other)


def test_a_killed_intake_s_files_are_cleared_but_not_a_running_one_s(store, tmp_path):
    with store.staging() as running:
        name = running.prepare(BytesIO(SVG.encode()), "A picture")
        (abandoned := tmp_path / "data/cache/scratch/abandoned").mkdir()
        taken(store, drawing(""))
        running.keep()
    assert store.holds(name)
    assert not abandoned.exists()
