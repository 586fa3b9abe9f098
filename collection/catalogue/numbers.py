"""Museum numbers, however they are typed."""

import re
import unicodedata
from functools import lru_cache

_SPACE_BESIDE_MARK = re.compile(r" (?=\W)|(?<=\W) ")
_GAP_NOT_BETWEEN_DIGITS = re.compile(r"(?<!\d)[ .]+|[ .]+(?![\d .])")


@lru_cache(4096)  # an import asks several times for each row of a batch
def number_key(number: str) -> str:
    """The same for `Misc. 250–1985` and `MISC.250-1985`.

    What stands between digits is kept, as are zeros: 1985.1.2, 1985.1-2 and 1985.12 are different objects.
    """
    plain = number.casefold()
    if not number.isascii():
        plain = "".join(map(_plain, unicodedata.normalize("NFKC", number).casefold()))
    plain = " ".join(plain.split())
    return _GAP_NOT_BETWEEN_DIGITS.sub("", _SPACE_BESIDE_MARK.sub("", plain) if " " in plain else plain)


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(int(character))
    if category == "Pd" or character == "\N{MINUS SIGN}":
        return "-"
    return "" if category == "Cf" else character
