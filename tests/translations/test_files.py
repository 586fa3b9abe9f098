import re
import tempfile
from datetime import date
from io import BytesIO
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from babel.messages.pofile import read_po, write_po
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from collection.catalogue.coverage import coverage, lines
from collection.catalogue.po import read_translations
from collection.catalogue.scratch import temporary_files_in
from collection.catalogue.validation import Invalid
from collection.catalogue.wrong_language import found_instead
from collection.exchange.imports.log import undo_import
from collection.exchange.returned_translations import Outdated, import_translations
from collection.exchange.translations import export_translations
from collection.model.exhibition import Exhibition
from collection.model.interface import interface
from collection.model.record import Record
from collection.model.translation import Translation
from collection.paths import bundled
from tests.catalogue.workshop import revise

AWKWARD = '=1+1 "50% of" <b>&{name}\\n\nالأرنب\u2028end'
each_format = pytest.mark.parametrize("format", ["po", "xlsx"])


def exported(catalogue, format, **options):
    with catalogue.reading() as drafts:
        return export_translations(drafts, drafts.draft(Exhibition, "toys").document, "fr", format, **options)


def edited(content, edit):
    book = load_workbook(BytesIO(content))
    edit(book.active)
    book.save(file := BytesIO())
    return file.getvalue()


def filled(content, answers):
    """As a translator's program would save it. An answer of None approves what is there."""

    def fill(sheet):
        for _, source, text, status, *_ in sheet.iter_rows():
            if answer := answers.get(source.value):
                text.value = answer
                text.data_type = "s" if isinstance(answer, str) else text.data_type
            elif source.value in answers:
                status.value = "Reviewed "

    if content.startswith(b"PK"):
        return edited(content, fill)
    catalog = read_po(BytesIO(content))
    for message in catalog:
        if message.id in answers:
            message.string = answers[message.id] or message.string
            message.flags.discard("fuzzy")
    write_po(file := BytesIO(), catalog, width=40)
    return file.getvalue()


def french(catalogue):
    with catalogue.reading() as drafts:
        found = lines(drafts, drafts.draft(Record, "top").document, "fr")
    return {line.path: (line.text, line.status) for line in found}


def bring(catalogue, content, **options):
    return import_translations(catalogue, content, author="Amal", **options)


def test_the_grid_counts_each_status(catalogue):
    bring(catalogue, filled(exported(catalogue, "po"), {"A top": None}))
    revise(catalogue, Record, "top", title="Peg top", maker="Nobody")
    with catalogue.reading() as drafts:
        grid = coverage(drafts, drafts.draft(Exhibition, "toys").document)
        assert lines(drafts, grid.rows[1][0].document, "fr")[0].earlier_source == "Café top"
    assert (grid.languages, [member.title for member, _ in grid.rows]) == (
        ("fr",),
        ["Toys", "Peg top", "Peg top (cards)", "The kiosk’s own words"],
    )
    of_exhibition = grid.total("fr") - grid.rows[-1][1]["fr"]
    assert of_exhibition == {"model-translated": 9, "stale": 1, "missing": 1, "reviewed": 1}


@each_format
def test_only_what_the_translator_changed_or_approved_becomes_reviewed(catalogue, format):
    revise(catalogue, Record, "top", title="Peg top", maker=AWKWARD)
    content, before = exported(catalogue, format), french(catalogue)
    untouched = bring(catalogue, content)
    assert (untouched.saved, untouched.unchanged, untouched.skipped) == (0, 12, [])
    returned = filled(content, {AWKWARD: AWKWARD, "Peg top": None})
    assert (bring(catalogue, returned, dry_run=True).saved, french(catalogue)) == (2, before)
    assert [bring(catalogue, returned).saved for _ in range(2)] == [2, 0]
    assert french(catalogue) == before | {
        "title": ("Toupie de café", "reviewed"),
        "maker": (AWKWARD, "reviewed"),
    }
    assert bring(catalogue, exported(catalogue, format, unreviewed_only=True)).unchanged == 10


@each_format
def test_what_changed_meanwhile_is_reported_and_not_overwritten(catalogue, format):
    answers = {"Café top": "Un", "It spins.": "Deux", "A top": "Trois", "Hen": "Quatre"}
    returned = filled(exported(catalogue, format), answers)
    revise(catalogue, Record, "top", title="Peg top", images=[])
    with catalogue.changing("bo") as change:
        ours = Translation(source="It spins.", text="Ça tourne.")
        change.translate(Record, "top", "fr", {"description.what.text": ours}, base=1)
    before, imported = french(catalogue), bring(catalogue, returned)
    reasons = {each.text: each.reason for each in imported.skipped}
    assert (imported.saved, french(catalogue)) == (1, before)
    assert "now reads “Peg top”" in reasons["Un"]
    assert "to “Ça tourne.”" in reasons["Deux"]
    assert "removed since" in reasons["Trois"]


def test_no_cell_is_a_formula_and_no_temporary_file_is_outside_the_data_folder(
    catalogue, monkeypatch, tmp_path
):
    revise(catalogue, Record, "top", title="=SUM(A1)", maker="@x", place="#N/A")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    with temporary_files_in(catalogue.folder):  # as the studio runs
        sheet = load_workbook(BytesIO(exported(catalogue, "xlsx"))).active
    cells = {cell.value: cell.data_type for row in sheet.iter_rows() for cell in row if cell.value}
    assert {"=SUM(A1)", "@x", "#N/A"} <= cells.keys()
    assert set(cells.values()) == {"s"}


def rearranged(sheet):
    sheet["C1"], sheet["F1"] = " TRANSLATION (French)", "reference:"
    sheet.insert_rows(4)
    sheet.insert_rows(1, 2)
    sheet.insert_cols(1)
    sheet["A1"] = "For the museum"
    sheet.parent.create_sheet("Invoice", 0)["A1"] = 100


def test_files_as_people_save_them(catalogue):
    book, po = (filled(exported(catalogue, format), {"Hen": "Géline"}) for format in ("xlsx", "po"))
    text = po.decode()
    saved = [
        normalize("NFD", text).encode(),
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode(),
    ]
    for content in [edited(book, rearranged), *saved]:
        imported = bring(catalogue, content, dry_run=True)
        assert (imported.saved, imported.unchanged, imported.skipped) == (1, 10, [])
        assert imported.remarks == []


def test_a_doubtful_entry_is_reported_and_the_rest_are_kept(catalogue):
    def spoil(sheet):
        sheet["C2"], sheet["F3"] = "=B2", None
        sheet.append([cell.value for cell in sheet[5]])
        sheet["C5"], sheet["C13"] = "Une", "Autre"

    book = filled(exported(catalogue, "xlsx"), {"about 1930": 1930.0, "Hen": date(2020, 1, 2)})
    imported = bring(catalogue, edited(book, spoil))
    assert sorted(int(each.at.split()[-1]) for each in imported.skipped) == [2, 3, 5, 8, 13]
    assert (imported.saved, french(catalogue)["date.text"]) == (1, ("1930", "reviewed"))
    [fuzzy] = bring(catalogue, exported(catalogue, "po").replace(b"Poule", b"Poulet")).skipped
    assert "fuzzy" in fuzzy.reason


def test_a_file_that_cannot_be_used_is_refused_with_the_cause(catalogue):
    with ZipFile(bomb := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51_000_000))
    for content, complaint in [
        (b"", "not a PO file"),
        (bytes(10_000_001), "limit of 10 MB"),
        (bomb.getvalue(), "unpacks to over 50 MB"),
        (exported(catalogue, "xlsx")[:-50], "damaged"),
        (edited(exported(catalogue, "xlsx"), lambda sheet: sheet.delete_rows(1)), "no columns headed"),
        (exported(catalogue, "po").decode().encode("cp1252"), "UTF-8"),
        (b'msgid "Toys"\nmsgstr "Jouets"\n', "no texts that were exported from here"),
    ]:
        with pytest.raises(Invalid, match=f"^fr.dat: .*{complaint}"):
            bring(catalogue, content, name="fr.dat")


@each_format
@settings(max_examples=50, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 5000), st.integers(0, 40), st.binary(max_size=8))
def test_any_damage_gives_a_report_or_a_refusal(catalogue, format, start, cut, noise):
    content = exported(catalogue, format)
    start %= len(content)
    try:
        outcome = bring(catalogue, content[:start] + noise + content[start + cut :], dry_run=True).languages
    except Invalid as refusal:
        outcome = str(refusal)[:8]
    assert outcome == "The file" or "fr" in outcome


@each_format
def test_the_kiosks_own_words_go_out_with_the_exhibition_and_come_back(catalogue, format):
    content = filled(exported(catalogue, format, part="both"), {"Home": "Début", "{n} cards": "des cartes"})
    imported = bring(
        catalogue, content if format == "xlsx" else b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")
    )
    assert (imported.saved, [each.text for each in imported.skipped]) == (1, ["des cartes"])
    with catalogue.reading() as drafts:
        reviewed = [line for line in lines(drafts, interface(), "fr") if line.status == "reviewed"]
    assert [(line.source, line.text) for line in reviewed] == [("Home", "Début")]


@each_format
@pytest.mark.parametrize("sent", ["today", "before references had a status"])
def test_a_corrected_copy_is_taken_but_an_earlier_copy_or_a_curators_work_is_not_lost(
    catalogue, format, sent
):
    content = exported(catalogue, format)

    def shorten_references(sheet):
        for cell in sheet["F"][1:]:
            cell.value = cell.value[:-2]

    if sent != "today":
        content = edited(content, shorten_references) if format == "xlsx" else re.sub(rb'-m"', b'"', content)
    first, second, third = (filled(content, {"Café top": text}) for text in ("Un", "Deux", "Trois"))
    assert [bring(catalogue, each).saved for each in (first, second)] == [1, 1]
    assert french(catalogue)["title"] == ("Deux", "reviewed")
    assert "already corrected this, to “Deux”" in bring(catalogue, first).skipped[0].reason
    checked = bring(catalogue, third, dry_run=True).fingerprint
    with catalogue.changing("bo") as change:
        change.translate(Record, "top", "fr", {"title": Translation(source="Café top", text="Moi")}, base=3)
    with pytest.raises(Outdated):
        bring(catalogue, third, checked=checked)
    assert "changed here" in bring(catalogue, third).skipped[0].reason


def test_one_undo_takes_back_a_whole_file(catalogue):
    def everything():
        return exported(catalogue, "po", part="both")

    before = everything()
    imported = bring(catalogue, filled(before, dict.fromkeys(("Toys", "Café top", "Hen", "Home"), "Autre")))
    assert (imported.saved, imported.language_names, everything() != before) == (4, "French", True)
    assert (undo_import(catalogue, imported.id, author="bo").kept, everything()) == ([], before)


def test_all_that_a_translator_types_is_honoured_or_reported(catalogue):
    revise(catalogue, Record, "top", maker="A turner", place="A shed")

    def work(sheet):
        rows = {row[1].value: row[0].row for row in sheet.iter_rows()}
        sheet["G1"] = "Queries"
        for source, cells in {
            "A turner": {"C": "Un tourneur", "D": "Model translated"},
            "A shed": {"C": "Une remise", "D": "not sure"},
            "Hen": {"C": None},
            "Cow": {"G": "Or génisse?"},
            "Dog": {"B": "Toutou"},
            "Cat": {"D": "out of date"},
        }.items():
            for column, value in cells.items():
                sheet[f"{column}{rows[source]}"] = value

    imported = bring(catalogue, edited(exported(catalogue, "xlsx"), work))
    assert (imported.saved, french(catalogue)["maker"]) == (1, ("Un tourneur", "model-translated"))
    assert [each.reason[:22] for each in imported.skipped] == [
        "its Status is “not sur",
        "it was emptied, but Ca",
        "its Status is “out of ",
    ]
    assert [(each.reason, each.text) for each in imported.remarks] == [
        ("under “Queries”", "Or génisse?"),
        ("typed over the original", "Toutou"),
    ]


def test_an_obsolete_entry_leaves_its_neighbour_as_written(catalogue):
    content = filled(exported(catalogue, "po"), {"Toys": "Joujoux"})
    obsolete = b'# Old\n#, fuzzy\n#~ msgid "Gone"\n#~ msgstr "Parti"\n\n# Is this too childish?\n#. Toys'
    imported = bring(catalogue, content.replace(b"#. Toys", obsolete, 1))
    assert (imported.saved, imported.skipped) == (1, [])
    assert [each.text for each in imported.remarks] == ["Is this too childish?"]


def test_a_file_in_another_language_than_was_sent_is_refused(catalogue):
    po, book, before = exported(catalogue, "po"), exported(catalogue, "xlsx"), french(catalogue)
    spanish = {
        "It spins.": "Gira sobre su punta cuando los niños tiran con fuerza de la cuerda que lo envuelve."
    }
    for content, found in [
        (po.replace(b"Language: fr", b"Language: es-ES"), "it is headed Spanish"),
        (edited(book, lambda sheet: sheet.cell(1, 3, "Translation (Welsh)")), "it is headed Welsh"),
        (filled(po, spanish), "its translations are in Spanish"),
        (filled(po, spanish).replace(b"Language: fr", b"Language: "), "its translations are in Spanish"),
        (filled(book, {"Hen": "دجاجة"}), "its translations are in the Arabic script"),
    ]:
        with pytest.raises(Invalid, match=f"was sent out for French, but {found}"):
            bring(catalogue, content)
    assert french(catalogue) == before
    assert bring(catalogue, filled(po, {"Hen": "Géline"}).replace(b"Language: fr", b"Language: fr_FR")).saved
    with pytest.raises(Invalid, match="is named for Spanish, but its header says French"):
        read_translations('msgid ""\nmsgstr "Language: fr\\n"', "es.po", "es")


@pytest.mark.slow
def test_no_run_of_the_starters_translations_is_refused_and_each_language_is_told_from_the_others():
    files = {
        file.stem: [(each.source, each.text) for each in read_translations(file.read_text(), "").values()]
        for file in (bundled("assets") / "starter/translations").glob("*.po")
    }
    for language, pairs in files.items():
        runs = [pairs[at : at + size] for size in (1, 5, 40) for at in range(0, len(pairs), size)]
        assert [run for run in runs if found_instead(run, language)] == []
        assert [other for other in files if not found_instead(pairs, other)] == [language]
    assert found_instead([(source, source) for source, _ in files["fr"]], "fr") == "English"
