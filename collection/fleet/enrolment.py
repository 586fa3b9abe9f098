"""Add kiosks, and change them. A token is given out once: the database holds only its hash."""

import json
import secrets
from collections.abc import Collection

from sqlalchemy import Connection, insert, update
from sqlmodel import col

from collection.catalogue import access_changes
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.tables import KioskRow
from collection.errors import CollectionError
from collection.fleet import screenshots
from collection.fleet.kiosks import Kiosk, all_kiosks, token_hash
from collection.releases.holdings import current_or_none
from collection.releases.signatures import studio_key

LONGEST_NAME = 80
_NOTHING_REPORTED = {"state": "", "manifest": "", "exhibition": "", "version": "", "error": ""}


class NameRefused(CollectionError):
    """A kiosk cannot be called that."""


def settings_lines(address: str, token: str, key: str) -> str:
    """What goes in the kiosk's settings file."""
    quoted = json.dumps(address.rstrip("/"), ensure_ascii=False)
    return f'[studio]\naddress = {quoted}\ntoken = "{token}"\nkey = "{key}"'


class Fleet:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def key(self) -> str:
        """The studio's public key."""
        return studio_key(self._catalogue.folder)

    def kiosks(self, *, removed_too: bool = False) -> list[Kiosk]:
        with self._catalogue.connection(write=False) as connection:
            return all_kiosks(connection, removed_too=removed_too)

    def named(self, name: str) -> Kiosk:
        for kiosk in self.kiosks():
            if kiosk.name.casefold() == _tidied(name).casefold():
                return kiosk
        raise CollectionError(
            f'There is no kiosk called "{name}". `collection kiosk list` shows their names.'
        )

    def enrol(self, name: str) -> tuple[str, str]:
        """The new kiosk's id and token."""
        self.key()  # which goes with the token, so say now if it is lost
        id, token = secrets.token_hex(6), secrets.token_hex(24)
        with self._catalogue.connection(write=True) as connection:
            connection.execute(
                insert(KioskRow).values(
                    id=id,
                    name=_free_name(connection, name, id),
                    token_hash=token_hash(token),
                    assigned="",
                    removed=False,
                    declined_format=False,
                    visits=0,
                    **_NOTHING_REPORTED,
                )
            )
            access_changes.note(connection, "kiosk", id)
        return id, token

    def rename(self, id: str, name: str) -> None:
        with self._catalogue.connection(write=True) as connection:
            connection.execute(
                update(KioskRow).filter_by(id=id).values(name=_free_name(connection, name, id))
            )
            access_changes.note(connection, "kiosk", id)

    def assign(self, ids: Collection[str], exhibition: str) -> None:
        """An empty `exhibition` leaves the choice to each kiosk."""
        release = current_or_none(self._catalogue.folder)
        published = release.exhibitions if release else ()
        if exhibition and exhibition not in published:
            raise CollectionError(
                f'The current release has no exhibition "{exhibition}". '
                f"Publish it first, or choose one of: {', '.join(published)}."
            )
        self._set(ids, assigned=exhibition)

    def new_token(self, id: str) -> str:
        """The old one stops working."""
        self.key()
        token = secrets.token_hex(24)
        self._set([id], token_hash=token_hash(token))
        return token

    def revoke(self, id: str) -> None:
        self._set([id], token_hash=None)

    def remove(self, id: str) -> None:
        """Its counts stay."""
        self._set([id], token_hash=None, removed=True)
        screenshots.file_of(self._catalogue.folder, id).unlink(missing_ok=True)

    def _set(self, ids: Collection[str], **values: object) -> None:
        with self._catalogue.connection(write=True) as connection:
            query = update(KioskRow).where(col(KioskRow.id).in_(ids)).filter_by(removed=False)
            connection.execute(query.values(**values))
            for id in ids:
                access_changes.note(connection, "kiosk", id)


def _tidied(name: str) -> str:
    return " ".join(name.split())


def _free_name(connection: Connection, name: str, id: str) -> str:
    name = _tidied(name)
    # Persian and Hindi are spelt with these two joiners.
    if (
        not 0 < len(name) <= LONGEST_NAME
        or not name.replace("\u200c", "").replace("\u200d", "").isprintable()
    ):
        raise NameRefused(
            f"Give the kiosk a name of 1 to {LONGEST_NAME} characters, such as where it stands."
        )
    if any(other.name.casefold() == name.casefold() and other.id != id for other in all_kiosks(connection)):
        raise NameRefused(f'Another kiosk is called "{name}". Choose a different name.')
    return name
