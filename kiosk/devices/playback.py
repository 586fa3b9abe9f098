"""Plays a film or a recording. Threads decode a little ahead, and the pictures follow the sound."""

import logging
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Condition, Thread
from typing import Any

from collection import playable
from kiosk.devices.mixer import Feed, mixer

log = logging.getLogger(__name__)

_PICTURES_AHEAD, _SOUNDS_AHEAD = 4, 100  # a sound lasts about a fortieth of a second
_FED_AHEAD, _LATE, _LOST = 0.5, 0.1, 2.0  # seconds

Timed = tuple[float, Any]  # when it is due, and a picture or some samples


class _Ahead:
    """Keeps a few of a generator's items ready. It gives None for one that is not wanted."""

    def __init__(self, make: Callable[["_Ahead"], Generator[Timed | None, None, None]], most: int) -> None:
        self.ready: deque[Timed] = deque()
        self.is_finished = self.has_failed = self._is_stopped = False
        self._room = Condition()
        Thread(target=self._fill, args=(make, most), name="playback", daemon=True).start()

    @property
    def is_behind(self) -> bool:
        return not (self.ready or self.is_finished)

    def due(self, until: float) -> list[Timed]:
        taken = []
        with self._room:
            while self.ready and self.ready[0][0] <= until:
                taken.append(self.ready.popleft())
                self._room.notify()
        return taken

    def stop(self) -> None:
        with self._room:
            self._is_stopped = True
            self.ready.clear()
            self._room.notify()

    def _fill(self, make: Callable[["_Ahead"], Generator[Timed | None, None, None]], most: int) -> None:
        try:
            with closing(make(self)) as items:
                for item in items:
                    with self._room:
                        self._room.wait_for(lambda: self._is_stopped or len(self.ready) < most)
                        if self._is_stopped:
                            return
                        if item:
                            self.ready.append(item)
        except Exception:
            log.exception("A film or a recording cannot be played")
            self.has_failed = True
        finally:
            self.is_finished = True


class Playback:
    """It keeps time by `advance`, so it also plays with no sound device, or with one that hangs."""

    def __init__(self, path: Path, *, is_film: bool) -> None:
        self._path, self.is_film = path, is_film
        self.length = playable.length(path)
        self.is_playing = False
        self.picture: Any = None  # the frame to show, in planes of Y, U and V
        self._feed: Feed | None = mixer().feed()
        self._readers: list[_Ahead] = []
        self.seek(0)

    @property
    def has_ended(self) -> bool:
        return 0 < self.length <= self.position

    @property
    def has_failed(self) -> bool:
        return any(each.has_failed for each in self._readers)

    @property
    def is_loading(self) -> bool:
        return (self._is_starting or self.is_playing) and any(each.is_behind for each in self._readers)

    def play(self) -> None:
        if self.has_ended or self.has_failed:
            self.seek(0)
        self.is_playing = True

    def pause(self) -> None:
        self.is_playing = False
        self.hold()

    def hold(self) -> None:
        """Be silent until the next `advance`."""
        if self._feed:
            self._feed.pause()

    def seek(self, position: float) -> None:
        self._stop_reading()
        self.position = self._fed_until = start = max(0, min(position, self.length))
        self._is_starting = True
        self._readers = [_Ahead(partial(self._sounds, start), _SOUNDS_AHEAD)]
        if self.is_film:
            self._readers.append(_Ahead(partial(self._pictures, start), _PICTURES_AHEAD))

    def advance(self, seconds: float, volume: float) -> None:
        if self._is_starting:
            if self.is_loading:
                return
            self._is_starting, seconds = False, 0
            if self.is_film and self._readers[1].ready:
                self.picture = self._readers[1].ready[0][1]
        if not self.is_playing:
            return
        self.position = min(self.length, self.position + self._in_step(seconds))
        if self.has_ended or self.has_failed:
            self.pause()
            return
        self._sound(volume)
        if self.is_film and (due := self._readers[1].due(self.position)):
            shown_at, self.picture = due[-1]
            if shown_at < self.position - _LOST:
                self.seek(self.position)

    def close(self) -> None:
        self.pause()
        self._stop_reading()
        if self._feed:
            self._feed.close()
        self._feed = self.picture = None

    def _in_step(self, seconds: float) -> float:
        """The time to let pass. What has been heard is known only roughly, so ease towards it."""
        if not (self._feed and (waiting := self._feed.seconds_waiting)):
            return seconds
        ahead = self._fed_until - waiting - self._feed.delay - (self.position + seconds)
        if ahead < -_FED_AHEAD:  # the device has stalled
            self._feed.clear()
            return seconds
        return seconds + (ahead if ahead > _LATE else max(ahead, -seconds) / 10)

    def _sound(self, volume: float) -> None:
        due, feed = self._readers[0].due(self.position + _FED_AHEAD), self._feed
        if feed is None:
            return
        for at, samples in due:
            if not feed.seconds_waiting:  # it starts afresh, so it must start from the present
                if at < self.position - _LATE:
                    continue
                feed.put(bytes(4 * round(Feed.RATE * max(0, at - self.position))), 0)
            self._fed_until = at + feed.put(samples, volume)
        feed.play()

    def _stop_reading(self) -> None:
        for each in self._readers:
            each.stop()
        self._readers = []
        if self._feed:
            self._feed.clear()

    def _frames(self, kind: str, start: float) -> Generator[Any, None, None]:
        import av  # slow to import and large, and most visits never need it

        # Without fastseek, FFmpeg reads an MP3 from its start to find a place in it.
        with av.open(str(self._path), options={"fflags": "+fastseek"}) as container:
            self.length = self.length or (container.duration or 0) / 1e6
            if not (wanted := [each for each in container.streams if each.type == kind][:1]):
                return
            for each in container.streams:
                if each is not wanted[0]:
                    each.discard = av.stream.Discard.all
            if kind == "video":
                container.streams.video[0].thread_type = "AUTO"
            if start and (time_base := wanted[0].time_base):
                container.seek(int(start / time_base), stream=wanted[0])
            for packet in container.demux(wanted):
                yield from packet.decode()

    def _pictures(self, start: float, ahead: _Ahead) -> Generator[Timed | None, None, None]:
        for frame in self._frames("video", start):
            is_passed = frame.time < start - _LATE or (ahead.ready and frame.time < self.position - _LATE)
            yield None if is_passed else (frame.time, frame.reformat(format="yuv420p"))

    def _sounds(self, start: float, _: _Ahead) -> Generator[Timed | None, None, None]:
        import av

        resampler = av.AudioResampler("s16", "stereo", Feed.RATE)
        for frame in self._frames("audio", start):
            for each in resampler.resample(frame) if frame.time >= start - 0.01 else ():
                yield each.time or 0, bytes(each.planes[0])[: 4 * each.samples]
