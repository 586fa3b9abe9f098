"""A story's blocks in a form. Each kind's inputs follow from its declared fields."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as default
from typing import Any

from collection.dates.reading import years
from collection.model.blocks import BLOCKS, Spot, Subtitles
from collection.model.declared import declarations, declared
from collection.model.fields import Dating, Item, Model
from collection.model.rights import Rights
from collection.studio.forms.fields import Choice, Data, Field, Typed, Unreadable, inputs, item_model
from collection.studio.forms.rights import rights_input
from collection.studio.forms.rows import PlainRows, Rows

_NARROW = {"x": 1, "y": 1, "title": 4, "speaker": 3, "source": 3}


class Kind(Field):
    """Empty for a passage, so that one left blank is dropped like any blank row."""

    widget = "hidden"

    def read(self, typed: Typed, prefix: str, data: Data, errors: dict[str, str]) -> None:
        data[self.key] = typed.get(prefix + self.key) or "passage"


@dataclass(frozen=True)
class Blocks(Rows):
    kinds: Mapping[str, Sequence[Field]] = default(default_factory=dict)

    @property
    def offered(self) -> dict[str, Any]:
        return {kind: BLOCKS[kind].about for kind in self.kinds}

    def fields_of(self, typed: Typed, inside: str) -> Sequence[Field]:
        return self.kinds[self._kind(typed, inside)]

    def begin_row(self, typed: Typed, inside: str, wish: str = "") -> None:
        typed[f"{inside}kind"] = wish if wish in self.kinds and wish != "passage" else ""
        super().begin_row(typed, inside)

    def called(self, typed: Typed, inside: str, position: int) -> str:
        return f"{BLOCKS[self._kind(typed, inside)].about.label} {position + 1}"

    def fill(self, data: Data, prefix: str, typed: Typed) -> None:
        for key, item in self._items(self._value(data) or ()).items():
            typed[f"{self.inside(prefix, key)}kind"] = item.get("kind", "")
        super().fill(data, prefix, typed)

    def _kind(self, typed: Typed, inside: str) -> str:
        kind = typed.get(f"{inside}kind", "")
        return kind if kind in self.kinds else "passage"


class Spots(Rows):
    """Drawn with the block's picture, where a click adds one."""

    widget = "spots"

    def begin_row(self, typed: Typed, inside: str, wish: str = "") -> None:
        clicked = re.fullmatch(r"([\d.]{1,8}),([\d.]{1,8})", wish)
        typed[f"{inside}x"], typed[f"{inside}y"] = clicked.groups() if clicked else ("0.5", "0.5")


class When(Field):
    """A date as visitors read it, from which its years are worked out."""

    def shown(self, value: Any) -> str:
        known = (value.get(name) for name in ("text", "earliest", "latest")) if value else ()
        return str(next(filter(None, known), ""))

    def parsed(self, text: str) -> Data:
        if re.fullmatch(r"-?\d{1,4}", text):  # a bare year needs no translating
            return {"earliest": int(text), "latest": int(text)}
        if not any(year is not None for year in years(text)):
            raise Unreadable("Give a date with a year in it, such as 1851, “about 1900” or “1950s”.")
        return {"text": text, **years(text)._asdict()}

    def read(self, typed: Typed, prefix: str, data: Data, errors: dict[str, str]) -> None:
        if not self._value(data) or typed.get(prefix + self.key, "").strip() != self.shown(self._value(data)):
            super().read(typed, prefix, data, errors)


def blocks_input(model: type[Model], name: str, languages: Mapping[str, str]) -> Blocks:
    """`languages` are the names of those that subtitles may be in, by code."""
    kinds = {kind: [Kind("kind", "Kind"), *_inputs_of(each, languages)] for kind, each in BLOCKS.items()}
    return Blocks.of(model, name, (), kinds=kinds)


def _inputs_of(model: type[Model], languages: Mapping[str, str]) -> Iterator[Field]:
    for name in model.model_fields:
        part = item_model(model, name)
        if name == "language":
            options = {"": "Choose a language", **languages}
            yield Choice(name, "Language", "", options, required=True, span=2)
        elif name not in declarations(model):
            continue
        elif part is Rights:
            yield rights_input(model)
        elif part is Dating:
            yield When(name, declared(model, name).label, required=True, span=2)
        elif part:
            rows = Spots if part is Spot else Rows if issubclass(part, Item) else PlainRows
            yield rows.of(model, name, list(_inputs_of(part, languages)), ordered=part is Spot)
        else:
            [field] = inputs(model, name, span=_NARROW.get(name, 6))
            if model is Subtitles:
                field = replace(field, span=4)
            if name == "heading":
                field = replace(field, label="Heading, if any")
            # A new block has no picture yet, so it needs the input that offers to choose one.
            yield replace(field, required=False) if field.widget == "picture" else field
