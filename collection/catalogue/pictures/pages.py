"""The pictures in a file: its only one, or one for each page of a TIFF, a PDF or a HEIC.

Those three are decoded with no limit on memory, so only the child process in `conversion` reads them.
"""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from collection.catalogue.pictures.formats import (
    DAMAGED,
    MAX_PAGES,
    MAX_PIXELS,
    MAX_SIDE,
    check_size,
    opened_picture,
    vips,
)
from collection.errors import CollectionError

_POINTS_AN_INCH, _PRINT_DPI = 72, 300
_SUBFILE_TYPE, _WIDTH, _TILE_WIDTH = 254, 256, 322
_REDUCED_OR_MASK = 0b101
_MOST_DIRECTORIES = 20 * MAX_PAGES
_DISPLAY_P3 = 12  # as ITU-T H.273 numbers it


def pages(file: Path, suffix: str) -> Iterator[Any]:
    """Each is upright."""
    if suffix == "pdf":
        yield from _pdf(file)
    elif suffix == "heic":
        yield from _heic(file)
    elif suffix == "tif":
        for page in _tiff_pages(file):
            yield _upright(file, suffix, page=page, unlimited=True)
    else:
        yield _upright(file, suffix)


def _upright(file: Path, suffix: str, **options: Any) -> Any:
    image = opened_picture(file, suffix, **options)
    if image.get_typeof("orientation") and image.get("orientation") != 1:
        return opened_picture(file, suffix, access="random", **options).autorot()
    return image


def _check_count(count: int) -> None:
    if count > MAX_PAGES:
        raise CollectionError(f"has over {MAX_PAGES} pages, which is the limit; split it")


def _tiff_pages(file: Path) -> list[int]:
    """Without previews, masks and the levels of a pyramid, all of which libvips counts as pages."""
    found, width = [], 0
    try:
        for page, tags in enumerate(_tiff_directories(file)):
            is_level = _TILE_WIDTH in tags and tags[_WIDTH] in (width // 2, (width + 1) // 2)
            if not (is_level or tags.get(_SUBFILE_TYPE, 0) & _REDUCED_OR_MASK):
                found.append(page)
            width = tags[_WIDTH]
            _check_count(len(found))
    except (struct.error, KeyError, OverflowError, OSError, ValueError) as error:
        raise CollectionError(DAMAGED) from error
    return found or [0]


def _tiff_directories(file: Path) -> Iterator[dict[int, int]]:
    """The tags of each, right only for those that hold one whole number."""
    with file.open("rb") as opened:
        order = "<" if opened.read(2) == b"II" else ">"

        def read(shape: str) -> tuple[Any, ...]:
            return struct.unpack(order + shape, opened.read(struct.calcsize(order + shape)))

        count, offset, gap = ("Q", "Q", "4x") if read("H") == (43,) else ("H", "I", "")  # 43 is BigTIFF
        (at,) = read(gap + offset)
        seen: set[int] = set()
        while at and at not in seen and len(seen) < _MOST_DIRECTORIES:
            seen.add(at)
            opened.seek(at)
            entries = [read(f"HH{offset}{struct.calcsize(offset)}s") for _ in range(read(count)[0])]
            (at,) = read(offset)
            yield {
                tag: struct.unpack_from(order + {3: "H", 16: offset}.get(kind, "I"), value)[0]
                for tag, kind, _, value in entries
            }


def _heic(file: Path) -> Iterator[Any]:
    """libvips's wheel has no HEVC decoder."""
    import pillow_heif

    try:
        photographs = pillow_heif.open_heif(file, convert_hdr_to_8bit=True)
        _check_count(len(photographs))
        for each in photographs:
            width, height = each.size
            check_size(width, height)
            image = _from_rows(each.data, width, height, each.stride, len(each.mode))
            if profile := each.info.get("icc_profile"):
                image.set_type(vips().GValue.blob_type, "icc-profile-data", profile)
            elif each.info.get("nclx_profile", {}).get("color_primaries") == _DISPLAY_P3:
                image = image.icc_transform("srgb", input_profile="p3")
            yield image
    except (ValueError, EOFError, SyntaxError, RuntimeError, OSError) as error:
        raise CollectionError(DAMAGED) from error


def _pdf(file: Path) -> Iterator[Any]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(file) as document:
            _check_count(len(document))
            for page in document:
                drawn = page.render(scale=_scale(page), rev_byteorder=True)
                yield _from_rows(drawn.buffer, drawn.width, drawn.height, drawn.stride, drawn.n_channels)
                page.close()
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        raise CollectionError("needs a password; save it without one" if is_locked else DAMAGED) from error


def _scale(page: Any) -> float:
    """Pixels to a point: a scan's own, and for text and drawings at least enough to print."""
    import pypdfium2

    width, height = page.get_size()
    scales = []
    for each in page.get_objects(max_depth=1):
        scale = _PRINT_DPI / _POINTS_AN_INCH
        if isinstance(each, pypdfium2.PdfImage):
            left, bottom, right, top = each.get_bounds()
            if (area := (right - left) * (top - bottom)) > width * height / 4:
                across, down = each.get_px_size()
                scale = (across * down / area) ** 0.5
        scales.append(scale)
    most = 0.99 * min((MAX_PIXELS / (width * height)) ** 0.5, MAX_SIDE / max(width, height))
    # A hair less, since the renderer rounds up.
    return float(min(max(scales, default=1), most) * (1 - 1e-6))


def _from_rows(pixels: Any, width: int, height: int, stride: int, bands: int) -> Any:
    """A decoder's rows may end in padding."""
    rows = vips().Image.new_from_memory(bytes(pixels), stride, height, 1, "uchar")
    image = rows.crop(0, 0, width * bands, height).bandfold(factor=bands)
    return image.copy(interpretation="srgb" if bands > 2 else "b-w")
