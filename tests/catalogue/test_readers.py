"""Files as people save them read like clean ones, and anything else is refused by name."""

import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.catalogue.folder import Folder
from collection.catalogue.po import read_translations
from collection.catalogue.validation import Invalid
from tests.catalogue.workshop import FILES, PACK, RECORD, SVG, write

TOP, ANIMALS, FR, PICTURE = "records/top.toml", "packs/animals.toml", "translations/fr.po", "art/top.svg"
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def read(root):
    folder = Folder(root)
    return list(folder.documents.values()), folder.translations


@pytest.mark.parametrize("name", [TOP, FR])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n  "),
        lambda text: "# A comment\n" + text.rstrip(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
    ids=["byte-order mark", "Windows lines", "old Mac lines", "padding", "comment", "UTF-16", "Windows-1252"],
)
def test_the_way_a_file_is_saved_makes_no_difference(folder, name, saved):
    clean = read(folder)
    assert read(write(folder, {name: saved(FILES[name])})) == clean


@pytest.mark.parametrize(
    ("name", "clean", "typed"),
    [
        (TOP, "1925", '"1925"'),
        (TOP, '"art/top.svg"', r"'art\top.svg'"),
        (TOP, '"Café top"', '" Café top "'),
        (FR, "msgstr ", "msgstr \t "),
        (FR, '"Jouets"', '""\n"Jou"\n"ets"'),
        (FR, 'msgid "Toys"', '#~ msgid "Old"\n#~ msgstr "Vieux"\n#------\nmsgid "Toys"'),
        (
            FR,
            'msgid "Toys"',
            '#, fuzzy\nmsgid "Guess"\nmsgstr "Deviné"\nmsgid "Later"\nmsgstr ""\nmsgid "Toys"',
        ),
    ],
)
def test_the_way_a_value_is_typed_makes_no_difference(folder, name, clean, typed):
    expected = read(folder)
    assert clean in FILES[name]
    assert read(write(folder, {name: FILES[name].replace(clean, typed)})) == expected


def test_a_guessed_encoding_is_read_with_a_warning(folder):
    title = "Деревянная игрушка"
    loaded = Folder(write(folder, {TOP: RECORD.replace("Café top", title).encode("cp1251")}))
    assert loaded.documents[folder / TOP].title == title
    assert ["was read as cp1251" in warning for warning in loaded.warnings] == [True]


def test_folder_names_may_have_capitals(folder):
    clean = read(folder)
    (folder / "records").rename(folder / "Records")
    assert read(folder) == clean


REFUSED = [
    (TOP, "", "title: is required"),
    (TOP, 'title = "A"\ntitel = "B"', "titel: is not a known field"),
    (TOP, 'title = "A"\nnumber = 1984.980', "number: must be text; put it in quotes"),
    (TOP, 'title = "A"\nid = "hoop"', "name the file hoop.toml"),
    (TOP, "title = “A”", "straight quotes"),
    (TOP, 'title =\u00a0"A"', "no-break"),
    (TOP, 'title = """A', "every quote and bracket is closed"),
    (TOP, RECORD.replace("art/top", "art\\pop"), "write / in a path"),
    (TOP, f"# Éléphant{RECORD}".encode() + b"# Caf\xe9", "mixes encodings; save it again as UTF-8"),
    (TOP, bytes(range(256)), "is not text"),
    (TOP, RECORD + "#" * 1_000_000, "limit of 1 MB"),
    (TOP, "a = " + "[" * 5000, "nested more than 100"),
    (TOP, "a." * 400_000 + "a = 1", "nested more than 100"),
    (TOP, RECORD.replace("art/top", "art/gone"), "images.front.file: art/gone.svg: there is no such file"),
    (TOP, RECORD.replace("art/top", "../top"), "outside the folder"),
    (ANIMALS, PACK.replace("rummy", "Rummy"), "family must be one of"),
    (ANIMALS, PACK.replace("2 = 5", '2 = "five"'), "settings.deal.2: must be a whole number"),
    (ANIMALS, PACK.replace('"rummy"', '"counters"\ncounters = 5\nowl_cards = -1'), " settings.owl_cards: "),
    (FR, "", "has no msgid"),
    (FR, 'msgid "Toys"\nmsgstr "Jouets', "line 2: write msgid or msgstr"),
    (FR, 'msgid "Toys"\nmsgstr Jouets', "line 2: write msgid or msgstr"),
    (FR, 'msgid "Toys"\n\nmsgid "Hen"\nmsgstr "Poule"', "line 1: give each entry"),
    (FR, 'msgstr "Jouets"\n\nmsgid "Hen"\nmsgstr "Poule"', "line 1: give each entry"),
    (FR, 'msgid "Hen"\nmsgstr "Poule"\nmsgid "Hen"\nmsgstr "Coq"', "line 3: this msgid has another"),
    (FR, 'msgctxt "card"\nmsgid "Hen"\nmsgstr "Poule"', "line 1: msgctxt and plurals"),
    ("translations/french.po", FILES[FR], "not a known language"),
    (PICTURE, "GIF89a", "is not an SVG, PNG, JPEG, WebP, TIFF, HEIC or PDF"),
    (PICTURE, SVG[:-8], "damaged or cut short"),
    (PICTURE, SVG + " " * 5_000_000, "limit of 5 MB"),
]


@pytest.mark.parametrize(("name", "content", "complaint"), REFUSED, ids=[row[2] for row in REFUSED])
def test_a_faulty_file_is_named_with_its_fault(folder, name, content, complaint):
    with pytest.raises(Invalid, match=re.escape(complaint)) as refusal:
        Folder(write(folder, {name: content}))
    assert name in str(refusal.value)


def test_a_link_cannot_bring_in_a_file_from_elsewhere(tmp_path, folder):
    (folder / PICTURE).rename(tmp_path / "elsewhere.svg")
    (folder / PICTURE).symlink_to(tmp_path / "elsewhere.svg")
    with pytest.raises(Invalid, match="outside the folder"):
        Folder(folder)


def test_one_run_shows_every_faulty_file(folder):
    with pytest.raises(Invalid) as refusal:
        Folder(write(folder, {TOP: "", ANIMALS: "=", FR: "?"}))
    assert len(refusal.value.problems) == 3


@quick
@given(
    name=st.sampled_from(sorted(FILES)),
    start=st.integers(0, 400),
    cut=st.integers(0, 30),
    noise=st.binary(max_size=8) | st.text("\"'\\[]{}=.,#~-\n 09aé", max_size=8).map(str.encode),
)
def test_any_damage_gives_documents_or_a_refusal_that_names_the_file(name, start, cut, noise):
    clean = FILES[name].encode()
    start %= len(clean)
    with tempfile.TemporaryDirectory() as root:
        write(Path(root), FILES | {name: clean[:start] + noise + clean[start + cut :]})
        try:
            documents, problems = Folder(Path(root)).documents, []
        except Invalid as refusal:
            documents, problems = {}, refusal.lines
    assert len(documents) == 3 or all(name in problem for problem in problems)


@quick
@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]) | st.sampled_from('\n"\\#')))
def test_any_text_survives_a_po_file(middle):
    text = f"<{middle}>"
    quoted = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    assert read_translations(f'msgid "{quoted}"\nmsgstr "{quoted}"', "fr.po")[text].text == text
