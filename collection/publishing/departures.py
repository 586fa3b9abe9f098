"""A record that leaves an exhibition takes its notes along. What they covered there waits for a decision."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlmodel import col

from collection.catalogue import settings
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.change import Change
from collection.catalogue.tables import ListingRow
from collection.content_notes import (
    SIGNPOST,
    Cover,
    Covers,
    Material,
    ancestry,
    materials,
    target_at,
    under_rules_of,
)
from collection.errors import CollectionError
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.kinds import about, label
from collection.model.pack import Pack
from collection.model.problems import Code, Problem
from collection.model.record import Note, Record, Target
from collection.publishing.contents import Contents
from collection.publishing.ledger import Ledger
from collection.publishing.scope import Scope
from collection.releases import holdings, layout
from collection.releases.reader import Release

_LEAVING = "the note “{note}” covers this, but its record “{record}” is leaving “{exhibition}”"
_OR_SHOW = "or publish with `--may-show {owner}`"
NOTE_CAN_MOVE = Code(
    "note-can-move", f"{_LEAVING}; publish with `--move-notes {{owner}}`, change this, {_OR_SHOW}", _LEAVING
)
# No note can be about an exhibition's own words, or about one line of a label.
NOTE_LEAVES = Code("note-leaves", f"{_LEAVING}; change this, {_OR_SHOW}", _LEAVING)
UNDECIDED = (NOTE_CAN_MOVE, NOTE_LEAVES)
_MAY_SHOW = "places that may show"  # a setting, which holds until the next release


class _Place(NamedTuple):
    exhibition: Exhibition
    document: Document
    path: str
    owner: Record
    note: Note  # as strict as it was there

    @property
    def key(self) -> str:
        named = self.exhibition.id, label(self.document), self.path, self.owner.id, self.note.id
        return layout.digest(repr(named).encode())[:16]

    @property
    def target(self) -> Target | None:
        target = target_at(self.path)
        return target if target.id and not isinstance(self.document, Exhibition) else None


def undecided(scope: Scope) -> Iterator[Problem]:
    """Each has a `place`, for `let_show` and `move_notes`."""
    allowed = None
    for each in _places(scope):
        allowed = _allowed(scope.contents.drafts.connection, scope.replaced) if allowed is None else allowed
        if each.key not in allowed:
            code = NOTE_CAN_MOVE if each.target else NOTE_LEAVES
            names = {"note": each.note.title, "record": each.owner.title, "exhibition": each.exhibition.title}
            yield from about(
                each.document, [code.at(each.path, **names, owner=each.owner.id, place=each.key)]
            )


def let_show(catalogue: Catalogue, places: Iterable[str], *, author: str) -> None:
    live = holdings.current_or_none(catalogue.folder)
    with catalogue.changing(author, "Let show what a leaving record's note covered") as change:
        allowed = sorted(_allowed(change.connection, live).union(places))
        settings.remember(change.connection, _MAY_SHOW, [live and live.manifest_hash, allowed])
        _ = change.id  # so that a running studio checks the drafts again


def move_notes(catalogue: Catalogue, places: Collection[str], *, author: str) -> int:
    """Gives how many are now covered. The record that leaves keeps its own note, for wherever it goes."""
    live, moved = holdings.current_or_none(catalogue.folder), 0
    with catalogue.changing(author, "Took over a note from a record that is leaving") as change:
        contents = Contents(change)
        for each in list(_places(Scope(contents, live, Ledger()).settle())):
            if each.key in places and each.target:
                id = each.document.id
                if isinstance(each.document, Pack):
                    id = next(e for e in contents.players(id) if contents.lists(each.exhibition, e))
                _copy_note(change, each, each.target, change.draft(Record, id).document)
                moved += 1
    return moved


def leaving_notes(scope: Scope, exhibition: Exhibition) -> dict[Cover, tuple[Record, Note]]:
    """Those that cover something, of the records that the release has there and the drafts do not."""
    contents, live, drafts = scope.contents, scope.replaced, scope.contents.drafts
    if not (live and exhibition.id in scope.afresh and exhibition.id in live.exhibitions):
        return {}
    drafted = contents.as_drafted(exhibition)
    if not (left := _listed_in(live, contents, exhibition.id).difference(drafted.records)):
        return {}
    noted = {*drafts.connection.scalars(select(col(ListingRow.id)).filter_by(has_notes=True))}
    noted.update(id for kind, id in drafts.pins if kind is Record)
    ids = {id for id in noted.difference(drafted.records) if id in left or layout.opaque(id) in left}
    ids -= drafts.withdrawals.withdrawn.records_among(ids)  # whose covers stay
    found = filter(None, (drafts.find(Record, id) for id in sorted(ids)))
    owners = (under_rules_of(drafted, each.document) for each in found)
    return {Cover(e.id, note.id): (e, note) for e in owners for note in e.notes if note.behaviour != "advise"}


def _listed_in(live: Release, contents: Contents, id: str) -> set[str]:
    """If its list is damaged, it may have had any record that the exhibition has ever had."""
    try:
        return set(live.source(Exhibition, id).records)
    except CollectionError:
        earlier = (
            contents.drafts.draft(Exhibition, id, e.number) for e in contents.drafts.history(Exhibition, id)
        )
        return {record for each in earlier for record in each.document.records}


def _places(scope: Scope) -> Iterator[_Place]:
    contents = scope.contents
    for exhibition in contents.exhibitions.values():
        if not (notes := leaving_notes(scope, exhibition)):
            continue
        records = scope.records_in(exhibition)
        lost = contents.with_what_is_said(Covers(_covered_by(scope, exhibition, notes)), records)
        kept = contents.covers(exhibition)
        withheld = [Covers(each for each in covers.down if each.withheld) for covers in (lost, kept)]
        for document in (exhibition, *contents.with_packs(records)):
            found = _bared(contents, document, lost, kept) | _bared(contents, document, *withheld)
            for path, cover in found.items():
                # A note on this very place is her decision, and `notes_left_out` sees to a shared game.
                if not (kept.is_ticked(document, path) or lost.is_ticked(document, path)):
                    yield _Place(exhibition, document, path, *notes[cover])


def _covered_by(
    scope: Scope, exhibition: Exhibition, notes: dict[Cover, tuple[Record, Note]]
) -> Iterator[Material]:
    """In the release, if its ledger can be used, and in the drafts."""
    contents = scope.contents

    def translations(document: Document) -> dict[str, dict[str, str]]:
        stored = (contents.drafts.translations(type(document), document.id, e) for e in exhibition.languages)
        return {
            code: {path: entry.text for path, entry in each.entries.items() if entry.text}
            for code, each in zip(exhibition.languages, stored, strict=True)
        }

    released = map(Material.model_validate, scope.ledger.entries.get(f"materials/{exhibition.id}", ()))
    yield from (each for each in released if each.cover in notes)
    for owner in {owner.id: owner for owner, _ in notes.values()}.values():
        pack = contents.drafts.find(Pack, owner.pack) if owner.pack else None
        for each in materials(owner, pack.document if pack else None, translations):
            yield contents.with_earlier_versions(each, owner, exhibition)


def _bared(contents: Contents, document: Document, lost: Covers, kept: Covers) -> dict[str, Cover]:
    """By path, the texts, files and whole items of which only `lost` hides something, in any language."""
    found: dict[str, Cover] = {}
    for texts in ({}, *filter(None, contents.wordings(document).values())) if lost.down else ():
        shown = walk.with_texts(document, texts)
        if not (gone := lost.gone(shown, document)):
            continue
        still = kept.gone(shown, document)
        for path, value in (walk.texts(shown) | walk.media(shown)).items():
            was, now = ([at for at in ancestry(path) if at in each] for each in (gone, still))
            is_partly_shown = now == [path] and SIGNPOST.fullmatch(path)
            if was and (not now or (is_partly_shown and lost.over_text(kept.masking(value)))):
                found.setdefault(was[0], gone[was[0]])
    return found


def _allowed(connection: Connection, live: Release | None) -> set[str]:
    release, places = settings.recall(connection, _MAY_SHOW) or (None, ())
    return set(places) if live and release == live.manifest_hash else set()


def _copy_note(change: Change, place: _Place, target: Target, record: Record) -> None:
    """With its translations. One copy serves for all that it covered in the record."""
    note, behaviour = place.note, "withhold" if place.note.behaviour == "withhold" else "cover"
    notes = {each.id: each for each in record.notes}
    alike = (e for e in record.notes if (e.title, e.text, e.behaviour) == (note.title, note.text, behaviour))
    if own := next(alike, None):
        notes[own.id] = own.model_copy(update={"targets": tuple(dict.fromkeys((*own.targets, target)))})
        change.amend(Record, record.id, notes=tuple(notes.values()))
        return
    ids = (f"{note.id[:70]}-{n}" if n > 1 else note.id for n in count(1))
    id = next(each for each in ids if each not in notes)
    copy = note.model_copy(update={"id": id, "behaviour": behaviour, "targets": (target,), "stand_in": None})
    change.amend(Record, record.id, notes=(*record.notes, copy))
    texts, old = walk.texts(change.draft(Record, record.id).document), f"notes.{note.id}."
    for language in sorted({*place.exhibition.languages} - {record.language}):
        theirs = change.translations(Record, place.owner.id, language).entries
        moved = {f"notes.{id}.{at[len(old) :]}": e for at, e in theirs.items() if at.startswith(old)}
        if entries := {at: each for at, each in moved.items() if at in texts}:
            base = change.translations(Record, record.id, language).revision
            change.translate(Record, record.id, language, entries, base=base)
