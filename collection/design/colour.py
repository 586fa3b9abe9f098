"""The house colours, and shades of a curator's colours that stay legible."""

from functools import lru_cache

PAPER = "#f7f0e1"
WHITE = "#fffcf4"
INK = "#231f20"
QUIET = "#5c534b"
RULE = "#d8ccb4"
GOLD = "#f5c542"


@lru_cache(maxsize=256)
def channels(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(255 * (a + (b - a) * share)) for a, b in pairs).hex()


def contrast(colour: str, other: str) -> float:
    """The WCAG 2 contrast ratio."""
    darker, lighter = sorted(map(_luminance, (colour, other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=256)
def deepened(colour: str, ratio: float = 6) -> str:
    """The colour, darkened as far as paper needs to stand out against it."""
    while contrast(colour, PAPER) < ratio:
        colour = mix(colour, "#000000", 0.06)
    return colour


@lru_cache(maxsize=256)
def lightened(colour: str) -> str:
    """The colour, lightened as far as quiet text needs to stand out against it."""
    while contrast(colour, QUIET) < 5:
        colour = mix(colour, "#ffffff", 0.1)
    return colour


def is_light(colour: str) -> bool:
    return _luminance(colour) > 0.3


@lru_cache(maxsize=256)
def _luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
