"""Turn one row into a record, once its columns are known."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from collection.catalogue.media import STORED_NAME
from collection.errors import CollectionError
from collection.exchange.cleaning import NOTHING, paragraphs, plain, verbatim, visible
from collection.exchange.column_names import squashed
from collection.exchange.entry import UNSPECIFIED_NOTE, Entry
from collection.exchange.incoming import Columns, Place, Refused, Source, picture_beside
from collection.exchange.language_tags import widen_languages
from collection.exchange.own_records import stored_file
from collection.exchange.sheets import makers, rights
from collection.exchange.sheets.as_typed import (
    BECAME_A_DATE,
    DAY_COUNT,
    ROUNDED,
    are_edwardian,
    as_typed,
    could_be_a_year,
    whole_year,
)
from collection.exchange.sheets.cells import Converted, Dated, Linked, Several, Unsaved
from collection.exchange.sheets.columns import JOINED, OUR_EXTRA, Values
from collection.exchange.sheets.languages import Languages, add_translations, is_same
from collection.exchange.sheets.plausibility import WRONG
from collection.formula_guard import unguarded
from collection.model.record import DETAILS, PASSAGE_FIELDS

LINE_IN_A_TITLE = "\u2028"  # in our export of other titles, where a new line starts a new title

_BAR = re.compile(r"\s*(?:\|+|\^\^)\s*")  # how systems put several values in one cell
_BETWEEN_PICTURES = re.compile(r"\s*[;|\n]\s*|(?<=\.\w{3}),\s*|(?<=\.\w{4}),\s*")
_QUOTED = r"'[^']*'|\"[^\"]*\""
_PRINTED_LIST = re.compile(rf"\[(?:(?:{_QUOTED})(?:, ?)?)*\]")  # as a script writes one into a cell
_MAKING = re.compile(r"creat|produc|manufact|publi|mak|$", re.IGNORECASE)
_DATES = ("date", "earliest", "latest")
_LISTS = {*JOINED, *_DATES, "other_titles", "number", "link", "qualifier"}
_LATER = {"image", "lent_until", *makers.FIELDS, *rights.FIELDS}
_SIMPLE = {*JOINED, *PASSAGE_FIELDS, "number", "title", "date", "holder", "location", "summary", "keepsake"}
_UNUSUAL = re.compile(r"[^ !$%()*,\-./0-9?A-Za-z_–’ÀÁÄ-ž]").search
_SPECIAL = {*NOTHING, "", "true", "True", "TRUE", "false", "False", "FALSE"}
_WORK_IT_OUT = "open the workbook in a spreadsheet, and save it again"
_YES = {"true", "yes", "y", "1", "x"}
_PUBLIC = {"public", "ispublic", "oispublic", "publicaccess", "publicationstatus", "published"}
_NOT_PUBLIC = {"false", "no", "n", "0", "draft", "private"}
_NO = {"false", "no", "n", "0", "none", "[]", "-"}


class RowReader:
    def __init__(self, source: Source, columns: Columns, values: Values) -> None:
        self._source = source
        self._picture = cache(self._find_picture)
        self._fields = {header: field.partition(":")[::2] for header, field in columns.fields.items()}
        self._guessed = {header for header in columns.fields if header not in columns.chosen}
        by_field = {field: header for header, field in reversed(list(columns.fields.items()))}
        self._id_header, self._event_header = by_field.get("id"), by_field.get("event")
        self._precision_header = by_field.get("precision", "")
        self._public_header = next((each for each in columns.fields if squashed(each) in _PUBLIC), "")
        self._languages = Languages(columns)
        self._has_numbers = "number" in by_field
        filling = Counter(field for field, _ in self._fields.values())
        self._is_dated_by_years = "title" in filling and ("date" not in filling or source.format == "XML")
        self._year_headers = {header for header in columns.fields if "year" in header.lower()}
        self._real_dates = {header for header, cells in values.items() if are_edwardian(cells)}
        self._simple = {
            header: field
            for header, field in columns.fields.items()
            if (field in _SIMPLE and filling[field] == 1)
            or (field == "extra" and header not in self._year_headers)
            if self._id_header is None
        }

    def entry(self, place: Place, cells: dict[str, str], warnings: Iterable[str] = ()) -> Entry | Refused:
        """`cells` are by header, and leave out the blanks."""
        entry = Entry(place, warnings=list(warnings))
        ours = self._id_header in cells  # our own text is already plain, and may hold a literal <b>
        self._languages.settle(entry, cells)
        if self._event_header in cells:
            cells = self._of_making(entry, cells)
        later: list[tuple[str, str, str, str]] = []
        texts, extra, simple = entry.texts, entry.extra, self._simple
        for header, cell in cells.items():
            # Most cells need nothing done to them, and this loop is much of a large import's time.
            if header in simple and type(cell) is str and not (_UNUSUAL(cell) or cell in _SPECIAL):
                if (field := simple[header]) == "extra":
                    extra[header] = cell
                elif field in PASSAGE_FIELDS:
                    entry.add_passage(field, cell)
                elif field in DETAILS:
                    texts[field] = extra[header] = cell
                    entry.identifying.append(header)
                else:
                    texts[field] = as_typed(field, cell) if field == "date" else cell
                continue
            field, language = self._fields.get(header, ("extra", ""))
            if field == "skip":
                continue
            if type(cell) is not str:
                if isinstance(cell, Unsaved):
                    fault = f'has a formula with no saved value under "{header}"; {_WORK_IT_OUT}'
                    if field != "extra":
                        return Refused(place, fault)
                    entry.warnings.append(fault)
                    continue
                cell = self._as_meant(entry, header, field, cell)
            text = unguarded(verbatim(cell)) if ours else plain(cell)
            if not text:
                continue
            if field in ("extra", "event", "precision"):
                if ours:
                    entry.extra[header.removeprefix(OUR_EXTRA.strip()).lstrip()] = text
                else:
                    entry.extra[header] = whole_year(text) if header in self._year_headers else text
            elif field in _LATER or (language and not is_same(language, entry.language)):
                later.append(
                    (
                        header,
                        field,
                        language,
                        cell if isinstance(cell, Dated) or field in makers.FIELDS else text,
                    )
                )
            elif ours:
                self._fill(entry, header, field, _our_parts(field, text))
            elif field == "number" and ROUNDED.fullmatch(text):
                return Refused(place, f"a spreadsheet rounded its number to {text}; type it again as text")
            elif parts := self._parts(entry, header, field, cell, text):
                self._fill(entry, header, field, parts)
        try:
            if later:
                self._finish(entry, later)
        except CollectionError as error:
            return Refused(place, str(error))
        if not ours:
            self._review(entry)
            if entry.translations or entry.unlabelled:
                widen_languages(entry)
        return entry

    def as_translation(self, header: str, language: str) -> str:
        """A header under which that column's cells are read as being in this language."""
        self._fields[tagged := f"{header}@{language}"] = self._fields[header][0], language
        return tagged

    def _of_making(self, entry: Entry, cells: dict[str, str]) -> dict[str, str]:
        """Where a row lists events, a collector is not a maker, nor a gift's date that of the making."""
        wanted = [bool(_MAKING.match(plain(kind))) for kind in cells[self._event_header or ""].split("|")]
        kept = dict(cells)
        for header, cell in cells.items() if not all(wanted) else ():
            if squashed(header).startswith("event") and self._fields[header][0] in _LISTS:
                entry.extra[header] = plain(cell)
                kept[header] = "|".join(p for p, keep in zip(cell.split("|"), wanted, strict=False) if keep)
        return kept

    def _as_meant(self, entry: Entry, header: str, field: str, cell: str) -> str:
        if isinstance(cell, Linked):
            if field == "link" or (field == "image" and not _is_address(cell.address)):
                return cell.address
            if cell.address.rstrip("/").removeprefix("mailto:") != cell.rstrip("/"):
                entry.keep(f"{header} (link)", [plain(cell.address)])
        elif field == "number" and isinstance(cell, Converted):
            entry.warnings.append(
                f"the workbook does not hold its number, {cell}, as text, and may have changed it; check it"
            )
        elif field in _DATES and isinstance(cell, Dated) and self._is_a_year(header, cell):
            year = f"{cell.serial:.0f}"
            entry.warnings.append(f"its date was read as the year {year}, which its cell shows as {cell}")
            return year
        return cell

    def _is_a_year(self, header: str, cell: Dated) -> bool:
        return could_be_a_year(cell) and header not in self._real_dates

    def _parts(self, entry: Entry, header: str, field: str, cell: str, text: str) -> list[str]:
        """The cell's values, without blanks and without those that cannot be the field's."""
        if isinstance(cell, Several):
            parts = [each for each in map(plain, cell.parts) if each]
        elif _PRINTED_LIST.fullmatch(text):
            parts = [each for quoted in re.findall(_QUOTED, text) if (each := plain(quoted[1:-1]))]
        elif field in _LISTS and ("|" in text or "^^" in text):
            parts = [each for each in _BAR.split(text) if each and each not in NOTHING]
        elif field in JOINED and "NULL" in text:
            parts = [each for part in text.split(";") if (each := plain(part))]
        else:
            parts = _our_parts(field, text)
        wrong = WRONG.get(field)
        if wrong and header in self._guessed and any(map(wrong.fullmatch, parts)):
            unfit = list(filter(wrong.fullmatch, parts))
            entry.keep(header, unfit)
            if not (parts := [each for each in parts if each not in unfit]):
                entry.warnings.append(f'has "{unfit[0][:60]}" under "{header}", which visitors will not get')
        if field == "number" or field in _DATES:
            return [each for part in parts if (each := as_typed(field, part))]
        return parts

    def _fill(self, entry: Entry, header: str, field: str, parts: list[str]) -> None:
        if field in JOINED or field in ("holder", "location", "summary", "keepsake"):
            text = "; ".join(dict.fromkeys(parts))
            if held := entry.texts.get(field):
                between = "; " if header in self._guessed else ", "  # a surname and a forename
                entry.texts[field] = held if text in held.split(between) else held + between + text
            else:
                entry.texts[field] = text
            if field in DETAILS and self._id_header is None and header not in entry.extra:
                entry.extra[header] = text
                entry.identifying.append(header)
        elif field in PASSAGE_FIELDS:
            entry.add_prose(field, "\n\n".join(parts))
        elif field in ("earliest", "latest", "alt", "id", "version"):
            setattr(entry, field, parts[0])
        elif field == "other_titles":
            entry.other_titles += parts
        elif field == "note":
            entry.notes += parts if self._id_header else _notes(header, parts)
        elif field == "key":
            text = "; ".join(parts)
            entry.key, entry.extra[header] = f"{squashed(header)} {text}", text
        elif field != "language":
            if field not in entry.texts:
                entry.texts[field], *parts = parts
            elif header not in self._guessed:  # the curator chose several columns
                entry.texts[field] += f", {parts.pop(0)}"
            if field == "title":
                entry.other_titles += parts
            elif parts:
                entry.keep(header, parts)

    def _finish(self, entry: Entry, later: list[tuple[str, str, str, str]]) -> None:
        """What depends on the row's other cells."""
        names: list[str] = []
        written: list[str] = []
        for header, field, _, text in later:
            if field == "image":
                written += (cell := list(filter(None, _BETWEEN_PICTURES.split(text))))
                names += (self._add_picture(entry, header, each) for each in cell)
            elif field == "lent_until":
                _end_the_loan(entry, header, text)
        if of_makers := [(header, field, text) for header, field, _, text in later if field in makers.FIELDS]:
            makers.describe_makers(entry, of_makers)
        entry.unsent = {each: {} for each, name in zip(written, names, strict=True) if not name}
        if written and written[0] in entry.unsent:
            entry.unsent[written[0]]["alt"] = entry.alt
        if said := {field: text for _, field, _, text in later if field in rights.FIELDS}:
            found = rights.read_rights(said, len(names) or 1)
            for each, parts in zip(written, found, strict=False):
                entry.unsent.get(each, {})["rights"] = parts or None
            # What is said of a picture that was not found is not said of the record's others.
            pairs = zip(names, found, strict=True) if names else [("", found[0])]
            entry.rights = {
                name: parts for name, parts in reversed(list(pairs)) if parts and (name or not names)
            }
            if "title" in entry.texts and not (entry.pictures or entry.id):  # it may have none to take them
                entry.extra |= {
                    header: str(text) for header, field, _, text in later if field in rights.FIELDS
                }
        add_translations(entry, [each for each in later if each[1] not in _LATER])

    def _find_picture(self, name: str) -> tuple[Path, str]:
        is_ours = self._id_header and STORED_NAME.fullmatch(name)
        return (stored_file(self._source, name), name) if is_ours else picture_beside(self._source, name)

    def _add_picture(self, entry: Entry, header: str, name: str) -> str:
        """Gives its stored name, or "" if it was left."""
        if not _is_address(name):  # nothing is fetched
            try:
                file, stored = self._picture(visible(name))
            except CollectionError as error:
                entry.warnings.append(f"the picture {name[:200]} {error}")
            else:
                entry.pictures[file] = stored
                return stored
        if not entry.id:
            entry.keep(header, [name])
        return ""

    def _review(self, entry: Entry) -> None:
        number, written = entry.texts.get("number"), entry.texts.get("date")
        if written and DAY_COUNT.fullmatch(written):
            entry.warnings.append(f"its date, {written}, looks like a spreadsheet's count of days; check it")
        if self._has_numbers and not number:
            entry.warnings.append("has no museum number")
        elif number and BECAME_A_DATE.fullmatch(number):
            entry.warnings.append(
                f"its number, {number}, looks like one that a spreadsheet made a date; check it"
            )
        if not (entry.latest or written):  # a lone year is how sheets say "in"
            entry.latest = entry.earliest
        if self._is_dated_by_years:
            entry.word_the_years(entry.extra.get(self._precision_header, ""))
        if self._public_header and entry.extra.get(self._public_header, "yes").lower() in _NOT_PUBLIC:
            entry.warnings.append(f'is not public, by its "{self._public_header}"; check before you show it')


def _is_address(name: str) -> bool:
    return name.lower().startswith(("http:", "https:"))


def _our_parts(field: str, text: str) -> list[str]:
    if field == "other_titles":
        return [title.replace(LINE_IN_A_TITLE, "\n") for title in text.split("\n")]
    return paragraphs(text) if field == "note" else [text]


def _notes(header: str, texts: list[str]) -> list[str]:
    if squashed(header) == "warningtypes":  # the V&A's codes, which are not for visitors
        return [UNSPECIFIED_NOTE for text in texts if text.lower() not in _NO]
    return [UNSPECIFIED_NOTE if text.lower() in _YES else text for text in texts if text.lower() not in _NO]


def _end_the_loan(entry: Entry, header: str, text: str) -> None:
    """A day that cannot be read refuses the row, or the object would stay on show after its loan."""
    try:
        entry.texts["lent_until"] = str(rights.last_day(text) or "")
    except ValueError as error:
        raise CollectionError(f'has "{text[:60]}" under "{header}". {error}') from error
