"""Thousands of careless visits in simulated time. Exits with 1 on any fault, or if memory moves by over 5%.

.venv/bin/python -m tests.bench.soak [--visits N] [--seed S] [--size WxH]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from math import prod
from pathlib import Path
from statistics import fmean

from kiosk.devices.display import parse_size
from kiosk.devices.environment import go_offscreen

TOUCHES_A_VISIT, FINISHING_EVERY = 100, 23
SETTLED, LIMIT = 200, 0.05  # the visit from which memory must hold, and how closely
RUN = 50  # visits
BYTES_A_PIXEL = 16  # of textures, so that in a small window their store is full, as on a real screen
TOYS, PARTY = 120, 10  # so every language has had two turns by the time that memory is judged


def resident_mb():
    """In all, and without pages of libraries and fonts, which the kernel drops and rereads as it pleases."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return [int(status[part].split()[0]) / 1024 for part in ("VmRSS", "RssAnon")]


def drift(what, memory):
    """Runs are averaged, since one reading swings with the pictures that the last visitor left cached."""
    single = memory[SETTLED - 1 :]
    settled, *later = (fmean(single[end - RUN : end]) for end in range(RUN, len(single) + 1))
    moved = max(abs(each / settled - 1) for each in later)
    print(f"{what}, from visit {SETTLED} to the end:")
    print(f"  mean of {RUN} visits: {settled:.1f} to {later[-1]:.1f} MB, always within {moved:.1%};")
    print(f"  single: {single[0]:.1f} to {single[-1]:.1f} MB, range {min(single):.1f} to {max(single):.1f}.")
    return moved


def publish_toys(data, count):
    """In another process, so that the database never weighs on this one."""
    program = (
        f"from tests.kiosk.toy_museum import *; publish_toys(Path(sys.argv[1]), {count}, pictured={count})"
    )
    subprocess.run(
        [sys.executable, "-c", f"import sys; from pathlib import Path; {program}", data], check=True
    )


def run(options):
    go_offscreen()
    from kiosk.operations.launch import launch

    kiosk = launch(parse_size(options.size), None, fullscreen=False)
    from kiosk.operations.loop import freeze_what_stays
    from kiosk.operations.services import Tidying
    from kiosk.tour.visitor import Visitor
    from tests.kiosk.soaking import Soak

    freeze_what_stays()
    games = [record for record in kiosk.host.exhibition.records if kiosk.host.exhibit(record).playable]
    soak, memory = Soak(Visitor(kiosk), games, options.seed, party=PARTY, repeatable=False), []
    store = kiosk.host.textures
    store.budget = min(store.budget, BYTES_A_PIXEL * prod(kiosk.host.size))
    kiosk.watchers.append(Tidying(kiosk.host))  # as a running kiosk has
    try:
        while soak.visits < options.visits:
            soak.visit(TOUCHES_A_VISIT, finishes=soak.visits % FINISHING_EVERY == 0)
            memory.append(resident_mb())
            if soak.visits % 25 == 0:
                held = "{:.1f} MB, {:.1f} without mapped files".format(*memory[-1])
                print(f"visit {soak.visits}: {held}; {time.process_time():.0f} CPU s", flush=True)
    finally:
        kiosk.close()
    return soak, games, memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", default="568x320")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KIOSK_DATA"] = folder
        publish_toys(folder, TOYS)
        soak, games, memory = run(options)
    print(f"{soak.visits:,} visits, {soak.touches:,} random touches and {soak.presses:,} random key presses,")
    print("with no exception, warning or dead end.")
    for topic, counts in soak.covered.items():
        print(f"{topic}: " + ", ".join(f"{what} {count:,}" for what, count in sorted(counts.items())))
    if unfinished := set(games) - set(soak.covered["games finished"]):
        sys.exit(f"Never finished: {', '.join(sorted(unfinished))}. Ask for more visits.")
    if len(memory) < SETTLED + RUN:
        sys.exit(f"Memory is judged from visit {SETTLED}. Ask for more visits.")
    whole, own = zip(*memory, strict=True)
    drift("Resident", whole)
    sys.exit(drift(f"Resident without mapped files (limit {LIMIT:.0%})", own) > LIMIT)


if __name__ == "__main__":
    main()
