"""The loudspeaker, through the SDL mixer that Kivy brings. With no sound device, it is simply silent."""

import ctypes
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_int, c_void_p
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Literal, get_args

from collection.paths import bundled

_AUDIO, _SIXTEEN_BITS, _LOUDEST = 0x10, 0x8010, 128
_BUFFER = 1024  # samples
_SECONDS_BETWEEN_TRIES, _SECONDS_BETWEEN_RETRIES = 30, 5  # the second is for a device that has dropped out

Sound = Literal["tap", "card", "deal", "lay", "counter", "refuse", "success", "snap", "oops", "fanfare"]


class Mixer:
    def __init__(self) -> None:
        kivy = find_spec("kivy")
        origin = Path(kivy.origin if kivy and kivy.origin else "")
        # Kivy's own sounds need a file on disk, and are decoded on the frame.
        self._sdl = ctypes.CDLL(str(next(origin.parent.glob("core/audio/audio_sdl2*.so"))))
        for name in ("SDL_RWFromConstMem", "Mix_LoadWAV_RW", "Mix_LoadMUS", "SDL_NewAudioStream"):
            getattr(self._sdl, name).restype = c_void_p
        self._sdl.Mix_MusicDuration.restype = ctypes.c_double
        self.device = 0  # SDL's number for it, while it is open
        self.openings = 0
        self._changing = Lock()  # a sound is decoded for the device, which must not close meanwhile
        self._next_try = 0.0
        self._recording: int | None = None

    def open(self) -> bool:
        """A device that is plugged in later, or that drops out and returns, is found."""
        if self.device and not self._sdl.SDL_GetAudioDeviceStatus(self.device):
            self._close()
        if not self.device and time.monotonic() >= self._next_try:
            wait = _SECONDS_BETWEEN_RETRIES if self.openings else _SECONDS_BETWEEN_TRIES
            self._next_try = time.monotonic() + wait
            self._try_to_open()
        return bool(self.device)

    def has_lost_its_device(self) -> bool:
        """Asking also looks for it again."""
        return bool(self.openings) and not self.open()

    def _try_to_open(self) -> None:
        if self._sdl.SDL_InitSubSystem(_AUDIO):
            return
        # SDL converts for a device that wants another format, so decoded sounds suit any later device.
        with self._changing:
            has_failed = self._sdl.Mix_OpenAudioDevice(Feed.RATE, _SIXTEEN_BITS, 2, _BUFFER, None, 0)
        if has_failed:
            self._sdl.SDL_QuitSubSystem(_AUDIO)
            return
        self._sdl.Mix_AllocateChannels(16)
        # The mixer keeps its device's number to itself, but it is the only one that is open.
        self.device = next(filter(self._sdl.SDL_GetAudioDeviceStatus, range(1, 17)), 0)
        self.openings += 1
        if not self.device:  # it has gone already
            self._close()

    def _close(self) -> None:
        self.end_stream()
        self._sdl.Mix_HookMusic(None, None)
        with self._changing:
            self._sdl.Mix_CloseAudio()
        self._sdl.SDL_QuitSubSystem(_AUDIO)
        self.device = 0

    def decode(self, wav: bytes) -> "Clip | None":
        """Safe on any thread, once the mixer is open."""
        stream = self._sdl.SDL_RWFromConstMem(c_char_p(wav), c_int(len(wav)))
        with self._changing:
            chunk = self._sdl.Mix_LoadWAV_RW(c_void_p(stream), 1)
        return Clip(self._sdl, chunk) if chunk else None

    def is_playing(self, channel: int) -> bool:
        return bool(self.device and self._sdl.Mix_Playing(channel))

    def halt(self, channel: int) -> None:
        if self.device:
            self._sdl.Mix_HaltChannel(channel)

    def feed(self) -> "Feed | None":
        return Feed(self._sdl) if self.open() else None

    def stream(self, path: Path, volume: float) -> float:
        """Gives its length in seconds."""
        self.end_stream()
        if self.open() and (recording := self._sdl.Mix_LoadMUS(bytes(path))):
            self._recording = recording
            self._sdl.Mix_VolumeMusic(_level(volume))
            self._sdl.Mix_PlayMusic(c_void_p(recording), 0)
            return float(self._sdl.Mix_MusicDuration(c_void_p(recording)))
        return 0

    @property
    def is_streaming(self) -> bool:
        return self._recording is not None and bool(self._sdl.Mix_PlayingMusic())

    def end_stream(self) -> None:
        if self._recording is not None:
            self._sdl.Mix_FreeMusic(c_void_p(self._recording))
            self._recording = None


class Clip:
    """A decoded sound. It stops when it is dropped."""

    def __init__(self, sdl: ctypes.CDLL, chunk: int) -> None:
        self._sdl, self._chunk = sdl, c_void_p(chunk)

    def play(self, channel: int, volume: float) -> None:
        if mixer().device:
            self._sdl.Mix_Volume(channel, _level(volume))
            self._sdl.Mix_PlayChannelTimed(channel, self._chunk, 0, -1)

    def __del__(self) -> None:
        self._sdl.Mix_FreeChunk(self._chunk)


class Feed:
    """Sound that is handed over as it is decoded, in 16-bit stereo at RATE.

    The mixer takes it straight from an SDL queue, so a slow frame in Python cannot make it stutter.
    """

    RATE = 44100
    delay = _BUFFER / RATE  # seconds, from leaving the queue to being heard

    def __init__(self, sdl: ctypes.CDLL) -> None:
        rate, layout, channels = c_int(), ctypes.c_uint16(), c_int()
        sdl.Mix_QuerySpec(*map(ctypes.byref, (rate, layout, channels)))
        self._sdl, self._bytes_a_second = sdl, 2 * channels.value * rate.value
        self._queue = c_void_p(sdl.SDL_NewAudioStream(_SIXTEEN_BITS, 2, self.RATE, layout, channels, rate))
        self._playing_in = 0  # which of the mixer's openings, if any

    @property
    def seconds_waiting(self) -> float:
        with self._locked():
            return float(self._sdl.SDL_AudioStreamAvailable(self._queue) / self._bytes_a_second)

    def put(self, samples: bytes, volume: float) -> float:
        """Gives how long they last."""
        quieter = ctypes.create_string_buffer(len(samples))
        self._sdl.SDL_MixAudioFormat(quieter, samples, _SIXTEEN_BITS, len(samples), _level(volume))
        with self._locked():
            self._sdl.SDL_AudioStreamPut(self._queue, quieter, len(samples))
        return len(samples) / 4 / self.RATE

    def play(self) -> None:
        if mixer().device and self._playing_in != mixer().openings:
            self._playing_in = mixer().openings
            self._sdl.Mix_HookMusic(self._sdl.SDL_AudioStreamGet, self._queue)

    def pause(self) -> None:
        if self._playing_in:
            self._playing_in = 0
            self._sdl.Mix_HookMusic(None, None)

    def clear(self) -> None:
        with self._locked():
            self._sdl.SDL_AudioStreamClear(self._queue)

    def close(self) -> None:
        self.pause()
        self._sdl.SDL_FreeAudioStream(self._queue)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self._sdl.SDL_LockAudioDevice(mixer().device)
        try:
            yield
        finally:
            self._sdl.SDL_UnlockAudioDevice(mixer().device)


class Sounds:
    """The sound effects, each read when it is first played."""

    def __init__(self) -> None:
        self._loaded: dict[Sound, Clip | None] = {}

    def play(self, name: Sound, volume: float) -> None:
        if not mixer().open():
            return
        if name not in self._loaded:
            self._loaded[name] = mixer().decode((bundled("assets") / "sounds" / f"{name}.wav").read_bytes())
        if clip := self._loaded[name]:
            clip.play(1 + get_args(Sound).index(name), volume)  # speech has the first channel


@cache
def mixer() -> Mixer:
    return Mixer()


def _level(volume: float) -> int:
    """Squared, so that equal steps sound about equal."""
    return round(_LOUDEST * volume**2)
