"""Whatever curators do, and in whatever order, no kiosk shows what is held, withdrawn or ended.

Every edit brings a word or a picture of its own, and the test keeps its own account of each.
"""

import re
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from io import BytesIO
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from collection.backups.erasing import erase
from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.catalogue.validation import Invalid
from collection.dates import days
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing import checks, format_1, release_store, sign_off
from collection.publishing.publish import publish
from collection.publishing.selection import Selection
from collection.publishing.unpublished import UnknownRevisions
from collection.publishing.usb_stick import copy_to_stick
from collection.publishing.withdrawing import withdraw
from collection.releases import holdings, opening_days, signatures
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from collection.releases.withdrawn import NOTHING
from collection.updates.fetching import fetch_release
from collection.updates.hearing import hear_withdrawals
from tests.catalogue.workshop import SVG, revise
from tests.fleet.gallery import shown

RECORDS, EXHIBITIONS = [f"r{n}" for n in range(16)], ["toys", "annexe"]
MARK = re.compile(r"mark\d+x|[0-9a-f]{64}\.svg")


class Mark(NamedTuple):
    owner: str  # the document that it was typed into
    last_day: date | None
    about: tuple[str, ...] = ()  # a record or a picture, with which it must go


def marks_in(data):
    return set(MARK.findall(b"".join(shown(data).values()).decode()))


class Kiosk:
    """It takes up a release only between visitors, and keeps its views meanwhile, as a real one does."""

    def __init__(self, data, key):
        self.data, self.key, self.views, self.told = data, key, [], set()

    def hear(self, source, withdrawn):
        hear_withdrawals(source, self.data, self.key)
        self.told |= withdrawn

    def take_up(self, source):
        release = fetch_release(source, self.data, key=self.key).release
        self.views = [(shown := release.showing(id), ExhibitionView(shown)) for id in release.exhibitions]

    def shows(self, day):
        self.views, met = [(release, view.on(day)) for release, view in self.views], []
        for release, view in self.views:
            if opening_days.is_open(release, release.shown, day):
                records = (exhibition := view.exhibition("en")).records
                met += [exhibition, *(view.record(id, "en") for id in records)]
                if head := view.index_head("en"):
                    rows = [row for name in head.parts for row in view.index_part(name)]
                    met += (row for at, row in enumerate(rows) if at not in view.index_gaps())
        return set(MARK.findall(repr(met)))


class Museum:
    def __init__(self, catalogue, seed, folder):
        self.catalogue, self.data, self.folder = catalogue, catalogue.folder, folder
        self.chance, self.day, self.done = Random(seed), date(2080, 1, 1), Counter()
        self.marks, self.held, self.withdrawn = {}, set(), set()
        self.released = set()  # marks that have gone out while their document was not held
        self.backups, self.sticks = [], []
        key = signatures.studio_key(self.data)
        self.online, self.offline = (Kiosk(folder / name, key) for name in ("online", "offline"))

    def open(self):
        for id in RECORDS:
            revise(self.catalogue, Record, id, title=self.mark(id))
            self.illustrate(id)
        revise(self.catalogue, Exhibition, "toys", records=RECORDS[:14], priority=1)
        revise(self.catalogue, Exhibition, "annexe", title="Annexe", records=RECORDS[10:])
        self.publish_all()
        for step in (self.back_up, self.make_a_stick, self.visitor_leaves, self.use_a_stick):
            step()

    def mark(self, owner, last_day=None, *about):
        self.marks[word := f"mark{len(self.marks)}x"] = Mark(owner, last_day, about)
        return word

    def some_day(self):
        return self.chance.choice([None, self.day + timedelta(self.chance.randint(-1, 4))])

    def record(self):
        return self.chance.choice([each for each in self.catalogue.ids(Record) if each in RECORDS])

    def lend(self):
        id, last = self.record(), self.some_day()
        revise(self.catalogue, Record, id, title=self.mark(id, last), lent_until=last)

    def illustrate(self, id=None):
        id, last = (id, None) if id else (self.record(), self.some_day())
        file = self.catalogue.media.take(
            BytesIO(SVG.replace("<rect", f'<rect id="n{len(self.marks)}"').encode())
        )
        self.marks[file] = Mark(id, last, (file,))
        image = {"id": "front", "file": file, "alt": self.mark(id, last, file), "rights": {"until": last}}
        revise(self.catalogue, Record, id, images=[image])

    def relate(self):
        id, other = self.record(), self.record()
        revise(self.catalogue, Record, id, related=[{"id": "k", "record": other, "text": self.mark(id)}])

    def arrange(self):
        id, last = self.chance.choice(EXHIBITIONS), self.some_day() if self.chance.random() < 0.3 else None
        records = {*self.catalogue.get(Exhibition, id).records} ^ {self.record()}
        fields = {"records": sorted(records), "closes": last, "introduction": self.mark(id, last)}
        revise(self.catalogue, Exhibition, id, **fields)

    def hold(self, id=None):
        id = id or self.chance.choice(
            [self.record(), self.record(), *sorted(self.held - self.withdrawn), "annexe"]
        )
        key = (Exhibition if id in EXHIBITIONS else Record), id
        if id in self.held:
            sign_off.release(self.catalogue, key, author="ada")
        else:
            sign_off.hold(self.catalogue, key, "Not yet", author="ada")
            if key[0] is Record:
                revise(self.catalogue, *key, summary=self.mark(id))
        self.held ^= {id}

    def publish_all(self, only=None):
        try:
            with suppress(Invalid):
                self.done["published"] += publish(self.catalogue, only=only).is_new
        except UnknownRevisions:  # a release from after a restored backup is back, so do as she is told
            assert self.done["restored"]
            for id in self.held - self.withdrawn:
                self.hold(id)
            with suppress(Invalid, UnknownRevisions):
                publish(self.catalogue)
        if self.chance.random() < 0.5:
            self.visitor_leaves()
        self.released |= {
            e for e in marks_in(self.data) if e in self.marks and self.marks[e].owner not in self.held
        }

    def publish_some(self):
        keys = [*((Record, id) for id in self.catalogue.ids(Record)), *((Exhibition, e) for e in EXHIBITIONS)]
        self.publish_all([each for each in self.chance.sample(keys, 8) if each[1] not in self.held])

    def withdraw(self):
        id = self.record()
        images = self.catalogue.get(Record, id).images
        file = images[0].file if images and self.chance.random() < 0.5 else ""
        self.chance.choice([withdraw, withdraw, erase])(self.catalogue, id, file, author="ada")
        self.withdrawn.add(file or id)

    def put_back(self):
        with suppress(release_store.HasEnded):
            release_store.put_back(self.data, self.chance.choice(release_store.numbers(self.data)), author="")

    def back_up(self):
        self.backups.append((back_up(self.catalogue)[0], set(self.held)))

    def restore(self):
        file, held = self.chance.choice(self.backups)
        restore(file, self.data)
        self.held = set(held)
        self.done["restored"] += 1

    def make_a_stick(self):
        (stick := self.folder / f"stick-{len(self.sticks)}").mkdir()
        copy_to_stick(self.data, stick)
        self.sticks.append((stick / holdings.STICK_FOLDER, set(self.withdrawn)))

    def use_a_stick(self):
        stick, withdrawn = self.chance.choice(self.sticks)
        for kiosk in (self.offline, self.online):
            kiosk.hear(stick, withdrawn)
            kiosk.take_up(stick)

    def visitor_leaves(self):
        self.online.take_up(self.data / "releases")

    def midnight(self):
        self.day += timedelta(1)

    def step(self):
        often = [self.lend, self.illustrate, self.publish_all, self.publish_some, self.hold, self.midnight]
        seldom = [self.relate, self.arrange, self.put_back, self.withdraw, self.visitor_leaves]
        rarely = [self.back_up, self.restore, self.make_a_stick, self.use_a_stick]
        self.chance.choice(often * 3 + seldom * 2 + rarely + [self.restore])()
        self.online.hear(self.data / "releases", self.withdrawn)

    def faults(self, met, withdrawn, day):
        for word in met & self.marks.keys():
            owner, last_day, about = self.marks[word]
            if owner in self.held and word not in self.released:
                yield f"{word} of {owner} is held"
            if withdrawn & {owner, *about}:
                yield f"{word} of {owner} is withdrawn"
            if last_day and last_day < day:
                yield f"{word} of {owner} has ended"

    def check(self):
        for kiosk in (self.online, self.offline):
            met = kiosk.shows(self.day)
            self.done["met"] += len(met)
            yield from self.faults(met, kiosk.told, self.day)
        # A kiosk of the earlier version has no list and no calendar. It shows all that it is given.
        format_1.prepare(self.data, release := current_release(self.data))
        files = (
            format_1.file_at(self.data, release.number, e)
            for e in format_1.prepared(self.data, release.number)["files"]
        )
        given = set(MARK.findall("".join(each.read_text() for each in files)))
        yield from self.faults(given | marks_in(self.data), self.withdrawn, date.min)


def faults_in_a_history(catalogue, folder, monkeypatch, seed):
    museum = Museum(catalogue, seed, folder)
    monkeypatch.setattr(checks, "missing_glyphs", lambda *_: ())
    monkeypatch.setattr(days, "today", lambda: museum.day)
    museum.open()
    for step in range(70):
        museum.step()
        if faults := list(museum.check()):
            return f"After step {step}: {', '.join(faults)}"
    assert min(museum.done["published"] / 3, museum.done["met"] / 500, len(museum.withdrawn)) >= 1
    return ""


@pytest.mark.sampled("[0]")
@pytest.mark.parametrize("seed", range(10))
def test_nothing_held_withdrawn_or_ended_is_shown(catalogue, tmp_path, monkeypatch, seed):
    assert faults_in_a_history(catalogue, tmp_path, monkeypatch, seed) == ""


def uncut(data, release):
    return release_store.stored_with(data, release, {})


def unasked(data, number):
    release_store.point_at(data, number)


BREAKS = {
    "holds": ("is held", "publishing.publish.select_drafts", lambda *_, **__: Selection()),
    "list": ("is withdrawn", "releases.reader.Release.withdrawn", NOTHING),
    "cut": ("is withdrawn", "publishing.release_store._without_withdrawn", uncut),
    "publish": ("is withdrawn", "publishing.last_days.LastDays.gone_files", frozenset()),
    "restore": (
        "is withdrawn",
        "backups.finishing.release_store",
        SimpleNamespace(**vars(release_store) | {"make_current": unasked}),
    ),
    "loans": ("has ended", "releases.reader.Release.loans_ended", lambda *_: frozenset()),
    "midnight": ("has ended|is withdrawn", "releases.view.ExhibitionView.on", lambda view, _: view),
}


@pytest.mark.slow
@pytest.mark.parametrize("broken", BREAKS)
def test_it_catches_a_deliberate_break(folder, tmp_path, monkeypatch, broken):
    expected, name, replacement = BREAKS[broken]
    monkeypatch.setattr(f"collection.{name}", replacement)
    for seed in range(10):
        with open_catalogue(tmp_path / f"{seed}/data", starter=folder) as catalogue:
            if faults := faults_in_a_history(catalogue, tmp_path / str(seed), monkeypatch, seed):
                break
    assert re.search(expected, faults)
