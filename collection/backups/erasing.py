"""Erase a record or a file from the whole data folder.

The log says what is erased before anything goes, and `finish` works only from that. So whatever opens the
catalogue next carries on after a kill, and the same work cleans a restored backup and a kiosk's own starter.
"""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from collection import disk
from collection.backups import daily, erased_rows, writing
from collection.backups.erased_rows import Traces
from collection.catalogue import database, indexing, withdrawals
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import Drafts
from collection.catalogue.withdrawals import Entry, Log
from collection.model.record import Record
from collection.publishing import cutting, release_store, withdrawing
from collection.publishing.erased_releases import erase_from_releases
from collection.releases import layout, withdrawn
from collection.releases.withdrawn import Withdrawn

_CACHES = ("thumbnails", "previews", "stage", "format-1", "photographs", "screenshots", "converted")


def reach(drafts: Drafts, record: str, file: str = "") -> Traces:
    """A record's erasure leaves the files and the game that others use. A file's takes it from them all."""
    return erased_rows.traces(drafts.connection, Log([Entry(author="", record=record, file=file)]).withdrawn)


def erase(catalogue: Catalogue, record: str, file: str = "", *, author: str) -> Entry:
    """`file` is a stored name. It is withdrawn first, so that kiosks do not wait for the rest."""
    data = catalogue.folder
    withdrawing.withdraw(catalogue, record, file, author=author)
    with catalogue.reading() as drafts:
        number, packs = drafts.draft(Record, record).document.number, reach(drafts, record, file).packs
    unnamed = tuple(sorted(map(layout.opaque, packs)))
    entry = Entry(author=author, record=record, number=number, file=file, packs=unnamed, erased=True)
    withdrawals.write(data, entry)
    withdrawing.announce(data)
    with disk.locked(data):
        finish(catalogue)
    return entry


def finish(catalogue: Catalogue) -> None:
    """The caller holds the lock on the data folder. Each step may be done again."""
    data = catalogue.folder
    if not withdrawn.is_erasing_due(data):
        return
    erased = withdrawn.known(layout.releases_folder(data)).erased
    # The rows go last, because they are what leads to the rest.
    with release_store.writing(data):
        with catalogue.changing("", "Erased") as change:
            found = erased_rows.traces(change.connection, erased)
            erase_from_releases(data, erased, found.titles, found.links)
            for name in found.files:
                catalogue.media.originals.erase(name)
                catalogue.media.path(name).unlink(missing_ok=True)
            erased_rows.rewrite(change.connection, found, erased)
            if found.records or found.revisions:
                _ = change.id  # so that a running studio sees that the drafts have moved
                _index_again(change, found)
        _erase_from_log(catalogue, erased)
    _empty_caches(data)
    catalogue.compact()
    disk.write(withdrawn.erased_mark(data), "\n".join(erased.ids).encode())


def _index_again(drafts: Drafts, found: Traces) -> None:
    indexing.put(drafts.connection, [], replacing=sorted(found.records))
    left = drafts.several(Record, sorted({id for kind, id in found.texts if kind == "record"})).values()
    indexing.index(drafts, [indexing.Entry(each.document, each.archived, each.change) for each in left])
    if database.is_sqlite(drafts.connection):  # its index keeps the words of deleted rows
        drafts.connection.exec_driver_sql("INSERT INTO search (search) VALUES ('rebuild')")


def _erase_from_log(catalogue: Catalogue, erased: Withdrawn) -> None:
    """It has ids, and whatever words a withdrawn record's notes covered in other records."""
    with catalogue.reading() as drafts:
        for entry in drafts.withdrawals.entries:
            left = entry.model_copy(
                update={"covers": withdrawing.covers_left(catalogue.folder, drafts, entry)}
            )
            if not entry.is_unnamed and erased.has_record(entry.record):
                left = left.model_copy(update={"record": layout.opaque(entry.record), "is_unnamed": True})
            if left != entry:
                withdrawals.write(catalogue.folder, left)


def _empty_caches(data: Path) -> None:
    """A scratch folder may be in use, so it stays, empty."""
    going = [data / "cache" / name for name in _CACHES]
    for each in (*going, *data.glob("cache/scratch/*/*"), *data.glob("backups/.partial-*")):
        shutil.rmtree(each, ignore_errors=True) if each.is_dir() else each.unlink(missing_ok=True)


def older_backups(data: Path, entry: Entry) -> Iterator[str]:
    """Those that hold what was erased, or may: in the data folder, or made from it elsewhere."""
    erased, made = Log([entry]).withdrawn, writing.made_elsewhere(data)
    files = {*made, *(each for each in data.absolute().glob("backups/[!.]*") if each.name != layout.STORE)}
    if chosen := daily.record(data).folder:
        files.update(daily.backups_in(chosen) if chosen.is_dir() else [chosen])
    for file in sorted(files):
        try:
            if _holds(file, erased):
                yield str(file)
        except (OSError, BadZipFile, ZlibError, ValueError, LookupError, TypeError):
            # An empty folder may be a disk that is not mounted.
            is_deleted = file in made and not file.exists() and any(file.parent.glob("*"))
            if not is_deleted and made.get(file, entry.made_at) <= entry.made_at:
                yield f"{file} (it cannot be read from here, so it may)"


def _holds(file: Path, erased: Withdrawn) -> bool:
    with ZipFile(file) as archive, archive.open("tables/revision.jsonl") as lines:
        if not erased.files.isdisjoint(name.rpartition("/")[2] for name in archive.namelist()):
            return True
        columns = json.loads(lines.readline())
        rows = (dict(zip(columns, json.loads(line), strict=True)) for line in lines)
        return any(
            (row["kind"] == "record" and erased.has_record(row["id"]))
            or not erased.files.isdisjoint(cutting.STORED.findall(row["content"]))
            for row in rows
        )
