"""What Babel knows of a language, with something sensible for a code that it does not know."""

from collections import defaultdict
from functools import cache, lru_cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from collection.model.interface import SOURCE
from collection.model.language import fallbacks

_FORMS = ("zero", "one", "two", "few", "many", "other")
_COUNTED = 200  # every rule for everyday numbers has repeated by now


@cache
def known_locale(language: str) -> Locale | None:
    """For an unknown region, the language's own."""
    for code in (*fallbacks(language, ""), language.partition("_")[0]):
        try:
            return Locale.parse(code)
        except (UnknownLocaleError, ValueError):
            continue
    return None


def locale_for(language: str) -> Locale:
    return known_locale(language) or Locale(SOURCE)


@cache
def is_right_to_left(language: str) -> bool:
    return language != SOURCE and locale_for(language).text_direction == "rtl"


@cache
def own_name(language: str) -> str:
    locale = known_locale(language)
    name = (locale and locale.get_display_name()) or language
    # Not upper(): Georgian has capitals only for whole words.
    return name[:1].title() + name[1:]


@cache
def language_name(code: str) -> str:
    """In English, which the studio is written in."""
    english = Locale(SOURCE)
    language, *rest = code.split("_")
    details = [english.scripts.get(part) or english.territories.get(part) or part for part in rest]
    name = str(english.languages.get(language, language))
    return f"{name} ({', '.join(details)})" if details else name


@cache
def script_of(language: str) -> str:
    """Such as Latn, Beng or Hans."""
    base, *variants = language.split("_")
    if base == SOURCE:
        return "Latn"
    likely = get_global("likely_subtags")
    usual = likely.get(language) or likely.get(base) or ""
    return next((part for part in (*variants, *usual.split("_")[1:]) if len(part) == 4), "Latn")


@cache
def plural_forms(language: str) -> dict[str, list[int]]:
    """The forms that whole numbers take, by their names in CLDR, each with its numbers."""
    rule = locale_for(language).plural_form
    numbers = defaultdict(list)
    for n in range(_COUNTED):
        numbers[rule(n)].append(n)
    return {form: numbers[form] for form in _FORMS if form in numbers}


@lru_cache(maxsize=512)  # a kiosk forgets each locale between visitors
def plural_form(language: str, n: int) -> str:
    """French has a further form for millions, which nobody is asked to write."""
    forms, form = plural_forms(language), locale_for(language).plural_form(n)
    return form if form in forms else list(forms)[-1]
