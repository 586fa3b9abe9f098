"""Whether a logo will show on the white that kiosks put behind it."""

from functools import lru_cache
from pathlib import Path

from collection.catalogue.pictures.formats import vips

_PALEST_SEEN = 88  # lightness, of 100: about 1.35 to 1 against white
_SEEN_SHARE = 0.25


@lru_cache(256)  # a stored file is named by its hash
def is_lost_on_white(stored: Path) -> bool:
    """Whether most of a cut-out, or all of any other picture, is too pale to see."""
    pyvips = vips()
    try:
        image = pyvips.Image.thumbnail(str(stored), 128).colourspace("srgb").copy_memory()
    except pyvips.Error:  # damage is reported elsewhere
        return False
    drawn = image[3] > 127 if image.hasalpha() else image[0] >= 0
    lab = (image.flatten(background=255) if image.hasalpha() else image).colourspace("lch")
    seen = ((lab[0] < _PALEST_SEEN) | (lab[1] > 40)).avg()
    is_cut_out = drawn.avg() < 0.9 * 255  # a white plate with round corners is not one
    return bool(seen <= (_SEEN_SHARE * drawn.avg() if is_cut_out else 0))
