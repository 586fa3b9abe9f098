"""Logos of any shapes, sized to look equally weighty and set in rows."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from collection.design.scans import aspect
from collection.releases.view import ExhibitionView

# Lengths are in the height of a row.
GAP = 0.55
_WIDEST, _NAME_ALONE = 3.8, 3.4


class Credit(NamedTuple):
    """A funder. Where it has no logo, its name takes the room."""

    name: str
    logo: Path | None
    width: float
    height: float


def credit(name: str, logo: Path | None) -> Credit:
    """At equal heights a long logo would shout, and at equal areas it would be too thin to read."""
    if not logo:
        return Credit(name, None, _NAME_ALONE, 1)
    shape = aspect(logo)
    height = min(1, shape**-0.4, _WIDEST / shape)
    return Credit(name, logo, height * shape, height)


def funders_in(view: ExhibitionView, language: str) -> list[Credit]:
    funders = view.exhibition(language).funders
    return [credit(each.name, view.media(each.logo_in(language))) for each in funders if each.name]


def width_of(row: Sequence[Credit]) -> float:
    return sum(each.width + GAP for each in row) - GAP


def in_rows(credits: Sequence[Credit], width: float) -> list[Sequence[Credit]]:
    """In order, in as few rows as fit, with nearly as many in each."""
    for count in range(1, len(credits)):
        cuts = [math.ceil(n * len(credits) / count) for n in range(count + 1)]
        rows = [credits[cuts[n] : cuts[n + 1]] for n in range(count)]
        if max(map(width_of, rows)) <= width:
            return rows
    return [[each] for each in credits]
