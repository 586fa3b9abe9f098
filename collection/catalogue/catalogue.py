"""An open catalogue. Threads can share one."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine

from collection.catalogue import link_titles
from collection.catalogue.change import Change
from collection.catalogue.database import compact, keep_details_for_the_log, transaction
from collection.catalogue.drafts import Drafts
from collection.catalogue.media import MediaStore
from collection.model.fields import Document
from collection.model.kinds import D


class Catalogue:
    def __init__(self, folder: Path, engine: Engine) -> None:
        self.folder = folder
        self.media = MediaStore(folder / "media")
        self._engine = engine

    def keep_details_for_the_log(self) -> None:
        """For a server, whose errors strangers can read."""
        keep_details_for_the_log(self._engine)

    @contextmanager
    def reading(self) -> Iterator[Drafts]:
        with transaction(self._engine, write=False) as connection:
            yield Drafts(connection, self.media)

    @contextmanager
    def changing(self, author: str, reason: str = "") -> Iterator[Change]:
        """All that is written in the block is kept, or none of it if the block raises."""
        with transaction(self._engine, write=True) as connection:
            yield (change := Change(connection, self.media, author, reason))
            if change.former_titles:  # apart, so that no later import or load takes it for a file's words
                following = Change(connection, self.media, author, link_titles.REASON)
                link_titles.follow_titles(following, change.former_titles)

    def connection(self, *, write: bool, wait: bool | float = True) -> AbstractContextManager[Connection]:
        """A transaction on tables that hold no documents and keep no history, such as accounts."""
        return transaction(self._engine, write=write, wait=wait)

    def compact(self) -> None:
        """Leave no trace of deleted rows in the database's files."""
        compact(self._engine)

    def get(self, kind: type[D], id: str) -> D:
        with self.reading() as drafts:
            return drafts.draft(kind, id).document

    def ids(self, kind: type[Document]) -> list[str]:
        with self.reading() as drafts:
            return drafts.ids(kind)
