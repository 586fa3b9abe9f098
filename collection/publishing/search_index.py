"""Write an exhibition's search index. It is cut into parts, so that an edit changes few of them.

A part is named by its hash, so languages with no translation of it share one file.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from zlib import crc32

from collection.releases import index, layout
from collection.releases.reader import Release

_USUAL_PART, _LONGEST_PART = 64, 192  # objects
_NAME = 20  # hexadecimal digits

Part = tuple[str, ...]  # its records


@lru_cache(maxsize=8)
def parts(records: Part) -> list[Part]:
    """The ids decide where a part ends, so adding an object does not shift the parts after it."""
    found, start = [], 0
    for end, id in enumerate(records, 1):
        if crc32(id.encode()) % _USUAL_PART == 0 or end in (start + _LONGEST_PART, len(records)):
            found.append(records[start:end])
            start = end
    return found


def whole_index(
    exhibition: str, language: str, entries: Mapping[str, index.Entry], named: Callable[[str], str] = str
) -> Iterator[tuple[str, bytes]]:
    """`entries` has every record's, in order. `named` gives what the release calls one."""
    written = [part_file([_row(entries[id]) for id in part]) for part in parts(tuple(entries))]
    head = index.head(list(map(named, entries)), list(entries.values()))
    return _files(exhibition, language, head, [name for name, _ in written], dict(written))


class Revision:
    """Makes the index of `records` from that of an earlier release, which listed `before`."""

    def __init__(self, earlier: Release, before: Sequence[str], records: Part, edited: set[str]) -> None:
        self._earlier, self._before, self._now = earlier, parts(tuple(before)), parts(records)
        places = {part[0]: at for at, part in enumerate(self._before)}
        self._kept = {  # by its place now, the place before of each part that stays as it is
            at: places[part[0]]
            for at, part in enumerate(self._now)
            if part[0] in places and self._before[places[part[0]]] == part and edited.isdisjoint(part)
        }

    def head(self, exhibition: str, language: str) -> index.Head:
        return index.Head.model_validate_json(self._earlier.read(index.head_path(exhibition, language)))

    def files(
        self, exhibition: str, language: str, head: index.Head, entries: Mapping[str, index.Entry]
    ) -> Iterator[tuple[str, bytes]]:
        """The `head`, which still names the earlier parts, and the new parts. `entries` are the edited."""
        rows: dict[str, list[str]] = {}
        for at in set(range(len(self._before))) - set(self._kept.values()):
            part = json.loads(self._earlier.read(index.part_path(head.parts[at])))
            rows.update(zip(self._before[at], part, strict=True))
        rows |= {id: _row(each) for id, each in entries.items()}
        new = {
            at: part_file([rows[id] for id in part])
            for at, part in enumerate(self._now)
            if at not in self._kept
        }
        names = [new[at][0] if at in new else head.parts[self._kept[at]] for at in range(len(self._now))]
        return _files(exhibition, language, head, names, dict(new.values()))


def _row(entry: index.Entry) -> list[str]:
    return [entry.words, *entry.marks]


def part_file(rows: list[list[str]]) -> tuple[str, bytes]:
    content = layout.encoded(rows)
    return layout.digest(content)[:_NAME], content


def _files(
    exhibition: str, language: str, head: index.Head, names: list[str], written: Mapping[str, bytes]
) -> Iterator[tuple[str, bytes]]:
    yield from ((index.part_path(name), content) for name, content in written.items())
    yield index.head_path(exhibition, language), layout.encoded(head.model_dump() | {"parts": names})
