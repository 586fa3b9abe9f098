"""A form as it stands: its fields, what is typed and uploaded, what is wrong, and how two edits merge."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import field as default
from pathlib import Path, PurePosixPath
from typing import TypeVar

from collection.catalogue.catalogue import Catalogue
from collection.errors import CollectionError
from collection.studio.forms.fields import (
    Data,
    Field,
    Location,
    Picture,
    Placed,
    Section,
    Sound,
    Typed,
)
from collection.studio.forms.rows import Rows, fresh_id, moved
from collection.studio.web.posted import Posted, Upload
from collection.studio.wording import sentence

T = TypeVar("T")
WHOLE_FORM = ""  # the name under which errors that belong to no one field are kept


@dataclass
class Form:
    fields: Sequence[Field]
    typed: Typed
    base: int = 0  # the revision that the edit started from
    errors: dict[str, str] = default(default_factory=dict)  # by control
    focus: str = ""  # the control to start at
    unsaved: bool = False
    stored: bool = False  # it shows something that has been saved, and has an id

    @classmethod
    def showing(cls, fields: Sequence[Field], data: Data, base: int = 0) -> "Form":
        form = cls(fields, {}, base, stored="id" in data)
        for field in form._inputs():
            field.fill(data, "", form.typed)
        return form

    def places(self) -> list[Placed]:
        return [place for field in self._inputs() for place in field.places(self.typed, "", (), ())]

    def text(self, name: str) -> str:
        return self.typed.get(name, "").strip()

    def read(self, data: Data) -> None:
        for field in self._inputs():
            field.read(self.typed, "", data, self.errors)

    def blame(self, location: Location, message: str) -> None:
        """Put a message by the field at, or else nearest to, this place in the data."""
        places = self.places()
        within = [each for each in places if each.location[: len(location)] == location]
        around = [each for each in places if location[: len(each.location)] == each.location]
        nearest = within[0] if location and within else around[-1] if around else None
        self.errors.setdefault(nearest.name if nearest else WHOLE_FORM, message)

    def complaints(self) -> list[tuple[str, str]]:
        """Each error's control, and its message with the field's label."""
        labels = {place.name: f"{place.label}: " for place in self.places()}
        return [(name, labels.get(name, "") + message) for name, message in self.errors.items()]

    def take_uploads(self, catalogue: Catalogue, posted: Posted) -> None:
        media = catalogue.media
        for field, name, _, _ in self.places():
            if isinstance(field, Picture | Sound):
                take = media.take if isinstance(field, Picture) else media.take_recording
                if posted[f"{name}:clear"]:
                    self.typed[name] = ""
                for _filename, stored in self._store(posted.files(f"{name}:file"), take, name):
                    self.typed[name] = stored
            elif isinstance(field, Rows) and field.fields:
                for filename, pages in self._store(posted.files(f"{name}:files"), media.take_pages, name):
                    for number, page in enumerate(pages, 1):
                        prefix = self._add_row(name, field)
                        self.typed[prefix + field.fields[0].key] = page
                        self.typed[f"{prefix}name"] = _name_from_file(filename) + f" {number}" * (
                            len(pages) > 1
                        )

    def rearrange(self, button: str) -> None:
        """Obey a list's button: "add" NAME WISH, "upload" NAME, or "up", "down" or "remove" with NAME KEY."""
        action, name, key, *_ = [*button.split(), "", "", ""]
        rows = next((place.field for place in self.places() if place.name == name), None)
        if not isinstance(rows, Rows):
            return
        if action == "add":
            inside = self._add_row(name, rows, key)
            shown = (each for each in rows.fields_of(self.typed, inside) if each.widget != "hidden")
            self.focus = inside + next(shown).key
        elif action == "upload":  # its rows were added as the pictures were taken
            self.focus = f"add {name}"
        else:
            self.typed[name] = " ".join(moved(self.text(name).split(), key, action))
            self.focus = f"add {name}" if action == "remove" else button

    def drop_blank_rows(self) -> None:
        """A row that was added and left empty is not an error."""
        places = self.places()
        written = [p.name for p in places if self.text(p.name) and not p.field.ever_filled]
        written += self.errors  # a row whose upload was refused stays, to say so
        rows = {name[: dot.start()] for name in written for dot in re.finditer(r"\.", name)}
        for place in places:
            if isinstance(place.field, Rows) and not place.field.fixed:
                keys = self.text(place.name).split()
                kept = [key for key in keys if f"{place.name}.{key}" in rows]
                self.typed[place.name] = " ".join(kept)

    def _inputs(self) -> list[Field]:
        return [each for top in self.fields for each in (top.fields if isinstance(top, Section) else [top])]

    def _add_row(self, name: str, rows: Rows, wish: str = "") -> str:
        """The prefix of the new row's controls."""
        key = fresh_id(rows.label)
        self.typed[name] = f"{self.text(name)} {key}".strip()
        rows.begin_row(self.typed, f"{name}.{key}.", wish)
        return f"{name}.{key}."

    def _store(
        self, uploads: list[Upload], take: Callable[[Path, str], T], name: str
    ) -> Iterator[tuple[str, T]]:
        """Each file's own name and its stored one. Why any was refused is put by the control `name`."""
        for upload in uploads:
            called = f"The file “{upload.filename}”"
            try:
                yield upload.filename, take(upload.received(), called)
            except CollectionError as error:
                self._refuse(name, sentence(str(error)))
            except OSError as error:
                self._refuse(name, f"{called} could not be stored ({error.strerror}). Tell your technician.")

    def _refuse(self, name: str, reason: str) -> None:
        self.errors[name] = f"{self.errors.get(name, '')} {reason}".strip()


def _name_from_file(filename: str) -> str:
    """`wise_owl.jpg` gives `Wise owl`."""
    words = " ".join(re.split(r"[\s_-]+", PurePosixPath(filename.replace("\\", "/")).stem)).strip()
    return words[:1].upper() + words[1:] or "Card"


@dataclass(frozen=True)
class Difference:
    name: str
    label: str
    theirs: str
    yours: str
    kept: str  # "theirs" or "yours": which the merged form holds
    clash: bool  # both changed it
    picture: bool


def same(one: Form, other: Form) -> bool:
    return _texts(one) == _texts(other)


def merged(before: Form, theirs: Form, yours: Form) -> tuple[Form, list[Difference]]:
    """Each control takes whichever side changed it, and yours if both did."""
    old, their, your = _texts(before), _texts(theirs), _texts(yours)
    typed: Typed = {}
    for name in their | your:
        from_you = name in your and (name not in their or your[name] != old.get(name))
        typed[name] = your[name] if from_you else their[name]
    for place in [*theirs.places(), *yours.places()]:
        if isinstance(place.field, Rows):
            typed[place.name] = " ".join(_rows(place.name, old, their, your))
    if before.stored and not theirs.stored:  # they removed the whole item, so saving puts it back whole
        typed, their = your, {}
    form = Form(yours.fields, yours.typed | typed, theirs.base, yours.errors, unsaved=True)
    places = {place.name: place for each in (before, theirs, yours, form) for place in each.places()}
    shown = _texts(form)
    differences = [_difference(place, old, their, your, shown) for place in places.values()]
    return form, [each for each in differences if each]


def _texts(form: Form) -> Typed:
    return {place.name: form.text(place.name) for place in form.places()}


def _rows(name: str, old: Typed, their: Typed, your: Typed) -> list[str]:
    """A row goes only if one side removed it and the other left it alone."""
    was, theirs, yours = (side.get(name, "").split() for side in (old, their, your))

    def edited(key: str, side: Typed) -> bool:
        return any(text != old.get(each) for each, text in side.items() if each.startswith(f"{name}.{key}."))

    order = dict.fromkeys([*theirs, *yours] if yours == was else [*yours, *theirs])
    return [
        key for key in order if (key in theirs and key in yours) or edited(key, their) or edited(key, your)
    ]


def _difference(place: Placed, old: Typed, their: Typed, your: Typed, shown: Typed) -> Difference | None:
    name, field = place.name, place.field
    was, theirs, yours = (side.get(name, "") for side in (old, their, your))
    if theirs == yours:
        return None
    kept = "yours" if shown.get(name, "") == yours else "theirs"
    clash = was not in (theirs, yours)
    if isinstance(field, Rows):
        if sorted(theirs.split()) != sorted(yours.split()):
            return None  # the rows' own fields show what came and went
        numbers = {
            key: field.called(shown, f"{name}.{key}.", n) for n, key in enumerate(shown.get(name, "").split())
        }
        theirs, yours = (", ".join(numbers.get(key, "") for key in side.split()) for side in (theirs, yours))
        return Difference(name, f"Order of {field.title.lower()}", theirs, yours, kept, clash, False)
    theirs, yours = (field.described(side[name]) if name in side else "" for side in (their, your))
    return Difference(name, place.label, theirs, yours, kept, clash, isinstance(field, Picture))
