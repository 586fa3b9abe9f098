"""The log of imports, and undoing one. An import is one change, and goes by that change's number.

An undo is further revisions. What the import added is archived, and what was edited since is kept.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import starmap
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, union, update
from sqlalchemy.orm import aliased
from sqlmodel import col

from collection.catalogue.bulk import Overtaken, Pending, Retranslation, changed_since
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import Draft, Drafts
from collection.catalogue.edit import Edit, from_valid
from collection.catalogue.numbers import number_key
from collection.catalogue.scratch import scratch_folder
from collection.catalogue.tables import (
    ChangeRow,
    DocumentRow,
    ImportRow,
    KeptRow,
    ListingRow,
    RevisionRow,
    TranslationRow,
)
from collection.errors import CollectionError
from collection.exchange.imports.applying import BATCH
from collection.exchange.imports.history import History, Log, Translated, histories, translation_histories
from collection.interface.locales import language_name
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.kinds import KINDS
from collection.model.pack import Pack
from collection.model.record import Record

ATTEMPTS = 3  # at work that a colleague's save can overtake


@dataclass(frozen=True)
class Logged:
    id: int
    source: str
    author: str
    made_at: datetime
    new: int
    changed: int
    unchanged: int
    undone_by: str | None
    undone_at: datetime | None
    kept: int  # documents and translations that its undoing left


def imports(drafts: Drafts) -> list[Logged]:
    """Newest first."""
    undo = aliased(ChangeRow)
    made = col(ImportRow.change_id), col(ImportRow.source), col(ChangeRow.author), col(ChangeRow.made_at)
    counts = col(ImportRow.new), col(ImportRow.changed), col(ImportRow.unchanged)
    kept = select(func.count()).where(col(KeptRow.change_id) == ImportRow.change_id).scalar_subquery()
    query = (
        select(*made, *counts, col(undo.author), col(undo.made_at), kept)
        .join_from(ImportRow, ChangeRow)
        .outerjoin(undo, col(undo.id) == ImportRow.undone_in)
        .order_by(col(ImportRow.change_id).desc())
    )
    return list(starmap(Logged, drafts.connection.execute(query)))


@dataclass(frozen=True)
class Kept:
    kind: str
    id: str
    title: str
    number: str
    reason: str

    def __str__(self) -> str:
        number = f" ({self.number})" if self.number else ""
        return f"{self.kind} “{self.title or self.id}”{number} was kept: {self.reason}"


def kept_by(drafts: Drafts, id: int, most: int | None = None) -> list[Kept]:
    """What the undoing of that import left, and later ones have left too."""
    document = (
        col(each) for each in (DocumentRow.kind, DocumentRow.id, DocumentRow.title, DocumentRow.number)
    )
    query = (
        select(*document, col(KeptRow.reason))
        .join(KeptRow, (col(KeptRow.kind) == DocumentRow.kind) & (col(KeptRow.id) == DocumentRow.id))
        .where(col(KeptRow.change_id) == id)
        .order_by(col(DocumentRow.title), col(DocumentRow.id))
    )
    return list(starmap(Kept, drafts.connection.execute(query.limit(most))))


@dataclass
class Undone:
    archived: int = 0  # records that the import added
    reverted: int = 0  # records that it changed
    kept: list[Kept] = field(default_factory=list)


def undo_import(
    catalogue: Catalogue, id: int, *, author: str, progress: Callable[[int], None] | None = None
) -> Undone:
    for _ in range(ATTEMPTS - 1):
        try:
            return _undo(catalogue, id, author, progress or (lambda _: None))
        except Overtaken:
            continue
    return _undo(catalogue, id, author, progress or (lambda _: None))


def _undo(catalogue: Catalogue, id: int, author: str, progress: Callable[[int], None]) -> Undone:
    with scratch_folder(catalogue.folder) as folder:
        with catalogue.reading() as drafts:
            source = next((each.source for each in imports(drafts) if each.id == id), None)
            if source is None:
                raise CollectionError(f"There is no import {id}. Choose one from the list of imports.")
            pending = Pending(drafts, folder)
            plan = _Undoing(drafts, id, pending, progress)
            users = plan.make()
        with catalogue.changing(author, f"Undid the import from {source}") as change:
            connection = change.connection
            mark = update(ImportRow).filter_by(change_id=id, undone_in=None).values(undone_in=change.id)
            if not connection.execute(mark).rowcount:
                raise CollectionError(
                    f"Import {id} has already been undone. Import the file again to redo it."
                )
            if changed_since(connection, pending.as_of) and _shown(change) != users:
                raise Overtaken("Someone kept changing the exhibitions meanwhile. Try again.")
            change.save_pending(pending, partial(progress, plan.done))
            if plan.kept:
                connection.execute(insert(KeptRow), plan.kept)
            if plan.released:
                which: dict[str, Any] = {name: bindparam(name) for name in plan.released[0]}
                connection.execute(delete(KeptRow).filter_by(**which), plan.released)
            plan.undone.kept = kept_by(change, id)
    return plan.undone


def _shown(drafts: Drafts) -> set[str]:
    return {record for each in drafts.documents(Exhibition) for record in each.records}


class _Undoing:
    def __init__(self, drafts: Drafts, id: int, pending: Pending, progress: Callable[[int], None]) -> None:
        self.undone, self.done = Undone(), 0
        self.kept: list[dict[str, Any]] = []
        self.released: list[dict[str, Any]] = []  # what earlier undoings had to leave, and this one takes
        self._drafts, self._id, self._pending, self._progress = drafts, id, pending, progress
        self._log = Log(drafts)
        self._cancelled = {id, *self._log.undone_in, *self._log.undoings}
        self._left: dict[tuple[str, str], set[int]] = {}  # the undone imports that still stand in a document
        for row in drafts.connection.execute(select(KeptRow)):
            self._left.setdefault((row.kind, row.id), set()).add(row.change_id)
        self._games: dict[str, str | None] = {}  # of the records that it changes, by id
        self._edits: list[Edit[Any]] = []
        self._texts: list[Retranslation] = []

    def make(self) -> set[str]:
        """Gives the records that exhibitions show."""
        shown = _shown(self._drafts)
        self._of_kind(Record, shown)
        with_games = select(col(ListingRow.id)).filter_by(archived=False, has_game=True)
        playing = self._drafts.several(Record, self._drafts.connection.scalars(with_games).all())
        games = {id: each.document.pack for id, each in playing.items()} | self._games
        self._of_kind(Pack, set(filter(None, games.values())))
        for kind in KINDS.keys() - {Record, Pack}:
            self._of_kind(kind, set())
        return shown

    def _of_kind(self, kind: type[Document], in_use: set[str]) -> None:
        tables = RevisionRow, TranslationRow
        query = union(
            *(select(col(each.id)).filter_by(kind=KINDS[kind], change_id=self._id) for each in tables)
        )
        ids = sorted(self._drafts.connection.scalars(query))
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            translated = translation_histories(self._drafts, kind, batch)
            for id, history in histories(self._drafts, self._log, kind, batch).items():
                self._document(history, dict(translated.get(id, {})), id in in_use)
            self._pending.add(self._edits, self._texts)
            self._edits, self._texts, self.done = [], [], self.done + len(batch)
            self._progress(self.done)

    def _document(self, history: History[Any], translated: dict[str, Translated], is_in_use: bool) -> None:
        now, edit = history.latest, None
        changes = [each.change for each in history.revisions]
        left = self._left.get((KINDS[type(now.document)], now.document.id), set())
        state = [(each.document, each.archived) for each in history.revisions].__getitem__
        reason, standing = "", None
        # With what earlier undoings had to leave, if that can now go too.
        for going in ({self._id, *left}, {self._id}) if isinstance(now.document, Record | Pack) else ():
            if going.isdisjoint(changes):
                reason = ""
                break
            standing = _standing(changes, state, going, self._log)
            if standing is None:
                reason = self._why("it has been edited since the import", changes)
            elif not (reason := self._needed(history, standing, translated, is_in_use)):
                before = history.revisions[standing - 1] if standing else None
                edit = from_valid((before or now).document, now, before is None or before.archived, True)
                self._release(now, "", changes[standing:])
                break
        if reason:
            return self._keep(now, "", reason)
        document, archived = (edit.document, edit.archived) if edit else (now.document, now.archived)
        texts, after = len(self._texts), Draft(document, now.revision, archived)
        gone = {self._id, *(left - set(changes[:standing]) if edit else left - set(changes))}
        for language, translation in translated.items():
            self._translation(after, language, translation, gone)
        self._edits += [edit] if edit and not edit.is_idle else []
        if isinstance(document, Record) and (edit or len(self._texts) > texts):
            self._games[document.id] = None if archived else document.pack
            self.undone.archived += archived and not now.archived
            self.undone.reverted += not archived or now.archived
        return None

    def _translation(
        self, draft: Draft[Any], language: str, translation: Translated, going: set[int]
    ) -> None:
        changes = [change for change, _ in translation.rows]
        if going.isdisjoint(changes):
            return
        standing = _standing(changes, lambda position: translation.at(position + 1), going, self._log)
        if standing is not None:
            entries = translation.at(standing)
            if entries != translation.latest.entries:
                revision = len(changes) + 1
                self._texts.append(Retranslation(draft.document, draft.archived, language, entries, revision))
            self._release(draft, language, changes[standing:])
        elif self._id in changes:
            reason = f"its {language_name(language)} translation has been edited since the import"
            self._keep(draft, language, self._why(reason, changes))

    def _needed(
        self, history: History[Any], standing: int, translated: dict[str, Translated], is_in_use: bool
    ) -> str:
        """Why the document cannot go back to that revision, if it cannot."""
        now, before = history.latest, history.revisions[standing - 1] if standing else None
        began = history.revisions[standing].change
        later = [change for each in translated.values() for change, _ in each.rows if change > began]
        if live := [change for change in later if change not in self._cancelled]:
            return self._why("it has been translated since the import", live)
        if is_in_use and (before is None or (before.archived and not now.archived)):
            return "an exhibition shows it" if isinstance(now.document, Record) else "a record plays it"
        if before and isinstance(before.document, Record) and before.document.number != now.document.number:
            holder = select(col(DocumentRow.id)).filter_by(number_key=number_key(before.document.number))
            if self._drafts.connection.scalar(holder) not in (None, now.document.id):
                return "another record now has its earlier number"
        return ""

    def _why(self, reason: str, changes: Sequence[int]) -> str:
        later = [each for each in changes if each > self._id and each not in self._cancelled]
        if later and all(each in self._log.sources for each in later):
            return f"import {later[-1]}, of {self._log.sources[later[-1]]}, has changed it since"
        return reason

    def _keep(self, draft: Draft[Any], language: str, reason: str) -> None:
        self.kept.append(self._row(self._id, draft, language) | {"reason": reason})

    def _release(self, draft: Draft[Any], language: str, changes: Sequence[int]) -> None:
        self.released += [
            self._row(change, draft, language) for change in changes if change in self._log.undone_in
        ]

    @staticmethod
    def _row(change: int, draft: Draft[Any], language: str) -> dict[str, Any]:
        document = draft.document
        return {"change_id": change, "kind": KINDS[type(document)], "id": document.id, "language": language}


def _standing(
    changes: Sequence[int], state: Callable[[int], object], going: set[int], log: Log
) -> int | None:
    """How many revisions still stand without those of these imports. None if later work rests on them."""
    last = max(position for position, change in enumerate(changes) if change in going)
    if state(last) != state(len(changes) - 1):
        return None
    standing = last
    while standing:
        before = standing - 1
        if changes[before] in log.undoings:  # which went back to an earlier revision
            before = next((each for each in range(before) if state(each) == state(before)), before)
        if changes[before] not in going:
            break
        standing = before
    return standing
