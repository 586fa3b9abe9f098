"""What a release was made from: each document's revisions, and all that the next publish need not work out.

Ledgers are in the data folder's `ledgers/`, apart from what kiosks are served. One is named after its
release's contents, so it is found again when that release is put back, or restored under another number.
Without one, a publish reads everything.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select
from sqlmodel import col

from collection import disk
from collection.catalogue.database import with_zone
from collection.catalogue.tables import ChangeRow
from collection.model.fields import Document
from collection.model.kinds import KINDS, folder_name
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.pins import ABSENT, Key, Pin
from collection.releases import holdings, layout
from collection.releases.listing import Listing, empty_listing
from collection.releases.reader import Release
from collection.releases.store import Store
from collection.releases.withdrawn import Withdrawn

FOLDER = "ledgers"
_KINDS = {folder_name(kind): kind for kind in KINDS}


class DamagedLedger(Exception):
    """Never shown: the work is done again without it."""


class Ledger:
    """`entries` has a document's entry under its `name`, and under `users_of` those that refer to a thing."""

    def __init__(self, head: Mapping[str, Any] | None = None, entries: Listing[Any] | None = None) -> None:
        self.head = head or {}
        self.entries: Listing[Any] = empty_listing() if entries is None else entries

    @property
    def is_reusable(self) -> bool:
        """Another version of the program might write other files from the same revisions."""
        return self.head.get("program") == _program()

    def entry(self, kind: type[Document], id: str) -> Mapping[str, Any]:
        """Empty if the release lacks the document."""
        found: Mapping[str, Any] = self.entries.get(name(kind, id), {})
        return found

    def pin(self, kind: type[Document], id: str) -> Pin:
        return Pin(*self.entry(kind, id).get("pin", ABSENT))

    def users(self, used: str) -> list[Key]:
        """The documents that link to a record, play a pack or have a file, by its name or path."""
        return list(map(key, self.entries.get(users_of(used), ())))

    def save(self, data: Path, contents: str) -> None:
        """Hold the lock on the releases."""
        store = Store(data / FOLDER)
        for part, content in self.entries.unwritten.items():
            store.put(part, content)
        store.flush()
        head = {"program": _program(), **self.head, "lists": self.entries.parts, "count": len(self.entries)}
        disk.write(_file(data, contents), layout.encoded(head))


def name(kind: type[Document], id: str) -> str:
    return f"{folder_name(kind)}/{id}"


def key(name: str) -> Key:
    folder, _, id = name.partition("/")
    return _KINDS[folder], id


def users_of(used: str) -> str:
    return f"{used}/users"


def ledger_of(data: Path, release: Release | None, connection: Connection) -> Ledger:
    """An empty one, unless there is one that speaks of this catalogue's history."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        head = json.loads(_file(data, release.manifest["contents"] if release else "").read_bytes())
        if head["made_at"] == made_at(connection, head["change"]):
            return Ledger(head, Listing(head["lists"], head["count"], partial(_read, Store(data / FOLDER))))
    return Ledger()


def made_at(connection: Connection, change: int) -> float | None:
    """After a restore, a change's number is used again, but not at the same microsecond."""
    made = connection.scalar(select(col(ChangeRow.made_at)).filter_by(id=change))
    return float(with_zone(made).timestamp()) if made else None


def carry_over(data: Path, earlier: Release, contents: str, gone: Withdrawn) -> None:
    """For a release that was cut from an earlier one: the revisions alone, and none of their words.

    That keeps holds and partial publishes working. The next publish works all else out again. Hold the lock.
    """

    def stays(document: str) -> bool:
        kind, id = key(document)
        return not (gone.has_record(id) if kind is Record else kind is Pack and gone.has_pack(id))

    try:
        head = json.loads(_file(data, earlier.manifest["contents"]).read_bytes())
        entries: dict[str, Any] = {}
        for at, entry in Listing(head["lists"], head["count"], partial(_read, Store(data / FOLDER))).items():
            if at.partition("/")[0] in _KINDS and stays(document := at.removesuffix(users_of(""))):
                if isinstance(entry, dict):
                    entries[at] = {"pin": _without(Pin(*entry["pin"]), gone)}
                elif key(document)[0] is Pack:
                    entries[at] = list(filter(stays, entry))
        kept = {name: head[name] for name in ("change", "made_at", "settings")}
        kept |= {"program": "", "behind": list(filter(stays, head["behind"]))}
    except (OSError, ValueError, LookupError, TypeError, DamagedLedger):
        _file(data, contents).unlink(missing_ok=True)  # of no use, and nobody can tell what it holds
    else:
        none: Listing[Any] = empty_listing()
        Ledger(kept, none.updated(entries)).save(data, contents)


def _without(pin: Pin, gone: Withdrawn) -> Pin:
    amended = dict(pin.amended or {})
    if "records" in amended:
        amended["records"] = [id for id in amended["records"] if not gone.has_record(id)]
        amended["stricter"] = [each for each in amended["stricter"] if not gone.has_record(each["record"])]
    return pin._replace(amended=amended or None)


def all_files(data: Path) -> Iterable[Path]:
    return sorted([*(data / FOLDER).glob("[0-9a-f]*.json"), *(data / FOLDER).glob("store/*/*.json")])


def prune_ledgers(data: Path) -> None:
    """Remove those of releases that have gone. Hold the lock."""
    wanted = {each.manifest.get("contents") for each in holdings.held(data)}
    kept: set[str] = set()
    for file in (data / FOLDER).glob("[0-9a-f]*.json"):
        if file.stem not in wanted:
            file.unlink()
            continue
        with suppress(ValueError, LookupError, TypeError):
            kept.update(json.loads(file.read_bytes())["lists"])
    Store(data / FOLDER).sweep(kept)


def _file(data: Path, contents: str) -> Path:
    return data / FOLDER / f"{contents}.json"


def _read(store: Store, hash: str) -> dict[str, Any]:
    with suppress(OSError):
        content = store.path(layout.list_name(hash)).read_bytes()
        if layout.digest(content) == hash:
            return dict(json.loads(content))
    store.doubt(layout.list_name(hash))
    raise DamagedLedger


@cache
def _program() -> str:
    package = Path(__file__).parents[1]
    parts = ("model", "dates", "games", "releases", "publishing", "catalogue")
    sources = [*package.glob("*.py"), *(file for each in parts for file in (package / each).rglob("*.py"))]
    return layout.digest(b"".join(file.read_bytes() for file in sorted(sources)))
