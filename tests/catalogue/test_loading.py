import pytest
import pyvips

from collection.catalogue.loading import load_folder
from collection.catalogue.validation import Invalid
from collection.model.record import Record
from tests.catalogue.workshop import FRENCH, RECORD, SVG, po, revise, snapshot

REVIEWED = 'msgid ""\nmsgstr "X-Status: reviewed\\n"\n\n'


def french_title(catalogue):
    with catalogue.reading() as drafts:
        entry = drafts.translations(Record, "top", "fr").entries["title"]
    return entry.text, entry.status


def test_loading_twice_changes_nothing(load):
    loaded = load({})
    assert (loaded.new, loaded.changed, loaded.unchanged, loaded.translated, loaded.warnings) == (
        0,
        0,
        3,
        0,
        [],
    )


def test_edits_and_additions_are_counted(catalogue, load):
    loaded = load({"records/top.toml": RECORD.replace("1925", "1920"), "records/hoop.toml": 'title = "Hoop"'})
    assert (loaded.new, loaded.changed, loaded.unchanged) == (1, 1, 2)
    assert catalogue.get(Record, "top").date.earliest == 1920


def test_edits_outlast_every_load_that_does_not_change_them(catalogue, load, folder):
    note = {"id": "n", "title": "Harm", "text": "Why.", "behaviour": "withhold"}
    revise(catalogue, Record, "top", notes=[note], holder="Hers")
    assert load({}).changed == 0
    for year in (1920, 1921):
        [kept] = load({"records/top.toml": RECORD.replace("1925", str(year))}).warnings
        top = catalogue.get(Record, "top")
        assert (top.date.earliest, top.holder, len(top.notes), "Held by" in kept) == (year, "Hers", 1, True)
    _, replaced = load({"records/top.toml": f'holder = "Theirs"\n{RECORD}'}).warnings
    assert replaced.endswith("the history keeps: Held by")
    load_folder(catalogue, folder, author="ada", replace=True)
    assert (catalogue.get(Record, "top").holder, catalogue.get(Record, "top").notes) == ("Theirs", ())


def test_a_refused_load_stores_nothing(catalogue, load):
    pictures = snapshot(catalogue.folder / "media")
    files = {"records/a.toml": 'title = "A"', "records/twin.toml": RECORD, "art/top.svg": SVG + "\n"}
    with pytest.raises(Invalid, match=r"twin\.toml.*already has the museum number"):
        load(files)
    assert catalogue.ids(Record) == ["top"]
    assert snapshot(catalogue.folder / "media") == pictures


def test_only_a_reviewed_translation_replaces_a_reviewed_one(catalogue, load):
    load({"translations/fr.po": REVIEWED + po({"Café top": "Sabot"})})
    [warning] = load({"translations/fr.po": po({"Café top": "Haut"})}).warnings
    assert "kept the reviewed fr translation" in warning
    assert french_title(catalogue) == ("Sabot", "reviewed")
    load({"translations/fr.po": REVIEWED + po({"Café top": "Toupie"})})
    assert french_title(catalogue) == ("Toupie", "reviewed")


def test_what_is_passed_over_is_mentioned(load):
    files = {
        "records/hoop.toml.txt": 'title = "Hoop"',
        "records/._top.toml": b"\x00\x05",
        "translations/fr.po": po(FRENCH | {"No such text": "Rien"}),
    }
    unread, unmatched = load(files).warnings
    assert "hoop.toml.txt: was not read" in unread
    assert '"No such text"' in unmatched


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "tif"])
def test_a_picture_is_known_by_its_content_and_must_be_whole(catalogue, load, suffix):
    content = pyvips.Image.gaussnoise(64, 64, seed=1).cast("uchar").write_to_buffer(f".{suffix}")
    load({"art/top.svg": content})
    name = catalogue.get(Record, "top").images[0].file
    assert name.endswith(".png" if suffix in ("png", "tif") else ".jpg")
    assert pyvips.Image.new_from_file(catalogue.media.path(name)).width == 64
    assert load({}).changed == 0
    with pytest.raises(Invalid, match="damaged or cut short"):
        load({"art/top.svg": content[: len(content) // 2]})
