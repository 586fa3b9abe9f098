"""What one header's name suggests about its column."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from babel import Locale
from babel.localedata import exists

from collection.exchange.cleaning import language_code
from collection.model.declared import declarations
from collection.model.record import DETAILS, PASSAGE_FIELDS, Record

RESEMBLANCE = 1000  # the rank of a name that only resembles one that we know
_EXPLAINED_RANK = 100  # added for a header that goes on to explain itself
_LONGEST = 300
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W_]+")
# The steps of a path that add nothing: Identification.Title, Title.title, object_name.term.
_WRAPPING = re.compile(
    r"^(?:(?:dc ?terms|dct?|oai dc|dublin core|schema|sdo|did|ca objects|item type metadata|"
    r"fields?|attributes|metadata|properties|"
    r"identification|(?:production date|production|reproduction)(?= (?:re)?production | creator))"
    r" |(\w+(?: \w+)?) (?=\1\b))+"
)
_LAST_STEPS = re.compile(r"(?:[./](?:value|term|keyword|text))+$", re.IGNORECASE)
_NUMBERED_COLUMN = re.compile(r"(.+?) ?(?:\d\d?| s)")  # Creator 2, Maker(s)
_TAGGED = re.compile(r"(.+?)(?:@([\w-]+)|[\W_]+([a-z]{2,3}[-_](?:[A-Z]{2}|Han[st]))\W*)")  # title@fr-CA
# What a template adds to a header: "Title (as it is written on the box)".
_EXPLAINED = re.compile(
    r"(.+?)\s*(?:[(\[\n:]| [-–] )\W*((?:\S+\s+){3}.+|e\.?g\b.*|required.*|optional.*)", re.S
)
_PUBLIC = re.compile(r"\b(?:for )?(?:(?:public|web ?site|web|online|visitors?)\b ?)+")
# "Date online" is not a public wording of the date made.
_HAS_PUBLIC_WORDING = {"title", "maker", "summary", "image", *PASSAGE_FIELDS, *DETAILS}
_PRIVATE = re.compile(r"\b(?:internal|private|staff|confidential|restricted|(?:not|non)(?: for)? public)\b")
_NOT_LANGUAGES = {"id", "no", "to", "by", "in", "of", "or", "as", "nr", "cm", "mm", "kg", "alt", "ref", "raw"}
_HEADER_LANGUAGES = ("de", "fr", "es", "nl", "it", "pl", "cy", "en")  # in which a header may name a language
# A header with one of these is about something else: the maker's life, the gift, the database.
_ELSEWHERE = re.compile(
    r"\b(?:acq\w*|donor|donat\w*|purchas\w*|receiv\w*|entry|enter\w*|birth|born|death|died|bio\w*|life|"
    r"modif\w*|updat\w*|edit\w*|catalogu?ed|record\w*|metadata|loan\w*|exhibit\w*|valu\w*|insur\w*|"
    r"condition|conserv\w*|old|other|previous|former|alt\w*|parent|related|sort\w*|series|portfolio|rights|"
    r"copyright|credit|role|gender|nationality|url|uri|ulan|aat|qualifier|prefix|suffix|notes?|count|"
    r"image|photo|source|lot|status|precision|prec|language|deaccession\w*|location|department|"
    r"collection|file|irn|priref)\b"
)
_ANOTHER_EVENT = re.compile(
    r"\b(?:acq|access?ioned|don[ao]|purchas|receiv|enter|birth|born|death|former|old)"
)
_NOT_MAKING = r"(?!.*\b(?:accession\w*|artist|maker|creator|author|person|organi[sz]ation|ids?|type)\b)"
_MAKING = r"(?=.*\b(?:made|production|produced|creation|created|manufactured?|execution|object|artwork)\b)"
_WHEN = r"(?=.*\b(?:date|dates|year|dating)\b)"
_NUMBERED = r"accession|inventory|inv|registration|museum|object|catalogu?e?"
_NOT_OF_TITLE = r"artist|type|ids?|class\w*|style|place|gallery|material|medium|subject"
_RESEMBLANCES = {
    "number": rf".*\b(?:{_NUMBERED}) (?:item )?(?:number|num|no|nr|code|identifier)\b",
    "earliest": rf"{_NOT_MAKING}{_MAKING}{_WHEN}.*\b(?:earliest|early|start|begin|from)\b",
    "latest": rf"{_NOT_MAKING}{_MAKING}{_WHEN}.*\b(?:latest|late|end|to)\b",
    "date": rf"{_NOT_MAKING}{_WHEN}(?:{_MAKING}|.*\b(?:approx\w*|estimated|circa|if known)\b)",
    "title": rf"(?!.*\b(?:{_NOT_OF_TITLE})\b).*\btitle\b",
    "maker": r"(?!.*\b(?:ids?|dates?|year|place|type|begin|end)\b).*\b(?:maker|artist|creator|manufacturer)",
    "place": rf"{_NOT_MAKING}{_MAKING}.*\b(?:place|where)\b",
    "description": r"(?!.*\b(?:date|place|measurement|inscription|dimensions?|type|set)\b).*\bdescription$",
}


class Meaning(NamedTuple):
    field: str
    rank: int  # the lowest is the likeliest
    languages: tuple[str, ...] = ()  # those in which the column has this name
    written_in: str = ""  # the language that the header gives for its values: title_fr
    series: str = ""  # the same for columns that go together: Creator 1 and Creator 2
    is_public: bool = False  # the header says so


def words(header: str) -> str:
    letters = unicodedata.normalize("NFKD", _CAMEL_CASE.sub(" ", header.replace("#", " no ")).casefold())
    return " ".join(_WORD.findall("".join(each for each in letters if not unicodedata.combining(each))))


@lru_cache(10_000)
def squashed(header: str) -> str:
    """The same however a header is cased, spaced or punctuated."""
    return words(header).replace(" ", "")


@lru_cache(50_000)
def meaning(header: str) -> Meaning | None:
    if len(header) > _LONGEST or header in ("@type", "@context"):
        return None
    if tagged := _TAGGED.fullmatch(header):
        each = meaning(tagged[1])
        return each and each._replace(written_in=language_code(tagged[2] or tagged[3]))
    name = words(_LAST_STEPS.sub("", header))
    if _PRIVATE.search(name):
        return None
    unmarked = _PUBLIC.sub("", name).strip()
    if each := _named(name):
        return each._replace(is_public=unmarked != name and each.field in _HAS_PUBLIC_WORDING)
    if (each := _named(unmarked)) and each.field in _HAS_PUBLIC_WORDING:
        return each._replace(is_public=True)
    explained = _EXPLAINED.fullmatch(header)
    if explained and not _ANOTHER_EVENT.search(words(explained[2])) and (each := meaning(explained[1])):
        return each._replace(rank=each.rank + _EXPLAINED_RANK, series=name)
    if name.count(" ") < 6 and not _ELSEWHERE.search(name := _WRAPPING.sub("", name)):
        for field, pattern in _RESEMBLANCES.items():
            if re.match(pattern, name):
                is_public = field in _HAS_PUBLIC_WORDING and bool(_PUBLIC.search(name))
                return Meaning(field, RESEMBLANCE + len(name), series=name, is_public=is_public)
    return None


def _named(name: str) -> Meaning | None:
    """A name that we know, perhaps numbered, with a language, or given in two languages."""
    if each := _exactly(name):
        return each
    parts = _WRAPPING.sub("", name).split()
    for cut in range(len(parts) - 1, 0, -1) if len(parts) < 9 else ():
        before, after = " ".join(parts[:cut]), " ".join(parts[cut:])
        first, second = _exactly(before), _exactly(after)
        if first and (language := _language(after.removeprefix("in ").removesuffix(" translation"))):
            return first._replace(written_in=language)  # Title (French)
        if second and len(before) != 3 and (language := _language(before)):
            return second._replace(written_in=language)  # French title
        if (
            first
            and second
            and first.field == second.field
            and {*first.languages}.isdisjoint(second.languages)
        ):
            return first  # Title / Teitl
    return None


def _exactly(name: str) -> Meaning | None:
    numbered = _NUMBERED_COLUMN.fullmatch(name)
    for stem in (name, numbered[1]) if numbered else (name,):
        if each := _known().get(stem.replace(" ", "")) or _known().get(
            _WRAPPING.sub("", stem).replace(" ", "")
        ):
            return each
    return None


def detail_named(header: str) -> str:
    """The line of the label that goes by this name, if one does."""
    each = meaning(header)
    return each.field if each and each.field in DETAILS and not each.written_in else ""


def _language(name: str) -> str:
    """From a code, or a language's name."""
    if len(name) > 3 or not name.isascii():
        return language_code(_language_names().get(name.replace(" ", ""), ""))
    return "" if name in _NOT_LANGUAGES else language_code(name)


@cache
def _language_names() -> dict[str, str]:
    names = {
        squashed(name): code
        for language in _HEADER_LANGUAGES
        for code, name in Locale(language).languages.items()
        if len(code) == 2 and exists(code)
    }
    chinese = {"simplified": "zh", "traditional": "zh_Hant"}
    names |= {name: code for kind, code in chinese.items() for name in (f"{kind}chinese", f"chinese{kind}")}
    own = {"العربية": "ar", "বাংলা": "bn", "Bengali": "bn", "中文": "zh", "Mandarin": "zh"}
    return names | {squashed(name): code for name, code in own.items()}


@cache
def _known() -> dict[str, Meaning]:
    known: dict[str, Meaning] = {}
    for language, fields in tomllib.loads(
        files(__package__).joinpath("column_names.toml").read_text("utf-8")
    ).items():
        for field, names in fields.items():
            for position, series in enumerate(names.split(",")):
                for name in map(squashed, series.split("+")):
                    earlier = known.get(name, Meaning(field, position, series=squashed(series)))
                    known[name] = earlier._replace(languages=(*earlier.languages, language))
    for field, each in declarations(Record).items():
        for position, name in enumerate(filter(None, map(squashed, each.columns.split(",")))):
            known.setdefault(name, Meaning(field, position, series=name))
    return known
