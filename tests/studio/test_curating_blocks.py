"""What a curator does after writing a story: share it, replace its files, cover it, and take things back."""

import wave
from unittest.mock import patch
from zipfile import ZipFile

import pytest

from collection.catalogue import settings, tagged_recordings
from collection.content_notes import under_rules_of
from collection.model.exhibition import Exhibition
from collection.model.fields import MediaKind
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.rights import Rights
from collection.opening import open_catalogue
from collection.publishing.printing.documents import games
from collection.publishing.publish import publish
from collection.publishing.site.writing import write_zip
from collection.publishing.take_home import current_view
from collection.releases import index
from collection.releases.layout import file_digest
from tests.catalogue.reels import SRT, reel
from tests.studio.curator import new_record, photograph

pytestmark = pytest.mark.slow("postgresql")
sqlite = pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)
EVERYWHERE = {"holder": "A. Smith", "uses": ["gallery", "web", "print"]}
HARD = "The turner kept a boy at the treadle from dawn until dusk, and beat him. Nobody spoke of it."


def stored_picture(catalogue, shade=90):
    (file := catalogue.folder / "given.jpg").write_bytes(photograph(shade))
    return catalogue.media.take(file)


def with_blocks(catalogue, *blocks, **fields):
    passages = [{"id": "start", "text": "He had a lathe."}, *blocks]
    return new_record(catalogue, stories=[{"id": "s", "title": "The turner", "passages": passages}], **fields)


def hotspots(catalogue, **fields):
    spots = [{"id": "hinge", "title": "Hinge", "x": 0.5, "y": 0.5}]
    return {"id": "lid", "kind": "hotspots", "picture": stored_picture(catalogue), "spots": spots, **fields}


def show(catalogue, *records):
    with catalogue.changing("A test") as change:
        change.amend(Exhibition, "starter", records=tuple(each().id for each in records), languages=("en",))


QUOTATION = {"id": "said", "kind": "quotation", "text": "Keep it spinning."}


@sqlite
def test_a_removed_block_is_not_put_back_unseen_and_can_be_restored_alone(catalogue, editor, publisher):
    url, latest = with_blocks(catalogue, hotspots(catalogue), QUOTATION)
    editor.open(f"{url}/stories/s")
    publisher.open(f"{url}/stories/s").press("Remove Hotspots 2").save()
    editor.fill({"Credit": "Ann"}).press("Save")
    assert "The publisher changed this while you were editing" in editor.text
    assert len(latest().stories[0].passages) == 2

    publisher.open(f"{url}/stories/s").save({"Title": "The lathe", "The words": "Later words."})
    publisher.open(f"{url}/history/1").press("Restore only this: Story “The turner” › Hotspots 2")
    [story] = latest().stories
    assert [each.id for each in story.passages] == ["start", "lid", "said"]
    assert (story.title, story.passages[2].text) == ("The lathe", "Later words.")
    publisher.open(f"{url}/history/1").press("Restore only this: Story “The turner”")
    assert latest().stories[0] == story.model_copy(update={"title": "The turner"})

    listed = publisher.open(f"{url}/notes/_new").text
    assert "The turner › Hotspots 2: Hinge" in listed
    assert "The turner › Quotation 3: Later words." in listed
    assert "Hotspots · Quotation" in publisher.open(f"{url}/stories").text


@sqlite
def test_a_new_file_takes_the_old_ones_rights_only_if_she_says_so(catalogue, editor):
    image = {"id": "top", "file": stored_picture(catalogue, 1), "rights": EVERYWHERE}
    url, latest = with_blocks(catalogue, hotspots(catalogue, rights=EVERYWHERE), images=[image])
    editor.open(f"{url}/stories/s").fill({"Picture": {"new.jpg": photograph(200)}}).press("Save")
    assert "Hotspots 2: Gallery, Web, Print · A. Smith" in editor.text
    editor.press("Save, with the same rights")
    assert "check where its hotspots are" in editor.text
    assert latest().stories[0].passages[1].rights == Rights(**EVERYWHERE)

    editor.open(f"{url}/stories/s").fill({"Picture": {"new.jpg": photograph(150)}}).press("Save")
    editor.press("Save, for the gallery only")
    block = latest().stories[0].passages[1]
    assert (block.picture, block.rights) == (stored_picture(catalogue, 150), Rights())
    assert latest().images[0].rights == Rights(**EVERYWHERE)
    editor.open(f"{url}/stories/s").save({"Picture": {"new.jpg": photograph(99)}})
    assert "Saved as a draft" in editor.text


def test_another_records_note_is_marked_and_asked_about(catalogue, editor):
    targets = [{"kind": "passage", "id": id} for id in ("lid", "hard")]
    note = {"id": "n", "title": "Cruelty", "text": "Why.", "behaviour": "cover", "targets": targets}
    _, noted = with_blocks(catalogue, hotspots(catalogue), {"id": "hard", "text": HARD}, notes=[note])
    url, latest = with_blocks(catalogue, images=[{"id": "lid", "file": stored_picture(catalogue)}])
    assert "Covered" not in editor.open(f"{url}/pictures").text
    show(catalogue, noted, latest)
    assert "Covered by the note “Cruelty”" in editor.open(f"{url}/pictures").text
    editor.open(f"{url}/stories/s").save({"Text": "He worked from dawn until dusk, and slept."})
    assert "Saved as a draft" in editor.text
    editor.open(f"{url}/stories/s").fill({"Text": HARD.partition(".")[0]}).press("Save")
    assert "holds what the note “Cruelty” covers" in editor.text
    editor.press("Save, and cover it too")
    [copy] = latest().notes
    assert (copy.title, copy.behaviour, [each.id for each in copy.targets]) == ("Cruelty", "cover", ["start"])


@sqlite
def test_search_finds_what_is_said_in_a_film(catalogue, editor):
    def played(kind, content):
        (file := catalogue.folder / "given").write_bytes(content)
        return catalogue.media.take_played(file, kind)

    said = {"language": "en", "file": played(MediaKind.SUBTITLES, SRT.replace("won", "zyzzyva").encode())}
    film = {"id": "f", "kind": "film", "file": played(MediaKind.FILM, reel("mov")), "subtitles": [said]}
    with_blocks(catalogue, film)
    assert "Spinning top" in editor.open("/records?q=zyzzyva").text


@sqlite
def test_a_link_to_a_record_that_is_not_shown_is_named_or_left_out(catalogue, editor):
    _, hoop = new_record(catalogue, title="Iron hoop", number="H.1")
    note = {"id": "n", "title": "A slur", "text": "Why.", "behaviour": "cover"}
    _, hidden = new_record(catalogue, title="Unspeakable", number="H.2", notes=[note])
    links = [{"id": f"r{n}", "record": each().id, "text": "Alike."} for n, each in enumerate((hoop, hidden))]
    url, latest = new_record(catalogue, related=links)
    show(catalogue, latest)

    def names():
        publish(catalogue)
        related = current_view(catalogue.folder, "gallery", None).record(latest().id, "en").related
        return [(each.title, each.number) for each in related]

    assert names() == []
    editor.open(f"{url}/related").save()
    assert names() == [("Iron hoop", "H.1")]
    whole = {"Title": "A slur", "The note": "Why.", "Withhold": True, "The whole record": True}
    editor.open(f"/records/{hoop().id}/notes/_new").save(whole)
    assert names() == [("", "H.1")]


@sqlite
def test_games_are_listed_without_reading_other_records(catalogue, monkeypatch):
    with catalogue.changing("A test") as change:
        cards = [{"id": name, "name": name, "copies": 4} for name in ("ant", "bee", "cow")]
        change.save(
            Pack.model_validate({"id": "snap", "settings": {"family": "snap"}, "cards": cards}), base=0
        )
    playable = [new_record(catalogue, pack="snap")[1] for _ in range(3)]
    show(catalogue, *(new_record(catalogue)[1] for _ in range(index.MOST_UNINDEXED)), *playable)
    monkeypatch.setattr(index, "MOST_GAMES", 2)
    publish(catalogue)
    view = current_view(catalogue.folder, "print", None)
    with patch.object(view, "record", wraps=view.record) as read:
        assert list(games(view)) == [each().id for each in playable]
    assert read.call_count == 3


@sqlite
def test_a_recording_stored_with_its_tags_loses_them(catalogue, editor, tmp_path):
    with wave.open(str(file := catalogue.folder / "given.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"\1\2" * 4000)
    plain, tag = file.read_bytes(), b"LIST\x18\0\0\0INFOICMT\x0c\0\0\0009 Elm Road\0\0"
    file.write_bytes(
        b"RIFF" + (len(plain) + len(tag) - 8).to_bytes(4, "little") + plain[8:36] + tag + plain[36:]
    )
    catalogue.media.adopt(file, name := f"{file_digest(file)}.wav")
    story = {"id": "s", "title": "Hers", "passages": [{"id": "p", "text": "Words."}]}
    recording = {"language": "en", "file": name, "rights": EVERYWHERE}
    url, latest = new_record(catalogue, stories=[story | {"recordings": [recording]}])
    show(catalogue, latest)
    publish(catalogue)
    write_zip(catalogue.folder, tmp_path / "site.zip", None, lambda *_: None)
    with ZipFile(tmp_path / "site.zip") as site:
        [sound] = [site.read(each) for each in site.namelist() if each.endswith((".wav", ".mp3"))]
    assert b"Elm Road" not in sound

    def stored():
        return catalogue.media.path(latest().stories[0].recordings[0].file).read_bytes()

    assert b"Elm Road" in stored()
    with catalogue.connection(write=True) as connection:
        settings.remember(connection, tagged_recordings._DONE, None)  # as in an earlier catalogue
    with open_catalogue(catalogue.folder):
        assert stored() == sound
    editor.open(f"{url}/history/1").press("Restore this version")
    assert stored() == sound


def with_a_cover(catalogue, kind, id, **fields):
    note = {"id": "n", "title": "Cruelty", "text": "Why.", "behaviour": "cover"}
    return with_blocks(catalogue, notes=[note | {"targets": [{"kind": kind, "id": id}]}], **fields)


@sqlite
@pytest.mark.parametrize("place", ["record", "exhibition"])
def test_the_history_makes_no_note_less_strict_unasked(catalogue, editor, place):
    url, latest = with_a_cover(catalogue, "story", "s")
    show(catalogue, latest)
    if place == "record":
        editor.open(f"{url}/notes/n").save({"Withhold": True})
    else:
        editor.open(f"{(url := '/exhibitions/starter')}/audience").save({"Spinning top": "Withhold"})

    def behaviour():
        return under_rules_of(catalogue.get(Exhibition, "starter"), latest()).notes[0].behaviour

    version = f"{url}/history/{1 if place == 'record' else 2}"
    for answer, left in (("keep it covered", "withhold"), ("uncover it", "cover")):
        editor.open(version).press("Restore this version")
        assert ("less strict than “Withhold”" in editor.text, behaviour()) == (True, "withhold")
        assert place == "record" or "Note removed Cruelty" in editor.text
        editor.press(f"Go on, and {answer}")
        assert behaviour() == left


@sqlite
def test_a_removed_card_comes_back_with_its_removed_note(catalogue, editor):
    [note] = [each for each in catalogue.get(Record, "punch-and-judy").notes if each.stand_in]
    [card] = [each for each in note.targets if each.kind == "card"]
    editor.open(f"/games/punch-and-judy/cards/{card.id}").press("Yes, remove this card")
    editor.open(f"/records/punch-and-judy/notes/{note.id}").press("Yes, remove this note")
    editor.open("/games/punch-and-judy/history/2").press("Undo this save")
    assert f"holds what the note “{note.title}” covers" in editor.text
    editor.press("Go on, and keep it covered")
    assert catalogue.get(Record, "punch-and-judy").notes[-1] == note.model_copy(update={"targets": (card,)})


@sqlite
def test_covered_words_reach_an_exhibitions_introduction_only_if_she_says_so(catalogue, editor):
    _, latest = with_a_cover(catalogue, "passage", "hard", rules=[{"id": "hard", "text": HARD}])
    show(catalogue, latest)
    editor.open("/exhibitions/starter/settings").fill({"Introduction": HARD[:70]}).press("Save")
    assert "Introduction holds what the note “Cruelty” covers" in editor.text
    editor.press("Save, and let it show")
    assert catalogue.get(Exhibition, "starter").introduction == HARD[:70].strip()
