"""A link's copy of a title follows the record."""

from collection.model.exhibition import Exhibition
from collection.model.record import Record
from tests.catalogue.workshop import catalogue, revise
from tests.commands import run_here

__all__ = ["catalogue"]


def test_a_copied_title_follows_and_a_curators_own_words_stay(catalogue, tmp_path):
    def titles():
        return [each.title for each in catalogue.get(Record, "top").related]

    revise(catalogue, Record, "hoop", title="Hoop", number="H.1")
    links = [{"id": id, "record": "hoop", "title": title} for id, title in (("a", "Hoop"), ("b", "Its twin"))]
    revise(catalogue, Record, "top", related=links)
    revise(catalogue, Record, "hoop", title="Iron hoop")
    assert titles() == ["Iron hoop", "Its twin"]
    (tmp_path / "new.csv").write_text("Museum number,Title\nH.1,Steel hoop\n")
    run_here(catalogue.folder, "import", tmp_path / "new.csv", "--prefer-file")
    assert titles() == ["Steel hoop", "Its twin"]
    revise(catalogue, Exhibition, "toys", records=["top", "hoop"])
    revise(catalogue, Record, "hoop", title="Not yet approved")
    assert titles() == ["", "Its twin"]  # so that kiosks give whatever title is published


def test_a_covered_title_is_not_copied(catalogue):
    revise(catalogue, Record, "hoop", title="Hoop")
    revise(catalogue, Record, "top", related=[{"id": "a", "record": "hoop", "title": "Hoop"}])
    note = {"id": "n", "title": "Why", "text": "Why.", "behaviour": "cover"}
    revise(catalogue, Record, "hoop", title="A slur", notes=[note])
    assert catalogue.get(Record, "top").related[0].title == ""
