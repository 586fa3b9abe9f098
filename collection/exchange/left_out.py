"""Only our JSON can carry a cover, so other exports leave out what is covered.

The record's version then says which parts went, so that an import does not take them for deleted. It says so
by their positions, because an id may spell a covered name.
"""

import re
from collections.abc import Collection
from typing import Any

from collection.content_notes import GAP, Covers
from collection.model import walk
from collection.model.fields import Dating
from collection.model.record import PASSAGE_FIELDS, Record

Part = tuple[str, int | None]  # a field, and a position if it is a list

_LISTS = ("other_titles", *PASSAGE_FIELDS, "images", "notes")
_NEVER_COVERED = ("id", "language", "number", "pack")
_MASKED = ("title", "notes")  # a record needs these, so they lose only the covered words
_MARK = re.compile(r"v[0-9a-f]+-([0-9a-f]+)")


def _parts(record: Record) -> list[Part]:
    """Only those that hold something, so that a new field changes no earlier file's count."""
    parts: list[Part] = []
    for name, field in Record.model_fields.items():
        value = getattr(record, name)
        if name in _LISTS:
            parts += ((name, at) for at in range(len(value)))
        elif isinstance(value, str | Dating) and value != field.default and name not in _NEVER_COVERED:
            parts.append((name, None))
    return parts


def covered_parts(record: Record, covers: Covers) -> list[Part]:
    if not (gone := covers.gone(record, record)):
        return []

    def is_covered(name: str, at: int | None) -> bool:
        value = getattr(record, name)
        path = name if at is None else f"{name}.{getattr(value[at], 'id', at)}"
        if name in _MASKED:
            return not gone.keys().isdisjoint([path, f"{path}.title", f"{path}.text"])
        return "" in gone or any(f"{each}.".startswith(f"{path}.") for each in gone)

    return [part for part in _parts(record) if is_covered(*part)]


def mark(record: Record, parts: Collection[Part]) -> str:
    """To follow its version."""
    return f"-{sum(1 << at for at, part in enumerate(_parts(record)) if part in parts):x}" if parts else ""


def marked_parts(exported: Record, version: str) -> list[Part]:
    bits = int(found[1], 16) if (found := _MARK.fullmatch(version)) else 0
    return [part for at, part in enumerate(_parts(exported) if bits else ()) if bits >> at & 1]


def without(record: Record, parts: Collection[Part]) -> Record:
    update: dict[str, Any] = {
        name: Record.model_fields[name].default
        if at is None
        else tuple(each for n, each in enumerate(getattr(record, name)) if (name, n) not in parts)
        for name, at in parts
        if name not in _MASKED
    }
    return record.model_copy(update=update)


def masked(record: Record, covers: Covers) -> Record:
    """With a gap for the covered words of its title and notes."""

    def safe(text: str) -> str:
        left = covers.masking(text)
        return GAP if left == text else left

    texts = {path: text for path, text in walk.texts(record).items() if path.partition(".")[0] in _MASKED}
    gaps = {path: safe(text) for path, text in texts.items() if covers.over_text(text)}
    return walk.with_texts(record, gaps)


def unmasked(given: Record, exported: Record) -> Record:
    """With the exported title and notes, where the file still has them as they were masked."""

    def whole(text: str, originals: list[str]) -> str:
        if GAP not in text:
            return text
        pieces = ["".join(piece.split()) for piece in text.split(GAP)]
        found = next((each for each in originals if _fills(pieces, "".join(each.split()))), text)
        if found in originals:
            originals.remove(found)
        return found

    kept = {each.text for each in given.notes}
    texts = [each.text for each in exported.notes if each.text not in kept]
    notes = tuple(each.model_copy(update={"text": whole(each.text, texts)}) for each in given.notes)
    return given.model_copy(update={"title": whole(given.title, [exported.title]), "notes": notes})


def _fills(pieces: list[str], text: str) -> bool:
    """Whether the text is those pieces, with anything between them."""
    first, *middle, last = pieces
    rest = text.removeprefix(first).removesuffix(last)
    for piece in filter(None, middle):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return text.startswith(first) and text.endswith(last)


def put_back(edited: Record, exported: Record, parts: Collection[Part]) -> Record:
    """Each item follows the one that it used to follow. A line that has been filled in since stays so."""
    update: dict[str, Any] = {}
    for name, at in parts:
        now, was = update.get(name, getattr(edited, name)), getattr(exported, name)
        if name in _MASKED:
            continue
        if at is None:
            update[name] = was if now == Record.model_fields[name].default else now
            continue
        ids, old = ([getattr(each, "id", each) for each in side] for side in (now, was))
        if old[at] not in ids:
            place = next((ids.index(id) + 1 for id in reversed(old[:at]) if id in ids), 0)
            update[name] = (*now[:place], was[at], *now[place:])
    return edited.model_copy(update=update)
