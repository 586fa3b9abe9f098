"""Rows that are not records: cut short, too long, out of place, or a total."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from collection.exchange.incoming import Columns

_ENOUGH_EVIDENCE = 3
_FEWEST_EXAMPLES = 3
_USUAL = 0.9
_DIGIT = re.compile(r"\d")
_PROSE = re.compile(r".{101,}|(?:\S+\s+){3}.*\b[a-z]{3,}\b.*|.*[\w)]\"", re.DOTALL)
_TOTAL = re.compile(r"(?:grand |sub)?totals?(?: \w+)?:?", re.IGNORECASE)
_ADVICE = re.compile(r"\W?(?:required|mandatory|optional|e\.g\. |example\b).*", re.IGNORECASE | re.DOTALL)
_TRUTH = {"true", "false", "yes", "no"}


def _is_truth(cell: str) -> bool:
    return cell.lower() in _TRUTH


def _is_link(cell: str) -> bool:
    return cell.startswith("http")


def _is_figure(cell: str) -> bool:
    return cell.isdecimal() or (bool(_DIGIT.search(cell)) and not _is_link(cell))


# What a column usually holds, and what then fits in it.
_SHAPES = (_is_truth, _is_truth), (_is_link, _is_link), (str.isdecimal, _is_figure)


class Inspector:
    """Tells a broken row from a record, by how the sheet's other rows look.

    A careless save splits a multi-line cell into rows of their own, and pads them to full width.
    """

    def __init__(self, columns: Columns, sample: Sequence[Sequence[str]]) -> None:
        self._headers = list(columns.fields)
        fields = [field.partition(":")[0] for field in columns.fields.values()]
        self._width = len(fields)
        self._number = fields.index("number") if "number" in fields else None
        self._names = [index for index, field in enumerate(fields) if field in ("title", "object_type")]
        self._needed = max([self._number or 0, *self._names[:1]]) + 1
        self._id = fields.index("id") if "id" in fields else self._width
        # Some programs end every row with a separator. A row that alone has one more has been split.
        lengths = Counter([*(len(row) for row in sample if len(row) >= self._width), self._width])
        self._longest = max(lengths, key=lambda length: (lengths[length], length))
        # A program that writes trailing blanks writes them on every row.
        self._padded = any(len(row) >= self._width and not row[-1] for row in sample)
        sound = [row for row in sample if self._is_named(row) and not _PROSE.fullmatch(self._number_in(row))]
        self._numbers_have_digits = _usually(_is_figure, [self._number_in(row) for row in sound])
        self._shapes: dict[int, Callable[[str], bool]] = {}
        for index, field in enumerate(fields):
            cells = [row[index] for row in sound if index < len(row)]
            if field in ("extra", "key", "link", "earliest", "latest"):
                for usual, fitting in _SHAPES:
                    if _usually(usual, cells):
                        self._shapes[index] = fitting

    def fault(self, row: Sequence[str]) -> str:
        """Why the row cannot be a record, or "" if it can."""
        if len(row) != self._width:
            count = f"has {len(row)} cell{'s' * (len(row) > 1)} where the header has {self._width}"
            if len(row) > self._longest or any(row[self._width :]):
                return f"{count}; name the last column, or quote any cell that holds the separator"
            if len(row) < (self._width if self._padded else self._needed):
                return f"{count}; it is cut short, or is part of a neighbouring row"
        if self._id < min(len(row), self._width) and row[self._id]:  # a record of ours may hold anything
            return ""
        number = self._number_in(row)
        if _TOTAL.fullmatch(number) or (not number and _TOTAL.fullmatch(row[0]) and not self._is_named(row)):
            return "is a total, not an object"
        if _ADVICE.fullmatch(number):
            return "is a template's advice, not an object"
        odd_number = bool(
            number and (_PROSE.fullmatch(number) or (self._numbers_have_digits and not _DIGIT.search(number)))
        )
        if self._width > 2 and self._number is not None and len(row) - row.count("") == 1:
            return f'holds only "{"".join(row)[:60]}"; it may be a heading, or part of a neighbouring row'
        misfits = [i for i, fits in self._shapes.items() if i < len(row) and row[i] and not fits(row[i])]
        if not (odd_number or misfits):
            return ""
        evidence = 2 * odd_number + len(misfits) + (not self._is_named(row)) + (len(row) < self._width)
        if evidence < _ENOUGH_EVIDENCE:
            return ""
        index = (self._number or 0) if odd_number else misfits[0]
        return (
            f'has "{row[index][:60]}" under "{self._headers[index]}"; '
            "its cells are out of place, or it is part of a neighbouring row"
        )

    def _number_in(self, row: Sequence[str]) -> str:
        return row[self._number] if self._number is not None and self._number < len(row) else ""

    def _is_named(self, row: Sequence[str]) -> bool:
        return not self._names or any(index < len(row) and row[index] for index in self._names)


def _usually(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) >= _FEWEST_EXAMPLES and sum(map(test, filled)) >= _USUAL * len(filled)
