"""How the sheets of an Excel 97–2003 workbook appear."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from struct import unpack_from

import xlrd
from xlrd.compdoc import CompDoc

from collection.exchange.incoming import Unreadable
from collection.exchange.sheets.workbooks.appearance import MAC_EPOCH, WINDOWS_EPOCH, Appearance, formatted

_START, _FORMULA, _WORKSHEET = 0x809, 0x6, b"\x10\0"
# A text with its length and width, any more arguments, and a call of function 359.
_HYPERLINK = re.compile(rb"(?:\x19...)*\x17(..)(.*)[\x22\x42\x62][\x01\x02]\x67\x01", re.DOTALL)
_CAPTION = re.compile(rb"(?:\x19...)*(?:\x17.*[^\x08]|[\x24\x44\x64]....)?", re.DOTALL)  # a text or a cell
_PROTECTED = "is password-protected, or is an Office file but not a workbook; save it as a plain XLSX or CSV"


def appearances(path: Path) -> dict[str, Appearance]:
    """By the sheets' names."""
    content = path.read_bytes()
    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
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
        lines = {"rows": sheet.rowinfo_map, "columns": sheet.colinfo_map}
        appearance.hides = {name for name, each in lines.items() if any(one.hidden for one in each.values())}
        appearance.merged = [(column, first, end - 1) for first, end, column, _ in sheet.merged_cells]
        for link in sheet.hyperlink_list:
            if isinstance(link.url_or_path, str):
                fragment = f"#{link.textmark}" if link.textmark else ""
                appearance.links[link.fcolx][link.frowx] = link.url_or_path + fragment
    names = book.sheet_names()
    for position, row, column, address in _hyperlink_formulas(content):
        found[names[position]].links[column][row] = address
    return found


def _hyperlink_formulas(content: bytes) -> Iterator[tuple[int, int, int, str]]:
    """A worksheet's position, a row, a column and an address. Neither library reads compiled formulas."""
    stream = CompDoc(content, logfile=io.StringIO()).get_named_stream("Workbook") or b""
    at, position = 0, -1
    while at + 4 <= len(stream):
        kind, size = unpack_from("<HH", stream, at)
        record, at = stream[at + 4 : at + 4 + size], at + 4 + size
        if kind == _START:
            position += record[2:4] == _WORKSHEET
        elif kind == _FORMULA and position >= 0 and (found := _HYPERLINK.fullmatch(record, 22)):
            length, is_wide, rest = found[1][0], found[1][1] & 1, found[2]
            address, caption = rest[: length << is_wide], rest[length << is_wide :]
            if _CAPTION.fullmatch(caption):  # otherwise the address is only a part of one
                row, column = unpack_from("<HH", record)
                yield position, row, column, address.decode("utf-16-le" if is_wide else "latin-1", "replace")
