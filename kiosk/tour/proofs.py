"""The window's own pixels."""

from pathlib import Path

from collection.errors import CollectionError
from kiosk.app import Kiosk
from kiosk.devices.window import snapshot
from kiosk.tour.route import Stop


class Proofs:
    def __init__(self, kiosk: Kiosk, folder: Path) -> None:
        self._kiosk, self._folder = kiosk, folder
        self.taken: dict[str, Stop] = {}  # by file name

    def take(self, at: Stop) -> str:
        """Gives the name of its file."""
        path = self._folder / f"{len(self.taken) + 1:03}-{at.name[:180]}.png"
        self.taken[path.name] = at
        try:
            path.write_bytes(snapshot(self._kiosk.window).pngsave_buffer(compression=1))
        except OSError as error:
            raise CollectionError(f"Cannot write {path}: {error.strerror}. Choose another --out.") from error
        return path.name
