"""Write a file's pictures upright, in sRGB and with no metadata. Also a program, with a cap on its memory."""

import resource
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from collection.catalogue.pictures.formats import DAMAGED, LARGEST_PLAIN, TILE, picture_format, vips
from collection.catalogue.pictures.pages import pages
from collection.errors import CollectionError

REFUSED = 3  # the program's exit status when it has printed a reason
MAX_MEMORY = 4_000_000_000  # twice the largest picture, in 16 bits with transparency, and some to spare
_QUALITY = 90


def convert(file: Path, folder: Path | None) -> None:
    """Into files of the folder that are named 1, 2 and so on. With no folder, it only reads them through."""
    suffix = picture_format(file)
    try:
        for number, image in enumerate(pages(file, suffix), 1):
            if folder:
                _write(_srgb(image), str(folder / str(number)), is_lossy=suffix in ("jpg", "webp", "heic"))
            else:
                image.avg()
    except vips().Error as error:
        is_ours = "No space left" in error.detail
        raise CollectionError(
            "cannot be stored: the disk is full; free some space" if is_ours else DAMAGED
        ) from error


def _write(image: Any, target: str, *, is_lossy: bool) -> None:
    if max(image.width, image.height) > LARGEST_PLAIN:
        compression = "deflate" if image.hasalpha() else "jpeg"
        tiles = {"tile": True, "tile_width": TILE, "tile_height": TILE}
        # From a quality of 90, libvips stops using YCbCr and the file is three times the size.
        image.tiffsave(target, pyramid=True, compression=compression, Q=89, keep="none", **tiles)
    elif is_lossy and not image.hasalpha():
        image.jpegsave(target, Q=_QUALITY, optimize_coding=True, keep="none")
    else:
        image.pngsave(target, keep="none")


def _srgb(image: Any) -> Any:
    if image.get_typeof("icc-profile-data"):
        with suppress(vips().Error):  # a profile that does not fit the pixels, which viewers ignore too
            image = image.icc_transform("srgb", embedded=True, depth=8)
    image = image.colourspace("srgb").cast("uchar")
    return image[:4] if image.bands > 4 else image


if __name__ == "__main__":
    with suppress(ValueError):  # the machine's own cap is lower already
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    try:
        convert(Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None)
    except CollectionError as refusal:
        print(refusal)
        sys.exit(REFUSED)
