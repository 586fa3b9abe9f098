"""A playing card or a counter as one picture: stock, illustration, words and shadow.

A card's words are at its head and start at its leading edge: that is what shows of it in a hand.
"""

import logging
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pyvips

from collection.design.colour import GOLD, INK, WHITE, mix
from collection.design.faces import Face
from collection.design.motifs import information, lattice, lights, ornament, wild_star
from collection.interface.locales import is_right_to_left
from collection.interface.words import SOURCE
from collection.model.printing import LONGEST_ON_A_CARD, Frame
from collection.model.translation import ROOM_TO_GROW
from kiosk.render.images import Pixels, aspect, drawn, icon_mask, scaled, tinted
from kiosk.render.lettering import Lettered, lettered

log = logging.getLogger(__name__)

# Lengths are in card widths.
SHADOW = 0.06  # room on every side
_MARGIN = 0.05
_HEAD, _TALLEST_HEAD, _INSTRUCTION, _TAG = 0.31, 0.42, 0.42, 0.19
_SHOWING = 0.57  # of a card in a crowded hand
_LEAST_LEGIBLE = 0.06
_LEAST_NAME = 17  # pixels
_CORNERS: dict[Frame, float] = {"": 0.06, "rule": 0.008, "soft": 0.09, "band": 0.07, "lights": 0.07}
_SMALLEST_NAMED = 56  # pixels: a card with no picture keeps its name down to this width
_SMALLEST_INSTRUCTED = 150  # pixels: below this, the tag says what a card does


def is_wordy(face: Face) -> bool:
    """Whether any of its wording is over the limits, and so might be too small to read."""
    fields = ("name", face.name), ("name", face.tag), ("subtitle", face.subtitle)
    return any(_is_too_long(*each) for each in (*fields, ("instruction", face.instruction)))


def _is_too_long(field: str, text: str) -> bool:
    return len(text) > LONGEST_ON_A_CARD[field] * ROOM_TO_GROW


def render(face: Face, width: int, lettered: bool, is_overlapped: bool = False) -> Pixels:
    """A card too small to read is not `lettered`, and gives its picture the room."""
    try:
        return _render(face, width, lettered, is_overlapped)
    except pyvips.Error as error:
        if not face.picture:
            raise
        log.warning("Drawing a card without %s: %s", face.picture, error.message)
        return _render(replace(face, picture=None, is_scan=False), width, lettered, is_overlapped)


def _render(face: Face, width: int, is_lettered: bool, is_overlapped: bool) -> Pixels:
    sheet = _Sheet(face, width, is_overlapped)
    if face.kind == "counter":
        sheet.counter()
    elif face.picture and face.is_scan:
        sheet.scan(face.picture, is_lettered and bool(face.name))
    elif face.kind == "back":
        sheet.back()
    else:
        sheet.front(bool(face.name) and (is_lettered or (not face.picture and width >= _SMALLEST_NAMED)))
    return sheet.printed()


class _Area(NamedTuple):
    """In pixels, from the card's top left corner."""

    x: int
    y: int
    w: int
    h: int

    @property
    def bottom(self) -> int:
        return self.y + self.h

    def inset(self, across: float, down: float) -> "_Area":
        x, y = round(across), round(down)
        return _Area(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def cut_top(self, height: float) -> tuple["_Area", "_Area"]:
        h = round(height)
        return self._replace(h=h), self._replace(y=self.y + h, h=self.h - h)

    def centred(self, part: pyvips.Image) -> "_Area":
        return _Area(
            self.x + (self.w - part.width) // 2, self.y + (self.h - part.height) // 2, part.width, part.height
        )

    def rect(self, paint: str, radius: float = 0) -> str:
        return f'<rect x="{self.x}" y="{self.y}" width="{self.w}" height="{self.h}" rx="{radius}" {paint}/>'


def _line(colour: str, width: float) -> str:
    return f'fill="none" stroke="{colour}" stroke-width="{width}"'


class _Sheet:
    """Printed in four passes: shapes, the picture, shapes over it, and words."""

    def __init__(self, face: Face, width: int, is_overlapped: bool) -> None:
        self.is_overlapped = is_overlapped
        self.face, self.printing, self.width = face, face.printing, width
        self.card = _Area(0, 0, width, round(width * face.height))
        margin = max(1, width * (_MARGIN + 0.015 * (self.printing.frame == "rule")))
        self.inner = self.card.inset(margin, margin)
        self.is_mirrored = is_right_to_left(getattr(face.name, "language", SOURCE))
        self.under = self.over = ""
        self.art: list[tuple[pyvips.Image, _Area]] = []
        self.words: list[tuple[pyvips.Image, _Area]] = []

    def printed(self) -> Pixels:
        edge = round(self.width * SHADOW)
        whole = self.card.inset(-edge, -edge)

        def shapes(svg: str) -> pyvips.Image:
            return drawn(whole.w, whole.h, f'<g transform="translate({edge} {edge})">{svg}</g>')

        image = shapes(self.under)
        if parts := [*self.art, *([(shapes(self.over), whole)] if self.over else []), *self.words]:
            image = image.composite(
                [part for part, _ in parts],
                ["over"] * len(parts),
                x=[at.x + edge for _, at in parts],
                y=[at.y + edge for _, at in parts],
            )
        return Pixels.of(image)

    def counter(self) -> None:
        if self.face.picture:
            self._show(scaled(self.face.picture, self.width, self.width), self.card)
        else:
            middle, radius = self.width / 2, self.width * 0.47
            self.under = f'<circle cx="{middle}" cy="{middle}" r="{radius}" fill="{GOLD}" stroke="{INK}"/>'

    def back(self) -> None:
        self._stock(self.card)
        _, _, w, h = self.inner
        self.under += self.inner.rect(f'fill="{self.face.colour}"')
        picture = self.face.picture
        self._show(_upright(picture, w, h, fill=True) if picture else drawn(w, h, lattice(w, h)), self.inner)

    def scan(self, picture: Path, is_lettered: bool) -> None:
        """Nothing lies over it. What must be said is on a slip above it."""
        face, w = self.face, self.width
        is_named = is_lettered and face.is_translated
        is_tagged = is_lettered and bool(face.tag) and (is_named or face.is_wild or face.is_labelled)
        named, tagged = round(w * 0.25 * is_named), round(w * _TAG * is_tagged)
        slip = named + tagged + round(w * 0.02) * (is_named or is_tagged)
        room = self.card.cut_top(slip)[1]
        art = _upright(picture, room.w, room.h) if face.kind == "back" else scaled(picture, room.w, room.h)
        at = room.centred(art)
        self._shadow(at, w * 0.03)
        self._show(art, at)
        head, rest = self.card._replace(y=at.y - slip).cut_top(named)
        if is_named:
            self._stock(head, w * 0.03)
            self._heading(head.inset(w * 0.04, w * 0.015))
        if is_tagged:
            self._tag(rest._replace(h=tagged))
        elif face.is_sensitive:
            self._sign(at)

    def front(self, is_lettered: bool) -> None:
        face, w, room = self.face, self.width, self.inner
        self._stock(self.card)
        if face.is_solid:
            self.under += room.rect(f'fill="{face.colour}"', w * 0.03)
        if not is_lettered:
            self._frame(self._illustrate(room))
            if face.is_sensitive:
                self._sign(room)
        elif face.instruction and w >= _SMALLEST_INSTRUCTED:
            head, room = room.cut_top(w * _INSTRUCTION)
            room, foot = room.cut_top(room.h - w * 0.24)
            words = self._set("instruction", face.instruction, 0.09, head.inset(0, w * 0.02), bold=False)
            self._print(words, head.centred(words.mask), face.name_inks.ink)
            self._frame(at := self._illustrate(room))
            self._tag_across(at.bottom - round(w * _TAG * 0.68))
            self._heading(foot.cut_top(w * 0.08 * bool(face.tag))[1].inset(w * 0.02, 0), centred=True)
        else:
            natural = room.w / aspect(face.picture) if face.picture else w
            head, room = room.cut_top(min(max(room.h - natural, w * _HEAD), w * _TALLEST_HEAD))
            if face.tag and room.h - natural > w * _TAG * 0.7:
                room = room._replace(h=room.h - round(w * _TAG * 0.7))
            self._frame(at := self._illustrate(room))
            self._heading(self._within_frame(head))
            self._tag_across(min(at.bottom - round(w * 0.03), self.inner.bottom - round(w * (_TAG + 0.01))))
            room = at
        if face.is_wild:
            x = w * (0.82 if self.is_mirrored else 0.18)
            self.over += wild_star(x, room.y + w * 0.15, w * 0.16)

    def _within_frame(self, head: _Area) -> _Area:
        w = self.width
        if self.printing.frame == "lights":
            self.under += lights(head.x + w * 0.05, head.y + w * 0.035, head.w - w * 0.1, w * 0.015)
            head = head.cut_top(w * 0.036)[1]
        is_enclosed = self.face.is_solid or self.printing.frame == "rule"
        return head.inset(
            w * (0.04 if is_enclosed else 0.015), w * (0.03 if self.printing.frame == "band" else 0.016)
        )

    def _illustrate(self, room: _Area) -> _Area:
        face, w = self.face, self.width
        if face.picture:
            art = scaled(face.picture, room.w, room.h)
            return self._show(art, room)
        panel = room.inset(w * 0.03, w * 0.03) if face.is_solid else room
        self.under += panel.rect(f'fill="{mix(WHITE, face.colour, 0.14)}"')
        if face.kind == "covered":
            self._show(tinted(icon_mask("covered", max(1, w // 2)), face.colour), panel)
        else:
            self.under += panel.inset(w * 0.04, w * 0.04).rect(_line(face.colour, w * 0.006))
            radius = min(w * 0.33, panel.h * 0.38)
            self.under += ornament(face.motif, w / 2, panel.y + panel.h / 2, radius, face.colour)
        return panel

    def _frame(self, picture: _Area) -> None:
        w, colour, ink = self.width, self.face.colour, self.printing.ink
        match self.printing.frame:
            case "":
                self.over += picture.rect(_line(colour, w * 0.016), w * 0.004)
            case "rule":
                self.over += self.inner.inset(-w * 0.026, -w * 0.026).rect(_line(ink, w * 0.016))
                self.over += self.inner.rect(_line(ink, w * 0.006)) + picture.rect(_line(ink, w * 0.006))
            case "soft":  # the stock, printed over the picture's corners
                grow = max(1, round(w * 0.022))
                corners = picture.inset(-grow, -grow)
                self.over += corners.rect(_line(self.printing.stock, 2 * grow), w * 0.08 + grow)
                self.over += picture.rect(_line(mix(colour, self.printing.stock, 0.3), w * 0.012), w * 0.08)

    def _heading(self, room: _Area, centred: bool = False) -> None:
        """The name, and under it the second line."""
        face, ink = self.face, self.face.name_inks.ink
        gap, lines = round(self.width * 0.016), []
        is_cramped = face.is_scan or self.width < _SMALLEST_INSTRUCTED
        if face.subtitle and not (face.is_wild and is_cramped):  # there the joker's tag says enough
            lower = room._replace(h=round(room.h * 0.4))
            is_bold = self.printing.lettering == "victorian"  # whose hairlines vanish at this size
            lines.append(self._set("subtitle", face.subtitle, 0.09, lower, is_bold, centred))
        upper = room._replace(h=room.h - sum(line.mask.height + gap for line in lines))
        lines.insert(0, self._name(upper, centred))
        y = room.y + (room.h + gap - sum(line.mask.height + gap for line in lines)) // 2
        for line in lines:
            spare = room.w - line.mask.width
            x = room.x + (spare // 2 if centred else spare if self.is_mirrored else 0)
            if face.is_solid and self.printing.lettering == "fairground" and line is lines[0]:
                drop = max(1, round(self.width * 0.009))
                self._print(line, room._replace(x=x + drop, y=y + drop), INK)
            self._print(line, room._replace(x=x, y=y), ink)
            y += line.mask.height + gap

    def _name(self, room: _Area, centred: bool) -> Lettered:
        """Under another card it keeps to the part that shows, if it is then still whole and easy to read."""
        name, w = self.face.name, self.width
        if self.is_overlapped and not centred:
            narrow = self._set(
                "name", name, 0.125, room._replace(w=round(w * _SHOWING) - room.x), centred=False
            )
            if narrow.size >= max(w * 0.085, _LEAST_NAME) and not narrow.is_broken:
                return narrow
        return self._set("name", name, 0.14, room, centred=centred)

    def _sign(self, area: _Area) -> None:
        """For a card that is too small to be lettered."""
        radius = self.width * 0.2
        self.over += information(area.x + area.w / 2, area.bottom - radius * 1.2, radius)

    def _tag_across(self, top: int) -> None:
        if self.face.tag:
            self._tag(self.inner.inset(self.width * 0.06, 0)._replace(y=top, h=round(self.width * _TAG)))

    def _tag(self, area: _Area) -> None:
        """The museum's is a label, small and square. The game's own are bold and round."""
        face, w, (ink, ground) = self.face, self.width, self.face.tag_inks
        if face.is_labelled:
            area = area.inset(0, w * 0.02)
            self.over += area.rect(f'fill="{ground}" stroke="{ink}" stroke-width="{w * 0.006}"')
            sign = area.x + (area.w - area.h * 0.6 if self.is_mirrored else area.h * 0.6)
            self.over += information(sign, area.y + area.h / 2, area.h * 0.34)
            room = area._replace(x=area.x + area.h * (not self.is_mirrored), w=area.w - area.h)
            room = room.inset(w * 0.02, w * 0.015)
            words = lettered(face.tag, "", w * 0.1, (room.w, room.h), bold=False, centred=True)
        else:
            edge = INK if face.is_wild else self.printing.stock
            self.over += area.rect(f'fill="{ground}" stroke="{edge}" stroke-width="{w * 0.012}"', area.h / 2)
            room = area.inset(w * 0.05, w * 0.022)
            words = self._set("name", face.tag, 0.125, room)
        self._print(words, room.centred(words.mask), ink)

    def _set(
        self, field: str, text: str, size: float, room: _Area, bold: bool = True, centred: bool = True
    ) -> Lettered:
        lettering, w = self.printing.lettering, self.width
        words = lettered(text, lettering, size * w, (room.w, room.h), bold=bold, centred=centred)
        if _is_too_long(field, text) and words.size < w * _LEAST_LEGIBLE:
            log.warning("“%s” is too long for its card", text, extra={"cut_off": text})
        return words

    def _print(self, words: Lettered, at: _Area, colour: str) -> None:
        self.words.append((tinted(words.mask, colour), at))

    def _show(self, art: pyvips.Image, room: _Area) -> _Area:
        self.art.append((art, at := room.centred(art)))
        return at

    def _stock(self, area: _Area, radius: float | None = None) -> None:
        radius = self.width * _CORNERS[self.printing.frame] if radius is None else radius
        self._shadow(area, radius)
        self.under += area.rect(f'fill="{self.printing.stock}"', radius)

    def _shadow(self, area: _Area, radius: float) -> None:
        unit = self.width / 100
        self.under += "".join(
            f'<rect x="{area.x - grow}" y="{area.y - grow + 1.4 * unit}" width="{area.w + 2 * grow}" '
            f'height="{area.h + 2 * grow}" rx="{radius + grow}" opacity=".09"/>'
            for grow in (0.5 * unit, 1.3 * unit, 2.2 * unit, 3.4 * unit)
        )


def _upright(picture: Path, width: int, height: int, fill: bool = False) -> pyvips.Image:
    """A back that was scanned on its side is stood up."""
    if aspect(picture) > 1:
        return scaled(picture, height, width, fill=fill).copy_memory().rot90()
    return scaled(picture, width, height, fill=fill)
