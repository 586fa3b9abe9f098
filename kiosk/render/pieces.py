"""Playing pieces, dice and teetotums. Each is drawn from -50 to 50."""

import math
from html import escape

from collection.design.colour import GOLD, INK, WHITE, mix
from collection.design.motifs import PIECES
from kiosk.render.images import Pixels, drawn

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in three rows of three
_NUMERALS = 'font-family="Noto Sans" font-weight="700" text-anchor="middle"'


def _picture(size: int, shapes: str) -> Pixels:
    size = max(1, size)
    return Pixels.of(
        drawn(size, size, f'<svg viewBox="-50 -50 100 100" stroke-linejoin="round">{shapes}</svg>')
    )


def piece(seat: int, size: int) -> Pixels:
    shape, colour = PIECES[seat]

    def layer(down: float, paint: str) -> str:
        return f'<path d="{shape}" transform="translate(0 {down})" {paint}/>'

    return _picture(
        size,
        layer(6, 'stroke="#000" stroke-width="14" opacity=".3"')
        + "".join(layer(down, f'stroke="{WHITE}" stroke-width="12"') for down in (-4, 3))
        + layer(3, f'fill="{mix(colour, INK, 0.5)}" stroke="{INK}" stroke-width="4"')
        + layer(-4, f'fill="{colour}" stroke="{INK}" stroke-width="3.5"')
        + f'<ellipse cx="-8" cy="-9" rx="7" ry="4" fill="{WHITE}" opacity=".6"/>',
    )


def halo(size: int) -> Pixels:
    ring = '<circle r="44" fill="{}" fill-opacity=".3" stroke="{}" stroke-width="{}"/>'
    return _picture(size, ring.format("none", INK, 10) + ring.format(GOLD, GOLD, 6))


def die(value: int, numeral: str, size: int) -> Pixels:
    """With no numeral, it has pips."""
    marks = f'<text y="16" font-size="44" fill="{INK}" {_NUMERALS}>{escape(numeral)}</text>'
    if not numeral:
        places = (divmod(int(place), 3) for place in _PIPS[value])
        marks = "".join(
            f'<circle cx="{21 * x - 21}" cy="{21 * y - 21}" r="7.5" fill="{INK}"/>' for y, x in places
        )
    return _picture(
        size,
        '<rect x="-43" y="-40" width="88" height="88" rx="19" opacity=".3"/>'
        f'<rect x="-42" y="-42" width="84" height="84" rx="16" fill="#ddd0b4" '
        f'stroke="{INK}" stroke-width="2.5"/>'
        f'<rect x="-38" y="-39" width="75" height="74" rx="16" fill="{WHITE}"/>{marks}',
    )


def teetotum(numerals: tuple[str, ...], colour: str, size: int) -> Pixels:
    """From above, with its first side uppermost and the rest clockwise."""
    sides = len(numerals)
    half = math.pi / max(4, sides)
    x, y, font = 47 * math.sin(half), -47 * math.cos(half), min(24, 150 / sides)
    shapes = f'<circle r="48" fill="{WHITE}" stroke="{INK}" stroke-width="2"/>' * (sides < 4)
    for n, numeral in enumerate(numerals):
        fill = mix(colour, WHITE, 0.78) if n % 2 else WHITE
        shapes += (
            f'<g transform="rotate({360 * n / sides})">'
            f'<path d="M0 0L{-x} {y}H{x}z" fill="{fill}" stroke="{INK}" stroke-width="1.6"/>'
            f'<text y="{y + font * 0.92}" font-size="{font}" fill="{INK}" {_NUMERALS}>'
            f"{escape(numeral)}</text></g>"
        )
    return _picture(
        size,
        f'{shapes}<circle r="9" fill="{colour}" stroke="{INK}" stroke-width="2"/>'
        f'<circle r="3.5" fill="{GOLD}"/>',
    )


def pointer(size: int) -> Pixels:
    return _picture(size, f'<path d="M-38 -36H38L0 40z" fill="{GOLD}" stroke="{INK}" stroke-width="9"/>')
