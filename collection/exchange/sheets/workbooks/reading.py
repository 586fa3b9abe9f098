"""Choose a workbook's sheets, and give their rows as text."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum, WorkbookClosed

from collection.exchange import limits
from collection.exchange.incoming import Incoming, Refused, Source, Unreadable
from collection.exchange.sheets.cells import Linked, Unsaved
from collection.exchange.sheets.table import Row, find_header, first_rows, lists_objects, read_table
from collection.exchange.sheets.workbooks import ods, xls, xlsx
from collection.exchange.sheets.workbooks.appearance import WINDOWS_EPOCH, Appearance, dated, general

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OPEN_SPREADSHEET = b"application/vnd.oasis.opendocument.spreadsheet"


def format_of(path: Path) -> str:
    """Blank if it is not a workbook."""
    with path.open("rb") as file:
        if file.read(4) == OLD_OFFICE:
            return "XLS"
    if not is_zipfile(path):
        return ""
    with _explained(), ZipFile(path) as archive:
        if "mimetype" in archive.NameToInfo:
            with archive.open("mimetype") as kind:
                return "ODS" if kind.read(len(_OPEN_SPREADSHEET)) == _OPEN_SPREADSHEET else ""
        return "XLSX" if xlsx.WORKBOOK in archive.NameToInfo else ""


def read_workbook(source: Source, format: str) -> Iterator[Incoming | Refused]:
    source.format = format
    with _opened(source.path, format) as (workbook, appearances):
        names = _chosen(source, workbook, appearances)
        for name in names:
            if hides := " and ".join(sorted(appearances[name].hides)):
                source.warnings.append(f'has hidden {hides} in "{name}", which were read like the others')
            rows = _rows(workbook, name, appearances[name], then_close=name == names[-1])
            yield from read_table(source, rows, name if len(names) > 1 else "")


def sheet_names(path: Path) -> list[str]:
    """For a menu to choose from."""
    if not (format := format_of(path)):
        raise Unreadable("is not a workbook")
    with _opened(path, format, names_only=True) as (workbook, _):
        return _worksheets(workbook)


@contextmanager
def _opened(
    path: Path, format: str, *, names_only: bool = False
) -> Iterator[tuple[CalamineWorkbook, dict[str, Appearance]]]:
    with _explained():
        # First, because this is what refuses a sheet that is too large to hold.
        if format == "XLS":
            appearances = xls.appearances(path)
        else:
            with ZipFile(path) as archive:
                limits.check_unpacked(archive.infolist(), "save it as CSV")
                if format == "ODS":
                    appearances = ods.appearances(archive)
                else:  # whose sheets calamine reads only when it is asked
                    appearances = {} if names_only else xlsx.appearances(archive)
        with path.open("rb") as file:  # given a name, calamine would judge by its ending
            workbook = CalamineWorkbook.from_filelike(file)
        appearances = {name: appearances.get(name) or Appearance() for name in workbook.sheet_names}
    try:
        yield workbook, appearances
    finally:
        with suppress(WorkbookClosed):
            workbook.close()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (Unreadable, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # each library has its own errors, and a Rust panic is no Exception
        raise Unreadable("is a damaged workbook; open it in a spreadsheet and save it again") from error


def _worksheets(workbook: CalamineWorkbook) -> list[str]:
    return [each.name for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]


def _chosen(source: Source, workbook: CalamineWorkbook, appearances: dict[str, Appearance]) -> list[str]:
    """The sheet with the best header, and any other that has both numbers and titles."""
    names = _worksheets(workbook)
    if wanted := source.choices.sheet:
        if named := [name for name in names if name.casefold() == wanted.casefold()]:
            return named
        raise Unreadable(f'has no sheet "{wanted}"; choose from {", ".join(names)}')
    hidden = {each.name for each in workbook.sheets_metadata if each.visible != SheetVisibleEnum.Visible}
    if len(names := [name for name in names if name not in hidden]) == 1:
        return names
    ranks = {}
    for name in names:
        if grid := first_rows(_rows(workbook, name, appearances[name])):
            position, score = find_header(source, grid)
            ranks[name] = lists_objects(grid[position]), score
    chosen = [name for name, (full, _) in ranks.items() if full]
    chosen = chosen or sorted(ranks, key=ranks.__getitem__, reverse=True)[:1]
    source.warnings += [
        f'has a sheet "{name}" that was not read; if it lists objects, {source.choices.remedies.sheet}'
        for name in ranks
        if name not in chosen
    ]
    return chosen


def _rows(
    workbook: CalamineWorkbook, name: str, appearance: Appearance, *, then_close: bool = False
) -> Iterator[Row]:
    """All of one width: a workbook's cells cannot slip, so a note with no header is just a column."""
    with _explained():
        sheet = workbook.get_sheet_by_name(name)
    if then_close:  # it holds a second copy of every text
        workbook.close()
    if not (sheet.start and sheet.end):
        return
    if sheet.height > limits.RECORDS:
        grid = first_rows((0, list(map(_text, cells))) for cells in sheet.iter_rows())
        above = next((position for position, row in enumerate(grid) if lists_objects(row)), 0)
        limits.check_count(sum(map(any, sheet.iter_rows())) - above - 1)
    width = max(appearance.width, sheet.end[1] + 1)
    before, after = [""] * sheet.start[1], [""] * (width - sheet.end[1] - 1)
    merges = {(first, column): last for column, first, last in appearance.merged if column < width}
    merged_columns = sorted({column for _, column in merges})
    spanning: dict[int, tuple[int, str]] = {}  # by column, the last row of a merged cell and its text
    for row, values in enumerate(sheet.iter_rows()):
        cells = [*before, *map(_text, values), *after]
        for column, shown in appearance.shown.items():
            if row in shown and column < width:
                cells[column] = shown[row]
        for column, links in appearance.links.items():
            if row in links and column < width:
                cells[column] = Linked.to(
                    links[row], "" if isinstance(cells[column], Unsaved) else cells[column]
                )
        for column in merged_columns if any(cells) else ():
            if (row, column) in merges:
                spanning[column] = merges[row, column], cells[column]
            elif column in spanning and row <= spanning[column][0]:
                cells[column] = spanning[column][1]
        yield row + 1, cells


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, date):  # written as a date, where most programs write a count of days
        day = value.date() if isinstance(value, datetime) else value
        return dated(day, (day - WINDOWS_EPOCH).days, has_day=True, has_month=True)
    return general(value) if isinstance(value, float) else str(value)
