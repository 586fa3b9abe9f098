"""Checking, publishing and previewing one edit, in starts of a bare Kivy app. Exits with 1 on a miss.

All figures are processor time, child processes included. A start ends at the app's first frame. A check is
the whole of `collection publish --check-screens`. A preview is timed until its first picture is ready, from a
program that is already running, as the studio is. Only the caches of fonts and shaders are warm.
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation
from collection.opening import open_catalogue
from collection.publishing.preview.proofs import preview
from tests.bench.screen import LABEL, Bench
from tests.xserver import x_display

GAMES = ("woodland-snap", "punch-and-judy", "game-of-the-goose")
STARTS, CHECK_LIMIT, PREVIEW_LIMIT = 2, 25, 3


def bare_starts(bench):
    for _ in range(STARTS):
        with bench.shown(LABEL) as (process, _):
            yield time.clock_gettime((~process.pid << 3) | 2)  # Linux's id for its CPU clock


def children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def renumber(change, game):
    change.amend(Record, game, number=f"B.{len(game)}-2027")


def rename_a_card(change, game):
    """Or a square, in every language."""
    pack = change.draft(Pack, change.draft(Record, game).document.pack).document
    field = "cards" if pack.cards else "squares"
    parts = getattr(pack, field)
    first = next(each for each in parts if each.name)
    path, name = f"{field}.{first.id}.name", f"{first.name} II"
    renamed = [each.model_copy(update={"name": name}) if each is first else each for each in parts]
    change.amend(Pack, pack.id, **{field: renamed})
    for language in change.draft(Exhibition, "starter").document.languages[1:]:
        stored = change.translations(Pack, pack.id, language)
        entry = Translation(text=f"{stored.entries[path].text} II", source=name)
        change.translate(Pack, pack.id, language, {path: entry}, base=stored.revision)


def check(catalogue, game, options=("--check-screens",)):
    command = [Path(sys.executable).with_name("collection"), "publish", *options]
    before, environment = children(), {"PATH": os.environ["PATH"], "KIOSK_DATA": str(catalogue.folder)}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return children() - before


class FirstPicture(Exception):
    pass


def first_picture(catalogue, game):
    def stop(proofs):
        if proofs:
            raise FirstPicture

    before = children() + time.process_time()
    try:
        preview(catalogue, game, progress=stop)
    except FirstPicture:
        return children() + time.process_time() - before
    raise AssertionError("The preview had no pictures")


def measure(catalogue, bench, game):
    """Rows of what, its seconds, those of the starts just before and after it, and its limit."""
    starts = list(bare_starts(bench))
    for what, edit, action, limit in (
        ("Publish a new number", renumber, check, CHECK_LIMIT),
        ("Publish a renamed card", rename_a_card, check, CHECK_LIMIT),
        ("First picture", rename_a_card, first_picture, PREVIEW_LIMIT),
    ):
        shutil.rmtree(catalogue.folder / "cache" / "previews", ignore_errors=True)
        with catalogue.changing("bench") as change:
            edit(change, game)
        spent, earlier = action(catalogue, game), starts
        starts = list(bare_starts(bench))
        yield what, spent, statistics.median(earlier + starts), limit
    check(catalogue, game, ())  # so that the next game's check is of its own edit alone


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder, x_display() as display:
        bench = Bench(folder, display)
        with open_catalogue(Path(folder, "data")) as catalogue:
            cold = first_picture(catalogue, "old-maid")
            print(f"The first preview ever, with no caches, takes {cold:.2f} s")
            for game in sys.argv[1:] or GAMES:
                for what, spent, start, limit in measure(catalogue, bench, game):
                    missed |= spent > limit * start
                    print(
                        f"{what:23} {game:18} {spent:5.2f} {start:5.2f} {spent / start:5.1f}x, limit {limit}"
                    )
    sys.exit(missed)


if __name__ == "__main__":
    main()
