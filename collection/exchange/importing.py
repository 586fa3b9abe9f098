"""The whole import in one call: tell each file's format from its content, read it, and apply it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from collection.catalogue.bulk import Overtaken
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import by_priority
from collection.catalogue.scratch import scratch_folder
from collection.catalogue.validation import language_problem
from collection.errors import CollectionError
from collection.exchange import json_files, limits, markup_tables, pasted, xml_files, zip_files
from collection.exchange.column_names import meaning, squashed
from collection.exchange.imports.applying import apply_import
from collection.exchange.imports.columns import Sheet
from collection.exchange.imports.log import ATTEMPTS
from collection.exchange.imports.outcome import Answers, Outcome
from collection.exchange.incoming import Choices, Incoming, Refused, Source, Unreadable
from collection.exchange.json_values import GAP
from collection.exchange.picture_files import PictureFolder, is_clutter
from collection.exchange.sheets import delimited
from collection.exchange.sheets.columns import check_field, remember_corrections, remembered_corrections
from collection.model.problems import shortened
from collection.text_files import encoding_of, is_a_guess

_NAMES_LOGGED = 3

_OPENING = 256_000  # characters, which is enough to tell the format
_OTHER_FORMATS = {
    b"Rar!": "is compressed, but not as a ZIP; unpack it first",
    b"7z\xbc\xaf": "is compressed, but not as a ZIP; unpack it first",
    b"%PDF": "is a PDF; export the catalogue as CSV, or paste one record into a text file",
    b"\x1f\x8b": "is compressed; unpack it first",
    b"{\\rtf": "is rich text; save it as plain text",
}
_JSON = re.compile(GAP + r"(?:\{\s*[\"}'/]|\[\s*(?:[\[\]{/]|\"|-?\d+\s*[,\]]))")
_DECLARED = re.compile(rb"\s*<\?xml[^>]*encoding=[\"']((?:iso|windows|cp)[\w-]+)", re.IGNORECASE)
_XML = re.compile(r"\s*<[?!\w]")


@dataclass(frozen=True)
class Imported:
    outcome: Outcome
    files: list[Source]  # each with its `format`, `columns` and `warnings`


def import_files(
    catalogue: Catalogue,
    files: Sequence[Path],
    *,
    author: str,
    choices: Choices | None = None,
    dry_run: bool = False,
    answers: Answers | None = None,
    progress: Callable[[int], None] | None = None,
) -> Imported:
    """Read the files into drafts as one import. `progress` is told how many rows have been dealt with.

    A refused row is reported and the others are kept. If this raises CollectionError, nothing is kept.
    The `UnknownColumns` kind carries the sheet's columns, for the curator to name in `choices`.
    """
    choices = choices or Choices()
    for field in choices.columns.values():
        check_field(field)
    if choices.language and (problem := language_problem(choices.language)):
        raise CollectionError(f"{problem}.")
    files = [file for file in files if not is_clutter(file)] or files
    remembered = remembered_corrections(catalogue)
    language = source_language(catalogue)
    for attempts_left in reversed(range(ATTEMPTS)):
        with scratch_folder(catalogue.folder) as scratch:
            shared = scratch, choices, remembered, catalogue.media, language, PictureFolder()
            sources = [Source(file, *shared) for file in files]
            sheets: dict[str, Sheet] = {}
            try:
                outcome = apply_import(
                    catalogue,
                    _stream(sources, choices, sheets),
                    author=author,
                    source=shortened([file.name for file in files], most=_NAMES_LOGGED),
                    dry_run=dry_run,
                    answers=answers,
                    progress=progress,
                    sheets=sheets,
                    is_language_chosen=bool(choices.language),
                )
                break
            except Overtaken:
                if not attempts_left or (answers and answers.checked):
                    raise
    if choices.columns and not dry_run:
        remember_corrections(catalogue, choices.columns)
    return Imported(outcome, sources)


def source_language(catalogue: Catalogue) -> str:
    """That in which the exhibition on show is written."""
    with catalogue.reading() as drafts:
        return next((each.language for each in by_priority(drafts)), "en")


def _sheet(source: Source) -> Sheet:
    """The one that is being read."""
    table = source.columns[-1]
    fields = {squashed(header): field for header, field in table.fields.items()}
    corrections = [*source.remembered, source.choices.columns]
    formerly = {}
    for header in table.chosen:
        given = [
            field for each in corrections for h, field in each.items() if squashed(h) == squashed(header)
        ]
        guess = meaning(header)
        earlier = [guess.field if guess else "extra", *given]
        formerly[squashed(header)] = next((e for e in reversed(earlier) if e != earlier[-1]), "")
    return Sheet(source.path.name, fields, formerly, bool(source.choices.columns))


def _stream(
    sources: list[Source], choices: Choices, sheets: dict[str, Sheet]
) -> Iterator[Incoming | Refused]:
    """Fills in `sheets` as their columns become known."""
    for source in sources:
        tables = 0
        for item in read(source):
            if len(source.columns) > tables:
                tables, sheets[item.place.file] = len(source.columns), _sheet(source)
            yield item
    _note_unused_pictures(sources)
    # Still inside the stream, so that a mistyped correction keeps nothing.
    headers = {
        squashed(header): header for source in sources for each in source.columns for header in each.fields
    }
    for header in choices.columns if choices.typed else ():
        if squashed(header) not in headers:
            known = ", ".join(f'"{each}"' for each in list(headers.values())[:60]) or "none"
            raise CollectionError(f'There is no column "{header}" to correct. The columns are: {known}.')


def _note_unused_pictures(sources: list[Source]) -> None:
    """Once for each folder or ZIP, when all of its sheets have been read."""
    expecting = {
        (source.pictures, source.path.parent): source
        for source in sources
        if source.choices.uploaded
        or source.pictures.is_zip
        or any(
            "image" in each.fields.values() and "id" not in each.fields.values() for each in source.columns
        )
    }
    for (pictures, folder), source in expecting.items():
        if unused := pictures.unused(folder):
            source.warnings.append(f"came with pictures that no row names: {shortened(unused, most=200)}")


def read(source: Source) -> Iterator[Incoming | Refused]:
    """Raises Unreadable, naming the file, when it holds no records or cannot be trusted as a whole."""
    try:
        count = 0
        for count, item in enumerate(_items(source), 1):
            limits.check_count(count)
            yield item
        if not count:
            raise Unreadable("holds no records; check that it is the right file")
    except Unreadable as error:
        error.args = (f"{source.path.name} {error}.",)
        raise
    except UnicodeError as error:
        raise Unreadable(
            f"{source.path.name} is damaged, or mixes encodings{_near(error)}; save it again as UTF-8."
        ) from error
    except OSError as error:
        raise Unreadable(f"Cannot read {source.path}: {error.strerror}. Check the name.") from error


def _items(source: Source) -> Iterator[Incoming | Refused]:
    size = source.path.stat().st_size
    if not source.path.is_file():
        raise Unreadable("is not a file; name the files themselves")
    limits.check_size(size, limits.FILE_BYTES)
    with source.path.open("rb") as file:
        magic = file.read(8)
    for start, complaint in _OTHER_FORMATS.items():
        if magic.startswith(start):
            raise Unreadable(complaint)
    if magic.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from collection.exchange.sheets.workbooks.reading import format_of, read_workbook  # slow to import

        format = format_of(source.path)
        yield from read_workbook(source, format) if format else _read_zip(source)
        return
    with _open_text(source) as text:
        opening = text.read(_OPENING).lstrip("\ufeff")
        text.seek(0)
        if not opening.strip():
            raise Unreadable("is empty; export it again")
        if _JSON.match(opening):
            limits.check_size(size, limits.JSON_BYTES)
            yield from json_files.read_json(source, text.read().lstrip("\ufeff"))
        elif format := markup_tables.format_of(opening):
            yield from markup_tables.read_tables(source, text, format)
        elif _XML.match(opening):
            yield from xml_files.read_xml(source, text)
        else:
            layout = delimited.layout(source, opening)
            if (
                not layout.is_catalogue
                and size <= limits.PASTED_BYTES
                and pasted.has_number(opening, labelled=layout.is_table)
            ):
                yield pasted.read_pasted(source, opening)
            elif layout.is_catalogue or layout.is_table:
                yield from delimited.read_delimited(source, text, layout)
            else:
                raise Unreadable(_neither(size))


def _neither(size: int) -> str:
    table = f"a table with a header in its first {limits.HEADER_ROWS} rows"
    if size > limits.PASTED_BYTES:
        return (
            f"is not {table}, and is over the limit of {limits.PASTED_BYTES // 1000} kB for a pasted record; "
            "add the header, or shorten the record"
        )
    return (
        f"is neither {table} nor a pasted record with its museum number; "
        "add the header, or a line such as “Museum number: B.12-1990”"
    )


def _read_zip(source: Source) -> Iterator[Incoming | Refused]:
    if source.pictures.is_zip:
        raise Unreadable("is a ZIP inside a ZIP; unpack it first")
    sheets = zip_files.unpacked(source)
    for sheet in sheets:
        try:
            yield from read(sheet)
        except Unreadable as error:
            error.args = (f"cannot be imported: {str(error).removesuffix('.')}",)
            raise
        source.warnings += [f"({sheet.path.name}) {warning}" for warning in sheet.warnings]
    source.format = f"a ZIP of {' and '.join(dict.fromkeys(sheet.format for sheet in sheets))}"


def _open_text(source: Source) -> TextIO:
    encoding = source.choices.encoding or _encoding(source)
    try:
        return source.path.open(encoding=encoding, newline="")
    except LookupError as error:
        raise Unreadable(f'cannot be read as "{encoding}"; name an encoding such as cp1250') from error


def _encoding(source: Source) -> str:
    with source.path.open("rb") as file:
        declared = _DECLARED.match(file.read(4096))
        file.seek(0)
        if (encoding := encoding_of(file)) is None:
            raise Unreadable("is not text or a workbook; save the catalogue as CSV, XLSX, JSON or XML")
    if declared and not encoding.startswith("utf"):
        return declared[1].decode()
    if is_a_guess(encoding):
        remedy = source.choices.remedies.encoding
        source.warnings.append(f"was read as {encoding}; if its letters look wrong, {remedy}")
    return encoding


def _near(error: UnicodeError) -> str:
    if not isinstance(error, UnicodeDecodeError):
        return ""
    before = bytes(error.object[max(0, error.start - 40) : error.start]).decode("ascii", "ignore")
    return f", just after {before.replace(chr(0), '')!r}"
