"""Write a raster picture upright, in sRGB and with no metadata. Also a program, for large pictures."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from collection.catalogue.pictures.formats import (
    DAMAGED,
    LARGEST_PLAIN,
    TILE,
    opened_picture,
    picture_format,
    vips,
)
from collection.errors import CollectionError

REFUSED = 3  # the program's exit status when it has printed a reason
_QUALITY = 90


def convert(file: Path, target: Path) -> None:
    suffix = picture_format(file)
    image = opened_picture(file, suffix)
    try:
        if image.get_typeof("orientation") and image.get("orientation") != 1:
            image = opened_picture(file, suffix, access="random").autorot()
        image = _srgb(image)
        if max(image.width, image.height) > LARGEST_PLAIN:
            compression = "deflate" if image.hasalpha() else "jpeg"
            tiles = {"tile": True, "tile_width": TILE, "tile_height": TILE}
            # From a quality of 90, libvips stops using YCbCr and the file is three times the size.
            image.tiffsave(str(target), pyramid=True, compression=compression, Q=89, keep="none", **tiles)
        elif suffix in ("jpg", "webp") and not image.hasalpha():
            image.jpegsave(str(target), Q=_QUALITY, optimize_coding=True, keep="none")
        else:
            image.pngsave(str(target), keep="none")
    except vips().Error as error:
        is_ours = "No space left" in error.detail
        raise CollectionError(
            "cannot be stored: the disk is full; free some space" if is_ours else DAMAGED
        ) from error


def _srgb(image: Any) -> Any:
    if image.get_typeof("icc-profile-data"):
        with suppress(vips().Error):  # a profile that does not fit the pixels, which viewers ignore too
            image = image.icc_transform("srgb", embedded=True, depth=8)
    image = image.colourspace("srgb").cast("uchar")
    return image[:4] if image.bands > 4 else image


if __name__ == "__main__":
    try:
        convert(Path(sys.argv[1]), Path(sys.argv[2]))
    except CollectionError as refusal:
        print(refusal)
        sys.exit(REFUSED)
