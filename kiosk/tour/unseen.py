"""Screens that are laid out and inspected, but never drawn. All that drawing could find is still found."""

import logging
from functools import cache
from pathlib import Path

import pyvips

from collection.design.faces import Face
from collection.design.scans import is_drawing
from collection.errors import CollectionError
from collection.model import walk
from collection.model.fields import MediaKind
from collection.releases.reader import Release
from kiosk.render import faces, images
from kiosk.render.textures import Job, Receiver, Textures

log = logging.getLogger(__name__)


class Unseen(Textures):
    """Keeps text for every language and size, and draws no picture."""

    def __init__(self) -> None:
        super().__init__(budget=100_000_000, most_entries=20_000)
        self._tried: set[Job] = set()

    def begin(self, release: Release, record: str, language: str) -> None:
        """Logs each picture of the record, or with none of the exhibition, that could not be drawn."""
        self._tried.clear()  # so that each record is told of a fault that several share
        shown = release.record(record, language) if record else release.exhibition(language)
        pack = getattr(shown, "pack", None)
        for document in (shown, release.pack(pack, language)) if pack else (shown,):
            for each in walk.attachments(document).values():
                if each.kind is MediaKind.PICTURE and (damage := _damage(release, each.name)):
                    log.error("Cannot draw %s: %s", each.name, damage)

    def make_room(self, job: Job) -> None:
        pass

    def soon(self, job: Job, receiver: Receiver) -> None:
        """Only drawing a card tells whether wording that is over the limits can still be read."""
        face = job.arguments[0]
        if isinstance(face, Face) and faces.is_wordy(face) and job not in self._tried:
            self._tried.add(job)
            job()

    def close(self) -> None:
        pass  # it has started no worker, and serves the next kiosk too


def _damage(release: Release, name: str) -> str:
    try:
        _open(release.media(name))
    except (CollectionError, pyvips.Error) as error:
        return " ".join(str(error).split())
    return ""


@cache
def _open(picture: Path) -> None:
    if is_drawing(picture):
        images.aspect(picture)  # for which all of it is parsed
    else:
        images.picture(picture, 64, 64)
