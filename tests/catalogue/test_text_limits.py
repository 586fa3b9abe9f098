import re

import pytest

from collection.catalogue import edit, texts
from collection.catalogue.validation import Invalid
from collection.exchange.importing import import_files
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation


def save(catalogue, document, base=0):
    with catalogue.changing("ada") as change:
        return change.save(document, base=base)


def translate(catalogue, base, **wording):
    entries = {path: Translation(text=text, source="Top") for path, text in wording.items()}
    with catalogue.changing("ada") as change:
        return change.translate(Record, "long", "fr", entries, base=base)


def record(**fields):
    return Record.model_validate({"id": "long", "title": "Top"} | fields)


def pack(**wording):
    return Pack(id="long", settings={"family": "snap"}, cards=[{"id": "a", "name": "Crab"} | wording])


@pytest.mark.parametrize(
    ("path", "limit", "holding"),
    [
        ("title", 1000, lambda text: record(title=text)),
        ("other_titles.1", 1000, lambda text: record(other_titles=["Hoop", text])),
        ("date.text", 1000, lambda text: record(date={"text": text})),
        ("notes.n.title", 300, lambda text: record(notes=[{"id": "n", "title": text, "text": "Why"}])),
        ("cards.a.name", 60, lambda text: pack(name=text)),
        ("cards.a.instruction", 200, lambda text: pack(instruction=text)),
        ("cards.a.clue", 40, lambda text: pack(clue=text)),
    ],
)
def test_text_beyond_its_limit_is_refused_on_saving(catalogue, path, limit, holding):
    assert save(catalogue, holding("x" * limit)) == 1
    with pytest.raises(Invalid, match=f"{path}: has {limit + 1:,} characters.*room for {limit:,}"):
        save(catalogue, holding("x" * (limit + 1)), 1)


def test_a_translation_may_be_twice_as_long(catalogue):
    save(catalogue, record())
    assert translate(catalogue, 0, title="x" * 2000) == 1
    with pytest.raises(Invalid, match=r"fr translation of Title has 2,001 characters.*room for 2,000"):
        translate(catalogue, 1, title="x" * 2001)


@pytest.mark.parametrize(
    ("row", "refusal"),
    [(f"{'x' * 20_000},Toupie", "title.*room for 1,000"), (f"Top,{'x' * 2001}", "title.*fr.*room for 2,000")],
    ids=["original", "translation"],
)
def test_an_import_names_the_row_the_field_and_the_limit(catalogue, tmp_path, row, refusal):
    (sheet := tmp_path / "toys.csv").write_text(f"Museum number,Title,Title (fr)\nT.1,{row}\n")
    (refused,) = import_files(catalogue, [sheet], author="ada").outcome.refusals
    assert re.search(f"(?is)row 2.*{refusal}", str(refused))


def test_longer_text_that_is_already_stored_opens_saves_and_is_restored(catalogue, monkeypatch):
    long = "x" * 20_000
    with monkeypatch.context() as earlier:
        earlier.setattr(edit, "too_long", lambda *_: [])
        earlier.setattr(texts, "limit_passed", lambda *_: None)
        save(catalogue, record(title=long))
        translate(catalogue, 0, title=long)
    assert save(catalogue, record(title=long, maker="Ada"), 1) == 2
    assert translate(catalogue, 1, title=long, maker="Adèle") == 2
    save(catalogue, record(), 2)
    with catalogue.changing("ada") as change:
        change.save(change.draft(Record, "long", 1).document, base=3, is_restored=True)
    assert catalogue.get(Record, "long").title == long
