"""Pictures, icons, rounded corners and QR codes at the size they are shown."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pyvips

from collection.design.colour import WHITE, channels
from collection.design.qr_codes import qr_rows
from collection.design.scans import aspect as aspect
from collection.design.scans import dimensions, is_drawing, is_film, poster
from collection.paths import bundled

pyvips.cache_set_max(0)  # textures are cached instead

_STRIP = 16  # rows
_LEAST_MODULE = 3  # pixels: 0.8 mm on a 24-inch screen of 1920 by 1080


@dataclass(frozen=True)
class Pixels:
    """Rows from the top: RGBA, or white with alpha for a mask that is tinted when drawn."""

    data: memoryview
    width: int
    height: int
    is_mask: bool = False

    @staticmethod
    def of(image: pyvips.Image) -> "Pixels":
        return Pixels(memoryview(image.write_to_memory()), image.width, image.height)

    @staticmethod
    def of_mask(mask: pyvips.Image) -> "Pixels":
        # Not write_to_memory, whose threads take longer to start than a line of text takes to set.
        whole = pyvips.Region.new(mask).fetch(0, 0, mask.width, mask.height)
        data = bytearray(b"\xff") * (2 * mask.width * mask.height)
        data[1::2] = bytes(whole)
        return Pixels(memoryview(data), mask.width, mask.height, is_mask=True)


@dataclass(frozen=True)
class Strips:
    """RGBA rows from the top, deflated, so that a picture as large as the screen is never held twice."""

    packed: tuple[bytes, ...]
    width: int
    height: int

    @staticmethod
    def of(image: pyvips.Image) -> "Strips":
        region, width, height = pyvips.Region.new(image), image.width, image.height
        rows = (region.fetch(0, top, width, min(_STRIP, height - top)) for top in range(0, height, _STRIP))
        return Strips(tuple(zlib.compress(each, 1) for each in rows), width, height)

    def above(self, rest: "Strips") -> "Strips":
        return Strips(self.packed + rest.packed, self.width, self.height + rest.height)

    def __iter__(self) -> Iterator[bytes]:
        return map(zlib.decompress, self.packed)


def scaled(path: Path, width: int, height: int, *, fill: bool = False) -> pyvips.Image:
    """RGBA that fits inside the size or, with `fill`, is cropped to it."""
    width, height = max(1, width), max(1, height)  # a crowded table in a small window may leave no room
    crop = "centre" if fill else "none"
    if is_film(path):
        return _rgba(poster(path).thumbnail_image(width, height=height, crop=crop))
    if is_drawing(path) and not fill:  # `thumbnail` would draw it at this size too, and then resample it
        across, down = dimensions(path)
        scale = min(width / across, height / down)
        if min(across, down) * scale >= 1:
            drawing = pyvips.Image.svgload(str(path), scale=scale)
            return drawing.crop(0, 0, min(drawing.width, width), min(drawing.height, height))
    return _rgba(pyvips.Image.thumbnail(str(path), width, height=height, crop=crop))


def picture(path: Path, width: int, height: int) -> Pixels:
    return Pixels.of(scaled(path, width, height))


def native_width(path: Path) -> int:
    return dimensions(path)[0]


def detail(path: Path, width: int, height: int, zoom: float, left: float, top: float) -> Pixels:
    """The part of a picture that shows at this zoom. `left` and `top` are shares of the whole."""
    whole = _pyramid_level(path, width * zoom)
    if whole is None:
        whole = scaled(path, round(width * zoom), round(height * zoom))
    w, h = max(1, round(whole.width / zoom)), max(1, round(whole.height / zoom))
    x, y = min(round(left * whole.width), whole.width - w), min(round(top * whole.height), whole.height - h)
    return Pixels.of(_rgba(whole.crop(x, y, w, h).thumbnail_image(width, height=height, size="force")))


def cropped(path: Path, region: tuple[float, float, float, float], width: int, height: int) -> pyvips.Image:
    """RGBA of a region, given as left, top, width and height in widths of the picture."""
    across = min(round(width / region[2]), native_width(path))
    whole = _pyramid_level(path, across)
    if whole is None:
        whole = scaled(path, across, round(across / aspect(path)))
    x, y, w, h = (round(length * whole.width) for length in region)
    w, h = min(max(1, w), whole.width), min(max(1, h), whole.height)
    part = whole.crop(min(x, whole.width - w), min(y, whole.height - h), w, h)
    return _rgba(part.thumbnail_image(width, height=height, size="force"))


def _pyramid_level(path: Path, width: float) -> pyvips.Image | None:
    """The smallest level that is wide enough. Only the tiles that are cropped from it get read."""
    level = pyvips.Image.new_from_file(str(path))
    if level.get("vips-loader") != "tiffload" or level.get_n_pages() < 2:
        return None
    for page in range(1, level.get_n_pages()):
        smaller = pyvips.Image.new_from_file(str(path), page=page)
        if smaller.width < width or smaller.width != level.width // 2:
            break
        level = smaller
    return level


def _rgba(image: pyvips.Image) -> pyvips.Image:
    image = image.colourspace("srgb")
    return image if image.hasalpha() else image.bandjoin(255)


def drawn(width: int, height: int, shapes: str) -> pyvips.Image:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{shapes}</svg>'
    return pyvips.Image.svgload_buffer(svg.encode())


def tinted(mask: pyvips.Image, colour: str = WHITE) -> pyvips.Image:
    flat = mask.new_from_image([round(255 * channel) for channel in channels(colour)])
    return flat.bandjoin(mask).copy(interpretation="srgb")


def icon_mask(name: str, size: int) -> pyvips.Image:
    return scaled(bundled("assets") / "icons" / f"{name}.svg", size, size)[3]


def icon(name: str, size: int, mirrored: bool) -> Pixels:
    mask = icon_mask(name, size)
    return Pixels.of_mask(mask.fliphor() if mirrored else mask)


def corners(radius: int, line: int) -> Pixels:
    """A disc or a ring whose middle stretches into a smooth rounded rectangle."""
    side = 2 * radius + 4
    paint = f'fill="none" stroke="#000" stroke-width="{line}"' if line else ""
    shape = f'x="{line / 2}" y="{line / 2}" width="{side - line}" height="{side - line}"'
    return Pixels.of_mask(drawn(side, side, f'<rect {shape} rx="{radius - line / 2}" {paint}/>')[3])


def qr_code(link: str, size: int) -> Pixels:
    """Whole pixels to a module. It is larger than `size` where that is less than `qr_least_side`."""
    rows = qr_rows(link)
    side = len(rows)
    step = max(_LEAST_MODULE, size // side)
    return Pixels.of_mask(
        pyvips.Image.new_from_memory(b"".join(rows), side, side, 1, "uchar").zoom(step, step)
    )


def qr_least_side(link: str) -> int:
    """The pixels that a phone needs to read the link's code: 111 for a short link, and at most 555."""
    return _LEAST_MODULE * len(qr_rows(link))
