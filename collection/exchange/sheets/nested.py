"""Any JSON or XML of repeated records, read as a sheet.

Each path to a value, such as `creator.name`, is a column. A value that states its language is in a column of
its own, such as `title@fr`.
"""

from collections.abc import Iterable, Iterator

from collection.exchange import limits
from collection.exchange.column_names import meaning
from collection.exchange.entry import finished
from collection.exchange.incoming import Incoming, Place, Refused, Source, Unreadable
from collection.exchange.sheets import makers
from collection.exchange.sheets.cells import Several
from collection.exchange.sheets.columns import choose_columns
from collection.exchange.sheets.rows import RowReader
from collection.exchange.sheets.table import SAMPLE_ROWS

_SIZE = "dimension.value"
_TITLE, _ARTICLE = "titleInfo.title", "titleInfo.nonSort"  # in MODS
_MOST_OF_MAKERS = 8  # columns

Leaves = Iterable[tuple[str, str]]  # one record's values, each with its path


def as_cells(leaves: Leaves) -> dict[str, str]:
    """Without the blanks."""
    found: dict[str, list[str]] = {}
    for path, text in leaves:
        found.setdefault(path, []).append(text)
    for path in [each for each in found if each.endswith(_SIZE)]:
        kinds, units = (found.get(path.removesuffix("value") + each, []) for each in ("type", "unit"))
        if len(kinds) == len(units) == len(found[path]):
            sizes = zip(kinds, found[path], units, strict=True)
            found.setdefault("Dimensions", [" ".join(each).strip() for each in sizes if each[1]])
    if len(found.get(_TITLE, [])) == len(found.get(_ARTICLE, [])) == 1:
        [article], [title] = found.pop(_ARTICLE), found[_TITLE]
        found[_TITLE] = [article + ("" if article.endswith(("'", "’")) else " ") + title]
    return {
        path: texts[0] if len(texts) == 1 else Several.of(texts)
        for path, texts in found.items()
        if any(texts)
    }


def level(groups: Iterable[Leaves]) -> Iterator[tuple[str, str]]:
    """Of repeated groups, such as a maker with a role. One that lacks the role is given a blank for it."""
    listed = [list(each) for each in groups]
    paths = {path for each in listed for path, _ in each} if len(listed) > 1 else ()
    of_makers = sorted(path for path in paths if is_of_makers(path))[:_MOST_OF_MAKERS]
    for group in listed:
        yield from group
        yield from ((path, "") for path in of_makers if all(path != own for own, _ in group))


def is_of_makers(path: str) -> bool:
    return (each := meaning(path)) is not None and each.field in makers.FIELDS


class NestedReader:
    def __init__(self, source: Source, records: Iterable[Leaves]) -> None:
        """It looks through all of the records first, since any one may lack a field."""
        values: dict[str, list[str]] = {}
        for count, record in enumerate(map(list, records), 1):
            for path, _ in record:
                if path not in values:
                    values[path] = []
            for path, cell in as_cells(each for each in record if len(values[each[0]]) < SAMPLE_ROWS).items():
                values.setdefault(path, []).append(cell)
            limits.check_count(count)
            if len(values) > limits.COLUMNS:
                raise Unreadable(f"has more than {limits.COLUMNS:,} different fields; export fewer")
        # A field that is blank in one record may hold others in the next.
        parents = {path.rpartition(mark)[0] for path in values for mark in ".@"}
        values = {path: cells for path, cells in values.items() if cells or path not in parents}
        columns = choose_columns(source, values)
        source.columns.append(columns)
        self._rows = RowReader(source, columns, values)

    def read(self, place: Place, leaves: Leaves) -> Incoming | Refused:
        entry = self._rows.entry(place, as_cells(leaves))
        return entry if isinstance(entry, Refused) else finished(entry)


def note_one_page(source: Source, count: int, total: int | None) -> None:
    """For an answer from a museum's server that holds only some of the records found."""
    if total is None or total > count:
        share = f"{count:,} of {total:,}" if total else "only some of the"
        source.warnings.append(f"is one page, with {share} records; import the other pages too")
