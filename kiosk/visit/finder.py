"""Answers searches from a release's index, which it reads a little at a time and only when asked."""

import logging
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count

from collection.errors import CollectionError
from collection.releases import index
from collection.releases.index import needle, words
from collection.releases.view import ExhibitionView

log = logging.getLogger(__name__)

_ENTRIES_A_STEP, _RECORDS_A_STEP = 3000, 16
_UNREADABLE = (CollectionError, ValueError, LookupError, TypeError)


def read_head(view: ExhibitionView, language: str) -> index.Head | None:
    """None if the release has no index, as a preview's has not, or a damaged one."""
    try:
        return view.index_head(language)
    except _UNREADABLE as error:
        log.warning("Cannot read the search index, so searching will be slow to start: %s", error)
        return None


class Finder:
    """Objects are known by their positions in the exhibition."""

    def __init__(self, view: ExhibitionView, language: str) -> None:
        self._view, self.language = view, language
        self.records = view.exhibition(language).records
        self.head = read_head(view, language) or index.Head()
        self.is_ready = False
        self._steps = self._read()
        self._empty()

    def read_on(self) -> bool:
        """Do about a frame's worth of reading, and say whether it is all done."""
        self.is_ready = next(self._steps, True)
        return self.is_ready

    def find(self, typed: str, marks: Iterable[str]) -> Sequence[int]:
        found: Sequence[int] = range(len(self.records))
        for mark in marks:
            found = self.narrow(found, mark)
        for sought in map(needle, words(typed)):
            found = [position for position in found if sought in self._words[position]]
        return found

    def narrow(self, found: Sequence[int], mark: str) -> Sequence[int]:
        marked = self._marked.get(mark, ())
        return marked if len(found) == len(self.records) else sorted(set(marked).intersection(found))

    def wording(self, found: Sequence[int]) -> list[str]:
        return [self._words[position] for position in found]

    def _empty(self) -> None:
        self.characters: set[str] = set()
        self._words: list[str] = []
        self._marked: dict[str, array[int]] = defaultdict(partial(array, "I"))

    def _add(self, wording: str, marks: Iterable[str]) -> None:
        for mark in marks:
            self._marked[mark].append(len(self._words))
        self._words.append(wording)
        self.characters.update(wording)

    def _read(self) -> Iterator[bool]:
        if self.head.parts:
            try:
                yield from self._read_index()
                return
            except _UNREADABLE as error:
                log.warning("Cannot read the search index, so the records are read instead: %s", error)
                self._empty()
        yield from self._read_records()

    def _read_index(self) -> Iterator[bool]:
        paused_at, gaps, places = 0, self._view.index_gaps(), count()
        for name in self.head.parts:
            if len(self._words) - paused_at >= _ENTRIES_A_STEP:
                paused_at = len(self._words)
                yield False
            for wording, *marks in self._view.index_part(name):
                if next(places) not in gaps:
                    self._add(wording, marks)
        if len(self._words) != len(self.records):
            raise ValueError(f"it has {len(self._words)} objects, not {len(self.records)}")
        if gaps:
            left = {mark: name for mark, name in self.head.choices.items() if mark in self._marked}
            self.head = self.head.model_copy(update={"choices": left})

    def _read_records(self) -> Iterator[bool]:
        entries, kept = [], self._view.entries_kept(self.language)
        for read, entry in enumerate(self._view.index_entries(self.language), 1):
            entries.append(entry)
            self._add(*entry)
            if read > kept and read % _RECORDS_A_STEP == 0:
                yield False
        self.head = index.head(self.records, entries)
