"""What a screen adds to the house colours: those for focus and high contrast."""

from functools import lru_cache

from collection.design.colour import GOLD, is_light

DIM = "#c4bbad"  # quiet text on ink
FOCUS = "#2ee6ff"  # like nothing else on the screen


@lru_cache(maxsize=256)
def stark(colour: str) -> str:
    """For high contrast: black or white, except for what glows or has the focus."""
    if colour in (GOLD, FOCUS):
        return "#ffe600" if colour == GOLD else FOCUS
    return "#ffffff" if is_light(colour) else "#000000"
