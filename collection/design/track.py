"""The board that we draw for a race with no picture, as SVG shapes. A square is 100 units wide."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Literal, NamedTuple

from collection.design.colour import GOLD, INK, PAPER, WHITE, mix
from collection.paths import bundled

Point = tuple[float, float]
Fortune = Literal["plain", "told", "good", "bad"]
SQUARE = 100
_LANE, _MARGIN, _SHAPE = 112, 62, 1.3
_GOOD, _BAD = "#2f7d4a", "#b5362f"
_PLAIN = "#f6e3b4", WHITE


class Cell(NamedTuple):
    numeral: str
    fortune: Fortune = "plain"
    icon: str = ""
    leads_to: int | None = None


@dataclass(frozen=True)
class Track:
    width: float
    height: float
    centres: tuple[Point, ...]  # by square, from the start
    under: str  # the squares' own pictures lie between these shapes
    over: str


class _Plan(NamedTuple):
    centres: list[Point]
    outlines: list[list[Point]]


def track(cells: Sequence[Cell], is_grid: bool, accent: str) -> Track:
    plan = (_grid if is_grid else _spiral)(len(cells) - 1)
    xs, ys = zip(*(point for outline in plan.outlines for point in outline), strict=True)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    width, height = max(xs) + _MARGIN - left, max(ys) + _MARGIN - top
    centres = [(x - left, y - top) for x, y in plan.centres]
    under = [_mount(width, height, accent, has_corners=not is_grid and len(cells) > 20)]
    over = list(_jumps(cells, centres, is_grid))
    tints = {"told": "#b5d9ea", "good": "#a9d8a0", "bad": "#f3ac9c"}
    for n, (cell, outline, (x, y)) in enumerate(zip(cells, plan.outlines, centres, strict=True)):
        is_end = n in (0, len(cells) - 1)
        fill = GOLD if is_end else tints.get(cell.fortune, _PLAIN[n % 2])
        corners = _points([(a - left, b - top) for a, b in outline])
        under.append(f'<polygon points="{corners}" fill="{fill}" stroke="{INK}" stroke-width="2.5"/>')
        if cell.icon:
            under.append(_icon(cell.icon, x, y + 12 * bool(n), 46))
        if n:
            size, rise = (36, -13) if cell.fortune == "plain" and not is_end else (23, 21)
            numeral = f'x="{x:.1f}" y="{y - rise:.1f}" font-size="{size}">{escape(cell.numeral)}</text>'
            over.append(f'<text stroke="{fill}" stroke-width="7" {numeral}<text fill="{INK}" {numeral}')
    style = 'stroke-linejoin="round" font-family="Noto Sans" font-weight="700" text-anchor="middle"'
    below, above = (f"<g {style}>{''.join(shapes)}</g>" for shapes in (under, over))
    return Track(width, height, tuple(centres), below, above)


def _grid(length: int) -> _Plan:
    """To and fro from the foot, in whole rows if any shape that suits a screen has them."""
    least = math.ceil(math.sqrt(length))
    across = min(range(least, int(least * 1.3) + 1), key=lambda columns: -length % columns)
    centres: list[Point] = [(-1.06 * SQUARE, 0)]
    for row, column in (divmod(n, across) for n in range(length)):
        centres.append(((across - 1 - column if row % 2 else column) * SQUARE, -row * SQUARE))
    corners = ((-50, -50), (50, -50), (50, 50), (-50, 50))
    squares = [[(x + a, y + b) for a, b in corners] for x, y in centres[1:]]
    return _Plan(centres, [_disc(centres[0], 46), *squares])


def _spiral(length: int) -> _Plan:
    """Straights and half circles, anticlockwise from the foot to a medallion near the middle."""

    def radii(bends: int) -> list[float]:
        return [_LANE * (1 + n / 2) for n in reversed(range(bends))]

    def straight(bends: int) -> float:
        return (length * SQUARE - math.pi * sum(radii(bends))) / (bends + 0.5)

    def misfit(bends: int) -> float:
        return abs(straight(bends) / (_LANE * (bends + 3)) + 1 - _SHAPE) if bends else math.inf

    bends = min((n for n in range(24) if not n or straight(n) >= SQUARE / 2), key=misfit)
    run = straight(bends)

    def at(along: float, aside: float = 0) -> Point:
        """`aside` is outwards."""
        x, y, way = 0.0, 0.0, 1
        for radius in radii(bends):
            if along <= run:
                break
            if (turn := (along - run) / radius) <= math.pi:
                reach = radius + aside
                return x + way * (run + reach * math.sin(turn)), y + way * (reach * math.cos(turn) - radius)
            along -= run + math.pi * radius
            x, y, way = x + way * run, y - way * 2 * radius, -way
        return x + way * along, y + way * aside

    def outline(n: int) -> list[Point]:
        steps = [(n + step / 6) * SQUARE for step in range(7)]
        return [at(along, 50) for along in steps] + [at(along, -50) for along in reversed(steps)]

    centres = [at((n + 0.5) * SQUARE) for n in range(length)]
    x, y = at(length * SQUARE, -40 * bool(bends))
    finish = x + (-1) ** bends * 58, y
    return _Plan([*centres, finish], [*map(outline, range(length)), _disc(finish, 80)])


def _disc(centre: Point, radius: float) -> list[Point]:
    turns = (n * math.tau / 60 for n in range(60))
    return [(centre[0] + radius * math.cos(turn), centre[1] + radius * math.sin(turn)) for turn in turns]


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _mount(width: float, height: float, accent: str, has_corners: bool) -> str:
    def rule(inset: float, paint: str) -> str:
        size = f'width="{width - 2 * inset}" height="{height - 2 * inset}"'
        return f'<rect x="{inset}" y="{inset}" {size} {paint}/>'

    petals = "".join(
        f'<path d="M0 0Q15 -22 0 -38Q-15 -22 0 0" transform="rotate({45 * n})"/>' for n in range(8)
    )
    corners = [(88, 88), (width - 88, 88), (width - 88, height - 88)] * has_corners
    return (
        rule(0, f'fill="{mix(accent, INK, 0.45)}"')
        + rule(
            14, f'fill="none" stroke="{GOLD}" stroke-width="7" stroke-dasharray="0 16" stroke-linecap="round"'
        )
        + rule(28, f'fill="{accent}"')
        + rule(37, f'fill="none" stroke="{GOLD}" stroke-width="2"')
        + "".join(
            f'<g transform="translate({x} {y})" fill="{PAPER}">{petals}<circle r="8" fill="{GOLD}"/></g>'
            for x, y in corners
        )
    )


@cache
def _icon_file(name: str) -> str:
    return (bundled("assets") / "icons" / f"{name}.svg").read_text()


def _icon(name: str, x: float, y: float, size: float) -> str:
    return (
        f'<g transform="translate({x - size / 2} {y - size / 2}) scale({size / 48})">{_icon_file(name)}</g>'
    )


def _jumps(cells: Sequence[Cell], centres: Sequence[Point], is_grid: bool) -> Iterator[str]:
    """Each is drawn along the x axis, and turned into place."""
    for n, cell in enumerate(cells):
        if cell.leads_to is None or cell.leads_to == n:
            continue
        (x, y), (to_x, to_y), is_forward = centres[n], centres[cell.leads_to], cell.leads_to > n
        draw: Callable[[float, str], str] = (_ladder if is_forward else _snake) if is_grid else _arrow
        shapes = draw(math.dist((x, y), (to_x, to_y)), _GOOD if is_forward else _BAD)
        angle = math.degrees(math.atan2(to_y - y, to_x - x))
        yield f'<g transform="translate({x} {y}) rotate({angle})" stroke-linecap="round">{shapes}</g>'


def _cord(path: str, colour: str, width: float, edge: str = INK) -> str:
    return "".join(
        f'<path d="{path}" fill="none" stroke="{paint}" stroke-width="{wide}"/>'
        for paint, wide in ((edge, width + 4), (colour, width))
    )


def _ladder(length: float, colour: str) -> str:
    rungs = "".join(f"M{x} -14v28" for x in range(26, int(length) - 20, 24))
    return _cord(f"{rungs}M14 -14H{length - 14}M14 14H{length - 14}", mix(colour, GOLD, 0.15), 5)


def _snake(length: float, colour: str) -> str:
    waves = max(2, round(length / 85))
    spine = [(18 + (length - 30) * n / 60, 17 * math.sin(waves * math.pi * n / 60)) for n in range(61)]
    girths = [11 * min(1, (60 - n) / 24) + 1 for n in range(61)]
    sides = [[(x, y + way * girth) for (x, y), girth in zip(spine, girths, strict=True)] for way in (1, -1)]
    paint = f'fill="{colour}" stroke="{INK}" stroke-width="2.5"'
    return (
        f'<polygon points="{_points(sides[0] + sides[1][::-1])}" {paint}/>'
        f'<polyline points="{_points(spine[:50])}" fill="none" stroke="{GOLD}" stroke-width="6" '
        f'stroke-dasharray="0 15"/><ellipse cx="14" rx="20" ry="15" {paint}/>'
        + "".join(f'<circle cx="9" cy="{y}" r="3.6" stroke="{WHITE}" stroke-width="2.5"/>' for y in (-7, 7))
    )


def _arrow(length: float, colour: str) -> str:
    bow, end = min(70, length / 5), length - 26
    head = f'transform="translate({end} -8) rotate({math.degrees(math.atan2(bow, length / 2))})"'
    return _cord(f"M28 -8Q{length / 2} {-8 - bow} {end - 8} -10", colour, 6, WHITE) + (
        f'<path d="M4 0l-24 -13v26z" {head} fill="{colour}" stroke="{WHITE}" stroke-width="2"/>'
    )
