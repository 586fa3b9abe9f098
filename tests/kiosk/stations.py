"""A whole station in the tests' window, with its tasks done on demand and a clock that tests set."""

import json
import shutil
import time
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from types import SimpleNamespace

from collection.catalogue.loading import load_folder
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from kiosk.operations.release_keeper import Keeper
from kiosk.operations.saved_state import Memory
from kiosk.operations.services import Services
from kiosk.operations.settings import Settings
from kiosk.operations.staff.unlocking import HOLD
from kiosk.operations.station import Station
from kiosk.operations.still_screens import Still
from kiosk.tour import inspection
from tests.kiosk.guest import Guest
from tests.xserver import PATIENCE


def publish_titles(data, *titles, more=""):
    """An exhibition for each title, with that title in lower case as its id."""
    files = {f"records/{id}.toml": f'id = "{id}"\ntitle = "A {id}"' for id in ("jug", "cup")}
    for title in titles:
        id = title.lower()
        files[f"exhibitions/{id}.toml"] = (
            f'id = "{id}"\ntitle = {json.dumps(title)}\nrecords = ["jug", "cup"]\n{more}'
        )
    folder = data.with_name(f"{data.name}-{titles[0]}")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    with open_catalogue(data) as catalogue:
        load_folder(catalogue, folder, author="curator")
        publish(catalogue, author="curator")


def insert_stick(data, source):
    stick = data.with_name("usb") / "sdb1" / "kiosk-release"
    shutil.rmtree(stick, ignore_errors=True)
    return shutil.copytree(source / "releases", stick)


def spoil(file):
    file.unlink()
    file.write_text("{}")


def eventually(happened):
    deadline = time.monotonic() + PATIENCE
    while not (found := happened()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return found


class Gallery:
    """Stands where a guest expects a kiosk, so that the guest's steps are the whole station's."""

    def __init__(self, window, data, textures, **settings):
        self.now, self.window, self._textures = datetime(2026, 3, 2, 11, 30), window, textures
        chosen = Settings.model_validate({"usb": {"folder": data.with_name("usb")}, **settings})
        memory = Memory(data)
        keeper = Keeper(data, chosen.exhibition, memory)
        self.station = Station(window, keeper, memory, chosen, "en", now=lambda: self.now)
        self.services = Services(self.station)
        self.step(0)

    @cached_property
    def guest(self):
        return Guest(self)

    def __getattr__(self, name):
        return getattr(self.station.kiosk or self.station.scene.overlay, name)

    def step(self, seconds):
        if self.station.kiosk and self._textures:
            self.station.kiosk.host.textures = self._textures
        self.station.step(seconds)
        self.services.advance(seconds)

    def wait(self, seconds):
        for _ in range(seconds):
            self.step(1)

    def do_tasks(self):
        for task in self.services.tasks * 2:  # one may leave work for another
            task.run()
        self.wait(3)

    def faults(self):
        return " ".join(task.fault for task in self.services.tasks if task.fault)

    def reads(self):
        if isinstance(scene := self.station.scene, Still) and not self.station.is_in_use:
            return "\n".join(text.text for text in inspection.texts(scene.layer))
        return self.guest.reads()

    def touch_blindly(self):
        """Where there is no kiosk to measure the screen by."""
        theme = self.station.scene.layer.theme
        self.host = SimpleNamespace(theme=theme)
        self.guest.finger("down", theme.screen.centre)
        self.guest.finger("up", theme.screen.centre)
        del self.host
        self.step(0)

    def hold(self, point, seconds=HOLD):
        self.guest.finger("down", point)
        self.step(0)
        self.wait(seconds)
        self.guest.lift(point)

    def corners(self):
        theme = self.host.theme
        both = [(30, 30), (theme.screen.w - 30, 30)]
        return both[::-1] if theme.mirrored else both

    def make_the_gesture(self):
        for corner in self.corners():
            self.hold(corner)

    def type_pin(self, pin):
        self.guest.tap(*(f"digit:{digit}" for digit in pin), "enter")


@contextmanager
def open_gallery(window, data, textures, **settings):
    gallery = Gallery(window, data, textures, **settings)
    try:
        yield gallery
    finally:
        gallery.station.close()
        gallery.services.close()
