"""The inputs for a file's rights, which stay folded away until they are wanted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from collection.dates.days import day_in_words, read_day
from collection.model.declared import declared
from collection.model.fields import Model
from collection.model.rights import USES, Rights
from collection.releases.rights import is_our_drawing
from collection.studio.forms.fields import Data, Field, Location, Placed, Typed, Unreadable, inputs

_USUAL = Rights().model_dump(mode="json")


class Day(Field):
    """Typed as text, since a browser's own date input would send nothing for an impossible day."""

    def shown(self, value: Any) -> str:
        return day_in_words(date.fromisoformat(str(value))) if value else ""

    def parsed(self, text: str) -> str | None:
        try:
            return read_day(text).isoformat() if text else None
        except ValueError as error:
            raise Unreadable(str(error)) from error


class Uses(Field):
    widget = "uses"
    ever_filled = True
    options: Mapping[str, str] = {str(use): name for use, name in USES.items()}

    def shown(self, value: Any) -> str:
        return " ".join(value or ())

    def parsed(self, text: str) -> list[str]:
        return [use for use in USES if use in text.split()]

    def described(self, text: str) -> str:
        return ", ".join(self.options[use] for use in self.parsed(text))


def day_input(model: type[Model], name: str, key: str = "", span: int = 3, hint: str = "") -> Day:
    about = declared(model, name)
    return Day(key or name, about.label, f"Such as 31 March 2027. {hint or about.hint}".strip(), span=span)


@dataclass(frozen=True)
class RightsInputs(Field):
    widget = "rights"
    ever_filled = True
    unstated: str = ""  # what holds while none are stated, if it is not just the gallery

    @property
    def fields(self) -> Sequence[Field]:
        return (
            *inputs(Rights, "holder", prefix=f"{self.key}.", span=3),
            day_input(Rights, "until", f"{self.key}.until"),
            Uses(f"{self.key}.uses", declared(Rights, "uses").label, absent=_USUAL["uses"]),
        )

    def summary(self, typed: Typed, prefix: str) -> str:
        holder, until, uses = (typed.get(prefix + each.key, "").strip() for each in self.fields)
        beside = (prefix + self.key).removesuffix("rights")
        if is_our_drawing(typed.get(f"{beside}picture") or typed.get(f"{beside}file", "")):
            return "Permitted everywhere, as one of the kiosk’s own drawings"
        if self.unstated and not (holder or until) and uses in ("", "gallery"):
            return self.unstated
        permitted = "Gallery only" if uses in ("", "gallery") else self.fields[-1].described(uses)
        return " · ".join(filter(None, (permitted, holder, until and f"until {until}")))

    def is_at_fault(self, errors: Mapping[str, str], prefix: str) -> bool:
        return any(prefix + each.key in errors for each in self.fields)

    def begin(self, typed: Typed, prefix: str) -> None:
        self.fill({}, prefix, typed)

    def fill(self, data: Data, prefix: str, typed: Typed) -> None:
        for field in self.fields:
            field.fill(data, prefix, typed)

    def read(self, typed: Typed, prefix: str, data: Data, errors: dict[str, str]) -> None:
        before = self._value(data)
        self._put(data, None)
        for field in self.fields:
            field.read(typed, prefix, data, errors)
        given = {name: value for name, value in self._value(data).items() if value}
        if given and "uses" not in given:
            errors.setdefault(f"{prefix}{self.key}.uses", "Tick at least one use, or remove the file.")
        is_stated = given not in ({}, {"uses": _USUAL["uses"]}) or before == _USUAL
        self._put(data, (_USUAL | given) if is_stated else None)

    def places(self, typed: Typed, prefix: str, at: Location, trail: tuple[str, ...]) -> Iterator[Placed]:
        for field in self.fields:
            yield from field.places(typed, prefix, at, trail)


def rights_in_words(rights: Rights | None) -> str:
    field, typed = RightsInputs("rights", ""), Typed()
    field.fill({"rights": rights and rights.model_dump(mode="json")}, "", typed)
    return field.summary(typed, "")


def rights_input(model: type[Model], prefix: str = "", label: str = "", unstated: str = "") -> RightsInputs:
    about = declared(model, "rights")
    return RightsInputs(f"{prefix}rights", label or about.label, about.hint, unstated)
