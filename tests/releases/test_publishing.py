import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from collection.catalogue.validation import Invalid
from collection.model.problems import line
from collection.model.record import Record
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from tests.catalogue.workshop import EXHIBITION, FRENCH, PACK, RECORD, SVG, po, revise, snapshot

TOP, TOYS, ANIMALS = "records/top.toml", "exhibitions/toys.toml", "packs/animals.toml"
NOTE = RECORD + '[[notes]]\nid = "n"\ntitle = "Toys"\ntext = "Toys"\nbehaviour = "cover"\n'
COVERED_FOX = NOTE + 'targets = [{ kind = "card", id = "fox" }]\n'
RELATED = RECORD + '[[related]]\nid = "r"\nrecord = "hoop"\ntitle = "Toys"\n'

BLOCKED = [
    ({TOYS: EXHIBITION.replace('"top"', "")}, "records: is empty"),
    ({TOYS: EXHIBITION.replace('"top"', '"top", "hoop"')}, 'records: there is no record "hoop"'),
    ({TOP: RECORD.replace('"animals"', '"birds"')}, 'pack: there is no pack "birds"'),
    ({TOP: RELATED}, 'related.r.record: there is no record "hoop"'),
    *(
        ({TOP: NOTE + f'targets = [{{ kind = "{kind}", id = "gone" }}]'}, f'there is no {kind} "gone"')
        for kind in ("card", "image", "story", "passage")
    ),
    (
        {TOP: COVERED_FOX + 'stand_in = { id = "s", name = "S", story = "gone" }'},
        "stand_in.story: there is no",
    ),
    ({ANIMALS: PACK + 'story = "gone"'}, 'pack "animals": '),
    ({ANIMALS: PACK.replace("2 = 5", "2 = 20")}, 'pack "animals": '),
]


@pytest.mark.parametrize(("files", "complaint"), BLOCKED)
def test_a_fault_blocks_and_leaves_the_releases_as_they_were(catalogue, load, files, complaint):
    load(files)
    before = snapshot(catalogue.folder / "releases")
    with pytest.raises(Invalid, match=re.escape(complaint)):
        publish(catalogue)
    assert snapshot(catalogue.folder / "releases") == before


def test_an_archived_record_blocks_its_exhibition(catalogue):
    with catalogue.changing("ada") as change:
        change.archive(Record, "top", base=1)
    with pytest.raises(Invalid, match='"top" is archived'):
        publish(catalogue)


@pytest.mark.parametrize("spoil", [lambda file: file.unlink(), lambda file: file.write_text("<svg")])
def test_a_lost_picture_blocks_until_it_is_loaded_again(catalogue, load, spoil):
    load({"art/top.svg": SVG.replace('"2"', '"3"')})
    spoil(catalogue.media.path(catalogue.get(Record, "top").images[0].file))
    with pytest.raises(Invalid, match=r"images\.front\.file: the stored picture is missing or damaged"):
        publish(catalogue)
    load({})
    assert publish(catalogue).number == 2


def saying(english, french, record=COVERED_FOX):
    return {TOP: record.replace("It spins.", english), "translations/fr.po": po(FRENCH | {english: french})}


WARNED = [
    ({}, []),
    ({TOP: RECORD.replace('alt = "A top"', "")}, ["images.front.alt: is missing"]),
    ({TOP: RECORD.replace("It spins.", "It hums.")}, ["description.what.text: out-of-date fr translation"]),
    ({TOP: 'maker = "Jaques"' + RECORD}, ["maker: no fr translation"]),
    ({TOYS: EXHIBITION.replace('"fr"', '"fr_CA"')}, []),
    (saying("A red-fox spins.", "Il tourne."), ["description.what.text: the en text has a name or"]),
    (saying("It spins.", "Le renard roux tourne."), ["the fr text has a name or"]),
    (saying("A red foxglove.", "Une digitale."), []),
    (
        saying("A red fox.", "Un renard roux.", COVERED_FOX.replace("}]", '}, {kind="passage", id="what"}]')),
        [],
    ),
    (saying("A red fox.", "Un renard roux.", COVERED_FOX.replace('"cover"', '"advise"')), []),
]


@pytest.mark.parametrize(("files", "expected"), WARNED)
def test_a_shortcoming_warns_and_is_published(catalogue, load, files, expected):
    load(files)
    warnings = publish(catalogue).warnings
    assert len(warnings) == len(expected)
    assert all(part in line(warning) for part, warning in zip(expected, warnings, strict=True))
    assert current_release(catalogue.folder).number == 1 + bool(files)


def test_a_record_that_no_exhibition_shows_is_neither_published_nor_linked(catalogue, load):
    load({TOP: RELATED, "records/hoop.toml": 'title = "Secret hoop"'})
    [warning] = publish(catalogue).warnings
    assert "appears without a link" in line(warning)
    assert current_release(catalogue.folder).record("top", "en").related[0].record is None
    published = b"".join(snapshot(catalogue.folder / "releases").values())
    assert b"Secret hoop" not in published
    assert b"private" not in published


def test_the_kiosk_shows_the_highest_priority_and_then_the_newest(catalogue, load):
    load({"exhibitions/winter.toml": EXHIBITION})
    assert publish(catalogue).exhibition == current_release(catalogue.folder).exhibition("en").id == "winter"
    load({TOYS: EXHIBITION + "priority = 1"})
    assert publish(catalogue).exhibition == current_release(catalogue.folder).exhibition("en").id == "toys"


def test_drafts_reach_visitors_only_in_a_new_release(catalogue, load):
    first, files = current_release(catalogue.folder), snapshot(catalogue.folder / "releases/1")
    load({TOP: RECORD.replace("Café top", "Peg top")})
    assert current_release(catalogue.folder).record("top", "en").title == "Café top"
    publish(catalogue)
    assert current_release(catalogue.folder).record("top", "en").title == "Peg top"
    assert first.record("top", "en").title == "Café top"
    assert snapshot(catalogue.folder / "releases/1") == files


def test_simultaneous_publishes_take_turns_and_only_the_first_makes_anything(catalogue):
    revise(catalogue, Record, "top", title="Peg top")
    with ThreadPoolExecutor(3) as pool:
        assert sorted(each.is_new for each in pool.map(publish, [catalogue] * 3)) == [False, False, True]
    before = snapshot(catalogue.folder)
    assert (publish(catalogue).number, snapshot(catalogue.folder)) == (2, before)


def test_a_number_is_not_used_again_after_its_release_is_deleted(catalogue):
    shutil.rmtree(catalogue.folder / "releases/1")
    assert publish(catalogue).number == 2
