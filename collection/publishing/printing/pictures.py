"""Pictures as a PDF holds them: at the size that they are printed, and with no metadata."""

import re
import shutil
from pathlib import Path
from typing import Any

from markupsafe import Markup

from collection.catalogue.pictures.formats import vips
from collection.design.colour import channels
from collection.design.qr_codes import qr_rows
from collection.design.scans import aspect, is_drawing
from collection.errors import CollectionError
from collection.publishing.take_home import scaled
from collection.releases.rights import is_our_drawing

_DOTS = 300 / 25.4  # to a millimetre
_WIDEST_SCAN, _WIDEST_DRAWN = 6000, 3000  # of a board, in dots


class Pictures:
    """Each method gives an address that the typesetter can fetch. Lengths are in millimetres."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._made: dict[object, str] = {}

    def within(self, file: Path, width: float, height: float, ground: str = "#ffffff") -> str:
        if (key := (file, width, height, ground)) not in self._made:
            self._keep(key, file, round(width * _DOTS), round(height * _DOTS), ground)
        return self._made[key]

    def upright(self, file: Path, width: float, height: float, ground: str) -> str:
        """A back that was scanned on its side is stood up."""
        if aspect(file) <= 1:
            return self.within(file, width, height, ground)
        if (key := (file, width, height, "turned")) not in self._made:
            self._keep(key, file, round(height * _DOTS), round(width * _DOTS), ground, is_turned=True)
        return self._made[key]

    def board(self, picture: Path | bytes, width: float, height: float) -> str:
        """Each sheet shows a part of the one picture."""
        if isinstance(picture, Path) and is_our_drawing(picture.name):  # as shapes, which is far quicker
            return f"ours:///{Path(shutil.copyfile(picture, self._folder / 'board.svg')).name}"
        is_shapes = isinstance(picture, bytes) or is_drawing(picture)
        dots = min(_DOTS, (_WIDEST_DRAWN if is_shapes else _WIDEST_SCAN) / max(width, height))
        return self._keep("board", picture, round(width * dots), round(height * dots), "#ffffff")

    def _keep(
        self,
        key: object,
        picture: Path | bytes,
        width: int,
        height: int,
        ground: str,
        is_turned: bool = False,
    ) -> str:
        name = f"{len(self._made)}.jpg"
        try:
            image: Any = scaled(picture, width, height).copy_memory()
            if image.hasalpha():
                image = image.flatten(background=[round(255 * each) for each in channels(ground)])
            image = image.rot90() if is_turned else image
            image.jpegsave(str(self._folder / name), Q=90, keep="none")
        except vips().Error as error:
            called = picture.name if isinstance(picture, Path) else "of a square"
            raise CollectionError(f"The picture {called} is damaged. Add it again, then publish.") from error
        self._made[key] = f"ours:///{name}"
        return self._made[key]


def qr_code(link: str) -> Markup:
    rows = qr_rows(link)
    runs = ((y, *run.span()) for y, row in enumerate(rows) for run in re.finditer(rb"[^\0]+", row))
    modules = "".join(f"M{start} {y}H{end}v1H{start}z" for y, start, end in runs)
    side = max(40, 0.6 * len(rows))  # millimetres: a long link needs a larger code
    return Markup(
        f'<svg style="width:{side}mm;height:{side}mm" viewBox="0 0 {len(rows)} {len(rows)}">'
        f'<path d="{modules}"/></svg>'
    )
