import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.design.colour import PAPER, QUIET, contrast, deepened, lightened
from collection.design.typefaces import SANS, SERIF
from kiosk.render.typeset import Setting, fit, typeset

PLAIN = Setting("", "ar", SANS, 40, 1.4, 900)


def ink(text, **changes):
    return typeset(replace(PLAIN, text=text, **changes)).mask


def test_arabic_letters_are_joined():
    assert ink("سسسس").width < 0.85 * ink("س\u200cس\u200cس\u200cس").width


def test_a_year_in_arabic_text_keeps_its_order_and_comes_after_the_word():
    line = ink("عام 1851")

    def difference(digits):
        wanted = ink(digits, language="en")
        return (line.crop(0, 0, wanted.width, wanted.height) - wanted).abs().avg()

    assert difference("1851") < difference("1581") / 2


def test_wrapped_arabic_starts_at_the_top_right():
    lines = ink("سسسسسسسسسس ب", width=330)
    last = lines.crop(0, lines.height - 24, lines.width, 24)
    left, _, width, _ = last.find_trim(background=0)
    assert left > lines.width * 0.8 > width


def same(one, other):
    return (one.width, one.height) == (other.width, other.height) and (one - other).abs().max() == 0


@pytest.mark.parametrize(
    ("language", "text", "sans", "serif"),
    [
        ("bn", "দৃষ্টিভঙ্গি।", "Noto Sans Bengali", "Noto Serif Bengali"),
        ("zh", "“直角骨”", "Noto Sans CJK SC", "Noto Serif CJK SC"),
    ],
)
def test_each_script_is_set_in_its_own_fonts(language, text, sans, serif):
    assert same(ink(text, language=language), ink(text, language=language, family=sans))
    title = ink(text, language=language, family=SERIF)
    assert same(title, ink(text, language=language, family=serif, size=PLAIN.size * 0.84))
    assert not same(title, ink(text, language=language, size=PLAIN.size * 0.84))


def test_chinese_has_its_own_glyph_forms_and_bengali_its_conjuncts():
    assert not same(ink("直骨", language="zh"), ink("直骨", language="ja"))
    assert ink("ক্ষ", language="bn").width < 0.75 * ink("ক্\u200cষ", language="bn").width


def test_garamond_has_the_welsh_and_polish_letters():
    letters = "ŴŵŶŷẁẃẅỳĄąĆćĘęŁłŃńŚśŹźŻż"
    assert same(*(ink(letters, language="cy", family=each) for each in (SERIF, "EB Garamond 12, Noto Sans")))


@pytest.mark.parametrize(("family", "leading"), [(SERIF, 1.08), (SANS, 1.22), (SANS, 1.4)])
@pytest.mark.parametrize(("language", "line"), [("bn", "র্কিঁ মুহূর্ত B.259"), ("zh", "一"), ("zh", "囊g。")])
def test_lines_are_counted_and_their_marks_stay_apart(language, line, family, leading):
    setting = replace(PLAIN, language=language, family=family, leading=leading)
    one, four = (typeset(replace(setting, text="\n".join([line] * count))) for count in (1, 4))
    assert four.height == pytest.approx(4 * one.height, abs=4)
    assert one.mask.height <= one.height
    assert four.mask.avg() * four.mask.height == pytest.approx(4 * one.mask.avg() * one.mask.height, rel=0.02)


@pytest.mark.parametrize("emoji", ["🎲", "😀", "⭐\ufe0f", "👍🏽"])
def test_an_emoji_is_a_line_drawing_of_the_texts_size(emoji):
    """The checks' packages include Noto Color Emoji, which must make no difference."""
    drawn = ink(emoji, language="en")
    assert (
        0.5 * PLAIN.size < min(drawn.width, drawn.height) <= max(drawn.width, drawn.height) < 1.3 * PLAIN.size
    )
    assert drawn.avg() < 128
    wanted = ink(emoji[0] + "\ufe0e", language="en", family="Symbola")
    assert (drawn.width, drawn.avg()) == pytest.approx((wanted.width, wanted.avg()), rel=0.06)


def test_an_emoji_that_only_a_colour_font_has_is_no_blob():
    assert ink("🧸", language="en").height < 1.3 * PLAIN.size


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("th", ["ครอบครัว", "สุขสันต์"]),
        ("lo", ["ພາສາ", "ທາງການ"]),
        ("km", ["ប្រទេស", "និយាយ"]),
        ("my", ["ကလေး", "ကစား"]),
    ],
)
def test_scripts_without_spaces_wrap_between_words(language, words):
    width = ink("".join(words), language=language).width - 8
    wrapped = ink("".join(words), language=language, width=width)
    assert same(wrapped, ink("\n".join(words), language=language, width=width))


@pytest.mark.parametrize(
    ("language", "run"),
    [
        ("en", "W" * 50),
        ("en", "W" * 2000),
        ("en", "1!" * 25),
        ("ar", "س" * 50),
        ("bn", "ক্ষি" * 40),
        ("th", "ก" * 99),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_run_that_is_too_wide_is_broken_at_full_size(language, run):
    set_, fits = fit(replace(PLAIN, text=run, language=language, width=300), math.inf)
    assert fits
    assert same(set_.mask, ink(run, language=language, width=300, break_words=True))


def test_markup_is_set_as_typed():
    assert ink("<b>x</b>", language="en").width > 4 * ink("x", language="en").width


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn", "Co"]), max_size=30),
    st.sampled_from(["en", "ar", "bn", "zh", "xx"]),
)
def test_any_printable_text_can_be_set(text, language):
    assert ink(text, language=language).bands == 1


@pytest.mark.parametrize("colour", ["#ffffff", "#ffff00", "#808080", "#000000", "#0000ff"])
def test_any_curators_colour_is_made_legible(colour):
    assert contrast(deepened(colour), PAPER) >= 4.5
    assert contrast(lightened(colour), QUIET) >= 4.5


def test_no_polish_or_czech_line_ends_with_a_word_of_one_letter():
    def width(text, language):
        """With no room, every space that may break does."""
        return typeset(Setting(text, language, SANS, 20, 1.2, 1)).mask.width

    for language in ("pl", "cs_CZ"):
        assert width("Gra i w domu", language) == pytest.approx(width("i\u00a0w\u00a0domu", "en"), abs=2)
        assert width("Gra i w domu", language) > width("Gra i w domu", "en") + 15
