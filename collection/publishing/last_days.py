"""What has ended by a day or been withdrawn, which no release may hold, and what ends within a month."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property

from sqlalchemy import select, text
from sqlmodel import col

from collection.catalogue.drafts import Drafts, by_priority
from collection.catalogue.listing import with_a_game
from collection.catalogue.tables import HAS_A_LAST_DAY, RevisionRow
from collection.dates.days import day_in_words
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.kinds import KINDS, D, about
from collection.model.pack import Pack
from collection.model.problems import Code, Problem
from collection.model.record import Record
from collection.releases import layout, rights
from collection.releases.reader import Release

WARNING = timedelta(days=31)
_UNTIL = re.compile(r'"until": ?"([\d-]{10})"')

CLOSED = Code("closed", "It closed on {day}, so it is left out.")
LOAN_ENDED = Code("loan-ended", "Its loan ended on {day}, so it is left out.")
ALL_LOANS_ENDED = Code(
    "all-loans-ended", "All its objects are withdrawn or no longer on loan, so it is left out."
)
LICENCE_ENDED = Code("licence-ended", "the licence ended on {day}, so it is left out wherever it is used")
CLOSES = Code("closes", "Its last day is {day}. Its kiosks then show the next that is open, or a notice.")
LOAN_ENDS = Code("loan-ends", "The last day of its loan is {day}.")
LICENCE_ENDS = Code("licence-ends", "the last day of the licence is {day}")


class LastDays:
    """Of the exhibitions' records and packs. Only those that have a last day are read."""

    def __init__(self, drafts: Drafts, day: date, exhibitions: Sequence[Exhibition] | None = None) -> None:
        self.day, self._exhibitions = day, by_priority(drafts) if exhibitions is None else exhibitions
        self._documents = list(self._dated(drafts))
        self.loans = {e.id: e.lent_until for e in self._documents if isinstance(e, Record) and e.lent_until}
        self.ended_loans = frozenset(id for id, last in self.loans.items() if last < day)
        self._log, listed = drafts.withdrawals, (id for each in self._exhibitions for id in each.records)
        self.withdrawn_records = self._log.withdrawn.records_among(listed)
        self.gone_records = self.ended_loans | self.withdrawn_records

    @cached_property
    def gone_files(self) -> frozenset[str]:
        return self.ended_files | self._log.withdrawn.files

    @cached_property
    def ended_files(self) -> frozenset[str]:
        stated = rights.stated(self._documents).items()
        return frozenset(n for n, each in stated if each.until and each.until < self.day and self._can_end(n))

    @property
    def fingerprint(self) -> str:
        """Empty if nothing has ended."""
        ended = sorted(self.gone_records | self.gone_files)
        return layout.digest(layout.encoded(ended)) if ended else ""

    def what_is_left(self, document: D) -> D:
        if self.gone_files:
            ended = {path: name for path, name in walk.media(document).items() if name in self.gone_files}
            document = rights.without(document, ended)
        return rights.without_records(document, self.gone_records)

    @cached_property
    def over(self) -> set[str]:
        """The exhibitions that have closed, or have no object left."""
        return {each.id for each in self._exhibitions if self._is_over(each)}

    def running(self) -> list[Exhibition]:
        """With the one that kiosks show first.

        One that is over stays, emptied, where its kiosks would otherwise be given one that may not follow it.
        """
        left = [
            self.what_is_left(each if each.id not in self.over else _emptied(each))
            for each in self._exhibitions
        ]
        first = left[:1]
        if first and first[0].id in self.over:
            following = (each for each in left if each.records and each.may_follow(self._exhibitions[0]))
            first = [next(following, first[0])]
        return first + [e for e in left if e is not first[0] and (e.id not in self.over or e.audience)]

    def _is_over(self, exhibition: Exhibition) -> bool:
        has_none_left = bool(exhibition.records) and self.gone_records.issuperset(exhibition.records)
        return has_none_left or exhibition.has_closed(self.day)

    def is_any_in(self, release: Release) -> bool:
        """It may have been published before the last day was known."""
        paths = [
            layout.document_path(Record, name) for id in self.ended_loans for name in (id, layout.opaque(id))
        ]
        paths += map(layout.media_path, self.ended_files)
        closed = (e.id for e in self._exhibitions if e.has_closed(self.day) and e.id in release.exhibitions)
        has_closed = any(release.source(Exhibition, id).records for id in closed)
        return has_closed or any(path in release.hashes for path in paths)

    def ended(self) -> Iterator[Problem]:
        yield from self._between(date.min, self.day, CLOSED, LOAN_ENDED, LICENCE_ENDED)
        for each in self._exhibitions:
            if each.id in self.over and not each.has_closed(self.day):
                yield from about(each, [ALL_LOANS_ENDED.at("records")])

    def ending(self) -> list[Problem]:
        return self._between(self.day, self.day + WARNING + timedelta(1), CLOSES, LOAN_ENDS, LICENCE_ENDS)

    def _between(self, start: date, end: date, closes: Code, loan: Code, licence: Code) -> list[Problem]:
        """The nearest to today first. Files that end together, as a pack's cards do, are told once."""
        found: list[tuple[date, Problem]] = []
        for document in (*self._exhibitions, *self._documents):
            if isinstance(document, Record) and document.id in self.withdrawn_records:
                continue
            paths: dict[tuple[Code, date | None], list[str]] = {}
            if isinstance(document, Exhibition):
                paths[closes, document.closes] = ["closes"]
            elif isinstance(document, Record):
                paths[loan, document.lent_until] = ["lent_until"]
            is_gone = isinstance(document, Record) and document.id in self.gone_records
            for path, file in walk.attachments(document).items():
                if file.rights and self._can_end(file.name) and not (is_gone or ".subtitles." in path):
                    paths.setdefault((licence, file.rights.until), []).append(path)
            for (code, last), (first, *others) in paths.items():
                if last and start <= last < end:
                    problem = Problem(code, first, {"day": day_in_words(last)}, other_paths=tuple(others))
                    found += ((last, each) for each in about(document, [problem]))
        return [problem for _, problem in sorted(found, key=lambda each: abs(each[0] - self.day))]

    @cached_property
    def _logos(self) -> set[str]:
        return {name for each in self._exhibitions for name in each.logos.values()}

    def _can_end(self, name: str) -> bool:
        return not (name in self._logos or rights.is_our_drawing(name))

    def _dated(self, drafts: Drafts) -> Iterator[Record | Pack]:
        """Any revision may be the one that is read, since a publish can hold a document at an earlier one."""
        horizon, ids = (self.day + WARNING).isoformat(), {KINDS[Record]: set[str](), KINDS[Pack]: set[str]()}
        columns = col(RevisionRow.kind), col(RevisionRow.id), col(RevisionRow.content)
        for kind, id, content in drafts.connection.execute(select(*columns).where(text(HAS_A_LAST_DAY))):
            if '"lent_until"' in content or any(each <= horizon for each in _UNTIL.findall(content)):
                ids.get(kind, set()).add(id)
        if not any(ids.values()):
            return
        listed = {id for each in self._exhibitions for id in each.records}
        yield from _live(drafts, Record, ids[KINDS[Record]] & listed)
        if ids[KINDS[Pack]]:
            pinned = {id for kind, id in getattr(drafts, "pins", ()) if kind is Record} & listed
            played = {
                each.pack for each in _live(drafts, Record, {*with_a_game(drafts, sorted(listed)), *pinned})
            }
            yield from _live(drafts, Pack, ids[KINDS[Pack]] & played)


def _emptied(exhibition: Exhibition) -> Exhibition:
    """Enough for the notice that it has closed."""
    gone = {"records": (), "introduction": "", "credits": "", "funders": (), "stricter": ()}
    return exhibition.model_copy(update=gone)


def _live(drafts: Drafts, kind: type[D], ids: set[str]) -> Iterator[D]:
    found = (drafts.find(kind, id) for id in sorted(ids))
    return (each.document for each in found if each and not each.archived)
