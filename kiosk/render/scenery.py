"""Backdrops and portraits at the size they are shown. One that cannot be drawn gives way to the house's."""

import logging
from pathlib import Path

import pyvips

from collection.design.colour import PAPER
from collection.paths import bundled
from kiosk.render.images import Pixels, Strips, aspect, drawn, scaled

log = logging.getLogger(__name__)

_WIDE_EDGE, _TALL_EDGE = 300 / 984, 420 / 1824  # how far down a backdrop its table begins


def backdrop(path: Path | None, width: int, height: int, edge: int) -> Strips:
    if path:
        try:
            return _backdrop(path, width, height, edge)
        except pyvips.Error as error:
            log.warning("Using the usual backdrop in place of %s: %s", path, error.message)
    name = "backdrop-tall.svg" if height > width else "backdrop.svg"
    return _backdrop(bundled("assets") / "table" / name, width, height, edge)


def _backdrop(path: Path, width: int, height: int, edge: int) -> Strips:
    shape = aspect(path)
    share = _WIDE_EDGE if shape > 1 else _TALL_EDGE
    whole = max(width / shape, edge / share, (height - edge) / (1 - share)) + 2
    image = scaled(path, round(whole * shape) + 1, round(whole))
    top = min(max(0, round(image.height * share) - edge), image.height - height)
    return Strips.of(image.crop((image.width - width) // 2, top, width, height))


def portrait(path: Path, understudy: Path, width: int, height: int) -> Pixels:
    """A cut-out stands as it is. Any other picture, such as a scan, is set in a round frame."""
    try:
        image = scaled(path, width, height).copy_memory()
        if image[3].min() == 255:
            side = min(width, height)
            circle = f'<circle cx="{side / 2}" cy="{side / 2}" r="{side * 0.48}"'
            face = scaled(path, side, side, fill=True)[:3].bandjoin(drawn(side, side, f"{circle}/>")[3])
            rim = drawn(side, side, f'{circle} fill="none" stroke="{PAPER}" stroke-width="{side * 0.035}"/>')
            image = face.composite2(rim, "over")
        return Pixels.of(image)
    except pyvips.Error as error:
        log.warning("Using a stand-in for the portrait %s: %s", path, error.message)
        return Pixels.of(scaled(understudy, width, height))
