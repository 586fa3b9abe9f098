"""Parse XML as a stream, expanding and fetching nothing, and pick the values out of an element."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, TextIO

from lxml import etree

from collection.exchange import limits
from collection.exchange.incoming import Unreadable
from collection.exchange.sheets.nested import is_of_makers, level

_CHUNK = 1 << 16
_DECLARATION = re.compile(r"^[\s\ufeff]*(?:<\?xml\s[^>]*\?>)?")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # which databases let into their exports
_ENTITIES = "declares XML entities, which are never read; export it without its DOCTYPE"
_MARKUP = {"p", "br", "i", "b", "em", "strong", "span", "emph", "lb"}
_NAMELESS = {"field", "column", "col", "atom", "table", "tuple", "property", "str", "arr", "dcvalue", "value"}
_LISTS_OF_FIELDS = {"", "fields", "metadata", "elementSetContainer", "elementSet", "elementContainer"}
_NAMED_BY = {"controlfield": "tag", "datafield": "tag", "subfield": "code"}  # in MARC
_BETWEEN_SUBFIELDS = re.compile(r"(?: [/:;=]|,|(?<=\w{3})\.)$")
_DATA_TYPES = {
    "",
    "none",
    "str",
    "string",
    "text",
    "int",
    "integer",
    "float",
    "date",
    "datetime",
    "list",
    "dict",
}


def finished_elements(text: TextIO) -> Iterator[Any]:
    """Each element as it ends, from the start of the file. It stays in its tree until it is discarded."""
    parser: Any = etree.XMLPullParser(
        ("start", "end"),
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
    )
    text.seek(0)
    # The text is decoded already, and a file that was saved again often declares its old encoding.
    chunk = _DECLARATION.sub("", text.read(_CHUNK), count=1)
    if "<!ENTITY" in chunk:
        raise Unreadable(_ENTITIES)
    depth = 0
    while True:
        _feed(parser, chunk)
        for event, element in parser.read_events():
            if event == "end":
                depth -= 1
                yield element
            elif (depth := depth + 1) > limits.NESTING:
                raise Unreadable(limits.TOO_DEEP)
            elif (
                depth == 1
                and (dtd := element.getroottree().docinfo.internalDTD) is not None
                and dtd.entities()
            ):
                raise Unreadable(_ENTITIES)
        if not chunk:
            return
        chunk = text.read(_CHUNK)


def _feed(parser: Any, chunk: str) -> None:
    try:
        if chunk:
            parser.feed(_CONTROL.sub(" ", chunk))
        else:
            parser.close()
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise Unreadable(limits.TOO_DEEP) from error
        raise Unreadable(f"is not well-formed XML ({error.msg}); mend it, or export it again") from error


def name_of(element: Any) -> str:
    """In any namespace or none, as exports differ."""
    return _local(element.tag)


def _local(name: object) -> str:
    return str(name).rpartition("}")[2]


def discard(element: Any) -> None:
    """Free it, and all that came before it."""
    element.clear()
    for each in (element, *element.iterancestors()):
        while each.getparent() is not None and each.getprevious() is not None:
            del each.getparent()[0]


def leaves(record: Any) -> Iterator[tuple[str, str]]:
    """Each value with its path. A language counts only where it is stated inside the record."""
    yield from ((name, text) for name, text in attributes_of(record).items() if name != "schemaLocation")
    yield from _of_children(list(record.iterchildren("*")), "", "")


def _of_children(children: list[Any], path: str, language: str) -> Iterator[tuple[str, str]]:
    for _, alike in groupby(children, lambda each: each.tag):
        yield from level(_leaves(each, path, language) for each in alike)


def field_name(element: Any) -> str:
    """Of a field that is written <field><name>Title</name><value>Top</value></field>, or as Omeka does."""
    is_field = len(element) > 1 and name_of(element) in (*_NAMELESS, "element") and _field_values(element)
    return str(element.findtext("{*}name") or element.findtext("{*}label") or "").strip() if is_field else ""


def _field_values(element: Any) -> list[Any]:
    return [*element.iterfind("{*}value"), *element.iterfind("{*}elementTextContainer/*/{*}text")]


def attributes_of(element: Any) -> dict[str, str]:
    return {_local(name): value.strip() for name, value in element.items()}


def _leaves(element: Any, path: str, language: str) -> Iterator[tuple[str, str]]:
    step = name_of(element).replace("_x0020_", " ")  # as Access writes a space
    if attributes := attributes_of(element):
        language = attributes.pop("lang", language)
        if step in _NAMELESS:  # <field name="title">
            step = attributes.pop("name", "") or attributes.pop("element", step)
        if mark := _NAMED_BY.get(step):
            step += f".{attributes.pop(mark, '')}".rstrip(".")
        # <date type="acquired"> is not the date made.
        kind = attributes.pop("qualifier", "") or attributes.pop("type", "")
        if kind.lower() not in _DATA_TYPES or (step, kind) == ("namePart", "date"):  # a life, in MODS
            step += "" if ":" in kind else f".{kind}"
    if name := field_name(element):
        above = [each for each in path.split(".") if each not in _LISTS_OF_FIELDS]
        for each in _field_values(element):
            named = ".".join([*above, name])
            yield f"{named}@{language}" if language else named, "".join(_prose(each)).strip()
        return
    if step != "tuple":  # a row of one of EMu's tables
        path = f"{path}.{step}" if path else step
    children = list(element.iterchildren("*")) if len(element) else []
    is_prose = children and (
        any((text or "").strip() for text in (element.text, *(each.tail for each in children)))
        or all(name_of(each) in _MARKUP for each in children)
    )
    if children and not is_prose:
        yield from _of_children(children, path, language)
    elif text := "".join(_prose(element)).strip():
        if step.startswith("subfield.") and not path.startswith("datafield.5"):  # which are sentences
            text = _BETWEEN_SUBFIELDS.sub("", text)
        yield f"{path}@{language}" if language not in ("", "neutral") else path, text
    elif not attributes and is_of_makers(path):
        yield path, ""
    else:
        yield from (
            (path if name == "value" else f"{path}.{name}", text) for name, text in attributes.items()
        )


def _prose(element: Any) -> Iterator[str]:
    yield {"p": "\n\n", "br": "\n", "lb": "\n"}.get(name_of(element), "") + (element.text or "")
    for child in element:
        yield from _prose(child) if isinstance(child.tag, str) else ()
        yield child.tail or ""
