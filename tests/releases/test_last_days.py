"""What has ended is in no view, release, site or print."""

import io
from datetime import date, timedelta

import pytest

from collection.catalogue.validation import Invalid
from collection.dates import days
from collection.errors import CollectionError
from collection.model.blocks import TimelineBlock
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.problems import line
from collection.model.record import Record
from collection.publishing.printing.documents import Order, compose
from collection.publishing.publish import plan, publish
from collection.publishing.release_store import put_back
from collection.publishing.site.writing import write_folder
from collection.releases.opening_days import in_turn
from collection.releases.reader import current_release
from collection.releases.timeline import moments
from collection.releases.view import ExhibitionView
from tests.catalogue.workshop import ANIMALS, SVG, revise, snapshot

LAST = date(2999, 3, 31)
AFTER = LAST + timedelta(1)


@pytest.fixture
def turn_to(monkeypatch):
    return lambda day: monkeypatch.setattr(days, "today", lambda: day)


@pytest.fixture
def lent(catalogue):
    """All that ends has the word Zebra in it."""
    scan, photo = (catalogue.media.take(io.BytesIO(f"{SVG}<!-- Zebra {n} -->".encode())) for n in "ab")
    rights = {"uses": ["gallery", "web", "print"], "until": LAST}
    cards = [{"id": name[-3:].lower(), "name": name, "copies": 4} for name in ANIMALS]
    revise(catalogue, Pack, "animals", cards=[cards[0] | {"picture": scan, "rights": rights}, *cards[1:]])
    revise(catalogue, Record, "zebra", title="Zebra", lent_until=LAST, date={"earliest": 1900})
    note = {"id": "n", "title": "Note", "text": "Why.", "targets": [{"kind": "image", "id": "a"}]}
    images = [{"id": "a", "file": photo, "alt": "Zebra", "rights": rights}]
    revise(catalogue, Record, "top", images=images, notes=[note])
    related = [{"id": "kin", "record": "zebra", "title": "Zebra"}]
    revise(catalogue, Record, "hoop", title="Hoop", related=related, images=[{"id": "b", "file": photo}])
    revise(catalogue, Exhibition, "toys", records=["top", "zebra", "hoop"], priority=1)
    revise(catalogue, Exhibition, "annexe", title="Zebra room", records=["hoop"], closes=LAST)
    publish(catalogue)
    return catalogue


def everything(catalogue):
    release = current_release(catalogue.folder)
    return b"".join(path.encode() + release.read(path) for path in release.hashes).lower()


def test_a_view_loses_a_loan_and_every_way_to_it(lent):
    def ways(view):
        timeline = [each.record for each in moments(view, TimelineBlock(id="t"), "en")]
        found = "".join(each.words for each in view.index_entries("en"))
        related = [each.record for each in view.record("hoop", "en").related]
        return ["zebra" in each for each in (view.exhibition("en").records, timeline, found, related)]

    view = ExhibitionView(current_release(lent.folder), day=LAST)
    assert (ways(view), ways(view.on(AFTER)), ways(view)) == ([True] * 4, [False] * 4, [True] * 4)


def test_the_day_alone_makes_a_release_with_no_byte_of_it_and_a_renewal_brings_it_back(
    database, lent, turn_to
):
    turn_to(LAST - timedelta(32))
    assert plan(lent).ending == []
    for day in (LAST - timedelta(31), LAST):
        turn_to(day)
        planned = plan(lent)
        assert (planned.is_needed, planned.ended) == (False, [])
        assert {each.document[1] for each in planned.ending} == {"annexe", "zebra", "top", "animals"}
    before = current_release(lent.folder).number
    turn_to(AFTER)
    published = publish(lent)
    assert published.is_new
    assert 'record "zebra": Its loan ended on 31 March 2999, so it is left out.' in map(
        line, published.warnings
    )
    assert b"zebra" not in everything(lent)
    pack = ExhibitionView(current_release(lent.folder)).pack_in_play("top", "en")
    assert [(each.name, each.picture) for each in pack.cards] == [(name, "") for name in ANIMALS]
    assert not publish(lent).is_new
    with pytest.raises(CollectionError, match="last day has passed"):
        put_back(lent.folder, before, author="ada")
    revise(lent, Record, "zebra", lent_until=AFTER)
    publish(lent)
    assert ExhibitionView(current_release(lent.folder)).record("hoop", "en").related[0].record == "zebra"


def test_the_site_and_print_lose_it_with_no_publish(lent, turn_to, tmp_path):
    def written():
        site, labels = write_folder(lent.folder, tmp_path / "site"), tmp_path / f"labels-{days.today()}"
        labels.mkdir()
        compose(lent.folder, Order(None), labels, lambda *_: None)
        files = (snapshot(each).items() for each in (tmp_path / "site", labels))
        return site.last_day, [any(b"Zebra" in content for _, content in each) for each in files]

    turn_to(LAST)
    assert written() == (LAST, [True, True])
    turn_to(AFTER)
    assert written() == (None, [False, False])
    with pytest.raises(CollectionError, match="“Zebra room” has closed"):
        write_folder(lent.folder, tmp_path / "annexe", "annexe")


def test_a_loan_that_ends_uncovers_nothing_by_itself(lent, turn_to):
    note = {
        "id": "n",
        "title": "Why",
        "text": "Why.",
        "behaviour": "cover",
        "targets": [{"kind": "passage", "id": "p"}],
    }
    revise(lent, Record, "zebra", description=[{"id": "p", "text": "A slur"}], notes=[note])
    revise(lent, Record, "hoop", summary="It bears a slur.")
    publish(lent)
    turn_to(AFTER)
    assert ExhibitionView(current_release(lent.folder)).record("hoop", "en").summary == ""
    assert [(each.code.name, each.path) for each in plan(lent).problems] == [("note-ended", "summary")]
    revise(lent, Exhibition, "toys", records=["top", "hoop"])
    assert [(each.code.name, each.path) for each in plan(lent).problems] == [("note-leaves", "summary")]


def test_an_exhibition_is_followed_only_by_one_for_the_same_audience(catalogue, turn_to):
    revise(catalogue, Exhibition, "toys", closes=LAST, priority=3)
    revise(catalogue, Exhibition, "school", title="S", records=["top"], audience="children", priority=2)
    revise(catalogue, Exhibition, "next", title="N", records=["top"], priority=1)
    publish(catalogue)
    assert in_turn(current_release(catalogue.folder)) == ["toys", "next"]
    turn_to(AFTER)
    assert publish(catalogue).exhibition == "next"
    revise(catalogue, Exhibition, "school", closes=LAST)
    publish(catalogue, screens=True)
    school = current_release(catalogue.folder).showing("school")
    assert (in_turn(school), school.exhibition("en").records) == (["school"], ())


def test_the_only_exhibition_can_be_closed_and_opened_again(catalogue):
    whole = everything(catalogue)
    revise(catalogue, Exhibition, "toys", closes=date(2020, 1, 1))
    publish(catalogue, screens=True)
    assert {path.partition("/")[0] for path in current_release(catalogue.folder).hashes} == {
        "exhibitions",
        "reviews",
        "covers",
    }
    revise(catalogue, Exhibition, "toys", closes=None)
    publish(catalogue)
    assert everything(catalogue) == whole


@pytest.mark.parametrize(
    ("file", "lines", "complaint"),
    [
        ("exhibitions/x", "opens = 2027-04-01\ncloses = 2027-03-31", "closes: is before `opens`"),
        ("exhibitions/x", "closes = 2027-02-30", "'closes = 2027-02-30'; there is no such day"),
        ("exhibitions/x", "closes = 2027-13-01", "'closes = 2027-13-01'; there is no such day"),
        ("exhibitions/x", "closes = 31/03/2027", "write a day like 2027-03-31"),
        ("exhibitions/x", 'opens = "2027-02-30"', "opens: must be a day of the calendar"),
        ("records/x", "lent_until = 0", "lent_until: must be a day of the calendar"),
    ],
)
def test_a_file_with_an_impossible_day_is_refused_at_its_field(load, file, lines, complaint):
    with pytest.raises(Invalid) as refusal:
        load({f"{file}.toml": f'title = "X"\n{lines}\n'})
    assert complaint in str(refusal.value)
