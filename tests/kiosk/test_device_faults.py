"""Sound that drops out, and a picture that is drawn in software."""

import subprocess
import sys

import pytest

from kiosk.devices.mixer import mixer
from kiosk.operations import device_faults
from tests.kiosk.guest import clean_environment
from tests.kiosk.stations import open_gallery

# SDL writes the sound to a pipe, and loses its device when the reader goes.
DROP_OUT = """
import array, os, time
from pathlib import Path
from kiosk.devices import mixer as module
from kiosk.devices.mixer import Sounds, mixer

def until(happened):
    while not happened():
        time.sleep(0.01)

def is_heard(play):
    start = card.stat().st_size // 4 * 4
    play()
    until(lambda: max(array.array("h", card.read_bytes()[start:]), default=0) > 1000)
    return True

module._SECONDS_BETWEEN_TRIES = module._SECONDS_BETWEEN_RETRIES = 0
os.mkfifo(card := Path(os.environ["SDL_DISKAUDIOFILE"]))
cable = os.open(card, os.O_RDONLY | os.O_NONBLOCK)
sounds, film = Sounds(), mixer().feed()
sounds.play("tap", 1)
film.play()
print(mixer().has_lost_its_device())
card.unlink()
card.mkdir()
os.close(cable)
until(mixer().has_lost_its_device)
sounds.play("tap", 1)
sounds._loaded["tap"].play(0, 1)
film.play()
print(mixer().has_lost_its_device(), mixer().is_playing(0))
card.rmdir()
print(mixer().has_lost_its_device(), is_heard(lambda: sounds.play("tap", 1)))
until(lambda: not mixer().is_playing(1))
time.sleep(0.2)
print(is_heard(lambda: (film.put(b"\\0\\x40" * 40_000, 1), film.play())))
"""


def test_sounds_and_a_film_are_heard_again_when_the_device_returns(tmp_path):
    variables = clean_environment(tmp_path, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(tmp_path / "card"))
    done = subprocess.run(
        [sys.executable, "-c", DROP_OUT], env=variables, capture_output=True, text=True, timeout=60
    )
    assert done.stdout.splitlines() == ["False", "True False", "False True", "True"], done.stderr


@pytest.fixture
def unopened(window, tmp_path, textures):
    return lambda: open_gallery(window, tmp_path, textures)


def test_lost_sound_is_reported_for_as_long_as_it_lasts(unopened, monkeypatch):
    with unopened() as gallery:
        with monkeypatch.context() as patch:
            patch.setattr(mixer(), "has_lost_its_device", lambda: True)
            gallery.wait(2)
            assert "The sound device has dropped out" in gallery.services.reporter.news().error
            assert ("Sound", "fault") in [(each.name, each.level) for each in gallery.services._status()]
        gallery.wait(2)
        assert "Sound" not in [each.name for each in gallery.services._status()]


@pytest.mark.skipif(device_faults.GRAPHICS_CARDS.exists(), reason="This machine has a graphics card")
@pytest.mark.parametrize(("card", "level"), [("renderD128", "fault"), ("card0", "warning")])
def test_an_installed_kiosk_reports_software_drawing(unopened, tmp_path, monkeypatch, card, level):
    (tmp_path / card).touch()
    monkeypatch.setattr(device_faults, "GRAPHICS_CARDS", tmp_path)
    monkeypatch.setattr(device_faults, "is_managed", lambda: True)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    with unopened() as gallery:
        gallery.wait(2)
        assert "drawn in software" in gallery.services.reporter.news().error
        assert [each.level for each in gallery.services._status() if each.name == "Graphics"] == [level]
