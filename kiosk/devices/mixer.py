"""The loudspeaker, through the SDL mixer that Kivy brings. With no sound device, it is simply silent."""

import ctypes
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_int, c_void_p
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, get_args

from collection.paths import bundled

_AUDIO, _SIXTEEN_BITS, _LOUDEST = 0x10, 0x8010, 128
_BUFFER = 1024  # samples
_SECONDS_BETWEEN_TRIES = 30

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
        self._is_open = False
        self._next_try = 0.0
        self._recording: int | None = None

    def open(self) -> bool:
        """A device that is plugged in later is found."""
        if not self._is_open and time.monotonic() >= self._next_try:
            self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
            started = self._sdl.SDL_InitSubSystem(_AUDIO) == 0
            self._is_open = started and self._sdl.Mix_OpenAudio(Feed.RATE, _SIXTEEN_BITS, 2, _BUFFER) == 0
            if self._is_open:
                self._sdl.Mix_AllocateChannels(16)
            elif started:
                self._sdl.SDL_QuitSubSystem(_AUDIO)
        return self._is_open

    def decode(self, wav: bytes) -> "Clip | None":
        """Safe on any thread, once the mixer is open."""
        stream = self._sdl.SDL_RWFromConstMem(c_char_p(wav), c_int(len(wav)))
        chunk = self._sdl.Mix_LoadWAV_RW(c_void_p(stream), 1)
        return Clip(self._sdl, chunk) if chunk else None

    def is_playing(self, channel: int) -> bool:
        return self._is_open and bool(self._sdl.Mix_Playing(channel))

    def halt(self, channel: int) -> None:
        if self._is_open:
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
        # The mixer keeps its device's number to itself, but it is the only one that is open.
        self._device = next(filter(sdl.SDL_GetAudioDeviceStatus, range(1, 17)), 0)
        self._is_playing = False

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
        if not self._is_playing:
            self._is_playing = True
            self._sdl.Mix_HookMusic(self._sdl.SDL_AudioStreamGet, self._queue)

    def pause(self) -> None:
        if self._is_playing:
            self._is_playing = False
            self._sdl.Mix_HookMusic(None, None)

    def clear(self) -> None:
        with self._locked():
            self._sdl.SDL_AudioStreamClear(self._queue)

    def close(self) -> None:
        self.pause()
        self._sdl.SDL_FreeAudioStream(self._queue)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self._sdl.SDL_LockAudioDevice(self._device)
        try:
            yield
        finally:
            self._sdl.SDL_UnlockAudioDevice(self._device)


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
