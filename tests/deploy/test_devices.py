"""Touch panels, keypads, sound cards and graphics drivers, as X, ALSA and the kernel present them."""

import os
import subprocess
import sys
import time
from pathlib import Path
from subprocess import PIPE

import pytest

from kiosk.devices import environment
from kiosk.operations.doctor import devices
from tests.deploy.pretend_devices import plugged, xorg_command
from tests.xserver import PATIENCE, running

SYSTEM = Path(__file__).parents[2] / "deploy/system"
LINUX_F13, LINUX_RIGHT = 183, 106
ECHO = """
import signal, sys, time
from pathlib import Path
from kiosk.devices import display, environment, fingers
signal.alarm(120)
environment.prepare(Path(sys.argv[1]))
window = display.open_window(display.find_display(), fullscreen=True)
heard = fingers.Fingers.of(window)
heard.key_listener = lambda code: print(fingers._name(code))
heard.listener = lambda phase, _, x, y: phase != "move" and print(phase, round(x, -1), round(y, -1))
window.mainloop()
print("ready")
while True:
    window.mainloop()
    time.sleep(0.02)
"""


def test_a_panel_that_takes_one_finger_is_said_to(x_server, tmp_path, monkeypatch):
    environment.prepare(tmp_path)
    from kiosk.operations.doctor.screen import touch

    with x_server(*xorg_command(tmp_path, fingers=1), "-extension", "GLX") as display:
        monkeypatch.setenv("DISPLAY", display)
        assert touch()[:2] == ("warning", "Pretend touchscreen takes one finger at a time.")


def test_every_function_key_and_finger_arrives_once_whatever_the_keymap(x_server, tmp_path):
    with x_server(*xorg_command(tmp_path)) as display:
        variables = {"PATH": os.environ["PATH"], "DISPLAY": display}

        def load_the_keymap():  # as X does for a keypad that is plugged in
            subprocess.run(["setxkbmap", "-rules", "evdev", "-layout", "us"], env=variables, check=True)

        load_the_keymap()
        with (
            running(sys.executable, "-uc", ECHO, tmp_path, env=variables, stdout=PIPE, text=True) as kiosk,
            plugged(tmp_path / "keys") as keypad,
            plugged(tmp_path / "touches") as panel,
        ):

            def press(*codes, seconds=0):
                for code in (*codes, LINUX_RIGHT):
                    keypad.key(code, down=True)
                    time.sleep(seconds * (code != LINUX_RIGHT))
                    keypad.key(code, down=False)
                return [
                    line.strip()
                    for line in iter(kiosk.stdout.readline, "Right\n")
                    if line or pytest.fail("It ended")
                ]

            assert kiosk.stdout.readline() == "ready\n"
            for _ in range(2):
                heard = press(*range(LINUX_F13, LINUX_F13 + 12))
                assert [name for name in heard if name != "unnamed"] == [f"F{n}" for n in range(13, 25)]
                load_the_keymap()
            assert press(LINUX_F13 + 10, seconds=0.8) == ["F23"]  # long enough for X to repeat it
            for phase in ("down", "up"):
                panel.touch(phase, 1, 0.25, 0.5)
                panel.touch(phase, 2, 0.75, 0.5)
            assert press() == ["down 480.0 540.0", "down 1440.0 540.0", "up 480.0 540.0", "up 1440.0 540.0"]


def test_an_installed_kiosk_has_sound_where_a_desktop_has_taken_over_the_default(tmp_path, monkeypatch):
    (tmp_path / "alsa.conf").write_text("pcm.default { type absent_server }\npcm.sysdefault { type null }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    assert devices.sound().level == "warning"
    for line in (SYSTEM / "kiosk.env").read_text().splitlines():
        if "AUDIO" in line:
            monkeypatch.setenv(*line.split("="))
    assert devices.sound().level == "ok"


def add_card(cards, name, driver, screen=None):
    (cards / name / "device").mkdir(parents=True)
    (cards / name / "device/driver").symlink_to(f"../../bus/drivers/{driver}")
    if screen:
        (cards / f"{name}-{screen}").mkdir()


def test_x_waits_for_a_driver_that_drives_a_screen_but_not_for_ever(tmp_path):
    add_card(tmp_path, "card0", "simple-framebuffer", "Unknown-1")
    add_card(tmp_path, "card1", "v3d")
    with running(SYSTEM / "await-graphics", tmp_path, str(PATIENCE), stderr=PIPE) as waiting:
        done = subprocess.run([SYSTEM / "await-graphics", tmp_path, "1"], capture_output=True, check=True)
        assert (b"X starts without one" in done.stderr, waiting.poll()) == (True, None)
        add_card(tmp_path, "card2", "vc4-drm", "HDMI-A-1")
        assert (waiting.wait(PATIENCE), waiting.stderr.read()) == (0, b"")
