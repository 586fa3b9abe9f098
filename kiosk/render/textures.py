"""A bounded store of textures, filled off the frame by one worker."""

import logging
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any
from weakref import WeakMethod, WeakValueDictionary

from kivy.graphics.opengl import GL_TEXTURE_2D
from kivy.graphics.texture import Texture

from kiosk.render.images import Pixels, Strips

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    """A function and its arguments, which together name the pixels that it makes."""

    make: Callable[..., Pixels | Strips]
    arguments: tuple[Hashable, ...]

    def __call__(self) -> Pixels | Strips:
        return self.make(*self.arguments)


Receiver = Callable[[Job, Any], None]


def upload(pixels: Pixels) -> Any:
    layout = "luminance_alpha" if pixels.is_mask else "rgba"
    # Not Texture.create, which first uploads a blank picture of the same size.
    texture = Texture(pixels.width, pixels.height, GL_TEXTURE_2D, colorfmt=layout, icolorfmt=layout)
    texture.wrap, texture.min_filter, texture.mag_filter = "clamp_to_edge", "linear", "linear"
    texture.blit_buffer(pixels.data, colorfmt=layout)
    texture.flip_vertical()
    return texture


def _upload_strips(strips: Strips) -> Any:
    texture, top = Texture.create(size=(strips.width, strips.height), colorfmt="rgba"), 0
    for data in strips:
        rows = len(data) // (4 * strips.width)
        texture.blit_buffer(data, size=(strips.width, rows), pos=(0, top), colorfmt="rgba")
        top += rows
    texture.flip_vertical()
    return texture


class Textures:
    def __init__(self, budget: int, most_entries: int = 1500) -> None:
        """Past `budget` bytes, what was used longest ago is dropped. It can be found while it is on show."""
        self.budget, self._most_entries = budget, most_entries
        self.held = self.clearings = self._frames_to_wait = 0
        self._is_gathering = False
        self.is_postponed = False  # while nobody is looking, no picture is begun, and none is waited for
        self._held_back: deque[Job] = deque()
        self._store: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._shown: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._waiting: dict[Job, list[WeakMethod[Receiver]]] = {}
        self._done: deque[tuple[Job, Future[Pixels | Strips | None]]] = deque()
        self._worker = ThreadPoolExecutor(1, "pictures")

    @property
    def busy(self) -> bool:
        return bool(self._waiting) and not self.is_postponed

    def find(self, key: Hashable) -> Any:
        if not (stored := self._store.get(key)):
            return self._shown.get(key)
        self._store.move_to_end(key)
        return stored[0]

    def keep(self, key: Hashable, value: Any, size: int) -> None:
        self._shown[key] = value
        if size <= self.budget // 2:  # a backdrop would push out everything else
            self.held += size - self._store.pop(key, (None, 0))[1]
            self._store[key] = value, size
            self._shed(self.budget)

    def make_room(self, job: Job) -> None:
        """For a picture as large as the screen. It is begun once the one before has had time to go."""
        if not self.find(job):
            self.clearings += 1
            self._frames_to_wait = 2
            self._shed(self.budget // 8)

    def forget(self, key: Hashable) -> None:
        self.held -= self._store.pop(key, (None, 0))[1]

    def now(self, job: Job) -> Any:
        """For small things only: this works on the frame."""
        return self.find(job) or self._upload(job, job())

    def soon(self, job: Job, receiver: Receiver) -> None:
        """Call a method with the texture, at once if it is stored. Its owner is held weakly."""
        if texture := self.find(job):
            receiver(job, texture)
        elif job in self._waiting:
            self._waiting[job].append(WeakMethod(receiver))
        else:
            self._waiting[job] = [WeakMethod(receiver)]
            self._start(job)

    def gather(self) -> None:
        """Hand over all that is on its way in one frame. For when nothing is moving."""
        self._is_gathering = True

    def deliver(self) -> None:
        """Hand over one finished picture, so that no frame pays for many."""
        self._frames_to_wait = max(0, self._frames_to_wait - 1)
        while self._held_back and not (self._frames_to_wait or self.is_postponed):
            self._start(self._held_back.popleft())
        if self._is_gathering:
            if len(self._done) == len(self._waiting):
                self._is_gathering = False
                for _ in range(len(self._done)):
                    self._hand_over()
        elif self._done:
            self._hand_over()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _hand_over(self) -> None:
        job, future = self._done.popleft()
        receivers = [method for reference in self._waiting[job] if (method := reference())]
        if error := future.exception():
            del self._waiting[job]
            log.error("Cannot draw %s: %s", job.arguments[0], error)
        elif pixels := future.result():
            del self._waiting[job]
            texture = self._upload(job, pixels)
            for receiver in receivers:
                receiver(job, texture)
        elif receivers:
            self._start(job)  # wanted again after the worker passed it over
        else:
            del self._waiting[job]

    def _shed(self, most: int) -> None:
        while self.held > most or len(self._store) > self._most_entries:
            self.held -= self._store.popitem(last=False)[1][1]

    def _start(self, job: Job) -> None:
        if self._frames_to_wait or self.is_postponed:
            self._held_back.append(job)
            return
        receivers = self._waiting[job]
        future = self._worker.submit(lambda: job() if any(each() for each in receivers) else None)
        future.add_done_callback(lambda done: self._done.append((job, done)))

    def _upload(self, job: Job, pixels: Pixels | Strips) -> Any:
        if isinstance(pixels, Strips):
            self.keep(job, texture := _upload_strips(pixels), 4 * pixels.width * pixels.height)
        else:
            self.keep(job, texture := upload(pixels), len(pixels.data))
        return texture
