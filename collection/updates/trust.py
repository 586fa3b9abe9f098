"""Whose releases a kiosk takes, and the latest that it has taken, so that no earlier one can be replayed."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from collection import disk
from collection.errors import CollectionError
from collection.releases import holdings, layout, seals, signatures
from collection.releases.seals import Hexadecimal, Seal

_IN_SETTINGS = "put the key from `collection kiosk key` in the kiosk's settings"


class Untrusted(CollectionError):
    """`acceptable` is the key that signed it, if staff may accept that one."""

    def __init__(self, source: str, reason: str, acceptable: str = "") -> None:
        super().__init__(f"The release at {source} was refused: {reason}.")
        self.acceptable = acceptable


class _Kept(BaseModel):
    key: Hexadecimal
    latest: Seal | None = None


class Trust:
    """A key in the settings outranks one that the kiosk was given by its server or its staff."""

    def __init__(self, data: Path, in_settings: str = "") -> None:
        self._data, self._is_fixed = data, bool(in_settings)
        self._kept = kept = _read(data)
        current = seals.current_seal(data)
        # Damage to what was kept must not open the kiosk to anybody. A fetched release came with its seal.
        self.key = in_settings or (kept.key if kept else current.key if current and _is_fetched(data) else "")
        known = (each for each in (kept and kept.latest, current) if each and each.key == self.key)
        self.latest = max(known, key=lambda each: each.turn, default=None)

    def check(self, seal: Seal | None, format: int, source: str, *, from_server: bool) -> None:
        """A kiosk with no key believes the server that its settings name, and no stick. Raises Untrusted."""
        is_believed = from_server and not self.key
        if seal is None:
            if not (is_believed and format == 1):  # as a studio that has not been upgraded gives
                raise Untrusted(source, "it is not signed. Upgrade the studio if need be, and copy it again")
        elif seal != self.latest and not seal.is_intact():
            raise Untrusted(source, "it has been altered since it was signed. Copy it from the studio again")
        elif seal.key != self.key and not is_believed:
            raise self._stranger(seal.key, source)

    def has_passed(self, seal: Seal | None) -> bool:
        """Whether the studio has since made another release current."""
        latest = self.latest
        return bool(seal and latest and seal.manifest != latest.manifest and seal.turn <= latest.turn)

    def note(self, seal: Seal | None) -> None:
        """One that has been checked, and whose release is now current."""
        if seal:
            latest = self.latest if self.latest and self.latest.turn > seal.turn else seal
            if (kept := _Kept(key=seal.key, latest=latest)) != self._kept:
                _write(self._data, kept)

    def _stranger(self, key: str, source: str) -> Untrusted:
        remedy = _IN_SETTINGS if self._is_fixed else f"accept its key in the staff menu, or {_IN_SETTINGS}"
        fault = "it is signed by another studio's key" if self.key else "this kiosk has no studio's key yet"
        # No fingerprint: this is shown on the Fleet page, where staff look for the true one.
        reason = f"{fault}. If it is from your studio, {remedy}"
        return Untrusted(source, reason, "" if self._is_fixed else key)


def accept(data: Path, key: str) -> None:
    """In place of any other. It waits for a fetch to end, so call it off the frame loop."""
    layout.releases_folder(data).mkdir(parents=True, exist_ok=True)
    with disk.locked(layout.releases_folder(data)):
        if Trust(data).key != key:
            _write(data, _Kept(key=key))


def _read(data: Path) -> _Kept | None:
    with suppress(OSError, ValueError):
        return _Kept.model_validate_json((data / signatures.TRUSTED).read_bytes())
    return None


def _is_fetched(data: Path) -> bool:
    current = holdings.current_or_none(data)
    return bool(current and holdings.receipt(current.folder))


def _write(data: Path, kept: _Kept) -> None:
    disk.write(data / signatures.TRUSTED, kept.model_dump_json().encode())
