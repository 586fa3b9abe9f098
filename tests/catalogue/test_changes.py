from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from collection.catalogue.change import Conflict
from collection.catalogue.numbers import number_key
from collection.catalogue.validation import Invalid
from collection.errors import CollectionError
from collection.model.record import Image, Record
from collection.model.translation import Translation


def edit(catalogue, base=1, **fields):
    record = catalogue.get(Record, "top").model_copy(update=fields)
    with catalogue.changing("ada", "A correction") as change:
        return change.save(record, base=base)


def test_every_save_is_a_revision_that_can_be_restored(catalogue):
    before = datetime.now(UTC)
    assert edit(catalogue, title="Peg top") == 2
    with catalogue.changing("bo") as change:
        assert change.save(change.draft(Record, "top", 1).document, base=2, is_restored=True) == 3
    with catalogue.reading() as drafts:
        titles = [drafts.draft(Record, "top", number).document.title for number in (1, 2, 3)]
        history = drafts.history(Record, "top")
    assert titles == ["Café top", "Peg top", "Café top"]
    assert [(each.number, each.author) for each in history] == [(3, "bo"), (2, "ada"), (1, "starter")]
    assert history[1].reason == "A correction"
    assert history[1].made_at >= before


def test_saving_no_change_leaves_no_trace(catalogue):
    assert edit(catalogue) == 1
    with catalogue.reading() as drafts:
        assert drafts.latest_change() == 1


def test_of_simultaneous_edits_one_wins_and_the_rest_are_told(catalogue):
    with ThreadPoolExecutor(4) as pool:
        edits = {title: pool.submit(edit, catalogue, title=title) for title in "ABCD"}
    assert [title for title, each in edits.items() if not each.exception()] == [
        catalogue.get(Record, "top").title
    ]
    assert sum(isinstance(each.exception(), Conflict) for each in edits.values()) == 3


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"title": ""}, "title: must not be blank"),
        ({"language": "zz"}, "not a known language"),
        ({"images": (Image(id="a", file="../secret.png"),)}, "not the name of a stored picture"),
        ({"id": "twin", "number": "b. 1–1990"}, 'record "top" already has the museum number'),
    ],
)
def test_an_invalid_save_is_refused(catalogue, fields, complaint):
    with pytest.raises(Invalid, match=complaint):
        edit(catalogue, base=0 if "id" in fields else 1, **fields)


def test_a_change_applies_whole_or_not_at_all(catalogue):
    def save_two():
        with catalogue.changing("ada") as change:
            change.save(Record(id="hoop", title="Hoop"), base=0)
            change.save(Record(id="top", title="Top"), base=0)

    with pytest.raises(Conflict):
        save_two()
    assert catalogue.ids(Record) == ["top"]


def test_an_archived_record_leaves_the_lists_until_restored(catalogue):
    with catalogue.changing("ada") as change:
        change.archive(Record, "top", base=1)
        assert (list(change.documents(Record)), change.ids(Record, archived=True)) == ([], ["top"])
        change.unarchive(Record, "top", base=2)
    assert catalogue.ids(Record) == ["top"]


def test_translations_have_revisions_of_their_own(catalogue):
    better = Translation(source="Café top", text="Sabot", status="reviewed")
    with catalogue.changing("ada") as change:
        assert change.translate(Record, "top", "fr", {"title": better, "date.text": None}, base=1) == 2
        entries = change.translations(Record, "top", "fr").entries
        assert entries["title"] == better
        assert "date.text" not in entries
        with pytest.raises(Conflict):
            change.translate(Record, "top", "fr", {"title": None}, base=1)
        with pytest.raises(Invalid, match="no such text"):
            change.translate(Record, "top", "fr", {"maker": better}, base=2)
        change.restore_translations(Record, "top", "fr", 1, base=2)
        assert change.translations(Record, "top", "fr").entries["title"].text == "Toupie de café"
        assert len(change.history(Record, "top", "fr")) == 3
        assert len(change.history(Record, "top")) == 1


def test_an_unknown_id_is_answered_with_the_known_ones(catalogue):
    with pytest.raises(CollectionError, match=r'no record "hoop"\. The catalogue has: top'):
        catalogue.get(Record, "hoop")


def test_museum_numbers_match_however_they_are_typed():
    assert len({number_key(each) for each in ["MISC.250-1985", "Misc. 250–1985", "misc 250 - ١٩٨٥"]}) == 1
    different = ["1985.1.2", "1985.1-2", "1985.12", "1985.012", "1985.1 2", "1985.1:2"]
    assert len({number_key(each) for each in different}) == len(different)
