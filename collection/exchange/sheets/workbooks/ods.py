"""How an OpenDocument workbook's sheets appear. It holds each cell's text as it was shown."""

import re
from datetime import date
from zipfile import ZipFile

from collection.exchange.sheets.cells import UNSAVED, Converted
from collection.exchange.sheets.workbooks.appearance import (
    WINDOWS_EPOCH,
    Appearance,
    address_in,
    dated,
    general,
)
from collection.exchange.sheets.workbooks.xml_parts import Attributes, scan

CONTENT = "content.xml"
_CELLS = ("table:table-cell", "table:covered-table-cell")
_PIECES = re.compile(r"\d+|[^\W\d]+")
_THOUSANDS = re.compile(r"\d{1,3}(?:[,\s]\d{3})+")


def appearances(archive: ZipFile) -> dict[str, Appearance]:
    """By the sheets' names."""
    reader = _Content()
    scan(archive, CONTENT, reader.start, reader.end, reader.text)
    return reader.sheets


class _Content:
    def __init__(self) -> None:
        self.sheets: dict[str, Appearance] = {}
        self._sheet = Appearance()
        self._row = self._column = self._rows = 0
        self._cell: Attributes = {}
        self._pieces: list[str] = []
        self._address = ""
        self._in_comment = self._has_paragraph = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if attributes.get("table:visibility") in ("collapse", "filter"):
            self._sheet.hides.add("rows" if tag == "table:table-row" else "columns")
        if tag in _CELLS:
            self._cell, self._pieces, self._has_paragraph = attributes, [], False
            self._address = address_in(attributes.get("table:formula", ""))
        elif tag == "text:p":
            self._has_paragraph = True
        elif tag == "table:table-row":
            self._column, self._rows = 0, int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "table:table":
            self._row, self._sheet = 0, self.sheets.setdefault(attributes.get("table:name", ""), Appearance())
        elif tag == "text:a" and not self._in_comment:
            self._address = self._address or attributes.get("xlink:href", "")
        elif tag == "office:annotation":
            self._in_comment = True

    def text(self, text: str) -> None:
        if not self._in_comment:
            self._pieces.append(text)

    def end(self, tag: str) -> None:
        if tag in _CELLS:
            columns = int(self._cell.get("table:number-columns-repeated", 1))
            self._take(self._cell, "".join(self._pieces).strip(), columns)
            self._column += columns
        elif tag == "table:table-row":
            self._row += self._rows
        elif tag == "office:annotation":
            self._in_comment = False

    def _take(self, cell: Attributes, text: str, columns: int) -> None:
        if not (text or "office:value-type" in cell or "table:formula" in cell):
            return
        sheet, row, column = self._sheet, self._row, self._column
        sheet.reach(row + self._rows - 1, column + columns - 1)
        if (spanned := int(cell.get("table:number-rows-spanned", 1))) > 1:
            sheet.merged.append((column, row, row + spanned - 1))
        is_unsaved = "table:formula" in cell and "office:value-type" not in cell and not self._has_paragraph
        shown = UNSAVED if is_unsaved else _shown(cell, text)
        for each in range(column, column + columns):
            if shown:
                sheet.shown[each] |= dict.fromkeys(range(row, row + self._rows), shown)
            if self._address and not self._address.startswith("#"):
                sheet.links[each] |= dict.fromkeys(range(row, row + self._rows), self._address)


def _shown(cell: Attributes, text: str) -> str:
    """Blank where the value says it all."""
    kind = cell.get("office:value-type")
    if cell.get("calcext:value-type") == "error":
        return text
    if kind == "float":
        return _number(float(cell["office:value"]), text)
    if kind == "date":
        day, pieces = date.fromisoformat(cell["office:date-value"][:10]), _PIECES.findall(text)
        is_year = pieces == [str(day.year)]
        is_month = len(pieces) == 2 and bool({str(day.year), str(day.year)[2:]} & set(pieces))
        return dated(
            day, (day - WINDOWS_EPOCH).days, has_day=not (is_year or is_month), has_month=not is_year
        )
    return ""


def _number(value: float, text: str) -> str:
    """As it is shown, unless that has rounded it or only marks its thousands."""
    bare = general(value)
    digits, shown_digits = (re.sub(r"\D", "", each) for each in (bare, text))
    if (
        digits.strip("0") not in shown_digits
        or "E+" in text
        or (value % 1 == 0 and _THOUSANDS.fullmatch(text))
    ):
        return bare
    return Converted(text) if isinstance(bare, Converted) and digits == shown_digits else text
