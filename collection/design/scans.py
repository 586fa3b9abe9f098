"""Tell a scan of a whole card from an illustration."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from collection import playable

# Width over height: from a cigarette card to a card photographed at 3:4. An illustration is often 4:5.
_NARROWEST, _WIDEST = 0.5, 0.78


def aspect(path: Path) -> float:
    width, height = dimensions(path)
    return width / height


@lru_cache(maxsize=256)
def dimensions(path: Path) -> tuple[int, int]:
    import pyvips  # not before the program has chosen its fonts

    image = poster(path) if is_film(path) else pyvips.Image.new_from_file(str(path)).autorot()
    return image.width, image.height


def is_film(picture: Path) -> bool:
    """Where a picture is wanted, a film gives its poster."""
    return picture.suffix == ".mp4"


def poster(film: Path) -> Any:
    import pyvips

    return pyvips.Image.jpegload_buffer(playable.poster(film) or b"")


def is_drawing(picture: Path) -> bool:
    return picture.suffix.lower() == ".svg"


def looks_scanned(picture: Path, *, either_way_up: bool = False) -> bool:
    import pyvips

    if is_drawing(picture):
        return False
    try:
        shape = aspect(picture)
    except pyvips.Error:  # drawing it will report the damage
        return False
    return _NARROWEST <= (min(shape, 1 / shape) if either_way_up else shape) <= _WIDEST
