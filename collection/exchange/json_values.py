"""Parse JSON and JSON Lines one record at a time, and pick values out of shapes that vary."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from collection.exchange import limits
from collection.exchange.cleaning import plain, printable
from collection.exchange.incoming import Unreadable
from collection.exchange.sheets.nested import as_cells

# A fraction stays as written, because 1984.980 is a museum number.
_DECODER = json.JSONDecoder(parse_float=str, parse_constant=lambda _: None, strict=False)
# Comment lines and code fences come with JSON that was copied from a page.
GAP = r"(?:[\s,\x1a\x1e\ufeff]|(?://|#|```)[^\r\n]*+)*+"
_WORDS_OF_A_VALUE = ("@value", "display_title", "o:label", "@id")
_GAP = re.compile(GAP)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_OBJECT_LINE = re.compile(r"^\{.*\}[ \t\r]*$", re.MULTILINE)


class Broken(NamedTuple):
    line: int
    reason: str


def values(text: str) -> Iterator[Any]:
    """The items of a top-level array, or else each top-level value. A bad line of JSON Lines is Broken."""
    start = _after_gap(text, 0)
    if _is_json_lines(text, start):
        yield from _lines(text)
        return
    in_array, position = False, start
    while (position := _after_gap(text, position)) < len(text):
        if text[position] == ("]" if in_array else "["):
            in_array, position = not in_array, position + 1
            continue
        try:
            value, position = _decoded(text, position)
        except json.JSONDecodeError as error:
            raise Unreadable(
                f"is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}); "
                "mend it, or export it again"
            ) from error
        yield value
    if in_array:
        raise Unreadable("is JSON that is cut short; export it again")


def _is_json_lines(text: str, start: int) -> bool:
    if text[start] != "{" or len(_OBJECT_LINE.findall(text, 0, 1_000_000)) < 2:
        return False
    try:
        return "\n" not in text[start : _decoded(text, start)[1]]
    except json.JSONDecodeError:  # the first line is the broken one
        return True


def _lines(text: str) -> Iterator[Any]:
    for number, found in enumerate(_LINE.finditer(text), 1):
        if line := found[0][_after_gap(found[0], 0) :].rstrip("\r\n\t \x1a,"):
            try:
                value, end = _decoded(line, 0)
                yield value if end == len(line) else Broken(number, "holds more than one JSON value")
            except json.JSONDecodeError as error:
                yield Broken(number, f"is not valid JSON at column {error.colno} ({error.msg})")


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _decoded(text: str, position: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(text, position)
    except RecursionError as error:
        raise Unreadable(limits.TOO_DEEP) from error
    except json.JSONDecodeError:
        raise
    except ValueError as error:
        raise json.JSONDecodeError("a number is too long", text, position) from error
    level = [value]
    for _ in range(limits.NESTING + 1):
        if not (level := [each for each in level if isinstance(each, dict | list)]):
            return value, end
        level = [child for each in level for child in (each.values() if isinstance(each, dict) else each)]
    raise Unreadable(limits.TOO_DEEP)


def pick(value: Any, *path: str) -> list[Any]:
    """Everything at the path, whether each step holds one value, a list or nothing."""
    if isinstance(value, list):
        return [found for each in value for found in pick(each, *path)]
    if not path:
        return [] if value is None else [value]
    return pick(value.get(path[0]), *path[1:]) if isinstance(value, dict) else []


def texts(value: Any, *path: str) -> list[str]:
    found = (plain(str(each)) for each in pick(value, *path) if isinstance(each, str | int))
    return [each for each in found if each]


def text(value: Any, *path: str) -> str:
    return next(iter(texts(value, *path)), "")


def flattened(record: dict[str, Any]) -> dict[str, str]:
    return as_cells(leaves(record, ""))


def leaves(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        for each in value:
            yield from leaves(each, path)
    elif not isinstance(value, dict):
        yield path, "" if value is None else str(value).strip()
    elif path and ("@value" in value or "property_id" in value):  # one value, in JSON-LD or from Omeka S
        path += " (private)" if value.get("is_public") is False else ""
        path += f"@{language}" if (language := text(value, "@language")) else ""
        yield from leaves(next(filter(None, map(value.get, _WORDS_OF_A_VALUE)), None), path)
    elif path and isinstance(value.get("element"), dict) and "text" in value:  # Omeka Classic
        yield from leaves(value["text"], text(value, "element", "name") or path)
    elif path and value.keys() == {"label", "content"}:  # the Smithsonian names its fields so
        label = printable(str(value["label"]))
        yield from leaves(value["content"], path if path.endswith((".name", ".place")) else f"{path}.{label}")
    else:
        for name, child in value.items():
            if name != "o:title" or "dcterms:title" not in value:  # which it repeats, without its language
                yield from leaves(child, f"{path}.{printable(name)}" if path else printable(name))
