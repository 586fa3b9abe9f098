"""Files named by their hashes, which releases share. Whoever changes a store holds the lock on `releases/`.

A file that has been hashed and flushed is sealed with one fixed date. Writing to it breaks the seal, so a
film need not be read again to know that it is as it was.
"""

import hashlib
import os
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from collection import disk
from collection.releases import layout

_SEAL = 1_000_000_000  # in 2001


def is_sealed(file: Path) -> bool:
    try:
        return file.stat().st_mtime == _SEAL
    except OSError:
        return False


class Store:
    def __init__(self, parent: Path) -> None:
        self.folder = parent / layout.STORE
        self._doubt = self.folder / ".damaged"
        self._unflushed: set[Path] = set()

    def path(self, name: str) -> Path:
        return self.folder.joinpath(name[:2], name)

    def holds(self, name: str) -> bool:
        """Whether the file is there and whole. One with no seal is hashed, and `flush` seals it."""
        file = self.path(name)
        if file in self._unflushed or is_sealed(file):
            return True
        with suppress(OSError):
            if layout.file_digest(file) == layout.hash_in(name):
                self._unflushed.add(file)
        return file in self._unflushed

    def put(self, name: str, content: bytes) -> None:
        if not self.holds(name):
            with self.receiving(name) as partial:
                partial.write_bytes(content)

    def copy(self, name: str, original: Path) -> bool:
        """False, with nothing stored, if the original is missing or is not what the name says."""
        if self.holds(name):
            return True
        digest = hashlib.sha256()
        with suppress(FileNotFoundError, ValueError), original.open("rb") as source:
            with self.receiving(name) as partial, partial.open("wb") as written:
                while piece := source.read(1 << 20):
                    digest.update(piece)
                    written.write(piece)
                if digest.hexdigest() != layout.hash_in(name):
                    raise ValueError(name)
            return True
        return False

    @contextmanager
    def receiving(self, name: str) -> Iterator[Path]:
        """Gives a file to write, which takes the name unless the block raises. The caller checks its hash."""
        file, partial = self.path(name), self.folder / ".partial"
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            partial.replace(file)
        except BaseException:
            partial.unlink(missing_ok=True)
            raise
        self._unflushed.add(file)

    def flush(self) -> None:
        """Call it before writing anything that names the new files."""
        for file in self._unflushed:
            disk.sync(file)
            os.utime(file, (_SEAL, _SEAL))
        if self._unflushed:
            for folder in (*{file.parent for file in self._unflushed}, self.folder, self.folder.parent):
                disk.sync(folder)
        self._unflushed.clear()

    def doubt(self, name: str) -> None:
        """Tell the next publish or fetch that this file is damaged. It needs no lock."""
        with suppress(OSError):
            self._doubt.touch()
            os.utime(self.path(name))

    @property
    def is_doubted(self) -> bool:
        return self._doubt.exists()

    def trust(self) -> None:
        self._doubt.unlink(missing_ok=True)

    def sweep(self, kept: Container[str]) -> None:
        """Remove every file whose hash is not `kept`."""
        for folder in self.folder.glob("[0-9a-f][0-9a-f]"):
            for name in os.listdir(folder):  # noqa: PTH208 (a Path for each file would take ten times as long)
                if layout.hash_in(name) not in kept:
                    (folder / name).unlink()
