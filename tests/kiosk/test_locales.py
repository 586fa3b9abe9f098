"""If these fail after a change to a message, run `python -m kiosk.messages` and translate what it adds."""

import ast
import re
import tomllib
from gettext import c2py
from pathlib import Path

import pytest
from babel.messages import Catalog

from collection.interface import bundled
from collection.interface.locales import plural_forms
from collection.interface.messages import Message, placeholders
from collection.interface.words import words_in
from kiosk.messages import extracted, refresh
from tests.kiosk.guest import plain

ROOT = Path(__file__).parents[2]
MESSAGES = extracted()
LANGUAGES = ["ar", "bn", "cy", "es", "fr", "pl", "zh"]

SAMPLE = {Message("{player} wins!"): "", Message("{n} card", "{n} cards"): ""}
POLISH = f"""\
# X-Status: model-translated
msgid ""
msgstr ""
"Language: pl\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {Catalog("pl").plural_forms}\\n"

msgid "{{player}} wins!"
msgstr "Wygrywa {{player}}!"

msgid "{{n}} card"
msgid_plural "{{n}} cards"
msgstr[0] "jedna karta"
msgstr[1] "{{n}} karty"
msgstr[2] "{{n}} kart"
"""


def faults(file, messages):
    catalogue, language = bundled.read_catalogue(file), file.stem
    if "X-Status: model-translated" not in catalogue.header_comment:
        yield "no status"
    # As written: Babel would supply a header that is not there.
    if f"Plural-Forms: {Catalog(language).plural_forms}" not in file.read_text().replace('"\n"', ""):
        yield "wrong plural header"
        return
    entries = {bundled.message_of(each.id): each for each in catalogue if each.id}
    yield from (f"unused: {each.one}" for each in entries.keys() - messages.keys())
    position = c2py(catalogue.plural_expr)
    for message in messages:
        entry = entries.get(message)
        texts = (entry.string if message.many else [entry.string]) if entry else [""]
        if not all(texts):
            yield f"missing: {message.one}"
        elif entry.fuzzy:
            yield f"fuzzy: {message.one}"
        else:
            for wording in message.wordings(language):
                if problem := wording.problem(texts[position(wording.numbers[0]) if wording.form else 0]):
                    yield f"placeholders: {wording.source} {problem}"


def unextracted(code, messages):
    for path in code.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text())):
            if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Attribute | ast.Name):
                continue
            if re.search(r"((?<!voice\.)\b_?say|words(_\w+\(.*\))?\.count)$", ast.unparse(call.func)):
                texts = [getattr(argument, "value", None) for argument in call.args[:2]]
                if (texts or call.keywords) and Message(*texts or [""]) not in messages:
                    yield f"{path.name}:{call.lineno}"


def test_the_template_lists_the_messages_in_the_code():
    assert bundled.messages().keys() == MESSAGES.keys()
    assert list(unextracted(ROOT / "kiosk", MESSAGES)) == []
    for folder in ("design", "games", "publishing"):
        assert list(unextracted(ROOT / "collection" / folder, MESSAGES)) == []
    assert sorted(file.stem for file in (ROOT / "locales").glob("*.po")) == LANGUAGES


def test_every_released_message_is_kept_reworded_or_retired():
    listed = tomllib.loads((ROOT / "locales" / bundled.REWORDED).read_text())
    kept = {" | ".join(filter(None, (each.one, each.many))) for each in MESSAGES}
    released = {
        each.id if isinstance(each.id, str) else " | ".join(each.id)
        for file in ROOT.glob("tests/released/*/messages.pot")
        for each in bundled.read_catalogue(file)
        if each.id
    }
    assert released - kept == {*listed["reworded"], *listed["retired"]}, "Update locales/reworded.toml"
    for old, new in listed["reworded"].items():
        assert new in kept, "The right side must be today's English"
        assert (placeholders(old), " | " in old) == (placeholders(new), " | " in new), old


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_is_complete(language):
    assert list(faults(ROOT / "locales" / f"{language}.po", MESSAGES)) == []
    position = c2py(Catalog(language).plural_expr)
    forms = [{position(n) for n in numbers} for numbers in plural_forms(language).values()]
    assert [len(each) for each in forms] == [1] * len(set().union(*forms))  # gettext and CLDR agree


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ('msgid "{player} wins!"\nmsgstr "Wygrywa {player}!"', "", "missing"),
        ('"Wygrywa {player}!"', '""', "missing"),
        ('msgstr[2] "{n} kart"', "", "missing"),
        ('msgid "{player}', '#, fuzzy\nmsgid "{player}', "fuzzy"),
        ('msgid "{player}', 'msgid "Gone"\nmsgstr "Nie ma"\n\nmsgid "{player}', "unused"),
        (Catalog("pl").plural_expr, "(n != 1)", "wrong plural header"),
        ("Plural-Forms", "X-Forms", "wrong plural header"),
        ("Wygrywa {player}", "Wygrywa {gracz}", "placeholders"),
        ("Wygrywa {player}", "Wygrywa", "placeholders"),
        ("Wygrywa {player}", "Wygrywa {player", "placeholders"),
        ("{n} karty", "karty", "placeholders"),
        ("model-translated", "", "no status"),
    ],
)
def test_each_fault_is_caught(tmp_path, right, wrong, fault):
    (file := tmp_path / "pl.po").write_text(POLISH)
    assert list(faults(file, SAMPLE)) == []
    file.write_text(POLISH.replace(right, wrong))
    assert [each.partition(":")[0] for each in faults(file, SAMPLE)] == [fault]


def test_a_message_that_cannot_be_extracted_is_caught(tmp_path):
    calls = ['words.say("Play")', "words.say(title)", 'words.say(f"Go {n}")', 'words.say("Go" + name)']
    (tmp_path / "screen.py").write_text("\n".join([*calls, "words.count(one, many, 2)"]))
    assert list(unextracted(tmp_path, extracted([tmp_path]))) == [
        f"screen.py:{line}" for line in (2, 3, 4, 5)
    ]


def test_refreshing_keeps_the_header_and_never_guesses(tmp_path):
    (file := tmp_path / "pl.po").write_text(POLISH)
    reworded = {Message("{player} wins."): "", Message("{n} card", "{n} cards"): "", Message("a", "b"): ""}
    assert refresh(file, reworded) == 2
    assert list(faults(file, reworded)) == ["missing: {player} wins.", "missing: a"]
    assert file.read_text().partition("\n\n")[0] == POLISH.partition("\n\n")[0]


def test_arabic_has_its_plurals():
    counted = [words_in("ar").count("{n} card", "{n} cards", n) for n in (1, 2, 3, 11)]
    assert counted == ["ورقة واحدة", "ورقتان", "3 أوراق", "11 ورقة"]


def test_a_value_is_never_read_as_a_pattern():
    assert plain(words_in("en").say("{player} wins!", player="{n}")) == "{n} wins!"
