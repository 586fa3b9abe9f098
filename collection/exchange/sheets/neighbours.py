"""Rows that lean on the row above: by a ditto mark, or by going on with the same object."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from collection.exchange.cleaning import language_code
from collection.exchange.entry import Entry, finished
from collection.exchange.incoming import Columns, Incoming, Place, Refused
from collection.exchange.sheets import makers
from collection.exchange.sheets.cells import Several
from collection.exchange.sheets.columns import JOINED, TRANSLATABLE
from collection.exchange.sheets.rows import RowReader

_DITTO = frozenset(['"', "”", "〃", "''", "ditto", "Ditto", "DITTO", "do.", "as above", "As above"])
_BATCH = 100
_MOST_ROWS = 50  # for one object


class Cells(NamedTuple):
    place: Place
    by_header: dict[str, str]  # without the blanks
    warnings: list[str]


class Neighbours:
    def __init__(self, columns: Columns, reader: RowReader) -> None:
        self._reader, self._fields = reader, columns.fields
        by_field = {field: header for header, field in columns.fields.items()}
        self._is_ours = "id" in by_field
        self._identity = by_field.get("number") or by_field.get("key", "")
        self._language = by_field.get("language", "")
        self._dittoed = [h for h, field in columns.fields.items() if field in (*JOINED, "date", "holder")]

    def read(self, rows: Iterator[Cells | Refused]) -> Iterator[Incoming | Refused]:
        joined = self._joined(rows)
        # Python does one step for many rows much sooner than every step for each row in turn.
        while batch := list(islice(joined, _BATCH)):
            entries = [self._reader.entry(*row) if isinstance(row, Cells) else row for row in batch]
            yield from [finished(each) if isinstance(each, Entry) else each for each in entries]

    def _joined(self, rows: Iterator[Cells | Refused]) -> Iterator[Cells | Refused]:
        group: list[Cells] = []
        for row in rows:
            if group and not (isinstance(row, Cells) and self._goes_on(group, row)):
                yield from self._as_one(group)
                group = []
            if isinstance(row, Cells):
                group.append(row)
            else:
                yield row
        yield from self._as_one(group)

    def _goes_on(self, group: list[Cells], row: Cells) -> bool:
        if self._is_ours:
            return False
        above, cells = group[-1].by_header, row.by_header
        for header in () if _DITTO.isdisjoint(map(cells.get, self._dittoed)) else self._dittoed:
            if cells.get(header) in _DITTO and header in above:
                cells[header] = above[header]
        identity = cells.get(self._identity)
        return identity is not None and identity == above.get(self._identity) and len(group) < _MOST_ROWS

    def _as_one(self, group: list[Cells]) -> list[Cells]:
        joined = len(group) > 1 and (self._as_languages(group) or self._as_makers(group))
        return [joined] if joined else group

    def _as_languages(self, group: list[Cells]) -> Cells | None:
        """AtoM gives each translation a row."""
        languages = [language_code(row.by_header.get(self._language, "")) for row in group]
        if not all(languages) or len(set(languages)) < len(group):
            return None
        cells = dict(group[0].by_header)
        for row, language in zip(group[1:], languages[1:], strict=True):
            for header, cell in row.by_header.items():
                if cell != cells.get(header) and header != self._language and self._fields[header] != "skip":
                    is_text = self._fields[header] in TRANSLATABLE
                    tagged = self._reader.as_translation(header, language) if is_text else ""
                    cells[tagged or f"{header} ({language})"] = cell
        return group[0]._replace(by_header=cells)

    def _as_makers(self, group: list[Cells]) -> Cells | None:
        """A database's report repeats the object for each of its makers."""
        columns = {header: [row.by_header.get(header, "") for row in group] for header in self._fields}
        varying = {self._fields[header] for header, cells in columns.items() if len(set(cells)) > 1}
        if "maker" not in varying or varying - {"maker", *makers.FIELDS, "extra", "skip"}:
            return None
        cells = {
            header: Several.of(each)
            if len(set(each)) > 1 or self._fields[header] in makers.FIELDS
            else each[0]
            for header, each in columns.items()
            if any(each)
        }
        first, rows = group[0], f"rows {group[0].place.row} to {group[-1].place.row}"
        return Cells(
            first.place, cells, [*first.warnings, f"has a maker in each of {rows}, and was given all"]
        )
