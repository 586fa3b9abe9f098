"""Tables that are written in markup: a web page, Excel's XML of 2003 and FileMaker's XML.

Many systems' "Export to Excel" gives one of the first two, named as a workbook.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, TextIO

from lxml import etree

from collection.exchange import limits
from collection.exchange.incoming import Incoming, Refused, Source, Unreadable
from collection.exchange.sheets.table import Row, first_rows, lists_objects, read_table
from collection.exchange.xml_elements import attributes_of, discard, finished_elements, name_of

_PROLOGUE = r"(?:\s|<\?[^>]*+>|<!--.*?-->|<!DOCTYPE[^>\[]*+>)*+"
_PAGE = "a web page"
_FORMATS = {
    _PAGE: re.compile(
        rf"{_PROLOGUE}<(?:html|head|body|meta|style|div|table[^>]*>\s*<(?:t[rhb]|c[ao]))", re.I | re.S
    ),
    "Excel 2003 XML": re.compile(rf"{_PROLOGUE}<(?:\w+:)?Workbook\b", re.S),
    "FileMaker XML": re.compile(rf"{_PROLOGUE}<FMPXMLRESULT\b", re.S),
}
_BREAKS = {"br": "\n", "p": "\n\n", "div": "\n", "li": "\n"}


def format_of(opening: str) -> str:
    """Blank if it is none of these."""
    return next((name for name, start in _FORMATS.items() if start.match(opening)), "")


def read_tables(source: Source, text: TextIO, format: str) -> Iterator[Incoming | Refused]:
    source.format = format
    tables: dict[Any, list[Any]] = {}
    for table, row in _page_rows(text) if format == _PAGE else _xml_rows(text):
        tables.setdefault(table, []).append(row)
        limits.check_count(len(tables[table]) - limits.HEADER_ROWS)
    chosen = [rows for rows in tables.values() if any(map(lists_objects, first_rows(_grid(rows))))]
    if not chosen and format == _PAGE:
        raise Unreadable(
            "is a web page (<html>) with no table of numbers and titles; export the records as CSV"
        )
    chosen = chosen or sorted(tables.values(), key=len)[-1:]
    if format != _PAGE and len(chosen) < len(tables):
        source.warnings.append("has a sheet that was not read; if it lists objects, save it by itself")
    for position, rows in enumerate(chosen, 1):
        yield from read_table(source, _grid(rows), f"table {position}" if len(chosen) > 1 else "")


_Cell = tuple[
    str, int, int, int
]  # its text, its column or 0 for the next, and how far it goes across and down


def _grid(rows: list[list[_Cell]]) -> Iterator[Row]:
    """A cell that is merged downwards is the same in each row."""
    spanning: dict[int, tuple[int, str]] = {}  # by column, its last row and its text
    width = 0
    for number, row in enumerate(rows, 1):
        cells = {column: text for column, (last, text) in spanning.items() if number <= last}
        column = 0
        for text, stated, across, down in row:
            column = stated - 1 if stated else column
            while column in cells:
                column += 1
            if text and column >= limits.COLUMNS:
                raise Unreadable(
                    f"has more than {limits.COLUMNS:,} columns; remove those that you do not need"
                )
            cells[column] = text
            if down > 1:
                spanning[column] = number + down - 1, text
            column += max(across, 1)
        width = max([width, *(column + 1 for column, text in cells.items() if text)])
        if width * number > limits.WORKBOOK_CELLS:
            raise Unreadable(f"has more than {limits.WORKBOOK_CELLS:,} cells; save it as CSV")
        yield number, [cells.get(column, "") for column in range(width)]


def _count(attributes: dict[str, str], name: str) -> int:
    text = attributes.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 9 else 0


def _page_rows(text: TextIO) -> Iterator[tuple[Any, list[_Cell]]]:
    parser: Any = etree.HTMLPullParser(("end",), tag="tr", no_network=True, remove_comments=True)
    text.seek(0)
    for chunk in iter(partial(text.read, 1 << 16), ""):
        parser.feed(chunk)
        yield from _finished_rows(parser)
    parser.close()
    yield from _finished_rows(parser)


def _finished_rows(parser: Any) -> Iterator[tuple[Any, list[_Cell]]]:
    for _, row in parser.read_events():
        cells = [
            (_shown(each), 0, _count(each.attrib, "colspan"), _count(each.attrib, "rowspan"))
            for each in row.iterchildren("td", "th")
        ]
        yield next(row.iterancestors("table"), None), cells
        row.clear()


def _shown(cell: Any) -> str:
    etree.strip_elements(cell, "script", "style", "comment", with_tail=False)
    for each in cell.iter("*"):
        each.text = _BREAKS.get(each.tag, "") + re.sub(r"[ \t\r\n]+", " ", each.text or "")
        each.tail = re.sub(r"[ \t\r\n]+", " ", each.tail or "")
    return re.sub(" *\n *", "\n", "".join(cell.itertext())).strip()


def _xml_rows(text: TextIO) -> Iterator[tuple[Any, list[_Cell]]]:
    for element in finished_elements(text):
        if (name := name_of(element)) == "METADATA":
            yield None, [(each.get("NAME", ""), 0, 1, 1) for each in element.iterchildren("*")]
        elif name == "ROW":
            values = ([each.text or "" for each in cell] for cell in element.iterchildren("*"))
            yield None, [("|".join(filter(None, each)).strip(), 0, 1, 1) for each in values]
            discard(element)
        elif name == "Row":
            yield element.getparent(), list(map(_workbook_cell, element.iterchildren("{*}Cell")))
            element.clear()


def _workbook_cell(cell: Any) -> _Cell:
    said = attributes_of(cell)
    text = "".join(piece for each in cell.iterchildren("{*}Data") for piece in each.itertext()).strip()
    text = text.removesuffix("T00:00:00.000")
    return text, _count(said, "Index"), _count(said, "MergeAcross") + 1, _count(said, "MergeDown") + 1
