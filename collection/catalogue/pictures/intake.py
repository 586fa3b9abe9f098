"""Turn a picture as it was given into the file that is stored."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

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


def prepare(file: Path, target: Path) -> None:
    """Anything else that this writes is in the folder of `target`."""
    suffix = picture_format(file)
    image = opened_picture(file, suffix)
    side = max(image.width, image.height)
    is_plain_colour = image.interpretation in ("srgb", "b-w") and image.format == "uchar"
    if suffix == "svg" or (is_plain_colour and is_bare(file, suffix, side)):
        shutil.copyfile(file, target)
        check_whole(target, suffix)
    elif side > LARGEST_PLAIN:
        _convert_apart(file, target)
    else:
        conversion.convert(file, target)


def _convert_apart(file: Path, target: Path) -> None:
    """In a process of its own, since libvips keeps its working files wherever TMPDIR says."""
    command = [sys.executable, "-P", "-m", conversion.__name__, str(file.absolute()), str(target.absolute())]
    environment = os.environ | {"TMPDIR": str(target.parent.absolute())}
    try:
        run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise CollectionError(f"took over {MAX_SECONDS} seconds to read; save a smaller copy") from error
    if run.returncode:
        reason = f"{DAMAGED}, or a smaller copy"
        raise CollectionError(run.stdout.strip() if run.returncode == conversion.REFUSED else reason)
