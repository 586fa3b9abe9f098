"""A thousand kiosks take one update from a studio on PostgreSQL behind nginx, while a curator works.

    TMPDIR=/dev/shm .venv/bin/python -m tests.bench.fleet [KIOSKS]

Each kiosk is a thread with a data folder and a token of its own, and runs the kiosk's own fetching, reporting
and backing off, over HTTPS. One word is published. The kiosks first call over the next 30 seconds, as real
ones would. Each fetches, asks for withdrawals, sends its visits and a screenshot, sends the visits again as
if the answer had been lost, and stops. The curator opens and saves a record, and opens two lists, before,
during and after.
"""

import os
import random
import ssl
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from statistics import median, quantiles
from threading import Event
from types import SimpleNamespace
from unittest.mock import patch

import httpx2
import pyvips
from sqlalchemy import select

from collection.catalogue.database import URL_VARIABLE
from collection.catalogue.tables import RevisionRow
from collection.errors import CollectionError
from collection.fleet import usage
from collection.fleet.enrolment import Fleet
from collection.fleet.receiving import receive
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.releases import layout, seals
from collection.releases.holdings import prune_fetched
from collection.releases.reader import current_release
from collection.releases.withdrawn import OFFERED
from collection.studio.accounts import Register
from collection.updates.connection import Server
from collection.updates.fetching import fetch_release
from collection.updates.hearing import hear_withdrawals
from collection.updates.reporting import send_report
from collection.updates.trust import Trust
from kiosk.operations.periodic_task import PeriodicTask
from tests.catalogue.workshop import revise
from tests.databases import private_cluster
from tests.deploy.nginx import behind_nginx
from tests.fleet.gallery import a_visit, report, studio_process
from tests.studio.curator import PASSWORD, Curator

LIMITS = {
    "Kiosks without the new release, whole and signed": 0,
    "Kiosks that the Fleet page has wrong": 0,
    "Kiosks whose counts were not stored exactly once": 0,
    "Failed requests, other than a 503 that was retried": 0,
    "The curator's saves that were not kept": 0,
    "Most bytes that a kiosk fetched": 50_000,
}
TIMED_LIMITS = {  # as ratios to the idle studio's, for the page that suffers most
    "The curator's median page time": 5,
    "The curator's 95th percentile": 5,
}
POLL_SECONDS = 30
GIVING_UP = 60  # polls
PICTURE = Path(__file__).parents[2] / "docs/pictures/kiosk.webp"
LOGGED = "$status $request_length $bytes_sent $request_method $uri $http_authorization"


class Kiosk:
    def __init__(self, site, number, chance):
        self.id, token = Fleet(site.catalogue).enrol(f"Kiosk {number}")
        self.server, self.data = Server(site.address, token, site.ca), site.root / f"kiosk-{number}"
        self.batches = [a_visit(hour=chance.randrange(24)) for _ in range(chance.randint(1, 3))]
        self.wakes, self.failures, self.seconds = chance.random(), [], None
        self._key, self._release, self._heard, self._reports = Fleet(site.catalogue).key(), None, None, 0

    def live(self, screenshot, began, poll):
        task = PeriodicTask("Updates", lambda: self._work(screenshot), poll, backs_off=True)
        time.sleep(max(0, began + self.wakes * poll - time.monotonic()))
        while time.monotonic() < began + GIVING_UP * max(poll, 2):
            task.run()
            if not task.fault:
                self.seconds = time.monotonic() - began
                return
            self.failures.append(task.fault)
            time.sleep(task.pause())

    def _work(self, screenshot):
        if not self._release:
            self._release = fetch_release(self.server, self.data, key=self._key).release
            prune_fetched(self.data, self._release)
        if self._heard is None:
            self._heard = hear_withdrawals(self.server, self.data, self._key)
        told = {"release": self._release.number, "manifest": self._release.manifest_hash}
        told |= {"batches": self.batches, "seal": Trust(self.data).latest, "wants_answer_totals": True}
        for picture in (screenshot, None)[self._reports :]:
            answer = send_report(self.server, report(**told, screenshot=picture))
            assert answer.acknowledged == tuple(each.id for each in self.batches)
            self._reports += 1

    def has(self, seal, names, hashed):
        """A file that the kiosks share by a hard link is hashed once."""
        with suppress(CollectionError, OSError):
            release = current_release(self.data)
            for name in names:
                file = release.store.path(name)
                if (inode := file.stat().st_ino) not in hashed:
                    hashed[inode] = layout.file_digest(file)
                if hashed[inode] != layout.hash_in(name):
                    return False
            return (release.manifest_hash, Trust(self.data).latest) == (seal.manifest, seal)
        return False


class Working(Curator):
    def __init__(self, site, record):
        trust = ssl.create_default_context(cafile=site.ca)
        self.client = httpx2.Client(
            base_url=site.address, verify=trust, trust_env=False, timeout=300, follow_redirects=True
        )
        self._record, self.saved, self.failures = record, [], []
        self.sign_in("keeper")

    def round(self, times, thinking=0):
        title = f"Draft {len(self.saved)}"
        self.saved.append(title)
        for name, step in {
            "A record": lambda: self.open(f"/records/{self._record}"),
            "Saving it": lambda: self.fill({"Title": title}, 0).press("Save"),
            "The records": lambda: self.open("/records"),
            "The fleet": lambda: self.open("/fleet"),
        }.items():
            step()
            answers = [*self.response.history, self.response]
            times.setdefault(name, []).append(sum(each.elapsed.total_seconds() for each in answers))
            if self.status != 200:
                self.failures.append(f"{name}: HTTP {self.status}")
                return
            time.sleep(thinking)


@contextmanager
def studio_behind_nginx(root, cluster, starter=None):
    with (
        patch.dict(os.environ, {URL_VARIABLE: cluster.new_database()}),
        open_catalogue(root / "studio", starter=starter) as catalogue,
        studio_process(catalogue.folder) as (process, address),
        behind_nginx(root, address, LOGGED) as proxy,
    ):
        Register(catalogue).add("keeper", "Keeper", "publisher", PASSWORD)
        yield SimpleNamespace(**vars(proxy), root=root, catalogue=catalogue, pid=process.pid)


def enrolled(site, number, seed):
    """Each holds the current release: the first by fetching it, and the others by hard links to that."""
    chance = random.Random(seed)
    with patch("collection.fleet.enrolment.all_kiosks", lambda _: []):  # the names are known to differ
        first, *others = kiosks = [Kiosk(site, each, chance) for each in range(number)]
    fetch_release(first.server, first.data)
    for each in others:
        subprocess.run(["cp", "-al", first.data, each.data], check=True)
    return kiosks


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def update(site, number, *, seed=1, poll=POLL_SECONDS, idle_rounds=15):
    """Gives the measures, and other things of interest."""
    catalogue, kiosks = site.catalogue, enrolled(site, number, seed)
    edited, drafted = catalogue.ids(Record)[0], catalogue.ids(Record)[-1]
    curator, idle, busy, done = Working(site, drafted), {}, {}, Event()
    screenshot = pyvips.Image.thumbnail(str(PICTURE), 640).jpegsave_buffer(Q=70)
    for kiosk in kiosks if idle_rounds else ():  # so that the Fleet page is as full as it will be
        receive(catalogue, kiosk.id, report())
    words = catalogue.get(Record, edited).title.split()
    revise(catalogue, Record, edited, title=" ".join(["Altered", *words[1:]]))
    publish(catalogue)
    curator.round({})
    for _ in range(idle_rounds):
        curator.round(idle)

    def work():
        while not done.is_set() or not busy:
            curator.round(busy, poll / 100)

    log = site.root / "access.log"
    earlier, spent, began = log.stat().st_size, processor_seconds(site.pid), time.monotonic()
    with ThreadPoolExecutor(number + 1) as pool:
        working = pool.submit(work)
        try:
            list(pool.map(lambda kiosk: kiosk.live(screenshot, began, poll), kiosks))
        finally:
            done.set()
        working.result()
    spent = processor_seconds(site.pid) - spent
    for _ in range(idle_rounds):
        curator.round(idle)

    statuses, fetched = Counter(), Counter()
    for line in log.read_text()[earlier:].splitlines():
        status, received, sent, method, path, token = line.split(" ", 5)
        is_none_withdrawn = (status, path) == ("404", f"/releases/{OFFERED}")  # which is the right answer
        statuses[200 if is_none_withdrawn else int(status)] += 1
        if method == "GET" and token != "-":
            fetched[token] += int(received) + int(sent)
    failures = [each for kiosk in kiosks for each in kiosk.failures if "(HTTP 503)" not in each]
    failures += curator.failures
    refused = sum(n for status, n in statuses.items() if status >= 400 and status != 503)
    measures = dict(zip(LIMITS, [*_wrong(catalogue, kiosks), 0, 0, max(fetched.values())], strict=True))
    measures["Failed requests, other than a 503 that was retried"] = max(len(failures), refused)
    measures["The curator's saves that were not kept"] = len(set(curator.saved) - _titles(catalogue, drafted))
    seconds = [kiosk.seconds or float("inf") for kiosk in kiosks]
    notes = {
        "Answers": dict(statuses),
        "Failures": Counter(failures).most_common(5),
        "Saves": len(curator.saved),
        "Seconds until half the kiosks were done, and all": (round(median(seconds)), round(max(seconds), 0)),
        "The studio's processor seconds, with the curator's pages": round(spent, 1),
    }
    if idle_rounds:
        for name, figure in zip(TIMED_LIMITS, (median, _95th), strict=True):
            pages = {page: (figure(idle[page]), figure(busy[page])) for page in idle}
            measures[name] = round(max(during / alone for alone, during in pages.values()), 1)
            notes[f"{name}, ms, idle and busy"] = {p: [round(1000 * s) for s in t] for p, t in pages.items()}
    return measures, notes


def _wrong(catalogue, kiosks):
    current, seal = current_release(catalogue.folder), seals.current_seal(catalogue.folder)
    assert (current.number, seal.is_intact(), seal.key) == (2, True, Fleet(catalogue).key())
    names, hashed, listed = current.stored_names(), {}, {each.id: each for each in Fleet(catalogue).kiosks()}
    yield sum(not kiosk.has(seal, names, hashed) for kiosk in kiosks)
    yield sum(listed[each.id].is_behind(current) or not listed[each.id].screenshot_at for each in kiosks)
    miscounted = set()
    with catalogue.connection(write=False) as connection:
        for measure in (
            "visits",
            "seconds",
            "objects_opened",
            "games_started",
            "games_finished",
            "notes_opened",
        ):
            stored = usage.totals(connection, usage.Selection(date.min, date.max), measure, "kiosk_id")
            for kiosk in kiosks:
                sent = (e.amount for batch in kiosk.batches for e in batch.counts if e.measure == measure)
                if stored.get(kiosk.id) != sum(sent):
                    miscounted.add(kiosk.id)
    yield len(miscounted)


def _titles(catalogue, id):
    with catalogue.connection(write=False) as connection:
        revisions = connection.scalars(select(RevisionRow.content).filter_by(kind="record", id=id))
        return {Record.model_validate_json(each).title for each in revisions}


def _95th(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def misses(measures):
    return {name: value for name, value in measures.items() if value > (LIMITS | TIMED_LIMITS)[name]}


def main(number=1000, poll=POLL_SECONDS):
    with (
        tempfile.TemporaryDirectory() as root,
        private_cluster() as cluster,
        studio_behind_nginx(Path(root), cluster) as site,
        patch("kiosk.operations.periodic_task.log"),
    ):
        measures, notes = update(site, number, poll=poll)
    for name, value in notes.items():
        print(f"{name}: {value}")
    for name, value in measures.items():
        print(f"{name}: {value:,} (at most {(LIMITS | TIMED_LIMITS)[name]:,})")
    sys.exit(f"Missed: {', '.join(misses(measures))}" if misses(measures) else 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
