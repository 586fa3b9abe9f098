"""A studio's side of signing: each seal outranks the last, through restores, wrong clocks and new keys."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel

from collection import disk
from collection.releases import holdings, layout, seals, signatures
from collection.releases.seals import Seal


class _Signed(BaseModel):
    key: str = ""
    era: seals.Step = 0
    serial: seals.Step = 0
    retired: set[str] = set()  # keys that no restore may bring back

    def reach(self, turn: tuple[int, int]) -> None:
        self.era, self.serial = max((self.era, self.serial), turn)


def next_seal(data: Path, manifest: str) -> Seal:
    key = signatures.studio_key(data)
    with _changing(data) as signed:
        if (current := seals.current_seal(data)) and current.key == key:
            signed.reach(current.turn)
        # However slow the clock is, it rises. A right one also gets past a disk that has been rolled back.
        signed.key, signed.serial = key, max(signed.serial + 1, int(time.time()))
        return seals.sealed(data, manifest, signed.era, signed.serial)


def needs_signing(data: Path) -> bool:
    """Whether the current release was published here, and before an upgrade or a change of key."""
    if (seal := seals.current_seal(data)) and seal.key == _read(data).key:
        return False
    current = holdings.current_or_none(data)
    return current is not None and not holdings.receipt(current.folder)


def sign_current(data: Path) -> None:
    """The release itself stays as it is, so no kiosk has anything to fetch."""
    with disk.locked(layout.releases_folder(data)):
        if needs_signing(data) and (current := holdings.current_or_none(data)):
            seal = next_seal(data, current.manifest_hash)
            disk.write(layout.pointer_file(data), holdings.pointer_to(current, seal))


def heard_of(data: Path, seal: Seal) -> None:
    """A kiosk may hold a later seal than the studio knows of. The next release must then outrank that."""
    with suppress(OSError):
        known = _read(data)
        if seal.key == known.key and seal.turn > (known.era, known.serial) and seal.is_intact():
            with _changing(data) as signed:
                signed.reach(seal.turn)


def change_key(data: Path, pem: bytes) -> None:
    """Raises ValueError if it is no key."""
    _keep(data, pem, retiring=True)
    sign_current(data)


def adopt_key(data: Path, backup: Path) -> None:
    """From an unpacked backup. Kiosks know its key, and not one that this folder made while it waited."""
    theirs, pem, own = _read(backup), usable_key(backup), usable_key(data)
    with _changing(data) as signed:
        signed.retired |= theirs.retired
        # The clock only tells apart two restores of one backup. However slow it is, the era rises.
        signed.era = max(signed.era + 1, theirs.era + 1, int(time.time()))
    if pem and signatures.public_half(pem) not in signed.retired:
        _keep(data, pem)
    elif not own:
        _keep(data, signatures.new_key())


def usable_key(data: Path) -> bytes | None:
    with suppress(FileNotFoundError, ValueError):
        signatures.public_half(pem := (data / signatures.PRIVATE_KEY).read_bytes())
        return pem
    return None


def _keep(data: Path, pem: bytes, *, retiring: bool = False) -> None:
    key = signatures.public_half(pem)
    with _changing(data) as signed:  # first, so that after a kill the next command signs again
        if retiring:
            current = seals.current_seal(data)
            signed.retired |= {signed.key or (current.key if current else "")}
            signed.retired -= {"", key}
        signed.key = key
    signatures.keep_key(data, pem)


def _read(data: Path) -> _Signed:
    with suppress(OSError, ValueError):
        return _Signed.model_validate_json((data / signatures.SIGNED).read_bytes())
    return _Signed()


@contextmanager
def _changing(data: Path) -> Iterator[_Signed]:
    (data / signatures.FOLDER).mkdir(mode=0o700, exist_ok=True)
    with disk.locked(data / signatures.FOLDER):
        yield (signed := _read(data))
        disk.write(data / signatures.SIGNED, signed.model_dump_json().encode())
