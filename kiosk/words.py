"""Interface text in one language."""

import gettext
import io
from collections.abc import Iterable, Sequence
from functools import cache

from babel import Locale
from babel.numbers import format_decimal

from collection.model.language import InLanguage
from collection.paths import bundled

SOURCE = "en"


@cache
def is_right_to_left(language: str) -> bool:
    return Locale.parse(language).text_direction == "rtl"


class Words:
    """`say` and `count` are the keywords that message extraction looks for."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._locale = Locale.parse(language)
        self._catalogue, self._written_in = _load(language)

    @property
    def own_name(self) -> str:
        name = self._locale.get_display_name() or self.language
        return InLanguage(name[:1].upper() + name[1:], self.language)

    def say(self, message: str, **values: str | int) -> str:
        return self._fill(self._catalogue.gettext(message), values)

    def count(self, one: str, many: str, n: int, **values: str | int) -> str:
        return self._fill(self._catalogue.ngettext(one, many, n), {**values, "n": n})

    def number(self, value: int) -> str:
        return format_decimal(value, locale=self._locale)

    def listed(self, items: Sequence[str]) -> str:
        """Such as “a, b and c”."""
        from babel.lists import format_list

        return InLanguage(format_list(list(items), locale=self._locale), self.language)

    def _fill(self, pattern: str, values: dict[str, str | int]) -> str:
        # Isolates keep a name or a museum number whole inside a sentence that runs the other way.
        shown = {
            key: self.number(v) if isinstance(v, int) else f"\u2068{v}\u2069" for key, v in values.items()
        }
        return InLanguage(pattern.format_map(shown), self._written_in)


@cache
def words_in(language: str) -> Words:
    return Words(language)


def joined(parts: Iterable[str], separator: str = "\n") -> str:
    """The parts that are not empty, each keeping its own direction, in the language of the first."""
    kept = [part for part in parts if part]
    text = separator.join(f"{_isolate(part)}{part}\u2069" for part in kept)
    return InLanguage(text, getattr(kept[0], "language", SOURCE)) if kept else ""


def _isolate(text: str) -> str:
    return "\u2067" if is_right_to_left(getattr(text, "language", SOURCE)) else "\u2066"


def _load(language: str) -> tuple[gettext.NullTranslations, str]:
    for candidate in (language, language.partition("_")[0]):
        path = bundled("locales") / f"{candidate}.po"
        if path.is_file():
            from babel.messages.mofile import write_mo
            from babel.messages.pofile import read_po

            compiled = io.BytesIO()
            with path.open("rb") as file:
                write_mo(compiled, read_po(file))
            compiled.seek(0)
            return gettext.GNUTranslations(compiled), candidate
    return gettext.NullTranslations(), SOURCE
