"""Checks that several fields share. Their messages are read by curators."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Protocol

# PostgreSQL refuses NUL, and neither XML nor Pango markup can carry the others.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


class _Item(Protocol):
    @property
    def id(self) -> str: ...


class _Spoken(Protocol):
    @property
    def language(self) -> str: ...


def printable(text: str) -> str:
    if found := _CONTROL.search(text):
        raise ValueError(
            f"has a control character (U+{ord(found[0]):04X}) at position {found.start() + 1}; delete it"
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def not_blank(text: str) -> str:
    if all(character.isspace() or unicodedata.category(character) == "Cf" for character in text):
        raise ValueError("must not be blank")
    return text


def not_boolean(value: object) -> object:
    if isinstance(value, bool):  # Pydantic would read true as 1
        raise ValueError("must be a whole number")
    return value


def no_repeats(values: tuple[str, ...]) -> tuple[str, ...]:
    if repeated := _repeated(values):
        raise ValueError(f"lists {repeated} more than once; remove the repeat")
    return values


def unique_ids(items: tuple[_Item, ...]) -> tuple[_Item, ...]:
    if len(items) > 1 and (repeated := _repeated(item.id for item in items)):
        raise ValueError(f"uses the id {repeated} more than once; give each item its own")
    return items


def one_a_language(items: tuple[_Spoken, ...]) -> tuple[_Spoken, ...]:
    if repeated := _repeated(item.language for item in items):
        raise ValueError(f"has more than one recording in {repeated}; keep one for each language")
    return items


def _repeated(values: Iterable[str]) -> str:
    return ", ".join(f'"{value}"' for value, count in Counter(values).items() if count > 1)
