"""What a record's notes cover, so that forms can mark it, and what an edit would let out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from collection.catalogue.change import Change
from collection.catalogue.drafts import Drafts
from collection.content_notes import Covers, Material, ancestry, materials
from collection.model import places, walk
from collection.model.audiences import usual_path
from collection.model.fields import Document
from collection.model.folding import folded
from collection.model.pack import Pack
from collection.model.record import PASSAGE_FIELDS, Note, Record, Target

_RUN = 5  # words that two texts must share for one to have come from the other
_SAVES_BACK = 5  # words may be cut in one save and pasted in a later one
_KINDS = {"images": "image", "cards": "card", "stories": "story"} | dict.fromkeys(
    ("passages", *PASSAGE_FIELDS), "passage"
)


class Documents(NamedTuple):
    record: Record
    pack: Pack | None

    @classmethod
    def read(cls, drafts: Drafts, id: str) -> "Documents":
        record = drafts.draft(Record, id).document
        game = drafts.find(Pack, record.pack) if record.pack else None
        return cls(record, game.document if game else None)

    @property
    def materials(self) -> list[Material]:
        return materials(self.record, self.pack, lambda _: {})

    def note(self, id: str) -> Note:
        return next(each for each in self.record.notes if each.id == id)


class Exposure(NamedTuple):
    place: str  # in a curator's words
    note: Note
    target: Target | None  # what the note would have to name; None where it cannot


def target_at(path: str) -> Target:
    """The narrowest thing that a note on this text could be about."""
    steps = usual_path(path).split(".")
    found = [(_KINDS[step], id) for step, id in zip(steps[::2], steps[1::2], strict=False) if step in _KINDS]
    kind, id = found[-1] if found else ("record", None)
    return Target.model_validate({"kind": kind, "id": id})


def covered(both: Documents, document: Document) -> dict[str, Note]:
    """By path, each text, file and whole item that is covered. An empty path is all of it."""
    gone = Covers(both.materials).gone(document, document)
    found = {path: both.note(cover.note) for path, cover in gone.items()}
    for path in _values(document) if gone else ():
        if at := [each for each in ancestry(path) if each in gone]:
            found.setdefault(path, found[at[0]])
    return {path: note for path, note in found.items() if not usual_path(path).startswith("notes.")}


def uncovered(before: Documents, after: Documents) -> list[Exposure]:
    """What is still there, and no longer covered."""
    found, ticked = [], Covers(before.materials)
    for old, new in zip(before, after, strict=True):
        if old and new and ticked.down:
            was, now, still = _values(old), _values(new), covered(after, new)
            for path, note in covered(before, old).items():
                if (
                    path in now
                    and path not in still
                    and (was[path] == now[path] or ticked.is_ticked(old, path))
                ):
                    found.append(_exposure(new, path, note))
    return list({each.place: each for each in found}.values())


def moved_out(drafts: Drafts, before: Documents, after: Documents) -> list[Exposure]:
    """Texts in plain view that have just gained words from a covered passage."""
    if not after.materials:
        return []
    passages = {
        (" ".join(_words(phrase)), each.cover.note)
        for both in (after, *_of_late(drafts, before, after.record.notes))
        for each in both.materials
        for phrase in each.phrases
    }
    found = []
    for old, new in zip(before, after, strict=True):
        was, hidden = walk.texts(old) if old else {}, covered(after, new) if new else {}
        for path, text in walk.texts(new).items() if new else ():
            if (
                new
                and text != was.get(path)
                and path not in hidden
                and not usual_path(path).startswith("notes.")
            ):
                runs = _runs(text) - _runs(was.get(path, ""))
                notes = (note for words, note in sorted(passages) if any(run in f" {words} " for run in runs))
                if note := next(notes, None):
                    found.append(_exposure(new, path, after.note(note)))
    return list({each.place: each for each in found}.values())


def cover_too(change: Change, record: Record, exposures: list[Exposure]) -> None:
    def widened(note: Note) -> Note:
        more = (each.target for each in exposures if each.target and each.note.id == note.id)
        return note.model_copy(update={"targets": tuple(dict.fromkeys([*note.targets, *more]))})

    change.amend(Record, record.id, notes=tuple(map(widened, record.notes)))


def _of_late(drafts: Drafts, both: Documents, notes: tuple[Note, ...]) -> Iterator[Documents]:
    """Recent versions, each under today's notes."""
    record, pack = both
    for each in drafts.history(Record, record.id)[: _SAVES_BACK + 1]:
        earlier = drafts.draft(Record, record.id, each.number).document
        yield Documents(earlier.model_copy(update={"notes": notes}), pack)
    for each in drafts.history(Pack, pack.id)[: _SAVES_BACK + 1] if pack else ():
        assert pack
        earlier_pack = drafts.draft(Pack, pack.id, each.number).document
        yield Documents(record.model_copy(update={"notes": notes}), earlier_pack)


def _values(document: Document) -> dict[str, str]:
    return walk.texts(document) | walk.media(document)


def _words(text: str) -> list[str]:
    return re.findall(r"[\u3040-\u9fff]|[^\s\u3000-\u9fff.,;:!?“”\"()—–。，！？]+", folded(text))


def _runs(text: str) -> set[str]:
    """Every few words in a row. A shorter text counts whole, unless it is too short to tell."""
    words = _words(text)
    starts = range(max(1, len(words) - _RUN + 1)) if len(words) > 2 else ()
    return {f" {' '.join(words[at : at + _RUN])} " for at in starts}


def _exposure(document: Document, path: str, note: Note) -> Exposure:
    target = target_at(path)
    if target.kind == "record":
        return Exposure(places.place(document, path), note, None)
    steps = usual_path(path).split(".")
    item = ".".join(steps[: 4 if steps[2:3] == ["passages"] else 2])
    would_replace = target.kind == "card" and note.plays_a_stand_in
    return Exposure(places.place(document, item), note, None if would_replace else target)
