"""A message, the texts that a language needs for it, and the placeholders that they must keep."""

from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from string import Formatter

from collection.interface.locales import plural_forms

_EXAMPLES = 6


@dataclass(frozen=True)
class Message:
    one: str
    many: str = ""  # only for a message that counts something

    def path(self, form: str = "") -> str:
        """Translations are stored under these, so their form must never change."""
        return f"{_key(self.one, self.many)}.{form}" if form else _key(self.one, self.many)

    def wording(self, language: str, form: str = "") -> "Wording":
        return Wording(self, form, tuple(plural_forms(language)[form]) if form else ())

    def wordings(self, language: str) -> list["Wording"]:
        return [self.wording(language, form) for form in (plural_forms(language) if self.many else [""])]


@dataclass(frozen=True)
class Wording:
    """One text to translate: a message, or one plural form of it."""

    message: Message
    form: str
    numbers: tuple[int, ...]  # that take this form

    @property
    def path(self) -> str:
        return self.message.path(self.form)

    @property
    def source(self) -> str:
        return self.message.one if self.form in ("", "one") else self.message.many

    @property
    def examples(self) -> str:
        if not self.form:
            return ""
        if len(self.numbers) > _EXAMPLES and self.numbers == tuple(range(len(self.numbers))):
            return "For any number"
        more = "…" if len(self.numbers) > _EXAMPLES else ""
        return f"For {', '.join(map(str, self.numbers[:_EXAMPLES]))}{more}"

    def problem(self, text: str) -> str | None:
        """Why the kiosk could not say this translation."""
        allowed = placeholders(self.message.one + self.message.many) | ({"n"} if self.form else set())
        if len(self.numbers) > 1:
            needed = placeholders(self.message.many)
        else:  # a form for one number alone can say it in words
            needed = placeholders(self.source) - ({"n"} if self.form else set())
        usable = f"use only {_listed(allowed)}, untranslated" if allowed else "this text has no placeholders"
        try:
            found = placeholders(text)
        except ValueError:
            return f"has a curly bracket without its partner; {usable}"
        if unknown := found - allowed:
            return f"has {_listed(unknown)}, which the kiosk cannot fill in; {usable}"
        if lost := needed - found:
            return f"needs {_listed(lost)}, written exactly so, for the kiosk to fill in"
        return None


@lru_cache(maxsize=1024)  # each message is checked whenever it is said
def placeholders(text: str) -> frozenset[str]:
    """All that stands between each pair of curly brackets. Raises ValueError if they do not pair up."""
    return frozenset(
        name + (f"!{conversion}" if conversion else "") + (f":{layout}" if layout else "")
        for _, name, layout, conversion in Formatter().parse(text)
        if name is not None
    )


def _listed(names: frozenset[str]) -> str:
    return " and ".join(f"{{{name}}}" for name in sorted(names))


@cache
def _key(one: str, many: str) -> str:
    return sha256(f"{one}\n{many}".encode()).hexdigest()[:12]
