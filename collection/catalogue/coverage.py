"""How far a document, or a whole exhibition, has been translated."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args

from collection.catalogue import texts
from collection.catalogue.drafts import Drafts
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.interface import Interface, interface
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Status

_STATUSES: tuple[Status, ...] = get_args(Status)


@dataclass(frozen=True)
class Line:
    path: str
    place: str  # the path in a curator's words
    source: str
    text: str
    status: Status
    earlier_source: str  # what a stale translation was made from
    inherited: texts.Inherited | None = None  # what is read while it is missing

    @property
    def status_as_read(self) -> Status:
        return self.inherited.status if self.inherited and self.status == "missing" else self.status


@dataclass(frozen=True)
class Member:
    document: Document
    title: str  # a pack goes by its record's


@dataclass(frozen=True)
class Coverage:
    languages: tuple[str, ...]
    # For each document, how many texts have each status in each language but the one it is written in.
    rows: list[tuple[Member, dict[str, Counter[Status]]]]

    def total(self, language: str) -> Counter[Status]:
        return sum((cells[language] for _, cells in self.rows if language in cells), Counter())


def lines(drafts: Drafts, document: Document, language: str) -> list[Line]:
    """Every text of the document beside its translation."""
    stored = drafts.translations(type(document), document.id, language).entries
    sources = texts.sources(document, language)
    made_from = {texts.todays_path(document, path): each.source for path, each in stored.items()}
    inherited = texts.inherited(drafts, document, language)
    return [
        Line(
            path,
            texts.place(document, language, path),
            sources[path],
            text,
            status,
            made_from[path] if status == "stale" else "",
            inherited.get(path),
        )
        for path, (text, status) in texts.standings_in(document, language, stored).items()
    ]


def members(drafts: Drafts, exhibition: Exhibition) -> list[Member]:
    """The exhibition, then each record that it shows, followed by its pack."""
    found = [Member(exhibition, exhibition.title)]
    packs = set()
    for id in exhibition.records:
        if (draft := drafts.find(Record, id)) and not draft.archived:
            record = draft.document
            found.append(Member(record, record.title))
            pack = drafts.find(Pack, record.pack) if record.pack else None
            if pack and not pack.archived and record.pack not in packs:
                packs.add(record.pack)
                found.append(Member(pack.document, f"{record.title} (cards)"))
    return found


def interface_member() -> Member:
    return Member(interface(), Interface.title)


def _statuses(drafts: Drafts, document: Document, language: str) -> Counter[Status]:
    stored = drafts.translations(type(document), document.id, language).entries
    inherited = texts.inherited(drafts, document, language)
    return Counter(
        inherited[path].status if each.status == "missing" and path in inherited else each.status
        for path, each in texts.standings_in(document, language, stored).items()
    )


def coverage(drafts: Drafts, exhibition: Exhibition) -> Coverage:
    """The last row is the interface's."""
    rows = []
    for member in [*members(drafts, exhibition), interface_member()]:
        cells = {
            language: _statuses(drafts, member.document, language)
            for language in exhibition.languages
            if language != member.document.language
        }
        rows.append((member, cells))
    return Coverage(
        tuple(code for code in exhibition.languages if any(code in cells for _, cells in rows)), rows
    )


class Tally(NamedTuple):
    """Of one object. Counts are plain rows, by language and then status, so that thousands add up quickly."""

    counts: tuple[int, ...]
    game: str  # which other records may share
    game_counts: tuple[int, ...]
    statuses: frozenset[Status]


def tally(drafts: Drafts, record: Record, languages: Sequence[str]) -> Tally:
    def counts(document: Document) -> tuple[int, ...]:
        cells = (
            Counter() if code == document.language else _statuses(drafts, document, code)
            for code in languages
        )
        return tuple(cell[status] for cell in cells for status in _STATUSES)

    pack = drafts.find(Pack, record.pack) if record.pack else None
    own = counts(record)
    game, of_game = (pack.document.id, counts(pack.document)) if pack and not pack.archived else ("", ())
    present = (_STATUSES[at % len(_STATUSES)] for at, count in enumerate(own + of_game) if count)
    return Tally(own, game, of_game, frozenset(present))


def totals(tallies: Collection[Tally], languages: Sequence[str]) -> dict[str, Counter[Status]]:
    games = {each.game: each.game_counts for each in tallies if each.game}
    sums = map(sum, zip(*(each.counts for each in tallies), *games.values(), strict=True))
    return {code: +Counter({status: next(sums, 0) for status in _STATUSES}) for code in languages}
