import shutil
import tempfile

import pytest

from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.record import DETAILS, Record
from collection.studio.web import posted
from tests.studio.curator import AWKWARD, new_record, photograph

pytestmark = pytest.mark.slow("postgresql")

SCRIPTED = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)">'
    b'<script>alert(1)</script><rect width="5" height="5"/></svg>'
)


def test_every_field_of_a_record_can_be_typed_and_appears_as_typed(catalogue, editor):
    texts = (
        "Title",
        "Object type",
        "Maker",
        "Place made",
        "Held by",
        "Date",
        "Summary",
        "One thing",
        "A question",
        "Where",
        *(each.label for each in DETAILS.values()),
    )
    number, link = f"{AWKWARD}.1", "https://museum.example/?a=1&b=2"
    label = {"Museum number": number, "Earliest year": "-50", "Latest year": "20", "Web page": link}
    editor.open("/records/_new").save(dict.fromkeys(texts, AWKWARD) | label, "Create")
    url = editor.response.url.path
    editor.press("Add another title").fill({"Title": AWKWARD}).press("Add a field")
    editor.save({"Name": AWKWARD, "Value": AWKWARD})
    passage = {"Heading": AWKWARD, "Text": AWKWARD}
    editor.open(f"{url}/description").press("Add a paragraph").fill(passage).press("Add a part").save(passage)
    editor.open(f"{url}/rules").press("Add a rule").save(passage | {"The rules are word for word": True})
    editor.open(f"{url}/pictures").fill({"Add pictures": {"a.jpg": photograph()}}).press("Upload")
    editor.save({"What it shows": AWKWARD, "Credit": AWKWARD})
    editor.open(f"{url}/stories/_new").fill({"Title": AWKWARD, **passage}).press("Add a source")
    editor.save({"Source": AWKWARD, "Web page": link})
    editor.open(f"{url}/related").press("Add a related object")
    editor.save({"Title": AWKWARD, "How it": AWKWARD, "Museum number": "1", "Links to": "Woodland Snap"})
    editor.open(f"{url}/notes/_new").save({"Title": AWKWARD, "The note": AWKWARD, "The whole record": True})
    editor.open(url.replace("records", "games")).save({"Names of the cards": AWKWARD})
    editor.open(url).save({"Last day of the loan": "2099-01-31"})

    record = catalogue.get(Record, url.rpartition("/")[2])
    # These two have pages and tests of their own.
    assert [name for name, value in record if not value] == ["polls", "wordings"]
    assert set(walk.texts(record).values()) == {AWKWARD}
    assert (record.number, record.date.earliest, record.extra) == (number, -50, {AWKWARD: AWKWARD})
    pages = ("", "/stories", "/notes", "/translations/ar", "/history/1", "/history/2")
    for page in (*(url + each for each in pages), "/records?q=name", url.replace("records", "games")):
        assert AWKWARD in editor.open(page).response.text.replace("&lt;", "<").replace("&gt;", ">").replace(
            "&amp;", "&"
        )
        assert editor.page.xpath("//b") == []
    assert editor.open(url).value("Maker") == AWKWARD


def test_saving_any_form_untouched_changes_nothing(catalogue, editor):
    record, game = "/records/punch-and-judy", "/games/punch-and-judy"
    parts = (
        "",
        "/pictures",
        "/description",
        "/rules",
        "/related",
        "/stories/show",
        "/notes/racist-character",
    )
    urls = [record + part for part in (*parts, "/translations/ar")]
    urls += [f"{game}/cards/punch", f"{game}/stories/doctor", "/games/little-grey-rabbit/cards/rat-eggs"]
    for id in ("punch-and-judy", "little-grey-rabbit", "woodland-snap", "jaques-happy-families"):
        urls += [f"/games/{id}/settings", f"/games/{id}/cards", f"/games/{id}/characters"]
    with catalogue.reading() as drafts:
        before = drafts.latest_change()
    for url in (*urls, "/exhibitions/starter/settings", "/exhibitions/starter/terms"):
        editor.open(url).save()
        with catalogue.reading() as drafts:
            assert drafts.latest_change() == before, url


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ({"Title": " "}, "Title: Fill this in."),
        ({"Earliest year": "about 1930"}, "Earliest year: Type a whole number"),
        ({"Earliest year": "1950", "Latest year": "1900"}, "Date: The earliest year, 1950, is after"),
        ({"Web page": "javascript:alert(1)"}, "Web page: Give a web address"),
        ({"Summary": "x" * 20_001}, "Summary: Shorten this to 20,000"),
        ({"Museum number": "misc 250–1985"}, "Museum number: The record “Little Grey Rabbit” already has"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refused_form_names_the_fault_and_keeps_everything(catalogue, editor, wrong, complaint):
    url, latest = new_record(catalogue)
    typed = {"Maker": "A long afternoon’s work", **wrong}
    editor.open(url).fill(typed).press("Save")
    assert (editor.status, latest().maker) == (422, "")
    assert complaint in editor.text
    assert {label: editor.value(label) for label in typed} == typed


def test_rows_are_added_moved_and_removed_without_saving_or_losing_text(catalogue, editor):
    url, latest = new_record(catalogue, rules=[{"id": "a", "text": "Deal."}, {"id": "b", "text": "Play."}])
    editor.open(f"{url}/rules").press("Add a rule").fill({"Text": "Shuffle well."})
    editor.press("Move Rule 3 up").press("Move Rule 2 up").press("Remove Rule 3").press("Add a rule")
    assert "2 words; aim" in editor.text
    assert len(latest().rules) == 2
    editor.save()
    assert [each.text for each in latest().rules] == ["Shuffle well.", "Deal."]
    assert latest().rules[1].id == "a"


def test_line_breaks_in_an_imported_title_survive_a_save(catalogue, editor):
    url, latest = new_record(catalogue, title="One\nTwo")
    editor.open(url).save({"Maker": "Someone"})
    assert latest().title == "One\nTwo"


def test_a_bad_or_oversized_file_is_named_and_the_good_ones_are_kept(catalogue, editor, monkeypatch):
    monkeypatch.setattr(posted, "MAX_FILE_BYTES", 1_000_000)
    url, latest = new_record(catalogue)
    files = {"page.jpg": b"just words", "../../ok.tif": photograph(9, ".tif"), "huge.png": bytes(1_000_001)}
    editor.open(f"{url}/pictures").fill({"Add pictures": files}).press("Save")
    assert "“page.jpg” is not" in editor.text
    assert "“huge.png” is over the limit of 1 MB" in editor.text
    assert latest().images == ()
    editor.save()
    assert catalogue.media.holds(latest().images[0].file)
    assert list((catalogue.folder / "cache/scratch").iterdir()) == []


def test_files_past_the_total_or_from_a_stranger_are_never_stored_and_the_text_is_kept(
    catalogue, editor, monkeypatch
):
    monkeypatch.setattr(posted, "MAX_TOTAL_BYTES", 1_000_000)
    url, _ = new_record(catalogue)
    typed = {"Title": "An afternoon’s work", "Picture": {"scan.tif": bytes(3_000_000)}}
    editor.open(f"{url}/stories/_new").fill(typed).press("Save")
    assert ("is past the limit" in editor.text, editor.value("Title")) == (True, typed["Title"])
    editor.client.cookies.delete("studio-login")
    monkeypatch.setattr(tempfile, "tempdir", str(catalogue.folder / "absent"))
    shutil.rmtree(catalogue.folder / "cache/scratch")
    assert "what you typed is safe" in editor.fill(typed).press("Save").text
    assert not (catalogue.folder / "cache/scratch").exists()


def test_the_browser_never_gets_an_uploaded_file_itself(catalogue, editor):
    url, _ = new_record(catalogue)
    editor.open(f"{url}/pictures").fill({"Add pictures": {"a.svg": SCRIPTED}}).press("Upload")
    [source] = editor.page.xpath("//main//img/@src")
    response = editor.client.get(source)
    assert (response.headers["content-type"], response.content[8:12]) == ("image/webp", b"WEBP")
    assert b"alert" not in response.content
    assert editor.client.get("/pictures/..%2Fcatalogue.sqlite").status_code == 404


def test_a_form_that_arrives_cut_short_saves_nothing(catalogue, editor):
    url, latest = new_record(catalogue, maker="Someone")
    parts = {"csrf": editor.token, "base": "1", "language": "en", "title": "Half", "maker": "Someone"}
    whole = editor.client.build_request("POST", url, files={key: (None, text) for key, text in parts.items()})
    headers = {"content-type": whole.headers["content-type"]}
    assert editor.client.post(url, content=whole.read()[:-45], headers=headers).status_code == 400
    assert latest().title == "Spinning top"


def test_the_list_pages_searches_and_filters(catalogue, editor):
    for number in range(26):
        new_record(catalogue, title=f"Łódź marble {number:02}")
    assert "26 records" in editor.open("/records").fill({"Museum number or": "LODZ"}).press("Search").text
    assert "Page 2 of 2" in editor.follow("Next").text
    assert [f"marble {number}" in editor.text for number in (24, 25)] == [False, True]
    assert "No record matches" in editor.fill({"Show": "With a game"}).press("Search").text
    assert "Punch and Judy" in editor.open("/records?q=b 259:1–1996&show=notes").text


def test_archiving_takes_a_record_off_show_and_restoring_brings_it_back(catalogue, editor):
    url, latest = new_record(catalogue, title="Diabolo")
    editor.open(url).press("Add to Pick a Card!")
    assert latest().id in catalogue.get(Exhibition, "starter").records
    assert "taken out of Pick a Card!" in editor.press("Yes, archive this record").text
    assert latest().id not in catalogue.get(Exhibition, "starter").records
    assert "Diabolo" not in editor.open("/records?q=diabolo").text
    editor.open("/records?q=diabolo&show=archived").follow("Diabolo").press("Restore from the archive")
    assert "It is back in its place in Pick a Card!" in editor.text
    assert "Diabolo" in editor.open("/records?q=diabolo").text


def test_stories_are_reordered_and_removed(catalogue, editor):
    stories = [{"id": id, "title": id.title(), "passages": [{"id": id, "text": "A tale."}]} for id in "ab"]
    url, latest = new_record(catalogue, stories=stories)
    editor.open(f"{url}/stories").press("Move B up")
    assert [each.id for each in latest().stories] == ["b", "a"]
    editor.open(f"{url}/stories/b").press("Yes, remove this story")
    assert [each.id for each in latest().stories] == ["a"]


def test_a_new_record_with_a_number_in_use_is_told_so_plainly(editor):
    editor.open("/records/_new").fill({"Title": "Twin", "Museum number": "misc 250–1985"}).press("Create")
    assert "Museum number: The record “Little Grey Rabbit” already has" in editor.text
