import pytest

from collection.errors import CollectionError
from collection.interface.messages import Message
from collection.model.exhibition import Exhibition
from collection.model.interface import Interface
from collection.model.pack import Pack
from collection.model.problems import line
from collection.model.record import Record
from collection.model.translation import Translation
from collection.publishing.contents import Contents
from collection.publishing.preview.errand import HOME
from collection.publishing.preview.screen_check import to_draw
from collection.publishing.publish import DraftsMoved, plan, publish
from collection.publishing.release_list import list_releases
from collection.publishing.release_store import put_back
from collection.releases.reader import current_release
from tests.catalogue.workshop import FRENCH, po, revise

HEADER = 'msgid ""\nmsgstr ""\n\n'


def test_a_plan_tells_what_changes_what_blocks_and_what_warns(catalogue):
    assert (plan(catalogue).changes, plan(catalogue).current) == ([], 1)
    revise(catalogue, Record, "top", title="Peg top", pack=None)
    revise(catalogue, Record, "hoop", title="Hoop")
    revise(catalogue, Record, "unshown", title="Unshown")
    revise(catalogue, Exhibition, "toys", records=["top", "hoop", "gone"])
    planned = plan(catalogue)
    assert [(each.kind, each.id, each.verb) for each in planned.changes] == [
        (Exhibition, "toys", "changed"),
        (Record, "top", "changed"),
        (Record, "hoop", "added"),
        (Pack, "animals", "removed"),
    ]
    assert [each.after for each in planned.changes[1].differences] == ["Peg top", ""]
    assert [each.after for each in planned.changes[1].translations["fr"]] == ["stale"]
    assert ['no record "gone"' in line(each) for each in planned.problems] == [True]
    assert any("out-of-date fr translation" in line(each) for each in planned.warnings)


def test_only_the_drafts_that_were_looked_at_are_published(catalogue):
    token = plan(catalogue).token
    revise(catalogue, Record, "top", title="Half done")
    with pytest.raises(DraftsMoved):
        publish(catalogue, token=token)
    assert publish(catalogue, token=plan(catalogue).token).number == 2


def test_an_earlier_release_is_put_back_and_the_drafts_stay(catalogue):
    data = catalogue.folder
    revise(catalogue, Record, "top", title="Peg top")
    publish(catalogue, author="ada")
    assert put_back(data, 1, author="bo") == 3
    release = current_release(data)
    release.verify()
    assert (release.record("top", "en").title, catalogue.get(Record, "top").title) == ("Café top", "Peg top")
    assert [(each.number, each.author, each.restores, each.is_current) for each in list_releases(data)] == [
        (3, "bo", 1, True),
        (2, "ada", None, False),
        (1, "starter", None, False),
    ]
    assert [each.id for each in plan(catalogue).changes] == ["top"]


@pytest.mark.parametrize("file", ["manifest.json", "exhibitions/toys/source.json"])
def test_a_damaged_release_is_listed_but_cannot_be_put_back(catalogue, file):
    data = catalogue.folder
    release = current_release(data)
    (release.file(file) if file in release.hashes else release.folder / file).write_text("[]")
    revise(catalogue, Exhibition, "toys", title="Playthings")
    assert {each.verb for each in plan(catalogue).changes} == {"added"}
    publish(catalogue)
    for number, complaint in [(1, "cannot be put back"), (7, "no release 7")]:
        with pytest.raises(CollectionError, match=complaint):
            put_back(data, number, author="bo")
    assert [(each.number, each.is_current) for each in list_releases(data)] == [(2, True), (1, False)]


def test_screens_are_drawn_only_in_the_languages_where_they_change(catalogue, load):
    def drawn():
        with catalogue.reading() as drafts:
            found = to_draw(Contents(drafts), plan(catalogue).changes, "toys")
        publish(catalogue)
        return found

    top = [HOME, "top"]
    revise(catalogue, Record, "top", title="Peg top")  # French loses its translation, now stale
    assert drawn() == {"en": top, "fr": top}
    revise(catalogue, Record, "top", maker="Jaques")  # which French falls back on
    assert drawn() == {"en": top, "fr": top}
    load({"translations/fr.po": po(FRENCH | {"Hen": "Poulette"})})
    assert drawn()["fr"] == top
    load({"translations/fr.po": f"# X-Status: reviewed\n{HEADER}{po(FRENCH | {'Hen': 'Poulette'})}"})
    revise(catalogue, Exhibition, "toys", idle_seconds=90)
    assert drawn() == {}
    revise(catalogue, Exhibition, "toys", languages=["en", "fr", "de"])
    assert drawn() == {"de": top}
    revise(catalogue, Record, "hoop", title="Hoop")
    revise(catalogue, Exhibition, "toys", records=["top", "hoop"])
    assert drawn() == {"en": [HOME, "hoop"], "fr": [HOME], "de": [HOME]}
    with catalogue.changing("ada") as change:
        play = {Message("Play").path(): Translation(text="Spielen", source="Play")}
        change.translate(Interface, "kiosk", "de", play, base=0)
    assert drawn() == {"de": [*top, "hoop"]}
