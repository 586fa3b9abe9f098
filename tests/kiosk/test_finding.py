import shutil
from random import Random

import pytest

from collection.content_notes import Covers
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.releases import index
from collection.releases.index import words
from collection.releases.reader import Release, current_release
from collection.releases.view import ExhibitionView
from kiosk.render.textures import Textures
from kiosk.screens.search import keys
from kiosk.tour.search import reach, walk_search
from kiosk.visit.finder import Finder
from tests.fleet.gallery import in_format_1
from tests.kiosk.guest import GAMES, JAQUES, PUNCH, plain
from tests.kiosk.listener import Listener
from tests.kiosk.toy_museum import publish_toys, toy

TOYS = 140
COVER = {"id": "cover", "title": "A racist toy", "text": "It mocks people.", "behaviour": "cover"}
ODD = [
    toy(901, title="Quixotic ξ", object_type="Zoetrope", place="Utopia", number="X.77", notes=[COVER]),
    toy(902, title="L'enfant " + "with a very long title " * 30, date={"text": "some time " * 20}),
    toy(903, title="Knucklebones", date={"text": "150 BC", "earliest": -150, "latest": -150}),
    toy(904, title="Юла " + "".join(map(chr, range(0x4E00, 0x4E64))), language="ru"),
]


@pytest.fixture(scope="module")
def museum(starter, tmp_path_factory):
    data = shutil.copytree(starter, tmp_path_factory.mktemp("large") / "data")
    publish_toys(data, TOYS, pictured=1, more=ODD, languages=("en", "pl", "ar", "bn", "zh"))
    return data


@pytest.fixture
def searching(arrive, museum):
    def begin(language="en", data=museum):
        guest = arrive(data, language)
        guest.tap("start", "search")
        return guest

    return begin


@pytest.fixture
def records_read(monkeypatch):
    read, document = set(), Release.document

    def noting(self, kind, id, language):
        read.update([id] if kind is Record else [])
        return document(self, kind, id, language)

    monkeypatch.setattr(Release, "document", noting)
    return read


def write(guest, text):
    guest.tap(*(f"key:{'space' if each == ' ' else each}" for each in text))


def tiles(guest):
    return [key.removeprefix("object:") for key in guest.offered("object:")]


def ready(release, language):
    finder = Finder(ExhibitionView(release), language)
    while not finder.read_on():
        pass
    return finder


def found(finder, typed):
    return [finder.records[position] for position in finder.find(typed, [])]


def copy_of_release(museum, tmp_path, keep=lambda path: True):
    return in_format_1(current_release(museum), tmp_path, keep)


def test_a_small_exhibition_has_no_search_and_no_index(guest):
    guest.tap("start")
    assert tiles(guest) == GAMES
    assert guest.offered("search") + guest.offered("filter:") == []
    assert not [path for path in guest.kiosk.release.hashes if path.startswith("index/")]


@pytest.mark.slow
def test_attract_and_home_read_only_what_they_show(arrive, museum, records_read):
    guest = arrive(museum)
    guest.wait(1)
    assert guest.kiosk.screen.showing == PUNCH
    guest.tap("start")
    assert records_read == {PUNCH, *tiles(guest)}
    assert not guest.visit.search.finder.is_ready
    guest.tap("credits")
    assert guest.at == "credits"


def test_pages_turn_jump_and_keep_their_place(arrive, museum):
    guest = arrive(museum)
    guest.tap("start", "page:+10")
    assert tiles(guest) == [f"toy-{n}" for n in range(120, 132)]
    guest.slide((1400, 600), (400, 600))
    guest.tap("object:toy-132", "back", "languages", "language:ar")
    assert tiles(guest)[0] == "toy-132"
    assert guest.faults() == []  # the page with the overlong title
    guest.tap("page:+10")
    assert tiles(guest)[-1] == JAQUES
    assert guest.offered("page:") == ["page:-10", "page:-1"]
    reach(guest, "toy-13")
    assert "toy-13" in tiles(guest)


def test_filters_combine_and_offer_only_what_finds_something(arrive, museum):
    guest = arrive(museum)
    guest.tap("start", "filter:play")
    assert tiles(guest) == GAMES
    guest.tap("filter:play", "filter:kind", "choice:kind:kite", "filter:place", "choice:place:lodz")
    assert tiles(guest) == [f"toy-{n}" for n in range(TOYS) if n % 7 == 1 and n % 6 == 2]
    assert "filter:play" not in guest.offered()
    before = tiles(guest)
    guest.tap("languages", "language:pl")
    assert (tiles(guest), guest.control("filter:kind").name) == (before, "Latawiec")
    guest.tap("languages", "language:en", "show-all", "filter:century")
    assert plain(guest.control("choice:century:-2").name) == "200 to 101 BC"
    guest.tap("choice:century:-2")
    assert tiles(guest) == ["toy-903"]


@pytest.mark.parametrize(
    ("records", "offered"),
    [
        ([toy(n, object_type="Doll", place="", date={}) for n in range(20)], set()),
        ([toy(n, object_type=f"Kind {n}", place="Wales", date={}, pack="snap") for n in range(20)], set()),
        (
            [toy(n, object_type="Doll", pack="snap" if n else None) for n in range(20)],
            {"play", "place", "century"},
        ),
    ],
)
def test_a_filter_is_offered_only_if_it_divides_the_exhibition(records, offered):
    head = index.head([each.id for each in records], [index.entry(each, {}, Covers([])) for each in records])
    assert set(map(index.facet_of, head.choices)) == offered


@pytest.mark.parametrize(
    ("language", "typed"),
    [("en", "boat fo"), ("pl", "lodka las"), ("ar", "قارب غاب"), ("bn", "নৌকা বন"), ("zh", "船森林")],
)
def test_a_visitor_types_in_their_own_language_or_a_museum_number(searching, language, typed):
    guest = searching(language)
    write(guest, typed)
    assert [each for each in tiles(guest) if each in ("toy-16", "toy-51", "toy-2", "toy-1")] == [
        "toy-16",
        "toy-51",
    ]
    assert guest.faults() == []
    guest.tap("clear", *guest.offered("script:latin"))
    write(guest, "b2591")
    assert tiles(guest) == [PUNCH]


@pytest.mark.parametrize("typed", ["ENFANT", "lenfant", "l enf", "T.902-1952", "902", "t 902"])
def test_case_and_punctuation_do_not_matter(museum, typed):
    assert found(ready(current_release(museum), "en"), typed) == ["toy-902"]


def test_scripts_that_no_one_planned_for_get_keys(searching):
    guest = searching()
    guest.tap("script:cjk", "keys:more", "keys:more", "key:乣")
    assert tiles(guest) == ["toy-904"]
    guest.tap("delete", "script:cyrillic")
    write(guest, "юла")
    assert tiles(guest) == ["toy-904"]


@pytest.mark.parametrize("language", ["en", "ar", "bn", "zh"])
def test_a_key_is_live_exactly_when_it_would_find_something(museum, language):
    finder, chance = ready(current_release(museum), language), Random(1)
    everything = sorted(finder.characters - {" "})
    for _ in range(6):
        typed = ""
        for _ in range(6):
            prospects = keys.Prospects(typed, finder.wording(finder.find(typed, [])))
            live = [key for key in everything if prospects.allow(key)]
            begins_well = [key for key in everything if not keys.is_mark(words(typed + key)[-1][0])]
            assert live == [key for key in begins_well if finder.find(typed + key, [])]
            typed += chance.choice([*live, " "])


def test_two_fingers_can_overlap_on_the_keys(searching):
    guest = searching()
    first, second = guest.press("key:b", finger=1), guest.press("key:e", finger=2)
    guest.lift(first, finger=1)
    guest.lift(second, finger=2)
    assert guest.visit.search.typed == "be"


def test_typing_outlives_a_change_of_language_only_if_it_still_finds_something(searching):
    guest = searching()
    write(guest, "259")
    guest.tap("languages", "language:pl")
    assert tiles(guest) == [PUNCH]
    guest.tap("clear")
    write(guest, "lataw")
    guest.tap("languages", "language:en")
    assert (guest.visit.search.typed, tiles(guest)[0]) == ("", "toy-0")


def test_the_next_visitor_starts_afresh(searching):
    guest = searching()
    guest.tap("filter:play", "key:p")
    guest.wait(90)
    guest.tap("start", "search")
    assert (guest.visit.search.typed, tiles(guest)[0]) == ("", "toy-0")


def test_what_is_covered_is_not_in_the_index_or_on_a_tile(arrive, museum):
    guest = arrive(museum)
    release = guest.kiosk.release
    indexed = b"".join(release.read(path) for path in release.hashes if path.startswith("index/")).decode()
    assert "knucklebones" in indexed
    for secret in ("quixotic", "ξ", "zoetrope", "utopia", "x77", "crow"):
        assert secret not in indexed.lower()
    reach(guest, "toy-901")
    assert guest.control("object:toy-901").name == COVER["title"]
    assert "Quixotic" not in guest.reads()


def test_a_release_with_no_index_is_read_over_several_frames(searching, museum, tmp_path, records_read):
    bare = copy_of_release(museum, tmp_path, lambda path: not path.startswith("index/"))
    guest = searching("pl", tmp_path)
    assert guest.kiosk.screen.is_waiting
    assert len(records_read) < TOYS / 2
    guest.wait(4)
    write(guest, "259")
    assert tiles(guest) == [PUNCH]
    slow, quick = guest.visit.search.finder, ready(current_release(museum), "pl")
    assert guest.kiosk.release.hashes == bare.hashes
    assert slow.wording(slow.find("", [])) == quick.wording(quick.find("", []))
    assert slow.head.choices == quick.head.choices


def test_a_damaged_index_is_done_without(museum, tmp_path, caplog):
    release = copy_of_release(museum, tmp_path)
    (release.folder / index.part_path(Finder(ExhibitionView(release), "en").head.parts[-1])).write_text("[")
    assert found(ready(release, "en"), "knuckle") == ["toy-903"]
    assert "Cannot read the search index" in caplog.text


def test_an_edit_or_a_new_object_changes_one_part_in_each_language(museum, tmp_path):
    data = shutil.copytree(museum, tmp_path / "data", ignore=shutil.ignore_patterns("releases"))
    before = Finder(ExhibitionView(current_release(museum)), "en").head.parts
    with open_catalogue(data) as catalogue:
        with catalogue.changing("test") as change:
            change.save(toy(0, title="Dolly"), base=change.draft(Record, "toy-0").revision)
            change.save(toy(999), base=0)
            draft = change.draft(Exhibition, "starter")
            changes = {"records": ("toy-999", *draft.document.records), "languages": ("en",)}
            change.save(draft.document.model_copy(update=changes), base=draft.revision)
        publish(catalogue)
    after = Finder(ExhibitionView(current_release(data)), "en").head.parts
    assert len(before) > 1
    assert after[0] != before[0]
    assert after[1:] == before[1:]


def test_the_tour_of_search_finds_no_fault(arrive, museum):
    guest, seen = arrive(museum, "ar"), {}
    walk_search(guest, lambda name: seen.update({name: guest.faults()}))
    assert {"search-arabic", "search-latin", "filter-play", "filter-century-choices"} <= set(seen)
    assert {name: faults for name, faults in seen.items() if faults} == {}


class Texture:
    pass


def test_a_texture_that_is_too_large_to_store_is_found_only_while_it_is_on_show():
    textures = Textures(budget=100)
    textures.keep("card", Texture(), 30)
    textures.keep("backdrop", shown := Texture(), 90)
    assert textures.find("backdrop") is shown
    del shown
    assert textures.find("card")
    assert not textures.find("backdrop")


@pytest.mark.parametrize(("size", "kept"), [(30, 3), (1, 5)])
def test_the_texture_store_is_bounded_by_bytes_and_by_count(size, kept):
    textures = Textures(budget=100, most_entries=5)
    for n in range(20):
        textures.keep(n, Texture(), size)
    assert [n for n in range(20) if textures.find(n)] == list(range(20 - kept, 20))
    assert textures.held == size * kept


def test_speech_follows_the_pages_and_the_typing(arrive, museum):
    me = Listener(guest := arrive(museum))
    me.press("choose")
    assert any(line.startswith("2 of ") for line in me.choose("^Next$"))
    me.choose("^Search$")
    said = me.choose("^k$")
    assert said[0] == "k"
    assert guest.kiosk.focus.control.key.startswith("key:")
    assert len(said) < 6


@pytest.mark.slow
def test_at_200_per_cent_more_objects_shows_objects_and_the_tour_finds_no_fault(arrive, museum):
    guest = arrive(museum)
    guest.ask_for("text:2")
    guest.tap("page:+1")
    assert "previous" not in guest.offered()
    reach(guest, guest.kiosk.host.exhibition.records[40])
    faults = []
    walk_search(guest, lambda _: faults.extend(guest.faults()))
    assert faults == []
