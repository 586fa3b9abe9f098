"""Tell a picture's format by its content, and open it within the limits."""

import os
import re
from pathlib import Path
from typing import Any

from collection.catalogue.pictures.svg import check_svg, check_text_is_drawn
from collection.errors import CollectionError

MAX_BYTES = 500_000_000
MAX_SVG_BYTES = 5_000_000
MAX_PIXELS = 200_000_000
MAX_SIDE = 65_000
MAX_PAGES = 200
LARGEST_PLAIN = 2048  # pixels a side; anything larger is stored as a pyramid
TILE = 256
_SVG_SNIFFED = 990  # bytes; libvips looks no further to tell what a file is
DAMAGED = "is damaged or cut short; save the picture again"

# Only these formats' decoders ever see a file, whatever it is called.
_FORMATS = {
    "png": re.compile(rb"\x89PNG"),
    "jpg": re.compile(rb"\xff\xd8\xff"),
    "webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "tif": re.compile(rb"II[*+]\x00|MM\x00[*+]"),
    "heic": re.compile(rb"....ftyp(?:he[iv][cxms]|m[is]f1)", re.DOTALL),
    "pdf": re.compile(rb"(\xef\xbb\xbf)?\s*%PDF-"),
    "svg": re.compile(rb"(\xef\xbb\xbf)?\s*<"),
}
_LOADERS = {
    "png": "pngload_source",
    "jpg": "jpegload_source",
    "webp": "webpload_source",
    "tif": "tiffload_source",
}


def vips() -> Any:
    os.environ.setdefault("FONTCONFIG_FILE", str(Path(__file__).with_name("fonts.conf")))
    import pyvips  # slow to import, and most commands never need it

    pyvips.cache_set_max(0)  # it would keep files open, and their pixels in memory
    return pyvips


def sniffed(file: Path) -> str | None:
    with file.open("rb") as opened:
        start = opened.read(1024)
    return next((suffix for suffix, magic in _FORMATS.items() if magic.match(start)), None)


def picture_format(file: Path) -> str:
    if (suffix := sniffed(file)) is None:
        raise CollectionError(
            "is not an SVG, PNG, JPEG, WebP, TIFF, HEIC or PDF picture; save it as one of those"
        )
    if file.stat().st_size > MAX_BYTES:
        raise CollectionError(too_heavy(MAX_BYTES))
    return suffix


def too_heavy(limit: int) -> str:
    return f"is over the limit of {limit // 1_000_000} MB; save a smaller copy"


def opened_picture(file: Path, suffix: str, access: str = "sequential", **options: Any) -> Any:
    """Only the header of a raster picture is read yet, so one that is too large is refused at once."""
    pyvips = vips()
    if suffix not in (*_LOADERS, "svg"):
        raise CollectionError("is not in a format that pictures are stored in")
    try:
        if suffix == "svg":
            if file.stat().st_size > MAX_SVG_BYTES:
                raise CollectionError(too_heavy(MAX_SVG_BYTES))
            content = file.read_bytes()
            check_svg(content)
            # This parses all of it. Drawing would find no more faults, and is slow.
            return pyvips.Image.svgload_buffer(content)
        load = getattr(pyvips.Image, _LOADERS[suffix])
        image = load(pyvips.Source.new_from_file(str(file)), access=access, fail_on="error", **options)
    except pyvips.Error as error:
        raise CollectionError(DAMAGED) from error
    check_size(image.width, image.height)
    return image


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise CollectionError(
            f"is {width:,} by {height:,} pixels, over the limit of {MAX_PIXELS // 1_000_000} "
            f"megapixels or {MAX_SIDE:,} pixels a side; save a smaller copy"
        )


def check_whole(file: Path, suffix: str) -> None:
    image = opened_picture(file, suffix)
    if suffix == "svg":
        content = file.read_bytes()
        check_text_is_drawn(content)
        if b"<svg" not in content[:_SVG_SNIFFED]:
            raise CollectionError(
                "has too much before its <svg> tag for the kiosk to recognise it; save it as plain SVG"
            )
        return
    try:
        image.avg()
    except vips().Error as error:
        raise CollectionError(DAMAGED) from error
