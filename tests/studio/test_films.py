from threading import Event

import pytest

from collection.catalogue import films
from collection.studio import jobs
from tests.catalogue.reels import SRT, reel
from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in
from tests.studio.curator import new_record

pytestmark = pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)


@pytest.fixture
def gate(monkeypatch):
    """Holds a conversion half way until it is set."""
    opened, encode = Event(), films._encode

    def held(source, out, progress):
        while not opened.wait(0.02):
            progress(1, 2)
        encode(source, out, progress)

    monkeypatch.setattr(films, "_encode", held)
    yield opened
    opened.set()


def test_a_film_is_refused_cancelled_converted_and_compared(catalogue, editor, gate, monkeypatch):
    url, latest = new_record(catalogue)
    editor.open(f"{url}/stories/_new").fill({"Title": "Sundays"}).press("Add a film")
    editor.fill({"Introduction": "Her own words.", "Film": {"cut.mov": reel("mov")[:999]}})
    editor.press("Add subtitles").fill({"Language": "English"})
    assert "The file “cut.mov” is damaged or cut short" in editor.text
    editor.fill({"WebVTT": {"en.srt": SRT.replace("01,200", "1;200").encode()}}).press("Save")
    assert "The file “en.srt” has times that cannot be read at line 6" in editor.text
    editor.fill({"WebVTT": {"en.srt": SRT.encode()}}).press("Save")

    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0.01)
    editor.fill({"Film": {"whole.mov": reel("mov")}}).press("Save")
    assert "It is still being converted" in editor.text
    while editor.page.xpath("//progress/@value") != ["1"]:
        editor.press("Check again")
    assert not editor.press("Cancel").page.xpath("//progress|//video")
    editor.fill({"Film": {"whole.mov": reel("mov")}}).press("Save")
    gate.set()
    while editor.page.xpath("//progress"):
        editor.press("Check again")
    [address] = editor.page.xpath("//video/@src")
    part = editor.client.get(address, headers={"Range": "bytes=4-7"})
    assert (part.content, part.headers["Content-Type"]) == (b"ftyp", "video/mp4")
    editor.save()

    [film] = latest().stories[0].passages
    assert (film.text, f"/played/{film.file}") == ("Her own words.", address)
    assert "I always won." in editor.client.get(f"/played/{film.subtitles[0].file}").text
    compared = editor.open(f"{url}/history").follow("a story").page
    assert compared.xpath("//main//video/@src|//main//img/@src") == [address]


@pytest.mark.slow
def test_in_a_browser_it_converts_while_she_writes_and_then_plays(catalogue, editor, chromium, gate):
    url, latest = new_record(catalogue)
    with serving(catalogue) as (_, address):
        page = sign_in(new_page(chromium, address), "editor")
        page.goto(f"{url}/stories/_new")
        press(page, "Add a film")
        press(page, "Add subtitles")
        page.get_by_label("Language").select_option("en")
        for kind, name, content in (("film", "a.mov", reel("mov")), ("subtitle file", "a.srt", SRT.encode())):
            file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
            page.locator(f"[data-played='{kind}']").set_input_files(file)
        page.locator("[data-converting] progress[value='1']").wait_for()
        page.get_by_label("Title", exact=True).fill("Sundays")
        assert serious_faults(page) == []
        gate.set()
        page.locator("video track").wait_for(state="attached")
        page.locator("video").evaluate("film => { film.muted = true; return film.play(); }")
        page.locator("video").evaluate("film => film.ended || new Promise(done => film.onended = done)")
        assert page.locator("video").evaluate("film => film.textTracks[0].cues[1].text") == "I always won."
        press(page, "Save")
        assert page.complaints == []
    assert latest().stories[0].passages[0].file.endswith(".mp4")
