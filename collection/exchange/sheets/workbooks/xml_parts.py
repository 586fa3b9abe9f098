"""The XML files inside an XLSX or ODS workbook."""

from collections.abc import Callable
from xml.parsers import expat
from zipfile import ZipFile

from collection.exchange.incoming import Unreadable

Attributes = dict[str, str]


def scan(
    archive: ZipFile,
    name: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    """Streamed. Namespaces are not resolved, so Strict OOXML reads like the usual kind."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
    with archive.open(name) as part:
        parser.ParseFile(part)


def elements(archive: ZipFile, name: str) -> list[tuple[str, Attributes]]:
    """Of a small part, in order and without prefixes. A part that is absent has none."""
    found: list[tuple[str, Attributes]] = []
    if name in archive.NameToInfo:
        scan(archive, name, lambda tag, attributes: found.append((local(tag), unprefixed(attributes))))
    return found


def local(name: str) -> str:
    return name.rpartition(":")[2]


def unprefixed(attributes: Attributes) -> Attributes:
    return {local(name): value for name, value in attributes.items()}


def _refuse(*_: object) -> None:
    raise Unreadable("declares XML entities, which no spreadsheet writes; save it again")
