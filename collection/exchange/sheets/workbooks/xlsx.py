"""How an XLSX workbook's sheets appear."""

import posixpath
from datetime import date
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import column_index_from_string, range_boundaries

from collection.exchange.sheets.cells import UNSAVED
from collection.exchange.sheets.workbooks.appearance import (
    MAC_EPOCH,
    WINDOWS_EPOCH,
    Appearance,
    address_in,
    formatted,
)
from collection.exchange.sheets.workbooks.xml_parts import Attributes, elements, local, scan, unprefixed

WORKBOOK = "xl/workbook.xml"
_TRUE = ("1", "true")
_EAST_ASIAN_DATES = dict.fromkeys([*range(27, 32), 36, *range(50, 59)], "y-m-d")


def appearances(archive: ZipFile) -> dict[str, Appearance]:
    """By the sheets' names."""
    workbook, targets = elements(archive, WORKBOOK), _targets(archive, WORKBOOK)
    is_mac = any(each.get("date1904") in _TRUE for _, each in workbook)
    formats, found = _number_formats(archive), {}
    for sheet in (attributes for tag, attributes in workbook if tag == "sheet"):
        part = posixpath.normpath(posixpath.join("/xl", targets[sheet["id"]])).lstrip("/")
        reader = _Sheet(formats, MAC_EPOCH if is_mac else WINDOWS_EPOCH, _targets(archive, part))
        scan(archive, part, reader.start, text=reader.pieces.append)
        reader.start("", {})
        found[sheet["name"]] = reader.appearance
    return found


def _targets(archive: ZipFile, part: str) -> dict[str, str]:
    folder, name = posixpath.split(part)
    related = elements(archive, f"{folder}/_rels/{name}.rels")
    return {each["Id"]: each["Target"] for tag, each in related if tag == "Relationship"}


def _number_formats(archive: ZipFile) -> dict[str | None, str]:
    """By style, for those that are not the default."""
    codes: dict[int, str] = BUILTIN_FORMATS | _EAST_ASIAN_DATES
    styles: list[int] = []
    section = ""
    for tag, each in elements(archive, "xl/styles.xml"):
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            codes[int(each["numFmtId"])] = each["formatCode"]
        elif (section, tag) == ("cellXfs", "xf"):
            styles.append(int(each.get("numFmtId", 0)))
    return {
        str(n): codes[id] for n, id in enumerate(styles) if codes.get(id, "@").lower() not in ("general", "@")
    }


class _Sheet:
    """Called for every element, so it does as little as it can."""

    def __init__(self, formats: dict[str | None, str], epoch: date, targets: dict[str, str]) -> None:
        self.appearance = Appearance()
        self._formats, self._epoch, self._targets = formats, epoch, targets
        self._row = self._column = -1
        self._cell: Attributes = {}
        self._inside = ""
        self.pieces: list[str] = []  # of the text since the last element started
        self._has_formula = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if self.pieces:
            self._take("".join(self.pieces).strip())
            self.pieces.clear()
        self._inside = tag = local(tag) if ":" in tag else tag
        if tag == "c":
            self._cell, self._has_formula = attributes, False
            if reference := attributes.get("r"):
                letters = reference.rstrip("0123456789")
                self._row, self._column = (
                    int(reference[len(letters) :]) - 1,
                    column_index_from_string(letters) - 1,
                )
            else:
                self._column += 1
        elif tag in ("v", "is"):
            self.appearance.reach(self._row, self._column)
            if self._has_formula and self._cell.get("t") in ("str", "inlineStr"):  # worked out, if only to ""
                self.appearance.shown[self._column].pop(self._row, None)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
            if attributes.get("hidden") in _TRUE:
                self.appearance.hides.add("rows")
        elif tag == "col" and attributes.get("hidden") in _TRUE:
            self.appearance.hides.add("columns")
        elif tag == "f" and self._cell:
            self._has_formula = True
            self.appearance.reach(self._row, self._column)
            self.appearance.shown[self._column][self._row] = UNSAVED
        elif tag in ("mergeCell", "hyperlink", "extLst"):
            self._cell = {}
            self._span(tag, unprefixed(attributes))

    def _take(self, text: str) -> None:
        if self._inside == "v" and text:
            if self._has_formula:
                self.appearance.shown[self._column].pop(self._row, None)
            number_format = self._formats.get(self._cell.get("s"))
            if (kind := self._cell.get("t", "n")) == "e":
                self.appearance.shown[self._column][self._row] = text
            elif number_format and kind == "n":
                self.appearance.shown[self._column][self._row] = formatted(
                    float(text), number_format, self._epoch
                )
        elif self._inside == "f" and self._cell and (address := address_in(text)):
            self.appearance.links[self._column][self._row] = address

    def _span(self, tag: str, attributes: Attributes) -> None:
        column, first, _, last = range_boundaries(attributes.get("ref", "A:A"))
        if not (column and first and last):
            return
        if tag == "mergeCell":
            self.appearance.merged.append((column - 1, first - 1, last - 1))
        elif address := self._targets.get(attributes.get("id", "")):
            fragment = f"#{attributes['location']}" if attributes.get("location") else ""
            self.appearance.links[column - 1][first - 1] = address + fragment
