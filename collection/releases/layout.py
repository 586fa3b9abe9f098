"""The names and hashes that the writer and the reader of a release agree on."""

import hashlib
from pathlib import Path

from collection.model.fields import Document
from collection.model.kinds import folder_name

FORMAT = 1
MANIFEST = "manifest.json"
RIGHTS = "rights.json"  # there only if a curator has stated any
SOURCE = "source"  # longer than any language code's first part


def releases_folder(data: Path) -> Path:
    return data / "releases"


def pointer_file(data: Path) -> Path:
    return releases_folder(data) / "current.json"


def release_folder(data: Path, number: int) -> Path:
    return releases_folder(data) / str(number)


def document_path(kind: type[Document], id: str, language: str = SOURCE) -> str:
    return f"{folder_name(kind)}/{id}/{language}.json"


def review_path(exhibition: str) -> str:
    return f"reviews/{exhibition}.json"


def covers_path(exhibition: str) -> str:
    return f"covers/{exhibition}.json"


def media_path(name: str) -> str:
    return f"media/{name}"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
