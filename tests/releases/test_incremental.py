"""A release that is made from the last one is the very release that would be made from scratch."""

import shutil
from datetime import date
from functools import partial
from random import Random

import pytest

from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.catalogue.validation import Invalid
from collection.dates import days
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.problems import line
from collection.model.record import Record
from collection.model.translation import Translation
from collection.publishing import checks, files, ledger, pins, search_index
from collection.publishing.contents import Contents
from collection.publishing.departures import UNDECIDED, let_show
from collection.publishing.ledger import Ledger, ledger_of
from collection.publishing.publish import plan, publish, records_to_read
from collection.publishing.release_store import numbers, opened, put_back
from collection.publishing.scope import Scope
from collection.releases import layout
from collection.releases.opening_days import holds_what_has_ended
from collection.releases.reader import current_release
from tests.catalogue.workshop import SVG, revise, write

NAMES = ["Red Fox", "Hen", "Old Cow", "Dog", "Pig"]
WORDS = ["Doll", "Kite", "Wales", "about 1930", "1850", "A red fox doll", "The old cow", "Savage toy", ""]
LANGUAGES = ["en", "fr", "fr_CA", "de"]
RECORDS, PACKS, EXHIBITIONS = [f"r{n}" for n in range(20)], ["p0", "p1", "p2"], ["toys", "annexe", "loft"]


class Curator:
    """Makes edits at random. Few words and pictures, so that records share them."""

    def __init__(self, catalogue, seed, folder):
        self.catalogue, self.chance = catalogue, Random(seed)
        drawn = write(folder, {f"{n}.svg": SVG.replace('"2"', f'"{1 + n / 9}"') for n in range(4)})
        self.pictures = [catalogue.media.take(file) for file in sorted(drawn.iterdir())]
        said = [f"WEBVTT\n\n00:00.000 --> 00:02.000\nHere is {name}.\n" for name in NAMES[:3]]
        self.subtitles = [self.store(each, "vtt") for each in said]
        for id in PACKS:
            self.repack(id)
        for id in RECORDS:
            revise(catalogue, Record, id, title=id, object_type=self.pick(WORDS[:2]), place=self.pick(WORDS))
        revise(catalogue, Exhibition, "toys", records=RECORDS[:14], priority=1)
        revise(catalogue, Exhibition, "annexe", title="Annexe", records=RECORDS[12:16], languages=["de"])

    def store(self, content, suffix):
        name = f"{layout.digest(content.encode())}.{suffix}"
        write(self.catalogue.media.path(name).parent, {name: content})
        return name

    def film(self):
        subtitles = [{"language": "en", "file": self.pick(self.subtitles)}]
        block = {
            "id": "film",
            "kind": "film",
            "file": self.store(self.pick(NAMES), "mp4"),
            "subtitles": subtitles,
        }
        self.revise(stories=self.pick([[], *[[{"id": "s", "title": "Story", "passages": [block]}]] * 2]))

    def pick(self, choices):
        return self.chance.choice(choices)

    def revise(self, **fields):
        revise(self.catalogue, Record, self.pick(RECORDS), **fields)

    def reword(self):
        field = self.pick(["title", "object_type", "place", "summary", "date", "extra"])
        word, year = self.pick(WORDS), self.pick([1850, 1930])
        special = {"title": word or "Toy", "date": {"text": word, "earliest": year}, "extra": {"shelf": word}}
        self.revise(**{field: special.get(field, word)})

    def translate(self):
        kind, id = self.pick(
            [(Record, self.pick(RECORDS))] * 3 + [(Pack, self.pick(PACKS)), (Exhibition, "toys")]
        )
        with self.catalogue.changing("ada") as change:
            language, texts = self.pick(LANGUAGES[1:]), walk.texts(change.draft(kind, id).document)
            status = self.pick(["reviewed", "model-translated"])
            entries = {
                path: self.pick(
                    [None, *[Translation(text=f"{self.pick(WORDS)}e", source=text, status=status)] * 3]
                )
                for path, text in texts.items()
            }
            change.translate(
                kind, id, language, entries, base=change.translations(kind, id, language).revision
            )

    def illustrate(self):
        rights = self.pick([None, {"holder": self.pick(NAMES)}, {"uses": ["web"], "until": "2090-01-01"}])
        self.revise(images=[{"id": "front", "file": self.pick(self.pictures), "rights": rights}])

    def repack(self, id=None):
        names = self.chance.sample(NAMES, 3)
        cards = [
            {"id": f"c{n}", "name": name, "copies": 4, "picture": self.pick(["", *self.pictures])}
            for n, name in enumerate(names)
        ]
        revise(self.catalogue, Pack, id or self.pick(PACKS), settings={"family": "snap"}, cards=cards)

    def play(self):
        self.revise(pack=self.pick([*PACKS, None]), notes=[])

    def cover(self):
        picture = [{"id": "front", "file": self.pick(self.pictures)}]
        target, fields = self.pick(
            [
                ({"kind": "record"}, {}),
                ({"kind": "image", "id": "front"}, {"images": picture}),
                *[({"kind": "card", "id": "c0"}, {"pack": self.pick(PACKS)})] * 2,
            ]
        )
        behaviour = self.pick(["advise", "cover", "withhold"])
        note = {"id": "n", "title": "Note", "text": "Note", "behaviour": behaviour, "targets": [target]}
        self.revise(notes=[note], **fields)

    def simplify(self):
        wordings = [
            {"audience": "young", "of": path, "text": self.pick(WORDS[:-1])} for path in ("title", "place")
        ]
        self.revise(wordings=wordings[: self.chance.randint(0, 2)])

    def tailor(self):
        with self.catalogue.reading() as drafts:
            noted = [each.id for each in drafts.documents(Record) if each.notes]
        stricter = [
            {"record": id, "note": "n", "behaviour": self.pick(["cover", "withhold"])} for id in noted[::2]
        ]
        fields = self.pick([{"audience": self.pick(["young", "young", None])}, {"stricter": stricter}])
        revise(self.catalogue, Exhibition, self.pick(EXHIBITIONS[:2]), **fields)

    def relate(self):
        others = self.chance.sample(RECORDS, 3)
        self.revise(related=[{"id": id, "record": id, "title": "Kin"} for id in others])

    def arrange(self):
        id = self.pick(["toys", *EXHIBITIONS])
        with self.catalogue.reading() as drafts:
            listed = list(found.document.records if (found := drafts.find(Exhibition, id)) else ())
        for record in self.chance.sample(RECORDS, 2):
            was_listed = record in listed
            listed = [each for each in listed if each != record]
            if not was_listed or self.chance.random() < 0.3:
                listed.insert(self.chance.randint(0, len(listed)), record)
        revise(self.catalogue, Exhibition, id, title=id, records=listed)

    def set_up(self):
        languages = self.chance.sample(LANGUAGES, 2)
        fields = self.pick(
            [{"languages": languages}] * 3 + [{"sensitive_terms": ["savage"]}, {"priority": 2}]
        )
        revise(self.catalogue, Exhibition, self.pick(EXHIBITIONS[:2]), **fields)

    def archive(self):
        kind, id = self.pick([(Record, self.pick(RECORDS)), (Pack, self.pick(PACKS)), (Exhibition, "annexe")])
        with self.catalogue.changing("ada") as change:
            draft = change.draft(kind, id)
            (change.unarchive if draft.archived else change.archive)(kind, id, base=draft.revision)

    def give_a_last_day(self):
        """Some of which have passed, as the test moves the day to and fro."""
        last = self.pick([None, "2080-01-01", "2090-01-01"])
        if self.chance.random() < 0.7:
            self.revise(lent_until=last)
        else:
            revise(self.catalogue, Exhibition, self.pick(EXHIBITIONS[:2]), closes=last)

    def edit(self):
        edits = [self.reword, self.translate, self.arrange] * 2 + [self.illustrate, self.repack, self.play]
        edits += [self.simplify, self.tailor]
        self.pick(
            [*edits, self.cover, self.relate, self.set_up, self.archive, self.film, self.give_a_last_day]
        )()

    def mend(self, problems):
        """As a curator would, by taking out whatever stops the publish."""
        for each in problems:
            kind, id = each.document
            if kind == "record":
                revise(self.catalogue, Record, id, notes=[], pack=None)
            elif each.code.name == "stricter-note-gone":
                revise(self.catalogue, Exhibition, id, stricter=[])
            else:
                with self.catalogue.reading() as drafts:
                    kept = drafts.ids(Record)
                    listed = [each for each in drafts.draft(Exhibition, id).document.records if each in kept]
                revise(self.catalogue, Exhibition, id, records=listed or kept[:1])


def from_scratch(catalogue, held=None):
    """Every path's hash, with no help from any release or ledger; or else what stops the publish."""
    with catalogue.reading() as drafts:
        scope = Scope(Contents(drafts, pins=held), None, Ledger()).settle()
        if problems := list(checks.blocking_problems(scope, catalogue.media)):
            return problems
        contents = Contents(drafts, pins=held)
        hashes = {path: layout.digest(content) for path, content in files.release_files(contents)}
        names = {name for each in contents.documents for name in contents.media(each)}
    return hashes | {layout.media_path(name): layout.hash_in(name) for name in names}


def let_all_show(catalogue, **which):
    """What the notes of records that are leaving covered."""
    if places := [each.values["place"] for each in plan(catalogue, **which).problems]:
        let_show(catalogue, places, author="ada")


def released_pins(catalogue, keys):
    with catalogue.reading() as drafts:
        found = ledger_of(catalogue.folder, current_release(catalogue.folder), drafts.connection)
    return {key: found.pin(*key) for key in keys}


@pytest.mark.sampled("[0]")
@pytest.mark.parametrize("seed", range(8))
def test_random_edits(catalogue, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(search_index, "_USUAL_PART", 4)
    monkeypatch.setattr(search_index, "parts", search_index.parts.__wrapped__)
    monkeypatch.setattr(checks, "missing_glyphs", lambda *_: ())
    monkeypatch.setattr(pins, "_FEW_EDITS", 2000 if seed % 2 else 1)
    curator, data, small = Curator(catalogue, seed, tmp_path / "art"), catalogue.folder, 0
    for step in range(40):
        for _ in range(curator.chance.randint(1, 3)):
            curator.edit()
        if step % 9 == 8:
            monkeypatch.setattr(days, "today", partial(date, curator.pick([2070, 2085, 2095]), 1, 1))
        held = None
        if step % 7 == 6:  # a partial publish, for which one record stays as it was released
            held = released_pins(catalogue, [(Record, curator.pick(RECORDS))])
            held = held if isinstance(from_scratch(catalogue, held), dict) else None
        for _ in RECORDS:
            if isinstance(expected := from_scratch(catalogue, held), dict):
                break
            with pytest.raises(Invalid) as refusal:
                publish(catalogue)
            stops = [each for each in refusal.value.problems if each.code not in UNDECIDED]
            assert sorted(map(line, stops)) == sorted(map(line, expected)), step
            curator.mend(expected)
        let_all_show(catalogue, pins=held)
        before, small = current_release(data), small + (records_to_read(catalogue) < 8)
        is_new = publish(catalogue, pins=held).is_new
        release = current_release(data)
        assert dict(release.hashes) == expected, step
        assert (len(release.hashes), is_new) == (len(expected), dict(before.hashes) != expected), step
        release.verify(quickly=True)
        if step % 11 == 10:
            earlier = curator.pick(numbers(data))
            if not holds_what_has_ended(opened(layout.release_folder(data, earlier)), days.today()):
                put_back(data, earlier, author="ada")
    assert small > 10  # or it would prove nothing about what is kept


@pytest.fixture
def many(catalogue):
    for id in RECORDS:
        revise(catalogue, Record, id, title=id)
    revise(catalogue, Exhibition, "toys", records=["top", *RECORDS])
    publish(catalogue)
    return catalogue


def test_an_edit_reads_and_warns_of_one_record_and_a_release_knows_its_revisions(database, many):
    revise(many, Record, "r3", title="Hoop")
    revise(many, Record, "unshown", title="Unshown")
    assert records_to_read(many) == 1
    assert [each.document for each in publish(many).warnings] == [("record", "r3")]
    held = released_pins(many, [(Record, "r3"), (Record, "top"), (Record, "unshown")])
    assert list(held.values()) == [pins.Pin(2, {}), pins.Pin(1, {"fr": 1}), pins.ABSENT]


def test_a_pinned_record_stays_as_it_was_released_until_the_next_publish(many):
    for id in ("r1", "r2"):
        revise(many, Record, id, title="New")
    publish(many, pins=released_pins(many, [(Record, "r2")]))
    assert [current_release(many.folder).record(id, "en").title for id in ("r1", "r2")] == ["New", "r2"]
    assert [each.id for each in plan(many).changes] == ["r2"]


@pytest.mark.parametrize("mishap", ["lost", "damaged", "of another history"])
def test_a_ledger_is_done_without(many, mishap):
    ledgers = many.folder / ledger.FOLDER
    if mishap == "lost":
        shutil.rmtree(ledgers)
    elif mishap == "damaged":
        for file in ledgers.glob("store/*/*"):
            file.write_text("{}")
    else:  # the restore uses the number of a change again, and then the later release is put back
        backup, _ = back_up(many)
        revise(many, Record, "r1", title="Lost")
        later = publish(many).number
        restore(backup, many.folder)
        put_back(many.folder, later, author="ada")
    revise(many, Record, "r2", title="New")
    publish(many)
    assert dict(current_release(many.folder).hashes) == from_scratch(many)
    assert records_to_read(many) == 0


def test_a_stale_translation_is_not_shown_until_it_is_mended(catalogue):
    revise(catalogue, Record, "top", title="Peg top")
    publish(catalogue)
    record = current_release(catalogue.folder).record("top", "fr")
    assert (record.title, record.title.language, record.images[0].alt) == ("Peg top", "en", "Une toupie")
    with catalogue.changing("ada") as change:
        change.translate(Record, "top", "fr", {"title": Translation(text="Sabot", source="Peg top")}, base=1)
    publish(catalogue)
    assert current_release(catalogue.folder).record("top", "fr").title == "Sabot"
