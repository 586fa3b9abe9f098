"""A busy gallery's counts, made up for tests and benchmarks."""

from collections import Counter
from datetime import timedelta

from collection.model.pack import Pack
from collection.model.record import Record
from collection.updates.protocol import HOURLY


def a_day(rng, records, stories):
    """One kiosk's, by hour, measure and subject. `stories` are ids, by record."""
    counts = Counter()

    def count(hour, measure, subject="", amount=1):
        counts[hour if measure in HOURLY else 0, measure, subject] += amount

    for _ in range(rng.randint(40, 110)):
        hour = round(rng.triangular(10, 17, 14))
        count(hour, "visits")
        count(hour, "languages", rng.choices(["en", "cy", "fr", "pl", "ar", "zh"], [70, 9, 7, 5, 4, 3])[0])
        if rng.random() < 0.12:
            count(hour, "access_modes", rng.choice(["large-text", "large-text", "low-reach", "speech"]))
        for record in rng.choices(records, range(len(records) + 2, 2, -1), k=2):
            seconds = rng.randint(20, 200)
            count(hour, "objects_opened", record.id)
            count(hour, "seconds", "", seconds)
            count(hour, "objects_timed", record.id)
            count(hour, "object_seconds", record.id, seconds)
            for measure, chance in (("games_started", 0.5), ("games_finished", 0.3)):
                if record.pack and rng.random() < chance:
                    count(hour, measure, record.pack)
            if stories[record.id] and rng.random() < 0.3:
                story = f"{record.id}/{rng.choice(stories[record.id])}"
                count(hour, "stories_read", story)
                count(hour, "stories_heard", story, rng.random() < 0.1)
            for poll in record.polls:
                keys = poll.answer_keys(record.id)
                count(hour, "answers", rng.choices(keys, range(len(keys), 0, -1))[0], rng.random() < 0.4)
    return +counts


def what_is_on_show(catalogue):
    """The arguments of `a_day`."""
    with catalogue.reading() as drafts:
        records = list(drafts.documents(Record))
        packs = {pack.id: pack.stories for pack in drafts.documents(Pack)}
    return records, {r.id: [each.id for each in (*r.stories, *packs.get(r.pack, ()))] for r in records}


def days_up_to(last, days):
    return [last - timedelta(n) for n in reversed(range(days))]
