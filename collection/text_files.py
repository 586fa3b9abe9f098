"""Read text however it was saved, and TOML with the line and the likely cause when it is wrong."""

import codecs
import re
import tomllib
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import islice
from textwrap import shorten
from typing import IO, Any

from collection.errors import CollectionError

WESTERN = "cp1252"
_CODE_PAGES = (WESTERN, "cp1250", "cp1251", "cp1253", "cp1256", "mac_roman", "gb18030", "cp932")
_PERHAPS_WESTERN = "windows-1252"  # the same code page, by the name that it has when another fits as well
_NEARLY_AS_LIKELY = 0.7
# What the wrong code page makes of a few letters: Kως for Kůň, and Ł5 ˝d for £5 ½d.
_GARBLED = re.compile(r"[A-Za-z][\u0386-\u06ff]|[\u0386-\u06ff][A-Za-z]|[ˇ˘˙˛˝]|Ł\d")
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
MAX_DEPTH = 100

# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}""")
_TOO_DEEP = f"is nested more than {MAX_DEPTH} levels deep; check its brackets and dotted names"
_HINTS = (
    (re.compile(r"= *\d{4}-\d\d-\d\d *$"), "there is no such day"),
    (re.compile(r"^[^\"']*= *\d+[-/.]\d+[-/.]\d{2,4} *$"), "write a day like 2027-03-31"),
    (re.compile(r"[=\[,]\s*[“”„‘’]"), 'use straight quotes (") round text'),
    (re.compile(r"[\u00a0\u202f\u200b]"), "the line has a no-break or invisible space; type it again"),
    (re.compile(r"\\"), "write / in a path, or \\\\ for a backslash"),
)


def encoding_of(file: IO[bytes]) -> str | None:
    """None if it is not text."""
    if b"\0" in (start := file.read(4096)):
        import chardet

        candidates = (*_WIDE, "utf-8", WESTERN)
        found = chardet.detect(start, include_encodings=candidates, compat_names=False)["encoding"]
        if found is None or found in _WIDE:
            return found
    file.seek(0)
    # Given all of a long English file, chardet takes its few Russian or Polish lines for Western ones.
    lines = iter(partial(file.readline, 10_000), b"")
    sample = b"".join(islice((line for line in lines if not line.isascii()), 200))
    # UTF-8 with a few stray bytes must be refused, where chardet would garble all the rest of it. This also
    # spares a kiosk the sixth of a second that chardet takes to load.
    readable = sample.decode(errors="ignore")
    stray, accented = len(sample) - len(readable.encode()), sum(not each.isascii() for each in readable)
    return "utf-8-sig" if accented >= 2 * stray else _code_page(sample)


def _code_page(sample: bytes) -> str:
    import chardet

    read = {page: sample.decode(page, "replace") for page in _CODE_PAGES}
    words = len(re.findall(rb"[\x80-\xff]+", sample))
    pages = [page for page, text in read.items() if 2 * len(_GARBLED.findall(text)) < words]
    found = chardet.detect_all(
        sample, ignore_threshold=True, max_bytes=len(sample), include_encodings=pages, compat_names=False
    )
    likely = [
        codecs.lookup(each["encoding"]).name.replace("-", "_")
        for each in found
        if each["encoding"] and each["confidence"] >= _NEARLY_AS_LIKELY * found[0]["confidence"]
    ]
    if likely and read.get(likely[0]) != read[WESTERN]:
        return likely[0]
    return WESTERN if all(read.get(page) == read[WESTERN] for page in likely) else _PERHAPS_WESTERN


def is_a_guess(encoding: str) -> bool:
    return encoding in (*_CODE_PAGES, _PERHAPS_WESTERN) and encoding != WESTERN


def decoded(content: bytes, errors: str = "strict") -> tuple[str, str]:
    """The text, with plain line endings, and its encoding. An error's message follows the file's name."""
    if (encoding := encoding_of(BytesIO(content))) is None:
        raise CollectionError("is not text; save it as plain text, in UTF-8")
    try:
        return TextIOWrapper(BytesIO(content), encoding, errors).read(), encoding
    except UnicodeError as error:
        raise CollectionError("is damaged, or mixes encodings; save it again as UTF-8") from error


def read_toml(text: str, *, holds_secrets: bool = False) -> dict[str, Any]:
    """An error quotes the line or, if the text `holds_secrets`, only the name that the line sets."""
    if _DEEP_KEY.search(text):
        raise CollectionError(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise CollectionError(_TOO_DEEP) from error
    except ValueError as error:
        if not (found := re.search(r"\(at line (\d+), column \d+\)$", str(error))):
            raise CollectionError(
                f"is not valid TOML: {error}; check that every quote and bracket is closed"
            ) from error
        line = text.split("\n")[int(found[1]) - 1]
        hint = next((hint for sign, hint in _HINTS if sign.search(line)), "correct that line")
        if holds_secrets:
            name = re.match(r"\s*([a-z_]+)\s*=", line)
            fault = f"{f' at {name[1]}' if name else ''}: {error}"
        else:
            fault = f": {error} in {shorten(line, 60)!r}"
        raise CollectionError(f"is not valid TOML{fault}; {hint}") from error
