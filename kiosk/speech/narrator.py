"""Decides what is said: each new page, what happens at the table, and the control that has the focus."""

from kiosk.access.focus import Focus
from kiosk.access.outline import details_of
from kiosk.host import Host
from kiosk.screens.screen import Screen
from kiosk.speech.voice import SLOW_PACE, USUAL_PACE
from kiosk.widgets.control import Control


class Narrator:
    def __init__(self, host: Host, focus: Focus) -> None:
        self._host, self._focus = host, focus
        self._place: object = None
        self._page: object = None
        self._named: object = None
        self._has_explained = False

    def catch_up(self, screen: Screen) -> None:
        host, needs = self._host, self._host.needs
        place = host.visit.language, (host.visit.sheets or host.visit.trail)[-1]
        if place != self._place:
            self._place = place
            host.voice.end_recording()
        news, host.news = host.news, []
        if not needs.read_aloud or host.voice.is_playing_recording:
            self._has_explained &= needs.keypad
            self._page = (place, screen.page) if needs.read_aloud else None
            return
        lines = news
        if host.wants_repeat or (place, screen.page) != self._page:
            host.wants_repeat, self._page, self._named = False, (place, screen.page), None
            host.voice.hush()
            lines = [*self._explanation(), *screen.spoken()]
        if (control := self._focus.control) and not screen.is_being_watched:
            name = self._name(control)
            if (self._focus.moves, name) != self._named:
                self._named = self._focus.moves, name
                lines += name
        host.voice.speak(lines, host.visit.language, SLOW_PACE if needs.more_time else USUAL_PACE)

    def _explanation(self) -> list[str]:
        needs, say = self._host.needs, self._host.words.say
        if self._has_explained or not needs.keypad or needs.scanning:
            return []
        self._has_explained = True
        return [
            say("The left and right keys move between buttons, and the middle key chooses one."),
            say("The up key stops the voice, or reads the page again."),
            say("The down key goes to the menu, where you can change the language and the volume."),
        ]

    def _name(self, control: Control) -> list[str]:
        chosen = [self._host.words.say("Chosen")] if control.is_chosen and not control.detail else []
        return [control.name, *chosen, *details_of(control), control.description]
