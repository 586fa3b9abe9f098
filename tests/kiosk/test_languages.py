import json
import subprocess
import sys
from pathlib import Path

import pytest

from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.catalogue.coverage import lines, members
from collection.catalogue.validation import Invalid
from collection.interface import bundled
from collection.interface.messages import Message
from collection.interface.words import is_right_to_left, words_in
from collection.model.exhibition import Exhibition
from collection.model.fields import MediaKind
from collection.model.interface import Interface, interface
from collection.model.problems import line
from collection.model.record import Record
from collection.model.translation import Translation
from collection.publishing.publish import plan, publish
from collection.releases import layout
from collection.releases.languages import is_model_translated, words_for
from collection.releases.reader import Release, current_release
from kiosk.render import fonts
from kiosk.render.fonts import offered_languages as offered
from tests.catalogue.sounds import TONES
from tests.catalogue.workshop import catalogue, folder, revise
from tests.kiosk.guest import plain

__all__ = ["catalogue", "folder"]

PLAY, CARDS = Message("Play").path(), Message("{n} card", "{n} cards")


def translate(catalogue, language, texts, status="reviewed"):
    entries = {path: Translation(text=text, source="", status=status) for path, text in texts.items()}
    with catalogue.changing("ada") as change:
        base = change.translations(Interface, "kiosk", language).revision
        change.translate(Interface, "kiosk", language, entries, base=base)


def published(catalogue, *languages):
    if languages:
        revise(catalogue, Exhibition, "toys", languages=languages)
    publish(catalogue)
    return current_release(catalogue.folder)


def review(catalogue, document, language):
    with catalogue.changing("ada") as change:
        entries = {
            line.path: Translation(text=line.text, source=line.source, status="reviewed")
            for line in lines(change, document, language)
            if line.text
        }
        where = type(document), document.id, language
        change.translate(*where, entries, base=change.translations(*where).revision)


def test_a_museums_translation_outlives_a_rewording(catalogue, monkeypatch):
    old = Message("You take {card}."), Message("Lay {n} matching card here", "Lay {n} matching cards here")
    with monkeypatch.context() as earlier:  # as the version that had those messages stored and published them
        earlier.setattr(bundled, "wordings", lambda code: {e.path: e for m in old for e in m.wordings(code)})
        earlier.setattr(bundled, "_reworded", dict)
        translate(catalogue, "pl", {old[0].path(): "Masz {card}", old[1].path("few"): "Tu {n} karty"})
        release = published(catalogue, "pl", "en")
    words = words_for(release, "pl")
    assert plain(words.say("Your new card: {card}.", card="Judy")) == "Masz Judy"
    assert words.count("Lay down {n} card that matches.", "Lay down {n} cards that match.", 3) == "Tu 3 karty"
    assert plan(catalogue).changes == []

    for text, before, after in (
        ("Nowa: {card}", "Masz {card}", "Nowa: {card}"),
        (None, "Nowa: {card}", "Twoja nowa karta: {card}."),
    ):
        path, entry = Message("Your new card: {card}.").path(), text and Translation(text=text, source="")
        with catalogue.changing("ada") as change:
            base = change.translations(Interface, "kiosk", "pl").revision
            change.translate(Interface, "kiosk", "pl", {path: entry}, base=base)
        [difference] = plan(catalogue).changes[0].translations["pl"]
        assert (difference.before, difference.after) == (before, after)
        assert (
            plain(words_for(published(catalogue), "pl").say("Your new card: {card}.", card="{card}")) == after
        )


def test_a_ninth_language_reaches_the_screen_with_no_code(catalogue, arrive, tmp_path):
    published(catalogue, "he", "en")
    start = Message("Touch to play").path()
    translate(catalogue, "he", {start: "געו כדי לשחק", CARDS.path("two"): "שני קלפים"})
    planned = plan(catalogue)
    assert [(each.title, len(each.translations["he"])) for each in planned.changes] == [(Interface.title, 2)]
    assert any("there is no he translation of" in line(each) for each in planned.warnings)
    publish(catalogue)
    assert plan(catalogue).changes == []
    restore(back_up(catalogue)[0], tmp_path / "restored")
    words = words_for(current_release(tmp_path / "restored"), "he")
    said = [words.count("{n} card", "{n} cards", n) for n in (2, 3)]
    assert [(each, each.language) for each in said] == [("שני קלפים", "he"), ("3 cards", "en")]
    assert "געו כדי לשחק" in arrive(catalogue.folder, "he").reads()


def test_each_message_falls_back_from_region_to_language_to_source(catalogue):
    translate(catalogue, "ar_EG", {PLAY: "يلا"})
    translate(catalogue, "ar", {Message("Home").path(): "البداية"})
    words = words_for(published(catalogue, "ar_EG"), "ar_EG")
    said = [words.say("Play"), words.say("Home"), words.say("Back"), words.say("Never translated")]
    assert said == ["يلا", "البداية", words_in("ar").say("Back"), "Never translated"]
    assert [each.language for each in said] == ["ar_EG", "ar", "ar", "en"]


@pytest.mark.parametrize("broken", ["{n", "{", "{0}", "{}", "{name}", "{n.real}", "{n:>9999999999}", "n"])
def test_a_broken_placeholder_is_refused_and_would_not_crash_a_kiosk(tmp_path, broken):
    assert CARDS.wording("ar", "few").problem(broken)
    path = layout.document_path(Interface, "kiosk", "ar")
    (tmp_path / path).parent.mkdir(parents=True)
    (tmp_path / path).write_text(json.dumps({CARDS.path("few"): {"text": broken, "status": "reviewed"}}))
    manifest = {"format": 1, "number": 1, "exhibitions": ["toys"]}
    files = {path: layout.file_digest(tmp_path / path)}
    (tmp_path / layout.MANIFEST).write_text(json.dumps(manifest | {"files": files}))
    release = Release(tmp_path, layout.file_digest(tmp_path / layout.MANIFEST))
    assert words_for(release, "ar").count("{n} card", "{n} cards", 3) == "3 أوراق"


def test_a_language_is_model_translated_until_all_of_it_is_reviewed(catalogue):
    with pytest.raises(Invalid, match=r"needs \{n\}"):
        translate(catalogue, "fr", {CARDS.path("other"): "des cartes"})
    release = published(catalogue, "en", "fr", "fr_CA", "de")
    marked = [code for code in offered(release) if is_model_translated(release, code)]
    assert marked == ["fr", "fr_CA"]
    with catalogue.reading() as drafts:
        documents = [each.document for each in members(drafts, release.exhibition("en"))]
    for document in documents:
        review(catalogue, document, "fr")
    assert is_model_translated(published(catalogue), "fr")
    review(catalogue, interface(), "fr")
    translate(catalogue, "de", {PLAY: "Spielen"}, "model-translated")
    release = published(catalogue)
    assert [code for code in offered(release) if is_model_translated(release, code)] == ["de"]
    revise(catalogue, Record, "top", title="Peg top")
    assert not is_model_translated(published(catalogue), "fr_CA")  # an out-of-date translation is not shown
    translate(catalogue, "fr", {PLAY: "Jouer"}, "model-translated")
    assert is_model_translated(published(catalogue), "fr_CA")


def test_a_language_with_no_font_is_withheld_until_one_is_installed(catalogue, monkeypatch):
    release = published(catalogue, "zh", "cy", "pl", "bn")
    assert (offered(release), fonts.missing_fonts(release)) == (("zh", "cy", "pl", "bn"), {})
    monkeypatch.setattr(fonts, "FOLDERS", ("/usr/share/fonts/truetype/noto",))  # fonts-noto-core alone
    assert offered(release) == ("cy", "pl", "bn")
    assert list(fonts.missing_fonts(release)) == ["zh"]
    assert "fonts-noto-cjk" in fonts.missing_fonts(release)["zh"]
    assert offered(published(catalogue, "zh")) == ("zh",)


def test_an_english_start_reads_no_other_language(starter):
    offered(current_release(starter))  # the first start asks fontconfig
    program = f"""
import sys
sys.addaudithook(lambda event, given: event in ("open", "subprocess.Popen") and print(given[0]))
from pathlib import Path
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from kiosk.render.fonts import offered_languages
from collection.releases.languages import words_for
release = current_release(Path({str(starter)!r}))
view = ExhibitionView(release)
print(len(offered_languages(release)), words_for(view, "en").count("{{n}} card", "{{n}} cards", 2))
print(words_for(view, "pl").own_name)
"""
    said = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert {"8 2 cards", "Polski"} <= set(said)
    read = {Path(each).name for each in said if each.endswith((".po", ".pot", ".dat", "fc-list"))}
    assert read - {"root.dat", "global.dat"} == {"pl.dat"}  # only for its name


def test_names_numbers_and_lists_come_from_babel():
    names = [words_in(code).own_name for code in ("cy", "fr", "es", "pl", "ar", "bn", "zh")]
    assert names == ["Cymraeg", "Français", "Español", "Polski", "العربية", "বাংলা", "中文"]
    numbers = [words_in(code).number(1234567) for code in ("es", "ar", "ar_EG", "bn")]
    assert numbers == ["1.234.567", "1,234,567", "1,234,567", "12,34,567"]
    assert [words_in(code).listed("abc") for code in ("pl", "zh")] == ["a, b i c", "a、b和c"]


@pytest.mark.parametrize(("code", "mirrored"), [("xx", False), ("qqq_ZZ", False), ("ar_QQ", True)])
def test_a_code_that_babel_does_not_know_still_works(code, mirrored):
    words = words_in(code)
    assert (is_right_to_left(code), words.number(7), bool(words.own_name)) == (mirrored, "7", True)
    assert plain(words.count("{n} yo-yo", "{n} yo-yos", 2)) == "2 yo-yos"
    assert words.listed(["a"]) == "a"


@pytest.mark.parametrize("suffix", TONES)
def test_the_kiosks_mixer_plays_each_kind_of_recording_that_the_catalogue_takes(catalogue, tmp_path, suffix):
    from kivy.core.audio import SoundLoader

    (tmp_path / "upload").write_bytes(TONES[suffix])
    sound = SoundLoader.load(
        str(catalogue.media.path(catalogue.media.take_played(tmp_path / "upload", MediaKind.RECORDING)))
    )
    assert sound.length == pytest.approx(0.5, abs=0.1)
    sound.unload()
