import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from collection.opening import open_catalogue
from tests.catalogue.workshop import FILES, write
from tests.deploy.pretend_devices import xorg_command
from tests.xserver import running


@contextmanager
def _x_server(*command):
    reading, writing = os.pipe()
    options = ["-displayfd", str(writing), "-nolisten", "tcp", "-noreset"]
    with (
        running(*command, *options, pass_fds=[writing], stderr=subprocess.DEVNULL),
        os.fdopen(reading) as pipe,
    ):
        os.close(writing)
        number = pipe.readline().strip()
        assert number, f"{command[0]} did not start"
        yield f":{number}"


@pytest.fixture
def x_server():
    return _x_server


@pytest.fixture
def touch_display(tmp_path, monkeypatch):
    """A real X server, with one 1920x1080 screen of sixteen and a multi-touch device."""
    with _x_server(*xorg_command(tmp_path), "-extension", "GLX") as name:
        monkeypatch.setenv("DISPLAY", name)
        yield name


@pytest.fixture
def settings_file(tmp_path, monkeypatch):
    monkeypatch.setenv("KIOSK_SETTINGS", str(tmp_path / "kiosk.toml"))
    return tmp_path / "kiosk.toml"


@pytest.fixture(scope="session")
def small_museum(tmp_path_factory):
    folder = tmp_path_factory.mktemp("museum")
    with open_catalogue(folder / "data", starter=write(folder / "files", FILES)):
        return folder / "data"


@pytest.fixture
def data(small_museum, tmp_path):
    return Path(shutil.copytree(small_museum, tmp_path / "data"))
