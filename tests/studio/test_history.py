"""Revisions, and two curators at once."""

import re

import pytest

from collection.model.exhibition import Exhibition
from collection.publishing.publish import plan
from tests.studio.curator import new_record, words

pytestmark = pytest.mark.slow("postgresql")

RULES = [{"id": id, "text": f"Rule {id}."} for id in "abc"]
STORY = {"id": "tale", "title": "A tale", "passages": [{"id": "one", "text": "Once."}]}


def test_a_save_records_who_and_what_and_can_be_undone(catalogue, editor, publisher):
    url, latest = new_record(catalogue, summary="A red top.")
    editor.open(url).save({"Summary": "A blue top."})
    assert "The editor" in publisher.open(f"{url}/history").follow("Edited the label").text
    marked = publisher.page.xpath("//dd//del | //dd//ins")
    assert [(each.tag, words(each)) for each in marked] == [("del", "red"), ("ins", "blue")]
    publisher.open(f"{url}/history/1").press("Restore this version")
    assert latest().summary == "A red top."
    assert "Restored version 1 The publisher" in publisher.text


def test_a_restore_over_a_newer_save_is_stopped(catalogue, editor, publisher):
    url, latest = new_record(catalogue)
    editor.open(url).save({"Maker": "First"})
    publisher.open(f"{url}/history/1")
    editor.save({"Maker": "Second"})
    assert (publisher.press("Restore this version").status, latest().maker) == (409, "Second")


def test_edits_to_different_pages_of_a_record_both_hold(catalogue, editor, publisher):
    url, latest = new_record(catalogue, rules=RULES)
    editor.open(f"{url}/rules")
    publisher.open(url).save({"Maker": "Theirs"})
    editor.save({"Text": "Mine."})
    assert (latest().maker, latest().rules[-1].text) == ("Theirs", "Mine.")


def test_a_conflict_in_a_list_loses_no_row_that_either_wrote(catalogue, editor, publisher):
    url, latest = new_record(catalogue, rules=RULES)
    editor.open(f"{url}/rules").fill({"Text": "My a."}, 0).press("Remove Rule 2")
    editor.press("Add a rule").fill({"Text": "Mine."})
    publisher.open(f"{url}/rules").fill({"Text": "Their b."}, 1).press("Remove Rule 3").press("Remove Rule 1")
    publisher.press("Add a rule").save({"Text": "Theirs."})
    assert editor.press("Save").status == 409
    assert [each.text for each in latest().rules] == ["Their b.", "Theirs."]
    editor.save()
    assert sorted(each.text for each in latest().rules) == ["Mine.", "My a.", "Their b.", "Theirs."]


def test_a_story_removed_while_it_was_being_edited_can_be_saved_whole(catalogue, editor, publisher):
    url, latest = new_record(catalogue, stories=[STORY])
    editor.open(f"{url}/stories/tale").fill({"Title": "A better tale"})
    publisher.open(f"{url}/stories/tale").press("Yes, remove this story")
    assert (editor.press("Save").status, latest().stories) == (409, ())
    editor.save()
    assert [(each.title, each.passages[0].text) for each in latest().stories] == [("A better tale", "Once.")]


def test_a_story_that_a_colleague_has_just_edited_is_not_removed(catalogue, editor, publisher):
    url, latest = new_record(catalogue, stories=[STORY])
    publisher.open(f"{url}/stories/tale")
    editor.open(f"{url}/stories/tale").save({"Text": "Twice."})
    assert "It was not removed" in publisher.press("Yes, remove this story").text
    assert publisher.value("Text") == "Twice."
    assert latest().stories[0].passages[0].text == "Twice."


def test_a_comparison_gives_names_and_never_ids(catalogue, editor):
    url, _ = new_record(catalogue, language="cy", related=[{"id": "other", "record": "woodland-snap"}])
    game = url.replace("records", "games")
    editor.open(game).save({"Happy Families": True, "Names of the cards": "The Buns: Mr Bun, Mrs Bun"})
    editor.open(f"{url}/notes/_new").save({"Title": "Flour", "The note": "It is dusty.", "Mrs Bun": True})
    pages = (f"{url}/history/1", f"{url}/history/3", f"{game}/history/1")
    shown = " ".join(editor.open(page).text for page in pages)
    for name in ("Welsh", "Woodland Snap", "card “Mrs Bun”", "Family added The Buns"):
        assert name in shown
    assert not re.search(r"-[0-9a-f]{6}|woodland-snap|spinning-top", shown)


def test_removing_languages_is_one_change_to_publish(catalogue):
    with catalogue.changing("A test") as change:
        change.amend(Exhibition, "starter", languages=("en", "cy"))
    [changed] = plan(catalogue).changes
    assert ([each.place for each in changed.differences], changed.translations) == (["Languages"], {})
