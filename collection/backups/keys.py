"""The ways on from a signing key that is lost or has leaked."""

import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from collection import disk
from collection.errors import CollectionError
from collection.fleet import signing
from collection.publishing import withdrawing
from collection.releases import signatures

_MAX_KEY_BYTES = 1000


def replace_key(data: Path, backup: Path | None) -> None:
    """With a backup's, or else a new one. The current release and any withdrawals are signed again."""
    pem = _key_in(backup) if backup else signatures.new_key()
    with disk.locked(data):
        signing.change_key(data, pem)
        withdrawing.announce(data)


def _key_in(backup: Path) -> bytes:
    try:
        with ZipFile(backup) as archive, archive.open(signatures.PRIVATE_KEY) as member:
            signatures.public_half(pem := member.read(_MAX_KEY_BYTES))
    except KeyError as error:
        raise CollectionError(
            f"{backup} holds no signing key. Name a backup made since the upgrade."
        ) from error
    except OSError as error:
        raise CollectionError(f"Cannot read {backup}: {error.strerror}. Name a backup.") from error
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise CollectionError(f"{backup} is damaged, or is not a backup. Name another.") from error
    return pem
