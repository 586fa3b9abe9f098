"""A large mapping kept as several small JSON files, so that reading or changing one entry costs little."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar
from zlib import crc32

from collection.releases import layout

V = TypeVar("V")


class Listing(Mapping[str, V]):
    """`parts` are the files' hashes. The same entries always make the same parts."""

    def __init__(self, parts: Sequence[str], count: int, read: Callable[[str], dict[str, V]]) -> None:
        self.parts, self._count, self._read = tuple(parts), count, read
        self.unwritten: dict[str, bytes] = {}  # the parts that `updated` made, by their names in a store
        self._held: dict[str, dict[str, V]] = {}

    def __getitem__(self, key: str) -> V:
        return self.part(_place(key, len(self.parts)))[key]

    def __iter__(self) -> Iterator[str]:
        return (key for at in range(len(self.parts)) for key in self.part(at))

    def __len__(self) -> int:
        return self._count

    def part(self, at: int) -> Mapping[str, V]:
        if not self.parts:
            return {}
        if (name := self.parts[at]) not in self._held:
            self._held[name] = self._read(name)
        return self._held[name]

    def group(self, start: str) -> list[str]:
        """The keys that start so, where all such are kept together."""
        return [key for key in self.part(_place(start, len(self.parts))) if key.startswith(start)]

    def beside(self, other: Mapping[str, V]) -> dict[str, V]:
        """The entries that `other` lacks or has otherwise. Parts that both have are not read."""
        is_alike = isinstance(other, Listing) and len(other.parts) == len(self.parts)
        shared = set(other.parts) if isinstance(other, Listing) and is_alike else set()
        differing = (self.part(at) for at, name in enumerate(self.parts) if name not in shared)
        return {key: value for part in differing for key, value in part.items() if other.get(key) != value}

    def updated(self, changes: Mapping[str, V | None]) -> "Listing[V]":
        """None takes an entry out."""
        changes = {key: value for key, value in changes.items() if self.get(key) != value}
        count = self._count + sum((value is not None) - (key in self) for key, value in changes.items())
        size = 1 if count <= 256 else 16 if count <= 4096 else 256
        redone: dict[int, dict[str, V | None]] = defaultdict(dict)
        is_cut_afresh = size != len(self.parts)
        if is_cut_afresh:
            changes = {**self, **changes}
            redone |= {at: {} for at in range(size)}
        for key, value in changes.items():
            redone[_place(key, size)][key] = value
        parts = [""] * size if is_cut_afresh else list(self.parts)
        new = Listing[V]((), count, self._read)
        for at, entries in redone.items():
            merged = entries if is_cut_afresh else {**self.part(at), **entries}
            part = {key: value for key in sorted(merged) if (value := merged[key]) is not None}
            parts[at] = layout.digest(content := layout.encoded(part))
            new._held[parts[at]], new.unwritten[layout.list_name(parts[at])] = part, content
        new.parts = tuple(parts)
        new._held |= self._held
        return new


def empty_listing() -> Listing[V]:
    return Listing((), 0, lambda _: {})


def _place(key: str, size: int) -> int:
    """A document's files stay together, as do the index's, because they change together."""
    group = "index" if key.startswith("index/") else "/".join(key.split("/", 2)[:2])
    return crc32(group.encode(errors="replace")) % size if size else 0
