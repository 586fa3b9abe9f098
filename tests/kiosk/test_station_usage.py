"""What is counted, and how the counts wait."""

import errno
import random
import resource
from collections import Counter
from contextlib import contextmanager, nullcontext, suppress
from datetime import date, timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest

from collection.errors import CollectionError
from kiosk.operations import usage_outbox as outboxes
from kiosk.operations.saved_state import Memory
from kiosk.operations.usage_outbox import Key, Outbox
from kiosk.visit.routes import Route
from tests.kiosk.guest import PUNCH, RABBIT
from tests.kiosk.stations import open_gallery

DAY = date(2026, 3, 2)


def tally_of(batch):
    tally = Counter()
    for count in batch.counts:
        tally[Key(**count.model_dump(exclude={"amount"}))] += count.amount
    return tally


def drained(outbox):
    found = Counter()
    while batch := outbox.oldest():
        found.update(tally_of(batch))
        outbox.acknowledge([batch.id])
    return found


@contextmanager
def no_room():
    """Files can be made, renamed and deleted, but take no bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.slow
def test_a_visit_is_counted_without_its_idle_wait_and_the_attract_screen_is_not(window, data, textures):
    with open_gallery(window, data, textures) as gallery:
        guest, exhibition = gallery.guest, gallery.host.exhibition.id
        gallery.wait(10)
        guest.tap("home")
        gallery.host.switch_language("ar")
        gallery.wait(20)
        for _ in range(2):
            guest.open(PUNCH)
            gallery.host.open(Route("note", PUNCH, gallery.host.exhibit(PUNCH).record.notes[0].id))
            gallery.step(0)
            guest.tap("close")
        guest.open(RABBIT)
        guest.tap("play")
        match = guest.visit.matches[RABBIT]
        while not match.is_over:
            seat = next(s for s in range(match.game.players) if match.game.legal_moves(s))
            match.apply(seat, match.choose(seat, "random"))
        guest.open(PUNCH)
        guest.tap("play", "home")
        while guest.at != "attract":
            gallery.wait(1)
        gallery.wait(10)
    counts = drained(Outbox(data))
    assert {key[:2] for key in counts} == {(DAY, 11)}
    [shown] = {key.exhibition for key in counts}
    assert shown == exhibition
    assert 20 <= counts.pop(Key(DAY, 11, "seconds", "", shown)) <= 24
    assert {key[2:4]: amount for key, amount in counts.items()} == {
        ("visits", ""): 1,
        ("languages", "ar"): 1,
        ("objects_opened", PUNCH): 1,
        ("objects_opened", RABBIT): 1,
        ("notes_opened", PUNCH): 1,
        ("games_started", PUNCH): 1,
        ("games_started", RABBIT): 1,
        ("games_finished", RABBIT): 1,
    }


def test_counts_arrive_once_through_kills_lost_answers_and_a_full_disk(tmp_path):
    rng, outbox = random.Random(1), Outbox(tmp_path)
    made, arrived = Counter(), {}
    for _ in range(300):
        with no_room() if rng.random() < 0.3 else nullcontext():
            tally = Counter({Key(DAY, rng.randrange(24), "visits"): 1})
            made += tally
            outbox.add(tally)
            with suppress(CollectionError):
                outbox.write()
            if rng.random() < 0.4 and (batch := outbox.oldest()):
                assert arrived.setdefault(batch.id, batch) == batch
                if rng.random() < 0.5:
                    outbox.acknowledge([batch.id])
        outbox.write()
        if rng.random() < 0.2 and not outbox._sealed_unwritten:
            outbox = Outbox(tmp_path)
    while batch := outbox.oldest():
        arrived[batch.id] = batch
        outbox.acknowledge([batch.id])
    total = Counter()
    for batch in arrived.values():
        total.update(tally_of(batch))
    assert total == made


def test_a_full_outbox_adds_counts_together_and_drops_none(tmp_path, monkeypatch):
    monkeypatch.setattr(outboxes, "MOST_BATCHES", 2)
    monkeypatch.setattr(outboxes, "MAX_COUNTS", 50)
    outbox, made = Outbox(tmp_path), Counter()
    for day in range(60):
        tally = Counter()
        for hour in (9, 10):
            when = DAY + timedelta(day), hour
            tally += {Key(*when, "visits"): 1, Key(*when, "seconds"): 40_000}
            tally += {Key(*when, "objects_opened", str(n)): 2 for n in range(10)}
        made += tally
        outbox.add(tally)
        outbox.write()
    assert len(list((tmp_path / "station/outbox").iterdir())) == 3

    def by_month(tally):
        totals = Counter()
        for key, amount in tally.items():
            totals[key.day.month, key.measure == "visits" and key.hour, key.measure, key.subject] += amount
        return totals

    assert by_month(drained(outbox)) == by_month(made)


def test_damaged_files_cost_only_what_they_held(tmp_path):
    rng, tally = random.Random(1), Counter({Key(DAY, 9, "visits"): 1})
    (tmp_path / "station/outbox").mkdir(parents=True)
    for junk in (b"", b"null", b"[" * 9999, b'{"counts": 1, "volume": 7}', rng.randbytes(99)):
        for name in ("outbox/open.json", "outbox/batch-1-a.json", "memory.json"):
            (tmp_path / "station" / name).write_bytes(junk)
        outbox = Outbox(tmp_path)
        outbox.add(tally)
        assert drained(outbox) == tally
        assert Memory(tmp_path).now.volume is None


def test_a_passing_read_error_costs_no_counts(tmp_path, monkeypatch):
    outbox, tally = Outbox(tmp_path), Counter({Key(DAY, 9, "visits"): 1})
    outbox.add(tally)
    assert outbox.oldest()
    outbox.add(tally)
    outbox.write()
    with monkeypatch.context() as failing:
        failing.setattr(Path, "read_bytes", Mock(side_effect=OSError(errno.EMFILE, "Too many open files")))
        assert outbox.oldest() is None
    assert drained(outbox) == tally + tally
