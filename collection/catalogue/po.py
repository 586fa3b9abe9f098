"""Read a PO file of exhibition text, in which each msgid is a field's exact source text."""

import re

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

from collection.catalogue.validation import Invalid, validated
from collection.interface.locales import known_locale, language_name
from collection.model.language import written_language
from collection.model.translation import Translation

# Babel takes a string's first and last characters for quotes, whatever they are, so lines are checked here.
_LINE = re.compile(r'(msgctxt|msgid|msgstr|)\s*("(?:[^"\\]|\\.)*+")')
_REVIEWED = re.compile(r"^X-Status:\s*reviewed\s*$", re.IGNORECASE | re.MULTILINE)
_LANGUAGE = re.compile(r"^Language:[ \t]*([a-z]{2,3}(?:[_-][A-Z0-9]\w{1,3}){0,2})\s*$", re.MULTILINE)


class _Entries(Catalog):
    """Keeps every entry, where a Catalog would silently drop the second with the same msgid."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Message] = []

    def __setitem__(self, id: object, message: Message) -> None:
        self.entries.append(message)


def read_translations(text: str, place: str, language: str = "") -> dict[str, Translation]:
    """By source text. Fuzzy and untranslated entries are left out, as gettext leaves them."""
    messages = read_messages(text, place)
    declared = declared_language(messages)
    if language and declared and written_language(declared) != written_language(language):
        names = f"{language_name(language)}, but its header says {language_name(declared)}"
        raise Invalid([f"{place}: is named for {names}; rename the file, or correct its Language line"])
    header = [line for each in messages if not each.id for line in (str(each.string), *each.user_comments)]
    status = "reviewed" if any(map(_REVIEWED.search, header)) else "model-translated"
    translations: dict[str, Translation] = {}
    for message in messages:
        if not message.id or message.fuzzy or not str(message.string).strip():
            continue
        at = f"{place}, line {message.lineno}"
        entry = validated(Translation, {"source": message.id, "text": message.string, "status": status}, at)
        if translations.setdefault(entry.source, entry) != entry:
            raise Invalid([f"{at}: this msgid has another translation above; keep one of the two"])
    return translations


def declared_language(messages: list[Message]) -> str:
    """Empty if the header names none that is known."""
    found = _LANGUAGE.search("\n".join(str(each.string) for each in messages if not each.id))
    locale = known_locale(found[1].replace("-", "_")) if found else None
    return found[1].replace("-", "_") if found and locale else ""


def read_messages(text: str, place: str, *, contexts: bool = False) -> list[Message]:
    lines = [
        _tidy(line, f"{place}, line {number}", contexts)
        for number, line in enumerate(_without_obsolete(text.split("\n")), 1)
    ]
    if not any(line.startswith("msgid") for line in lines):
        raise Invalid([f"{place}: has no msgid; export it again, or remove it"])
    catalog = _Entries()
    try:
        PoFileParser(catalog, ignore_obsolete=True, abort_invalid=True).parse(lines)
    except PoFileError as error:
        at = f"{place}, line {error.lineno + 1}"
        raise Invalid([f"{at}: give each entry one msgid, then one msgstr"]) from error
    if orphan := _stray_msgstr(lines):
        raise Invalid([f"{place}, line {orphan}: give each entry one msgid, then one msgstr"])
    return catalog.entries


def _without_obsolete(lines: list[str]) -> list[str]:
    """With their flags and comments, which would pass to the next entry. Lines keep their numbers."""
    kept, is_obsolete = [], False
    for line in map(str.strip, reversed(lines)):
        is_obsolete = line.startswith("#~") or (is_obsolete and line.startswith("#"))
        kept.append("" if is_obsolete else line)
    return kept[::-1]


def _tidy(line: str, at: str, contexts: bool) -> str:
    if not line or line.startswith("#,"):
        return line
    if line.startswith("#"):
        # Only a person's comments say anything to us, and Babel can trip over locations.
        return line if line.startswith("# ") or _REVIEWED.match(line[1:].strip()) else ""
    if (match := _LINE.fullmatch(line)) and (contexts or match[1] != "msgctxt"):
        return f"{match[1]} {match[2]}".lstrip()
    if line.startswith(("msgid_plural", "msgstr[")) or (line.startswith("msgctxt") and not contexts):
        raise Invalid([f"{at}: msgctxt and plurals are not used here; give one msgid and one msgstr"])
    raise Invalid(
        [f'{at}: write msgid or msgstr, then the text in straight quotes, with \\" for a quote in it']
    )


def _stray_msgstr(lines: list[str]) -> int | None:
    """The line of a msgstr with no msgid of its own, which Babel would give to a neighbour."""
    waiting = False
    for number, line in enumerate(lines, 1):
        if line.startswith("msgstr") and not waiting:
            return number
        if line.startswith("msg"):
            waiting = line.startswith("msgid")
    return None
