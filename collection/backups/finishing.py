"""The files of a restore wait in `.restoring/` while its rows are committed, and that commit decides it.

So whenever a restore is killed, the next command can either finish it or clear it away.
"""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from sqlalchemy import Connection, Engine

from collection import disk
from collection.catalogue import database, settings
from collection.catalogue.logins import sign_everybody_out
from collection.publishing import release_store
from collection.releases import layout

_SETTING = "unfinished restore"
_PLAN = "plan.json"
_TAKEN = ("tables", "media", "originals")  # by the time of the commit


def is_unfinished(data: Path) -> bool:
    return _waiting(data).exists()


def stage(connection: Connection, data: Path, unpacked: Path, current: str | None) -> None:
    """The last step of the transaction that replaces the rows. `current` is a release's `identity`."""
    waiting = _waiting(data)
    waiting.mkdir(mode=0o700, exist_ok=True)  # it holds the signing key
    for part in sorted(unpacked.iterdir()):
        if part.is_dir() and part.name not in _TAKEN:
            part.rename(waiting / part.name)
    for each in waiting.rglob("*"):
        disk.sync(each)
    plan = {"id": uuid4().hex, "current": current, "replaces": release_store.current_number(data)}
    disk.write(waiting / _PLAN, layout.encoded(plan))
    disk.sync(data)
    settings.remember(connection, _SETTING, plan["id"])


def finish(engine: Engine, data: Path) -> int | None:
    """Gives the release that was put on show. Hold the locks on the data folder and on its releases."""
    waiting, plan, release = _waiting(data), {}, None
    with suppress(FileNotFoundError):
        plan = json.loads((waiting / _PLAN).read_bytes())
    # As a writer, since PostgreSQL may still be committing for the process that was killed.
    with database.transaction(engine, write=True) as connection:
        is_committed = plan and settings.recall(connection, _SETTING) == plan["id"]
    if is_committed:
        sign_everybody_out(data)
        release = release_store.adopt(data, waiting).get(plan["current"] or "")
        # A studio that was running may have published since the kill.
        if release and release_store.current_number(data) == plan["replaces"]:
            release = release_store.make_current(data, release)
        with database.transaction(engine, write=True) as connection:
            settings.forget(connection, _SETTING)
    with suppress(FileNotFoundError):
        shutil.rmtree(waiting)
    return release


def _waiting(data: Path) -> Path:
    return data / ".restoring"
