"""Ed25519 signatures: the key that a studio signs with, and the one that a kiosk trusts.

The two are kept apart. A kiosk's folder has a key of its own, which signed its starter and proves nothing.
A release is signed through `current.json`, so whoever rewrites a manifest has only to point at it again.
`cryptography` is imported on first use, since a kiosk needs it only when something new arrives.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from collection import disk
from collection.errors import CollectionError
from collection.releases import layout

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

FOLDER = "keys"  # in a studio's data folder, and in its backups
PRIVATE_KEY = f"{FOLDER}/private.pem"
SIGNED = f"{FOLDER}/signed.json"  # how far its releases have got
TRUSTED = "station/studio-key.json"  # in a kiosk's


class LostKey(CollectionError):
    def __init__(self, file: Path, fault: str) -> None:
        super().__init__(
            f"The studio's signing key, {file}, {fault}. Take it from a backup with `collection kiosk key "
            "--from BACKUP`. With no backup, run `collection kiosk key --new` and give each kiosk that key."
        )


def sign(data: Path, purpose: str, content: bytes) -> str:
    """With the studio's key. What is signed for one purpose is worthless for any other."""
    return _private_key(data).sign(_message(purpose, content)).hex()


def verifies(key: str, purpose: str, content: bytes, signature: str) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        public = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
        public.verify(bytes.fromhex(signature), _message(purpose, content))
    except (InvalidSignature, ValueError):
        return False
    return True


def studio_key(data: Path) -> str:
    """The public half. The key is made when it is first needed."""
    return _private_key(data).public_key().public_bytes_raw().hex()


def fingerprint(key: str) -> str:
    """For people to compare."""
    return hashlib.sha256(bytes.fromhex(key)).digest()[:10].hex(" ", 2).upper()


def public_half(pem: bytes) -> str:
    """Raises ValueError if it is no key."""
    return _read_key(pem).public_key().public_bytes_raw().hex()


def _read_key(pem: bytes) -> "Ed25519PrivateKey":
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    with suppress(TypeError, UnsupportedAlgorithm):
        if isinstance(key := load_pem_private_key(pem, None), Ed25519PrivateKey):
            return key
    raise ValueError("not an Ed25519 key")


def new_key() -> bytes:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    return Ed25519PrivateKey.generate().private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


def keep_key(data: Path, pem: bytes) -> None:
    (data / FOLDER).mkdir(mode=0o700, parents=True, exist_ok=True)
    with disk.replacing(data / PRIVATE_KEY) as partial:
        partial.touch(mode=0o600)
        partial.write_bytes(pem)
    disk.sync(data)


def _private_key(data: Path) -> "Ed25519PrivateKey":
    file = data / PRIVATE_KEY
    try:
        if not file.exists():
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with disk.locked(file.parent):
                if not file.exists():
                    if _has_signed(data):  # every kiosk would refuse a new one
                        raise LostKey(file, "is missing")
                    keep_key(data, new_key())
        return _read_key(file.read_bytes())
    except ValueError as error:
        raise LostKey(file, "is damaged") from error
    except OSError as error:
        raise CollectionError(
            f"Cannot use the studio's signing key, {file}: {error.strerror}. "
            "Run this as the user who owns the data folder, on a disk with free space."
        ) from error


def _has_signed(data: Path) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError):
        pointer = json.loads(layout.pointer_file(data).read_bytes())
        is_fetched = (layout.release_folder(data, pointer["number"]) / layout.RECEIPT).exists()
        if "signature" in pointer and not is_fetched:
            return True
    return (data / SIGNED).exists()


def _message(purpose: str, content: bytes) -> bytes:
    return b"gallery-kiosk\0" + purpose.encode() + b"\0" + content
