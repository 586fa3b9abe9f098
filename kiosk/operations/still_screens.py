"""What the window shows when there is no exhibition in it."""

import math
from datetime import date
from typing import Any

from kivy.clock import Clock

from collection.design.colour import INK, PAPER, QUIET, deepened
from collection.interface.words import SOURCE, Words, words_in
from collection.paths import bundled
from collection.releases.languages import words_for
from collection.releases.view import ExhibitionView
from kiosk.devices.display import switch_display
from kiosk.devices.fingers import Fingers, Listener, Phase
from kiosk.devices.window import redraw
from kiosk.operations.diary import Notice
from kiosk.render.fonts import offered_languages
from kiosk.render.textures import Textures
from kiosk.screens.branding import LOGO_GROUND, title_style
from kiosk.visit.exhibit import media
from kiosk.visit.watcher import Watcher
from kiosk.widgets.bare import mount
from kiosk.widgets.layer import Layer
from kiosk.widgets.needs import Needs
from kiosk.widgets.stage import Stage
from kiosk.widgets.theme import BODY, HEADING, LEAD, MARGIN, Theme

_SECONDS_BETWEEN_SWITCHINGS = 60
_LINE = 64
_MOST_LINES = 13  # of a notice, each in a language


class Overlay(Watcher):
    """Something that hears the touches on a still screen, and may then cover it."""

    stage: Stage

    @property
    def is_shown(self) -> bool:
        return bool(self.stage.surfaces)


class Still:
    """Blank paper, which is all that shows while a release is being chosen."""

    _typeface = ""

    def __init__(self, window: Any, touched: Listener) -> None:
        self._window, self._heard = window, touched
        self.overlay: Overlay | None = None
        self._textures = Textures(budget=20_000_000)
        self.layer = self._drawn()
        self._fingers = Fingers.of(window)
        self._fingers.listener = self._touch
        self._fingers.key_listener = lambda code: touched("down", code, 0, 0)

    def lay_over(self, overlay: Overlay) -> None:
        self.overlay = overlay
        self._mount.canvas.add(overlay.stage.canvas)

    def step(self, seconds: float) -> None:
        self._window.mainloop()
        if self.layer.theme.size != tuple(self._window.size):
            self._window.remove_widget(self._mount)
            self._mount.canvas.clear()
            self.layer = self._drawn()
            if self.overlay:
                self.lay_over(self.overlay)
        if self.overlay:
            self.overlay.advance(seconds)
        self._textures.deliver()
        Clock.tick()
        Clock.tick_draw()

    def draw(self) -> bool:
        return redraw(self._window)

    @property
    def seconds_to_spare(self) -> float:
        return 0 if self._textures.busy else math.inf

    def close(self) -> None:
        self._fingers.listener = self._fingers.key_listener = None
        self._window.remove_widget(self._mount)
        self._textures.close()
        if self.overlay:
            self.overlay.close()

    def _touch(self, phase: Phase, finger: int, x: float, y: float) -> None:
        self._heard(phase, finger, x, y)
        if self.overlay:
            self.overlay.touched(phase, finger, x, y)

    def _drawn(self) -> Layer:
        size = tuple(self._window.size)
        layer = Layer(Theme(size, words_in(SOURCE), self._typeface, self._textures, Needs(), inches=24))
        self._paint(layer)
        self._mount = mount(self._window, layer)
        return layer

    def _paint(self, layer: Layer) -> None:
        layer.panel(layer.theme.screen, PAPER)


class OutOfService(Still):
    def _paint(self, layer: Layer) -> None:
        super()._paint(layer)
        first, *others = _apologies()
        room = layer.theme.screen.inset(MARGIN)
        height = 110 + _LINE * len(others)
        if layer.theme.portrait or not others:
            picture, words = room.centred(h=min(room.h, 700 + height)).cut_top(640, 60)
        else:
            picture, words = room.centred(w=min(room.w, 1720)).cut_start(680, 60)
        layer.picture(bundled("assets") / "icons" / "resting.svg", picture)
        heading, rest = words.centred(h=min(words.h, height)).cut_top(90, 20)
        layer.text(first, HEADING, heading, INK, "centre", "centre")
        for line, box in zip(others, rest.rows(len(others)), strict=True):
            layer.text(line, LEAD, box, QUIET, "centre", "centre")


class Closed(Still):
    """A poster that says when the exhibition opens, or that it has closed, in each of its languages."""

    def __init__(self, window: Any, touched: Listener, notice: Notice) -> None:
        self.notice, view = notice, ExhibitionView(notice.release)
        languages = offered_languages(notice.release)
        self._exhibition = view.exhibition(languages[0])
        self._typeface, self._logo = self._exhibition.typeface, media(view, self._exhibition.logo)
        lines = (_closure(words_for(view, code), notice.opens) for code in languages)
        said_in: dict[str, str] = {}  # a language with no translation would only repeat the English
        for code, line in zip(languages, lines, strict=True):
            said_in.setdefault(getattr(line, "language", code), line)
        self._lines = list(said_in.values())[:_MOST_LINES]
        super().__init__(window, touched)

    def _paint(self, layer: Layer) -> None:
        theme, accent, title = layer.theme, deepened(self._exhibition.colours.accent), self._exhibition.title
        first, *others = self._lines
        across = 1 if theme.portrait or len(others) < 4 else 2
        below = _LINE * math.ceil(len(others) / across)
        most = theme.screen.inset(MARGIN + 16)
        most = most.centred(w=min(most.w, 1600)).inset(80, 72)
        above, line = 150 * bool(self._logo), layer.height_of(first, HEADING, most.w)
        rest = above + 88 + line + (below and below + 28)
        style = title_style(layer, title, most.cut_bottom(rest)[1])
        heading = min(layer.height_of(title, style, most.w), most.h - rest)
        room = most.centred(h=heading + rest)
        layer.panel(theme.screen, accent)
        layer.panel(room.inset(-80, -72), PAPER, 22)
        layer.panel(room.inset(-60, -52), accent, 10, line=2)
        if self._logo:
            plate = room.cut_top(120)[0].centred(w=220)
            layer.panel(plate, LOGO_GROUND, 10)
            layer.picture(self._logo, plate.inset(12))
        box, room = room.cut_top(above)[1].cut_top(heading, 40)
        layer.text(title, style, box, accent, "centre", "centre")
        rule, room = room.cut_top(6, 42)
        layer.panel(rule.centred(w=140), accent)
        box, room = room.cut_top(line, 28)
        layer.text(first, HEADING, box, INK, "centre", "centre")
        for n, row in enumerate(room.rows(below // _LINE)):
            some = others[n * across : (n + 1) * across]
            for each, cell in zip(some, row.columns(len(some), 24), strict=True):
                layer.text(each, BODY, cell, QUIET, "centre", "centre")


def _closure(words: Words, opens: date | None) -> str:
    if opens:
        return words.say("This exhibition opens on {day}.", day=words.day(opens))
    return words.say("This exhibition has closed.")


class Asleep(Still):
    _until_switching = 0.0

    def step(self, seconds: float) -> None:
        self._until_switching -= seconds
        if self._until_switching <= 0:  # again and again, since a nudged mouse or key switches it on
            self._until_switching = _SECONDS_BETWEEN_SWITCHINGS
            switch_display(on=False)
        super().step(seconds)

    def close(self) -> None:
        switch_display(on=True)
        super().close()

    def _paint(self, layer: Layer) -> None:
        layer.panel(layer.theme.screen, "#000000")


def _apologies() -> list[str]:
    languages = [SOURCE, *sorted(file.stem for file in bundled("locales").glob("*.po"))]
    lines = (words_in(code).say("This screen is resting. Please come back later.") for code in languages)
    return list(dict.fromkeys(lines))
