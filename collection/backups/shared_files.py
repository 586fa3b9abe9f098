"""Pictures and films that the daily backups in a folder share, so that each is written there once."""

import os
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from collection import disk
from collection.catalogue.media import STORED_NAME
from collection.releases import layout
from collection.releases.store import Store

_SHARED = re.compile(rf"(?:media|originals/files)/({STORED_NAME.pattern})")
_DAYS_TO_READ_ALL = 30


def shared_name(path: str) -> str | None:
    """Of a path in a backup, unless it is of a kind that each backup holds for itself."""
    found = _SHARED.fullmatch(path)
    return found[1] if found else None


class SharedFiles(Store):
    def keep(self, name: str, original: Path) -> bool:
        """False if it is not here whole, and the original is damaged too.

        On the data folder's own disk it is a link, which takes no room.
        """
        if not self.holds(name):
            with suppress(FileNotFoundError, ValueError), self.receiving(name) as partial:
                partial.unlink(missing_ok=True)  # one that a kill left may be a link to another picture
                disk.link_or_copy(original, partial)
                if layout.file_digest(partial) != layout.hash_in(name):
                    raise ValueError(name)
        return self.holds(name)

    def doubt_a_share(self, day: date) -> None:
        """A disk can decay with no sign, so some files are read again each day."""
        for start in range(day.toordinal() % _DAYS_TO_READ_ALL, 256, _DAYS_TO_READ_ALL):
            for file in self.folder.glob(f"{start:02x}/*"):
                os.utime(file)
