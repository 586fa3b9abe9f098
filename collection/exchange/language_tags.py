"""Choose among a museum's texts by their language tags, and file them where visitors will see them."""

from functools import cache

from babel import Locale
from babel.core import get_global

from collection.exchange.entry import Entry
from collection.model.language import written_language

FOREIGN = 3


def distance(language: str, wanted: str) -> int:
    """For sorting: that language, then the same in another region, then no language, then any other."""
    if not language:
        return 2
    return (
        0 if language == wanted else 1 if written_language(language) == written_language(wanted) else FOREIGN
    )


def language_named(name: str) -> str:
    """The tag of a language that is named in English, or ""."""
    return _names().get(name.lower().removesuffix(" (language)"), "")


@cache
def _names() -> dict[str, str]:
    return {name.lower(): code for code, name in Locale("en").languages.items()}


def widen_languages(entry: Entry) -> None:
    """A visitor who reads fr is never shown fr_FR, so one region of each language stands for all of it.

    That is the record's own, or else the language's usual one. Other regions keep their wording.
    """
    own, translations = written_language(entry.language), entry.translations
    if translations.get(own, {}).get("title") in (None, entry.texts.get("title")):
        translations.pop(entry.language, None)
        entry.language = own
    for code in sorted(translations, key=lambda code: not _is_usual(code)):
        if (wide := written_language(code)) in (code, own):
            continue
        shared = translations.setdefault(wide, {})
        for path, text in translations.pop(code).items():
            if shared.setdefault(path, text) != text:
                entry.translate(path, code, text)


def _is_usual(code: str) -> bool:
    likely = get_global("likely_subtags").get(written_language(code), "")
    return set(code.split("_")) <= set(likely.split("_"))
