"""Interface text in one language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache

from babel.numbers import format_decimal, format_percent

from collection.interface import bundled, locales
from collection.interface.locales import is_right_to_left as is_right_to_left
from collection.interface.messages import Message
from collection.model.declared import Detail
from collection.model.interface import SOURCE as SOURCE
from collection.model.language import InLanguage, fallbacks
from collection.model.translation import Standing

Published = Callable[[str], Mapping[str, Standing]]  # a museum's own translations into a language, by path


class Words:
    """`say` and `count` are the keywords that message extraction looks for. Nothing is read until needed."""

    def __init__(self, language: str, published: Published = lambda _: {}) -> None:
        self.language = language
        self._published = published

    @property
    def own_name(self) -> str:
        return InLanguage(locales.own_name(self.language), self.language)

    def say(self, message: str, **values: str | int) -> str:
        return self._fill(self._translated(Message(message)) or InLanguage(message, SOURCE), values)

    def count(self, one: str, many: str, n: int, **values: str | int) -> str:
        pattern = self._translated(Message(one, many), n) or InLanguage(one if n == 1 else many, SOURCE)
        return self._fill(pattern, {**values, "n": n})

    def label(self, detail: Detail) -> str:
        """Extraction finds these in the record's declarations."""
        return self.say(detail.label)

    def number(self, value: int) -> str:
        """In the figures 0 to 9 in every language, as dates, museum numbers and the cards have them."""
        if 0 <= value < 1000:  # the same everywhere, and reading a locale would hold up a frame
            return str(value)
        return format_decimal(value, locale=locales.locale_for(self.language), numbering_system="latn")

    def day(self, value: date) -> str:
        from babel.dates import format_date

        locale = locales.locale_for("en_GB" if self.language == SOURCE else self.language)
        return InLanguage(format_date(value, "long", locale), self.language)

    def percent(self, share: float) -> str:
        return format_percent(share, locale=locales.locale_for(self.language))

    def name_of(self, language: str) -> str:
        """Another language's name in this one."""
        return locales.locale_for(language).get_display_name(locales.locale_for(self.language)) or language

    def listed(self, items: Sequence[str]) -> str:
        """Such as “a, b and c”."""
        from babel.lists import format_list

        locale = locales.locale_for("en_GB" if self.language == SOURCE else self.language)
        return InLanguage(format_list(list(items), locale=locale), self.language)

    def _translated(self, message: Message, n: int | None = None) -> InLanguage | None:
        for language in fallbacks(self.language, SOURCE):
            wording = message.wording(language, "" if n is None else locales.plural_form(language, n))
            for translations in (self._published, bundled.translations):
                found = translations(language).get(wording.path)
                if found and not wording.problem(found.text):
                    return InLanguage(found.text, language)
        return None

    def _fill(self, pattern: InLanguage, values: dict[str, str | int]) -> str:
        # Isolates keep a name or a museum number whole inside a sentence that runs the other way.
        shown = {
            key: self.number(v) if isinstance(v, int) else f"\u2068{v}\u2069" for key, v in values.items()
        }
        parts = tuple(value for value in values.values() if isinstance(value, InLanguage))
        return InLanguage(pattern.format_map(shown), pattern.language, parts)


@cache
def words_in(language: str) -> Words:
    """With no release, and so without a museum's own translations: see `releases.languages.words_for`."""
    return Words(language)


def joined(parts: Iterable[str], separator: str = "\n") -> str:
    """The parts that are not empty, each keeping its own direction, in the language of the first."""
    kept = [part for part in parts if part]
    text = separator.join(f"{_isolate(part)}{part}\u2069" for part in kept)
    return InLanguage(text, getattr(kept[0], "language", SOURCE), tuple(kept)) if kept else ""


def _isolate(text: str) -> str:
    return "\u2067" if is_right_to_left(getattr(text, "language", SOURCE)) else "\u2066"
