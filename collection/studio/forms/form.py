"""A form as it stands: its fields, what is typed and uploaded, and what is wrong."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import field as default
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Literal, TypeVar

from collection.catalogue.catalogue import Catalogue
from collection.errors import CollectionError
from collection.model.fields import BLANK
from collection.studio.forms.baseline import Baseline, Conflict
from collection.studio.forms.fields import (
    Data,
    Field,
    Location,
    Picture,
    Placed,
    Section,
    Typed,
)
from collection.studio.forms.rows import Rows, fresh_id, moved
from collection.studio.web.posted import Posted, Upload
from collection.studio.wording import sentence

T = TypeVar("T")
WHOLE_FORM = ""  # the name under which errors that belong to no one field are kept
TICKS = ("ticks", "uses")  # widgets whose text is a set of words


@dataclass
class Form:
    fields: Sequence[Field]
    typed: Typed
    base: int = 0  # the revision that the edit started from
    errors: dict[str, str] = default(default_factory=dict)  # by control
    progress: dict[str, tuple[int, int]] = default(default_factory=dict)  # of conversions, by control
    focus: str = ""  # the control to start at
    unsaved: bool = False
    stored: bool = True  # or it shows something new, or removed
    baseline: Baseline = default(default_factory=Baseline)
    asking: Sequence[object] = ()  # what she must decide on before it is saved; the page puts the question
    question: Literal["covers", "rights"] = "covers"

    @classmethod
    def showing(cls, fields: Sequence[Field], data: Data, base: int = 0, *, stored: bool = True) -> "Form":
        form = cls(fields, {}, base, stored=stored)
        for field in form._inputs():
            field.fill(data, "", form.typed)
        form.baseline = Baseline(form.texts(), stored)
        return form

    @property
    def conflict(self) -> Conflict | None:
        """It stays with the form until that is saved."""
        return self.baseline.conflict

    def texts(self) -> Typed:
        """Of each control, for comparing."""
        return {
            name: " ".join(sorted({*self.text(name).split()})) if field.widget in TICKS else self.text(name)
            for field, name, _, _ in self.places()
        }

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
        if nearest and isinstance(nearest.field, Picture) and message == BLANK.in_studio:
            message = "Choose a picture."
        self.errors.setdefault(nearest.name if nearest else WHOLE_FORM, message)

    def complaints(self) -> list[tuple[str, str]]:
        """Each error's control, and its message with the field's label."""
        labels = {place.name: f"{place.label}: " for place in self.places()}
        return [(name, labels.get(name, "") + message) for name, message in self.errors.items()]

    def take_uploads(self, catalogue: Catalogue, posted: Posted) -> None:
        media = catalogue.media
        for field, name, _, _ in self.places():
            if isinstance(field, Picture):
                if posted[f"{name}:clear"]:
                    self.typed[name] = ""
                for _filename, stored in self._store(posted.files(f"{name}:file"), media.take, name):
                    self.typed[name] = stored
            elif isinstance(field, Rows) and field.fields:
                earlier = {self.text(f"{name}.{key}.name") for key in self.text(name).split()}
                for filename, pages in self._store(posted.files(f"{name}:files"), media.take_pages, name):
                    for number, page in enumerate(pages, 1):
                        prefix = self._add_row(name, field)
                        self.typed[prefix + field.fields[0].key] = page
                        called = _name_from_file(filename) + f" {number}" * (len(pages) > 1)
                        # A scanner numbers each batch from 1, and cards with one name are taken for copies.
                        names = (f"{called} ({n})" if n > 1 else called for n in count(1))
                        self.typed[f"{prefix}name"] = next(each for each in names if each not in earlier)

    def rearrange(self, button: str) -> None:
        """Obey a list's button: "add" NAME WISH, "upload" NAME, or "up", "down" or "remove" with NAME KEY.

        "theirs" NAME takes a colleague's side in a conflict.
        """
        action, name, key, *_ = [*button.split(), "", "", ""]
        if action == "theirs":
            for each in self.conflict.differences if self.conflict else ():
                if each.name == name and each.their_text is not None:
                    self.typed[name] = each.their_text
            return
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
