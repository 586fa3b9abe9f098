"""Working folders inside the data folder."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from collection import disk


@contextmanager
def scratch_folder(data: Path) -> Iterator[Path]:
    """It is removed afterwards or, if this process is killed, by the next command."""
    parent = data / "cache" / "scratch"
    parent.mkdir(parents=True, exist_ok=True)
    clear_scratch(data)
    with ExitStack() as stack:
        with disk.locked(parent):
            folder = Path(tempfile.mkdtemp(dir=parent))
            stack.enter_context(disk.locked(folder))
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        yield folder


def clear_scratch(data: Path) -> None:
    """Remove what killed processes left."""
    with suppress(OSError), disk.locked(parent := data / "cache" / "scratch"):
        for folder in parent.iterdir():
            _remove_if_abandoned(folder)


@contextmanager
def temporary_files_in(data: Path) -> Iterator[None]:
    """For a whole command, since libraries such as openpyxl make temporary files of their own."""
    with scratch_folder(data) as folder:
        before, tempfile.tempdir = tempfile.tempdir, str(folder)
        try:
            yield
        finally:
            tempfile.tempdir = before


def _remove_if_abandoned(folder: Path) -> None:
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(folder)
        finally:
            os.close(descriptor)
