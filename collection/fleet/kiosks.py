"""An enrolled kiosk as the studio knows it, and the ways to look one up."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Row, select
from sqlmodel import col

from collection.catalogue.database import with_zone
from collection.catalogue.tables import KioskRow
from collection.catalogue.withdrawals import Log
from collection.releases.reader import Release

SILENCE = timedelta(minutes=5)
STATUSES = {
    "in-use": "In use",
    "idle": "Idle",
    "asleep": "Asleep",
    "unreachable": "Unreachable",
    "waiting": "Not yet heard from",
    "revoked": "Revoked",
}


@dataclass(frozen=True)
class Kiosk:
    """See `KioskRow`."""

    id: str
    name: str
    assigned: str
    removed: bool
    status: str  # one of STATUSES
    seen_at: datetime | None
    release: int | None
    manifest: str
    exhibition: str
    version: str
    declined_format: bool
    needs_upgrade: bool | None
    heard: str | None
    error: str
    error_at: datetime | None
    screenshot_at: datetime | None
    visits: int

    @property
    def is_failing(self) -> bool:
        """Whether its latest report told of trouble."""
        if self.seen_at is None:
            return False
        return self.error_at == self.seen_at or self.declined_format or self.release is None

    def is_behind(self, current: Release | None) -> bool:
        """By hash, since a kiosk's own starter and a restored studio both repeat numbers."""
        return bool(current and self.seen_at and self.manifest != current.manifest_hash)

    def has_heard(self, log: Log) -> bool:
        """A studio tells all its withdrawals at once, so the latest stands for them all."""
        return not log.entries or log.entries[-1].id in (self.heard or "")

    def needs_attention(self, current: Release | None) -> bool:
        is_amiss = self.status == "unreachable" or self.is_failing or self.is_behind(current)
        return (is_amiss or bool(self.needs_upgrade)) and self.status != "revoked"


def all_kiosks(connection: Connection, *, removed_too: bool = False) -> list[Kiosk]:
    """By name, with "Room 2" before "Room 10"."""
    query = select(KioskRow) if removed_too else select(KioskRow).filter_by(removed=False)
    return sorted(map(_kiosk, connection.execute(query)), key=_natural_order)


def id_for_token(connection: Connection, token: str) -> str | None:
    return connection.scalar(select(col(KioskRow.id)).filter_by(token_hash=token_hash(token)))


def token_hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def shown_manifests(connection: Connection) -> set[str]:
    return set(connection.scalars(select(col(KioskRow.manifest)).filter_by(removed=False)))


def _natural_order(kiosk: Kiosk) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), kiosk.name.casefold())


def _kiosk(row: Row[Any]) -> Kiosk:
    fields = {name: with_zone(value) for name, value in row._asdict().items()}
    status = fields.pop("state")
    if fields.pop("token_hash") is None:
        status = "revoked"
    elif fields["seen_at"] is None:
        status = "waiting"
    elif datetime.now(UTC) - fields["seen_at"] > SILENCE:
        status = "unreachable"
    return Kiosk(status=status, **fields)
