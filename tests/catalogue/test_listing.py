import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from collection.catalogue import indexing, listing, search_queries
from collection.catalogue.drafts import Drafts
from collection.catalogue.listing import list_records
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.model.translation import Translation
from tests.catalogue.workshop import revise

NOTE = {"id": "n", "title": "Take care", "text": "Dated."}
RECORDS = {
    "polish": {"title": "Karty z Łodzi", "place": "Łódź", "number": "MISC.250-1985"},
    "arabic": {"title": "الأَرْنَبُ الرَّمَادِيُّ", "number": "B.10-1990"},
    "chinese": {"title": "中國古代紙牌遊戲的歷史", "number": "B.9-1990", "notes": [NOTE]},
    "bengali": {"title": "তাসের খেলা", "number": "1985.1.2"},
    "german": {"title": "“Große Straße”", "number": "1985.12", "extra": {"donor": "Ærø O'Neill"}},
    "greek": {"title": "Τράπουλας", "summary": "Like MISC.250-1985, with no karty."},
}
SEARCHES = {
    "lodz": ["polish"],
    "ŁÓDŹ": ["polish"],
    "lo\u0301dz\u0301 kart": ["polish"],
    "karty": ["polish", "greek"],
    "ارنب": ["arabic"],
    "الرمادي": ["arabic"],
    "紙牌": ["chinese"],
    "史": ["chinese"],
    "古代紙牌遊戲的歷": ["chinese"],
    "牌紙": [],
    "খেলা": ["bengali"],
    "খালা": [],
    "GROSSE strasse": ["german"],
    "aero o’neill": ["german"],
    "τραπουλασ": ["greek"],
    "cafe": ["top"],
    "toupie": ["top"],
    "Misc. 250–1985": ["polish", "greek"],
    "misc2501985": ["polish"],
    "250/١٩٨٥": ["polish", "greek"],
    "b9": ["chinese"],
    "1985.12": ["german", "bengali"],
    "1985.1.2": ["bengali", "german"],
    "lodz cafe": [],
    "%": [],
    "' OR \"*": [],
    "§game": [],
}


def ids(catalogue, *search, **options):
    with catalogue.reading() as drafts:
        return [each.document.id for each in list_records(drafts, *search, **options).records]


@pytest.fixture
def stocked(catalogue):
    for id, fields in RECORDS.items():
        revise(catalogue, Record, id, **fields)
    return catalogue


def test_words_in_any_script_and_numbers_however_typed_are_found(stocked):
    assert {search: ids(stocked, search) for search in SEARCHES} == SEARCHES
    with stocked.connection(write=True) as connection:
        indexing.rebuild(Drafts(connection, stocked.media))
    assert {search: ids(stocked, search) for search in SEARCHES} == SEARCHES


def test_filters_hold_with_and_without_a_search(stocked):
    revise(stocked, Exhibition, "east", title="East", records=["chinese", "arabic"])
    with stocked.changing("ada") as change:
        change.archive(Record, "arabic", base=1)
    for options, expected in [
        ({"archived": True}, ["arabic"]),
        ({"has_game": True}, ["top"]),
        ({"has_notes": True}, ["chinese"]),
        ({"exhibited": True}, ["top", "chinese"]),
        ({"exhibition": "east"}, ["chinese"]),
        ({"exhibition": "absent"}, []),
        ({"exhibited": True, "has_game": False}, ["chinese"]),
    ]:
        assert ids(stocked, **options) == ids(stocked, "1990", **options) == expected
    assert ids(stocked, "1990", exhibited=False) == ids(stocked, "B.10-1990") == []
    assert len(ids(stocked, exhibited=False)) == 4


def test_each_order(stocked):
    assert ids(stocked)[:3] == ["top", "german", "polish"]
    assert ids(stocked, order="number") == [
        "bengali",
        "german",
        "top",
        "chinese",
        "arabic",
        "polish",
        "greek",
    ]
    revise(stocked, Record, "arabic", maker="Someone")
    assert ids(stocked, order="changed")[:2] == ["arabic", "greek"]


@pytest.mark.parametrize("many", [2, 5000])
def test_pages_hold_each_match_once_with_the_best_first(catalogue, monkeypatch, many):
    monkeypatch.setattr(listing, "_SORTED_AFRESH", many)
    monkeypatch.setattr(search_queries, "_COMMON", many)
    with catalogue.changing("ada") as change:
        for number in range(4):
            change.save(Record(id=f"told-{number}", title=f"A {number}", summary="A hoop"), base=0)
            change.save(Record(id=f"titled-{number}", title=f"Hoop {number}"), base=0)
        change.save(Record(id="numbered", title="Zither", number="HOOP"), base=0)
    expected = ["numbered", *(f"{group}-{number}" for group in ("titled", "told") for number in range(4))]
    assert [id for page in (1, 2, 3) for id in ids(catalogue, "hoop", page=page, size=3)] == expected
    with catalogue.reading() as drafts:
        last = list_records(drafts, "hoop", page=99, size=4)
    assert (last.number, last.pages, last.total, len(last.records)) == (3, 3, 9, 1)


def test_the_search_follows_edits_and_translations(catalogue):
    revise(catalogue, Record, "top", title="Humming")
    with catalogue.changing("ada") as change:
        change.translate(
            Record, "top", "fr", {"title": Translation(source="Humming", text="Ronflante")}, base=1
        )
    assert [ids(catalogue, each) for each in ("cafe", "humm", "ronflante")] == [[], ["top"], ["top"]]


@settings(max_examples=60, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(), max_size=30))
def test_any_title_can_be_searched_for(catalogue, typed):
    title = "Any " + "".join(filter(str.isprintable, typed))
    revise(catalogue, Record, "any", title=title)
    assert "any" in ids(catalogue, title)
    assert set(ids(catalogue, typed)) <= {"any", "top"}
