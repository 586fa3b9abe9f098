"""From a race's pack to where its squares lie: on its picture, or on a track that we draw."""

import math
import statistics
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

from collection.design.track import Cell, Fortune, Point
from collection.interface.words import Words
from collection.model.families.race import Deed, RaceSettings, Square
from collection.model.pack import Pack

Vignettes = tuple[tuple[int, Path], ...]  # squares' own pictures, by number
VIGNETTE = 68  # the width of one on a drawn board

_SIGNS: dict[Deed, tuple[Fortune, str]] = {
    "back": ("bad", "undo"),
    "repeat": ("good", "hurry"),
    "pay": ("bad", "minus"),
    "take": ("good", "plus"),
    "miss": ("bad", "clock"),
    "again": ("good", "again"),
    "wait": ("bad", "two"),
    "out": ("bad", "close"),
}


def places_on_picture(pack: Pack) -> list[Point] | None:
    """By square, in shares of the picture, or None unless all have one. The start may be worked out."""
    places = {
        each.number: (each.x, each.y) for each in pack.squares if each.x is not None and each.y is not None
    }
    numbers = range(1, pack.settings_as(RaceSettings).length + 1)
    if any(number not in places for number in numbers):
        return None
    (x, y), (next_x, next_y) = places[1], places[min(2, len(numbers))]
    before = min(0.97, max(0.03, 2 * x - next_x)), min(0.97, max(0.03, 2 * y - next_y))
    return [places.get(0, before), *(places[number] for number in numbers)]


def pitch(centres: Sequence[Point]) -> float:
    """From one square to the next. All lengths are in widths of the board."""
    return min(0.2, max(0.02, statistics.median(math.dist(*pair) for pair in pairwise(centres))))


def cells_of(
    pack: Pack, words: Words, picture: Callable[[str], Path | None]
) -> tuple[tuple[Cell, ...], Vignettes]:
    settings, listed = pack.settings_as(RaceSettings), {square.number: square for square in pack.squares}
    cells, vignettes = [], []
    for number in range(settings.length + 1):
        square = listed.get(number)
        cell = _cell(square, settings) if square else Cell("")
        if number in (0, settings.length):
            cell = cell._replace(icon="crown" if number else "flag")
        if square and (path := picture(square.picture)):
            vignettes.append((number, path))
            cell = cell._replace(icon="")
        cells.append(cell._replace(numeral=words.number(number)))
    return tuple(cells), tuple(vignettes)


def _cell(square: Square, settings: RaceSettings) -> Cell:
    cell = Cell("") if square.is_plain else Cell("", "told", "star")
    for effect in square.effects:
        if effect.do in _SIGNS:
            cell = Cell("", *_SIGNS[effect.do])
            continue
        to = effect.to or 0 if effect.do == "go" else square.number + (effect.by or 0)
        fortune, icon = _SIGNS["repeat" if to > square.number else "back"]
        return Cell("", fortune, icon * (settings.layout != "grid"), min(settings.length, max(0, to)))
    return cell
