"""How the sheets of an Excel 97–2003 workbook appear."""

import io
from pathlib import Path

import xlrd

from collection.exchange.incoming import Unreadable
from collection.exchange.sheets.workbooks.appearance import MAC_EPOCH, WINDOWS_EPOCH, Appearance, formatted

_PROTECTED = "is password-protected, or is an Office file but not a workbook; save it as a plain XLSX or CSV"


def appearances(path: Path) -> dict[str, Appearance]:
    """By the sheets' names."""
    try:
        book = xlrd.open_workbook(
            file_contents=path.read_bytes(), formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except xlrd.XLRDError as error:
        raise Unreadable(_PROTECTED) from error
    epoch = MAC_EPOCH if book.datemode else WINDOWS_EPOCH
    formats = [book.format_map[style.format_key].format_str or "General" for style in book.xf_list]
    found = {}
    for sheet in book.sheets():
        found[sheet.name] = appearance = Appearance()
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                    appearance.shown[column][row] = formatted(cell.value, formats[cell.xf_index], epoch)
                elif cell.ctype == xlrd.XL_CELL_ERROR:
                    appearance.shown[column][row] = xlrd.error_text_from_code[cell.value]
        appearance.merged = [(column, first, end - 1) for first, end, column, _ in sheet.merged_cells]
        for link in sheet.hyperlink_list:
            if isinstance(link.url_or_path, str):
                fragment = f"#{link.textmark}" if link.textmark else ""
                appearance.links[link.fcolx][link.frowx] = link.url_or_path + fragment
    return found
