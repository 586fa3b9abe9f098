"""Lay uploads side by side in one folder, where a sheet can find its pictures by name."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from collection.catalogue.pictures.formats import picture_format
from collection.errors import CollectionError
from collection.studio.forms.uploads import received
from collection.studio.web.posted import MAX_TOTAL_BYTES, Upload

MAX_FILES = 2000  # in one import, over several uploads
_NAME_BYTES = 240
_PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".svg", ".gif", ".bmp", ".heic"}


def safe_name(filename: str) -> str:
    """One ordinary part of a path, whatever the browser sent."""
    last = unicodedata.normalize("NFC", re.split(r"[/\\]", filename)[-1])
    name = "".join(each for each in last if unicodedata.category(each) not in ("Cc", "Cs"))
    name = name.encode()[-_NAME_BYTES:].decode(errors="ignore").strip()
    return name if name.strip(".") else "Unnamed file"


def take_in(folder: Path, uploads: Sequence[Upload]) -> list[Path]:
    """All of them or none. Each replaces any earlier file of its name."""
    arriving: dict[str, Path] = {}
    for upload in uploads:
        if (name := safe_name(upload.filename)) in arriving:
            raise CollectionError(f"Two files are called “{name}”. Rename one, and choose them again.")
        arriving[name] = received(upload)
    every = {file.name: file for file in folder.iterdir()} | arriving
    if len(every) > MAX_FILES or sum(file.stat().st_size for file in every.values()) > MAX_TOTAL_BYTES:
        raise CollectionError(
            f"One import holds up to {MAX_FILES:,} files and {MAX_TOTAL_BYTES // 10**9} GB. "
            "Import these first, and then the sheet again with the other pictures."
        )
    return [file.replace(folder / name) for name, file in arriving.items()]


def is_picture(file: Path) -> bool:
    # A damaged picture is still not a catalogue, and the row that names it will say what is wrong.
    with suppress(CollectionError):
        if picture_format(file) != "svg":  # which is said of any XML, such as LIDO
            return True
    return file.suffix.lower() in _PICTURE_SUFFIXES
