"""The forms that a date can take, and the earliest and latest years that it can mean. When unsure: none.

A date is first rewritten as a line of symbols, in which its forms are then found.
"""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from babel.dates import get_month_names

from collection.model.folding import folded

_LONGEST_TEXT = 200  # anything longer is prose
_LONGEST_ROLLOVER = 30  # years: 1898–02 ends in 1902, but 1870–60 is a slip

_PART = r"(?:EARLY|MID|LATE|(?:[1-4]|LAST) (?:HALF|THIRD|QUARTER))"
_POINT = re.compile(
    rf"(?P<doubt>DOUBT )?(?P<circa>CIRCA )?(?:(?P<part>{_PART}) (?:(?:TO|OR) (?P<last_part>{_PART}) )?)?"
    r"(?P<ad>AD )?(?:(?:(?P<day>\d\d?) )?M(?P<month>\d+) (?:(?P<day_after>\d\d?) (?=\d{3}))?)?"
    r"(?P<number>\d{1,7}) (?:(?P<unit>DECADE|CENTURY|MILLENNIUM) )?(?:(?P<era>BC|AD) )?"
    r"(?P<circa_after>CIRCA (?!\d))?(?P<doubt_after>DOUBT (?!\d))?"
)
# Most dates in a catalogue, which need no more than this.
_PLAIN_YEARS = re.compile(r"(ca?\. ?)?(1[0-9]{3})(?:[-–](1[0-9]{3}))?")
_OPENING = re.compile(r"(?:(BEFORE|AFTER|BETWEEN) )?")
_JOIN = re.compile(r"(TO|OR|AND) ")
_CLOSING = re.compile(r"(?:(EARLIER|ONWARD) )?")

UNKNOWN = "x"  # a word that we do not know, or a form that can be read in two ways

_TOKEN = re.compile(r"\d+|[^\W\d_]+|[^\w\s.'’\[\]]")
_DASH = re.compile(r"[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile(r"[\xad\u200b-\u200f\u202a-\u202e\u2066-\u2069]")
_LONGEST_PHRASE = 4
_ROMAN = re.compile(r"\b(?=[ivx])(x{0,2})(ix|iv|v?i{0,3})(?:e|eme|er|o)?\b")
_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_CENTURY_NEARBY = re.compile(r"\b(?:siecles?|siglos?|sec|secolo|seculo|wieku?|century|jh|[sw])\b")
_MONTH = r"(0?[1-9]|1[0-2])"
_SPELLINGS = [
    (r"(?<=\d)[t ]\d\d:\d\d[\d:.+z-]*", ""),
    (r"(?<![\d.,])(\d{1,3})[, ](\d00)\b(?= ?b)", r"\1\2"),
    (r"^-(\d+)(?:-\d\d-\d\d)?$", r"\1 bc"),
    (r"\b(\d{4})-00(-00)?\b", r"\1"),
    (rf"\b(\d{{4}})([-/.]){_MONTH}\2([0-3]?\d)\b", r"\4 §\3 \1"),
    (r"(?<![\d/.-])\d\d?([-/.]) ?\d\d?\1 ?(\d{4})\b", rf"{UNKNOWN} \2"),  # day or month first: same year
    (rf"(?<![\d/.-]){_MONTH}[/.](\d{{4}})\b", r"§\1 \2"),
    (r"(\d{4})年(\d\d?)月(?:(\d\d?)日)?", r"\3 §\2 \1"),
    (r"(公元前)(\d+)(世纪)?", r"\2 \3 \1 "),
    # Open ends and unknown digits, as EDTF and library catalogues write them.
    (r"^\[?(.*\d[~?]?) ?(?:/ ?\.{0,3}|\.{2,3})\]?$", r"\1 onwards"),
    (r"^\[?(?:\.{0,3} ?/|\.{2,3}) ?(\d.*?)\]?$", r"\1 or earlier"),
    (r"(?<=\d)\.\.(?=\d)", "-"),
    (r"\b(1\d|20)(?:xx|uu|\?\?|--|__)(?![\w-])", r"\g<1>00-\g<1>99"),
    (r"\b(\d{3})[xu?](?!\w)", r"\g<1>0s"),
    (r"(\d0)-?(?:er(?: jahre)?|au)\b", r"\1s"),
    (r"(\d(?:st|nd|rd|th))[ -]*c\b", r"\1 century"),
    (r"\bc ?(\d\d)th\b|\bc(1\d|20)\b", r"\1\2 century"),
    (r"\b(first|second|middle|last) third\b", r"\1 tiers"),
]
_TIDYING = [
    (r"\bTO (?=CENTURY|DECADE|MILLENNIUM)", ""),
    (r"\b(EARLY|MID|LATE|BEFORE|AFTER|CIRCA) TO (?=\d)", r"\1 "),
    (r"\bDECADES (\d+)", r"\1 DECADE"),
    (r"(?<!\d )\bCENTURY (\d\d?(?: (?:TO|OR|AND) \d\d?)?)\b", r"\1 CENTURY"),
    (r"\( (DOUBT|CIRCA) \)", r"\1"),
    (r"\b(M\d+) (\d\d? TO \d\d?)(?: ,)? (?=\d{4})", r"\2 \1 "),
    (rf"\b\d (?:{UNKNOWN} )+PERIOD", "PERIOD"),  # Third Intermediate Period
    (r"(\bM\d+(?: \d\d?)?) , (?=\d{4})", r"\1 "),
    (r"\b(HALF|THIRD|QUARTER) , ", r"\1 "),
    (r"(\d{4}) TO$", r"\1 ONWARD"),
    (r"^BETWEEN ((?:CIRCA )?\d{4})$", r"\1 ONWARD"),  # from 1925
    (r"^TO ((?:CIRCA )?\d{4})$", r"\1 EARLIER"),  # until 1890
    # The era of another calendar, or the number of a dynasty, takes its numbers with it.
    (r"\bFOREIGN \d+(?: (?:TO|OR) \d+)?(?: OR\b)?", "PERIOD"),
    (r"\b(?:\d+ (?:TO|OR) )?\d+ FOREIGN(?: OR\b)?", "PERIOD"),
    (r"(?:\b\d\d? (?:TO \d\d? )?)?\bREIGN(?: \d\d?\b(?: TO \d\d?\b)?(?! CENTURY))?", "PERIOD"),
]

LAST_YEAR = 2100
_CIRCA_YEARS = 5
_LENGTHS = {"YEAR": 1, "DECADE": 10, "CENTURY": 100, "MILLENNIUM": 1000}
_SHARES = {"EARLY": (0, 40), "MID": (30, 70), "LATE": (60, 100)}  # per cent; they overlap, as opinions do
_DECADE_SHARES = {"EARLY": (0, 50), "MID": (30, 80), "LATE": (50, 100)}
_FRACTIONS = {"HALF": 2, "THIRD": 3, "QUARTER": 4}


@dataclass(frozen=True)
class Point:
    number: int
    unit: str = "YEAR"  # or DECADE, CENTURY or MILLENNIUM
    part: str = ""  # such as EARLY or 2 HALF
    last_part: str = ""  # as in "early to mid"
    month: int = 0
    day: int = 0
    era: str = ""  # BC or AD, where it is written
    circa: bool = False
    doubt: bool = False


@dataclass(frozen=True)
class Form:
    start: Point
    end: Point | None = None
    join: str = ""  # TO, OR or AND
    bound: str = ""  # BEFORE, AFTER, BETWEEN, EARLIER or ONWARD


def forms(text: str) -> tuple[list[Form], list[str]]:
    """Every date in the text, and the symbols that belong to none."""
    line = f"{symbols(text)} " if len(text) <= _LONGEST_TEXT else ""
    found, rest, position = [], [], 0
    while position < len(line):
        if match := _form(line, position):
            found.append(match[0])
            position = match[1]
        else:
            end = line.index(" ", position)
            rest.append(line[position:end])
            position = end + 1
    return found, rest


def _form(line: str, position: int) -> tuple[Form, int] | None:
    opening = _OPENING.match(line, position)
    if not (opening and (last := _POINT.match(line, opening.end()))):
        return None
    form = Form(_point(last), bound=opening[1] or "")
    if (join := _JOIN.match(line, last.end())) and (second := _POINT.match(line, join.end())):
        form = Form(*_completed(form.start, _point(second), second["number"]), join[1], form.bound)
        last = second
    if (closing := _CLOSING.match(line, last.end())) and closing[1]:
        return replace(form, bound=closing[1]), closing.end()
    return form, last.end()


def _point(found: re.Match[str]) -> Point:
    return Point(
        number=int(found["number"]),
        unit=found["unit"] or "YEAR",
        part=found["part"] or "",
        last_part=found["last_part"] or "",
        month=int(found["month"] or 0),
        day=int(found["day"] or found["day_after"] or 0),
        era=found["era"] or ("AD" if found["ad"] else ""),
        circa=bool(found["circa"] or found["circa_after"]),
        doubt=bool(found["doubt"] or found["doubt_after"]),
    )


def _completed(start: Point, end: Point, end_digits: str) -> tuple[Point, Point]:
    """Give each end of a range what it leaves to the other: 1860–70, 5th–4th century BC, 1–3 May 1950."""
    if start.unit == "YEAR" and start.number <= 31:
        if end.unit in ("CENTURY", "MILLENNIUM"):
            start = replace(start, unit=end.unit)
        elif end.day and start.month:
            start = replace(start, number=end.number, day=start.number)
        elif end.day:
            start = replace(end, day=start.number)
    if end.era == "BC" and not start.era:
        start = replace(start, era="BC")
    shortened = len(end_digits) < len(str(start.number)) and end.unit in ("YEAR", "DECADE")
    if shortened and start.era != "BC":
        step = 10 ** len(end_digits)
        year = start.number - start.number % step + end.number
        if year < start.number and year + step - start.number <= _LONGEST_ROLLOVER:
            year += step
        end = replace(end, number=year)
    elif shortened and len(end_digits) == 2 and start.number >= 1000 and end.era == "BC":
        end = replace(end, number=start.number - start.number % 100 + end.number)
    return start, end


def symbols(text: str) -> str:
    """In any of several languages, a date becomes one line such as `CIRCA LATE 18 CENTURY`."""
    # A hyphen may join a year to its month; a dash never does.
    plain = _fold(re.sub(r"\b(\d{4})-(0[1-9]|1[0-2])\b(?![-/\d])", _month_or_range, text))
    for pattern, replacement in _SPELLINGS:
        plain = re.sub(pattern, replacement, plain)
    if _CENTURY_NEARBY.search(plain) and _ROMAN.search(plain):
        plain = _ROMAN.sub(_arabic, re.sub(r"(?<![\d'’])\bs\b", "century", plain))
    line = re.sub(r"§ 0?(\d+)", r"M\1", " ".join(_translated(_TOKEN.findall(plain))))
    for pattern, replacement in _TIDYING:
        line = re.sub(pattern, replacement, line)
    return line


def _month_or_range(found: re.Match[str]) -> str:
    year, rest = found.groups()
    return f"{UNKNOWN} {found[0]}" if int(rest) > int(year[2:]) else f"§{rest} {year}"


def _arabic(roman: re.Match[str]) -> str:
    return str(10 * len(roman[1]) + _ROMAN_UNITS.index(roman[2])) if roman[1] or roman[2] else roman[0]


def _fold(text: str) -> str:
    western_digits = re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), folded(text))
    return _INVISIBLE.sub("", _DASH.sub("-", western_digits))


def _translated(tokens: list[str]) -> list[str]:
    vocabulary, line, position = _vocabulary(), [], 0
    while position < len(tokens):
        for length in range(_LONGEST_PHRASE, 0, -1):
            phrase = tuple(tokens[position : position + length])
            if phrase in vocabulary:
                line.append(vocabulary[phrase])
                break
        else:
            line.append(phrase[0] if phrase[0].isdecimal() or phrase[0] in "§,()" else UNKNOWN)
        position += len(phrase)
    return [symbol for symbol in line if symbol]


@cache
def _vocabulary() -> dict[tuple[str, ...], str]:
    words = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
    meanings = [
        (name, f"M{number}")
        for language in reversed(words["month_languages"])
        for names in (get_month_names("abbreviated", locale=language), get_month_names(locale=language))
        for number, name in names.items()
    ]
    for symbol, phrases in {"": words["fillers"], **words["symbols"], **words["ordinals"]}.items():
        meanings += [(phrase, symbol) for phrase in phrases.split(",")]
    return {tuple(_TOKEN.findall(_fold(phrase))): symbol for phrase, symbol in meanings}


class Years(NamedTuple):
    """BC is negative. An end that is open or unknown is None."""

    earliest: int | None = None
    latest: int | None = None


@lru_cache(20_000)
def years(text: str, *, widen: bool = True) -> Years:
    """`widen` adds five years on each side of an approximate date."""
    if (plain := _PLAIN_YEARS.fullmatch(text)) and plain[2] <= (plain[3] or plain[2]):
        leeway = _CIRCA_YEARS if widen and plain[1] else 0
        return Years(int(plain[2]) - leeway, int(plain[3] or plain[2]) + leeway)
    found, rest = forms(text)
    if "UNSURE" in rest or "FOREIGN" in rest or any(symbol.isdecimal() for symbol in rest):
        return Years()
    alone = len(found) == 1 and not set(rest) - {"(", ")"}
    spans = [span(form, widen=widen) if _is_date(form, alone) else Years() for form in found]
    if not spans or Years() in spans:
        return Years()
    if "PERIOD" in rest and len(spans) > 1 and _within(spans[-1], spans[0]):
        return spans[-1]  # "Edo period (1615–1868), 18th century"
    starts, ends = zip(*spans, strict=True)
    return Years(None if None in starts else min(starts), None if None in ends else max(ends))


def span(form: Form, *, widen: bool = False) -> Years:
    last = form.end or form.start
    # In "1890s–1900s" the second is a decade. Alone, "1900s" may be the whole century.
    decades = any(point.unit == "DECADE" and point.number % 100 for point in (form.start, last))
    first_span, last_span = _extent(form.start, decades), _extent(last, decades)
    if not (first_span and last_span) or first_span[0] > last_span[1]:
        return Years()
    leeway = _CIRCA_YEARS if widen else 0
    earliest = first_span[0] - (leeway if form.start.circa else 0)
    latest = last_span[1] + (leeway if last.circa or form.start.circa else 0)
    return Years(
        None if form.bound in ("BEFORE", "EARLIER") else earliest,
        None if form.bound in ("AFTER", "ONWARD") else latest,
    )


def _is_date(form: Form, alone: bool) -> bool:
    """A small number may be a count, a day or a shortened year, unless its company says otherwise."""
    start = form.start
    if start.era or (form.end and form.end.era) or start.unit in ("CENTURY", "MILLENNIUM"):
        return True
    return start.number >= (100 if alone or form.end or start.circa else 1000)


def _within(inner: Years, outer: Years) -> bool:
    if inner.earliest is None or inner.latest is None or outer.earliest is None or outer.latest is None:
        return False
    return outer.earliest <= inner.earliest and inner.latest <= outer.latest


def _extent(point: Point, decades: bool) -> tuple[int, int] | None:
    length, bc = _LENGTHS[point.unit], point.era == "BC"
    if point.number == 0 or point.day > 31 or (point.unit == "DECADE" and point.number % 10):
        return None
    if point.unit in ("CENTURY", "MILLENNIUM"):
        first = -point.number * length if bc else (point.number - 1) * length
    else:
        if point.unit == "DECADE" and point.number % 100 == 0 and point.number < 2000 and not decades:
            length = 100
        first = -point.number - length + 1 if bc else point.number
    if not -10_000_000 < first < LAST_YEAR:
        return None
    start, _ = _share(point.part, length)
    _, end = _share(point.last_part or point.part, length)
    return (first + start or 1, first + end - 1) if start < end <= length else None  # there was no year 0


def _share(part: str, length: int) -> tuple[int, int]:
    if not part or length == 1:
        return 0, length
    if part in _SHARES:
        start, end = (_DECADE_SHARES if length == 10 else _SHARES)[part]
        return start * length // 100, end * length // 100
    which, fraction = part.split()
    pieces = _FRACTIONS[fraction]
    piece = pieces if which == "LAST" else int(which)
    if (piece, pieces, length) == (1, 2, 100):  # museums write the first half of a century as 1800–1850
        return 0, 51
    return (piece - 1) * length // pieces, -(-piece * length // pieces)
