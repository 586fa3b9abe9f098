"""Make a museum's text plain."""

import html
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from collection.catalogue.validation import language_problem
from collection.model.language import written_language

NOTHING = {"NULL", "null", "NaN", "nan", "\\N", "#N/A", "N/A", "n/a"}  # how databases export a blank
_ZERO_WIDTH = "\xad\u200b\u2060"  # inside a text, these may say where a line can break
_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028]")
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_FORBIDDEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Only tags that we know, because cataloguers also write <illegible>.
_ATTRIBUTES = r"(?:\s+[\w-]+\s*=[^<>]{0,2000})?\s*/?>"
_BLOCK_TAG = re.compile(rf"\s?</?(?:p|div|h[1-6]|ul|ol|blockquote){_ATTRIBUTES}\s?", re.IGNORECASE)
_LINE_TAG = re.compile(rf"<(?:br|li){_ATTRIBUTES}\n?", re.IGNORECASE)
_INLINE_TAG = re.compile(
    rf"</?(?:i|b|u|em|strong|span|a|sup|sub|small|font|cite|li|br|img){_ATTRIBUTES}", re.IGNORECASE
)
_ENTITY = re.compile(r"&(?:\w{2,10}|#\d{1,7}|#x[\da-fA-F]{1,6});")
_GARBLED = re.compile(r"(?<![A-Z])[ÂÃ]|Ã.[a-z]|â€|[a-z][ÄÅ]")
_BLANK_LINES = re.compile(r"\n\s*\n")


def plain(text: str) -> str:
    """Without HTML, control characters or outer space."""
    if "<" in text:
        bare = _INLINE_TAG.sub("", _LINE_TAG.sub("\n", _BLOCK_TAG.sub("\n\n", text)))
        text = text if bare == text else _BLANK_LINES.sub("\n\n", bare)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ungarbled(text)).strip(_ZERO_WIDTH)
    text = printable(text)
    return "" if text in NOTHING else text


def _ungarbled(text: str) -> str:
    """Excel opens UTF-8 as Western, and then saves CafÃ©. True text almost never makes UTF-8 again."""
    if _GARBLED.search(text):
        with suppress(UnicodeError):
            return b"".join(each.encode("latin-1" if each <= "\xff" else "cp1252") for each in text).decode()
    return text


def visible(name: str) -> str:
    """A number, an address or a file's name, without the unseen characters that copying leaves in it."""
    if name.isascii():
        return name
    return "".join(each for each in name.replace("\xa0", " ") if unicodedata.category(each) != "Cf").strip()


def printable(text: str) -> str:
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text))
    return text.strip()


def verbatim(text: str) -> str:
    """Our own text, less only what a record cannot hold."""
    return text if text.isprintable() else _FORBIDDEN.sub("", re.sub(r"\r\n?|[\v\f]", "\n", text))


def paragraphs(text: str) -> list[str]:
    return [each for paragraph in _BLANK_LINES.split(text) if (each := paragraph.strip())]


@lru_cache(256)
def language_code(tag: str) -> str:
    """Our code for a tag such as `en-GB` or `ger`, or "" if it names no language that we know."""
    base, *rest = tag.strip().replace("-", "_").split("_")
    base = get_global("language_aliases").get(base.lower(), base.lower())
    if base == "und" or not (base.isascii() and base.isalpha()):
        return ""
    full = "_".join([base, *(each.title() if len(each) == 4 else each.upper() for each in rest[:2])])
    for candidate in (full, written_language(full)):  # so that zh-TW is never taken for zh
        try:
            code = str(Locale.parse(candidate, resolve_likely_subtags=False))
        except (UnknownLocaleError, ValueError):
            continue
        if not language_problem(code):
            return code
    return ""
