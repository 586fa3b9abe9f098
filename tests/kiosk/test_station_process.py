"""Real kiosk processes, with a real notify socket, X server and studio."""

import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import date
from subprocess import PIPE

import pytest
import pyvips

from collection.fleet import screenshots
from collection.fleet.enrolment import Fleet, settings_lines
from collection.fleet.usage import Selection, totals
from collection.opening import open_catalogue
from collection.releases.holdings import folders
from collection.releases.reader import current_release
from kiosk.operations.loop import RESTART
from tests.kiosk.guest import BIN, clean_environment
from tests.kiosk.stations import eventually, publish_titles, spoil
from tests.xserver import PATIENCE, running, x_display

BLOCK_ON_A_SIGNAL = "signal.signal(signal.SIGUSR2, lambda *_: (print(*sys.modules, flush=True), input()))"
FILL_THE_DISK = "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
DIE_IN_MID_SWITCH = """@sys.addaudithook
def die(event, paths):
    if event == "os.rename" and str(paths[1]).endswith("current.json"):
        os.kill(os.getpid(), signal.SIGKILL)"""


def kiosk(data, first="", **environment):
    """A small window, to spare the processor. `first` is Python that runs before the command."""
    program = f"""import os, resource, signal, sys
signal.alarm({3 * PATIENCE})  # so that no test waits on its output for ever
{first}
from kiosk.cli import main
main()"""
    return running(
        *(sys.executable, "-c", program, "--windowed", "--size", "480x320"),
        env=clean_environment(data, SDL_AUDIODRIVER="dummy", **environment),
        **{"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "text": True},
    )


@contextmanager
def managed(data, folder, first=""):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notices:
        notices.bind(address := str(folder / "notify"))
        notices.settimeout(PATIENCE)
        manager = {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "400000", "SDL_VIDEODRIVER": "offscreen"}
        with kiosk(data, first, **manager) as process:
            yield process, notices


def test_pings_flow_and_stop_while_the_frame_loop_is_blocked(data, tmp_path):
    publish_titles(data, "Plain")
    with managed(data, tmp_path, BLOCK_ON_A_SIGNAL) as (process, notices):
        assert [notices.recv(100) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]
        process.send_signal(signal.SIGUSR2)
        loaded = process.stdout.readline().split()
        assert ("kivy" in loaded, "httpx2" in loaded, "sqlalchemy" in loaded) == (True, False, False)
        notices.setblocking(False)
        with suppress(BlockingIOError):
            while True:
                notices.recv(100)
        time.sleep(1)
        with pytest.raises(BlockingIOError):
            notices.recv(100)
        notices.settimeout(PATIENCE)
        print(file=process.stdin, flush=True)
        assert notices.recv(100) == b"WATCHDOG=1"


@pytest.mark.slow
def test_a_first_start_with_a_bad_setting_feeds_the_watchdog_until_it_is_mended(tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "kiosk.toml").write_text('[screen]\ndiagonal = "wide"')
    with managed(data, tmp_path) as (process, notices):
        assert b"WATCHDOG=1" in notices.recv(100)
        while notices.recv(100) != b"READY=1":
            pass
        assert "diagonal" in process.stderr.readline()
        assert [notices.recv(100) for _ in range(3)] == [b"WATCHDOG=1"] * 3
        (data / "kiosk.toml").write_text("[screen]\ndiagonal = 32")
        assert process.wait(PATIENCE) == RESTART


@pytest.mark.slow
def test_a_kiosks_life_with_its_studio(data, tmp_path):
    office = shutil.copytree(data, tmp_path / "office")
    publish_titles(office, "Alpha", "Beta", more="idle_seconds = 600")
    second = current_release(office).exhibitions[1]
    serve = (BIN / "collection", "studio", "--port", "0")
    with (
        x_display() as display,
        running(*serve, env=clean_environment(office), stdout=PIPE, text=True) as studio,
        open_catalogue(office) as catalogue,
    ):
        fleet = Fleet(catalogue)
        id, token = fleet.enrol("Foyer")
        address = re.search(r"http://\S+", studio.stdout.readline())[0]
        (data / "kiosk.toml").write_text(settings_lines(address, token, fleet.key()))

        def reported(**wanted):
            eventually(lambda: wanted.items() <= vars(fleet.named("Foyer")).items())

        def walk_up():
            click = ["xdotool", "mousemove", "960", "540", "click", "1"]
            subprocess.run(click, env=clean_environment(data, DISPLAY=display), check=True)
            reported(status="in-use")

        def visits():
            with catalogue.connection(write=False) as connection:
                return totals(connection, Selection(date.min, date.max), "visits", "kiosk_id")

        with kiosk(data, DIE_IN_MID_SWITCH, DISPLAY=display) as process:
            assert process.wait(PATIENCE) == -signal.SIGKILL
        assert (len(folders(data)), current_release(data).number) == (2, 1)
        current_release(data).verify()

        fleet.assign([id], second)
        with kiosk(data, DISPLAY=display) as process:
            reported(manifest=current_release(office).manifest_hash, exhibition=second, status="idle")
            eventually(screenshots.file_of(office, id).exists)
            assert (
                pyvips.Image.new_from_buffer(screenshots.file_of(office, id).read_bytes(), "").deviate() > 20
            )

            spoil(damaged := current_release(data).file("records/cup/source.json"))
            process.send_signal(signal.SIGUSR1)
            eventually(lambda: "A cup" in damaged.read_text())
            eventually(
                lambda: (seen := fleet.named("Foyer")).error and not seen.is_failing and seen.release == 2
            )
            walk_up()
        assert process.returncode == 0

        unsent = (data / "station/outbox/open.json").read_bytes()
        publish_titles(office, "Gamma")
        shutil.rmtree(data / "cache")
        with kiosk(data, FILL_THE_DISK, DISPLAY=display) as process:
            eventually(lambda: "Cannot store a release" in fleet.named("Foyer").error)
            reported(release=2, exhibition=second, status="idle")
            walk_up()
            eventually(lambda: not any((data / "station/outbox").iterdir()))
            assert visits() == {id: 1}

            (data / "station/outbox/open.json").write_bytes(unsent)  # as if the answer had been lost
            process.send_signal(signal.SIGUSR1)
            eventually(lambda: not any((data / "station/outbox").iterdir()))
            assert visits() == {id: 1}

            fleet.revoke(id)
            process.send_signal(signal.SIGUSR1)
            assert any("does not accept this kiosk's token" in line for line in process.stderr)
        assert process.returncode == 0
        assert current_release(data).number == 2
        current_release(data).verify()
