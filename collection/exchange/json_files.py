"""Find the records in a JSON file, and give each to the reader for its shape."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from collection.exchange import iiif, own_json, vam
from collection.exchange.column_names import RESEMBLANCE, meaning, squashed
from collection.exchange.incoming import Incoming, Refused, Source
from collection.exchange.json_values import Broken, is_bound, leaves, named_value, values
from collection.exchange.linked_art.reading import is_linked_art, read_linked_art
from collection.exchange.sheets.columns import recognised
from collection.exchange.sheets.nested import NestedReader, as_cells, note_one_page
from collection.exchange.sheets.table import read_table

_WRAPPERS = {"records", "items", "objects", "data", "results", "rows", "artworks", "@graph", "orderedItems"}
_TOTAL = re.compile(r"total(?:count|items|results|records)?|(?:record|row)?count|numfound|hits")
_MORE = re.compile(r"next(?:page|cursor|pagetoken|url|link)?|odatanextlink|hasmore|hasnextpage|offset")
_LIST_OF_LISTS = re.compile(r"\[\s*\[")
_SHAPES = (
    ("our own JSON", own_json.is_ours, own_json.read_ours),
    ("IIIF", iiif.is_iiif, iiif.read_iiif),
    ("Linked Art", is_linked_art, read_linked_art),
    ("the V&A's JSON", vam.is_vam, vam.read_vam),
)


def read_json(source: Source, text: str) -> Iterator[Incoming | Refused]:
    if grid := _grid(text):
        source.format = "JSON"
        yield from read_table(source, enumerate(grid, 1))
        return
    totals, has_more = [0], [False]

    def records() -> Iterator[Any]:
        for value in values(text):
            if isinstance(value, dict) and _contents(value) is not None:
                totals.append(_total(value))
                has_more.append(_has_more(value))
            yield from _unwrapped(value)

    @cache
    def flat_reader() -> NestedReader:
        flat = (each for each in records() if isinstance(each, dict) and not _shape(each))
        return NestedReader(source, (leaves(each, "") for each in flat))

    position = 0
    for position, record in enumerate(records(), 1):
        place = source.place(position)
        if isinstance(record, Broken):
            yield Refused(source.place(record.line, "line"), record.reason)
        elif not isinstance(record, dict):
            yield Refused(place, "is not a JSON object, so it has no named fields")
        elif shape := _shape(record):
            source.format, _, read = shape
            yield read(source, place, record)
        else:
            source.format = "JSON"
            yield flat_reader().read(place, leaves(record, ""))
    note_one_page(source, position, max(totals) or (None if has_more[-1] else 0))


def _grid(text: str) -> list[list[str]]:
    """A sheet's rows as lists, with its header first or beside them. Empty for any other JSON."""
    if not _LIST_OF_LISTS.search(text, 0, 20_000):
        return []
    first = next(found := values(text), None)
    rows: list[Any] = [first, *found] if isinstance(first, list) else []
    if isinstance(first, dict):
        rows = next((first[name] for name in ("rows", "data", "values") if first.get(name)), [])
        rows = [first["columns"], *rows] if first.get("columns") and isinstance(rows, list) else rows
    if not (isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows)):
        return []
    if any(isinstance(cell, dict) for cell in rows[0]) or recognised(map(str, rows[0])) < 2:
        return []
    cells = [
        [as_cells(("", text) for _, text in leaves(cell, "")).get("", "") for cell in row] for row in rows
    ]
    return [[*row, *[""] * (len(rows[0]) - len(row))] for row in cells]


def _said_by(envelope: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """At its top or one level down, with each name squashed."""
    for part in (envelope, *(each for each in envelope.values() if isinstance(each, dict))):
        yield from ((squashed(name), value) for name, value in part.items())


def _total(envelope: dict[str, Any]) -> int:
    """How many records the server found, if it says."""
    for name, value in _said_by(envelope):
        if type(value) is int and _TOTAL.fullmatch(name):
            return value
    [only, *others] = [*envelope.values()] or [None]
    return _total(only) if isinstance(only, dict) and not others else 0


def _has_more(envelope: dict[str, Any]) -> bool:
    """Whether it leads to another page. An offset that is a number only says where this one began."""
    return any(
        _MORE.fullmatch(name) and value and type(value) is not int and not str(value).isdecimal()
        for name, value in _said_by(envelope)
    )


def _shape(record: dict[str, Any]) -> Any:
    return next((shape for shape in _SHAPES if shape[1](record)), None)


def _unwrapped(value: Any) -> Iterator[Any]:
    """APIs put their records inside an envelope, each under a name of its own."""
    if isinstance(value, list):
        for each in value:
            yield from _unwrapped(each)
    elif isinstance(value, dict) and (contents := _contents(value)) is not None:
        yield from _unwrapped(contents)
    else:
        yield value


def _contents(value: dict[str, Any]) -> Any:
    if _shape(value):
        return iiif.manifests(value)
    own = _fields(value)
    if "number" in own or "element_texts" in value:  # which are Omeka Classic's fields, not records
        return None
    scores = {name: _score(child) for name, child in value.items() if "title" not in own or name in _WRAPPERS}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or scores[best] <= (
        0 if isinstance(value[best], list) and best in _WRAPPERS else len(own)
    ):
        lists = [child for name, child in value.items() if name in _WRAPPERS and isinstance(child, list)]
        return lists[0] if lists and not own else None
    by_id = len(value) > 1 and all(isinstance(child, dict) and scores.get(n) for n, child in value.items())
    alike = by_id and all(2 * len(child.keys() & value[best].keys()) > len(child) for child in value.values())
    return [_with_its_name(*each) for each in value.items()] if alike else value[best]


def _with_its_name(name: str, record: dict[str, Any]) -> dict[str, Any]:
    """The name that a record is listed under may be all that says which it is."""
    is_needed = not (name.isdecimal() or _shape(record) or _fields(record) & {"number", "key"})
    return {"Listed under": name, **record} if is_needed else record


def _score(value: Any, depth: int = 3) -> int:
    """How much it looks like a record, or holds records."""
    if isinstance(value, list):
        return max((_score(each, depth) for each in value[:5]), default=0)
    if not isinstance(value, dict) or not depth:
        return 0
    if _shape(value):
        return len(_SHAPES) * 10
    own = _fields(value)
    inner = max((_score(child, depth - 1) for child in list(value.values())[:20]), default=0)
    return max(inner, len(own) if own & {"number", "title", "object_type"} else 0)


def _fields(value: dict[str, Any]) -> set[str]:
    names = [name for name, child in value.items() if not isinstance(child, dict) or is_bound(child)]
    for name, child in value.items():
        if isinstance(child, list) and child and named_value(name, child[0]):
            names += (named[0] for each in child if (named := named_value(name, each)))
    return {each.field for each in map(meaning, names) if each and each.rank < RESEMBLANCE}
