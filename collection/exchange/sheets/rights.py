"""Pictures' rights as three columns. A cell has one value for all of a row's pictures, or a line for each."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any

from collection.dates.days import read_day
from collection.errors import CollectionError
from collection.exchange.sheets.cells import Dated
from collection.model.declared import declared
from collection.model.rights import USES, Rights, Use

FIELDS = {"rights_holder": "holder", "uses": "uses", "until": "until"}  # each column's field in `Rights`
HEADERS = {column: declared(Rights, name).label for column, name in FIELDS.items()}
_UNSAID = "—"  # the line of a picture that has nothing in this column
_NONE = "none"
_NO_END = {_NONE, "never", "no end", "no end date", "no limit", "perpetual", "in perpetuity", "indefinite"}
_NAMES: dict[Use, str] = {
    "gallery": "gallery galleries kiosk kiosks exhibition display all",
    "web": "web website online internet all",
    "print": "print prints printed printing all",
}
_FILLERS = {"and", "only", "in", "on", "the", "for", "use", "uses", "site"}


def read_rights(cells: Mapping[str, str], pictures: int) -> list[dict[str, Any]]:
    """What the cells, by column, say of each picture. The error follows a row's number."""
    found: list[dict[str, Any]] = [{} for _ in range(pictures)]
    for column, cell in cells.items():
        lines = _lines(cell, pictures) if "\n" in cell or "|" in cell else [cell]
        if column == "uses" and len(lines) != pictures and all(len(line.split()) == 1 for line in lines):
            lines = [" ".join(lines)]  # one list, written downwards
        if len(lines) not in (1, pictures):
            raise CollectionError(
                f'has {len(lines)} lines under "{HEADERS[column]}", and its pictures number {pictures}; '
                f"give one for them all, or one for each with a dash for a blank"
            )
        for parts, line in zip(found, lines * pictures, strict=False):
            try:
                if line not in ("", "-", "–", _UNSAID):
                    parts[FIELDS[column]] = _READERS[column](line)
            except ValueError as error:
                raise CollectionError(f'has "{line[:60]}" under "{HEADERS[column]}". {error}') from error
    return found


def _lines(cell: str, pictures: int) -> list[str]:
    """A bar divides pictures only where there is a part for each."""
    barred = "\n" not in cell and cell.count("|") == pictures - 1
    return [line.strip() for line in cell.split("|" if barred else "\n")]


def _uses(text: str) -> tuple[Use, ...]:
    said = set(re.findall(r"\w+|\?", text.lower())) - _FILLERS
    if said == {_NONE}:
        return ()
    # A word that we do not know may be "not", so it is never passed over.
    if not said or said.difference(*(names.split() for names in _NAMES.values())):
        raise ValueError(f"Write any of {', '.join(USES)}, or {_NONE}.")
    return tuple(use for use, names in _NAMES.items() if said.intersection(names.split()))


def last_day(text: str) -> date | None:
    return text.day if isinstance(text, Dated) else None if text.lower() in _NO_END else read_day(text)


_READERS: dict[str, Callable[[str], object]] = {"rights_holder": str, "uses": _uses, "until": last_day}


def rights_cell(column: str, pictures: Sequence[Rights | None]) -> str:
    lines = [_written(column, rights) if rights else "" for rights in pictures]
    return "".join(set(lines)) if len(set(lines)) < 2 else "\n".join(line or _UNSAID for line in lines)


def _written(column: str, rights: Rights) -> str:
    if column == "uses":
        return ", ".join(rights.uses) or _NONE
    return str(rights.until or "") if column == "until" else rights.holder.replace("\n", " ")
