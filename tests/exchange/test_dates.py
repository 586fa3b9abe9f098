import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.dates.days import read_day
from collection.dates.phrasing import in_language
from collection.dates.reading import years
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from tests.catalogue.workshop import EXHIBITION, load
from tests.exchange.files import SHARED, needs_shared

__all__ = ["load"]
LANGUAGES = ["en", "cy", "fr", "es", "pl", "ar", "bn", "zh"]

MEANINGS = {
    "ca. 1850": (1845, 1855),
    "1860–70": (1860, 1870),
    "c.1803-5": (1798, 1810),
    "1898–02": (1898, 1902),
    "1898-02": (1898, 1898),
    "1912-09-08": (1912, 1912),
    "May 1-3, 1951": (1951, 1951),
    "early 1950s": (1950, 1954),
    "1800s": (1800, 1899),
    "1890s-1900s": (1890, 1909),
    "18th century": (1700, 1799),
    "C18th": (1700, 1799),
    "late 18th–early 19th century": (1760, 1839),
    "5th-4th century BC": (-500, -301),
    "500-450 B.C.": (-500, -450),
    "1479–58 B.C.": (-1479, -1458),
    "50 BC - AD 50": (-50, 50),
    "10,000 BC": (-10000, -10000),
    "before 1850": (None, 1850),
    "not before 1850": (1850, None),
    "between 1720 and 1731": (1720, 1731),
    "1910, recast 1925": (1910, 1925),
    "A.H. 1040/A.D. 1630–31": (1630, 1631),
    "Dynasty 18, 1400–1390 B.C.": (-1400, -1390),
    "Edo period (1615–1868), 18th century": (1700, 1799),
    "2e moitié du XVIIIe siècle": (1750, 1799),
    "1. Viertel 19. Jh.": (1800, 1824),
    "s. XVI": (1500, 1599),
    "slutet av 1920-talet": (1925, 1929),
    "公元前500年": (-500, -500),
    "١٨٥٠": (1850, 1850),
    **dict.fromkeys(["1925/..", "1925/", "[1925..]", "from 1925", "1925-"], (1925, None)),
    **dict.fromkeys(["../1890", "/1890", "[..1890]", "until 1890", "up to 1890"], (None, 1890)),
    **dict.fromkeys(["18XX", "18uu", "[18--]", "18??"], (1800, 1899)),
    "[1667..1672]": (1667, 1672),
    "from 1920 to 1925": (1920, 1925),
    "prima metà del XIX sec.": (1800, 1850),
    "prima del 1850": (None, 1850),
}


def test_years_are_derived():
    assert {text: years(text) for text in MEANINGS} == MEANINGS


def test_a_doubtful_date_has_no_years():
    doubtful = "|n.d.|1870-60|1/2/08|43831|50s|AH 1040|5000 BP|Showa 12|acquired 1950|1984.980|0|box 123|2999"
    assert {years(text) for text in doubtful.split("|")} == {(None, None)}


@needs_shared
def test_derived_years_agree_with_museums():
    lines = (SHARED / "museum-files/dates.tsv").read_text("utf-8").splitlines()[1:]
    rows = [(text, int(first), int(last)) for text, first, last, _ in (line.split("\t") for line in lines)]
    # An open end counts as a miss, to be strict.
    closed = [(years(text), first, last) for text, first, last in rows if None not in years(text)]
    assert sum(ours.earliest <= last and first <= ours.latest for ours, first, last in closed) >= 0.95 * len(
        rows
    )
    plain = [row for row in rows if re.fullmatch(r"\d+( ?[-–] ?\d+)?", row[0])]
    # A slip is a museum's year that is not the one in its own text.
    sound = [(text, first, last) for text, first, last in plain if text.startswith(str(first))]
    assert len(sound) > 0.9 * len(plain)
    assert [years(text) for text, _, _ in sound] == [(first, last) for _, first, last in sound]


@pytest.mark.parametrize(
    ("text", "language", "said"),
    [
        ("ca. 1850", "cy", "tua 1850"),
        ("Early 1950s", "fr_CA", "début des années 1950"),
        ("late 18th century", "es", "finales del siglo XVIII"),
        ("1930s", "pl", "lata 30. XX w."),
        ("c.1803-5", "ar", "نحو 1803–1805"),
        ("18th century", "bn", "অষ্টাদশ শতাব্দী"),
        ("500 BC", "zh_Hans", "公元前500年"),
        ("um 1900", "en", "about 1900"),
        ("April 2, 1932", "fr", "2 avril 1932"),
        ("1932, printed later", "fr", None),
        ("3/4/1932", "fr", None),
        ("1901-05", "fr", None),
        ("1800s", "fr", None),
        ("February 30, 1932", "fr", None),
        ("ca. 1850", "de", None),
        ("ca. 1850", "zh_Hant", None),
    ],
)
def test_dates_in_other_languages(text, language, said):
    assert in_language(text, language) == said


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_tells_the_common_forms_apart(language):
    forms = ["1850", "c. 1850", "before 1850", "after 1850", "1850 or later", "1850?", "850 BC", "May 1850"]
    forms += [f"{part} {span}" for part in ("", "early", "mid", "late") for span in ("1850s", "21st century")]
    said = {in_language(form, language) for form in forms}
    assert None not in said
    assert len(said) == len(forms)


WORDS = "ca. 1850 18 5 0 th s - – / , ? ( ) BC AD early half century May before or XVIII siècle §"


@settings(deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=7).map(" ".join))
def test_any_text_gives_ordered_years_or_none(text):
    earliest, latest = years(text)
    assert None in (earliest, latest) or earliest <= latest
    assert in_language(text, "pl") is None or (earliest, latest) != (None, None)


def test_a_release_says_dates_that_no_curator_translated(catalogue, load):
    french = 'msgid "about 1930"\nmsgstr "autour de 1930"'
    languages = EXHIBITION.replace('"fr"', '"fr_CA", "pl", "de"')
    load({"exhibitions/toys.toml": languages, "translations/fr.po": french})
    publish(catalogue)
    release = current_release(catalogue.folder)
    dates = [release.record("top", language).date.text for language in ("en", "fr_CA", "pl", "de")]
    assert dates == ["about 1930", "autour de 1930", "ok. 1930", "about 1930"]
    assert dates[2].language == "pl"


@pytest.mark.parametrize(
    "typed", ["2027-03-31", "31 March 2027", "31st Mar 2027", "March 31, 2027", "31.03.2027"]
)
def test_a_day_is_read_as_it_is_typed(typed):
    assert read_day(typed).isoformat() == "2027-03-31"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("01/02/2027", "2 January 2027 or 1 February 2027"),
        ("31 April 2027", "not a day"),
        ("3/31/27", "not a day"),
    ],
)
def test_a_day_is_never_guessed(typed, reason):
    with pytest.raises(ValueError, match=reason):
        read_day(typed)
