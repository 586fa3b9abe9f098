"""Who wrote each cell of a document, and what it held before: the base of a three-way merge.

It is replayed from the revisions, so imports by every earlier version of the program count too.
"""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, Generic, NamedTuple

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.drafts import Draft, Drafts, Translations, translations_adapter
from collection.catalogue.tables import ImportRow, RevisionRow, TranslationRow
from collection.exchange.imports.cells import Cells, Key, cells, is_rearranged
from collection.model.fields import Document
from collection.model.kinds import KINDS, D
from collection.model.translation import Translation

_STARTER = 1  # the change that seeds a catalogue
_OUR_FILE_NAME = re.compile(r"\brecords-\d{4}-\d\d-\d\d\b")


@dataclass
class Reading:
    """How an import's files were read."""

    columns: dict[str, str] = field(default_factory=dict)  # the field of each squashed header
    # Of the documents that came from our own exports, by id: empty where no revision here had that version.
    versions: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, dict[str, str]] = field(default_factory=dict)  # by record: each file's picture

    def as_json(self) -> str:
        return json.dumps(vars(self))


class Write(NamedTuple):
    value: Any  # None where the cell was emptied
    change: int
    is_museums: bool  # it came in a museum's file, and was not typed here or in one of our exports
    version: str | None = None  # of the export that it came in


class Log:
    def __init__(self, drafts: Drafts) -> None:
        self._connection = drafts.connection
        columns = col(ImportRow.change_id), col(ImportRow.source), col(ImportRow.undone_in)
        rows = self._connection.execute(select(*columns)).all()
        self.sources: dict[int, str] = {_STARTER: ""} | {row.change_id: row.source for row in rows}
        self.undone_in: dict[int, int] = {row.change_id: row.undone_in for row in rows if row.undone_in}
        self.undoings = set(self.undone_in.values())
        self._readings: dict[int, Reading | None] = {}

    def reading(self, change: int) -> Reading | None:
        """None where it was not recorded."""
        if change not in self._readings:
            stored = self._connection.scalar(select(col(ImportRow.reading)).filter_by(change_id=change))
            self._readings[change] = Reading(**json.loads(stored)) if stored else None
        return self._readings[change]

    def author(self, change: int, id: str) -> tuple[bool, str | None]:
        """A write's `is_museums` and `version`."""
        if change not in self.sources:
            return False, None
        if reading := self.reading(change):
            return id not in reading.versions, reading.versions.get(id)
        return (False, "") if _OUR_FILE_NAME.search(self.sources[change]) else (True, None)


class Trail:
    """Each cell's writes, oldest first, less those that were undone."""

    def __init__(self, log: Log, id: str, revisions: Iterable[tuple[int, Cells]]) -> None:
        self._writes: dict[Key, list[Write]] = {}
        old: Cells = {}
        for change, new in revisions:
            author = log.author(change, id)
            for key in old | new:
                if (value := new.get(key)) == old.get(key):
                    continue
                writes = self._writes.setdefault(key, [])
                if change in log.undoings:
                    writes[:] = [
                        each for each in writes if log.undone_in.get(each.change, change + 1) > change
                    ]
                    if value == (writes[-1].value if writes else None):
                        continue
                # An import keeps a note aimed at the right passages without making the note its own.
                is_aimed = key[-1] == "targets" and writes and author[0] and value
                writes.append(writes[-1]._replace(value=value) if is_aimed else Write(value, change, *author))
            old = new

    def keys(self) -> Iterable[Key]:
        return self._writes

    def writes(self, key: Key) -> list[Write]:
        return self._writes.get(key, [])

    def imported(self, key: Key) -> Write | None:
        """What a museum's file last said."""
        return next((each for each in reversed(self.writes(key)) if each.is_museums), None)

    def since_imported(self, key: Key) -> list[Any]:
        """That value, and each that the cell has held since."""
        writes, last = self.writes(key), self.imported(key)
        values = [each.value for each in writes[writes.index(last) if last else 0 :]]
        return values if last else [None, *values]


class History(Generic[D]):
    def __init__(self, log: Log, revisions: list[Draft[D]]) -> None:
        self.log = log
        self.revisions = revisions  # oldest first
        self.latest = revisions[-1]

    @cached_property
    def trail(self) -> Trail:
        states, was_archived = [], False
        for each in self.revisions:
            is_taken_out = each.archived and not was_archived and each.change in self.log.undoings
            states.append((each.change, {} if is_taken_out else cells(each.document)))
            was_archived = each.archived
        return Trail(self.log, self.latest.document.id, states)

    @property
    def is_taken_out(self) -> bool:
        """Whether an undo archived it, so that it starts afresh."""
        latest, before = self.latest, self.revisions[-2:][0]
        return latest.archived and not before.archived and latest.change in self.log.undoings

    def was_rearranged(self, name: str) -> bool:
        """Whether a curator ever put that list in another order."""
        return any(
            is_rearranged(*([item.id for item in getattr(each.document, name)] for each in pair))
            for pair in pairwise(self.revisions)
            if not (
                self.log.author(pair[1].change, pair[1].document.id)[0] or pair[1].change in self.log.undoings
            )
        )


class Translated:
    """The revisions of a document's translation into one language."""

    def __init__(self) -> None:
        self.rows: list[tuple[int, str]] = []  # each one's change and content

    def at(self, revision: int) -> dict[str, Translation]:
        return translations_adapter().validate_json(self.rows[revision - 1][1]) if revision else {}

    @cached_property
    def latest(self) -> Translations:
        return Translations(self.at(len(self.rows)), len(self.rows))

    def trail(self, log: Log, id: str) -> Trail:
        states: list[tuple[int, Cells]] = [
            (change, {(path,): entry for path, entry in self.at(revision).items()})
            for revision, (change, _) in enumerate(self.rows, 1)
        ]
        return Trail(log, id, states)


def histories(drafts: Drafts, log: Log, kind: type[D], ids: Collection[str]) -> dict[str, History[D]]:
    """Of those that exist."""
    query = select(RevisionRow).filter_by(kind=KINDS[kind]).where(col(RevisionRow.id).in_(list(ids)))
    found: dict[str, list[Draft[D]]] = {}
    for row in sorted(drafts.connection.execute(query), key=lambda row: row.revision):
        draft = Draft(kind.model_validate_json(row.content), row.revision, row.archived, row.change_id)
        found.setdefault(row.id, []).append(draft)
    return {id: History(log, revisions) for id, revisions in found.items()}


def translation_histories(
    drafts: Drafts, kind: type[Document], ids: Collection[str]
) -> Mapping[str, Mapping[str, Translated]]:
    """By id, then language."""
    query = select(TranslationRow).filter_by(kind=KINDS[kind]).where(col(TranslationRow.id).in_(list(ids)))
    found: dict[str, dict[str, Translated]] = {}
    for row in sorted(drafts.connection.execute(query) if ids else (), key=lambda row: row.revision):
        translated = found.setdefault(row.id, {}).setdefault(row.language, Translated())
        translated.rows.append((row.change_id, row.content))
    return found
