"""Next year's sheet names the same pictures, and nobody sends them again. Imports remember their names."""

from dataclasses import replace
from pathlib import PureWindowsPath

from collection.exchange.column_names import squashed
from collection.exchange.entry import picture_id
from collection.exchange.imports.columns import Sheet
from collection.exchange.imports.history import History
from collection.exchange.incoming import Incoming
from collection.exchange.sheets import rights
from collection.model.folding import folded
from collection.model.record import Image, Record


def picture_names(incoming: Incoming) -> dict[str, str]:
    """The ids of its pictures, by their files' names."""
    return {folded(file.name): picture_id(name) for file, name in incoming.pictures.items()}


def with_earlier_pictures(incoming: Incoming, history: History[Record], sheet: Sheet) -> Incoming:
    """As if the row had come with the pictures that earlier imports gave its record under those names."""
    ids: dict[str, str] = {}
    files: dict[str, str] = {}
    for each in history.revisions:
        reading = history.log.reading(each.change)
        ids |= reading.pictures.get(each.document.id, {}) if reading else {}
        files = {image.id: image.file for image in each.document.images} | files
    found = {
        name: Image(id=id, file=files[id], **said)
        for name, said in incoming.unsent.items()
        if (id := ids.get(folded(PureWindowsPath(name).name), "")) in files
    }
    if not found:
        return incoming
    # The reader kept those cells as extra fields, for want of a picture to put them on.
    homed = ("image", *rights.FIELDS) if len(found) == len(incoming.unsent) else ()
    extra = {
        h: text for h, text in incoming.record.extra.items() if sheet.fields.get(squashed(h)) not in homed
    }
    record = incoming.record.model_copy(
        update={"images": (*incoming.record.images, *found.values()), "extra": extra}
    )
    missed = tuple(f"the picture {name[:200]} " for name in found)
    warnings = tuple(each for each in incoming.warnings if not each.startswith(missed))
    return replace(incoming, record=record, given=incoming.given | {"images"}, warnings=warnings)
