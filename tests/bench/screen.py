"""The kiosk beside plain Kivy, fullscreen at 1920x1080 on one Xvfb. Exits with 1 if a limit is missed."""

import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.bench.pointer import Pointer
from tests.xserver import x_display

HERE = Path(__file__).parent
KIOSK, LABEL = [Path(sys.executable).with_name("kiosk")], [sys.executable, HERE / "plain_kivy.py"]
GAMES = ("punch-and-judy", "little-grey-rabbit")
STARTS, STILL_SECONDS, TOUCHES = 9, 12, 15
TO_AN_OBJECT, NO_CONTROL = ((960, 600), (300, 300)), (200, 80)


class Bench:
    def __init__(self, folder, display):
        self.notices = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.notices.bind(f"{folder}/notify")
        self.notices.settimeout(60)
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": folder,
            "KIOSK_DATA": f"{folder}/data",
            "DISPLAY": display,
            "NOTIFY_SOCKET": f"{folder}/notify",
            "SDL_AUDIODRIVER": "dummy",
            "KIVY_NO_ARGS": "1",
            "KCFG_GRAPHICS_WIDTH": "1920",
            "KCFG_GRAPHICS_HEIGHT": "1080",
            "KCFG_GRAPHICS_FULLSCREEN": "auto",
            "KCFG_GRAPHICS_MULTISAMPLES": "0",  # as the kiosk has it
        }

    @contextmanager
    def shown(self, command, **more):
        """Gives the process and the seconds that it took to show its first frame."""
        start = time.perf_counter()
        with subprocess.Popen(command, env=self.environment | more, stderr=subprocess.DEVNULL) as process:
            try:
                while self.notices.recv(100) != b"READY=1":
                    pass
                yield process, time.perf_counter() - start
            finally:
                process.terminate()

    def first_frame(self, command):
        with self.shown(command) as (_, seconds):
            return seconds

    def still(self, command, *clicks):
        """The share of a core that it uses, and its peak memory in MB."""
        with self.shown(command) as (process, _):
            self.click(*clicks)
            time.sleep(4)
            clock = (~process.pid << 3) | 2  # Linux's id for another process's CPU clock
            before = time.clock_gettime(clock)
            time.sleep(STILL_SECONDS)
            peak = Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]
            return (time.clock_gettime(clock) - before) / STILL_SECONDS, int(peak) / 1024

    def answers(self):
        """Milliseconds from a press to its ring on the screen: after a stillness, and just after another."""
        with self.shown(KIOSK), closing(Pointer(self.environment["DISPLAY"])) as pointer:
            self.click(*TO_AN_OBJECT)
            pointer.move(*NO_CONTROL)
            pairs = []
            for n in range(TOUCHES):
                time.sleep(4 + n / TOUCHES)  # so at any moment between frames
                first = pointer.tap()
                time.sleep(0.1 + n / TOUCHES / 60)
                pairs.append((first, pointer.tap()))
        return [1000 * statistics.median(each) for each in zip(*pairs, strict=True)]

    def click(self, *points):
        for x, y in points:
            self.output("xdotool", "sleep", "1", "mousemove", str(x), str(y), "sleep", "0.2", "click", "1")

    def output(self, *command, **more):
        return subprocess.run(command, env=self.environment | more, capture_output=True, check=True).stdout


def p99(seconds):
    return 1000 * statistics.quantiles(seconds, n=100)[-1]


def measure(bench):
    """Rows of what, the kiosk's figure, the baseline's, and the limit on their ratio."""
    starts = [[bench.first_frame(command) for command in (KIOSK, LABEL)] for _ in range(STARTS + 1)][1:]
    yield "First frame, s", *map(statistics.median, zip(*starts, strict=True)), 1.7
    cpu, memory = bench.still(LABEL)
    yield "CPU on a still screen, %", 100 * bench.still(KIOSK, *TO_AN_OBJECT)[0], 100 * cpu, 0.5
    yield "Touch to frame after a stillness, and when awake, ms", *bench.answers(), 1.1
    peaks = json.loads(bench.output(sys.executable, HERE / "every_game.py"))
    yield f"Peak memory, all {len(peaks) - 1} games, MB", max(peaks.values()) / 1024, memory, 1.5
    rectangles = p99(json.loads(bench.output(*LABEL, "rectangles", KCFG_GRAPHICS_MAXFPS="0")))
    for game in GAMES:
        played = json.loads(bench.output(sys.executable, HERE / "eight_seats.py", game))
        yield f"Peak memory, {game}, MB", played["kB"] / 1024, memory, 1.5
        for scene, frames in played["frames"].items():
            yield f"Python per frame, p99, {scene}, {game}, ms", p99(frames), rectangles, 2.0
        answers = played["answers"]
        yield f"Touches, and those answered in the next frame, {game}", len(answers), sum(answers), 1.0


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder, x_display() as display:
        for what, ours, theirs, limit in measure(Bench(folder, display)):
            missed |= ours > limit * theirs
            print(f"{what:68} {ours:8.3f} {theirs:8.3f} {ours / theirs:5.2f}x, limit {limit}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
