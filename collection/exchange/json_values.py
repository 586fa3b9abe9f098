"""Parse JSON and JSON Lines one record at a time, and pick values out of shapes that vary."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from collection.exchange import limits
from collection.exchange.cleaning import plain, printable
from collection.exchange.incoming import Unreadable
from collection.exchange.sheets.nested import as_cells, level

# A fraction stays as written, because 1984.980 is a museum number.
_DECODER = json.JSONDecoder(parse_float=str, parse_constant=lambda _: None, strict=False)
# Comment lines and code fences come with JSON that was copied from a page.
GAP = r"(?:[\s,\x1a\x1e\ufeff]|(?://|#|```)[^\r\n]*+)*+"
_WORDS_OF_A_VALUE = ("@value", "display_title", "o:label", "@id")
_LISTS_OF_FIELDS = {"metadata", "fields", "fieldSets", "attributes", "properties", "values"}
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
    layer = [value]
    for _ in range(limits.NESTING + 1):
        if not (layer := [each for each in layer if isinstance(each, dict | list)]):
            return value, end
        layer = [child for each in layer for child in (each.values() if isinstance(each, dict) else each)]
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


def is_bound(value: dict[str, Any]) -> bool:
    """Whether it is one value of the answer to a SPARQL query."""
    return "value" in value and value.get("type") in ("uri", "literal", "typed-literal")


def named_value(path: str, value: Any) -> tuple[str, Any] | None:
    """Some systems list their fields, each as a name with a value."""
    if not (path and isinstance(value, dict)):
        return None
    if isinstance(value.get("element"), dict) and "text" in value:  # Omeka Classic
        return text(value, "element", "name") or path, value["text"]
    if path not in _LISTS_OF_FIELDS:
        return None
    if fields := pick(value, "fieldRows", "fields"):  # eHive
        held = (each for each in pick(fields, "attributes") if text(each, "key") == "value")
        return text(value, "identifier") or path, [each.get("value") for each in held]
    name = next(filter(None, (text(value, each) for each in ("key", "name", "field", "label"))), "")
    if not (name and "value" in value):
        return None
    language = text(value, "language")
    return f"{name}@{language}" if language else name, value["value"]


def leaves(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        yield from level(leaves(each, path) for each in value)
    elif not isinstance(value, dict):
        yield path, "" if value is None else str(value).strip()
    elif path and ("@value" in value or "property_id" in value):  # one value, in JSON-LD or from Omeka S
        path += " (private)" if value.get("is_public") is False else ""
        path += f"@{language}" if (language := text(value, "@language")) else ""
        yield from leaves(next(filter(None, map(value.get, _WORDS_OF_A_VALUE)), None), path)
    elif path and is_bound(value):
        yield from leaves({"@value": value["value"], "@language": value.get("xml:lang")}, path)
    elif named := named_value(path, value):
        yield from leaves(named[1], named[0])
    elif path and value.keys() == {"label", "content"}:  # the Smithsonian names its fields so
        label = printable(str(value["label"]))
        yield from leaves(value["content"], path if path.endswith((".name", ".place")) else f"{path}.{label}")
    else:
        for name, child in value.items():
            if name != "o:title" or "dcterms:title" not in value:  # which it repeats, without its language
                yield from leaves(child, f"{path}.{printable(name)}" if path else printable(name))
