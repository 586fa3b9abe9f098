"""Writes that survive a power cut, and a lock that dies with its process."""

import fcntl
import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_CLAIM = re.compile(r"\.partial-[0-9a-f]{16}")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait until no other process or thread holds the folder."""
    with _descriptor(folder) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def sync(path: Path) -> None:
    with _descriptor(path) as descriptor:
        os.fsync(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a file to write, which then takes the place of `path` whole or not at all."""
    with partial_for(path) as partial:
        yield partial
        sync(partial)
        partial.replace(path)
        sync(path.parent)


@contextmanager
def partial_for(path: Path) -> Iterator[Path]:
    """Give a name beside `path` for a file or folder, which is removed afterwards. Its writers take turns.

    What a killed process left there is removed first.
    """
    clear_partials(path.parent)
    claim = path.with_name(f".partial-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]}")
    with _claimed(claim, fcntl.LOCK_EX):
        partial = claim.with_name(f"{claim.name}-{os.urandom(4).hex()}")
        try:
            yield partial
        finally:
            _remove(partial)


def clear_partials(folder: Path) -> None:
    """Remove those whose writers have died."""
    with suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208 (a Path for each file would take ten times as long)
            if claim := _CLAIM.match(name):
                with suppress(OSError), _claimed(folder / claim[0], fcntl.LOCK_EX | fcntl.LOCK_NB):
                    if name != claim[0]:
                        _remove(folder / name)


@contextmanager
def _claimed(claim: Path, how: int) -> Iterator[None]:
    """The lock is a file of its own, because a Windows share lets nobody else write to a locked file."""
    while True:
        with claim.open("ab") as opened:
            fcntl.flock(opened, how)
            try:
                is_mine = os.path.samestat(os.fstat(opened.fileno()), claim.stat())
            except FileNotFoundError:  # whoever held it has removed it
                is_mine = False
            if is_mine:
                try:
                    yield
                finally:
                    claim.unlink(missing_ok=True)
                return


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def write(path: Path, content: bytes) -> None:
    """Whole or not at all, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial:
        partial.write_bytes(content)


def link_or_copy(original: Path, file: Path) -> None:
    try:
        file.hardlink_to(original)
    except OSError:
        shutil.copyfile(original, file)


@contextmanager
def _descriptor(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
