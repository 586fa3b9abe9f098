"""One file being read: the curator's choices for it, and the stream of records and refusals that it gives.

The stream raises `Unreadable` when a whole file turns out to be unusable, which may be after some records.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from collection.catalogue.media import MediaStore, media_name
from collection.errors import CollectionError
from collection.exchange.picture_files import PictureFolder
from collection.model.fields import MediaKind
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation

IMPORTED = "museum-"  # starts the id of each passage that a museum's file gave
ByLanguage = Mapping[str, Mapping[str, Translation]]  # by language, then path


class Unreadable(CollectionError):
    """Nothing in the file can be trusted, so nothing is imported."""


class Place(NamedTuple):
    file: str
    row: int  # from 1: the row that a spreadsheet shows, or the record's position in the file
    unit: str = "row"  # or "record", or "line"

    def __str__(self) -> str:
        return f"{self.file}: {self.unit} {self.row}"


@dataclass(frozen=True, slots=True)
class Refused:
    place: Place
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass(slots=True)  # not frozen, which is slow to make
class Incoming:
    place: Place
    # Valid, and ready to save if it is new. Its id is the same each time that the object is read. Its
    # `notes` are draft content notes, its `extra` the unmapped columns, and its pictures have stored names.
    record: Record
    # The fields that the file gave, and "years" if it stated them. The rest are defaults or fallbacks.
    given: frozenset[str]
    translations: ByLanguage = field(default_factory=dict)
    pictures: Mapping[Path, str] = field(default_factory=dict)  # checked files, and their stored names
    warnings: tuple[str, ...] = ()  # about this row, without its place
    # Texts whose original the file lacks, by language and field: "Title (French)" with no title beside it.
    loose: Mapping[str, Mapping[str, list[str]]] = field(default_factory=dict)
    # Where only its title's header gave the record a language: that of the other headers, by field.
    unlabelled: Mapping[str, str] = field(default_factory=dict)
    # Of the revision that our own export was made from, or ""; None in other files.
    version: str | None = None
    # Only our own JSON is `complete`: it carries commentary and packs, and its items replace their namesakes.
    complete: bool = False
    pack: Pack | None = None
    pack_translations: ByLanguage = field(default_factory=dict)
    # The fields of `Rights` that a sheet gave, by the picture's id in `record`, or "" if it names no picture.
    rights: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Pictures that a row names but that were not found, by name: the `alt` and `rights` that it gives them.
    unsent: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Columns:
    """How a sheet's columns were read."""

    fields: Mapping[str, str]  # every header, in order, and the field that it fills: "extra" if none
    examples: Mapping[str, str]  # each header's first value
    corrected: bool = False  # by the caller, this time
    remembered: bool = False
    language: str = "en"  # of the columns whose headers state none
    chosen: frozenset[str] = frozenset()  # the headers whose fields are a curator's choice, not a guess


@dataclass(frozen=True)
class Remedies:
    """What warnings tell the curator to do. These suit someone who has a folder and a command line."""

    picture: str = "is not in the folder of {file}; copy it there"
    encoding: str = "name its encoding"
    sheet: str = "import it by name"


@dataclass(frozen=True)
class Choices:
    """A clear file needs none of these."""

    columns: Mapping[str, str] = field(default_factory=dict)  # corrections: the field for a header
    language: str = ""  # of text whose language the file does not state
    encoding: str = ""
    sheet: str = ""  # the one sheet of a workbook to read
    typed: bool = True  # so a header that no file has is a slip, and not one from an earlier copy of the file
    remedies: Remedies = Remedies()
    uploaded: bool = False  # so every picture in the files' folder is meant for this import


@dataclass
class Source:
    path: Path  # pictures are looked for in its folder
    scratch: Path  # an empty folder, for pictures that the file itself holds
    choices: Choices = field(default_factory=Choices)
    remembered: Sequence[Mapping[str, str]] = ()  # the corrections of earlier imports, oldest first
    store: MediaStore | None = None  # has the pictures that an export of ours names but left out
    source_language: str = "en"  # the catalogue's, for text whose language nothing else gives
    pictures: PictureFolder = field(default_factory=PictureFolder)  # shared by the files of one import
    # Filled in as the file is read:
    format: str = ""
    columns: list[Columns] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def place(self, row: int, unit: str = "record") -> Place:
        return Place(self.path.name, row, unit)


def picture_beside(source: Source, written: str, kind: MediaKind = MediaKind.PICTURE) -> tuple[Path, str]:
    """The checked picture and its name, never from outside the folder of the file that names it."""
    try:
        if file := source.pictures.find(source.path.parent, written):
            return file, media_name(file, kind)
    except PermissionError as error:
        raise CollectionError("cannot be opened; check its permissions") from error
    raise CollectionError(source.choices.remedies.picture.format(file=source.path.name))
