"""Lists in a form. A list's own control holds its rows' keys in order; a row's names hold its key."""

import re
import secrets
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Literal, Self

from collection.model.declared import declared
from collection.model.fields import Model
from collection.studio.forms.fields import Data, Field, Location, Placed, Typed

_LONGEST_SLUG = 50


def slug(words: str) -> str:
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain))[:_LONGEST_SLUG].rstrip("-")


def fresh_id(words: str) -> str:
    """Never one that was used before, or it would inherit that item's notes and translations."""
    return f"{slug(words) or 'item'}-{secrets.token_hex(3)}"


def moved(keys: list[str], key: str, action: str) -> list[str]:
    """The list after "up", "down" or "remove"."""
    others = [each for each in keys if each != key]
    if key in keys and action != "remove":
        others.insert(max(0, keys.index(key) + (-1 if action == "up" else 1)), key)
    return others


@dataclass(frozen=True)
class Rows(Field):
    """Items that have ids, which serve as their keys. The label names one item."""

    widget = "rows"
    fields: Sequence[Field] = ()
    title: str = ""
    layout: Literal["boxes", "compact", "tiles"] = "boxes"  # compact is one line to a row
    fixed: bool = False  # rows come and go elsewhere
    ordered: bool = True

    @classmethod
    def of(
        cls, model: type[Model], name: str, fields: Sequence[Field], prefix: str = "", **changes: Any
    ) -> Self:
        """For a declared list, with the inputs of one row."""
        about = declared(model, name)
        given: Data = {"label": about.item, "hint": about.hint, "title": about.label}
        return cls(prefix + name, fields=fields, **given | changes)

    def keys(self, typed: Typed, prefix: str) -> list[str]:
        return list(dict.fromkeys(typed.get(prefix + self.key, "").split()))

    def inside(self, prefix: str, key: str) -> str:
        return f"{prefix}{self.key}.{key}."

    def fields_of(self, typed: Typed, inside: str) -> Sequence[Field]:
        """Of the row whose controls' names start with `inside`."""
        return self.fields

    def begin_row(self, typed: Typed, inside: str, wish: str = "") -> None:
        """Fill in a new row. `wish` is what the button that added it asked for."""
        for field in self.fields_of(typed, inside):
            field.begin(typed, inside)

    def called(self, typed: Typed, inside: str, position: int) -> str:
        """One row, whose controls' names start with `inside`."""
        return f"{self.label} {position + 1}"

    def fill(self, data: Data, prefix: str, typed: Typed) -> None:
        items = self._items(self._value(data) or ())
        typed[prefix + self.key] = " ".join(items)
        for key, item in items.items():
            for field in self.fields_of(typed, self.inside(prefix, key)):
                field.fill(item, self.inside(prefix, key), typed)

    def read(self, typed: Typed, prefix: str, data: Data, errors: dict[str, str]) -> None:
        before = self._items(self._value(data) or ())
        items = {key: before.get(key) or self._new(key) for key in self.keys(typed, prefix)}
        for key, item in items.items():
            for field in self.fields_of(typed, self.inside(prefix, key)):
                field.read(typed, self.inside(prefix, key), item, errors)
        self._put(data, self._collected(items, prefix, errors))

    def places(self, typed: Typed, prefix: str, at: Location, trail: tuple[str, ...]) -> Iterator[Placed]:
        at = (*at, *self.key.split("."))
        yield Placed(self, prefix + self.key, at, trail)
        for position, key in enumerate(self.keys(typed, prefix)):
            within = (*trail, self.called(typed, self.inside(prefix, key), position))
            for field in self.fields_of(typed, self.inside(prefix, key)):
                yield from field.places(typed, self.inside(prefix, key), (*at, position), within)

    def _items(self, value: Any) -> dict[str, Data]:
        return {item["id"]: item for item in value}

    def _new(self, key: str) -> Data:
        return {"id": key}

    def _collected(self, items: dict[str, Data], prefix: str, errors: dict[str, str]) -> Any:
        return list(items.values())


class PlainRows(Rows):
    """Items without ids. Keys come from their content, so two edits agree on which row is which."""

    def _items(self, value: Any) -> dict[str, Data]:
        items: dict[str, Data] = {}
        for item in value:
            key = sha256(repr(item).encode()).hexdigest()[:10]
            while key in items:
                key += "x"
            items[key] = item
        return items

    def _new(self, key: str) -> Data:
        return {}


class Values(PlainRows):
    """A list of texts. Its one field has the key "value"."""

    def _items(self, value: Any) -> dict[str, Data]:
        return super()._items({"value": each} for each in value)

    def _collected(self, items: dict[str, Data], prefix: str, errors: dict[str, str]) -> Any:
        return list(dict.fromkeys(item["value"] for item in items.values() if "value" in item))


@dataclass(frozen=True)
class Pairs(PlainRows):
    """A mapping. Its two fields have the keys "name" and "value"."""

    ordered: bool = False

    def _items(self, value: Any) -> dict[str, Data]:
        return super()._items({"name": name, "value": each} for name, each in dict(value).items())

    def _collected(self, items: dict[str, Data], prefix: str, errors: dict[str, str]) -> Any:
        pairs = {}
        for key, item in items.items():
            name = item.get("name", "")
            if name == "" or name in pairs:
                problem = "This is already in the list. Change or remove one." if name else "Fill this in."
                errors.setdefault(f"{self.inside(prefix, key)}name", problem)
            pairs[name] = item.get("value")
        return pairs
