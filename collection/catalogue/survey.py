"""Something worked out for every record of an exhibition, and afterwards only for those that change."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.archiving import Progress, in_batches, unwatched
from collection.catalogue.bulk import changed_since
from collection.catalogue.drafts import Drafts
from collection.catalogue.tables import ChangeRow
from collection.model.exhibition import Exhibition
from collection.model.record import Record

T = TypeVar("T")


class Survey(Generic[T]):
    """`examine` may read only the record, its game and their translations. Threads can share one."""

    def __init__(self, examine: Callable[[Drafts, Record], T]) -> None:
        self._examine = examine
        self._lock = Lock()
        self._as_of, self._made_at = 0, ""
        self._found: dict[str, T | None] = {}  # None for a record that is archived or missing
        self._games: dict[str, str] = {}  # by record

    def findings(
        self, drafts: Drafts, exhibition: Exhibition, most: int | None = None, progress: Progress = unwatched
    ) -> dict[str, T] | None:
        """By record, in the exhibition's order. None if more than `most` would have to be examined first."""
        latest = drafts.latest_change()
        with self._lock:
            as_of, made_at, found, games = self._as_of, self._made_at, dict(self._found), dict(self._games)
        if _made_at(drafts, as_of) != made_at:  # a backup was restored, or this reader is behind
            found.clear()
        elif found and as_of != latest:
            changed = changed_since(drafts.connection, as_of)
            for id in changed.union(record for record, game in games.items() if game in changed):
                found.pop(id, None)
        unknown = [id for id in exhibition.records if id not in found]
        if most is not None and len(unknown) > most:
            return None
        for batch in in_batches(unknown, progress):
            found |= dict.fromkeys(batch)
            for id, draft in drafts.several(Record, batch).items():
                games |= {id: draft.document.pack} if draft.document.pack else {}
                found[id] = None if draft.archived else self._examine(drafts, draft.document)
        made_at = _made_at(drafts, latest)
        with self._lock:
            self._as_of, self._made_at, self._found, self._games = latest, made_at, found, games
        return {id: each for id in exhibition.records if (each := found[id]) is not None}


def _made_at(drafts: Drafts, change: int) -> str:
    return str(drafts.connection.scalar(select(col(ChangeRow.made_at)).filter_by(id=change)))
