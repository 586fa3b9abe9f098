"""Search every byte of a folder, and of whatever is packed in it."""

import gzip
import subprocess
from io import BytesIO
from zipfile import ZipFile


def found_in(folder, *markers):
    """The paths of the files that have any of them, in their names or contents, in any case."""
    wanted = [each.encode(code).lower() for each in markers for code in ("utf-8", "utf-16-le")]
    return sorted(
        name
        for path in folder.rglob("*")
        for name in [str(path.relative_to(folder))]
        if any(
            marker in each.lower()
            for each in (name.encode(), *_unpacked(_read(path) if path.is_file() else b""))
            for marker in wanted
        )
    )


def _read(file):
    """Closing a database's file in this process would drop SQLite's locks on it."""
    return (
        subprocess.run(["cat", file], capture_output=True).stdout
        if ".sqlite" in file.name
        else file.read_bytes()
    )


def _unpacked(content):
    yield content
    if content.startswith(b"\x1f\x8b"):
        yield from _unpacked(gzip.decompress(content))
    elif content.startswith(b"PK\x03\x04"):
        with ZipFile(BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from _unpacked(archive.read(name))
