"""CSV and TSV: find the separator, and keep one stray quote from swallowing the rows after it."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple, TextIO

from collection.exchange import limits
from collection.exchange.incoming import Incoming, Refused, Source, Unreadable
from collection.exchange.sheets.table import HEADER_LIKELY_WITHIN, Row, find_header, first_rows, read_table

_DELIMITERS = {",": "CSV", ";": "CSV with semicolons", "\t": "TSV", "|": "CSV with bars"}
_EXCEL_HINT = re.compile(r"\"?sep=.\"?\s*", re.IGNORECASE)
_FIGURE = re.compile(r"(?:[A-Z]\S{0,10} )?\S{0,30}\d\S{0,30}")  # a museum number or a year
_UNCLOSED = "opens a quote that it never closes; close it, or double it"

csv.field_size_limit(max(limits.CELL_CHARACTERS, csv.field_size_limit()))


class Layout(NamedTuple):
    fields: int  # that the header names
    is_table: bool  # most rows have the header's width
    width: int
    delimiter: str
    header_row: int  # among those that are not empty, from 1

    @property
    def is_catalogue(self) -> bool:
        return self.fields > 1


def layout(source: Source, opening: str) -> Layout:
    """The delimiter that gives the best header. Counting delimiters is fooled by prose, and by a title."""
    layouts = []
    for delimiter in _DELIMITERS:
        grid = first_rows(_rows(io.StringIO(opening, newline=""), delimiter))
        position, fields = find_header(source, grid)
        widths = [len(row) for row in grid[position : position + HEADER_LIKELY_WITHIN]] or [0]
        even = len(widths) > 1 and Counter(widths)[widths[0]] > 0.7 * len(widths)
        layouts.append(
            Layout(fields, even and (widths[0] > 1 or fields > 0), widths[0], delimiter, position + 1)
        )
    return max(layouts, key=lambda each: each[:3])


def read_delimited(source: Source, text: TextIO, layout: Layout) -> Iterator[Incoming | Refused]:
    source.format = _DELIMITERS[layout.delimiter]
    _check_length(text, layout)
    return read_table(source, _rows(text, layout.delimiter, layout.width))


def _check_length(text: TextIO, layout: Layout) -> None:
    """Counting is a hundred times quicker than reading, so too long a file is refused at once."""
    chunks = iter(partial(text.read, 1 << 20), "")
    if sum(max(chunk.count("\n"), chunk.count("\r")) for chunk in chunks) >= limits.RECORDS:
        text.seek(0)
        with suppress(csv.Error):  # reading it will name the row
            lines = iter(partial(text.readline, limits.LINE_CHARACTERS), "")
            rows = sum(map(any, csv.reader(lines, delimiter=layout.delimiter)))
            limits.check_count(rows - layout.header_row)
    text.seek(0)


class _Lines:
    """Remembers the lines of the present row, so that those after a stray quote can be read again."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self.taken: list[str] = []
        self.again: deque[str] = deque()

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self.again.popleft() if self.again else self._text.readline(limits.LINE_CHARACTERS)
        if len(line) == limits.LINE_CHARACTERS:
            raise Unreadable(f"has a line of over {limits.LINE_CHARACTERS:,} characters; export it again")
        if not line or line == "\x1a":  # which DOS programs end a file with
            raise StopIteration
        self.taken.append(line)
        return line if len(self.taken) > 1 else line.lstrip("\ufeff")


def _rows(text: TextIO, delimiter: str, width: int = 0) -> Iterator[Row]:
    lines = _Lines(text)
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    for number in count(1):
        lines.taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield number, _salvaged(lines, delimiter)
        else:
            if len(lines.taken) > 1 and _are_rows(lines.taken, delimiter, width):
                yield number, _salvaged(lines, delimiter)
            elif number > 1 or not _EXCEL_HINT.fullmatch(lines.taken[0]):
                yield number, [cell.strip() for cell in cells]


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether what reads as a cell of several lines is whole rows, between one stray quote and the next."""
    if lines[0].startswith('"') and f'"{delimiter}"' in "".join(lines):  # a program quoted every cell
        return False
    before, _, after = lines[0].rpartition('"')
    alone = (
        line for line in (before + after, *lines[1:]) if line.strip() and len(line) < limits.CELL_CHARACTERS
    )
    rows = [next(csv.reader([line], delimiter=delimiter)) for line in alone]
    whole = [row for row in rows if len(row) == width]
    if len(whole) < 2 or 2 * len(whole) <= len(rows):
        return False
    # Prose may have as many commas as a row, but not a figure in the same place on each line.
    return delimiter == "\t" or any(
        all(map(_FIGURE.fullmatch, column)) for column in zip(*whole, strict=True)
    )


def _salvaged(lines: _Lines, delimiter: str) -> list[str] | str:
    first, *others = lines.taken
    lines.again.extendleft(reversed(others))
    if len(first) > limits.CELL_CHARACTERS:
        return f"is over the limit of {limits.CELL_CHARACTERS:,} characters; shorten it"
    if '\\"' in first:  # as MySQL and PHP write a quote
        with suppress(csv.Error):
            escaped = first.replace('\\"', '""')
            return [cell.strip() for cell in next(csv.reader([escaped], delimiter=delimiter, strict=True))]
    if others or first.count('"') % 2:
        return _UNCLOSED
    # The quotes pair up, but some are part of the text: "Snap" cards.
    mark = re.escape(delimiter)
    cells = re.findall(
        rf' *(?:"((?:[^"]|"")*+)" *|((?:"[^"]*+")?[^{mark}]*+)){mark}', first.rstrip("\r\n") + delimiter
    )
    return [(quoted.replace('""', '"') or bare).strip() for quoted, bare in cells]
