"""The one control base, and the button made from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

from collection.design.colour import INK, PAPER
from kiosk.widgets.box import Box, Point
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import CAPTION, STRONG, Style, Theme

Action = Callable[[], object]
# A `main` control stays on every reflowed page, and an `aside` comes last. An `extra` is for fingers alone:
# it does nothing that another control does not. A `note` is said before all else.
Role = Literal["plain", "main", "tab", "aside", "paging", "extra", "note"]
RADIUS = 14
_NARROW = 160  # a narrower button has its icon above its name


class Control(Layer):
    """Acts on release. `key` never changes with the language; `name` is what it would be called aloud.

    Controls take their place in the focus order as they are added.
    """

    role: Role = "plain"
    detail = ""  # shown and said after the name
    description = ""  # only said
    icon_name = ""
    is_chosen = is_suggested = False

    def __init__(self, theme: Theme, key: str, name: str, box: Box, action: Action) -> None:
        super().__init__(theme)
        self.key, self.name, self.box, self.action = key, name, box, action
        self._shade: Layer | None = None

    def mark(
        self,
        role: Role = "plain",
        *,
        detail: str = "",
        chosen: bool = False,
        suggested: bool = False,
        figure: Figure | None = None,
    ) -> Self:
        """Tell speech, the keypad and reflowed pages what a glance would tell."""
        self.role, self.detail, self.figure = role, detail, figure
        self.is_chosen, self.is_suggested = chosen, suggested
        return self

    @property
    def area(self) -> Box:
        return self.on_screen(self.box)

    def holds(self, point: Point) -> bool:
        """On a small screen, a control answers a little beyond its edge."""
        area, least = self.area, self.theme.target
        return area.centred(max(area.w, least), max(area.h, least)).holds(point)

    def press(self, finger: int, point: Point) -> None:
        if self._shade is None:
            self._shade = self.add(Layer(self.theme))
            self._shade.panel(self.box, INK, RADIUS, alpha=0.18)

    def drag(self, finger: int, point: Point) -> None:
        if not self.holds(point):
            self.abandon(finger)

    def release(self, finger: int, point: Point) -> bool:
        """Whether the touch has been used."""
        self.abandon(finger)
        if self.holds(point):
            self.action()
        return self.holds(point)

    def adopt(self, finger: int, start: Point) -> None:
        """Take over a finger that landed on this control's predecessor."""

    def abandon(self, finger: int) -> None:
        """The finger has gone, or no longer counts."""
        if self._shade is not None:
            self.remove(self._shade)
            self._shade = None


@dataclass(frozen=True)
class Look:
    ink: str
    fill: str | None = None
    outlined: bool = False


OUTLINED = Look(INK, outlined=True)
PLAIN = Look(INK)
CHOSEN = Look(PAPER, INK)
ON_DARK = Look(PAPER, outlined=True)


def filled(colour: str) -> Look:
    return Look(PAPER, colour)


class Button(Control):
    def __init__(
        self,
        theme: Theme,
        key: str,
        name: str,
        box: Box,
        action: Action,
        look: Look = OUTLINED,
        icon: str = "",
        style: Style | None = STRONG,
    ) -> None:
        """With no `style`, only the icon shows."""
        super().__init__(theme, key, name, box, action)
        self.icon_name = icon
        if look.fill:
            self.panel(box, look.fill, RADIUS)
        if look.outlined:
            self.panel(box, look.ink, RADIUS, line=2)
        if style is None:
            side = min(box.w, box.h) / 2
            self.icon(icon, box.centred(side, side), look.ink)
            return
        room = box.inset(max(12, style.size - 24), 3)
        if icon and box.w < _NARROW:
            top, room = box.inset(4, 3).centred(h=76).cut_top(42)
            self.icon(icon, top.centred(36, 36), look.ink)
            style = CAPTION
        elif icon:
            side, gap = style.size * 1.25, style.size * 0.42
            words = room.cut_start(side, gap)[1]
            lines = set_lines(theme, name, style, words.w, words.h, centred=True)
            spare = words.w - lines.w if lines.fits else 0
            self.icon(icon, room.cut_start(side)[0].centred(h=side).moved(spare / 2, 0), look.ink)
            room = words
        self.text(name, style, room, look.ink, "centre", "centre")
