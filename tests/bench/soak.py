"""Thousands of visits to a whole station, in simulated time. Exits with 1 on any fault, or if memory climbs.

.venv/bin/python -m tests.bench.soak [--visits N] [--seed S] [--size WxH]

Memory is read after every visit. Past the warm-up, the readings are averaged in rounds that each hold every
language, game and block alike, and a line is fitted to the rounds. No measure's line may climb by more than
LIMIT, which allows for noise.
"""

import argparse
import ctypes
import os
import subprocess
import sys
import tempfile
import time
import traceback
from array import array
from datetime import timedelta
from itertools import cycle
from math import sqrt
from pathlib import Path
from statistics import fmean, linear_regression

from kiosk.devices import environment
from kiosk.devices.display import open_window, parse_size

WARM_UP, ROUND, PARTY = 1000, 400, 50  # visits. A round has one party in each language
LIMIT = 0.5  # MB in 1,000 visits
A_DAY, AN_UPDATE = 100, 200  # visits
CARELESS_TOUCHES, TOYS = 100, 30
MEASURES = ("Resident", "Resident without mapped files", "Allocated and not freed")


class _MallocInfo(ctypes.Structure):
    _fields_ = (("sizes", ctypes.c_size_t * 10),)


def memory_mb():
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    ask = ctypes.CDLL(None).mallinfo2
    ask.restype = _MallocInfo
    _, _, _, _, mapped, _, _, in_heap, _, _ = ask().sizes
    resident = [int(status[part].split()[0]) / 1024 for part in ("VmRSS", "RssAnon")]
    return *resident, (mapped + in_heap) / 2**20


def slope(what, readings):
    starts = range(WARM_UP, len(readings) - ROUND + 1, ROUND)
    means, thousands = [fmean(readings[at : at + ROUND]) for at in starts], [at / 1000 for at in starts]
    line = linear_regression(thousands, means)
    scatter = sum((y - line.intercept - line.slope * x) ** 2 for x, y in zip(thousands, means, strict=True))
    error = sqrt(scatter / (len(means) - 2) / sum((x - fmean(thousands)) ** 2 for x in thousands))
    print(f"{what}: {line.slope:+.2f} MB in 1,000 visits, standard error {error:.2f}, limit {LIMIT}")
    print("  rounds, MB: " + " ".join(f"{each:.1f}" for each in means))
    return line.slope


def curate(data, *toys):
    subprocess.run([sys.executable, "-m", "tests.kiosk.soak_museum", data, *map(str, toys)], check=True)


def run(data, options):
    environment.go_offscreen()
    environment.prepare(data)
    window = open_window(parse_size(options.size), fullscreen=False)
    from kiosk.operations.loop import freeze_what_stays
    from kiosk.tour.visitor import Visitor
    from tests.kiosk.soaking import Soak
    from tests.kiosk.stations import open_gallery

    readings = [array("d", bytes(8 * options.visits)) for _ in MEASURES]  # so that they do not grow
    with open_gallery(window, data, None) as gallery:
        freeze_what_stays()
        soak = Soak(Visitor(gallery), options.seed, party=PARTY, repeatable=False)
        played, fumbled, finished = (cycle(soak.games) for _ in range(3))
        blocks, faults = cycle(soak.blocks), 0
        for n in range(options.visits):
            try:
                if n % PARTY == 0:
                    soak.careless(next(fumbled), CARELESS_TOUCHES)
                elif n % PARTY == PARTY // 2:
                    soak.player(next(finished), finishes=True)
                else:
                    soak.reader(next(blocks)) if n % 2 else soak.player(next(played))
            except AssertionError:  # it fails the run, which goes on, so that one run shows every fault
                traceback.print_exc()
                faults, soak.visits = faults + 1, n + 1
                gallery.host.reset()
                gallery.step(0)
            if soak.visits % A_DAY == 0:
                gallery.now += timedelta(days=1)
            if soak.visits % AN_UPDATE == 0:
                curate(data)
            if soak.visits % 10 == 0:
                gallery.do_tasks()
                assert not gallery.faults(), gallery.faults()
            for each, mb in zip(readings, now := memory_mb(), strict=True):
                each[n] = mb
            if soak.visits % PARTY == 0:
                held = ", ".join(f"{mb:.1f}" for mb in now)
                print(f"visit {soak.visits}: {held} MB; {time.process_time():.0f} CPU s", flush=True)
        print(f"Ended on release {gallery.release.number}.")
    return soak, readings, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", default="568x320")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KIOSK_DATA"] = str(data := Path(folder, "data"))
        curate(data, TOYS)
        soak, readings, faults = run(data, options)
    print(
        f"{soak.touches:,} random touches and {soak.presses:,} random key presses in {soak.visits:,} visits,"
    )
    print(f"of which {faults} met an exception, a warning or a dead end.")
    for topic, counts in soak.covered.items():
        print(f"{topic}: " + ", ".join(f"{what} {count:,}" for what, count in sorted(counts.items())))
    if unfinished := set(soak.games) - set(soak.covered["games finished"]):
        sys.exit(f"Never finished: {', '.join(sorted(unfinished))}. Ask for more visits.")
    if options.visits < WARM_UP + 3 * ROUND:
        sys.exit(f"A slope needs {WARM_UP + 3 * ROUND} visits.")
    steepest = max(slope(*each) for each in zip(MEASURES, readings, strict=True))
    sys.exit(steepest > LIMIT or faults > 0)


if __name__ == "__main__":
    main()
