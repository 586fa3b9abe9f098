"""The names and hashes that the writer and the reader of a release agree on."""

import hashlib
import json
from pathlib import Path

from collection.model.fields import Document
from collection.model.kinds import folder_name

FORMAT = 2
STORE = "store"
MANIFEST = "manifest.json"
RECEIPT = ".fetched"  # beside a fetched manifest, with its hash; no path in a release starts with a dot
RIGHTS = "rights.json"  # there only if a curator has stated any
LOANS = "loans.json"  # there only if any record has a last day
SOURCE = "source"  # longer than any language code's first part


def releases_folder(data: Path) -> Path:
    return data / "releases"


def pointer_file(data: Path) -> Path:
    return releases_folder(data) / "current.json"


def release_folder(data: Path, number: int) -> Path:
    return releases_folder(data) / str(number)


def document_path(kind: type[Document], id: str, language: str = SOURCE) -> str:
    return f"{folder_name(kind)}/{id}/{language}.json"


def edition_path(kind: type[Document], id: str, exhibition: str, language: str = SOURCE) -> str:
    """For an exhibition whose edition of the document is not the one at its usual path."""
    return document_path(kind, id, f"{exhibition}.{language}")


def opaque(id: str) -> str:
    """Stands in a release for an id that would tell what is withheld."""
    return f"x{hashlib.blake2s(id.encode(), digest_size=6).hexdigest()}"


def review_path(exhibition: str) -> str:
    return f"reviews/{exhibition}.json"


def covers_path(exhibition: str) -> str:
    return f"covers/{exhibition}.json"


def media_path(name: str) -> str:
    return f"media/{name}"


def stored_name(path: str, hash: str) -> str:
    """In the store, a file keeps its suffix, by which libraries tell what it is."""
    _, dot, suffix = path.rpartition("/")[2].rpartition(".")
    return f"{hash}.{suffix}" if dot else hash


def list_name(hash: str) -> str:
    return f"{hash}.json"


def hash_in(name: str) -> str:
    return name.partition(".")[0]


def stored_path(name: str) -> str:
    """Below `releases/`."""
    return f"{STORE}/{name[:2]}/{name}"


def encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
