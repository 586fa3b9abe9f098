"""Cells that know more than their text. To everything but the row's reader they are plain strings."""

from datetime import date


class Several(str):
    """A JSON list or a repeated XML element, which reads as one cell."""

    parts: list[str]

    @classmethod
    def of(cls, parts: list[str]) -> "Several":
        cell = cls("; ".join(parts))
        cell.parts = parts
        return cell


class Converted(str):
    """A workbook held this as a fraction or a date, so it may not be what was typed."""


class Dated(Converted):
    day: date
    serial: float  # the count of days that the workbook holds


class Linked(str):
    address: str

    @classmethod
    def to(cls, address: str, text: str) -> "Linked":
        cell = cls(text or address)
        cell.address = address
        return cell


class Unsaved(str):
    """A formula that no spreadsheet has worked out."""


UNSAVED = Unsaved("=…")
