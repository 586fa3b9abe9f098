"""Printer's ornaments and marks, as SVG shapes."""

import math

from collection.design.colour import GOLD, INK, WHITE

INKS = ("#a8323a", "#1f5f8b", "#35683c", "#9a5410", "#64408c", "#14666b", "#a02c68")
_POINTS = (7, 8, 4, 6, 12, 3)  # a star of five is the joker's
_KINDS = 3


def ornament(motif: int, x: float, y: float, radius: float, colour: str) -> str:
    """For a card that has no picture. Each differs from the next in shape, as `INKS` do in colour."""
    points = _POINTS[(motif // _KINDS + 2 * (motif % _KINDS)) % len(_POINTS)]
    turns = [360 * index / points for index in range(points)]
    if motif % _KINDS == 0:
        corners = [(math.pi * index / points, 42 if index % 2 else 100) for index in range(2 * points)]
        outline = " ".join(f"{r * math.sin(a):.1f},{-r * math.cos(a):.1f}" for a, r in corners)
        shapes = f'<polygon points="{outline}"/>'
    elif motif % _KINDS == 1:
        width = min(70, 300 / points)
        petal = f"M0 0Q{width} -62 0 -100Q{-width} -62 0 0"
        shapes = "".join(f'<path d="{petal}" transform="rotate({turn})"/>' for turn in turns)
    else:
        bead = min(28, 190 / points)
        shapes = '<circle r="38"/>' + "".join(
            f'<path d="M-4 0V-70H4V0"  transform="rotate({turn})"/>'
            f'<circle cy="{bead - 100}" r="{bead}" transform="rotate({turn})"/>'
            for turn in turns
        )
    return (
        f'<g transform="translate({x} {y}) scale({radius / 100})" fill="{colour}">'
        f'{shapes}<circle r="13" fill="{WHITE}"/></g>'
    )


def lattice(width: int, height: int) -> str:
    """SVG shapes for a back."""
    step = width / 6
    return (
        f'<pattern id="p" width="{step}" height="{step * 1.4}" patternUnits="userSpaceOnUse">'
        f'<path d="M{step / 2} 0L{step} {step * 0.7}L{step / 2} {step * 1.4}L0 {step * 0.7}Z" fill="none" '
        f'stroke="{WHITE}" stroke-width="{step / 16}" opacity=".6"/></pattern>'
        f'<rect x="{step / 2}" y="{step / 2}" width="{width - step}" height="{height - step}" fill="url(#p)" '
        f'stroke="{WHITE}" stroke-width="{step / 10}"/>'
    )


def wild_star(x: float, y: float, radius: float) -> str:
    corners = [(math.pi * index / 5, 50 if index % 2 else 100) for index in range(10)]
    outline = " ".join(f"{r * math.sin(a):.1f},{-r * math.cos(a):.1f}" for a, r in corners)
    return (
        f'<g transform="translate({x} {y}) scale({radius / 100})" stroke-linejoin="round">'
        f'<polygon points="{outline}" stroke="{WHITE}" stroke-width="28"/>'
        f'<polygon points="{outline}" fill="{GOLD}" stroke="{INK}" stroke-width="10"/></g>'
    )


def information(x: float, y: float, radius: float) -> str:
    return (
        f'<g transform="translate({x} {y}) scale({radius / 10})" fill="{WHITE}"><circle r="10" fill="{INK}"/>'
        '<circle cy="-4.6" r="1.7"/><path d="M-1.4 -1.6h2.8v8h-2.8z"/></g>'
    )


def lights(x: float, y: float, length: float, radius: float) -> str:
    """A row of bulbs."""
    return "".join(
        f'<circle cx="{x + length * n / 10}" cy="{y}" r="{radius}" fill="{WHITE if n % 2 else GOLD}"/>'
        for n in range(11)
    )


def polygon(corners: int, radius: float, inner: float = 0, turn: float = 0) -> str:
    """With `inner`, a star."""
    radii = [radius, inner] * corners if inner else [radius] * corners
    turns = ((n + turn) * math.tau / len(radii) for n in range(len(radii)))
    points = (f"{r * math.sin(a):.1f} {-r * math.cos(a):.1f}" for r, a in zip(radii, turns, strict=True))
    return f"M{'L'.join(points)}z"


# Each seat has its own shape, so that nobody has to tell them by colour. Drawn from -50 to 50.
PIECES = (
    (polygon(48, 32), "#d92f2f"),
    ("M0 -35L36 29H-36z", "#1668c9"),
    (polygon(5, 39, 20), "#f2b200"),
    ("M-28 -28h56v56h-56z", "#1c8a47"),
    ("M0 33C-62 -10 -22 -52 0 -20C22 -52 62 -10 0 33z", "#ee6fae"),
    ("M0 -38L29 0L0 36L-29 0z", "#7440b8"),
    ("M-12 -33h24v21h21v24h-21v21h-24v-21h-21v-24h21z", "#f07818"),
    ("M14 -32A34 34 0 1 0 32 16A29 29 0 0 1 14 -32z", "#12a5ad"),
)
