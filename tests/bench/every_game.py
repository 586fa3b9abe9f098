"""The kiosk's side of screen.py's peak memory: every game, played to its end in one process."""

import json
import time
from pathlib import Path

import kiosk.cli  # noqa: F401  (a running kiosk holds it too)
from kiosk.devices.display import find_display
from kiosk.operations.launch import open_station


def main():
    station = open_station(find_display(), None, fullscreen=True, table_top=False)
    kiosk = station.kiosk

    from kiosk.operations.loop import freeze_what_stays
    from kiosk.operations.services import Services
    from kiosk.tour.players import play_to_the_end
    from kiosk.tour.visitor import Visitor

    class Watching(Visitor):
        def let_pictures_arrive(self):
            """One to a step, as in a gallery. Time is simulated, but no picture is passed over."""
            if kiosk.host.textures.busy:
                kiosk.frame(0)  # OpenGL holds what it last drew
                while kiosk.host.textures.busy:
                    time.sleep(0.003)
                    kiosk.step(0)
                kiosk.frame(0)

    def see(_=""):
        visitor.let_pictures_arrive()

    def go(*keys):
        for key in keys:
            visitor.tap(key)
            see()
            kiosk.draw()

    services = Services(station)
    freeze_what_stays()
    kiosk.frame(0)
    services.start()
    kiosk.host.rng.seed(1)
    visitor, games, peaks = Watching(kiosk), kiosk.host.exhibition.records, {}
    visitor.wait_until(lambda: kiosk.screen.showing == games[-1])
    peaks["attract"] = peak()
    go("start")
    for game in games:
        go(f"object:{game}")
        go(*visitor.offered("tab:"), "setup")
        go(visitor.offered("players:")[-1], "start")
        play_to_the_end(visitor, see)
        visitor.wait(3)  # the end screen
        see()
        go("home")
        peaks[game] = peak()
    services.close()
    print(json.dumps(peaks))


def peak():
    """In kB."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


if __name__ == "__main__":
    main()
