"""Send a small document as its difference from the version that a kiosk holds.

One changed word makes every translation of it out of date, so a dozen files each change a little. A
difference is a zlib stream with the earlier version as its dictionary. A static server simply sends the file.
"""

import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from collection.releases import holdings, layout
from collection.releases.store import Store

HEADER = "Kiosk-Holds"  # the hash of the kiosk's version
STATUS = 226  # "IM Used": the body is a difference
_WINDOW = 32_000  # zlib looks no further back
_SEARCHED = 20  # releases


def usable(file: Path | None) -> bytes:
    """Its content, or nothing if differences are no use for it."""
    with suppress(OSError):
        if file and file.suffix == ".json" and file.stat().st_size <= _WINDOW:
            return file.read_bytes()
    return b""


def difference(data: Path, file: Path, path: str, held: str) -> bytes | None:
    """None unless the store, or a recent release at `path`, has a version with the hash `held`."""
    if re.fullmatch(r"[0-9a-f]{64}", held) and (content := usable(file)):
        places = [Store(layout.releases_folder(data)).path(layout.stored_name(file.name, held))]
        places += [folder / path for folder in holdings.folders(data)[:_SEARCHED]] if path else []
        for place in places:
            if (earlier := usable(place)) and layout.digest(earlier) == held:
                packer = zlib.compressobj(9, zdict=earlier)
                return packer.compress(content) + packer.flush()
    return None


def applied(pieces: Iterable[bytes], earlier: bytes) -> bytes:
    """A damaged or oversized difference gives the wrong bytes, which then fail their hash."""
    packed = b""
    for piece in pieces:
        packed += piece
        if len(packed) > 2 * _WINDOW:
            break
    with suppress(zlib.error):
        return zlib.decompressobj(zdict=earlier).decompress(packed, _WINDOW + 1)
    return b""
