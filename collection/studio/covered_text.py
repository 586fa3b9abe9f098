"""What notes cover in a record, so that forms can mark it, and what an edit would let out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from collection.catalogue.change import Change
from collection.catalogue.drafts import Drafts
from collection.catalogue.listing import covering_records, linking_records
from collection.content_notes import (
    Cover,
    Covers,
    Material,
    ancestry,
    materials,
    target_at,
    targets_in,
    under_rules_of,
)
from collection.model import places, walk
from collection.model.audiences import usual_path
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.folding import folded
from collection.model.pack import Pack
from collection.model.record import Note, Record, Target
from collection.studio.forms.rows import fresh_id

_RUN = 5  # words that two texts must share for one to have come from the other
_RUN_ELSEWHERE = 9  # in another record, since some five words are shared by chance
_SAVES_BACK = 5  # words may be cut in one save and pasted in a later one


class Documents(NamedTuple):
    record: Record
    pack: Pack | None

    @classmethod
    def read(cls, drafts: Drafts, id: str) -> "Documents":
        record = drafts.draft(Record, id).document
        game = drafts.find(Pack, record.pack) if record.pack else None
        return cls(record, game.document if game else None)


class Surroundings(NamedTuple):
    """A record's exhibitions, and the other records there whose notes cover something."""

    exhibitions: Sequence[Exhibition]
    others: Sequence[Documents]  # the last to be changed first

    @classmethod
    def read(cls, drafts: Drafts, record: Record | None, exhibitions: Sequence[Exhibition]) -> "Surroundings":
        ids = {*covering_records(drafts), *(each.record for one in exhibitions for each in one.stricter)}
        ids = {id for one in exhibitions for id in ids.intersection(one.records)}
        ids.discard(record.id if record else "")
        found = sorted(drafts.several(Record, sorted(ids)).values(), key=lambda each: -each.change)
        packs = drafts.several(Pack, [each.document.pack for each in found if each.document.pack])
        games = {id: each.document for id, each in packs.items()}
        return cls(exhibitions, [Documents(e.document, games.get(e.document.pack or "")) for e in found])

    def materials(self, *documents: Documents) -> list[Material]:
        """What their notes cover, where they are strictest."""
        found = []
        for record, pack in documents:
            for exhibition in self.exhibitions:
                record = under_rules_of(exhibition, record)
            found += materials(record, pack, lambda _: {})
        return found

    def covers(self, both: Documents) -> Covers:
        return Covers(self.materials(both, *self.others))

    def note(self, cover: Cover, *own: Documents) -> Note:
        record = next(each.record for each in (*own, *self.others) if each.record.id == cover.record)
        return next(each for each in record.notes if each.id == cover.note)


class Exposure(NamedTuple):
    place: str  # in a curator's words
    note: Note
    target: Target | None  # what the note would have to name; None where it cannot


def covered(both: Documents, document: Document, around: Surroundings) -> dict[str, Note]:
    """By path, each text, file and whole item that is covered. An empty path is all of it."""
    gone = around.covers(both).gone(document, document, both.record.id)
    found = {path: around.note(cover, both) for path, cover in gone.items()}
    for path in _values(document) if gone else ():
        if at := [each for each in ancestry(path) if each in gone]:
            found.setdefault(path, found[at[0]])
    return {path: note for path, note in found.items() if not usual_path(path).startswith("notes.")}


def uncovered(before: Documents, after: Documents, around: Surroundings) -> list[Exposure]:
    """What is still there, and no longer covered."""
    found, ticked = [], around.covers(before)
    for old, new in zip(before, after, strict=True):
        if old and new and (hidden := covered(before, old, around)):
            was, now, still = _values(old), _values(new), covered(after, new, around)
            for path, note in hidden.items():
                if (
                    path in now
                    and path not in still
                    and (was[path] == now[path] or ticked.is_ticked(old, path))
                ):
                    found.append(_exposure(new, path, note))
    return list({each.place: each for each in found}.values())


def moved_out(drafts: Drafts, before: Documents, after: Documents, around: Surroundings) -> list[Exposure]:
    """Texts in plain view that have just gained words from a covered passage."""
    versions = [after]
    if around.materials(after):
        versions += _of_late(drafts, before, after.record.notes)
    passages, found = _passages(drafts, around, *versions), []
    for old, new in zip(before, after, strict=True):
        if passages and new and new != old:
            hidden = covered(after, new, around)
            for path, cover in _gained(old, new, passages, after.record.id):
                if path not in hidden and not usual_path(path).startswith("notes."):
                    found.append(_exposure(new, path, around.note(cover, after)))
    return list({each.place: each for each in found}.values())


def moved_into_exhibition(drafts: Drafts, before: Exhibition, after: Exhibition) -> list[Exposure]:
    """As `moved_out`, for an exhibition's own words."""
    if walk.texts(before) == walk.texts(after):
        return []
    around = Surroundings.read(drafts, None, [after])
    hidden = Covers(around.materials(*around.others)).gone(after, after)
    gained = _gained(before, after, _passages(drafts, around), "")
    return [Exposure(places.place(after, at), around.note(by), None) for at, by in gained if at not in hidden]


def _passages(drafts: Drafts, around: Surroundings, *own: Documents) -> list[tuple[str, Cover]]:
    versions = [*own, *around.others]
    for other in around.others[:_SAVES_BACK]:
        versions += _of_late(drafts, other, other.record.notes)
    phrases = {(phrase, each.cover) for each in around.materials(*versions) for phrase in each.phrases}
    return sorted((f" {' '.join(_words(phrase))} ", cover) for phrase, cover in phrases)


def _gained(
    old: Document | None, new: Document, passages: list[tuple[str, Cover]], record: str
) -> Iterator[tuple[str, Cover]]:
    was = walk.texts(old) if old else {}
    for path, text in walk.texts(new).items():
        if text != was.get(path):
            near, far = (_runs(text, n) - _runs(was.get(path, ""), n) for n in (_RUN, _RUN_ELSEWHERE))
            for words, cover in passages:
                if any(run in words for run in (near if cover.record == record else far)):
                    yield path, cover
                    break


def returning(drafts: Drafts, before: Documents, after: Documents, around: Surroundings) -> list[Exposure]:
    """What the history brings back uncovered, and a note was about before both were removed."""
    wanted: dict[Target, tuple[Document, str]] = {}
    for old, new in zip(before, after, strict=True):
        if new and new != old:
            there, hidden = targets_in(old) if old else {}, covered(after, new, around)
            for target, at in targets_in(new).items():
                if target not in there and at not in hidden:
                    wanted[target] = new, at
    found = []
    for revision in drafts.history(Record, after.record.id) if wanted else ():
        for note in drafts.draft(Record, after.record.id, revision.number).document.notes:
            for target in note.targets if note.behaviour != "advise" else ():
                if place := wanted.pop(target, None):
                    found.append(Exposure(places.place(*place), note, target))
    return found


def bring_notes_back(change: Change, record: Record, exposures: list[Exposure]) -> None:
    """Each about only what has come back."""
    notes = {each.id: each for each in record.notes}
    for note in dict.fromkeys(each.note for each in exposures):
        id = fresh_id(note.title) if note.id in notes else note.id
        targets = tuple(each.target for each in exposures if each.note == note)
        notes[id] = note.model_copy(update={"id": id, "targets": targets})
    change.amend(Record, record.id, notes=tuple(notes.values()))


def eased(drafts: Drafts, before: Document, after: Document) -> list[Note]:
    """The notes that would be less strict, as they are now. One that goes is found by `uncovered`."""
    pairs = [(before, after)] if isinstance(before, Record) and isinstance(after, Record) else []
    if isinstance(before, Exhibition) and isinstance(after, Exhibition):
        ids = sorted({each.record for each in before.stricter}.intersection(after.records))
        records = (each.document for each in drafts.several(Record, ids).values())
        pairs = [(under_rules_of(before, each), under_rules_of(after, each)) for each in records]
    return [
        note
        for old, new in pairs
        for note in old.notes
        if any(each.id == note.id and each.at_least(note.behaviour) != each for each in new.notes)
    ]


def unname_links(change: Change, before: Record) -> None:
    """Once it is covered whole. A link from outside its exhibitions may hold a copy of its title."""
    after = change.draft(Record, before.id).document
    was, now = (Covers(materials(each, None, lambda _: {})) for each in (before, after))
    if was.over_record(before.id) or not now.over_record(before.id):
        return
    for id in linking_records(change, before.id):
        related = list(change.draft(Record, id).document.related)
        for at, link in enumerate(related):
            if link.record == before.id and now.over_text(link.title):
                related[at] = link.model_copy(update={"title": ""})
        change.amend(Record, id, related=tuple(related))


def cover_too(change: Change, record: Record, exposures: list[Exposure]) -> None:
    """A note names only what is in its own record, so another record's is copied to this one."""
    notes = {each.id: each for each in record.notes}
    copies: dict[Note, str] = {}
    for _, note, target in exposures:
        if note not in record.notes and note not in copies:
            id = copies[note] = fresh_id(note.title)
            behaviour = "withhold" if note.behaviour == "withhold" else "cover"
            notes[id] = note.model_copy(
                update={"id": id, "behaviour": behaviour, "targets": (), "stand_in": None}
            )
        own = notes[copies.get(note, note.id)]
        if target and target not in own.targets:
            notes[own.id] = own.model_copy(update={"targets": (*own.targets, target)})
    change.amend(Record, record.id, notes=tuple(notes.values()))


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


def _runs(text: str, length: int) -> set[str]:
    """So many words in a row. Within a record a shorter text counts whole, unless it is too short to tell."""
    words = _words(text)
    starts = range(max(length == _RUN, len(words) - length + 1)) if len(words) > 2 else ()
    return {f" {' '.join(words[at : at + length])} " for at in starts}


def _exposure(document: Document, path: str, note: Note) -> Exposure:
    target = target_at(path)
    if target.kind == "record":
        return Exposure(places.place(document, path), note, None)
    steps = usual_path(path).split(".")
    item = ".".join(steps[: 4 if steps[2:3] == ["passages"] else 2])
    would_replace = target.kind == "card" and note.plays_a_stand_in
    return Exposure(places.place(document, item), note, None if would_replace else target)
