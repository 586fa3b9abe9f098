"""Read documents, translations and history, all as they stood at one moment."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property, lru_cache
from typing import Any, Generic

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, Row, and_, bindparam, false, select
from sqlmodel import col

from collection.catalogue.media import MediaStore
from collection.catalogue.tables import ChangeRow, DocumentRow, RevisionRow, TranslationRow
from collection.catalogue.withdrawals import Log, read_log
from collection.errors import CollectionError
from collection.model.blocks import FilmBlock, RecordingBlock
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.interface import INTERFACE_ID, Interface
from collection.model.kinds import KINDS, D
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation

_IDS_SHOWN = 20

# Built once: building a statement costs more than running it.
_LATEST = (
    select(RevisionRow)
    .join(
        DocumentRow,
        and_(
            col(DocumentRow.kind) == RevisionRow.kind,
            col(DocumentRow.id) == RevisionRow.id,
            col(DocumentRow.revision) == RevisionRow.revision,
        ),
    )
    .where(col(DocumentRow.kind) == bindparam("kind"))
)
_LATEST_OF_ONE = _LATEST.where(col(DocumentRow.id) == bindparam("id"))
_LATEST_OF_SEVERAL = _LATEST.where(col(DocumentRow.id).in_(bindparam("ids", expanding=True)))
_TRANSLATIONS = (
    select(TranslationRow)
    .filter_by(kind=bindparam("kind"), id=bindparam("id"), language=bindparam("language"))
    .order_by(col(TranslationRow.revision).desc())
)
_LATEST_TRANSLATIONS = _TRANSLATIONS.limit(1)
_OLDEST_FIRST = (col(DocumentRow.created_in), col(DocumentRow.id))


@dataclass(frozen=True)
class Draft(Generic[D]):
    document: D
    revision: int
    archived: bool
    change: int = field(default=0, compare=False)  # the one that made this revision


@dataclass(frozen=True)
class Translations:
    entries: dict[str, Translation]  # by path
    revision: int  # 0 before the first


@dataclass(frozen=True)
class Revision:
    number: int
    author: str
    made_at: datetime
    reason: str


class Drafts:
    def __init__(self, connection: Connection, media: MediaStore | None = None) -> None:
        self.connection, self._media = connection, media

    @cached_property
    def withdrawals(self) -> Log:
        assert self._media, "only an open catalogue has a log"
        return read_log(self._media.data)

    def subtitles(self, document: Document) -> Iterator[tuple[str, str, str]]:
        """The language, path and words of each subtitle file. One that is lost stops a publish by itself."""
        for story in document.stories if isinstance(document, Record | Pack) else ():
            for block in story.passages:
                for n, each in enumerate(
                    block.subtitles if isinstance(block, FilmBlock | RecordingBlock) else ()
                ):
                    assert self._media, "only an open catalogue has files"
                    path = f"stories.{story.id}.passages.{block.id}.subtitles.{n}.file"
                    yield each.language, path, self._media.words(each.file)

    def ids(self, kind: type[Document], *, archived: bool = False) -> list[str]:
        """Oldest first."""
        query = select(col(DocumentRow.id)).filter_by(kind=KINDS[kind], archived=archived)
        return list(self.connection.scalars(query.order_by(*_OLDEST_FIRST)))

    def documents(self, kind: type[D]) -> Iterator[D]:
        """All that are not archived, oldest first, without holding them all in memory."""
        query = _LATEST.where(col(DocumentRow.archived) == false()).order_by(*_OLDEST_FIRST)
        with self.connection.execute(query.execution_options(yield_per=500), {"kind": KINDS[kind]}) as rows:
            for row in rows:
                yield _draft(kind, row).document

    def find(self, kind: type[D], id: str) -> Draft[D] | None:
        # No id is otherwise, and the drivers cannot encode every string.
        if not (id.isascii() and id.isprintable()):
            return None
        row = self.connection.execute(_LATEST_OF_ONE, {"kind": KINDS[kind], "id": id}).first()
        if row is None and kind is Interface and id == INTERFACE_ID:  # there before it is ever saved
            return Draft(kind(id=id), 0, False)
        return _draft(kind, row) if row else None

    def several(self, kind: type[D], ids: Sequence[str]) -> dict[str, Draft[D]]:
        """Those that exist, by id."""
        rows = self.connection.execute(_LATEST_OF_SEVERAL, {"kind": KINDS[kind], "ids": list(ids)})
        return {row.id: _draft(kind, row) for row in rows}

    def at_revisions(self, kind: type[D], revisions: Mapping[str, int]) -> dict[str, Draft[D]]:
        """By id, each at the revision named."""
        query = (
            select(RevisionRow).filter_by(kind=KINDS[kind]).where(col(RevisionRow.id).in_(list(revisions)))
        )
        rows = self.connection.execute(query)
        return {row.id: _draft(kind, row) for row in rows if row.revision == revisions[row.id]}

    def draft(self, kind: type[D], id: str, revision: int | None = None) -> Draft[D]:
        """The latest revision, unless another is named."""
        latest = self.find(kind, id)
        if latest is None:
            ids = self.ids(kind)
            known = ", ".join(ids[:_IDS_SHOWN]) or "none"
            more = f" and {len(ids) - _IDS_SHOWN} more" if len(ids) > _IDS_SHOWN else ""
            raise CollectionError(f'There is no {KINDS[kind]} "{id}". The catalogue has: {known}{more}.')
        if revision is None:
            return latest
        query = select(RevisionRow).filter_by(kind=KINDS[kind], id=id, revision=revision)
        if row := self.connection.execute(query).first():
            return _draft(kind, row)
        raise CollectionError(
            f'The {KINDS[kind]} "{id}" has no revision {revision}. Choose from 1 to {latest.revision}.'
        )

    def translations(
        self, kind: type[Document], id: str, language: str, revision: int | None = None
    ) -> Translations:
        if revision == 0:
            return Translations({}, 0)
        query = _LATEST_TRANSLATIONS if revision is None else _TRANSLATIONS.filter_by(revision=revision)
        row = self.connection.execute(query, {"kind": KINDS[kind], "id": id, "language": language}).first()
        if row is None:
            if revision is not None:
                raise CollectionError(
                    f'The {language} translation of {KINDS[kind]} "{id}" has no revision {revision}. '
                    "Choose one from its history."
                )
            return Translations({}, 0)
        try:
            return Translations(translations_adapter().validate_json(row.content), row.revision)
        except ValidationError as error:
            raise _damaged(row) from error

    def history(self, kind: type[Document], id: str, language: str | None = None) -> list[Revision]:
        """Newest first: the document's revisions, or those of its translation into `language`."""
        table = TranslationRow if language else RevisionRow
        query = (
            select(col(table.revision), col(ChangeRow.author), col(ChangeRow.made_at), col(ChangeRow.reason))
            .join_from(table, ChangeRow)
            .where(col(table.kind) == KINDS[kind], col(table.id) == id)
            .order_by(col(table.revision).desc())
        )
        if language:
            query = query.where(col(TranslationRow.language) == language)
        return [Revision(*row) for row in self.connection.execute(query)]

    def latest_change(self) -> int:
        """Changes count from 1; 0 means that nothing was ever saved."""
        query = select(col(ChangeRow.id)).order_by(col(ChangeRow.id).desc()).limit(1)
        return self.connection.scalar(query) or 0


@cache
def translations_adapter() -> TypeAdapter[dict[str, Translation]]:
    return TypeAdapter(dict[str, Translation])


@lru_cache(40)
def _exhibition(content: str) -> Exhibition:
    """Most pages read each exhibition several times, and it may list thousands of records."""
    return Exhibition.model_validate_json(content)


def _draft(kind: type[D], row: Row[Any]) -> Draft[D]:
    read: Any = _exhibition if kind is Exhibition else kind.model_validate_json
    try:
        return Draft(read(row.content), row.revision, row.archived, row.change_id)
    except ValidationError as error:
        raise _damaged(row) from error


def _damaged(row: Row[Any]) -> CollectionError:
    return CollectionError(
        f'The catalogue is damaged: it cannot read its {row.kind} "{row.id}". Restore it from a backup.'
    )


def by_priority(drafts: Drafts) -> list[Exhibition]:
    """Kiosks show the first."""
    newest_first = reversed(list(drafts.documents(Exhibition)))
    return sorted(newest_first, key=lambda each: -each.priority)
