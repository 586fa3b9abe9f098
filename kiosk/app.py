"""The kiosk in its window: touches in, frames out."""

import logging
import time
from collections.abc import Callable
from datetime import date
from typing import Any

from kivy.clock import Clock

from collection.dates import days
from collection.releases.reader import Release
from collection.releases.view import ExhibitionView
from kiosk.access.focus import Focus
from kiosk.access.narrator import Narrator
from kiosk.devices.fingers import Fingers, Phase
from kiosk.devices.keypad import Keypad, Keys
from kiosk.devices.window import redraw
from kiosk.render.fonts import offered_languages
from kiosk.render.textures import Textures
from kiosk.screens.bar import Bar, EmptyBar
from kiosk.screens.invitation import Invitation
from kiosk.visit.host import Host
from kiosk.visit.idle import Idle
from kiosk.visit.routes import ATTRACT, Route
from kiosk.visit.screen import Screen
from kiosk.visit.watcher import Watcher
from kiosk.widgets.bare import mount
from kiosk.widgets.stage import Stage, Surface

log = logging.getLogger(__name__)


class Kiosk:
    def __init__(
        self,
        window: Any,
        release: Release,
        language: str | None,
        *,
        table_top: bool = False,
        inches: float = 24,
        keypad: Keypad | None = None,
        size: tuple[int, int] | None = None,
        textures: Textures | None = None,
        today: Callable[[], date] | None = None,
        view: ExhibitionView | None = None,
    ) -> None:
        """A kiosk that is never drawn can be laid out at a `size` that is not its window's.

        Kiosks that follow one another can share `textures`, and a `view` of the release.
        """
        self.window, self.release = window, release
        self._today = today or (lambda: days.today())
        view, languages = view or ExhibitionView(release, day=self._today()), offered_languages(release)
        self.host = Host(view, languages, language, size or tuple(window.size), table_top, inches)
        self.host.textures = textures or self.host.textures
        self.watchers: list[Watcher] = []
        self.added_screens: dict[str, Callable[[Host, Route], Screen]] = {}  # by the name of their route
        self.stage = Stage()
        self.screen: Screen = Invitation(self.host)
        self._idle = Idle(self.host, self.stage)
        self._fingers = Fingers.of(window)
        self._fingers.listener, self._fingers.key_listener = self._touch, self._key
        keypad = keypad or Keypad()
        self._keys = Keys(keypad)
        self.focus = Focus(self.host, self.stage, keypad.scan_seconds)
        self._narrator = Narrator(self.host, self.stage, self.focus)
        self._advanced_at = time.monotonic()
        self._mount = mount(window, self.stage)
        window.bind(on_resize=self._resize)
        # Enough for a first frame. The first step adds the bar's buttons and the game that plays itself.
        self.stage.show([self.screen, EmptyBar(self.host)])

    def take_up(self, release: Release) -> None:
        self.release = release
        self.host.take_up(ExhibitionView(release, day=self._today()), offered_languages(release))

    def frame(self, seconds: float) -> None:
        self.step(seconds)
        self.draw()

    def step(self, seconds: float) -> None:
        """Take input, then let time pass."""
        self.window.mainloop()
        self._safely(self._advance, seconds)
        Clock.tick()
        Clock.tick_draw()

    def draw(self) -> bool:
        return redraw(self.window)

    @property
    def seconds_to_spare(self) -> float:
        """How long a picture that is not changing can do without a step."""
        host = self.host
        is_playing = host.playback and (host.playback.is_playing or host.playback.is_loading)
        if host.textures.busy or host.voice.is_speaking or is_playing or host.needs.scanning:
            return 0
        return self.stage.surfaces[-2].seconds_to_spare

    def close(self) -> None:
        self._fingers.listener = self._fingers.key_listener = None
        self.window.unbind(on_resize=self._resize)
        self.window.remove_widget(self._mount)
        self.host.textures.close()
        self.host.voice.close()
        self.host.end_playback()
        for watcher in self.watchers:
            watcher.close()

    def _touch(self, phase: Phase, finger: int, x: float, y: float) -> None:
        self._idle.stir()
        if phase == "down":
            self.host.interrupt()
            self.focus.finger_landed()
        self.host.touch_delay = self._fingers.landed_at - self._advanced_at
        self._safely(self.stage.touch, phase, finger, x, y)
        for watcher in self.watchers:
            self._safely(watcher.touched, phase, finger, x, y)
        self._safely(self._rebuild)

    def _key(self, code: int) -> None:
        if (key := self._keys.pressed(code)) and self.host.visit.route.name != "staff":
            self._idle.stir()
            self.host.interrupt()
            self.host.touch_delay = 0
            if key not in ("choose", "switch") and self.host.voice.is_playing_recording:
                self.host.voice.end_recording()  # or the keys would move in silence
            elif key == "repeat":
                self.host.repeat()
            self._safely(self.focus.press, key)
            for watcher in self.watchers:
                self._safely(watcher.keyed)
            self._safely(self._rebuild)

    def _resize(self, _: object, *__: int) -> None:
        if self.host.size != tuple(self.window.size):
            self.host.size = tuple(self.window.size)
            self.host.redraw()

    def _advance(self, seconds: float) -> None:
        self._advanced_at = time.monotonic()
        if self.host.turn_to(self._today()):
            self.stage.forget_touches()
            self._rebuild()  # before the old screen can move on
        self.host.textures.deliver()
        self.stage.advance(seconds)
        self._idle.advance(seconds)
        self._keys.advance(seconds)
        self.host.voice.advance(seconds, self.host.volume)
        for watcher in self.watchers:
            watcher.advance(seconds)
        self._rebuild(seconds)

    @property
    def is_between_visitors(self) -> bool:
        return self.host.visit.route == ATTRACT and not self.host.visit.sheets

    def _rebuild(self, seconds: float = 0) -> None:
        if self.host.overlays_are_stale:
            self.host.mind_playback()
            self._show()
        top = self.stage.surfaces[-2]
        assert isinstance(top, Screen)
        top.catch_up()
        if self.focus.is_shown and not self.host.needs.keypad:
            self.focus.forget()  # its visit is over
        self.focus.catch_up(seconds)
        self._narrator.catch_up(top)

    def _show(self) -> None:
        host = self.host
        from kiosk.screens.router import build  # every screen and table, so not before the first frame

        while host.screen_is_stale:
            host.screen_is_stale = False
            self.screen = self.added_screens.get(host.visit.route.name, build)(host, host.visit.route)
        host.overlays_are_stale = False
        sheets: list[Surface] = [build(host, sheet) for sheet in host.visit.sheets[-1:]]
        self.stage.show([self.screen, *sheets, Bar(host)])
        for watcher in self.watchers:
            watcher.shown()

    def _safely(self, action: Callable[..., None], *arguments: object) -> None:
        try:
            action(*arguments)
        except Exception:
            log.exception("The %s screen failed, so the kiosk is starting again", self.host.visit.route.name)
            self._recover()

    def _recover(self) -> None:
        was_attracting = self.host.visit.route == ATTRACT
        self.stage.forget_touches()
        self.host.reset()
        if was_attracting:
            # Its game is what failed: do without it, or the same fault would come back on every frame.
            self.screen, self.host.screen_is_stale = Invitation(self.host), False
            self._rebuild()
        else:
            self._safely(self._rebuild)
