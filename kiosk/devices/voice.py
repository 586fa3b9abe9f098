"""Lines waiting to be spoken, and curators' recordings. Speech is made off the frame, a line ahead."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from kiosk.devices.mixer import Clip, mixer

_CHANNEL = 0
_MOST_WAITING = 200
_LONGEST_LINE, _GRACE = 180, 60  # seconds
USUAL_PACE, SLOW_PACE = 160, 125  # words a minute


class Voice:
    def __init__(self) -> None:
        self._waiting: deque[tuple[str, str, int]] = deque(maxlen=_MOST_WAITING)
        self._next: Future[Clip | None] | None = None
        self._playing: Clip | None = None
        self._has_streamed, self._recording_seconds = False, 0.0
        self._seconds = 0.0  # since the latest line or recording began
        self._worker = ThreadPoolExecutor(1, "speech")

    @property
    def is_speaking(self) -> bool:
        return bool(self._waiting or self._next or self._playing)

    @property
    def is_playing_recording(self) -> bool:
        return self._has_streamed and mixer().is_streaming

    def speak(self, lines: Iterable[str], language: str, pace: int = USUAL_PACE) -> None:
        if mixer().open():
            self._waiting.extend((line, language, pace) for line in lines if line)

    def hush(self) -> None:
        self._waiting.clear()
        if self._next:
            self._next.cancel()
        if self._playing:
            mixer().halt(_CHANNEL)
        self._next = self._playing = None

    def play_recording(self, path: Path, volume: float) -> None:
        self.hush()
        self._has_streamed, self._seconds = True, 0
        self._recording_seconds = mixer().stream(path, volume)

    def end_recording(self) -> None:
        if self._has_streamed:
            mixer().end_stream()

    def advance(self, seconds: float, volume: float) -> None:
        # Games and the idle countdown wait for the voice, so a sound device that hangs must not hold them.
        self._seconds += seconds
        if self._playing and self._seconds > _LONGEST_LINE:
            self.hush()
        if self._seconds > self._recording_seconds + _GRACE:
            self.end_recording()
        if self._playing and not mixer().is_playing(_CHANNEL):
            self._playing = None
        if self._next and self._next.done() and not self._playing:
            made, self._next = self._next, None
            self._playing, self._seconds = made.result(), 0
            if self._playing:
                self._playing.play(_CHANNEL, volume)
        if self._waiting and not self._next:
            self._next = self._worker.submit(_clip, *self._waiting.popleft())

    def close(self) -> None:
        self.hush()
        self.end_recording()
        self._worker.shutdown()


def _clip(line: str, language: str, pace: int) -> Clip | None:
    from kiosk.devices.espeak import synthesise

    wav = synthesise(line, language, pace)
    return mixer().decode(wav) if wav else None
