"""Cells that know more than their text. To everything but the row's reader they are plain strings."""

from datetime import date


class Several(str):
    """A JSON list or a repeated XML element, which reads as one cell."""

    parts: list[str]
    slots: list[str]  # with the blanks, so that each stands level with those of another column

    @classmethod
    def of(cls, slots: list[str]) -> "Several":
        parts = [each for each in slots if each]
        cell = cls("; ".join(parts))
        cell.parts, cell.slots = parts, slots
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
