"""Characters that a kiosk would draw as an empty box, found from the fonts' character sets."""

import subprocess
import sys
import unicodedata
from collections.abc import Iterator

from collection.model import walk
from collection.model.fields import Document
from collection.model.kinds import about
from collection.model.problems import Code, Problem
from collection.model.record import Record
from collection.publishing.contents import Contents

MISSING_GLYPH = Code(
    "missing-glyph",
    "no installed font has {characters}, so the {language} text shows a box there; "
    "reword it, or install a font here and on the kiosks",
    "the kiosk cannot draw {characters} in the {language} text, and would show a box. "
    "Reword it, or ask a technician to install a font",
)
FONTS_UNKNOWN = Code(
    "fonts-unknown", "The text was not checked for characters that no font has; install fontconfig"
)

_FOLDERS = ("/usr/share/fonts/", "/usr/local/share/fonts/")  # a kiosk uses no others, and no colour font
_NAMED = 5  # characters of one text


def missing_glyphs(contents: Contents, documents: list[Document]) -> Iterator[Problem]:
    used: set[str] = set()
    for document in documents:
        used.update("".join(text for _, _, text in _shown(contents, document)))
    try:
        missing = _undrawable(used)
    except (OSError, subprocess.SubprocessError):
        yield FONTS_UNKNOWN.at()
        return
    for document in documents if missing else ():
        for language, path, text in _shown(contents, document):
            if found := sorted(missing.intersection(text)):
                more = f" and {len(found) - _NAMED} more" if len(found) > _NAMED else ""
                problem = MISSING_GLYPH.at(path, characters=", ".join(map(_named, found[:_NAMED])) + more)
                yield from about(document, [problem.in_language(language)])


def _shown(contents: Contents, document: Document) -> Iterator[tuple[str, str, str]]:
    """Each text with its language and path."""
    texts = walk.texts(document)
    if isinstance(document, Record):
        texts["number"] = document.number
        texts |= {f"related.{each.id}.number": each.number for each in document.related}
    yield from ((document.language, path, text) for path, text in texts.items())
    yield from contents.drafts.subtitles(document)
    for language, standings in contents.translations(document).items():
        yield from ((language, path, standing.text) for path, standing in standings.items())


def _undrawable(characters: set[str]) -> set[str]:
    if not (doubtful := {each for each in characters if not each.isascii() and _needs_a_glyph(each)}):
        return set()
    # With the system's settings, whose cache is ready. Those of this process may keep none.
    command = ["fc-list", "--format", "%{file}\t%{charset}\n", ":color=false"]
    listed = subprocess.run(command, capture_output=True, env={}, timeout=60, check=True).stdout
    fonts = (line.rpartition("\t") for line in listed.decode(errors="replace").splitlines())
    charsets = {charset for file, _, charset in fonts if file.startswith(_FOLDERS)}
    drawable = bytearray(sys.maxunicode + 1)
    for span in set(" ".join(charsets).split()):
        first, last = int(span.partition("-")[0], 16), int(span.rpartition("-")[2], 16)
        drawable[first : last + 1] = b"\1" * (last + 1 - first)
    return {each for each in doubtful if not drawable[ord(each)]}


def _needs_a_glyph(character: str) -> bool:
    is_blank = unicodedata.category(character) in ("Cc", "Cf", "Zs", "Zl", "Zp")
    return not is_blank and "VARIATION SELECTOR" not in unicodedata.name(character, "")


def _named(character: str) -> str:
    return f"“{character}” (" + f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip() + ")"
