"""Photographs that are being worked on, and the cards cut from them.

They are kept for a while in the cache, not with the collection's pictures: a photograph shows whatever else
was on the table, which belongs in no backup. OpenCV is imported only when one is read.
"""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from collection.catalogue.media import MediaStore
from collection.catalogue.pictures.formats import LARGEST_PLAIN, opened_picture, sniffed, vips
from collection.errors import CollectionError

Outline = Sequence[tuple[int, int]]  # in pixels, clockwise from the card's own top left corner
Camera = tuple[float, float, float]  # as `perspective.fit_camera` gives it

KEPT_DAYS = 7
_SEARCHED_SIDE = 2800  # pixels
_SMALLEST_CARD = 8


def is_outline(corners: Outline) -> bool:
    """Whether they go clockwise round a shape with no dent."""
    sides = [complex(*corners[at]) - complex(*corners[at - 1]) for at in range(4)]
    turns = [(sides[at - 1].conjugate() * sides[at]).imag for at in range(4)]
    return min(turns) > 0 and min(map(abs, sides)) >= _SMALLEST_CARD


@dataclass(frozen=True)
class Photograph:
    """Upright, in sRGB, and in tiles if it is large, so that no more of it is read than is needed."""

    file: Path
    size: tuple[int, int]

    def find_cards(self) -> list[Outline]:
        from collection.card_photos.finder import find_cards

        small = vips().Image.thumbnail(str(self.file), _SEARCHED_SIDE, size="down")
        scale = (self.size[0] / small.width, self.size[1] / small.height)
        cards = [(card * scale).clip(0, self.size).round() for card in find_cards(_rgb(small))]
        return [[(int(x), int(y)) for x, y in card] for card in cards]

    def camera(self, cards: Sequence[Outline]) -> Camera:
        from collection.card_photos.perspective import fit_camera

        return fit_camera(cards, self.size)

    def crop(self, card: Outline, camera: Camera, longest: int = LARGEST_PLAIN) -> bytes:
        """A JPEG of the card seen from straight above, with all the detail that `longest` pixels can hold."""
        from collection.card_photos.perspective import straightened, true_shape

        shape = true_shape(card, self.size, camera)
        seen = max(math.dist(card[at], card[at - 1]) for at in range(4))
        height = min(seen, longest) * min(shape, 1)
        xs, ys = zip(*card, strict=True)
        part = opened_picture(self.file, self.file.suffix[1:], access="random")
        part = part.crop(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        scale = min(1, longest / seen)
        inside = [((x - min(xs)) * scale, (y - min(ys)) * scale) for x, y in card]
        pixels = straightened(_rgb(part.resize(scale)), inside, round(height / shape), round(height))
        image = vips().Image.new_from_array(pixels, interpretation="srgb")
        return bytes(image.jpegsave_buffer(Q=92, optimize_coding=True, keep="none"))


def _rgb(image: Any) -> Any:
    image = image.colourspace("srgb")
    return (image.flatten(background=255) if image.hasalpha() else image).cast("uchar").numpy()


class Photographs:
    def __init__(self, data: Path) -> None:
        self._folder = data / "cache" / "photographs"
        self.media = MediaStore(self._folder / "media")

    def take(self, file: Path, called: str) -> Photograph:
        if sniffed(file) in (None, "svg"):
            raise CollectionError(
                f"{called} is not a JPEG, PNG, WebP, TIFF or HEIC photograph. Save it as one of those."
            )
        for old in list(self._folder.glob("**/*.*")):
            with suppress(FileNotFoundError):  # a colleague's upload is clearing up too
                if old.stat().st_mtime < time.time() - KEPT_DAYS * 24 * 3600:
                    old.unlink()
        name = self.media.take(file, called)
        self.media.path(name).touch()
        return self.open(name)

    def open(self, name: str) -> Photograph:
        if not (self.media.is_name(name) and (file := self.media.path(name)).is_file()):
            raise CollectionError(
                f"The photograph is no longer here: one is kept for {KEPT_DAYS} days. Upload the same file "
                "in another tab, then go back in this one and save again."
            )
        image = opened_picture(file, file.suffix[1:])
        return Photograph(file, (image.width, image.height))
