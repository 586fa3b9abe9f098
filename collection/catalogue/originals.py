"""Pictures, films and recordings as they were given, metadata and all. Backed up, and never published.

originals/files/ORIGINAL            named by its hash
originals/links/STORED/ORIGINAL     an empty file: the stored file was made from that original
"""

import shutil
from pathlib import Path

from collection import disk

FOLDER = "originals"


class Originals:
    """A file that is stored byte for byte is its own original, and has none here."""

    def __init__(self, data: Path) -> None:
        self._files, self._links = data / FOLDER / "files", data / FOLDER / "links"

    def of(self, stored: str) -> list[Path]:
        """The largest first. There are several if different files gave the same pixels."""
        files = (self._files / link.name for link in (self._links / stored).glob("[!.]*"))
        return sorted(filter(Path.is_file, files), key=lambda file: -file.stat().st_size)

    def files(self) -> list[Path]:
        return sorted(self._files.glob("[!.]*"))

    def links(self) -> list[Path]:
        return sorted(self._links.glob("*/[!.]*"))

    def adopt(self, file: Path, stored: list[str]) -> None:
        """Move in a file of the data folder that is named by its hash, as the original of these."""
        self._files.mkdir(parents=True, exist_ok=True)
        for name in stored:  # first, so that no original is ever beyond the reach of `erase`
            disk.write(self._links / name / file.name, b"")
        disk.sync(file)
        file.replace(self._files / file.name)
        for folder in (self._files, self._files.parent, *([self._links] if stored else [])):
            disk.sync(folder)

    def adopt_all(self, others: "Originals") -> None:
        made: dict[str, list[str]] = {}
        for link in others.links():
            made.setdefault(link.name, []).append(link.parent.name)
        for file in others.files():
            self.adopt(file, made.get(file.name, []))

    def erase(self, stored: str) -> None:
        """A file of several pages goes whole, since it shows this one. Its other pages stay stored."""
        for file in self.of(stored):
            file.unlink()
        shutil.rmtree(self._links / stored, ignore_errors=True)
