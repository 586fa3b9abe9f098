"""One import: its uploaded files, the choices about how to read them, its dry runs, and applying it."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from collection.catalogue.bulk import Overtaken
from collection.catalogue.pictures.formats import picture_format
from collection.errors import CollectionError
from collection.exchange.importing import Imported, import_files
from collection.exchange.imports.outcome import Answers
from collection.exchange.incoming import Choices, Columns, Remedies
from collection.exchange.picture_files import PICTURE_SUFFIXES, is_clutter
from collection.exchange.sheets.columns import (
    FIELDS,
    REPEATABLE,
    TRANSLATABLE,
    UnknownColumns,
    check_field,
    remembered_corrections,
)
from collection.interface.locales import language_name
from collection.model.exhibition import Exhibition
from collection.studio.jobs import Cancelled, Desk, Job
from collection.studio.web.context import Context
from collection.studio.web.posted import MAX_FILES, MAX_TOTAL_BYTES, Posted, Upload
from collection.studio.web.templating import language_menu

_PASTED = "Pasted text"
NO_CHOICES = Choices(
    typed=False,
    uploaded=True,
    remedies=Remedies(
        picture="was not uploaded; add it under Files",
        encoding="choose its encoding under How to read it",
        sheet="choose it under How to read it",
    ),
)
ENCODINGS = {
    "utf-8-sig": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp1250": "Central European (Windows)",
    "iso8859-2": "Central European (ISO)",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_NAME_BYTES = 240


class Batch(Desk):
    gone = "This upload is no longer here. Under Import and export, choose the files again."

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.files: list[Path] = []
        self.pictures: set[str] = set()
        self.choices = NO_CHOICES
        self.answers = Answers(same=True)
        self.passed_over: set[str] = set()  # what a file manager or an office program left in the folder
        self.round = 0  # counts dry runs, so that a form from an earlier one is known
        self.applying = False
        self.overtaken = False  # the catalogue changed before Import was pressed, so it was checked again
        # What the latest run found:
        self.imported: Imported | None = None
        self.tables: list[tuple[str, Columns]] = []  # each different set of headers, and its first file
        self.sheets: list[str] = []
        self.unknown = False  # no column was recognised
        self.error = ""

    @property
    def url(self) -> str:
        return f"/imports/uploads/{self.id}"

    @property
    def names(self) -> str:
        return ", ".join(file.name for file in self.files)

    @property
    def ready(self) -> bool:
        """Whether importing would keep anything, if only a choice."""
        outcome = self.imported and self.imported.outcome
        return bool(outcome and (outcome.new or outcome.changed or outcome.conflicts or self.choices.columns))

    def add(self, uploads: Sequence[Upload], choices: Choices = NO_CHOICES) -> None:
        """If an upload is refused, the choices stay those that the latest dry run used."""
        litter = [each for each in uploads if is_clutter(Path(safe_name(each.filename)))]
        files = take_in(self.folder, [each for each in uploads if each not in litter])
        self.passed_over |= {safe_name(each.filename) for each in litter}
        self.choices = choices
        for file in files:
            if is_picture(file):
                self.pictures.add(file.name)
            elif file in self.files:  # a mended sheet may no longer have the sheet that was chosen
                self.choices = replace(self.choices, sheet="")
            else:
                self.files.append(file)

    def remove(self, name: str) -> None:
        if name in self.pictures or self.folder / name in self.files:
            (self.folder / name).unlink()
            self.pictures.discard(name)
            self.files = [file for file in self.files if file.name != name]

    def paste(self, text: str) -> None:
        (self.folder / _PASTED).write_text(text, "utf-8")
        self.files.append(self.folder / _PASTED)

    def revise(self, posted: Posted) -> bool:
        """Take in the dry run's form. Whether the files and choices are still those that were checked."""
        conflicts = self.imported.outcome.conflicts if self.imported else []
        take = {each.key: posted[each.key] == "file" for each in conflicts if posted[each.key]}
        take = {**self.answers.take, **take}
        # Another answer here means another record, and so other changes.
        is_rematched = any(take.get(e.key, True) != e.taken for e in conflicts if e.question.kind == "same")
        for_all = (bool(posted[name]) for name in ("take-all", "accept-all", "remove-all"))
        self.answers = Answers(take, next(for_all), next(for_all), next(for_all), same=True)
        checked, uploads = self.choices, posted.files("files")
        self.add(uploads, self._posted_choices(posted))
        self.remove(posted["remove"])
        return self.choices == checked and not (uploads or posted["remove"] or is_rematched)

    def field_menu(self) -> dict[str, dict[str, str]]:
        """In groups: the fields, then translations into the exhibitions' languages and any guessed ones."""
        with self._catalogue.reading() as drafts:
            codes = {code for each in drafts.documents(Exhibition) for code in each.languages}
        codes |= {field.partition(":")[2] for _, table in self.tables for field in table.fields.values()}
        menu = {"": FIELDS}
        for code in sorted(codes - {""}, key=language_name):
            name = language_name(code)
            menu[f"{name} translation"] = {
                f"{each}:{code}": f"{FIELDS[each]} in {name}" for each in TRANSLATABLE
            }
        return menu

    def _posted_choices(self, posted: Posted) -> Choices:
        language, encoding, sheet = posted["language"], posted["encoding"], posted["sheet"]
        menus = (language, language_menu(regions=False)), (encoding, ENCODINGS), (sheet, self.sheets)
        if any(value and value not in menu for value, menu in menus):
            raise CollectionError("Choose the language, encoding and sheet from their lists.")
        corrections = dict(self.choices.columns)
        for number, (_, table) in enumerate(self.tables):
            changes = _changes(posted, number, table)
            taken = set(changes.values()) - set(REPEATABLE)
            displaced = {header for header, field in table.fields.items() if field in taken}
            corrections = {h: field for h, field in corrections.items() if h not in displaced} | changes
        return replace(NO_CHOICES, columns=corrections, language=language, encoding=encoding, sheet=sheet)

    def check(self) -> None:
        self.round, self.overtaken = self.round + 1, False
        self.start(self._check)

    def apply(self) -> None:
        self.applying = True
        self.start(self._apply)

    def waiting(self) -> Job | None:
        with suppress(Cancelled):
            return super().waiting()
        return None

    def _check(self, job: Job) -> None:
        self.imported, self.tables, self.unknown, self.error = None, [], False, ""
        self.sheets = _shared_sheets(self.files)
        try:
            if not self.files:
                raise CollectionError("No file of records is left. Add one under Files.")
            self.imported = self._run(job, 0, dry_run=True)
        except UnknownColumns as error:
            self.tables, self.unknown = [("", error.columns)], True
        except Cancelled:
            self.error = "The check was cancelled. Check again, or discard the upload."
            raise
        except CollectionError as error:
            self.error = str(error)
        else:
            found: dict[frozenset[str], tuple[str, Columns]] = {}
            for source in self.imported.files:
                for columns in source.columns:
                    found.setdefault(frozenset(columns.fields), (source.path.name, columns))
            self.tables = list(found.values())

    def _apply(self, job: Job) -> None:
        assert self.imported, "only what has been checked is applied"
        try:
            if self.imported.files[0].remembered != remembered_corrections(self._catalogue):
                raise Overtaken
            self.answers = replace(self.answers, checked=self.imported.outcome)
            self.imported = self._run(job, self.imported.outcome.total, dry_run=False)
        except Overtaken:
            self.round, self.applying, self.overtaken = self.round + 1, False, True
            self.answers = Answers(self.answers.take, same=True)  # "all" did not mean any that are new
            self._check(job)
        except Cancelled:
            self.applying = False  # back to the dry run, which still holds
            raise
        except CollectionError as error:
            self.imported, self.applying, self.error = None, False, str(error)
        else:
            self.remove_files()

    def _run(self, job: Job, total: int, *, dry_run: bool) -> Imported:
        job.report(0, total)
        same = {key: answer for key, answer in self.answers.take.items() if key.startswith("same-")}
        return import_files(
            self._catalogue,
            self.files,
            author=self._author,
            choices=self.choices,
            dry_run=dry_run,
            answers=Answers(same, same=True) if dry_run else self.answers,
            progress=lambda done: job.report(done, total),
        )


def _shared_sheets(files: Sequence[Path]) -> list[str]:
    """A chosen sheet is looked for in every workbook."""
    from collection.exchange.sheets.workbooks.reading import sheet_names  # openpyxl is slow to import

    books = []
    for file in files:
        with suppress(CollectionError):  # no workbook, or a damaged one that the dry run will report
            books.append(sheet_names(file))
    return [name for name in books[0] if all(name in book for book in books)] if books else []


def _changes(posted: Posted, number: int, table: Columns) -> dict[str, str]:
    changes: dict[str, str] = {}
    claimed: dict[str, str] = {}  # the header that now has each field that only one can have
    for position, (header, shown) in enumerate(table.fields.items()):
        field = posted[f"column-{number}-{position}"] or shown
        if field == shown:
            continue
        check_field(field)
        changes[header] = field
        if field not in REPEATABLE and claimed.setdefault(field, header) != header:
            raise CollectionError(
                f"“{claimed[field]}” and “{header}” cannot both hold the same thing. Change one of them."
            )
    return changes


def safe_name(filename: str) -> str:
    """One ordinary part of a path, whatever the browser sent."""
    last = unicodedata.normalize("NFC", re.split(r"[/\\]", filename)[-1])
    name = "".join(each for each in last if unicodedata.category(each) not in ("Cc", "Cs"))
    name = name.encode()[-_NAME_BYTES:].decode(errors="ignore").strip()
    return name if name.strip(".") else "Unnamed file"


def take_in(folder: Path, uploads: Sequence[Upload]) -> list[Path]:
    """All of them or none. Each replaces any earlier file of its name."""
    arriving: dict[str, Path] = {}
    for upload in uploads:
        if (name := safe_name(upload.filename)) in arriving:
            raise CollectionError(f"Two files are called “{name}”. Rename one, and choose them again.")
        arriving[name] = upload.received()
    every = {file.name: file for file in folder.iterdir()} | arriving
    if len(every) > MAX_FILES or sum(file.stat().st_size for file in every.values()) > MAX_TOTAL_BYTES:
        raise CollectionError(
            f"One import holds up to {MAX_FILES:,} files and {MAX_TOTAL_BYTES // 10**9} GB. "
            "Import these first, and then the sheet again with the other pictures."
        )
    return [file.replace(folder / name) for name, file in arriving.items()]


def is_picture(file: Path) -> bool:
    # A damaged picture is still not a catalogue, and the row that names it will say what is wrong.
    with suppress(CollectionError):
        if picture_format(file) not in ("svg", "pdf"):  # the first is said of any XML, such as LIDO
            return True
    return file.suffix.lower() in (*PICTURE_SUFFIXES, ".pdf")
