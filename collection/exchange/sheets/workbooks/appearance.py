"""What a sheet shows beyond its bare values: formatted numbers and dates, merged cells and links."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache

from babel.dates import format_date

from collection.exchange import limits
from collection.exchange.incoming import Unreadable
from collection.exchange.sheets.cells import Converted, Dated

WINDOWS_EPOCH, MAC_EPOCH = date(1899, 12, 30), date(1904, 1, 1)
_LEAP_DAY = 60  # Excel counts a 29 February 1900
_HYPERLINK = re.compile(r'HYPERLINK\(\s*"((?:[^"]|"")*)"\s*[,;)]', re.IGNORECASE)
_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|General|.', re.IGNORECASE | re.DOTALL)
_DIGITS = ("0", "#", "?")


@dataclass
class Appearance:
    """Of one sheet. Rows and columns count from 0, and the mappings go by column and then row."""

    shown: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    links: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # a column, and its first and last rows
    hides: set[str] = field(default_factory=set)  # "rows" or "columns"
    height: int = 0
    width: int = 0

    def reach(self, row: int, column: int) -> None:
        """Note a cell that holds something. Calamine would make room for every cell up to it."""
        if row >= self.height or column >= self.width:
            self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
            if self.height * self.width > limits.WORKBOOK_CELLS:
                raise Unreadable(
                    f"has cells as far as row {self.height:,} and column {self.width:,}, and the limit is "
                    f"{limits.WORKBOOK_CELLS:,} cells; delete any that are stray, or save it as CSV"
                )


def address_in(formula: str) -> str:
    found = _HYPERLINK.search(formula)
    return found[1].replace('""', '"') if found else ""


def general(number: float) -> str:
    return f"{number:.0f}" if number % 1 == 0 else Converted(f"{number:.15g}")


def dated(day: date, count: float, *, has_day: bool, has_month: bool) -> Dated:
    """As exact as its cell shows it, and no more."""
    cell = Dated(day if has_day else format_date(day, "LLLL y", "en") if has_month else day.year)
    cell.day, cell.serial = day, count
    return cell


def formatted(number: float, number_format: str, epoch: date) -> str:
    """As the format shows it, except that nothing is rounded away."""
    tokens, codes = _parsed(number_format)
    if "y" in codes or "d" in codes:
        try:
            day = epoch + timedelta(int(number // 1) + (epoch == WINDOWS_EPOCH and 0 < number < _LEAP_DAY))
        except (OverflowError, ValueError):
            return general(number)
        return dated(day, number, has_day="d" in codes, has_month="m" in codes)
    if "general" in codes:
        return _around(tokens, general(number))
    if number < 0 or "0" not in codes.replace("#", "0") or re.search(r"[%/hs@]|e[-+]", codes):
        return general(number)
    point = tokens.index(".") if "." in tokens else len(tokens)
    places = sum(token in _DIGITS for token in tokens[point:])
    if round(number, places) != number:
        return general(number)
    whole, _, fraction = f"{number:.{places}f}".partition(".")
    before = _filled(tokens[:point][::-1], whole[::-1])[::-1]
    after = _filled(tokens[point:], fraction.rstrip("0"))
    return "".join([*before, *after]).strip().removesuffix(".")


@lru_cache(1000)
def _parsed(number_format: str) -> tuple[list[str], str]:
    """The pieces of the section for positive numbers, and those of them that are not literal text."""
    tokens = [token for token in _TOKEN.findall(number_format) if token[0] not in "_*[,"]
    tokens = tokens[: tokens.index(";")] if ";" in tokens else tokens
    return tokens, "".join(token for token in tokens if token[0] not in '"\\').lower()


def _literal(token: str) -> str:
    return token[1:-1] if token.startswith('"') else token.removeprefix("\\")


def _around(tokens: list[str], text: str) -> str:
    shown = "".join(text if token.lower() == "general" else _literal(token) for token in tokens).strip()
    return text if shown == text else shown


def _filled(tokens: list[str], digits: str) -> list[str]:
    """Each placeholder takes the next digit, and the last takes all that are left."""
    pieces: list[str] = []
    left = sum(token in _DIGITS for token in tokens)
    for token in tokens:
        if token in _DIGITS:
            left -= 1
            taken, digits = (digits[:1], digits[1:]) if left else (digits, "")
            pieces += taken or ("0" if token == "0" else "")
        else:
            pieces.append(_literal(token))
    return pieces
