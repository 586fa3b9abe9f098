"""Read a grid of cells as people lay one out.

It may have a title above the header, blank rows, and the header again further down.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, compress, islice

from collection.exchange import limits
from collection.exchange.cleaning import printable, verbatim
from collection.exchange.column_names import meaning
from collection.exchange.incoming import Incoming, Place, Refused, Source, Unreadable
from collection.exchange.sheets.broken_rows import Inspector
from collection.exchange.sheets.columns import OUR_EXTRA, choose_columns, recognised
from collection.exchange.sheets.neighbours import Cells, Neighbours
from collection.exchange.sheets.rows import RowReader
from collection.formula_guard import unguarded

SAMPLE_ROWS = 500
HEADER_LIKELY_WITHIN = 30  # rows
_ANOTHER_MATTER = re.compile(
    r"(?:acquisition|donor|donation|condition|conservation|valuation|loan|location|"
    r"internal|private|staff)(?: \w+)?",
    re.IGNORECASE,
)
_OF_ANYTHING = {"date", "earliest", "latest", "place", "description", "summary", "object_type", "title"}

Row = tuple[int, list[str] | str]  # its number, and its trimmed cells or why they cannot be told apart


def first_rows(rows: Iterator[Row]) -> list[list[str]]:
    """Those among which a header is looked for."""
    return list(
        islice((cells for _, cells in rows if isinstance(cells, list) and any(cells)), limits.HEADER_ROWS)
    )


def lists_objects(header: Sequence[str]) -> bool:
    """Whether it names both numbers and titles."""
    fields = {each.field for each in map(meaning, header[: limits.COLUMNS]) if each}
    return "number" in fields and bool(fields & {"title", "object_type"})


def find_header(source: Source, rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The header's position among the first rows, and how many fields it names."""
    later, rows = rows, [row[: limits.COLUMNS] for row in rows[:HEADER_LIKELY_WITHIN]]
    scores = [recognised(row, source.choices.columns) for row in rows]
    for position in (
        range(len(rows), min(len(later), limits.HEADER_ROWS)) if max(scores, default=0) < 2 else ()
    ):
        if lists_objects(later[position]):
            return position, recognised(later[position])
    filled = [sum(map(bool, row)) for row in rows]
    if max(scores, default=0) > 1:
        position = scores.index(max(scores))
    else:  # the first row that is about as full as any
        position = next((i for i, count in enumerate(filled) if count > 0.6 * max(filled)), 0)
    return position, scores[position] if rows else 0


def read_table(source: Source, rows: Iterator[Row], sheet: str = "") -> Iterator[Incoming | Refused]:
    filled = ((number, cells) for number, cells in rows if any(cells))
    opening = list(islice(filled, SAMPLE_ROWS))
    grid = [cells if isinstance(cells, list) else [] for _, cells in opening]
    position, _ = find_header(source, grid)
    if not (grid and grid[position]):
        return
    header, sample = grid[position], grid[position + 1 :]
    if len(header) > limits.COLUMNS:
        raise Unreadable(f"has more than {limits.COLUMNS:,} columns; remove those that you do not need")
    headers = _distinct(_grouped(header, grid[position - 1]) if position else header)
    values = {name: [row[i] for row in sample if i < len(row) and row[i]] for i, name in enumerate(headers)}
    columns = choose_columns(source, values)
    source.columns.append(columns)
    reader, inspector = RowReader(source, columns, values), Inspector(columns, sample)
    file = f"{source.path.name} ({sheet})" if sheet else source.path.name

    def inspected() -> Iterator[Cells | Refused]:
        for number, cells in chain(opening[position + 1 :], filled):
            place = Place(file, number)
            if isinstance(cells, str):
                yield Refused(place, cells)
            elif cells[0] == header[0] and _repeats(cells, header):
                continue
            elif fault := inspector.fault(cells):
                yield Refused(place, fault)
            else:
                short = (
                    [f"has only {len(cells)} of {len(headers)} cells"] if len(cells) < len(headers) else []
                )
                yield Cells(place, dict(compress(zip(headers, cells, strict=False), cells)), short)

    yield from Neighbours(columns, reader).read(inspected())


def _grouped(header: Sequence[str], above: Sequence[str]) -> list[str]:
    """Under a heading such as "Acquisition", a column called "Date" is not the date made."""
    names, group = [], ""
    for position, name in enumerate(header):
        if 0 < position < len(above) and above[position]:
            group = above[position] if _ANOTHER_MATTER.fullmatch(above[position]) else ""
        each = meaning(name) if group else None
        names.append(f"{group} {name}" if each and each.field in _OF_ANYTHING else name)
    return names


def _repeats(row: Sequence[str], header: Sequence[str]) -> bool:
    """Exports may be joined end to end, and a header's cells may be merged with those below."""
    return row == header or lists_objects([a for a, b in zip(row, header, strict=False) if a == b])


def _distinct(header: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        clean = verbatim if cell.startswith(OUR_EXTRA) else printable
        name = stem = unguarded(clean(cell)) or f"Column {position}"
        while name in names:
            seen[stem] += 1
            name = f"{stem} ({seen[stem] + 1})"
        names[name] = None
    return list(names)
