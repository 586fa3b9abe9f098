"""A race's board, and any part of it at any size. No more than the part is ever held in memory."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pyvips

from collection.design.boards import VIGNETTE, pitch
from collection.design.colour import PAPER, channels
from collection.design.scans import is_drawing
from collection.design.track import SQUARE, Cell, Point, Track, track
from kiosk.render import images
from kiosk.render.images import Strips

log = logging.getLogger(__name__)

_HALVED = 600_000  # pixels: an SVG takes twice its size to draw, so a larger part is drawn in halves


class Region(NamedTuple):
    """In widths of the board, from its top left corner."""

    x: float
    y: float
    w: float
    h: float


@dataclass(frozen=True)
class Board:
    """Lengths are in widths of the board."""

    source: Path | Track
    height: float
    centres: tuple[Point, ...]  # by square, from the start
    pitch: float  # from one square to the next
    vignettes: tuple[tuple[int, Path], ...] = ()

    @property
    def whole(self) -> Region:
        return Region(0, 0, 1, self.height)

    def around(self, point: Point, w: float, shape: float) -> Region:
        """A region of this width and shape, as near to centred on the point as the board's edges allow."""
        w, h = min(1, w), min(self.height, w / shape)
        return Region(
            min(1 - w, max(0, point[0] - w / 2)), min(self.height - h, max(0, point[1] - h / 2)), w, h
        )


def pictured_board(picture: Path, places: Sequence[Point]) -> Board:
    """Places are in shares of the picture."""
    height = 1 / images.aspect(picture)
    centres = tuple((x, y * height) for x, y in places)
    return Board(picture, height, centres, pitch(centres))


@lru_cache(maxsize=8)
def drawn_board(
    cells: tuple[Cell, ...], vignettes: tuple[tuple[int, Path], ...], is_grid: bool, accent: str
) -> Board:
    drawn = track(cells, is_grid, accent)
    centres = tuple((x / drawn.width, y / drawn.width) for x, y in drawn.centres)
    return Board(drawn, drawn.height / drawn.width, centres, SQUARE / drawn.width, vignettes)


def part(board: Board, region: Region, width: int) -> Strips:
    size = max(1, width), max(1, round(width * region.h / region.w))
    if size[0] * size[1] < _HALVED or not (isinstance(board.source, Path) and is_drawing(board.source)):
        return _part(board, region, size)
    rows = size[1] // 2
    h = region.h * rows / size[1]
    upper = _part(board, region._replace(h=h), (size[0], rows))
    return upper.above(
        _part(board, region._replace(y=region.y + h, h=region.h - h), (size[0], size[1] - rows))
    )


def _part(board: Board, region: Region, size: tuple[int, int]) -> Strips:
    if isinstance(board.source, Track):
        image = _drawn_part(board.source, board.vignettes, region, size)
    elif is_drawing(board.source):
        image = _shapes(*_svg_of(board.source), region, size)
    else:
        image = images.cropped(board.source, region, *size)
    return Strips.of(image.flatten(background=[255 * each for each in channels(PAPER)]).bandjoin(255))


def _shapes(shapes: str, across: float, region: Region, size: tuple[int, int]) -> pyvips.Image:
    """Through a view box, since cropping would first draw thousands of pixels round the region."""
    view = " ".join(str(length * across) for length in region)
    return images.drawn(*size, f'<svg viewBox="{view}" preserveAspectRatio="none">{shapes}</svg>')


@lru_cache(maxsize=2)
def _svg_of(path: Path) -> tuple[str, float]:
    """As an element that can go inside another, and its width."""
    header, root = pyvips.Image.new_from_file(str(path)), ElementTree.parse(path).getroot()
    root.attrib |= {"width": str(header.width), "height": str(header.height)}
    return ElementTree.tostring(root, encoding="unicode"), header.width


def _drawn_part(
    drawn: Track, vignettes: Sequence[tuple[int, Path]], region: Region, size: tuple[int, int]
) -> pyvips.Image:
    scale = size[0] / (region.w * drawn.width)
    image, side = _shapes(drawn.under, drawn.width, region, size).copy_memory(), round(VIGNETTE * scale)
    layers = []
    for number, path in vignettes:
        x, y = drawn.centres[number]
        x, y = (x - region.x * drawn.width) * scale, (y + 11 - region.y * drawn.width) * scale
        if -side < x < size[0] + side and -side < y < size[1] + side:
            try:
                picture = images.scaled(path, side, side).copy_memory()
            except pyvips.Error as error:
                log.warning("Drawing a board without %s: %s", path, error.message)
                continue
            layers.append((picture, round(x - picture.width / 2), round(y - picture.height / 2)))
    pictures, xs, ys = zip(*layers, (_shapes(drawn.over, drawn.width, region, size), 0, 0), strict=True)
    return image.composite(list(pictures), ["over"] * len(xs), x=list(xs), y=list(ys))
