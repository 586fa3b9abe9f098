"""Turn a picture as it was given into the files that are stored."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from collection.catalogue.pictures import conversion
from collection.catalogue.pictures.bare import is_bare
from collection.catalogue.pictures.formats import (
    DAMAGED,
    LARGEST_PLAIN,
    check_whole,
    opened_picture,
    picture_format,
)
from collection.errors import CollectionError

MAX_SECONDS = 300
_PAGED = ("tif", "pdf", "heic")


def check(file: Path) -> str:
    """That all of it can be read within the limits. Gives its suffix."""
    suffix = picture_format(file)
    if suffix in _PAGED and not _is_fit_to_store(file, suffix):
        _convert_apart(file, None)
    else:
        check_whole(file, suffix)
    return suffix


def prepare(file: Path, folder: Path) -> list[Path]:
    """A file for each page, written to the empty folder; or else `file` itself, if it needs no change."""
    suffix = picture_format(file)
    if _is_fit_to_store(file, suffix):
        check_whole(file, suffix)
        return [file]
    if suffix in _PAGED or _side(opened_picture(file, suffix)) > LARGEST_PLAIN:
        _convert_apart(file, folder)
    else:
        conversion.convert(file, folder)
    if not (made := sorted(folder.glob("[0-9]*"), key=lambda page: int(page.name))):
        raise CollectionError(DAMAGED)
    return made


def _side(image: Any) -> int:
    return int(max(image.width, image.height))


def _is_fit_to_store(file: Path, suffix: str) -> bool:
    if suffix == "svg":
        return True
    # A TIFF's structure comes first, because libvips cannot open every one in this process.
    if suffix in _PAGED and not (suffix == "tif" and is_bare(file, suffix, LARGEST_PLAIN + 1)):
        return False
    image = opened_picture(file, suffix)
    is_plain_colour = image.interpretation in ("srgb", "b-w") and image.format == "uchar"
    return is_plain_colour and is_bare(file, suffix, _side(image))


def _convert_apart(file: Path, folder: Path | None) -> None:
    """In a process of its own, which has a cap on memory, and keeps its working files where TMPDIR says."""
    paths = [str(each.absolute()) for each in (file, folder) if each]
    command = [sys.executable, "-P", "-m", conversion.__name__, *paths]
    environment = os.environ | ({"TMPDIR": paths[1]} if folder else {"VIPS_DISC_THRESHOLD": "8g"})
    try:
        run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise CollectionError(f"took over {MAX_SECONDS} seconds to read; save a smaller copy") from error
    if run.returncode:
        reason = f"{DAMAGED}, or a smaller copy"
        raise CollectionError(run.stdout.strip() if run.returncode == conversion.REFUSED else reason)
