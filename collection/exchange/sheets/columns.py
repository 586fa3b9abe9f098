"""Decide which column fills which field: by a guess, from memory, or as the curator says.

A curator's correction holds for its column in any later file.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from string import digits

from collection.catalogue import settings
from collection.catalogue.catalogue import Catalogue
from collection.errors import CollectionError
from collection.exchange import limits
from collection.exchange.cleaning import language_code
from collection.exchange.column_names import RESEMBLANCE, Meaning, meaning, squashed
from collection.exchange.incoming import Columns, Source, Unreadable
from collection.exchange.sheets import rights
from collection.exchange.sheets.plausibility import are_pictures, could_hold
from collection.model.declared import declarations
from collection.model.fields import Mark
from collection.model.record import DETAILS, PASSAGE_FIELDS, Record
from collection.model.walk import fields_holding

_DECLARED = {name: each.columns.split(",")[0] for name, each in declarations(Record).items() if each.columns}
OUR_HEADERS = {
    **_DECLARED,
    "earliest": "Earliest year",
    "latest": "Latest year",
    "note": "Content notes",
    "image": "Picture files",
    **rights.HEADERS,
    "language": "Record language",
    "id": "Kiosk id",
    "version": "Kiosk version",
}
FIELDS = {
    "extra": "Keep, but never show",
    "skip": "Leave out",
    **OUR_HEADERS,
    "keepsake": declarations(Record)["keepsake"].label,  # as the record's form has it
    "alt": "What the picture shows",
    "qualifier": "Words before the maker, such as “after”",
    "role": "The maker’s role, such as “retailer”",
    "forename": "The maker’s forename",
    "precision": "Words before the years, such as “about”",
    "event": "Kinds of event, such as “Creation”",
    "key": "Database id",
}
REPEATABLE = ("other_titles", *PASSAGE_FIELDS, "note", "image", "extra", "skip")
JOINED = {"maker", "place", "object_type", *DETAILS}  # each holds all of its values
TRANSLATABLE = [
    name for name in _DECLARED if name in fields_holding(Record, Mark.TRANSLATABLE) and name != "other_titles"
]
OUR_EXTRA = "Extra: "
_OUR_FIELDS = {squashed(header): field for field, header in OUR_HEADERS.items()}
_LONGEST_LABEL = 120
_LIFE = {"artistbio", "nationality", "gender"}  # beside these, a bare begin or end date is the artist's
_BARE_YEARS = {"begindate", "enddate", "startdate"}
_EDITED = re.compile(r"(?:last|date)?(?:modif|updated|edited)\w*")  # beside this, "Created" is the record's

Values = Mapping[str, Sequence[str]]  # by header, the first rows' values that are not blank

_SETTING = "column corrections"
_WHOLE_SHEETS = "column mappings"  # stored by earlier versions, with the guesses among the corrections


class UnknownColumns(Unreadable):
    """The curator must say what the columns hold. `columns` has them, for a form to show."""

    def __init__(self, columns: Columns) -> None:
        headers = ", ".join(f'"{header[:40]}"' for header in list(columns.fields)[:20])
        super().__init__(
            f"has no column that is clearly a title. Its columns are {headers}; "
            'say which is which, as in --column "HEADER=title" --column "HEADER=number". '
            f"If those are not its headers, move them into the first {limits.HEADER_ROWS} rows"
        )
        self.columns = columns


def recognised(headers: Iterable[str], corrected: Iterable[str] = ()) -> int:
    """How much a row looks like a header: the number of different fields that it names."""
    named = {squashed(header) for header in corrected}
    found = set()
    for header in filter(None, headers):
        if named and squashed(header) in named:
            found.add(header)
        elif each := meaning(header):
            found.add(each.field)
    return len(found)


def choose_columns(source: Source, values: Values) -> Columns:
    language = source.choices.language or language_of(values, source.source_language)
    fields = guess(values, language)
    guessed, is_ours, remembered = dict(fields), "id" in fields.values(), False
    for earlier in source.remembered:  # our own headers mean what we say, whatever a museum's namesakes hold
        remembered |= _correct(fields, {h: f for h, f in earlier.items() if f == "skip" or not is_ours})
    corrected = _correct(fields, source.choices.columns)
    examples = {header: cells[0] if cells else "" for header, cells in values.items()}
    named = {squashed(header) for each in (*source.remembered, source.choices.columns) for header in each}
    chosen = frozenset(h for h in fields if fields[h] != guessed[h] or squashed(h) in named)
    columns = Columns(fields, examples, corrected, remembered, language, chosen)
    filled = {field.partition(":")[0] for field in fields.values()} - {"extra", "skip", "key"}
    if not (filled & {"title", "object_type"} or ("number" in filled and len(filled) > 1)):
        raise UnknownColumns(columns)
    if "number" not in filled and "id" not in filled:
        source.warnings.append(
            "has no column of museum numbers, so its rows can be matched only by their id or their words"
        )
    return columns


def language_of(headers: Iterable[str], usual: str) -> str:
    """Columns that are named in French hold French. English names are used everywhere, and say nothing."""
    meanings = [each for each in map(meaning, headers) if each]
    titled = _title_languages(meanings)
    if len(titled) > 1:  # Title and Teitl
        return usual if usual in titled else titled[0]
    votes = Counter(language for each in meanings for language in set(each.languages))
    language = titled[0] if titled else max(("en", *sorted(votes)), key=votes.__getitem__)
    return usual if language == "en" else language


def _title_languages(meanings: Sequence[Meaning]) -> list[str]:
    """For each column of titles, the language of its name. Of several, that of the most other names."""
    votes = Counter(language for each in meanings for language in set(each.languages))
    titles = [each for each in meanings if each.field == "title" and each.languages]
    best = [each for each in titles if not each.rank and not each.written_in] or titles[:1]
    return list(dict.fromkeys(max(each.languages, key=votes.__getitem__) for each in best))


def check_field(field: str) -> None:
    name, _, language = field.partition(":")
    if name not in FIELDS:
        raise CollectionError(f'There is no field "{name}". Choose from: {", ".join(FIELDS)}.')
    if language and not (name in TRANSLATABLE and language_code(language) == language):
        raise CollectionError(
            f'"{field}" is not a translation. Write one as title:fr, for any of: {", ".join(TRANSLATABLE)}.'
        )


def _correct(fields: dict[str, str], corrections: Mapping[str, str]) -> bool:
    wanted = {squashed(header): field for header, field in corrections.items()}
    changes = {header: wanted[squashed(header)] for header in fields if squashed(header) in wanted}
    # What is kept from visitors under "Description" is kept from them under "Description 2".
    for header in fields.keys() - changes.keys():
        field = wanted.get(squashed(header).rstrip(digits))
        if field in ("extra", "skip") and fields[header] != "extra":
            changes[header] = field
    taken = set(changes.values()) - set(REPEATABLE)
    fields |= {header: "extra" for header, field in fields.items() if field in taken} | changes
    return bool(changes)


def guess(values: Values, language: str = "en") -> dict[str, str]:
    """`language` is that of the sheet."""
    names = {header: squashed(header) for header in values}
    if squashed(OUR_HEADERS["id"]) in names.values():
        return {header: _OUR_FIELDS.get(name, "extra") for header, name in names.items()}
    of_others = _BARE_YEARS if _LIFE & set(names.values()) else set()
    if any(map(_EDITED.fullmatch, names.values())):
        of_others = {*of_others, "created"}
    meanings = {h: each for h in values if names[h] not in of_others and (each := _meaning(h, values[h]))}
    rivals: dict[str, dict[str, Meaning]] = {}
    for header, each in _public(_translations_marked(meanings, language)).items():
        tag = f":{each.written_in}" if each.written_in and each.field in TRANSLATABLE else ""
        rivals.setdefault(each.field + tag, {})[header] = each
    fields = dict.fromkeys(values, "extra")
    for field, candidates in rivals.items():
        fields |= _filling(field, candidates)
    _settle_number(fields, names, values)
    if "earliest" not in fields.values():  # beside a date in words, a year is the museum's own reading of it
        years = (header for header in rivals.get("date", []) if names[header] == "year")
        fields |= {header: "earliest" for header in years if fields[header] == "extra"}
    if not {"image", "uses", "until"} & set(fields.values()):  # then it is the object's, not a picture's
        fields |= dict.fromkeys(rivals.get("rights_holder", ()), "extra")
    return fields


def _meaning(header: str, cells: Sequence[str]) -> Meaning | None:
    each = meaning(header)
    if each is None:
        name = squashed(header).rstrip(digits)
        rank = RESEMBLANCE + ("thumb" in name or "small" in name)
        return Meaning("image", rank, series=name) if are_pictures(cells) else None
    if squashed(header) == "label" and any(len(cell) > _LONGEST_LABEL for cell in cells):
        return None  # Wax's is a title, and a museum's is the text on the wall
    if could_hold(each.field, cells):
        return each
    # An address is no museum number, but it still tells records apart.
    is_address = each.field == "number" and ":" in cells[0]
    return Meaning("key", RESEMBLANCE) if is_address else None


def _translations_marked(meanings: dict[str, Meaning], language: str) -> dict[str, Meaning]:
    """Beside "Title", "Titre" holds a translation, and so does every other column with a French name."""
    titled = _title_languages(list(meanings.values()))
    if len(titled) < 2 or language not in titled:
        return meanings
    marked = dict(meanings)
    fields = {each.field for each in meanings.values() if language in each.languages}
    for header, each in meanings.items():
        other = next((tag for tag in titled if tag in each.languages), "")
        if other and language not in each.languages and each.field in fields and not each.written_in:
            marked[header] = each._replace(written_in=other)
    return marked


def _public(meanings: dict[str, Meaning]) -> dict[str, Meaning]:
    """Where a column is marked as public, its fellows are not."""
    marked = {each.field for each in meanings.values() if each.is_public}
    marked |= {"summary", "description"} if marked & {"summary", "description"} else set()
    return {header: each for header, each in meanings.items() if each.is_public or each.field not in marked}


def _filling(field: str, candidates: dict[str, Meaning]) -> dict[str, str]:
    """The likeliest column, and any that go with it."""
    first, *others = sorted(candidates, key=lambda h: (bool(candidates[h].written_in), candidates[h].rank))
    fields = {first: field}
    for header in others:
        each = candidates[header]
        is_fellow = each.series == candidates[first].series
        is_same_date = is_fellow and field == "date" and not header[-1].isdigit()  # "Date 2" may be any event
        if is_same_date or (field in REPEATABLE and (is_fellow or each.rank < RESEMBLANCE)):
            fields[header] = field
        elif is_fellow and (field in (*JOINED, "title", "role") or (each.written_in and ":" not in field)):
            fields[header] = "other_titles" if field == "title" else field
    return fields


def _settle_number(fields: dict[str, str], names: Mapping[str, str], values: Values) -> None:
    """An id stands in for a missing number. In PastPerfect it is the number, and ACCESSNO a whole gift's."""
    number, key = (next((h for h, f in fields.items() if f == field), "") for field in ("number", "key"))
    if not (key and could_hold("number", values[key])):
        return
    is_object_number = names[key] == "objectid" and not all(map(str.isdecimal, values[key]))
    shared = number and len(set(values[number])) < 0.8 * len(values[number])
    if not number or (is_object_number and (shared or names[number] in ("accessno", "accession"))):
        fields |= {number: "extra", key: "number"} if number else {key: "number"}


def remembered_corrections(catalogue: Catalogue) -> list[dict[str, str]]:
    """Those of each import, oldest first: the field for a header."""
    with catalogue.connection(write=False) as connection:
        sheets, later = (settings.recall(connection, name) for name in (_WHOLE_SHEETS, _SETTING))
    earlier = [
        {header: field for header, field in sheet.items() if field != guessed[header]}
        for sheet in (sheets or {}).values()
        for guessed in [guess(dict.fromkeys(sheet, ()))]
    ]
    return [*earlier, *(later or [])]


def remember_corrections(catalogue: Catalogue, corrections: Mapping[str, str]) -> None:
    with catalogue.connection(write=True) as connection:
        others = [each for each in settings.recall(connection, _SETTING) or [] if each != corrections]
        settings.remember(connection, _SETTING, [*others, dict(corrections)])
