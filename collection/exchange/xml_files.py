"""Find the records in an XML file, whatever wraps them. LIDO has its own reader, and the rest are columns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TextIO

from collection.exchange.cleaning import plain
from collection.exchange.column_names import RESEMBLANCE, meaning, squashed
from collection.exchange.incoming import Incoming, Refused, Source, Unreadable
from collection.exchange.lido.reading import read_lido
from collection.exchange.sheets.nested import NestedReader, note_one_page
from collection.exchange.xml_elements import discard, field_name, finished_elements, leaves, name_of
from collection.model.problems import shortened

_Route = tuple[str, ...]  # the names of an element and its ancestors

_OPENING = 5000  # elements, which are enough to tell which are records
_EXAMPLES = 5
_OAI = "OAI-PMH"
_OAI_WRAPPING = {"record", "header", "identifier", "datestamp", "setSpec"}
_OTHER_DOCUMENTS = {
    "svg": "is a picture; name it in a sheet's column of pictures",
}


@dataclass
class _Page:
    """What a server said besides the records."""

    count: int = 0
    total: int | None = 0  # None if there are more, but it does not say how many
    deleted: list[str] = field(default_factory=list)


def read_xml(source: Source, text: TextIO) -> Iterator[Incoming | Refused]:
    page = _Page()
    route = _route_of_records(source, text)
    if route[:1] == ("lido",):
        yield from read_lido(source, _records(text, route, page))
    elif any(True for _ in _records(text, route, page)):
        source.format, page = "XML", _Page()
        reader = NestedReader(source, map(_values, _records(text, route, _Page())))
        for position, record in enumerate(_records(text, route, page), 1):
            yield reader.read(source.place(position), _values(record))
    if page.deleted:
        deletions = f"says that the museum has deleted {shortened(page.deleted, most=20)}"
        if not page.count:
            raise Unreadable(f"has no records, and only {deletions}; archive any that you hold")
        source.warnings.append(f"{deletions}; an import removes nothing, so archive any that you hold")
    if page.total is None or page.total > page.count + len(page.deleted):
        note_one_page(source, page.count, page.total)


def _route(element: Any) -> _Route:
    return tuple(map(name_of, (element, *element.iterancestors())))


def _route_of_records(source: Source, text: TextIO) -> _Route:
    """Of the elements most like rows: they have a number, are repeated, and name the most fields."""
    examples: dict[_Route, list[Any]] = {}
    counts: Counter[_Route] = Counter()
    routes = ((_route(element), element) for element in finished_elements(text))
    telling = ((r, each) for r, each in routes if not (r[-1] == _OAI and r[0] in _OAI_WRAPPING))
    root = ""
    for route, element in islice(telling, _OPENING):
        if complaint := _OTHER_DOCUMENTS.get(root := route[-1]):
            raise Unreadable(complaint)
        if "lido" in route:
            return ("lido",)
        if root == _OAI and "metadata" in route[1:]:
            return route[len(route) - route[::-1].index("metadata") - 2 :]
        if (len(element) or len(element.attrib) > 1) and not field_name(element):
            counts[route] += 1
            if counts[route] <= _EXAMPLES:
                examples.setdefault(route, []).append(element)

    def likeness(route: _Route) -> tuple[bool, bool, int, bool, int]:
        fields = _fields(source, examples[route])
        is_repeated = counts[route] > 1
        is_numbered = len(fields) > 1 and "number" in fields
        return is_numbered, is_repeated and len(fields) > 1, len(fields), is_repeated, -len(route)

    best = max(examples, key=likeness, default=())
    if root == _OAI or (best and any(likeness(best)[:4])):
        return () if root == _OAI else best
    for _ in _records(text, (), _Page()):  # which raises any error that the server gave
        pass
    raise Unreadable(f"is XML (<{root}>) with no records in it; export it again")


def _fields(source: Source, elements: list[Any]) -> set[str]:
    paths = {path for element in elements for path, _ in leaves(element)}
    named = {
        squashed(h): field
        for each in (*source.remembered, source.choices.columns)
        for h, field in each.items()
    }
    known = {each.field for each in map(meaning, paths) if each and each.rank < RESEMBLANCE}
    return known | {named[name] for name in map(squashed, paths) if name in named}


def _records(text: TextIO, route: _Route, page: _Page) -> Iterator[Any]:
    for element in finished_elements(text):
        name = name_of(element)
        if route and _is_record(element, name, route):
            page.count += 1
            yield element
            discard(element)
        elif name in ("header", "resumptionToken", "error", "hits"):
            _note(page, name, element)


def _is_record(element: Any, name: str, route: _Route) -> bool:
    if name == route[0]:
        if route == ("lido",) or (own := _route(element)) == route:
            return True
        if name in own[1:]:  # a part of a record; otherwise it is only grouped differently
            return False
    else:  # a <doll> beside each <game>
        parent = element.getparent()
        if (
            len(element) < 2
            or parent is None
            or (name_of(parent),) != route[1:2]
            or _route(parent) != route[1:]
        ):
            return False
    return {"number", "title"} <= {each.field for path, _ in leaves(element) if (each := meaning(path))}


def _note(page: _Page, name: str, element: Any) -> None:
    """OAI-PMH and Adlib say what went wrong, and how many records there are in all."""
    route, words = _route(element), plain(" ".join(" ".join(element.itertext()).split()))
    if route[-1] != _OAI and route[1:2] != ("diagnostic",):
        return
    if name == "error" and route[1] in (_OAI, "diagnostic"):
        code = plain(element.get("code", ""))
        raise Unreadable(f"is a server's error, not records: {': '.join(filter(None, [code, words]))[:300]}")
    if name == "header" and element.get("status") == "deleted":
        page.deleted.append(plain(element.findtext("{*}identifier") or "a record")[:200])
    elif name in ("resumptionToken", "hits"):
        total = words if name == "hits" else element.get("completeListSize", "")
        page.total = int(total) if total.isdecimal() and len(total) < 12 else None if words else 0


def _values(record: Any) -> Iterator[tuple[str, str]]:
    yield from leaves(record)
    if (parent := record.getparent()) is not None and name_of(parent) == "metadata":
        for identifier in parent.xpath("../*[local-name()='header']/*[local-name()='identifier']"):
            yield "OAI identifier", identifier.text or ""
