"""The player for a film or a recording. It lays itself out for large text and low reach, as a table does."""

from dataclasses import replace
from functools import partial

from collection.design.colour import GOLD, INK, PAPER
from collection.model.blocks import FilmBlock, RecordingBlock
from collection.subtitles import clock
from kiosk.render import images
from kiosk.render.colour import DIM
from kiosk.screens.blocks.block_sheet import BlockSheet
from kiosk.screens.blocks.transcript import Played, timed_words
from kiosk.visit.exhibit import media
from kiosk.visit.routes import Route
from kiosk.widgets.box import Box, Point
from kiosk.widgets.captions import FollowingTranscript, Subtitles
from kiosk.widgets.control import ON_DARK, Action, Button, Look
from kiosk.widgets.film import Film
from kiosk.widgets.layer import Layer
from kiosk.widgets.seek_bar import SeekBar
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import BUTTON, HEADING, SMALL, STRONG

_GAP, _LABELLED = 16, 290  # the width of a button with words on it
_GOLDEN, _CHOSEN = Look(INK, GOLD), Look(INK, PAPER)
_UNDER_SPEECH = 0.5  # of the volume, while the kiosk names a button


class PlayerSheet(BlockSheet[Played]):
    def draw(self) -> None:
        theme, block = self.theme, self.block
        self.flood(INK)
        self._film: Film | None = None
        self._captions: Subtitles | FollowingTranscript | None = None
        self._picture = Box(0, 0, 0, 0)
        self._cues, self._language = timed_words(self, block)
        path = media(self.host.view, block.file)
        self._playback = path and self.host.playback_of(
            self.route, path, is_film=isinstance(block, FilmBlock)
        )
        room = self.place.box.cut_bottom(theme.bar.h - (theme.screen.h - theme.room.h))[1].inset(32, 20)
        self._h = max(BUTTON, theme.button_height)
        is_stacked = room.h > room.w
        self._buttons, room = room.cut_bottom(2 * self._h + _GAP if is_stacked else self._h, 8)
        bar, room = room.cut_bottom(max(theme.target, theme.enlarged(SMALL).size * 1.5), 8)
        heading = theme.enlarged(HEADING)
        head: Box | None
        if isinstance(block, FilmBlock) and not (is_stacked or theme.needs.reflow):
            # Among the buttons, which leaves more room for the film.
            head = self._buttons.cut_start(4 * self._h + 4 * _GAP)[1].cut_end(
                self._h + 2 * _LABELLED + 4 * _GAP
            )[1]
            heading = replace(heading, size=40, leading=1)
        elif isinstance(block, FilmBlock) and not is_stacked and theme.needs.text_size > 1:
            head = None  # large text leaves the film little enough room, so its title is only said
        else:
            head, room = room.cut_top(heading.size * 1.5, 8)
        if head:
            self.text(self.title, heading, head, PAPER, down="centre")
        else:
            self.add(Layer(theme)).sentence = self.title
        self._room = room
        if path and isinstance(block, FilmBlock):
            self._draw_film(room, images.aspect(path))
        elif isinstance(block, RecordingBlock):
            self._draw_recording(room, block)
        self._draw_bar(bar)
        self._changing = self.add(Layer(theme))
        self._state: object = None
        self.catch_up()

    @property
    def is_being_watched(self) -> bool:
        return bool(self._playback and self._playback.is_playing)

    def spoken(self) -> list[str]:
        """Nothing is said over the film."""
        return [] if self.is_being_watched else super().spoken()

    def advance(self, seconds: float) -> None:
        host = self.host
        if self._playback:
            is_heard = host.visit.sound or host.needs.read_aloud  # speech takes the place of the Sound button
            volume = host.volume * (_UNDER_SPEECH if host.voice.is_speaking else 1)
            self._playback.advance(seconds, volume if is_heard else 0)

    def catch_up(self) -> None:
        playback, visit = self._playback, self.host.visit
        position, length = (playback.position, playback.length) if playback else (0, 0)
        if (
            playback
            and playback.picture
            and playback.is_playing
            and abs(position - playback.picture.time) < 0.1
        ):
            position = playback.picture.time  # so that nothing asks for a drawing between two pictures
        self._bar.show(position / length if length else 0)
        self._show_times(position if self._bar.held is None else self._bar.held * length, length)
        if self._film and playback:
            self._film.show(playback.picture)
        has_failed = not playback or playback.has_failed
        if self._captions:
            self._captions.show(None if self._film and (has_failed or not visit.subtitles) else position)
        state = self.is_being_watched, bool(playback and playback.has_ended), has_failed, visit.subtitles
        if state != self._state:
            self._state = state
            self._draw_buttons(*state)

    def touched(self, point: Point) -> None:
        if self._picture.holds(point):
            self._switch()

    def _draw_film(self, room: Box, aspect: float) -> None:
        lines = self.theme.enlarged(STRONG).size * 7
        is_below = room.h - room.w / aspect > lines  # then the subtitles need not hide any of the picture
        if is_below:
            self._picture, words = room.centred(h=room.w / aspect + lines).cut_top(room.w / aspect, 32)
        else:
            self._picture, words = room.fitted(aspect), room.inset(0, 32)
        self._film = self.add(Film(self.theme, self._picture))
        subtitles = Subtitles(self.theme, self._cues, self._language, words, "start" if is_below else "end")
        self._captions = self.add(subtitles)

    def _draw_recording(self, room: Box, block: RecordingBlock) -> None:
        theme, room = self.theme, room.inset(24, 16)
        if not self._cues:
            speaker = room
        elif room.w > room.h and not theme.needs.text_size > 1:
            speaker, room = room.cut_start(460, 64)
        elif room.w > room.h:
            speaker, room = room.cut_top(theme.enlarged(STRONG).size * 1.5 if block.speaker else 0, _GAP)
            self.write(block.speaker, theme.enlarged(STRONG), speaker, GOLD)
        else:
            speaker, room = room.cut_top(400, 32)
        if speaker.h >= 300:
            side = min(260, speaker.h / 2)
            emblem, name = speaker.centred(h=min(speaker.h, side + 220)).cut_top(side, 28)
            self.panel(emblem.centred(w=side), self.accent, side / 2)
            self.panel(emblem.centred(w=side), GOLD, side / 2, line=4)
            self.icon("sound", emblem.centred(side / 2, side / 2), PAPER)
            self.write(block.speaker, theme.enlarged(HEADING), name, GOLD, align="centre")
        if self._cues:
            self._captions = self.add(FollowingTranscript(theme, self._cues, self._language, room))

    def _draw_bar(self, box: Box) -> None:
        widest = "8:88:88" if self._playback and self._playback.length >= 3600 else "88:88"
        w = set_lines(self.theme, widest, self.theme.enlarged(SMALL), 999).w + 12
        self._done_at, box = box.cut_start(w, 8)
        self._length_at, box = box.cut_end(w, 8)
        self._bar = self.add(SeekBar(self.theme, self.words.say("Move to another part"), box, self._seek))
        self._times, self._shown_times = self.add(Layer(self.theme)), ("", "")

    def _show_times(self, position: float, length: float) -> None:
        if (
            times := (clock(position if position < length else round(length)), clock(round(length)))
        ) != self._shown_times:
            self._shown_times, style = times, self.theme.enlarged(SMALL)
            self._times.wipe()
            self._times.text(times[0], style, self._done_at, PAPER, "start", "centre")
            self._times.text(times[1], style, self._length_at, DIM, "end", "centre")
            self._times.sentence = self.words.say("{page} of {pages}", page=times[0], pages=times[1])

    def _draw_buttons(self, is_playing: bool, has_ended: bool, has_failed: bool, has_subtitles: bool) -> None:
        layer, theme, say, count, h = self._changing, self.theme, self.words.say, self.words.count, self._h
        layer.wipe()

        def button(key: str, name: str, box: Box, action: Action, icon: str, look: Look = ON_DARK) -> Button:
            style = theme.enlarged(STRONG) if box.w > 2 * h else None
            return layer.add(Button(theme, key, name, box, action, look, icon, style))

        if has_failed:
            layer.panel(notice := self._room.centred(min(self._room.w, 1000), 280), PAPER, 22)
            layer.text(
                say("Sorry, this cannot be played just now."),
                theme.enlarged(STRONG),
                notice.inset(24),
                INK,
                "centre",
                "centre",
            )
        elif self._film and not is_playing and theme.needs.text_size == 1:  # or it would hide subtitles
            layer.panel(badge := self._picture.centred(140, 140), GOLD, 70)
            layer.icon("again" if has_ended else "play", badge.inset(34), INK)
        row, second = self._buttons.cut_top(h, _GAP)
        start = say("Watch the film") if self._film else say("Listen")
        name, icon = (say("Pause"), "pause") if is_playing else (start, "again" if has_ended else "play")
        box, row = row.cut_start(2 * h, _GAP)
        button("pause", name, box, self._switch, icon, _GOLDEN).mark(suggested=True)
        skip = _skip(self._playback.length if self._playback else 0)
        for key, name, seconds, icon in (
            ("rewind", count("Back {n} second", "Back {n} seconds", skip), -skip, "rewind"),
            ("skip", count("Forward {n} second", "Forward {n} seconds", skip), skip, "hurry"),
        ):
            box, row = row.cut_start(h, _GAP)
            button(key, name, box, partial(self._move, seconds), icon)
        close, row = row.cut_end(h, _GAP)
        pair = (
            second
            if second.h > 0
            else row.cut_end(min(row.w, 2 * _LABELLED * theme.needs.text_size + _GAP))[0]
        )
        first, last = pair.columns(2, _GAP)
        if self._film and self._cues:
            look, state = (_CHOSEN, say("On")) if has_subtitles else (ON_DARK, say("Off"))
            button("subtitles", say("Subtitles"), first, self._switch_subtitles, "subtitles", look).mark(
                detail=state
            )
        if self._cues or (isinstance(self.block, FilmBlock) and self.block.transcript):
            button("transcript", say("Transcript"), last, self._open_transcript, "book")
        button("close", say("Close"), close, self.host.close, "close").mark("main")

    def _switch(self) -> None:
        if playback := self._playback:
            (playback.pause if playback.is_playing else playback.play)()

    def _seek(self, share: float) -> None:
        if self._playback:
            self._playback.seek(share * self._playback.length)

    def _move(self, seconds: float) -> None:
        if self._playback:
            self._playback.seek(self._playback.position + seconds)

    def _switch_subtitles(self) -> None:
        self.host.visit.subtitles = not self.host.visit.subtitles

    def _open_transcript(self) -> None:
        if playback := self._playback:
            playback.pause()
        at = int(playback.position * 1000) if playback and not playback.has_ended else 0
        self.host.open(Route("block", self.route.record, f"{self.route.detail}{at}"))


def _skip(length: float) -> int:
    """Longer in a long recording, because a keypad has no other way to move through it."""
    return 10 if length <= 600 else 30 if length <= 1800 else 60
