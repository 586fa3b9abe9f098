"""Families of type, each list in the order in which they are tried."""

import unicodedata

from collection.interface.locales import is_right_to_left, own_name, script_of
from collection.model.printing import Lettering

SANS = "Noto Sans, Noto Sans Arabic"
SERIF = "EB Garamond 12, Noto Naskh Arabic, Noto Serif"
# The scripts of fonts-noto-cjk, with their names in its families.
EAST_ASIAN = {"Hans": "CJK SC", "Hant": "CJK TC", "Jpan": "CJK JP", "Kore": "CJK KR"}
_LIKE_LATIN = ("Latn", "Cyrl", "Grek")

_WITH_SERIFS = f"Noto Naskh Arabic, Noto Serif Bengali, Noto Serif, {SANS}"
# Each with the scale at which its small letters stand about as high as the others'.
LETTERING_TYPES: dict[Lettering, tuple[str, float]] = {
    "": (SANS, 1),
    "victorian": (f"Old Standard TT, {_WITH_SERIFS}", 1.16),
    "storybook": (f"Vollkorn, {_WITH_SERIFS}", 1.1),
    "fairground": (f"Roboto Slab, Noto Kufi Arabic, {SANS}", 1.02),
    "modern": (f"League Spartan, {SANS}", 1.16),
}


def noto_name(language: str) -> str:
    """Its script's name in the Noto families, such as Bengali. Empty if SANS and SERIF serve it."""
    script = script_of(language)
    if script in EAST_ASIAN:
        return EAST_ASIAN[script]
    if script in _LIKE_LATIN or is_right_to_left(language):
        return ""
    return unicodedata.name(own_name(language)[0], "").partition(" ")[0].title()
