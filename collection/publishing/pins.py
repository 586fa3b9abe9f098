"""The drafts, with some documents held at earlier revisions. Each is read once, and many can be at a time."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, cast

from pydantic import ValidationError
from sqlalchemy import Connection, bindparam, func, select
from sqlalchemy.orm import aliased
from sqlmodel import col

from collection.catalogue.drafts import Draft, Drafts, Revision, Translations, translations_adapter
from collection.catalogue.tables import DocumentRow, RevisionRow, TranslationRow
from collection.model.fields import Document
from collection.model.kinds import KINDS, KINDS_BY_NAME, D

Key = tuple[type[Document], str]  # a document's kind and id

_BATCH = 500
_FEW_EDITS = 2000  # past this, it is quicker to ask about each document that matters
_LATER = aliased(TranslationRow)
_LATEST_TRANSLATIONS = (
    select(TranslationRow)
    .filter_by(kind=bindparam("kind"))
    .where(
        col(TranslationRow.id).in_(bindparam("ids", expanding=True)),
        col(TranslationRow.revision)
        == select(func.max(_LATER.revision))
        .filter_by(kind=TranslationRow.kind, id=TranslationRow.id, language=TranslationRow.language)
        .scalar_subquery(),
    )
)


class Pin(NamedTuple):
    """A document's revision, and that of each of its translations. At 0, it does not exist yet."""

    revision: int
    translations: Mapping[str, int]
    amended: Mapping[str, Any] | None = None  # fields, as JSON, of an exhibition that lists other records


ABSENT = Pin(0, {})


class Pinned(Drafts):
    """A document with no pin is at its latest revisions."""

    def __init__(self, drafts: Drafts, pins: Mapping[Key, Pin]) -> None:
        super().__init__(drafts.connection, drafts._media)
        self.pins = pins
        self._drafts: dict[Key, Draft[Any] | None] = {}
        self._rows: dict[Key, dict[str, Any]] = {}  # of latest translations, by language

    def load(self, kind: type[Document], ids: Collection[str]) -> None:
        """Read these ahead."""
        for batch in _batches([id for id in ids if (kind, id) not in self._rows and id.isascii()]):
            found = self.several(kind, [id for id in batch if (kind, id) not in self._drafts])
            self._drafts |= {(kind, id): each for id, each in found.items() if (kind, id) not in self.pins}
            self._rows |= {(kind, id): {} for id in batch}
            for row in self.connection.execute(_LATEST_TRANSLATIONS, {"kind": KINDS[kind], "ids": batch}):
                self._rows[kind, row.id][row.language] = row

    def pin(self, kind: type[Document], id: str) -> Pin:
        """What is read of this document."""
        if (kind, id) in self.pins:
            return self.pins[kind, id]
        self.load(kind, [id])
        draft, rows = self.find(kind, id), self._rows[kind, id]
        return Pin(draft.revision if draft else 0, {code: rows[code].revision for code in sorted(rows)})

    def find(self, kind: type[D], id: str) -> Draft[D] | None:
        if (kind, id) not in self._drafts:
            draft = super().find(kind, id)
            if draft and (pin := self.pins.get((kind, id))) and pin.revision != draft.revision:
                draft = self.at_revisions(kind, {id: pin.revision}).get(id)
            if draft and (amended := self.pins.get((kind, id), ABSENT).amended):
                draft = replace(
                    draft, document=kind.model_validate({**draft.document.model_dump(), **amended})
                )
            self._drafts[kind, id] = draft
        return cast(Draft[D] | None, self._drafts[kind, id])

    def documents(self, kind: type[D]) -> Iterator[D]:
        if all(pinned is not kind for pinned, _ in self.pins):
            return super().documents(kind)
        ids = select(col(DocumentRow.id)).filter_by(kind=KINDS[kind])
        oldest_first = self.connection.scalars(ids.order_by(col(DocumentRow.created_in), col(DocumentRow.id)))
        found = (self.find(kind, id) for id in oldest_first.all())
        return (each.document for each in found if each and not each.archived)

    def translations(
        self, kind: type[Document], id: str, language: str, revision: int | None = None
    ) -> Translations:
        if revision is None and (pin := self.pins.get((kind, id))):
            revision = pin.translations.get(language, 0)
        if revision is not None:
            return super().translations(kind, id, language, revision)
        self.load(kind, [id])
        if (row := self._rows[kind, id].get(language)) is None:
            return Translations({}, 0)
        try:
            return Translations(translations_adapter().validate_json(row.content), row.revision)
        except ValidationError:
            return super().translations(kind, id, language)  # which says what is damaged

    def history(self, kind: type[Document], id: str, language: str | None = None) -> list[Revision]:
        found = super().history(kind, id, language)
        if not (pin := self.pins.get((kind, id))):
            return found
        last = pin.translations.get(language, 0) if language else pin.revision
        return [each for each in found if each.number <= last]


def edited_since(connection: Connection, change: int, records: Collection[str]) -> set[Key]:
    """The documents that have been saved or translated since a change. Other records may be left out."""
    edited: set[Key] = set()
    for table in (RevisionRow, TranslationRow):
        later = select(col(table.kind), col(table.id)).where(col(table.change_id) > change)
        rows = list(connection.execute(later.limit(_FEW_EDITS)))
        if len(rows) == _FEW_EDITS:  # as after a large import
            # Adding 0 keeps the planner from walking through every one of those edits after all.
            later = select(col(table.kind), col(table.id)).where(col(table.change_id) + 0 > change)
            rows = list(
                connection.execute(later.where(col(table.kind).in_(KINDS_BY_NAME.keys() - {"record"})))
            )
            of_some = later.filter_by(kind="record").where(
                col(table.id).in_(bindparam("ids", expanding=True))
            )
            for batch in _batches(list(records)):
                rows += connection.execute(of_some, {"ids": batch})
        edited |= {(KINDS_BY_NAME[kind], id) for kind, id in rows}
    return edited


def pins_of(connection: Connection, keys: Iterable[Key], change: int | None = None) -> dict[Key, Pin]:
    """The latest revisions, or those just after a change. No document is read."""
    pins: dict[Key, Pin] = {}
    for kind, ids in in_batches(keys):
        revisions, translations = dict.fromkeys(ids, 0), {id: dict[str, int]() for id in ids}
        for table in (RevisionRow, TranslationRow):
            by = [col(table.id), *[col(TranslationRow.language)] * (table is TranslationRow)]
            query = select(func.max(table.revision), *by).where(
                col(table.kind) == KINDS[kind], by[0].in_(ids)
            )
            query = query if change is None else query.where(col(table.change_id) <= change)
            for revision, id, *language in connection.execute(query.group_by(*by)):
                if language:
                    translations[id][language[0]] = revision
                else:
                    revisions[id] = revision
        pins |= {(kind, id): Pin(revisions[id], translations[id]) for id in ids}
    return pins


def in_batches(keys: Iterable[Key]) -> Iterator[tuple[type[Document], list[str]]]:
    """Few enough ids of one kind for a query."""
    keys = list(keys)
    for kind in KINDS:
        yield from ((kind, batch) for batch in _batches([id for each, id in keys if each is kind]))


def _batches(ids: list[str]) -> Iterator[list[str]]:
    return (ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH))
