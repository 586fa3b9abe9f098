"""Languages by name, for menus and for the `lang` and `dir` attributes."""

from functools import cache

from babel import Locale, UnknownLocaleError, localedata

from collection.interface.locales import language_name


@cache
def direction(code: str) -> str:
    try:
        return Locale.parse(code).text_direction
    except (UnknownLocaleError, ValueError):
        return "ltr"


def tag(code: str) -> str:
    return code.replace("_", "-")


@cache
def language_menu(*, regions: bool) -> dict[str, str]:
    """Plain languages first, so that typing a name in the menu finds the usual one."""
    named = Locale("en").languages
    codes = [c for c in localedata.locale_identifiers() if c.partition("_")[0] in named and c.count("_") < 2]
    ordered = sorted(codes, key=lambda code: ("_" in code, language_name(code)))
    return {code: language_name(code) for code in ordered if regions or "_" not in code}
