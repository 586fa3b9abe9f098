"""Earlier versions stored a recording as it came, with tags that may give a speaker's name or address."""

from contextlib import suppress

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue import recordings, settings
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.media import MediaStore
from collection.catalogue.tables import RevisionRow
from collection.errors import CollectionError
from collection.model import walk
from collection.model.fields import MediaKind
from collection.model.kinds import KINDS, D
from collection.model.pack import Pack
from collection.model.record import Record

_DONE = "recordings without tags"  # a setting, which an earlier backup lacks


def without_tags(media: MediaStore, document: D) -> D:
    converted = {}
    for path, name in walk.media(document).items():
        if recordings.is_recording(name):
            with suppress(CollectionError, OSError):  # one that is lost or damaged stops a publish by itself
                if recordings.has_tags(file := media.path(name)):
                    converted[path] = media.take_played(file, MediaKind.RECORDING)
    return walk.with_media(document, converted) if converted else document


def strip_drafts(catalogue: Catalogue) -> None:
    """Once. Each draft that has such a recording gets a new revision, and its history keeps the old one."""
    with catalogue.reading() as drafts:
        if settings.recall(drafts.connection, _DONE):
            return
    with catalogue.changing("upgrade", "Took the tags out of its recordings") as change:
        recorded = select(col(RevisionRow.id)).where(col(RevisionRow.content).like('%"recordings":[{%'))
        for kind in (Record, Pack):
            ids = sorted(set(change.connection.scalars(recorded.filter_by(kind=KINDS[kind]))))
            for draft in (change.draft(kind, id) for id in ids):
                if (stripped := without_tags(catalogue.media, draft.document)) is not draft.document:
                    change.save(stripped, base=draft.revision, is_restored=True)
        settings.remember(change.connection, _DONE, True)
