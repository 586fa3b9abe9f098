"""Every page of the studio with 5,000 objects among 100,000 records, beside 50 among 60.

.venv/bin/python -m tests.bench.studio_pages [--keep FOLDER] [--postgresql] [--only TEXT]

A record is edited before every request. Figures are medians of processor time, or on PostgreSQL of time on
the clock, which includes the server's. The first visit is shown too, with any work that it left in the
background. Exits with 1 past a limit.

Building the large catalogue takes a few minutes, so --keep holds it for another run on SQLite.
"""

import argparse
import gc
import os
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from collection.catalogue.database import URL_VARIABLE
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.studio.app import create_app
from tests.databases import private_cluster
from tests.studio.curator import Curator
from tests.studio.large_collection import addresses, edit_privately, stock

MOST_BYTES, MOST_TIMES, VISITS = 500_000, 3, 5


class Studio:
    def __init__(self, stack, folder, shown, records):
        is_new = not folder.exists()
        self.catalogue = stack.enter_context(open_catalogue(folder))
        if is_new:
            stock(self.catalogue, shown, records)
            publish(self.catalogue, author="A test")
        app = create_app(self.catalogue)
        self.curator = Curator(app).sign_in("publisher")
        stack.enter_context(self.curator.client)  # or each request would start an event loop
        self.pages = addresses(app, self.curator)
        order = {
            "csrf": self.curator.token,
            "make": "game",
            "game": "old-maid",
            "language": "en",
            "paper": "a4",
        }
        self.pages["/take-home/{making}"] = self.curator.client.post("/take-home", data=order).url.path
        self.first_visit("/take-home/{making}", time.process_time)

    def first_visit(self, name, clock):
        start = clock()
        self.curator.open(self.pages[name])
        while self.curator.page is not None and (waits := self.curator.page.xpath("//@data-progress")):
            while self.curator.client.get(waits[0]).json():
                time.sleep(0.2)
            self.curator.open(self.pages[name])
        assert self.curator.status == 200, (name, self.curator.status)
        return clock() - start

    def visit(self, name, clock):
        edit_privately(self.catalogue)
        start = clock()
        response = self.curator.client.get(self.pages[name])
        return clock() - start, len(response.content)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=5000)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument(
        "--only", nargs="*", default=[""], metavar="TEXT", help="pages with this in their name"
    )
    options, missed = parser.parse_args(), 0
    os.environ.pop(URL_VARIABLE, None)
    clock = time.perf_counter if options.postgresql else time.process_time
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        parent = options.keep if options.keep and not options.postgresql else scratch
        cluster, studios = options.postgresql and stack.enter_context(private_cluster()), []
        for shown, records in ((50, 60), (options.objects, options.records)):
            if cluster:
                os.environ[URL_VARIABLE] = cluster.new_database()
            studios.append(Studio(stack, parent / f"{shown}-{records}", shown, records))
        gc.freeze()
        names = [name for name in studios[0].pages if any(each in name for each in options.only)]
        print(f"{'':48}{'small ms':>9}{'large ms':>9}{'times':>7}{'kB':>6}{'first ms':>10}")
        for name in names:
            _, first = (each.first_visit(name, clock) for each in studios)
            visits = [[each.visit(name, clock) for each in studios] for _ in range(VISITS)]
            small, large = (median(each[at][0] for each in visits) for at in (0, 1))
            size = max(each[1][1] for each in visits)
            missed += (is_missed := large > MOST_TIMES * small or size >= MOST_BYTES)
            figures = f"{small * 1000:9.1f}{large * 1000:9.1f}{large / small:7.2f}"
            figures += f"{size / 1000:6.0f}{first * 1000:10.0f}"
            print(f"{name:48}{figures}{'  MISSED' * is_missed}", flush=True)
    print(f"{len(names) - missed} of {len(names)} pages are within both limits.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
