"""Exhibitions, and publishing them. The kiosk's drawing is stood in for here; test_journeys.py runs it."""

import re

import pytest

from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.publishing.contents import Contents
from collection.publishing.preview.drawing import Fault
from collection.publishing.publish import plan
from collection.releases.reader import current_release
from tests.studio.curator import new_record, photograph

pytestmark = pytest.mark.slow("postgresql")


@pytest.fixture(autouse=True)
def screen_faults(monkeypatch):
    faults = []
    monkeypatch.setattr("collection.publishing.publish.check_screens", lambda *_: (faults, []))
    return faults


def cut_off(catalogue, exhibition, record, screen, language, size, text="Long"):
    """As the kiosk would report it."""
    with catalogue.reading() as drafts:
        shown = drafts.draft(Exhibition, exhibition.rpartition("/")[2]).document
        contents = Contents(drafts, [shown.model_copy(update={"languages": (language,)})])
        id = record.rpartition("/")[2]
        where = f"{id}-{screen}" if id else screen
        fault = Fault(record=id, where=where, kind="cut-off", message=f"“{text}” is cut off", text=text)
        return fault.problem(contents, language, size)


@pytest.fixture
def exhibition(catalogue, publisher):
    """A new one that shows one new record: both their addresses, and a function that gives its draft."""
    record, latest = new_record(catalogue, rules=[{"id": "aim", "text": "Beat the savage."}])
    url = publisher.open("/exhibitions/_new").save({"Title": "Toys"}, "Create").response.url.path
    publisher.fill({"Museum number or": latest().title}).press("Search").press("Add Spinning top")
    return url, record, lambda: catalogue.get(Exhibition, url.rpartition("/")[2])


def test_every_setting_of_an_exhibition_can_be_changed(exhibition, editor):
    url, _, latest = exhibition
    editor.open(url).fill({"Museum number or": "woodland snap"}).press("Search").press("Add Woodland Snap")
    editor.press("Move Woodland Snap up")
    editor.open(f"{url}/settings").press("Add a language").fill({"Language": "French (Canada)"})
    editor.press("Move Language 2 up").fill({"Idle time": "5", "Logo": {"logo.png": photograph(7, ".png")}})
    assert "Idle time, in seconds: Use a number no lower than 10" in editor.press("Save").text
    editor.save({"Idle time": "90", "Strong colour": "#aa0033", "Typeface": "Noto Serif", "Credits": "Us"})
    saved = latest()
    assert (saved.records[0], saved.languages, saved.idle_seconds) == ("woodland-snap", ("fr_CA", "en"), 90)
    assert (saved.colours.accent, saved.typeface, bool(saved.logo)) == ("#aa0033", "Noto Serif", True)
    editor.open(url).press("Take Woodland Snap out")
    assert len(latest().records) == 1


def test_a_sensitive_term_is_flagged_until_its_text_has_a_note(exhibition, editor):
    url, record, _ = exhibition
    assert "Beat the savage." in editor.open(f"{url}/terms").save({"Terms": "Savage\n\nsavage"}).text
    assert "Sensitive terms with no note yet" in editor.open(f"{record}/notes").text
    editor.follow("Write a note").save({"Title": "A racist word", "The note": "The rules use one."})
    assert "About 1 passage" in editor.text
    assert "Nothing is flagged" in editor.open(f"{url}/terms").text


def test_an_unplayable_pack_blocks_and_is_told_without_ids(exhibition, publisher):
    _, record, _ = exhibition
    game = record.replace("records", "games")
    publisher.open(game).save({"Happy Families": True, "Names of the cards": "Buns: Mr Bun, Mrs Bun\nStray"})
    publisher.open("/publish")
    assert "Spinning top: the game The card “Stray” belongs to no family." in publisher.text
    assert not re.search(r"-[0-9a-f]{6}|Publish now", publisher.text)
    token = plan(publisher.client.app.state.catalogue).token
    assert (
        publisher.client.post("/publish", data={"csrf": publisher.token, "token": token}).status_code == 422
    )


def test_cut_off_text_blocks(catalogue, exhibition, publisher, screen_faults):
    screen_faults.append(cut_off(catalogue, *exhibition[:2], "rules-2", "ar", "1080x1920"))
    assert "Rules, in Arabic on a tall screen: “Long” is cut off. Shorten it." in (
        publisher.open("/publish").wait().text
    )
    assert "Publish now" not in publisher.text


def test_publishing_warns_sends_only_what_was_reviewed_and_can_be_put_back(
    catalogue, exhibition, publisher, editor
):
    _, record, _ = exhibition
    first = current_release(catalogue.folder).number
    editor.open(f"{record}/translations").follow("Add one to Toys")
    editor.press("Add a language").save({"Language": "Arabic"})
    editor.open(f"{record}/translations/ar").save({"Title": "بلبل"})
    editor.open(record).save({"Title": "Humming top"})
    editor.open(f"{record}/pictures").save({"Add pictures": {"top.jpg": photograph()}})
    editor.open("/exhibitions").press("Choose for the kiosks")
    assert "Ask a publisher" in editor.open("/publish").wait().text
    for expected in ("Humming top Added", "Alt text: missing", "Title: out-of-date Arabic translation"):
        assert expected in publisher.open("/publish").wait().text

    editor.open(record).save({"Maker": "Unreviewed"})
    assert (publisher.press("Publish now").status, current_release(catalogue.folder).number) == (409, first)
    publisher.open("/publish").wait().press("Publish now")
    assert current_release(catalogue.folder).exhibition("en").title == "Toys"
    assert "nothing new to publish" in publisher.open("/publish").text
    publisher.open("/releases").press(f"Put back release {first}")
    assert current_release(catalogue.folder).exhibition("en").title == "Pick a Card!"


@pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)
def test_an_edit_is_one_change_and_one_warning_however_many_translations_it_dates(editor):
    editor.open("/records/woodland-snap").save({"Summary": "Be quick.", "Where to find it": "Case 4"})
    shown = editor.open("/publish").wait().text
    others = "Arabic, Bangla, Chinese, French, Polish, Spanish"
    assert f"Summary: out-of-date {others} and Welsh translations, made before" in shown
    assert f": no {others} or Welsh translation, so" in shown
    assert "change in Polish" not in shown
    assert "stale" not in shown


def test_one_fault_on_several_screens_is_told_once(catalogue, exhibition, publisher, screen_faults):
    screen_faults += [
        cut_off(catalogue, *exhibition[:2], "rules", language, size)
        for language in ("en", "ar")
        for size in ("1920x1080", "1080x1920")
    ]
    assert publisher.open("/publish").wait().text.count("is cut off") == 1
    assert "Rules, in English and Arabic on wide and tall screens: “Long”" in publisher.text


def test_one_fault_on_another_exhibitions_home_screens_is_told_once(
    catalogue, exhibition, publisher, screen_faults
):
    screen_faults += [cut_off(catalogue, "starter", "", "home", code, "1920x1080") for code in ("en", "ar")]
    assert publisher.open("/publish").wait().text.count("is cut off") == 1
    assert "Home, in English and Arabic on a wide screen: “Long”" in publisher.text


def test_a_note_whose_picture_is_removed_is_named_and_marked_until_mended(exhibition, editor):
    _, record, _ = exhibition
    editor.open(f"{record}/pictures").save({"Add pictures": {"top.jpg": photograph()}})
    editor.open(f"{record}/notes/_new")
    assert editor.boxes("Picture 1")[0].getparent().find("img") is not None
    editor.save({"Title": "A caricature", "The note": "On the lid.", "Picture 1": True})
    assert "Stops publishing" not in editor.text
    editor.open(f"{record}/pictures").press("Remove Picture 1").save()
    assert "The note “A caricature” is about something now removed" in editor.text
    assert "a picture that the note is about has been removed" in editor.open("/publish").text
    assert "Stops publishing" in editor.open(f"{record}/notes").text
    mended = {"The picture “Picture 1”": False, "The whole record": True}
    assert "Stops publishing" not in editor.follow("A caricature").save(mended).text


def test_a_game_that_leaves_the_kiosks_goes_by_its_records_title(publisher):
    publisher.open("/records/woodland-snap").press("Yes, archive this record")
    assert "Woodland Snap: the game" in publisher.open("/publish").wait().text


def test_a_curator_makes_a_game_of_old_maid_from_nothing_and_publishes_it(catalogue, publisher):
    publisher.open("/records/_new").save({"Title": "Farm pairs"}, "Create")
    publisher.press(f"Add to {catalogue.get(Exhibition, 'starter').title}")
    game = "/games/farm-pairs"
    publisher.open(game).save({"Old Maid": True, "Names of the cards": "Hen\nCow\nPig\nDog\nCat\nEwe\nFox"})
    assert "cannot be played yet" in publisher.text
    publisher.follow("Fox").save({"The odd card": True, "Copies": "1", "Second line": "the Thief"})
    assert ("cannot be played yet" in publisher.text, "Fox The odd card" in publisher.text) == (False, True)
    assert publisher.follow("Playtest").wait().page.xpath("//table//svg")
    publisher.follow("Settings").save({"Backdrop": {"yard.jpg": photograph(10)}})
    assert "the kiosk seats its own toys" in publisher.follow("Characters").text
    publisher.press("Add a character").fill({"Portrait": {"farmer.jpg": photograph(20)}})
    publisher.save({"Name": "Farmer", "Says at the start": "Good morning!"})
    assert "Published as release 2" in publisher.open("/publish").wait().press("Publish now").text

    pack = catalogue.get(Pack, "farm-pairs")
    [farmer], fox = pack.characters, pack.cards[-1]
    assert (farmer.name, farmer.greeting, fox.odd, fox.subtitle) == (
        "Farmer",
        "Good morning!",
        True,
        "the Thief",
    )
    release = current_release(catalogue.folder)
    written = "".join(release.read(path).decode() for path in release.hashes if path.endswith(".json"))
    assert all(each and each in written for each in (pack.backdrop, farmer.picture, farmer.greeting))
