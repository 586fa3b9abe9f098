"""Undo, or notice, what a spreadsheet does to numbers and dates as they are typed."""

import re
from collections.abc import Sequence
from datetime import date

from collection.exchange.sheets.cells import Dated

_SPREADSHEET_YEAR = re.compile(r"(-?\d{3,4})[.,]0+|([12])[,.\s](\d{3})(?:[.,]0+)?")
_SCIENTIFIC_YEAR = re.compile(r"[12]\.[0-9]{3}0*[Ee]\+0?3")
_KEPT_AS_TEXT = re.compile(r"=\"(.*)\"|'(\d.*)")  # how people stop a spreadsheet from changing a number
_UNKNOWN_PARTS = re.compile(r"(?<=^\d{4})-00-00(?: 00:00:00)?$|(?<=^\d{4}-\d\d)-00$|[ T]00:00:00(?:\.0+)?Z?$")
ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d\d")
DAY_COUNT = re.compile(r"[1-5]\d{4}")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mai|okt|dez|mrt|mei|ene|abr|ago|dic)t?\.?"
BECAME_A_DATE = re.compile(
    rf"\d\d?(?:-|\. ?){_MONTH}(?:-\d\d|-\d{{4}})?|{_MONTH}[- ]\d\d|\d\d?/\d\d?/\d{{4}}(?: .*)?|.* 00:00:00",
    re.I,
)
_FIRST_YEAR_IN_A_DATE_CELL = 1400


def could_be_a_year(cell: Dated) -> bool:
    """1930, typed in a cell that is formatted for dates, is day 1930: 13 April 1905."""
    is_new_year = (cell.day.month, cell.day.day) == (1, 1)
    return not is_new_year and _FIRST_YEAR_IN_A_DATE_CELL <= cell.serial <= date.today().year


def are_edwardian(cells: Sequence[str]) -> bool:
    """Whether the column has days of that time that cannot be years, so that the others are days too."""
    return any(
        isinstance(each, Dated) and 1900 <= each.day.year < 1920 and not could_be_a_year(each)
        for each in cells
    )


def as_typed(field: str, text: str) -> str:
    if field == "number":
        found = _KEPT_AS_TEXT.fullmatch(text)
        return found[1] or found[2] or "" if found else text
    if "-00" in text or ":00" in text:
        text = _UNKNOWN_PARTS.sub("", text)
    return "" if text in ("0", "0000") else whole_year(text)


def whole_year(text: str) -> str:
    if len(text) == 4:  # as most are
        return text
    if _SCIENTIFIC_YEAR.fullmatch(text):
        return f"{float(text):.0f}"
    found = _SPREADSHEET_YEAR.fullmatch(text)
    return "".join(found.groups("")) if found else text
