"""Who may use the studio: accounts, passwords and logins. `collection user` shares it, so it knows no web."""

import re
import secrets
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import sha256
from threading import BoundedSemaphore

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlalchemy import Connection, delete, func, insert, select, update
from sqlmodel import col

from collection.catalogue import access_changes
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.logins import ATTEMPT, LOGIN, login_tables
from collection.catalogue.tables import AccountRow
from collection.errors import CollectionError

EDITOR, PUBLISHER, ADMINISTRATOR = ROLES = ("editor", "publisher", "administrator")

_USERNAME = re.compile(r"[\w.@+'-]{1,100}")
_ACCOUNTS = select(col(AccountRow.username), col(AccountRow.name), col(AccountRow.role))
IDLE = timedelta(hours=2)
LONGEST = timedelta(hours=12)
_NOTED_EVERY = timedelta(minutes=5)  # so that reading a page seldom writes
SHORTEST_PASSWORD, LONGEST_PASSWORD = 12, 200

_HASHER = PasswordHasher()
_AT_ONCE = BoundedSemaphore(2)  # each hash takes 64 MB
WINDOW_MINUTES = 15
# The tightest limit is on the pair, so that one stranger cannot lock a curator out from her own desk.
_GUESSES_ALLOWED = {("username", "address"): 5, ("username",): 20, ("address",): 30}


@dataclass(frozen=True)
class Account:
    username: str
    name: str  # as the history shows it
    role: str

    @property
    def publishes(self) -> bool:
        return self.role != EDITOR

    @property
    def administers(self) -> bool:
        return self.role == ADMINISTRATOR


class AccountRefused(CollectionError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def username_key(typed: str) -> str:
    """Empty for anything that could not be a username."""
    key = typed.strip().casefold().replace("’", "'")
    return key if _USERNAME.fullmatch(key) else ""


def find_account(connection: Connection, username: str) -> Account | None:
    row = connection.execute(_ACCOUNTS.where(col(AccountRow.username) == username_key(username))).first()
    return Account(*row) if row else None


class Register:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def everyone(self) -> list[Account]:
        with self._catalogue.connection(write=False) as connection:
            return [Account(*row) for row in connection.execute(_ACCOUNTS.order_by(col(AccountRow.username)))]

    def get(self, username: str) -> Account:
        with self._catalogue.connection(write=False) as connection:
            return _existing(connection, username)

    def add(self, username: str, name: str, role: str, password: str, *, first: bool = False) -> Account:
        """With `first`, only if there is no account yet."""
        account = Account(username_key(username), _checked_name(name), _checked_role(role))
        if not any(map(str.isalnum, account.username)):  # a browser cannot ask for the page of “.”
            raise AccountRefused(
                "username", "Give a username of letters and digits with no spaces, or an email address."
            )
        row = vars(account) | {"password_hash": _checked_hash(password)}
        with self._catalogue.connection(write=True) as connection:
            if first and connection.execute(_ACCOUNTS).first():
                raise AccountRefused("username", "The first account has already been made. Sign in instead.")
            if find_account(connection, username):
                raise AccountRefused("username", f"The username {account.username} is taken. Choose another.")
            connection.execute(insert(AccountRow), row)
            access_changes.note(connection, "account", account.username)
        return account

    def change(
        self, username: str, *, name: str | None = None, role: str | None = None, password: str | None = None
    ) -> None:
        """All that is given, or none of it.

        A new password also signs the account out everywhere, and lets it try again at once.
        """
        given = ("name", name, _checked_name), ("role", role, _checked_role)
        values = {column: checked(value) for column, value, checked in given if value is not None}
        if password is not None:
            values["password_hash"] = _checked_hash(password)
        with self._catalogue.connection(write=True) as connection:
            account = _existing(connection, username)
            if role not in (None, ADMINISTRATOR):
                _keep_in_charge(connection, account, role)
            if values:
                connection.execute(update(AccountRow).filter_by(username=account.username), values)
                access_changes.note(connection, "account", account.username)
        if password is not None:
            with login_tables(self._catalogue.folder, write=True) as connection:
                _forgive(connection, account.username)

    def set_password(self, username: str, password: str) -> None:
        self.change(username, password=password)

    def remove(self, username: str) -> None:
        """The history keeps the person's name."""
        with self._catalogue.connection(write=True) as connection:
            account = _existing(connection, username)
            _keep_in_charge(connection, account, None)
            connection.execute(delete(AccountRow).filter_by(username=account.username))
            access_changes.note(connection, "account", account.username)


def _existing(connection: Connection, username: str) -> Account:
    if account := find_account(connection, username):
        return account
    raise AccountRefused("username", f"There is no account called {username!r}. Check the list of accounts.")


def _keep_in_charge(connection: Connection, leaving: Account, new_role: str | None) -> None:
    others = [Account(*row) for row in connection.execute(_ACCOUNTS) if row.username != leaving.username]
    if leaving.administers and not any(each.administers for each in others):
        raise AccountRefused(
            "role", f"{leaving.name} is the only administrator. Make someone else an administrator first."
        )
    if leaving.publishes and new_role != PUBLISHER and not any(each.publishes for each in others):
        raise AccountRefused(
            "role", f"{leaving.name} is the only publisher. Make someone else a publisher first."
        )


def _checked_name(name: str) -> str:
    name = " ".join(name.split())
    # Some scripts spell names with joiners, which Python counts as unprintable.
    if not (0 < len(name) <= 100 and re.sub("[\u200c\u200d]", "", name).isprintable()):
        raise AccountRefused("name", "Give a name of up to 100 characters. The history will show it.")
    return name


def _checked_role(role: str) -> str:
    if role not in ROLES:
        raise AccountRefused("role", "Choose a role: editor, publisher or administrator.")
    return role


def _checked_hash(password: str) -> str:
    """The password's hash, unless it is too weak or too long."""
    advice = "Three or four unrelated words do well."
    if len(password) < SHORTEST_PASSWORD:
        raise AccountRefused(
            "password", f"Use at least {SHORTEST_PASSWORD} characters for the password. {advice}"
        )
    if len(password) > LONGEST_PASSWORD:
        raise AccountRefused("password", f"Use at most {LONGEST_PASSWORD} characters for the password.")
    if len(set(password)) < 5:
        raise AccountRefused("password", f"That password repeats a few characters. {advice}")
    return _password_hash(password)


def _now() -> datetime:
    return datetime.now(UTC)


class Logins:
    """A login is a random token, of which only the hash is stored. None of this writes to the catalogue."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._tables = partial(login_tables, catalogue.folder)

    def sign_in(self, username: str, password: str, address: str) -> str:
        """The new login's token. Raises AccountRefused or Throttled."""
        key, now = username_key(username), _now()
        with self._tables(write=True) as connection:
            _count_attempt(connection, key, address, now)
        with self._catalogue.connection(write=False) as connection:
            password_hash = _stored_hash(connection, key)
        if not _password_matches(password, password_hash):
            raise AccountRefused(
                "password", "That username and password do not match. Check both and try again."
            )
        token = secrets.token_urlsafe(32)
        login = {"token_hash": _digest(token), "username": key, "password_mark": _digest(password_hash or "")}
        with self._tables(write=True) as connection:
            _forgive(connection, key)
            connection.execute(delete(LOGIN).where(LOGIN.c.started_at < now - LONGEST))
            connection.execute(insert(LOGIN), login | {"started_at": now, "seen_at": now})
        return token

    def account(self, token: str) -> Account | None:
        """Whose login this is, unless it has expired or the password has changed."""
        now, token_hash = _now(), _digest(token)
        live = select(LOGIN.c.username, LOGIN.c.password_mark, LOGIN.c.seen_at < now - _NOTED_EVERY).where(
            LOGIN.c.token_hash == token_hash, LOGIN.c.started_at > now - LONGEST, LOGIN.c.seen_at > now - IDLE
        )
        with self._tables(write=False) as connection:
            if not (login := connection.execute(live).first()):
                return None
        username, password_mark, overdue = login
        with self._catalogue.connection(write=False) as connection:
            if _digest(_stored_hash(connection, username) or "") != password_mark:
                return None
            account = find_account(connection, username)
        if overdue:
            with (
                suppress(CollectionError),
                self._tables(write=True) as connection,
            ):
                connection.execute(update(LOGIN).filter_by(token_hash=token_hash), {"seen_at": now})
        return account

    def sign_out(self, token: str) -> None:
        with self._tables(write=True) as connection:
            connection.execute(delete(LOGIN).filter_by(token_hash=_digest(token)))


def _stored_hash(connection: Connection, username: str) -> str | None:
    return connection.scalar(select(col(AccountRow.password_hash)).filter_by(username=username))


def _digest(secret: str) -> str:
    """For a token, and for an attempt's username, since people type their password into the wrong box."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def _password_hash(password: str) -> str:
    with _AT_ONCE:
        return _HASHER.hash(_encoded(password))


def _password_matches(password: str, stored: str | None) -> bool:
    if stored is None:
        _password_hash(password)  # an unknown username takes as long to refuse as a wrong password
        return False
    try:
        with _AT_ONCE:
            return _HASHER.verify(stored, _encoded(password))
    except (VerificationError, InvalidHashError):
        return False


def _encoded(password: str) -> bytes:
    # Keyboards differ in how they compose an accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


class Throttled(CollectionError):
    """Too many wrong passwords of late."""


def _count_attempt(connection: Connection, username: str, address: str, now: datetime) -> None:
    """Counted before the password is checked, so that guesses sent all at once are counted too.

    The count is on disk, so a restart does not clear it.
    """
    oldest = now - timedelta(minutes=WINDOW_MINUTES)
    connection.execute(delete(ATTEMPT).where(ATTEMPT.c.made_at < oldest))
    attempt = {"username": _digest(username), "address": address}
    for columns, limit in _GUESSES_ALLOWED.items():
        alike = select(func.count()).select_from(ATTEMPT).filter_by(**{c: attempt[c] for c in columns})
        if (connection.scalar(alike) or 0) >= limit:
            raise Throttled(
                f"There have been too many wrong passwords. Wait {WINDOW_MINUTES} minutes, "
                "or ask a publisher to give you a new password."
            )
    connection.execute(insert(ATTEMPT), attempt | {"made_at": now})


def _forgive(connection: Connection, username: str) -> None:
    connection.execute(delete(ATTEMPT).filter_by(username=_digest(username)))
