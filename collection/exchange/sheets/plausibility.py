"""Values that are plainly wrong for a field, which are never guessed to be its own."""

import re
from collections.abc import Sequence

from collection.exchange.cleaning import language_code, visible
from collection.exchange.picture_files import PICTURE_SUFFIXES
from collection.exchange.sheets.cells import Several
from collection.model.record import DETAILS, PASSAGE_FIELDS

_FEWEST_EXAMPLES = 3
_LONGEST_TITLE = 300
_ERROR = r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|ERROR!|SPILL!|#{2,})|Err:5\d\d|\[object Object\]"
_ADDRESS = r"(?:https?://|(?:urn|oai|ark|doi|hdl|info):)\S+|[a-z]+:[A-Z][a-z]+[A-Za-z]*"
_TIMESTAMP = r"20\d\d-\d\d-\d\dT(?!00:00)\d\d:\d\d\S*"  # of the record, and not of the object
_ERROR_OR_ADDRESS = re.compile(f"{_ERROR}|{_ADDRESS}")
_NOT_WORDS = re.compile(f"{_ERROR}|{_ADDRESS}|[Tt]rue|[Ff]alse|TRUE|FALSE")
# What a database gives for a linked record: a UUID, or an id of Airtable's or Wikidata's.
_LINKED_ID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}|rec(?=.*[A-Z\d])[A-Za-z\d]{14}|Q\d{2,}"
_NOT_A_NAME = re.compile(f"{_NOT_WORDS.pattern}|{_LINKED_ID}")
_NAMES = ("maker", "place", "object_type", "holder")
_WORDS = (*_NAMES, "number", "date", "location", "summary", "keepsake", *DETAILS, *PASSAGE_FIELDS)
# By field, what no one cell of it can be. A picture may well be called "True".
WRONG = dict.fromkeys(_WORDS, _NOT_WORDS) | {
    **dict.fromkeys((*_NAMES, "materials"), _NOT_A_NAME),
    "title": _ERROR_OR_ADDRESS,
    "maker": re.compile(rf"{_NOT_A_NAME.pattern}|\d+"),
    "date": re.compile(f"{_NOT_WORDS.pattern}|{_TIMESTAMP}"),
}
# Dublin Core's kinds of resource, which say nothing of an object.
_KINDS_OF_RESOURCE = re.compile(r"(?:(?:(?:still|moving)? ?image|physical ?object|text)\W*)+", re.I)
_PICTURE_FILES = re.compile(rf"(?!https?:).*(?:{'|'.join(map(re.escape, PICTURE_SUFFIXES))})\W*", re.I | re.S)
_CODE = re.compile(r"[a-z]{2}(?:[-_]\w+)?")


def could_hold(field: str, cells: Sequence[str]) -> bool:
    """Whether a column that starts with these values could be the field."""
    if not cells:
        return field != "language"
    if field == "image":  # under any other header, a PDF is more likely a private report
        return are_pictures([re.sub(r"(?i)\.pdf\b", ".tif", cell) for cell in cells])
    if field == "language":  # AtoM's "culture" is one, and an art museum's is not
        return all(_CODE.fullmatch(cell) and language_code(cell) for cell in cells)
    if field not in WRONG:
        return True
    if len(cells) >= _FEWEST_EXAMPLES and {cell.lower() for cell in cells} <= {"yes", "no", "y", "n"}:
        return False
    if field == "object_type" and all(map(_KINDS_OF_RESOURCE.fullmatch, cells)):
        return False
    are_ids = field in _NAMES and len(cells) >= _FEWEST_EXAMPLES and all(map(str.isdecimal, cells))
    is_prose = field == "title" and all(len(cell) > _LONGEST_TITLE for cell in cells[:_FEWEST_EXAMPLES])
    unfit = _NOT_WORDS if field == "title" else WRONG[field]
    wrong = sum(all(map(unfit.fullmatch, _parts(cell))) for cell in cells)
    return not (are_ids or (is_prose and len(cells) >= _FEWEST_EXAMPLES) or 2 * wrong > len(cells))


def are_pictures(cells: Sequence[str]) -> bool:
    named = (cell for cell in cells if _PICTURE_FILES.fullmatch(visible(cell)))
    return 2 * sum(1 for _ in named) > len(cells)


def _parts(cell: str) -> list[str]:
    return cell.parts if isinstance(cell, Several) else cell.split("|")
