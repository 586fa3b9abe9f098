"""A text as it goes out to a translator and comes back, in a PO file or as a row of a workbook."""

import json
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile, is_zipfile

from babel import Locale
from babel.messages import pofile
from babel.messages.catalog import Catalog

from collection.catalogue.coverage import Line
from collection.catalogue.po import declared_language, read_messages
from collection.catalogue.validation import Invalid
from collection.exchange.incoming import Unreadable
from collection.interface.locales import is_right_to_left
from collection.model.fields import Document
from collection.model.kinds import KINDS, KINDS_BY_NAME
from collection.model.translation import Status
from collection.releases.layout import digest

MAX_BYTES = 10_000_000
MAX_ENTRIES = 50_000

_REFERENCE = re.compile(
    rf"({'|'.join(KINDS_BY_NAME)})/([a-z0-9-]+)/([a-z0-9_.-]+)/([a-z0-9_]+)/([0-9a-f]{{8}})-([0-9a-f]{{8}})"
    r"(?:-([rmsn]))?",
    re.ASCII | re.IGNORECASE,
)

_PO_HEADER = "MIME-Version: 1.0", "Content-Type: text/plain; charset=UTF-8", "Content-Transfer-Encoding: 8bit"
MAX_UNPACKED_BYTES = 50_000_000
_MAX_COLUMNS = 40
_COLUMNS = {"Where": 36, "Source": 60, "Translation": 60, "Status": 18, "Earlier source": 40, "Reference": 30}
STATUS_WORDS: dict[Status, str] = {
    "reviewed": "reviewed",
    "model-translated": "model-translated",
    "stale": "out of date",
    "missing": "missing",
}
_LETTERS = dict(zip(STATUS_WORDS, "rmsn", strict=True))  # in a reference
FUZZY = "fuzzy"  # the status of a PO entry that needs work; any other entry's is "reviewed"
_ADVICE = (
    'Text that you change counts as reviewed, unless you change this to "model-translated". '
    'To accept a translation as it is, choose "reviewed".'
)
_INHERITED = "If left empty"  # a column for a regional language
_OPENING = 200_000  # bytes, within which a file has its first reference


class Reference(NamedTuple):
    """Where a text belongs, with marks that show later whether it or its translation changed meanwhile."""

    kind: type[Document]
    id: str
    path: str
    language: str
    source_mark: str
    text_mark: str
    status: Status | None = None  # as it was sent; earlier files do not say

    def __str__(self) -> str:
        marks = "-".join(
            [self.source_mark, self.text_mark, *([_LETTERS[self.status]] if self.status else [])]
        )
        return f"{KINDS[self.kind]}/{self.id}/{self.path}/{self.language}/{marks}"

    @staticmethod
    def read(text: str) -> "Reference | None":
        if not (found := _REFERENCE.fullmatch(text.strip())):
            return None
        kind, id, path, language, source_mark, text_mark, letter = found.groups()
        status = next((each for each, its in _LETTERS.items() if its == letter), None)
        return Reference(KINDS_BY_NAME[kind.lower()], id, path, language, source_mark, text_mark, status)


class Sent(NamedTuple):
    reference: Reference
    where: str
    line: Line


@dataclass(frozen=True)
class Returned:
    at: str  # its line or row
    reference: str
    text: str
    status: str  # in lower case
    source: str = ""
    fault: str = ""  # why its text could not be read
    language: str = ""  # that its file or column is headed with
    remarks: dict[str, str] = field(default_factory=dict)  # what was typed elsewhere, by where


def mark(text: str) -> str:
    return digest(text.encode())[:8]


def is_translators_file(file: Path) -> bool:
    """In whatever form it was saved, so that its rows are never taken for a catalogue's."""
    try:
        if not file.is_file() or file.stat().st_size > MAX_UNPACKED_BYTES:
            return False
        if is_zipfile(file):
            with ZipFile(file) as archive:
                parts = [each for each in archive.namelist() if each.endswith(".xml")][:50]
                openings = [archive.open(each).read(_OPENING) for each in parts]
        else:
            with file.open("rb") as opened:
                openings = [opened.read(_OPENING)]
    except Exception:  # whichever reader gets it will say what is wrong
        return False
    texts = (each.replace(b"\0", b"").decode("latin-1") for each in openings)
    return file.suffix.lower() == ".po" or any(map(_REFERENCE.search, texts))


def content_of(file: Path) -> bytes:
    """Enough to tell that it is over the limit."""
    with file.open("rb") as opened:
        return opened.read(MAX_BYTES + 1)


def read_returned(content: bytes, name: str) -> list[Returned]:
    """PO or XLSX, told by content."""
    try:
        if len(content) > MAX_BYTES:
            raise Unreadable(f"is over the limit of {MAX_BYTES // 1_000_000} MB; split it up")
        return _read_xlsx(content, name) if content.startswith(b"PK") else _read_po(content, name)
    except Unreadable as error:
        raise Invalid([f"{name}: {error}"]) from error


def write_po(entries: Sequence[Sent], language: str) -> bytes:
    """A translation that is not yet reviewed goes out fuzzy, which editors show as needing work."""
    catalog = Catalog()
    for reference, where, line in entries:
        earlier = line.earlier_source and f"Translated when it read: {line.earlier_source}"
        inherited = line.inherited and f"{_INHERITED}: {line.inherited.text}"
        comments = [" ".join(note.split()) for note in (where, earlier, inherited) if note]
        message = catalog.add(line.source, line.text, context=str(reference), auto_comments=comments)
        # Babel would also take "50% of" for a format string.
        message.flags = {"fuzzy"} if line.status in ("model-translated", "stale") else set()
    body = BytesIO()
    pofile.write_po(body, catalog, width=0, omit_header=True)
    header = "".join(f'"{each}\\n"\n' for each in (f"Language: {language}", *_PO_HEADER))
    return f'msgid ""\nmsgstr ""\n{header}\n'.encode() + body.getvalue()


def _read_po(content: bytes, name: str) -> list[Returned]:
    try:
        text = content.decode(json.detect_encoding(content))  # any Unicode encoding, with or without a mark
    except UnicodeDecodeError as error:
        raise Unreadable("is neither an XLSX workbook nor UTF-8 text; save it again as one") from error
    if "msgid" not in text:
        raise Unreadable("is not a PO file or an XLSX workbook; send back the kind that was exported")
    messages = read_messages(text.replace("\r\n", "\n").replace("\r", "\n"), name, contexts=True)
    language = declared_language(messages)
    return [
        Returned(
            f"line {each.lineno}",
            each.context or "",
            str(each.string),
            FUZZY if each.fuzzy else "reviewed",
            str(each.id),
            language=language,
            remarks={"a comment": " ".join(each.user_comments)} if any(each.user_comments) else {},
        )
        for each in messages
        if each.id
    ]


def write_xlsx(entries: Sequence[Sent], language: str) -> bytes:
    from openpyxl import Workbook  # slow to import, and every import asks whether its file is a translator's
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = language, "A2"
    rows = [
        [where, line.source, line.text, STATUS_WORDS[line.status], line.earlier_source, str(reference)]
        for reference, where, line in entries
    ]
    columns = dict(_COLUMNS)
    if any(each.line.inherited for each in entries):
        columns[_INHERITED] = 60
        for row, (_, _, line) in zip(rows, entries, strict=True):
            row.append(line.inherited.text if line.inherited else "")
    plain = Alignment(wrap_text=True, vertical="top")
    is_mirrored = is_right_to_left(language)
    translated = Alignment(wrap_text=True, vertical="top", horizontal="right", readingOrder=2)
    for number, row in enumerate([list(columns), *rows], 1):
        for column, (heading, value) in enumerate(zip(columns, row, strict=True), 1):
            cell: Any = sheet.cell(number, column, str(value) or None)
            if value:
                cell.data_type = "s"
            # So that it stays text when it is edited, even if it starts with = or looks like a date.
            cell.number_format, cell.quotePrefix = "@", True
            cell.alignment = translated if is_mirrored and heading == "Translation" else plain
    for cell, width in zip(sheet[1], columns.values(), strict=True):
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = width
    choices = ",".join(STATUS_WORDS.values())
    statuses = DataValidation(type="list", formula1=f'"{choices}"', prompt=_ADVICE, showInputMessage=True)
    statuses.add(f"D2:D{len(rows) + 2}")
    sheet.add_data_validation(statuses)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _read_xlsx(content: bytes, name: str) -> list[Returned]:
    """Columns are found by their headings, on any sheet and under any title."""
    returned, has_headings = [], False
    for title, rows in _sheets(content):
        headings: _Headings | None = None
        for number, row in enumerate(rows, 1):
            at = f"sheet {title}, row {number}"
            if not headings:
                headings = _headings(row, f"{name}, {at}")
            elif not _headings(row, f"{name}, {at}"):  # they may be repeated further down
                returned.append(_returned(at, row, headings))
        has_headings |= bool(headings)
    if not has_headings:
        raise Unreadable("has no columns headed Translation and Reference; keep the exported headings")
    return [
        each for each in returned if each.reference.strip() or each.text.strip() or each.fault or each.remarks
    ]


def _sheets(content: bytes) -> Iterator[tuple[str, list[list[tuple[object, str]]]]]:
    """Each cell's value and type."""
    from openpyxl import load_workbook

    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Unreadable(f"unpacks to over {MAX_UNPACKED_BYTES // 1_000_000} MB; split it up")
        with warnings.catch_warnings(action="ignore"):  # about features that we do not read
            sheets: list[Any] = load_workbook(BytesIO(content), read_only=True, keep_links=False).worksheets
            room = MAX_ENTRIES
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs record them wrongly
                rows = [
                    [(cell.value, cell.data_type) for cell in row]
                    for row in islice(sheet.iter_rows(max_col=_MAX_COLUMNS), room + 1)
                ]
                if (room := room - len(rows)) < 0:
                    raise Unreadable(f"has over {MAX_ENTRIES:,} rows; delete the empty ones, or split it up")
                yield sheet.title, rows
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise Unreadable("is damaged, or not an XLSX workbook; save it again as .xlsx") from error


class _Headings(NamedTuple):
    ours: dict[str, int]  # by plain name
    added: dict[int, str]  # what to call each of the other columns
    language: str


def _plain(heading: object) -> str:
    return re.sub(r"\(.*|[\W_]", "", str(heading)).casefold()  # "Translation (Arabic)" will do


def _headings(row: list[tuple[object, str]], at: str) -> _Headings | None:
    from openpyxl.utils import get_column_letter

    if not any(
        isinstance(value, str) and len(value) < 40 and _plain(value) == "reference" for value, _ in row
    ):
        return None
    names = [_plain(value) for value, _ in row]
    if "translation" not in names:
        return None
    if names.count("translation") > 1:
        raise Invalid([f"{at}: two columns are headed Translation; rename the one that is not wanted"])
    ours = {name: names.index(name) for name in map(_plain, (*_COLUMNS, _INHERITED)) if name in names}
    added = {
        place: f"under “{value}”" if value else f"in column {get_column_letter(place + 1)}"
        for place, (value, _) in enumerate(row)
        if place not in ours.values()
    }
    named = re.search(r"\((.+)\)", str(row[ours["translation"]][0]))
    codes = {str(name).casefold(): code for code, name in Locale("en").languages.items()}
    return _Headings(ours, added, codes.get(named[1].strip().casefold(), "") if named else "")


def _returned(at: str, row: list[tuple[object, str]], headings: _Headings) -> Returned:
    def cell(place: int | None) -> str:
        value = None if place is None else row[place][0]
        value = int(value) if isinstance(value, float) and value.is_integer() else value
        return "" if value is None else str(value).replace("_x000D_", "\r")

    reference, text, status, source = (
        cell(headings.ours.get(name)) for name in ("reference", "translation", "status", "source")
    )
    remarks = {where: typed for place, where in headings.added.items() if (typed := cell(place).strip())}
    value, kind = row[headings.ours["translation"]]
    fault = ""
    if kind in ("f", "e", "d", "b") or (isinstance(value, float) and not value.is_integer()):
        fault = "the spreadsheet holds a formula, date or other value here; type it again after an apostrophe"
    status = " ".join(status.casefold().split()).replace("model translated", "model-translated")
    return Returned(at, reference, "" if fault else text, status, source, fault, headings.language, remarks)
