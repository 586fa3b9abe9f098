"""Notices that the visitor may have gone."""

from kiosk.visit.host import Host
from kiosk.visit.routes import ATTRACT, IDLE
from kiosk.visit.state import Visit
from kiosk.widgets.stage import Stage
from kiosk.widgets.text import Text

MORE_TIME = 5  # times as long
_READ_AT_A_GLANCE = 400  # characters
_READ_IN_A_SECOND = 8  # by a child


class Idle:
    def __init__(self, host: Host, stage: Stage) -> None:
        self._host, self._stage = host, stage
        self.stir()

    def stir(self) -> None:
        self._seconds = 0.0
        self._allowed, self._has_measured = self._host.exhibition.idle_seconds, False

    def advance(self, seconds: float) -> None:
        needs, voice = self._host.needs, self._host.voice
        # Scanning would talk for ever.
        is_listening = voice.is_playing_recording or (voice.is_speaking and not needs.scanning)
        if is_listening or self._stage.surfaces[-2].is_being_watched:
            return
        self._seconds += seconds / (MORE_TIME if needs.more_time or needs.scanning else 1)
        if self._seconds < self._allowed:
            return
        visit = self._host.visit
        if visit.route == ATTRACT:
            if visit.sound != Visit.sound:
                self._host.reset()
            self.stir()
        elif not self._has_measured:
            self._has_measured = True
            self._allowed += max(0, self._characters_shown() - _READ_AT_A_GLANCE) // _READ_IN_A_SECOND
        elif IDLE not in visit.sheets:
            self._host.open(IDLE)

    def _characters_shown(self) -> int:
        return sum(len(each.shown) for each in self._stage.surfaces[-2].walk() if isinstance(each, Text))
