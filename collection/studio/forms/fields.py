"""Single fields: how each turns a document's value into a form's text, and back.

A form's whole state is `Typed`, the text of each control by name, exactly as a browser posts it. So a
refused form is shown again as it was sent, and two edits can be compared control by control.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from dataclasses import field as default
from decimal import Decimal
from types import NoneType
from typing import Any, ClassVar, NamedTuple, TypeGuard, get_origin

from collection import subtitles
from collection.catalogue import films, recordings, transcoding
from collection.model.declared import declarations, declared, holder, traits
from collection.model.fields import Mark, MediaKind, Model, NotBlank

Typed = dict[str, str]
Data = dict[str, Any]  # a document, or an item in one, as plain values
Location = tuple[str | int, ...]  # as Pydantic reports it

CONVERTING = "converting:"
_HEAVIEST = f"{transcoding.MAX_BYTES // 10**9} GB"
_PLAYED = {  # what the file chooser offers, and the limits
    MediaKind.FILM: (".mp4,.m4v,.mov,.webm", f"Up to {films.MAX_MINUTES} minutes and {_HEAVIEST}."),
    MediaKind.RECORDING: (
        ".wav,.mp3,.m4a,.ogg,.oga,.opus,.flac",
        f"WAV, MP3, M4A, Ogg or FLAC, up to {recordings.MAX_HOURS} hours and {_HEAVIEST}.",
    ),
    MediaKind.SUBTITLES: (".vtt,.srt,.txt", f"Up to {subtitles.MAX_BYTES // 1_000_000} MB."),
}


class Unreadable(ValueError):
    """The text is not a value of the field's type."""


class Placed(NamedTuple):
    """A field at its place in one form."""

    field: "Field"
    name: str
    location: Location
    trail: tuple[str, ...]  # the rows that hold it, such as "Passage 2"

    @property
    def label(self) -> str:
        return ", ".join((*self.trail, self.field.label))


@dataclass(frozen=True)
class Field:
    """One line of text."""

    widget: ClassVar[str] = "line"  # a branch of templates/parts/fields.html
    ever_filled: ClassVar[bool] = False  # so a row that holds nothing else is blank

    key: str  # dotted, from the item that holds it
    label: str
    hint: str = ""
    _: KW_ONLY
    required: bool = False
    span: int = 6  # sixths of the form's width
    absent: Any = None  # the value of a field that the document leaves out

    def shown(self, value: Any) -> str:
        return "" if value is None else str(value)

    def parsed(self, text: str) -> Any:
        return text

    def described(self, text: str) -> str:
        """For reading, where two versions are compared."""
        return text

    def fill(self, data: Data, prefix: str, typed: Typed) -> None:
        typed[prefix + self.key] = self.shown(self._value(data))

    def begin(self, typed: Typed, prefix: str) -> None:
        """Give it what it holds in a new row, which for most is nothing."""

    def read(self, typed: Typed, prefix: str, data: Data, errors: dict[str, str]) -> None:
        """Into `data`, which keeps whatever the form does not show."""
        try:
            self._put(data, self.parsed(typed.get(prefix + self.key, "").strip()))
        except Unreadable as error:
            errors.setdefault(prefix + self.key, str(error))  # a refused upload has already said why

    def places(self, typed: Typed, prefix: str, at: Location, trail: tuple[str, ...]) -> Iterator[Placed]:
        yield Placed(self, prefix + self.key, (*at, *self.key.split(".")), trail)

    def _value(self, data: Data) -> Any:
        *steps, last = self.key.split(".")
        for step in steps:
            data = data.get(step) or {}
        return data.get(last, self.absent)

    def _put(self, data: Data, value: Any) -> None:
        *steps, last = self.key.split(".")
        for step in steps:
            data[step] = data.get(step) or {}
            data = data[step]
        data[last] = value


class Address(Field):
    widget = "address"


@dataclass(frozen=True)
class Prose(Field):
    """Several lines, with a count of the words."""

    widget = "prose"
    lines: int = 3
    aim: int = 0  # words


class Count(Field):
    widget = "count"

    def parsed(self, text: str) -> int | None:
        if not text and not self.required:
            return None
        if not re.fullmatch(r"-?\d{1,9}", text := text.replace("\N{MINUS SIGN}", "-")):
            raise Unreadable("Type a whole number, in figures.")
        return int(text)


class Counts(Field):
    """Whole numbers on one line."""

    def shown(self, value: Any) -> str:
        return ", ".join(map(str, value or ()))

    def parsed(self, text: str) -> list[int]:
        numbers = re.split(r"(?:[\s,;]|and)+", text.rstrip(",;"))
        if not all(re.fullmatch(r"\d{1,9}", each) for each in numbers):
            raise Unreadable("Type whole numbers in figures, with commas between them.")
        return [int(each) for each in numbers]


class Fraction(Field):
    def shown(self, value: Any) -> str:
        return "" if value is None else f"{Decimal(str(value)):f}"  # never with an exponent

    def parsed(self, text: str) -> float | None:
        if not text and not self.required:
            return None
        if not re.fullmatch(r"-?\d*[.,]?\d+", text):
            raise Unreadable("Type a number in figures, such as 0.25.")
        return float(text.replace(",", "."))


class Tick(Field):
    widget = "tick"

    def shown(self, value: Any) -> str:
        return "yes" if value else ""

    def parsed(self, text: str) -> bool:
        return bool(text)

    def described(self, text: str) -> str:
        return "Yes" if text else "No"


@dataclass(frozen=True)
class Choice(Field):
    """One of `options`, a label for each value. The value "" stands for `nothing`."""

    widget = "choice"
    options: Mapping[str, str] = default(default_factory=dict)
    nothing: str | None = None

    def parsed(self, text: str) -> str | None:
        if self.required and not text:
            raise Unreadable("Choose one.")
        return text or self.nothing

    def described(self, text: str) -> str:
        return self.options.get(text, "Something that has been removed")


@dataclass(frozen=True)
class Radios(Choice):
    widget = "radios"
    explanations: Mapping[str, str] = default(default_factory=dict)
    needs: Mapping[str, str] = default(default_factory=dict)  # by value, the parts of the form that it uses


class Colour(Field):
    """A colour well cannot be empty. Where no colour is allowed, `usual` stands for none."""

    widget = "colour"
    ever_filled = True
    usual: ClassVar[str] = "#808080"

    def shown(self, value: Any) -> str:
        return str(value or self.usual).lower()  # as browsers send it

    def parsed(self, text: str) -> str | None:
        return None if text == self.usual and not self.required else text


class Picture(Field):
    """Holds a stored picture's name. An upload is stored at once, so a refused form still has it."""

    widget = "picture"


@dataclass(frozen=True)
class Played(Field):
    """Holds the name of a stored film, recording or subtitle file, or the conversion that is making one."""

    widget = "played"
    kind: MediaKind = MediaKind.RECORDING

    @property
    def accepted(self) -> str:
        return _PLAYED[self.kind][0]

    @property
    def most_bytes(self) -> int:
        return subtitles.MAX_BYTES if self.kind is MediaKind.SUBTITLES else transcoding.MAX_BYTES

    def parsed(self, text: str) -> str:
        if not text:
            raise Unreadable(f"Choose the file, or remove this {self.kind}.")
        if text.startswith(CONVERTING):
            raise Unreadable("It is still being converted. Save again when it has finished.")
        return text

    def described(self, text: str) -> str:
        return f"{self.kind.capitalize()} {text[:6]}" if text else ""


@dataclass(frozen=True)
class Section(Field):
    """Fields under a heading. It has no value of its own, and stands only at the top of a form."""

    widget = "section"
    fields: Sequence[Field] = ()


def section(label: str, *fields: Field, hint: str = "") -> Section:
    return Section("", label, hint, fields)


def inputs(model: type[Model], *keys: str, prefix: str = "", **changes: Any) -> list[Field]:
    """The input that each field's type and declaration ask for. With no keys, of every plain declared field.

    A key may be dotted. `prefix` leads to the model from what the form edits, as "settings." does. `changes`
    are what only the page knows, such as `span`; `options` make a choice of any field.
    """
    return [_input(prefix + key, *holder(model, key), changes) for key in keys or plain_keys(model)]


def plain_keys(model: type[Model], but: Container[str] = ()) -> list[str]:
    """Of the declared fields that take one input each, with those of a nested model such as `colours`."""
    keys = []
    for name, info in model.model_fields.items():
        if name in but:
            continue
        if _is_model(info.annotation):
            keys += [f"{name}.{key}" for key in plain_keys(info.annotation)]
        elif name in declarations(model) and _is_plain(model, name):
            keys.append(name)
    return keys


def _is_model(trait: object) -> TypeGuard[type[Model]]:
    return isinstance(trait, type) and issubclass(trait, Model)


def _is_plain(model: type[Model], name: str) -> bool:
    has = traits(model, name)
    holders = (dict,) if int in has else (tuple, dict)  # a list of numbers goes on one line
    return not any(get_origin(each) in holders or _is_model(each) for each in has)


def item_model(model: type[Model], name: str) -> type[Model] | None:
    """Of a list's items."""
    return next((each for each in traits(model, name) if _is_model(each)), None)


def _input(key: str, model: Any, name: str, changes: Data) -> Field:
    about, has = declared(model, name), traits(model, name)
    if not (has and _is_plain(model, name)):
        raise TypeError(f"{model.__name__} has no plain field {name}")
    kind: type[Field]
    given: Data = {"label": about.label, "hint": about.hint, "required": NoneType not in has}
    if not (info := model.model_fields[name]).is_required():
        given["absent"] = info.default
    if options := changes.get("options", about.choices):
        kind = Choice
        given |= {
            "options": options,
            "required": "" not in options,
            "nothing": None if NoneType in has else "",
        }
    elif bool in has:
        kind, given["required"] = Tick, False
    elif int in has:
        kind = Counts if tuple in map(get_origin, has) else Count
    elif float in has:
        kind = Fraction
    elif Mark.COLOUR in has:
        kind = Colour
    elif played := next((each for each in _PLAYED if each in has), None):
        kind, given["kind"] = Played, played
        given["hint"] = f"{about.hint} {_PLAYED[played][1]}".strip()
    elif Mark.MEDIA in has:
        kind, given["required"] = Picture, info.is_required()
    else:
        kind, given["required"] = Address if Mark.LINK in has else Field, NotBlank in has
        if about.lines > 1:
            kind, given["lines"], given["aim"] = Prose, about.lines, about.words
    return kind(key, **given | changes)
