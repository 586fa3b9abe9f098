"""What our own exports say exactly, where a museum's file has to be interpreted."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from collection.catalogue.media import STORED_NAME, kind_of
from collection.catalogue.validation import Invalid, validated
from collection.errors import CollectionError
from collection.exchange.entry import Entry, finished, reasons
from collection.exchange.incoming import Incoming, Refused, Source, picture_beside
from collection.model.record import Record

CHANGED = "has changed since it was exported; export it again"
_YEAR = re.compile(r"-?[0-9]{1,8}")


def stored_file(source: Source, name: str) -> Path:
    """One that an export only names: in the catalogue, or in a copy of media/ beside the export."""
    if not STORED_NAME.fullmatch(name):
        raise CollectionError(f"is not the name of a stored {kind_of(name)}")
    if source.store and source.store.holds(name):
        return source.store.path(name)
    file, found = picture_beside(source, f"media/{name[:2]}/{name}", kind_of(name))
    if found != name:
        raise CollectionError(CHANGED)
    return file


def finished_as_ours(
    source: Source, entry: Entry, images: list[dict[str, Any]], note_titles: dict[str, str]
) -> Incoming | Refused:
    """Of LIDO and Linked Art. `note_titles` are by the notes' texts."""
    years = {end: _YEAR.match(getattr(entry, end)) for end in ("earliest", "latest")}
    entry.earliest = entry.latest = ""
    files: dict[str, Path] = {}
    for name in dict.fromkeys(image["file"] for image in images):
        try:
            files[name] = stored_file(source, name)
        except CollectionError as error:
            entry.warnings.append(f"the picture media/{name[:2]}/{name[:80]} {error}")
    if isinstance(incoming := finished(entry), Refused):
        return incoming
    fields = incoming.record.model_dump()
    fields["date"] |= {end: int(year[0]) for end, year in years.items() if year}
    fields["other_titles"] = entry.other_titles
    fields["images"] = [image for image in images if image["file"] in files]
    for note in fields["notes"]:
        note["title"] = note_titles.get(note["text"]) or note["title"]
    try:
        record = validated(Record, fields, "")
    except Invalid as error:
        return Refused(entry.place, reasons(error))
    given = {name for name in ("images", "other_titles") if fields[name]}
    given |= {"date", "years"} if any(years.values()) else set()
    pictures = {file: name for name, file in files.items()}
    return replace(incoming, record=record, given=incoming.given | given, pictures=pictures)
