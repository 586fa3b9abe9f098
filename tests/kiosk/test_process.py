"""The real `kiosk` command, and the real fullscreen process on an X server."""

import math
import os
import signal
import socket
import subprocess
import sys
import time

import pytest
import pyvips

from tests.kiosk.guest import BIN, clean_environment, publish
from tests.xserver import PATIENCE, running, x_display

PAPER, BAR, HEADER, CLOTH = (247, 240, 225), (22, 49, 55), (36, 80, 92), (124, 19, 59)


def kiosk(data, *arguments, **more):
    return subprocess.run(
        [BIN / "kiosk", *map(str, arguments)],
        env=clean_environment(data, **more),
        capture_output=True,
        text=True,
    )


@pytest.fixture
def display():
    with x_display() as name:
        yield name


def on(display, *command):
    environment = {"PATH": os.environ["PATH"], "DISPLAY": display}
    return subprocess.run(list(map(str, command)), env=environment, capture_output=True, check=True).stdout


def colour_at(display, x, y):
    pixels = on(display, "xwd", "-root", "-silent")[-1920 * 1080 * 4 :]
    start = (y * 1920 + x) * 4
    return tuple(pixels[start : start + 3][::-1])


def wait_for(display, x, y, wanted):
    deadline = time.monotonic() + PATIENCE
    while math.dist(seen := colour_at(display, x, y), wanted) > 10:
        assert time.monotonic() < deadline, f"{seen} at {x}, {y} never became {wanted}"
        time.sleep(0.1)


@pytest.mark.parametrize("manager", ["true", "openbox"], ids=["bare X", "under a window manager"])
@pytest.mark.sampled("under a window manager")
def test_a_visitor_plays_fullscreen_and_cannot_leave(display, tmp_path, manager):
    home, data = tmp_path / "home", tmp_path / "data"
    home.mkdir()
    environment = clean_environment(
        data, DISPLAY=display, HOME=str(home), NOTIFY_SOCKET=str(tmp_path / "notify"), SDL_AUDIODRIVER="dummy"
    )

    def click(x, y):
        on(display, "xdotool", "mousemove", x, y, "sleep", 0.2, "click", 1)

    with (
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notices,
        running(manager, env={**environment, "HOME": str(tmp_path)}, stderr=subprocess.DEVNULL),
    ):
        notices.bind(environment["NOTIFY_SOCKET"])
        notices.settimeout(PATIENCE)
        with running(BIN / "kiosk", env=environment, cwd=home, stderr=subprocess.PIPE, text=True) as process:
            assert notices.recv(100) == b"READY=1"
            wait_for(display, 1919, 1079, BAR)
            time.sleep(0.5)
            click(960, 600)
            wait_for(display, 0, 0, HEADER)
            click(260, 300)
            wait_for(display, 600, 540, PAPER)  # the object's label
            wait_for(display, 10, 700, CLOTH)
            click(190, 790)
            wait_for(display, 60, 500, CLOTH)

            for key in (
                "Escape",
                "F1",
                "F11",
                "alt+F4",
                "alt+Tab",
                "super+d",
                "ctrl+q",
                "ctrl+c",
                "alt+space",
            ):
                on(display, "xdotool", "key", key)
            on(display, "xdotool", "click", 3, "click", 2, "click", 4)
            click(1790, 1032)
            click(120, 1032)
            wait_for(display, 0, 0, HEADER)

            process.send_signal(signal.SIGTERM)
            assert process.wait(PATIENCE) == 0
            assert [line for line in process.stderr if "drawn in software" not in line] == []
    assert list(home.iterdir()) == []


def test_a_touch_keeps_its_time_through_a_stalled_frame(display, tmp_path):
    script = f"""
import subprocess, time
from pathlib import Path
from kiosk.devices import environment, display
from kiosk.devices.fingers import Fingers
environment.prepare(Path({str(tmp_path)!r}))
window = display.open_window(display.find_display(), fullscreen=True)
fingers = Fingers.of(window)
fingers.listener = lambda phase, *_: phase == "down" and print(before - 0.02, fingers.landed_at, after + 0.02)
time.sleep(0.5)
window.mainloop()
subprocess.run("xdotool mousemove 500 500".split())
before = time.monotonic()
subprocess.run("xdotool click 1".split())
after = time.monotonic()
time.sleep(0.4)
window.mainloop()
"""
    environment = clean_environment(tmp_path, DISPLAY=display)
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    before, landed, after = map(float, done.stdout.split())
    assert before <= landed <= after


@pytest.mark.parametrize(
    ("arguments", "more", "message"),
    [
        ([], {}, "There is no display"),
        (["--size", "huge"], {}, "is not a size"),
        (["--size", "10x10"], {}, "each side from 320"),
        (["--lang", "xx"], {"SDL_VIDEODRIVER": "offscreen"}, "Choose from: en, "),
        (["tour", "--out", "/dev/null/proofs"], {}, "Choose another --out"),
    ],
)
def test_a_kiosk_that_cannot_start_says_why(starter, arguments, more, message):
    done = kiosk(starter, *arguments, **more)
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_the_tour_fails_on_a_missing_glyph_but_not_on_a_long_title(data, tmp_path):
    files = {
        "records/long.toml": f'id = "long"\ntitle = "{"Far too long. " * 30}"\nsummary = "\\U000F0000"',
        "exhibitions/own.toml": 'id = "own"\ntitle = "Own"\nrecords = ["long", "other"]',
        "records/other.toml": 'id = "other"\ntitle = "Other"',
    }
    publish(data, tmp_path / "files", files)
    done = kiosk(data, "tour", "--out", tmp_path / "proofs", "--size", "3840x2160", "--record", "long")
    assert done.returncode == 1
    assert "cut off" not in done.stderr
    assert "no installed font has U+F0000" in done.stderr
    assert pyvips.Image.new_from_file(tmp_path / "proofs" / "002-home.png").width == 3840
