"""Columns that say something of each of a row's makers in turn: a forename, a role or a qualifier."""

import re

from collection.exchange.attribution import associated, in_role, qualified
from collection.exchange.cleaning import plain
from collection.exchange.entry import Entry
from collection.exchange.sheets.cells import Several

FIELDS = ("forename", "qualifier", "role")
_BETWEEN = re.compile(r"\s*(?:[|;]|\^\^)\s*")


def describe_makers(entry: Entry, cells: list[tuple[str, str, str]]) -> None:
    """Each is a header, its field and the cell. What is “after Hogarth” is not by Hogarth."""
    named = entry.texts.get("maker", "")
    makers = named.split("; ")
    # Where people and firms have a column each, so have their roles.
    roles = [each for _, field, cell in cells if field == "role" for each in _slots(cell)]
    for header, field, cell in sorted(cells, key=lambda each: FIELDS.index(each[1])):
        entry.extra[header] = text = plain(cell)
        said = roles if field == "role" and len(roles) == len(makers) else _slots(cell)
        word = {"forename": _with_forename, "role": in_role}.get(field) or (
            associated if "association" in header.lower() else qualified
        )
        if named and len(makers) == len(said):
            makers = [maker and word(maker, each) for maker, each in zip(makers, said, strict=True)]
        elif field != "role" or (named and any(in_role(named, each) != named for each in said)):
            if field == "role" and not all(in_role(named, each) for each in said):  # any may be the owner
                makers = [""]
            entry.warnings.append(
                f'it is not clear which of its makers is "{text[:60]}"; add that to the maker'
            )
    if named:
        entry.texts["maker"] = "; ".join(filter(None, makers))
        entry.keep("People", [] if all(makers) else [named])


def _slots(cell: str) -> list[str]:
    return [
        plain(each) for each in (cell.slots if isinstance(cell, Several) else _BETWEEN.split(plain(cell)))
    ]


def _with_forename(surname: str, forename: str) -> str:
    return surname if set(forename.split()) <= set(re.split(r"[ ,]+", surname)) else f"{forename} {surname}"
