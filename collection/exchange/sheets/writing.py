"""Export records as CSV or XLSX, one to a row. No cell can run as a formula."""

import csv
import io
import re
from collections.abc import Iterator
from typing import IO

from collection.exchange import limits
from collection.exchange.cleaning import paragraphs
from collection.exchange.outgoing import Outgoing, as_text
from collection.exchange.sheets import rights
from collection.exchange.sheets.columns import OUR_EXTRA, OUR_HEADERS
from collection.exchange.sheets.rows import LINE_IN_A_TITLE
from collection.formula_guard import FORMULA_STARTS, guarded
from collection.model.record import PASSAGE_FIELDS, Record

_LONGEST_CELL = 32_767  # in a workbook
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # a workbook reads _x000D_ as a line break


def write_csv(outgoing: Outgoing, out: IO[bytes]) -> None:
    # Excel needs the byte-order mark. The quotes keep cells whole where it expects semicolons.
    text = io.TextIOWrapper(out, encoding="utf-8-sig", newline="")
    try:
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(guarded, row) for row in _rows(outgoing))
    finally:
        text.detach()


def write_xlsx(outgoing: Outgoing, out: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Records")
    sheet.freeze_panes = "A2"
    for number, row in enumerate(_rows(outgoing), 1):
        cells = []
        for text in row:
            # An apostrophe that an import would take for a guard needs a guard itself.
            text = _LIKE_AN_ESCAPE.sub("_x005F_", guarded(text) if text.startswith("'") else text)
            if len(text) > _LONGEST_CELL:
                outgoing.warnings.append(
                    f"row {number}: a text too long for a cell was left out; CSV keeps it"
                )
                text = ""
            cell = WriteOnlyCell(sheet, text or None)
            if text:
                cell.data_type, cell.number_format = "s", "@"
            if text.startswith(FORMULA_STARTS):
                cell.quotePrefix = True  # so that it stays text when it is edited
            cells.append(cell)
        sheet.append(cells)
    workbook.save(out)


def _rows(outgoing: Outgoing) -> Iterator[list[str]]:
    extras = list(dict.fromkeys(name for record in outgoing.records() for name in record.extra))
    if len(extras) > (room := limits.COLUMNS - len(OUR_HEADERS)):
        outgoing.warnings.append(f"a sheet has room for only {room:,} extra fields; JSON keeps the others")
        del extras[room:]
    yield [*OUR_HEADERS.values(), *(OUR_EXTRA + name for name in extras)]
    for record, version in outgoing.without_covered():
        cells = [version if field == "version" else _cell(record, field) for field in OUR_HEADERS]
        yield [*cells, *(record.extra.get(name, "") for name in extras)]


def _cell(record: Record, field: str) -> str:
    if field in PASSAGE_FIELDS:
        return as_text(getattr(record, field))
    if field in ("earliest", "latest"):
        year = getattr(record.date, field)
        return "" if year is None else f"{-year} BC" if year < 0 else str(year)
    if field == "other_titles":
        return "\n".join(title.replace("\n", LINE_IN_A_TITLE) for title in record.other_titles)
    if field == "image" or field in rights.FIELDS:
        pictures = {image.file: image.rights for image in record.images if image.file}
        return "\n".join(pictures) if field == "image" else rights.rights_cell(field, list(pictures.values()))
    if field == "note":
        return "\n\n".join("\n".join(paragraphs(note.text)) for note in record.notes)
    return record.date.text if field == "date" else str(getattr(record, field) or "")
