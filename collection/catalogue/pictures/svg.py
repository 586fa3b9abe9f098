"""Refuse an SVG that points outside itself, which librsvg would follow, or has text that it cannot draw."""

import re
from xml.parsers import expat

from collection.errors import CollectionError

_EMBEDDED = r"#|data:image/(?:png|jpe?g|webp|gif)[;,]"
_INSIDE = re.compile(rf"\s*(?:{_EMBEDDED}|$)", re.IGNORECASE)
_STYLE_OUTSIDE = re.compile(
    rf"""@import|url\(\s*+["']?+\s*+(?!{_EMBEDDED}|data:(?:font/|application/(?:x-)?font))[^)]{{0,60}}""",
    re.IGNORECASE,
)
_CSS_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))", re.DOTALL)
_XINCLUDE = "http://www.w3.org/2001/XInclude"
_FLOWED = {"flowRoot", "textArea", "foreignObject"}


def check_svg(content: bytes) -> None:
    parser = expat.ParserCreate(namespace_separator=" ")
    open_tags: list[str] = []
    styles: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        namespace, _, tag = name.rpartition(" ")
        open_tags.append(tag)
        for attribute, value in attributes.items():
            is_link = attribute.endswith("href") and tag != "a"
            if is_link and (namespace == _XINCLUDE or not _INSIDE.match(value)):
                raise _outside(value)
            if "(" in value:  # which spares the long outlines of shapes
                _check_style(value)

    def characters(text: str) -> None:
        if "style" in open_tags:
            styles.append(text)

    def entity(name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value is None or is_parameter:
            raise _outside(f"the entity {name}")

    def instruction(target: str, data: str) -> None:
        if target == "xml-stylesheet":
            raise _outside(data)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_tags.pop()
    parser.CharacterDataHandler = characters
    parser.EntityDeclHandler = entity
    parser.ProcessingInstructionHandler = instruction
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise CollectionError(f"is damaged or cut short ({error}); save the picture again") from error
    _check_style("".join(styles))


def check_text_is_drawn(content: bytes) -> None:
    """Of a checked SVG. Inkscape leaves empty boxes of flowed text behind, and a <switch> has a fallback."""
    parser = expat.ParserCreate(namespace_separator=" ")
    open_tags: list[str] = []

    def characters(text: str) -> None:
        if text.strip() and "switch" not in open_tags and not _FLOWED.isdisjoint(open_tags):
            raise CollectionError(
                f"has flowed text (“{text.strip()[:40]}”), which would not be drawn; turn the text into "
                "paths (in Inkscape: Path, then Object to Path) and save it again"
            )

    parser.StartElementHandler = lambda name, _: open_tags.append(name.rpartition(" ")[2])
    parser.EndElementHandler = lambda _: open_tags.pop()
    parser.CharacterDataHandler = characters
    parser.Parse(content, True)


def _check_style(css: str) -> None:
    plain = _CSS_ESCAPE.sub(lambda found: found[2] or chr(min(int(found[1], 16), 0x10FFFF)), css)
    if found := _STYLE_OUTSIDE.search(plain):
        raise _outside(found[0])


def _outside(what: str) -> CollectionError:
    return CollectionError(
        f"refers to another file ({what[:60]!r}); save it with its pictures and styles embedded, or as a PNG"
    )
