import pytest

from tests.catalogue.sounds import OPUS, TONES
from tests.studio.curator import new_record, pack_of

pytestmark = pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)


def heard(curator):
    return [curator.client.get(address) for address in curator.page.xpath("//audio/@src")]


@pytest.mark.parametrize("place", ["records", "games"])
def test_a_recording_is_attached_heard_replaced_and_removed(catalogue, editor, place):
    url, latest = new_record(catalogue)
    url = url.replace("records", place)
    if place == "games":
        editor.open(url).save({"Snap": True, "Names of the cards": "Fox\nHen"})

    def recorded():
        [story] = (latest() if place == "records" else pack_of(catalogue, latest())).stories
        return [(each.language, each.file.rpartition(".")[2]) for each in story.recordings]

    editor.open(f"{url}/stories/_new").fill({"Title": "The turner", "Text": "He had a lathe."})
    editor.press("Add a reading").fill({"Sound file": {"memo.ogg": OPUS[:-9]}}).press("Save")
    assert "Reading 1, Sound file: The file “memo.ogg” is damaged or cut short" in editor.text
    assert "Language: Choose one" in editor.fill({"Sound file": {"a.wav": TONES["mp3"]}}).press("Save").text
    assert "Recorded in Arabic" in editor.save({"Language": "Arabic"}).text
    [sound] = heard(editor.follow("The turner"))
    assert (sound.content[:1], sound.headers["Content-Type"]) == (b"\xff", "audio/mpeg")
    [given] = editor.page.xpath("//a[.='Download in full']/@href")
    assert editor.client.get(given).content == TONES["mp3"]
    assert "media-src 'self'" in editor.response.headers["Content-Security-Policy"]
    assert editor.client.get("/played/catalogue.sqlite").status_code == 404

    editor.fill({"Sound file: replace": {"b.flac": TONES["flac"]}}).press("Add a reading")
    editor.fill({"Language": "Arabic", "Sound file": {"c.wav": TONES["wav"]}}).press("Save")
    assert "Two recordings are in the same language" in editor.text
    editor.save({"Language": "English"})
    assert recorded() == [("ar", "mp3"), ("en", "mp3")]
    editor.follow("The turner").press("Remove Reading 1").save()
    assert recorded() == [("en", "mp3")]
    assert "A recording in Arabic" in editor.open(f"{url}/history").follow("Edited a story").text
