"""Long lists: their cost, finding things in them, and acting on many records at once."""

import csv
import io
from threading import Event

import pytest
from sqlalchemy import event

from collection.catalogue import archiving, bulk
from collection.catalogue.coverage import coverage
from collection.catalogue.edit import Edit
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from collection.studio import jobs, surveys
from collection.studio.app import fresh_state
from tests.catalogue.workshop import FILES, revise, write
from tests.kiosk.toy_museum import toy
from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in
from tests.studio.curator import Curator, add_accounts, words
from tests.studio.large_collection import VARIANTS, addresses, edit_privately, stock

pytestmark = pytest.mark.slow("postgresql")
# These draw screens or play games, and a search's matches fill a page only at the benchmark's size.
BENCHMARK_ONLY = {"/publish", "/games/{id}/playtest", *VARIANTS}
TOYS = [f"toy-{n}" for n in range(60)]


@pytest.fixture
def toys(tmp_path, database):
    """The tiny exhibition, an empty one with the same title, and sixty records that are in neither."""
    with open_catalogue(tmp_path / "data", starter=write(tmp_path / "files", FILES)) as opened:
        add_accounts(opened)
        with opened.changing("A test") as change:
            images = change.draft(Record, "top").document.images
            made = [toy(n, images=images) for n in range(len(TOYS))]
            change.save_all([Edit(each, each.model_dump_json(), None, False) for each in made])
            change.save(Exhibition(id="east", title="Toys", priority=-1), base=0)
        yield opened


@pytest.fixture
def curator(routed_app, toys):
    routed_app.state = fresh_state(toys)
    return Curator(routed_app).sign_in("editor")


def listed(catalogue, id="east"):
    return list(catalogue.get(Exhibition, id).records)


def changes(catalogue):
    with catalogue.reading() as drafts:
        return drafts.latest_change()


def rows(curator):
    return curator.page.xpath("//input[@name='records']/@value")


@pytest.mark.slow
def test_no_page_grows_with_the_collection(routed_app, copy_starter, tmp_path):
    def costs(shown, records):
        with open_catalogue(copy_starter(tmp_path / str(shown))) as catalogue:
            stock(catalogue, shown, records)
            routed_app.state = fresh_state(catalogue)
            curator, statements, found = Curator(routed_app).sign_in("publisher"), [], {}
            pages = addresses(routed_app, curator)
            for name in ("/exhibitions/{id}/terms", "/exhibitions/{id}/coverage"):
                curator.open(pages[name]).wait()
            edit_privately(catalogue)
            event.listen(catalogue._engine, "before_cursor_execute", lambda *_: statements.append(1))
            for name in sorted(pages.keys() - BENCHMARK_ONLY):
                statements.clear()
                response = curator.client.get(pages[name])
                assert response.status_code == (410 if "making" in name else 200), name
                found[name] = len(statements), len(response.content)
        return found

    small, large = costs(62, 70), costs(90, 200)
    assert len(small) > 60
    for name, (statements, size) in large.items():
        assert statements <= small[name][0] + 2, name
        assert size < min(500_000, small[name][1] * 1.02 + 400), name


def test_records_are_found_and_sorted_by_year_and_an_archived_one_is_offered(toys, curator):
    revise(toys, Record, "undated", title="Undated")
    revise(
        toys, Record, "roman", title="Knucklebones", date={"text": "50 BC", "earliest": -50, "latest": -50}
    )
    years = {id: toy(n).date.earliest for n, id in enumerate(TOYS)}
    assert rows(curator.open("/records?order=year"))[:2] == ["roman", min(years, key=years.get)]
    assert rows(curator.open("/records?order=year&page=3"))[-1] == "undated"
    curator.open("/records").fill({"From year": "1933", "To year": "1960"}).press("Search")
    assert set(rows(curator)) == {"top", *(id for id, year in years.items() if 1933 <= year <= 1960)}
    assert rows(curator.fill({"Museum number or": "cafe"}).press("Search")) == ["top"]
    assert rows(curator.open("/records?until=0")) == ["roman"]
    assert "undated" not in rows(curator.open("/records?since=2000"))
    assert rows(curator.open("/records?q=1926")) == ["top"]  # “about 1930”
    assert "“soon” is not a year" in curator.open("/records?since=soon").text

    curator.open("/records/top").press("Yes, archive this record")
    assert "No record matches" not in curator.open("/records?q=b.1-1990").text
    assert "Restore from the archive" in curator.follow("Café top").response.text
    assert rows(curator.open("/records?q=cafe").follow("1 archived record matches")) == ["top"]


def test_each_action_on_a_selection_is_one_change(toys, curator):
    def act(url, ticks, *buttons, **typed):
        before = changes(toys)
        curator.open(url).fill(ticks).press(buttons[0])
        if buttons[1:]:
            curator.fill(typed).press(buttons[1])
        assert (curator.wait().status, changes(toys)) == (200, before + 1), curator.text
        return curator.text

    everything, east = {"Select all": True}, {"Exhibition": "Toys (east)"}
    assert "Added 61 objects to Toys (east)" in act("/records?order=number", everything | east, "Add to it")
    assert listed(toys) == ["top", *TOYS]
    act("/records?q=kite", everything | east, "Take out of it")
    kept = listed(toys)
    assert kept == ["top", *(id for n, id in enumerate(TOYS) if n % 7 != 1)]
    assert "Archived 9 records" in act("/records?q=doll", everything, "Archive…", "Yes, archive 9 records")
    assert "Archived 25" in act("/records", {"Select this page": True}, "Archive…", "Yes, archive 25 records")
    assert set(listed(toys)) == set(kept) & set(toys.ids(Record))
    assert "Restored 34 records" in act("/records?show=archived", everything, "Restore from the archive")
    assert (listed(toys), listed(toys, "toys")) == (kept, ["top"])
    said = act("/records?q=kite", everything, "Set rights…", "Set the rights", Permitted="Gallery and web")
    assert "Rights set for 9 files" in said
    assert [id for id in TOYS if toys.get(Record, id).images[0].rights] == TOYS[1::7]

    curator.open("/records?q=kite&order=number").fill(everything).press("Export…")
    curator.fill({"Plain table": True}).press("Make the file").wait().follow("Download")
    sheet = csv.DictReader(io.StringIO(curator.response.content.decode("utf-8-sig")))
    assert [row["Museum number"] for row in sheet] == [toy(n).number for n in range(1, 60, 7)]

    curator.open("/records?q=kite").fill(everything).press("Send to a translator…")
    assert sorted(curator.page.xpath("//input[@name='ids']/@value")[0].split()) == sorted(TOYS[1::7])

    assert "tick at least one" in curator.open("/records").press("Add to it").text
    curator.open("/records").fill(everything | east)
    revise(toys, Record, "late", title="Added meanwhile")
    assert "the list now has 62 records" in curator.press("Add to it").text
    assert listed(toys) == kept


def test_a_long_action_shows_progress_and_cancelling_it_changes_nothing(toys, curator, monkeypatch):
    begun, go_on, write_rows = Event(), Event(), bulk.write

    def slowly(*arguments):
        write_rows(*arguments)
        begun.set()
        go_on.wait()

    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(archiving, "_BATCH", 20)
    monkeypatch.setattr(bulk, "write", slowly)
    before = changes(toys)
    curator.open("/records").fill({"Select all": True}).press("Archive…").press("Yes, archive 61 records")
    try:
        assert begun.wait(60)
        progress = curator.client.get(curator.page.xpath("//@data-progress")[0]).json()
        curator.press("Cancel")
    finally:
        go_on.set()
    with toys.changing("A test") as change:  # which waits for it to stop
        assert (progress, change.latest_change()) == ({"done": 0, "total": 61}, before)


def test_totals_and_flags_follow_every_edit(toys, curator, monkeypatch):
    def check():
        with toys.reading() as drafts:
            counts = coverage(drafts, drafts.draft(Exhibition, "toys").document).total("fr")
        curator.open("/exhibitions/toys/coverage?page=2").wait()
        cells = curator.page.xpath("//tfoot//span[@class='key']/span")
        assert {e.get("class"): int(words(e).split()[0].replace(",", "")) for e in cells} == counts

    monkeypatch.setattr(surveys, "_WHILE_SHE_WAITS", 10)
    revise(toys, Record, "toy-59", pack="animals")  # a game that two records share
    revise(toys, Exhibition, "toys", records=["top", *TOYS], sensitive_terms=["kite", "doll"])
    check()
    assert "36 uses, in 18 objects" in curator.open("/exhibitions/toys/terms").wait().text
    cards = [each.model_dump() for each in toys.get(Pack, "animals").cards]
    revise(toys, Pack, "animals", cards=[cards[0] | {"name": "Red kite"}, *cards[1:]])
    check()
    assert "38 uses, in 20 objects" in curator.open("/exhibitions/toys/terms").text
    assert "Red kite" in curator.open("/exhibitions/toys/terms?page=2").text
    curator.open("/records/toy-5/translations/fr").save({"Title": "Train"})
    revise(toys, Exhibition, "toys", records=["top", *TOYS[:50]])
    check()
    stale = curator.open("/exhibitions/toys/coverage?show=stale").text
    assert ("1 object" in stale, "Café top" in stale) == (True, True)


def test_exhibitions_are_told_apart_and_archiving_the_chosen_one_names_the_next(toys, curator):
    curator.open("/records/toy-1").press("Add to Toys (east)")
    assert [words(each) for each in curator.open("/exhibitions").page.iter("h2")] == [
        "Toys (toys)",
        "Toys (east)",
    ]
    curator.press("Choose for the kiosks").press("Choose for the kiosks")
    curator.open("/exhibitions/east/history/1").press("Restore this version")
    assert listed(toys) == []
    curator.open("/exhibitions/east/history/4").press("Undo this save")
    revise(toys, Exhibition, "toys", title="Older")
    curator.open("/exhibitions/toys/history/1").press("Restore this version")  # which leaves it chosen
    assert "in its place" not in curator.open("/exhibitions/east/settings").text
    assert "kiosks will show “Toys (east)”" in curator.open("/exhibitions/toys/settings").text
    assert "kiosks will show “Toys (east)”" in curator.press("Yes, archive this exhibition").text


def test_an_object_in_another_exhibition_can_be_linked_and_is_named_unless_covered(toys, curator):
    def name():
        publish(toys)
        return ExhibitionView(current_release(toys.folder)).record("top", "en").related[0].title

    revise(toys, Exhibition, "east", records=["toy-59"])
    curator.open("/records/top/related").fill({"Words or a number": "T.59-1959"}).press("Find")
    curator.press(f"Link to {toy(59).title}").save()
    assert name() == toy(59).title
    revise(
        toys, Record, "toy-59", notes=[{"id": "n", "title": "A slur", "text": "Here.", "behaviour": "cover"}]
    )
    assert name() == ""


@pytest.mark.slow
def test_a_curator_fills_and_orders_an_exhibition_in_a_browser(chromium, toys):
    with serving(toys) as (_, address):
        page = sign_in(new_page(chromium, address), "editor")
        page.goto("/records?order=number")
        assert not page.get_by_role("button", name="Add to it").is_visible()
        page.get_by_label("Select all 61").check()
        assert page.locator("[data-selected]").inner_text() == "61 selected"
        page.get_by_label("Select Café top").uncheck()
        assert page.locator("[data-selected]").inner_text() == "24 selected"
        page.get_by_label("Exhibition", exact=True).select_option("east")
        press(page, "Add to it")
        assert (listed(toys), "order=number" in page.url) == (TOYS[:24], True)

        page.goto("/exhibitions/east?q=made")
        press(page, "Add all 36 that match")
        before = listed(toys)
        page.get_by_label("Find in this exhibition").fill("T.3-1953")
        press(page, "Find")
        page.locator("[name=records]").check()
        page.get_by_label("To position").fill("26")
        assert serious_faults(page) == []
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert listed(toys) == [*before[:3], *before[4:26], "toy-3", *before[26:]]
        page.goto("/exhibitions/east?page=2")
        press(page, f"Move {toy(3).title} up")
        assert (listed(toys)[24], page.evaluate("document.activeElement.id")) == ("toy-3", "up-toy-3")

        page.goto("/exhibitions/east/history/5")
        assert page.locator(".differences dd").first.inner_text().count("\n") == 0  # only the one that moved
        press(page, "Undo this save")
        assert (listed(toys)[25], page.complaints) == ("toy-3", [])
